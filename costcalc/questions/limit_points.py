"""A machine over its card's range of limits, and the best limit for each aim."""

import math

import numpy as np

from costcalc.hardware.gpu_power import gpu_power
from costcalc.inputs.notes import Json
from costcalc.inputs.rounding import cents, rate, significant
from costcalc.model.units import Bools, Floats, Ints
from costcalc.questions.carbon import owned_carbon_kg
from costcalc.questions.setups import reference_tokens_per_s
from costcalc.questions.shortlist import speed_floor
from costcalc.questions.variants import Subject, Variants

BTU_PER_WATT_HOUR = 3.412142
_STEPS_W = (5, 10, 25, 50)
_MOST_STEPS = 50
_TIE_SHARE = 1e-9


def limit_steps(floor_w: float, default_w: float) -> Floats:
    """Round limits over a card's range, with both its ends."""
    step_w = next((step for step in _STEPS_W if default_w - floor_w <= step * _MOST_STEPS), _STEPS_W[-1])
    between = np.arange(math.ceil(floor_w / step_w) * step_w, default_w, step_w)
    return np.unique(np.concatenate([between, [floor_w, default_w]]))


def card_range(subject: Subject) -> tuple[float, float]:
    power, gpu = gpu_power(subject.context.catalog, subject.terms.needs.task), subject.machine.gpu
    return power.min_limit_w.item(gpu), power.default_limit_w.item(gpu)


def circuit_limits(subject: Subject, gpus_used: Ints) -> Floats:
    """For each count, the highest limit that the circuit allows; 0 where there is none."""
    circuit_w, (floor_w, default_w) = subject.context.request.site.circuit_w, card_range(subject)
    if circuit_w is None:
        return np.zeros(len(gpus_used))
    estimated_w = circuit_w / subject.power_scale if subject.power_scale else np.inf
    full = subject.build(gpus_used, np.full(len(gpus_used), default_w), estimated_w)
    limit_w = np.where(full.power_w <= estimated_w, default_w, np.floor(full.gpu_budget_w))
    return np.where(limit_w >= floor_w, limit_w, 0.0)


def sweep(subject: Subject, circuit_limit_w: float) -> Variants:
    """Round limits, the user's own and the circuit's; the default comes last."""
    floor_w, default_w = card_range(subject)
    given_w = min(subject.context.request.buy.power_limit_w or default_w, default_w)
    limits = np.union1d(limit_steps(floor_w, default_w), [given_w, circuit_limit_w or default_w])
    return subject.at_limits(limits)


def fast_enough(subject: Subject, variants: Variants) -> Bools:
    return np.asarray(variants.owned.speed >= speed_floor(subject.context, subject.terms.needs)[0])


def lowest(figures: Floats, allowed: Bools) -> int | None:
    """The place of the lowest known figure; of equals the last, which is the fastest."""
    figures = np.where(allowed, figures, np.inf)
    least = figures.min()
    return None if least == np.inf else int(np.flatnonzero(figures <= least + abs(least) * _TIE_SHARE)[-1])


def unit_costs(subject: Subject, points: Variants) -> Floats:
    """Figures in the order of the cost per unit of work. Fixed work needs no purchase price for that."""
    return np.asarray(points.running_total if subject.terms.work.batch else points.cost_per_work)


def best_places(subject: Subject, points: Variants, circuit_limit_w: float) -> dict[str, int | None]:
    """A limit that trips the circuit, or is slower than the user allows, is best only if all are."""
    allowed = np.ones(len(points.limit_w), dtype=np.bool_)
    for wanted in (points.limit_w <= circuit_limit_w, fast_enough(subject, points)):
        allowed = allowed & wanted if (allowed & wanted).any() else allowed
    return {
        "energy": lowest(points.owned.power_w / points.owned.speed, allowed),
        "cost": lowest(unit_costs(subject, points), allowed),
        "circuit": int(np.searchsorted(points.limit_w, circuit_limit_w)) if circuit_limit_w else None,
    }


def _known(amount: float) -> float | None:
    return amount if math.isfinite(amount) else None


def point_json(subject: Subject, point: Variants, unlimited: Variants) -> Json:
    """One variant, against the machine as asked for but without a limit."""
    context, work = subject.context, subject.terms.work
    owned, month, circuit_w = point.owned, point.month, context.request.site.circuit_w
    speed = owned.speed / unlimited.owned.speed
    power_share = owned.power_w / unlimited.owned.power_w if unlimited.owned.power_w else None
    tokens = reference_tokens_per_s(context.catalog, subject.terms.needs)
    needed_hours = [12 * work.hours_per_month / work.pace(each.owned.speed) for each in (point, unlimited)]
    same_purchase = point.machines.gpu_count == unlimited.machines.gpu_count
    savings = (
        unlimited.running_total - point.running_total if same_purchase else unlimited.total - point.total
    )
    cost_per_work = _known(point.cost_per_work)
    return {
        "limit_w": point.limit_w,
        "relative_speed": significant(speed),
        "gpu_draw_w": point.gpu_draw_w,
        "power_w": significant(owned.power_w),
        "fits_circuit": None if circuit_w is None else bool(owned.power_w <= circuit_w),
        "reference_speed": significant(owned.speed),
        "tokens_per_s": tokens and significant(tokens * owned.speed),
        "energy_per_work": power_share and significant(power_share / speed),
        "energy_kwh_per_year": cents(12 * month.energy_kwh),
        "carbon_kg_per_year": cents(owned_carbon_kg(context, 12 * month.energy_kwh)),
        "electricity_per_year": cents(12 * month.electricity),
        "electricity_savings_per_year": cents(12 * (unlimited.month.electricity - month.electricity)),
        "extra_hours_per_year": cents(needed_hours[0] - needed_hours[1]),
        "overflow_per_year": cents(12 * month.overflow) if _known(point.running_total) is not None else None,
        "heat_btu_per_hour": round(owned.power_w * BTU_PER_WATT_HOUR),
        "total": cents(_known(point.total)),
        "savings": cents(_known(savings)),
        "cost_per_work": cost_per_work and rate(cost_per_work),
    }
