"""The two edits that reach beyond their own box. Each says what it did, and leaves it in the form.

Any other edit changes one field, so the same edits give the same question in any order.
"""

import contextlib
from typing import NamedTuple

from costcalc.api.question import Question
from costcalc.errors import Refusal
from costcalc.inputs.fields import MONEY, Quantity
from costcalc.inputs.notes import Json
from costcalc.schemas.card_fields import PerGpu
from costcalc.schemas.form import Form
from costcalc.web.page.query import AMOUNT_FIELDS, Query, as_text, check, value_of, without
from costcalc.web.page.tokens.work import is_in_tokens
from pricing.currencies import per_usd
from pricing.names import UnknownName, one_of
from pricing.snapshots import load_catalog

REFERENCE, COUNT = "workload.reference_gpu", "workload.gpu_count"

# For each side, the figures that the API takes only with a setup, and the other ways to give that setup.
_OF_A_SETUP: dict[str, dict[str, tuple[str, ...]]] = {
    "buy": {"buy.gpu_price": (), "buy.relative_speed": ("buy.system_price",)},
    "rent": {
        "rent.relative_speed": (
            "rent.instances",
            "rent.hourly_price",
            "rent.gpu_hour_price",
            "rent.upfront_price",
        )
    },
}
# The user's own figures that are true of one setup only.
OF_THE_GPU = {
    "buy": (
        *("buy.gpu_price", "buy.system_price", "buy.relative_speed", "buy.power_w", "buy.resale_value"),
        *("buy.lease_per_month", "buy.lease_months", "buy.buyout_price"),
        *("buy.tokens_per_s", "buy.capacity_requests_per_s"),
    ),
    "rent": (
        *("rent.hourly_price", "rent.gpu_hour_price", "rent.upfront_price", "rent.relative_speed"),
        *("rent.tokens_per_s", "rent.capacity_requests_per_s"),
    ),
}


class Edit(NamedTuple):
    query: Query
    notes: tuple[str, ...] = ()  # what was done that the user did not type


def answer_or_none(question: Question, query: Query) -> Json | None:
    try:
        return question.answer(check(question.form, query))
    except Refusal:
        return None


def assumed(answer: Json) -> Query:
    """What the answer took each field to be."""
    return {each["field"]: as_text(each["value"]) for each in answer["assumptions"]}


def _naming(side: str, values: Query, has_hours: bool) -> Query:
    """A named GPU or count is also the default for the work, which must not change with it."""
    gpu, count = f"{side}.gpu", f"{side}.gpu_count"
    names = [gpu]
    if not has_hours:  # a fleet, where each side's count is the other's default
        names += ["buy.gpu_count", "rent.gpu_count"]
    elif values.get(count, values.get(COUNT)) != values.get(COUNT):
        names += [count, COUNT]
    if has_hours and values.get(REFERENCE) != values[gpu]:
        names.append(REFERENCE)
    return {name: values[name] for name in names if name in values}


def _with_its_setup(question: Question, answered: Query, query: Query) -> Edit:
    """For work in tokens the count is searched too, so a figure needs the whole setup that it is for."""
    notes = []
    for side, figures in OF_THE_GPU.items():
        setup = [f"{side}.{name}" for name in ("gpu", "gpu_count", "gpus_per_replica")]
        new = [name for name in figures if name in query]
        is_same = all(query.get(name) == answered.get(name) for name in setup)
        if new and is_same and answered.keys().isdisjoint(figures):
            values = assumed(answer) if (answer := answer_or_none(question, answered)) else {}
            if filled := {name: values[name] for name in setup if name in values and name not in query}:
                query = query | filled
                notes.append(
                    f"{new[0]} is for one setup. Filled in from the answer: {one_of(filled, 'and')}."
                )
    return Edit(query, tuple(notes))


def with_its_gpu(question: Question, answered: Query, query: Query) -> Edit:
    """A price or a speed that is newly typed is that of the GPU in the answer that it was typed beside."""
    if is_in_tokens(query):
        return _with_its_setup(question, answered, query)
    notes = []
    for side, figures in _OF_A_SETUP.items():
        gpu = f"{side}.gpu"
        new = [
            name
            for name, instead in figures.items()
            if name in query and name not in answered and query.keys().isdisjoint((gpu, *instead))
        ]
        if new and (answer := answer_or_none(question, answered)) and gpu in (values := assumed(answer)):
            filled = without(_naming(side, values, AMOUNT_FIELDS[0] in question.form.fields), *query)
            query = query | filled
            notes.append(f"{new[0]} needs its GPU. Filled in from the answer: {one_of(filled, 'and')}.")
    return Edit(query, tuple(notes))


def _is_money(form: Form, name: str) -> bool:
    field = form.fields.get(name)
    each = field.each if isinstance(field, PerGpu) else field
    return isinstance(each, Quantity) and each.unit.startswith(MONEY)


def _currency(query: Query) -> str:
    return query.get("currency", "USD").upper()


def _per_usd(form: Form, query: Query) -> float:
    own: float | None = value_of(form, query, "exchange_rate")
    return own or per_usd(load_catalog(query.get("catalog")), _currency(query))


def _times(value: float | tuple[tuple[str, float], ...], factor: float) -> str:
    if isinstance(value, tuple):
        return ";".join(f"{gpu}:{_times(price, factor)}" for gpu, price in value)
    amount = value * factor
    return as_text(round(amount) if amount >= 1e5 else float(f"{amount:.6g}"))


def in_its_currency(form: Form, shown: Query, query: Query) -> Edit:
    """Money that stood in the form as the currency was changed keeps its worth."""
    old, new = _currency(shown), _currency(query)
    if old == new:
        return Edit(query)
    kept, notes = [name for name in query if query[name] == shown.get(name)], []
    if "exchange_rate" in kept:
        notes.append(f"Your exchange_rate of {query['exchange_rate']} was for {old}, so it is cleared.")
        query = without(query, "exchange_rate")
    typed = {name: value for name in kept if _is_money(form, name) and (value := value_of(form, shown, name))}
    with contextlib.suppress(UnknownName):  # a currency or a catalog that the answer will refuse
        factor = _per_usd(form, query) / _per_usd(form, shown)
        query = query | {name: _times(value, factor) for name, value in typed.items()}
        were = [f"{name} (was {shown[name]})" for name in typed]
        if were:
            notes.insert(0, f"Converted at 1 {old} = {factor:.5g} {new}: {one_of(were, 'and')}.")
    return Edit(query, tuple(notes))
