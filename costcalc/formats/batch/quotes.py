"""A file with one quote a row. Its headers and cells are read as a batch's are."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import filterfalse, islice
from typing import BinaryIO

from costcalc import limits
from costcalc.errors import FieldError, Refusal
from costcalc.formats.batch.headers import Headers
from costcalc.formats.batch.quote_words import (
    NOTHING,
    Pairs,
    as_fields,
    field_of,
    terms_among,
    unread_figures,
    with_implied,
)
from costcalc.formats.batch.reader import Batch
from costcalc.formats.batch.results import Results
from costcalc.formats.dotted import Marks, read_fields
from costcalc.formats.tables import Table, cell_text, header_key, read_table
from costcalc.formats.tables.captions import currency_of, is_footnote, refuse_fewer_tokens, refuse_scaled
from costcalc.formats.tables.table import as_caption
from costcalc.inputs.fields import Fields
from costcalc.inputs.notes import Json
from costcalc.schemas.form import Checked, Form
from costcalc.schemas.quotes import OWN, SHARED, SIDES, Draft
from pricing.names import name_key, one_of

_WORDS = Counter(name.partition(".")[2] for name in OWN if "." in name)
# A row has one side, so a column such as `gpu` can serve all rows.
_OF_ANY_SIDE: Fields = {
    word: field for name, field in OWN.items() if _WORDS[word := name.partition(".")[2]] > 1
}
# No older file has columns of its own to protect, so any field takes a bare header that is still free.
_ROW = Form(
    {
        name: field if name == "api.model" else field.since(1)
        for name, field in {**SHARED, **OWN, **_OF_ANY_SIDE}.items()
    }
)


def _read(pairs: Pairs, errors: list[FieldError], marks: Marks, form: Form, shared: Json) -> Checked:
    if errors:
        raise Refusal(errors)
    sides = [side for side in SIDES if any(name.startswith(f"{side}.") for name, _ in pairs)]
    if not sides and (loose := [name for name, _ in pairs if name in _OF_ANY_SIDE]):
        raise Refusal.of(
            "", f"It has {one_of(loose, 'and')}, but no price. Fill in system_price or hourly_price."
        )
    own = [(f"{sides[0]}.{name}" if name in _OF_ANY_SIDE else name, value) for name, value in pairs]
    beneath = {name: value for name, value in shared.items() if name not in dict(own)}
    return read_fields(form, [*own, *beneath.items()], marks)


def _with_api_model(batch: Batch, pairs: Pairs) -> Pairs:
    """In an API's row, a column headed plain `model` names what that API serves."""
    names, at = {name for name, _ in pairs}, batch.fields.get("workload.model")
    is_plain = at is not None and header_key(batch.table.header[at]) == "model"
    if not is_plain or "api.model" in names or not any(name.startswith("api.") for name in names):
        return pairs
    return [("api.model" if name == "workload.model" else name, value) for name, value in pairs]


def _table(file: BinaryIO, options: Json) -> Table:
    is_known = Headers(_ROW).is_known
    table = read_table(
        file,
        lambda text: is_known(text) or bool(field_of(text)),
        limits.BATCH_ROWS,
        sheet=options.get("sheet"),
        example="name",
    )
    kept = set(map(name_key, options.get("keep", ())))
    names = zip(table.header, as_fields(table.header), strict=True)
    return replace(table, header=[own if name_key(own) in kept else field for own, field in names])


class QuoteFile:
    def __init__(self, file: BinaryIO, options: Json) -> None:
        """`options` are a batch's. `shared` are the cells of the work, the site and the finance."""
        table, keep = _table(file, options), options.get("keep", ())
        batch = Batch(
            table, _ROW, Results((), (), ()), options | {"keep": [*keep, *terms_among(table.header)]}
        )
        rows = list(islice(filterfalse(is_footnote, table.rows()), limits.QUOTES + 1))
        if not 0 < len(rows) <= limits.QUOTES:
            count = f"There are {batch.survey.rows:,} rows below the header in row {table.header_line}"
            raise Refusal.of("file", f"{count}. Give 1 to {limits.QUOTES} quotes.")
        if "name" not in batch.fields:
            raise Refusal.of("file", f"Row {table.header_line} has no column headed name. Add one.")
        captions = [*table.titles, *(as_caption(row.cells) for row in table.rows() if is_footnote(row))]
        refuse_scaled(captions)
        if "api.input_price" in batch.fields:
            refuse_fewer_tokens(captions)
        own_keys = set(map(name_key, keep))
        known = {
            *batch.accounted_for,
            *(at for at, text in enumerate(table.header) if name_key(text) in own_keys),
        }
        self.marks, self.notices = batch.marks, [*batch.unread(), *unread_figures(table.header, rows, known)]
        self.shared: Pairs = []
        self.other_sheets = batch.table.other_sheets
        self.drafts: list[Draft] = []
        for row in rows:
            name = cell_text(row.cells[batch.fields["name"]])
            cells = [None if str(cell).strip().lower() in NOTHING else cell for cell in row.cells]
            try:
                pairs, errors = batch.pairs(row._replace(cells=cells)), []
            except Refusal as refusal:
                pairs, errors = [], refusal.errors
            pairs = with_implied(_with_api_model(batch, pairs), currency_of(captions))
            self.shared += [pair for pair in pairs if pair[0] in SHARED and pair[0] not in OWN]
            own = [pair for pair in pairs if pair[0] not in SHARED or pair[0] in OWN]
            self.drafts.append(Draft(name, f"Row {row.line}", partial(_read, own, errors, batch.marks)))
