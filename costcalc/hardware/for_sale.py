"""The machines that an expert would consider for a workload, before any is priced over time."""

from typing import NamedTuple

import numpy as np

from costcalc.errors import Refusal
from costcalc.hardware import rules
from costcalc.hardware.circuit import fit_to_circuit, refuse_circuit_below_host
from costcalc.hardware.filter import Filter, Obstacle, Rule
from costcalc.hardware.gpu_power import gpu_power
from costcalc.hardware.machines import USUAL, Machines, build_machines, paid_count, with_each_housing
from costcalc.hardware.run_hours import buy_count_is_open
from costcalc.hardware.sizing import all_in_use, gpus_together, sizing, with_each_count
from costcalc.hardware.stock import FRESH, THIN, Stock, stock
from costcalc.inputs.needs import Job, Needs
from costcalc.inputs.settle import Inputs
from costcalc.inputs.site import MOST_POWER_W, own_machine_kind
from costcalc.model.units import NODE_GPUS, Ints, Numbers
from pricing.catalog import Catalog, recent_per_catalog
from pricing.defaults import has_rule
from pricing.gpus import gpu_table
from pricing.hosts import DESKTOP, RACKED, SERVER, SMALL_SERVER, WORKSTATION, hosts
from pricing.offers import STALE_PRICE_DAYS

_MORE_THAN_A_SOCKET_W = MOST_POWER_W[WORKSTATION]


class BuyWish(NamedTuple):
    """What the user says of the purchase that narrows the search."""

    stock: Stock
    gpu: int | None
    gpu_count: int | None
    condition: str
    own_price: bool
    own_host: bool
    own_kind: int | None  # of a machine with no GPU named, for which the reference stands in
    least_kind: int | None
    limit_w: float | None
    circuit_w: float | None
    rehoused: bool  # whether each housing is tried, and a spread job uses all that it pays for
    each_count: bool  # whether other counts than the workload's are tried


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
    own_kind, least_kind = own_machine_kind(inputs), None
    if own_kind is not None and buy.power_w is not None:
        least_kind = SERVER if buy.power_w >= _MORE_THAN_A_SOCKET_W else None
    elif buy.host_price is not None and buy.host_price / inputs.per_usd < hosts(catalog).price[SMALL_SERVER]:
        least_kind = DESKTOP
    if gpu is not None and buy.power_limit_w is not None:
        refuse_limit_below_floor(catalog, inputs.job.task, gpu, buy.power_limit_w)
    if circuit_w is not None and buy.power_w is None:
        refuse_circuit_below_host(catalog, circuit_w)
    unlisted, one_machine = own_kind is not None, buy.system_price is not None or buy.host_price is not None
    return BuyWish(
        stock(catalog, inputs.country, inputs.prebuilt),
        inputs.job.reference_gpu if unlisted else gpu,
        buy.gpu_count or (inputs.job.reference_count if unlisted else None),
        buy.condition or "any",
        buy.gpu_price is not None or buy.system_price is not None,
        buy.host_price is not None,
        own_kind,
        least_kind,
        buy.power_limit_w,
        circuit_w if buy.power_w is None and not unlisted else None,
        not one_machine and (gpu is None or has_rule(catalog, "search_named_gpus")),
        inputs.job.model is not None and (gpu is None or buy_count_is_open(inputs)) and not unlisted
        if inputs.runs
        else gpu is None,
    )


def takes_limit(catalog: Catalog, task: str, gpu: Ints, limit_w: float) -> Rule:
    return Rule(
        gpu_power(catalog, task).min_limit_w[gpu] <= limit_w,
        "buy.power_limit_w",
        f"The lowest limit is above {limit_w:g} W. Raise buy.power_limit_w.",
        f"no suitable GPU can be limited to {limit_w:g} W. Raise buy.power_limit_w.",
    )


