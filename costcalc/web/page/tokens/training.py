"""Training a model: days against cost, for the setups that could do the run."""

from costcalc.explain.compare import full_answer
from costcalc.inputs import wording
from costcalc.inputs.asked import look_up
from costcalc.inputs.notes import Json
from costcalc.questions.compare import decide
from costcalc.schemas.form import Checked
from costcalc.web.page import figures
from costcalc.web.page.alternatives import offers
from costcalc.web.page.charts import compare as compare_charts
from costcalc.web.page.charts.plot import by_ratio
from costcalc.web.page.charts.tradeoffs import setups_chart
from costcalc.web.page.query import Query

_MOST_POINTS = 7  # of one side, whose search can find a hundred
_APART = 1.35  # the least ratio of two points' days
_LATEST = 3  # times the deadline


def trained(checked: Checked) -> Json:
    decision = decide(look_up(checked.request))
    answer, runs = full_answer(decision, ("sensitivity", "risk", "tradeoffs")), decision.inputs.runs
    assert runs is not None
    return answer | {"deadline_days": runs.deadline_days, "runs": runs.count}


def _spaced(slowest_first: list[Json]) -> list[Json]:
    kept = slowest_first[:1]
    for side in slowest_first:
        if side["run_days"] * _APART <= kept[-1]["run_days"]:
            kept.append(side)
    return kept


def near_the_deadline(slowest_first: list[Json], deadline_days: float) -> list[Json]:
    """The cheapest that is in time, some faster ones, and the nearest that are late."""
    late = [side for side in slowest_first if side["run_days"] > deadline_days]
    in_time = slowest_first[len(late) :]
    late = [side for side in late if side["run_days"] <= _LATEST * deadline_days]
    return [*_spaced(late), *_spaced(in_time)[:_MOST_POINTS]]


def training_parts(query: Query, answer: Json) -> Json:
    deadline = answer["deadline_days"]
    offered = {side: offers(query, answer, side) for side in ("buy", "rent")}
    offered = {
        side: found._replace(tradeoffs=near_the_deadline(found.tradeoffs, deadline))
        for side, found in offered.items()
    }
    chart = setups_chart(
        answer,
        offered,
        "run_days",
        "Days for one run",
        lambda days: by_ratio([*days, deadline], figures.number),
    )
    chart.add_marker(f"Deadline: {wording.counted(deadline, 'day')}", deadline)
    return {
        "offers": offered,
        "tradeoff_chart": chart,
        "tornado": answer["savings"] is not None and compare_charts.tornado(answer),
    }
