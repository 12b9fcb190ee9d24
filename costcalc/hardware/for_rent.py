"""The offers that an expert would consider for a workload. Money here is in US dollars."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from costcalc.hardware import rules
from costcalc.hardware.candidates import Candidates
from costcalc.hardware.filter import Filter, Obstacle, Rule, among
from costcalc.hardware.run_hours import rent_count_is_open
from costcalc.hardware.run_speeds import counts_for_run, worth_pricing
from costcalc.hardware.sizing import (
    all_in_use,
    as_stated,
    gpus_together,
    relative_speed,
    sizing,
    with_each_count,
)
from costcalc.inputs.asked import Asked
from costcalc.inputs.needs import Job, Needs
from costcalc.model.units import NODE_GPUS, Floats, Ints, Numbers
from pricing.catalog import Catalog, recent_per_catalog
from pricing.defaults import has_rule
from pricing.gpus import gpu_table
from pricing.names import name_key, one_of
from pricing.offers import STALE_PRICE_DAYS, offer_table
from pricing.providers import Site
from pricing.rows import PLANS, Offer

ON_DEMAND, SPOT, COMMITTED = PLANS


class RentWish(NamedTuple):
    """What the user says of the rental that narrows the search."""

    gpus: tuple[str, ...] = ()
    gpu_count: int | None = None
    providers: frozenset[str] = frozenset()
    regions: frozenset[Site] = frozenset()
    instances: frozenset[str] = frozenset()
    plans: tuple[str, ...] = (ON_DEMAND,)
    commitment_months: int = 0  # 0: any term
    marketplaces: bool | None = None  # None: only those that the user names
    each_count: bool = True  # whether other counts than the workload's are tried
    faster_too: bool = False  # whether a run keeps the counts that only cost more


@dataclass(frozen=True, eq=False)
class Instances(Candidates):
    """Setups to rent, each of one instance or several alike."""

    offer_index: Numbers  # in the offer table; None for the user's own quote
    provider: Numbers
    plan: Numbers
    instance_count: Numbers
    node_gpus: Numbers  # that must share a machine
    hourly_price: Numbers
    upfront_price: Numbers
    commitment_months: Numbers

    @property
    def offer(self) -> Offer | None:
        """Of the one picked; None for the user's own quote."""
        offer: Offer | None = (
            None if self.offer_index is None else offer_table(self.catalog).rows[self.offer_index]
        )
        return offer


def rent_wish(asked: Asked) -> RentWish:
    rent = asked.request.rent
    return RentWish(
        asked.rent_gpu.members if asked.rent_gpu else (),
        rent.gpu_count,
        asked.providers,
        asked.regions,
        asked.instances,
        rent.plans or ((COMMITTED,) if rent.commitment_months else (ON_DEMAND,)),
        rent.commitment_months or 0,
        rent.marketplaces,
        asked.request.workload.train_tokens is None or rent_count_is_open(asked),
    )


def smallest_node(catalog: Catalog, job: Job, gpu: Numbers, gpu_count: Numbers) -> Numbers:
    """GPUs that must share a machine."""
    return np.minimum(gpus_together(catalog, job, gpu, gpu_count), NODE_GPUS)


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


def _require_wish(chosen: Filter, catalog: Catalog, wish: RentWish, offers: Ints) -> None:
    table, gpus = offer_table(catalog), gpu_table(catalog)
    reason = "these instances are not offered in these regions. Widen rent.regions."
    chosen.require(Rule(offers >= 0, "rent.regions", reason))
    if wish.providers:
        wanted = (table.provider_index[name] for name in wish.providers if name in table.provider_index)
        names = one_of(sorted(wish.providers))
        reason = f"no offer of {names} is known there. Widen rent.providers or rent.regions."
        chosen.require(
            Rule(among(len(table.provider_index), wanted)[table.provider[offers]], "rent.providers", reason)
        )
    if wish.gpus:
        reason = (
            f"no offer of the {one_of(gpus.by_id[gpu].name for gpu in wish.gpus)} is known under these "
            "filters. Leave out rent.gpu, or give rent.hourly_price."
        )
        chosen.require(
            Rule(
                among(len(gpus.rows), map(gpus.index.__getitem__, wish.gpus))[table.gpu[offers]],
                "rent.gpu",
                reason,
            )
        )
    reason = f"no {one_of(wish.plans)} offer is known under these filters. Widen rent.plans."
    chosen.require(
        Rule(among(len(PLANS), map(PLANS.index, wish.plans))[table.plan[offers]], "rent.plans", reason)
    )
    if wish.commitment_months:
        terms = table.commitment_months[offers]
        chosen.require(
            Rule(
                (terms == wish.commitment_months) | (terms == 0),
                "rent.commitment_months",
                lambda left: (
                    f"no term of {wish.commitment_months} months is offered. Set rent.commitment_months to "
                    f"{one_of(map(str, sorted(set(terms[left].tolist()))))}."
                ),
            )
        )
    if not wish.marketplaces:
        allowed = ~table.marketplace[offers]
        if wish.marketplaces is None and wish.providers:  # to name a marketplace is to ask for it
            allowed |= ~np.isin(table.provider[offers], table.provider[~table.marketplace])
        reason = "only marketplaces offer this. Set rent.marketplaces=true."
        chosen.require(Rule(allowed, "rent.marketplaces", reason))


