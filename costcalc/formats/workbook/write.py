"""Puts the workbook together."""

import io

from costcalc.formats.workbook.alternatives import write_alternatives
from costcalc.formats.workbook.cash_flows import write_cash_flows
from costcalc.formats.workbook.input_sheet import write_inputs
from costcalc.formats.workbook.inputs import InputCells
from costcalc.formats.workbook.payback import write_payback
from costcalc.formats.workbook.risk import write_risk
from costcalc.formats.workbook.schedules import write_schedules
from costcalc.formats.workbook.sheet import new_book
from costcalc.formats.workbook.sides import trace
from costcalc.formats.workbook.summary import write_summary
from costcalc.formats.workbook.workings import write_workings
from costcalc.inputs.notes import Json
from costcalc.options.decision import Decision

_NOTE = (
    "Change the yellow cells and the workbook follows, for the same two setups. No input moves "
    "another: after changing the horizon or the price, look at the resale value too."
)


def _reference(decision: Decision) -> str:
    if not any(side and side.gpu for side in (decision.purchase, decision.rental)):
        return "the reference setup"
    return f"{decision.inputs.job.reference_count:,} × {decision.inputs.reference.name}"


def write_workbook(decision: Decision, answer: Json) -> bytes:
    """`answer` is `full_answer(decision)`. The same answer always gives the same bytes."""
    inputs = InputCells(decision, answer)
    live = trace(decision, inputs)
    out = io.BytesIO()
    with new_book(out, "Buy or rent GPUs?", decision.inputs.catalog.date, answer["currency"]) as book:
        write_summary(book, live, answer, _reference(decision))
        write_inputs(book, inputs, _NOTE)
        write_cash_flows(book, live)
        write_alternatives(book, answer)
        write_risk(book, answer)
        write_workings(book, live, decision.inputs.job.reference_count)
        write_payback(book, live)
        write_schedules(book, live)
    return out.getvalue()
