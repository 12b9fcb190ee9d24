"""The `sensitivity` and `risk` blocks: how sure the verdict is, for the two setups in the answer."""

from itertools import product
from typing import NamedTuple

import numpy as np

from costcalc.errors import Refusal
from costcalc.explain.runs import speed_error
from costcalc.hardware.speed import card_speeds
from costcalc.inputs.notes import Json
from costcalc.inputs.ranges import ALL_INPUTS, INPUTS
from costcalc.inputs.rounding import cents, rate, significant
from costcalc.inputs.settle import Inputs
from costcalc.model.comparison import Comparison, verdict
from costcalc.model.uncertainty import HORIZON, OF_RUNS, Case, flip_point, of_draws, triangular
from costcalc.model.units import HALF_A_CENT
from costcalc.options.decision import Decision
from pricing.catalog import bundled_catalog
from pricing.defaults import defaults
from pricing.gpus import Gpu, gpu_table

TREND = "price_change_per_year"
PRICE, LEASE = "system_price", "lease_per_month"  # a machine has one or the other
# A triangle holds 80% of its draws within 55% of its half-width, and speed errors are 80% intervals.
ERROR_TO_HALF_WIDTH = 1 / 0.553


class Range(NamedTuple):
    value: float
    low: float
    high: float
    source: str


def resale_loss_per_year(inputs: Inputs) -> float:
    """The user's own resale value is kept at any horizon."""
    return defaults(inputs.catalog)["resale_loss_per_year"].value * (inputs.request.buy.resale_value is None)


def open_terms(inputs: Inputs) -> tuple[str, ...]:
    """The terms of a loan or a lease that are as long as the horizon, whatever that is."""
    buy = inputs.request.buy
    terms = (("loan_months", buy.loan_rate), ("lease_months", buy.lease_per_month))
    return tuple(name for name, price in terms if price is not None and getattr(buy, name) is None)


def _case(decision: Decision, comparison: Comparison) -> Case:
    inputs = decision.inputs
    fixed_hours = inputs.request.workload.hours_total is not None
    return Case(comparison, resale_loss_per_year(inputs), fixed_hours, inputs.runs, open_terms(inputs))


def _speed_range(decision: Decision, speed: float, gpu: Gpu | None, given: float | None) -> Range:
    catalog, job = decision.inputs.catalog, decision.inputs.job
    index = gpu_table(catalog).index[gpu.id] if gpu else None
    if given is not None or index is None or index == job.reference_gpu:
        return Range(speed, speed, speed, "Not estimated: your own figure, or the reference GPU")
    spread = 1 + card_speeds(catalog, job.task, job.precision).error.item(index) * ERROR_TO_HALF_WIDTH
    return Range(speed, speed / spread, speed * spread, "The speed model's measured error")


def _usual_range(decision: Decision, name: str, value: float) -> Range:
    request, purchase, rental = decision.inputs.request, decision.purchase, decision.rental
    if name == "buy_speed":
        return _speed_range(decision, value, purchase and purchase.gpu, request.buy.relative_speed)
    if name == "rent_speed":
        return _speed_range(decision, value, rental and rental.gpu, request.rent.relative_speed)
    if name.endswith("_tokens_per_s"):
        side = name.partition("_")[0]
        low, high = speed_error(decision.inputs, side, getattr(decision, side).best)
        source = "The speed model's measured error" if low < high else "Not estimated: your own figure"
        return Range(value, value * low**ERROR_TO_HALF_WIDTH, value * high**ERROR_TO_HALF_WIDTH, source)
    return around(decision.inputs, name, value, like=OF_RUNS.get(name, name))


def around(inputs: Inputs, name: str, value: float, like: str) -> Range:
    """As wide as the catalog's range for the input `like`; the bundled one, if the snapshot has none."""
    like = PRICE if like == LEASE else like
    row = defaults(inputs.catalog).get(f"range.{like}") or defaults(bundled_catalog())[f"range.{like}"]
    spread = row.value if name.endswith(TREND) else row.value * value
    low, high = max(value - spread, ALL_INPUTS[name].lowest), min(value + spread, ALL_INPUTS[name].highest)
    if name == HORIZON:
        low, high = round(low), round(high)
    return Range(value, low, high, row.source)


