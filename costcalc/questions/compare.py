"""The answer to "should I buy or rent?"."""

from collections.abc import Callable, Collection

from costcalc.inputs.asked import look_up
from costcalc.inputs.notes import Json
from costcalc.inputs.request import Request
from costcalc.inputs.rounding import cents, rate, significant
from costcalc.model.cash_flows import internal_rate_of_return, owning_flows, padded, renting_flows
from costcalc.model.costs import NO_RENT
from costcalc.model.units import Floats
from costcalc.questions.assumptions import note_assumptions
from costcalc.questions.carbon import note_carbon
from costcalc.questions.cautions import warn_of_everything
from costcalc.questions.decision import Decision, decide
from costcalc.questions.sides import Sides
from costcalc.questions.summary import summary
from costcalc.questions.typical import typical_rent
from costcalc.questions.uncertainty import risk, sensitivity
from pricing.catalog import Catalog


def cash_flows(decision: Decision) -> tuple[Floats | None, Floats | None]:
    """Each side's cash by month, of equal length: a commitment can run past the horizon."""
    work, finance, purchase, rental = decision.work, decision.finance, decision.purchase, decision.rental
    renting = renting_flows(work, rental.rented, finance) if rental else None
    if purchase is None:
        return None, renting
    owning = owning_flows(work, purchase.owned, decision.overflow.terms or NO_RENT, finance)
    return owning if renting is None else padded(owning, len(renting)), renting


def timeline(decision: Decision) -> list[Json]:
    sides = [None if flows is None else flows.cumsum().tolist() for flows in cash_flows(decision)]
    buy, rent = sides
    return [
        {
            "month": month,
            "buy": cents(buy[month]) if buy else None,
            "rent": cents(rent[month]) if rent else None,
        }
        for month in range(len(buy or rent or []))
    ]


BLOCKS: dict[str, Callable[[Decision], object]] = {
    "timeline": timeline,
    "sensitivity": sensitivity,
    "risk": risk,
}


def _rate_of_return(decision: Decision) -> float | None:
    owning, renting = cash_flows(decision)
    return None if owning is None or renting is None else internal_rate_of_return(renting - owning)


def catalog_json(catalog: Catalog) -> Json:
    return {"id": catalog.id, "date": catalog.date.isoformat()}


def headline(decision: Decision) -> Json:
    """The answer without its alternatives and assumptions: all that one row of a table holds."""
    context, purchase, rental, even = (
        decision.context,
        decision.purchase,
        decision.rental,
        decision.break_even,
    )
    typical, sides = typical_rent(decision), Sides(decision)
    warn_of_everything(decision, typical)
    return {
        "verdict": decision.verdict,
        "summary": summary(decision),
        "savings": cents(decision.savings),
        "currency": context.currency,
        "horizon_months": decision.finance.horizon_months,
        "utilization": significant(decision.work.utilization),
        "required_gb": significant(decision.needs.model.required_gb) if decision.needs.model else None,
        "break_even": {
            "days": cents(even.days),
            "busy_hours": cents(even.busy_hours),
            "utilization": significant(even.utilization),
            "hourly_price": None if even.hourly_price is None else rate(even.hourly_price),
        },
        "internal_rate_of_return": significant(_rate_of_return(decision)),
        "buy": purchase and sides.buy(purchase),
        "rent": rental and sides.rent(rental),
        "typical_rent": typical
        and {
            "hourly_price": rate(typical.hourly_price),
            "total": cents(typical.total),
            "verdict": typical.verdict,
            "providers": typical.providers,
        },
        "warnings": context.notes.warnings,
        "catalog": catalog_json(context.catalog),
    }


def full_answer(decision: Decision, include: Collection[str] = ()) -> Json:
    answer = headline(decision)
    answer["alternatives"] = Sides(decision).alternatives()
    note_assumptions(decision)
    note_carbon(decision.context, decision.purchase is not None, decision.rental)
    for name, block in BLOCKS.items():
        if name in include:
            answer[name] = block(decision)
    return answer | decision.context.notes.as_json()


def compare(request: Request, include: Collection[str] = ()) -> Json:
    return full_answer(decide(look_up(request)), include)
