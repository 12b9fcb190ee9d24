"""Buy or rent: the cheapest of each side, where the two break even, and what else bears on the choice."""

from typing import NamedTuple

from costcalc.errors import Refusal
from costcalc.hardware.candidates import per_setup
from costcalc.hardware.for_rent import COMMITTED, Instances, rent_wish
from costcalc.hardware.going_rate import going_rate
from costcalc.hardware.machines import Machines
from costcalc.inputs.settle import Inputs
from costcalc.model import break_even
from costcalc.model.charges import cash_of_both
from costcalc.model.comparison import Comparison, verdict
from costcalc.model.contest import API, BUY, RENT, Contest, winner
from costcalc.model.terms import BuyTerms, RentTerms
from costcalc.model.traffic import ApiTerms
from costcalc.model.units import DAYS_PER_MONTH, HOURS_PER_MONTH, Floats
from costcalc.options.api import Endpoints
from costcalc.options.buying import does_all_work
from costcalc.options.option import Option, Purchase, Rental, Side, priced
from costcalc.options.overflow import OverflowSource
from costcalc.options.renting import rentable, rentals_for

_LEAST_COMMITTED_USE = 0.25  # of all hours; no discount makes up for less


class BreakEven(NamedTuple):
    days: float | None = None
    busy_hours: float | None = None
    utilization: float | None = None
    hourly_price: float | None = None
    owning_wins_above: bool = True  # that utilization
    rate_of_return: float | None = None
    requests_per_day: float | None = None


class TypicalRent(NamedTuple):
    hourly_price: float
    total: float
    verdict: str
    providers: int
    like_gpus: tuple[str, ...]


class Decision(NamedTuple):
    """What was found on each side. `comparison` is for work in hours that has both, `contest` for traffic."""

    inputs: Inputs
    buy: Side[Machines, BuyTerms]
    rent: Side[Instances, RentTerms]
    overflow: OverflowSource
    comparison: Comparison | None = None
    savings: float | None = None
    break_even: BreakEven = BreakEven()
    api: Side[Endpoints, ApiTerms] = Side(None)
    contest: Contest | None = None

    @property
    def purchase(self) -> Purchase | None:
        return self.buy.best

    @property
    def rental(self) -> Rental | None:
        return self.rent.best

    @property
    def totals(self) -> dict[str, float]:
        """Of the sides that were found."""
        sides = ((BUY, self.buy.best), (RENT, self.rent.best), (API, self.api.best))
        return {name: option.total for name, option in sides if option}

    @property
    def verdict(self) -> str:
        return winner(self.totals) if self.savings is None or self.contest else verdict(self.savings)

    def cash_flows(self) -> tuple[Floats | None, Floats | None]:
        """Each side's cash by month, of equal length."""
        purchase, rental = self.purchase, self.rental
        owning, renting = cash_of_both(
            purchase.charges if purchase else [], rental.charges if rental else [], self.inputs.finance
        )
        return owning if purchase else None, renting if rental else None


def payback(inputs: Inputs, purchase: Purchase, rental: Rental) -> BreakEven:
    """The figures that follow from the two sides' cash alone."""
    owning, renting = purchase.charges, rental.charges
    months = break_even.payback_months(owning, renting)
    rents, paid = cash_of_both(renting, owning, inputs.finance)
    return BreakEven(
        None if months is None else months * DAYS_PER_MONTH,
        None if months is None else months * inputs.demand.hours_per_month,
        rate_of_return=break_even.internal_rate_of_return(rents - paid),
    )


def _break_even(inputs: Inputs, comparison: Comparison, purchase: Purchase, rental: Rental) -> BreakEven:
    savings = rental.total - purchase.total
    crossing = break_even.equal_utilization(comparison, savings)
    buy_total = None if comparison.overflow_to_rent and not does_all_work(purchase) else purchase.total
    return payback(inputs, purchase, rental)._replace(
        utilization=crossing.utilization if crossing else None,
        hourly_price=break_even.equal_hourly_price(comparison, savings, buy_total),
        owning_wins_above=crossing is None or crossing.owning_wins_above,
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
    even = _break_even(inputs, comparison, purchase, rental)
    return Decision(inputs, buy, rent, overflow, comparison, rental.total - purchase.total, even)


def typical_rent(decision: Decision) -> TypicalRent | None:
    """The rented GPU, plan and term at the median provider, so that one cheap listing cannot hide the market.

    None where the GPU is unnamed or has too few sound offers.
    """
    inputs, rental = decision.inputs, decision.rental
    if rental is None or rental.gpu is None:
        return None
    setup, offer = rental.setup, rental.setup.offer
    marketplaces = bool(inputs.request.rent.marketplaces or (offer and offer.marketplace))
    job, plan = inputs.job, (setup.plan, setup.commitment_months)
    median = going_rate(
        inputs.catalog, job.task, job.precision, setup.gpu_index, plan, marketplaces, setup.node_gpus
    )
    if median is None:
        return None
    terms = rental.terms._replace(
        hourly_price=median.gpu_hour_price * inputs.per_usd * setup.gpus_used, upfront_price=0.0
    )
    if inputs.providers:  # whose credits are good nowhere else
        terms = terms._replace(credits=0.0)
    total = priced(setup, terms, rental.duty, inputs.finance).total
    return TypicalRent(
        terms.hourly_price,
        total,
        winner(decision.totals | {RENT: total}),
        median.providers,
        median.like_gpus,
    )


@per_setup
def _lowest_hourly_price(offered: Instances) -> float:
    return float(offered.hourly_price.min())


def cheaper_commitment(inputs: Inputs, rental: Rental) -> Rental | None:
    """The best commitment, where the user left those out and it would beat this rental."""
    wish, terms = rent_wish(inputs), rental.terms
    if COMMITTED in wish.plans:
        return None
    runs, horizon_days = inputs.runs, inputs.finance.horizon_months * DAYS_PER_MONTH
    if runs and runs.count * runs.deadline_days < _LEAST_COMMITTED_USE * horizon_days:
        return None
    wish = wish._replace(plans=(COMMITTED,))
    offered = rentable(inputs, wish)
    if not isinstance(offered, Instances):
        return None
    extras = terms.storage_gb * terms.storage_price + terms.egress_gb_per_month * terms.egress_price
    monthly = terms.running_hours(rental.duty) * terms.hourly_price + extras
    floor = _lowest_hourly_price(offered) * inputs.per_usd * HOURS_PER_MONTH
    if floor >= monthly and terms.price_change_per_year <= 0 and not terms.credits:
        return None  # light use, the usual case: no commitment can win, so none is priced
    rentals = rentals_for(inputs, wish)
    return (
        rentals.cheapest() if isinstance(rentals, Option) and rentals.total.min() < rental.total - 1 else None
    )
