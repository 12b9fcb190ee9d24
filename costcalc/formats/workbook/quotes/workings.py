"""The sheets between the inputs and the results: amounts, monthly cash, and the ranking."""

import re
from collections.abc import Iterator
from functools import partial

from costcalc.formats.workbook.calculation import Column, Figure, Table
from costcalc.formats.workbook.cash_flows import DISCOUNT, PRICE_YEAR, cash_columns, credited, timing_columns
from costcalc.formats.workbook.quotes.columns import Columns
from costcalc.formats.workbook.quotes.traced import LiveDesk, LiveQuote
from costcalc.formats.workbook.schedules import WRITE_OFFS, YEARS
from costcalc.formats.workbook.sheet import Book, Sheet

_TOP = 5
_CHECKS = (
    Figure("can_buy", "The site's figures are needed", "=1", "whole"),
    Figure(
        "invalid_inputs",
        "Inputs and quotes that are invalid",
        '=COUNTIF(inputs_status,"invalid")+COUNT(ranking_place)-COUNTIF(ranking_status,"ok")',
        "whole",
    ),
    Figure(
        "changed_inputs",
        "Inputs and totals that changed",
        '=COUNTIF(inputs_status,"changed")+SUM(ranking_changed)',
        "whole",
    ),
)
# Totals are compared to the cent, and a tie goes to the quote that stands further left.
_RANK = "=SUMPRODUCT((ranking_cents<[cents])+(ranking_cents=[cents])*(ranking_place<=[place]))"


def _step(label: str, quote: LiveQuote) -> Figure | None:
    return next((step for step in quote.side.steps if step.label == label), None)


def write_workings(book: Book, desk: LiveDesk, reference_count: int) -> None:
    sheet = Columns(book, "Workings", desk.quotes)
    sheet.title("Workings", f"Money is in {book.currency}, at today's prices and before tax.")
    sheet.names()
    for label in dict.fromkeys(step.label for quote in desk.quotes for step in quote.side.steps):
        sheet.figures(label, partial(_step, label))
    sheet.section("Shared")
    gpus = Figure("reference_gpus", "GPUs in the reference setup", f"={reference_count}", "whole")
    for row, figure in enumerate((gpus, *desk.work, *_CHECKS), sheet.row):
        sheet.put(row, 0, figure.label, "row wrap")
        sheet.figure(row, 1, figure, "row")


def _cash(quote: LiveQuote) -> Iterator[Column]:
    """Each line's timing stands in its own formula: columns of their own would treble the sheet."""
    timings = {f"[{each.key}]": f"({each.content(0)[1:]})" for each in timing_columns(quote.side, quote.live)}

    def spelt_out(formula: str) -> str:
        return re.sub(r"\[\w+\]", lambda cell: timings.get(cell[0], cell[0]), formula)

    used = credited(quote.side, quote.live, "")[1:] if quote.side.takes_credits else ()
    for column in (*cash_columns(quote.side, quote.live), *used):
        heading = "Cash" if column.key == quote.key else column.heading
        yield column._replace(heading=heading, cells=[spelt_out(column.content(row)) for row in (0, 1)])


def write_months(book: Book, desk: LiveDesk, last_month: int) -> None:
    time = [
        Column("month", "Month", range(last_month + 1), "whole"),
        Column("year", "Year", "=INT(([month]+11)/12)", "whole"),
        DISCOUNT,
        PRICE_YEAR,
    ]
    groups = [(quote, [*_cash(quote)]) for quote in desk.quotes]
    months = Table(
        "flows", _TOP, 0, last_month + 1, [*time, *(each for _, group in groups for each in group)]
    )
    sheet = Sheet(book, "Cash flows", [13] * len(months.columns))
    sheet.title(
        "Cash flows", f"In {book.currency}. A payment is positive. Month 0 is the day of the decision."
    )
    for quote, group in groups:
        look = f"section {quote.item['side']}"
        sheet.put(_TOP - 2, months.position(group[0].key), quote.item["name"], look, len(group))
    sheet.table(months)
    sheet.page.freeze_panes(_TOP, 1)


def write_ranking(book: Book, desk: LiveDesk) -> None:
    def of_each(name: str) -> list[str]:
        return [f"={quote.key}_{name}" for quote in desk.quotes]

    count = len(desk.quotes)
    columns = (
        Column("place", "Place", range(1, count + 1), "whole"),
        Column("best_name", "The quote of this rank", "=INDEX(ranking_name,[which])", "plain"),
        Column("best_total", "Its total", "=INDEX(ranking_total,[which])"),
        Column("which", "Its column", "=SUMPRODUCT((ranking_rank=[place])*ranking_place)", "whole"),
        Column("name", "The quote in this column", of_each("name"), "plain"),
        Column("total", "Its total", of_each("total")),
        Column("cents", "In cents", "=INT([total]*100+0.5)", "whole"),
        Column("rank", "Its rank", _RANK, "whole"),
        Column("status", "Its terms", of_each("status"), "plain"),
        Column("answered", "Its total as answered", [quote.item["total"] for quote in desk.quotes]),
        Column("changed", "Changed", "=IF(ABS([total]-[answered])>0.01,1,0)", "whole"),
    )
    sheet = Sheet(book, "Schedules", [8, 30, 15, 12, 30, *[15] * 6])
    sheet.title("Schedules", "The quotes in order of their totals, and below them the write-offs.")
    sheet.table(Table("ranking", _TOP - 1, 0, count, columns))
    sheet.table(Table("years", _TOP + count + 2, 0, len(YEARS), WRITE_OFFS))
