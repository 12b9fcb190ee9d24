"""The fields of a fleet question, and the shape of its answer."""

from collections.abc import Iterator
from typing import Any

from marshmallow import Schema, ValidationError

from costcalc import limits
from costcalc.errors import FieldError, Refusal, TooLarge
from costcalc.hardware.for_rent import COMMITTED
from costcalc.inputs.fields import Choice, Field, Fields, share
from costcalc.inputs.notes import Json
from costcalc.inputs.request import IN_HOURS, RESERVED
from costcalc.inputs.settle import AMOUNTS
from costcalc.inputs.usage import KINDS as LOG_KINDS
from costcalc.inputs.usage import MAX_HOURS, Usage, usage_from_hours
from costcalc.model.terms import BUY_LINES, RENT_LINES, RESERVED_LINES
from costcalc.schemas.compare_answer import Side
from costcalc.schemas.form import Form
from costcalc.schemas.parts import costs, flag, integer, many, number, one, series, text, word
from costcalc.schemas.rules import CONSISTENT
from costcalc.schemas.shapes import Answer, OfPurchase, OfRental

_LONGEST_COLUMNS = 2000


class HourlyUsage(Field[Usage]):
    def __init__(self) -> None:
        items = {"type": "number", "minimum": 0, "maximum": limits.GPUS}
        described = {"type": "array", "items": items, "minItems": 1, "maxItems": MAX_HOURS}
        super().__init__("Usage log", "The GPUs in use, hour by hour.", described)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Usage:
        try:
            return usage_from_hours(value)
        except TooLarge:
            raise
        except Refusal as refusal:
            raise ValidationError(refusal.errors[0].message) from None


class ColumnNames(Field[tuple[str, ...]]):
    """Unlike other lists, it keeps repeats and empty places: each stands for a column."""

    def __init__(self, label: str, description: str) -> None:
        super().__init__(label, description, {"type": "string", "maxLength": _LONGEST_COLUMNS})

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> tuple[str, ...]:
        if isinstance(value, list | tuple) and all(isinstance(name, str) for name in value):
            value = ",".join(value)
        if not isinstance(value, str) or len(value) > _LONGEST_COLUMNS:
            raise ValidationError(
                "Give the columns' names in order, with commas between: timestamp,-,gpus_in_use."
            )
        return tuple(value.replace(";", ",").replace("|", ",").split(","))


READING: Fields = {
    "usage_columns": ColumnNames(
        "The log's columns", "The log's columns in order, in place of its header; - for one to ignore."
    ),
    "busy_threshold": share(
        "Busy above",
        "In a log of utilization, a GPU is in use while its utilization is above this. Default 0.",
        below=True,
    ),
    "date_order": Choice(
        "Date order", "For a log whose dates do not settle it.", ("day_first", "month_first")
    ),
}


def _fleet(given: Json) -> Iterator[FieldError]:
    if "usage" in given:
        for name in filter(given.__contains__, READING):
            yield FieldError(name, "This says how to read a log, and usage is a list. Leave it out.")
    if "rent.overflow_price" in given and given.get("buy.lead_time_months", 0) == 0:
        yield FieldError(
            "rent.overflow_price",
            "In a fleet this prices only the lead time. For the peaks, give rent.hourly_price.",
        )


def _reserved(given: Json) -> Iterator[FieldError]:
    plans = given.get("rent.plans") or ()
    quoted = not given.keys().isdisjoint(("rent.reserved_hourly_price", "rent.reserved_upfront_price"))
    for name in ("rent.reserved_gpu_count", "rent.reserved_relative_speed"):
        if name in given and not quoted:
            yield FieldError(name, "This describes your own reservation. Give rent.reserved_hourly_price.")
    wishes = [name for name in ("rent.reserved_months", "rent.reserved_gpu") if name in given]
    if not quoted and not wishes:
        return
    if given.get("rent.commitment_months"):
        yield FieldError(
            "rent.commitment_months",
            "Beside a reservation the rest is rented with no term. Give rent.reserved_months alone.",
        )
    elif set(plans) == {COMMITTED}:
        yield FieldError("rent.plans", "Beside a reservation the rest is rented with no term. Add on_demand.")
    elif not quoted and COMMITTED not in plans:
        yield FieldError(
            wishes[0],
            "Say what is reserved: give rent.reserved_hourly_price, or rent.plans=on_demand,committed.",
        )


FORM = Form(
    {
        "usage": HourlyUsage(),
        **READING,
        **{name: field for name, field in IN_HOURS.items() if name.removeprefix("workload.") not in AMOUNTS},
        **RESERVED,
    },
    (_fleet, _reserved, *CONSISTENT),
)


