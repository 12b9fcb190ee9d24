"""Scoring cards: each card's best machine or rental under one metric, best first."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from costcalc.errors import Refusal
from costcalc.inputs.asked import Asked
from costcalc.model.units import HALF_A_CENT, HOURS_PER_MONTH
from costcalc.questions.card_machines import Build, builds_for, takes_limit
from costcalc.questions.card_rentals import rentals_by_gpu
from costcalc.questions.machines import Machines
from costcalc.questions.owning_terms import Terms
from costcalc.questions.renting import Rental
from costcalc.questions.setups import Obstacle
from costcalc.questions.shortlist import Cards, Shortlist, among, shortlist_for, speed_floor
from pricing.gpus import gpu_table
from pricing.hosts import DESKTOP, RACKED, WORKSTATION, hosts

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
    entries: list[Entry]
    terms: Terms  # with the memory that was asked for in the end
    shortlist: Shortlist


def outlay(build: Build) -> float:
    """What a budget has to cover: the cards, with the host where it is given or must be a server."""
    buy, purchase = build.context.request.buy, build.purchase
    with_host = buy.host_price is not None or purchase.machine.kind in RACKED
    return float(purchase.owned.price if with_host else build.price) * (1 + (buy.surcharge or 0))


def _gpu(build: Build) -> int:
    return int(build.purchase.machine.gpu)


def _keep(shortlist: Shortlist, builds: Iterable[Build], field: str, reason: str) -> list[Build]:
    kept = list(builds)
    shortlist.require(among(len(shortlist.kept), map(_gpu, kept)), field, reason)
    return kept


def _buyable(context: Asked, shortlist: Shortlist, builds: list[Build], launch: bool) -> list[Build]:
    condition = context.request.buy.condition
    field, reason = (
        "gpu_prices",
        f"No {'launch' if launch else 'current'} price is known. Give yours in gpu_prices",
    )
    if condition in ("new", "used") and not launch:
        field, reason = "buy.condition", reason.replace("current", condition) + ", or set buy.condition=any"
    if context.request.buy.host_price is not None:
        reason += "; for a server that is sold whole, leave out buy.host_price"
    return _keep(shortlist, (build for build in builds if build.priced), field, reason + ".")


def _within_budget(context: Asked, shortlist: Shortlist, builds: list[Build], budget: float) -> list[Build]:
    within = [build for build in builds if outlay(build) <= budget + HALF_A_CENT]
    remedy = "" if within else f" to {context.money(np.ceil(min(map(outlay, builds))))}"
    return _keep(shortlist, within, "buy.budget", f"Over {context.money(budget)}. Raise buy.budget{remedy}.")


def _half_idle(machine: Machines) -> bool:
    return bool(machine.gpus_used * 2 <= machine.gpu_count)


def _sensible(terms: Terms, shortlist: Shortlist, builds: list[Build], metric: str) -> list[Build]:
    """What an expert would not buy. These rules spare a named card, and give way rather than leave none."""
    rows, most = shortlist.table.rows, hosts(builds[0].context.catalog).max_gpus[WORKSTATION]

    def uncooled(machine: Machines) -> bool:
        return rows[machine.gpu].cooling == "passive" and machine.kind in (DESKTOP, WORKSTATION)

    def crowded(machine: Machines) -> bool:
        """Many small cards look cheap only while their server is not counted."""
        return bool(metric == "purchase" and machine.gpus_used > most >= terms.needs.gpu_count)

    for silly, field, reason in (
        (_half_idle, "workload.gpu_count", "Sold in whole servers, which would be mostly idle."),
        (uncooled, "buy.host_price", "No fan, so it needs a server."),
        (crowded, "workload.model", f"The model takes more than {most:g} of these, and a server for them."),
    ):
        kept = [b for b in builds if shortlist.cards.named[_gpu(b)] or not silly(b.purchase.machine)]
        builds = _keep(shortlist, kept or builds, field, f"{reason} Name the card in gpus.")
    return builds


def _suitable(context: Asked, terms: Terms, shortlist: Shortlist, metric: str, launch: bool) -> list[Build]:
    buy, circuit_w = context.request.buy, context.request.site.circuit_w
    shortlist.require(
        takes_limit(context, terms.needs.task),
        "buy.power_limit_w",
        f"The lowest limit is above {buy.power_limit_w or 0:g} W. Raise buy.power_limit_w.",
    )
    builds = _keep(
        shortlist,
        builds_for(context, terms, shortlist.cards, shortlist.kept, launch),
        "site.circuit_w",
        f"The machine draws more than {circuit_w or 0:,.0f} W. Raise site.circuit_w.",
    )
    if metric in _BUYING or buy.budget is not None:
        builds = _buyable(context, shortlist, builds, launch)
    if metric != "rental":
        lowest, field, reason = speed_floor(context, terms.needs)
        builds = _keep(shortlist, (b for b in builds if b.purchase.owned.speed >= lowest), field, reason)
    if buy.budget is not None:
        builds = _within_budget(context, shortlist, builds, buy.budget)
    return _sensible(terms, shortlist, builds, metric) if metric in _BUYING else builds


def _score(build: Build, metric: str) -> float:
    per = _PER[metric](build)
    if per < HALF_A_CENT and metric in _BUYING:
        name = gpu_table(build.context.catalog).rows[_gpu(build)].name
        if metric == "purchase":
            remedy = "Give what it would sell for, or use metric=ownership."
            raise Refusal.of(
                "buy.gpu_price", f"The {name} costs nothing, so it has no speed per price. {remedy}"
            )
        remedy = "Raise its price, or lower buy.resale_value."
        raise Refusal.of(
            "buy.resale_value", f"Owning the {name} costs nothing or less, so it has no score. {remedy}"
        )
    return float(build.purchase.owned.speed / per)


def _order(entry: Entry) -> tuple[float, float]:
    return -entry.score, entry.build.price if entry.build.priced else np.inf


def _best_of_each(entries: Iterable[Entry]) -> list[Entry]:
    best: dict[int, Entry] = {}
    for entry in sorted(entries, key=_order):
        best.setdefault(_gpu(entry.build), entry)
    return list(best.values())


def _rental_score(terms: Terms, rental: Rental) -> float:
    """Speed over all that a working hour costs: overhead, storage and a commitment's idle hours too."""
    if rental.total < HALF_A_CENT and rental.offer is None:
        raise Refusal.of("rent.hourly_price", "A rent of nothing has no speed per price. Give more than 0.")
    work, speed = terms.work, rental.rented.speed
    hours = work.utilization * HOURS_PER_MONTH / work.pace(speed) * terms.finance.horizon_months
    return float(speed * hours / rental.total)


