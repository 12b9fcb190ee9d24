"""Every value that shaped the two chosen setups and that the user did not give."""

from costcalc.hardware.gpu_power import gpu_power
from costcalc.hardware.speed import card_speeds
from costcalc.inputs.asked import Asked
from costcalc.inputs.electricity import note_electricity
from costcalc.inputs.needs import Needs, note_search_limits
from costcalc.model.costs import Owned
from costcalc.questions.buying import Purchase
from costcalc.questions.decision import Decision, OverflowSource
from costcalc.questions.rent_search import SPOT, rent_filter
from costcalc.questions.renting import Rental, unit_price
from pricing.defaults import Default, defaults
from pricing.gpus import Gpu, gpu_table
from pricing.hosts import KINDS
from pricing.offers import offer_table
from pricing.providers import providers_by_id

_CHEAPEST = "The lowest total among those that suit the workload"


def _from_default(context: Asked, field: str, value: float, row: Default) -> None:
    context.notes.assume(field, value, row.origin, row.source, row.date)


def speed_basis(context: Asked, needs: Needs, gpu: Gpu | None, given: float | None) -> str:
    """`given` by the user, `measured` on both this GPU and the reference, or `estimated`."""
    if given is not None:
        return "given"
    if gpu is None:
        return "estimated"
    index = gpu_table(context.catalog).index[gpu.id]
    measured = card_speeds(context.catalog, needs.task, needs.precision).measured
    known = index == needs.reference_gpu or (measured[index] and measured[needs.reference_gpu])
    return "measured" if known else "estimated"


def _note_speed(context: Asked, needs: Needs, field: str, gpu: Gpu | None, speed: float) -> None:
    index = gpu_table(context.catalog).index[gpu.id] if gpu else None
    if index is None or (index == needs.reference_gpu and speed == 1):
        context.notes.assume(field, speed, "default", "As fast as the reference setup")
        return
    speeds = card_speeds(context.catalog, needs.task, needs.precision)
    origin = "catalog" if speed_basis(context, needs, gpu, None) == "measured" else "estimate"
    context.notes.assume(field, speed, origin, speeds.source[index], speeds.date)


def _note_price(context: Asked, purchase: Purchase) -> None:
    buy, notes, machine, listing = context.request.buy, context.notes, purchase.machine, purchase.listing
    if buy.system_price is not None:
        return
    rows, kind = defaults(context.catalog), KINDS[machine.kind]
    host = rows[f"{kind}.price"]
    network = f"; {rows[f'{kind}.network_price'].source}" if machine.machine_count > 1 else ""
    if listing:
        if buy.condition is None:
            notes.assume("buy.condition", listing.condition, "catalog", _CHEAPEST, listing.date)
        if listing.system_gpus and buy.host_price is None:
            origin = "estimate" if network else "catalog"
            notes.assume(
                "buy.system_price", purchase.owned.price, origin, listing.source + network, listing.date
            )
            return
        source = listing.source + ("; less the estimated host" if listing.system_gpus else "")
        origin = "estimate" if listing.system_gpus else "catalog"
        notes.assume("buy.gpu_price", machine.gpu_price * context.per_usd, origin, source, listing.date)
    if buy.host_price is None:
        source = host.source + network
        if not machine.host_price and host.value:
            source = "A PC that you already have: the budget does not reach to a whole machine"
        notes.assume("buy.host_price", machine.host_price * context.per_usd, host.origin, source, host.date)


def note_running_costs(context: Asked, needs: Needs, kind: int, gpu: int, owned: Owned) -> None:
    """Power, upkeep, resale and the site's figures for one machine."""
    buy, site, notes = context.request.buy, context.request.site, context.notes
    rows, name = defaults(context.catalog), KINDS[kind]
    host = rows[f"{name}.power_w"]
    if buy.power_w is None:
        power = gpu_power(context.catalog, needs.task)
        card = gpu_table(context.catalog).rows[gpu].name
        source = f"Each {card} draws up to {power.draw_w[gpu]:g} W. The host: {host.source}"
        notes.assume("buy.power_w", owned.power_w, "estimate", source, host.date)
    if buy.idle_power_w is None:
        source = "The machine stays on between jobs; give 0 if it is switched off"
        notes.assume("buy.idle_power_w", owned.idle_power_w, "estimate", source, host.date)
    for field, given, value, row in (
        ("buy.upkeep_per_year", buy.upkeep_per_year, owned.upkeep_per_year, f"{name}.upkeep"),
        ("buy.resale_value", buy.resale_value, owned.resale_value, "resale_loss_per_year"),
        ("site.pue", site.pue, owned.pue, f"{name}.pue"),
        (
            "site.colocation_per_kw_month",
            site.colocation_per_kw_month,
            owned.colocation_per_kw_month,
            f"{name}.colocation",
        ),
    ):
        if given is None:
            _from_default(context, field, value, rows[row])
    note_electricity(context, kind, owned.electricity_price)
    notes.given_or("buy.surcharge", buy.surcharge, 0.0)


