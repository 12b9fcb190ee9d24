"""Scoring cards: each card's best machine or rental under one metric, best first."""

from collections.abc import Callable
from itertools import compress
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from costcalc.errors import FieldError, Refusal
from costcalc.hardware import rules
from costcalc.hardware.cards import Cards
from costcalc.hardware.filter import Filter, Obstacle, Rule, among
from costcalc.hardware.for_sale import in_one_machine, prefer_evidence, takes_limit
from costcalc.hardware.sizing import sizing
from costcalc.hardware.stock import FRESH, THIN, UPDATED, evidence_of
from costcalc.inputs.settle import Inputs
from costcalc.model.terms import Overflow
from costcalc.model.units import HALF_A_CENT, Bools, Numbers
from costcalc.options.buying import is_in_budget
from costcalc.options.card_options import Build, builds_for, rentals_by_gpu
from costcalc.options.option import Rental
from pricing.gpus import gpu_table
from pricing.hosts import RACKED, WORKSTATION, hosts

METRICS = ("purchase", "ownership", "rental", "energy", "speed")
PRICES = ("current", "launch")
_BUYING = ("purchase", "ownership")

_PER: dict[str, Callable[[Build], float]] = {
    "purchase": lambda build: build.price,
    "ownership": lambda build: build.owning_total,
    "energy": lambda build: build.gpus_draw_w / 1000,
    "speed": lambda build: 1.0,
}


class Entry(NamedTuple):
    build: Build
    rental: Rental | None
    score: float


class Ranking(NamedTuple):
    inputs: Inputs  # with the memory that was asked for in the end
    entries: list[Entry]
    left_out: dict[int, FieldError]  # by GPU


def _require(chosen: Filter, *steps: Rule) -> None:
    chosen.require(*steps)
    chosen.refuse_empty_list()


def _column(builds: list[Build], figure: Callable[[Build], object]) -> Numbers:
    return np.array([figure(build) for build in builds])


def _able_cards(inputs: Inputs, cards: Cards, metric: str) -> Filter:
    catalog, needs, named = inputs.catalog, inputs.needs, cards.named
    gpu = np.arange(len(named))
    chosen = Filter(gpu, cards.wanted)
    if day := cards.released_by:
        released = np.array([each.release_date <= day for each in gpu_table(catalog).rows])
        chosen.require(Rule(released, "released_by", f"Released after {day}. Give a later released_by."))
    chosen.require(
        rules.suits_task(catalog, inputs.job.task, gpu, named),
        rules.runs_software(catalog, needs, gpu, named),
    )
    if metric not in ("speed", "energy"):
        chosen.require(rules.is_current(catalog, gpu, named, "gpus"))
    fit = sizing(
        catalog, inputs.job, (inputs.request.rent if metric == "rental" else inputs.request.buy).gpu_count
    )
    _require(
        chosen,
        rules.has_memory(catalog, needs, gpu, named & needs.vram_assumed),
        *rules.holds_model(catalog, needs, fit, gpu, named),
    )
    return chosen


def _require_rental(chosen: Filter, inputs: Inputs, rentals: dict[int, Rental]) -> None:
    speed = np.array([rentals[gpu].speed if gpu in rentals else 0.0 for gpu in chosen.gpu_index.tolist()])
    reason = "No trusted offer under these filters. Set rent.marketplaces=true, or widen the rent fields."
    fast = rules.is_fast_enough(inputs.catalog, inputs.at_stated_speed().needs, speed)
    _require(chosen, Rule(speed > 0, "rent.marketplaces", reason), fast)


def _has_price(inputs: Inputs, builds: list[Build], launch: bool) -> Rule:
    buy, field = inputs.request.buy, "gpu_prices"
    reason = f"No {'launch' if launch else 'current'} price is known. Give yours in gpu_prices"
    if buy.condition in ("new", "used") and not launch:
        field, reason = (
            "buy.condition",
            reason.replace("current", buy.condition) + ", or set buy.condition=any",
        )
    if buy.host_price is not None:
        reason += "; for a server that is sold whole, leave out buy.host_price"
    return Rule(_column(builds, lambda build: build.priced), field, reason + ".")


