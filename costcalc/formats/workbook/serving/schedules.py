"""The verdict among three sides: as it stands, at other traffic, and within the speed model's error."""

from collections.abc import Callable

from costcalc.formats.workbook.calculation import Column, Figure
from costcalc.formats.workbook.schedules import Schedule, equal_at, what_if
from costcalc.formats.workbook.serving.traced import setups_of
from costcalc.formats.workbook.sides import Live
from costcalc.model.contest import SIDES
from costcalc.model.units import HALF_A_CENT
from costcalc.options.decision import Decision
from costcalc.options.traffic import capacities_within_error, rating

TOTALS = ",".join(f"{side}_total" for side in SIDES)
_TIMES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1, 1.5, 2, 3, 5, 10, 20, 50, 100)


def _winner(total: Callable[[str], str]) -> str:
    """A missing side's total is a text, which MIN passes over."""
    lowest, formula = f"MIN({','.join(map(total, SIDES))})", f'"{SIDES[-1]}"'
    for side in reversed(SIDES[:-1]):
        formula = f'IF(AND(can_{side}=1,N({total(side)})-{lowest}<{HALF_A_CENT}),"{side}",{formula})'
    return f'=IF(invalid_inputs>0,"none",{formula})'


VERDICT = [
    Figure(
        "setup_price", "Break-even hourly price of one setup", equal_at("prices", "hourly_price"), "price"
    ),
    Figure(
        "verdict",
        "Verdict",
        _winner("{}_total".format),
        "plain",
        "The lowest total wins. A tie, to the cent, goes to the API, then to renting.",
    ),
    Figure(
        "close_call",
        "Another side wins within the speed model's error",
        "=IF(COUNTIF(errors_verdict,verdict)<COUNT(errors_buy_capacity),1,0)",
        "whole",
        "1 is yes. See Schedules.",
    ),
]


def _verdicts(live: Live, *varied: Column) -> list[Column]:
    """What is varied, the totals and their verdict, and then the steps in between."""
    steps = what_if(live, *varied)[len(varied) : -1]
    moved = {step.key for step in steps}
    sums = {key: f"[{key}_sum]" if f"{key}_sum" in moved else f"{key}_sum" for key in SIDES}
    return [
        *varied,
        *(Column(key, heading, f'=IF(can_{key}=1,{sums[key]},"n/a")') for key, heading, *_ in live.sides),
        Column("verdict", "Verdict", _winner("[{}]".format), "plain"),
        *steps,
    ]


def _capacities(decision: Decision) -> list[Column]:
    """A capacity that was typed counts as measured, and has no error."""
    found = {side: each for side, each in setups_of(decision).items() if each}
    ratings = {side: rated for side, each in found.items() if (rated := rating(decision.inputs, side, each))}

    def tried(side: str, case: dict[str, float]) -> str:
        cell = f"N({side}_capacity)"
        return (
            f"=IF({cell}={found[side].speed:.15G},{case[side]:.15G},{cell})" if side in case else f"={cell}"
        )

    cases = capacities_within_error(decision, ratings)
    return [
        Column(f"{side}_capacity", f"Capacity, to {side}", [tried(side, case) for case in cases], "factor")
        for side in setups_of(decision)
    ]


def of_traffic(decision: Decision, live: Live) -> list[Schedule]:
    traffic = Column(
        "requests_per_day", "Requests a day", [f"={n:g}*requests_per_day" for n in _TIMES], "whole"
    )
    capacities = _capacities(decision)
    return [
        Schedule(
            "volumes",
            "The totals at other traffic",
            "From a hundredth of your traffic to a hundred times it, on as many of these setups as it takes.",
            len(_TIMES),
            _verdicts(live, traffic),
        ),
        Schedule(
            "errors",
            "The totals within the speed model's error",
            "From the low to the high estimate of each capacity. One that you give counts as measured.",
            len(capacities[0].cells),
            _verdicts(live, *capacities),
        ),
    ]
