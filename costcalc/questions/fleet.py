"""The answer to "how many GPUs should we own?"."""

import math

import numpy as np

from costcalc.inputs import wording
from costcalc.inputs.asked import Asked
from costcalc.inputs.notes import Json
from costcalc.inputs.rounding import cents, lines_in_cents, rate, significant
from costcalc.inputs.usage import Usage
from costcalc.model.costs import owning_month
from costcalc.model.fleet import machine_work
from costcalc.model.units import HOURS_PER_MONTH
from costcalc.questions.assumptions import note_assumptions
from costcalc.questions.carbon import note_carbon, owned_carbon_kg, rented_carbon_kg
from costcalc.questions.card_rentals import hourly_price
from costcalc.questions.compare import catalog_json
from costcalc.questions.fleet_plan import Curve, Plan, plan_fleet
from costcalc.questions.fleet_warnings import warn_of_fleet
from costcalc.questions.sides import Sides

CHART_POINTS = 750  # a month, hour by hour

# What a buy-or-rent answer says of a setup, less what depends on one setup doing all the work.
_GPU = ("gpu", "gpu_name", "vram_gb", "gpu_count", "relative_speed", "speed_basis")
_SOURCE = ("own_price", "source", "date")
_MACHINE = (*_GPU, "machine", "condition", "power_w", "power_limit_w", *_SOURCE)
_OFFER = ("provider", "provider_name", "instance", "region", "plan", "marketplace")
_RENTED = (*_OFFER, *_GPU, "hourly_price", "upfront_price", "commitment_months", *_SOURCE)


def demand_series(usage: Usage) -> Json:
    """The log in steps of whole hours, for a chart. A step that lies wholly in a gap is null."""
    step_hours = math.ceil((usage.hour[-1] + 1) / CHART_POINTS)
    step = (usage.hour // step_hours).astype(np.int64)
    hours = np.bincount(step, usage.covered)
    means = np.bincount(step, usage.demand * usage.covered) / np.where(hours > 0, hours, 1)
    peaks = np.zeros(len(hours))
    np.maximum.at(peaks, step, usage.demand)
    series = {
        name: [
            value if known else None for value, known in zip(values.round(4).tolist(), hours > 0, strict=True)
        ]
        for name, values in (("mean_gpus", means), ("peak_gpus", peaks))
    }
    return {"step_hours": step_hours, **series}


def _rented_share(plan: Plan) -> float:
    return float(plan.load.excess(plan.capacity)) / plan.load.mean if plan.load.mean else 0.0


def _buy(plan: Plan) -> Json:
    owned, count, described = plan.purchase.owned, plan.curve.best, Sides(plan.setups).buy(plan.purchase)
    month = owning_month(machine_work(plan.load, plan.capacity), owned, plan.machine.waiting)
    months = max(plan.setups.finance.horizon_months - owned.lead_time_months, 0)
    energy_kwh = float(month.energy_kwh) * months * count
    return {name: described[name] for name in _MACHINE} | {
        "price": cents(owned.purchase),
        "utilization": significant(float(month.busy_hours) / HOURS_PER_MONTH) if count else None,
        "gpu_hours": cents(float(month.busy_hours) * months * plan.own_gpus(count)),
        "energy_kwh": cents(energy_kwh),
        "carbon_kg": cents(owned_carbon_kg(plan.setups.context, energy_kwh)),
    }


def _rent(plan: Plan) -> Json:
    setups, rental, rented = plan.setups, plan.rental, plan.hire.rented
    described = Sides(setups).rent(rental)
    excess_hours = float(plan.load.excess(plan.capacity)) * HOURS_PER_MONTH * setups.finance.horizon_months
    gpu_hours = excess_hours / plan.hire.capacity * rental.gpu_count * (1 + rented.overhead_share)
    carbon_kg = rented_carbon_kg(setups.context, setups.needs, rental, gpu_hours / rental.gpus_used)
    return {name: described[name] for name in _RENTED} | {
        "gpu_hour_price": rate(hourly_price(rental) / rental.gpu_count),
        "gpu_hours": cents(gpu_hours),
        "carbon_kg": cents(carbon_kg),
    }


def _scenario(plan: Plan, factor: float, curve: Curve) -> Json:
    return {
        "demand_factor": factor,
        "own_gpus": plan.own_gpus(curve.best),
        "total": cents(curve.total),
        "rent_all_total": cents(curve.totals.item(0)),
        "planned_total": cents(curve.totals.item(plan.curve.best)),
    }


def _advice(plan: Plan) -> str:
    context, curve, gpu = plan.setups.context, plan.curve, plan.purchase.gpu
    cost = f"{context.money(curve.total)} over {wording.months(plan.setups.finance.horizon_months)}"
    if not plan.load.mean:
        return "Own nothing: no GPU was in use in this log."
    if not curve.best:
        return f"Rent everything, for {cost}."
    own, share = plan.own_gpus(curve.best), _rented_share(plan)
    what = f"{own:,} × {gpu.name}" if gpu else wording.counted(own, "GPU")
    if own > curve.best:
        what += f" in {wording.counted(curve.best, 'machine')}"
    peaks = f"the peaks ({share:.0%} of the work)" if share >= 0.005 else "the rare peaks"
    return (
        f"Own {what} and rent {peaks if share > 1e-9 else 'nothing'}: {cost}, "
        f"{context.money(curve.totals[0] - curve.total)} less than renting everything."
    )


def _summary(plan: Plan) -> str:
    lower, higher = (plan.own_gpus(curve.best) for curve in plan.scenarios.values())
    if lower == higher == plan.own_gpus(plan.curve.best):
        return f"{_advice(plan)} That holds with demand a quarter lower or higher."
    return f"{_advice(plan)} With demand a quarter lower, own {lower:,}; a quarter higher, {higher:,}."


def fleet(context: Asked, usage: Usage) -> Json:
    plan = plan_fleet(context, usage)
    curve, size = plan.curve, plan.own_gpus(1)
    warn_of_fleet(plan)
    note_assumptions(plan.setups)
    note_carbon(context, True, plan.rental)
    return {
        "summary": _summary(plan),
        "own_gpus": plan.own_gpus(curve.best),
        "own_machines": curve.best,
        "total": cents(curve.total),
        "rent_all_total": cents(curve.totals.item(0)),
        "own_peak_gpus": plan.own_gpus(len(curve.totals) - 1),
        "own_peak_total": cents(curve.totals.item(-1)),
        "savings": cents(curve.totals.item(0) - curve.total),
        "currency": context.currency,
        "horizon_months": plan.setups.finance.horizon_months,
        "owned_level": significant(plan.capacity),
        "rented_share": significant(round(_rented_share(plan), 9)),
        "costs": lines_in_cents(plan.costs),
        "buy": _buy(plan),
        "rent": _rent(plan),
        "scenarios": [_scenario(plan, factor, scenario) for factor, scenario in plan.scenarios.items()],
        "usage": usage.as_json(),
        "demand": demand_series(usage),
        "curve": [
            {"own_gpus": count * size, "total": cents(total)}
            for count, total in enumerate(curve.totals.tolist())
        ],
        **context.notes.as_json(),
        "catalog": catalog_json(context.catalog),
    }