def _list_outlay(build: Build) -> float:
    """What a budget has to cover: the cards, with the host where it is given or must be a server."""
    purchase = build.purchase
    with_host = build.inputs.request.buy.host_price is not None or purchase.setup.kind in RACKED
    return float((purchase.terms.system_price if with_host else build.price) * (1 + purchase.terms.surcharge))


def _is_affordable(inputs: Inputs, builds: list[Build], budget: float) -> Rule:
    outlays = _column(builds, _list_outlay)
    within = is_in_budget(inputs, outlays)

    def reason(left: Bools) -> str:
        remedy = "" if within[left].any() else f" to {inputs.money(np.ceil(outlays[left].min()))}"
        return f"Over {inputs.money(budget)}. Raise buy.budget{remedy}."

    return Rule(within, "buy.budget", reason)


def _prefer_sensible(chosen: Filter, inputs: Inputs, cards: Cards, builds: list[Build], metric: str) -> None:
    """What an expert would not buy. These rules spare a named card, and give way rather than leave none."""
    most = hosts(inputs.catalog).max_gpus[WORKSTATION]
    kind, gpus_used = (
        _column(builds, attrgetter(f"purchase.setup.{name}")) for name in ("kind", "gpus_used")
    )
    passive = _column(
        builds, lambda build: build.purchase.setup.stock.passive[build.purchase.setup.stock_row]
    )
    # Many small cards look cheap only while their server is not counted.
    crowded = (gpus_used > most) & (metric == "purchase" and inputs.job.gpu_count <= most)
    mostly_used = _column(builds, lambda build: build.purchase.setup.mostly_used)
    for sensible, field, reason in (
        (mostly_used, "workload.gpu_count", "Sold in whole servers, which would be mostly idle."),
        (~passive | (kind > WORKSTATION), "buy.host_price", "No fan, so it needs a server."),
        (~crowded, "workload.model", f"The model takes more than {most:g} of these, and a server for them."),
    ):
        chosen.prefer(
            Rule(sensible | cards.named[chosen.gpu_index], field, f"{reason} Name the card in gpus.")
        )


def _prefer_evidence(chosen: Filter, cards: Cards, builds: list[Build], metric: str) -> None:
    """Each card at its best-founded price. One that is merely old is listed, but never first."""
    machines, gpu = [build.purchase.setup for build in builds], chosen.gpu_index
    evidence = np.array([evidence_of(machine.catalog, machine.listing) for machine in machines])
    best_of_card = np.full(len(cards.named), THIN)
    np.minimum.at(best_of_card, gpu[chosen.kept], evidence[chosen.kept])
    chosen.prefer(evidence == best_of_card[gpu])
    scores = np.array(
        [_score(build, metric) if kept else 0.0 for build, kept in zip(builds, chosen.kept, strict=True)]
    )
    behind = (evidence == UPDATED) & (scores < scores[evidence == FRESH].max(initial=0))
    prefer_evidence(chosen, evidence, cards.named[gpu] | behind)


