"""The quotes, cheapest first, with the market beside them."""

import numpy as np

from costcalc.explain.quotes.notes import as_quoted, left_out, note_assumptions, warn_of_quotes
from costcalc.explain.quotes.summary import summary
from costcalc.explain.sides import about, purchase_json, rental_json
from costcalc.explain.traffic.sides import api_json, bought_json, rented_json
from costcalc.inputs import wording
from costcalc.inputs.notes import Json
from costcalc.inputs.rounding import cents, significant
from costcalc.inputs.settle import HOUR_AMOUNTS
from costcalc.model.charges import cash_flows
from costcalc.model.contest import API, BUY, RENT
from costcalc.model.units import Floats
from costcalc.options.decision import Decision
from costcalc.options.quotes.bargaining import against_market, price_to_win
from costcalc.options.quotes.desk import Desk, Priced
from costcalc.options.quotes.winners import winners

_IN_HOURS: Json = {BUY: purchase_json, RENT: rental_json}
_IN_TOKENS: Json = {BUY: bought_json, RENT: rented_json, API: api_json}
_DESCRIBED = ("gpu", "gpu_name", "gpu_count", "relative_speed", "speed_basis", "per_million_tokens")


def _side_json(found: Decision, side: str) -> Json | None:
    """As a buy-or-rent answer has it."""
    option, describe = getattr(found, side).best, _IN_TOKENS if found.inputs.traffic else _IN_HOURS
    return describe[side](found.inputs, option) if option else None


def _in_words(each: Priced) -> str:
    terms, side = each.option.terms, each.quote.side
    if side == API:
        return "per token"
    if side == RENT:
        plan = str(each.option.setup.plan).replace("_", " ")
        term = f" for {wording.months(terms.commitment_months)}" * bool(terms.commitment_months)
        return plan + term + " with credits" * bool(terms.credits)
    if terms.lease_months:
        return f"a lease of {wording.months(terms.lease_months)}" + " with a buyout" * bool(terms.is_kept)
    return f"a loan of {wording.months(terms.loan_months)}" if terms.loan_months else "outright"


def _by_year(cash: Floats, years: int) -> list[float]:
    """Months 1 to 12, and so on."""
    return [cents(float(cash[1 + 12 * year : 13 + 12 * year].sum())) for year in range(years)]


def _item(desk: Desk, each: Priced, cash: Floats, years: int) -> Json:
    quote, to_win, rate = each.quote, price_to_win(desk, each), each.quote.rate(desk.shared)
    described = _side_json(each.found, quote.side) or {}
    return {
        "name": quote.name,
        "side": quote.side,
        "terms": _in_words(each),
        "total": described["total"],
        "extra": cents(described["total"] - cents(desk.ranked[0].total)),
        "costs": described["costs"],
        "per_gpu_hour": described.get("per_gpu_hour"),
        "cash_at_start": cents(cash.item(0)),
        "cash_by_year": _by_year(cash, years),
        "against_market": significant(against_market(desk, each)),
        "price_to_win": to_win and {"field": to_win[0], "value": float(f"{to_win[1]:.11g}")},
        "quoted_in": quote.currency,
        **{name: described.get(name) for name in _DESCRIBED},
        "left_out": left_out(desk, quote),
        "assumptions": [as_quoted(quote, rate, entry) for entry in note_assumptions(desk, each)],
    }


def _winners(desk: Desk) -> list[Json] | None:
    if all(getattr(desk.shared.request.workload, name) is None for name in HOUR_AMOUNTS):
        return None
    return [
        {"from_utilization": round(low, 9), "to_utilization": round(high, 9), "name": each.quote.name}
        for low, high, each in winners(desk)
    ]


def quotes_answer(desk: Desk) -> Json:
    market = desk.market()
    inputs, flows = (
        market.inputs,
        [cash_flows(each.option.charges, market.inputs.finance) for each in desk.ranked],
    )
    years = int(np.ceil((max(map(len, flows)) - 1) / 12))
    answer: Json = {
        "best": desk.ranked[0].quote.name,
        "summary": "",
        "currency": inputs.currency,
        "horizon_months": inputs.finance.horizon_months,
        "utilization": significant(inputs.demand.utilization),
        "items": [_item(desk, each, cash, years) for each, cash in zip(desk.ranked, flows, strict=True)],
        "winners": _winners(desk),
        "overflow_to": desk.overflow and desk.overflow.quote.name,
        "market": {side: _side_json(market, side) for side in (BUY, RENT, API)},
    }
    warn_of_quotes(desk, inputs, [item["against_market"] for item in answer["items"]])
    answer["summary"] = summary(inputs, answer)
    return answer | about(inputs)
