"""Buy or rent."""

from costcalc.api.question import ASSUMPTION_COLUMNS, XLSX, Export, Question
from costcalc.explain.compare import BLOCKS, full_answer
from costcalc.formats.cells import Columns, under
from costcalc.inputs.asked import look_up
from costcalc.inputs.fields import Choice, Several
from costcalc.inputs.notes import Json
from costcalc.inputs.request import RANGES, REQUEST, TRAFFIC
from costcalc.model.terms import BUY_LINES, RENT_LINES
from costcalc.questions.compare import compare, decide
from costcalc.schemas.compare_answer import CompareAnswer
from costcalc.schemas.form import Checked, Form
from costcalc.schemas.rules import CONSISTENT, hours_or_traffic

FIRST_COLUMNS = (
    "verdict",
    "savings",
    "buy.total",
    "rent.total",
    *under("break_even", "days busy_hours utilization hourly_price"),
    "currency",
    "horizon_months",
    "internal_rate_of_return",
    *under("buy", "gpu gpu_count condition relative_speed power_w per_gpu_hour carbon_kg"),
    *under("buy.costs", "purchase electricity upkeep colocation overflow resale tax"),
    *under("rent", "provider instance region plan gpu gpu_count relative_speed hourly_price"),
    *under("rent", "per_gpu_hour carbon_kg"),
    *under("rent.costs", "compute upfront storage egress tax"),
    *under("typical_rent", "hourly_price total verdict"),
    "summary",
    "warnings",
    "catalog.id",
)
_OF_REPLICAS = "replicas gpus_per_replica capacity_requests_per_s per_million_tokens"
# Columns of later releases, in the order in which they came. A cost line that is not listed yet comes last.
_ADDED_SINCE = (
    *("buy.price_count", "rent.price_count", "buy.machine", "buy.machine_count"),
    *under("buy", "tokens_per_s run_days"),
    *under("rent", "tokens_per_s run_days"),
    *under("api", "total provider model input_price cached_input_price output_price per_million_tokens"),
    *under("api.costs", "input cached_input output tax"),
    "break_even.requests_per_day",
    *under("buy", _OF_REPLICAS),
    *under("rent", _OF_REPLICAS),
)
_LINES = (*(f"buy.costs.{line}" for line in BUY_LINES), *(f"rent.costs.{line}" for line in RENT_LINES))
HEADLINE = Columns(tuple(dict.fromkeys((*FIRST_COLUMNS, *_ADDED_SINCE, *_LINES))))

_SIDE = ("gpu", "gpu_count", "relative_speed", "total", "per_gpu_hour", "currency", "source", "date")
_TABLES = {
    "answer": HEADLINE,
    "assumptions": ASSUMPTION_COLUMNS,
    "buy_alternatives": Columns(
        (*_SIDE, "condition", "costs.purchase", "power_w", *_OF_REPLICAS.split()), "alternatives.buy"
    ),
    "rent_alternatives": Columns(
        (*_SIDE, "provider", "instance", "region", "plan", "hourly_price", *_OF_REPLICAS.split()),
        "alternatives.rent",
    ),
    "timeline": Columns(("month", "buy", "rent", "currency", "api"), "timeline"),
    "sensitivity": Columns(
        (
            *(
                "field",
                "value",
                "low",
                "high",
                "savings_low",
                "savings_high",
                "swing",
                "flips_at",
                "currency",
            ),
            *("lead_low", "lead_high", "verdict_low", "verdict_high"),
        ),
        "sensitivity",
    ),
    "buy_tradeoffs": Columns(
        (*_SIDE, "condition", "machine", "machine_count", "costs.purchase", "run_days"), "tradeoffs.buy"
    ),
    "rent_tradeoffs": Columns(
        (*_SIDE, "provider", "instance", "plan", "hourly_price", "run_days"), "tradeoffs.rent"
    ),
    "api_alternatives": Columns(
        (
            *("provider", "model", "input_price", "cached_input_price", "output_price"),
            *("total", "per_million_tokens", "currency", "source", "date"),
        ),
        "alternatives.api",
    ),
}


def _answer(checked: Checked) -> Json:
    return compare(checked.request, checked.given.get("include", ()))


def answer_with_workbook(checked: Checked) -> tuple[Json, bytes]:
    from costcalc.formats.workbook import write_workbook  # only now, so that other answers start sooner

    decision = decide(look_up(checked.request))
    answer = full_answer(decision, checked.given.get("include", ()))
    return answer, write_workbook(decision, answer)


_WORKBOOK = Export(XLSX, "A workbook of live formulas.", lambda checked: answer_with_workbook(checked)[1])

COMPARE = Question(
    name="compare",
    path="/v1/compare",
    summary="Buy or rent: the cheapest setup on each side, the verdict, and where they break even",
    form=Form(
        {
            **REQUEST,
            **TRAFFIC,
            **RANGES,
            "include": Several(Choice("Include", "Blocks to add to the answer.", tuple(BLOCKS))),
        },
        (hours_or_traffic, *CONSISTENT),
    ),
    answer=_answer,
    response=CompareAnswer,
    tables=_TABLES,
    exports={"xlsx": _WORKBOOK},
    example={"workload.hours_per_week": 30, "workload.min_vram_gb": 24, "site.location": "US-CA"},
)
