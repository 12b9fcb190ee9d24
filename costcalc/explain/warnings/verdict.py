"""The warnings of a buy-or-rent answer, those that bear most on the verdict first."""

import numpy as np

from costcalc.explain.runs import warn_of_runs
from costcalc.explain.warnings.financing import warn_of_credits, warn_of_financing
from costcalc.explain.warnings.purchase import warn_of_overflow, warn_of_purchase
from costcalc.explain.warnings.readings import warn_of_readings
from costcalc.explain.warnings.rental import warn_of_rental
from costcalc.explain.warnings.slips import warn_of_slips
from costcalc.hardware.stock import stock
from costcalc.inputs import wording
from costcalc.inputs.asked import warn_of_stale_catalog
from costcalc.inputs.settle import Inputs
from costcalc.options.buying import part_within_budget, with_memory_of
from costcalc.options.decision import Decision, TypicalRent
from costcalc.options.option import Purchase, Rental
from costcalc.options.renting import is_quoted
from pricing.gpus import gpu_table

CLOSE_SHARE = 0.1


def _warn_of_part(decision: Decision, rental: Rental) -> None:
    inputs, part = decision.inputs, part_within_budget(decision.inputs, decision.overflow.rent)
    if part and part.gpu and part.total < rental.total:
        count = part.setup.gpu_count
        saves = (
            f"But it buys {wording.gpus(count, part.gpu.name)}: owning those and renting the rest saves "
            f"{inputs.money(rental.total - part.total)} (set buy.gpu_count={count})."
        )
        inputs.notes.warn("part_affordable", f"The budget does not buy every GPU. {saves}", saves)


def _warn_of_rivals(decision: Decision) -> None:
    """The purchases that a buyer would miss in the answer."""
    inputs, purchase, options = decision.inputs, decision.purchase, decision.buy.options
    if purchase and options and purchase.gpu and with_memory_of(inputs, purchase) is not inputs:
        vram_gb = gpu_table(inputs.catalog).vram_gb[options.setup.gpu_index] * np.isfinite(options.total)
        roomiest = options.only_if(vram_gb == vram_gb.max()).cheapest()
        if roomiest.gpu and roomiest.gpu.vram_gb > purchase.gpu.vram_gb:
            total = inputs.money(roomiest.total)
            more = f"With {roomiest.gpu.vram_gb:g} GB, the {roomiest.gpu.name} would cost {total} in all."
            inputs.notes.warn("more_memory_in_reach", more, more)
    searched = inputs.reference_gpu and not inputs.buy_gpu and inputs.request.buy.system_price is None
    if searched and not stock(inputs.catalog, inputs.country).has_price(inputs.job.reference_gpu):
        unknown = f"No purchase price is known for the {inputs.reference.name}: give buy.gpu and a quote."
        inputs.notes.warn("reference_unpriced", unknown, unknown)


def _warn_of_verdict(decision: Decision, typical: TypicalRent | None) -> None:
    inputs, rental = decision.inputs, decision.rental
    warn = inputs.notes.warn
    if decision.buy.obstacle:
        warn("nothing_to_buy", f"Nothing can be bought: {decision.buy.obstacle.message}")
    if decision.rent.obstacle:
        warn("nothing_to_rent", f"Nothing can be rented: {decision.rent.obstacle.message}")
    if (
        rental
        and decision.buy.obstacle
        and decision.buy.obstacle.field == "buy.budget"
        and not inputs.traffic
    ):
        _warn_of_part(decision, rental)
    _warn_of_rivals(decision)
    if len(totals := sorted(decision.totals.values())) < 2:
        return
    gap = totals[1] - totals[0]
    if gap < CLOSE_SHARE * totals[1] and not inputs.notes.has_warned("close_call"):
        warn(
            "close_call",
            f"Too close to call: the totals are {inputs.money(gap)} apart, less than a tenth, and the "
            "estimates behind them are not that exact.",
            "The two lowest totals are too close to call."
            if inputs.traffic
            else "That is too close to call.",
        )
    if typical and rental and rental.setup.offer and typical.verdict != decision.verdict:
        warn(
            "typical_rent_differs",
            f"At the median provider's {inputs.money(typical.hourly_price)} an hour the verdict would be "
            f"{typical.verdict.replace('api', 'the API')}. A listed price is not availability.",
        )
    if not decision.break_even.owning_wins_above:
        warn(
            "break_even_reversed", "Here owning wins below the break-even utilization, and renting above it."
        )


def _warn_of_setups(inputs: Inputs, purchase: Purchase | None, rental: Rental | None, compared: bool) -> None:
    if not is_quoted(inputs) or (purchase and purchase.setup.listing):
        warn_of_stale_catalog(inputs)
    if purchase:
        if compared:
            warn_of_overflow(inputs, purchase)
        warn_of_purchase(inputs, purchase, rental)
        warn_of_financing(inputs, purchase)
    if rental:
        warn_of_rental(with_memory_of(inputs, purchase), rental, purchase, compared=compared)
        warn_of_credits(inputs, rental, compared=compared)


def warn_of_everything(decision: Decision, typical: TypicalRent | None) -> None:
    _warn_of_verdict(decision, typical)
    warn_of_readings(decision)
    _warn_of_setups(decision.inputs, decision.purchase, decision.rental, compared=True)
    if decision.inputs.runs:
        warn_of_runs(decision, decision.inputs.runs)
    warn_of_slips(decision.inputs)


def warn_of_setups(inputs: Inputs, purchase: Purchase | None, rental: Rental | None, *left_out: str) -> None:
    """For other questions: nothing of buying against renting, or of one setup doing all the work."""
    found = inputs.apart()
    _warn_of_setups(found, purchase, rental, compared=False)
    for warning in found.notes.warnings:
        if warning["code"] not in left_out:
            inputs.notes.warn(**warning, lead=found.notes.leads.get(warning["code"], ""))
    warn_of_slips(inputs)
