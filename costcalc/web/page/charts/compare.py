"""The charts of a buy-or-rent answer."""

import math
from typing import NamedTuple

import numpy as np

from costcalc.inputs import wording
from costcalc.inputs.notes import Json
from costcalc.model.comparison import Comparison
from costcalc.model.units import DAYS_PER_MONTH
from costcalc.web.page import figures
from costcalc.web.page.charts.plot import Chart, Point, money_axis, spanning

_SIDES = {"buy": "Buy", "rent": "Rent"}
_UTILIZATION_STEPS = 100


class Bar(NamedTuple):
    """A stretch of savings, in percent of the plot."""

    left: float
    width: float
    verdict: str


class Tornado(NamedTuple):
    zero: float
    now: float
    rows: list[tuple[Json, list[Bar]]]


def by_utilization(comparison: Comparison, marked: list[float]) -> list[Json]:
    """The totals of the answer's two setups, were they used more or less."""
    shares = np.union1d(np.arange(_UTILIZATION_STEPS + 1) / _UTILIZATION_STEPS, marked)
    varied = comparison.at_utilization(shares)
    totals = zip(shares.tolist(), varied.buy_total().tolist(), varied.rent_total().tolist(), strict=True)
    return [{"utilization": share, "buy": buy, "rent": rent} for share, buy, rent in totals]


def _spending(answer: Json, side: str) -> list[Point]:
    points: list[Point] = [(each["month"], each[side]) for each in answer["timeline"]]
    last = answer["horizon_months"]
    if side == "buy" and answer["buy"]["costs"]["resale"] and last > 1:
        # The resale comes in on the last day, not over the last month.
        earlier, latest = (answer["timeline"][month]["buy"] for month in (last - 2, last - 1))
        points.insert(last, (last, 2 * latest - earlier))
    return points


def cash_chart(answer: Json, taxed: bool) -> Chart:
    lines = {side: _spending(answer, side) for side in _SIDES if answer[side]}
    last, days = answer["timeline"][-1]["month"], answer["break_even"]["days"]
    step = next((step for step in (1, 3, 6) if last <= 6 * step), 12 * math.ceil(last / 72))
    chart = Chart(
        spanning(0, last, figures.number, step),
        "Months",
        money_axis((spent or 0 for points in lines.values() for _, spent in points), answer["currency"]),
    )
    for side, points in lines.items():
        chart.add_line(side, _SIDES[side], points)
    if days is not None and (month := days / DAYS_PER_MONTH) <= last:
        spent = float(np.interp(month, range(last + 1), [each["rent"] for each in answer["timeline"]]))
        label = f"Break-even{' before tax' * taxed}: {wording.days(days)}"
        chart.add_marker(label, month, [] if taxed else [spent])
    return chart


def utilization_chart(answer: Json) -> Chart:
    here, even = answer["utilization"], answer["break_even"]["utilization"]
    # Far-off use would squeeze both marks into a corner.
    widest = next((share for share in (0.25, 0.5) if even and share >= 1.5 * max(here, even)), 1.0)
    rows = [row for row in answer["by_utilization"] if row["utilization"] <= widest]
    chart = Chart(
        spanning(0, widest, figures.percent, widest / 5),
        "Share of the time busy",
        money_axis((row[side] for row in rows for side in _SIDES), answer["currency"]),
    )
    for side, label in _SIDES.items():
        chart.add_line(side, label, ((row["utilization"], row[side]) for row in rows))
    if even is not None:
        total = next(row["buy"] for row in rows if row["utilization"] == even)
        chart.add_marker(f"Break-even: {figures.percent(even)}", even, [total])
    chart.add_marker(
        f"You are here: {figures.percent(here)}", here, [answer[side]["total"] for side in _SIDES]
    )
    return chart


def tornado(answer: Json) -> Tornado:
    swings = [each for each in answer["sensitivity"] if each["swing"] >= 0.5]
    ends = [0, answer["savings"], *(each[f"savings_{end}"] for each in swings for end in ("low", "high"))]
    axis = spanning(min(ends), max(ends), str)

    def bars(swing: Json) -> list[Bar]:
        least, most = sorted((swing["savings_low"], swing["savings_high"]))
        stretches = (("rent", least, min(most, 0)), ("buy", max(least, 0), most))
        return [
            Bar(axis.at(start), round(axis.at(end) - axis.at(start), 2), verdict)
            for verdict, start, end in stretches
            if end > start
        ]

    return Tornado(axis.at(0), axis.at(answer["savings"]), [(each, bars(each)) for each in swings])
