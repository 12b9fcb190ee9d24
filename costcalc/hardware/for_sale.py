"""The machines that an expert would consider for a workload, before any is priced over time."""

from typing import NamedTuple

import numpy as np

from costcalc.errors import Refusal
from costcalc.hardware import rules
from costcalc.hardware.circuit import fit_to_circuit, refuse_circuit_below_host
from costcalc.hardware.filter import Filter, Obstacle, Rule
from costcalc.hardware.gpu_power import gpu_power
from costcalc.hardware.machines import Machines, build_machines
from costcalc.hardware.sizing import sizing
from costcalc.hardware.stock import stock
from costcalc.inputs.needs import Job, Needs
from costcalc.inputs.settle import Inputs
from costcalc.model.units import Bools, Ints
from pricing.catalog import Catalog, recent_per_catalog
from pricing.gpus import gpu_table
from pricing.hosts import DESKTOP, SERVER, SMALL_SERVER, WORKSTATION, hosts

_MORE_THAN_A_SOCKET_W = 3000  # unlisted hardware that draws this much is taken to be a server


class BuyWish(NamedTuple):
    """What the user says of the purchase that narrows the search."""

    gpu: int | None = None
    gpu_count: int | None = None
    condition: str = "any"
    own_price: bool = False
    own_host: bool = False
    unlisted: bool = False  # no GPU is named: the reference stands in for the defaults
    least_kind: int | None = None
    limit_w: float | None = None
    circuit_w: float | None = None


def refuse_limit_below_floor(catalog: Catalog, task: str, gpu: int, limit_w: float) -> None:
    power = gpu_power(catalog, task)
    floor_w, default_w = power.min_limit_w[gpu], power.default_limit_w[gpu]
    if limit_w >= floor_w:
        return
    name = gpu_table(catalog).rows[gpu].name
    message = f"The {name} cannot be limited to {limit_w:g} W. Its range is {floor_w:g} to {default_w:g} W."
    if floor_w == default_w:
        message = f"The {name} takes no limit below its {default_w:g} W. Leave buy.power_limit_w out."
    elif not power.range_measured[gpu]:
        message += f" That floor is estimated: check yours with its driver. {power.range_source[gpu]}."
    raise Refusal.of("buy.power_limit_w", message)


def buy_wish(inputs: Inputs) -> BuyWish:
    buy, catalog, circuit_w = inputs.request.buy, inputs.catalog, inputs.request.site.circuit_w
    gpu = gpu_table(catalog).index[inputs.buy_gpu.usual] if inputs.buy_gpu else None
    unlisted = gpu is None and buy.system_price is not None
    least_kind = None
    if unlisted and buy.power_w is not None and not inputs.reference_gpu:
        least_kind = SERVER if buy.power_w >= _MORE_THAN_A_SOCKET_W else DESKTOP
    elif buy.host_price is not None and buy.host_price / inputs.per_usd < hosts(catalog).price[SMALL_SERVER]:
        least_kind = DESKTOP
    if gpu is not None and buy.power_limit_w is not None:
        refuse_limit_below_floor(catalog, inputs.job.task, gpu, buy.power_limit_w)
    if circuit_w is not None and buy.power_w is None:
        refuse_circuit_below_host(catalog, circuit_w)
    return BuyWish(
        inputs.job.reference_gpu if unlisted else gpu,
        buy.gpu_count or (inputs.job.reference_count if unlisted else None),
        buy.condition or "any",
        buy.gpu_price is not None or buy.system_price is not None,
        buy.host_price is not None,
        unlisted,
        least_kind,
        buy.power_limit_w,
        circuit_w if buy.power_w is None and not unlisted else None,
    )


@recent_per_catalog
def _whole_stock(
    catalog: Catalog, job: Job, gpu_count: int | None, limit_w: float | None, least_kind: int | None
) -> Machines:
    """A machine for every row of the stock, sized for the job."""
    gpu = stock(catalog).gpu
    count, limits_w = (
        sizing(catalog, job, gpu_count).gpu_count[gpu],
        None if limit_w is None else np.full(len(gpu), limit_w),
    )
    return build_machines(catalog, job, np.arange(len(gpu)), count, limit_w=limits_w, least_kind=least_kind)


def takes_limit(catalog: Catalog, task: str, gpu: Ints, limit_w: float) -> Rule:
    return Rule(
        gpu_power(catalog, task).min_limit_w[gpu] <= limit_w,
        "buy.power_limit_w",
        f"The lowest limit is above {limit_w:g} W. Raise buy.power_limit_w.",
        f"no suitable GPU can be limited to {limit_w:g} W. Raise buy.power_limit_w.",
    )


