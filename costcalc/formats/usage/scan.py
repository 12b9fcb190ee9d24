"""Going through a log in chunks, and keeping count of what is skipped."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import islice
from operator import itemgetter
from typing import Any, TypeVar

import numpy as np

from costcalc import limits
from costcalc.errors import Refusal, TooLarge
from costcalc.formats.dates import TimeReader
from costcalc.formats.numbers import quoted
from costcalc.formats.tables import Cell, cell_text, is_blank
from costcalc.formats.usage.layout import Layout
from costcalc.formats.usage.names import role_of
from costcalc.formats.usage.values import NumberReader
from costcalc.inputs.usage import MAX_HOURS, Note, Skipped
from costcalc.model.units import Bools, Floats

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)

_CHUNK_ROWS = 4096
_CHUNK_CELLS = 200_000
# A cut-off last line or a total is skipped. More than this, and the columns are probably misunderstood.
_UNREADABLE_SHARE = 0.1
_UNREADABLE_ROWS = 2
_HEADERS_CHECKED = 100


def each(function: Callable[[H], Any], cells: Sequence[H], dtype: type = float) -> Any:
    """`function` of every cell, as an array. Logs repeat themselves, so it runs once for each value."""
    results = {cell: function(cell) for cell in dict.fromkeys(cells)}
    return np.fromiter(map(results.__getitem__, cells), dtype, len(cells))


class Chunk:
    """Some rows, by column. `kept` marks those not yet skipped."""

    def __init__(self, lines: list[int], cells: dict[int, tuple[Any, ...]], *, typed: bool) -> None:
        self.lines = np.array(lines, dtype=np.int32)
        self.cells = cells
        self.kept = np.ones(len(lines), dtype=bool)
        self._typed = typed

    def texts(self, columns: Sequence[int]) -> Sequence[str]:
        """The columns as one, joined by spaces."""
        parts = [list(map(cell_text, self.cells[c])) if self._typed else self.cells[c] for c in columns]
        return parts[0] if len(parts) == 1 else list(map(" ".join, zip(*parts, strict=True)))


class Scan:
    """One log's rows, with the readers of its times and numbers, and the report on it."""

    def __init__(
        self, layout: Layout, date_order: str | None, decimal: str | None, on_chunk: Callable[[], None]
    ) -> None:
        self.layout = layout
        self.kind = layout.plan.kind
        self.columns = layout.plan.columns
        self._on_chunk = on_chunk
        self._needed = sorted({column for columns in self.columns.values() for column in columns})
        self._begin(date_order, decimal)

    def _begin(self, date_order: str | None, decimal: str | None) -> None:
        self._date_order, self._decimal = date_order, decimal
        self._times = TimeReader(date_order)
        self.numbers = NumberReader(self.layout.grid.dialect, decimal)
        self.rows_read = 0
        self.notes = list(self.layout.notes)
        self.skipped: dict[str, Skipped] = {}
        self.offset_s: float | None = None  # the first zone met
        self._unzoned = False
        self._first_fault = ""
        self._earliest, self._latest = (math.inf, 0), (-math.inf, 0)

    def read(self, collect: Callable[[Iterator[Chunk]], T]) -> T:
        """Run `collect` over the chunks; once more if late rows showed that early ones were misread."""
        result = collect(self._chunks())
        date_order, decimal = self._times.settle(), self.numbers.settle()
        if date_order or decimal:
            del result
            self._begin(date_order or self._date_order, decimal or self._decimal)
            result = collect(self._chunks())
        self._check()
        return result

    def times(self, chunk: Chunk, columns: Sequence[int]) -> Floats:
        """Seconds since 1970, or NaN. The date and the time of day may have a column each."""
        if columns[-1] in self.layout.plan.roles.get("hour", []):
            hours = each(_hour, chunk.texts(columns[-1:]))
            if len(columns) == 2 and not np.isnan(hours).all():
                hours = self._read_times(chunk, columns[:1]) / 3600 + np.where(hours <= 24, hours, np.nan)
            if not np.isnan(hours).all():
                return np.array(hours * 3600)
        seconds = self._read_times(chunk, columns)
        if len(columns) == 2 and np.isnan(seconds).any():  # the time may hold the date as well
            seconds = np.where(np.isnan(seconds), self._read_times(chunk, columns[1:]), seconds)
        return seconds

    def _read_times(self, chunk: Chunk, columns: Sequence[int]) -> Floats:
        seconds, offset_s = self._times.read(chunk.texts(columns), chunk.lines)
        zoned = offset_s[~np.isnan(offset_s + seconds)]
        if self.offset_s is None and len(zoned):
            self.offset_s = float(zoned[0])
        self._unzoned |= len(zoned) < int(np.count_nonzero(~np.isnan(seconds)))
        return seconds

    def span(self, chunk: Chunk, seconds: Floats) -> None:
        """Remember the rows at the two ends of the log, in case one holds a stray date."""
        rows = np.flatnonzero(chunk.kept & ~np.isnan(seconds))
        if len(rows):
            first, last = rows[seconds[rows].argmin()], rows[seconds[rows].argmax()]
            self._earliest = min(self._earliest, (seconds[first], chunk.lines[first]))
            self._latest = max(self._latest, (seconds[last], chunk.lines[last]))

    def note(self, code: str, message: str) -> None:
        if all(note.code != code for note in self.notes):
            self.notes.append(Note(code, message))

    def count(self, reason: str, lines: Any) -> None:
        if len(lines):
            _, rows, first = self.skipped.get(reason, (reason, 0, 2**62))
            self.skipped[reason] = Skipped(reason, rows + len(lines), min(first, int(min(lines))))

    def skip(self, chunk: Chunk, rows: Bools, reason: str) -> None:
        self.count(reason, chunk.lines[rows & chunk.kept])
        chunk.kept &= ~rows

    def unreadable(self, chunk: Chunk, rows: Bools, columns: Sequence[int], problem: str) -> None:
        """Skip rows whose cell in `columns` has the `problem`."""
        found = np.flatnonzero(rows & chunk.kept)
        for row in found[:_HEADERS_CHECKED]:
            self._refuse_another_header(chunk, row)
        if len(found) and not self._first_fault:
            self._first_fault = f"{self.cell(chunk, found[0], columns)} {problem}"
        self.skip(chunk, rows, "unreadable")

    def refuse(self, chunk: Chunk, rows: Bools, columns: Sequence[int], problem: str) -> None:
        if (rows & chunk.kept).any():
            raise Refusal.of(
                "usage", f"{self.cell(chunk, int((rows & chunk.kept).argmax()), columns)} {problem}"
            )

    def cell(self, chunk: Chunk, row: int, columns: Sequence[int]) -> str:
        text = " ".join(cell_text(chunk.cells[column][row]) for column in columns)
        return f"In row {chunk.lines[row]}, {quoted(text)} under {quoted(self.layout.names[columns[0]])}"

    def _refuse_another_header(self, chunk: Chunk, row: int) -> None:
        names = [role_of(cell_text(cells[row])[:80]) for cells in chunk.cells.values()]
        times = [found for found in names if found and found[0] in ("time", "date", "start", "end")]
        if times and self.layout.header:
            raise Refusal.of(
                "usage",
                f"Row {chunk.lines[row]} is a header with other columns than the first. "
                "Split the file there, or give all its parts the same columns.",
            )

    def _chunks(self) -> Iterator[Chunk]:
        rows = self._rows()
        size = min(_CHUNK_ROWS, _CHUNK_CELLS // len(self._needed))
        while block := list(islice(rows, size)):
            lines, cells = zip(*block, strict=True)
            by_column = dict(zip(self._needed, zip(*cells, strict=True), strict=True))
            chunk = Chunk(list(lines), by_column, typed=self.layout.grid.dialect.xlsx)
            self._skip_headers(chunk)
            self._on_chunk()
            yield chunk

    def _rows(self) -> Iterator[tuple[int, tuple[Cell, ...]]]:
        pick, first_line, width = itemgetter(*self._needed), self.layout.first_line, self.layout.width
        for line, cells in self.layout.grid.lines():
            if line < first_line:
                continue
            self.rows_read += 1
            if self.rows_read > limits.USAGE_ROWS:
                raise too_many_rows()
            if len(cells) == width:
                yield line, pick(cells)
            elif self._fits(line, cells):
                yield line, pick(cells + [""] * (self._needed[-1] + 1 - len(cells)))

    def _fits(self, line: int, cells: list[Cell]) -> bool:
        """A stray separator would make 2 of 2,5. In sacct it is a job's name, and a shift shows by itself."""
        width = self.layout.width
        if self.layout.grid.dialect.xlsx or self.kind == "sacct" or all(map(is_blank, cells[width:])):
            return True
        self.count("unreadable", [line])
        self._first_fault = self._first_fault or (
            f"Row {line} has {len(cells)} cells, not {width}. Put quotation marks around a cell that holds "
            "the separator."
        )
        return False

    def _skip_headers(self, chunk: Chunk) -> None:
        """Restarted loggers and joined files repeat the header."""
        header = self.layout.header or self.layout.names
        repeated = chunk.kept.copy()
        for column, cells in chunk.cells.items():
            name = header[column] if column < len(header) else ""
            spellings = {name, " " + name, "\ufeff" + name}
            if spellings.isdisjoint(cells):
                return
            repeated &= each(spellings.__contains__, cells, bool)
        self.skip(chunk, repeated, "repeated_header")

    def _check(self) -> None:
        if not self.rows_read:
            raise Refusal.of("usage", "The log has a header but no rows. Send one that covers a few weeks.")
        if bad := self.skipped.get("unreadable"):
            message = f"{bad.rows:,} of {self.rows_read:,} rows could not be read. {self._first_fault}"
            if (
                bad.rows > max(_UNREADABLE_ROWS, _UNREADABLE_SHARE * self.rows_read)
                or bad.rows == self.rows_read
            ):
                raise Refusal.of("usage", message)
            self.note("usage_rows_unreadable", message)
        if self._latest[0] - self._earliest[0] > MAX_HOURS * 3600:
            raise TooLarge.of(
                "usage",
                f"From row {self._earliest[1]} to row {self._latest[1]} is over {limits.USAGE_YEARS} years. "
                "Correct the time in one of them, or send a shorter log.",
            )
        if self._unzoned and self.offset_s is not None:
            self.note("usage_time_zones", "Only some times have a zone. The others were taken as UTC.")


def too_many_rows() -> Refusal:
    return TooLarge.of(
        "usage", f"The log has over {limits.USAGE_ROWS:,} rows or readings. Send a shorter or coarser one."
    )


def _hour(text: str) -> float:
    """An hour of the day, or one counted from the start of the log."""
    text = text.strip()
    return float(text) if text.isascii() and text.isdigit() and len(text) <= 6 else math.nan
