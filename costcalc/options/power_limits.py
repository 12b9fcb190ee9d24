"""One machine at other power limits and with other counts of its card, and the best of them for each aim."""

from typing import NamedTuple

import numpy as np

from costcalc.errors import Refusal
from costcalc.hardware import rules
from costcalc.hardware.circuit import counts_up_to, limit_steps, refuse_circuit_below_host
from costcalc.hardware.filter import Filter, Obstacle, Rule
from costcalc.hardware.for_sale import buy_wish, machines_for
from costcalc.hardware.gpu_power import at_limit, gpu_power
from costcalc.hardware.machines import Machines, build_machines
from costcalc.hardware.sizing import sizing
from costcalc.inputs.settle import Inputs
from costcalc.model.terms import Overflow
from costcalc.model.units import NODE_GPUS, Bools, Floats, Ints, Numbers
from costcalc.options.buying import buy_terms, buying, has_known_total, is_in_budget
from costcalc.options.option import Purchase, priced
from pricing.hosts import APPLIANCE, hosts

_NO_PRICE = ("buy.gpu_price", "buy.condition")
_TIE_SHARE = 1e-9

# The user's own figures, and the estimates in proportion to which they are scaled to other variants.
_SCALED = {
    "relative_speed": "speed",
    "power_w": "power_w",
    "idle_power_w": "idle_power_w",
    "resale_value": "gpu_count",
}


class Variants(NamedTuple):
    """Arrays, or numbers after `one`. Speed and power include the user's own measurements."""

    purchase: Purchase  # its total leaves an unknown purchase out, and is infinite where a rent is unknown
    limit_w: Numbers
    gpu_draw_w: Numbers
    total: Numbers  # infinite where unknown
    cost_per_work: Numbers  # for one GPU-hour's work of the reference

    def one(self, index: int) -> "Variants":
        return Variants(self.purchase.one(index), *(column.item(index) for column in self[1:]))


class Subject(NamedTuple):
    """The machine that a power-limit question is about."""

    inputs: Inputs
    overflow: Overflow | None
    machine: Machines  # as asked for: at `buy.power_limit_w`, if there is one
    least_kind: int | None
    priced: bool

    @property
    def limit_range_w(self) -> tuple[float, float]:
        power, gpu = gpu_power(self.inputs.catalog, self.inputs.job.task), self.machine.gpu_index
        return power.min_limit_w.item(gpu), power.default_limit_w.item(gpu)

    def build(self, gpus_used: Ints, limit_w: Floats, circuit_w: float = np.inf) -> Machines:
        rows, (catalog, job) = (
            np.full(len(limit_w), self.machine.stock_row),
            (self.inputs.catalog, self.inputs.job),
        )
        machines = build_machines(
            catalog, job, rows, gpus_used, limit_w=limit_w, least_kind=self.least_kind, circuit_w=circuit_w
        )
        # A search within a tight budget can leave the host out.
        same = machines.gpu_count == self.machine.gpu_count
        return machines.changed(host_price=np.where(same, self.machine.host_price, machines.host_price))

    def variants(self, gpus_used: Ints, limit_w: Floats) -> Variants:
        inputs, asked, machines = self.inputs, self.machine, self.build(gpus_used, limit_w)
        buy = inputs.request.buy
        terms = buy_terms(inputs, machines, self.overflow)._replace(
            # One circuit is on one meter, though a larger machine would be taken to pay another tariff.
            electricity_price=buy_terms(inputs, asked, None).electricity_price,
            **{
                name: given * (getattr(machines, estimate) / getattr(asked, estimate))
                for name, estimate in _SCALED.items()
                if (given := getattr(buy, name)) is not None
            },
        )
        purchases = priced(machines, terms, terms.duty(inputs.demand), inputs.finance)
        purchases = purchases.only_if(has_known_total(purchases))
        has_price = ((machines.gpu_count == asked.gpu_count) | (buy.system_price is None)) & self.priced
        total = purchases.only_if(has_price).total
        work_done = inputs.gpu_hours * (1.0 if inputs.demand.batch else purchases.speed)
        draw_w = at_limit(inputs.catalog, inputs.job.task, machines.gpu_index, limit_w)[1]
        return Variants(purchases, limit_w, draw_w, total, total / work_done)

    def circuit_limits_w(self, gpus_used: Ints) -> Floats:
        """For each count, the highest limit that the circuit allows; 0 where there is none."""
        request, (floor_w, default_w) = self.inputs.request, self.limit_range_w
        if request.site.circuit_w is None:
            return np.zeros(len(gpus_used))
        scale = 1.0 if request.buy.power_w is None else request.buy.power_w / self.machine.power_w
        estimated_w = request.site.circuit_w / scale if scale else np.inf
        full = self.build(gpus_used, np.full(len(gpus_used), default_w), estimated_w)
        limit_w = np.where(full.power_w <= estimated_w, default_w, np.floor(full.gpu_budget_w))
        return np.where(limit_w >= floor_w, limit_w, 0.0)

    def is_fast_enough(self, variants: Variants) -> Rule:
        return rules.is_fast_enough(
            self.inputs.catalog, self.inputs.at_stated_speed().needs, variants.purchase.speed
        )


class Sweep(NamedTuple):
    points: list[Variants]  # from the lowest limit to the default
    asked: int  # the place of the machine as it was asked for
    best: dict[str, int | None]  # a place for each aim


