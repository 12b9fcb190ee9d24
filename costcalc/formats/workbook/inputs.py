"""The workbook's inputs: the request field that each one is, its value in this answer, and its source."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from costcalc.formats.workbook.formulas import BLANK, Value
from costcalc.inputs.notes import Json, Notes
from costcalc.inputs.settle import AMOUNTS, finance_of
from costcalc.questions.assumptions import note_unit_price
from costcalc.questions.decision import Decision

_GIVEN = "Given in the request"
_IDLE_BELOW_BUSY = "idle_power_w<=power_w"
_UPFRONT_HAS_TERM = "OR(upfront_price=0,commitment_months>0)"
_PRICE_PARTS = {"buy.gpu_price": "Each GPU", "buy.host_price": "Host"}


class Input(NamedTuple):
    name: str
    field: str
    label: str
    unit: str  # ¤ is the currency
    style: str
    held_in: str = ""  # where a `Decision` keeps the value
    unset: Value = BLANK  # the value where that side of the answer is null
    blank_if: str = ""  # when the cell may be empty
    needs: str = ""  # what else must hold


def _owning(name: str, field: str, label: str, unit: str, style: str, needs: str = "") -> Input:
    return Input(name, field, label, unit, style, f"purchase.owned.{name}", blank_if="can_buy=0", needs=needs)


HOURS_TOTAL = Input("hours_total", "workload.hours_total", "Busy hours in all", "hours", "number")
_WORKLOAD = (
    HOURS_TOTAL,
    Input("utilization", "workload.utilization", "Utilization", "of all hours", "share", "work.utilization"),
    Input("pattern", "workload.pattern", "Pattern", "batch or interactive", "plain"),
)
_BUY = (
    Input(
        "purchase_price",
        "buy.system_price",
        "Purchase price",
        "¤",
        "money",
        "purchase.owned.price",
        blank_if="can_rent=1",
    ),
    Input(
        "buy_surcharge", "buy.surcharge", "Surcharge", "of the price", "share", "purchase.owned.surcharge", 0
    ),
    _owning("resale_value", "buy.resale_value", "Resale value at the horizon", "¤", "money"),
    _owning("upkeep_per_year", "buy.upkeep_per_year", "Upkeep", "¤ a year", "money"),
    _owning("power_w", "buy.power_w", "Power while busy", "W at the wall", "whole", _IDLE_BELOW_BUSY),
    _owning(
        "idle_power_w",
        "buy.idle_power_w",
        "Power while idle",
        "W at the wall",
        "whole",
        _IDLE_BELOW_BUSY,
    ),
    Input("buy_speed", "buy.relative_speed", "Speed", "× the reference", "factor", "purchase.owned.speed", 1),
    Input(
        "lead_time_months",
        "buy.lead_time_months",
        "Lead time",
        "months",
        "whole",
        "purchase.owned.lead_time_months",
        0,
    ),
)
_SITE = (
    _owning("electricity_price", "site.electricity_price", "Electricity price", "¤ a kWh", "price"),
    Input(
        "electricity_change_per_year",
        "site.electricity_change_per_year",
        "Change of that price",
        "a year",
        "share",
        "purchase.owned.electricity_change_per_year",
        0,
    ),
    _owning("pue", "site.pue", "Cooling overhead (PUE)", "× the energy", "number"),
    _owning("colocation_per_kw_month", "site.colocation_per_kw_month", "Colocation", "¤ a kW-month", "money"),
)


def _renting(name: str, member: str, label: str, unit: str, style: str) -> Input:
    return Input(name, f"rent.{member}", label, unit, style, f"rental.rented.{member}", 0)


_RENT = (
    _renting(
        "hourly_price", "hourly_price", "Hourly price of the whole setup", "¤ an hour", "price"
    )._replace(unset=BLANK, blank_if="can_buy=1"),
    _renting("upfront_price", "upfront_price", "Upfront price", "¤ a term", "money")._replace(
        needs=_UPFRONT_HAS_TERM
    ),
    _renting("commitment_months", "commitment_months", "Commitment", "months a term", "whole")._replace(
        needs=_UPFRONT_HAS_TERM
    ),
    _renting("rent_change_per_year", "price_change_per_year", "Change of rents", "a year", "share"),
    _renting("rent_surcharge", "surcharge", "Surcharge", "of every rental cost", "share"),
    _renting("overhead_share", "overhead_share", "Hours billed on top", "of the work", "share"),
    Input(
        "rent_speed", "rent.relative_speed", "Speed", "× the reference", "factor", "rental.rented.speed", 1
    ),
    Input("storage_gb", "rent.storage_gb", "Storage", "GB", "whole", unset=0),
    Input("storage_price", "rent.storage_price", "Storage price", "¤ a GB-month", "price"),
    Input("egress_gb_per_month", "rent.egress_gb_per_month", "Egress", "GB a month", "whole", unset=0),
    Input("egress_price", "rent.egress_price", "Egress price", "¤ a GB", "price"),
    Input(
        "overflow_price",
        "rent.overflow_price",
        "Overflow price",
        "¤ an hour of work",
        "price",
        blank_if="OR(can_rent=1,AND(overflow_hours<1E-9,lead_time_months=0))",
    ),
)
_FINANCE = (
    Input("horizon_months", "finance.horizon_months", "Horizon", "months", "whole"),
    Input("discount_rate", "finance.discount_rate", "Discount rate", "a year", "share"),
    Input("tax_rate", "finance.tax_rate", "Tax rate", "of profit", "share"),
    Input("depreciation", "finance.depreciation", "Depreciation", "method", "plain"),
    Input("depreciation_years", "finance.depreciation_years", "Straight line over", "years", "whole"),
)
GROUPS = {"Workload": _WORKLOAD, "Owning": _BUY, "Site": _SITE, "Renting": _RENT, "Finance": _FINANCE}
_WHEN_EMPTY = {
    "purchase_price": "Nothing can be bought. Fill in the empty cells of Owning and Site to compare a quote.",
    "hourly_price": "Nothing can be rented. Type a quote to compare it.",
    "overflow_price": "While this is empty, work that the machine cannot take goes to the rented setup.",
}


class Sourced(NamedTuple):
    value: Value
    origin: str = "request"
    source: str | None = _GIVEN
    date: str | None = None

    @classmethod
    def of(cls, assumption: Json) -> "Sourced":
        return cls(*(assumption[key] for key in cls._fields))


def _dormant(decision: Decision) -> dict[str, Json]:
    """Defaults that this answer did not need, but that a change of the tax rate or of an amount would."""
    request = decision.context.request
    taxed = request._replace(finance=request.finance._replace(tax_rate=1.0, depreciation=None))
    context = decision.context._replace(request=taxed, notes=Notes())
    finance_of(context)
    for charge in ("storage", "egress"):
        note_unit_price(context, decision.rental.provider if decision.rental else None, charge)
    return context.notes.assumptions


class Sources:
    """Where each value of one answer came from."""

    def __init__(self, decision: Decision, answer: Json) -> None:
        self.decision = decision
        self.answered = {each["field"]: each for each in answer["assumptions"]}
        self.assumed = _dormant(decision) | self.answered

    def inputs(self) -> Iterator[tuple[str, list[Input]]]:
        spread = self.decision.context.request.workload.hours_total is not None
        for heading, group in GROUPS.items():
            yield heading, [each for each in group if spread or each is not HOURS_TOTAL]

    def of(self, entry: Input) -> Sourced:
        found = self._field(entry.field)
        if entry.held_in and getattr(self.decision, entry.held_in.partition(".")[0]):
            value = attrgetter(entry.held_in)(self.decision)
            return (found or self._derived(entry))._replace(value=value)
        if found and entry.name == "purchase_price":  # as when it is over the budget
            price = self.decision.context.money(found.value)
            return Sourced(BLANK, "", f"{_WHEN_EMPTY[entry.name]} The request gave {price}.")
        if found:
            return found
        if entry.unset is BLANK:
            return Sourced(BLANK, "", _WHEN_EMPTY.get(entry.name))
        return Sourced(entry.unset, "default", None)

    def others(self) -> Iterator[tuple[str, Sourced]]:
        """What chose the two setups and their figures, and is no input of the formulas."""
        live = {each.field for group in GROUPS.values() for each in group}
        request = self.decision.context.request
        given = [
            f"{group}.{name}"
            for group in ("workload", "buy", "rent", "site")
            for name in getattr(request, group)._fields
        ]
        for field in dict.fromkeys([*given, "exchange_rate", *self.answered]):
            if field not in live and (found := self._field(field)):
                yield field, found

    def _field(self, field: str) -> Sourced | None:
        given = attrgetter(field)(self.decision.context.request)
        if given is not None:
            return Sourced(given)
        return Sourced.of(self.assumed[field]) if field in self.assumed else None

    def _derived(self, entry: Input) -> Sourced:
        if entry.name == "utilization":
            fields = (f"workload.{name}" for name in AMOUNTS)
            return Sourced(0, source=f"From {next(filter(self._field, fields))}")
        if entry.name != "purchase_price":
            return Sourced(0, "default", None)
        parts = {label: found for field, label in _PRICE_PARTS.items() if (found := self._field(field))}
        money = self.decision.context.money
        return Sourced(
            0,
            ", ".join(dict.fromkeys(part.origin for part in parts.values())),
            "\n".join(f"{label}, {money(part.value)}: {part.source}" for label, part in parts.items()),
            next((part.date for part in parts.values() if part.date), None),
        )
