"""Buy or rent: search both sides, and find where the two winners break even."""

from typing import NamedTuple

from costcalc.errors import FieldError, Refusal
from costcalc.inputs.asked import Asked
from costcalc.inputs.needs import Needs, needs_of
from costcalc.inputs.settle import finance_of, work_of
from costcalc.model import break_even
from costcalc.model.costs import Comparison, Finance, Overflow, Work, overflow_at, verdict
from costcalc.model.units import DAYS_PER_MONTH
from costcalc.questions.buying import Purchase, Purchases, price_purchases
from costcalc.questions.rent_search import cheapest_on_demand, rent_filter
from costcalc.questions.renting import PricedRentals, Rental, is_quoted, price_quote, price_rentals
from costcalc.questions.setups import Obstacle


class BreakEven(NamedTuple):
    days: float | None = None
    busy_hours: float | None = None
    utilization: float | None = None
    hourly_price: float | None = None
    owning_wins_above: bool = True  # that utilization


class OverflowSource(NamedTuple):
    """Where the work goes that an owned machine cannot take."""

    terms: Overflow | None  # None where nothing can be rented
    to_rental: bool = False  # the rented setup of the answer
    offer_index: int | None = None  # otherwise this offer, unless the user gave the price


class Decision(NamedTuple):
    context: Asked
    needs: Needs
    work: Work
    finance: Finance
    purchases: Purchases | Obstacle
    rentals: PricedRentals | Obstacle | None  # None for the user's own quote
    purchase: Purchase | None
    rental: Rental | None
    overflow: OverflowSource
    comparison: Comparison | None = None  # with both sides only, like the two below
    savings: float | None = None
    break_even: BreakEven = BreakEven()

    @property
    def verdict(self) -> str:
        if self.savings is None:
            return "buy" if self.purchase else "rent"
        return verdict(self.savings)


def overflow_source(context: Asked, needs: Needs, work: Work, rental: Rental | None) -> OverflowSource:
    rent = context.request.rent
    price, offer_index = rent.overflow_price, None
    if price is None:
        if rental and rental.offer is None:
            return OverflowSource(overflow_at(work, rental.rented), to_rental=True)
        cheapest = cheapest_on_demand(context.catalog, needs, rent_filter(context), work.batch)
        if rental and (cheapest is None or cheapest[0] == rental.offer_index):
            return OverflowSource(overflow_at(work, rental.rented), to_rental=True)
        if cheapest is None:
            return OverflowSource(None)
        offer_index, price = cheapest[0], cheapest[1] * context.per_usd
    return OverflowSource(
        Overflow(price, rent.price_change_per_year or 0.0, rent.surcharge or 0.0), False, offer_index
    )


def _break_even(comparison: Comparison, savings: float) -> BreakEven:
    months = break_even.payback_months(comparison)
    crossing = break_even.equal_utilization(comparison, savings)
    return BreakEven(
        None if months is None else months * DAYS_PER_MONTH,
        None if months is None else months * comparison.work.hours_per_month,
        crossing.utilization if crossing else None,
        break_even.equal_hourly_price(comparison, savings),
        crossing is None or crossing.owning_wins_above,
    )


def _refuse_both(buy: Obstacle, rent: Obstacle) -> Refusal:
    return Refusal(
        [
            FieldError(buy.field, f"Nothing can be bought: {buy.message}"),
            FieldError(rent.field, f"Nothing can be rented: {rent.message}"),
        ]
    )


def rent_side(
    context: Asked, needs: Needs, work: Work, finance: Finance
) -> tuple[PricedRentals | Obstacle | None, Rental | None]:
    """The candidates, which the user's own quote replaces, and the cheapest."""
    if is_quoted(context):
        return None, price_quote(context, needs, work, finance)
    rentals = price_rentals(context, needs, work, finance, rent_filter(context))
    if isinstance(rentals, Obstacle):
        return rentals, None
    return rentals, rentals.one(context, int(rentals.totals.argmin()))


def decide(context: Asked) -> Decision:
    finance = finance_of(context)
    work, needs = work_of(context, finance), needs_of(context)
    rentals, rental = rent_side(context, needs, work, finance)
    overflow = overflow_source(context, needs, work, rental)
    purchases, purchase = price_purchases(context, needs, work, finance, overflow.terms), None
    if isinstance(purchases, Purchases):
        purchase = purchases.one(context, int(purchases.totals.argmin()))
    elif isinstance(rentals, Obstacle):
        raise _refuse_both(purchases, rentals)

    found = (context, needs, work, finance, purchases, rentals, purchase, rental, overflow)
    if purchase is None or rental is None or overflow.terms is None:
        return Decision(*found)
    overflow_price = None if overflow.to_rental else overflow.terms.price
    comparison = Comparison(work, purchase.owned, rental.rented, finance, overflow_price)
    savings = rental.total - purchase.total
    return Decision(*found, comparison, savings, _break_even(comparison, savings))
