"""The page for the meeting: one column a quote, with its rank, its costs, its cash, and two charts."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from costcalc.formats.workbook.calculation import Figure
from costcalc.formats.workbook.cash_flows import present_value
from costcalc.formats.workbook.chart import LETTERING, axis
from costcalc.formats.workbook.quotes.columns import Columns
from costcalc.formats.workbook.quotes.traced import LiveDesk, LiveQuote
from costcalc.formats.workbook.sheet import Book
from costcalc.formats.workbook.styles import BEST, CHANGED, INVALID, OWN
from costcalc.inputs import wording
from costcalc.inputs.notes import Json
from costcalc.model.charges import TAX
from costcalc.model.contest import API
from costcalc.schemas.quotes_answer import QUOTE_LINES

_ACROSS = 7  # columns that the headline, the charts and the notes take
_CHART_ROWS, _ROW_PIXELS = 14, 20
_COLOURS = (OWN, "#B8540A", "#2E7D5B", "#7B4FA3", "#B4234B", "#5F6B7A", "#0E8A9B", "#9A7B0A")
_GRIDLINES = {"major_gridlines": {"visible": True, "line": {"color": "#E6EAEF", "width": 0.5}}}


class Work(NamedTuple):
    """How the page speaks of one kind of work."""

    amount: str  # a formula's text
    unit: str = "Per GPU-hour of work"
    units_a_month: str = "work_hours*reference_gpus"


HOURS = Work('"At "&FIXED(100*utilization,0)&"% utilization"')
RUNS = Work('"For "&runs&" × "&FIXED(train_tokens,0)&" tokens"')
TRAFFIC = Work('"At "&FIXED(requests_per_day,0)&" requests a day"', "Per million tokens", "million_tokens")


def _headline(symbol: str, count: int) -> str:
    def money(amount: str) -> str:
        return f'"{symbol}"&FIXED({amount},IF(ABS({amount})<100,2,0))'

    total, gap = "INDEX(ranking_best_total,1)", "INDEX(ranking_best_total,2)-INDEX(ranking_best_total,1)"
    lead = f'&", "&{money(gap)}&" less than "&INDEX(ranking_best_name,2)' * (count > 1)
    return (
        '=IF(invalid_inputs>0,"An input is invalid, so the figures below do not hold. See Inputs and Terms.",'
        f'"Cheapest: "&INDEX(ranking_best_name,1)&", at "&{money(total)}'
        f'&" over "&horizon_months&" months"{lead}&".")'
    )


def _write_headline(sheet: Columns, work: Work) -> None:
    sheet.make_room(2, 40)
    sheet.formula(2, 0, _headline(sheet.book.symbol, len(sheet.quotes)), "band indent", _ACROSS)
    sheet.highlight((2, 0, 2, _ACROSS - 1), "=invalid_inputs>0", INVALID)
    basis = (
        f'={work.amount}&", a discount rate of "&FIXED(100*discount_rate,1)&"%'
        ' and a tax rate of "&FIXED(100*tax_rate,0)&"%. "&IF(changed_inputs=0,"Change them on Inputs.",'
        '"Inputs were changed: the notes are still those of the answer.")'
    )
    sheet.formula(3, 0, basis, "note", _ACROSS)
    sheet.highlight((3, 0, 3, _ACROSS - 1), "=changed_inputs>0", CHANGED)
    sheet.row = 4


def _figure(name: str, formula: str, style: str) -> Callable[[LiveQuote], Figure]:
    """`#` in the formula stands for the quote's key."""
    return lambda quote: Figure(name and f"{quote.key}_{name}", "", formula.replace("#", quote.key), style)


def _setup(quote: LiveQuote) -> str:
    item = quote.item
    if item["side"] == API:
        return ""
    return wording.gpus(item["gpu_count"], item["gpu_name"]) if item["gpu_name"] else "Not named"


def _cost(line: str, quote: LiveQuote) -> Figure | None:
    figure = _figure(f"{line}_cost", "=" + present_value(f"#_{line}"), "round")
    return figure(quote) if line in (*quote.side.lines, TAX) else None


def _write_results(sheet: Columns, work: Work) -> None:
    top = sheet.row
    sheet.names()
    for column, quote in enumerate(sheet.quotes, 1):
        sheet.define(top, column, f"{quote.key}_name")
        sheet.book.calculation.values[f"{quote.key}_name"] = quote.item["name"]
    sheet.texts("GPUs, as answered", _setup, "row small")
    sheet.texts("Terms, as quoted", lambda quote: quote.item["terms"], "row small")
    sheet.highlight((sheet.row, 1, sheet.row + 1, len(sheet.quotes)), f"=B${sheet.row + 1}=1", BEST)
    places = {quote.key: place for place, quote in enumerate(sheet.quotes, 1)}
    sheet.figures(
        "Rank",
        lambda q: Figure(f"{q.key}_rank", "", f"=INDEX(ranking_rank,{places[q.key]})", "whole"),
        "total",
    )
    sheet.figures("Total, present value", _figure("total", "=" + present_value("#"), "round"), "total")
    sheet.figures("More than the cheapest", _figure("extra", "=#_total-MIN(ranking_total)", "round"))
    per_unit = f"=#_total/(horizon_months*{work.units_a_month})"
    sheet.figures(
        work.unit, _figure("per_million_tokens" if work is TRAFFIC else "per_gpu_hour", per_unit, "amount")
    )
    sheet.section("Costs, present value")
    for line in QUOTE_LINES:
        if any(_cost(line, quote) for quote in sheet.quotes):
            sheet.figures(wording.label(line), partial(_cost, line))


