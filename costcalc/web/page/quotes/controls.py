"""The form's boxes for each quote, in that quote's currency and with what was assumed for it."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from costcalc.errors import FieldError
from costcalc.inputs.notes import Json
from costcalc.inputs.request import Request
from costcalc.model.contest import API, BUY, RENT
from costcalc.schemas.form import Form
from costcalc.schemas.quotes import OWN, QUOTE
from costcalc.web.page.controls import Control, Controls, Group
from costcalc.web.page.query import Query, as_text
from costcalc.web.page.quotes.listed import (
    EXAMPLE,
    FILE,
    WHOLE_FORM,
    Listed,
    field_of,
    name_of,
    place_and_name,
    side_of,
)

# What a quote on paper states, with labels short enough for its column. The other fields fold away.
_FIRST = {
    BUY: {
        "buy.gpu": "GPU",
        "buy.gpu_count": "How many",
        "buy.system_price": "Whole price",
        "currency": "Quoted in",
        "buy.lease_per_month": "or a lease of",
        "buy.lease_months": "Lease term",
        "buy.loan_rate": "Loan rate",
        "buy.loan_months": "Loan term",
        "buy.upkeep_per_year": "Upkeep",
        "buy.lead_time_months": "Lead time",
    },
    RENT: {
        "rent.gpu": "GPU",
        "rent.gpu_count": "How many",
        "rent.gpu_hour_price": "A GPU-hour",
        "currency": "Quoted in",
        "rent.commitment_months": "Commitment",
        "rent.upfront_price": "Upfront price",
        "rent.credits": "Credits",
        "rent.storage_gb": "Storage",
    },
    API: {
        "api.model": "Model",
        "currency": "Quoted in",
        "api.input_price": "Input price",
        "api.output_price": "Output price",
    },
}
_PRICES = (
    *("buy.system_price", "buy.gpu_price", "buy.lease_per_month"),
    *(
        "rent.gpu_hour_price",
        "rent.hourly_price",
        "rent.upfront_price",
        "api.input_price",
        "api.output_price",
    ),
)
_FIELD = re.compile(r"(?<![\w.])(?:(?:buy|rent|api)\.[a-z_]+|currency(?==))")
_ERROR_OF = re.compile(r"quotes\.([0-9]+)\.?(.*)")


class QuoteBoxes(NamedTuple):
    place: int
    name: str
    side: str
    price: str  # as quoted, in words; empty if the catalog's stands in
    first: dict[str, str]  # labels by field
    folded: dict[str, str]
    controls: Controls  # by the fields' names within the quote


def _boxes_of(quote: Query, side: str) -> list[str]:
    return [name for name in OWN if name in quote or name.startswith(f"{side}.") or "." not in name]


def _naming_boxes(text: str, place: int, quote: Query) -> str:
    boxes = _boxes_of(quote, side_of(quote) or "")
    return _FIELD.sub(lambda each: field_of(place, each[0]) if each[0] in boxes else each[0], text)


def beside_its_box(error: FieldError, listed: Listed) -> FieldError:
    """Without the quote's name, which its place then shows, and with fields named as the form names them."""
    found = _ERROR_OF.fullmatch(error.field)
    if not found or int(found[1]) >= len(listed.quotes):
        return error
    place, name = int(found[1]), found[2]
    quote = listed.quotes[place]
    title = re.match(
        rf'(Quote [0-9]+, )?"{re.escape(name_of(quote))}": |Quote [0-9]+(, ".*?")?: ', error.message
    )
    if not title:  # the form has no such field
        return error
    text = error.message[title.end() :]
    if not name and side_of(quote) is None:  # the API's own example may be of another side
        text = "Type in its price, or remove it."
    if name not in _boxes_of(quote, side_of(quote) or ""):
        name, text = "name", f"{name}: {text}" if "." in name else text
    return FieldError(field_of(place, name), _naming_boxes(text, place, quote))


def of_the_file(error: FieldError, listed: Listed) -> FieldError:
    """A quote that stays in its file has no boxes, so the file's box bears the error."""
    found = _ERROR_OF.fullmatch(error.field)
    if not found or int(found[1]) < len(listed.quotes):
        return error
    text = re.sub(r'^Quote [0-9]+, (?=")', "", error.message)  # the number is not that of its row
    return FieldError(FILE, f"{text} ({found[2]})" if found[2] else text)


