"""Puts the workbook of quotes together."""

import io

from costcalc.formats.workbook.input_sheet import write_inputs
from costcalc.formats.workbook.quotes.bargaining import write_bargaining
from costcalc.formats.workbook.quotes.summary import HOURS, RUNS, TRAFFIC, write_summary
from costcalc.formats.workbook.quotes.terms import write_sources, write_terms
from costcalc.formats.workbook.quotes.traced import trace_quotes
from costcalc.formats.workbook.quotes.workings import write_months, write_ranking, write_workings
from costcalc.formats.workbook.sheet import new_book
from costcalc.inputs import wording
from costcalc.inputs.notes import Json
from costcalc.options.quotes.desk import Desk

# Each quote has its own columns of cash, so they are not as long as a horizon can be.
_MONTHS, _MONTHS_OF_MANY, _MANY_QUOTES = 120, 60, 50
_NOTE = "These hold for every quote. Change the yellow cells, and the quotes are ranked again."


def write_quotes(desk: Desk, answer: Json) -> bytes:
    """`answer` is `quotes_answer(desk)`."""
    live, inputs, out = trace_quotes(desk, answer), desk.ranked[0].inputs, io.BytesIO()
    least_months = _MONTHS_OF_MANY if len(live.quotes) > _MANY_QUOTES else _MONTHS
    last_month = max(least_months, *(quote.paid_months for quote in live.quotes))
    reference = wording.setup(inputs.job.reference_count, inputs.reference.name)
    named = any(item["gpu"] for item in answer["items"])
    work = TRAFFIC if inputs.traffic else RUNS if inputs.runs else HOURS
    with new_book(out, "Quotes", inputs.catalog.date, answer["currency"]) as book:
        write_summary(book, live, answer, work, reference if named else "any of the setups")
        write_inputs(book, live.shared, _NOTE)
        write_terms(book, live, last_month)
        write_bargaining(book, answer)
        write_sources(book, live)
        write_months(book, live, last_month)
        write_workings(book, live, inputs.job.reference_count)
        write_ranking(book, live)
    return out.getvalue()