FleetCosts = costs(
    "FleetCosts",
    BUY_LINES
    | RENT_LINES
    | RESERVED_LINES
    | {"overflow": "The machines' share of the work, rented until they arrive."},
)


class _Setup(Side):
    class Meta:
        exclude = ("tokens_per_s", "total", "per_gpu_hour")

    gpu_count = integer("In one machine or rented setup.")
    relative_speed = number("GPU for GPU, against those of the log.")
    gpu_hours = number("Worked over the horizon, by the whole fleet.")


class FleetMachine(OfPurchase, _Setup):
    price = number("Of one machine, with its surcharge. Of a lease: one term's payments and the buyout.")
    power_w = number("Of one machine, at the wall, while busy.")
    utilization = number("Of the owned machines; null if there are none.", null=True)
    energy_kwh = number("Of the whole fleet over the horizon, cooling included.")


class FleetOffer(OfRental, _Setup):
    provider_name = text(null=True)
    marketplace = flag()
    hourly_price = number("Of one rented setup, without the upfront price.")
    upfront_price = number("Of one rented setup, due as each term starts.")
    commitment_months = integer()
    gpu_hour_price = number("Of one rented GPU, with the upfront price spread over its term.")


class FleetRental(FleetOffer):
    from_bill = flag("Whether the price is the one that the bill paid.")


class DemandScenario(Schema):
    demand_factor = number("On every hour of the log.")
    own_gpus = integer("The best count at that demand.")
    reserved_gpus = integer()
    total = number("With those counts.")
    rent_all_total = number()
    planned_total = number("At that demand, with the counts that the answer advises.")


class SkippedRows(Schema):
    reason = text()
    rows = integer()
    first_row = integer()


class UsageGap(Schema):
    start = text(null=True)
    hours = number()


class LoggedGpu(Schema):
    name = text("As the log has it; null for rows that name none.", null=True)
    gpu_hours = number()
    relative_speed = number("The reference GPUs that one of these counts as.")
    gpu_hour_price = number("What a bill paid, after commitments.", null=True)


class UsageReport(Schema):
    kind = word(LOG_KINDS)
    hours = number("Covered by the log, gaps left out.")
    gpu_hours = number()
    mean_gpus = number()
    peak_gpus = number("The most at any moment.")
    peak_hour_gpus = number("The highest hourly mean.")
    start = text("ISO 8601: in UTC if the log gives zones, else on its own clock.", null=True)
    end = text(null=True)
    rows_read = integer("The skipped ones included.")
    skipped = many(SkippedRows)
    gap_hours = number()
    gaps = many(UsageGap, "The 20 longest.")
    gpus = many(LoggedGpu, "The GPUs that the log names, the most used first.")
    reference_gpu_hours = number("The same work in hours of the reference GPU.")
    billed = number("A bill's GPU spend over `hours`, in the answer's currency.", null=True)
    provider = text("A bill's cloud.", null=True)


class DemandSeries(Schema):
    step_hours = integer()
    mean_gpus = series("For each step from the log's first hour; null in a gap.")
    peak_gpus = series("The highest hourly mean in each step.")


class CurvePoint(Schema):
    own_gpus = integer()
    reserved_gpus = integer("The best count beside those.")
    total = number()


class FleetAnswer(Answer):
    own_gpus = integer("How many to own.")
    own_machines = integer()
    reserved_gpus = integer("How many to reserve.")
    reserved_setups = integer()
    total = number("The sum of `costs`: owning and reserving those, and renting the rest.")
    rent_all_total = number("Owning nothing, with the reservations that are then best.")
    on_demand_total = number("Owning nothing, with no reservation beside `rent`.")
    paid_per_month = number("A bill's GPU spend in a month; null for other logs.", null=True)
    total_per_month = number("The level rent before tax, for the same month, that `total` is worth.")
    own_peak_gpus = integer("What it takes to meet `usage.peak_gpus`.")
    own_peak_total = number()
    savings = number("Against renting everything.")
    horizon_months = integer()
    owned_level = number("The demand that the owned GPUs can meet, in the log's GPUs.")
    reserved_level = number("The demand that the reserved GPUs can meet, on top of `owned_level`.")
    rented_share = number("Of the work, reserved or not, once the machines have arrived.")
    reserved_share = number("The part of the work that reserved GPUs then do.")
    costs = one(FleetCosts)
    buy = one(FleetMachine)
    rent = one(FleetRental)
    reserved = one(
        FleetOffer, "The reservation weighed, even if none is taken; null if there was none.", null=True
    )
    scenarios = many(DemandScenario, "Demand a quarter lower and a quarter higher.")
    usage = one(UsageReport, "What was read.")
    demand = one(DemandSeries, "The log in at most 750 steps, for a chart.")
    curve = many(CurvePoint, "Every count of machines, from none to the peak.")
