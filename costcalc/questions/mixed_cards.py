"""Unlike cards in one machine: their speed together, and the limits that suit them."""

from typing import NamedTuple

import numpy as np

from costcalc.errors import Refusal
from costcalc.hardware.gpu_power import at_limit, gpu_power
from costcalc.hardware.speed import scaling
from costcalc.hardware.stock import stock
from costcalc.inputs.asked import Asked, Names
from costcalc.inputs.notes import Json
from costcalc.inputs.rounding import significant
from costcalc.model.power import gpu_budget_w, mixed_throughput, wall_power_w
from costcalc.model.power_sharing import matched_limits, most_productive_limits
from costcalc.model.units import NODE_GPUS, Floats, Ints
from costcalc.questions.buy_search import refuse_limit_below_floor
from costcalc.questions.buy_warnings import warn_of_limit
from costcalc.questions.cautions import warn_of_gpu
from costcalc.questions.limit_points import BTU_PER_WATT_HOUR, limit_steps
from costcalc.questions.machines import build_machines
from costcalc.questions.owning_terms import Terms
from costcalc.questions.setups import relative_speed
from costcalc.questions.shortlist import ByName, by_gpu
from pricing.gpus import gpu_table
from pricing.hosts import KINDS, hosts

FIELD = "mixed_gpus"


class Mix(NamedTuple):
    gpu: Ints
    counts: Ints


def mix_of(context: Asked, pairs: ByName) -> Mix:
    names, rows = Names(context.catalog), gpu_table(context.catalog).rows
    counts = by_gpu(context, names, FIELD, pairs)
    names.refuse_unknown()
    for gpu in counts:
        if rows[gpu].form_factor != "PCIe":
            raise Refusal.of(
                FIELD, f"The {rows[gpu].name} comes only in a machine of its own. Name PCIe cards."
            )
    if sum(counts.values()) > NODE_GPUS:
        raise Refusal.of(FIELD, f"One machine takes up to {NODE_GPUS} cards. Give no more than that.")
    return Mix(np.array(list(counts)), np.array(list(counts.values()), dtype=np.int64))


class MixedMachine:
    def __init__(self, context: Asked, terms: Terms, mix: Mix, least_kind: int | None) -> None:
        catalog, needs = context.catalog, terms.needs
        self.context, self.task, self.mix = context, needs.task, mix
        self.gpus = [gpu_table(catalog).rows[gpu] for gpu in mix.gpu]
        self.card_speed = relative_speed(catalog, needs, mix.gpu, np.ones_like(mix.gpu))
        cards, host = np.full_like(mix.gpu, mix.counts.sum()), hosts(catalog)
        rows = stock(catalog).first_unpriced + mix.gpu
        self.kind = int(build_machines(catalog, needs, rows, cards, least_kind=least_kind).kind.max())
        self.host_w = host.power_w[self.kind] + cards[0] * host.power_per_gpu_w[self.kind]
        self.supply_efficiency = host.supply_efficiency[self.kind]
        self.kept_share = float(
            scaling(catalog, needs.task, mix.gpu, cards, np.ones_like(cards)).min() / cards[0]
        )
        self.in_step = needs.task == "training" and len({gpu.vendor for gpu in self.gpus}) == 1

    def at(self, limit_w: Floats) -> Json:
        circuit_w = self.context.request.site.circuit_w
        kept, draw_w = at_limit(self.context.catalog, self.task, self.mix.gpu, limit_w)
        speeds, counts = self.card_speed * kept, self.mix.counts
        power_w = float(np.floor(wall_power_w(draw_w @ counts, self.host_w, self.supply_efficiency)))
        together = mixed_throughput(speeds, counts, data_parallel=True) * self.kept_share
        columns = zip(
            self.gpus, counts.tolist(), limit_w.tolist(), draw_w.tolist(), speeds.tolist(), strict=True
        )
        return {
            "data_parallel_speed": significant(together) if self.in_step else None,
            "independent_speed": significant(mixed_throughput(speeds, counts, data_parallel=False)),
            "power_w": power_w,
            "fits_circuit": None if circuit_w is None else power_w <= circuit_w,
            "heat_btu_per_hour": round(power_w * BTU_PER_WATT_HOUR),
            "cards": [
                {
                    "gpu": gpu.id,
                    "gpu_name": gpu.name,
                    "gpu_count": count,
                    "limit_w": limit,
                    "gpu_draw_w": draw,
                    "reference_speed": significant(speed),
                }
                for gpu, count, limit, draw, speed in columns
            ],
        }

    def best(self, in_step: bool) -> Json | None:
        """The limits that give the most within the circuit, for work in step or for independent jobs."""
        catalog, power = self.context.catalog, gpu_power(self.context.catalog, self.task)
        limits, watts, speeds = [], [], []
        for gpu, count, card_speed in zip(*self.mix, self.card_speed, strict=True):
            steps = limit_steps(power.min_limit_w[gpu], power.default_limit_w[gpu])
            steps = steps[(steps < power.draw_w[gpu]) | (steps == steps[-1])]
            kept, draw_w = at_limit(catalog, self.task, np.full(len(steps), gpu), steps)
            limits.append(steps)
            watts.append(draw_w * count)
            speeds.append(kept * card_speed * (1 if in_step else count))
        budget_w = gpu_budget_w(
            self.context.request.site.circuit_w or np.inf, self.host_w, self.supply_efficiency
        )
        places = (matched_limits if in_step else most_productive_limits)(watts, speeds, budget_w)
        if places is None:
            return None
        chosen = np.array([steps[place] for steps, place in zip(limits, places, strict=True)])
        for gpu, limit_w in zip(self.mix.gpu, chosen, strict=True):
            if limit_w < power.draw_w[gpu]:
                warn_of_limit(self.context, self.task, gpu, limit_w)
        return self.at(chosen)


def mixed_json(context: Asked, terms: Terms, mix: Mix, least_kind: int | None) -> Json:
    machine, given_w = MixedMachine(context, terms, mix, least_kind), context.request.buy.power_limit_w
    default_w = gpu_power(context.catalog, machine.task).default_limit_w[mix.gpu]
    alone = terms._replace(needs=terms.needs._replace(max_slowdown=np.inf)).decision(context)
    for index, gpu, speed in zip(mix.gpu.tolist(), machine.gpus, machine.card_speed.tolist(), strict=True):
        warn_of_gpu(alone, gpu, 1, speed, False)
        if given_w is not None:
            refuse_limit_below_floor(context.catalog, machine.task, index, given_w)
            warn_of_limit(context, machine.task, index, given_w)
    return {
        "machine": KINDS[machine.kind],
        "gpu_count": int(mix.counts.sum()),
        "unlimited": machine.at(default_w),
        "at_limit": None if given_w is None else machine.at(np.minimum(default_w, given_w)),
        "data_parallel": machine.best(in_step=True) if machine.in_step else None,
        "independent": machine.best(in_step=False),
    }
