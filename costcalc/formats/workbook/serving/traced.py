"""The three sides for one traffic, priced by the model's own terms with input cells for their figures."""

from typing import Any

from costcalc.formats.workbook.calculation import Figure
from costcalc.formats.workbook.inputs import BLANK_IF, InputCells
from costcalc.formats.workbook.sides import (
    Live,
    LiveSide,
    Steps,
    name_rental_term,
    owning,
    renting,
    trace_finance,
    trace_terms,
)
from costcalc.formats.workbook.tracing import Formula
from costcalc.model.contest import BUY, RENT, all_setups
from costcalc.model.demand import Duty
from costcalc.model.traffic import MILLION, ApiTerms, Traffic
from costcalc.model.units import Numbers, is_finite, where
from costcalc.options.decision import Decision
from costcalc.options.option import Option

_OF_A_REQUEST = ("input_tokens", "output_tokens", "cached_share")
_LABELS = {
    "buy.system_price": "Price of one setup",
    "rent.hourly_price": "Hourly rent of one setup",
    "rent.overflow_price": "Rent until delivery, in all",
}
# An API alone is an answer too.
_BLANK_IF = {
    **dict.fromkeys(("buy.system_price", "rent.hourly_price"), BLANK_IF["api.input_price"]),
    "rent.overflow_price": f"OR(can_buy=0,{BLANK_IF['rent.overflow_price']})",
}
_FIXED_RENT = "It does not follow the traffic. Empty it, and the rented setups serve until delivery."


class LiveTraffic(Traffic):
    def replicas(self, speed: Numbers) -> Numbers:
        """A missing side has no capacity to divide by."""
        return where(speed > 0, super().replicas(speed), 1)


def setups_of(decision: Decision) -> dict[str, Option[Any, Any] | None]:
    return {BUY: decision.purchase, RENT: decision.rental}


def setup_sizes(decision: Decision) -> list[Figure]:
    note = "As answered. Prices, power, busy hours and billed hours are for one setup."
    rooms = {side: each.setup.replicas if each else 1 for side, each in setups_of(decision).items()}
    return [
        Figure(f"{side}_room", f"Replicas in one setup, to {side}", f"={room}", "whole", note)
        for side, room in rooms.items()
    ]


def trace_traffic(inputs: InputCells, steps: Steps) -> Traffic:
    """Traffic is an input in the request's unit, so that other service hours do what they do there."""
    cells = {name: inputs.cell(f"workload.{name}") for name in Traffic._fields[1:-1]}
    if inputs.request.workload.requests_per_day is None:
        per_day = inputs.cell("workload.requests_per_s") * 3600 * cells["service_hours_per_day"]
        steps.name("requests_per_day", "Requests a day", per_day)
    else:
        inputs.cell("workload.requests_per_day")
    traffic = LiveTraffic(Formula("requests_per_day"), **cells)
    steps.name("mean_rate", "Requests a second in service hours", traffic.requests_per_s, "factor")
    steps.name("work_hours", "Service hours a month", traffic.hours_per_month)
    steps.name("requests_per_month", "Requests a month", traffic.requests_per_month)
    tokens = traffic.requests_per_month * (traffic.input_tokens + traffic.output_tokens) / MILLION
    steps.name("million_tokens", "Millions of tokens a month, in and out", tokens)
    note = "An owned replica is busy while a request is in flight."
    steps.name("in_flight", "Requests at once, in the mean", traffic.in_flight, note=note)
    return traffic


def trace_setups(
    decision: Decision, side: str, key: str, terms: Any, traffic: Traffic, inputs: InputCells, steps: Steps
) -> Duty:
    """The capacity is the input, and the setups follow. The cell `key_room` has the replicas in one."""
    del inputs.live[f"{side}.relative_speed"]
    option, packed = setups_of(decision)[side], traffic.packed(Formula(f"{key}_room"))
    capacity = inputs.cell(f"{side}.capacity_requests_per_s", option and option.speed)
    duty: Duty = terms._replace(relative_speed=capacity).duty(packed)
    note = "For the peak, rounded up, and the spares. 1 while the capacity is empty."
    steps.name(f"{key}_replicas", f"Replicas, to {side}", packed.replicas(capacity), "whole", note)
    steps.name(f"{key}_setups", f"Setups, to {side}", duty.count, "whole")
    return duty._replace(count=Formula(f"{key}_setups"), left_hours=Formula("0"))


def trace_api(
    decision: Decision, traffic: Traffic, inputs: InputCells, steps: Steps, prefix: str = ""
) -> ApiTerms:
    best = decision.api.best
    api: ApiTerms = inputs.terms(ApiTerms, best and best.terms, "api")
    if inputs.live["api.cached_input_price"].origin == "default":
        inputs.leave_empty("api.cached_input_price")
    cached = where(is_finite(api.cached_input_price), api.cached_input_price, api.input_price)
    steps.name(f"{prefix}cached_price", "Price of a million cached tokens", cached, "price")
    return api._replace(cached_input_price=cached, **{name: getattr(traffic, name) for name in _OF_A_REQUEST})


def _calling(decision: Decision, traffic: Traffic, inputs: InputCells, steps: Steps) -> LiveSide:
    api = trace_api(decision, traffic, inputs, steps)
    return steps.side("api", "The API", api.charges(api.duty(traffic)))


def trace_serving(decision: Decision, inputs: InputCells) -> Live:
    (buy, rent), steps = trace_terms(decision, inputs), Steps()
    if decision.rental is None:  # a price that was given may have been turned down
        inputs.leave_empty("rent.hourly_price")
    inputs.labels = _LABELS
    inputs.blank_if |= _BLANK_IF
    steps.name("can_api", "There is an API", where(is_finite(Formula("input_price")), 1, 0), "whole")
    finance, traffic = trace_finance(inputs, steps), trace_traffic(inputs, steps)
    bought = trace_setups(decision, BUY, BUY, buy, traffic, inputs, steps)
    rented = trace_setups(decision, RENT, RENT, rent, traffic, inputs, steps)
    name_rental_term(rent, steps)
    work = steps.taken()
    sides = (
        owning(buy, bought, all_setups(rent, rented.count), inputs, steps),
        renting(rent, rented, steps),
        _calling(decision, traffic, inputs, steps),
    )
    if (waiting := inputs.live["rent.overflow_price"]).origin:
        inputs.live["rent.overflow_price"] = waiting._replace(source=f"{waiting.source}\n{_FIXED_RENT}")
    return Live(work, sides, finance, steps.names, [])
