"""A pandas DataFrame as a table of questions, and the same with its results."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from marshmallow import Schema, fields

from costcalc.formats.numbers import exact_text
from costcalc.formats.tables import Cell, Table, cell_text
from costcalc.formats.tables.grid import Line
from costcalc.formats.tables.table import typed_table

_DTYPES = {fields.Integer: "Int64", fields.Float: "Float64", fields.Boolean: "boolean"}


def frame_table(frame: pd.DataFrame) -> Table:
    """Rows are numbered as in `frame.to_csv()`. Two levels of headers read as `buy.gpu`."""
    if not isinstance(frame, pd.DataFrame):
        raise TypeError(f"Give a pandas DataFrame, not {type(frame).__name__}. pandas.read_csv reads a file.")
    levels = (name if isinstance(name, tuple) else (name,) for name in frame.columns)
    header = [".".join(filter(None, map(str, parts))) for parts in levels]

    def lines() -> Iterator[Line]:
        columns = (map(_cell, column.array) for _, column in frame.items())
        for line, *cells in zip(range(2, len(frame) + 2), *columns, strict=True):
            yield line, cells or [None]

    return typed_table(header or [""], lines, len(frame))


def as_pairs(values: Mapping[str, Any], groups: Collection[str]) -> list[tuple[str, str]]:
    """Fields, nested or dotted, as they would be typed beside a file."""
    pairs = []
    for name, value in values.items():
        if name in groups and isinstance(value, Mapping):
            pairs += as_pairs({f"{name}.{key}": member for key, member in value.items()}, ())
        else:
            cell = _cell(value)
            pairs.append((str(name), exact_text(cell) if isinstance(cell, float) else cell_text(cell)))
    return pairs


def with_results(
    frame: pd.DataFrame,
    dropped: Collection[int],
    paths: Mapping[str, str],
    rows: Sequence[Sequence[Cell]],
    answer: Schema,
) -> pd.DataFrame:
    """`paths` lead from each new header into the `answer`, whose types hold whichever rows were answered."""
    result = frame.iloc[:, [at for at in range(frame.shape[1]) if at not in dropped]].copy()
    lower_levels = ("",) * (frame.columns.nlevels - 1)
    for at, (name, path) in enumerate(paths.items()):
        values: list[Any] = [None if row[at] == "" else row[at] for row in rows]
        result[(name, *lower_levels) if lower_levels else name] = pd.array(
            values, dtype=_dtype(answer, path.split("."))
        )
    return result


def _dtype(schema: Schema, steps: Sequence[str]) -> Any:
    field = schema.fields.get(steps[0])
    if isinstance(field, fields.Nested):
        return _dtype(field.schema, steps[1:])
    return next((dtype for kind, dtype in _DTYPES.items() if isinstance(field, kind)), "string")


def _cell(value: Any) -> Cell:
    if isinstance(value, str):
        return str(value)
    if isinstance(value, list | tuple | np.ndarray):  # such as `rent.plans`
        return ",".join(map(str, value.flat if isinstance(value, np.ndarray) else value))
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return None
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, Integral) and not isinstance(value, np.timedelta64):
        return int(value)
    if isinstance(value, float | np.floating | Decimal):
        return float(str(value))  # by way of text, a float32's 0.15 stays 0.15
    return str(value)