def _suitable_builds(
    chosen: Filter, inputs: Inputs, cards: Cards, overflow: Overflow | None, metric: str, launch: bool
) -> list[Build]:
    catalog, buy = inputs.catalog, inputs.request.buy
    if buy.power_limit_w:
        _require(chosen, takes_limit(catalog, inputs.job.task, chosen.gpu_index, buy.power_limit_w))
    builds = builds_for(inputs, cards, chosen.kept, overflow, launch)
    gpu = _column(builds, lambda build: build.purchase.setup.gpu_index)
    reason = f"The machine draws more than {inputs.request.site.circuit_w or 0:,.0f} W. Raise site.circuit_w."
    _require(chosen, Rule(among(len(chosen.kept), gpu), "site.circuit_w", reason))
    chosen.continue_with(gpu)
    if metric in _BUYING or buy.budget is not None:
        _require(chosen, _has_price(inputs, builds, launch))
    if metric != "rental":
        speed = _column(builds, lambda build: build.purchase.speed)
        _require(chosen, rules.is_fast_enough(catalog, inputs.at_stated_speed().needs, speed))
    if metric in _BUYING:
        named = cards.named[gpu]
        together = _column(builds, lambda build: in_one_machine(inputs.job, build.purchase.setup).passes)
        chosen.prefer(
            Rule(together | named, "workload.gpus_per_job", "One job would span machines. Name it in gpus.")
        )
    if buy.budget is not None:
        _require(chosen, _is_affordable(inputs, builds, buy.budget))
    if metric in _BUYING:
        _prefer_sensible(chosen, inputs, cards, builds, metric)
        _prefer_evidence(chosen, cards, builds, metric)
    return list(compress(builds, chosen.kept))


def _score(build: Build, metric: str) -> float:
    per = _PER[metric](build)
    if per < HALF_A_CENT and metric in _BUYING:
        name = gpu_table(build.inputs.catalog).rows[build.purchase.setup.gpu_index].name
        if metric == "purchase":
            remedy = "Give what it would sell for, or use metric=ownership."
            raise Refusal.of(
                "buy.gpu_price", f"The {name} costs nothing, so it has no speed per price. {remedy}"
            )
        remedy = "Raise its price, or lower buy.resale_value."
        raise Refusal.of(
            "buy.resale_value", f"Owning the {name} costs nothing or less, so it has no score. {remedy}"
        )
    return float(build.purchase.speed / per)


def _rental_score(inputs: Inputs, rental: Rental) -> float:
    """Speed over all that a working hour costs: overhead, storage and a commitment's idle hours too."""
    if rental.total < HALF_A_CENT and rental.setup.offer is None:
        raise Refusal.of("rent.hourly_price", "A rent of nothing has no speed per price. Give more than 0.")
    return float(rental.speed * rental.duty.busy_hours * inputs.finance.horizon_months / rental.total)


def _rank(inputs: Inputs, cards: Cards, overflow: Overflow | None, metric: str, launch: bool) -> Ranking:
    chosen = _able_cards(inputs, cards, metric)
    found = rentals_by_gpu(inputs, cards.named & chosen.kept)
    rentals = {} if isinstance(found, Obstacle) else found
    if metric == "rental":
        if isinstance(found, Obstacle):
            raise Refusal([found.as_error("Nothing can be rented")])
        _require_rental(chosen, inputs, rentals)
    entries = []
    for build in _suitable_builds(chosen, inputs, cards, overflow, metric, launch):
        rental = rentals.get(build.purchase.setup.gpu_index)
        score = _rental_score(inputs, rental) if rental and metric == "rental" else _score(build, metric)
        entries.append(Entry(build, rental, score))
    best: dict[int, Entry] = {}
    for entry in sorted(
        entries, key=lambda each: (-each.score, each.build.price if each.build.priced else np.inf)
    ):
        best.setdefault(entry.build.purchase.setup.gpu_index, entry)
    return Ranking(inputs, list(best.values()), chosen.left_out())


def rank(
    inputs: Inputs, cards: Cards, overflow: Overflow | None, metric: str, launch: bool = False
) -> Ranking:
    """A need for memory that was only assumed gives way rather than leave no card."""
    try:
        return _rank(inputs, cards, overflow, metric, launch)
    except Refusal as refusal:
        yields = refusal.errors[0].field in ("buy.budget", "workload.min_vram_gb")
        if not (yields and inputs.needs.vram_assumed and inputs.needs.min_vram_gb):
            raise
    return _rank(inputs.with_needs(min_vram_gb=0.0), cards, overflow, metric, launch)