def _require_price(chosen: Filter, catalog: Catalog, wish: BuyWish) -> None:
    items = stock(catalog)
    if wish.gpu is not None:
        reason = f"no current price is known for the {gpu_table(catalog).rows[wish.gpu].name}."
        chosen.require(Rule(items.gpu == wish.gpu, "buy.gpu_price", f"{reason} Give buy.gpu_price."))
    if wish.condition != "any" and not wish.own_price:
        reason = f"no {wish.condition} price is known. Set buy.condition=any, or give buy.gpu_price."
        chosen.require(Rule(items.used == (wish.condition == "used"), "buy.condition", reason))


def _require_sense(chosen: Filter, catalog: Catalog, needs: Needs, wish: BuyWish) -> None:
    """What only a search leaves out."""
    items, no_server = stock(catalog), "no whole server with these GPUs has a price."
    chosen.require(
        rules.is_current(catalog, items.gpu),
        rules.runs_software(catalog, needs, items.gpu),
        Rule(items.priced_whole, "buy.system_price", f"{no_server} Give buy.gpu and buy.system_price."),
    )
    if wish.own_host:
        count = sizing(catalog, needs.job, wish.gpu_count).gpu_count[items.gpu]
        racked = (count > hosts(catalog).max_gpus[WORKSTATION]) | (wish.least_kind is None)
        plugs_in = (items.system_gpus == 0) & ~items.appliance & (racked | ~items.passive)
        reason = "the GPUs that would do need a server of their own. Leave out buy.host_price."
        chosen.require(Rule(plugs_in, "buy.host_price", reason))
    if wish.limit_w is not None:
        chosen.require(takes_limit(catalog, needs.job.task, items.gpu, wish.limit_w))


def _suitable_rows(catalog: Catalog, needs: Needs, wish: BuyWish) -> Filter:
    items, named = stock(catalog), wish.gpu is not None
    chosen = Filter(items.gpu, ~items.priced if named and wish.own_price else items.priced)
    _require_price(chosen, catalog, wish)
    if not wish.unlisted:
        # A need that was only assumed never rules out a GPU that the user named.
        apply = chosen.prefer if named and needs.vram_assumed else chosen.require
        apply(rules.has_memory(catalog, needs, items.gpu))
        fit = sizing(catalog, needs.job, wish.gpu_count)
        chosen.require(*rules.holds_model(catalog, needs, fit, items.gpu, named))
    if named:
        chosen.prefer(items.priced_whole)
    else:
        _require_sense(chosen, catalog, needs, wish)
    return chosen


def machines_of_rows(catalog: Catalog, job: Job, wish: BuyWish, rows: Bools | Ints) -> Machines | Obstacle:
    """These rows of the stock, sized for the job and fitted to the circuit."""
    machines = _whole_stock(catalog, job, wish.gpu_count, wish.limit_w, wish.least_kind).only(rows)
    if wish.circuit_w is None or machines.power_w.max() <= wish.circuit_w:
        return machines
    one_server = stock(catalog).module[machines.stock_row] & (machines.machine_count == 1)
    split_over = sizing(catalog, job, wish.gpu_count).split_over[machines.gpu_index]
    fewest = np.where(one_server | bool(wish.gpu_count), machines.gpus_used, split_over)
    fitted = fit_to_circuit(
        catalog, job, machines, fewest, wish.circuit_w, limit_w=wish.limit_w, least_kind=wish.least_kind
    )
    if len(fitted):
        return fitted
    if wish.gpu is not None:
        return machines  # priced all the same, with a warning
    return Obstacle(
        "site.circuit_w",
        f"no suitable machine runs on {wish.circuit_w:,.0f} W, even with a power limit; the most frugal "
        f"draws {machines.power_w.min():,.0f} W. Raise site.circuit_w.",
    )


@recent_per_catalog
def machines_for(catalog: Catalog, needs: Needs, wish: BuyWish) -> Machines | Obstacle:
    chosen = _suitable_rows(catalog, needs, wish)
    machines = chosen.obstacle() or machines_of_rows(catalog, needs.job, wish, chosen.kept)
    if isinstance(machines, Obstacle):
        return machines
    if wish.unlisted:
        return machines.changed(gpu_known=False, speed=np.ones(1))
    chosen.continue_with(machines.gpu_index)
    if wish.gpu is None:
        chosen.require(rules.is_fast_enough(catalog, needs, machines.speed))
    chosen.prefer(machines.mostly_used)
    return chosen.obstacle() or machines.only(chosen.kept)
