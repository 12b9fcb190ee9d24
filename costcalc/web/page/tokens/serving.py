"""Serving a model: the three sides' cost against traffic, and what to measure."""

import numpy as np

from costcalc.api.compare import COMPARE
from costcalc.explain.compare import full_answer
from costcalc.explain.traffic.summary import requests
from costcalc.explain.traffic.warnings import bench_command
from costcalc.inputs.asked import look_up
from costcalc.inputs.notes import Json
from costcalc.model.contest import API, BUY, RENT, Contest, equal_traffic
from costcalc.options.decision import Decision
from costcalc.options.traffic import rating
from costcalc.questions.compare import decide
from costcalc.schemas.form import Checked
from costcalc.web.page import figures, labels
from costcalc.web.page.alternatives import offers
from costcalc.web.page.charts.plot import Chart, by_ratio
from costcalc.web.page.edits import answer_or_none
from costcalc.web.page.query import Query, without

_MARGIN = 8  # times less and more traffic than any that is marked
_STEPS = 240
_MOST_OTHER_APIS = 5
_CROSSINGS = {BUY: "Buying", RENT: "Renting"}


def _crossings(contest: Contest) -> dict[str, float]:
    """The requests a day at which each side's GPUs first match the API."""
    if API not in contest.sides:
        return {}
    api_total = float(contest.total(API))
    found = {side: equal_traffic(contest, side, api_total) for side in _CROSSINGS if side in contest.sides}
    return {side: per_day for side, per_day in found.items() if per_day and per_day >= 1}


_TO_MEASURE = ("close_call", "measure_first")


def _by_traffic(contest: Contest, marked: list[float]) -> list[Json]:
    """A month's cost of the answer's setups, as many of them as each traffic needs."""
    per_day = np.union1d(np.geomspace(min(marked) / _MARGIN, max(marked) * _MARGIN, _STEPS), marked)
    varied, months = contest.at_traffic(per_day), contest.finance.horizon_months
    monthly = {side: np.broadcast_to(varied.total(side) / months, per_day.shape) for side in contest.sides}
    return [
        {"requests_per_day": each} | {side: costs.item(place) for side, costs in monthly.items()}
        for place, each in enumerate(per_day.tolist())
    ]


def _to_measure(decision: Decision, contest: Contest, answer: Json) -> dict[str, Json]:
    """The sides whose measurement the answer asks for, each with its command."""
    advice = " ".join(each["message"] for each in answer["warnings"] if each["code"] in _TO_MEASURE)
    return {
        side: rated._asdict() | {"command": bench_command(contest.demand, rated.batch_size)}
        for side, option in ((RENT, decision.rental), (BUY, decision.purchase))
        if option
        and f"{side}.capacity_requests_per_s" in advice
        and (rated := rating(decision.inputs, side, option))
    }


def served(checked: Checked) -> Json:
    decision = decide(look_up(checked.request))
    answer, contest = full_answer(decision, ("sensitivity", "risk")), decision.contest
    assert contest is not None
    here, crossings = float(contest.demand.requests_per_day), _crossings(contest)
    return answer | {
        "requests_per_day": here,
        "crossings": crossings,
        "by_traffic": _by_traffic(contest, [here, *crossings.values()]),
        "to_measure": _to_measure(decision, contest, answer),
        "ms_per_token": 1000 / contest.demand.min_tokens_per_s,
    }


def _traffic_chart(answer: Json) -> Chart:
    rows = {row["requests_per_day"]: row for row in answer["by_traffic"]}
    sides, here = [side for side in labels.SIDES if answer[side]], answer["requests_per_day"]
    costs = [row[side] for row in rows.values() for side in sides]
    chart = Chart(
        by_ratio(list(rows), figures.short),
        "Requests a day",
        by_ratio(costs, lambda cost: figures.short_money(cost, answer["currency"])),
    )
    for side in sides:
        chart.add_line(side, labels.SIDES[side], ((per_day, row[side]) for per_day, row in rows.items()))
    chart.add_marker(f"You: {figures.short(here)}", here, [rows[here][side] for side in sides])
    for side, per_day in answer["crossings"].items():
        chart.add_marker(f"{_CROSSINGS[side]} = API: {requests(per_day)}", per_day, [rows[per_day][API]])
    return chart


def _other_apis(query: Query, answer: Json) -> list[Json]:
    """Whoever has picked one provider wants to be able to pick the next."""
    searched, current = answer, (answer[API] or {}).get("provider")
    if not answer["alternatives"][API] and "api.providers" in query:
        searched = answer_or_none(COMPARE, without(query, "api.providers")) or answer
    apis = filter(None, (searched[API], *searched["alternatives"][API]))
    others = [api for api in apis if api["provider"] != current]
    return sorted(others, key=lambda api: api["total"])[:_MOST_OTHER_APIS]


def serving_parts(query: Query, answer: Json) -> Json:
    marked = (answer["requests_per_day"], *answer["crossings"].values())
    return {
        "traffic_chart": _traffic_chart(answer),
        "traffic_rows": [
            row
            for place, row in enumerate(answer["by_traffic"])
            if place % (_STEPS // 8) == 0 or row["requests_per_day"] in marked
        ],
        "offers": {side: offers(query, answer, side) for side in (RENT, BUY)},
        "other_apis": _other_apis(query, answer),
        "requests": requests,
    }
