"""A demand that varies from hour to hour, to be shared between owned and rented setups.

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
    count: Numbers = 0  # of machines, where they are owned
    below: Numbers = 0.0  # the demand that other layers serve first, where setups are rented

    def capacity(self, speed: Numbers) -> Numbers:
        """The log's GPUs that one setup stands in for."""
        return self.size * where(self.batch, speed, 1.0)

    def owned(self, speed: Numbers) -> Duty:
        """A machine that is half used counts as busy half of the time."""
        each = self.capacity(speed)
        level = self.count * each
        hours = HOURS_PER_MONTH * (self.load.mean - self.load.excess(level)) / np.maximum(level, _TINY)
        return Duty(hours, waiting_hours=hours * each, count=self.count)

    def rented(self, speed: Numbers) -> Duty:
        """Whole setups for the highest hour, which is what a commitment must reserve."""
        each, excess = self.capacity(speed), self.load.excess(self.below)
        count = whole_units(self.load.peak - self.below, each)
        hours = HOURS_PER_MONTH * excess / (each * np.maximum(count, 1))
        return Duty(hours, count=count, share=excess / max(self.load.mean, _TINY))


def cheapest_count(totals: Floats) -> int:
    """The place of the lowest total. A tie, to the cent, goes to the fewest machines."""
    return int((totals < totals.min() + HALF_A_CENT).argmax())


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
