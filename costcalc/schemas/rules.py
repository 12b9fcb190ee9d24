"""Rules between fields. Each is given the fields by dotted name; one that failed its own check is None."""

from collections.abc import Callable, Iterator

from costcalc.errors import FieldError
from costcalc.inputs.notes import Json
from costcalc.inputs.settle import AMOUNTS
from pricing.names import one_of

Rule = Callable[[Json], Iterator[FieldError]]

_AMOUNTS = tuple(f"workload.{name}" for name in AMOUNTS)


def required(name: str, remedy: str) -> Rule:
    def rule(given: Json) -> Iterator[FieldError]:
        if name not in given:
            yield FieldError(name, f"This is required. {remedy}")

    return rule


def some_amount_of_work(given: Json) -> Iterator[FieldError]:
    if given.keys().isdisjoint(_AMOUNTS):
        yield FieldError(_AMOUNTS[0], f"Say how long the GPUs are busy: give one of {one_of(_AMOUNTS)}.")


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
    if "workload.min_tokens_per_s" in given and (
        given.get("workload.task", "training") not in ("llm_generation", None)
        or given.keys().isdisjoint(("workload.model", "workload.parameters_b"))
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
        if "buy.relative_speed" in given and not whole:
            yield FieldError("buy.relative_speed", "Say what was measured: give buy.gpu or buy.system_price.")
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
    if "rent.relative_speed" in given and given.keys().isdisjoint(measurable):
        yield FieldError("rent.relative_speed", "Say what was measured: give rent.gpu or rent.hourly_price.")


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


CONSISTENT: tuple[Rule, ...] = (_workload, _buy, _rent, _financing, _currency)
