"""The work to be done, in the user's terms, and what it asks of a setup."""

from typing import NamedTuple, Protocol

from costcalc.model.due import NEVER
from costcalc.model.units import HOURS_PER_MONTH, Numbers, lesser, where


class Duty(NamedTuple):
    """What a demand asks of one kind of setup in a month. Work is in the demand's own hours."""

    busy_hours: Numbers  # of each setup
    left_hours: Numbers = 0.0  # the work that each leaves over, to be rented
    waiting_hours: Numbers = 0.0  # the work that is rented in place of each, until it arrives
    count: Numbers = 1  # of setups
    share: Numbers = 1.0  # of all the work
    last_month: Numbers = NEVER  # after which the setups are given up


class Demand(Protocol):
    """`speed` is a setup's throughput over the reference setup's, or an array of candidates'."""

    def owned(self, speed: Numbers) -> Duty: ...

    def rented(self, speed: Numbers) -> Duty: ...


class Hours(NamedTuple):
    """So many busy hours on the reference setup."""

    hours_per_month: Numbers
    batch: Numbers = True  # the work is fixed; otherwise the hours are

    @property
    def utilization(self) -> Numbers:
        return self.hours_per_month / HOURS_PER_MONTH

    def pace(self, speed: Numbers) -> Numbers:
        """Hours of the work that a setup of this speed gets through in one hour."""
        return where(self.batch, speed, 1.0)

    def owned(self, speed: Numbers) -> Duty:
        pace = self.pace(speed)
        done_hours = lesser(self.hours_per_month, HOURS_PER_MONTH * pace)
        return Duty(done_hours / pace, self.hours_per_month - done_hours, self.hours_per_month)

    def rented(self, speed: Numbers) -> Duty:
        """In the cloud a month may have more than 730 hours: several setups then run side by side."""
        return Duty(self.hours_per_month / self.pace(speed))


class Runs(NamedTuple):
    """Training runs within the horizon, which come to so many `Hours`."""

    tokens: Numbers  # of one
    count: Numbers
    reference_tokens_per_s: Numbers
    deadline_days: float

    def days(self, speed: Numbers) -> Numbers:
        """Of one run."""
        return self.tokens / (speed * self.reference_tokens_per_s) / 86_400

    def hours(self, horizon_months: Numbers) -> Hours:
        return Hours(self.count * self.tokens / self.reference_tokens_per_s / 3600 / horizon_months)
