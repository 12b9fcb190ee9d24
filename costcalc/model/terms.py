"""The terms on which a setup is bought or rented, and its charges: the one place that names cost lines.

A term has the name of the request field that gives it. Charges are written without `if` on a figure, since
any may be an array of candidates or a workbook's formula.
"""

from typing import NamedTuple, Protocol

from costcalc.model.charges import Charge, lines_of
from costcalc.model.demand import Demand, Duty, Hours
from costcalc.model.due import (
    NEVER,
    AsRentFallsDue,
    AtEnd,
    EachTerm,
    InAdvance,
    Interest,
    Monthly,
    Once,
    Repaid,
    ThroughTerms,
    WrittenOff,
)
from costcalc.model.units import HOURS_PER_MONTH, Numbers, greater, is_finite, lesser, times, where

USUAL_CREDITS_MONTHS = 12

_MONTHLY = Monthly()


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
    credits: Numbers = 0.0
    credits_months: Numbers = USUAL_CREDITS_MONTHS


NO_RENT = Overflow()


def _credits(terms: "Overflow | RentTerms") -> Charge:
    note = "Negative: the rent that they pay."
    return Charge("credits", -terms.credits, AsRentFallsDue(terms.credits_months), note=note)


class BuyTerms(NamedTuple):
    system_price: Numbers = 0.0  # before the surcharge; under a lease it is not paid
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
    loan_rate: Numbers = 0.0
    loan_months: Numbers = 0  # 0: no loan
    down_payment: Numbers = 0.0
    lease_per_month: Numbers = 0.0
    lease_months: Numbers = 0  # 0: no lease
    buyout_price: Numbers = NEVER

    @property
    def outlay(self) -> Numbers:
        """The price with its surcharge."""
        return times(self.system_price, 1 + self.surcharge)

    @property
    def is_kept(self) -> Numbers:
        """Whether the machine is the user's in the end."""
        return (self.lease_months == 0) | is_finite(self.buyout_price)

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
        markup, lease_months, kept = 1 + self.surcharge, self.lease_months, self.is_kept
        price = times(
            where(lease_months == 0, self.system_price, where(kept, self.buyout_price, 0.0)), markup
        )
        loan = self.loan_rate, self.loan_months
        charges = [
            Charge(
                "purchase",
                price,
                Once(lease_months),
                deducted=WrittenOff(lease_months),
                note="With its surcharge. Under a lease, the buyout.",
            ),
            Charge("electricity", electricity, running, self.electricity_change_per_year),
            Charge("upkeep", self.upkeep_per_year / 12, running),
            Charge("colocation", self.power_w * self.colocation_per_kw_month / 1000, running),
            Charge(
                "overflow",
                self.overflow_rent(duty.left_hours),
                running,
                rent_change,
                note=overflow,
                rented=True,
            ),
            Charge(
                "overflow",
                self.overflow_rent(duty.waiting_hours),
                waiting,
                rent_change,
                note=wait,
                rented=True,
            ),
            Charge(
                "resale" if last is NEVER else "sale",
                where(kept, self.resale_value * (self.selling_cost - 1), 0.0),
                AtEnd(last, lease_months),
                note="Negative; less the selling cost.",
            ),
            Charge(
                "financing",
                times(price, where(self.loan_months > 0, 1 - self.down_payment, 0.0)),
                Repaid(*loan),
                deducted=Interest(*loan),
                note="A loan's repayments, less the sum borrowed.",
            ),
            Charge(
                "lease",
                self.lease_per_month * markup,
                InAdvance(lease_months, kept),
                note="With its surcharge.",
            ),
        ]
        if type(duty.count) is not int or duty.count != 1:
            charges = [each.times(duty.count) for each in charges]
        charges.append(_credits(self.overflow))
        return charges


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
    credits: Numbers = 0.0
    credits_months: Numbers = USUAL_CREDITS_MONTHS

    @property
    def spread_price(self) -> Numbers:
        """The hourly price, with the upfront price spread over its term."""
        return self.hourly_price + self.upfront_price / (greater(self.commitment_months, 1) * HOURS_PER_MONTH)

    def as_overflow(self, demand: Hours) -> Overflow:
        """Work bought at this setup's price, without its overhead, storage or egress."""
        return self.overflow_at(self.spread_price / demand.pace(self.relative_speed))

    def overflow_at(self, price: Numbers) -> Overflow:
        """Work bought at another price, on these terms otherwise."""
        return Overflow(price, self.price_change_per_year, self.surcharge, self.credits, self.credits_months)

    def duty(self, demand: Demand) -> Duty:
        return demand.rented(self.relative_speed)

    def running_hours(self, duty: Duty) -> Numbers:
        """Of one setup in a month, overhead included."""
        return times(duty.busy_hours, 1 + self.overhead_share)

    def billed_hours(self, duty: Duty) -> Numbers:
        return greater(self.running_hours(duty), HOURS_PER_MONTH * (self.commitment_months > 0))

    def charges(self, duty: Duty) -> list[Charge]:
        markup, term, change = 1 + self.surcharge, self.commitment_months, self.price_change_per_year
        all_setups = markup * duty.count
        return [
            Charge(
                "compute",
                times(self.billed_hours(duty) * self.hourly_price, all_setups),
                ThroughTerms(term),
                change,
                rented=True,
            ),
            Charge("upfront", self.upfront_price * all_setups, EachTerm(term), change, rented=True),
            Charge(
                "storage",
                self.storage_gb * self.storage_price * markup * (duty.count > 0),
                _MONTHLY,
                rented=True,
            ),
            Charge(
                "egress",
                self.egress_gb_per_month * self.egress_price * markup * duty.share,
                _MONTHLY,
                rented=True,
            ),
            _credits(self),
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
            Charge("reserved", monthly, ThroughTerms(term), change, note=note, rented=True),
            Charge("reserved", self.upfront_price * all_setups, EachTerm(term), change, rented=True),
        ]


RESERVED_LINES = lines_of(ReservedTerms().charges(Duty(0.0)))
BUY_LINES = lines_of(BuyTerms().charges(Duty(0.0)))
RENT_LINES = lines_of(RentTerms().charges(Duty(0.0)))
