"""What a buyer must know about the chosen machine."""

from costcalc.hardware.gpu_power import gpu_power
from costcalc.inputs import wording
from costcalc.inputs.asked import Asked
from costcalc.inputs.electricity import USUAL_PLACE
from costcalc.model.costs import owning_month
from costcalc.model.units import HOURS_PER_MONTH
from costcalc.questions.buying import Purchase, Purchases
from costcalc.questions.decision import Decision
from pricing.gpus import Gpu, gpu_table
from pricing.hosts import CARD_SERVERS, RACKED
from pricing.offers import STALE_PRICE_DAYS
from pricing.places import places

_SHORTAGE_MARKUP = 1.25
_POOLED_TRUSTED_SHARE = 0.7  # of the default limit; see the accuracy table in docs/power.md


def _warn_of_listing(context: Asked, purchase: Purchase, gpu: Gpu) -> None:
    listing, warn = purchase.listing, context.notes.warn
    if listing is None:
        return
    field = "buy.system_price" if listing.system_gpus else "buy.gpu_price"
    if (context.catalog.date - listing.date).days > STALE_PRICE_DAYS:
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


def _warn_of_housing(context: Asked, purchase: Purchase, gpu: Gpu) -> None:
    machine, warn = purchase.machine, context.notes.warn
    if gpu.is_geforce and (machine.kind in CARD_SERVERS or purchase.owned.colocation_per_kw_month):
        warn(
            "geforce_in_data_center",
            f"NVIDIA's driver licence excludes data-centre use of GeForce cards such as the {gpu.name}.",
        )
    if gpu.cooling == "passive" and not gpu.is_module and machine.gpu_count <= 4:
        if machine.kind not in CARD_SERVERS:
            warn("passive_cooling", f"The {gpu.name} has no fan: outside a server it needs forced air.")
        elif context.request.buy.system_price is None:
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


def _warn_of_circuit(context: Asked, purchase: Purchase) -> None:
    site, machine, power_w, warn = (
        context.request.site,
        purchase.machine,
        purchase.owned.power_w,
        context.notes.warn,
    )
    if site.circuit_w is None:
        household_w = (context.place or places(context.catalog)[USUAL_PLACE]).circuit_w or 1440
        racked = machine.kind in RACKED or purchase.owned.colocation_per_kw_month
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
    elif machine.limit_w and context.request.buy.power_limit_w is None:
        warn(
            "power_limited",
            f"To fit {site.circuit_w:,.0f} W, each GPU is limited to {machine.limit_w:.0f} W "
            f"(nvidia-smi -pl {machine.limit_w:.0f}).",
        )


def warn_of_limit(context: Asked, task: str, gpu: int, limit_w: float) -> None:
    """Where a power limit changes nothing, or its effect is only a rough guide."""
    power, name = gpu_power(context.catalog, task), gpu_table(context.catalog).rows[gpu].name
    if limit_w >= power.draw_w[gpu]:
        context.notes.warn(
            "limit_no_effect",
            f"The {name} draws about {power.draw_w[gpu]:g} W on this work, so a limit of {limit_w:g} W "
            "saves nothing.",
        )
    rough_w = _POOLED_TRUSTED_SHARE * power.default_limit_w[gpu]
    if power.curve_basis[gpu] == "pooled" and limit_w < rough_w:
        context.notes.warn(
            "power_curve_rough",
            f"The {name} has no power sweep of its own for this work. Below {rough_w:.0f} W its speed, taken "
            "from other cards, is typically some ten points off. Measure it before you rely on it.",
        )


def _warn_of_budget(decision: Decision, purchase: Purchase, gpu: Gpu) -> None:
    context, needs, rental = decision.context, decision.needs, decision.rental
    budget = context.request.buy.budget or 0.0
    lacks = []
    if gpu.vram_gb < needs.min_vram_gb:
        lacks.append(f"It has {gpu.vram_gb:g} GB, not the {needs.min_vram_gb:g} GB assumed for this work.")
    if purchase.owned.speed * needs.max_slowdown < 1:
        lacks.append(f"It is {1 / purchase.owned.speed:.1f} times slower than the reference.")
    if not purchase.machine.host_price and context.request.buy.host_price is None:
        lacks.append("That is the card alone: you need a PC to put it in.")
    if rental and rental.gpu and rental.rented.hourly_price:
        hours = budget / (rental.rented.hourly_price * (1 + rental.rented.surcharge))
        setup = wording.gpus(rental.gpu_count, rental.gpu.name)
        lacks.append(f"The same money rents {hours:,.0f} hours of the {setup} ({rental.gpu.vram_gb:g} GB).")
    context.notes.warn(
        "budget_limited", f"The best card within {context.money(budget)} is the {gpu.name}. {' '.join(lacks)}"
    )


def _warn_of_overflow(decision: Decision, purchase: Purchase) -> None:
    terms, owned, context = decision.overflow.terms, purchase.owned, decision.context
    capacity_hours = HOURS_PER_MONTH * decision.work.pace(owned.speed)
    if terms is None:
        return
    if decision.work.hours_per_month > capacity_hours:
        context.notes.warn(
            "overflow",
            "Even running all the time, the machine does only "
            f"{capacity_hours / decision.work.hours_per_month:.0%} "
            "of the work. The rest is rented, "
            f"for {context.money(owning_month(decision.work, owned, terms).overflow)}"
            " a month.",
        )
    elif owned.lead_time_months:
        context.notes.warn(
            "overflow",
            f"The work is rented for the {wording.months(owned.lead_time_months)} until the machine arrives, "
            f"for {context.money(purchase.costs.overflow)}.",
        )


def warn_of_purchase(decision: Decision, purchase: Purchase) -> None:
    context, gpu, needs = decision.context, purchase.gpu, decision.needs
    _warn_of_overflow(decision, purchase)
    _warn_of_circuit(context, purchase)
    if gpu is None:
        return
    if limit_w := context.request.buy.power_limit_w or purchase.machine.limit_w:
        warn_of_limit(context, needs.task, purchase.machine.gpu, limit_w)
    if isinstance(decision.purchases, Purchases) and decision.purchases.lowered_for_budget:
        _warn_of_budget(decision, purchase, gpu)
    if (
        context.request.site.circuit_w
        and purchase.machine.gpus_used < needs.gpu_count
        and not context.request.buy.gpu_count
    ):
        context.notes.warn(
            "fewer_gpus", f"The circuit allows {purchase.machine.gpus_used:,} GPUs, not {needs.gpu_count:,}."
        )
    _warn_of_listing(context, purchase, gpu)
    _warn_of_housing(context, purchase, gpu)
