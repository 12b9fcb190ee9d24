"""What could replace the owned GPUs, in their own host where it takes the new cards."""

import numpy as np

from costcalc.hardware.stock import stock
from costcalc.inputs.asked import Asked
from costcalc.inputs.needs import Needs
from costcalc.model.costs import NO_RENT, Finance, Overflow, Work, owning_costs, total
from costcalc.model.units import HALF_A_CENT, Bools
from costcalc.questions.buy_search import buy_filter, machines_for
from costcalc.questions.buying import Purchases, does_all_work, owned_setups, purchase_prices
from costcalc.questions.machines import Machines, subset
from costcalc.questions.setups import Obstacle, Sieve
from costcalc.questions.upgrade_owned import Old
from pricing.hosts import CARD_SERVERS, SERVER, hosts


def fits_host(context: Asked, old: Old, machines: Machines) -> Bools:
    """Plug-in cards, no more than the host has room for, and without a fan only in a server."""
    items, rows, host = stock(context.catalog), machines.stock_row, old.machine
    room = hosts(context.catalog).max_gpus[host.kind] * host.machine_count
    is_card = ~items.module[rows] & ~items.appliance[rows] & (items.system_gpus[rows] == 0)
    cooled = ~items.passive[rows] | (host.kind in CARD_SERVERS)
    fits: Bools = is_card & cooled & (machines.gpu_count <= room) & (host.kind <= SERVER)
    return fits & (context.request.buy.system_price is None)


def _in_host(context: Asked, old: Old, machines: Machines) -> Machines:
    """The same host stands in the same room, on the same tariff."""
    fits = fits_host(context, old, machines)
    return machines._replace(
        host_price=np.where(fits, 0.0, machines.host_price),
        kind=np.where(fits, old.machine.kind, machines.kind),
    )


def price_replacements(
    context: Asked,
    needs: Needs,
    work: Work,
    finance: Finance,
    overflow: Overflow | None,
    old: Old,
    reuse: bool,
) -> Purchases | Obstacle:
    """Their totals leave out the sale and the old GPUs' last months, which are the same for all."""
    wish, budget = buy_filter(context, needs), context.request.buy.budget
    if reuse and old.machine.kind in CARD_SERVERS:
        wish = wish._replace(least_kind=int(old.machine.kind))
    machines = machines_for(context.catalog, needs, wish)
    if isinstance(machines, Obstacle):
        return machines
    if reuse:
        machines = _in_host(context, old, machines)
    owned = owned_setups(context, machines, finance, purchase_prices(context, machines))
    sieve = Sieve(len(machines.gpu))
    if wish.gpu is None and old.runs_work:
        better = (machines.speed > old.owned.speed) & (
            (machines.gpu != old.machine.gpu) | (machines.gpu_count > old.machine.gpu_count)
        )
        sieve.require(
            better, "buy.gpu", f"no priced GPU that suits is faster than the {old.gpu.name}. Name one."
        )
    if budget is not None:
        sieve.require(
            owned.purchase <= budget + HALF_A_CENT,
            "buy.budget",
            lambda left: f"the cheapest costs {context.money(owned.purchase[left].min())}. Raise buy.budget.",
        )
    if overflow is None:
        bridged = owned._replace(lead_time_months=0) if does_all(work, old) else owned
        sieve.require(
            np.broadcast_to(does_all_work(work, bridged), machines.gpu.shape),
            "rent.overflow_price",
            "some of the work would have to be rented, at no known price. Give rent.overflow_price.",
        )
    if sieve.obstacle:
        return sieve.obstacle
    machines = subset(machines, sieve.kept)
    owned = owned_setups(context, machines, finance, purchase_prices(context, machines))
    costs = owning_costs(work, owned, overflow or NO_RENT, finance)
    return Purchases(machines, owned, costs, total(costs), wish.unlisted, False)


def does_all(work: Work, old: Old) -> bool:
    return old.runs_work and bool(does_all_work(work, old.owned))
