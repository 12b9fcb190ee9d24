"""The setups that a buyer would miss in the answer, each with what it costs."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from costcalc.explain.sides import OTHER_BUYS, OTHER_RENTS, places_of_runners_up
from costcalc.explain.summary import bought, rented
from costcalc.explain.warnings.purchase import warn_of_close_fit
from costcalc.explain.warnings.rival_rentals import warn_of_other_rentals
from costcalc.hardware.filter import Obstacle
from costcalc.hardware.serving.setups import has_own_setup
from costcalc.hardware.sizing import reference_tokens_per_s, sizing
from costcalc.hardware.stock import stock
from costcalc.inputs import wording
from costcalc.inputs.settle import Inputs
from costcalc.model.units import HOURS_PER_MONTH, NODE_GPUS
from costcalc.options.buying import (
    part_within_budget,
    purchases_for,
    with_fewest_named,
    with_memory_of,
)
from costcalc.options.decision import Decision
from costcalc.options.option import Option, Purchase, Rental, Side
from costcalc.options.search import search_with
from pricing.gpu_names import GpuMatch
from pricing.gpus import gpu_table
from pricing.hosts import APPLIANCE, DESKTOP, KINDS, RACKED

_A_LITTLE_MORE = 0.15  # of the total
_A_NEAR_TIE = 0.05
_MUCH_FASTER = 1.3
_CLOSE_IN_ALL, _MUCH_LESS_UP_FRONT = 0.1, 0.75
_NOTABLY_CHEAPER = 0.9
_MOST_OF_THE_WORK = 0.8
_READING_TOKENS_PER_S = 5


def _warn_of_part(decision: Decision, rental: Rental) -> None:
    inputs, part = decision.inputs, part_within_budget(decision.inputs, decision.overflow.rent)
    if part and part.gpu and part.total < rental.total:
        count = part.setup.gpu_count
        saves = (
            f"But it buys {wording.gpus(count, part.gpu.name)}: owning those and renting the rest saves "
            f"{inputs.money(rental.total - part.total)} (set buy.gpu_count={count})."
        )
        inputs.notes.warn("part_affordable", f"The budget does not buy every GPU. {saves}", saves)


def _warn_of_more_memory(decision: Decision, purchase: Purchase, options: Purchase) -> None:
    """Where the assumed memory gave way."""
    inputs, table, machine = decision.inputs, gpu_table(decision.inputs.catalog), purchase.setup
    vram_gb = table.vram_gb[options.setup.gpu_index] * np.isfinite(options.total)
    roomiest, condition = options.only_if(vram_gb == vram_gb.max()).cheapest(), ""
    may_have_a_pc = machine.new_host and machine.kind == DESKTOP and inputs.request.buy.host_price is None
    in_a_pc = (
        search_with(inputs, buy={"host_price": 0.0}) if may_have_a_pc and machine.gpu_count == 1 else None
    )
    if in_a_pc and (card := in_a_pc.purchase) and table.vram_gb[card.setup.gpu_index] > vram_gb.max():
        roomiest, condition = card, " in a PC that you have (buy.host_price=0)"
    if roomiest.gpu and roomiest.gpu.vram_gb > table.vram_gb[machine.gpu_index]:
        card_name = wording.gpus(roomiest.setup.gpu_count, roomiest.gpu.name)
        cost = f"would cost {inputs.money(roomiest.total)} in all{condition}"
        decision.inputs.notes.tell(
            "more_memory_in_reach", f"With {roomiest.gpu.vram_gb:g} GB, the {card_name} {cost}."
        )


def _warn_of_more_cards(decision: Decision, purchase: Purchase) -> None:
    """Only a job that is already spread is searched on more GPUs than the workload's."""
    inputs, buy = decision.inputs, decision.inputs.request.buy
    hours = inputs.demand.hours_per_month / purchase.speed
    count = math.ceil(purchase.setup.gpus_used * hours / HOURS_PER_MONTH)
    if buy.gpu_count or buy.relative_speed or has_own_setup(inputs) or count > 2 * purchase.setup.gpus_used:
        return
    counts = {"workload": {"gpu_count": inputs.job.reference_count}, "buy": {"gpu_count": count}}
    more = search_with(inputs, **counts)
    if more and more.purchase and more.purchase.total < _NOTABLY_CHEAPER * purchase.total:
        cost = f"{bought(more, more.purchase)} would cost {inputs.money(more.purchase.total)} in all"
        remedy = f"Set buy.gpu_count={count} and workload.gpu_count={inputs.job.reference_count}."
        decision.inputs.notes.tell(
            "more_cards_cheaper", f"More cards cost less than that rent: {cost}.", remedy
        )


