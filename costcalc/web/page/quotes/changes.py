"""The edits that reach beyond one box: a quote added or removed, a file read, and another currency."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any, BinaryIO, NamedTuple

from costcalc import limits
from costcalc.errors import FieldError, Refusal
from costcalc.formats.batch.quotes import QuoteFile
from costcalc.formats.dotted import Marks, read_fields
from costcalc.formats.tables.sniff import samples
from costcalc.inputs import wording
from costcalc.inputs.fields import Field
from costcalc.inputs.notes import Json
from costcalc.inputs.quotes import is_money
from costcalc.model.contest import API
from costcalc.schemas.form import Form
from costcalc.schemas.quotes import OWN, SHARED, SIDES, Draft
from costcalc.web.page.edits import in_its_currency
from costcalc.web.page.query import AMOUNT_FIELDS, DECIMAL, Query, as_text, read_query, without
from costcalc.web.page.quotes.listed import (
    EXAMPLE,
    FILE,
    MOST_QUOTES,
    SHEET,
    WHOLE_FORM,
    Listed,
    name_of,
    side_of,
)
from pricing.names import one_of

_TOO_MANY = f"The form holds {MOST_QUOTES} quotes. Remove some, or upload up to {limits.QUOTES} in a file."


class Change(NamedTuple):
    listed: Listed
    notes: tuple[str, ...] = ()
    filed: Sequence[Query] = ()  # ranked too, though the form does not hold them


def in_another_currency(shown: Listed, listed: Listed) -> Change:
    """A quote's money stays as it was quoted, so the quote takes the currency that it stood in."""
    old, new = (each.shared.get("currency", "USD").upper() for each in (shown, listed))
    if old == new:
        return Change(listed)
    shared, notes = in_its_currency(Form(SHARED), shown.shared, listed.shared)
    rate = {name: text for name, text in shown.shared.items() if name == "exchange_rate"}
    quotes = [
        rate | quote | {"currency": old}
        if "currency" not in quote and any(is_money(name) and was.get(name) == quote[name] for name in quote)
        else quote
        for quote, was in zip(listed.quotes, [*shown.quotes, *[{}] * MOST_QUOTES], strict=False)
    ]
    if quotes != listed.quotes:
        notes += (f"The quotes keep their figures, and are now marked as quoted in {old}.",)
    return Change(Listed(shared, quotes), notes)


def adding(listed: Listed, side: str) -> Change:
    """It starts with the first quote's GPUs, as most quotes on one desk are for the same."""
    if len(listed.quotes) >= MOST_QUOTES:
        raise Refusal.of("quotes", _TOO_MANY)
    taken, first = set(map(name_of, listed.quotes)), next(iter(listed.quotes), {})
    quote = {"name": next(name for n in count(len(listed.quotes) + 1) if (name := f"Quote {n}") not in taken)}
    for name in ("gpu", "gpu_count") * (side != API):
        if text := first.get(f"{side_of(first)}.{name}"):
            quote[f"{side}.{name}"] = text
    return Change(listed._replace(quotes=[*listed.quotes, quote]))


def removing(listed: Listed, place: int) -> Change:
    kept = listed.quotes[:place] + listed.quotes[place + 1 :]
    return Change(listed._replace(quotes=kept), (f"Quote {place + 1} is removed. Go back to undo that.",))


def pressed(listed: Listed, button: str) -> Change:
    """A button's value is the side of a quote to add, or the place of one to remove."""
    if button in SIDES:
        return adding(listed, button)
    if button in map(str, range(len(listed.quotes))):
        return removing(listed, int(button))
    return Change(listed)


class _AsWritten(Field[Any]):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        return value


_CELLS = Form({name: _AsWritten(field.label, "", {}) for name, field in OWN.items()})


def _typed(given: Json, page: Query) -> Query:
    """As the user would type them into this page."""
    mark = "," if page.get(DECIMAL) == "comma" else "."
    return {
        name: as_text(value).replace(".", mark) if isinstance(value, float) else as_text(value)
        for name, value in given.items()
    }