def _refuse_ranges(inputs: Inputs, replaced: dict[str, str], when: str) -> None:
    for name, end in product(replaced, ("low", "high")):
        if getattr(inputs.request.ranges, f"{name}_{end}") is not None:
            message = f"This does not move {when}. Use ranges.{replaced[name]}_{end}."
            raise Refusal.of(f"ranges.{name}_{end}", message)


def _ranges(decision: Decision, case: Case) -> dict[str, Range]:
    replaced = {old: new for new, old in OF_RUNS.items()} if case.runs else OF_RUNS
    _refuse_ranges(decision.inputs, replaced, "for work given in this way")
    usual = {name: _usual_range(decision, name, case.value(name)) for name in INPUTS if name not in replaced}
    return with_own_ranges(decision.inputs, usual)


def with_own_ranges(inputs: Inputs, usual_ranges: dict[str, Range]) -> dict[str, Range]:
    given, ranges = inputs.request.ranges, {}
    unpaid = {LEASE: PRICE} if inputs.request.buy.lease_per_month is None else {PRICE: LEASE}
    _refuse_ranges(inputs, unpaid, "without a lease" if LEASE in unpaid else "under a lease")
    for name, usual in usual_ranges.items():
        if name in unpaid:
            continue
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


def range_json(name: str, bounds: Range) -> Json:
    value, low, high = map(int if name == HORIZON else rate, bounds[:3])
    return {
        "input": name,
        "field": ALL_INPUTS[name].field,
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
    sign = 1 if decision.verdict == "buy" else -1
    for name, bounds in _ranges(decision, case).items():
        at_low, at_high = case.savings({name: bounds.low}), case.savings({name: bounds.high})
        flips_at = flip_point(case, name, *INPUTS[name][1:])
        items.append(
            range_json(name, bounds)
            | {
                "savings_low": cents(at_low),
                "savings_high": cents(at_high),
                "lead_low": cents(sign * at_low),
                "lead_high": cents(sign * at_high),
                "verdict_low": verdict(at_low),
                "verdict_high": verdict(at_high),
                "swing": cents(abs(at_high - at_low)),
                "flips_at": flips_at if flips_at is None or name == HORIZON else rate(flips_at),
            }
        )
    return sorted(items, key=lambda item: -item["swing"])


def trends_of(inputs: Inputs, trend: Range) -> dict[str, float]:
    step = defaults(inputs.catalog)[f"range.{TREND}"].value
    return {
        "falling": trend.low if trend.low < 0 else -step,
        "flat": 0.0,
        "rising": trend.high if trend.high > 0 else step,
    }


def risk(decision: Decision) -> Json | None:
    """Seeded draws over the same ranges, and again with rents falling, flat and rising."""
    if decision.comparison is None or decision.purchase is None or decision.rental is None:
        return None
    given, case = decision.inputs.request.ranges, _case(decision, decision.comparison)
    ranges, count, seed = _ranges(decision, case), given.draws or 2000, given.seed or 0
    shares = dict(zip(INPUTS, np.random.default_rng(seed).random((len(INPUTS), count)), strict=True))
    shares["upfront_price"] = shares["hourly_price"]
    if decision.purchase.gpu == decision.rental.gpu:  # one GPU, so one error
        shares["rent_speed"], shares["rent_tokens_per_s"] = shares["buy_speed"], shares["buy_tokens_per_s"]
    draws = {name: triangular(shares[name], each.low, each.value, each.high) for name, each in ranges.items()}

    trends = trends_of(decision.inputs, ranges[TREND])
    stacked = {name: np.tile(values, 1 + len(trends)) for name, values in draws.items()}
    stacked[TREND][count:] = np.repeat(list(trends.values()), count)
    savings, *by_trend = of_draws(case.savings, stacked).reshape(-1, count)

    def buy_probability(outcomes: np.ndarray) -> float:
        return significant(float(np.mean(outcomes >= HALF_A_CENT)))

    def scenario(name: str, outcomes: np.ndarray) -> Json:
        central = case.savings({TREND: trends[name]})
        return {
            "name": name,
            TREND: significant(trends[name]),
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
        "ranges": [range_json(name, bounds) for name, bounds in ranges.items()],
        "rent_scenarios": [scenario(name, outcomes) for name, outcomes in zip(trends, by_trend, strict=True)],
    }
