"""The answer to "should I replace the GPU that I have?"."""

from typing import NamedTuple

from costcalc.inputs import wording
from costcalc.inputs.asked import Asked
from costcalc.inputs.needs import note_search_limits
from costcalc.inputs.notes import Json
from costcalc.inputs.request import Upgrade
from costcalc.inputs.rounding import cents, lines_in_cents, rate, significant
from costcalc.model.costs import Owned, owning_month
from costcalc.model.units import DAYS_PER_MONTH, HALF_A_CENT
from costcalc.model.upgrade import UpgradeCosts
from costcalc.questions.assumptions import note_assumptions, note_overflow
from costcalc.questions.buying import Purchase, Purchases
from costcalc.questions.candidates import cheapest_distinct
from costcalc.questions.carbon import note_carbon, owned_carbon_kg
from costcalc.questions.compare import catalog_json
from costcalc.questions.sides import Sides
from costcalc.questions.upgrade_options import Options, price_options
from costcalc.questions.upgrade_warnings import warn_of_upgrade
from pricing.hosts import KINDS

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
_BOUGHT = (*_DESCRIBED, "power_limit_w", "condition", "own_price", "source", "date")


class Stint(NamedTuple):
    owned: Owned
    months: int


def _priced(options: Options, costs: UpgradeCosts, stints: list[Stint]) -> Json:
    work = options.setups.work
    months = [(owning_month(work, owned, options.overflow), count) for owned, count in stints]
    energy_kwh = sum(month.energy_kwh * count for month, count in months)
    done = sum(
        month.busy_hours * work.pace(stint.owned.speed) * count
        for stint, (month, count) in zip(stints, months, strict=True)
    )
    rented_share = 1 - done / (work.hours_per_month * options.setups.finance.horizon_months)
    return {
        "busy_hours": cents(sum(month.busy_hours * count for month, count in months)),
        "rented_share": significant(round(rented_share, 9) + 0.0),
        "energy_kwh": cents(energy_kwh),
        "carbon_kg": cents(owned_carbon_kg(options.setups.context, energy_kwh)),
        "total": cents(sum(costs)),
        "costs": lines_in_cents(costs),
    }


def _kept(options: Options, costs: UpgradeCosts) -> Json:
    old = options.old
    described = (
        *(old.gpu.id, old.gpu.name, old.gpu.vram_gb, old.machine.gpu_count, KINDS[old.machine.kind]),
        *(old.owned.speed, old.speed_basis, old.owned.power_w),
    )
    stints = [Stint(old.owned, options.setups.finance.horizon_months * old.runs_work)]
    return dict(zip(_DESCRIBED, described, strict=True)) | _priced(options, costs, stints)


def _replaced(options: Options, purchase: Purchase) -> Json:
    new, old, horizon = purchase.owned, options.old, options.setups.finance.horizon_months
    described, waiting = Sides(options.setups).buy(purchase), min(new.lead_time_months, horizon)
    stints = [Stint(old.owned, waiting * old.runs_work), Stint(new, horizon - waiting)]
    return (
        {name: described[name] for name in _BOUGHT}
        | {"reuses_host": options.reuses_host(purchase), "speedup": significant(new.speed / old.owned.speed)}
        | _priced(options, options.replacing(new), stints)
    )


def _alternatives(options: Options) -> list[Json]:
    purchases = options.setups.purchases
    if not isinstance(purchases, Purchases):
        return []
    ranked = cheapest_distinct(purchases.totals, purchases.machines.gpu.item)
    return [_replaced(options, purchases.one(options.setups.context, index)) for index in ranked[1:]]


def _hours_saved(kept: Json | None, replaced: Json | None) -> float | None:
    """Time has a worth that only the user knows. It compares only where both do all of the work."""
    if not kept or not replaced or kept["rented_share"] or replaced["rented_share"]:
        return None
    return cents(float(kept["busy_hours"] - replaced["busy_hours"]))


