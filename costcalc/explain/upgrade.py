"""The answer to "should I replace the GPU that I have?"."""

from costcalc.explain.assumptions import note_assumptions, note_overflow, note_purchase
from costcalc.explain.carbon import note_carbon, owned_carbon_kg
from costcalc.explain.leads import with_lead
from costcalc.explain.sides import (
    about,
    energy_kwh_of,
    purchase_json,
    rental_json,
    runners_up,
    running_months,
)
from costcalc.explain.summary import how_paid
from costcalc.explain.warnings.upgrade import warn_of_upgrade
from costcalc.hardware.machines import Machines
from costcalc.inputs import wording
from costcalc.inputs.needs import note_search_limits
from costcalc.inputs.notes import Json
from costcalc.inputs.rounding import cents, lines_in_cents, rate, significant
from costcalc.inputs.settle import Inputs
from costcalc.model.demand import Duty
from costcalc.model.units import DAYS_PER_MONTH, HALF_A_CENT
from costcalc.options.decision import Decision
from costcalc.options.option import Plan, Purchase, priced
from costcalc.options.owned_gpus import AS_BOUGHT, AT_SITE, OwnedGpus
from costcalc.options.upgrade import UPGRADE_LINES, Choices

_DESCRIBED = (
    "gpu",
    "gpu_name",
    "vram_gb",
    "gpu_count",
    "machine",
    "relative_speed",
    "speed_basis",
    "power_w",
)
_BOUGHT = (*_DESCRIBED, "power_limit_w", "condition", "own_price", "source", "date", "price_count")


def note_owned_gpus(inputs: Inputs, old: OwnedGpus) -> None:
    """Their defaults come from the same sources as a purchase's, under the `upgrade` group's names."""
    found = old.as_bought.apart()
    note_purchase(found, priced(old.machine, old.terms, Duty(0.0), inputs.finance))
    for field, assumption in found.notes.assumptions.items():
        if (name := field.partition(".")[2]) in (*AS_BOUGHT, *AT_SITE):
            own = f"upgrade.owned_{name}"
            inputs.notes.assumptions[own] = assumption | {"field": own}
        elif name == "electricity_change_per_year":
            inputs.notes.assumptions[field] = assumption


def _plan_json(inputs: Inputs, plan: Plan) -> Json:
    machines = [each for each in plan.options if isinstance(each.setup, Machines)]
    busy_hours = [each.duty.busy_hours * running_months(inputs, each) for each in machines]
    done_hours = sum(
        hours * inputs.demand.pace(each.speed) for hours, each in zip(busy_hours, machines, strict=True)
    )
    rented_share = 1 - done_hours / (inputs.demand.hours_per_month * inputs.finance.horizon_months)
    energy_kwh = sum(energy_kwh_of(inputs, each) for each in machines)
    return {
        "busy_hours": cents(sum(busy_hours)),
        "rented_share": significant(round(rented_share, 9) + 0.0),
        "energy_kwh": cents(energy_kwh),
        "carbon_kg": cents(owned_carbon_kg(inputs, energy_kwh)),
        "total": cents(plan.total),
        "costs": lines_in_cents(plan.costs(UPGRADE_LINES)),
    }


def _kept(choices: Choices, plan: Plan) -> Json:
    described = purchase_json(choices.old.as_bought, plan.options[0])
    return {name: described[name] for name in _DESCRIBED} | _plan_json(choices.inputs, plan)


def _replaced(choices: Choices, purchase: Purchase) -> Json:
    described = purchase_json(choices.inputs, purchase)
    return {
        **{name: described[name] for name in _BOUGHT},
        "reuses_host": bool(choices.fits_host(purchase.setup)),
        "speedup": significant(purchase.speed / choices.old.terms.relative_speed),
        **_plan_json(choices.inputs, choices.replacing(purchase)),
    }


def _hours_saved(kept: Json | None, replaced: Json | None) -> float | None:
    """Time has a worth that only the user knows. It compares only where both do all of the work."""
    if not kept or not replaced or kept["rented_share"] or replaced["rented_share"]:
        return None
    return cents(float(kept["busy_hours"] - replaced["busy_hours"]))


