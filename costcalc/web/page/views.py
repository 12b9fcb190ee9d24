"""The page's views: which question each asks, what it opens on, and what it shows beyond the answer."""

import dataclasses
from collections.abc import Callable, Mapping
from typing import NamedTuple

from flask import request

from costcalc.api.compare import COMPARE
from costcalc.api.fleet import FLEET, answer_log
from costcalc.api.power_limit import POWER_LIMIT
from costcalc.api.question import Question
from costcalc.api.quotes import QUOTES
from costcalc.api.rankings import RANKINGS
from costcalc.api.upgrade import UPGRADE
from costcalc.errors import Refusal
from costcalc.explain.compare import BLOCKS, full_answer
from costcalc.inputs.asked import look_up
from costcalc.inputs.notes import Json
from costcalc.questions.compare import decide
from costcalc.schemas.form import Checked
from costcalc.web.page import ranking_table
from costcalc.web.page.alternatives import offers
from costcalc.web.page.charts import compare as compare_charts
from costcalc.web.page.charts import other as other_charts
from costcalc.web.page.charts.tradeoffs import tradeoff_chart
from costcalc.web.page.examples import AT_HOME, OPENING, PRESETS, SERVED, TRAINED, example_usage
from costcalc.web.page.query import AMOUNT_FIELDS, DECIMAL, SORT, Query
from costcalc.web.page.quotes.listed import EXAMPLE
from costcalc.web.page.tokens.serving import served, serving_parts
from costcalc.web.page.tokens.training import trained, training_parts
from costcalc.web.page.tokens.work import HOURS, RUNS, TRAFFIC, Work, work_of
from costcalc.web.page.upload import forgotten, uploaded

LOG = "usage"
_WHERE = ("site.location", "currency")
_WHAT = ("workload.task", "workload.model", "workload.min_vram_gb", "workload.precision", "workload.method")


class Shown(NamedTuple):
    """A question that could be answered."""

    query: Query
    checked: Checked
    answer: Json


class View(NamedTuple):
    name: str
    path: str
    title: str
    question: Question
    example: Query
    asked_first: tuple[str, ...]  # the fields that its template places; the rest fold away
    headlines: dict[str, str]  # what its spreadsheet formula may fetch, best first, and each in words
    parts: Callable[[Shown], Json] = lambda shown: {}
    answer: Callable[[Checked], Json] | None = None  # where the page needs more than the question's
    presets: Mapping[str, Query] = {}
    goal: str = ""  # what the visitor came to do. A view without one is listed as a tool
    takes_upload: bool = False
    work: Work | None = None  # for a comparison: the kind that its template shows

    @property
    def endpoint(self) -> str:
        return f"page_{self.name}"


def _compared(checked: Checked) -> Json:
    decision = decide(look_up(checked.request))
    answer = full_answer(decision, BLOCKS)
    if decision.comparison:
        marked = [share for share in (answer["utilization"], answer["break_even"]["utilization"]) if share]
        answer["by_utilization"] = compare_charts.by_utilization(decision.comparison, marked)
    return answer


def _compare_parts(shown: Shown) -> Json:
    answer, both = shown.answer, "by_utilization" in shown.answer
    offered = {side: offers(shown.query, answer, side) for side in ("buy", "rent")}
    return {
        "cash_chart": compare_charts.cash_chart(answer, bool(shown.checked.request.finance.tax_rate)),
        "utilization_chart": both and compare_charts.utilization_chart(answer),
        "tornado": both and compare_charts.tornado(answer),
        "offers": offered,
        "tradeoff_chart": tradeoff_chart(answer, offered),
    }


def _rankings_parts(shown: Shown) -> Json:
    order = shown.query.get(SORT, "rank")
    return {"order": order, "rows": ranking_table.in_order(shown.answer["items"], order)}


def _power_parts(shown: Shown) -> Json:
    return {
        "charts": other_charts.limit_charts(shown.answer, shown.checked.request.site.circuit_w),
        "best": other_charts.fitting(shown.answer),
        "points": other_charts.listed_points(shown.answer),
    }


def _fleet(checked: Checked) -> Json:
    if log := uploaded(LOG):
        # The form's blank currency reads USD, so a bill in another must not change what the boxes mean.
        checked = checked._replace(
            request=checked.request._replace(currency=checked.request.currency or "USD")
        )
        return answer_log(checked, log.file, request.values.get(DECIMAL) or None)
    if errors := forgotten(LOG):
        raise Refusal(errors)
    return FLEET.answer(checked._replace(given=checked.given | {"usage": example_usage()}))


def _fleet_parts(shown: Shown) -> Json:
    return {
        "demand_chart": other_charts.demand_chart(shown.answer),
        "cost_chart": other_charts.fleet_cost_chart(shown.answer),
        "curve": other_charts.thinned_curve(shown.answer, 24),
    }


