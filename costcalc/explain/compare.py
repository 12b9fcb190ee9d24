"""The answer to "should I buy or rent?"."""

from collections.abc import Callable, Collection

from costcalc.explain.assumptions import note_assumptions
from costcalc.explain.carbon import note_carbon
from costcalc.explain.runs import note_runs
from costcalc.explain.sides import alternatives, catalog_json, purchase_json, rental_json
from costcalc.explain.summary import summary
from costcalc.explain.traffic import sides as traffic_sides
from costcalc.explain.traffic import uncertainty as traffic_uncertainty
from costcalc.explain.traffic.answer import in_all, served_sides
from costcalc.explain.uncertainty import risk, sensitivity
from costcalc.explain.warnings.verdict import warn_of_everything
from costcalc.inputs.notes import Json
from costcalc.inputs.rounding import cents, rate, significant
from costcalc.model.charges import cash_flows
from costcalc.options.decision import Decision, TypicalRent, typical_rent
from costcalc.options.tradeoffs import tradeoffs


def timeline(decision: Decision) -> list[Json]:
    sides = [None if flows is None else flows.cumsum().tolist() for flows in decision.cash_flows()]
    buy, rent = sides
    months, finance, called = len(buy or rent or []), decision.inputs.finance, decision.api.best
    api = cash_flows(called.charges, finance, months - 1).cumsum().tolist() if called else None
    return [
        {
            "month": month,
            "buy": cents(buy[month]) if buy else None,
            "rent": cents(rent[month]) if rent else None,
            "api": cents(api[month]) if api else None,
        }
        for month in range(months or len(api or []))
    ]


def tradeoffs_json(decision: Decision) -> Json:
    purchases, rentals = tradeoffs(decision)
    bought, rented = (
        (traffic_sides.bought_json, traffic_sides.rented_json)
        if decision.contest
        else (purchase_json, rental_json)
    )
    return {
        "buy": [bought(decision.inputs, each) for each in purchases],
        "rent": [rented(decision.inputs, each) for each in rentals],
    }


BLOCKS: dict[str, Callable[[Decision], object]] = {
    "timeline": timeline,
    "sensitivity": sensitivity,
    "risk": risk,
    "tradeoffs": tradeoffs_json,
}
_TRAFFIC_BLOCKS = BLOCKS | {"sensitivity": traffic_uncertainty.sensitivity, "risk": traffic_uncertainty.risk}


def _sides(decision: Decision, typical: TypicalRent | None) -> Json:
    inputs, purchase, rental = decision.inputs, decision.purchase, decision.rental
    warn_of_everything(decision, typical)
    return {
        "summary": summary(decision),
        "buy": purchase and purchase_json(inputs, purchase),
        "rent": rental and rental_json(inputs, rental),
        "api": None,
    }


def headline(decision: Decision) -> Json:
    """The answer without its alternatives and assumptions: all that one row of a table holds."""
    inputs, even, traffic = decision.inputs, decision.break_even, decision.inputs.traffic
    whole = in_all(decision) if traffic else decision
    typical = typical_rent(whole)
    sides = served_sides(decision, traffic, whole, typical) if traffic else _sides(decision, typical)
    return {
        "verdict": decision.verdict,
        "summary": sides["summary"],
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
            "requests_per_day": cents(even.requests_per_day),
        },
        "internal_rate_of_return": significant(even.rate_of_return),
        **sides,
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
    if decision.contest:
        answer["alternatives"] = traffic_sides.alternatives(decision)
        traffic_sides.note_assumptions(decision)
    else:
        answer["alternatives"] = alternatives(decision)
        note_assumptions(decision.inputs, decision.purchase, decision.rental, decision.overflow)
    if decision.inputs.runs:
        note_runs(decision, decision.inputs.runs)
    note_carbon(decision.inputs, decision.purchase is not None, decision.rental)
    for name, block in (_TRAFFIC_BLOCKS if decision.contest else BLOCKS).items():
        if name in include:
            answer[name] = block(decision)
    return answer | decision.inputs.notes.as_json()
