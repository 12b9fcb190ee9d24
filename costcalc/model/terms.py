"""The terms on which a setup is bought or rented, and its charges: the one place that names cost lines.

A term has the name of the request field that gives it. Charges are written without `if` on a figure, since
any may be an array of candidates or a workbook's formula.
"""

from dataclasses import replace
from typing import NamedTuple, Protocol

from costcalc.model.charges import Charge, lines_of
from costcalc.model.demand import Demand, Duty, Hours
from costcalc.model.due import NEVER, AtEnd, EachTerm, Monthly, Once, ThroughTerms, WrittenOff
from costcalc.model.units import HOURS_PER_MONTH, Numbers, greater, lesser

_TODAY, _WRITTEN_OFF, _MONTHLY = Once(), WrittenOff(), Monthly()


class Terms(Protocol):
    """The figures from which an option's charges follow."""

    @property
    def relative_speed(self) -> Numbers: ...

    def duty(self, demand: Demand) -> Duty: ...

    def charges(self, duty: Duty) -> list[Charge]: ...


class Overflow(NamedTuple):
    """The rent for work that an owned machine cannot take."""

    price: Numbers = 0.0  # for one hour of the work
    price_change_per_year: Numbers = 0.0
    surcharge: Numbers = 0.0


NO_RENT = Overflow()


class BuyTerms(NamedTuple):
    system_price: Numbers = 0.0  # before the surcharge
    relative_speed: Numbers = 1.0
    power_w: Numbers = 0.0  # at the wall
    idle_power_w: Numbers = 0.0
    upkeep_per_year: Numbers = 0.0
    resale_value: Numbers = 0.0
    selling_cost: Numbers = 0.0
    pue: Numbers = 1.0
    colocation_per_kw_month: Numbers = 0.0
    electricity_change_per_year: Numbers = 0.0
    electricity_price: Numbers = 0.0
    surcharge: Numbers = 0.0
    lead_time_months: Numbers = 0
    overflow: Overflow = NO_RENT

    @property
    def outlay(self) -> Numbers:
        """The price with its surcharge."""
        return self.system_price * (1 + self.surcharge)

    def duty(self, demand: Demand) -> Duty:
        return demand.owned(self.relative_speed)

    def energy_kwh(self, duty: Duty) -> Numbers:
        """Bought for one setup in a month, cooling included."""
        idle_hours = HOURS_PER_MONTH - duty.busy_hours
        return (self.power_w * duty.busy_hours + self.idle_power_w * idle_hours) * (self.pue / 1000)

    def overflow_rent(self, hours: Numbers) -> Numbers:
        return hours * (self.overflow.price * (1 + self.overflow.surcharge))

    def charges(self, duty: Duty) -> list[Charge]:
        last, rent_change = duty.last_month, self.overflow.price_change_per_year
        running = Monthly(self.lead_time_months + 1, last)
        waiting = Monthly(1, lesser(self.lead_time_months, last))
        electricity = self.energy_kwh(duty) * self.electricity_price
        overflow = "Work rented because the machine is full or has not arrived."
        wait = "All the work, until the machine arrives."
        charges = [
            Charge("purchase", self.outlay, _TODAY, deducted=_WRITTEN_OFF, note="With its surcharge."),
            Charge("electricity", electricity, running, self.electricity_change_per_year),
            Charge("upkeep", self.upkeep_per_year / 12, running),
            Charge("colocation", self.power_w * self.colocation_per_kw_month / 1000, running),
            Charge("overflow", self.overflow_rent(duty.left_hours), running, rent_change, note=overflow),
            Charge("overflow", self.overflow_rent(duty.waiting_hours), waiting, rent_change, note=wait),
            Charge(
                "resale" if last is NEVER else "sale",
                self.resale_value * (self.selling_cost - 1),
                AtEnd(last),
                note="Negative; less the selling cost.",
            ),
        ]
        if type(duty.count) is int and duty.count == 1:
            return charges
        return [replace(charge, amount=charge.amount * duty.count) for charge in charges]


class RentTerms(NamedTuple):
    hourly_price: Numbers = 0.0  # the whole setup, without the upfront price
    relative_speed: Numbers = 1.0
    upfront_price: Numbers = 0.0
    commitment_months: Numbers = 0
    overhead_share: Numbers = 0.0
    storage_gb: Numbers = 0.0
    storage_price: Numbers = 0.0
    egress_gb_per_month: Numbers = 0.0
    egress_price: Numbers = 0.0
    price_change_per_year: Numbers = 0.0
    surcharge: Numbers = 0.0

    @property
    def spread_price(self) -> Numbers:
        """The hourly price, with the upfront price spread over its term."""
        return self.hourly_price + self.upfront_price / (greater(self.commitment_months, 1) * HOURS_PER_MONTH)

    def as_overflow(self, demand: Hours) -> Overflow:
        """Work bought at this setup's price, without its overhead, storage or egress."""
        price = self.spread_price / demand.pace(self.relative_speed)
        return Overflow(price, self.price_change_per_year, self.surcharge)

    def duty(self, demand: Demand) -> Duty:
        return demand.rented(self.relative_speed)

    def running_hours(self, duty: Duty) -> Numbers:
        """Of one setup in a month, overhead included."""
        return duty.busy_hours * (1 + self.overhead_share)

    def billed_hours(self, duty: Duty) -> Numbers:
        return greater(self.running_hours(duty), HOURS_PER_MONTH * (self.commitment_months > 0))

    def charges(self, duty: Duty) -> list[Charge]:
        markup, term, change = 1 + self.surcharge, self.commitment_months, self.price_change_per_year
        all_setups = markup * duty.count
        return [
            Charge(
                "compute",
                self.billed_hours(duty) * self.hourly_price * all_setups,
                ThroughTerms(term),
                change,
            ),
            Charge("upfront", self.upfront_price * all_setups, EachTerm(term), change),
            Charge("storage", self.storage_gb * self.storage_price * markup * (duty.count > 0), _MONTHLY),
            Charge("egress", self.egress_gb_per_month * self.egress_price * markup * duty.share, _MONTHLY),
        ]


class ReservedTerms(NamedTuple):
    """A fleet's setups that are paid for every hour. Like owned ones they stay on, so bear no overhead."""

    hourly_price: Numbers = 0.0
    relative_speed: Numbers = 1.0
    upfront_price: Numbers = 0.0
    commitment_months: Numbers = 0
    price_change_per_year: Numbers = 0.0
    surcharge: Numbers = 0.0

    def duty(self, demand: Demand) -> Duty:
        return demand.owned(self.relative_speed)

    def charges(self, duty: Duty) -> list[Charge]:
        term, change = self.commitment_months, self.price_change_per_year
        all_setups, note = (1 + self.surcharge) * duty.count, "Reserved setups, their upfront price included."
        monthly = HOURS_PER_MONTH * self.hourly_price * all_setups
        return [
            Charge("reserved", monthly, ThroughTerms(term), change, note=note),
            Charge("reserved", self.upfront_price * all_setups, EachTerm(term), change),
        ]


RESERVED_LINES = lines_of(ReservedTerms().charges(Duty(0.0)))
BUY_LINES = lines_of(BuyTerms().charges(Duty(0.0)))
RENT_LINES = lines_of(RentTerms().charges(Duty(0.0)))