COMPARE_VIEW = View(
    "compare",
    "/",
    "Buy or rent",
    COMPARE,
    OPENING,
    (
        *_WHAT,
        *AMOUNT_FIELDS,
        "workload.reference_gpu",
        "workload.gpu_count",
        "buy.budget",
        *_WHERE,
        "include",
    ),
    {
        "savings": "what buying saves",
        "buy.total": "the total of buying",
        "rent.total": "the total of renting",
    },
    _compare_parts,
    _compared,
    PRESETS,
    "Use GPUs for some hours",
    work=HOURS,
)
HOME_VIEW = COMPARE_VIEW._replace(
    name="home",
    path="/home",
    title="A machine for a model",
    example=AT_HOME["A mid-sized one"],
    asked_first=(
        "workload.model",
        "workload.precision",
        *AMOUNT_FIELDS,
        "buy.budget",
        "buy.host_price",
        "workload.context_tokens",
        *_WHERE,
        "include",
    ),
    presets=AT_HOME,
    goal="Run a model at home",
)
SERVE_VIEW = View(
    "serve",
    "/serve",
    "Serve a model",
    COMPARE,
    SERVED["A small assistant"],
    (
        *("workload.model", "workload.precision", *TRAFFIC.amounts, "workload.use", "api.model"),
        *("workload.input_tokens", "workload.output_tokens", "workload.peak_factor"),
        *("workload.min_tokens_per_s", "workload.spare_replicas"),
        *("buy.capacity_requests_per_s", "rent.capacity_requests_per_s", *_WHERE, "include"),
    ),
    {
        "break_even.requests_per_day": "the traffic at which GPUs match the API",
        "api.total": "the total of the API",
        **COMPARE_VIEW.headlines,
    },
    lambda shown: serving_parts(shown.query, shown.answer),
    served,
    SERVED,
    "Serve a model to users",
    work=TRAFFIC,
)
TRAIN_VIEW = View(
    "train",
    "/train",
    "Train a model",
    COMPARE,
    TRAINED["Fine-tune every quarter"],
    (
        *("workload.model", "workload.method", *RUNS.amounts, "workload.deadline_days", "workload.runs"),
        *("workload.parameters_b", "workload.context_tokens", "buy.budget"),
        *("buy.tokens_per_s", "rent.tokens_per_s", *_WHERE, "include"),
    ),
    COMPARE_VIEW.headlines,
    lambda shown: training_parts(shown.query, shown.answer),
    trained,
    TRAINED,
    "Train a model",
    work=RUNS,
)
RANKINGS_VIEW = View(
    "rankings",
    "/rankings",
    "Best value",
    RANKINGS,
    {},
    (*_WHAT, *AMOUNT_FIELDS, "metric", "buy.condition", "buy.budget", *_WHERE),
    {"items.0.gpu": "the best GPU"},
    _rankings_parts,
)
POWER_VIEW = View(
    "power_limit",
    "/power-limit",
    "Power limits",
    POWER_LIMIT,
    {"buy.gpu": "rtx-3090", "buy.gpu_count": "4", "site.circuit_w": "1440"},
    (
        "buy.gpu",
        "buy.gpu_count",
        "buy.power_limit_w",
        "site.circuit_w",
        "workload.task",
        *AMOUNT_FIELDS,
        *_WHERE,
    ),
    {
        "best.circuit.limit_w": "the highest limit that fits the circuit",
        "layouts.0.limit_w": "the limit of the fastest layout that fits",
        "best.cost.limit_w": "the limit with the cheapest work",
        "best.energy.limit_w": "the limit with the least energy",
    },
    _power_parts,
)
FLEET_VIEW = View(
    "fleet",
    "/fleet",
    "How many to own",
    dataclasses.replace(FLEET, answer=_fleet),
    {},
    (
        LOG,
        "workload.reference_gpu",
        "buy.gpu",
        "buy.gpu_count",
        "buy.system_price",
        *("rent.hourly_price", "rent.gpu_count"),
        *("rent.plans", "rent.reserved_hourly_price", "rent.reserved_gpu_count", "rent.reserved_months"),
        *_WHERE,
    ),
    {},
    _fleet_parts,
    goal="Size a fleet",
    takes_upload=True,
)
QUOTES_VIEW = View(
    "quotes",
    "/quotes",
    "Which quote is best",
    QUOTES,
    EXAMPLE.query,
    ("quotes", *AMOUNT_FIELDS, "finance.horizon_months", "finance.discount_rate", *_WHERE),
    {},
    goal="Compare quotes",
    takes_upload=True,
)
UPGRADE_VIEW = View(
    "upgrade",
    "/upgrade",
    "Upgrade",
    UPGRADE,
    {"upgrade.owned_gpu": "rtx-3090", "workload.hours_per_week": "60"},
    (
        *("upgrade.owned_gpu", "upgrade.owned_gpu_count", "upgrade.sale_price", "buy.gpu", "workload.task"),
        *AMOUNT_FIELDS,
        *_WHERE,
    ),
    {"savings": "what replacing saves"},
)
VIEWS = (
    COMPARE_VIEW,
    HOME_VIEW,
    SERVE_VIEW,
    TRAIN_VIEW,
    QUOTES_VIEW,
    FLEET_VIEW,
    RANKINGS_VIEW,
    POWER_VIEW,
    UPGRADE_VIEW,
)


def view_for(view: View, query: Query) -> View:
    """A comparison is shown by the view for its kind of work, whichever one its link leads to."""
    work = view.work and work_of(query)
    return view if work in (None, view.work) else next(each for each in VIEWS if each.work is work)
