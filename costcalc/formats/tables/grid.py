"""What CSV and xlsx have in common: numbered lines of cells."""

import datetime
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TextIO

from costcalc.formats.numbers import COMMA, POINT, UNSURE, format_number, marks_shown

MAX_COLUMNS = 16_384  # as in Excel
MAX_ROW_CHARS = 1_000_000


class Formula(str):
    """The text of an xlsx formula that was saved without its value. `parse_number` says how to mend it."""


class Formatted(float):
    """An xlsx number and the format that it is shown in, such as `0%`."""

    __slots__ = ("code",)
    code: str

    @classmethod
    def of(cls, value: float, code: str) -> "Formatted":
        number = cls(value)
        number.code = code
        return number


# A CSV cell is always text. An empty one is "" in CSV and None in xlsx.
Cell = str | int | float | bool | datetime.datetime | datetime.time | datetime.timedelta | None
Line = tuple[int, list[Cell]]


@dataclass(frozen=True)
class Dialect:
    """How a file was saved."""

    separator: str = ","
    encoding: str = "utf_8"
    xlsx: bool = False

    def decimal_mark(self, numeric_cells: Iterable[Cell]) -> str | None:
        """The `decimal` to give `parse_number` for this file.

        Semicolons suggest a decimal comma but do not prove it (Swiss files have points), and commas do not
        prove a point (Google Sheets writes "0,15" between them). So only cells settle the mark. Where they
        disagree, or semicolons are the only hint, it is UNSURE: 2.200 is refused as well as 2,200.
        """
        return self.settle(marks_shown(cell for cell in numeric_cells if isinstance(cell, str)))

    def settle(self, marks: set[str]) -> str | None:
        """As `decimal_mark`, from what `marks_shown` found."""
        if len(marks) == 1:
            return next(iter(marks))
        return UNSURE if marks or self.separator == ";" else None

    def output_decimal(self, decimal: str | None) -> str:
        """The mark to answer in, given the one that the file was read with."""
        if decimal in (POINT, COMMA):
            return decimal
        return COMMA if self.separator == ";" else POINT


class Grid(NamedTuple):
    """One way to read a file: a sheet of a workbook, or text split at one separator."""

    dialect: Dialect
    sheet: str | None
    lines: Callable[[], Iterator[Line]]  # those that are not empty, from the top on each call
    text: Callable[[], TextIO] | None = None  # the same, not yet split


def header_key(text: str) -> str:
    """`GPU Count` as `gpu_count`, ` Buy.GPU ` as `buy.gpu`."""
    text = unicodedata.normalize("NFKC", text[:200]).casefold()
    return ".".join("_".join(re.findall(r"[^\W_]+", part)) for part in text.split(".")).strip(".")


def cell_text(cell: Cell, decimal: str | None = POINT) -> str:
    """Any cell as text."""
    if isinstance(cell, str):
        return cell
    if cell is None:
        return ""
    if isinstance(cell, bool):
        return "true" if cell else "false"
    if isinstance(cell, int | float):
        return format_number(cell, decimal)
    if isinstance(cell, datetime.timedelta):
        minutes, seconds = divmod(round(abs(cell).total_seconds()), 60)
        return f"{'-' * (cell.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(cell).removesuffix(" 00:00:00")


def is_blank(cell: Cell) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())
