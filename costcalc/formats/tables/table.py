"""A header and the rows below it."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import BinaryIO, NamedTuple

from costcalc.errors import Refusal, TooLarge
from costcalc.formats.numbers import quoted
from costcalc.formats.tables.grid import Cell, Dialect, Grid, Line, cell_text, is_blank
from costcalc.formats.tables.sniff import Header, Sample, headers, samples

_BEFORE_COMMA = re.compile(r" *(?:[A-Z]{0,3} ?[$€£¥]? ?)([1-9][0-9]{0,2})")
_AFTER_COMMA = re.compile(r"[0-9]{3}(?:\.[0-9]+)? ?(?:[$€£¥]|[A-Z]{3}|W|h)? *")
_FOR_WORDS = re.compile(r"^\s*$|note|comment|remark|description", re.IGNORECASE)


class Row(NamedTuple):
    line: int  # as an editor or a spreadsheet numbers it
    cells: list[Cell]  # as many as the header has
    extra: tuple[Cell, ...] = ()  # what stands beyond them
    problem: str | None = None  # why cells may be under the wrong headers; such a row must not be answered
    is_long: bool = False  # it has more cells than the header, if only empty ones


@dataclass(frozen=True)
class Table:
    header: list[str]  # as written; "" over a column with no name
    dialect: Dialect
    sheet: str | None
    other_sheets: list[str]  # not read, though they have a recognised header too
    _found: Header
    _max_rows: int

    @property
    def header_line(self) -> int:
        return self._found.line

    @property
    def titles(self) -> list[str]:
        """The sheet's name, and the lines above the header."""
        above = (cells for line, cells in self._found.sample.top if line < self.header_line)
        return [*filter(None, [self.sheet]), *map(as_caption, above)]

    def rows(self) -> Iterator[Row]:
        """The rows that are not empty, streamed from the file on each call. May raise a Refusal."""
        count = 0
        for line, cells in self._found.sample.grid.lines():
            if line <= self.header_line or cells == self._found.cells:
                continue
            count += 1
            if count > self._max_rows:
                raise TooLarge.of(
                    "file", f"The file has over {self._max_rows:,} rows. Split it into smaller files."
                )
            yield self._row(line, cells)

    def decimal_mark(self, columns: Iterable[int], rows: Iterable[Row] | None = None) -> str | None:
        """The `decimal` for `parse_number`, from the numeric columns. `rows` saves reading again."""
        numeric = list(columns)
        sound = (row for row in (self.rows() if rows is None else rows) if not row.problem)
        return self.dialect.decimal_mark(row.cells[column] for row in sound for column in numeric)

    def split_number(self, row: Row, position: int, least: float, *, often_large: bool) -> str | None:
        """Why the cell may be the start of an unquoted 2,200. `least` is the lowest likely value there."""
        if self.dialect.xlsx or self.dialect.separator != "," or position + 1 >= len(row.cells):
            return None
        before, after = cell_text(row.cells[position]), cell_text(row.cells[position + 1])
        if not (_AFTER_COMMA.fullmatch(after) and (start := _BEFORE_COMMA.fullmatch(before))):
            return None
        is_shifted = row.is_long and self._has_rows_that_fit
        is_astray = often_large and position + 1 in self._worded
        if not (int(start[1]) < least or after.startswith("000") or is_shifted or is_astray):
            return None
        return (
            f"{quoted(f'{before},{after}')} in row {row.line} may be one number, split at its comma. Put "
            f"quotation marks around it. If it is two cells, write the first as {before.strip()}.00."
        )

    @cached_property
    def _has_rows_that_fit(self) -> bool:
        """Some programs end every row, but not the header, with a separator."""
        return any(len(cells) <= len(self._found.cells) for _, cells in self._found.below)

    @cached_property
    def _worded(self) -> set[int]:
        """The columns in which a bare number is out of place."""
        worded = {at for at, name in enumerate(self.header) if _FOR_WORDS.search(name)}
        for _, cells in self._found.below:
            if len(cells) <= len(self._found.cells):
                worded.update(
                    at for at, cell in enumerate(cells) if cell_text(cell).replace(" ", "").isalpha()
                )
        return worded

    def _row(self, line: int, cells: list[Cell]) -> Row:
        width = len(self.header)
        if len(cells) <= width:
            return Row(line, cells + [None if self.dialect.xlsx else ""] * (width - len(cells)))
        extra = tuple(cells[width : _filled_width(cells)])
        if not extra or self.dialect.xlsx or len(cells) <= len(self._found.cells):
            return Row(line, cells[:width], extra, is_long=len(cells) > len(self._found.cells))
        problem = (
            f"Row {line} has {width + len(extra)} cells, but the header has {width}. Put quotation marks "
            f"around any cell that holds a {self.dialect.separator!r}, or name the last column."
        )
        return Row(line, cells[:width], extra, problem)


def as_caption(cells: list[Cell]) -> str:
    return " ".join(cell_text(cell)[:300].strip() for cell in cells[:50] if not is_blank(cell))


def read_table(
    file: BinaryIO,
    is_header: Callable[[str], bool],
    max_rows: int,
    *,
    sheet: str | None = None,
    example: str = "",
) -> Table:
    """Find the table in a seekable CSV or xlsx file, which must stay open while rows are read.

    The header is the line, of any sheet, with the most cells that `is_header` accepts. It gets them as
    written: see `header_key`. A refusal offers `example` as a header that would do.
    """
    found = _on_sheet(samples(file, "file"), sheet)
    known = cache(is_header)
    ranked = headers(found, lambda cells: sum(known(c) for c in cells if isinstance(c, str) and c.strip()))
    if not ranked:
        line, cells = found[0].top[0]
        raise Refusal.of(
            "file",
            f"No row names a known column; row {line} reads {quoted(', '.join(map(cell_text, cells)))}. "
            f"Put a header above the rows{example and ', such as ' + example}.",
        )
    best, grid = ranked[0], ranked[0].sample.grid
    return Table(
        header=_names(best),
        dialect=grid.dialect,
        sheet=grid.sheet,
        other_sheets=[name for other in ranked[1:] if other.below and (name := other.sample.grid.sheet)],
        _found=best,
        _max_rows=max_rows,
    )


def typed_table(header: list[str], lines: Callable[[], Iterator[Line]], row_count: int) -> Table:
    """Rows that are already cells, as a workbook's are, from line 2. None of them is skipped."""
    grid = Grid(Dialect(xlsx=True), None, lines)
    return Table(header, grid.dialect, None, [], Header(Sample(grid, []), 1, [], 0), row_count)


def _on_sheet(found: list[Sample], sheet: str | None) -> list[Sample]:
    if sheet is None or not found[0].grid.dialect.xlsx:
        return found
    if chosen := [sample for sample in found if str(sample.grid.sheet).casefold() == sheet.casefold()]:
        return chosen
    names = ", ".join(quoted(str(sample.grid.sheet)) for sample in found)
    raise Refusal.of("sheet", f"No sheet with cells is named {quoted(sheet)}. Choose from {names}.")


def _names(header: Header) -> list[str]:
    """Unnamed columns on the right count if they hold something, and cannot come from a stray separator."""
    xlsx = header.sample.grid.dialect.xlsx
    aligned = [cells for _, cells in header.below if xlsx or len(cells) <= len(header.cells)]
    width = max(map(_filled_width, [header.cells, *aligned]))
    return [cell_text(cell) for cell in header.cells[:width]] + [""] * (width - len(header.cells))


def _filled_width(cells: list[Cell]) -> int:
    return next((width for width in range(len(cells), 0, -1) if not is_blank(cells[width - 1])), 0)
