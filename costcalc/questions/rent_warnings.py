"""What a renter must know about the chosen offer."""

from costcalc.inputs import wording
from costcalc.inputs.asked import Asked
from costcalc.model.costs import renting_costs, total, used_hours
from costcalc.model.schedule import paid_months
from costcalc.model.units import HOURS_PER_MONTH
from costcalc.questions.decision import Decision
from costcalc.questions.rent_search import COMMITTED, SPOT, rent_filter, rentals_for, smallest_node
from costcalc.questions.renting import PricedRentals, Rental, price_rentals
from costcalc.questions.setups import Obstacle, setups
from pricing.gpus import gpu_table
from pricing.offers import STALE_PRICE_DAYS, offer_table
from pricing.providers import providers_by_id
from pricing.rows import Offer

_NOTABLY_UNUSED = 0.95


def provider_name(context: Asked, provider_id: str) -> str:
    provider = providers_by_id(context.catalog).get(provider_id)
    return provider.name if provider else provider_id


def node_gpus(decision: Decision, rental: Rental) -> int:
    """How many of the rented GPUs must share a machine."""
    catalog, needs = decision.context.catalog, decision.needs
    split_over = 1
    if needs.model and rental.gpu:
        split_over = setups(catalog, needs, None).split_over.item(gpu_table(catalog).index[rental.gpu.id])
    return int(smallest_node(needs, rental.gpus_used, split_over))


def warn_of_offer(decision: Decision, rental: Rental, offer: Offer) -> None:
    context, warn = decision.context, decision.context.notes.warn
    seller = provider_name(context, offer.provider)
    if doubt := offer_table(context.catalog).doubts[rental.offer_index or 0]:
        warn("doubtful_offer", f"Check {seller}'s price before relying on it: {doubt}.")
    elif (context.catalog.date - offer.date).days > STALE_PRICE_DAYS:
        warn("price_stale", f"{seller}'s price is from {offer.date}. Check it, and give rent.hourly_price.")
    if offer.marketplace:
        warn(
            "marketplace",
            f"This offer on {seller} is from private hosts: supply, reliability and privacy vary by host.",
        )
    if rental.gpu_count > rental.gpus_used:
        warn(
            "idle_gpus",
            f"Instances are billed whole: {rental.gpu_count - rental.gpus_used} of the "
            f"{rental.gpu_count:,} GPUs "
            f"of {offer.instance} would sit idle.",
        )
    if rental.gpus_used > 1 and offer.gpu_count < (together := node_gpus(decision, rental)):
        warn(
            "node_size_unknown",
            f"{seller}'s price is for {wording.counted(offer.gpu_count, 'GPU')}. It does not show that "
            f"{together} can be had in one machine.",
        )


def _warn_of_commitment(decision: Decision, rental: Rental) -> None:
    rented, warn, horizon = rental.rented, decision.context.notes.warn, decision.finance.horizon_months
    used = decision.work.hours_per_month / decision.work.pace(rented.speed) / HOURS_PER_MONTH
    if used * (1 + rented.overhead_share) < _NOTABLY_UNUSED:
        warn(
            "commitment_unused",
            f"A commitment is paid for every hour, and this work uses {used:.0%} of them.",
        )
    if beyond := paid_months(horizon, rented.commitment_months) - horizon:
        warn(
            "commitment_past_horizon",
            f"The last term runs {wording.months(beyond)} past the horizon, and is counted in full.",
        )


def _warn_of_cheaper_commitment(decision: Decision, rental: Rental) -> None:
    context, work, rented = decision.context, decision.work, rental.rented
    wish = rent_filter(context)
    if COMMITTED in wish.plans:
        return
    wish = wish._replace(plans=(COMMITTED,))
    offered = rentals_for(context.catalog, decision.needs, wish)
    if isinstance(offered, Obstacle):
        return
    monthly = used_hours(work, rented) * rented.hourly_price
    floor = offered.lowest_hourly_price * context.per_usd * HOURS_PER_MONTH
    if (
        floor >= monthly + rented.storage_per_month + rented.egress_per_month
        and rented.price_change_per_year <= 0
    ):
        return  # light use, the usual case: no commitment can win, so none is priced
    priced = price_rentals(context, decision.needs, work, decision.finance, wish)
    if not isinstance(priced, PricedRentals) or priced.totals.min() >= rental.total - 1:
        return
    best = priced.one(context, int(priced.totals.argmin()))
    wins = decision.purchase and decision.verdict == "buy" and best.total < decision.purchase.total
    context.notes.warn(
        "commitment_cheaper",
        f"Committing to {provider_name(context, best.provider or '')} for "
        f"{wording.months(best.rented.commitment_months)} would cost {context.money(best.total)}, less than "
        f"this plan{' and less than buying' if wins else ''}. Add committed to rent.plans.",
    )


def _warn_of_leaving_on(decision: Decision, rental: Rental) -> None:
    context = decision.context
    always = decision.work._replace(hours_per_month=HOURS_PER_MONTH)
    left_on = total(renting_costs(always, rental.rented._replace(overhead_share=0.0), decision.finance))
    if left_on > rental.total * 1.05:
        storage = (
            "" if context.request.rent.storage_gb else " Its files need storage meanwhile (rent.storage_gb)."
        )
        context.notes.warn(
            "left_running",
            f"The rent assumes that the instance is stopped between uses; left on, it costs "
            f"{context.money(left_on)}.{storage}",
        )


def warn_of_rental(decision: Decision, rental: Rental) -> None:
    if rental.offer:
        warn_of_offer(decision, rental, rental.offer)
        _warn_of_cheaper_commitment(decision, rental)
    if rental.plan == SPOT:
        decision.context.notes.warn(
            "spot_interruptions",
            "A spot instance can be taken away at any moment, and work since the last checkpoint is lost. "
            f"{rental.rented.overhead_share:.0%} more hours are counted for that (rent.overhead_share).",
        )
    if rental.rented.commitment_months:
        _warn_of_commitment(decision, rental)
    elif not decision.work.batch:
        _warn_of_leaving_on(decision, rental)