def _with_run_counts(catalog: Catalog, job: Job, offers: Ints, *, any_node: bool) -> tuple[Ints, Ints]:
    """Each offer with the counts that fill its instances; one that has none, with the fewest that will do."""
    table, counts = offer_table(catalog), counts_for_run(catalog, job)
    gpu, size = table.gpu[offers], table.gpu_count[offers]
    sizes, of_size = np.unique(size, return_inverse=True)
    each = sizes[:, None, None]
    worth = (counts > 0) & (counts % each == 0) & ((counts == each) | (each >= NODE_GPUS) | any_node)
    worth[..., 0] |= ~worth.any(axis=2)
    place, column = worth[of_size, gpu].nonzero()
    return offers[place], counts[gpu[place], column]


def _with_counts(catalog: Catalog, job: Job, wish: RentWish, offers: Ints) -> tuple[Ints, Ints]:
    """Each offer once for each count of its GPUs that is worth trying, and those counts."""
    table, named = offer_table(catalog), bool(wish.gpus or wish.instances)
    if job.run and wish.each_count and not wish.gpu_count:
        return _with_run_counts(catalog, job, offers, any_node=named or bool(wish.providers))
    place, count = with_each_count(
        catalog, job, table.gpu[offers], wish.gpu_count, wish.each_count and not named
    )
    offers = offers[place]
    gpu, size = table.gpu[offers], table.gpu_count[offers]
    if wish.gpu_count or (named and not has_rule(catalog, "search_named_gpus")):
        return offers, count
    # Separate jobs paid by the hour cost the same on fewer GPUs, unless those fill their instances better.
    usual = sizing(catalog, job, None).gpu_count[gpu]
    alike = (
        (gpus_together(catalog, job, gpu, usual) == 1)
        & (usual % size == 0)
        & (table.commitment_months[offers] == 0)
    )
    count = all_in_use(catalog, job, gpu, count, -(-count // size) * size)
    offers, count = np.unique(
        np.array([offers, count])[:, (count >= usual) | ~(alike & job.shares_work)], axis=1
    )
    return offers, count


def offers_wished(catalog: Catalog, wish: RentWish) -> Ints | Obstacle:
    table, offers = offer_table(catalog), _offers_in(catalog, wish.regions, wish.instances)
    chosen = Filter(table.gpu[offers])
    _require_wish(chosen, catalog, wish, offers)
    return chosen.obstacle() or offers[chosen.kept]


def instances_of(catalog: Catalog, job: Job, offers: Ints, count: Ints) -> Instances:
    """As many instances of each offer as have `count` GPUs."""
    table = offer_table(catalog)
    gpu, terms, upfront_price = (
        table.gpu[offers],
        table.commitment_months[offers],
        table.upfront_price[offers],
    )
    instance_count = -(-count // table.gpu_count[offers])
    return Instances(
        catalog=catalog,
        gpu_known=True,
        gpu_index=gpu,
        gpu_count=instance_count * table.gpu_count[offers],
        gpus_used=count,
        speed=as_stated(relative_speed(catalog, job, gpu, count)),
        offer_index=offers,
        provider=np.array(list(table.provider_index), dtype=object)[table.provider[offers]],
        plan=np.array(PLANS, dtype=object)[table.plan[offers]],
        instance_count=instance_count,
        node_gpus=smallest_node(catalog, job, gpu, count),
        hourly_price=table.hourly_price[offers] * instance_count,
        # A plain 0 where no candidate has a term saves work.
        upfront_price=upfront_price * instance_count if upfront_price.any() else 0.0,
        commitment_months=terms if terms.any() else 0,
    )


@recent_per_catalog
def _wished(catalog: Catalog, job: Job, wish: RentWish) -> Instances | Obstacle:
    """Every offer that the user's wish allows, sized for the job."""
    offers = offers_wished(catalog, wish)
    if isinstance(offers, Obstacle):
        return offers
    return instances_of(catalog, job, *_with_counts(catalog, job, wish, offers)).best_first()


@recent_per_catalog
def _worth_pricing(catalog: Catalog, job: Job, wish: RentWish) -> tuple[Floats, Floats]:
    instances = _wished(catalog, job, wish)
    assert isinstance(instances, Instances)
    return worth_pricing(instances.offer_index, instances.gpu_count, instances.speed)


def _require_fit(chosen: Filter, instances: Instances, needs: Needs, wish: RentWish) -> None:
    catalog, gpu = instances.catalog, instances.gpu_index
    named = bool(wish.gpus or wish.instances)
    if not named:
        chosen.require(rules.is_current(catalog, gpu), rules.runs_software(catalog, needs, gpu))
    apply = chosen.prefer if named and needs.vram_assumed else chosen.require
    apply(rules.has_memory(catalog, needs, gpu))
    chosen.require(*rules.holds_model(catalog, needs, sizing(catalog, needs.job, wish.gpu_count), gpu, named))
    if not named and needs.job.gpu_count > 1 and wish.gpu_count is None:
        chosen.require(rules.holds_as_much(catalog, needs, instances))
        chosen.require(*rules.keeps_network(catalog, needs.job, instances))
    gives_way = needs.most_slowdown > needs.max_slowdown
    if not named and not (gives_way and needs.job.run):
        (chosen.prefer if gives_way else chosen.require)(
            rules.is_fast_enough(catalog, needs, instances.speed)
        )


def require_sound_offer(chosen: Filter, instances: Instances, wish: RentWish) -> None:
    table, offers = offer_table(instances.catalog), instances.offer_index
    reason = "no offer is known to have that many GPUs in one machine. Name rent.gpu or rent.providers."
    apply = chosen.prefer if wish.gpus or wish.providers or wish.instances else chosen.require
    apply(Rule(table.gpu_count[offers] >= instances.node_gpus, "workload.gpu_count", reason))
    if wish.providers or wish.instances:
        return
    reason = "the only offers are old or implausibly cheap. Name rent.providers, or give rent.hourly_price."
    apply = chosen.prefer if wish.gpus or wish.regions else chosen.require
    apply(Rule(~table.doubtful[offers], "rent.providers", reason))
    if not wish.gpus:
        # A rare GPU's only price is never doubtful, however old, yet it should not beat this month's.
        plan, fresh = table.plan[offers], table.age_days[offers] <= STALE_PRICE_DAYS
        has_fresh = np.bincount(plan[chosen.kept & fresh], minlength=len(PLANS)) > 0
        chosen.prefer(fresh | ~has_fresh[plan])


@recent_per_catalog
def instances_for(catalog: Catalog, needs: Needs, wish: RentWish) -> Instances | Obstacle:
    instances = _wished(catalog, needs.job, wish)
    if isinstance(instances, Obstacle):
        return instances
    if needs.job.run and not wish.faster_too:
        (above, up_to), lowest = _worth_pricing(catalog, needs.job, wish), rules.lowest_speed(catalog, needs)
        instances = instances.only((above < lowest) & (lowest <= up_to))
    chosen = Filter(instances.gpu_index)
    _require_fit(chosen, instances, needs, wish)
    require_sound_offer(chosen, instances, wish)
    if needs.job.run and wish.each_count:
        chosen.prefer(rules.nearest_deadline(catalog, needs, instances.speed, chosen.kept))
    return chosen.obstacle() or instances.only(chosen.kept)


@recent_per_catalog
def cheapest_in_smaller_instances(catalog: Catalog, needs: Needs, wish: RentWish) -> Instances | None:
    """The cheapest for the work of the sound offers that are not known to have its GPUs in one machine."""
    instances = _wished(catalog, needs.job, wish)
    if isinstance(instances, Obstacle):
        return None
    table, offers = offer_table(catalog), instances.offer_index
    sound = ~table.doubtful[offers] & (table.age_days[offers] <= STALE_PRICE_DAYS)
    smaller = (table.gpu_count[offers] < instances.node_gpus) & (table.commitment_months[offers] == 0)
    chosen = Filter(instances.gpu_index, sound & smaller)
    _require_fit(chosen, instances, needs, wish)
    prices = instances.hourly_price / instances.speed if needs.job.batch else instances.hourly_price
    return instances.one(int(np.where(chosen.kept, prices, np.inf).argmin())) if chosen.kept.any() else None
