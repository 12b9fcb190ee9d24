"""Unlike cards in one machine, at the limits that suit them."""

import numpy as np

from costcalc.explain.warnings.gpu import warn_of_gpu
from costcalc.explain.warnings.purchase import warn_of_limit
from costcalc.hardware.for_sale import refuse_limit_below_floor
from costcalc.hardware.gpu_power import at_limit, gpu_power
from costcalc.hardware.mixed_cards import MixedMachine
from costcalc.inputs.notes import Json
from costcalc.inputs.rounding import significant
from costcalc.model.power import mixed_throughput, wall_power_w
from costcalc.model.units import BTU_PER_WATT_HOUR, Floats
from pricing.hosts import KINDS


def _setting(machine: MixedMachine, limit_w: Floats) -> Json:
    circuit_w = machine.inputs.request.site.circuit_w
    kept, draw_w = at_limit(machine.inputs.catalog, machine.task, machine.mix.gpu, limit_w)
    speeds, counts = machine.card_speed * kept, machine.mix.counts
    power_w = float(np.floor(wall_power_w(draw_w @ counts, machine.host_w, machine.supply_efficiency)))
    together = mixed_throughput(speeds, counts, data_parallel=True) * machine.kept_share
    columns = zip(
        machine.gpus, counts.tolist(), limit_w.tolist(), draw_w.tolist(), speeds.tolist(), strict=True
    )
    return {
        "data_parallel_speed": significant(together) if machine.in_step else None,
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


def _best(machine: MixedMachine, in_step: bool) -> Json | None:
    if (limits_w := machine.best_limits_w(in_step)) is None:
        return None
    draw_w = gpu_power(machine.inputs.catalog, machine.task).draw_w
    for gpu, limit_w in zip(machine.mix.gpu, limits_w, strict=True):
        if limit_w < draw_w[gpu]:
            warn_of_limit(machine.inputs, gpu, limit_w)
    return _setting(machine, limits_w)


def mixed_json(machine: MixedMachine) -> Json:
    inputs, mix, given_w = machine.inputs, machine.mix, machine.inputs.request.buy.power_limit_w
    default_w = gpu_power(inputs.catalog, machine.task).default_limit_w[mix.gpu]
    for index, gpu, speed in zip(mix.gpu.tolist(), machine.gpus, machine.card_speed.tolist(), strict=True):
        warn_of_gpu(inputs.with_needs(max_slowdown=np.inf), gpu, 1, speed)
        if given_w is not None:
            refuse_limit_below_floor(inputs.catalog, machine.task, index, given_w)
            warn_of_limit(inputs, index, given_w)
    return {
        "machine": KINDS[machine.kind],
        "gpu_count": int(mix.counts.sum()),
        "unlimited": _setting(machine, default_w),
        "at_limit": None if given_w is None else _setting(machine, np.minimum(default_w, given_w)),
        "data_parallel": _best(machine, in_step=True) if machine.in_step else None,
        "independent": _best(machine, in_step=False),
    }
