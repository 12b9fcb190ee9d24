"""The inputs that sensitivity and risk move, and the fields that give each one's range."""

from typing import NamedTuple

from costcalc import limits
from costcalc.inputs.fields import Fields, Quantity
from costcalc.inputs.group import Group
from costcalc.model.uncertainty import HORIZON, OF_RUNS


class Input(NamedTuple):
    field: str
    lowest: float
    highest: float


INPUTS = {
    "utilization": Input("workload.utilization", 0.0, 1.0),
    "hourly_price": Input("rent.hourly_price", 0.0, limits.MONEY),
    "upfront_price": Input("rent.upfront_price", 0.0, limits.MONEY),
    "price_change_per_year": Input("rent.price_change_per_year", -0.99, 1.0),
    "system_price": Input("buy.system_price", 0.0, limits.MONEY),
    "electricity_price": Input("site.electricity_price", 0.0, limits.MONEY),
    "resale_value": Input("buy.resale_value", 0.0, limits.MONEY),
    "buy_speed": Input("buy.relative_speed", 1e-6, 1e6),
    "rent_speed": Input("rent.relative_speed", 1e-6, 1e6),
    HORIZON: Input("finance.horizon_months", 1, limits.HORIZON_MONTHS),
    "train_tokens": Input("workload.train_tokens", 1.0, 1e16),
    "buy_tokens_per_s": Input("buy.tokens_per_s", 0.001, 1e12),
    "rent_tokens_per_s": Input("rent.tokens_per_s", 0.001, 1e12),
    "lease_per_month": Input("buy.lease_per_month", 0.0, limits.MONEY),
}
HOURS_INPUTS = (*OF_RUNS, *OF_RUNS.values())
TRAFFIC_INPUTS = {
    "requests_per_day": Input("workload.requests_per_day", 1e-6, 1e11),
    "api_input_price": Input("api.input_price", 0.0, limits.MONEY),
    "api_output_price": Input("api.output_price", 0.0, limits.MONEY),
    "api_price_change_per_year": Input("api.price_change_per_year", -0.99, 1.0),
    "buy_capacity": Input("buy.capacity_requests_per_s", 1e-6, 1e6),
    "rent_capacity": Input("rent.capacity_requests_per_s", 1e-6, 1e6),
}
ALL_INPUTS = INPUTS | TRAFFIC_INPUTS
SERVING_INPUTS = {name: moved for name, moved in ALL_INPUTS.items() if name not in HOURS_INPUTS}


def range_ends(**groups: type[Group]) -> Fields:
    """A low and a high field for each input, with the unit and limits of the field that it moves."""
    ends = {}
    for name, moved in ALL_INPUTS.items():
        group, _, member = moved.field.partition(".")
        like = groups[group].FIELDS[member]
        assert isinstance(like, Quantity)
        for end in ("low", "high"):
            ends[f"{name}_{end}"] = like.reworded(
                f"{like.label}, {end}", f"The {end} value of {moved.field}."
            )
    return ends
