"""The edits that reach beyond one box: a quote added or removed, a file read, and another currency."""

from itertools import count
from typing import Any, BinaryIO, NamedTuple

from costcalc.errors import FieldError, Refusal
from costcalc.formats.batch.quotes import QuoteFile
from costcalc.formats.dotted import Marks, read_fields
from costcalc.inputs import wording
from costcalc.inputs.fields import Field
from costcalc.inputs.notes import Json
from costcalc.inputs.quotes import is_money
from costcalc.model.contest import API
from costcalc.schemas.form import Form
from costcalc.schemas.quotes import OWN, SHARED, SIDES, Draft
from costcalc.web.page.edits import in_its_currency
from costcalc.web.page.query import AMOUNT_FIELDS, DECIMAL, Query, as_text, read_query, without
from costcalc.web.page.quotes.listed import EXAMPLE, FILE, MOST_QUOTES, WHOLE_FORM, Listed, name_of, side_of
from pricing.names import one_of

_TOO_MANY = f"The page holds {MOST_QUOTES} quotes. Remove some, or send them all to the API."


class Change(NamedTuple):
    listed: Listed
    notes: tuple[str, ...] = ()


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


def _read_file(file: BinaryIO, page: Query) -> tuple[Listed, list[str]]:
    read = QuoteFile(file, {DECIMAL: page[DECIMAL]} if page.get(DECIMAL) in ("comma", "point") else {})
    if len(read.drafts) > MOST_QUOTES:
        raise Refusal.of(FILE, f"It has {len(read.drafts)} quotes. {_TOO_MANY}")
    given = read_fields(Form(SHARED), [*read.shared, ("currency", page.get("currency"))], read.marks).given
    quotes = [_row(draft, read.marks, page) for draft in read.drafts]
    return Listed(without(_typed(given, page), "currency"), quotes), read.notices


def uploading(listed: Listed, file: BinaryIO) -> Change:
    """The file's quotes join the user's. The example's give way, and so does one of the same name."""
    try:
        read, notices = _read_file(file, listed.shared)
    except Refusal as refusal:
        raise Refusal(
            FieldError(FILE, text if field not in SHARED else f"{field}: {text}")
            for field, text in refusal.errors
        ) from None
    names = set(map(name_of, read.quotes))
    own = [quote for quote in listed.quotes if quote not in EXAMPLE.quotes]
    kept = [quote for quote in own if name_of(quote) not in names]
    replaced = AMOUNT_FIELDS * any(name in read.shared for name in AMOUNT_FIELDS)
    joined = Listed(without(listed.shared, *replaced) | read.shared, kept + read.quotes)
    if len(joined.quotes) > MOST_QUOTES:
        raise Refusal.of(FILE, _TOO_MANY)
    query, errors = read_query(WHOLE_FORM, joined.query.items())
    if errors:
        raise Refusal.of(FILE, "These quotes say more than the page's link can hold. Send them to the API.")
    notes = [f"Read {wording.counted(len(read.quotes), 'quote')} into the form. The file is not kept."]
    if len(kept) < len(own):
        notes.append(f"They replace {wording.counted(len(own) - len(kept), 'quote')} of the same name.")
    if read.shared:
        notes.append(f"The file also set {one_of(read.shared, 'and')}.")
    return Change(Listed.of(query), (*notes, *notices[:5]))
