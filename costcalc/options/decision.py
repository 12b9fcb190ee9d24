"""Buy or rent: the cheapest of each side, where the two break even, and what else bears on the choice."""

from typing import NamedTuple

from costcalc.errors import Refusal
from costcalc.hardware.for_rent import COMMITTED, Instances, instances_for, median_gpu_hour_price, rent_wish
from costcalc.hardware.machines import Machines
from costcalc.inputs.settle import Inputs
from costcalc.model import break_even
from costcalc.model.charges import cash_flows
from costcalc.model.comparison import Comparison, verdict
from costcalc.model.due import paid_months
from costcalc.model.terms import BuyTerms, RentTerms
from costcalc.model.units import DAYS_PER_MONTH, HOURS_PER_MONTH, Floats
from costcalc.options.buying import does_all_work
from costcalc.options.option import Option, Purchase, Rental, Side, priced
from costcalc.options.overflow import OverflowSource
from costcalc.options.renting import rentals_for


class BreakEven(NamedTuple):
    days: float | None = None
    busy_hours: float | None = None
    utilization: float | None = None
    hourly_price: float | None = None
    owning_wins_above: bool = True  # that utilization
    rate_of_return: float | None = None


class TypicalRent(NamedTuple):
    hourly_price: float
    total: float
    verdict: str
    providers: int


class Decision(NamedTuple):
    """What was found on each side. The last three are for a buy-or-rent question that has both."""

    inputs: Inputs
    buy: Side[Machines, BuyTerms]
    rent: Side[Instances, RentTerms]
    overflow: OverflowSource
    comparison: Comparison | None = None
    savings: float | None = None
    break_even: BreakEven = BreakEven()

    @property
    def purchase(self) -> Purchase | None:
        return self.buy.best

    @property
    def rental(self) -> Rental | None:
        return self.rent.best

    @property
    def verdict(self) -> str:
        if self.savings is None:
            return "buy" if self.purchase else "rent"
        return verdict(self.savings)

    def cash_flows(self) -> tuple[Floats | None, Floats | None]:
        """Each side's cash by month, of equal length: a commitment can run past the horizon."""
        finance, rental = self.inputs.finance, self.rental
        months = paid_months(finance.horizon_months, rental.terms.commitment_months if rental else 0)
        owning, renting = (
            cash_flows(side.charges, finance, months) if side else None for side in (self.purchase, rental)
        )
        return owning, renting


def _break_even(comparison: Comparison, purchase: Purchase, rental: Rental) -> BreakEven:
    savings, owning, renting = rental.total - purchase.total, purchase.charges, rental.charges
    months = break_even.payback_months(owning, renting)
    crossing = break_even.equal_utilization(comparison, savings)
    rents = cash_flows(renting, comparison.finance)
    follows_rent = comparison.overflow_to_rent and not does_all_work(purchase)
    return BreakEven(
        None if months is None else months * DAYS_PER_MONTH,
        None if months is None else months * comparison.demand.hours_per_month,
        crossing.utilization if crossing else None,
        break_even.equal_hourly_price(comparison, savings, None if follows_rent else purchase.total),
        crossing is None or crossing.owning_wins_above,
        break_even.internal_rate_of_return(rents - cash_flows(owning, comparison.finance, len(rents) - 1)),
    )


def choose(found: Decision) -> Decision:
    """Compare the cheapest of each side."""
    inputs, buy, rent, overflow, *_ = found
    if buy.obstacle and rent.obstacle:
        raise Refusal(
            [buy.obstacle.as_error("Nothing can be bought"), rent.obstacle.as_error("Nothing can be rented")]
        )
    purchase, rental = buy.best, rent.best
    if purchase is None or rental is None:
        return found
    comparison = Comparison(inputs.demand, purchase.terms, rental.terms, inputs.finance, overflow.to_rental)
    even = _break_even(comparison, purchase, rental)
    return Decision(inputs, buy, rent, overflow, comparison, rental.total - purchase.total, even)


def typical_rent(decision: Decision) -> TypicalRent | None:
    """The rented GPU, plan and term at the median provider, so that one cheap listing cannot hide the market.

    None where the GPU is unnamed or has no sound public offer.
    """
    inputs, rental, purchase = decision.inputs, decision.rental, decision.purchase
    if rental is None or rental.gpu is None:
        return None
    setup, offer = rental.setup, rental.setup.offer
    marketplaces = bool(inputs.request.rent.marketplaces or (offer and offer.marketplace))
    median = median_gpu_hour_price(
        inputs.catalog, setup.gpu_index, setup.plan, setup.commitment_months, marketplaces, setup.node_gpus
    )
    if median is None:
        return None
    terms = rental.terms._replace(
        hourly_price=median[0] * inputs.per_usd * setup.gpus_used, upfront_price=0.0
    )
    total = priced(setup, terms, rental.duty, inputs.finance).total
    return TypicalRent(
        terms.hourly_price, total, verdict(total - purchase.total) if purchase else "rent", median[1]
    )


def cheaper_commitment(inputs: Inputs, rental: Rental) -> Rental | None:
    """The best commitment, where the user left those out and it would beat this rental."""
    wish, terms = rent_wish(inputs), rental.terms
    if COMMITTED in wish.plans:
        return None
    wish = wish._replace(plans=(COMMITTED,))
    offered = instances_for(inputs.catalog, inputs.needs, wish)
    if not isinstance(offered, Instances):
        return None
    extras = terms.storage_gb * terms.storage_price + terms.egress_gb_per_month * terms.egress_price
    monthly = terms.running_hours(rental.duty) * terms.hourly_price + extras
    floor = offered.hourly_price.min() * inputs.per_usd * HOURS_PER_MONTH
    if floor >= monthly and terms.price_change_per_year <= 0:
        return None  # light use, the usual case: no commitment can win, so none is priced
    rentals = rentals_for(inputs, wish)
    return (
        rentals.cheapest() if isinstance(rentals, Option) and rentals.total.min() < rental.total - 1 else None
    )
