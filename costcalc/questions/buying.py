"""The buy side: machines with the user's own figures laid over them, priced over the horizon."""

from typing import NamedTuple

import numpy as np

from costcalc.hardware.stock import stock
from costcalc.inputs.asked import Asked
from costcalc.inputs.electricity import prices_by_kind
from costcalc.inputs.needs import Needs
from costcalc.model.costs import NO_RENT, Finance, Overflow, Owned, OwningCosts, Work, owning_costs, total
from costcalc.model.depreciation import market_value
from costcalc.model.units import HALF_A_CENT, HOURS_PER_MONTH, Bools, Floats, Numbers, greater, lesser
from costcalc.questions.buy_search import BuyFilter, buy_filter, machines_for
from costcalc.questions.candidates import pick
from costcalc.questions.machines import Machines, subset
from costcalc.questions.setups import Obstacle
from pricing.defaults import defaults
from pricing.gpus import Gpu, gpu_table
from pricing.hardware import CurrentPrice
from pricing.hosts import DESKTOP


class Purchase(NamedTuple):
    """One priced candidate."""

    gpu: Gpu | None  # None for unlisted hardware
    listing: CurrentPrice | None  # None at the user's own price
    machine: Machines
    owned: Owned
    costs: OwningCosts
    total: float


class Purchases(NamedTuple):
    """Every candidate. Those out of the running have an infinite total."""

    machines: Machines
    owned: Owned
    costs: OwningCosts
    totals: Floats
    unlisted: bool
    lowered_for_budget: bool

    def one(self, context: Asked, index: int) -> Purchase:
        machine = pick(self.machines, index)
        return Purchase(
            None if self.unlisted else gpu_table(context.catalog).rows[machine.gpu],
            stock(context.catalog).prices[machine.stock_row],
            machine,
            pick(self.owned, index),
            pick(self.costs, index),
            self.totals.item(index),
        )


def _host_price(context: Asked, machines: Machines) -> Numbers:
    given = context.request.buy.host_price
    return machines.host_price * context.per_usd if given is None else given


def purchase_prices(context: Asked, machines: Machines) -> Numbers:
    """Before the surcharge, in the request's currency."""
    buy = context.request.buy
    if buy.system_price is not None:
        return np.full(len(machines.gpu), buy.system_price)
    gpu_price = machines.gpu_price * context.per_usd if buy.gpu_price is None else buy.gpu_price
    return machines.gpu_count * gpu_price + _host_price(context, machines)


def estimated_resale(context: Asked, machines: Machines, price: Numbers, months: int) -> Numbers:
    """In whole units of money. What was paid above the launch price is not expected back."""
    lasting = price
    if context.buy_gpu or context.request.buy.system_price is None:
        lasting = lesser(price, machines.launch_price * context.per_usd + _host_price(context, machines))
    return market_value(lasting, defaults(context.catalog)["resale_loss_per_year"].value, months) // 1


def _powers_w(context: Asked, machines: Machines) -> tuple[Numbers, Numbers]:
    """Busy and idle. Where the user gives one, the estimate of the other is kept on its right side."""
    busy_w, idle_w = context.request.buy.power_w, context.request.buy.idle_power_w
    if busy_w is not None:
        return busy_w, lesser(machines.idle_power_w, busy_w) if idle_w is None else idle_w
    if idle_w is not None:
        return greater(machines.power_w, idle_w), idle_w
    return machines.power_w, machines.idle_power_w


def owned_setups(context: Asked, machines: Machines, finance: Finance, price: Numbers) -> Owned:
    """The user's figures where given, else each machine's own."""
    buy, site, rate = context.request.buy, context.request.site, context.per_usd
    power_w, idle_power_w = _powers_w(context, machines)
    colocation = site.colocation_per_kw_month
    return Owned(
        price,
        buy.relative_speed or machines.speed,
        power_w,
        idle_power_w,
        prices_by_kind(context)[machines.kind] if site.electricity_price is None else site.electricity_price,
        site.pue or machines.pue,
        machines.colocation_per_kw_month * rate if colocation is None else colocation,
        machines.upkeep_per_year * rate if buy.upkeep_per_year is None else buy.upkeep_per_year,
        estimated_resale(context, machines, price, finance.horizon_months)
        if buy.resale_value is None
        else buy.resale_value,
        site.electricity_change_per_year or 0.0,
        buy.surcharge or 0.0,
        buy.lead_time_months or 0,
    )


