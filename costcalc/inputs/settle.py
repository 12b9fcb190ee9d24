"""A request with its defaults filled in: the demand, the needs and the finance."""

import math
from dataclasses import dataclass, replace
from typing import Any

from costcalc.errors import Refusal
from costcalc.inputs.asked import Asked
from costcalc.inputs.needs import Job, Needs, needs_of, with_fitting_machine
from costcalc.inputs.site import sector_of
from costcalc.inputs.traffic import TRAFFIC_AMOUNTS, serving_needs, traffic_of
from costcalc.model.demand import Hours, Runs
from costcalc.model.depreciation import write_off_shares
from costcalc.model.due import Finance
from costcalc.model.traffic import Traffic
from costcalc.model.units import HOURS_PER_MONTH, HOURS_PER_WEEK
from pricing.gpus import Gpu, gpu_table
from pricing.hardware import prebuilt_prices

USUAL_UTILIZATION = 0.5  # for questions that need no amount of work

_FULL_TIME = {
    "utilization": 1.0,
    "hours_per_day": 24.0,
    "hours_per_week": HOURS_PER_WEEK,
    "hours_per_month": HOURS_PER_MONTH,
}
HOUR_AMOUNTS = (*_FULL_TIME, "hours_total")
AMOUNTS = (*HOUR_AMOUNTS, "train_tokens", *TRAFFIC_AMOUNTS)


@dataclass(eq=False)
class Inputs(Asked):
    """All that the search and the arithmetic start from."""

    finance: Finance
    demand: Hours
    needs: Needs
    sector: str | None  # None in older snapshots, where it follows each machine's kind
    runs: Runs | None = None  # what the demand's hours were worked out from
    traffic: Traffic | None = None  # where that is the work; `demand` is then its service hours

    def __post_init__(self) -> None:
        self.job: Job = self.needs.job
        self.reference: Gpu = gpu_table(self.catalog).rows[self.job.reference_gpu]
        # What a household pays on top of the catalog's prices.
        self.vat_rate = (self.place and self.place.vat_rate) or 0.0 if self.sector == "residential" else 0.0

    def with_needs(self, **needs: Any) -> "Inputs":
        return replace(self, needs=self.needs._replace(**needs))

    def at_any_speed(self) -> "Inputs":
        return self.with_needs(max_slowdown=math.inf, min_tokens_per_s=0.0)

    def at_stated_speed(self) -> "Inputs":
        """A list shows slow setups too, unless the user sets a limit."""
        slowdown = self.request.workload.max_slowdown or math.inf
        if self.runs:
            slowdown = self.needs.max_slowdown if self.request.workload.deadline_days else math.inf
        return self.with_needs(max_slowdown=slowdown, most_slowdown=slowdown)

    @property
    def gpu_hours(self) -> float:
        """Those of the reference setup, over the horizon."""
        return float(self.demand.hours_per_month * self.finance.horizon_months * self.job.reference_count)


def finance_of(asked: Asked) -> Finance:
    given, given_or = asked.request.finance, asked.notes.given_or
    horizon_months = given_or("finance.horizon_months", given.horizon_months, 36)
    discount_rate = given_or("finance.discount_rate", given.discount_rate, 0.0)
    tax_rate = given_or("finance.tax_rate", given.tax_rate, 0.0)
    if not tax_rate:
        return Finance(horizon_months, discount_rate)
    method = given_or("finance.depreciation", given.depreciation, "straight_line")
    years = (
        given_or("finance.depreciation_years", given.depreciation_years, 5)
        if method == "straight_line"
        else 0
    )
    return Finance(horizon_months, discount_rate, tax_rate, write_off_shares(method, years))


def _utilization(asked: Asked, horizon_months: int) -> float:
    workload = asked.request.workload
    for name, full_time in _FULL_TIME.items():
        if (amount := getattr(workload, name)) is not None:
            return float(amount / full_time)
    if workload.hours_total is None:
        return asked.notes.assume("workload.utilization", USUAL_UTILIZATION)
    calendar_hours = horizon_months * HOURS_PER_MONTH
    if workload.hours_total > calendar_hours:
        raise Refusal.of(
            "workload.hours_total",
            f"{workload.hours_total:,.0f} hours do not fit in {horizon_months} months ({calendar_hours:,.0f} "
            "hours). If these are GPU-hours, divide them by workload.gpu_count; "
            "or raise finance.horizon_months.",
        )
    return workload.hours_total / calendar_hours


def with_prebuilt_count(asked: Asked) -> Asked:
    """A machine that is named comes with its own number of GPUs."""
    if not asked.prebuilt or asked.request.buy.gpu_count or asked.request.workload.gpu_count:
        return asked
    cheapest = min(prebuilt_prices(asked.catalog, asked.prebuilt), key=lambda price: price.price)
    count = asked.notes.assume(
        "buy.gpu_count", cheapest.system_gpus, "catalog", cheapest.source, cheapest.date
    )
    return asked.with_fields(buy={"gpu_count": count})


def with_leased_price(asked: Asked, finance: Finance) -> Asked:
    """A lease is the user's own price for a whole machine. Its payments tell what kind of machine that is."""
    buy = asked.request.buy
    if buy.lease_per_month is None:
        return asked
    paid = buy.lease_per_month * (buy.lease_months or finance.horizon_months) + (buy.buyout_price or 0.0)
    return asked.with_fields(buy={"system_price": paid})


def settle(asked: Asked) -> Inputs:
    asked = with_prebuilt_count(asked)
    finance = finance_of(asked)
    asked = with_leased_price(asked, finance)
    if traffic := traffic_of(asked):
        return Inputs(
            **vars(asked),
            finance=finance,
            demand=Hours(traffic.hours_per_month, batch=False),
            needs=serving_needs(asked, traffic),
            sector=asked.request.site.sector or "commercial",  # a service is a business
            traffic=traffic,
        )
    asked = with_fitting_machine(asked)
    needs = needs_of(asked)
    demand = Hours(_utilization(asked, finance.horizon_months) * HOURS_PER_MONTH, needs.job.batch)
    sector = sector_of(asked, needs.job, asked.request.buy.gpu_count or needs.job.reference_count)
    return Inputs(**vars(asked), finance=finance, demand=demand, needs=needs, sector=sector)