def note_purchase(context: Asked, needs: Needs, purchase: Purchase) -> None:
    buy, notes, machine = context.request.buy, context.notes, purchase.machine
    if purchase.gpu and buy.gpu is None:
        notes.assume("buy.gpu", purchase.gpu.id, "catalog", _CHEAPEST, context.catalog.date)
    notes.given_or("buy.gpu_count", buy.gpu_count, machine.gpu_count)
    if buy.relative_speed is None:
        _note_speed(context, needs, "buy.relative_speed", purchase.gpu, purchase.owned.speed)
    _note_price(context, purchase)
    if machine.limit_w and buy.power_limit_w is None:
        notes.assume(
            "buy.power_limit_w", machine.limit_w, "estimate", "The highest limit that fits the circuit"
        )
    note_running_costs(context, needs, machine.kind, machine.gpu, purchase.owned)
    notes.given_or("buy.lead_time_months", buy.lead_time_months, 0)


def note_unit_price(context: Asked, provider_id: str | None, charge: str) -> None:
    name = f"{charge}_price"
    price = unit_price(context.catalog, provider_id, name) * context.per_usd
    provider = providers_by_id(context.catalog).get(provider_id or "")
    if getattr(provider, name, None) is None:
        _from_default(context, f"rent.{name}", price, defaults(context.catalog)[name])
    else:
        source, date = getattr(provider, f"{charge}_source"), getattr(provider, f"{charge}_date")
        context.notes.assume(f"rent.{name}", price, "catalog", source, date)


def _note_offer(context: Asked, rental: Rental) -> None:
    rent, notes, offer, rented = context.request.rent, context.notes, rental.offer, rental.rented
    if offer is None:
        notes.given_or("rent.hourly_price", rent.hourly_price, 0.0)
        return
    if rent.gpu is None:
        notes.assume("rent.gpu", offer.gpu, "catalog", _CHEAPEST, context.catalog.date)
    notes.assume("rent.hourly_price", rented.hourly_price, "catalog", offer.source, offer.date)
    if rented.upfront_price:
        notes.assume("rent.upfront_price", rented.upfront_price, "catalog", offer.source, offer.date)
    if offer.commitment_months and rent.commitment_months != offer.commitment_months:
        notes.assume("rent.commitment_months", offer.commitment_months, "catalog", offer.source, offer.date)
    if rent.plans is None:
        notes.assume("rent.plans", list(rent_filter(context).plans))
    notes.given_or("rent.marketplaces", rent.marketplaces, offer.marketplace)


def note_rental(context: Asked, needs: Needs, rental: Rental) -> None:
    rent, notes, rented = context.request.rent, context.notes, rental.rented
    _note_offer(context, rental)
    notes.given_or("rent.gpu_count", rent.gpu_count, rental.gpu_count)
    if rent.relative_speed is None:
        _note_speed(context, needs, "rent.relative_speed", rental.gpu, rented.speed)
    if rent.overhead_share is None and rental.plan == SPOT:
        row = defaults(context.catalog)["spot_overhead_share"]
        _from_default(context, "rent.overhead_share", rented.overhead_share, row)
    else:
        notes.given_or("rent.overhead_share", rent.overhead_share, 0.0)
    if notes.given_or("rent.storage_gb", rent.storage_gb, 0.0) and rent.storage_price is None:
        note_unit_price(context, rental.provider, "storage")
    if (
        notes.given_or("rent.egress_gb_per_month", rent.egress_gb_per_month, 0.0)
        and rent.egress_price is None
    ):
        note_unit_price(context, rental.provider, "egress")
    notes.given_or("rent.price_change_per_year", rent.price_change_per_year, 0.0)
    notes.given_or("rent.surcharge", rent.surcharge, 0.0)


def note_overflow(context: Asked, overflow: OverflowSource) -> None:
    if overflow.offer_index is not None and overflow.terms:
        offer = offer_table(context.catalog).rows[overflow.offer_index]
        source = (
            f"The cheapest on-demand offer for this work, {offer.provider} {offer.instance}: {offer.source}"
        )
        context.notes.assume("rent.overflow_price", overflow.terms.price, "catalog", source, offer.date)


def note_assumptions(decision: Decision) -> None:
    context, needs, purchase, rental = decision.context, decision.needs, decision.purchase, decision.rental
    buy = context.request.buy
    if decision.rentals is not None or (context.buy_gpu is None and buy.system_price is None):
        chosen = [side.gpu.vram_gb for side in (purchase, rental) if side and side.gpu]
        note_search_limits(context, needs, min(chosen, default=needs.min_vram_gb))
    elif purchase and purchase.gpu is None and rental and rental.gpu is None and buy.power_w is not None:
        for field in ("workload.reference_gpu", "workload.task", "workload.precision"):
            context.notes.assumptions.pop(field, None)  # no GPU of the catalog bears on this answer
    if purchase:
        note_purchase(context, needs, purchase)
        note_overflow(context, decision.overflow)
    if rental:
        note_rental(context, needs, rental)