def on_offer(catalog: Catalog, job: Job, wish: BuyWish) -> Filter:
    """The rows of the stock that the wish allows."""
    items = wish.stock
    chosen = Filter(items.gpu, ~items.priced if wish.gpu is not None and wish.own_price else items.priced)
    if wish.gpu is not None:
        reason = f"no current price is known for the {gpu_table(catalog).rows[wish.gpu].name}."
        chosen.require(Rule(items.gpu == wish.gpu, "buy.gpu_price", f"{reason} Give buy.gpu_price."))
    if wish.condition != "any" and not wish.own_price:
        reason = f"no {wish.condition} price is known. Set buy.condition=any, or give buy.gpu_price."
        chosen.require(Rule(items.used == (wish.condition == "used"), "buy.condition", reason))
    if wish.gpu is not None:
        chosen.prefer(items.priced_whole)
        return chosen
    no_server = "no whole server with these GPUs has a price. Give buy.gpu and buy.system_price."
    chosen.require(
        rules.is_current(catalog, items.gpu),
        rules.suits_task(catalog, job.task, items.gpu),
        Rule(items.priced_whole, "buy.system_price", no_server),
    )
    if wish.limit_w is not None:
        chosen.require(takes_limit(catalog, job.task, items.gpu, wish.limit_w))
    return chosen


def machines_of_rows(job: Job, wish: BuyWish, rows: Ints, *, each_count: bool = False) -> Machines:
    """These rows of the stock, sized for the job, in each housing."""
    items = wish.stock
    place, count = with_each_count(items.catalog, job, items.gpu[rows], wish.gpu_count, each_count)
    rows, housing = rows[place], np.full(len(place), USUAL)
    if wish.rehoused:
        if wish.gpu_count is None:
            count = all_in_use(items.catalog, job, items.gpu[rows], count, paid_count(items, rows, count))
            rows, count = np.unique([rows, count], axis=1)
        place, housing = with_each_housing(items, job, rows, count)
        rows, count = rows[place], count[place]
    limit_w = None if wish.limit_w is None else np.full(len(rows), wish.limit_w)
    return build_machines(
        items, job, rows, count, housing=housing, limit_w=limit_w, least_kind=wish.least_kind
    )


