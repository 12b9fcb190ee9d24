"""Dates and times as people and their tools spell them, a column at a time.

Cells are grouped by shape (00/00/0000 00:00). The grammar runs once for each shape and NumPy reads the
digits, so that every spelling is about as fast as ISO 8601.
"""

import datetime
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from costcalc.errors import Refusal
from costcalc.formats.numbers import quoted
from costcalc.model.units import Floats

DAY_FIRST = "day_first"
MONTH_FIRST = "month_first"
DATE_ORDERS = (DAY_FIRST, MONTH_FIRST)

DAY_S = 86_400
_LONGEST = 64
_USUAL_SHAPES = 8  # each takes a pass over the column; any more are sorted out cell by cell
_LAST_S = 7_258_118_400  # the year 2200
_FARTHEST_ZONE_S = 14 * 3600
_EXCEL_DAY_OF_1970 = 25_569

# English, German, French and Spanish, by their first letters.
_MONTHS = (
    "jan|jän|ene", "feb|fév|fev", "mar|mär|mrz", "apr|avr|abr", "may|mai", "jun|juin",
    "jul|juil", "aug|aoû|aou|ago", "sep", "oct|okt", "nov", "dec|dez|déc|dic",
)  # fmt: skip
_ZONE_HOURS = {
    "z": 0, "utc": 0, "gmt": 0, "wet": 0, "west": 1, "bst": 1, "cet": 1, "cest": 2, "mez": 1, "mesz": 2,
    "eet": 2, "eest": 3, "est": -5, "edt": -4, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7,
    "jst": 9, "kst": 9, "aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13,
    "cst": -6,  # also China's, where every row is then off alike and no duration changes
}  # fmt: skip

_NAME = r"(?P<name>[^\W\d_]{3,10})\.?"
_YEAR = r"(?P<year>0000|00)"
_DAY = r"(?P<day>00?)(?:st|nd|rd|th|\.)?"
_CLOCK = (
    r"(?P<hour>00?)(?:[:.h-](?P<minute>00)(?:[:.-](?P<second>00)(?:[.,](?P<fraction>0+))?)?|(?=\s*[ap]\.?m))"
    r"(?:\s*(?P<half>[ap])\.?m\.?)?"
)
_OFFSET = r"(?P<sign>[-+])(?P<zone_hour>00?)(?::?(?P<zone_minute>00))?(?: [a-z]{3,5})?"
_ZONE = rf"\s*(?P<zone>[a-z]{{1,5}})?\s*(?:{_OFFSET})?"
_PACKED_DATE = "(?P<year>0000)(?P<month>00)(?P<day>00)"
_TIME = rf"(?:(?:t|_|,?\s+(?:at |- )?){_CLOCK}{_ZONE})?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+)?"
_LAYOUTS = [
    re.compile(rf"\s*'?{_WEEKDAY}{layout}\s*")
    for layout in (
        rf"(?P<year>0000)[-/.年] ?(?P<month>00?)[-/.月] ?(?P<day>00?)[.日]?{_TIME}",
        rf"(?P<first>00?)[-/.] ?(?P<other>00?)[-/.] ?{_YEAR}{_TIME}",
        rf"{_DAY}[-/ ]?{_NAME}[-/, ]*{_YEAR}{_TIME}",
        rf"{_NAME}[-/ ]+{_DAY}[-/, ]+{_YEAR}{_TIME}",
        rf"(?P<year>0000)[-/ ]{_NAME}[-/ ]{_DAY}{_TIME}",
        rf"{_NAME} +{_DAY} {_CLOCK}{_ZONE} (?P<year>0000)",  # as `date` prints it
        rf"{_PACKED_DATE}(?:[t_ -](?P<hour>00):?(?P<minute>00):?(?P<second>00)?){_ZONE}",
        rf"{_PACKED_DATE}(?:(?P<hour>00)(?P<minute>00)(?P<second>00))?",
        r"(?P<unix>0{10})(?:[.,]?(?P<fraction>(?<=[.,])0+|(?:000){1,3}))?(?:[.,]0+)?",
        r"(?P<excel>0{5})(?:[.,](?P<fraction>0+))?",
    )
]

Lines = Sequence[int] | NDArray[Any]
Cells = Sequence[str] | NDArray[np.bytes_]  # bytes are UTF-8
Codes = NDArray[Any]  # one row of code points for each cell


