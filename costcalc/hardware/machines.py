"""Whole machines around GPUs: their kind, price, power and speed. Money here is in US dollars."""

from dataclasses import dataclass

import numpy as np

from costcalc.hardware.candidates import Candidates
from costcalc.hardware.gpu_power import at_limit, gpu_power
from costcalc.hardware.sizing import as_stated, gpus_together, relative_speed
from costcalc.hardware.stock import Stock
from costcalc.inputs.needs import Job
from costcalc.model.power import gpu_budget_w, wall_power_w
from costcalc.model.units import NODE_GPUS, Bools, Floats, Ints, Numbers
from pricing.catalog import Catalog
from pricing.defaults import default_value
from pricing.hardware import CurrentPrice
from pricing.hosts import (
    APPLIANCE,
    DESKTOP,
    MODULE_SERVER,
    MOST_ROOM_POWER_W,
    RACKED,
    SERVER,
    SMALL_SERVER,
    WORKSTATION,
    hosts,
)

USUAL = -1  # the housing that takes all the cards in as few machines as it can


@dataclass(frozen=True, eq=False)
class Machines(Candidates):
    """Setups to buy, each of one machine or several alike."""

    stock: Stock
    stock_row: Numbers
    housing: Numbers  # the kind that the cards are shared out over, or `USUAL`
    kind: Numbers  # index in `KINDS`
    machine_count: Numbers
    gpu_price: Numbers  # each; of a whole system, its share after the estimated host
    host_price: Numbers  # all hosts, and the network between them
    launch_price: Numbers  # all GPUs; infinite where unknown
    limit_w: Numbers  # on each GPU; 0 where there is none
    power_w: Numbers
    idle_power_w: Numbers
    gpu_budget_w: Numbers  # what the circuit leaves for each GPU in use
    upkeep_per_year: Numbers
    pue: Numbers
    colocation_per_kw_month: Numbers
    new_host: Numbers = True  # False where the cards go into a machine that the user has
    cut_for_circuit: Numbers = False  # it has fewer GPUs than the work would take
    needs_lowered: bool = False  # what was assumed of the work gave way to find these
    host_given_up: bool = False  # so did the host

    @property
    def mostly_used(self) -> Numbers:
        """False for a server that would stand half idle."""
        return self.gpus_used * 2 > self.gpu_count

    @property
    def well_cooled(self) -> Numbers:
        """False for a rack server of cards that are made for a desk."""
        return self.stock.suits_rack[self.stock_row] | ((self.kind != SERVER) & (self.kind != SMALL_SERVER))

    @property
    def in_supply(self) -> Numbers:
        """False for dozens at a used price that rests on a few listings."""
        return self.gpu_count <= self.stock.supply[self.stock_row]

    @property
    def outgrows_room(self) -> bool:
        """Of the one picked: whether it stands in no rack, and bears the costs of fitting out a room."""
        return bool(self.colocation_per_kw_month > hosts(self.catalog).colocation[self.kind])

    @property
    def listing(self) -> CurrentPrice | None:
        """The price of the one picked; None at the user's own."""
        listing: CurrentPrice | None = self.stock.prices[self.stock_row]
        return listing


def _kinds(items: Stock, rows: Ints, gpu_count: Ints, least_kind: int | None) -> Ints:
    most = hosts(items.catalog).max_gpus
    least = items.passive[rows] * SMALL_SERVER if least_kind is None else least_kind
    kind: Ints = np.maximum(np.where(gpu_count > most[DESKTOP], WORKSTATION, DESKTOP), least)
    kind[gpu_count > most[kind]] = SERVER
    kind[items.module[rows]] = MODULE_SERVER
    kind[items.appliance[rows]] = APPLIANCE
    return kind


