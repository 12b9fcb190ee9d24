"""What a buyer must know about the chosen machine."""

from costcalc.explain.runs import is_modelled
from costcalc.explain.warnings.gpu import warn_of_export, warn_of_gpu
from costcalc.hardware.gpu_power import gpu_power
from costcalc.inputs import wording
from costcalc.inputs.settle import Inputs
from costcalc.inputs.site import place_of
from costcalc.model.terms import NO_RENT
from costcalc.model.units import DAYS_PER_MONTH, HOURS_PER_MONTH
from costcalc.options.option import Purchase, Rental, priced
from pricing.gpus import Gpu, gpu_table
from pricing.hosts import APPLIANCE, CARD_SERVERS, DESKTOP, MOST_ROOM_POWER_W, RACKED
from pricing.names import one_of
from pricing.offers import STALE_PRICE_DAYS
from pricing.places import places

_SHORTAGE_MARKUP = 1.25
_MOST_OF_THE_WORK = 0.8
_NEARLY_ALWAYS = 0.95
_NOTABLE_IDLE_SHARE = 0.1  # of the total
_FAR_OVER = 1.25  # a circuit, so that a power limit is no easy remedy
_BRIMFUL_SHARE = 0.97  # of the memory
_STRONGEST_SOCKET_W = 3000  # where the country's is not known
_POOLED_TRUSTED_SHARE = 0.7  # of the default limit; see the accuracy table in docs/power.md


def _warn_of_listing(inputs: Inputs, purchase: Purchase, gpu: Gpu) -> None:
    listing, warn = purchase.setup.listing, inputs.notes.warn
    if listing is None:
        return
    field = "buy.system_price" if listing.system_gpus else "buy.gpu_price"
    if (inputs.catalog.date - listing.date).days > STALE_PRICE_DAYS:
        moved = ", moved as its class has since" * (listing.origin == "estimate")
        warn(
            "price_stale",
            f"The {gpu.name}'s price is from {listing.date}{moved}. Check it, and give {field}.",
        )
    if listing.own:
        return
    listings = wording.counted(listing.count, "listing")
    if not (listing.well_founded and purchase.setup.in_supply):
        thin = f"The {gpu.name}'s price is only a rough guide" + " for so many" * listing.well_founded
        warn(
            "thin_price",
            f"{thin}: {listings} up to {listing.date}. Get a quote, and give {field}.",
            f"{thin}.",
        )
    if inputs.country not in ("US", listing.country):
        seen = places(inputs.catalog).get(listing.country)
        where = seen.name if seen else listing.country
        warn(
            "price_from_abroad",
            f"The {gpu.name}'s price is from another country ({where}). Check a local one, and give {field}.",
        )
    if listing.condition == "used":
        warn(
            "used_hardware",
            f"The {gpu.name} is priced used, from {listings}, and has no warranty. "
            "Set buy.condition=new to leave used hardware out.",
        )
    if gpu.launch_price and not listing.system_gpus and listing.price > gpu.launch_price * _SHORTAGE_MARKUP:
        launch_price = inputs.money(gpu.launch_price * inputs.per_usd)
        fades = (
            " The resale is estimated with that premium fading away; if it may last, give buy.resale_value."
        )
        warn(
            "shortage_price",
            f"The {gpu.name} sells for {listing.price / gpu.launch_price:.1f} times its launch price of "
            f"{launch_price}.{fades * (inputs.request.buy.resale_value is None)}",
        )


def _warn_of_room(inputs: Inputs, purchase: Purchase) -> None:
    site, machine, power_w = inputs.request.site, purchase.setup, purchase.terms.power_w
    costs = {"colocation_per_kw_month": "room", "pue": "cooling"}
    missing = {f"site.{name}": cost for name, cost in costs.items() if getattr(site, name) is None}
    if not missing:
        return
    machines = f"{machine.machine_count:,} separate machines that draw {power_w / 1000:,.1f} kW"
    jobs = "" if inputs.traffic else ", or raise workload.gpus_per_job"
    remedy, lead = f"Give {one_of(missing, 'and')}{jobs}.", ""
    if machine.outgrows_room:
        room = (
            f"For {machines}, the cost of {one_of(missing.values(), 'and')} beyond the first "
            f"{MOST_ROOM_POWER_W / 1000:g} kW is estimated for your own premises. A rented rack costs more."
        )
    else:
        room = f"No {one_of(missing.values())} is counted for {machines}."
        lead = room * (power_w > MOST_ROOM_POWER_W and site.colocation_per_kw_month is None)
    inputs.notes.warn("several_machines", f"{room} {remedy}", lead)


