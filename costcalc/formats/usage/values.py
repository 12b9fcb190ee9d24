"""Single cells of a log: numbers and durations."""

import math
import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from costcalc.errors import Refusal
from costcalc.formats.dates import Fields, by_shape
from costcalc.formats.numbers import COMMA, POINT, Number, NumberError, parse_number
from costcalc.formats.tables import Cell, Dialect, cell_text
from costcalc.model.units import Floats

# What logs write for a value that does not exist, or not yet.
NOT_YET = frozenset(
    {
        "",
        "-",
        "--",
        "–",
        "—",
        "none",
        "unknown",
        "null",
        "undefined",
        "<none>",
        "nan",
        "nat",
        "na",
        "n/a",
        "#n/a",
        "running",
        "pending",
    }
    | {
        "[n/a]",
        "[not supported]",
        "not supported",
        "[unknown error]",
        "[gpu is lost]",
        "[gpu requires reset]",
    }
    | {"[insufficient permissions]", "(null)", "\\n"}
)

_TOTAL = re.compile(r"\W*((grand |sub|cluster )?totals?|sum|overall|gesamt|summe|average|mean)\W*")
_ZEROS = str.maketrans("123456789", "000000000")
_CLOCK = re.compile(
    r"\s*(?:(?P<days>0{1,5})(?:-| days?,? ))?(?:(?P<hours>0{1,6}):)?(?P<minutes>00?):(?P<seconds>00)"
    r"(?:\.(?P<fraction>0{1,9}))?\s*"
)
_WHOLE = re.compile("(?P<whole>0{1,12})")
_UNITS_S = {"min": 60.0, "h": 3600.0, "days": 86_400.0}


def is_missing(cell: Cell) -> bool:
    return cell_text(cell).strip().lower() in NOT_YET


def bare_numbers(cells: Iterable[str]) -> list[float]:
    """Of the first rows' cells, those with no unit that are too small for a Unix time."""
    numbers = map(NumberReader(Dialect(), None).read, cells)
    return [number.value for number in numbers if number and not number.unit and 0 <= number.value < 1e9]


def is_total(cell: Cell) -> bool:
    return bool(_TOTAL.fullmatch(cell_text(cell).lower()))


class NumberReader:
    """Reads numbers before the file has shown its decimal mark, and checks them once it has."""

    def __init__(self, dialect: Dialect, decimal: str | None) -> None:
        self._dialect = dialect
        self._given = decimal
        self._examples: dict[tuple[str, bool], str] = {}  # one of each shape

    def read(self, cell: Cell) -> Number | None:
        if isinstance(cell, int | float) and not isinstance(cell, bool):
            return Number(float(cell), "")
        text = cell_text(cell).strip()
        try:
            number = parse_number(text, self._given or _as_fraction(text))
        except NumberError:
            return None
        if not self._given and ("." in text or "," in text):
            self._examples.setdefault((text.translate(_ZEROS), text[0] == "0"), text)
        return number

    def settle(self) -> str | None:
        """After the last cell: None if all were read rightly, else the mark to read them again with."""
        decimal = self._dialect.decimal_mark(self._examples.values())
        try:
            right = [parse_number(text, decimal) == self.read(text) for text in list(self._examples.values())]
        except NumberError as error:
            raise Refusal.of("usage", str(error)) from None
        return None if all(right) else decimal


def _as_fraction(text: str) -> str:
    return COMMA if "," in text else POINT


def plain_durations_s(cells: Any, unit_s: float | None, *, slurm: bool) -> Floats:
    """Seconds in cells such as `1-02:00:00`, or in whole numbers of the column's unit. Else NaN."""
    seconds = np.full(len(cells), np.nan)
    codes, shapes = by_shape(cells)
    for shape, rows in shapes:
        if unit_s and (whole := _WHOLE.fullmatch(shape)):
            seconds[rows] = Fields(codes[rows], whole).number("whole") * unit_s
        # Slurm's 01:30 is a minute and a half; anyone else's may be an hour and a half.
        elif (clock := _CLOCK.fullmatch(shape)) and (clock["hours"] or slurm):
            part = Fields(codes[rows], clock).number
            minutes = (part("days") * 24 + part("hours")) * 60 + part("minutes")
            seconds[rows] = (
                minutes * 60 + part("seconds") + part("fraction") / 10 ** len(clock["fraction"] or "")
            )
    return seconds


def duration_s(cell: Cell, unit_s: float | None, numbers: NumberReader) -> float:
    """Seconds in `90 min`, or in any number of the column's unit; NaN if that is not clear."""
    number = numbers.read(cell)
    if number is None or not 0 <= number.value < 1e12:
        return math.nan
    return number.value * ((_UNITS_S.get(number.unit) if number.unit else unit_s) or math.nan)