def paid_count(items: Stock, rows: Ints, gpus_used: Ints) -> Ints:
    """Catalog modules come only by the server; a user who brings a price may have a smaller one."""
    by_server = np.where(
        items.module[rows] & items.priced[rows], int(hosts(items.catalog).max_gpus[MODULE_SERVER]), 1
    )
    pack = np.where(items.system_gpus[rows] > 0, items.system_gpus[rows], by_server)
    count: Ints = -(-gpus_used // pack) * pack
    return count


def with_each_housing(items: Stock, job: Job, rows: Ints, gpus_used: Ints) -> tuple[Ints, Ints]:
    """Places in `rows`, and their housings: the usual, and several smaller machines if a job fits one."""
    most, fanless = hosts(items.catalog).max_gpus, items.passive[rows]
    together = gpus_together(items.catalog, job, items.gpu[rows], gpus_used)
    kinds = {DESKTOP: ~fanless & (gpus_used <= NODE_GPUS), WORKSTATION: ~fanless, SMALL_SERVER: fanless}
    fits = [
        suits & items.is_card[rows] & (together <= most[kind]) & (gpus_used > most[kind])
        for kind, suits in kinds.items()
    ]
    place, column = np.nonzero(np.column_stack([np.ones_like(fanless), *fits]))
    return place, np.array([USUAL, *kinds])[column]


def _site_costs(catalog: Catalog, kind: Ints, power_w: Floats) -> tuple[Floats, Floats]:
    """The PUE and the colocation rate. Outside a rack, only what a room does not carry bears any."""
    host = hosts(catalog)
    pue, colocation = host.pue[kind], host.colocation[kind]
    if power_w.max(initial=0) <= MOST_ROOM_POWER_W:
        return pue, colocation
    beyond = (1 - MOST_ROOM_POWER_W / np.maximum(power_w, MOST_ROOM_POWER_W)) * ~np.isin(kind, RACKED)
    return (
        (pue + (default_value(catalog, "room.pue") - 1) * beyond).round(3),
        (colocation + default_value(catalog, "room.colocation") * beyond).round(2),
    )


def build_machines(
    items: Stock,
    job: Job,
    rows: Ints,
    gpus_used: Ints,
    *,
    housing: Numbers = USUAL,
    limit_w: Floats | None = None,
    least_kind: int | None = None,
    circuit_w: float = np.inf,
) -> Machines:
    """Machines for these rows of the stock. With no `least_kind`, cards without a fan get a server."""
    catalog, gpu, system_gpus = items.catalog, items.gpu[rows], items.system_gpus[rows]
    host, power, count = hosts(catalog), gpu_power(catalog, job.task), paid_count(items, rows, gpus_used)
    whole: Bools = system_gpus > 0
    kind = _kinds(items, rows, np.where(whole, system_gpus, count), least_kind)
    together = gpus_together(catalog, job, gpu, gpus_used)
    shared = (housing != USUAL) & (together <= host.max_gpus[housing]) & (count > host.max_gpus[housing])
    kind = np.where(shared, housing, kind)
    each = np.where(shared, host.max_gpus[kind] // together * together, host.max_gpus[kind])
    machine_count = np.ceil(count / np.where(whole, system_gpus, each)).astype(np.int64)

    def figure(per_machine: Floats, per_gpu: Floats) -> Floats:
        return machine_count * per_machine[kind] + count * per_gpu[kind]

    bare_price = figure(host.price, host.price_per_gpu) * np.where(
        items.used[rows], host.used_price_share[kind], 1
    )
    gpus_price = items.price[rows] * count / np.maximum(system_gpus, 1)
    bare_price = np.where(whole, np.minimum(bare_price, gpus_price), bare_price)
    network_price = host.network_price[kind] * machine_count * (machine_count > 1)

    speed, draw_w, idle_w = (
        relative_speed(catalog, job, gpu, gpus_used),
        power.draw_w[gpu],
        power.idle_w[gpu],
    )
    if limit_w is None:
        limit_w = np.zeros(len(rows))
    else:
        kept, draw_w = at_limit(catalog, job.task, gpu, limit_w)
        speed, limit_w = speed * kept, np.where(limit_w < power.default_limit_w[gpu], limit_w, 0.0)
    efficiency = host.supply_efficiency[kind]
    others_w = figure(host.power_w, host.power_per_gpu_w) + (count - gpus_used) * idle_w
    power_w = wall_power_w(gpus_used * draw_w, others_w, efficiency)
    idle_power_w = wall_power_w(count * idle_w, figure(host.idle_w, host.idle_per_gpu_w), efficiency)
    at_wall_w, idle_at_wall_w = count * items.wall_power_w[rows], count * items.wall_idle_w[rows]
    power_w = np.floor(np.where(at_wall_w > 0, at_wall_w, power_w))
    pue, colocation = _site_costs(catalog, kind, power_w)
    return Machines(
        stock=items,
        stock_row=rows,
        housing=np.where(shared, housing, USUAL),
        catalog=catalog,
        gpu_known=True,
        gpu_index=gpu,
        gpu_count=count,
        gpus_used=gpus_used,
        kind=kind,
        machine_count=machine_count,
        gpu_price=(gpus_price - bare_price * whole) / count,
        host_price=bare_price + network_price,
        launch_price=items.launch_price[rows] * count,
        speed=as_stated(speed),
        limit_w=limit_w,
        power_w=power_w,
        idle_power_w=np.floor(np.where(idle_at_wall_w > 0, idle_at_wall_w, idle_power_w)),
        gpu_budget_w=gpu_budget_w(circuit_w, others_w, efficiency) / gpus_used,
        upkeep_per_year=figure(host.upkeep, host.upkeep_per_gpu),
        pue=pue,
        colocation_per_kw_month=colocation,
    )
