"""A table of buy-or-rent questions, answered row by row."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple

from costcalc import limits
from costcalc.api.compare import COMPARE, FIRST_COLUMNS, HEADLINE
from costcalc.errors import FieldError, Refusal, TooLarge
from costcalc.explain.compare import headline
from costcalc.formats.batch.defaults import Defaults
from costcalc.formats.batch.reader import Batch
from costcalc.formats.batch.results import Results
from costcalc.formats.csv_out import write_csv
from costcalc.formats.dotted import read_fields
from costcalc.formats.numbers import COMMA
from costcalc.formats.tables import Cell, Row
from costcalc.formats.tables.grid import MAX_COLUMNS
from costcalc.inputs.asked import Asked, look_up
from costcalc.inputs.fields import Name, Several
from costcalc.inputs.notes import Json
from costcalc.inputs.request import REQUEST, TRAFFIC
from costcalc.inputs.settle import settle
from costcalc.options.search import search
from costcalc.questions.compare import weigh
from costcalc.schemas.form import Form
from costcalc.schemas.options import OPTIONS

if TYPE_CHECKING:
    import pandas

log = logging.getLogger(__name__)

ROW = Form({**REQUEST, **TRAFFIC}, COMPARE.form.rules)  # no result column shows `include` or `ranges`
FILE_OPTIONS = Form(
    {
        "sheet": Name("Sheet", "The sheet to read. Default: the one whose header names the most fields."),
        "keep": Several(Name("Keep", "Headers of your own columns that are, or are like, a field's name.")),
        "decimal": OPTIONS.fields["decimal"],
    }
)
RESULTS = Results(FIRST_COLUMNS, HEADLINE.names[len(FIRST_COLUMNS) :], ROW.fields)

_BLOCK_ROWS = 64

Progress = Callable[[int, int], None]  # rows done, and rows in all


class BatchResult(NamedTuple):
    content: bytes
    kind: str  # csv or xlsx
    rows: int
    failed_rows: int
    notice: str | None  # of sheets and columns that were not read


def answer_batch(
    file: BinaryIO,
    fields: Sequence[tuple[str, str]] = (),
    kind: str | None = None,
    progress: Progress | None = None,
) -> BatchResult:
    """The seekable file's rows with their answers, as `kind`, by default the kind that came in.

    `fields` are `FILE_OPTIONS`, and defaults for every row. One catalog answers the whole batch.
    """
    options = read_fields(FILE_OPTIONS, [pair for pair in fields if pair[0] in FILE_OPTIONS.fields]).given
    pairs = [pair for pair in fields if pair[0] not in FILE_OPTIONS.fields]
    defaults = Defaults(ROW, pairs, options.get("decimal"))
    batch = Batch(file, ROW, RESULTS, options)
    if not batch.survey.rows:
        raise Refusal.of(
            "file", f"There are no rows below the header in row {batch.table.header_line}. Add one."
        )
    kind = kind or ("xlsx" if batch.table.dialect.xlsx else "csv")
    run = _Run(batch, defaults)
    header = [*batch.header, *RESULTS.header(batch.header)]
    rows = (batch.cells(row, typed=kind == "xlsx") + results for row, results in run.rows(progress))
    content = (_as_xlsx if kind == "xlsx" else _as_csv)(batch, header, rows)
    return BatchResult(content, kind, batch.survey.rows, run.failed_rows, "\n".join(run.notices) or None)


def answer_frame(
    frame: "pandas.DataFrame", defaults: Mapping[str, Any], keep: str | Sequence[str], decimal: str | None
) -> "pandas.DataFrame":
    from costcalc.formats.batch.frames import as_pairs, frame_table, with_results  # imports pandas

    own = keep if isinstance(keep, str) else list(keep) or None
    options = read_fields(FILE_OPTIONS, [("keep", own), ("decimal", decimal)]).given
    decimal = options.get("decimal")
    for_every_row = Defaults(ROW, as_pairs(defaults, ROW.groups), decimal)
    batch = Batch(frame_table(frame), ROW, RESULTS, options)
    paths = dict(zip(RESULTS.header(batch.header), RESULTS.names, strict=True))
    rows = [results for _, results in _Run(batch, for_every_row).rows()]
    return with_results(frame, batch.dropped, paths, rows, COMPARE.response())


class _Run:
    def __init__(self, batch: Batch, defaults: Defaults) -> None:
        self._batch, self._defaults = batch, defaults
        self.failed_rows = 0
        self._untold = batch.unread_sheets
        self.notices = dict.fromkeys([self._untold] if self._untold else [])  # each once, in order

    def rows(self, progress: Progress | None = None) -> Iterator[tuple[Row, list[Cell]]]:
        """Each row with its result cells."""
        batch, done = self._batch, 0
        rows, size = batch.table.rows(), 1 if batch.survey.has_long_rows else _BLOCK_ROWS
        while block := list(islice(rows, size)):
            yield from zip(block, list(map(self._result_cells, block, self._outcomes(block))), strict=True)
            done += len(block)
            if progress:
                progress(done, batch.survey.rows)

    def _outcomes(self, block: list[Row]) -> list[Any]:
        """Each row's answer or `Refusal`. A step at a time, which keeps the processor's caches warm."""
        outcomes: list[Any] = block
        for step in (self._asked, settle, search, weigh, headline):
            outcomes = [each if isinstance(each, Refusal) else _attempt(step, each) for each in outcomes]
        return outcomes

    def _asked(self, row: Row) -> Asked:
        return look_up(self._batch.request(row, self._defaults), self._defaults.catalog)

    def _result_cells(self, row: Row, outcome: Json | Refusal) -> list[Cell]:
        notices = self._batch.warnings(row, self._defaults)
        self.notices.update(dict.fromkeys(notices))
        if isinstance(outcome, Refusal):
            self.failed_rows += 1
            return RESULTS.refused([*outcome.errors, *(FieldError("file", notice) for notice in notices)])
        if self._untold:
            notices, self._untold = [self._untold, *notices], None
        if notices:
            outcome["warnings"] = [*({"message": notice} for notice in notices), *outcome["warnings"]]
        return RESULTS.answered(outcome)


def _attempt(step: Callable[[Any], object], value: object) -> object:
    try:
        return step(value)
    except Refusal as refusal:
        return Refusal(refusal.errors)  # without the traceback, which holds on to the row
    except Exception:  # one row must not cost the user all the others
        log.exception("A row of a batch failed")
        return Refusal.of("request", "This is a fault in costcalc, not in the row. Please report it.")


def _as_csv(batch: Batch, header: list[str], rows: Iterable[list[Cell]]) -> bytes:
    dialect, decimal = batch.table.dialect, batch.output_decimal
    separator = ";" if dialect.xlsx and decimal == COMMA else dialect.separator
    return write_csv(header, rows, separator=separator, decimal=decimal)


def _as_xlsx(batch: Batch, header: list[str], rows: Iterable[list[Cell]]) -> bytes:
    from costcalc.formats.xlsx_out import MAX_CELL_CHARS, write_xlsx  # imports XlsxWriter

    found = batch.survey
    chars, line = max(found.longest_cell, (max(map(len, header)), batch.table.header_line))
    for is_over, what in (
        (chars > MAX_CELL_CHARS, f"Row {line} has a cell of over {MAX_CELL_CHARS:,} characters"),
        (len(header) > MAX_COLUMNS, f"With the results there are over {MAX_COLUMNS:,} columns"),
        (
            found.rows * found.width > limits.BATCH_XLSX_CELLS,
            f"There are over {limits.BATCH_XLSX_CELLS:,} cells",
        ),
    ):
        if is_over:
            raise TooLarge.of("file", f"{what}, too many for a workbook. Ask for the result as CSV.")
    return write_xlsx(header, rows, found.rows, RESULTS.number_formats(len(batch.header)))