def _rentable(
    context: Asked, terms: Terms, shortlist: Shortlist, rentals: dict[int, Rental] | Obstacle
) -> dict[int, Rental]:
    if isinstance(rentals, Obstacle):
        raise Refusal.of(rentals.field, f"Nothing can be rented: {rentals.message}")
    size = len(shortlist.kept)
    reason = "No trusted offer under these filters. Set rent.marketplaces=true, or widen the rent fields."
    shortlist.require(among(size, rentals), "rent.marketplaces", reason)
    lowest, field, reason = speed_floor(context, terms.needs)
    shortlist.require(
        among(size, (gpu for gpu in rentals if rentals[gpu].rented.speed >= lowest)), field, reason
    )
    return rentals


def _rank(context: Asked, terms: Terms, cards: Cards, metric: str, launch: bool) -> Ranking:
    request = context.request
    gpu_count = request.rent.gpu_count if metric == "rental" else request.buy.gpu_count
    shortlist = shortlist_for(context, terms.needs, cards, gpu_count, outdated=metric in ("speed", "energy"))
    found = rentals_by_gpu(context, terms, cards.named & shortlist.kept)
    if metric == "rental":
        found = _rentable(context, terms, shortlist, found)
    rentals = {} if isinstance(found, Obstacle) else found
    entries = [
        Entry(
            build,
            rentals.get(_gpu(build)),
            _rental_score(terms, rentals[_gpu(build)]) if metric == "rental" else _score(build, metric),
        )
        for build in _suitable(context, terms, shortlist, metric, launch)
    ]
    return Ranking(_best_of_each(entries), terms, shortlist)


def rank(context: Asked, terms: Terms, cards: Cards, metric: str, launch: bool = False) -> Ranking:
    """A need for memory that was only assumed gives way rather than leave no card."""
    try:
        return _rank(context, terms, cards, metric, launch)
    except Refusal as refusal:
        needs = terms.needs
        yields = refusal.errors[0].field in ("buy.budget", "workload.min_vram_gb")
        if not (yields and needs.vram_assumed and needs.min_vram_gb):
            raise
    return _rank(context, terms._replace(needs=needs._replace(min_vram_gb=0.0)), cards, metric, launch)
