"""The offers that an expert would consider for a workload. Money here is in US dollars."""

import statistics
from typing import NamedTuple

import numpy as np

from costcalc.inputs.asked import Asked
from costcalc.inputs.needs import Needs
from costcalc.model.costs import spread_hourly_price
from costcalc.model.units import NODE_GPUS, Bools, Ints, Numbers, lesser
from costcalc.questions.setups import (
    Obstacle,
    Sieve,
    as_stated,
    require_memory,
    require_speed,
    require_usable,
    setups,
)
from pricing.catalog import Catalog, recent_per_catalog
from pricing.gpus import gpu_table
from pricing.names import name_key, one_of
from pricing.offers import STALE_PRICE_DAYS, lowest_by_provider, offer_table
from pricing.providers import Site
from pricing.rows import PLANS

ON_DEMAND, SPOT, COMMITTED = PLANS


class RentFilter(NamedTuple):
    gpus: tuple[str, ...] = ()
    gpu_count: int | None = None
    providers: frozenset[str] = frozenset()
    regions: frozenset[Site] = frozenset()
    instances: frozenset[str] = frozenset()
    plans: tuple[str, ...] = (ON_DEMAND,)
    commitment_months: int = 0  # 0: any term
    marketplaces: bool | None = None  # None: only those that the user names


class Rentals(NamedTuple):
    """Rented setups, each of one instance or several alike. Fields are arrays."""

    offer: Numbers  # index in the offer table
    gpu: Numbers
    provider: Numbers
    gpus_used: Numbers
    instance_count: Numbers
    speed: Numbers
    hourly_price: Numbers
    upfront_price: Numbers
    commitment_months: Numbers  # plain 0 where no candidate has a term, which saves work
    spot: Numbers
    lowest_hourly_price: float


def rent_filter(context: Asked) -> RentFilter:
    rent = context.request.rent
    return RentFilter(
        context.rent_gpu.members if context.rent_gpu else (),
        rent.gpu_count,
        context.providers,
        context.regions,
        context.instances,
        rent.plans or ((COMMITTED,) if rent.commitment_months else (ON_DEMAND,)),
        rent.commitment_months or 0,
        rent.marketplaces,
    )


def smallest_node(needs: Needs, gpu_count: Numbers, split_over: Numbers) -> Numbers:
    """GPUs that must share a machine: all of a training job's, or all that hold one copy of a model."""
    return lesser(gpu_count if needs.task == "training" else split_over, NODE_GPUS)


def _among(values: Ints, wanted: list[int] | Ints, size: int) -> Bools:
    chosen = np.zeros(size, dtype=np.bool_)
    chosen[wanted] = True
    return chosen[values]


@recent_per_catalog
def _offers_in(catalog: Catalog, regions: frozenset[Site], instances: frozenset[str]) -> Ints:
    table = offer_table(catalog)
    if not regions and not instances:
        return table.distinct
    return table.cheapest_of_each_kind(
        position
        for position, offer in enumerate(table.rows)
        if (not regions or (offer.provider, offer.region) in regions)
        and (not instances or name_key(offer.instance) in instances)
    )


def _apply_filters(sieve: Sieve, catalog: Catalog, wish: RentFilter, offers: Ints) -> None:
    table, gpus = offer_table(catalog), gpu_table(catalog)
    sieve.require(
        offers >= 0, "rent.regions", "these instances are not offered in these regions. Widen rent.regions."
    )
    if wish.providers:
        wanted = [table.provider_index[name] for name in wish.providers if name in table.provider_index]
        sieve.require(
            _among(table.provider[offers], wanted, len(table.provider_index)),
            "rent.providers",
            f"no offer of {one_of(sorted(wish.providers))} is known there. "
            "Widen rent.providers or rent.regions.",
        )
    if wish.gpus:
        sieve.require(
            _among(table.gpu[offers], [gpus.index[gpu] for gpu in wish.gpus], len(gpus.rows)),
            "rent.gpu",
            f"no offer of the {one_of(gpus.by_id[gpu].name for gpu in wish.gpus)} is known under "
            "these filters. "
            "Leave out rent.gpu, or give rent.hourly_price.",
        )
    sieve.require(
        _among(table.plan[offers], [PLANS.index(plan) for plan in wish.plans], len(PLANS)),
        "rent.plans",
        f"no {one_of(wish.plans)} offer is known under these filters. Widen rent.plans.",
    )
    if wish.commitment_months:
        terms = table.commitment_months[offers]
        sieve.require(
            (terms == wish.commitment_months) | (terms == 0),
            "rent.commitment_months",
            lambda left: (
                f"no term of {wish.commitment_months} months is offered. Set rent.commitment_months to "
                f"{one_of(map(str, sorted(set(terms[left].tolist()))))}."
            ),
        )
    if not wish.marketplaces:
        allowed = ~table.marketplace[offers]
        if (
            wish.marketplaces is None and wish.providers
        ):  # naming a provider that is a marketplace asks for it
            allowed |= ~np.isin(table.provider[offers], table.provider[~table.marketplace])
        sieve.require(
            allowed, "rent.marketplaces", "only marketplaces offer this. Set rent.marketplaces=true."
        )


