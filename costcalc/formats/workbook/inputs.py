"""The workbook's inputs: the request field that each one is, its value in this answer, and its source."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Any, NamedTuple

from costcalc.formats.workbook.formulas import BLANK, Value
from costcalc.formats.workbook.tracing import Formula
from costcalc.inputs.notes import Json
from costcalc.inputs.request import REQUEST
from costcalc.inputs.settle import AMOUNTS, finance_of
from costcalc.model.units import Numbers
from costcalc.options.decision import Decision
from costcalc.options.renting import unit_price_assumptions

# Any other input is called by its field's last word.
_NAMES = {
    "buy.system_price": "purchase_price",
    "buy.surcharge": "buy_surcharge",
    "buy.relative_speed": "buy_speed",
    "rent.surcharge": "rent_surcharge",
    "rent.relative_speed": "rent_speed",
    "rent.price_change_per_year": "rent_change_per_year",
}
# The inputs that are unknown without a setup, and when each may be empty. The rest have their term's default.
UNUSED_WHILE_BLANK = (
    *("buy.loan_rate", "buy.loan_months"),
    *("buy.lease_per_month", "buy.lease_months", "buy.buyout_price"),
)
BLANK_IF = {
    **dict.fromkeys(UNUSED_WHILE_BLANK, "1"),
    "buy.system_price": "can_buy+can_rent>0",
    "rent.hourly_price": "can_buy=1",
    "rent.overflow_price": "OR(can_rent=1,AND(overflow_hours<1E-9,lead_time_months=0))",
    **dict.fromkeys(
        ("buy.resale_value", "buy.upkeep_per_year", "buy.power_w", "buy.idle_power_w"), "can_buy=0"
    ),
    **dict.fromkeys(("site.electricity_price", "site.pue", "site.colocation_per_kw_month"), "can_buy=0"),
}
_WHEN_EMPTY = {
    "buy.system_price": "Nothing can be bought. Fill in Owning and Site to compare a quote.",
    "rent.hourly_price": "Nothing can be rented. Type a quote to compare it.",
    "rent.overflow_price": "While this is empty, work that the machine cannot take goes to the rented setup.",
    "buy.loan_rate": "Type a rate to borrow the price.",
    "buy.lease_per_month": "To lease, type the payment and empty the price.",
    **dict.fromkeys(("buy.loan_months", "buy.lease_months"), "While this is empty, the horizon."),
    "buy.buyout_price": "While this is empty, a lease renews and there is no resale.",
}
_PRICE_PARTS = {"buy.gpu_price": "Each GPU", "buy.host_price": "Host"}


def name_of(field: str) -> str:
    """A later field is spelt out where its last word is shared, or two inputs would be one cell."""
    word = field.rpartition(".")[2]
    if REQUEST[field].release > 1 and sum(other.endswith(f".{word}") for other in REQUEST) > 1:
        return f"input_{field.replace('.', '_')}"
    return _NAMES.get(field, word)


class Sourced(NamedTuple):
    value: Value
    origin: str = "request"
    source: str | None = "Given in the request"
    date: str | None = None


def _dormant(decision: Decision) -> dict[str, Json]:
    """Defaults that this answer may not have needed, but that a change of the tax rate or an amount would."""
    taxed = decision.inputs.with_fields(finance={"tax_rate": 1.0, "depreciation": None}).apart()
    finance_of(taxed)
    provider = decision.rental.setup.provider if decision.rental else None
    return taxed.notes.assumptions | unit_price_assumptions(decision.inputs, provider)


class InputCells:
    """The cells that the formulas have asked for, with where each value came from."""

    def __init__(self, decision: Decision, answer: Json) -> None:
        self.request, self._money = decision.inputs.request, decision.inputs.money
        self._dormant = _dormant(decision)
        self._answered = {each["field"]: each for each in answer["assumptions"]}
        self.live: dict[str, Sourced] = {}
        if self.request.workload.hours_total is not None:
            self.cell("workload.hours_total")

    def cell(self, field: str, used: Value = None, default: Value = BLANK) -> Numbers:
        """`used` is the value that the answer was priced with, if its side has a setup."""
        found = self._found(field)
        if field == "buy.system_price" and self.request.buy.lease_per_month is not None:
            found = Sourced(BLANK, "", "The machine is leased." if used is not None else _WHEN_EMPTY[field])
        elif field in UNUSED_WHILE_BLANK:
            is_used = found and used is not None
            found = found if is_used else Sourced(BLANK, "", _WHEN_EMPTY[field])
        elif used is not None and field not in self._dormant:
            found = (found or self._derived(field))._replace(value=used)
        elif found and field == "buy.system_price":  # as when it is over the budget
            found = Sourced(BLANK, "", f"{_WHEN_EMPTY[field]} The request gave {self._money(found.value)}.")
        elif not found and field in BLANK_IF:
            found = Sourced(BLANK, "", _WHEN_EMPTY.get(field))
        self.live[field] = found or Sourced(default, "default", None)
        return Formula(name_of(field))

    def terms(self, kind: Any, used: object, *groups: str) -> Any:
        """Terms of that kind, with a cell for each that is a field of one of the request's `groups`."""
        cells = {
            name: self.cell(f"{group}.{name}", getattr(used, name, None), default)
            for name, default in kind._field_defaults.items()
            for group in groups
            if f"{group}.{name}" in REQUEST
        }
        return kind(**cells)

    def others(self) -> Iterator[tuple[str, Sourced]]:
        """What chose the two setups and their figures, and is no input of the formulas."""
        given = [field for field in REQUEST if "." in field]
        for field in dict.fromkeys([*given, "exchange_rate", *self._answered]):
            is_idle = field in self._dormant and field not in self._answered
            if field not in self.live and not is_idle and (found := self._found(field)):
                yield field, found

    def _found(self, field: str) -> Sourced | None:
        if (given := attrgetter(field)(self.request)) is not None:
            return Sourced(given)
        assumed = self._answered.get(field) or self._dormant.get(field)
        return Sourced(*(assumed[key] for key in Sourced._fields)) if assumed else None

    def _derived(self, field: str) -> Sourced:
        if field == "workload.utilization":
            fields = (f"workload.{name}" for name in AMOUNTS)
            return Sourced(0, source=f"From {next(filter(self._found, fields))}")
        if field == "rent.hourly_price" and (each := self.request.rent.gpu_hour_price):
            return Sourced(0, source=f"From rent.gpu_hour_price, {self._money(each)}")
        if field != "buy.system_price":
            return Sourced(0, "default", None)
        parts = {label: found for part, label in _PRICE_PARTS.items() if (found := self._found(part))}
        return Sourced(
            0,
            ", ".join(dict.fromkeys(part.origin for part in parts.values())),
            "\n".join(f"{label}, {self._money(part.value)}: {part.source}" for label, part in parts.items()),
            next((part.date for part in parts.values() if part.date), None),
        )
