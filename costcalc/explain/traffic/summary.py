"""The verdict on traffic, as advice: each side's cost a month, and where GPUs overtake the API."""

from collections.abc import Collection

from costcalc.explain.leads import with_lead
from costcalc.explain.summary import how_paid
from costcalc.inputs import wording
from costcalc.model.contest import API, BUY, RENT
from costcalc.options.api import served_model
from costcalc.options.decision import Decision
from pricing.names import one_of

_FAR_APART = 1.5
_PACE = "workload.min_tokens_per_s"
_ADVICE = {API: "Use the API", RENT: "Rent", BUY: "Buy"}


def requests(count: float) -> str:
    """`1.4 million`, `52,000`."""
    count = float(f"{count:.2g}")
    for size, word in ((1e9, "billion"), (1e6, "million")):
        if count >= size:
            return f"{count / size:,g} {word}"
    return f"{count:,g}"


def _named(decision: Decision, side: str) -> str:
    if side == API:
        api = decision.api.best
        other = api and api.setup.model != served_model(decision.inputs) and api.setup.model
        return f"the API of {other}" if other else "the API"
    option = decision.purchase if side == BUY else decision.rental
    assert option is not None
    count, how = int(option.duty.count), "bought" if side == BUY else "rented"
    if side == BUY and decision.purchase and decision.purchase.terms.lease_months:
        how = "leased"
    if option.gpu is None:
        return f"one {how} setup" if count == 1 else f"{count:,} {how} setups"
    if (gpus := count * option.setup.gpu_count) == 1:
        return f"one {how} {option.gpu.name}"
    return f"{gpus:,} × {option.gpu.name} {how}"


def _break_even(decision: Decision, close: bool) -> str:
    contest, per_day = decision.contest, decision.break_even.requests_per_day
    assert contest is not None
    if API not in contest.sides or len(contest.sides) == 1:
        return ""
    if per_day is None:
        # For thin traffic the search takes the cheapest GPUs that will do, not the most efficient.
        thin = all(side.duty.count == 1 for side in (decision.purchase, decision.rental) if side)
        others = ", but for much more traffic others may" * thin
        return "" if close else f" More of these GPUs would never beat the API{others}."
    if per_day < 1:
        return ""
    if close:
        return f" GPUs would match the API at about {requests(per_day)} requests a day."
    if decision.verdict != API:
        return f" Against these GPUs, the API wins below {requests(per_day)} requests a day."
    if per_day < contest.demand.requests_per_day:
        return f" GPUs first win at {requests(per_day)} requests a day, but yours leave too many half idle."
    return f" GPUs win above {requests(per_day)} requests a day."


def summary(decision: Decision, contenders: Collection[str]) -> str:
    """`contenders` are the sides that could win within the speed model's error."""
    inputs, totals, best = decision.inputs, decision.totals, decision.verdict
    months = inputs.finance.horizon_months

    def monthly(side: str) -> str:
        return inputs.money(totals[side] / months)

    def costs(sides: list[str]) -> str:
        return one_of((f"{monthly(side)} for {_named(decision, side)}" for side in sides), "and")

    others = sorted((side for side in totals if side != best), key=totals.__getitem__)
    if len(contenders) > 1:
        dearest = max(totals[side] for side in contenders)
        close = [best, *(side for side in others if totals[side] <= dearest)]
        why = "close" if totals[close[1]] < _FAR_APART * totals[best] else "uncertain"
        sentence = f"Too {why} to call without measuring: a month costs about {costs(close)}"
        if out := [side for side in others if side not in close]:
            sentence += f", against {costs(out)}"
    else:
        name = _named(decision, best)
        what = "" if name == "the API" else f" for {name}"
        against = f" against {costs(others)}" if others else ". No other side can be priced"
        leased = best == BUY and decision.purchase and decision.purchase.terms.lease_months
        sentence = f"{'Lease' if leased else _ADVICE[best]}: {monthly(best)} a month{what}{against}"
    sentence += "."
    if cheaper := inputs.notes.leads.get("cheaper_api"):
        sentence += f" {cheaper}"
    if BUY in contenders and decision.purchase and (outlay := decision.purchase.costs["purchase"]):
        paid = how_paid(decision.purchase.terms)
        sentence += f" The purchase is {inputs.money(outlay)}{paid}, spread over {wording.months(months)}."
    if decision.buy.obstacle and decision.buy.obstacle.field == "buy.budget":
        sentence += " The budget buys nothing that serves this."
    elif all(side.obstacle and side.obstacle.field == _PACE for side in (decision.buy, decision.rent)):
        pace = inputs.request.workload.min_tokens_per_s
        sentence += f" No GPUs here give each user {pace:g} tokens a second: check that the API does."
    elif decision.buy.obstacle and inputs.buy_gpu:
        sentence += f" The {inputs.buy_gpu.name} is not compared: {decision.buy.obstacle.message}"
    return with_lead(inputs, sentence + _break_even(decision, API in contenders and len(contenders) > 1))
