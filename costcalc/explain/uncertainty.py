"""The `sensitivity` and `risk` blocks: how sure the verdict is, for the two setups in the answer."""

from typing import NamedTuple

import numpy as np

from costcalc.errors import Refusal
from costcalc.hardware.speed import card_speeds
from costcalc.inputs.notes import Json
from costcalc.inputs.ranges import INPUTS
from costcalc.inputs.rounding import cents, rate, significant
from costcalc.model.comparison import Comparison, verdict
from costcalc.model.uncertainty import HORIZON, Case, flip_point, savings_of_draws, triangular
from costcalc.model.units import HALF_A_CENT
from costcalc.options.decision import Decision
from pricing.defaults import defaults
from pricing.gpus import Gpu, gpu_table

_TREND = "price_change_per_year"
# A triangle holds 80% of its draws within 55% of its half-width, and speed errors are 80% intervals.
_ERROR_TO_HALF_WIDTH = 1 / 0.553


class Range(NamedTuple):
    value: float
    low: float
    high: float
    source: str


def _case(decision: Decision, comparison: Comparison) -> Case:
    request = decision.inputs.request
    loss = defaults(decision.inputs.catalog)["resale_loss_per_year"].value
    return Case(
        comparison,
        loss if request.buy.resale_value is None else 0.0,
        request.workload.hours_total is not None,
        tuple(
            name
            for name in ("loan_months", "lease_months")
            if getattr(comparison.buy, name) and getattr(request.buy, name) is None
        ),
    )


def _speed_range(decision: Decision, speed: float, gpu: Gpu | None, given: float | None) -> Range:
    catalog, job = decision.inputs.catalog, decision.inputs.job
    index = gpu_table(catalog).index[gpu.id] if gpu else None
    if given is not None or index is None or index == job.reference_gpu:
        return Range(speed, speed, speed, "Not estimated: your own figure, or the reference GPU")
    spread = 1 + card_speeds(catalog, job.task, job.precision).error.item(index) * _ERROR_TO_HALF_WIDTH
    return Range(speed, speed / spread, speed * spread, "The speed model's measured error")


def _usual_range(decision: Decision, name: str, value: float) -> Range:
    request, purchase, rental = decision.inputs.request, decision.purchase, decision.rental
    if name == "buy_speed":
        return _speed_range(decision, value, purchase and purchase.gpu, request.buy.relative_speed)
    if name == "rent_speed":
        return _speed_range(decision, value, rental and rental.gpu, request.rent.relative_speed)
    row = defaults(decision.inputs.catalog)[f"range.{name}"]
    spread = row.value if name == _TREND else row.value * value
    low, high = max(value - spread, INPUTS[name].lowest), min(value + spread, INPUTS[name].highest)
    if name == HORIZON:
        low, high = round(low), round(high)
    return Range(value, low, high, row.source)


def _ranges(decision: Decision, case: Case) -> dict[str, Range]:
    given, ranges = decision.inputs.request.ranges, {}
    for name in INPUTS:
        if name == "system_price" and case.comparison.buy.lease_months:
            continue
        usual = _usual_range(decision, name, case.value(name))
        low, high = getattr(given, f"{name}_low"), getattr(given, f"{name}_high")
        if low is not None and high is not None and low > high:
            raise Refusal.of(
                f"ranges.{name}_low", f"{low:g} is above ranges.{name}_high, {high:g}. Swap them."
            )
        if low is not None or high is not None:
            low = min(usual.low, high) if low is None else low
            ranges[name] = Range(
                usual.value, low, max(usual.high, low) if high is None else high, "Your own range"
            )
        elif name != "upfront_price" or usual.value:
            ranges[name] = usual
    return ranges


def _range_json(name: str, bounds: Range) -> Json:
    value, low, high = map(int if name == HORIZON else rate, bounds[:3])
    return {
        "input": name,
        "field": INPUTS[name].field,
        "value": value,
        "low": low,
        "high": high,
        "source": bounds.source,
    }


def sensitivity(decision: Decision) -> list[Json] | None:
    """Each input at its low and its high value, largest swing first. None without both sides."""
    if decision.comparison is None:
        return None
    case, items = _case(decision, decision.comparison), []
    for name, bounds in _ranges(decision, case).items():
        at_low, at_high = case.savings({name: bounds.low}), case.savings({name: bounds.high})
        flips_at = flip_point(case, name, *INPUTS[name][1:])
        items.append(
            _range_json(name, bounds)
            | {
                "savings_low": cents(at_low),
                "savings_high": cents(at_high),
                "swing": cents(abs(at_high - at_low)),
                "flips_at": flips_at if flips_at is None or name == HORIZON else rate(flips_at),
            }
        )
    return sorted(items, key=lambda item: -item["swing"])


def risk(decision: Decision) -> Json | None:
    """Seeded draws over the same ranges, and again with rents falling, flat and rising."""
    if decision.comparison is None or decision.purchase is None or decision.rental is None:
        return None
    given, case = decision.inputs.request.ranges, _case(decision, decision.comparison)
    ranges, count, seed = _ranges(decision, case), given.draws or 2000, given.seed or 0
    shares = dict(zip(INPUTS, np.random.default_rng(seed).random((len(INPUTS), count)), strict=True))
    shares["upfront_price"] = shares["hourly_price"]
    if decision.purchase.gpu == decision.rental.gpu:  # one GPU, so one error
        shares["rent_speed"] = shares["buy_speed"]
    draws = {name: triangular(shares[name], each.low, each.value, each.high) for name, each in ranges.items()}

    step = defaults(decision.inputs.catalog)[f"range.{_TREND}"].value
    trend = ranges[_TREND]
    trends = {
        "falling": trend.low if trend.low < 0 else -step,
        "flat": 0.0,
        "rising": trend.high if trend.high > 0 else step,
    }
    stacked = {name: np.tile(values, 1 + len(trends)) for name, values in draws.items()}
    stacked[_TREND][count:] = np.repeat(list(trends.values()), count)
    savings, *by_trend = savings_of_draws(case, stacked).reshape(-1, count)

    def buy_probability(outcomes: np.ndarray) -> float:
        return significant(float(np.mean(outcomes >= HALF_A_CENT)))

    def scenario(name: str, outcomes: np.ndarray) -> Json:
        central = case.savings({_TREND: trends[name]})
        return {
            "name": name,
            _TREND: significant(trends[name]),
            "savings": cents(central),
            "verdict": verdict(central),
            "buy_probability": buy_probability(outcomes),
        }

    p10, p50, p90 = map(cents, np.percentile(savings, [10, 50, 90]).tolist())
    return {
        "buy_probability": buy_probability(savings),
        "savings_p10": p10,
        "savings_p50": p50,
        "savings_p90": p90,
        "draws": count,
        "seed": seed,
        "ranges": [_range_json(name, bounds) for name, bounds in ranges.items()],
        "rent_scenarios": [scenario(name, outcomes) for name, outcomes in zip(trends, by_trend, strict=True)],
    }