def subject_of(inputs: Inputs, overflow: Overflow | None) -> Subject:
    """The machine that the user names, whatever the circuit; else the one that a buy-or-rent answer picks."""
    if inputs.buy_gpu is None and inputs.request.buy.system_price is not None:
        raise Refusal.of("buy.gpu", "What a limit does depends on the card. Give buy.gpu.")
    wish = buy_wish(inputs)
    found = buying(inputs.with_fields(site={"circuit_w": None}) if inputs.buy_gpu else inputs, overflow)
    if not isinstance(found, Obstacle):
        return Subject(inputs, overflow, found.cheapest().setup, wish.least_kind, True)
    if inputs.buy_gpu and found.field in (*_NO_PRICE, "rent.overflow_price"):
        has_price = found.field not in _NO_PRICE
        wish = wish._replace(own_price=wish.own_price or not has_price, circuit_w=None)
        machines = machines_for(inputs.catalog, inputs.needs, wish)
        if isinstance(machines, Machines):
            return Subject(inputs, overflow, machines.one(0), wish.least_kind, has_price)
        found = machines
    raise Refusal([found.as_error("There is no machine to limit")])


def _lowest(figures: Floats, allowed: Bools) -> int | None:
    """The place of the lowest known figure; of equals the last, which is the fastest."""
    figures = np.where(allowed, figures, np.inf)
    least = figures.min()
    return None if least == np.inf else int(np.flatnonzero(figures <= least + abs(least) * _TIE_SHARE)[-1])


def sweep(subject: Subject) -> Sweep:
    """Round limits, the user's own and the circuit's.

    One that trips the circuit, or is slower than the user allows, is best only if all are.
    """
    inputs, gpus_used, (floor_w, default_w) = subject.inputs, subject.machine.gpus_used, subject.limit_range_w
    circuit_limit_w = subject.circuit_limits_w(np.array([gpus_used])).item()
    given_w = min(inputs.request.buy.power_limit_w or default_w, default_w)
    limits_w = np.union1d(limit_steps(floor_w, default_w), [given_w, circuit_limit_w or default_w])
    points = subject.variants(np.full(len(limits_w), gpus_used), limits_w)
    purchases, allowed = points.purchase, Filter(points.purchase.setup.gpu_index)
    allowed.prefer(limits_w <= circuit_limit_w)
    allowed.prefer(subject.is_fast_enough(points))
    best = {
        "energy": _lowest(purchases.terms.power_w / purchases.speed, allowed.kept),
        # Fixed work needs no purchase price for its cheapest limit.
        "cost": _lowest(purchases.total if inputs.demand.batch else points.cost_per_work, allowed.kept),
        "circuit": int(limits_w.searchsorted(circuit_limit_w)) if circuit_limit_w else None,
    }
    return Sweep(
        [points.one(place) for place in range(len(limits_w))], int(limits_w.searchsorted(given_w)), best
    )


def _layout_counts(subject: Subject) -> Ints:
    """From the fewest cards that hold the model, up to a full machine or the count asked for."""
    inputs, asked, most = subject.inputs, subject.machine, NODE_GPUS
    if inputs.job.task == "llm_generation" or asked.kind == APPLIANCE:
        most = 1  # more cards would add no speed, or be more computers
    elif inputs.request.buy.host_price is not None:
        most = int(hosts(inputs.catalog).max_gpus[asked.kind])
    counts = np.union1d(counts_up_to(max(most, asked.gpus_used)), [asked.gpus_used])
    counts = counts[
        counts >= min(sizing(inputs.catalog, inputs.job, None).split_over[asked.gpu_index], asked.gpus_used)
    ]
    bought = subject.build(counts, np.full(len(counts), subject.limit_range_w[1])).gpu_count
    whole: Ints = counts[(bought == counts) | (counts == asked.gpus_used)]
    return whole


def layouts(subject: Subject) -> list[Variants]:
    """Three cards at full power, or four limited?

    Each count at the highest limit that fits the circuit, and the cheapest layout of all; the fastest first.
    """
    counts, steps = _layout_counts(subject), limit_steps(*subject.limit_range_w)
    highest_w = subject.circuit_limits_w(counts)
    limits_w = [np.append(steps[steps < top_w], top_w) for top_w in highest_w[highest_w > 0]]
    if not limits_w:
        return []
    sizes = [len(each) for each in limits_w]
    variants, tops = (
        subject.variants(np.repeat(counts[highest_w > 0], sizes), np.concatenate(limits_w)),
        np.cumsum(sizes) - 1,
    )
    allowed = subject.is_fast_enough(variants).passes & is_in_budget(
        subject.inputs, variants.purchase.terms.outlay
    )
    places = set(tops[allowed[tops]].tolist()) | {_lowest(variants.cost_per_work, allowed)}
    chosen = [variants.one(place) for place in places if place is not None]
    return sorted(chosen, key=lambda layout: (-layout.purchase.speed, layout.purchase.setup.gpus_used))


def refuse_circuit_below_smallest(subject: Subject) -> None:
    request = subject.inputs.request
    if request.site.circuit_w is not None and request.buy.power_w is None:
        smallest = subject.build(np.ones(1, np.int64), np.array(subject.limit_range_w[1:])).one(0)
        refuse_circuit_below_host(smallest.catalog, request.site.circuit_w, smallest.kind, smallest.gpu_count)
