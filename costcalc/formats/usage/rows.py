"""A log's rows in chunks, by column. pandas splits regular text; workbooks and ragged text go by row."""

import io
from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from costcalc.formats.tables import Cell, cell_text, is_blank
from costcalc.formats.tables.grid import MAX_ROW_CHARS
from costcalc.formats.usage.layout import Layout
from costcalc.formats.usage.slurm import rejoined
from costcalc.model.units import Bools

# Cells that seldom repeat are held as bytes, which costs no Python object for each.
_DISTINCT = ("when", "end", "duration", "job")
_BYTES = 64
_ROW_CHARS = 32
_CELLS = 200_000


class Chunk:
    """Some rows, by column. `kept` marks those not yet skipped."""

    def __init__(self, lines: Any, cells: dict[int, Any]) -> None:
        self.lines = np.asarray(lines, dtype=np.int32)
        self.cells = cells  # arrays of UTF-8 bytes, of categories, or of a workbook's values
        self.kept = np.ones(len(lines), dtype=bool)

    def at(self, column: int, rows: Any) -> list[Cell]:
        cells = self.cells[column][rows].tolist()
        return [cell.decode() if isinstance(cell, bytes) else cell for cell in cells]

    def each(
        self,
        function: Callable[..., Any],
        columns: Sequence[int],
        dtype: Any = float,
        among: Bools | None = None,
    ) -> Any:
        """`function` of each row's cells, and 0 outside `among`. It runs once for rows that are alike."""
        rows = np.arange(len(self.lines)) if among is None else np.flatnonzero(among)
        results = np.zeros(len(self.lines), dtype)
        if not len(rows):
            return results
        codes = np.zeros(len(rows), dtype=np.int64)
        for column in columns:
            own, values = pd.factorize(self.cells[column][rows])
            codes = pd.factorize(codes * len(values) + own)[0] if codes.any() else own
        examples = np.zeros(codes.max() + 1, dtype=np.int64)
        examples[codes] = rows
        alike = zip(*(self.at(column, examples) for column in columns), strict=True) if columns else [()]
        results[rows] = np.fromiter((function(*cells) for cells in alike), dtype, len(examples))[codes]
        return results

    def encoded(self, columns: Sequence[int]) -> Any:
        """The columns as one array of UTF-8 bytes, joined by spaces."""
        joined = self.cells[columns[0]]
        if joined.dtype.kind != "S":
            joined = np.array([cell_text(cell)[:300].encode(errors="replace") for cell in joined.tolist()])
        return (
            np.strings.add(np.strings.add(joined, b" "), self.encoded(columns[1:])) if columns[1:] else joined
        )

    def hashes(self, columns: Sequence[int]) -> Any:
        """A number for each row, the same wherever its cells are."""
        texts = self.encoded(columns)
        hashes = np.zeros(len(texts), dtype=np.uint64)
        for word in texts.astype(f"S{-(-texts.itemsize // 8) * 8}").view(np.uint64).reshape(len(texts), -1).T:
            hashes = np.where(word, pd.util.hash_array(hashes ^ word), hashes)
        return hashes.view(np.int64)


def chunks(layout: Layout, rows: int, too_wide: Callable[[int, int], None]) -> Iterator[Chunk]:
    """About so many `rows` at a time. `too_wide` is told the line and the width of each row left out."""
    needed = sorted({column for columns in layout.plan.columns.values() for column in columns})
    line = yield from _regular(layout, needed, rows * _ROW_CHARS)
    remaining = _one_by_one(layout, needed, line, too_wide) if line else iter(())
    while block := list(islice(remaining, min(rows, _CELLS // (len(needed) + 20)))):
        lines, *columns = zip(*block, strict=True)
        yield Chunk(lines, {at: np.array(cells, object) for at, cells in zip(needed, columns, strict=True)})


def _regular(layout: Layout, needed: list[int], chars: int) -> Generator[Chunk, None, int | None]:
    """Chunks for as long as a line is a row that fits the header. Returns the line where that ends."""
    line = layout.first_line
    if layout.grid.text is None:
        return line
    file = layout.grid.text()
    for _ in range(line - 1):
        file.readline()
    while text := file.read(chars) + (rest := file.readline(MAX_ROW_CHARS)):
        count = text.count("\n") + (not text.endswith("\n"))
        # Short rows are filled up to the header's width, which must not take more memory than the text.
        if len(rest) == MAX_ROW_CHARS or "\0" in text or count * layout.width > 2 * len(text):
            return line
        cells = _split(text.replace("\ufeff", ""), count, layout, needed)
        if cells is None:
            return line
        chunk = _without_empty_rows(Chunk(np.arange(line, line + count), cells), text, layout)
        if len(chunk.lines):
            yield chunk
        line += count
    return None


def _split(text: str, count: int, layout: Layout, needed: list[int]) -> dict[int, Any] | None:
    separator = layout.grid.dialect.separator
    distinct = {column for use in _DISTINCT for column in layout.plan.columns.get(use, ())}
    types: Any = dict.fromkeys(range(layout.width), "S1") | dict.fromkeys(needed, "category")
    try:
        frame = pd.read_csv(
            io.BytesIO(
                f"{separator.join('-' * layout.width)}\n{text}".encode()
            ),  # the first line sets the width
            sep=separator,
            header=None,
            dtype=types | dict.fromkeys(distinct, f"S{_BYTES}"),
            engine="c",
            low_memory=False,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except ValueError:
        return None
    cells: dict[int, Any] = {column: frame[column].array[1:] for column in needed if column not in distinct}
    for column in distinct:
        texts = np.asarray(frame[column], dtype=f"S{_BYTES}")[1:]
        cells[column] = texts.astype(f"S{np.strings.str_len(texts).max(initial=1)}")
    cut_short = any(cells[column].itemsize == _BYTES for column in distinct)
    return None if cut_short or len(frame) != count + 1 else cells


def _without_empty_rows(chunk: Chunk, text: str, layout: Layout) -> Chunk:
    untimed = np.flatnonzero(np.strings.str_len(chunk.cells[layout.plan.columns["when"][0]]) < 3)
    if not len(untimed):
        return chunk
    lines, blanks = text.split("\n"), f'\ufeff\x1a\u00a0" \t\r{layout.grid.dialect.separator}'
    chunk.kept[untimed] = [bool(lines[row].strip(blanks)) for row in untimed]
    return Chunk(chunk.lines[chunk.kept], {at: cells[chunk.kept] for at, cells in chunk.cells.items()})


def _one_by_one(
    layout: Layout, needed: list[int], first_line: int, too_wide: Callable[[int, int], None]
) -> Iterator[list[Any]]:
    width, slurm = layout.width, layout.plan.kind == "sacct"
    for line, cells in layout.grid.lines():
        if line < first_line:
            continue
        if len(cells) > width and slurm:  # a job's name may hold the separator; a shift shows by itself
            cells = rejoined(cells) if layout.grid.dialect.separator == "," else cells
        elif not (layout.grid.dialect.xlsx or all(map(is_blank, cells[width:]))):  # it would make 2 of 2,5
            too_wide(line, len(cells))
            continue
        yield [line, *("" if at >= len(cells) or cells[at] is None else cells[at] for at in needed)]
