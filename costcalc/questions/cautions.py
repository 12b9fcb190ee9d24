"""The warnings of a buy-or-rent answer, those that bear most on the verdict first."""

from costcalc.hardware.speed import card_speeds
from costcalc.inputs.asked import warn_of_stale_catalog
from costcalc.questions.buy_warnings import warn_of_purchase
from costcalc.questions.buying import Purchases
from costcalc.questions.decision import Decision
from costcalc.questions.rent_warnings import warn_of_rental
from costcalc.questions.setups import Obstacle, reference_tokens_per_s, setups
from costcalc.questions.typical import TypicalRent
from pricing.gpus import Gpu, gpu_table

_CLOSE_SHARE = 0.1


def _warn_of_verdict(decision: Decision, typical: TypicalRent | None) -> None:
    context, purchase, rental = decision.context, decision.purchase, decision.rental
    warn = context.notes.warn
    if isinstance(decision.purchases, Obstacle):
        warn("nothing_to_buy", f"Nothing can be bought: {decision.purchases.message}")
    if isinstance(decision.rentals, Obstacle):
        warn("nothing_to_rent", f"Nothing can be rented: {decision.rentals.message}")
    if purchase is None or rental is None:
        return
    gap = abs(rental.total - purchase.total)
    if gap < _CLOSE_SHARE * max(rental.total, purchase.total):
        warn(
            "close_call",
            f"Too close to call: the totals are {context.money(gap)} apart, less than a tenth, and the "
            "estimates behind them are not that exact.",
        )
    if typical and rental.offer and typical.verdict != decision.verdict:
        warn(
            "typical_rent_differs",
            f"At the median provider's {context.money(typical.hourly_price)} an hour the verdict would be "
            f"{typical.verdict}. A listed price is not availability.",
        )
    if not decision.break_even.owning_wins_above:
        warn(
            "break_even_reversed", "Here owning wins below the break-even utilization, and renting above it."
        )


def warn_of_gpu(decision: Decision, gpu: Gpu, gpu_count: int, speed: float, explained: bool) -> None:
    """The rules of the search that a named GPU breaks. `explained`: the budget's warning covers them."""
    catalog, needs, warn = decision.context.catalog, decision.needs, decision.context.notes.warn
    table = gpu_table(catalog)
    index = table.index[gpu.id]
    if gpu.vram_gb < needs.min_vram_gb and not explained:
        warn(
            "memory_short",
            f"The {gpu.name} has {gpu.vram_gb:g} GB, and the work is taken to need {needs.min_vram_gb:g}.",
        )
    if needs.model and not setups(catalog, needs, gpu_count).holds_model[index]:
        warn("memory_short", f"{needs.model.name} does not fit on {gpu_count:,} × {gpu.name}.")
    tokens = speed * (reference_tokens_per_s(catalog, needs) or 0)
    if tokens < needs.min_tokens_per_s * 0.9999:
        warn(
            "slow_gpu", f"The {gpu.name} gives {tokens:,.0f} tokens a second, not {needs.min_tokens_per_s:g}."
        )
    elif not needs.min_tokens_per_s and speed * needs.max_slowdown < 0.9999 and not explained:
        warn("slow_gpu", f"The {gpu.name} setup is {1 / speed:.1f} times slower than the reference.")
    if table.outdated[index]:
        warn(
            "outdated_gpu", f"The {gpu.name} is too old for much of today's software, or lacks tensor cores."
        )
    if needs.needs_cuda and gpu.vendor != "NVIDIA":
        warn("no_cuda", f"The {gpu.name} does not run CUDA. Check that your software supports ROCm.")
    if fallback := card_speeds(catalog, needs.task, needs.precision).fallback[index]:
        warn("precision_fallback", fallback)


def warn_of_everything(decision: Decision, typical: TypicalRent | None) -> None:
    purchase, rental = decision.purchase, decision.rental
    _warn_of_verdict(decision, typical)
    if decision.rentals is not None or (purchase and purchase.listing):
        warn_of_stale_catalog(decision.context)
    if purchase:
        warn_of_purchase(decision, purchase)
        if purchase.gpu:
            lowered = isinstance(decision.purchases, Purchases) and decision.purchases.lowered_for_budget
            warn_of_gpu(decision, purchase.gpu, purchase.machine.gpu_count, purchase.owned.speed, lowered)
    if rental:
        warn_of_rental(decision, rental)
        if rental.gpu:
            warn_of_gpu(decision, rental.gpu, rental.gpu_count, rental.rented.speed, False)
