"""The machine and the rented setups that a fleet is made of.

A log counts single GPUs, so speeds are GPU for GPU: a machine of eight is set against eight of the log's.
"""

from typing import NamedTuple

import numpy as np

from costcalc.errors import Refusal
from costcalc.inputs.asked import Asked
from costcalc.inputs.needs import Needs
from costcalc.model.costs import NO_RENT, Finance, Overflow, Owned, Work, owning_costs
from costcalc.model.fleet import Hire, Load, Machine, lowest_totals, whole_units
from costcalc.model.units import HALF_A_CENT, Floats, Numbers
from costcalc.questions.buy_search import buy_filter, machines_for
from costcalc.questions.buying import Purchases, owned_setups, purchase_prices
from costcalc.questions.decision import OverflowSource, overflow_source, rent_side
from costcalc.questions.machines import Machines, subset
from costcalc.questions.renting import PricedRentals, Rental
from costcalc.questions.setups import Obstacle, setups
from pricing.gpus import gpu_table

_SIZES = (1, 2, 4, 8)


class RentSide(NamedTuple):
    priced: PricedRentals | None  # None for the user's own quote
    rentals: list[Rental]  # the best with no commitment, and the best for each term
    hires: list[Hire]
    overflow: OverflowSource
    waiting: Overflow


class BuySide(NamedTuple):
    purchases: Purchases
    capacities: Floats


def _sized(needs: Needs, gpu_count: int) -> Needs:
    return needs._replace(gpu_count=gpu_count, reference_count=gpu_count)


def _shares_work(needs: Needs, work: Work) -> bool:
    """Whether a setup's speed grows with its GPUs. Otherwise they serve separate people or streams."""
    return work.batch and needs.task != "llm_generation"


def _capacity(
    context: Asked, needs: Needs, work: Work, gpu: Numbers, count: Numbers, speed: Numbers
) -> Numbers:
    """How many of the log's GPUs a setup stands in for."""
    copies = 1.0
    if needs.model and not _shares_work(needs, work):
        split_over = setups(context.catalog, needs, None).split_over
        copies = split_over[needs.reference_gpu] / split_over[gpu]
    return count * work.pace(speed) * copies


def _hire(context: Asked, needs: Needs, work: Work, rental: Rental) -> tuple[Rental, Hire]:
    rented = rental.rented
    if rental.gpu and context.request.rent.relative_speed is None and _shares_work(needs, work):
        rented = rented._replace(speed=rented.speed * (needs.reference_count / rental.gpus_used))
    gpu = gpu_table(context.catalog).index[rental.gpu.id] if rental.gpu else needs.reference_gpu
    capacity = _capacity(context, needs, work, gpu, rental.gpu_count, rented.speed)
    return rental._replace(rented=rented), Hire(rented, float(capacity))


def _best_of_each_term(context: Asked, priced: PricedRentals) -> list[Rental]:
    terms = np.broadcast_to(priced.rented.commitment_months, priced.totals.shape)
    return [
        priced.one(context, int(np.where(terms == term, priced.totals, np.inf).argmin()))
        for term in np.unique(terms)
    ]


def find_rentals(context: Asked, needs: Needs, work: Work, finance: Finance) -> RentSide:
    if count := context.request.rent.gpu_count:
        needs = _sized(needs, count)
    priced, cheapest = rent_side(context, needs, work, finance)
    if isinstance(priced, Obstacle):
        raise Refusal.of(priced.field, f"Nothing can be rented: {priced.message}")
    assert cheapest is not None
    found = _best_of_each_term(context, priced) if priced else [cheapest]
    rentals, hires = map(list, zip(*(_hire(context, needs, work, rental) for rental in found), strict=True))
    overflow = overflow_source(context, needs, work, found[0])
    assert overflow.terms is not None  # there is a rental to fall back on
    gpus = needs.reference_count * (found[0].gpu_count / found[0].gpus_used if overflow.to_rental else 1)
    return RentSide(
        priced, rentals, hires, overflow, overflow.terms._replace(price=overflow.terms.price / gpus)
    )


def size_is_open(context: Asked) -> bool:
    """Whether the search may choose the GPUs in a machine: not once any figure is given for one."""
    request, buy = context.request, context.request.buy
    counts = (request.workload.gpu_count, buy.gpu_count, request.rent.gpu_count)
    prices = (buy.gpu_price, buy.host_price, buy.system_price, buy.upkeep_per_year, buy.resale_value)
    return all(given is None for given in (*counts, *prices, buy.power_w, buy.idle_power_w))


def _machines_of(context: Asked, needs: Needs, sizes: list[int]) -> Machines:
    wish = buy_filter(context, needs)
    found = [
        machines_for(context.catalog, _sized(needs, size), wish._replace(gpu_count=size)) for size in sizes
    ]
    parts = [part for part in found if not isinstance(part, Obstacle)]
    if not parts:
        assert isinstance(found[-1], Obstacle)
        raise Refusal.of(found[-1].field, f"Nothing can be bought: {found[-1].message}")
    return Machines(*map(np.concatenate, zip(*parts, strict=True)))


def _machines(context: Asked, needs: Needs) -> Machines:
    """Every GPU of a fleet works, so what is sold only by the server is sized by the server."""
    sizes = [context.request.buy.gpu_count or needs.reference_count]
    if size_is_open(context):
        sizes = sorted({*sizes, *_SIZES})
    machines = _machines_of(context, needs, sizes)
    if not (machines.gpus_used == machines.gpu_count).any():
        machines = _machines_of(context, needs, np.unique(machines.gpu_count).tolist())
    return subset(machines, machines.gpus_used == machines.gpu_count)


def allowed_counts(context: Asked, owned: Owned) -> dict[str, Numbers]:
    """The most machines under each limit that is given. Both bound the whole fleet."""
    limits = (
        ("buy.budget", context.request.buy.budget, owned.purchase),
        ("site.circuit_w", context.request.site.circuit_w, owned.power_w),
    )
    return {
        field: np.floor((limit + HALF_A_CENT) / np.maximum(each, 1e-9))
        for field, limit, each in limits
        if limit is not None
    }


def find_machines(
    context: Asked, needs: Needs, work: Work, finance: Finance, load: Load, rent: RentSide
) -> BuySide:
    """Every candidate, with the lowest total of a fleet of one or more of it."""
    machines = _machines(context, needs)
    owned = owned_setups(context, machines, finance, purchase_prices(context, machines))
    capacities = _capacity(context, needs, work, machines.gpu, machines.gpu_count, owned.speed).astype(float)
    most = np.maximum(whole_units(load.peak, capacities), 1)
    for allowed in allowed_counts(context, owned).values():
        most = np.minimum(most, allowed)
    totals = lowest_totals(
        load, Machine(owned, capacities, rent.waiting), np.maximum(most, 1), rent.hires, finance
    )
    if most.any():
        totals = np.where(most > 0, totals, np.inf)
    costs = owning_costs(work, owned, NO_RENT, finance)
    unlisted = buy_filter(context, needs).unlisted
    return BuySide(Purchases(machines, owned, costs, totals, unlisted, False), capacities)