def warn_of_fewer(inputs: Inputs, picked: Purchase | None, fewer: Purchase, outcome: str) -> None:
    """`outcome` is what the fewer GPUs would cost or save."""
    if fewer.gpu is None or (picked and fewer.total >= _NOTABLY_CHEAPER * picked.total):
        return
    count = fewer.setup.gpu_count
    less = count * fewer.gpu.vram_gb < inputs.job.reference_count * inputs.reference.vram_gb
    lead = (
        f"But {wording.setup(count, fewer.gpu.name)} would keep up{', with less memory in all' * less}: "
        f"with buy.gpu_count={count}, {outcome}."
    )
    assumed = "As many GPUs are priced as the workload has."
    inputs.notes.warn("fewer_cards_cheaper", f"{assumed} {lead}", lead)


def _warn_of_fewer_cards(decision: Decision, fewest: Inputs) -> None:
    if isinstance(found := purchases_for(fewest, decision.overflow.rent), Obstacle):
        return
    fewer, rental = found.cheapest(), decision.rental
    outcome = f"owning costs {fewest.money(fewer.total)}"
    if rental:
        gap = rental.total - fewer.total
        outcome += f", {fewest.money(abs(gap))} {'less' if gap > 0 else 'more'} than renting"
    warn_of_fewer(decision.inputs, decision.purchase, fewer, outcome)


def _warn_of_linked_pair(decision: Decision) -> None:
    """The search keeps a model in one machine, but people do link two."""
    inputs, purchase = decision.inputs, decision.purchase
    items, table = stock(inputs.catalog, inputs.country), gpu_table(inputs.catalog)
    fit, needs = sizing(inputs.catalog, inputs.job, None), inputs.needs
    tokens_per_s = fit.speed * (reference_tokens_per_s(inputs.catalog, inputs.job) or 0)
    readable = tokens_per_s >= (needs.min_tokens_per_s or _READING_TOKENS_PER_S)
    suits = (fit.split_over == 2) & readable & (table.has_cuda | (not needs.needs_cuda))
    prices = np.where(items.appliance & items.priced & suits[items.gpu], items.price, np.inf)
    if prices.min() == np.inf:
        return
    gpu = items.gpus[int(prices.argmin())]
    pairs = purchases_for(
        replace(inputs, buy_gpu=GpuMatch(gpu.id, gpu.id, (gpu.id,))), decision.overflow.rent
    )
    if isinstance(pairs, Obstacle):
        return
    if (outlay := pairs.cheapest().terms.outlay) < (purchase.terms.outlay if purchase else np.inf):
        holds = f"Linked by a cable, 2 × {gpu.name} also hold the model, and sell for {inputs.money(outlay)}."
        decision.inputs.notes.tell(
            "linked_machines", holds, f"Their speed together is unmeasured. Set buy.gpu={gpu.id}."
        )


def _warn_of_new(decision: Decision, purchase: Purchase, options: Purchase) -> None:
    """A used server has no warranty, and many firms buy none. Nor can dozens of used cards be counted on."""
    is_new = ~options.setup.stock.used[options.setup.stock_row]
    new = options.only_if(is_new & (options.speed >= purchase.speed)).cheapest()
    if new.total < np.inf:
        cost = f"{bought(decision, new)} would cost {decision.inputs.money(new.total)} in all"
        decision.inputs.notes.tell("new_instead", f"New and no slower, {cost}.")


def _warn_of_racks(decision: Decision, purchase: Purchase, options: Purchase) -> None:
    """Few firms would keep so many towers."""
    racked = options.only_if(np.isin(options.setup.kind, RACKED)).cheapest()
    if racked.total < np.inf:
        towers = wording.counted(purchase.setup.machine_count, KINDS[purchase.setup.kind])
        cost = f"{bought(decision, racked)} would cost {decision.inputs.money(racked.total)} in all"
        decision.inputs.notes.tell(
            "racks_instead",
            f"That needs a machine room of your own for {towers}; in rented racks, {cost}.",
            f"Set workload.gpus_per_job={NODE_GPUS} for servers only.",
        )


def _faster_within(side: Side[Any, Any], share: float, columns: tuple[str, ...]) -> Option[Any, Any] | None:
    """The fastest of the alternatives that cost this share more, on no more GPUs, if it is much faster."""
    best, options = side.best, side.options
    if best is None or options is None or not isinstance(speed := options.speed, np.ndarray):
        return None
    suits = (options.total <= best.total + share * abs(best.total)) & (speed >= _MUCH_FASTER * best.speed)
    if not suits.any():
        return None
    suits &= options.setup.gpu_count <= max(best.setup.gpu_count, 2)
    places = [place for place in places_of_runners_up(options, *columns) if suits[place]]
    return options.one(max(places, key=speed.item)) if places else None


