"""The workbook's named figures and tables, and the value of each of their cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from xlsxwriter.utility import quote_sheetname, xl_col_to_name

from costcalc.formats.workbook.formulas import Value, compiled

_CELL = re.compile(r"\[(previous\.)?(\w+)\]")


class Figure(NamedTuple):
    """One named cell."""

    name: str
    label: str
    formula: str
    style: str = "money"
    note: str = ""


class Column(NamedTuple):
    key: str
    heading: str
    cells: str | Sequence[Value]  # one formula, or numbers and formulas of which the last repeats
    style: str = "money"

    def content(self, row: int) -> Value:
        return self.cells if isinstance(self.cells, str) else self.cells[min(row, len(self.cells) - 1)]


@dataclass(frozen=True)
class Table:
    """Formulas call a whole column by the name `table_column`."""

    name: str
    top: int  # the first row under the headings, from 0
    left: int
    rows: int
    columns: Sequence[Column]

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {column.key: at for at, column in enumerate(self.columns, self.left)}

    def position(self, key: str) -> int:
        return self._positions[key]

    def span(self, sheet: str, key: str) -> str:
        letter = xl_col_to_name(self.position(key))
        return f"={quote_sheetname(sheet)}!${letter}${self.top + 1}:${letter}${self.top + self.rows}"

    def spelt(self, formula: str) -> list[str]:
        """The formula as it stands in each row, with addresses for its cells."""
        template = _CELL.sub(
            lambda cell: f"{xl_col_to_name(self.position(cell[2]))}{{{0 if cell[1] else 1}}}", formula
        )
        return [template.format(row, row + 1) for row in range(self.top, self.top + self.rows)]


def is_formula(content: Value) -> bool:
    return isinstance(content, str) and content.startswith("=")


class Calculation:
    """Works each cell out once, when it is first asked for."""

    def __init__(self) -> None:
        self.values: dict[str, Value] = {}  # the inputs, and what has been worked out by name
        self.figures: dict[str, str] = {}
        self.columns: dict[str, tuple[Table, Column]] = {}
        self._cells: dict[tuple[str, int], Value] = {}

    def named(self, name: str) -> Value:
        if name not in self.values:
            if name in self.figures:
                self.values[name] = self.evaluate(self.figures[name])
            else:
                self.values[name] = [self.cell(name, row) for row in range(self.columns[name][0].rows)]
        return self.values[name]

    def cell(self, name: str, row: int) -> Value:
        if (name, row) not in self._cells:
            table, column = self.columns[name]
            content = column.content(row)
            self._cells[name, row] = (
                self.evaluate(content, table.name, row) if is_formula(content) else content
            )
        return self._cells[name, row]

    def evaluate(self, formula: str, table: str = "", row: int = 0) -> Value:
        def look_up(name: str, rows_up: int | None) -> Value:
            return self.named(name) if rows_up is None else self.cell(f"{table}_{name}", row - rows_up)

        return compiled(formula)(look_up)
