"""Where the work goes that an owned machine cannot take."""

from typing import NamedTuple

from costcalc.hardware.candidates import per_setup
from costcalc.hardware.for_rent import ON_DEMAND, Instances, RentWish, rent_wish
from costcalc.inputs.settle import Inputs
from costcalc.model.demand import Hours
from costcalc.model.terms import USUAL_CREDITS_MONTHS, Overflow, RentTerms
from costcalc.options.option import Rental
from costcalc.options.renting import rentable_for_hours, vat_on

_NO_WISH = RentWish()


class OverflowSource(NamedTuple):
    rent: Overflow | None  # None where nothing can be rented
    to_rental: bool = False  # the rented setup of the answer
    offer_index: int | None = None  # otherwise this offer, unless the user gave the price


@per_setup
def _cheapest_for_work(found: Instances, batch: bool) -> tuple[Instances, float]:
    terms = RentTerms(found.hourly_price, found.speed, found.upfront_price, found.commitment_months)
    prices = terms.as_overflow(Hours(1.0, batch)).price
    place = int(prices.argmin())
    return found.one(place), prices.item(place)


def _cheapest_on_demand(inputs: Inputs) -> tuple[int, float, float] | None:
    """The offer, its price for one hour of the work, and its VAT. Any offer, if none suits the wish."""
    for wish in (rent_wish(inputs)._replace(plans=(ON_DEMAND,), commitment_months=0), _NO_WISH):
        found = rentable_for_hours(inputs, wish)
        if isinstance(found, Instances):
            cheapest, price = _cheapest_for_work(found, inputs.demand.batch)
            return cheapest.offer_index, price * inputs.per_usd, float(vat_on(inputs, cheapest))
    return None


def overflow_at(inputs: Inputs, price: float, surcharge: float) -> Overflow:
    """With the request's trend of rents, and its credits."""
    rent = inputs.request.rent
    credits = rent.credits or 0.0, rent.credits_months or USUAL_CREDITS_MONTHS
    return Overflow(price, rent.price_change_per_year or 0.0, surcharge, *credits)


def overflow_source(inputs: Inputs, rental: Rental | None) -> OverflowSource:
    """The user's price for it, else their quote, else the cheapest on-demand offer."""
    rent = inputs.request.rent
    price, offer_index, vat = rent.overflow_price, None, 0.0
    if price is None:
        cheapest = None if rental and rental.setup.offer_index is None else _cheapest_on_demand(inputs)
        if rental and (cheapest is None or cheapest[0] == rental.setup.offer_index):
            return OverflowSource(rental.terms.as_overflow(inputs.demand), to_rental=True)
        if cheapest is None:
            return OverflowSource(None)
        offer_index, price, vat = cheapest
    # An answer has one surcharge on rents, so a price that bears another VAT is restated under it.
    surcharge = rental.terms.surcharge if rental else rent.surcharge or 0.0
    if rent.surcharge is None and vat != surcharge:
        price *= (1 + vat) / (1 + surcharge)
    return OverflowSource(overflow_at(inputs, price, surcharge), False, offer_index)
