"""What a buyer must know about the chosen machine."""

from costcalc.explain.warnings.gpu import warn_of_gpu
from costcalc.hardware.gpu_power import gpu_power
from costcalc.inputs import wording
from costcalc.inputs.electricity import USUAL_PLACE
from costcalc.inputs.settle import Inputs
from costcalc.model.terms import NO_RENT
from costcalc.options.option import Purchase, Rental
from pricing.gpus import Gpu, gpu_table
from pricing.hosts import CARD_SERVERS, RACKED
from pricing.offers import STALE_PRICE_DAYS
from pricing.places import places

_SHORTAGE_MARKUP = 1.25
_POOLED_TRUSTED_SHARE = 0.7  # of the default limit; see the accuracy table in docs/power.md


def _warn_of_listing(inputs: Inputs, purchase: Purchase, gpu: Gpu) -> None:
    listing, warn = purchase.setup.listing, inputs.notes.warn
    if listing is None:
        return
    field = "buy.system_price" if listing.system_gpus else "buy.gpu_price"
    if (inputs.catalog.date - listing.date).days > STALE_PRICE_DAYS:
        warn("price_stale", f"The {gpu.name}'s price is from {listing.date}. Check it, and give {field}.")
    if listing.own:
        return
    if listing.condition == "used":
        warn(
            "used_hardware",
            f"The {gpu.name} is priced used: no warranty, and the price rests on a few listings. "
            "Set buy.condition=new to leave used hardware out.",
        )
    if gpu.launch_price and not listing.system_gpus and listing.price > gpu.launch_price * _SHORTAGE_MARKUP:
        warn(
            "shortage_price",
            f"The {gpu.name} sells for {listing.price / gpu.launch_price:.1f} times its launch price. "
            "Do not count on it keeping that value.",
        )


def _warn_of_housing(inputs: Inputs, purchase: Purchase, gpu: Gpu) -> None:
    machine, warn = purchase.setup, inputs.notes.warn
    if gpu.is_geforce and (machine.kind in CARD_SERVERS or purchase.terms.colocation_per_kw_month):
        warn(
            "geforce_in_data_center",
            f"NVIDIA's driver licence excludes data-centre use of GeForce cards such as the {gpu.name}.",
        )
    if gpu.cooling == "passive" and not gpu.is_module and machine.gpu_count <= 4:
        if machine.kind not in CARD_SERVERS:
            warn("passive_cooling", f"The {gpu.name} has no fan: outside a server it needs forced air.")
        elif inputs.request.buy.system_price is None:
            warn("passive_cooling", f"The {gpu.name} has no fan, so it is priced in a rack server.")
    if (gpu.slot_width or 0) >= 3 and machine.gpu_count >= 3:
        warn(
            "wide_cards",
            f"The {gpu.name} takes three slots: {min(machine.gpu_count, 8)} of them need risers, "
            "water cooling "
            "or two-slot versions, and fit no ordinary case.",
        )
    if machine.gpus_used < machine.gpu_count:
        warn(
            "whole_server",
            f"The {gpu.name} is sold in whole servers, so {machine.gpu_count:,} are bought and "
            f"{machine.gpu_count - machine.gpus_used} would sit idle. "
            "For fewer, name a PCIe card, or give a quote as buy.system_price.",
        )
    if machine.machine_count > 1 and machine.kind in RACKED:
        warn(
            "cluster_quote",
            f"{machine.machine_count:,} servers are a cluster. Get a quote on both sides: "
            "the network is only "
            "estimated, shared storage is left out, and a listed rent does not promise that many GPUs.",
        )


def _warn_of_circuit(inputs: Inputs, purchase: Purchase) -> None:
    site, machine, power_w, warn = (
        inputs.request.site,
        purchase.setup,
        purchase.terms.power_w,
        inputs.notes.warn,
    )
    if site.circuit_w is None:
        household_w = (inputs.place or places(inputs.catalog)[USUAL_PLACE]).circuit_w or 1440
        racked = machine.kind in RACKED or purchase.terms.colocation_per_kw_month
        if power_w > household_w and (not racked or site.sector == "residential"):
            warn(
                "household_circuit",
                f"The machine draws {power_w:,.0f} W, and a household circuit carries {household_w:,.0f} W. "
                "Give site.circuit_w to get a setup that fits.",
            )
    elif power_w > site.circuit_w:
        warn(
            "circuit_exceeded",
            f"The machine draws {power_w:,.0f} W, over the circuit's {site.circuit_w:,.0f} W.",
        )
    elif machine.limit_w and inputs.request.buy.power_limit_w is None:
        warn(
            "power_limited",
            f"To fit {site.circuit_w:,.0f} W, each GPU is limited to {machine.limit_w:.0f} W "
            f"(nvidia-smi -pl {machine.limit_w:.0f}).",
        )


