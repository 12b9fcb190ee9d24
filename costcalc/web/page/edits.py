"""What an edit takes with it: the fields that it rules out go, and what it was an edit of stays.

Typing a price beside the GPU that the search chose means "this GPU, at my price". To the API that takes
`buy.gpu` too, and naming a GPU would in turn move the reference that the hours were counted on.
"""

import itertools
from collections.abc import Callable, Collection

from costcalc.api.question import Question
from costcalc.errors import Refusal
from costcalc.inputs.notes import Json
from costcalc.web.page.query import AMOUNT_FIELDS, Query, as_text, check, without

REFERENCE = "workload.reference_gpu"
WORK = (REFERENCE, "workload.gpu_count", "workload.min_vram_gb")

# Figures that are true of one GPU's setup only.
OF_THE_GPU = {
    "buy": ("buy.gpu_price", "buy.system_price", "buy.relative_speed", "buy.power_w", "buy.resale_value"),
    "rent": ("rent.hourly_price", "rent.upfront_price", "rent.relative_speed"),
}
# What else may have to be said to get the same setup again.
_DETAILS = {
    "buy": ("buy.gpu_count", "buy.condition", "buy.host_price", "buy.power_limit_w"),
    "rent": ("rent.gpu_count", "rent.plans", "rent.commitment_months", "rent.providers", *OF_THE_GPU["rent"]),
}
_OF_A_MODEL = (
    "workload.method",
    "workload.context_tokens",
    "workload.batch_size",
    "workload.min_tokens_per_s",
)
_RULES_OUT = {
    "buy.system_price": ("buy.gpu_price", "buy.host_price"),
    "buy.gpu_price": ("buy.system_price",),
    "buy.host_price": ("buy.system_price",),
    "workload.model": ("workload.min_vram_gb", "workload.parameters_b"),
    "workload.parameters_b": ("workload.model",),
    "workload.min_vram_gb": ("workload.model", "workload.parameters_b"),
    "currency": ("exchange_rate",),
    **dict.fromkeys(AMOUNT_FIELDS, AMOUNT_FIELDS),
}
_NEEDED_BY = {
    "buy.gpu": ("buy.gpu_price", "buy.relative_speed"),
    "rent.gpu": ("rent.relative_speed",),
    "rent.commitment_months": ("rent.upfront_price",),
    "currency": ("exchange_rate",),
}


def _changed(before: Query, after: Query) -> list[str]:
    return [name for name in before | after if before.get(name) != after.get(name)]


def _unsuited(query: Query, changed: Collection[str]) -> list[str]:
    """Fields that the work no longer has a use for."""
    task, unsuited = query.get("workload.task", "training"), []
    if "workload.task" in changed:
        unsuited += ["workload.method"] * (task != "training")
        unsuited += ["workload.min_tokens_per_s"] * (task != "llm_generation")
        unsuited += ["workload.model", "workload.context_tokens"] * (task == "image_generation")
    if query.get("metric") == "rental" and "metric" in changed:
        unsuited.append("prices")
    return unsuited


def tidied(before: Query, after: Query) -> Query:
    """`after`, less the untouched fields that its edits leave no room or no meaning for."""
    changed = _changed(before, after)
    gone = _unsuited(after, changed)
    for name in changed:
        gone += (_RULES_OUT if name in after else _NEEDED_BY).get(name, ())
    for side, figures in OF_THE_GPU.items():
        if f"{side}.gpu" in changed and f"{side}.gpu" in before and f"{side}.gpu" in after:
            gone += figures
    models = {"workload.model", "workload.parameters_b"}
    if not models.isdisjoint(before) and models.isdisjoint(without(after, *gone)):
        gone += _OF_A_MODEL
    return without(after, *(name for name in gone if name not in changed))


def answer_or_none(question: Question, query: Query) -> Json | None:
    try:
        return question.answer(check(question.form, query))
    except Refusal:
        return None


def assumed(answer: Json) -> Query:
    """What the answer took each field to be."""
    values = {each["field"]: as_text(each["value"]) for each in answer["assumptions"]}
    if provider := (answer.get("rent") or {}).get("provider"):
        values["rent.providers"], values["rent.plans"] = provider, answer["rent"]["plan"]
    return {"workload.min_vram_gb": "0"} | values


def only(values: Query, names: Collection[str], query: Query) -> Query:
    """Those of the named values that the query leaves open."""
    return {name: values[name] for name in names if name in values and name not in query}


def fewest_pins(question: Question, query: Query, pins: Query, holds: Callable[[Json], bool]) -> Query:
    """The fewest of the pins with which the query's answer holds; none if no choice of them does."""
    for count in range(len(pins) + 1):
        for chosen in map(dict, itertools.combinations(pins.items(), count)):
            if (answer := answer_or_none(question, query | chosen)) and holds(answer):
                return chosen
    return {}


def setup(side: Json | None) -> tuple[object, ...]:
    """What tells one setup of an answer from another."""
    return tuple(map((side or {}).get, ("gpu", "gpu_count", "relative_speed")))


def _figures(answer: Json) -> list[object]:
    """Whatever the question, these show that it was answered with the same setups."""
    sides = [answer.get(name) or {} for name in ("buy", "rent", "replace")]
    totals = [each.get("total") for each in sides]
    return [*map(setup, sides), *(total and round(total) for total in totals), answer.get("required_gb")]


def _kept_in_place(before: Query, query: Query) -> tuple[list[str], list[str]]:
    """The fields that must keep their assumed value through this edit, and those that may have to."""
    new, needed, details = query.keys() - before.keys(), [], []
    for side, figures in OF_THE_GPU.items():
        if not new.isdisjoint(figures):
            needed.append(f"{side}.gpu")
            details += [*WORK, *_DETAILS[side]]
        if query.get(f"{side}.gpu") not in (None, before.get(f"{side}.gpu")):
            needed.append(REFERENCE)
        if f"{side}.gpu_count" in new:
            needed.append("workload.gpu_count")
    return needed, details


def edited(question: Question, before: Query, after: Query) -> Query:
    """The question that the user means by changing `before`, whose answer is in view, to `after`."""
    query = tidied(before, after)
    needed, details = _kept_in_place(before, query)
    shown = answer_or_none(question, before) if needed else None
    if shown is None:
        return query
    values, new = assumed(shown), [name for name in query if name not in before]
    if "verdict" not in shown:  # a ranking, a sweep or a fleet, whose log would be read again for each trial
        counts = [f"{name}_count" for name in needed if name.endswith(".gpu")]
        if counts and "own_gpus" in shown:  # in a fleet, each side's count is the other's default
            counts = ["buy.gpu_count", "rent.gpu_count"]
        has_hours = "own_gpus" in shown or only(values, ("buy.gpu", "rent.gpu"), query).keys() & needed
        kept = [name for name in needed if name not in WORK] + counts + [REFERENCE] * bool(has_hours)
        return query | only(values, kept, query)
    pins = only(values, needed, query)
    if details:
        # The trial is the edit with the value that was shown, which must change nothing.
        trial = before | pins | only(values, [name for name in new if name not in WORK], before)
        ruled_out = [other for name in new for other in _RULES_OUT.get(name, ())]
        open_details = without(only(values, details, after | trial), *ruled_out)
        pins |= fewest_pins(question, trial, open_details, lambda got: _figures(got) == _figures(shown))
    return query | pins
