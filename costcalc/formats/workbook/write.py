"""Puts the workbook together."""

import datetime
import io

from xlsxwriter import Workbook

from costcalc.formats.workbook.alternatives import write_alternatives
from costcalc.formats.workbook.calculation import Calculation, Figure
from costcalc.formats.workbook.cash_flows import FLOWS, write_cash_flows
from costcalc.formats.workbook.input_sheet import InputSheet
from costcalc.formats.workbook.inputs import Sources
from costcalc.formats.workbook.payback import CURVES, MARKS, PAYBACK, write_payback
from costcalc.formats.workbook.risk import write_risk
from costcalc.formats.workbook.schedules import SCHEDULES, write_schedules
from costcalc.formats.workbook.sheet import Book
from costcalc.formats.workbook.styles import FONT
from costcalc.formats.workbook.summary import SUMMARY, write_summary
from costcalc.formats.workbook.workings import WORKINGS, write_workings
from costcalc.inputs import wording
from costcalc.inputs.notes import Json
from costcalc.questions.decision import Decision
from pricing.gpus import gpu_table


def _reference(decision: Decision) -> str:
    if not any(side and side.gpu for side in (decision.purchase, decision.rental)):
        return "the reference setup"
    gpu = gpu_table(decision.context.catalog).rows[decision.needs.reference_gpu]
    return f"{decision.needs.reference_count:,} × {gpu.name}"


def write_workbook(decision: Decision, answer: Json) -> bytes:
    """`answer` is `full_answer(decision)`. The same answer always gives the same bytes."""
    inputs = InputSheet(Sources(decision, answer))
    gpus = Figure(
        "reference_gpus", "GPUs in the reference setup", f"={decision.needs.reference_count}", "whole"
    )
    calculation = Calculation(
        inputs.given,
        (*inputs.figures, gpus, *WORKINGS, *SUMMARY),
        (inputs.table, FLOWS, PAYBACK, CURVES, MARKS, *SCHEDULES),
    )
    out = io.BytesIO()
    with Workbook(out, {"in_memory": True, "default_format_properties": FONT}) as workbook:
        created = datetime.datetime.combine(decision.context.catalog.date, datetime.time())
        workbook.set_properties({"title": "Buy or rent GPUs?", "author": "costcalc", "created": created})
        book = Book(workbook, calculation, answer["currency"], wording.symbol(answer["currency"]))
        write_summary(book, answer, _reference(decision))
        inputs.write(book)
        write_cash_flows(book)
        write_alternatives(book, answer)
        write_risk(book, answer)
        write_workings(book, gpus)
        write_payback(book)
        write_schedules(book)
        book.name_columns()
    return out.getvalue()
