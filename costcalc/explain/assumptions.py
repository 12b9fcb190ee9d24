"""Every value that shaped the two chosen setups and that the user did not give."""

from costcalc.hardware.for_rent import rent_wish
from costcalc.hardware.speed import card_speeds
from costcalc.inputs.needs import note_search_limits
from costcalc.inputs.settle import Inputs
from costcalc.options.buy_terms import BUYING, host_price
from costcalc.options.option import Purchase, Rental
from costcalc.options.overflow import OverflowSource
from costcalc.options.renting import RENTING, is_quoted
from pricing.catalog import Catalog, per_catalog
from pricing.defaults import defaults
from pricing.gpus import Gpu, gpu_table
from pricing.hosts import KINDS, RACKED
from pricing.offers import offer_table

_CHEAPEST = "The lowest total among those that suit the workload"


@per_catalog
def _measured_against(catalog: Catalog, task: str, precision: int, reference: int) -> frozenset[str]:
    measured = card_speeds(catalog, task, precision).measured
    return frozenset(
        gpu.id
        for index, gpu in enumerate(gpu_table(catalog).rows)
        if index == reference or (measured[index] and measured[reference])
    )


def speed_basis(inputs: Inputs, gpu_id: str | None, given: float | None) -> str:
    """`given` by the user, `measured` on both this GPU and the reference, or `estimated`."""
    if given is not None:
        return "given"
    job = inputs.job
    measured = _measured_against(inputs.catalog, job.task, job.precision, job.reference_gpu)
    return "measured" if gpu_id in measured else "estimated"


def note_speed(inputs: Inputs, field: str, gpu: Gpu | None, speed: float) -> None:
    if gpu is None or (gpu.id == inputs.reference.id and speed == 1):
        inputs.notes.assume(field, speed, "default", "As fast as the reference setup")
        return
    speeds = card_speeds(inputs.catalog, inputs.job.task, inputs.job.precision)
    origin = "catalog" if speed_basis(inputs, gpu.id, None) == "measured" else "estimate"
    inputs.notes.assume(
        field, speed, origin, speeds.source[gpu_table(inputs.catalog).index[gpu.id]], speeds.date
    )


def _note_price(inputs: Inputs, purchase: Purchase) -> None:
    buy, notes, machine, listing = inputs.request.buy, inputs.notes, purchase.setup, purchase.setup.listing
    if buy.system_price is not None:
        return
    rows, kind = defaults(inputs.catalog), KINDS[machine.kind]
    host = rows[f"{kind}.price"]
    extras = (
        f"; {rows[f'{kind}.network_price'].source}"
        if machine.machine_count > 1 and machine.kind in RACKED
        else ""
    )
    if inputs.request.rent.storage_gb and machine.new_host and (disk := rows.get("disk_price_per_gb")):
        extras += f"; disks for rent.storage_gb: {disk.source}"
    if listing:
        if buy.condition is None:
            notes.assume("buy.condition", listing.condition, "catalog", _CHEAPEST, listing.date)
        if listing.system_gpus and buy.host_price is None:
            origin = "estimate" if extras else listing.origin
            notes.assume(
                "buy.system_price",
                purchase.terms.system_price,
                origin,
                listing.source + extras,
                listing.date,
            )
            return
        source = listing.source + ("; less the estimated host" if listing.system_gpus else "")
        origin = "estimate" if listing.system_gpus else listing.origin
        notes.assume("buy.gpu_price", machine.gpu_price * inputs.per_usd, origin, source, listing.date)
    if buy.host_price is None:
        source = host.source + extras
        if machine.host_given_up:
            source = "A PC that you already have: the budget does not reach to a whole machine"
        notes.assume("buy.host_price", host_price(inputs, machine), host.origin, source, host.date)


def note_purchase(inputs: Inputs, purchase: Purchase) -> None:
    buy, notes, machine = inputs.request.buy, inputs.notes, purchase.setup
    if purchase.gpu and buy.gpu is None:
        notes.assume("buy.gpu", purchase.gpu.id, "catalog", _CHEAPEST, inputs.catalog.date)
    notes.given_or("buy.gpu_count", buy.gpu_count, machine.gpu_count)
    if buy.relative_speed is None and not inputs.traffic:
        note_speed(inputs, "buy.relative_speed", purchase.gpu, purchase.speed)
    _note_price(inputs, purchase)
    if machine.limit_w and buy.power_limit_w is None:
        notes.assume(
            "buy.power_limit_w", machine.limit_w, "estimate", "The highest limit that fits the circuit"
        )
    BUYING.note(inputs, purchase)


def _note_offer(inputs: Inputs, rental: Rental) -> None:
    rent, notes, offer, terms = inputs.request.rent, inputs.notes, rental.setup.offer, rental.terms
    if offer is None:
        if rent.gpu_hour_price is None:
            notes.given_or("rent.hourly_price", rent.hourly_price, 0.0)
        return
    if rent.gpu is None:
        notes.assume("rent.gpu", offer.gpu, "catalog", _CHEAPEST, inputs.catalog.date)
    notes.assume("rent.hourly_price", terms.hourly_price, "catalog", offer.source, offer.date)
    if terms.upfront_price:
        notes.assume("rent.upfront_price", terms.upfront_price, "catalog", offer.source, offer.date)
    if (rent.commitment_months or 0) != offer.commitment_months:  # a term to search is not this offer's own
        notes.assume("rent.commitment_months", offer.commitment_months, "catalog", offer.source, offer.date)
    if rent.plans is None:
        notes.assume("rent.plans", list(rent_wish(inputs).plans))
    notes.given_or("rent.marketplaces", rent.marketplaces, offer.marketplace)


def note_rental(inputs: Inputs, rental: Rental) -> None:
    rent, notes = inputs.request.rent, inputs.notes
    _note_offer(inputs, rental)
    notes.given_or("rent.gpu_count", rent.gpu_count, rental.setup.gpu_count)
    if rent.relative_speed is None and not inputs.traffic:
        note_speed(inputs, "rent.relative_speed", rental.gpu, rental.speed)
    RENTING.note(inputs, rental)


def note_overflow(inputs: Inputs, overflow: OverflowSource) -> None:
    if overflow.offer_index is not None and overflow.rent:
        offer = offer_table(inputs.catalog).rows[overflow.offer_index]
        source = (
            f"The cheapest on-demand offer for this work, {offer.provider} {offer.instance}: {offer.source}"
        )
        inputs.notes.assume("rent.overflow_price", overflow.rent.price, "catalog", source, offer.date)


def note_assumptions(
    inputs: Inputs, purchase: Purchase | None, rental: Rental | None, overflow: OverflowSource
) -> None:
    buy = inputs.request.buy
    if not is_quoted(inputs) or (inputs.buy_gpu is None and buy.system_price is None):
        chosen = [side.gpu.vram_gb for side in (purchase, rental) if side and side.gpu]
        note_search_limits(inputs, inputs.needs, min(chosen, default=inputs.needs.min_vram_gb))
    elif purchase and purchase.gpu is None and rental and rental.gpu is None and buy.power_w is not None:
        for field in ("workload.reference_gpu", "workload.task", "workload.precision"):
            inputs.notes.assumptions.pop(field, None)  # no GPU of the catalog bears on this answer
    if purchase:
        note_purchase(inputs, purchase)
        note_overflow(inputs, overflow)
    if rental:
        note_rental(inputs, rental)