def _warn_of_housing(inputs: Inputs, purchase: Purchase, gpu: Gpu) -> None:
    machine, warn = purchase.setup, inputs.notes.warn
    if gpu.is_geforce and (machine.kind in CARD_SERVERS or inputs.request.site.colocation_per_kw_month):
        warn(
            "geforce_in_data_center",
            f"NVIDIA's driver licence excludes data-centre use of GeForce cards such as the {gpu.name}.",
        )
    if gpu.cooling == "passive" and not gpu.is_module and machine.gpu_count <= 4:
        if machine.kind not in CARD_SERVERS:
            warn("passive_cooling", f"The {gpu.name} has no fan: outside a server it needs forced air.")
        elif inputs.request.buy.system_price is None:
            warn("passive_cooling", f"The {gpu.name} has no fan, so it is priced in a rack server.")
    if machine.kind in CARD_SERVERS and not machine.well_cooled:
        warn(
            "hot_cards",
            f"The {gpu.name} blows {gpu.board_power_w:g} W into its neighbours. Rack servers take fanless or "
            "blower cards, such as a Server or Max-Q edition.",
        )
    if (gpu.slot_width or 0) >= 3 and (each := -(-machine.gpu_count // machine.machine_count)) >= 3:
        warn(
            "wide_cards",
            f"The {gpu.name} takes three slots: {each} of them need risers, "
            "water cooling "
            "or two-slot versions, and fit no ordinary case.",
        )
    if machine.gpus_used < machine.gpu_count:
        warn(
            "whole_server",
            f"The {gpu.name} is sold in whole servers, so {machine.gpu_count:,} are bought and "
            f"{machine.gpu_count - machine.gpus_used} would sit idle. "
            "For fewer, name a PCIe card, or give a quote as buy.system_price.",
            ""
            if machine.mostly_used
            else f"Of the {machine.gpu_count:,} GPUs bought, only {machine.gpus_used:,} would be used.",
        )
    if machine.machine_count > 1 and machine.kind not in RACKED:
        _warn_of_room(inputs, purchase)
        model, count = inputs.job.model, machine.machine_count
        if machine.kind == APPLIANCE and model and model.required_gb > gpu.vram_gb and not inputs.traffic:
            linked = (
                f"The model is spread over {count:,} linked machines, whose speed together is unmeasured."
            )
            warn("linked_machines", linked, linked)
    elif machine.machine_count > 1:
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
        household_w = place_of(inputs).circuit_w or _STRONGEST_SOCKET_W
        racked = machine.kind in RACKED or site.colocation_per_kw_month
        power_w /= machine.machine_count
        if power_w > household_w and (not racked or site.sector == "residential"):
            subject = "Each machine" if machine.machine_count > 1 else "The machine"
            draws = f"{subject} draws {power_w:,.0f} W, and an ordinary circuit carries {household_w:,.0f} W."
            remedy = "Give site.circuit_w to get a setup that fits."
            warn("household_circuit", f"{draws} {remedy}", draws * (power_w > _FAR_OVER * household_w))
    elif power_w > site.circuit_w:
        warn(
            "circuit_exceeded",
            f"The machine draws {power_w:,.0f} W, over the circuit's {site.circuit_w:,.0f} W.",
            f"At {power_w:,.0f} W the machine does not fit the circuit.",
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


def _warn_of_giving_way(inputs: Inputs, purchase: Purchase, gpu: Gpu, rental: Rental | None) -> None:
    needs, budget, machine, lacks = inputs.needs, inputs.request.buy.budget, purchase.setup, []
    if machine.needs_lowered and gpu.vram_gb < needs.min_vram_gb:
        has = f"{gpu.vram_gb:g} GB"
        name = gpu.name.removesuffix(f" {has}")
        lacks.append(f"the {name} has {has}, not the {needs.min_vram_gb:g} GB assumed for this work")
    if machine.needs_lowered and purchase.speed * needs.max_slowdown < 1:
        hours = f", so it runs {purchase.duty.busy_hours / DAYS_PER_MONTH:.0f} hours a day" * bool(
            inputs.demand.batch
        )
        subject = "it" if lacks else f"the {gpu.name}"
        slow = f"is {1 / purchase.speed:.1f} times slower than the {inputs.reference.name}{hours}"
        lacks.append(f"{subject} {'misses the assumed deadline' if inputs.runs else slow}")
    if machine.host_given_up:
        lacks.append("a PC is needed for the card")
    lack = "; ".join(lacks) or "the GPUs hold less in all than was assumed"
    if budget is None:
        lead = f"Nothing for sale meets what was assumed: {lack}."
        inputs.notes.warn("needs_lowered", lead, lead)
        return
    lead, instead = f"A budget of {inputs.money(budget)} limits the choice: {lack}.", ""
    if rental and rental.gpu and rental.terms.hourly_price:
        hours = budget / (rental.terms.hourly_price * (1 + rental.terms.surcharge))
        setup = wording.gpus(rental.setup.gpu_count, rental.gpu.name)
        instead = f" The same money rents {hours:,.0f} hours of the {setup} ({rental.gpu.vram_gb:g} GB)."
    if (
        machine.new_host
        and (machine.kind, machine.machine_count) == (DESKTOP, 1)
        and inputs.request.buy.host_price is None
    ):
        instead += " If you have a PC, set buy.host_price=0 and spend it all on the card."
    inputs.notes.warn("budget_limited", lead + instead, lead)


def warn_of_close_fit(inputs: Inputs, gpu: Gpu, gpu_count: int, *, picked: bool = True) -> None:
    """Quantized files of one model differ in size by more than what is left."""
    model, one_stream = inputs.job.model, inputs.job.task == "llm_generation" and not inputs.traffic
    if not (model and one_stream):
        return
    count = 1 if model.required_gb <= gpu.vram_gb else gpu_count
    if _BRIMFUL_SHARE < (share := model.per_gpu_gb(count) / gpu.vram_gb) <= 1:
        setup = wording.gpus(count, gpu.name) + " among the alternatives" * (not picked)
        fills = f"The model fills {share:.0%} of the {setup}, so larger files of it will not fit."
        inputs.notes.warn("memory_full", fills, fills * picked)


def _warn_of_idling(inputs: Inputs, purchase: Purchase) -> None:
    buy, terms = inputs.request.buy, purchase.terms
    if buy.idle_power_w is not None or not (buy.host_price == 0 or purchase.setup.host_given_up):
        return
    busy_only = priced(purchase.setup, terms._replace(idle_power_w=0.0), purchase.duty, inputs.finance)
    if (idling := purchase.total - busy_only.total) > _NOTABLE_IDLE_SHARE * abs(purchase.total):
        counted = (
            f"Owning counts {inputs.money(idling)} for your PC idling day and night; if it is switched "
            "off, or on anyway, set buy.idle_power_w=0."
        )
        inputs.notes.warn("idle_counted", counted, counted)


def warn_of_little_slack(inputs: Inputs, purchase: Purchase, *, wins: bool) -> None:
    """A slower machine takes longer over the same work."""
    busy = purchase.duty.busy_hours / HOURS_PER_MONTH
    if busy >= _NEARLY_ALWAYS > inputs.demand.utilization and purchase.duty.left_hours <= 0:
        slack = f"Being slower, the setup to buy is busy {busy:.0%} of the time, with nothing to spare."
        searched = inputs.buy_gpu is None and not inputs.runs
        remedy = " For one no slower, set workload.max_slowdown=1." * searched
        inputs.notes.warn("little_slack", slack + remedy, slack * wins)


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
            f"The machine can do only {done_share:.0%} of the work; the rest is rented."
            * (done_share < _MOST_OF_THE_WORK),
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
        if rental and rental.setup.offer and is_modelled(inputs, "buy") and not inputs.traffic:
            reference = wording.setup(inputs.job.reference_count, inputs.reference.name)
            assumed = f"Your machine is assumed to be as fast as {reference}"
            remedy = "Give buy.relative_speed, or name its GPU in buy.gpu."
            inputs.notes.warn("speed_assumed", f"{assumed}. {remedy}", f"{assumed}.")
        return
    if limit_w := request.buy.power_limit_w or machine.limit_w:
        warn_of_limit(inputs, machine.gpu_index, limit_w)
    if machine.needs_lowered or machine.host_given_up:
        _warn_of_giving_way(inputs, purchase, gpu, rental)
    if machine.cut_for_circuit and machine.gpus_used < inputs.job.gpu_count:
        inputs.notes.warn(
            "fewer_gpus", f"The circuit allows {machine.gpus_used:,} GPUs, not {inputs.job.gpu_count:,}."
        )
    warn_of_close_fit(inputs, gpu, machine.gpus_used)
    _warn_of_idling(inputs, purchase)
    _warn_of_listing(inputs, purchase, gpu)
    _warn_of_housing(inputs, purchase, gpu)
    warn_of_export(inputs, gpu)
    warn_of_gpu(inputs, gpu, machine.gpu_count, purchase.speed, explained=machine.needs_lowered)
