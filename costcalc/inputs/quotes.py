"""An offer on the buyer's desk, and the question that it makes with the work that all offers share."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from costcalc.errors import FieldError
from costcalc.inputs.asked import Asked, look_up
from costcalc.inputs.fields import MONEY, Quantity
from costcalc.inputs.notes import Json
from costcalc.inputs.request import Request
from costcalc.inputs.settle import Inputs


def is_money(field: str) -> bool:
    kind = Request.FIELDS.get(field)
    return isinstance(kind, Quantity) and kind.unit.startswith(MONEY)


def of_quote(place: int, title: str, errors: Iterable[FieldError]) -> list[FieldError]:
    """`title` is how the user would find the quote: its name, or its row."""
    return [FieldError(f"quotes.{place}.{field}".rstrip("."), f"{title}: {text}") for field, text in errors]


class Quote(NamedTuple):
    place: int  # among those sent, from 0
    name: str
    side: str
    given: Json  # the fields of its side, without the group, in its own currency
    currency: str
    exchange_rate: float | None

    @property
    def title(self) -> str:
        return f'"{self.name}"'

    def changed(self, **given: object) -> "Quote":
        """None leaves a field out."""
        return self._replace(given={k: v for k, v in (self.given | given).items() if v is not None})

    def in_own_currency(self, shared: Asked) -> Asked:
        """With its exchange rate, and that rate's source among the notes."""
        is_shared = self.currency == shared.currency and self.exchange_rate is None
        rate = shared.per_usd if is_shared else self.exchange_rate
        return look_up(Request(currency=self.currency, exchange_rate=rate), shared.catalog)

    def rate(self, shared: Asked) -> float:
        """What one unit of its currency is in the answer's."""
        return shared.per_usd / self.in_own_currency(shared).per_usd


def asked_with(shared: Asked, *quotes: Quote) -> Asked:
    """A buy-or-rent question in the answer's currency, with these quotes as its sides."""
    sides = {}
    for quote in quotes:
        rate, side = quote.rate(shared), quote.side
        converted = {k: v * rate if is_money(f"{side}.{k}") else v for k, v in quote.given.items()}
        sides[side] = Request.GROUPS[side](**converted)
    return look_up(shared.request._replace(**sides), shared.catalog)


def with_reference(shared: Asked, quotes: list[Quote], settle: Callable[[Asked], Inputs]) -> Asked:
    """All quotes do the same work: unless the workload says, that of the first setup that is described."""
    workload = shared.request.workload
    first = next((each for each in quotes if {"gpu", "gpu_count"} & each.given.keys()), quotes[0])
    named = next((each for each in quotes if "gpu" in each.given), first)
    if workload.train_tokens and workload.reference_gpu is None and "gpu" not in named.given:
        return shared  # a reference that nobody named would lend its speed to a bare price
    asked = asked_with(shared, first)
    if workload.reference_gpu is None and named is not first:
        gpu = settle(asked_with(shared, named)).reference.id
        asked = asked_with(shared.with_fields(workload={"reference_gpu": gpu}), first)
    inputs = settle(asked)
    if inputs.traffic:  # which needs no reference
        return shared
    reference = {"reference_gpu": inputs.reference.id, "gpu_count": inputs.job.reference_count}
    assumed = {name: value for name, value in reference.items() if getattr(workload, name) is None}
    shared = look_up(shared.with_fields(workload=assumed).request, shared.catalog)
    for name, value in assumed.items():
        source = named if name == "reference_gpu" else first
        reason = f"The setup of {source.title}" if source.given.keys() & {"gpu", "gpu_count"} else None
        shared.notes.assume(f"workload.{name}", value, "default", reason)
    return shared
