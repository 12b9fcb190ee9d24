"""The answer to "how many GPUs should we own?"."""

import math

import numpy as np

from costcalc.explain.assumptions import note_assumptions, note_speed
from costcalc.explain.carbon import note_carbon, rented_carbon_kg
from costcalc.explain.fleet_summary import fleet_summary, paid_per_month, total_per_month
from costcalc.explain.sides import about, provider_name, purchase_json, rental_json, running_months
from costcalc.explain.warnings.fleet import warn_of_fleet
from costcalc.inputs.notes import Json, Source
from costcalc.inputs.rounding import cents, lines_in_cents, rate, significant
from costcalc.inputs.settle import Inputs
from costcalc.inputs.usage import PRICE_PAID, Usage
from costcalc.model.units import HOURS_PER_MONTH
from costcalc.options.fleet import FLEET_LINES, Curve, Fleet
from costcalc.options.fleet_reservations import as_rental
from costcalc.options.option import Rental, Reservation
from costcalc.options.overflow import OverflowSource

CHART_POINTS = 750  # a month, hour by hour

# What a buy-or-rent answer says of a setup, less what depends on one setup doing all the work.
_GPU = ("gpu", "gpu_name", "vram_gb", "gpu_count", "relative_speed", "speed_basis")
_SOURCE = ("own_price", "source", "date", "price_count")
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


def _offer(inputs: Inputs, rental: Rental, busy_hours: float) -> Json:
    """`busy_hours`: of all such setups in a month."""
    described, setup = rental_json(inputs, rental), rental.setup
    gpu_hours = busy_hours * setup.gpu_count * inputs.finance.horizon_months
    return {name: described[name] for name in _RENTED} | {
        "gpu_hour_price": rate(rental.terms.spread_price / setup.gpu_count),
        "gpu_hours": cents(gpu_hours),
        "carbon_kg": cents(rented_carbon_kg(inputs, rental, gpu_hours / setup.gpus_used)),
    }


def _rent(fleet: Fleet) -> Json:
    inputs, rental, bill = fleet.sharing.inputs, fleet.rental, fleet.usage.bill
    described = _offer(inputs, rental, float(rental.terms.running_hours(rental.duty) * rental.duty.count))
    if not (bill and bill.sets_rent):
        return described | {"from_bill": False}
    seller = {
        "provider": bill.provider,
        "provider_name": bill.provider and provider_name(inputs, bill.provider),
    }
    gpu = inputs.reference
    named = {"gpu": gpu.id, "gpu_name": gpu.name, "vram_gb": gpu.vram_gb} if inputs.reference_gpu else {}
    date = fleet.usage.start and fleet.usage.start.date().isoformat()
    return described | seller | named | {"source": PRICE_PAID, "date": date, "from_bill": True}


def _reserved(fleet: Fleet) -> Json | None:
    if (reservation := fleet.reservation) is None:
        return None
    inputs, duty = fleet.sharing.inputs, reservation.duty
    rent = inputs.request.rent
    if rent.reserved_relative_speed or rent.reserved_gpu:
        inputs = inputs.with_fields(rent={"relative_speed": rent.reserved_relative_speed})
    return _offer(inputs, as_rental(reservation), float(duty.busy_hours * duty.count))


def _note_reservation(inputs: Inputs, reservation: Reservation) -> None:
    rent, setup, terms = inputs.request.rent, reservation.setup, reservation.terms
    source = Source()
    if offer := setup.offer:
        source = Source("catalog", f"{offer.provider} {offer.instance}: {offer.source}", offer.date)
    for name, value in (
        ("reserved_hourly_price", terms.hourly_price),
        ("reserved_upfront_price", terms.upfront_price),
        ("reserved_months", terms.commitment_months),
        ("reserved_gpu", offer.gpu if offer else None),
        ("reserved_gpu_count", setup.gpu_count),
    ):
        if getattr(rent, name) is None and value is not None:
            inputs.notes.assume(f"rent.{name}", value, *source)
    if rent.reserved_relative_speed is None and rent.relative_speed and not rent.reserved_gpu:
        inputs.notes.assume(
            "rent.reserved_relative_speed", rent.relative_speed, source="As fast as the rental"
        )
    elif rent.reserved_relative_speed is None:
        note_speed(inputs, "rent.reserved_relative_speed", reservation.gpu, reservation.speed)


def _scenario(fleet: Fleet, factor: float, curve: Curve) -> Json:
    return {
        "demand_factor": factor,
        "own_gpus": fleet.own_gpus(curve.best),
        "reserved_gpus": fleet.reserved_gpus(curve.best_reserved),
        "total": cents(curve.total),
        "rent_all_total": cents(curve.totals.item(0)),
        "planned_total": cents(fleet.planned_total(factor)),
    }


def fleet_answer(fleet: Fleet, overflow: OverflowSource) -> Json:
    inputs, usage, curve, size = fleet.sharing.inputs, fleet.usage, fleet.curve, fleet.own_gpus(1)
    reserved_size = fleet.reserved_gpus(1)
    warn_of_fleet(fleet)
    waits = fleet.purchase.terms.lead_time_months
    note_assumptions(inputs, fleet.purchase, fleet.rental, overflow if waits else OverflowSource(None))
    if fleet.reservation:
        _note_reservation(inputs, fleet.reservation)
    note_carbon(inputs, True, fleet.rental)
    return {
        "summary": fleet_summary(fleet),
        "own_gpus": fleet.own_gpus(curve.best),
        "own_machines": curve.best,
        "reserved_gpus": fleet.reserved_gpus(curve.best_reserved),
        "reserved_setups": curve.best_reserved,
        "total": cents(curve.total),
        "rent_all_total": cents(curve.totals.item(0)),
        "on_demand_total": cents(float(fleet.sharing.totals(0, 0))),
        "paid_per_month": cents(paid_per_month(usage)),
        "total_per_month": cents(total_per_month(fleet)),
        "own_peak_gpus": fleet.own_gpus(len(curve.totals) - 1),
        "own_peak_total": cents(curve.totals.item(-1)),
        "savings": cents(curve.totals.item(0) - curve.total),
        "currency": inputs.currency,
        "horizon_months": inputs.finance.horizon_months,
        "owned_level": significant(float(curve.best * fleet.sharing.capacity)),
        "reserved_level": significant(curve.best_reserved * fleet.sharing.reserved_capacity),
        "rented_share": significant(round(float(fleet.rental.duty.share), 9)),
        "reserved_share": significant(round(fleet.reserved_share, 9)),
        "costs": lines_in_cents(fleet.plan.costs(FLEET_LINES)),
        "buy": _buy(fleet),
        "rent": _rent(fleet),
        "reserved": _reserved(fleet),
        "scenarios": [_scenario(fleet, factor, scenario) for factor, scenario in fleet.scenarios.items()],
        "usage": usage.as_json(),
        "demand": _demand_series(usage),
        "curve": [
            {"own_gpus": count * size, "reserved_gpus": int(reserved) * reserved_size, "total": cents(total)}
            for count, (total, reserved) in enumerate(
                zip(curve.totals.tolist(), curve.reserved.tolist(), strict=True)
            )
        ],
        **about(inputs),
    }