def _summary(options: Options, answer: Json) -> str:
    money, old, replaced = options.setups.context.money, options.old, answer["replace"]
    horizon, savings, days = (
        wording.months(answer["horizon_months"]),
        answer["savings"],
        answer["payback_days"],
    )
    mine = f"the {wording.gpus(old.machine.gpu_count, old.gpu.name)}"
    keep = f"Keep {mine}"
    if options.keep_name != "keep":
        keep += (
            " and rent the excess"
            if old.runs_work
            else " and rent the work, which does not fit in its memory"
        )
    if not replaced:
        total = money(answer[options.keep_name]["total"])
        return f"{keep}: that costs {total} over {horizon}, and no replacement suits."
    name = replaced["gpu_name"]
    used = "used " * (replaced["condition"] == "used")
    other = f"the {used}{wording.gpus(replaced['gpu_count'], name)}" if name else "the new machine"
    if savings is None:
        return f"Replace {mine} with {other}: it cannot do all the work, and nothing can be rented."
    if answer["verdict"] == "replace":
        in_time = days and days <= answer["horizon_months"] * DAYS_PER_MONTH
        pays = f"pays for itself in {wording.days(days)} and " if in_time else ""
        resold = ", counting its resale" * (not in_time and days != 0)
        return f"Replace {mine} with {other}: that {pays}saves {money(savings)} over {horizon}{resold}."
    sentence = f"{keep}: replacing it with {other} costs {money(abs(savings))} more over {horizon}"
    if answer["cost_per_hour_saved"]:
        sentence += (
            f", but finishes the work {answer['hours_saved']:,.0f} hours sooner, "
            f"which is {money(answer['cost_per_hour_saved'])} an hour saved"
        )
    return sentence + "."


def _note_assumptions(options: Options) -> None:
    setups = options.setups
    context, notes = setups.context, setups.context.notes
    note_assumptions(setups)
    note_overflow(context, setups.overflow)
    note_carbon(context, True, setups.rental)
    if options.old.runs_work and "workload.min_vram_gb" in notes.assumptions:
        sides = (options.old, setups.purchase, setups.rental)
        note_search_limits(
            context, setups.needs, min(side.gpu.vram_gb for side in sides if side and side.gpu)
        )
    if setups.purchase and options.reuses_host(setups.purchase) and context.request.buy.host_price is None:
        notes.assume("buy.host_price", 0.0, "default", "The host that you have takes the new cards")


def upgrade(context: Asked, owned: Upgrade) -> Json:
    options = price_options(context, owned)
    purchase, rental, keeping = options.setups.purchase, options.setups.rental, options.keeping()
    kept = _kept(options, keeping) if keeping else None
    replaced = _replaced(options, purchase) if purchase else None
    savings = months = None
    if keeping and purchase:
        savings = sum(keeping) - sum(options.replacing(purchase.owned))
        months = options.payback_months(purchase.owned)
    replace = keeping is None or (savings is not None and savings >= HALF_A_CENT)
    hours_saved = _hours_saved(kept, replaced)
    answer = {
        "verdict": "replace" if replace else options.keep_name,
        "summary": "",
        "savings": cents(savings),
        "payback_days": None if months is None else cents(months * DAYS_PER_MONTH),
        "hours_saved": hours_saved,
        "cost_per_hour_saved": rate(-savings / hours_saved)
        if savings and hours_saved and savings < 0 < hours_saved
        else None,
        "currency": context.currency,
        "horizon_months": options.setups.finance.horizon_months,
        "utilization": significant(options.setups.work.utilization),
        "keep": None,
        "keep_and_rent": None,
        options.keep_name: kept,
        "replace": replaced,
        "rent": rental and Sides(options.setups).rent(rental),
        "sell_and_rent_total": cents(sum(options.selling_and_renting(rental))) if rental else None,
        "alternatives": _alternatives(options),
    }
    answer["summary"] = _summary(options, answer)
    warn_of_upgrade(options, answer)
    _note_assumptions(options)
    return answer | context.notes.as_json() | {"catalog": catalog_json(context.catalog)}