def _summary(choices: Choices, answer: Json, paid: str) -> str:
    """`paid` says how the replacement is paid for, unless outright."""
    money, old, replaced = choices.inputs.money, choices.old, answer["replace"]
    horizon, savings, days = (
        wording.months(answer["horizon_months"]),
        answer["savings"],
        answer["payback_days"],
    )
    mine = f"the {wording.gpus(old.machine.gpu_count, old.gpu.name)}"
    keep = f"Keep {mine}"
    if choices.keep_name != "keep":
        keep += (
            " and rent the excess"
            if old.runs_work
            else " and rent the work, which does not fit in its memory"
        )
    if not replaced:
        total = money(answer[choices.keep_name]["total"])
        return f"{keep}: that costs {total} over {horizon}, and no replacement suits."
    name = replaced["gpu_name"]
    used = "used " * (replaced["condition"] == "used")
    other = f"the {used}{wording.gpus(replaced['gpu_count'], name)}" if name else "the new machine"
    other += paid
    if savings is None:
        return f"Replace {mine} with {other}: it cannot do all the work, and nothing can be rented."
    if answer["verdict"] == "replace":
        in_time = not paid and days and days <= answer["horizon_months"] * DAYS_PER_MONTH
        pays = f"pays for itself in {wording.days(days)} and " if in_time else ""
        resold = ", counting its resale" * (not in_time and days != 0 and replaced["costs"]["resale"] < 0)
        return f"Replace {mine} with {other}: that {pays}saves {money(savings)} over {horizon}{resold}."
    sentence = f"{keep}: changing to {other} costs {money(abs(savings))} more over {horizon}"
    if answer["cost_per_hour_saved"]:
        sentence += (
            f", but finishes the work {answer['hours_saved']:,.0f} hours sooner, "
            f"so each hour gained costs {money(answer['cost_per_hour_saved'])}"
        )
    return sentence + "."


def _note_assumptions(choices: Choices, found: Decision) -> None:
    inputs, purchase, rental = found.inputs, found.purchase, found.rental
    note_assumptions(inputs, purchase, rental, found.overflow)
    note_overflow(inputs, found.overflow)
    note_carbon(inputs, True, rental)
    if choices.old.runs_work and "workload.min_vram_gb" in inputs.notes.assumptions:
        sides = (choices.old, purchase, rental)
        note_search_limits(inputs, inputs.needs, min(side.gpu.vram_gb for side in sides if side and side.gpu))
    if purchase and choices.fits_host(purchase.setup) and inputs.request.buy.host_price is None:
        inputs.notes.assume("buy.host_price", 0.0, "default", "The host that you have takes the new cards")


def upgrade_answer(choices: Choices, found: Decision) -> Json:
    inputs, purchase, rental, keeping = found.inputs, found.purchase, found.rental, choices.keeping()
    kept = _kept(choices, keeping) if keeping else None
    replaced = _replaced(choices, purchase) if purchase else None
    savings = months = None
    if keeping and purchase:
        savings = keeping.total - choices.replacing(purchase).total
        months = choices.payback_months(keeping, purchase)
    replace = keeping is None or (savings is not None and savings >= HALF_A_CENT)
    hours_saved = _hours_saved(kept, replaced)
    answer = {
        "verdict": "replace" if replace else choices.keep_name,
        "summary": "",
        "savings": cents(savings),
        "payback_days": None if months is None else cents(months * DAYS_PER_MONTH),
        "hours_saved": hours_saved,
        "cost_per_hour_saved": rate(-savings / hours_saved)
        if savings and hours_saved and savings < 0 < hours_saved
        else None,
        "currency": inputs.currency,
        "horizon_months": inputs.finance.horizon_months,
        "utilization": significant(choices.inputs.demand.utilization),
        "keep": None,
        "keep_and_rent": None,
        choices.keep_name: kept,
        "replace": replaced,
        "rent": rental and rental_json(inputs, rental),
        "sell_and_rent_total": cents(choices.selling_and_renting(rental).total) if rental else None,
        "alternatives": [_replaced(choices, each) for each in runners_up(found.buy.options, "gpu_index")],
    }
    warn_of_upgrade(choices, found, answer)
    answer["summary"] = with_lead(
        inputs, _summary(choices, answer, how_paid(purchase.terms) if purchase else "")
    )
    _note_assumptions(choices, found)
    return answer | about(inputs)
