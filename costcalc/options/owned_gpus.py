"""The GPUs already owned: what they are, what they cost to run, and what they would sell for."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from costcalc.errors import Refusal
from costcalc.hardware.machines import Machines, build_machines
from costcalc.hardware.sizing import sizing
from costcalc.hardware.stock import stock
from costcalc.inputs.asked import Asked, Names
from costcalc.inputs.needs import warn_of_family
from costcalc.inputs.notes import Json
from costcalc.inputs.request import Buy
from costcalc.inputs.settle import Inputs
from costcalc.model.terms import BuyTerms
from costcalc.options.buy_terms import BUYING, value_at_horizon
from costcalc.options.option import pick
from pricing.gpu_names import GpuMatch, match_gpu
from pricing.gpus import Gpu, gpu_table
from pricing.hardware import CurrentPrice, current_prices
from pricing.hosts import hosts


class OwnedGpus(NamedTuple):
    """What was once paid for them is gone either way: their price is 0, and they are written off."""

    as_bought: Inputs  # the request as if their machine were the one to buy
    gpu: Gpu
    machine: Machines
    terms: BuyTerms
    sale_price: float
    listing: CurrentPrice | None  # where that price is from, unless the user gave it
    runs_work: bool  # False where the work does not fit in their memory


AS_BOUGHT = ("power_w", "idle_power_w", "upkeep_per_year", "relative_speed", "resale_value")
AT_SITE = ("electricity_price", "pue", "colocation_per_kw_month")  # defaults differ by kind of machine


def with_owned_reference(asked: Asked) -> tuple[Asked, Gpu, int]:
    """Hours were counted on the owned GPUs, unless the user says otherwise. Also gives those GPUs."""
    names, upgrade, given_count = (
        Names(asked.catalog),
        asked.request.upgrade,
        asked.request.workload.gpu_count,
    )
    match = names.one("upgrade.owned_gpu", match_gpu, upgrade.owned_gpu)
    names.refuse_unknown()
    assert match is not None
    warn_of_family(asked, "upgrade.owned_gpu", match)
    count = asked.notes.given_or("upgrade.owned_gpu_count", upgrade.owned_gpu_count, given_count or 1)
    asked = asked.with_fields(
        workload={"gpu_count": asked.notes.given_or("workload.gpu_count", given_count, count)}
    )
    reference = asked.reference_gpu or GpuMatch(match.name, match.usual, (match.usual,))
    return replace(asked, reference_gpu=reference), gpu_table(asked.catalog).by_id[match.usual], count


def _used_price(inputs: Inputs, gpu: Gpu, count: int, selling_cost: float) -> tuple[float, CurrentPrice]:
    listings = [
        row
        for row in current_prices(inputs.catalog, inputs.country)
        if (row.gpu, row.condition) == (gpu.id, "used")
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
    price = round(listing.price / (listing.system_gpus or 1) * count * inputs.per_usd * (1 - selling_cost), 2)
    source = listing.source + f"; less {selling_cost:.0%} for selling" * bool(selling_cost)
    return inputs.notes.assume("upgrade.sale_price", price, listing.origin, source, listing.date), listing


def _as_bought(inputs: Inputs) -> Inputs:
    def given(names: tuple[str, ...]) -> Json:
        upgrade = inputs.request.upgrade
        return {name: value for name in names if (value := getattr(upgrade, f"owned_{name}")) is not None}

    return inputs.with_fields(buy=dict.fromkeys(Buy.FIELDS) | given(AS_BOUGHT), site=given(AT_SITE))


def owned_gpus(inputs: Inputs, gpu: Gpu, count: int) -> OwnedGpus:
    catalog, upgrade, needs = inputs.catalog, inputs.request.upgrade, inputs.needs
    index, as_bought = gpu_table(catalog).index[gpu.id], _as_bought(inputs)
    machines = build_machines(
        stock(catalog), inputs.job, np.array([stock(catalog).unpriced_row(index)]), np.array([count])
    )
    sale_price, listing = upgrade.sale_price, None
    if sale_price is None:
        sale_price, listing = _used_price(
            inputs, gpu, count, hosts(catalog).selling_cost.item(machines.kind.item())
        )
    machine, terms = (
        machines.one(0),
        pick(BUYING.settle(as_bought, machines, system_price=0.0, selling_cost=0.0), 0),
    )
    if upgrade.owned_resale_value is None:
        later = value_at_horizon(inputs, sale_price, machine.launch_price * inputs.per_usd)
        terms = terms._replace(resale_value=float(later))
    has_memory = needs.vram_assumed or gpu.vram_gb >= needs.min_vram_gb
    runs_work = bool(has_memory and sizing(catalog, inputs.job, count).holds_model[index])
    return OwnedGpus(as_bought, gpu, machine, terms, sale_price, listing, runs_work)
