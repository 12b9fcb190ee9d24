"""Requests to a model as a demand, and the terms of an API that bills their tokens. No `if` on a figure."""

from typing import NamedTuple

from numpy import ceil, ndarray

from costcalc.model.charges import Charge, lines_of
from costcalc.model.demand import Demand, Duty
from costcalc.model.due import Monthly
from costcalc.model.units import HOURS_PER_MONTH, Numbers, greater, lesser

MILLION = 1e6
_NOISE = 1e-9  # a peak that just fills three replicas must not take a fourth
_MONTHLY = Monthly()


def _rounded_up(number: Numbers) -> Numbers:
    return ceil(number - _NOISE) if type(number) is ndarray else -((_NOISE - number) // 1)


class Traffic(NamedTuple):
    """A setup's `speed` is here the requests a second that one of its replicas takes."""

    requests_per_day: Numbers
    service_hours_per_day: Numbers
    input_tokens: Numbers
    output_tokens: Numbers
    cached_share: Numbers
    peak_factor: Numbers
    spare_replicas: Numbers
    min_tokens_per_s: Numbers
    replicas_per_setup: Numbers = 1

    @property
    def requests_per_s(self) -> Numbers:
        """The mean in service hours."""
        return self.requests_per_day / (self.service_hours_per_day * 3600)

    @property
    def hours_per_month(self) -> Numbers:
        return HOURS_PER_MONTH * self.service_hours_per_day / 24

    @property
    def requests_per_month(self) -> Numbers:
        return self.requests_per_day * HOURS_PER_MONTH / 24

    @property
    def in_flight(self) -> Numbers:
        """Requests at once, in the mean."""
        return self.requests_per_s * self.output_tokens / self.min_tokens_per_s

    def packed(self, replicas_per_setup: Numbers) -> "Traffic":
        return self._replace(replicas_per_setup=replicas_per_setup)

    def replicas(self, speed: Numbers) -> Numbers:
        return greater(_rounded_up(self.requests_per_s * self.peak_factor / speed), 1) + self.spare_replicas

    def setups(self, replicas: Numbers) -> Numbers:
        return _rounded_up(replicas / self.replicas_per_setup)

    def owned(self, speed: Numbers) -> Duty:
        """A replica is busy while a request is in flight. Room for one that is not needed stays idle."""
        replicas, hours = self.replicas(speed), self.hours_per_month
        count = self.setups(replicas)
        busy_share = lesser(self.in_flight, replicas) / (count * self.replicas_per_setup)
        return Duty(hours * busy_share, waiting_hours=hours / count, count=count)

    def rented(self, speed: Numbers) -> Duty:
        return Duty(self.hours_per_month, count=self.setups(self.replicas(speed)))


class ApiTerms(NamedTuple):
    input_price: Numbers = 0.0  # each for a million tokens
    cached_input_price: Numbers = 0.0
    output_price: Numbers = 0.0
    price_change_per_year: Numbers = 0.0
    surcharge: Numbers = 0.0
    input_tokens: Numbers = 0.0  # of one request
    output_tokens: Numbers = 0.0
    cached_share: Numbers = 0.0
    relative_speed: Numbers = 1.0

    def duty(self, demand: Demand) -> Duty:
        """What it counts are requests."""
        assert isinstance(demand, Traffic)
        return Duty(demand.hours_per_month, count=demand.requests_per_month)

    def charges(self, duty: Duty) -> list[Charge]:
        millions, change = duty.count * (1 + self.surcharge) / MILLION, self.price_change_per_year
        cached_tokens = self.input_tokens * self.cached_share
        return [
            Charge(
                "input",
                millions * (self.input_tokens - cached_tokens) * self.input_price,
                _MONTHLY,
                change,
                note="The input that is not cached.",
            ),
            Charge("cached_input", millions * cached_tokens * self.cached_input_price, _MONTHLY, change),
            Charge("output", millions * self.output_tokens * self.output_price, _MONTHLY, change),
        ]


API_LINES = lines_of(ApiTerms().charges(Duty(0.0)))