def _row(draft: Draft, marks: Marks, page: Query) -> Query:
    """A cell that is refused goes into its box as it was written, to be mended there."""
    try:
        cells = draft.read(_CELLS, {}).given
    except Refusal as refusal:
        raise Refusal(FieldError(FILE, f"{draft.place}: {text}") for _, text in refusal.errors) from None
    currency = {"currency": cells.get("currency") or page.get("currency")}
    for name, cell in cells.items():
        alone = Form({each: OWN[each] for each in (name, "currency")})
        try:
            cells[name] = read_fields(alone, (currency | {name: cell}).items(), marks).given[name]
        except Refusal:
            continue
    return _typed(cells, page)


class WhichSheet(Refusal):
    def __init__(self, sheets: list[str], others: Iterable[FieldError] = ()) -> None:
        super().__init__([*others, FieldError(FILE, "The workbook has several sheets. Choose one.")])
        self.sheets = sheets


def _sheet_names(file: BinaryIO) -> list[str]:
    return [sample.grid.sheet for sample in samples(file, FILE) if sample.grid.sheet]


def _opened(file: BinaryIO, page: Query, sheet: str) -> QuoteFile:
    """A workbook's sheet is asked for, unless it is plain which one has the quotes."""
    options = {DECIMAL: page[DECIMAL]} if page.get(DECIMAL) in ("comma", "point") else {}
    sheets = _sheet_names(file)
    try:
        read = QuoteFile(file, options | ({SHEET: sheet} if sheet in sheets else {}))
    except Refusal as refusal:
        if sheets[1:]:
            raise WhichSheet(sheets, refusal.errors) from None
        raise
    if read.other_sheets:
        raise WhichSheet(sheets)
    return read


def _read_file(file: BinaryIO, page: Query, sheet: str) -> tuple[Listed, list[str]]:
    read = _opened(file, page, sheet)
    given = read_fields(Form(SHARED), [*read.shared, ("currency", page.get("currency"))], read.marks).given
    quotes = [_row(draft, read.marks, page) for draft in read.drafts]
    return Listed(without(_typed(given, page), "currency"), quotes), read.notices


def uploading(listed: Listed, file: BinaryIO, sheet: str, is_new: bool) -> Change:
    """The file's quotes join the user's. The example's give way, and so does one of the same name.

    Where the form cannot hold them, they are ranked from the file, which then comes with each update.
    """
    read, notices = _read_file(file, listed.shared, sheet)
    names = set(map(name_of, read.quotes))
    own = [quote for quote in listed.quotes if quote not in EXAMPLE.quotes]
    kept = [quote for quote in own if name_of(quote) not in names]
    shared = read.shared if is_new else {}  # or it would undo what was typed since
    replaced = AMOUNT_FIELDS * any(name in shared for name in AMOUNT_FIELDS)
    rest = Listed(without(listed.shared, *replaced) | shared, kept)
    joined, counted = rest.with_filed(read.quotes), wording.counted(len(read.quotes), "quote")
    if len(joined.quotes) > limits.QUOTES:
        message = f"With the form's, these are {len(joined.quotes)} quotes. Give up to {limits.QUOTES}."
        raise Refusal.of(FILE, message)
    query, errors = read_query(WHOLE_FORM, joined.query.items())
    fits = not errors and len(joined.quotes) <= MOST_QUOTES
    currency = listed.shared.get("currency", "USD")
    notes = [
        f"Read {counted} into the form. The file is not kept."
        if fits
        else f"The file's {counted} are more than the form holds, so they are ranked from the file. Edit "
        f"them there, and choose it again. Those that name no currency are read in {currency}."
    ]
    if len(kept) < len(own):
        notes.append(f"They replace {wording.counted(len(own) - len(kept), 'quote')} of the same name.")
    if shared:
        notes.append(f"The file also set {one_of(shared, 'and')}.")
    said = (*notes, *notices[:5])
    return Change(Listed.of(query), said) if fits else Change(rest, said, read.quotes)
