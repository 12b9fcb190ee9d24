"""When a charge falls due. Month 0 is the day of the decision; any other is that month's end.

Each kind says only what it pays in a month. Totals, cash flows and the workbook's formulas all follow from
that, so it is written without `if`: the month and every field may be an array or a formula.
"""

import math
from typing import NamedTuple, Protocol

import numpy as np

from costcalc.model.units import Numbers, greater, lesser, where

NEVER = math.inf

_NO_INTEREST = 1e-8  # below this rate, the formula for level payments would be mostly rounding


class Finance(NamedTuple):
    horizon_months: int
    discount_rate: float = 0.0
    tax_rate: float = 0.0
    write_off_shares: tuple[float, ...] = ()  # of a purchase, year by year

    def written_off(self, years: Numbers) -> Numbers:
        """The share of a purchase that is written off after so many whole years."""
        return np.cumsum((0.0, *self.write_off_shares)).take(years, mode="clip")


def price_year(month: Numbers) -> Numbers:
    """How many yearly price changes have taken effect in `month`."""
    return greater(month - 1, 0) // 12


def paid_months(horizon_months: Numbers, term_months: Numbers) -> Numbers:
    """Months of rent paid: a term once begun is paid in full."""
    term = greater(term_months, 1)
    return (horizon_months + term - 1) // term * term


class Payment(NamedTuple):
    times: Numbers  # the multiple of the charge's amount
    price_year: Numbers = 0  # whose price applies


class Due(Protocol):
    def __hash__(self) -> int: ...

    @property
    def accrues(self) -> bool:
        """Whether it builds up over the month, rather than falls due at one moment."""

    def payment(self, month: Numbers, finance: Finance) -> Payment: ...


class Once(NamedTuple):
    """In one month, unless that is past the horizon."""

    month: Numbers = 0

    @property
    def accrues(self) -> bool:
        return False

    def payment(self, month: Numbers, finance: Finance) -> Payment:
        return Payment((month == self.month) & (month <= finance.horizon_months))


class AtEnd(NamedTuple):
    """At the horizon, or in the month `last` if that comes first."""

    last: Numbers = NEVER
    not_before: Numbers = 0  # with an earlier end, it never falls due

    @property
    def accrues(self) -> bool:
        return False

    def payment(self, month: Numbers, finance: Finance) -> Payment:
        return Payment((month == lesser(self.last, finance.horizon_months)) & (month >= self.not_before))


class Monthly(NamedTuple):
    """In the months `first` to `last`, and never past the horizon."""

    first: Numbers = 1
    last: Numbers = NEVER

    @property
    def accrues(self) -> bool:
        return True

    def payment(self, month: Numbers, finance: Finance) -> Payment:
        last = lesser(self.last, finance.horizon_months)
        return Payment((month >= self.first) & (month <= last), price_year(month))


class ThroughTerms(NamedTuple):
    """Each month, in terms that renew until the horizon is covered. A term keeps its first month's price."""

    term_months: Numbers  # 0: month by month

    @property
    def accrues(self) -> bool:
        return True

    def payment(self, month: Numbers, finance: Finance) -> Payment:
        term_start = month - (month - 1) % greater(self.term_months, 1)
        return Payment((month >= 1) & (term_start <= finance.horizon_months), price_year(term_start))


class EachTerm(NamedTuple):
    """As each term starts."""

    term_months: Numbers  # 0: never

    @property
    def accrues(self) -> bool:
        return False

    def payment(self, month: Numbers, finance: Finance) -> Payment:
        starts = (self.term_months > 0) & (month % greater(self.term_months, 1) == 0)
        return Payment(starts & (month < finance.horizon_months), month // 12)


class WrittenOff(NamedTuple):
    """When a purchase is deducted: a share at each whole year's end, and the book value at the horizon."""

    bought: Numbers = 0  # the month from which the years count

    @property
    def accrues(self) -> bool:
        return False

    def payment(self, month: Numbers, finance: Finance) -> Payment:
        def by(end: Numbers) -> Numbers:
            years = greater(end - self.bought, 0) // 12
            return where(end >= finance.horizon_months, 1.0, finance.written_off(years))

        return Payment((by(month) - by(month - 1)) * (self.bought <= finance.horizon_months))


def _owed(rate: Numbers, months: Numbers, month: Numbers, finance: Finance) -> Numbers:
    """The share of a loan with level payments that is owed after `month`. Nothing is, from the horizon on."""
    growth, bears_interest = 1 + rate / 12, rate > _NO_INTEREST
    left = where(bears_interest, growth**months - growth**month, months - month)
    whole = where(bears_interest, growth**months - 1, months)
    return where((month >= 0) & (month < lesser(months, finance.horizon_months)), left / whole, 0.0)


class Repaid(NamedTuple):
    """A loan: it comes in today and goes back in level payments, or what is left of it at the horizon."""

    rate: Numbers  # a year; a twelfth of it is charged each month
    months: Numbers

    @property
    def accrues(self) -> bool:
        return False

    def payment(self, month: Numbers, finance: Finance) -> Payment:
        before, after = (_owed(*self, end, finance) for end in (month - 1, month))
        return Payment(before * (1 + self.rate / 12) - after)


class Interest(NamedTuple):
    """The interest within the payments of `Repaid`."""

    rate: Numbers
    months: Numbers

    @property
    def accrues(self) -> bool:
        return False

    def payment(self, month: Numbers, finance: Finance) -> Payment:
        return Payment(_owed(*self, month - 1, finance) * (self.rate / 12))


class InAdvance(NamedTuple):
    """As each month of a term starts. Unless it is the only one, terms renew until the horizon is covered."""

    term_months: Numbers
    only_term: Numbers

    @property
    def accrues(self) -> bool:
        return False

    def payment(self, month: Numbers, finance: Finance) -> Payment:
        renewed = paid_months(finance.horizon_months, self.term_months)
        return Payment(month < where(self.only_term, self.term_months, renewed))


class AsRentFallsDue(NamedTuple):
    """A sum that pays the `rented` charges beside it, until it is used up or the month `last` ends.

    Its payment says only whether it may be drawn on. How much is, follows from their running total.
    """

    last: Numbers

    @property
    def accrues(self) -> bool:
        return False

    def payment(self, month: Numbers, finance: Finance) -> Payment:
        return Payment(month <= self.last)
