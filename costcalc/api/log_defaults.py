"""What a usage log settles that the request leaves open: the reference GPU, the currency and the rent."""

from dataclasses import replace

from costcalc.errors import Refusal
from costcalc.formats.numbers import quoted
from costcalc.hardware.for_rent import ON_DEMAND, SPOT
from costcalc.hardware.speed import card_speeds
from costcalc.inputs.asked import Asked, look_up
from costcalc.inputs.usage import PRICE_PAID, Bill, Usage
from pricing.currencies import per_usd
from pricing.gpu_names import GpuMatch, match_gpu
from pricing.gpus import gpu_table
from pricing.names import UnknownName

# With any of these, the user asks about another rental than the one in the bill.
_OTHER_RENTAL = (
    *("hourly_price", "gpu_hour_price", "upfront_price", "commitment_months", "gpu", "providers", "regions"),
    *("instances", "marketplaces"),
)


def with_log_defaults(asked: Asked, usage: Usage) -> tuple[Asked, Usage]:
    """The request with those filled in and recorded, and the demand in GPUs of the reference."""
    if usage.bill:
        asked, bill = _in_one_currency(asked, usage.bill)
        usage = replace(usage, bill=bill)
    asked, usage = _on_one_reference(asked, usage)
    return _at_the_price_paid(asked, usage)


def _in_one_currency(asked: Asked, bill: Bill) -> tuple[Asked, Bill]:
    if bill.currency is None:
        asked.notes.warn(
            "usage_currency_assumed",
            f"The bill names no currency. If it is not {asked.currency}, set currency.",
        )
    if bill.currency in (None, asked.request.currency):
        return asked, bill._replace(currency=asked.currency)
    try:
        bills_per_usd = per_usd(asked.catalog, str(bill.currency))
    except UnknownName:
        raise Refusal.of(
            "currency",
            f"The bill is in {quoted(str(bill.currency))}, which has no exchange rate here. Set currency to "
            "it, and give exchange_rate.",
        ) from None
    if asked.request.currency is not None:
        rate = asked.per_usd / bills_per_usd
        message = (
            f"The bill is in {bill.currency}. Its amounts were converted at {rate:.5g} {asked.currency} each."
        )
        asked.notes.warn("usage_currency_converted", message)
        return asked, bill.converted(asked.currency, rate)
    asked = look_up(asked.request._replace(currency=bill.currency), asked.catalog)
    asked.notes.assume("currency", bill.currency, source="The bill.")
    if bill.currency != "USD":
        message = (
            f"All money, in your own prices too, is in the bill's {bill.currency}. If not, set currency."
        )
        asked.notes.warn("usage_currency_assumed", message)
    return asked, bill


def _match(asked: Asked, name: str) -> GpuMatch | None:
    try:
        return match_gpu(asked.catalog, name) if name else None
    except UnknownName:
        return None


def _on_one_reference(asked: Asked, usage: Usage) -> tuple[Asked, Usage]:
    hours, workload = usage.gpu_hours_by_gpu, asked.request.workload
    known = {name: match for name in hours if (match := _match(asked, name))}
    reference = asked.reference_gpu or next(iter(known.values()), None)
    if unknown := [name for name in hours if name and name not in known]:
        asked.notes.warn(
            "usage_gpu_unknown",
            f"The catalog lacks the log's {', '.join(map(quoted, unknown[:5]))} "
            f"({sum(map(hours.__getitem__, unknown)) / usage.gpu_hours:.0%} of the GPU-hours). Each counts "
            f"as one {reference.name if reference else 'reference GPU'}.",
        )
    if reference is None or not known:
        return asked, usage
    if asked.reference_gpu is None:
        asked.notes.assume("workload.reference_gpu", reference.usual, source="The GPU most used in the log.")
        asked = replace(
            asked.with_fields(workload={"reference_gpu": reference.usual}), reference_gpu=reference
        )
    others = {name: match for name, match in known.items() if reference.usual not in match.members}
    one_type = len({match.usual for match in known.values()}) == 1
    if not others or (one_type and next(iter(others.values())).usual in reference.members):
        return asked, usage
    # For a log of one type, the user's reference corrects its name. A bill's price is that type's own.
    if workload.pattern == "interactive" or (one_type and not usage.bill):
        names = ", ".join(dict.fromkeys(match.name for match in others.values()))
        message = f"The log names the {names}. Each counts as one {reference.name}, whatever its speed."
        asked.notes.warn("usage_gpu_differs", message)
        return asked, usage
    table = card_speeds(asked.catalog, workload.task or "training", workload.precision or 16)
    speed = dict(zip(gpu_table(asked.catalog).by_id, table.speed.tolist(), strict=True))
    speeds = {name: speed[match.usual] / speed[reference.usual] for name, match in others.items()}
    counted = ", ".join(f"one {others[name].name} as {own:.3g}" for name, own in speeds.items())
    asked.notes.warn(
        "usage_gpus_merged",
        f"The log's GPUs were brought to the {reference.name} by their speed, counting {counted}. Work that "
        "needs one type's memory may not fit another.",
    )
    return asked, usage.in_reference(speeds)


def _at_the_price_paid(asked: Asked, usage: Usage) -> tuple[Asked, Usage]:
    rent, price = asked.request.rent, usage.paid_per_gpu_hour
    other_plan = rent.plans and (ON_DEMAND not in rent.plans or SPOT in rent.plans)
    other_rental = other_plan or any(getattr(rent, name) is not None for name in _OTHER_RENTAL)
    if usage.bill is None or price is None or other_rental:
        return asked, usage
    count = asked.notes.given_or("rent.gpu_count", rent.gpu_count, asked.request.workload.gpu_count or 1)
    hourly_price = asked.notes.assume("rent.hourly_price", price * count, source=PRICE_PAID)
    asked = asked.with_fields(rent={"gpu_count": count, "hourly_price": hourly_price})
    return asked, replace(usage, bill=usage.bill._replace(sets_rent=True))
