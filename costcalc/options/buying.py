"""The buy side: the machines within the budget, priced over the horizon."""

import math

import numpy as np

from costcalc.hardware.candidates import slowest
from costcalc.hardware.filter import Filter, Obstacle, Rule, among
from costcalc.hardware.for_sale import buy_wish, machines_for
from costcalc.hardware.machines import Machines
from costcalc.hardware.serving.setups import has_own_setup, machines_serving, service_of
from costcalc.hardware.sizing import counts_to_try
from costcalc.inputs import wording
from costcalc.inputs.settle import Inputs
from costcalc.model.terms import NO_RENT, BuyTerms, Overflow
from costcalc.model.units import HALF_A_CENT, HOURS_PER_MONTH, NODE_GPUS, Bools, Numbers
from costcalc.options.buy_terms import BUYING, system_price
from costcalc.options.option import Purchase, demand_on, priced
from pricing.defaults import has_rule
from pricing.gpus import gpu_table
from pricing.hosts import DESKTOP, KINDS, MOST_ROOM_POWER_W, RACKED

_IS_RACKED = among(len(KINDS), RACKED)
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
    purchases = priced(machines, terms, terms.duty(demand_on(inputs, machines)), inputs.finance)
    if terms.lease_months:  # it can leave no figure that differs by machine
        return purchases._replace(total=np.broadcast_to(purchases.total, len(machines)))
    return purchases


def does_all_work(purchase: Purchase) -> Numbers:
    """Whether nothing has to be rented."""
    return (purchase.duty.left_hours <= 0) & (purchase.terms.lead_time_months == 0)


def is_in_budget(inputs: Inputs, outlays: Numbers) -> Bools:
    budget = inputs.request.buy.budget
    within: Bools = outlays <= (np.inf if budget is None else budget + HALF_A_CENT)
    return within


def does_most_work(inputs: Inputs, purchases: Purchase) -> Rule:
    return Rule(
        purchases.duty.left_hours * 2 <= inputs.demand.hours_per_month,
        "buy.gpu",
        "any machine that would do leaves over half of the work to be rented. Name one to price it.",
    )


def _is_affordable(inputs: Inputs, purchases: Purchase) -> Rule:
    outlays = purchases.terms.outlay * purchases.duty.count

    def none_left(left: Bools) -> str:
        cheapest = purchases.one(int(np.where(left, outlays, np.inf).argmin()))
        machine, gpu, price = cheapest.setup, cheapest.gpu, inputs.money(math.ceil(outlays[left].min()))
        if gpu is None:
            return f"the machine costs {price}. Raise buy.budget."
        used = "used " * bool(machine.stock.used[machine.stock_row])
        name = f"{used}{wording.gpus(machine.gpu_count * int(cheapest.duty.count), gpu.name)}"
        less = ", or give workload.min_vram_gb and workload.max_slowdown if less will do"
        remedy = "Raise buy.budget" + less * (inputs.buy_gpu is None and inputs.needs.vram_assumed)
        holds = (
            "holds the model by itself"
            if inputs.job.model and not (inputs.traffic or inputs.runs)
            else "would do"
        )
        return f"the cheapest machine that {holds}, the {name}, costs {price}. {remedy}."

    return Rule(is_in_budget(inputs, outlays), "buy.budget", none_left)


def _has_a_place(inputs: Inputs, purchases: Purchase) -> list[Rule]:
    """All the setups that traffic takes need a circuit, a rack beyond a room, and enough sellers."""
    site, machines, count = inputs.request.site, purchases.setup, purchases.duty.count
    power_w, rules = np.broadcast_to(purchases.terms.power_w * count, len(machines)), []
    if machines.host_given_up:
        rules.append(Rule(count == 1, "buy.budget", "no cards for one PC would do."))
    if inputs.buy_gpu or not machines.gpu_known:
        return rules  # priced all the same, with a warning
    few = (machines.kind != DESKTOP) | (machines.gpu_count * count <= NODE_GPUS)
    housed = _IS_RACKED[machines.kind] | ((power_w <= MOST_ROOM_POWER_W) & few)
    if site.colocation_per_kw_month is None and housed.any():
        rules.append(Rule(housed, "site.colocation_per_kw_month", ""))
    if site.circuit_w is not None:
        rules.append(
            Rule(
                power_w <= site.circuit_w,
                "site.circuit_w",
                lambda left: (
                    f"the most frugal setups draw {power_w[left].min():,.0f} W. Raise site.circuit_w."
                ),
            )
        )
    in_supply = machines.gpu_count * count <= machines.stock.supply[machines.stock_row]
    if np.logical_and.reduce([in_supply, *(rule.passes for rule in rules)]).any():
        rules.append(Rule(in_supply, "buy.condition", ""))
    return rules


def _without_host(machines: Machines) -> Machines | Obstacle:
    in_a_pc = (
        (machines.kind == DESKTOP)
        & (machines.machine_count == 1)
        & machines.stock.is_card[machines.stock_row]
    )
    if not in_a_pc.any():
        return Obstacle("buy.budget", "no card for a PC would do.")
    cards = machines.only(in_a_pc)
    return cards.changed(host_price=np.zeros(len(cards)), new_host=False, host_given_up=True)


