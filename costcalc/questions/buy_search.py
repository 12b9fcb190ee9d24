"""The machines that an expert would consider for a workload, before any is priced over time."""

from typing import NamedTuple

import numpy as np

from costcalc.errors import Refusal
from costcalc.hardware.gpu_power import gpu_power
from costcalc.hardware.stock import stock
from costcalc.inputs.asked import Asked
from costcalc.inputs.needs import Needs
from costcalc.model.units import Ints
from costcalc.questions.circuit import fit_to_circuit, refuse_circuit_below_host
from costcalc.questions.machines import Machines, build_machines, subset
from costcalc.questions.setups import Obstacle, Sieve, require_memory, require_speed, require_usable, setups
from pricing.catalog import Catalog, recent_per_catalog
from pricing.gpus import gpu_table
from pricing.hosts import DESKTOP, SERVER, SMALL_SERVER, WORKSTATION, hosts

_MORE_THAN_A_SOCKET_W = 3000  # unlisted hardware that draws this much is taken to be a server


class BuyFilter(NamedTuple):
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


def buy_filter(context: Asked, needs: Needs) -> BuyFilter:
    buy, catalog, circuit_w = context.request.buy, context.catalog, context.request.site.circuit_w
    gpu = gpu_table(catalog).index[context.buy_gpu.usual] if context.buy_gpu else None
    unlisted = gpu is None and buy.system_price is not None
    least_kind = None
    if unlisted and buy.power_w is not None and not context.reference_gpu:
        least_kind = SERVER if buy.power_w >= _MORE_THAN_A_SOCKET_W else DESKTOP
    elif buy.host_price is not None and buy.host_price / context.per_usd < hosts(catalog).price[SMALL_SERVER]:
        least_kind = DESKTOP
    if gpu is not None and buy.power_limit_w is not None:
        refuse_limit_below_floor(catalog, needs.task, gpu, buy.power_limit_w)
    if circuit_w is not None and buy.power_w is None:
        refuse_circuit_below_host(catalog, circuit_w)
    return BuyFilter(
        needs.reference_gpu if unlisted else gpu,
        buy.gpu_count or (needs.reference_count if unlisted else None),
        buy.condition or "any",
        buy.gpu_price is not None or buy.system_price is not None,
        buy.host_price is not None,
        unlisted,
        least_kind,
        buy.power_limit_w,
        circuit_w if buy.power_w is None and not unlisted else None,
    )


def _rows_for_sale(catalog: Catalog, needs: Needs, wish: BuyFilter) -> Ints | Obstacle:
    items = stock(catalog)
    if wish.gpu is not None and wish.own_price:
        rows = np.array([items.unpriced_row(wish.gpu)])
    else:
        rows = np.arange(items.first_unpriced)
    sieve, gpu, named = Sieve(len(rows)), items.gpu[rows], wish.gpu is not None
    if wish.gpu is not None:
        name = gpu_table(catalog).rows[wish.gpu].name
        sieve.require(
            gpu == wish.gpu, "buy.gpu_price", f"no current price is known for the {name}. Give buy.gpu_price."
        )
    if wish.condition != "any" and not wish.own_price:
        sieve.require(
            items.used[rows] == (wish.condition == "used"),
            "buy.condition",
            f"no {wish.condition} price is known. Set buy.condition=any, or give buy.gpu_price.",
        )
    fit = setups(catalog, needs, wish.gpu_count)
    if not wish.unlisted:
        require_memory(sieve, catalog, needs, fit, gpu, named)
    system_gpus = items.system_gpus[rows]
    priced_whole = ~items.module[rows] | (system_gpus > 0)
    if named:
        sieve.prefer(priced_whole)
    else:
        require_usable(sieve, catalog, needs, gpu)
        no_server = "no whole server with these GPUs has a price. Give buy.gpu and buy.system_price."
        sieve.require(priced_whole, "buy.system_price", no_server)
        if wish.own_host:
            racked = (fit.gpu_count[gpu] > hosts(catalog).max_gpus[WORKSTATION]) | (wish.least_kind is None)
            sieve.require(
                (system_gpus == 0) & ~items.appliance[rows] & (racked | ~items.passive[rows]),
                "buy.host_price",
                "the GPUs that would do need a server of their own. Leave out buy.host_price.",
            )
        if wish.limit_w is not None:
            sieve.require(
                gpu_power(catalog, needs.task).min_limit_w[gpu] <= wish.limit_w,
                "buy.power_limit_w",
                f"no suitable GPU can be limited to {wish.limit_w:g} W. Raise buy.power_limit_w.",
            )
    return sieve.obstacle or rows[sieve.kept]


def _on_circuit(catalog: Catalog, needs: Needs, wish: BuyFilter, machines: Machines) -> Machines | Obstacle:
    if wish.circuit_w is None or machines.power_w.max() <= wish.circuit_w:
        return machines
    split_over = setups(catalog, needs, wish.gpu_count).split_over[machines.gpu]
    keeps_count = (stock(catalog).module[machines.stock_row] & (machines.machine_count == 1)) | bool(
        wish.gpu_count
    )
    fewest = np.where(keeps_count, machines.gpus_used, split_over)
    fitted = fit_to_circuit(
        catalog, needs, machines, fewest, wish.circuit_w, limit_w=wish.limit_w, least_kind=wish.least_kind
    )
    if len(fitted.gpu):
        return fitted
    if wish.gpu is not None:
        return machines  # priced all the same, with a warning
    return Obstacle(
        "site.circuit_w",
        f"no suitable machine runs on {wish.circuit_w:,.0f} W, even with a power limit; "
        "the most frugal draws "
        f"{machines.power_w.min():,.0f} W. Raise site.circuit_w.",
    )


def machines_of_rows(catalog: Catalog, needs: Needs, wish: BuyFilter, rows: Ints) -> Machines | Obstacle:
    """These rows of the stock, sized for the work and fitted to the circuit."""
    count = setups(catalog, needs, wish.gpu_count).gpu_count[stock(catalog).gpu[rows]]
    limit_w = None if wish.limit_w is None else np.full(len(rows), wish.limit_w)
    built = build_machines(catalog, needs, rows, count, limit_w=limit_w, least_kind=wish.least_kind)
    return _on_circuit(catalog, needs, wish, built)


@recent_per_catalog
def machines_for(catalog: Catalog, needs: Needs, wish: BuyFilter) -> Machines | Obstacle:
    rows = _rows_for_sale(catalog, needs, wish)
    if isinstance(rows, Obstacle):
        return rows
    machines = machines_of_rows(catalog, needs, wish, rows)
    if isinstance(machines, Obstacle):
        return machines
    if wish.unlisted:
        return machines._replace(speed=np.ones(1))
    sieve = Sieve(len(machines.gpu))
    if wish.gpu is None:
        require_speed(sieve, catalog, needs, machines.speed)
    sieve.prefer(machines.gpus_used * 2 > machines.gpu_count)  # no server that would stand half idle
    return sieve.obstacle or subset(machines, sieve.kept)
