"""The answer to "what does a power limit cost and save, and what fits my circuit?"."""

import math

from costcalc.explain.assumptions import note_overflow, note_purchase
from costcalc.explain.carbon import note_carbon, owned_carbon_kg
from costcalc.explain.leads import with_lead
from costcalc.explain.sides import about, tokens_per_s_at
from costcalc.explain.warnings.power_limit import warn_of_limits
from costcalc.explain.warnings.slips import warn_of_slips
from costcalc.hardware.gpu_power import gpu_power
from costcalc.inputs import wording
from costcalc.inputs.needs import note_search_limits
from costcalc.inputs.notes import Json
from costcalc.inputs.rounding import cents, rate, significant
from costcalc.inputs.settle import Inputs
from costcalc.model.units import BTU_PER_WATT_HOUR
from costcalc.options.overflow import OverflowSource
from costcalc.options.power_limits import Subject, Sweep, Variants
from pricing.gpus import gpu_table
from pricing.hosts import KINDS
from pricing.names import one_of


def _known(amount: float) -> float | None:
    return amount if math.isfinite(amount) else None


def _point_json(inputs: Inputs, point: Variants, unlimited: Variants) -> Json:
    """One variant, against the machine as asked for but without a limit."""
    purchase, full, circuit_w = point.purchase, unlimited.purchase, inputs.request.site.circuit_w
    terms, speed = purchase.terms, purchase.speed / full.speed
    power_share = terms.power_w / full.terms.power_w if full.terms.power_w else None
    energy_kwh, full_kwh = (12 * each.terms.energy_kwh(each.duty) for each in (purchase, full))
    hours, full_hours = (12 * inputs.demand.rented(each.speed).busy_hours for each in (purchase, full))
    same_purchase = purchase.setup.gpu_count == full.setup.gpu_count
    savings = full.total - purchase.total if same_purchase else unlimited.total - point.total
    overflow, cost_per_work = 12 * terms.overflow_rent(purchase.duty.left_hours), _known(point.cost_per_work)
    return {
        "limit_w": point.limit_w,
        "relative_speed": significant(speed),
        "gpu_draw_w": point.gpu_draw_w,
        "power_w": significant(terms.power_w),
        "fits_circuit": None if circuit_w is None else bool(terms.power_w <= circuit_w),
        "reference_speed": significant(purchase.speed),
        "tokens_per_s": tokens_per_s_at(inputs, purchase.speed),
        "energy_per_work": power_share and significant(power_share / speed),
        "energy_kwh_per_year": cents(energy_kwh),
        "carbon_kg_per_year": cents(owned_carbon_kg(inputs, energy_kwh)),
        "electricity_per_year": cents(energy_kwh * terms.electricity_price),
        "electricity_savings_per_year": cents((full_kwh - energy_kwh) * terms.electricity_price),
        "extra_hours_per_year": cents(hours - full_hours),
        "overflow_per_year": None if _known(purchase.total) is None else cents(overflow),
        "heat_btu_per_hour": round(terms.power_w * BTU_PER_WATT_HOUR),
        "total": cents(_known(point.total)),
        "savings": cents(_known(savings)),
        "cost_per_work": cost_per_work and rate(cost_per_work),
    }


def _layouts_json(inputs: Inputs, layouts: list[Variants], unlimited: Variants) -> list[Json]:
    by_cost = sorted(range(len(layouts)), key=lambda place: layouts[place].cost_per_work)
    return [
        {
            "gpu_count": layout.purchase.setup.gpus_used,
            "machine": KINDS[layout.purchase.setup.kind],
            "throughput_rank": place + 1,
            "cost_rank": by_cost.index(place) + 1 if layout.total < math.inf else None,
            "system_price": cents(layout.purchase.terms.system_price) if layout.total < math.inf else None,
            **_point_json(inputs, layout, unlimited),
        }
        for place, layout in enumerate(layouts)
    ]


def _curve(subject: Subject) -> Json:
    power, gpu = gpu_power(subject.inputs.catalog, subject.inputs.job.task), subject.machine.gpu_index
    return {
        "basis": power.curve_basis[gpu],
        "source": power.curve_source[gpu],
        "min_limit_w": power.min_limit_w.item(gpu),
        "default_limit_w": power.default_limit_w.item(gpu),
        "range_basis": "measured" if power.range_measured[gpu] else "estimated",
        "range_source": power.range_source[gpu],
    }


def _trade(inputs: Inputs, point: Json) -> str:
    saved = point["electricity_savings_per_year"]
    return (
        f"keeps {point['relative_speed']:.0%} of the speed, draws {point['power_w']:,.0f} W at the wall and "
        f"{'saves' if saved >= 0 else 'costs another'} {inputs.money(abs(saved))} a year in electricity"
    )