def in_one_machine(job: Job, machines: Machines) -> Rule:
    together = gpus_together(machines.catalog, job, machines.gpu_index, machines.gpus_used)
    each = -(-machines.gpu_count // machines.machine_count)
    passes = (np.minimum(together, NODE_GPUS) <= each) | machines.stock.is_card[machines.stock_row]
    return Rule(
        passes, "workload.gpus_per_job", "one job's GPUs fit in no machine. Lower workload.gpus_per_job."
    )


def _own_machine(machines: Machines, kind: int) -> Machines:
    """The reference only stands in, so what stands on a desk is not given a rack."""
    machines = machines.changed(gpu_known=False, speed=np.ones(1))
    if machines.kind.item() not in RACKED or kind == SERVER:
        return machines
    host, kinds = hosts(machines.catalog), np.array([kind])
    return machines.changed(
        kind=kinds,
        machine_count=np.ones(1, np.int64),
        power_w=np.minimum(machines.power_w, MOST_POWER_W[kind]),
        idle_power_w=np.minimum(machines.idle_power_w, 2 * host.idle_w[kinds]),
        upkeep_per_year=host.upkeep[kinds] + host.upkeep_per_gpu[kinds] * host.max_gpus[kinds],
        pue=host.pue[kinds],
        colocation_per_kw_month=host.colocation[kinds],
    )


@recent_per_catalog
def _wished(catalog: Catalog, job: Job, wish: BuyWish) -> Machines | Obstacle:
    """Every machine that the user's wish allows, sized for the job."""
    chosen, items = on_offer(catalog, job, wish), wish.stock
    if obstacle := chosen.obstacle():
        return obstacle
    machines = machines_of_rows(job, wish, chosen.kept.nonzero()[0], each_count=wish.each_count)
    if wish.own_kind is not None:
        return _own_machine(machines, wish.own_kind)
    chosen.continue_with(machines.gpu_index)
    (chosen.require if wish.gpu is None else chosen.prefer)(in_one_machine(job, machines))
    if wish.gpu is None:
        chosen.prefer(machines.well_cooled)
    if wish.own_host and wish.gpu is None:
        most = hosts(catalog).max_gpus[WORKSTATION]
        # The user's host is for the workload's count: more cards would need another.
        fits = machines.gpus_used <= sizing(catalog, job, wish.gpu_count).gpu_count[machines.gpu_index]
        if job.run:  # or for a desktop's
            fits |= machines.gpus_used <= hosts(catalog).max_gpus[DESKTOP]
        cooled = ~items.passive[machines.stock_row] | (machines.gpus_used > most) | (wish.least_kind is None)
        reason = "the GPUs that would do need a server of their own. Leave out buy.host_price."
        chosen.require(Rule(items.is_card[machines.stock_row] & fits & cooled, "buy.host_price", reason))
    return chosen.obstacle() or machines.only(chosen.kept).best_first()


def on_circuit(job: Job, wish: BuyWish, machines: Machines) -> Machines | Obstacle:
    if wish.circuit_w is None or machines.power_w.max() <= wish.circuit_w:
        return machines
    one_server = wish.stock.module[machines.stock_row] & (machines.machine_count == 1)
    split_over = sizing(machines.catalog, job, wish.gpu_count).split_over[machines.gpu_index]
    fewest = np.where(one_server | bool(wish.gpu_count), machines.gpus_used, split_over)
    fitted = fit_to_circuit(
        machines.catalog,
        job,
        machines,
        fewest,
        wish.circuit_w,
        limit_w=wish.limit_w,
        least_kind=wish.least_kind,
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


def prefer_evidence(chosen: Filter, evidence: Ints, spared: Numbers = False) -> None:
    """An old or thin price sets no verdict while a better one will do the job."""
    remedy = "Name the card in gpus, or give your price in gpu_prices."
    chosen.prefer(Rule((evidence < THIN) | spared, "gpus", f"Too little evidence for a price. {remedy}"))
    chosen.prefer(
        Rule((evidence == FRESH) | spared, "gpus", f"Priced over {STALE_PRICE_DAYS} days ago. {remedy}")
    )


@recent_per_catalog
def machines_for(catalog: Catalog, needs: Needs, wish: BuyWish) -> Machines | Obstacle:
    machines, named = _wished(catalog, needs.job, wish), wish.gpu is not None
    if isinstance(machines, Obstacle) or wish.own_kind is not None:
        return machines
    gpu, chosen = machines.gpu_index, Filter(machines.gpu_index)
    if not (named and needs.vram_assumed):  # what was only assumed never rules out a GPU that the user named
        chosen.require(rules.has_memory(catalog, needs, gpu))
    chosen.require(*rules.holds_model(catalog, needs, sizing(catalog, needs.job, wish.gpu_count), gpu, named))
    if not named:
        chosen.require(rules.runs_software(catalog, needs, gpu))
        if needs.job.gpu_count > 1 and wish.gpu_count is None:
            chosen.require(rules.holds_as_much(catalog, needs, machines))
            chosen.require(*rules.keeps_network(catalog, needs.job, machines))
    if wish.circuit_w is not None:
        machines = chosen.obstacle() or on_circuit(needs.job, wish, machines.only(chosen.kept))
        if isinstance(machines, Obstacle):
            return machines
        chosen.continue_with(machines.gpu_index)
    if not named:
        chosen.require(rules.is_fast_enough(catalog, needs, machines.speed))
    elif needs.job.run and wish.each_count:
        chosen.prefer(rules.nearest_deadline(catalog, needs, machines.speed, chosen.kept))
    chosen.prefer(machines.mostly_used)
    if not named or has_rule(catalog, "search_named_gpus"):
        prefer_evidence(chosen, wish.stock.evidence[machines.stock_row])
    return chosen.obstacle() or machines.only(chosen.kept)
