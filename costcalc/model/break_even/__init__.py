"""Where two ways of doing the work cost the same. Costs are piecewise linear, so each figure is exact."""

import functools
import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from costcalc.model.break_even.pieces import ChargesAt, bends_of_price, bends_within, lowest_zero
from costcalc.model.charges import Charge, Timing, cash_of_each, credit_among
from costcalc.model.comparison import Comparison
from costcalc.model.contest import Contest
from costcalc.model.demand import Hours
from costcalc.model.due import NEVER, AsRentFallsDue, AtEnd, Finance
from costcalc.model.terms import BuyTerms, RentTerms
from costcalc.model.units import HALF_A_CENT, Floats, Numbers, lesser, where

SEARCHED_MONTHS = 240
LOWEST_RETURN, HIGHEST_RETURN = -0.99, 1e4

_OPEN_ENDED = Finance(SEARCHED_MONTHS)
_FAR_ENOUGH = 0.01  # between two utilizations, for the line through their savings to be extended


class Crossing(NamedTuple):
    utilization: float
    owning_wins_above: bool


def counts_for_payback(charge: Charge) -> bool:
    """A payback has no horizon, so what falls due only there, as a resale does, is left out.

    Credits are reckoned apart.
    """
    due = charge.due
    return due.last is not NEVER if type(due) is AtEnd else type(due) is not AsRentFallsDue


@functools.lru_cache(maxsize=256)
def _spent(timings: tuple[Timing, ...]) -> Floats:
    """Cumulative cash for amounts of 1, twice a month: before what falls due at its end, and after."""
    cash = cash_of_each(timings, _OPEN_ENDED, SEARCHED_MONTHS)[:, : SEARCHED_MONTHS + 1]
    accrues = np.array([due.accrues for _, due, _ in timings], dtype=np.bool_)[:, None]
    steps = np.stack([cash * accrues, cash * ~accrues], axis=2).reshape(len(timings), 2 * SEARCHED_MONTHS + 2)
    return steps.cumsum(axis=1)[:, 1:].copy()


def _spent_on(charges: Iterable[Charge]) -> Floats:
    """Cumulative cash at the moments of `_spent`, before credits."""
    paid = [each for each in charges if each.amount and counts_for_payback(each)]
    timings = tuple([(type(each.due), each.due, each.change_per_year) for each in paid])
    spent: Floats = np.array([each.amount for each in paid], dtype=np.float64).dot(_spent(timings))
    return spent