def _circuit_sentence(circuit_w: float, answer: Json) -> str:
    if not answer["layouts"]:
        return f"No layout suits {circuit_w:,.0f} W."
    first = answer["layouts"][0]
    limit = (
        "full power" if first["limit_w"] == answer["curve"]["default_limit_w"] else f"{first['limit_w']:g} W"
    )
    cards = wording.counted(first["gpu_count"], "card")
    return f"The fastest layout on {circuit_w:,.0f} W is {cards} at {limit}."


def _mixed_summary(mixed: Json, circuit_w: float | None) -> str:
    full, in_step, apart = mixed["unlimited"], mixed["data_parallel"], mixed["independent"]
    cards = one_of((wording.gpus(card["gpu_count"], card["gpu_name"]) for card in full["cards"]), "and")
    draws = f"Without a limit, a machine with {cards} draws {full['power_w']:,.0f} W."
    if apart is None:
        return f"{draws} No limits fit it on {circuit_w:,.0f} W."
    speeds = f"separate jobs add up to {apart['independent_speed']:.2f} times the reference's speed"
    if in_step:
        speeds += (
            f", and one training job, at the slowest card's pace, gets {in_step['data_parallel_speed']:.2f}"
        )
    return f"{draws} {'Its' if circuit_w is None else f'On {circuit_w:,.0f} W its'} {speeds}."


def _summary(inputs: Inputs, answer: Json) -> str:
    if answer["mixed"]:
        return _mixed_summary(answer["mixed"], inputs.request.site.circuit_w)
    setup, frugal = wording.gpus(answer["gpu_count"], answer["gpu_name"]), answer["best"]["energy"]
    circuit_w, sentences = inputs.request.site.circuit_w, []
    if circuit_w is not None and answer["best"]["circuit"] is None:
        least_w = answer["points"][0]["power_w"]
        too_much = f"The {setup} machine draws {least_w:,.0f} W even at its lowest limit."
        return f"{_circuit_sentence(circuit_w, answer)} {too_much}"
    bound = " on this circuit" * (frugal is answer["best"]["circuit"] and frugal is not answer["points"][-1])
    if point := answer["at_limit"]:
        sentences.append(f"At {point['limit_w']:g} W the {setup} machine {_trade(inputs, point)}.")
    if len(answer["points"]) == 1:
        sentences.append(f"The {answer['gpu_name']} takes no power limit.")
    elif frugal["gpu_draw_w"] == answer["points"][-1]["gpu_draw_w"]:
        sentences.append(
            f"No limit saves energy on the {setup} machine: the work would take that much longer."
        )
    elif point:
        sentences.append(f"The work takes the least energy{bound} at {frugal['limit_w']:g} W.")
    else:
        least = f"The {setup} machine needs the least energy for its work{bound} at {frugal['limit_w']:g} W"
        sentences.append(f"{least}, where it {_trade(inputs, frugal)}.")
    if circuit_w is not None:
        overloads = not (point or answer["points"][-1])["fits_circuit"]
        sentences.insert(0 if overloads else len(sentences), _circuit_sentence(circuit_w, answer))
    return " ".join(sentences)


def power_limit_answer(
    subject: Subject, swept: Sweep, layouts: list[Variants], mixed: Json | None, overflow: OverflowSource
) -> Json:
    inputs, machine, purchase = subject.inputs, subject.machine, swept.points[swept.asked].purchase
    gpu, given_w = gpu_table(inputs.catalog).rows[machine.gpu_index], inputs.request.buy.power_limit_w
    points = [_point_json(inputs, point, swept.points[-1]) for point in swept.points]
    answer = {
        "gpu": gpu.id,
        "gpu_name": gpu.name,
        "gpu_count": machine.gpus_used,
        "machine": KINDS[machine.kind],
        "currency": inputs.currency,
        "horizon_months": inputs.finance.horizon_months,
        "utilization": significant(inputs.demand.utilization),
        "curve": _curve(subject),
        "points": points,
        "at_limit": None if given_w is None else points[swept.asked] | {"limit_w": given_w},
        "best": {aim: None if place is None else points[place] for aim, place in swept.best.items()},
        "layouts": _layouts_json(inputs, layouts, swept.points[-1]),
        "mixed": mixed,
    }
    warn_of_limits(subject, purchase, gpu, answer)
    inputs.notes.leads.pop("circuit_exceeded", None)  # what fits is this answer's subject
    warn_of_slips(inputs)
    if inputs.buy_gpu is None:
        note_search_limits(inputs, inputs.needs, gpu.vram_gb)
    note_purchase(inputs, purchase)
    note_overflow(inputs, overflow)
    note_carbon(inputs, True, None)
    return {"summary": with_lead(inputs, _summary(inputs, answer)), **answer, **about(inputs)}
