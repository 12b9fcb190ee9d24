"""The buy side: the machines within the budget, priced over the horizon."""

import numpy as np

from costcalc.hardware.filter import Filter, Obstacle, Rule
from costcalc.hardware.for_sale import BuyWish, buy_wish, machines_for
from costcalc.hardware.machines import Machines
from costcalc.inputs.settle import Inputs
from costcalc.model.terms import NO_RENT, BuyTerms, Overflow
from costcalc.model.units import HALF_A_CENT, Bools, Numbers
from costcalc.options.buy_terms import BUYING, host_price, system_price
from costcalc.options.option import Purchase, priced
from pricing.gpus import gpu_table
from pricing.hosts import DESKTOP

NO_KNOWN_RENT = Obstacle(
    "rent.overflow_price",
    "some of the work would have to be rented, at no known price. Give rent.overflow_price.",
)


def buy_terms(inputs: Inputs, machines: Machines, overflow: Overflow | None) -> BuyTerms:
    return BUYING.settle(
        inputs, machines, system_price=system_price(inputs, machines), overflow=overflow or NO_RENT
    )


def purchases_of(inputs: Inputs, machines: Machines, overflow: Overflow | None) -> Purchase:
    """These machines, each with all the work. `overflow` is None where nothing can be rented."""
    terms = buy_terms(inputs, machines, overflow)
    return priced(machines, terms, terms.duty(inputs.demand), inputs.finance)


def does_all_work(purchase: Purchase) -> Numbers:
    """Whether nothing has to be rented."""
    return (purchase.duty.left_hours <= 0) & (purchase.terms.lead_time_months == 0)


def outlay(inputs: Inputs, machines: Machines) -> Numbers:
    return system_price(inputs, machines) * (1 + (inputs.request.buy.surcharge or 0))


def is_in_budget(inputs: Inputs, outlays: Numbers) -> Bools:
    budget = inputs.request.buy.budget
    within: Bools = outlays <= (np.inf if budget is None else budget + HALF_A_CENT)
    return within


def _in_budget(inputs: Inputs, machines: Machines) -> Machines | Obstacle:
    buy, outlays = inputs.request.buy, outlay(inputs, machines)

    def none_left(left: Bools) -> str:
        machine = machines.one(int(outlays.argmin()))
        message = f"the cheapest machine that would do costs {inputs.money(outlays.min())}. Raise buy.budget"
        cards = outlays.min() - host_price(inputs, machine) * (1 + (buy.surcharge or 0))
        if buy.system_price is None and machine.gpu and cards <= (buy.budget or 0):
            card = f"{machine.gpu.name} ({inputs.money(cards)})"
            message += f", or, if you have a PC for its {card}, set buy.host_price=0"
        return message + "."

    chosen = Filter(machines.gpu_index)
    chosen.require(Rule(is_in_budget(inputs, outlays), "buy.budget", none_left))
    return chosen.obstacle() or machines.only(chosen.kept)


def _best_within_reach(inputs: Inputs, wish: BuyWish) -> Machines | None:
    """With assumed needs given up: the machines in budget with the most memory, and the faster of those."""
    needs = inputs.needs
    lowered = needs._replace(
        min_vram_gb=0.0 if needs.vram_assumed else needs.min_vram_gb,
        max_slowdown=inputs.request.workload.max_slowdown or np.inf,
    )
    machines = machines_for(inputs.catalog, lowered, wish)
    if isinstance(machines, Machines):
        if wish.own_host and inputs.request.buy.host_price is None:
            machines = machines.changed(host_price=np.zeros(len(machines)))
        machines = _in_budget(inputs, machines)
    if isinstance(machines, Obstacle):
        return None
    vram_gb = np.minimum(gpu_table(inputs.catalog).vram_gb[machines.gpu_index], needs.min_vram_gb)
    machines = machines.only(vram_gb == vram_gb.max())
    machines = machines.only(machines.speed * max(needs.max_slowdown, 1) >= machines.speed.max())
    return machines.changed(lowered_for_budget=True)


def _affordable(inputs: Inputs) -> Machines | Obstacle:
    buy, needs, wish = inputs.request.buy, inputs.needs, buy_wish(inputs)
    machines = machines_for(inputs.catalog, needs, wish)
    if buy.budget is None or isinstance(machines, Obstacle):
        return machines
    machines = _in_budget(inputs, machines)
    if isinstance(machines, Machines) or wish.gpu is not None:
        return machines
    reachable = _best_within_reach(inputs, wish)
    if reachable is None and needs.vram_assumed and buy.host_price is None and needs.job.gpu_count == 1:
        reachable = _best_within_reach(inputs, wish._replace(own_host=True, least_kind=DESKTOP))
    return machines if reachable is None else reachable


def buying(inputs: Inputs, overflow: Overflow | None) -> Purchase | Obstacle:
    """Every purchase that will do. Where nothing can be rented, it must do all the work itself."""
    machines = _affordable(inputs)
    if isinstance(machines, Obstacle):
        return machines
    purchases = purchases_of(inputs, machines, overflow)
    if overflow is None:
        purchases = purchases.only_if(does_all_work(purchases))
    return NO_KNOWN_RENT if overflow is None and purchases.total.min() == np.inf else purchases


def has_known_total(purchase: Purchase) -> Numbers:
    """False where some work must be rented and no rent is known."""
    return (purchase.terms.overflow is not NO_RENT) | does_all_work(purchase)
