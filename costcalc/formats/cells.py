"""An answer as spreadsheet cells: one value by its dotted path, or a table."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from costcalc.errors import Refusal
from costcalc.formats.csv_out import cell_text, write_csv
from costcalc.formats.numbers import COMMA
from costcalc.inputs.notes import Json
from pricing.names import name_key, nearest, one_of, shortened


class Columns(NamedTuple):
    """One table of an answer. Sheets rely on the order of `names`: add new ones only at the end."""

    names: tuple[str, ...]  # paths in a row; those that a row lacks, such as `currency`, are the answer's
    rows: str | None = None  # the path of a list; without it, the answer is the one row


def under(group: str, names: str) -> list[str]:
    """Paths in one group, from names with spaces between them."""
    return [f"{group}.{name}" for name in names.split()]


def _step(value: Any, name: str, walked: list[str]) -> Any:
    if isinstance(value, dict) and name in value:
        return value[name]
    if isinstance(value, list) and name.isascii() and name.isdigit() and len(name) < 10:
        return value[int(name)] if int(name) < len(value) else None
    if isinstance(value, dict) and value:
        near = nearest(name_key(name), {name_key(key): ".".join([*walked, key]) for key in value}, 2)
    else:
        near = [".".join([*walked, "0"] if isinstance(value, list) else walked)]
    raise Refusal.of(
        "field", f"The answer has no {shortened('.'.join([*walked, name]))}. Try {one_of(near)}."
    )


def value_at(answer: Json, path: str) -> Any:
    """`break_even.days`, or `items.0.gpu`. None where the path passes through a null or past a list's end."""
    value: Any = answer
    walked: list[str] = []
    for name in path.split("."):
        if value is None:
            break
        value = _step(value, name, walked)
        walked.append(name)
    return value


def as_cell(value: Any) -> Any:
    """A list of words or of warnings becomes one text."""
    if not isinstance(value, list | tuple):
        return value
    if value and isinstance(value[0], dict):
        return " | ".join(item["message"] for item in value)
    return ", ".join(map(str, value))


def bare_value(answer: Json, path: str, decimal: str | None) -> str:
    """One value as text; null is empty."""
    value = value_at(answer, path)
    is_table = isinstance(value, list) and value and isinstance(value[0], dict) and "message" not in value[0]
    if isinstance(value, dict) or is_table:
        inner, prefix = (value[0], f"{path}.0") if is_table else (value, path)
        example = f", such as {prefix}.{next(iter(inner))}" if inner else ""
        raise Refusal.of("field", f"{shortened(path)} holds several values. Name one{example}.")
    return cell_text(as_cell(value), decimal)


def table_rows(answer: Json, columns: Columns) -> Iterator[list[Any]]:
    heads = [name.partition(".")[0] for name in columns.names]
    for row in [answer] if columns.rows is None else value_at(answer, columns.rows) or []:
        yield [
            as_cell(value_at(row if head in row else answer, name))
            for head, name in zip(heads, columns.names, strict=True)
        ]


def table_csv(answer: Json, columns: Columns, decimal: str | None) -> bytes:
    """Where the comma is the decimal mark, spreadsheets expect semicolons."""
    separator = ";" if decimal == COMMA else ","
    return write_csv(columns.names, table_rows(answer, columns), separator=separator, decimal=decimal)