def warn_of_limit(inputs: Inputs, gpu: int, limit_w: float) -> None:
    """Where a power limit changes nothing, or its effect is only a rough guide."""
    power, name = gpu_power(inputs.catalog, inputs.job.task), gpu_table(inputs.catalog).rows[gpu].name
    if limit_w >= power.draw_w[gpu]:
        inputs.notes.warn(
            "limit_no_effect",
            f"The {name} draws about {power.draw_w[gpu]:g} W on this work, so a limit of {limit_w:g} W "
            "saves nothing.",
        )
    rough_w = _POOLED_TRUSTED_SHARE * power.default_limit_w[gpu]
    if power.curve_basis[gpu] == "pooled" and limit_w < rough_w:
        inputs.notes.warn(
            "power_curve_rough",
            f"The {name} has no power sweep of its own for this work. Below {rough_w:.0f} W its speed, taken "
            "from other cards, is typically some ten points off. Measure it before you rely on it.",
        )


def _warn_of_budget(inputs: Inputs, purchase: Purchase, gpu: Gpu, rental: Rental | None) -> None:
    needs, budget = inputs.needs, inputs.request.buy.budget or 0.0
    lacks = []
    if gpu.vram_gb < needs.min_vram_gb:
        lacks.append(f"It has {gpu.vram_gb:g} GB, not the {needs.min_vram_gb:g} GB assumed for this work.")
    if purchase.speed * needs.max_slowdown < 1:
        lacks.append(f"It is {1 / purchase.speed:.1f} times slower than the reference.")
    if not purchase.setup.host_price and inputs.request.buy.host_price is None:
        lacks.append("That is the card alone: you need a PC to put it in.")
    if rental and rental.gpu and rental.terms.hourly_price:
        hours = budget / (rental.terms.hourly_price * (1 + rental.terms.surcharge))
        setup = wording.gpus(rental.setup.gpu_count, rental.gpu.name)
        lacks.append(f"The same money rents {hours:,.0f} hours of the {setup} ({rental.gpu.vram_gb:g} GB).")
    inputs.notes.warn(
        "budget_limited", f"The best card within {inputs.money(budget)} is the {gpu.name}. {' '.join(lacks)}"
    )


def warn_of_overflow(inputs: Inputs, purchase: Purchase) -> None:
    terms, left_hours = purchase.terms, purchase.duty.left_hours
    if terms.overflow is NO_RENT:
        return
    if left_hours > 0:
        done_share = 1 - left_hours / inputs.demand.hours_per_month
        inputs.notes.warn(
            "overflow",
            f"Even running all the time, the machine does only {done_share:.0%} "
            f"of the work. The rest is rented, for {inputs.money(terms.overflow_rent(left_hours))} a month.",
        )
    elif terms.lead_time_months:
        inputs.notes.warn(
            "overflow",
            f"The work is rented for the {wording.months(terms.lead_time_months)} until the machine arrives, "
            f"for {inputs.money(purchase.costs['overflow'])}.",
        )


def warn_of_purchase(inputs: Inputs, purchase: Purchase, rental: Rental | None = None) -> None:
    """`rental` is what the same money could rent."""
    request, machine, gpu = inputs.request, purchase.setup, purchase.gpu
    _warn_of_circuit(inputs, purchase)
    if gpu is None:
        return
    if limit_w := request.buy.power_limit_w or machine.limit_w:
        warn_of_limit(inputs, machine.gpu_index, limit_w)
    if machine.lowered_for_budget:
        _warn_of_budget(inputs, purchase, gpu, rental)
    if request.site.circuit_w and machine.gpus_used < inputs.job.gpu_count and not request.buy.gpu_count:
        inputs.notes.warn(
            "fewer_gpus", f"The circuit allows {machine.gpus_used:,} GPUs, not {inputs.job.gpu_count:,}."
        )
    _warn_of_listing(inputs, purchase, gpu)
    _warn_of_housing(inputs, purchase, gpu)
    warn_of_gpu(inputs, gpu, machine.gpu_count, purchase.speed, explained=machine.lowered_for_budget)
