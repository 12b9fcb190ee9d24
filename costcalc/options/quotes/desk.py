"""Each quote, priced as a buy-or-rent question would price it."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from costcalc.errors import FieldError, Refusal
from costcalc.hardware.for_rent import ON_DEMAND
from costcalc.inputs.asked import Asked
from costcalc.inputs.quotes import Quote, asked_with, of_quote
from costcalc.inputs.rounding import cents
from costcalc.inputs.settle import Inputs, settle
from costcalc.model.contest import API, BUY, RENT, SIDES, all_setups
from costcalc.model.terms import Overflow
from costcalc.options.api import calling
from costcalc.options.decision import Decision
from costcalc.options.option import Option

Search = Callable[[Inputs], Decision]


class Priced(NamedTuple):
    quote: Quote
    found: Decision
    option: Option[Any, Any]

    @property
    def inputs(self) -> Inputs:
        return self.found.inputs

    @property
    def total(self) -> float:
        return float(self.option.total)

    @property
    def as_overflow(self) -> Overflow | None:
        """If it is on demand, its terms for work that an owned machine cannot take."""
        setup, terms, duty, *_ = self.option
        if self.quote.side != RENT or setup.plan != ON_DEMAND:
            return None
        return all_setups(terms, duty.count) if self.inputs.traffic else terms.as_overflow(self.inputs.demand)


def cheapest_on_demand(priced: Iterable[Priced]) -> Priced | None:
    prices = [(rent.price * (1 + rent.surcharge), each) for each in priced if (rent := each.as_overflow)]
    return min(prices, key=lambda pair: pair[0])[1] if prices else None


class Desk(NamedTuple):
    shared: Asked  # the work, the site and the finance
    search: Search
    ranked: tuple[Priced, ...] = ()  # cheapest first
    overflow: Priced | None = None  # the quote that takes what a machine cannot; otherwise the catalog does

    def with_api(self, found: Decision) -> Decision:
        traffic = found.inputs.traffic
        return found._replace(api=calling(found.inputs, traffic)) if traffic else found

    def price(self, quote: Quote) -> Priced:
        """Raises a `Refusal` that does not name the quote."""
        beside = [self.overflow.quote] if self.overflow and quote.side == BUY else []
        found = self.search(settle(asked_with(self.shared, quote, *beside)))
        if quote.side == API:
            found = self.with_api(found)
        best, _, obstacle = getattr(found, quote.side)
        if best is None:
            raise Refusal([obstacle.as_error("This cannot be priced")])
        return Priced(quote, found, best)

    def market(self) -> Decision:
        """The catalog's best for the same work."""
        return self.with_api(self.search(settle(self.shared)))

    def with_quotes(self, quotes: list[Quote]) -> "Desk":
        """Refuses all at once. A tie, to the cent, goes to the side that commits least, then to the first."""
        errors: dict[int, list[FieldError]] = {}

        def each_priced(desk: Desk, sides: tuple[str, ...]) -> list[Priced]:
            priced = []
            for quote in (each for each in quotes if each.side in sides):
                try:
                    priced.append(desk.price(quote))
                except Refusal as refusal:
                    errors[quote.place] = of_quote(quote.place, quote.title, refusal.errors)
            return priced

        rented = each_priced(self, (RENT, API))
        desk = self._replace(overflow=cheapest_on_demand(rented))
        priced = rented + each_priced(desk, (BUY,))
        if errors:
            raise Refusal(error for place in sorted(errors) for error in errors[place])
        priced.sort(key=lambda each: (cents(each.total), SIDES.index(each.quote.side), each.quote.place))
        return desk._replace(ranked=tuple(priced))
