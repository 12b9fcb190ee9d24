"""Rules between fields. Each is given the fields by dotted name; one that failed its own check is None."""

from collections.abc import Callable, Iterator

from costcalc.errors import FieldError
from costcalc.inputs.notes import Json
from costcalc.inputs.ranges import HOURS_INPUTS, TRAFFIC_INPUTS
from costcalc.inputs.request import OF_RUNS, TRAFFIC
from costcalc.inputs.settle import AMOUNTS
from costcalc.inputs.traffic import TRAFFIC_AMOUNTS
from pricing.names import one_of

Rule = Callable[[Json], Iterator[FieldError]]

_AMOUNTS = tuple(f"workload.{name}" for name in AMOUNTS)
_TRAFFIC = tuple(f"workload.{name}" for name in TRAFFIC_AMOUNTS)
_MODEL = ("workload.model", "workload.parameters_b")
ONLY_WITH_TRAFFIC = {
    *TRAFFIC,
    *(f"ranges.{name}_{end}" for name in TRAFFIC_INPUTS for end in ("low", "high")),
}
_PACE, _SIZE = "Give workload.min_tokens_per_s.", "Give buy.gpu_count or rent.gpu_count, or leave it out."
NOT_WITH_TRAFFIC = {
    "workload.gpu_count": _SIZE,
    "workload.gpus_per_job": "Give buy.gpus_per_replica or rent.gpus_per_replica.",
    "workload.reference_gpu": "Give buy.gpu or rent.gpu, or leave it out.",
    "workload.max_slowdown": _PACE,
    "workload.batch_size": _PACE,
    **{
        f"workload.{name}": "Leave it out." for name in ("pattern", "method", "checkpointing", "memory_saver")
    },
    **{f"{side}.relative_speed": f"Give {side}.capacity_requests_per_s." for side in ("buy", "rent")},
    **{f"ranges.{name}_{end}": "Leave it out." for name in HOURS_INPUTS for end in ("low", "high")},
}
_PRICES = {
    "buy": ("buy.system_price", "buy.lease_per_month"),
    "rent": ("rent.hourly_price", "rent.gpu_hour_price", "rent.upfront_price"),
}


def required(name: str, remedy: str) -> Rule:
    def rule(given: Json) -> Iterator[FieldError]:
        if name not in given:
            yield FieldError(name, f"This is required. {remedy}")

    return rule


def some_amount_of_work(given: Json) -> Iterator[FieldError]:
    if given.keys().isdisjoint(_AMOUNTS):
        yield FieldError(
            _AMOUNTS[0], f"Say how long the GPUs are busy, or on what: give one of {one_of(_AMOUNTS)}."
        )


def _replicas(given: Json, side: str) -> Iterator[FieldError]:
    capacity, each, count = (
        f"{side}.{name}" for name in ("capacity_requests_per_s", "gpus_per_replica", "gpu_count")
    )
    named, priced = f"{side}.gpu" in given, not given.keys().isdisjoint(_PRICES[side])
    if capacity in given and not (named or priced or f"{side}.instances" in given):
        yield FieldError(capacity, f"Say what was measured: give {side}.gpu or {_PRICES[side][0]}.")
    if priced and capacity not in given and (not named or given.keys().isdisjoint(_MODEL)):
        yield FieldError(
            capacity, f"Say what this price serves: give this, or {side}.gpu and workload.model."
        )
    if (given.get(each) or 0) > (given.get(count) or given.get(each) or 0):
        yield FieldError(each, f"{given[each]:,} is more than {count}. Raise that.")


def hours_or_traffic(given: Json) -> Iterator[FieldError]:
    """Some amount of work, and no field that belongs with the other kind."""
    if given.keys().isdisjoint(_TRAFFIC):
        yield from some_amount_of_work(given)
        for name in sorted(ONLY_WITH_TRAFFIC.intersection(given)):
            yield FieldError(name, f"This needs traffic as the amount of work: give {one_of(_TRAFFIC)}.")
        return
    for name in sorted(NOT_WITH_TRAFFIC.keys() & given.keys()):
        yield FieldError(name, f"This has no bearing on traffic. {NOT_WITH_TRAFFIC[name]}")
    if given.get("workload.task") in ("training", "image_generation"):
        yield FieldError("workload.task", "Traffic is served by a language model. Leave the task out.")
    if given.keys().isdisjoint((*_MODEL, "buy.capacity_requests_per_s", "rent.capacity_requests_per_s")):
        message = "Say what is served: give this, or a side's price and capacity_requests_per_s."
        yield FieldError("workload.model", message)
    for side in _PRICES:
        yield from _replicas(given, side)
    if not given.keys().isdisjoint(("api.input_price", "api.output_price", "api.cached_input_price")):
        for name in ("api.input_price", "api.output_price"):
            yield from required(name, "Your own prices need both the input's and the output's.")(given)


def idle_below_busy(given: Json, idle: str, busy: str) -> Iterator[FieldError]:
    idle_w, busy_w = given.get(idle), given.get(busy)
    if busy_w is not None and idle_w is not None and idle_w > busy_w:
        yield FieldError(idle, f"{idle_w:g} W is more than {busy}, {busy_w:g} W. Swap them.")


