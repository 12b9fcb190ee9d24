"""Writes cells: text as text, and each formula with its value."""

import datetime
import functools
import re
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, BinaryIO

from xlsxwriter import Workbook
from xlsxwriter.utility import quote_sheetname, xl_rowcol_to_cell

from costcalc.formats.workbook.calculation import Calculation, Column, Figure, Table, is_formula
from costcalc.formats.workbook.formulas import BLANK, Value
from costcalc.formats.workbook.styles import FONT, styles
from costcalc.inputs import wording

_A4 = 9
_ALWAYS_FITS, _WIDEST_NUMBER = 1000, 28
_LINE_POINTS, _DEFAULT_POINTS, _MOST_POINTS = 12, 15, 409
_LETTERS_A_DIGIT = 1.2  # a column's width is counted in digits


class Book:
    def __init__(self, workbook: Workbook, currency: str, symbol: str) -> None:
        self.workbook, self.calculation, self.currency = workbook, Calculation(), currency
        self.symbol, self._styles = symbol, styles(symbol)
        self._formats: dict[str, Any] = {}
        self.formulas: set[str] = set()
        self.spans: dict[str, str] = {}  # of the tables' columns
        self.later: list[Callable[[], object]] = []  # what needs a value, which may rest on a later sheet

    def format(self, style: str) -> Any:
        if style not in self._formats:
            properties: dict[str, object] = {}
            for name in style.split():
                properties |= self._styles[name]
            self._formats[style] = self.workbook.add_format(properties)
        return self._formats[style]

    def finish(self) -> None:
        """Write the formulas, and define a name for each whole column that one of them calls."""
        for step in self.later:
            step()
        for name in sorted(self.spans.keys() & re.findall(r"\w+", " ".join(self.formulas))):
            self.workbook.define_name(name, self.spans[name])


@contextmanager
def new_book(out: BinaryIO, title: str, day: datetime.date, currency: str) -> Iterator[Book]:
    """Written to `out` on leaving. It is dated `day`, so that the same answer always gives the same bytes."""
    with Workbook(out, {"in_memory": True, "default_format_properties": FONT}) as workbook:
        created = datetime.datetime.combine(day, datetime.time())
        workbook.set_properties({"title": title, "author": "costcalc", "created": created})
        book = Book(workbook, currency, wording.symbol(currency))
        yield book
        book.finish()


class Sheet:
    def __init__(self, book: Book, name: str, widths: Sequence[float], *, landscape: bool = True) -> None:
        self.book, self.name, self.widths = book, name, list(widths)
        self._heights: dict[int, float] = {}
        self.page = page = book.workbook.add_worksheet(name)
        for column, width in enumerate(widths):
            page.set_column(column, column, width)
        page.hide_gridlines(2)
        page.set_paper(_A4)
        page.set_margins(0.5, 0.5, 0.5, 0.7)
        page.set_footer("&L&8&A&R&8Page &P of &N")
        page.fit_to_pages(1, 0)
        if landscape:
            page.set_landscape()

    def title(self, title: str, note: str) -> None:
        self.make_room(0, 30)
        self.put(0, 0, title, "title")
        self.put(1, 0, note, "note")

    def put(self, row: int, column: int, value: Value, style: str = "", across: int = 1) -> None:
        """A number, a date or a text, never a formula."""
        self._merge(row, column, style, across)
        if value is None or value is BLANK or value == "":
            self.page.write_blank(row, column, None, self.book.format(style))
        elif isinstance(value, str):
            # XlsxWriter takes text between <r> and </r> for its own markup, and would not escape it.
            text = value + " " * value.endswith("</r>")
            self.page.write_string(row, column, text, self.book.format(style + " text"))
            if "wrap" in style:
                self._fit(row, text, sum(self.widths[column : column + across]))
        elif isinstance(value, datetime.date):
            self.page.write_datetime(row, column, value, self.book.format(style))
        else:
            self._widen(column, value, style)
            self.page.write_number(row, column, value, self.book.format(style))

    def make_room(self, row: int, points: float) -> None:
        if points > self._heights.get(row, _DEFAULT_POINTS):
            self._heights[row] = min(points, _MOST_POINTS)
            self.page.set_row(row, self._heights[row])

    def formula(self, row: int, column: int, formula: str, style: str = "", across: int = 1) -> None:
        self._merge(row, column, style, across)
        self.book.formulas.add(formula)
        value = self.book.calculation.evaluate
        self.book.later.append(lambda: self._write_formula(row, column, formula, value(formula), style))

    def figure(self, row: int, column: int, figure: Figure, style: str = "") -> None:
        self.formula(row, column, figure.formula, f"{figure.style} {style}")
        self.define(row, column, figure.name)
        self.book.calculation.figures[figure.name] = figure.formula

    def define(self, row: int, column: int, name: str) -> None:
        address = xl_rowcol_to_cell(row, column, row_abs=True, col_abs=True)
        self.book.workbook.define_name(name, f"={quote_sheetname(self.name)}!{address}")

    def table(self, table: Table) -> None:
        for position, column in enumerate(table.columns, table.left):
            self.put(table.top - 1, position, column.heading, "heading plain wrap")
            name = f"{table.name}_{column.key}"
            self.book.calculation.columns[name] = table, column
            self.book.spans[name] = table.span(self.name, column.key)
            self.book.later.append(functools.partial(self._write_column, table, column, position))

    def _write_column(self, table: Table, column: Column, position: int) -> None:
        spelt, name = functools.cache(table.spelt), f"{table.name}_{column.key}"
        for row in range(table.rows):
            content, value = column.content(row), self.book.calculation.cell(name, row)
            if is_formula(content):
                self.book.formulas.add(content)
                self._write_formula(table.top + row, position, spelt(content)[row], value, column.style)
            elif column.heading:  # a column without one is written by its sheet
                self.put(table.top + row, position, content, column.style)

    def highlight(self, area: tuple[int, int, int, int], condition: str, look: Mapping[str, object]) -> None:
        rule = {"type": "formula", "criteria": condition, "format": self.book.workbook.add_format(look)}
        self.page.conditional_format(*area, rule)

    def _write_formula(self, row: int, column: int, formula: str, value: Value, style: str) -> None:
        self._widen(column, value, style)
        self.page.write_formula(row, column, formula, self.book.format(style), value)

    def _widen(self, column: int, value: Value, style: str) -> None:
        """A number too wide for its column shows as ###, unless it is plain and can take an exponent."""
        if not isinstance(value, str) and abs(value) >= _ALWAYS_FITS and "plain" not in style:
            width = min(len(f"{self.book.symbol}{value:,.2f}") + 1, _WIDEST_NUMBER)
            if width > self.widths[column]:
                self.widths[column] = width
                self.page.set_column(column, column, width)

    def _fit(self, row: int, text: str, width: float) -> None:
        """Not every program makes a row tall enough for wrapped text by itself."""
        letters = int(width * _LETTERS_A_DIGIT) - 2
        lines = sum(len(textwrap.wrap(line, letters)) for line in text.splitlines())
        self.make_room(row, lines * _LINE_POINTS + 3)

    def _merge(self, row: int, column: int, style: str, across: int) -> None:
        if across > 1:
            self.page.merge_range(row, column, row, column + across - 1, "", self.book.format(style))
