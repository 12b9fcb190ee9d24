"""Under a circuit: three cards at full power, or four limited?"""

import numpy as np

from costcalc.inputs.notes import Json
from costcalc.inputs.rounding import cents
from costcalc.model.units import HALF_A_CENT, NODE_GPUS, Ints
from costcalc.questions.circuit import counts_up_to
from costcalc.questions.limit_points import (
    card_range,
    circuit_limits,
    fast_enough,
    limit_steps,
    lowest,
    point_json,
)
from costcalc.questions.setups import setups
from costcalc.questions.variants import Subject, Variants
from pricing.hosts import APPLIANCE, KINDS, hosts


def _counts(subject: Subject) -> Ints:
    """From the fewest cards that hold the model, up to a full machine or the count asked for."""
    context, needs, asked = subject.context, subject.terms.needs, subject.machine
    most = NODE_GPUS
    if needs.task == "llm_generation" or asked.kind == APPLIANCE:
        most = 1  # more cards would add no speed, or be more computers
    elif context.request.buy.host_price is not None:
        most = int(hosts(context.catalog).max_gpus[asked.kind])
    counts = np.union1d(counts_up_to(max(most, asked.gpus_used)), [asked.gpus_used])
    counts = counts[
        counts >= min(setups(context.catalog, needs, None).split_over[asked.gpu], asked.gpus_used)
    ]
    bought = subject.build(counts, np.full(len(counts), card_range(subject)[1])).gpu_count
    whole: Ints = counts[(bought == counts) | (counts == asked.gpus_used)]
    return whole


def _candidates(subject: Subject) -> tuple[Variants, Ints] | None:
    """Every count at every limit that fits, and the places of each count's highest."""
    counts = _counts(subject)
    highest = circuit_limits(subject, counts)
    steps = limit_steps(*card_range(subject))
    limits = [np.append(steps[steps < top_w], top_w) for top_w in highest[highest > 0]]
    if not limits:
        return None
    sizes = [len(each) for each in limits]
    return subject.variants(np.repeat(counts[highest > 0], sizes), np.concatenate(limits)), np.cumsum(
        sizes
    ) - 1


def layouts(subject: Subject, unlimited: Variants) -> list[Json]:
    """Each count at the highest limit that fits, and the cheapest layout of all; the fastest first."""
    if (candidates := _candidates(subject)) is None:
        return []
    variants, tops = candidates
    budget = subject.context.request.buy.budget
    most = np.inf if budget is None else budget + HALF_A_CENT
    allowed = fast_enough(subject, variants) & (variants.owned.purchase <= most)
    places = set(tops[allowed[tops]].tolist()) | {lowest(variants.cost_per_work, allowed)}
    chosen = [variants.one(place) for place in places if place is not None]
    chosen.sort(key=lambda layout: (-layout.owned.speed, layout.machines.gpus_used))
    by_cost = sorted(range(len(chosen)), key=lambda place: chosen[place].cost_per_work)
    return [
        {
            "gpu_count": layout.machines.gpus_used,
            "machine": KINDS[layout.machines.kind],
            "throughput_rank": place + 1,
            "cost_rank": by_cost.index(place) + 1 if layout.total < np.inf else None,
            "system_price": cents(layout.owned.price) if layout.total < np.inf else None,
            **point_json(subject, layout, unlimited),
        }
        for place, layout in enumerate(chosen)
    ]
