"""Columns that every kind of log has, and a compact store for millions of rows of them."""

import math
import re
from array import array
from collections.abc import Sequence
from typing import Any

import numpy as np

from costcalc import limits
from costcalc.formats.dates import DAY_S, as_datetime
from costcalc.formats.tables import Cell
from costcalc.formats.usage.rows import Chunk
from costcalc.formats.usage.scan import Scan
from costcalc.formats.usage.values import is_missing
from costcalc.model.units import Bools, Floats

NOT_A_TIME = "is not a date and time. Write it as 2026-01-31 14:00, or set usage_columns."
_YEAR_S = 365.25 * DAY_S
_STRAY_S = 60 * DAY_S


class Columns:
    """Named arrays that grow in place: joining pieces at the end would need twice the memory."""

    def __init__(self, **type_codes: str) -> None:
        self._arrays: dict[str, Any] = {name: array(code) for name, code in type_codes.items()}

    def add(self, rows: Bools, **columns: Any) -> None:
        for name, values in columns.items():
            store = self._arrays[name]
            store.frombytes(values[rows].astype(store.typecode).tobytes())

    def __getitem__(self, name: str) -> Any:
        values = np.asarray(self._arrays[name])
        return values.view(bool) if values.dtype == np.uint8 else values

    def __setitem__(self, name: str, values: Any) -> None:
        self._arrays[name] = values

    def keep(self, rows: Any) -> None:
        """Select rows, by a mask or in an order, one column at a time."""
        if rows.dtype == bool and rows.all():
            return
        for name in self._arrays:
            if len(self[name]):
                self[name] = self[name][rows]

    def pop(self, name: str) -> Any:
        values = self[name]
        del self._arrays[name]
        return values

    def clear(self) -> None:
        self._arrays.clear()


def missing(chunk: Chunk, columns: Sequence[int], among: Bools) -> Bools:
    """The rows that have no value there, as opposed to one that cannot be read."""
    return np.asarray(chunk.each(is_missing, columns[:1], bool, among))


def drop_mistyped_years(scan: Scan, rows: Columns, starts: str, ends: str) -> None:
    """Leave out the few rows that lie far outside the rest, and would lie among them in another year."""
    start, end = rows[starts], rows[ends]
    few = min(3, max(1, len(start) // 10))
    if len(start) < 4 or not scan.dated:
        return
    first_s, last_s = np.partition(start, few)[few], np.partition(end, -1 - few)[-1 - few]
    far_s = max(_STRAY_S, 10 * (last_s - first_s) / len(start))
    stray, year = np.zeros(len(start), dtype=bool), {}
    for times in (start, end):
        for row in np.flatnonzero((times < first_s - far_s) | (times > last_s + far_s)):
            if (times[row] - first_s + _STRAY_S / 4) % _YEAR_S <= last_s - first_s + _STRAY_S / 2:
                stray[row], year[int(rows["line"][row])] = True, as_datetime(times[row], utc=False).year
    if year:
        scan.count("stray_date", list(year))
        named = ", ".join(f"row {line} ({year[line]})" for line in sorted(year))
        cause = "a job left running by a crashed node" if scan.kind == "sacct" else "a mistyped year"
        scan.note(
            "usage_stray_dates",
            f"Left out as {cause}, since it lies far from the rest of the log: {named}. Correct the date to "
            "count it.",
        )
        rows.keep(~stray)


def gpu_counts(scan: Scan, chunk: Chunk, column: int) -> Floats:
    """NaN where there is none."""

    def count(cell: Cell) -> float:
        if milli := re.fullmatch(r" *([0-9]{1,6})m *", str(cell)):  # as Kubernetes writes half a GPU
            return int(milli[1]) / 1000
        number = scan.numbers.read(cell)
        return number.value if number and number.unit in ("", "GPUs", "x") else math.nan

    gpus: Floats = chunk.each(count, [column])
    garbled = np.isnan(gpus) & ~missing(chunk, [column], np.isnan(gpus))
    scan.unreadable(chunk, garbled, [column], "is not a number of GPUs. Correct it, or set usage_columns.")
    scan.refuse(
        chunk,
        (gpus < 0) | (gpus > limits.GPUS),
        [column],
        f"is not from 0 to {limits.GPUS:,} GPUs. Correct it, or leave it empty if it is not known.",
    )
    return gpus