def _write_cash(sheet: Columns, years: int) -> int:
    """Gives the row of the first day."""
    sheet.section("Cash by year, after tax")
    top = sheet.row
    for year in range(years + 1):
        cash = _figure(f"year_{year}", f"=SUMPRODUCT((flows_year={year})*flows_#)", "round")
        sheet.figures(f"Year {year}" if year else "First day", cash)
    sheet.figures("Later", _figure("", f"=SUMPRODUCT((flows_year>{years})*flows_#)", "round"))
    sheet.figures("Sum, undiscounted", _figure("cash", "=SUM(flows_#)", "round"), "total")
    return top


def _totals_chart(book: Book) -> Any:
    chart, spans = book.workbook.add_chart({"type": "bar"}), book.spans
    labels = {"value": True, "font": LETTERING, "num_format": "#,##0"}
    bars = {"categories": spans["ranking_best_name"], "values": spans["ranking_best_total"]}
    chart.add_series(bars | {"name": "Total", "fill": {"color": OWN}, "gap": 50, "data_labels": labels})
    chart.set_x_axis({"visible": False, "min": 0, "major_gridlines": {"visible": False}})
    chart.set_y_axis(axis("", "General") | {"reverse": True})
    chart.set_legend({"none": True})
    return chart


def _cash_chart(sheet: Columns, top: int, years: int) -> Any:
    chart = sheet.book.workbook.add_chart({"type": "column"})
    for column, colour in enumerate(_COLOURS[: len(sheet.quotes)], 1):
        labels, values = ([sheet.name, top, at, top + years, at] for at in (0, column))
        series = {"name": [sheet.name, 4, column], "categories": labels, "values": values}
        chart.add_series(series | {"fill": {"color": colour}, "gap": 80})
    chart.set_x_axis(axis("", "General") | {"label_position": "low"})
    chart.set_y_axis(axis("", "#,##0") | _GRIDLINES | {"min": None})
    chart.set_legend({"position": "bottom", "font": LETTERING})
    return chart


def _write_charts(sheet: Columns, top: int, cash_row: int, years: int) -> None:
    first = f", of the first {len(_COLOURS)}" * (len(sheet.quotes) > len(_COLOURS))
    for chart, title, left, right in (
        (_totals_chart(sheet.book), "Total, cheapest first", 0, 3),
        (_cash_chart(sheet, cash_row, years), f"Cash by year{first}", 3, _ACROSS),
    ):
        chart.set_title({"name": title, "name_font": LETTERING | {"bold": True, "size": 10}})
        chart.set_chartarea({"border": {"none": True}})
        chart.set_size({"width": 7 * sum(sheet.widths[left:right]) + 10, "height": _CHART_ROWS * _ROW_PIXELS})
        sheet.page.insert_chart(top, left, chart, {"y_offset": 6, "description": title})


def write_summary(book: Book, desk: LiveDesk, answer: Json, work: Work, reference: str) -> None:
    sheet, catalog = Columns(book, "Quotes", desk.quotes, _ACROSS - 1), answer["catalog"]
    counted = f"Hours are counted on {reference}. " * (work is not TRAFFIC)
    sheet.title(
        "Quotes for the same work",
        f"In {book.currency}. {counted}Estimates are of {catalog['date']} (catalog {catalog['id']}).",
    )
    _write_headline(sheet, work)
    _write_results(sheet, work)
    years = len(answer["items"][0]["cash_by_year"])
    cash_row = _write_cash(sheet, years)
    chart_row, top = sheet.row, sheet.row + _CHART_ROWS + 1
    book.later.append(lambda: _write_charts(sheet, chart_row, cash_row, years))
    if answer["warnings"]:
        sheet.put(top, 0, "Notes", "section", _ACROSS)
    for row, warning in enumerate(answer["warnings"], top + 1):
        sheet.put(row, 0, warning["message"], "small wrap", _ACROSS)
    sheet.page.print_area(0, 0, top + len(answer["warnings"]), len(sheet.widths) - 1)
    sheet.page.set_portrait()
    sheet.page.fit_to_pages(1 + len(desk.quotes) // 10, 0)
