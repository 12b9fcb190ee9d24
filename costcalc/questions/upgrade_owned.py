"""The GPUs already owned: what they are, what they cost to run, and what they would sell for."""

from typing import NamedTuple

import numpy as np

from costcalc.errors import Refusal
from costcalc.hardware.stock import stock
from costcalc.inputs.asked import Asked, Names
from costcalc.inputs.needs import Needs, warn_of_family
from costcalc.inputs.notes import Json, Notes
from costcalc.inputs.request import Buy, Upgrade
from costcalc.model.costs import Finance, Owned, OwningCosts
from costcalc.model.depreciation import market_value
from costcalc.questions.assumptions import note_purchase, speed_basis
from costcalc.questions.buying import Purchase, owned_setups
from costcalc.questions.candidates import pick
from costcalc.questions.machines import Machines, build_machines
from costcalc.questions.setups import setups
from pricing.defaults import defaults
from pricing.gpu_names import GpuMatch, match_gpu
from pricing.gpus import Gpu, gpu_table
from pricing.hardware import CurrentPrice, current_prices


class Old(NamedTuple):
    gpu: Gpu
    machine: Machines
    owned: Owned
    sale_price: float
    listing: CurrentPrice | None  # where that price is from, unless the user gave it
    runs_work: bool  # False where the work does not fit in its memory
    speed_basis: str


_AS_BOUGHT = ("power_w", "idle_power_w", "upkeep_per_year", "relative_speed", "resale_value")
_AT_SITE = ("electricity_price", "pue", "colocation_per_kw_month")  # defaults differ by kind of machine
_NO_COSTS = OwningCosts(*[0.0] * len(OwningCosts._fields))


def with_owned_reference(context: Asked, upgrade: Upgrade) -> tuple[Asked, Gpu, int]:
    """Hours were counted on the owned GPUs, unless the user says otherwise. Also gives those GPUs."""
    names, workload = Names(context.catalog), context.request.workload
    match = names.one("upgrade.owned_gpu", match_gpu, upgrade.owned_gpu)
    names.refuse_unknown()
    assert match is not None
    warn_of_family(context, "upgrade.owned_gpu", match)
    count = context.notes.given_or(
        "upgrade.owned_gpu_count", upgrade.owned_gpu_count, workload.gpu_count or 1
    )
    workload = workload._replace(
        gpu_count=context.notes.given_or("workload.gpu_count", workload.gpu_count, count)
    )
    context = context._replace(
        request=context.request._replace(workload=workload),
        reference_gpu=context.reference_gpu or GpuMatch(match.name, match.usual, (match.usual,)),
    )
    return context, gpu_table(context.catalog).by_id[match.usual], count


def _used_price(context: Asked, gpu: Gpu, count: int) -> tuple[float, CurrentPrice]:
    listings = [
        row for row in current_prices(context.catalog) if (row.gpu, row.condition) == (gpu.id, "used")
    ]
    # Modules are sold with their server, and cards without their PC.
    listings = [row for row in listings if bool(row.system_gpus) == gpu.is_module] or [
        row for row in listings if not row.system_gpus
    ]
    if not listings:
        raise Refusal.of(
            "upgrade.sale_price",
            f"No used price is known for the {gpu.name}. Say what yours would sell for, or 0.",
        )
    listing = listings[0]
    price = round(listing.price / (listing.system_gpus or 1) * count * context.per_usd, 2)
    return context.notes.assume("upgrade.sale_price", price, "catalog", listing.source, listing.date), listing


def _later_resale(context: Asked, machines: Machines, sale_price: float, months: int) -> float:
    """As for a purchase: what it fetches above its launch price is not expected to last."""
    lasting = min(sale_price, machines.launch_price.item(0) * context.per_usd)
    return float(market_value(lasting, defaults(context.catalog)["resale_loss_per_year"].value, months) // 1)


def _note_figures(context: Asked, needs: Needs, as_bought: Asked, purchase: Purchase) -> None:
    """Its defaults come from the same sources as a purchase's, under the `upgrade` group's names."""
    found = Notes()
    note_purchase(as_bought._replace(notes=found), needs, purchase)
    for field, assumption in found.assumptions.items():
        if (name := field.partition(".")[2]) in (*_AS_BOUGHT, *_AT_SITE):
            own = f"upgrade.owned_{name}"
            context.notes.assumptions[own] = assumption | {"field": own}
        elif name == "electricity_change_per_year":
            context.notes.assumptions[field] = assumption


def _as_bought(context: Asked, upgrade: Upgrade) -> Asked:
    """The request as if the owned machine were the one to buy."""

    def given(names: tuple[str, ...]) -> Json:
        return {name: value for name in names if (value := getattr(upgrade, f"owned_{name}")) is not None}

    site = context.request.site._replace(**given(_AT_SITE))
    return context._replace(request=context.request._replace(buy=Buy(**given(_AS_BOUGHT)), site=site))


def old_machine(
    context: Asked, needs: Needs, finance: Finance, upgrade: Upgrade, gpu: Gpu, count: int
) -> Old:
    catalog, index = context.catalog, gpu_table(context.catalog).index[gpu.id]
    as_bought = _as_bought(context, upgrade)
    machines = build_machines(
        catalog, needs, np.array([stock(catalog).unpriced_row(index)]), np.array([count])
    )
    sale_price, listing = upgrade.sale_price, None
    if sale_price is None:
        sale_price, listing = _used_price(context, gpu, count)
    owned = pick(owned_setups(as_bought, machines, finance, 0.0), 0)
    if upgrade.owned_resale_value is None:
        owned = owned._replace(
            resale_value=_later_resale(context, machines, sale_price, finance.horizon_months)
        )
    machine = pick(machines, 0)
    _note_figures(context, needs, as_bought, Purchase(gpu, None, machine, owned, _NO_COSTS, 0.0))
    fit = setups(catalog, needs, count)
    runs_work = bool(fit.holds_model[index] and (needs.vram_assumed or fit.has_memory[index]))
    basis = speed_basis(context, needs, gpu, upgrade.owned_relative_speed)
    return Old(gpu, machine, owned, sale_price, listing, runs_work, basis)
