"""Going through a log in chunks, and keeping count of what is skipped."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import numpy as np

from costcalc import limits
from costcalc.errors import Refusal, TooLarge
from costcalc.formats.dates import DAY_S, TimeReader
from costcalc.formats.numbers import quoted
from costcalc.formats.tables import Cell, cell_text
from costcalc.formats.usage.layout import Layout
from costcalc.formats.usage.names import role_of
from costcalc.formats.usage.rows import Chunk, chunks
from costcalc.formats.usage.slurm import slice_of
from costcalc.formats.usage.values import NumberReader, duration_s, is_missing, plain_durations_s
from costcalc.inputs.usage import MAX_HOURS, Bill, Note, Skipped
from costcalc.model.units import Bools, Floats

T = TypeVar("T")

_CHUNK_ROWS = 65_536
_MOST_TYPES = 24  # beyond that, the column names something else
# A cut-off last line or a total is skipped. More than this, and the columns are probably misunderstood.
_UNREADABLE_SHARE = 0.1
_UNREADABLE_ROWS = 2
_HEADERS_CHECKED = 100


class Scan:
    """One log's rows, with the readers of its times and numbers, and the report on it."""

    def __init__(
        self, layout: Layout, date_order: str | None, decimal: str | None, on_chunk: Callable[[], None]
    ) -> None:
        self.layout = layout
        self.kind = layout.plan.kind
        self.columns = layout.plan.columns
        self._on_chunk = on_chunk
        self.dated = not (layout.unit_s or layout.time_of_day)
        self.bill: Bill | None = None
        self._begin(date_order, decimal)

    def _begin(self, date_order: str | None, decimal: str | None) -> None:
        self._date_order, self._decimal = date_order, decimal
        self._times = TimeReader(date_order)
        self.numbers = NumberReader(self.layout.grid.dialect, decimal)
        self.rows_read = 0
        self.notes = list(self.layout.notes)
        self.skipped: dict[str, Skipped] = {}
        self.seams: list[int] = []  # the lines at which the header comes again
        self.offset_s: float | None = None  # the first zone met
        self.types = {"": 0}  # the GPUs named so far, each with its code
        self.in_percent = False  # whether any reading had a % sign
        self._clock_s = 0.0  # the last time read, where only the time of day is logged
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
        if self.layout.unit_s:
            return self.durations(chunk, columns, self.layout.unit_s)
        if self.layout.time_of_day:
            return self._times_of_day(chunk, columns)
        if columns[-1] in self.layout.plan.roles.get("hour", []):
            hours = chunk.each(_hour, columns[-1:])
            if len(columns) == 2 and not np.isnan(hours).all():
                hours = self._read_times(chunk, columns[:1]) / 3600 + np.where(hours <= 24, hours, np.nan)
            if not np.isnan(hours).all():
                return np.array(hours * 3600)
        seconds = self._read_times(chunk, columns)
        if len(columns) == 2 and np.isnan(seconds).any():  # the time may hold the date as well
            seconds = np.where(np.isnan(seconds), self._read_times(chunk, columns[1:]), seconds)
        return seconds

    def durations(self, chunk: Chunk, columns: Sequence[int], unit_s: float | None) -> Floats:
        seconds = plain_durations_s(chunk.encoded(columns), unit_s, slurm=self.kind == "sacct")
        others = chunk.each(
            lambda cell: duration_s(cell, unit_s, self.numbers), columns[:1], float, np.isnan(seconds)
        )
        return np.where(np.isnan(seconds), others, seconds)

    def type_code(self, name: Cell = "") -> int:
        """The code of a GPU's name, without a count before it or a MIG profile after it."""
        text = (
            ""
            if is_missing(name)
            else re.sub(r"^[0-9]+ ?[x×] ", "", slice_of(cell_text(name)[:80])[0].strip())
        )
        return (
            self.types.setdefault(text, len(self.types))
            if len(self.types) < _MOST_TYPES
            else self.types.get(text, 0)
        )

    def _times_of_day(self, chunk: Chunk, columns: Sequence[int]) -> Floats:
        """A new day begins where the clock goes back by more than it does in autumn."""
        seconds = self._times.read(
            np.strings.add(b"1970-01-01 ", chunk.encoded(columns)), chunk.lines
        ).seconds
        rows = np.flatnonzero(~np.isnan(seconds))
        if len(rows):
            midnights = np.cumsum(np.diff(seconds[rows], prepend=self._clock_s % DAY_S) < -2 * 3600)
            seconds[rows] += (self._clock_s // DAY_S + midnights) * DAY_S
            self._clock_s = seconds[rows[-1]]
        return seconds

    def _read_times(self, chunk: Chunk, columns: Sequence[int]) -> Floats:
        seconds, offset_s = self._times.read(chunk.encoded(columns), chunk.lines)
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
            self.skipped[reason] = Skipped(reason, rows + len(lines), min(first, int(np.min(lines))))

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
        text = " ".join(cell_text(chunk.at(column, [row])[0]) for column in columns)
        return f"In row {chunk.lines[row]}, {quoted(text)} under {quoted(self.layout.names[columns[0]])}"

    def _refuse_another_header(self, chunk: Chunk, row: int) -> None:
        names = [role_of(cell_text(chunk.at(column, [row])[0])[:80]) for column in chunk.cells]
        times = [found for found in names if found and found[0] in ("time", "date", "start", "end")]
        if times and self.layout.header:
            raise Refusal.of(
                "usage",
                f"Row {chunk.lines[row]} is a header with other columns than the first. "
                "Split the file there, or give all its parts the same columns.",
            )

    def _chunks(self) -> Iterator[Chunk]:
        for chunk in chunks(self.layout, _CHUNK_ROWS, self._too_wide):
            self._add_rows(len(chunk.lines))
            self._skip_headers(chunk)
            self._on_chunk()
            yield chunk

    def _add_rows(self, count: int) -> None:
        self.rows_read += count
        if self.rows_read > limits.USAGE_ROWS:
            raise too_many_rows()

    def _too_wide(self, line: int, width: int) -> None:
        self._add_rows(1)
        self.count("unreadable", [line])
        self._first_fault = self._first_fault or (
            f"Row {line} has {width} cells, not {self.layout.width}. Put quotation marks around a cell that "
            "holds the separator."
        )

    def _skip_headers(self, chunk: Chunk) -> None:
        """Restarted loggers and joined files repeat the header."""
        header = [*(self.layout.header or self.layout.names), *[""] * self.layout.width]
        repeated = chunk.kept.copy()
        for column, cells in chunk.cells.items():
            if cells.dtype.kind == "S":
                repeated &= np.strings.startswith(cells, header[column].encode())
        for column in chunk.cells:
            name = header[column]
            repeated = chunk.each(
                lambda cell, name=name: str(cell).strip("\ufeff ") == name, [column], bool, repeated
            )
        self.seams += chunk.lines[repeated].tolist()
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


def _hour(cell: Cell) -> float:
    """An hour of the day, or one counted from the start of the log."""
    text = cell_text(cell).strip()
    return float(text) if text.isascii() and text.isdigit() and len(text) <= 6 else math.nan
