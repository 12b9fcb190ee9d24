"""Fields given beside the file. They hold for every row that says nothing else."""

import functools
from collections.abc import Collection, Sequence

from costcalc.errors import Refusal
from costcalc.formats.dotted import read_fields
from costcalc.inputs.asked import look_up
from costcalc.inputs.fields import MONEY, Quantity
from costcalc.inputs.notes import Json
from costcalc.inputs.settle import AMOUNTS
from costcalc.schemas.form import Form

AMOUNT_FIELDS = {f"workload.{name}" for name in AMOUNTS}
_LEASE = "buy.lease_per_month"
_REPLACED_BY: dict[str, Collection[str]] = {
    **dict.fromkeys(AMOUNT_FIELDS, AMOUNT_FIELDS),
    "buy.system_price": {"buy.gpu_price", "buy.host_price", _LEASE},
    **dict.fromkeys(("buy.gpu_price", "buy.host_price"), frozenset({"buy.system_price", _LEASE})),
    **dict.fromkeys(("buy.loan_rate", "buy.loan_months", "buy.down_payment"), frozenset({_LEASE})),
    **dict.fromkeys(
        (_LEASE, "buy.lease_months", "buy.buyout_price"),
        frozenset({"buy.system_price", "buy.gpu_price", "buy.host_price", "buy.loan_rate"}),
    ),
}


class Defaults:
    def __init__(self, form: Form, pairs: Sequence[tuple[str, str]], decimal: str | None) -> None:
        """Refuses here what would fail in every row. Rules between fields wait for the rows."""
        checked = read_fields(_without_rules(form), pairs, decimal)
        self.catalog = look_up(checked.request).catalog
        self._given = checked.given
        self.have_amount = not AMOUNT_FIELDS.isdisjoint(self._given)
        in_dollars = any("$" in text or "USD" in text.upper() for _, text in pairs)
        self._currency = self._given.get("currency") or ("USD" if in_dollars else None)
        self._money = {name for name, value in self._given.items() if value and _is_money(form, name)}

    def beneath(self, filled: Collection[str]) -> Json:
        """The defaults that hold for a row with these fields."""
        return {
            name: value
            for name, value in self._given.items()
            if name not in filled and not any(other in filled for other in _REPLACED_BY.get(name, ()))
        }

    def refuse_other_currency(self, used: Collection[str], currency: str | None) -> None:
        """An amount in euros must not be relabelled for a row in dollars."""
        if self._currency and currency not in (None, self._currency):
            for name in sorted(self._money.intersection(used)):
                message = f"The default is for {self._currency}, but this row is in {currency}."
                raise Refusal.of(name, f"{message} Give the row a value of its own.")


@functools.cache
def _without_rules(form: Form) -> Form:
    return Form(form.fields)


def _is_money(form: Form, name: str) -> bool:
    field = form.fields[name]
    return name == "exchange_rate" or (isinstance(field, Quantity) and field.unit.startswith(MONEY))
