"""How many GPUs were in use, hour by hour, and what the log that says so left out."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from costcalc import limits
from costcalc.errors import Refusal, TooLarge
from costcalc.inputs.notes import Json
from costcalc.model.units import Floats

MAX_HOURS = limits.USAGE_YEARS * 8766  # with leap days
KINDS = ("hours", "series", "jobs", "sacct", "nvidia_smi", "bill")
PRICE_PAID = "The bill's GPU spend over its GPU-hours, after commitments and without tax."
_GAPS_LISTED = 20


class Skipped(NamedTuple):
    reason: str
    rows: int
    first_row: int


class Gap(NamedTuple):
    """A stretch that the log says nothing about. Its demand is unknown, not zero."""

    start: datetime.datetime | None  # None in a log that only numbers its hours
    hours: float


class Note(NamedTuple):
    code: str
    message: str


class Bill(NamedTuple):
    """What was paid for the GPUs, commitments counted once, without tax and promotional credit."""

    provider: str | None  # the id of the one with the most GPU-hours
    currency: str | None  # None if the bill does not say
    spend: float  # over `Usage.hours`
    gpu_hour_prices: dict[str, float]  # by the names in `Usage.by_gpu`, where the bill has a cost
    sets_rent: bool = False  # whether the answer rents at the price paid

    def converted(self, currency: str, rate: float) -> "Bill":
        prices = {name: price * rate for name, price in self.gpu_hour_prices.items()}
        return self._replace(currency=currency, spend=self.spend * rate, gpu_hour_prices=prices)


@dataclass(frozen=True, eq=False)
class Usage:
    """Demand in the hours that a log covers. Weigh every sum over `demand` by `covered`."""

    demand: Floats  # mean GPUs in use in the covered part of each hour; hours wholly in a gap are left out
    covered: Floats  # the share of each of those hours that the log covers: 1 but at its ends and gaps
    hour: Floats  # each hour's number, from 0 at the first, for a chart's axis; it jumps over gaps
    peak_gpus: float  # the most at any moment, which hourly means can hide
    kind: str  # one of KINDS
    start: datetime.datetime | None = None  # in UTC if the log gives zones, else on the log's own clock
    end: datetime.datetime | None = None
    rows_read: int = 0  # all rows below the header, the skipped ones included
    skipped: tuple[Skipped, ...] = ()
    gaps: tuple[Gap, ...] = ()  # the longest first, and at most a thousand
    gap_hours: float = 0.0
    notes: tuple[Note, ...] = ()
    # Hourly demand on each GPU that the log names, as logged; "" is the rest. Empty if none is named.
    by_gpu: dict[str, Floats] = field(default_factory=dict)
    bill: Bill | None = None
    peak_at: Callable[[dict[str, float]], float] | None = None  # of several types, given their speeds
    speeds: dict[str, float] = field(default_factory=dict)  # by which `demand` was brought to a reference
    logged: "Usage | None" = None  # the same before that

    def in_reference(self, speeds: Mapping[str, float]) -> "Usage":
        """In GPUs of a reference, given each type's speed over it. One with no speed counts one for one."""
        logged = self.logged or self
        own = {name: speeds.get(name, 1.0) for name in self.by_gpu}
        if not own:
            return self
        demand = np.sum([own[name] * hourly for name, hourly in self.by_gpu.items()], axis=0)
        peak_gpus = self.peak_at(own) if self.peak_at else logged.peak_gpus * max(own.values())
        return replace(self, demand=demand, peak_gpus=max(peak_gpus, demand.max()), speeds=own, logged=logged)

    @property
    def gpu_hours_by_gpu(self) -> dict[str, float]:
        """As logged, the most used first."""
        hours = {name: float(hourly @ self.covered) for name, hourly in self.by_gpu.items()}
        return dict(sorted(hours.items(), key=lambda item: -item[1]))

    @property
    def paid_per_gpu_hour(self) -> float | None:
        """For an hour of the GPU that `demand` counts. None unless a bill has a cost."""
        prices, hours = self.bill.gpu_hour_prices if self.bill else {}, self.gpu_hours_by_gpu
        priced = prices.keys() & hours.keys()
        work = sum(hours[name] * self.speeds.get(name, 1.0) for name in sorted(priced))
        return sum(hours[name] * prices[name] for name in sorted(priced)) / work if work else None

    @property
    def hours(self) -> float:
        return float(self.covered.sum())

    @property
    def gpu_hours(self) -> float:
        return float((self.demand * self.covered).sum())

    @property
    def peak_hour_gpus(self) -> float:
        return float(self.demand.max())

    def as_json(self) -> Json:
        """What was read, for an answer. The notes belong with its warnings."""
        logged, prices = self.logged or self, self.bill.gpu_hour_prices if self.bill else {}
        return {
            "kind": self.kind,
            "hours": _rounded(self.hours),
            "gpu_hours": _rounded(logged.gpu_hours),
            "mean_gpus": _rounded(logged.gpu_hours / self.hours),
            "peak_gpus": _rounded(logged.peak_gpus),
            "peak_hour_gpus": _rounded(logged.peak_hour_gpus),
            "start": _iso(self.start),
            "end": _iso(self.end),
            "rows_read": self.rows_read,
            "skipped": [skipped._asdict() for skipped in self.skipped],
            "gap_hours": _rounded(self.gap_hours),
            "gaps": [
                {"start": _iso(gap.start), "hours": _rounded(gap.hours)} for gap in self.gaps[:_GAPS_LISTED]
            ],
            "gpus": [
                {
                    "name": name or None,
                    "gpu_hours": _rounded(hours),
                    "relative_speed": _rounded(self.speeds.get(name, 1.0)),
                    "gpu_hour_price": _rounded(prices[name]) if name in prices else None,
                }
                for name, hours in self.gpu_hours_by_gpu.items()
            ],
            "reference_gpu_hours": _rounded(self.gpu_hours),
            "billed": round(self.bill.spend, 4) if self.bill else None,
            "provider": self.bill.provider if self.bill else None,
        }


def usage_from_hours(values: Sequence[float]) -> Usage:
    """From a list of the GPUs in use in each hour."""
    if not isinstance(values, list | tuple | np.ndarray) or not len(values):
        raise Refusal.of("usage", "Give a list of the GPUs in use in each hour, such as [2, 8, 0.5].")
    if len(values) > MAX_HOURS:
        raise TooLarge.of("usage", f"It covers over {limits.USAGE_YEARS} years. Send fewer hours.")
    for number, value in enumerate(values, 1):
        is_number = isinstance(value, int | float | np.number) and not isinstance(value, bool)
        if not is_number or not 0 <= value <= limits.GPUS:
            raise Refusal.of(
                "usage", f"Hour {number} is not a count of GPUs. Write a number from 0 to {limits.GPUS:,}."
            )
    demand = np.array(values, dtype=float)
    hour = np.arange(len(demand), dtype=float)
    return Usage(demand, np.ones_like(demand), hour, float(demand.max()), "hours", rows_read=len(demand))


def _rounded(value: float) -> float:
    return round(value, 4) if value >= 1 else float(f"{value:.4g}")


def _iso(moment: datetime.datetime | None) -> str | None:
    return moment.isoformat(timespec="seconds") if moment else None