def _net_spent_on(charges: Sequence[Charge]) -> Floats:
    spent = _spent_on(charges)
    if credit := credit_among(charges):
        in_time = credit.due.payment((np.arange(len(spent)) + 1) // 2, _OPEN_ENDED).times
        rent = np.maximum.accumulate(_spent_on(each for each in charges if each.rented) * in_time)
        spent -= np.minimum(rent, -credit.amount)
    return spent


def payback_months(invested: Sequence[Charge], instead: Sequence[Charge]) -> float | None:
    """When the cash spent on `instead` first reaches the cash spent on `invested`, within 20 years.

    Undiscounted and before tax. Running costs accrue evenly; other payments are jumps. A lead that is lost
    again with a payment on a loan or a lease does not count.
    """
    spent = _net_spent_on(invested)
    ahead = _net_spent_on(instead) - spent
    has_reached = ahead >= 0
    step = int(has_reached.argmax())
    if has_reached.item(step) and np.count_nonzero(has_reached) < len(ahead) - step:
        (set_back,) = np.nonzero((spent[2::2] > spent[1::2] + HALF_A_CENT) & ~has_reached[2::2])
        start = 2 * int(set_back.max(initial=-1) + 1)
        step = start + int(has_reached[start:].argmax())
    now, before = ahead.item(step), ahead.item(step - 1)
    if now < 0:
        return None
    return float((step + 1) // 2 - (now / (now - before) if step % 2 else 0))


def bends(demand: Hours, buy: BuyTerms, rent: RentTerms) -> tuple[Numbers, Numbers]:
    """The utilizations at which savings bend: the machine is full, and use passes a commitment's minimum."""
    minimum = lesser(demand.pace(rent.relative_speed) / (1 + rent.overhead_share), 1.0)
    return lesser(demand.pace(buy.relative_speed), 1.0), where(rent.commitment_months > 0, minimum, 1.0)


def _sides(varied: Callable[[Numbers], Comparison | Contest]) -> tuple[ChargesAt, ChargesAt]:
    return lambda value: varied(value).buy_charges(), lambda value: varied(value).rent_charges()


def equal_utilization(comparison: Comparison, savings: float) -> Crossing | None:
    """The lowest utilization, up to 1, at which the totals are equal. `savings` is the comparison's own."""
    if comparison.rent.credits:
        varied = comparison.at_utilization
        levels = bends_within((0.0, 1.0, *bends(*comparison[:3])), _sides(varied), comparison.finance)
        zero = lowest_zero(levels, varied(levels).savings())
        return zero and Crossing(*zero)
    known = comparison.demand.utilization
    low, at_low = 0.0, comparison.at_utilization(0.0).savings()
    for high in sorted({1.0, *bends(*comparison[:3])}):
        if high == known:
            at_high = savings
        elif low + _FAR_ENOUGH < known < high:
            at_high = at_low + (savings - at_low) * (high - low) / (known - low)
        else:
            at_high = comparison.at_utilization(high).savings()
        if at_low * at_high <= 0 and at_low != at_high:
            return Crossing(low + (high - low) * at_low / (at_low - at_high), at_high > at_low)
        low, at_low = high, at_high
    return None


def equal_hourly_price(
    comparison: Comparison | Contest, savings: float, buy_total: float | None
) -> float | None:
    """The rented setup's hourly price at which the totals are equal.

    `savings` is the comparison's own, as is `buy_total`, which is None if it may follow that price.
    """
    price = comparison.rent.hourly_price
    if comparison.rent.credits:
        prices = bends_of_price(price, _sides(comparison.at_hourly_price), comparison.finance)
        priced = comparison.at_hourly_price(prices)
        zero = lowest_zero(prices, priced.rent_total() - priced.buy_total(), or_beyond=True)
        return None if zero is None else zero.at
    step = price + 1.0
    dearer = comparison.at_hourly_price(price + step)
    rise = dearer.rent_total() - (dearer.buy_total() if buy_total is None else buy_total) - savings
    if abs(rise) <= 1e-9 * max(abs(savings), 1.0):
        return None
    equal = float(price - savings * step / rise)
    return equal if equal >= 0 else None


@functools.lru_cache(maxsize=256)
def _years_back(months: int) -> tuple[Floats, Floats, Floats]:
    """From each month to today; and what 1 in that month is worth at the lowest and the highest rate."""
    years = np.arange(months) / -12
    return years, np.exp(years * math.log1p(LOWEST_RETURN)), np.exp(years * math.log1p(HIGHEST_RETURN))


def internal_rate_of_return(gains: Floats) -> float | None:
    """The yearly discount rate at which monthly gains just repay the outlay in `gains[0]`.

    None where nothing is invested, or where the rate is outside -99% to 1,000,000%.
    """
    if gains[0] >= 0:
        return None
    years, at_lowest, at_highest = _years_back(len(gains))
    worth, slopes = float(gains.sum()), gains * years
    # Newton's method on log(1 + rate), held inside a bracket that bisection shrinks where Newton strays.
    if (float(gains.dot(at_highest if worth > 0 else at_lowest)) > 0) == (worth > 0):
        return None
    low, high = sorted((0.0, math.log1p(HIGHEST_RETURN if worth > 0 else LOWEST_RETURN)))
    guess, slope = 0.0, float(gains.dot(years))
    for _ in range(100):
        low, high = (guess, high) if worth > 0 else (low, guess)
        step = -worth / slope if slope else math.inf
        if abs(step) < 1e-5:
            return math.expm1(guess + step)
        guess = guess + step if low < guess + step < high else (low + high) / 2
        weights = np.exp(years * guess)
        worth, slope = float(gains.dot(weights)), float(slopes.dot(weights))
    return math.expm1(guess)
