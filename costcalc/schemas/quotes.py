"""The fields of a question of quotes, and their checking: all quotes at once, each by its name."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from marshmallow import ValidationError

from costcalc import limits
from costcalc.errors import FieldError, Refusal
from costcalc.inputs.asked import unknown_names
from costcalc.inputs.fields import Field, Fields, Name
from costcalc.inputs.notes import Json
from costcalc.inputs.quotes import Quote, of_quote
from costcalc.inputs.request import REQUEST, TOP, TRAFFIC
from costcalc.model.contest import API, BUY, RENT
from costcalc.schemas.form import Checked, Form, printable
from costcalc.schemas.rules import CONSISTENT, hours_or_traffic, some_amount_of_work
from pricing.names import one_of

SIDES = (BUY, RENT, API)
EXAMPLE = '{"name": "Dell", "buy": {"system_price": 250000}}'

_MOST_ERRORS = 1000


class QuoteName(Name):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        name = " ".join(super()._deserialize(value).split())
        if any(char < " " or "\ud800" <= char <= "\udfff" or char in "\ufffe\uffff" for char in name):
            raise ValidationError("This holds a character that cannot be shown. Type the name again.")
        return name


class Quotes(Field[list[Any]]):
    """Only the list is checked here."""

    def __init__(self) -> None:
        items = {"$ref": "#/components/schemas/QuoteRequest"}
        described = {"type": "array", "items": items, "minItems": 1, "maxItems": limits.QUOTES}
        super().__init__("Quotes", "Each has a name, and one of buy, rent and api.", described)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> list[Any]:
        if not isinstance(value, list | tuple) or not 0 < len(value) <= limits.QUOTES:
            raise ValidationError(f"Give a list of 1 to {limits.QUOTES} quotes, such as {EXAMPLE}.")
        return list(value)


_ALL: Fields = {
    name: field for name, field in {**REQUEST, **TRAFFIC}.items() if name != "rent.overflow_price"
}
SHARED: Fields = {name: field for name, field in _ALL.items() if name.partition(".")[0] not in SIDES}
OWN: Fields = {
    "name": QuoteName("Name", "What the answer calls this quote.", "Dell"),
    **{name: field for name, field in _ALL.items() if name not in SHARED},
    "currency": TOP["currency"].reworded("Currency", "Of this quote's money. Default: the answer's."),
    "exchange_rate": TOP["exchange_rate"],
}


def _model_of_runs(given: Json) -> Iterator[FieldError]:
    if "workload.train_tokens" in given and given.keys().isdisjoint(
        ("workload.model", "workload.parameters_b")
    ):
        yield FieldError("workload.model", "Quotes for a training run need this, or workload.parameters_b.")


FORM = Form({**SHARED, "quotes": Quotes()}, (some_amount_of_work, _model_of_runs, *CONSISTENT))
QUOTE = Form(OWN)


def _sides(given: Json) -> list[str]:
    return [side for side in SIDES if any(name.startswith(f"{side}.") for name in given)]


def _one_named_side(given: Json) -> Iterator[FieldError]:
    if "name" not in given:
        yield FieldError("name", "This is required. Give each quote a name.")
    if not (sides := _sides(given)):
        yield FieldError(
            "", "Say what it offers, with a price such as buy.system_price or rent.hourly_price."
        )
    elif len(sides) > 1:
        yield FieldError(sides[1], f"It has fields of {one_of(sides, 'and')}. Make a quote of each.")


def _suits_work(given: Json) -> Iterator[FieldError]:
    """An API needs no model where its prices are given."""
    is_api = _sides(given) == [API]
    return (error for error in hours_or_traffic(given) if not (is_api and error.field == "workload.model"))


_ALONE = Form({**SHARED, **OWN}, (_one_named_side, *CONSISTENT))
_WITH_WORK = Form(_ALONE.fields, (*_ALONE.rules, _suits_work))

# Checks a quote's fields with a form, laid over those shared. It may be given text, which takes a currency.
Read = Callable[[Form, Json], Checked]


class Draft(NamedTuple):
    """A quote as it was sent."""

    name: object
    place: str  # `Quote 3`, or `Row 4`
    read: Read


def drafts_of(quotes: Sequence[object]) -> list[Draft]:
    def draft(number: int, quote: object) -> Draft:
        def read(form: Form, shared: Json) -> Checked:
            if not isinstance(quote, dict):
                raise Refusal.of("", f"Write it as a JSON object, such as {EXAMPLE}.")
            values, errors = QUOTE.flatten(quote)
            return form.check(shared | {k: v for k, v in values.items() if v is not None}, errors)

        return Draft(quote.get("name") if isinstance(quote, dict) else None, f"Quote {number}", read)

    return [draft(number, quote) for number, quote in enumerate(quotes, 1)]


def _quote(place: int, draft: Draft, form: Form, shared: Json) -> Quote:
    request, given = draft.read(form, shared)
    if unknown := unknown_names(request):
        raise Refusal(unknown)
    (side,) = _sides(given)
    own = {name.partition(".")[2]: value for name, value in given.items() if name.startswith(f"{side}.")}
    return Quote(place, given["name"], side, own, given["currency"], given.get("exchange_rate"))


def check_quotes(read_shared: Callable[[], Checked], drafts: Sequence[Draft]) -> tuple[Checked, list[Quote]]:
    """Refuses with the errors of the shared fields and of every quote."""
    errors: list[FieldError] = []
    try:
        checked = read_shared()
        errors += unknown_names(checked.request)
    except Refusal as refusal:
        errors += refusal.errors
    given = {} if errors else {k: v for k, v in checked.given.items() if k in SHARED and k != "exchange_rate"}
    form, quotes, names = _ALONE if errors else _WITH_WORK, [], set()
    for place, draft in enumerate(drafts):
        name = " ".join(str(draft.name).split()) if isinstance(draft.name, str | int) else ""
        faults = [FieldError("name", "An earlier quote has this name. Tell them apart.")] * (name in names)
        names |= {name} - {""}
        try:
            quotes.append(_quote(place, draft, form, {"currency": "USD"} | given))
        except Refusal as refusal:
            errors += [error for error in refusal.errors if error.field in given.keys() - OWN.keys()]
            faults += [error for error in refusal.errors if error.field not in given.keys() - OWN.keys()]
        errors += of_quote(place, draft.place + f', "{printable(name)}"' * bool(name), faults)
    if errors:
        raise Refusal(list(dict.fromkeys(errors))[:_MOST_ERRORS])
    if not quotes:
        raise Refusal.of("quotes", f"This is required. Send a file, or in JSON a list such as [{EXAMPLE}].")
    return checked, quotes