class Times(NamedTuple):
    seconds: Floats  # since 1970, in UTC where the cell gives a zone; NaN where it is not a time
    offset_s: Floats  # from UTC; NaN where the cell gives no zone


class TimeReader:
    """Reads the columns of one file, in as many pieces as needed, and learns its date order on the way."""

    def __init__(self, order: str | None = None) -> None:
        if order not in (None, *DATE_ORDERS):
            raise Refusal.of(
                "date_order", f"{quoted(str(order))} is not known. Write day_first or month_first."
            )
        self._given = order
        self._proof: dict[str, str] = {}  # for each order, a cell that can be read that way only
        self._doubt: str | None = None
        self._guessed = False

    def read(self, cells: Cells, lines: Lines) -> Times:
        """The times in the cells. They stand only once `settle` has returned None."""
        times = Times(np.full(len(cells), np.nan), np.full(len(cells), np.nan))
        if not len(cells):
            return times
        codes, groups = by_shape(cells)
        layouts = [(rows, layout) for shape, rows in groups if (layout := _layout(shape))]
        for rows, layout in layouts:
            if "first" in layout.re.groupindex:
                self._learn(Fields(codes[rows], layout), rows, cells, lines)
        order = self._given or next(iter(self._proof), None)
        self._guessed |= order is None and self._doubt is not None
        for rows, layout in layouts:
            times.seconds[rows], times.offset_s[rows] = _times(Fields(codes[rows], layout), order)
        return times

    def settle(self) -> str | None:
        """After the last piece: None if all was read rightly, else the order to read it again with."""
        if self._given:
            if wrong := self._proof.get(MONTH_FIRST if self._given == DAY_FIRST else DAY_FIRST):
                raise Refusal.of(
                    "date_order", f"{wrong} cannot be {self._given}. Change or remove date_order."
                )
            return None
        if len(self._proof) == 2:
            raise Refusal.of(
                "date_order",
                f"{self._proof[DAY_FIRST]} has the day first, but {self._proof[MONTH_FIRST]} has the month "
                "first. Write all dates one way, best as 2026-01-31.",
            )
        if self._doubt and not self._proof:
            raise Refusal.of(
                "date_order",
                f"{self._doubt} could have the day or the month first, and no other date settles it. "
                "Set date_order to day_first or month_first.",
            )
        return MONTH_FIRST if self._guessed and MONTH_FIRST in self._proof else None

    def _learn(self, fields: "Fields", rows: Any, cells: Cells, lines: Lines) -> None:
        def example(mask: Any) -> str:
            row = rows[mask.argmax()]
            cell = cells[row]
            return f"{quoted(cell.decode() if isinstance(cell, bytes) else cell)} in row {lines[row]}"

        first, other = fields.number("first"), fields.number("other")
        for order, day, month in ((DAY_FIRST, first, other), (MONTH_FIRST, other, first)):
            if (proves := (day > 12) & (day <= 31) & (month >= 1) & (month <= 12)).any():
                self._proof.setdefault(order, example(proves))
        doubtful = (first != other) & (np.maximum(first, other) <= 12) & (np.minimum(first, other) >= 1)
        if doubtful.any():
            self._doubt = self._doubt or example(doubtful)


def is_time(cell: str) -> bool:
    """Whether the cell is shaped like a date."""
    return _layout(re.sub("[0-9]", "0", cell[:_LONGEST])) is not None


def as_datetime(seconds: float, *, utc: bool) -> datetime.datetime:
    epoch = datetime.datetime(1970, 1, 1, tzinfo=datetime.UTC if utc else None)
    return epoch + datetime.timedelta(milliseconds=round(seconds * 1000))