def _in_budget(context: Asked, machines: Machines) -> Bools:
    buy = context.request.buy
    budget = np.inf if buy.budget is None else buy.budget
    within: Bools = purchase_prices(context, machines) * (1 + (buy.surcharge or 0)) <= budget + HALF_A_CENT
    return within


def _best_within_reach(context: Asked, needs: Needs, wish: BuyFilter) -> Machines | None:
    """With assumed needs given up: the machines in budget with the most memory, and the faster of those."""
    lowered = needs._replace(
        min_vram_gb=0.0 if needs.vram_assumed else needs.min_vram_gb,
        max_slowdown=context.request.workload.max_slowdown or np.inf,
    )
    machines = machines_for(context.catalog, lowered, wish)
    if isinstance(machines, Obstacle):
        return None
    if wish.own_host and context.request.buy.host_price is None:
        machines = machines._replace(host_price=np.zeros(len(machines.gpu)))
    machines = subset(machines, _in_budget(context, machines))
    if not len(machines.gpu):
        return None
    vram_gb = np.minimum(gpu_table(context.catalog).vram_gb[machines.gpu], needs.min_vram_gb)
    machines = subset(machines, vram_gb == vram_gb.max())
    return subset(machines, machines.speed * max(needs.max_slowdown, 1) >= machines.speed.max())


def _over_budget(context: Asked, machines: Machines) -> Obstacle:
    buy, prices = context.request.buy, purchase_prices(context, machines)
    machine, markup = pick(machines, int(prices.argmin())), 1 + (buy.surcharge or 0)
    message = (
        f"the cheapest machine that would do costs {context.money(prices.min() * markup)}. Raise buy.budget"
    )
    cards = (prices.min() - _host_price(context, machine)) * markup
    if buy.system_price is None and cards <= (buy.budget or 0):
        name = gpu_table(context.catalog).rows[machine.gpu].name
        message += f", or, if you have a PC for its {name} ({context.money(cards)}), set buy.host_price=0"
    return Obstacle("buy.budget", message + ".")


def _affordable(context: Asked, needs: Needs, wish: BuyFilter) -> tuple[Machines | Obstacle, bool]:
    """The machines within the budget, and whether the needs were lowered to find any."""
    buy, machines = context.request.buy, machines_for(context.catalog, needs, wish)
    if buy.budget is None or isinstance(machines, Obstacle):
        return machines, False
    within = _in_budget(context, machines)
    if within.any():
        return subset(machines, within), False
    if wish.gpu is None:
        reachable = _best_within_reach(context, needs, wish)
        if reachable is None and needs.vram_assumed and buy.host_price is None and needs.gpu_count == 1:
            reachable = _best_within_reach(context, needs, wish._replace(own_host=True, least_kind=DESKTOP))
        if reachable is not None:
            return reachable, True
    return _over_budget(context, machines), False


def does_all_work(work: Work, owned: Owned) -> Numbers:
    """Whether nothing has to be rented."""
    return (work.hours_per_month <= HOURS_PER_MONTH * work.pace(owned.speed)) & (owned.lead_time_months == 0)


def price_purchases(
    context: Asked, needs: Needs, work: Work, finance: Finance, overflow: Overflow | None
) -> Purchases | Obstacle:
    """`overflow` is None where nothing can be rented, and then a machine must do all the work itself."""
    wish = buy_filter(context, needs)
    machines, lowered = _affordable(context, needs, wish)
    if isinstance(machines, Obstacle):
        return machines
    owned = owned_setups(context, machines, finance, purchase_prices(context, machines))
    costs = owning_costs(work, owned, overflow or NO_RENT, finance)
    totals = total(costs)
    if overflow is None:
        totals = np.where(does_all_work(work, owned), totals, np.inf)
        if totals.min() == np.inf:
            reason = "some of the work would have to be rented, at no known price. Give rent.overflow_price."
            return Obstacle("rent.overflow_price", reason)
    return Purchases(machines, owned, costs, totals, wish.unlisted, lowered)
