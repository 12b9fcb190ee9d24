"""A demand that varies from hour to hour, to be shared between owned, reserved and on-demand setups.

Demand and capacity are in the GPUs of the log. Costs are linear in the hours worked, so the order of the
hours does not matter: sorted once, they give the excess over any capacity by one look-up.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from costcalc.model.demand import Duty
from costcalc.model.units import HALF_A_CENT, HOURS_PER_MONTH, Floats, Numbers, lesser, where

_SLACK = 1e-9  # 3 × 0.1 GPUs must not take a fourth machine
_TINY = 1e-300
_PROBES = 17


class Load(NamedTuple):
    """A load-duration curve."""

    levels: Floats  # each hour's demand, rising
    time_from: Floats  # the share of the time spent at each level or a later one, then 0
    demand_from: Floats  # what those hours add to the mean demand, then 0

    @property
    def mean(self) -> float:
        return float(self.demand_from[0])

    @property
    def peak(self) -> float:
        return float(self.levels[-1])

    def excess(self, capacity: Numbers) -> Numbers:
        """The mean demand above a capacity."""
        first = self.levels.searchsorted(capacity, "right")
        return np.maximum(self.demand_from[first] - capacity * self.time_from[first], 0.0)

    def within(self, below: Numbers, capacity: Numbers) -> Numbers:
        """The mean demand that a capacity serves, after another has served first."""
        return self.excess(below) - self.excess(below + capacity)

    def scaled(self, factor: float) -> "Load":
        return Load(self.levels * factor, self.time_from, self.demand_from * factor)


def load_of(demand: Floats, hours: Floats) -> Load:
    """Each demand lasted so many hours."""
    order = demand.argsort()
    levels, shares = demand[order], hours[order] / hours.sum()
    time_from, demand_from = (np.r_[part[::-1].cumsum()[::-1], 0.0] for part in (shares, shares * levels))
    return Load(levels, time_from, demand_from)


def whole_units(demand: Numbers, capacity: Numbers) -> Numbers:
    """How many machines or rented setups it takes to meet a demand."""
    return np.maximum(np.ceil(demand / capacity - _SLACK), 0.0)


class Layer(NamedTuple):
    """The part of a load that falls to one kind of setup."""

    load: Load
    size: Numbers  # the log's GPUs that one setup stands in for, at the reference's speed
    batch: bool
    count: Numbers = 0  # of setups, where they are owned or reserved
    below: Numbers = 0.0  # the demand that other layers serve first
    reserved: Numbers = 0.0  # the demand that reserved setups can meet, for the layers on either side of them

    def capacity(self, speed: Numbers) -> Numbers:
        """The log's GPUs that one setup stands in for."""
        return self.size * where(self.batch, speed, 1.0)

    def owned(self, speed: Numbers) -> Duty:
        """A machine that is half used is busy half of the time. Until it arrives, reservations go first."""
        each = self.capacity(speed)
        level = self.count * each
        busy, waiting = (
            HOURS_PER_MONTH * self.load.within(below, level) / np.maximum(level, _TINY)
            for below in (self.below, self.reserved)
        )
        return Duty(busy, waiting_hours=waiting * each, count=self.count)

    def rented(self, speed: Numbers) -> Duty:
        """Whole setups for the highest hour, which is what a commitment must reserve.

        Count and share take in the reserved setups' work, so that storage and egress are paid once for both.
        """
        each, load = self.capacity(speed), self.load
        count = whole_units(load.peak - self.below, each)
        hours = HOURS_PER_MONTH * load.excess(self.below + self.reserved) / (each * np.maximum(count, 1))
        return Duty(hours, count=count, share=load.excess(self.below) / max(load.mean, _TINY))


def cheapest_count(totals: Floats) -> int:
    """The place of the lowest total. A tie, to the cent, goes to the fewest machines."""
    return int((totals < totals.min() + HALF_A_CENT).argmax())


def cheapest_reserved(totals_at: Callable[[Floats], Floats], most: Floats) -> Floats:
    """For each fleet, how many setups to reserve, from 0 to `most`. A tie goes to the fewest.

    Each further one costs the same and saves less than the one before, so halving finds the last that pays.
    """
    low, high = np.zeros_like(most), most
    while (low < high).any():
        middle = (low + high) // 2
        pays = (totals_at(middle + 1) < totals_at(middle) - HALF_A_CENT) & (low < high)
        low, high = np.where(pays, middle + 1, low), np.where(pays, high, middle)
    return low


def lowest_totals(totals_at: Callable[[Floats], Floats], most: Floats, for_peak: Floats) -> Floats:
    """For each candidate, its lowest total with 1 to `most` machines.

    Each further machine is busy less than the one before, so a total has one valley, and a few probes
    narrow in on it. The count that ends all renting, `for_peak`, is tried too: there the storage bill stops.
    """
    low, high, each = np.ones(len(most)), most, np.arange(len(most))
    lowest: Floats = totals_at(np.clip(for_peak, 1, most))
    while True:
        counts = np.linspace(low, high, _PROBES).round()
        totals = totals_at(counts)
        lowest, best = lesser(lowest, totals.min(axis=0)), totals.argmin(axis=0)
        if (high - low).max() < _PROBES:
            return np.asarray(lowest)
        low, high = counts[np.maximum(best - 1, 0), each], counts[np.minimum(best + 1, _PROBES - 1), each]