def _apply_judgement(sieve: Sieve, catalog: Catalog, needs: Needs, wish: RentFilter, offers: Ints) -> None:
    table, fit = offer_table(catalog), setups(catalog, needs, wish.gpu_count)
    gpu = table.gpu[offers]
    named = bool(wish.gpus or wish.instances)
    if not named:
        require_usable(sieve, catalog, needs, gpu)
    require_memory(sieve, catalog, needs, fit, gpu, named)
    if not named:
        require_speed(sieve, catalog, needs, fit.speed[gpu])
    whole_node = table.gpu_count[offers] >= smallest_node(needs, fit.gpu_count, fit.split_over)[gpu]
    if wish.gpus or wish.providers or wish.instances:
        sieve.prefer(whole_node)
    else:
        reason = "no offer is known to have that many GPUs in one machine. Name rent.gpu or rent.providers."
        sieve.require(whole_node, "workload.gpu_count", reason)
    if wish.providers or wish.instances:
        return
    if wish.gpus or wish.regions:
        sieve.prefer(~table.doubtful[offers])
    else:
        reason = (
            "the only offers are old or implausibly cheap. Name rent.providers, or give rent.hourly_price."
        )
        sieve.require(~table.doubtful[offers], "rent.providers", reason)
    if not wish.gpus:
        # A rare GPU's only price is never doubtful, however old, yet it should not beat this month's.
        plan, fresh = table.plan[offers], table.age_days[offers] <= STALE_PRICE_DAYS
        sieve.prefer(fresh | ~_among(plan, plan[sieve.kept & fresh], len(PLANS)))


@recent_per_catalog
def rentals_for(catalog: Catalog, needs: Needs, wish: RentFilter) -> Rentals | Obstacle:
    table, offers = offer_table(catalog), _offers_in(catalog, wish.regions, wish.instances)
    sieve = Sieve(len(offers))
    _apply_filters(sieve, catalog, wish, offers)
    _apply_judgement(sieve, catalog, needs, wish, offers)
    if sieve.obstacle:
        return sieve.obstacle
    offers = offers[sieve.kept]
    fit, gpu, terms = (
        setups(catalog, needs, wish.gpu_count),
        table.gpu[offers],
        table.commitment_months[offers],
    )
    instance_count = -(-fit.gpu_count[gpu] // table.gpu_count[offers])
    hourly_price = table.hourly_price[offers] * instance_count
    return Rentals(
        offers,
        gpu,
        table.provider[offers],
        fit.gpu_count[gpu],
        instance_count,
        as_stated(fit.speed[gpu]),
        hourly_price,
        table.upfront_price[offers] * instance_count,
        terms if terms.any() else 0,
        table.plan[offers] == PLANS.index(SPOT),
        float(hourly_price.min()),
    )


@recent_per_catalog
def cheapest_on_demand(
    catalog: Catalog, needs: Needs, wish: RentFilter, batch: bool
) -> tuple[int, float] | None:
    """The offer and its price for one hour of the workload: under the user's filters, else under none."""
    for widened in (wish._replace(plans=(ON_DEMAND,), commitment_months=0), RentFilter()):
        rentals = rentals_for(catalog, needs, widened)
        if not isinstance(rentals, Obstacle):
            prices = spread_hourly_price(
                rentals.hourly_price, rentals.upfront_price, rentals.commitment_months
            )
            prices = prices / rentals.speed if batch else prices
            return rentals.offer.item(prices.argmin()), float(prices.min())
    return None


@recent_per_catalog
def median_gpu_hour_price(
    catalog: Catalog, gpu: int, plan: str, commitment_months: int, marketplaces: bool, node_gpus: int
) -> tuple[float, int] | None:
    """The price of one GPU at the median provider, and how many providers there are."""
    table = offer_table(catalog)
    offers = table.distinct[(table.gpu[table.distinct] == gpu) & ~table.doubtful[table.distinct]]
    prices = lowest_by_provider(
        offer
        for offer in map(table.rows.__getitem__, offers.tolist())
        if (offer.plan, offer.commitment_months) == (plan, commitment_months)
        and offer.gpu_count >= node_gpus
        and (marketplaces or not offer.marketplace)
    )
    return (statistics.median(prices), len(prices)) if prices else None
