"""The answer to "should I buy or rent?"."""

from collections.abc import Callable, Collection

from costcalc.explain.assumptions import note_assumptions
from costcalc.explain.carbon import note_carbon
from costcalc.explain.runs import note_runs
from costcalc.explain.sides import alternatives, catalog_json, purchase_json, rental_json
from costcalc.explain.summary import summary
from costcalc.explain.uncertainty import risk, sensitivity
from costcalc.explain.warnings.verdict import warn_of_everything
from costcalc.inputs.notes import Json
from costcalc.inputs.rounding import cents, rate, significant
from costcalc.options.decision import Decision, typical_rent
from costcalc.options.tradeoffs import tradeoffs


def timeline(decision: Decision) -> list[Json]:
    sides = [None if flows is None else flows.cumsum().tolist() for flows in decision.cash_flows()]
    buy, rent = sides
    return [
        {
            "month": month,
            "buy": cents(buy[month]) if buy else None,
            "rent": cents(rent[month]) if rent else None,
        }
        for month in range(len(buy or rent or []))
    ]


def tradeoffs_json(decision: Decision) -> Json:
    purchases, rentals = tradeoffs(decision)
    return {
        "buy": [purchase_json(decision.inputs, each) for each in purchases],
        "rent": [rental_json(decision.inputs, each) for each in rentals],
    }


BLOCKS: dict[str, Callable[[Decision], object]] = {
    "timeline": timeline,
    "sensitivity": sensitivity,
    "risk": risk,
    "tradeoffs": tradeoffs_json,
}


def headline(decision: Decision) -> Json:
    """The answer without its alternatives and assumptions: all that one row of a table holds."""
    inputs, purchase, rental, even = (
        decision.inputs,
        decision.purchase,
        decision.rental,
        decision.break_even,
    )
    typical = typical_rent(decision)
    warn_of_everything(decision, typical)
    return {
        "verdict": decision.verdict,
        "summary": summary(decision),
        "savings": cents(decision.savings),
        "currency": inputs.currency,
        "horizon_months": inputs.finance.horizon_months,
        "utilization": significant(inputs.demand.utilization),
        "required_gb": significant(inputs.job.model.required_gb) if inputs.job.model else None,
        "break_even": {
            "days": cents(even.days),
            "busy_hours": cents(even.busy_hours),
            "utilization": significant(even.utilization),
            "hourly_price": None if even.hourly_price is None else rate(even.hourly_price),
        },
        "internal_rate_of_return": significant(even.rate_of_return),
        "buy": purchase and purchase_json(inputs, purchase),
        "rent": rental and rental_json(inputs, rental),
        "typical_rent": typical
        and {
            "hourly_price": rate(typical.hourly_price),
            "total": cents(typical.total),
            "verdict": typical.verdict,
            "providers": typical.providers,
            "like_gpus": list(typical.like_gpus),
        },
        "warnings": inputs.notes.warnings,
        "catalog": catalog_json(inputs.catalog),
    }


def full_answer(decision: Decision, include: Collection[str] = ()) -> Json:
    answer = headline(decision)
    answer["alternatives"] = alternatives(decision)
    note_assumptions(decision.inputs, decision.purchase, decision.rental, decision.overflow)
    if decision.inputs.runs:
        note_runs(decision, decision.inputs.runs)
    note_carbon(decision.inputs, decision.purchase is not None, decision.rental)
    for name, block in BLOCKS.items():
        if name in include:
            answer[name] = block(decision)
    return answer | decision.inputs.notes.as_json()
