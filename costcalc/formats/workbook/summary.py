"""The one-page summary: the verdict, the totals line by line, the break-even figures and the chart."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from costcalc.formats.workbook.alternatives import plan_in_words
from costcalc.formats.workbook.calculation import Figure
from costcalc.formats.workbook.cash_flows import present_value
from costcalc.formats.workbook.chart import break_even_chart
from costcalc.formats.workbook.schedules import RATE_OF_RETURN, equal_at
from costcalc.formats.workbook.sheet import Book, Sheet
from costcalc.formats.workbook.sides import Live, LiveSide
from costcalc.formats.workbook.styles import BANDS, CHANGED, INVALID
from costcalc.inputs import wording
from costcalc.inputs.notes import Json
from costcalc.model.charges import TAX

# Each side's part of the page: its first column, and the columns that a label takes before its figure.
_PARTS = ((0, 2), (4, 1), (7, 1))
_COSTS_ROW, _CHART_ROWS, _ROW_PIXELS = 6, 15, 20
_PAID_BACK = '=IF(ISNUMBER(months_to_pay_back),months_to_pay_back*{},"none")'
INVALID_INPUT = "An input is invalid, so the figures below do not hold. See the sheet Inputs."
RESULTS = (
    Figure("savings", "Buying saves", '=IF(comparable=1,rent_total-buy_total,"n/a")', "amount"),
    Figure("internal_rate_of_return", "Internal rate of return, a year", RATE_OF_RETURN, "share"),
    Figure("break_even_days", "Break-even after, in days", _PAID_BACK.format("365/12"), "whole"),
    Figure(
        "break_even_busy_hours", "Break-even after, in busy hours", _PAID_BACK.format("work_hours"), "whole"
    ),
    Figure("break_even_utilization", "Break-even utilization", equal_at("levels", "utilization"), "share"),
    Figure(
        "break_even_hourly_price", "Break-even hourly price", equal_at("prices", "hourly_price"), "unit_price"
    ),
)
FINANCE = (
    Figure("", "Horizon, in months", "=horizon_months", "whole"),
    Figure("", "Discount rate, a year", "=discount_rate", "share"),
    Figure("", "Tax rate", "=tax_rate", "share"),
    Figure("", "Electricity price, a kWh", '=IF(can_buy=1,electricity_price,"n/a")', "unit_price"),
)
_ECHOES = (
    *FINANCE,
    Figure("", "Utilization", "=utilization", "share"),
    Figure("", "Hourly price", '=IF(can_rent=1,hourly_price,"n/a")', "unit_price"),
)


class Page(NamedTuple):
    """What the summary says, which depends on the kind of work. A figure without a name repeats a cell."""

    title: str
    widths: Sequence[float]
    verdict: str  # this and the sentence are formulas
    sentence: str
    setups: Sequence[str]  # each side's
    under_total: Sequence[Sequence[Figure]]  # likewise
    lists: Mapping[str, Sequence[Figure]]  # side by side; the first figure of all is the main result
    notes: Sequence[str]  # a line each
    break_even: str  # on the chart
    chart_description: str


def _sentence(symbol: str) -> str:
    """FIXED, because the patterns of TEXT differ by locale."""

    def over_horizon(amount: str) -> str:
        return (
            f'"{symbol}"&FIXED({amount},IF(ABS({amount})<100,2,0))'
            '&" over "&horizon_months&IF(horizon_months=1," month."," months.")'
        )

    time = 'IF(break_even_days<365,FIXED(break_even_days,0)&" days",FIXED(months_to_pay_back,1)&" months")'
    unsold = 'IF(resale_value>0," Without its resale, the"," The")'
    takes = f'IF(months_to_pay_back>horizon_months,{unsold}&" purchase would take "," The purchase takes ")'
    payback = (
        f'IF(ISNUMBER(break_even_days),IF(break_even_days<2,"",{takes}&{time}&" to pay for itself."),'
        f'{unsold}&" purchase does not pay for itself in 20 years.")'
    )
    buying = 'IF(lease_term>0,"Leasing",IF(loan_term>0,"Buying on a loan","Buying"))'
    return (
        f'=IF(invalid_inputs>0,"{INVALID_INPUT}",'
        f'IF(can_buy=0,"Nothing can be bought. Renting costs "&{over_horizon("rent_total")},'
        f'IF(can_rent=0,"Nothing can be rented. Owning costs "&{over_horizon("buy_total")},'
        f'IF(verdict="buy",{buying},"Renting")&" saves "&{over_horizon("ABS(savings)")}'
        f'&IF(loan_term+lease_term>0,"",{payback}))))'
    )


def bought(buy: Json | None) -> str:
    if buy is None:
        return "Nothing was found to buy."
    what = wording.gpus(buy["gpu_count"], buy["gpu_name"]) if buy["gpu_name"] else "The quoted machine"
    machines = buy["machine_count"] > 1 and f"in {buy['machine_count']:,} machines"
    limit = buy["power_limit_w"] and f"limited to {buy['power_limit_w']:g} W"
    return ", ".join(filter(None, (what, buy["condition"], machines, limit)))


def rented(rent: Json | None) -> str:
    if rent is None:
        return "Nothing was found to rent."
    what = wording.gpus(rent["gpu_count"], rent["gpu_name"]) if rent["gpu_name"] else "The quoted setup"
    if rent["provider_name"]:
        what += f" at {rent['provider_name']}"
    if rent["instance"]:
        what += f" ({rent['instance']})"
    return ", ".join(filter(None, (what, rent["region"], plan_in_words(rent))))


def of_side(key: str, name: str, label: str, formula: str, style: str) -> Figure:
    return Figure(name and f"{key}_{name}", label, f'=IF(can_{key}=1,{formula},"n/a")', style)


def page_of_hours(answer: Json, symbol: str, reference: str) -> Page:
    """`reference` names the setup that the workload's hours were counted on."""
    hours = "(work_hours*horizon_months*reference_gpus)"
    equal = "The break-even utilization and price make the two totals equal."
    return Page(
        "Buy or rent GPUs?",
        (14, 14, 19, 3, 28, 19),
        "PROPER(verdict)",
        _sentence(symbol),
        (bought(answer["buy"]), rented(answer["rent"])),
        [
            [of_side(key, "per_gpu_hour", "Per GPU-hour of work", f"{key}_total/{hours}", "unit_price")]
            for key in ("buy", "rent")
        ],
        {"Result": RESULTS, "Main inputs": _ECHOES},
        [f"Hours are counted on {reference}. {equal}"],
        "Break-even",
        "The cash spent on owning and on renting, month by month. They cross at the break-even.",
    )


