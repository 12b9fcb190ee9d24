"""Machines and instances that hold replicas of a model. Their `speed` is one replica's requests a second."""

import functools
from typing import NamedTuple, TypeVar

import numpy as np

from costcalc.hardware import rules
from costcalc.hardware.candidates import Candidates
from costcalc.hardware.filter import Filter, Obstacle, Rule
from costcalc.hardware.for_rent import Instances, RentWish, instances_of, offers_wished, require_sound_offer
from costcalc.hardware.for_sale import BuyWish, machines_for, on_offer, prefer_evidence
from costcalc.hardware.gpu_power import at_limit
from costcalc.hardware.machines import Machines, build_machines, paid_count
from costcalc.hardware.serving import Served, Throughput, replicas, served_shape
from costcalc.inputs.model_size import ModelSize, implied_kv_precision
from costcalc.inputs.needs import Job, Needs
from costcalc.inputs.settle import Inputs
from costcalc.model.splitting import split_of
from costcalc.model.units import NODE_GPUS, Bools, Floats, Ints, Numbers
from pricing.catalog import Catalog, recent_per_catalog
from pricing.gpus import gpu_table
from pricing.hosts import CARD_SERVERS
from pricing.offers import offer_table

S = TypeVar("S", bound=Candidates)

_REPLICA_GPUS = (1, 2, 4, 8, 16, 32)
_SLOW_PACE_SHARE = 0.8  # of a lone request's, where that misses the pace: it leaves room for a few more
_SERVER_MEMORY_SHARE = 0.9  # what vLLM takes by default
_OF_A_WHOLE_SETUP = (
    "system_price",
    "host_price",
    "power_w",
    "idle_power_w",
    "upkeep_per_year",
    "resale_value",
)


class Service(NamedTuple):
    """What is served, and what the user says of one side's replicas."""

    served: Served | None  # None without a model
    min_tokens_per_s: float
    pace_stated: bool
    longest_context: bool  # whether the user gave one, which a replica must then hold
    capacity: float | None  # the user's own measurement
    replica_gpus: int | None
    setup_gpus: int | None  # where a setup is more than one replica

    @property
    def counts(self) -> tuple[int, ...]:
        return (self.replica_gpus,) if self.replica_gpus else _REPLICA_GPUS


@functools.lru_cache(maxsize=8)  # an answer asks for it with each alternative
def service_of(inputs: Inputs, side: str) -> Service:
    workload, group, traffic = inputs.request.workload, getattr(inputs.request, side), inputs.traffic
    assert traffic is not None
    served = (
        None
        if inputs.job.model is None
        else Served(
            served_shape(inputs.catalog, workload.model, workload.parameters_b),
            inputs.job.precision,
            workload.kv_precision or implied_kv_precision(workload.model or ""),
            traffic.input_tokens,
            traffic.output_tokens,
            traffic.cached_share,
        )
    )
    return Service(
        served,
        traffic.min_tokens_per_s,
        workload.min_tokens_per_s is not None,
        workload.context_tokens is not None,
        group.capacity_requests_per_s,
        group.gpus_per_replica or group.gpu_count,
        group.gpus_per_replica and group.gpu_count,
    )


def has_own_setup(inputs: Inputs) -> bool:
    """Whether the user gives a figure of one bought setup, which replicas can then not share."""
    return any(getattr(inputs.request.buy, name) is not None for name in _OF_A_WHOLE_SETUP)


class Capacities(NamedTuple):
    """A row for each GPU, and a column for each count of them in a replica."""

    counts: Ints
    figures: Throughput
    keeps_pace: Bools
    columns: Ints  # by the count

    def place(self, setups: Candidates) -> tuple[Numbers, Numbers]:
        return setups.gpu_index, self.columns[setups.replica_gpus]


@recent_per_catalog
def capacities(catalog: Catalog, served: Served, pace: float, counts: tuple[int, ...]) -> Capacities:
    """A replica that is too slow for the pace is rated a little under what it can do."""
    gpus = len(gpu_table(catalog).rows)
    each = replicas(catalog, served, np.arange(gpus).repeat(len(counts)), np.tile(counts, gpus))
    lone_pace, lone_low = each.alone()
    keeps_pace = lone_pace >= pace
    found = each.at_speed(np.where(keeps_pace, pace, lone_pace * _SLOW_PACE_SHARE))
    # At worst, it takes one request at a time.
    found = found._replace(
        requests_per_s=_as_stated(found.requests_per_s), low=np.maximum(found.low, lone_low)
    )
    figures = Throughput._make(column.reshape(gpus, -1) for column in found)
    each_count = np.array(counts)
    columns = each_count.searchsorted(np.arange(counts[-1] + 1))
    return Capacities(each_count, figures, keeps_pace.reshape(gpus, -1), columns)


def _no_model(side: str) -> Obstacle:
    return Obstacle(
        "workload.model",
        f"its capacity is unknown. Give workload.model, or a price and {side}.capacity_requests_per_s.",
    )