def _warn_of_outlay(decision: Decision) -> Purchase | None:
    """A near tie that is no slower and ties up far less money, which is returned."""
    best, options = decision.purchase, decision.buy.options
    if best is None or options is None or decision.verdict != "buy" or decision.inputs.buy_gpu:
        return None
    outlay = best.terms.outlay
    suits = (options.total <= (1 + _CLOSE_IN_ALL) * best.total) & (options.speed >= best.speed)
    if (
        np.count_nonzero(suits) < 2
        or not (suits := suits & (options.terms.outlay < _MUCH_LESS_UP_FRONT * outlay)).any()
    ):
        return None
    near = options.only_if(suits).cheapest()
    times = near.speed / best.speed
    pace = f"{times:.1f} times as fast" if times >= 1.1 else "no slower"
    decision.inputs.notes.tell(
        "less_up_front",
        f"For {decision.inputs.money(near.total - best.total)} more in all, {bought(decision, near)} costs "
        f"{1 - near.terms.outlay / outlay:.0%} less to buy and is {pace}.",
    )
    return near


def _warn_of_faster(decision: Decision, said: Purchase | None) -> None:
    """On the side that wins; and of a near tie on the other, where the summary gives its speed."""
    inputs, buying = decision.inputs, decision.verdict == "buy"
    for buys, share in ((buying, _A_LITTLE_MORE), (not buying, _A_NEAR_TIE))[: 2 - inputs.demand.batch]:
        side: Side[Any, Any] = decision.buy if buys else decision.rent
        if (best := side.best) and (
            faster := _faster_within(side, share, OTHER_BUYS if buys else OTHER_RENTS)
        ):
            if said and faster.total == said.total:
                continue
            name = (bought if buys else rented)(decision, faster)
            times = f"{faster.speed / best.speed:.1f} times as fast as the one to {'buy' if buys else 'rent'}"
            extra = inputs.money(faster.total - best.total)
            decision.inputs.notes.tell("faster_for_little", f"For {extra} more in all, {name} is {times}.")
            return


def _warn_of_tight_alternatives(decision: Decision, options: Purchase) -> None:
    rows, machines = gpu_table(decision.inputs.catalog).rows, options.setup
    for place in places_of_runners_up(options, *OTHER_BUYS):
        gpu, count = rows[machines.gpu_index.item(place)], machines.gpus_used.item(place)
        if not decision.inputs.notes.has_warned("memory_full"):
            warn_of_close_fit(decision.inputs, gpu, count, picked=False)


def _warn_of_purchases(decision: Decision, purchase: Purchase, options: Purchase) -> None:
    inputs, machine = decision.inputs, purchase.setup
    if machine.needs_lowered and with_memory_of(inputs, purchase) is not inputs:
        _warn_of_more_memory(decision, purchase, options)
    if inputs.traffic or inputs.runs or decision.verdict != "buy":
        return
    if machine.stock.used[machine.stock_row] and (machine.kind in RACKED or not machine.in_supply):
        _warn_of_new(decision, purchase, options)
    if machine.outgrows_room:
        _warn_of_racks(decision, purchase, options)
    much_is_rented = purchase.duty.left_hours > (1 - _MOST_OF_THE_WORK) * inputs.demand.hours_per_month
    if much_is_rented and inputs.job.shares_work:
        _warn_of_more_cards(decision, purchase)


def warn_of_rivals(decision: Decision) -> None:
    inputs, purchase, rental, obstacle = (
        decision.inputs,
        decision.purchase,
        decision.rental,
        decision.buy.obstacle,
    )
    if rental and obstacle and obstacle.field == "buy.budget" and not inputs.traffic:
        _warn_of_part(decision, rental)
    if purchase and purchase.gpu and decision.buy.options:
        _warn_of_purchases(decision, purchase, decision.buy.options)
    searched = not inputs.buy_gpu and inputs.request.buy.system_price is None
    reference = inputs.job.reference_gpu
    if searched and inputs.reference_gpu and not stock(inputs.catalog, inputs.country).has_price(reference):
        unknown = f"No purchase price is known for the {inputs.reference.name}: give buy.gpu and a quote."
        decision.inputs.notes.tell("reference_unpriced", unknown)
    if inputs.traffic or inputs.runs:
        return
    if fewest := with_fewest_named(inputs):
        _warn_of_fewer_cards(decision, fewest)
    one_stream = inputs.job.task == "llm_generation" and inputs.job.model and inputs.job.gpu_count == 1
    if searched and one_stream and not (purchase and purchase.setup.kind in (DESKTOP, APPLIANCE)):
        _warn_of_linked_pair(decision)
    if searched and one_stream and decision.buy.options:
        _warn_of_tight_alternatives(decision, decision.buy.options)
    if rental and decision.rent.options:
        warn_of_other_rentals(decision, rental, decision.rent.options)
    _warn_of_faster(decision, _warn_of_outlay(decision))