def to_its_boxes(message: str, listed: Listed) -> str:
    """A warning that is of one quote alone can lead to that quote's fields."""
    for place, quote in enumerate(listed.quotes):
        if message.startswith(title := f'"{name_of(quote)}": '):
            return title + _naming_boxes(message.removeprefix(title), place, quote)
    return message


def _with_common_site(answer: Json) -> Json:
    """What was assumed of the site for every machine alike is an assumption of the whole question."""
    bought = [item["assumptions"] for item in answer["items"] if item["side"] == BUY]
    common = [
        each
        for each in next(iter(bought), ())
        if each["field"].startswith("site.") and all(each in others for others in bought)
    ]
    return answer | {"assumptions": answer["assumptions"] + common}


class QuoteControls(Controls):
    def __init__(
        self,
        form: Form,
        query: Query,
        answer: Json | None,
        *others: Any,
        sides: Query,
        filed: Sequence[Query],
    ) -> None:
        """`sides` has, by place, the side that the form last showed: a quote with no figure yet has none."""
        super().__init__(form, query, answer and _with_common_site(answer), *others)
        self._shared = set(self.fields)
        self.form, self.fields = WHOLE_FORM, {**self.fields, **WHOLE_FORM.fields}
        items = {item["name"]: item for item in answer["items"]} if answer else {}
        self.listed = Listed.of(query)
        ranked = [
            self._boxes(place, quote, sides.get(str(place)), answer, items.get(name_of(quote)))
            for place, quote in enumerate(self.listed.with_filed(filed).quotes)
        ]
        self.quotes = ranked[: len(self.listed.quotes)]
        self.has_example = any(quote in EXAMPLE.quotes for quote in self.listed.quotes)
        self.by_name = {each.name: each for each in ranked}
        self.verbatim = [f'"{name}"' for name in self.by_name | items]

    def _boxes(
        self, place: int, quote: Query, side: str | None, answer: Json | None, item: Json | None
    ) -> QuoteBoxes:
        side = side_of(quote) or (side if side in _FIRST else None) or BUY
        errors = [
            FieldError(found[1], text)
            for field, text in self.errors
            if (found := place_and_name(field)) and found[0] == place
        ]
        noted = (
            answer and item and answer | {"currency": item["quoted_in"], "assumptions": item["assumptions"]}
        )
        own = Controls(QUOTE, {"currency": self.currency} | quote, noted, errors, self.catalog)
        first = _FIRST[side]
        return QuoteBoxes(
            place,
            name_of(quote) or f"Quote {place + 1}",
            side,
            next((own[name].reading for name in _PRICES if name in quote), ""),
            {field_of(place, name): label for name, label in first.items()},
            {
                field_of(place, name): OWN[name].label
                for name in _boxes_of(quote, side)
                if name not in ("name", *first)
            },
            own,
        )

    def reading(self, name: str, value: str | float) -> str:
        own = place_and_name(name)
        if own and own[0] < len(self.quotes):
            return self.quotes[own[0]].controls.reading(own[1], value)
        return super().reading(name, value)

    def __getitem__(self, name: str) -> Control:
        own = place_and_name(name)
        if not own or own[0] >= len(self.quotes):
            return super().__getitem__(name)
        quote = self.quotes[own[0]]
        control = quote.controls[own[1]]
        if own[1] == "currency":
            control = control._replace(
                text=self.query.get(name, ""),
                placeholder=self.currency,
                options={"USD": "USD"} | (control.options or {}),
            )
        # The name's box also bears the errors of the quote as a whole.
        label = quote.name if own[1] == "name" else f"{quote.name}, {control.label}"
        return control._replace(field=name, name=field_of(quote.place, control.name), label=label)

    def assumed(self, assumption: Json, quote: QuoteBoxes) -> str:
        """In words, and in the currency that it is in: `Resale value €80,000`."""
        name, value = assumption["field"], assumption["value"]
        value = value if isinstance(value, float) else as_text(value)
        if name in OWN:
            return f"{OWN[name].label} {quote.controls.reading(name, value)}"
        field = Request.FIELDS[name]
        alone = Controls(Form({name: field}), {"currency": self.currency}, None, (), self.catalog)
        return f"{field.label} {alone.reading(name, value)}"

    def groups(self, elsewhere: Sequence[str]) -> list[Group]:
        return super().groups([*elsewhere, *(self.fields.keys() - self._shared)])

    def sources(self) -> list[tuple[str, str | None]]:
        own = (source for quote in self.by_name.values() for source in quote.controls.sources())
        return list(dict.fromkeys([*super().sources(), *own]))
