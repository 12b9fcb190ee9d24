"""Buy or rent."""

from costcalc.api.question import ASSUMPTION_COLUMNS, XLSX, Export, Question
from costcalc.explain.compare import BLOCKS, full_answer
from costcalc.formats.cells import Columns, under
from costcalc.inputs.asked import look_up
from costcalc.inputs.fields import Choice, Several
from costcalc.inputs.notes import Json
from costcalc.inputs.request import RANGES, REQUEST
from costcalc.model.terms import BUY_LINES, RENT_LINES
from costcalc.questions.compare import compare, decide
from costcalc.schemas.compare_answer import CompareAnswer
from costcalc.schemas.form import Checked, Form
from costcalc.schemas.rules import CONSISTENT, some_amount_of_work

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
# Released ones are listed, in order. A cost line that is not listed yet comes last.
_RELEASED_SINCE: tuple[str, ...] = ()
_LINES = (*(f"buy.costs.{line}" for line in BUY_LINES), *(f"rent.costs.{line}" for line in RENT_LINES))
HEADLINE = Columns(tuple(dict.fromkeys((*FIRST_COLUMNS, *_RELEASED_SINCE, *_LINES))))

_SIDE = ("gpu", "gpu_count", "relative_speed", "total", "per_gpu_hour", "currency", "source", "date")
_TABLES = {
    "answer": HEADLINE,
    "assumptions": ASSUMPTION_COLUMNS,
    "buy_alternatives": Columns((*_SIDE, "condition", "costs.purchase", "power_w"), "alternatives.buy"),
    "rent_alternatives": Columns(
        (*_SIDE, "provider", "instance", "region", "plan", "hourly_price"), "alternatives.rent"
    ),
    "timeline": Columns(("month", "buy", "rent", "currency"), "timeline"),
    "sensitivity": Columns(
        ("field", "value", "low", "high", "savings_low", "savings_high", "swing", "flips_at", "currency"),
        "sensitivity",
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
            **RANGES,
            "include": Several(Choice("Include", "Blocks to add to the answer.", tuple(BLOCKS))),
        },
        (some_amount_of_work, *CONSISTENT),
    ),
    answer=_answer,
    response=CompareAnswer,
    tables=_TABLES,
    exports={"xlsx": _WORKBOOK},
    example={"workload.hours_per_week": 30, "workload.min_vram_gb": 24, "site.location": "US-CA"},
)
