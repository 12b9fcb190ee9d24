"""The answer to "how many GPUs should we own?"."""

import math

import numpy as np

from costcalc.explain.assumptions import note_assumptions
from costcalc.explain.carbon import note_carbon, rented_carbon_kg
from costcalc.explain.sides import about, purchase_json, rental_json, running_months
from costcalc.explain.warnings.fleet import warn_of_fleet
from costcalc.inputs import wording
from costcalc.inputs.notes import Json
from costcalc.inputs.rounding import cents, lines_in_cents, rate, significant
from costcalc.inputs.usage import Usage
from costcalc.model.units import HOURS_PER_MONTH
from costcalc.options.fleet import FLEET_LINES, Curve, Fleet
from costcalc.options.overflow import OverflowSource

CHART_POINTS = 750  # a month, hour by hour

# What a buy-or-rent answer says of a setup, less what depends on one setup doing all the work.
_GPU = ("gpu", "gpu_name", "vram_gb", "gpu_count", "relative_speed", "speed_basis")
_SOURCE = ("own_price", "source", "date")
_MACHINE = (*_GPU, "machine", "condition", "power_w", "power_limit_w", *_SOURCE)
_OFFER = ("provider", "provider_name", "instance", "region", "plan", "marketplace")
_RENTED = (*_OFFER, *_GPU, "hourly_price", "upfront_price", "commitment_months", *_SOURCE)


def _demand_series(usage: Usage) -> Json:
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


def _buy(fleet: Fleet) -> Json:
    inputs, purchase, count = fleet.sharing.inputs, fleet.purchase, fleet.curve.best
    described, busy_hours = purchase_json(inputs, purchase), float(purchase.duty.busy_hours)
    return {name: described[name] for name in _MACHINE} | {
        "price": cents(purchase.terms.outlay),
        "utilization": significant(busy_hours / HOURS_PER_MONTH) if count else None,
        "gpu_hours": cents(busy_hours * running_months(inputs, purchase) * fleet.own_gpus(count)),
        "energy_kwh": described["energy_kwh"],
        "carbon_kg": described["carbon_kg"],
    }


def _rent(fleet: Fleet) -> Json:
    inputs, rental = fleet.sharing.inputs, fleet.rental
    described, (setup, terms, duty, *_) = rental_json(inputs, rental), rental
    gpu_hours = (
        float(terms.running_hours(duty) * duty.count) * setup.gpu_count * inputs.finance.horizon_months
    )
    return {name: described[name] for name in _RENTED} | {
        "gpu_hour_price": rate(terms.spread_price / setup.gpu_count),
        "gpu_hours": cents(gpu_hours),
        "carbon_kg": cents(rented_carbon_kg(inputs, rental, gpu_hours / setup.gpus_used)),
    }


def _scenario(fleet: Fleet, factor: float, curve: Curve) -> Json:
    return {
        "demand_factor": factor,
        "own_gpus": fleet.own_gpus(curve.best),
        "total": cents(curve.total),
        "rent_all_total": cents(curve.totals.item(0)),
        "planned_total": cents(curve.totals.item(fleet.curve.best)),
    }


def _advice(fleet: Fleet) -> str:
    inputs, curve, gpu = fleet.sharing.inputs, fleet.curve, fleet.purchase.gpu
    cost = f"{inputs.money(curve.total)} over {wording.months(inputs.finance.horizon_months)}"
    if not fleet.sharing.load.mean:
        return "Own nothing: no GPU was in use in this log."
    if not curve.best:
        return f"Rent everything, for {cost}."
    own, share = fleet.own_gpus(curve.best), float(fleet.rental.duty.share)
    what = f"{own:,} × {gpu.name}" if gpu else wording.counted(own, "GPU")
    if own > curve.best:
        what += f" in {wording.counted(curve.best, 'machine')}"
    peaks = f"the peaks ({share:.0%} of the work)" if share >= 0.005 else "the rare peaks"
    return (
        f"Own {what} and rent {peaks if share > 1e-9 else 'nothing'}: {cost}, "
        f"{inputs.money(curve.totals[0] - curve.total)} less than renting everything."
    )


def _summary(fleet: Fleet) -> str:
    lower, higher = (fleet.own_gpus(curve.best) for curve in fleet.scenarios.values())
    if lower == higher == fleet.own_gpus(fleet.curve.best):
        return f"{_advice(fleet)} That holds with demand a quarter lower or higher."
    return f"{_advice(fleet)} With demand a quarter lower, own {lower:,}; a quarter higher, {higher:,}."


def fleet_answer(fleet: Fleet, overflow: OverflowSource) -> Json:
    inputs, usage, curve, size = fleet.sharing.inputs, fleet.usage, fleet.curve, fleet.own_gpus(1)
    warn_of_fleet(fleet)
    waits = fleet.purchase.terms.lead_time_months
    note_assumptions(inputs, fleet.purchase, fleet.rental, overflow if waits else OverflowSource(None))
    note_carbon(inputs, True, fleet.rental)
    return {
        "summary": _summary(fleet),
        "own_gpus": fleet.own_gpus(curve.best),
        "own_machines": curve.best,
        "total": cents(curve.total),
        "rent_all_total": cents(curve.totals.item(0)),
        "own_peak_gpus": fleet.own_gpus(len(curve.totals) - 1),
        "own_peak_total": cents(curve.totals.item(-1)),
        "savings": cents(curve.totals.item(0) - curve.total),
        "currency": inputs.currency,
        "horizon_months": inputs.finance.horizon_months,
        "owned_level": significant(float(curve.best * fleet.sharing.capacity)),
        "rented_share": significant(round(float(fleet.rental.duty.share), 9)),
        "costs": lines_in_cents(fleet.plan.costs(FLEET_LINES)),
        "buy": _buy(fleet),
        "rent": _rent(fleet),
        "scenarios": [_scenario(fleet, factor, scenario) for factor, scenario in fleet.scenarios.items()],
        "usage": usage.as_json(),
        "demand": _demand_series(usage),
        "curve": [
            {"own_gpus": count * size, "total": cents(total)}
            for count, total in enumerate(curve.totals.tolist())
        ],
        **about(inputs),
    }