def _fewest(chosen: Filter, setups: Candidates) -> None:
    """What the user priced or measured without a count is the smallest replica that will do."""
    if chosen.kept.any():
        chosen.prefer(setups.replica_gpus == setups.replica_gpus[chosen.kept].min())


def leaves_room(model: ModelSize, setups: Candidates) -> Numbers:
    """Weights that fill the memory need tuning to run at all, and leave none for the cache."""
    vram_gb = gpu_table(setups.catalog).vram_gb[setups.gpu_index]
    return model.parts.weights <= _SERVER_MEMORY_SHARE * vram_gb * setups.replica_gpus


def _rated(chosen: Filter, setups: Candidates, needs: Needs, service: Service, named: bool) -> Floats:
    """Narrows them to the replicas that hold the model and keep the pace, and gives each one's capacity."""
    catalog, gpu, count, model = setups.catalog, setups.gpu_index, setups.replica_gpus, needs.job.model
    if not named:
        chosen.require(rules.is_current(catalog, gpu), rules.runs_software(catalog, needs, gpu))
    chosen.require(rules.has_memory(catalog, needs, gpu))
    if service.served is None or model is None:
        _fewest(chosen, setups)
        return np.full(len(gpu), service.capacity)
    table = capacities(catalog, service.served, service.min_tokens_per_s, service.counts)
    place = table.place(setups)
    capacity, tokens = table.figures.requests_per_s[place], table.figures.tokens_per_s_per_user
    holds = capacity > 0
    if service.longest_context:
        holds &= model.per_gpu_gb(count) <= gpu_table(catalog).vram_gb[gpu]
    if not service.replica_gpus:
        holds &= split_of(service.served.shape).allows(table.counts)[place[1]]
    if service.capacity:
        chosen.prefer(holds)
        _fewest(chosen, setups)
        return np.full(len(gpu), service.capacity)
    too_large = (
        f"{model.name} needs {model.required_gb:,.0f} GB, more than a replica of these GPUs holds. "
        "Allow more GPUs or larger ones, or lower workload.precision."
    )
    chosen.require(Rule(holds, "workload.model", too_large))
    chosen.prefer(leaves_room(model, setups))
    fast = Rule(
        table.keeps_pace[place],
        "workload.min_tokens_per_s",
        lambda left: (
            f"the fastest replica gives a user about {tokens[place][left].max():,.0f} tokens a second. "
            "Lower workload.min_tokens_per_s."
        ),
    )
    if service.pace_stated:
        chosen.require(fast)
    elif needs.max_slowdown < np.inf:  # otherwise the assumed pace has given way
        chosen.prefer(fast)
    # A replica spans machines only where no single one of its GPU will do.
    in_one, one_will_do = count <= NODE_GPUS, np.zeros(len(table.keeps_pace), np.bool_)
    one_will_do[gpu[chosen.kept & in_one]] = True
    chosen.prefer(in_one | ~one_will_do[gpu])
    return capacity


def _as_stated(capacity: Floats) -> Floats:
    """To four digits, so that the replicas can be checked by hand."""
    scale = 10.0 ** (3 - np.floor(np.log10(np.maximum(capacity, 1e-6))))
    rounded: Floats = (capacity * scale).round() / scale
    return rounded


def _fastest_first(setups: S, capacity: Floats, chosen: Filter) -> S:
    """Those that are left, in the order in which they win a tie."""
    places = chosen.kept.nonzero()[0]
    return setups.changed(speed=capacity).only(places[(-capacity[places]).argsort(kind="stable")])


def _any_model(job: Job) -> Job:
    """Housing does not depend on the model, so lists of setups are shared between models."""
    return Job(job.task, 16, 0, 1, 1, None, 1, True)