def purchases_for(
    inputs: Inputs, overflow: Overflow | None, *, needs_lowered: bool = False, host_given_up: bool = False
) -> Purchase | Obstacle:
    """Every purchase that will do. Where nothing can be rented, it must do all the work itself."""
    wish, needs = buy_wish(inputs), inputs.needs.lowered() if needs_lowered else inputs.needs
    if inputs.traffic:
        service = service_of(inputs, "buy")
        machines = machines_serving(inputs.catalog, needs, wish, service, has_own_setup(inputs))
    else:
        machines = machines_for(inputs.catalog, needs, wish)
    if host_given_up and isinstance(machines, Machines):
        machines = _without_host(machines)
    if isinstance(machines, Obstacle):
        return machines
    purchases = purchases_of(
        inputs, machines.changed(needs_lowered=True) if needs_lowered else machines, overflow
    )
    steps = _has_a_place(inputs, purchases) if inputs.traffic else []
    searched = not inputs.traffic and (wish.gpu is None or (wish.each_count and not wish.gpu_count))
    if overflow is None:
        steps.append(Rule(does_all_work(purchases), *NO_KNOWN_RENT))
    elif searched and inputs.demand.hours_per_month > HOURS_PER_MONTH * 2 * slowest(machines):
        most = does_most_work(inputs, purchases)
        if wish.gpu is None or most.passes.any():  # a named GPU is priced all the same
            steps.append(most)
    if inputs.request.buy.budget is not None:
        steps.append(_is_affordable(inputs, purchases))
    if not steps and not needs_lowered:
        return purchases
    chosen = Filter(machines.gpu_index)
    chosen.require(*(rule._replace(passes=np.broadcast_to(rule.passes, len(machines))) for rule in steps))
    if needs_lowered and has_rule(inputs.catalog, "memory_gives_way_by_half"):
        chosen.prefer(gpu_table(inputs.catalog).vram_gb[machines.gpu_index] * 2 >= inputs.needs.min_vram_gb)
    return chosen.obstacle() or purchases.only_if(chosen.kept)


def buying(inputs: Inputs, overflow: Overflow | None) -> Purchase | Obstacle:
    """If nothing meets the needs, what was only assumed gives way: memory and speed first, the host last."""
    found, buy = purchases_for(inputs, overflow), inputs.request.buy
    if not isinstance(found, Obstacle):
        return found
    may_lower = inputs.buy_gpu is None and buy.system_price is None and inputs.needs.lowered() != inputs.needs
    if may_lower:
        lowered = purchases_for(inputs, overflow, needs_lowered=True)
        if not isinstance(lowered, Obstacle):
            return lowered
        found = lowered if lowered.field == "buy.budget" else found
    if found.field == "buy.budget" and buy.host_price is None and buy.system_price is None:
        for needs_lowered in (False, True)[: 1 + may_lower]:
            cards = purchases_for(inputs, overflow, needs_lowered=needs_lowered, host_given_up=True)
            if not isinstance(cards, Obstacle):
                return cards
    return found


def has_known_total(purchase: Purchase) -> Numbers:
    """False where some work must be rented and no rent is known."""
    return (purchase.terms.overflow is not NO_RENT) | does_all_work(purchase)


def part_within_budget(inputs: Inputs, overflow: Overflow | None) -> Purchase | None:
    """Where the budget does not reach to all the GPUs: the best way to own half or more and rent the rest."""
    count, found = inputs.job.reference_count, []
    if inputs.request.buy.gpu_count or inputs.request.buy.system_price is not None or overflow is None:
        return None
    step = NODE_GPUS if count > NODE_GPUS else 1
    for fewer in {count * eighths // 8 // step * step for eighths in range(4, 8)} - {0}:
        purchases = purchases_for(inputs.with_fields(buy={"gpu_count": fewer}), overflow)
        if not isinstance(purchases, Obstacle):
            found.append(purchases.cheapest())
    return min(found, key=lambda purchase: purchase.total, default=None)


def with_fewest_named(inputs: Inputs) -> Inputs | None:
    """A named GPU is bought in the workload's count. Where fewer of it are no slower: asking for those."""
    buy, job, named = inputs.request.buy, inputs.job, inputs.buy_gpu
    if not named or (inputs.request.workload.gpu_count or 1) == 1 or named.usual == inputs.reference.id:
        return None
    of_a_count = (buy.gpu_count, buy.system_price, buy.relative_speed, buy.power_w, buy.resale_value)
    if inputs.traffic or inputs.runs or any(given is not None for given in of_a_count):
        return None
    counts = counts_to_try(inputs.catalog, job)[gpu_table(inputs.catalog).index[named.usual]]
    fewest = int(counts[counts > 0].min())
    return inputs.with_fields(buy={"gpu_count": fewest}) if fewest < job.gpu_count else None


def with_memory_of(inputs: Inputs, purchase: Purchase | None) -> Inputs:
    """If less memory than was assumed will do for buying, it will do for renting."""
    if (
        purchase
        and purchase.setup.needs_lowered
        and purchase.gpu
        and purchase.gpu.vram_gb < inputs.needs.min_vram_gb
    ):
        return inputs.with_needs(min_vram_gb=purchase.gpu.vram_gb)
    return inputs
