"""What does a power limit cost and save, and what fits my circuit?"""

from dataclasses import replace

from costcalc.explain.mixed_cards import mixed_json
from costcalc.explain.power_limit import power_limit_answer
from costcalc.hardware.cards import ByName
from costcalc.hardware.mixed_cards import Mix, MixedMachine, mix_of
from costcalc.inputs.asked import Asked, look_up
from costcalc.inputs.notes import Json
from costcalc.inputs.request import Request
from costcalc.inputs.settle import settle
from costcalc.options.overflow import overflow_source
from costcalc.options.power_limits import layouts, refuse_circuit_below_smallest, subject_of, sweep
from costcalc.options.renting import renting
from pricing.gpu_names import match_gpu
from pricing.gpus import gpu_table


def _with_first_card(asked: Asked, mix: Mix) -> Asked:
    """Without `buy.gpu`, the points are those of the first of the mixed cards."""
    gpu = asked.notes.assume(
        "buy.gpu", gpu_table(asked.catalog).rows[mix.gpu[0]].id, "default", "The first of mixed_gpus"
    )
    return replace(asked.with_fields(buy={"gpu": gpu}), buy_gpu=match_gpu(asked.catalog, gpu))


def power_limit(request: Request, mixed_gpus: ByName = ()) -> Json:
    asked = look_up(request)
    mix = mix_of(asked, mixed_gpus) if mixed_gpus else None
    inputs = settle(_with_first_card(asked, mix) if mix and not asked.buy_gpu else asked)
    overflow = overflow_source(inputs, renting(inputs).best)
    subject = subject_of(inputs, overflow.rent)
    swept, fitting = sweep(subject), layouts(subject)
    if not fitting:
        refuse_circuit_below_smallest(subject)
    mixed = mixed_json(MixedMachine(inputs, mix, subject.least_kind)) if mix else None
    return power_limit_answer(subject, swept, fitting, mixed, overflow)
