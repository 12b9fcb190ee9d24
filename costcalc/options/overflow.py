"""Where the work goes that an owned machine cannot take."""

from typing import NamedTuple

from costcalc.hardware.for_rent import ON_DEMAND, Instances, RentWish, instances_for, rent_wish
from costcalc.inputs.settle import Inputs
from costcalc.model.terms import Overflow, RentTerms
from costcalc.options.option import Rental

_NO_WISH = RentWish()


class OverflowSource(NamedTuple):
    rent: Overflow | None  # None where nothing can be rented
    to_rental: bool = False  # the rented setup of the answer
    offer_index: int | None = None  # otherwise this offer, unless the user gave the price


def _cheapest_on_demand(inputs: Inputs) -> tuple[int, float] | None:
    """The offer and its price for one hour of the work: under the user's wish, else under none."""
    for wish in (rent_wish(inputs)._replace(plans=(ON_DEMAND,), commitment_months=0), _NO_WISH):
        found = instances_for(inputs.catalog, inputs.needs, wish)
        if isinstance(found, Instances):
            terms = RentTerms(found.hourly_price, found.speed, found.upfront_price, found.commitment_months)
            prices = terms.as_overflow(inputs.demand).price
            place = prices.argmin()
            return found.offer_index.item(place), prices.item(place) * inputs.per_usd
    return None


def overflow_source(inputs: Inputs, rental: Rental | None) -> OverflowSource:
    """The user's price for it, else their quote, else the cheapest on-demand offer."""
    rent = inputs.request.rent
    price, offer_index = rent.overflow_price, None
    if price is None:
        cheapest = None if rental and rental.setup.offer_index is None else _cheapest_on_demand(inputs)
        if rental and (cheapest is None or cheapest[0] == rental.setup.offer_index):
            return OverflowSource(rental.terms.as_overflow(inputs.demand), to_rental=True)
        if cheapest is None:
            return OverflowSource(None)
        offer_index, price = cheapest
    return OverflowSource(
        Overflow(price, rent.price_change_per_year or 0.0, rent.surcharge or 0.0), False, offer_index
    )
