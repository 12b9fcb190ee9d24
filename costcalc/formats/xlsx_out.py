"""One table as a workbook, streamed. Numbers are numbers, and text is never a formula."""

import datetime
import io
import math
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from xlsxwriter import Workbook

from costcalc.formats.tables import Cell, Formatted, cell_text

MAX_CELL_CHARS = 32_767

_MAX_FORMATS = 200  # about as many as Excel takes
_FIRST_DAY = datetime.datetime(1900, 3, 1)  # spreadsheets disagree on the numbers of earlier days


def write_xlsx(
    header: Sequence[str], rows: Iterable[Sequence[Cell]], row_count: int, formats: Mapping[int, str]
) -> bytes:
    """`formats` are number formats by column. The same table always gives the same bytes."""
    out = io.BytesIO()
    with (
        tempfile.TemporaryDirectory() as folder,  # where the rows wait
        Workbook(out, {"constant_memory": True, "tmpdir": folder, "use_zip64": True}) as workbook,
    ):
        workbook.set_properties({"created": datetime.datetime(1980, 1, 1)})
        sheet = _Sheet(workbook, formats)
        sheet.write_header(header, row_count)
        for line, row in enumerate(rows, 1):
            for column, cell in enumerate(row):
                if cell is not None and cell != "":
                    sheet.write(line, column, cell)
    return out.getvalue()


class _Sheet:
    def __init__(self, workbook: Workbook, formats: Mapping[int, str]) -> None:
        self._workbook, self._sheet = workbook, workbook.add_worksheet("Results")
        self._quoted = workbook.add_format({"quote_prefix": True})  # stays text even after an edit
        self._styles: dict[str, Any] = {}
        self._by_column = {column: self._style(code) for column, code in formats.items()}

    def write_header(self, names: Sequence[str], row_count: int) -> None:
        bold = self._workbook.add_format({"bold": True, "quote_prefix": True})
        self._sheet.freeze_panes(1, 0)
        self._sheet.autofilter(0, 0, row_count, len(names) - 1)
        for column, name in enumerate(names):
            self._sheet.set_column(column, column, min(max(len(name) + 4, 14), 40))
            if name:
                self._write_text(0, column, name, bold)

    def write(self, line: int, column: int, cell: Cell) -> None:
        if isinstance(cell, str):
            self._write_text(line, column, cell, self._quoted if cell[0] in "=+-@" else None)
        elif isinstance(cell, bool):
            self._sheet.write_boolean(line, column, cell)
        elif isinstance(cell, float | int):
            style = self._style(cell.code) if isinstance(cell, Formatted) else self._by_column.get(column)
            if math.isfinite(cell):
                self._sheet.write_number(line, column, cell, style)
        elif isinstance(cell, datetime.datetime) and cell < _FIRST_DAY:
            self._write_text(line, column, cell_text(cell), None)
        else:
            self._sheet.write_datetime(line, column, cell, self._style(_time_format(cell)))

    def _write_text(self, line: int, column: int, text: str, style: Any) -> None:
        whole = text.encode(errors="replace").decode()  # half a surrogate pair cannot be stored
        self._sheet.write_string(line, column, whole, style)

    def _style(self, code: str) -> Any:
        if code not in self._styles and len(self._styles) < _MAX_FORMATS:
            self._styles[code] = self._workbook.add_format({"num_format": code})
        return self._styles.get(code)


def _time_format(cell: Cell) -> str:
    if isinstance(cell, datetime.datetime):
        return "yyyy-mm-dd" if cell.time() == datetime.time() else "yyyy-mm-dd hh:mm:ss"
    return "hh:mm:ss" if isinstance(cell, datetime.time) else "[h]:mm:ss"