@recent_per_catalog
def _housed(
    catalog: Catalog, job: Job, wish: BuyWish, counts: tuple[int, ...], setup_gpus: int | None, alone: bool
) -> Machines | Obstacle:
    """Each machine that is on offer, full of replicas of each size. `alone`: with one replica in it."""
    chosen, items = on_offer(catalog, job, wish), wish.stock
    if obstacle := chosen.obstacle():
        return obstacle
    sizes = {
        (each, setup_gpus or each * copies)
        for each in counts
        for copies in range(1, 2 if alone else max(NODE_GPUS // each, 1) + 1)
    }
    on_sale = chosen.kept.nonzero()[0]
    rows, (each, used) = on_sale.repeat(len(sizes)), np.tile(np.array(sorted(sizes)).T, len(on_sale))
    if not alone and not setup_gpus:
        full = paid_count(items, rows, used) - used < each
        rows, each, used = rows[full], each[full], used[full]
    limit_w = None if wish.limit_w is None else np.full(len(rows), wish.limit_w)
    machines = build_machines(items, job, rows, used, limit_w=limit_w, least_kind=wish.least_kind)
    chosen.continue_with(machines.gpu_index)
    joined = (machines.machine_count == 1) | (items.module[rows] & (each > NODE_GPUS))
    reason = "a replica of this size fits in no machine. Name buy.gpu, or lower buy.gpu_count."
    if wish.gpu is None:
        chosen.require(Rule(joined, "buy.gpu_count", reason))
        # NVIDIA's licence keeps GeForce cards out of data centres.
        geforce = np.array([gpu.is_geforce for gpu in items.gpus])[rows]
        chosen.prefer((~geforce | ~np.isin(machines.kind, CARD_SERVERS)) & machines.well_cooled)
        if wish.own_host:
            reason = "the GPUs that would do need a server of their own. Leave out buy.host_price."
            cooled = ~items.passive[rows] | (wish.least_kind is None)
            chosen.require(Rule(items.is_card[rows] & cooled, "buy.host_price", reason))
    return chosen.obstacle() or machines.changed(replica_gpus=each).only(chosen.kept)


@recent_per_catalog
def machines_serving(
    catalog: Catalog, needs: Needs, wish: BuyWish, service: Service, alone: bool
) -> Machines | Obstacle:
    if service.served is None and service.capacity is None:
        return _no_model("buy")
    if wish.own_kind is not None:
        own = machines_for(catalog, needs, wish._replace(gpu_count=service.setup_gpus or service.counts[0]))
        assert isinstance(own, Machines)
        return own.changed(speed=np.array([service.capacity]), replica_gpus=service.counts[0])
    named = wish.gpu is not None
    machines = _housed(catalog, _any_model(needs.job), wish, service.counts, service.setup_gpus, alone)
    if isinstance(machines, Obstacle):
        return machines
    chosen = Filter(machines.gpu_index)
    capacity = _rated(chosen, machines, needs, service, named)
    if named and alone:
        _fewest(chosen, machines)
    if wish.limit_w is not None and service.capacity is None:
        limits = np.full(len(machines), wish.limit_w)
        capacity = _as_stated(capacity * at_limit(catalog, needs.job.task, machines.gpu_index, limits)[0])
    prefer_evidence(chosen, wish.stock.evidence[machines.stock_row])
    return chosen.obstacle() or _fastest_first(machines, capacity, chosen)


@recent_per_catalog
def _offered(
    catalog: Catalog, job: Job, wish: RentWish, counts: tuple[int, ...], setup_gpus: int | None
) -> Instances | Obstacle:
    """Each offer, full of replicas of each size. With no `counts`, an instance is one replica."""
    offers = offers_wished(catalog, wish)
    if isinstance(offers, Obstacle):
        return offers
    table = offer_table(catalog)
    each = np.tile(counts, len(offers)) if counts else table.gpu_count[offers]
    offers = offers.repeat(len(counts) or 1)
    size = table.gpu_count[offers]
    used = np.full(len(offers), setup_gpus) if setup_gpus else np.maximum(size // each, 1) * each
    instances = instances_of(catalog, job, offers, used)
    joined = (each <= NODE_GPUS) | gpu_table(catalog).is_module[instances.gpu_index] | bool(wish.gpus)
    instances = instances.changed(replica_gpus=each, node_gpus=np.minimum(each, NODE_GPUS))
    return instances.only(joined | (len(counts) < 2))


@recent_per_catalog
def instances_serving(
    catalog: Catalog, needs: Needs, wish: RentWish, service: Service
) -> Instances | Obstacle:
    if service.served is None and service.capacity is None:
        return _no_model("rent")
    counts = service.counts
    if wish.instances and service.capacity and not service.replica_gpus:
        counts, service = (), service._replace(served=None)
    instances = _offered(catalog, _any_model(needs.job), wish, counts, service.setup_gpus)
    if isinstance(instances, Obstacle):
        return instances
    chosen = Filter(instances.gpu_index)
    capacity = _rated(chosen, instances, needs, service, bool(wish.gpus or wish.instances))
    require_sound_offer(chosen, instances, wish)
    return chosen.obstacle() or _fastest_first(instances, capacity, chosen)


def quotes_serving(quote: Instances, inputs: Inputs) -> Instances | Obstacle:
    """The user's quote with each size of replica. Only a price for each GPU leaves the size open."""
    service, per_gpu = service_of(inputs, "rent"), inputs.request.rent.gpu_hour_price
    if service.served is None and service.capacity is None:
        return _no_model("rent")
    each = np.array(service.counts)
    count = np.full(len(each), service.setup_gpus) if service.setup_gpus else each
    quotes = quote.changed(
        gpu_index=np.full(len(each), quote.gpu_index),
        gpu_count=count,
        gpus_used=count,
        replica_gpus=each,
        node_gpus=np.minimum(each, NODE_GPUS),
        hourly_price=per_gpu * count if per_gpu else np.full(len(each), quote.hourly_price),
    )
    if not quote.gpu_known:
        return quotes.changed(speed=service.capacity).only(each == each[0])
    chosen = Filter(quotes.gpu_index)
    capacity = _rated(chosen, quotes, inputs.needs, service, named=True)
    if not per_gpu or quote.upfront_price:
        _fewest(chosen, quotes)
    return chosen.obstacle() or quotes.changed(speed=capacity).only(chosen.kept)
