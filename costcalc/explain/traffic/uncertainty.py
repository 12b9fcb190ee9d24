"""`sensitivity` and `risk` for traffic. What moves is the verdict's lead over the next best side."""

import numpy as np

from costcalc.explain.uncertainty import (
    ERROR_TO_HALF_WIDTH,
    TREND,
    Range,
    around,
    open_terms,
    range_json,
    resale_loss_per_year,
    trends_of,
    with_own_ranges,
)
from costcalc.inputs.notes import Json
from costcalc.inputs.ranges import SERVING_INPUTS
from costcalc.inputs.rounding import cents, rate, significant
from costcalc.model.contest import API, BUY, RENT, SIDES, Contest, winner
from costcalc.model.uncertainty import HORIZON, TrafficCase, flip_point, of_draws, side_moved_by, triangular
from costcalc.model.units import HALF_A_CENT, Floats, Numbers
from costcalc.options.decision import Decision
from costcalc.options.traffic import rating, same_replica

_TOGETHER = {"upfront_price": "hourly_price", "api_output_price": "api_input_price"}


def _usual_range(decision: Decision, name: str, value: float) -> Range:
    side = side_moved_by(name)
    if name.endswith("_capacity"):
        option = decision.purchase if side == BUY else decision.rental
        if not (rated := option and side and rating(decision.inputs, side, option)):
            return Range(value, value, value, "Not estimated: your own figure")
        low, high = (value * (end / value) ** ERROR_TO_HALF_WIDTH for end in (rated.low, rated.high))
        return Range(
            value, max(low, rated.low / 2), min(high, rated.high * 2), "The speed model's measured error"
        )
    if name in ("api_input_price", "api_output_price"):
        if (options := decision.api.options) is None:
            return Range(value, value, value, "Not estimated: your own figure")
        prices = getattr(options.terms, name.removeprefix("api_"))
        return Range(value, float(prices.min()), float(prices.max()), "The providers' lowest and highest")
    return around(decision.inputs, name, value, like="utilization" if name == "requests_per_day" else name)


def _prepared(decision: Decision, contest: Contest) -> tuple[TrafficCase, dict[str, Range]]:
    case = TrafficCase(
        contest, decision.verdict, resale_loss_per_year(decision.inputs), open_terms(decision.inputs)
    )
    names = [name for name in SERVING_INPUTS if side_moved_by(name) in (None, *contest.sides)]
    usual = {name: _usual_range(decision, name, case.value(name)) for name in names}
    return case, with_own_ranges(decision.inputs, usual)


def _savings(totals: dict[str, Numbers]) -> Numbers:
    return totals[RENT] - totals[BUY] if RENT in totals and BUY in totals else None


def sensitivity(decision: Decision) -> list[Json] | None:
    """None with a single side."""
    if decision.contest is None or len(decision.contest.sides) < 2:
        return None
    case, ranges = _prepared(decision, decision.contest)
    items = []
    for name, bounds in ranges.items():
        item, flips_at = range_json(name, bounds), flip_point(case, name, *SERVING_INPUTS[name][1:])
        for end, value in (("low", bounds.low), ("high", bounds.high)):
            totals = case.totals({name: value})
            item[f"savings_{end}"], item[f"verdict_{end}"] = cents(_savings(totals)), winner(totals)
            item[f"lead_{end}"] = cents(case.lead({name: value}))
        item["swing"] = cents(abs(item["lead_high"] - item["lead_low"]))
        items.append(item | {"flips_at": flips_at if flips_at is None or name == HORIZON else rate(flips_at)})
    return sorted(items, key=lambda item: -item["swing"])


def _probabilities(totals: dict[str, Floats]) -> Json:
    """The share of draws that each side wins, with ties as in the verdict."""
    sides = [side for side in SIDES if side in totals]
    table = np.array([totals[side] for side in sides])
    wins = np.bincount((table - table.min(axis=0) < HALF_A_CENT).argmax(axis=0), minlength=len(sides))
    shares = dict(zip(sides, (wins / table.shape[1]).tolist(), strict=True))
    return {f"{side}_probability": significant(shares.get(side, 0.0)) for side in (BUY, RENT, API)}


def risk(decision: Decision) -> Json | None:
    contest, given = decision.contest, decision.inputs.request.ranges
    if contest is None or len(contest.sides) < 2:
        return None
    (case, ranges), count, seed = _prepared(decision, contest), given.draws or 2000, given.seed or 0
    evenly = np.random.default_rng(seed).random((len(SERVING_INPUTS), count))
    shares = dict(zip(SERVING_INPUTS, evenly, strict=True))
    together = _TOGETHER | ({"rent_capacity": "buy_capacity"} if same_replica(decision) else {})
    draws = {
        name: triangular(shares[together.get(name, name)], each.low, each.value, each.high)
        for name, each in ranges.items()
    }

    def outcomes(draws: dict[str, Floats]) -> dict[str, Floats]:
        totals = of_draws(
            lambda changed: np.broadcast_arrays(*case.totals(changed).values()), draws, len(contest.sides)
        )
        return dict(zip(contest.sides, totals, strict=True))

    def scenario(name: str, trend: float) -> Json:
        central = case.totals({TREND: trend})
        head = {"name": name, TREND: significant(trend), "savings": cents(_savings(central))}
        return (
            head
            | {"verdict": winner(central)}
            | _probabilities(outcomes(draws | {TREND: np.full(count, trend)}))
        )

    totals = outcomes(draws)
    savings = _savings(totals)
    percentiles = [None] * 3 if savings is None else np.percentile(savings, [10, 50, 90]).tolist()
    trends = trends_of(decision.inputs, ranges[TREND]) if TREND in ranges else {}
    return {
        **_probabilities(totals),
        **{f"savings_p{share}": cents(each) for share, each in zip((10, 50, 90), percentiles, strict=True)},
        "draws": count,
        "seed": seed,
        "ranges": [range_json(name, bounds) for name, bounds in ranges.items()],
        "rent_scenarios": [scenario(name, trend) for name, trend in trends.items()],
    }
