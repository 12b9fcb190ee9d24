"""Puts the workbook together."""

import io

from costcalc.formats.workbook.alternatives import write_alternatives
from costcalc.formats.workbook.calculation import Figure
from costcalc.formats.workbook.cash_flows import write_cash_flows
from costcalc.formats.workbook.input_sheet import write_inputs
from costcalc.formats.workbook.inputs import InputCells
from costcalc.formats.workbook.payback import write_payback
from costcalc.formats.workbook.risk import write_risk
from costcalc.formats.workbook.schedules import utilization_schedules, write_schedules
from costcalc.formats.workbook.serving import schedules, summary, traced
from costcalc.formats.workbook.sheet import new_book
from costcalc.formats.workbook.sides import trace
from costcalc.formats.workbook.summary import page_of_hours, write_summary
from costcalc.formats.workbook.workings import VERDICT, write_workings
from costcalc.inputs import wording
from costcalc.inputs.notes import Json
from costcalc.options.decision import Decision

_NOTE = (
    "Change the yellow cells and the workbook follows, for the same two setups. No input moves "
    "another: after changing the horizon or the price, look at the resale value too."
)
_SERVING_NOTE = (
    "Change the yellow cells and the workbook follows. Prices and power are for one setup. No input moves "
    "another: after changing the tokens or the speed, look at the capacities too."
)


def _reference(decision: Decision) -> str:
    if not any(side and side.gpu for side in (decision.purchase, decision.rental)):
        return "the reference setup"
    return f"{decision.inputs.job.reference_count:,} × {decision.inputs.reference.name}"


def write_workbook(decision: Decision, answer: Json) -> bytes:
    """`answer` is `full_answer(decision)`. The same answer always gives the same bytes."""
    inputs, symbol = InputCells(decision, answer), wording.symbol(answer["currency"])
    if traffic := decision.contest is not None:
        live, note = traced.trace_serving(decision, inputs), _SERVING_NOTE
        page, tables = summary.page_of_traffic(decision, answer, symbol), schedules.of_traffic(decision, live)
        given, verdict = traced.setup_sizes(decision), schedules.VERDICT
    else:
        live, note = trace(decision, inputs), _NOTE
        page, tables = page_of_hours(answer, symbol, _reference(decision)), utilization_schedules(live)
        count = decision.inputs.job.reference_count
        given = [Figure("reference_gpus", "GPUs in the reference setup", f"={count}", "whole")]
        verdict = [VERDICT]
    out = io.BytesIO()
    with new_book(out, page.title, decision.inputs.catalog.date, answer["currency"]) as book:
        write_summary(book, live, answer, page)
        write_inputs(book, inputs, note)
        write_cash_flows(book, live)
        write_alternatives(book, answer, traffic=traffic)
        write_risk(book, answer, traffic=traffic)
        write_workings(book, live, given, verdict)
        write_payback(book, live)
        write_schedules(book, live, tables)
    return out.getvalue()