def _workload(given: Json) -> Iterator[FieldError]:
    if len(amounts := [name for name in _AMOUNTS if name in given]) > 1:
        for name in amounts:
            yield FieldError(name, f"{one_of(amounts, 'and')} each give the amount of work. Keep one.")
    if (per_job := given.get("workload.gpus_per_job") or 0) > (given.get("workload.gpu_count") or per_job):
        yield FieldError("workload.gpus_per_job", f"{per_job:,} is more than workload.gpu_count. Raise that.")
    if (
        "workload.min_tokens_per_s" in given
        and given.keys().isdisjoint(_TRAFFIC)
        and (
            given.get("workload.task", "training") not in ("llm_generation", None)
            or given.keys().isdisjoint(_MODEL)
        )
    ):
        yield FieldError(
            "workload.min_tokens_per_s",
            "This needs workload.task=llm_generation, and workload.model or workload.parameters_b.",
        )


def _buy(given: Json) -> Iterator[FieldError]:
    named, whole = "buy.gpu" in given, "buy.system_price" in given or "buy.lease_per_month" in given
    for part in ("buy.gpu_price", "buy.host_price"):
        if "buy.system_price" in given and part in given:
            yield FieldError(part, f"buy.system_price is the whole purchase. Give either that or {part}.")
    if not named:
        if "buy.gpu_price" in given:
            yield FieldError("buy.gpu_price", "Say which GPU has this price: give buy.gpu.")
        for speed in ("buy.relative_speed", "buy.tokens_per_s"):
            if speed in given and not whole:
                yield FieldError(speed, "Say what was measured: give buy.gpu or buy.system_price.")
        if "buy.power_limit_w" in given and whole:
            yield FieldError("buy.power_limit_w", "What a limit does depends on the card: give buy.gpu.")
    yield from idle_below_busy(given, "buy.idle_power_w", "buy.power_w")


def _rent(given: Json) -> Iterator[FieldError]:
    if given.get("rent.upfront_price") and given.get("rent.commitment_months", 0) == 0:
        yield FieldError("rent.commitment_months", "An upfront price pays for a term. Give its months.")
    if "rent.gpu_hour_price" in given and "rent.hourly_price" in given:
        yield FieldError(
            "rent.gpu_hour_price", "rent.hourly_price is for the whole setup. Keep one of the two."
        )
    measurable = (
        "rent.gpu",
        "rent.instances",
        "rent.hourly_price",
        "rent.gpu_hour_price",
        "rent.upfront_price",
    )
    for speed in ("rent.relative_speed", "rent.tokens_per_s"):
        if speed in given and given.keys().isdisjoint(measurable):
            yield FieldError(speed, "Say what was measured: give rent.gpu or rent.hourly_price.")


def _runs(given: Json) -> Iterator[FieldError]:
    if given.keys().isdisjoint(OF_RUNS):
        return
    if "workload.train_tokens" not in given:
        for name in filter(given.__contains__, OF_RUNS):
            yield FieldError(name, "This is for a training run. Give workload.train_tokens, or leave it out.")
        return
    for name, only in (("workload.task", "training"), ("workload.pattern", "batch")):
        if given.get(name) not in (None, only):
            yield FieldError(name, f"With workload.train_tokens this is {only}. Leave it out.")
    speeds = ("buy.tokens_per_s", "rent.tokens_per_s")
    for speed in speeds:
        if speed in given and (relative := speed.replace("tokens_per_s", "relative_speed")) in given:
            yield FieldError(relative, f"{speed} gives the same speed. Keep one of the two.")
    missing = [speed for speed in speeds if speed not in given]
    if missing and given.keys().isdisjoint(("workload.model", "workload.parameters_b")):
        yield FieldError(
            "workload.model",
            "A run's speed follows from its model. Name it, give its size in workload.parameters_b, "
            f"or give your own {one_of(missing, 'and')}.",
        )


_NEEDS = (
    ("buy.loan_rate", ("buy.loan_months", "buy.down_payment"), "Give its rate; 0 if it is free of interest."),
    ("buy.lease_per_month", ("buy.lease_months", "buy.buyout_price"), "Give its monthly payment."),
    ("rent.credits", ("rent.credits_months",), "Give their amount."),
)
_NOT_LEASED = ("buy.system_price", "buy.gpu_price", "buy.host_price", "buy.loan_rate")
_FINANCING = frozenset(name for needed, details, _ in _NEEDS for name in (needed, *details))


def _financing(given: Json) -> Iterator[FieldError]:
    if _FINANCING.isdisjoint(given):
        return
    for needed, details, remedy in _NEEDS:
        if needed not in given and (present := [name for name in details if name in given]):
            yield FieldError(needed, f"This is needed with {one_of(present, 'and')}. {remedy}")
    if "buy.lease_per_month" in given:
        for name in filter(given.__contains__, _NOT_LEASED):
            yield FieldError(
                name, f"buy.lease_per_month takes the place of a purchase. Give either that or {name}."
            )


def _currency(given: Json) -> Iterator[FieldError]:
    if given.get("exchange_rate") not in (None, 1) and given.get("currency", "USD") == "USD":
        yield FieldError("exchange_rate", "Say which currency this is the rate of: give currency.")


CONSISTENT: tuple[Rule, ...] = (_workload, _buy, _rent, _runs, _financing, _currency)
