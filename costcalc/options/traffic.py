"""Buy, rent or call an API: the three sides for one traffic, where they break even, and how sure that is."""

from itertools import product
from typing import Any, NamedTuple

import numpy as np

from costcalc.errors import Refusal
from costcalc.hardware.for_rent import ON_DEMAND, rent_wish
from costcalc.hardware.serving.setups import capacities, service_of
from costcalc.inputs.settle import Inputs
from costcalc.model import break_even
from costcalc.model.contest import BUY, RENT, Contest, all_setups, equal_traffic, winner
from costcalc.model.terms import BuyTerms, RentTerms
from costcalc.model.traffic import ApiTerms, Traffic
from costcalc.options.api import calling
from costcalc.options.buying import is_in_budget
from costcalc.options.decision import BreakEven, Decision, payback
from costcalc.options.option import Option, Purchase, Rental, demand_on, priced
from costcalc.options.overflow import OverflowSource, overflow_at
from costcalc.options.renting import rentals_for

_ERRING_ALIKE = ((-1.0, -1.0), (1.0, 1.0))
# Unrelated errors seldom reach their ends together, so the pairs lie on a circle, not at a square's corners.
_ERRING_APART = (
    (-1.0, 0.0),
    (1.0, 0.0),
    (0.0, -1.0),
    (0.0, 1.0),
    *product((-(0.5**0.5), 0.5**0.5), repeat=2),
)


class Rating(NamedTuple):
    """What the speed model says of one replica."""

    batch_size: int
    tokens_per_s: float  # for each user
    low: float  # requests a second
    high: float
    keeps_pace: bool


def rating(inputs: Inputs, side: str, option: Option[Any, Any]) -> Rating | None:
    """None where the user measured it."""
    service = service_of(inputs, side)
    if service.served is None or service.capacity:
        return None
    table = capacities(inputs.catalog, service.served, service.min_tokens_per_s, service.counts)
    place = table.place(option.setup)
    batch_size, _, tokens, per_user, low, high = [column.item(place) for column in table.figures]
    scale = option.speed / tokens
    return Rating(int(batch_size), per_user, low * scale, high * scale, table.keeps_pace.item(place))


def replicas_of(inputs: Inputs, option: Option[Any, Any]) -> int:
    assert inputs.traffic is not None
    return int(inputs.traffic.replicas(option.speed))


def all_bought(inputs: Inputs, purchase: Purchase) -> Purchase:
    """Its setups as one, to be described. Only the size and the power are restated."""
    machine, terms, count = purchase.setup, purchase.terms, int(purchase.duty.count)
    return purchase._replace(
        setup=machine.changed(
            gpu_count=machine.gpu_count * count,
            gpus_used=machine.replica_gpus * replicas_of(inputs, purchase),
            machine_count=machine.machine_count * count,
            needs_lowered=False,  # which `rating` tells of
        ),
        terms=terms._replace(
            power_w=terms.power_w * count, idle_power_w=terms.idle_power_w * count, relative_speed=1.0
        ),
        duty=purchase.duty._replace(count=1),
    )


def all_rented(inputs: Inputs, rental: Rental) -> Rental:
    setup, terms, count = rental.setup, rental.terms, int(rental.duty.count)
    return rental._replace(
        setup=setup.changed(
            gpu_count=setup.gpu_count * count,
            gpus_used=setup.replica_gpus * replicas_of(inputs, rental),
            instance_count=setup.instance_count * count,
        ),
        terms=terms._replace(
            hourly_price=terms.hourly_price * count,
            upfront_price=terms.upfront_price * count,
            relative_speed=1.0,
        ),
        duty=rental.duty._replace(count=1),
    )


def until_delivery(inputs: Inputs, rental: Rental | None) -> OverflowSource:
    """An hour of all the traffic: at the user's price, else on the rented setups, but with no commitment."""
    rent, waits = inputs.request.rent, bool(inputs.request.buy.lead_time_months)
    if rent.overflow_price is not None:
        surcharge = rental.terms.surcharge if rental else rent.surcharge or 0.0
        return OverflowSource(overflow_at(inputs, rent.overflow_price, surcharge))
    if rental is None:
        return OverflowSource(None)
    if waits and rental.setup.offer and rental.setup.plan != ON_DEMAND:
        found = rentals_for(inputs, rent_wish(inputs)._replace(plans=(ON_DEMAND,), commitment_months=0))
        if isinstance(found, Option):
            best = found.cheapest()
            return OverflowSource(all_setups(best.terms, best.duty.count), False, best.setup.offer_index)
    return OverflowSource(all_setups(rental.terms, rental.duty.count), to_rental=waits)


