"""A workbook's merged cells. Only the top one stores the value, which holds for all their rows."""

import re
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple

from openpyxl.utils import column_index_from_string

from costcalc.errors import TooLarge
from costcalc.formats.tables.grid import MAX_ROW_CHARS, Cell, Line

_MOST_RANGES = 500_000
_MOST_CELLS = 50_000_000
_LONGEST_TAG = 200
_RANGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})([0-9]{1,8}):[A-Z]{1,3}([0-9]{1,8})["']""")


class Merge(NamedTuple):
    position: int
    last_row: int


def merges_in(sheet: IO[bytes], field: str) -> dict[int, list[Merge]]:
    """By top row. They are listed after the cells, and a search is many times quicker than a second parse."""
    found: dict[int, list[Merge]] = {}
    rest, count = b"", 0
    while block := sheet.read(1 << 20):
        block, end = rest + block, 0
        for tag in _RANGE.finditer(block):
            top, last, end = int(tag[2]), int(tag[3]), tag.end()
            if last > top:
                found.setdefault(top, []).append(Merge(column_index_from_string(tag[1].decode()) - 1, last))
                count += 1
        if count > _MOST_RANGES:
            raise TooLarge.of(field, f"The sheet has over {_MOST_RANGES:,} merged cells. Unmerge them.")
        rest = block[max(end, len(block) - _LONGEST_TAG) :]
    return found


def filled_down(lines: Iterable[Line], merges: dict[int, list[Merge]], field: str) -> Iterator[Line]:
    """A row with nothing of its own is not among the `lines`, so a record two rows high stays one."""
    held: dict[int, tuple[int, Cell]] = {}
    cells_read = 0
    for line, cells in lines:
        if held := {at: each for at, each in held.items() if each[0] >= line}:
            cells += [None] * (max(held) + 1 - len(cells))
            for at, (_, value) in held.items():
                cells[at] = value
            cells_read += len(cells)
            if cells_read > _MOST_CELLS or sum(len(c) for c in cells if isinstance(c, str)) > MAX_ROW_CHARS:
                raise TooLarge.of(
                    field, f"Merged cells make the sheet too large by row {line}. Unmerge them."
                )
        for at, last_row in merges.get(line, ()):
            if at < len(cells):
                held[at] = last_row, cells[at]
        yield line, cells
