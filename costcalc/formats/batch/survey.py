"""A first pass over the rows, so that a file over a limit is refused before any row is answered."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from costcalc import limits
from costcalc.errors import TooLarge
from costcalc.formats.batch.headers import FieldColumn
from costcalc.formats.numbers import COMMA, NumberError, is_padded, marks_shown, parse_number
from costcalc.formats.tables import Cell, Formatted, Row, Table, cell_text

_SHORT_ROW_CHARS = 10_000


@dataclass
class Survey:
    width: int  # with the unnamed columns that only later rows fill
    rows: int = 0
    marks: set[str] = field(default_factory=set)
    is_padded: bool = False  # numbers are printed with three decimals
    in_percent: set[int] = field(default_factory=set)  # columns headed % that a cell such as 15 proves so
    longest_cell: tuple[int, int] = (0, 0)  # its length and row; 0 while no row is long enough to matter

    @property
    def has_long_rows(self) -> bool:
        return self.longest_cell[0] > 0 or self.width > _SHORT_ROW_CHARS


def survey(table: Table, columns: Sequence[FieldColumn]) -> Survey:
    found, text_bytes = Survey(len(table.header)), 0
    numeric = [column.position for column in columns if column.is_number]
    percent = {column.position for column in columns if column.unit.startswith("%")}
    for row in table.rows():
        found.rows += 1
        text_bytes += _measure(table, row, found)
        if text_bytes + found.rows * found.width > limits.BATCH_TEXT_BYTES:
            most_mb = limits.BATCH_TEXT_BYTES // 1_000_000
            message = f"Written out, the table comes to over {most_mb} MB by row {row.line}."
            raise TooLarge.of("file", f"{message} Split it, or leave out some columns.")
        if not row.problem:
            found.width = max(found.width, len(row.cells) + len(row.extra))
            texts = [cell for at in numeric if isinstance(cell := row.cells[at], str)]
            found.marks |= marks_shown(texts)
            found.is_padded = found.is_padded or any(map(is_padded, texts))
            found.in_percent.update(at for at in percent - found.in_percent if _is_over_one(row.cells[at]))
    return found


def _measure(table: Table, row: Row, found: Survey) -> int:
    """The bytes that the row's cells take in CSV."""
    cells = [*row.cells, *row.extra]
    texts = [cell_text(cell) for cell in cells if cell is not None] if table.dialect.xlsx else cells
    text = "".join(texts)  # type: ignore[arg-type]  # the cells of a CSV file are all text
    if len(text) + len(cells) > _SHORT_ROW_CHARS:
        longest = max(len(cell_text(cell)) for cell in joined_overflow(table, row) if cell is not None)
        found.longest_cell = max(found.longest_cell, (longest, row.line))
    return len(text.encode(errors="replace")) + text.count('"') + len(row.extra)


def joined_overflow(table: Table, row: Row) -> list[Cell]:
    """All of a row's cells. What a stray separator pushed past the header goes back into the last one."""
    if not row.problem:
        return [*row.cells, *row.extra]
    return [*row.cells[:-1], table.dialect.separator.join(map(cell_text, (row.cells[-1], *row.extra)))]


def _is_over_one(cell: Cell) -> bool:
    if isinstance(cell, Formatted) and "%" in cell.code:
        return False
    try:
        number = parse_number(cell_text(cell), COMMA if "," in cell_text(cell) else None)
    except NumberError:
        return False
    return not number.unit and abs(number.value) > 1
