"""Unlike cards in one machine: their speed together, and the limits that suit them."""

from typing import NamedTuple

import numpy as np

from costcalc.errors import Refusal
from costcalc.hardware.cards import ByName, by_gpu
from costcalc.hardware.circuit import limit_steps
from costcalc.hardware.gpu_power import at_limit, gpu_power
from costcalc.hardware.machines import build_machines
from costcalc.hardware.sizing import relative_speed
from costcalc.hardware.speed import scaling
from costcalc.hardware.stock import stock
from costcalc.inputs.asked import Asked, Names
from costcalc.inputs.settle import Inputs
from costcalc.model.power import gpu_budget_w
from costcalc.model.power_sharing import matched_limits, most_productive_limits
from costcalc.model.units import NODE_GPUS, Floats, Ints
from pricing.gpus import gpu_table
from pricing.hosts import hosts

FIELD = "mixed_gpus"


class Mix(NamedTuple):
    gpu: Ints
    counts: Ints


def mix_of(asked: Asked, pairs: ByName) -> Mix:
    names, rows = Names(asked.catalog), gpu_table(asked.catalog).rows
    counts = by_gpu(asked, names, FIELD, pairs)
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
    def __init__(self, inputs: Inputs, mix: Mix, least_kind: int | None) -> None:
        catalog, job = inputs.catalog, inputs.job
        self.inputs, self.task, self.mix = inputs, job.task, mix
        self.gpus = [gpu_table(catalog).rows[gpu] for gpu in mix.gpu]
        self.card_speed = relative_speed(catalog, job, mix.gpu, np.ones_like(mix.gpu))
        cards, host = np.full_like(mix.gpu, mix.counts.sum()), hosts(catalog)
        rows = stock(catalog).first_unpriced + mix.gpu
        self.kind = int(build_machines(catalog, job, rows, cards, least_kind=least_kind).kind.max())
        self.host_w = host.power_w[self.kind] + cards[0] * host.power_per_gpu_w[self.kind]
        self.supply_efficiency = host.supply_efficiency[self.kind]
        self.kept_share = float(
            scaling(catalog, job.task, mix.gpu, cards, np.ones_like(cards)).min() / cards[0]
        )
        self.in_step = job.task == "training" and len({gpu.vendor for gpu in self.gpus}) == 1

    def best_limits_w(self, in_step: bool) -> Floats | None:
        """The limits that give the most within the circuit, for work in step or for independent jobs."""
        catalog, power = self.inputs.catalog, gpu_power(self.inputs.catalog, self.task)
        limits, watts, speeds = [], [], []
        for gpu, count, card_speed in zip(*self.mix, self.card_speed, strict=True):
            steps = limit_steps(power.min_limit_w[gpu], power.default_limit_w[gpu])
            steps = steps[(steps < power.draw_w[gpu]) | (steps == steps[-1])]
            kept, draw_w = at_limit(catalog, self.task, np.full(len(steps), gpu), steps)
            limits.append(steps)
            watts.append(draw_w * count)
            speeds.append(kept * card_speed * (1 if in_step else count))
        budget_w = gpu_budget_w(
            self.inputs.request.site.circuit_w or np.inf, self.host_w, self.supply_efficiency
        )
        places = (matched_limits if in_step else most_productive_limits)(watts, speeds, budget_w)
        if places is None:
            return None
        return np.array([steps[place] for steps, place in zip(limits, places, strict=True)])
