"""Bought GPUs, rented GPUs and an API for one traffic, to be priced again with any figure changed."""

import functools
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from costcalc.model.charges import Charge, costs_of, total_of
from costcalc.model.due import Finance
from costcalc.model.terms import BuyTerms, Overflow, RentTerms
from costcalc.model.traffic import ApiTerms, Traffic
from costcalc.model.units import HALF_A_CENT, Floats, Numbers

API, RENT, BUY = SIDES = ("api", "rent", "buy")  # the one that commits least first

_TIE = 1e-6  # of money
_EACH_UP_TO = 128  # replicas
_FAR_OUT = np.geomspace(_EACH_UP_TO, 1e6, 64).round()
_WITHIN_A_STEP = np.linspace(1e-6, 1, 33)


class Contest(NamedTuple):
    demand: Traffic
    buy: BuyTerms
    rent: RentTerms
    api: ApiTerms
    finance: Finance
    sides: tuple[str, ...]  # those that were found; the others' terms are empty
    bought_replicas: Numbers = 1  # that one setup has room for
    rented_replicas: Numbers = 1
    overflow_to_rent: bool = False  # whether the rented setups serve until the bought ones arrive

    def charges(self, side: str) -> list[Charge]:
        if side == API:
            return self.api.charges(self.api.duty(self.demand))
        rented = self.demand.packed(self.rented_replicas)
        if side == RENT:
            return self.rent.charges(self.rent.duty(rented))
        buy = self.buy
        if self.overflow_to_rent:
            buy = buy._replace(overflow=all_setups(self.rent, self.rent.duty(rented).count))
        return buy.charges(buy.duty(self.demand.packed(self.bought_replicas)))

    def total(self, side: str) -> Numbers:
        return total_of(costs_of(self.charges(side), self.finance))

    def buy_charges(self) -> list[Charge]:
        return self.charges(BUY)

    def rent_charges(self) -> list[Charge]:
        return self.charges(RENT)

    def buy_total(self) -> Numbers:
        return self.total(BUY)

    def rent_total(self) -> Numbers:
        return self.total(RENT)

    def at_hourly_price(self, price: Numbers) -> "Contest":
        return self._replace(rent=self.rent._replace(hourly_price=price))

    def at_traffic(self, requests_per_day: Numbers) -> "Contest":
        return self._replace(demand=self.demand._replace(requests_per_day=requests_per_day))

    def at_capacity(self, side: str, requests_per_s: Numbers) -> "Contest":
        if side == BUY:
            return self._replace(buy=self.buy._replace(relative_speed=requests_per_s))
        return self._replace(rent=self.rent._replace(relative_speed=requests_per_s))


def all_setups(rent: RentTerms, count: Numbers) -> Overflow:
    """An hour of the traffic on so many rented setups."""
    return rent.overflow_at(rent.spread_price * count)


def winner(totals: Mapping[str, float]) -> str:
    """The lowest total; a tie, to the cent, goes to the side that commits least."""
    lowest = min(totals.values())
    return next(side for side in SIDES if side in totals and totals[side] - lowest < HALF_A_CENT)


def _filling(counts: Floats, room: int, spare: int) -> Floats:
    """The next counts of replicas that, with the spares, fill whole setups."""
    filling: Floats = np.ceil((counts + spare) / room) * room - spare
    return filling


@functools.lru_cache(maxsize=64)
def _first_tried(room: int, spare: int) -> Floats:
    return np.append(np.arange(1.0, _EACH_UP_TO), _filling(_FAR_OUT, room, spare))


def _fewest_replicas(wins: Callable[[Floats], Numbers], room: int, spare: int) -> float | None:
    """The fewest that win when the peak fills them. Far out, those that fill whole setups stand for all."""
    losing, tried = 0.0, _first_tried(room, spare)
    while (won := wins(tried)).any():
        first = int(won.argmax())
        losing, winning = tried.item(first - 1) if first else losing, tried.item(first)
        if winning - losing <= 1:
            return float(winning)
        if winning - losing <= _EACH_UP_TO * room:
            tried = np.arange(losing + 1, winning + 1)
        else:
            tried = _filling(np.linspace(losing + 1, winning, _EACH_UP_TO).round(), room, spare)
    return None


def equal_traffic(contest: Contest, side: str, api_total: float) -> float | None:
    """The fewest requests a day at which these GPUs cost no more than the API, whose bill is proportional.

    Their cost jumps with each replica, and between two jumps rises ever more slowly. So they win within a
    step only if they do at its end, and then from one point on.
    """
    demand, terms = contest.demand, contest.buy if side == BUY else contest.rent
    each = terms.relative_speed / demand.peak_factor * demand.service_hours_per_day * 3600  # a replica's day

    def excess(per_day: Floats) -> Floats:
        dearer: Floats = (
            contest.at_traffic(per_day).total(side) - api_total * per_day / demand.requests_per_day
        )
        return dearer

    room = contest.bought_replicas if side == BUY else contest.rented_replicas
    replicas = _fewest_replicas(lambda counts: excess(counts * each) < _TIE, room, demand.spare_replicas)
    if replicas is None:
        return None
    always_busy = demand.requests_per_day * (replicas + demand.spare_replicas) / demand.in_flight
    step = (replicas - 1 + _WITHIN_A_STEP) * each
    step = np.sort(np.append(step, min(max(always_busy, step[0]), step[-1])))
    over = excess(step)
    if not (at := int((over < _TIE).argmax())):
        return float((replicas - 1) * each)
    return float(step[at - 1] + (step[at] - step[at - 1]) * over[at - 1] / (over[at - 1] - over[at]))