def _break_even(decision: Decision, contest: Contest) -> BreakEven:
    purchase, rental, api, even = decision.purchase, decision.rental, decision.api.best, BreakEven()
    if purchase and rental:
        buy_total = None if contest.overflow_to_rent else purchase.total
        price = break_even.equal_hourly_price(contest, rental.total - purchase.total, buy_total)
        even = payback(decision.inputs, purchase, rental)._replace(
            hourly_price=price and price * rental.duty.count
        )
    if api is None:
        return even
    found = (equal_traffic(contest, side, api.total) for side in (BUY, RENT) if side in contest.sides)
    return even._replace(requests_per_day=min((each for each in found if each is not None), default=None))


def choose_of_three(found: Decision, traffic: Traffic) -> Decision:
    inputs, buy, rent, overflow = found[:4]
    api = calling(inputs, traffic)
    if buy.obstacle and rent.obstacle and api.obstacle:
        raise Refusal(
            [
                buy.obstacle.as_error("Nothing can be bought"),
                rent.obstacle.as_error("Nothing can be rented"),
                api.obstacle.as_error("No API is compared"),
            ]
        )
    purchase, rental = buy.best, rent.best
    savings = rental.total - purchase.total if purchase and rental else None
    decision = found._replace(savings=savings, api=api)
    contest = Contest(
        traffic,
        purchase.terms if purchase else BuyTerms(),
        rental.terms if rental else RentTerms(),
        api.best.terms if api.best else ApiTerms(),
        inputs.finance,
        tuple(decision.totals),
        purchase.setup.replicas if purchase else 1,
        rental.setup.replicas if rental else 1,
        overflow.to_rental,
    )
    return decision._replace(contest=contest, break_even=_break_even(decision, contest))


def same_replica(decision: Decision) -> bool:
    """Whether both sides run the same GPUs, so that the speed model errs alike on both."""
    kinds = [side and (side.gpu, side.setup.replica_gpus) for side in (decision.purchase, decision.rental)]
    return kinds[0] == kinds[1]


def capacities_within_error(decision: Decision, ratings: dict[str, Rating]) -> list[dict[str, float]]:
    """The cases to try: in each, a capacity for each side that is rated."""
    contest = decision.contest
    assert contest is not None

    def capacity(side: str, way: float) -> float:
        """`way` runs from -1, the low capacity, to 1, the high one."""
        usual = (contest.buy if side == BUY else contest.rent).relative_speed
        end = ratings[side].high if way > 0 else ratings[side].low
        return float(usual * (end / usual) ** abs(way))

    alike = len(ratings) < 2 or same_replica(decision)
    return [
        {side: capacity(side, way) for side, way in zip(ratings, ways, strict=False)}
        for ways in (_ERRING_ALIKE if alike else _ERRING_APART)
    ]


def possible_winners(decision: Decision, ratings: dict[str, Rating]) -> set[str]:
    """The sides that win somewhere within the speed model's error."""
    contest, totals = decision.contest, decision.totals
    assert contest is not None
    cases, moved = capacities_within_error(decision, ratings), set()
    for side, rated in ratings.items():
        if contest.demand.replicas(rated.low) != contest.demand.replicas(rated.high):
            contest = contest.at_capacity(side, np.array([case[side] for case in cases]))
            # Until delivery, owning pays for the rented setups, so it follows their capacity too.
            moved |= {side, BUY} if contest.overflow_to_rent and BUY in totals else {side}
    varied = {side: np.broadcast_to(contest.total(side), len(cases)).tolist() for side in moved}
    in_each_case = (dict(zip(varied, each, strict=True)) for each in zip(*varied.values(), strict=True))
    return {decision.verdict, *(winner(totals | each) for each in in_each_case)}


def sure_purchase(decision: Decision, ratings: dict[str, Rating]) -> Purchase | None:
    """The cheapest that wins even at its low capacity, with the rented one at its high.

    The lowest estimate is often for small cards that share a model, whose range is the widest.
    """
    inputs, options, contest = decision.inputs, decision.buy.options, decision.contest
    if decision.verdict != BUY or BUY not in ratings or options is None or contest is None:
        return None
    rivals = {side: total for side, total in decision.totals.items() if side != BUY}
    if RENT in ratings:
        rivals[RENT] = contest.at_capacity(RENT, ratings[RENT].high).total(RENT)
    service, to_beat = service_of(inputs, BUY), min(rivals.values())
    if service.served is None or decision.totals[BUY] >= to_beat:
        return None
    table = capacities(inputs.catalog, service.served, service.min_tokens_per_s, service.counts)
    place = table.place(options.setup)
    low = options.speed * table.figures.low[place] / table.figures.output_tokens_per_s[place]
    terms = options.terms._replace(relative_speed=low)
    slow = priced(options.setup, terms, terms.duty(demand_on(inputs, options.setup)), inputs.finance)
    sure = options.only_if(
        (slow.total < to_beat)
        & is_in_budget(inputs, terms.outlay * slow.duty.count)
        & (terms.power_w * slow.duty.count <= (inputs.request.site.circuit_w or np.inf))
    ).cheapest()
    return sure if sure.total < np.inf else None