def _write_verdict(sheet: Sheet, live: Live, page: Page) -> None:
    across = len(page.widths)
    sheet.make_room(3, 54)
    sheet.formula(3, 0, f'=IF(verdict="none","Check",{page.verdict})', "band verdict")
    sheet.formula(3, 1, page.sentence, "band", across - 1)
    for verdict, look in (*((side.key, BANDS[side.key]) for side in live.sides), ("none", INVALID)):
        sheet.highlight((3, 0, 3, across - 1), f'=verdict="{verdict}"', look)
    status = (
        '=IF(changed_inputs=0,"The inputs are as answered. Change them on the sheet Inputs.",'
        '"Inputs changed: "&changed_inputs&". The two setups and any notes are still those of the answer.")'
    )
    sheet.formula(4, 0, status, "note", across)
    sheet.highlight((4, 0, 4, across - 1), "=changed_inputs>0", CHANGED)


def _write_figure(sheet: Sheet, row: int, part: tuple[int, int], figure: Figure, look: str = "row") -> None:
    left, across = part
    sheet.put(row, left, figure.label, look, across)
    if figure.name:
        sheet.figure(row, left + across, figure, look)
    else:
        sheet.formula(row, left + across, figure.formula, f"{figure.style} {look}")


def _write_costs(sheet: Sheet, part: tuple[int, int], side: LiveSide, setup: str, total_row: int) -> None:
    key, lines = side.key, (*side.lines, TAX)
    sheet.put(_COSTS_ROW, part[0], f"{side.heading}, present value", f"section {key}", part[1] + 1)
    sheet.put(_COSTS_ROW + 1, part[0], setup, "row wrap", part[1] + 1)
    for row, line in enumerate(lines, _COSTS_ROW + 2):
        cost = of_side(key, line, wording.label(line), present_value(f"{key}_{line}"), "money")
        _write_figure(sheet, row, part, cost)
    total = of_side(key, "total", "Total", "+".join(f"{key}_{line}" for line in lines), "amount")
    _write_figure(sheet, total_row, part, total, "total")


def _write_lists(sheet: Sheet, top: int, page: Page) -> None:
    for part, (heading, figures) in zip(_PARTS, page.lists.items(), strict=False):
        sheet.put(top, part[0], heading, "section", part[1] + 1)
        for row, figure in enumerate(figures, top + 1):
            _write_figure(sheet, row, part, figure, "total" if (part, row) == (_PARTS[0], top + 1) else "row")


def _write_chart(sheet: Sheet, top: int, live: Live, page: Page) -> None:
    heading = "Cash spent so far: undiscounted, before tax and without resale"
    sheet.put(top, 0, heading, "section", len(page.widths))
    chart = break_even_chart(sheet.book, live, page.break_even)
    chart.set_size({"width": 7 * sum(sheet.widths) + 20, "height": _CHART_ROWS * _ROW_PIXELS - 8})
    options = {"x_offset": 2, "y_offset": 4, "description": page.chart_description}
    sheet.page.insert_chart(top + 1, 0, chart, options)


def write_summary(book: Book, live: Live, answer: Json, page: Page) -> None:
    sheet, catalog = Sheet(book, "Summary", page.widths, landscape=False), answer["catalog"]
    sheet.title(
        page.title, f"In {book.currency}, with the prices of {catalog['date']} (catalog {catalog['id']})."
    )
    across, total_row = len(page.widths), _COSTS_ROW + 3 + max(len(side.lines) for side in live.sides)
    lists_row = total_row + 2 + max(map(len, page.under_total))
    notes_row = lists_row + 1 + max(map(len, page.lists.values()))
    chart_row = notes_row + len(page.notes) + 1
    for spacer in (2, _COSTS_ROW - 1, lists_row - 1, chart_row - 1):
        sheet.page.set_row(spacer, 8)
    sheet.make_room(_COSTS_ROW + 1, 22)
    _write_verdict(sheet, live, page)
    for part, side, setup, figures in zip(_PARTS, live.sides, page.setups, page.under_total, strict=False):
        _write_costs(sheet, part, side, setup, total_row)
        for row, figure in enumerate(figures, total_row + 1):
            _write_figure(sheet, row, part, figure, "note")
    _write_lists(sheet, lists_row, page)
    for row, note in enumerate(page.notes, notes_row):
        sheet.put(row, 0, note, "note", across)
    book.later.append(lambda: _write_chart(sheet, chart_row, live, page))
    last = chart_row + _CHART_ROWS
    if answer["warnings"]:
        sheet.put(last + 1, 0, "Notes", "section", across)
        for row, warning in enumerate(answer["warnings"], last + 2):
            sheet.put(row, 0, warning["message"], "small wrap", across)
        last += 1 + len(answer["warnings"])
    sheet.page.print_area(0, 0, last, across - 1)
    sheet.page.fit_to_pages(1, 1)
    sheet.page.center_horizontally()