def by_shape(cells: Cells) -> tuple[Codes, list[tuple[str, Any]]]:
    """The cells' characters, and each shape with the rows that have it."""
    if isinstance(cells, np.ndarray) and cells.tobytes().isascii():
        texts = cells.astype(f"S{min(_LONGEST, cells.itemsize)}", copy=False)
    else:
        texts = np.array([(cell.decode() if isinstance(cell, bytes) else cell)[:_LONGEST] for cell in cells])
    codes: Codes = texts.view(np.uint8 if texts.dtype.kind == "S" else np.uint32).reshape(len(texts), -1)
    digits = codes - ord("0")
    shapes = codes - digits * (digits < 10)
    texts = shapes.view(texts.dtype).ravel()
    groups: dict[Any, Any] = {}
    rest = np.arange(len(cells))
    while len(rest) and len(groups) < _USUAL_SHAPES:
        alike = texts == texts[0]
        groups[texts[0]], rest, texts = rest[alike], rest[~alike], texts[~alike]
    for row, shape in zip(rest.tolist(), texts.tolist(), strict=True):
        groups.setdefault(shape, []).append(row)
    return codes, [(np.array(shape).astype(str).item(), np.asarray(rows)) for shape, rows in groups.items()]


@lru_cache(maxsize=4096)
def _layout(shape: str) -> re.Match[str] | None:
    lower = shape.lower()
    if not len(lower) == len(shape) < _LONGEST or "00" not in shape or len(shape.split()) > 9:
        return None
    if re.search(r"\S\s{4}\s*\S", shape):  # keeps the optional spaces of the grammar from backtracking
        return None
    return next(filter(None, (layout.fullmatch(lower, 0, len(lower.rstrip())) for layout in _LAYOUTS)), None)


class Fields:
    """The parts of cells that share a shape."""

    def __init__(self, codes: Codes, layout: re.Match[str]) -> None:
        self._codes, self._layout = codes, layout
        self.text = {name: text for name, text in layout.groupdict().items() if text}

    def number(self, name: str) -> Any:
        if name not in self.text:
            return 0
        start, end = self._layout.span(name)
        value = np.zeros(len(self._codes))
        for place in range(start, end):
            value = value * 10 + (self._codes[:, place] - ord("0"))
        return value


def _times(fields: Fields, order: str | None) -> tuple[Any, float | Floats]:
    fraction = fields.number("fraction") / 10.0 ** len(fields.text.get("fraction", ""))
    if "unix" in fields.text:
        seconds = fields.number("unix") + fraction
        return np.where((seconds >= 1e9) & (seconds < _LAST_S), seconds, np.nan), 0.0
    if "excel" in fields.text:
        days = fields.number("excel") + fraction
        seconds = np.round((days - _EXCEL_DAY_OF_1970) * DAY_S)
        return np.where((days > 36_525) & (days < 55_000), seconds, np.nan), np.nan  # 2000 to 2050
    offset_s = _offset_s(fields)
    seconds = _days(fields, order) * DAY_S + _clock_s(fields) + fraction - np.nan_to_num(offset_s)
    return np.where(np.abs(offset_s) > _FARTHEST_ZONE_S, np.nan, seconds), offset_s


def _days(fields: Fields, order: str | None) -> Any:
    year, month, day = fields.number("year"), fields.number("month"), fields.number("day")
    if len(fields.text["year"]) == 2:
        year += np.where(year < 70, 2000, 1900)
    if "first" in fields.text:
        day, month = fields.number("first"), fields.number("other")
        if order == MONTH_FIRST:
            day, month = month, day
    elif name := fields.text.get("name"):
        month = next((number for number, starts in enumerate(_MONTHS, 1) if re.match(starts, name)), 0)
    months = ((year - 1970) * 12 + month - 1).astype(np.int64).astype("datetime64[M]")
    first, following = (np.array([months, months + 1]).astype("datetime64[D]")).astype(np.int64)
    real = (
        (year >= 1970)
        & (year < 2200)
        & (month >= 1)
        & (month <= 12)
        & (day >= 1)
        & (day <= following - first)
    )
    return np.where(real, first + day - 1, np.nan)


def _clock_s(fields: Fields) -> Any:
    hour, minute, second = fields.number("hour"), fields.number("minute"), fields.number("second")
    if half := fields.text.get("half"):
        hour = np.where(hour <= 12, hour % 12 + (12 if half == "p" else 0), np.nan)
    seconds = hour * 3600 + minute * 60 + second
    return np.where((seconds <= DAY_S) & (minute < 60) & (second <= 60), seconds, np.nan)


def _offset_s(fields: Fields) -> Any:
    if sign := fields.text.get("sign"):
        offset_s = fields.number("zone_hour") * 3600 + fields.number("zone_minute") * 60
        return -offset_s if sign == "-" else offset_s
    return _ZONE_HOURS.get(fields.text.get("zone", ""), np.nan) * 3600.0
