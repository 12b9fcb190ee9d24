"""The one-page summary: the verdict, the totals line by line, the break-even figures and the chart."""

from costcalc.formats.workbook.alternatives import plan_in_words
from costcalc.formats.workbook.calculation import Figure
from costcalc.formats.workbook.cash_flows import present_value
from costcalc.formats.workbook.chart import break_even_chart
from costcalc.formats.workbook.schedules import RATE_OF_RETURN, equal_at
from costcalc.formats.workbook.sheet import Book, Sheet
from costcalc.formats.workbook.sides import Live, LiveSide
from costcalc.formats.workbook.styles import CHANGED, INVALID, OWN_BAND, RENT_BAND
from costcalc.inputs import wording
from costcalc.inputs.notes import Json
from costcalc.model.charges import TAX

_WIDTHS = (14, 14, 19, 3, 28, 19)
_ACROSS = len(_WIDTHS)
# Each half of the page: its first column, and the columns that a label takes before its figure.
_LEFT, _RIGHT = (0, 2), (4, 1)
_COSTS_ROW, _CHART_ROWS, _ROW_PIXELS = 6, 15, 20
_PAID_BACK = '=IF(ISNUMBER(months_to_pay_back),months_to_pay_back*{},"none")'
_RESULTS = (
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
_ECHOES = (
    ("Horizon, in months", "=horizon_months", "whole"),
    ("Discount rate, a year", "=discount_rate", "share"),
    ("Tax rate", "=tax_rate", "share"),
    ("Electricity price, a kWh", '=IF(can_buy=1,electricity_price,"n/a")', "unit_price"),
    ("Utilization", "=utilization", "share"),
    ("Hourly price", '=IF(can_rent=1,hourly_price,"n/a")', "unit_price"),
)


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
        '=IF(invalid_inputs>0,"An input is invalid, so the figures below do not hold. See the sheet Inputs.",'
        f'IF(can_buy=0,"Nothing can be bought. Renting costs "&{over_horizon("rent_total")},'
        f'IF(can_rent=0,"Nothing can be rented. Owning costs "&{over_horizon("buy_total")},'
        f'IF(verdict="buy",{buying},"Renting")&" saves "&{over_horizon("ABS(savings)")}'
        f'&IF(loan_term+lease_term>0,"",{payback}))))'
    )


def _bought(buy: Json | None) -> str:
    if buy is None:
        return "Nothing was found to buy."
    what = wording.gpus(buy["gpu_count"], buy["gpu_name"]) if buy["gpu_name"] else "The quoted machine"
    machines = buy["machine_count"] > 1 and f"in {buy['machine_count']:,} machines"
    limit = buy["power_limit_w"] and f"limited to {buy['power_limit_w']:g} W"
    return ", ".join(filter(None, (what, buy["condition"], machines, limit)))


def _rented(rent: Json | None) -> str:
    if rent is None:
        return "Nothing was found to rent."
    what = wording.gpus(rent["gpu_count"], rent["gpu_name"]) if rent["gpu_name"] else "The quoted setup"
    if rent["provider_name"]:
        what += f" at {rent['provider_name']}"
    if rent["instance"]:
        what += f" ({rent['instance']})"
    return ", ".join(filter(None, (what, rent["region"], plan_in_words(rent))))


def _write_verdict(sheet: Sheet) -> None:
    sheet.make_room(3, 54)
    sheet.formula(3, 0, '=IF(verdict="none","Check",PROPER(verdict))', "band verdict")
    sheet.formula(3, 1, _sentence(sheet.book.symbol), "band", _ACROSS - 1)
    for verdict, look in (("buy", OWN_BAND), ("rent", RENT_BAND), ("none", INVALID)):
        sheet.highlight((3, 0, 3, _ACROSS - 1), f'=verdict="{verdict}"', look)
    status = (
        '=IF(changed_inputs=0,"The inputs are as answered. Change them on the sheet Inputs.",'
        '"Inputs changed: "&changed_inputs&". The two setups and any notes are still those of the answer.")'
    )
    sheet.formula(4, 0, status, "note", _ACROSS)
    sheet.highlight((4, 0, 4, _ACROSS - 1), "=changed_inputs>0", CHANGED)


def _write_figure(sheet: Sheet, row: int, half: tuple[int, int], figure: Figure, look: str = "row") -> None:
    left, across = half
    sheet.put(row, left, figure.label, look, across)
    sheet.figure(row, left + across, figure, look)


def _write_costs(sheet: Sheet, half: tuple[int, int], side: LiveSide, setup: str, total_row: int) -> None:
    def write(row: int, name: str, label: str, formula: str, style: str, look: str) -> None:
        figure = Figure(f"{side.key}_{name}", label, f'=IF(can_{side.key}=1,{formula},"n/a")', style)
        _write_figure(sheet, row, half, figure, look)

    sheet.put(_COSTS_ROW, half[0], f"{side.heading}, present value", f"section {side.key}", half[1] + 1)
    sheet.put(_COSTS_ROW + 1, half[0], setup, "row wrap", half[1] + 1)
    lines = (*side.lines, TAX)
    for row, line in enumerate(lines, _COSTS_ROW + 2):
        write(row, line, wording.label(line), present_value(f"{side.key}_{line}"), "money", "row")
    write(total_row, "total", "Total", "+".join(f"{side.key}_{line}" for line in lines), "amount", "total")
    per_hour = f"{side.key}_total/(work_hours*horizon_months*reference_gpus)"
    write(total_row + 1, "per_gpu_hour", "Per GPU-hour of work", per_hour, "unit_price", "note")


def _write_results(sheet: Sheet, top: int, reference: str) -> None:
    sheet.put(top, _LEFT[0], "Result", "section", _LEFT[1] + 1)
    for row, figure in enumerate(_RESULTS, top + 1):
        _write_figure(sheet, row, _LEFT, figure, "total" if figure is _RESULTS[0] else "row")
    sheet.put(top, _RIGHT[0], "Main inputs", "section", _RIGHT[1] + 1)
    for row, (label, formula, style) in enumerate(_ECHOES, top + 1):
        sheet.put(row, _RIGHT[0], label, "row")
        sheet.formula(row, sum(_RIGHT), formula, f"{style} row")
    note = (
        f"Hours are counted on {reference}. The break-even utilization and price make the two totals equal."
    )
    sheet.put(top + 1 + len(_RESULTS), 0, note, "note", _ACROSS)


def _write_chart(sheet: Sheet, top: int) -> None:
    sheet.put(top, 0, "Cash spent so far: undiscounted, before tax and without resale", "section", _ACROSS)
    chart = break_even_chart(sheet.book)
    chart.set_size({"width": 7 * sum(sheet.widths) + 20, "height": _CHART_ROWS * _ROW_PIXELS - 8})
    description = "The cash spent on owning and on renting, month by month. They cross at the break-even."
    sheet.page.insert_chart(top + 1, 0, chart, {"x_offset": 2, "y_offset": 4, "description": description})


def write_summary(book: Book, live: Live, answer: Json, reference: str) -> None:
    """`reference` names the setup that the workload's hours were counted on."""
    sheet, catalog = Sheet(book, "Summary", _WIDTHS, landscape=False), answer["catalog"]
    sheet.title(
        "Buy or rent GPUs?",
        f"In {book.currency}, with the prices of {catalog['date']} (catalog {catalog['id']}).",
    )
    total_row = _COSTS_ROW + 3 + max(len(side.lines) for side in live.sides)
    results_row = total_row + 3
    chart_row = results_row + len(_RESULTS) + 3
    for spacer in (2, _COSTS_ROW - 1, results_row - 1, chart_row - 1):
        sheet.page.set_row(spacer, 8)
    sheet.make_room(_COSTS_ROW + 1, 22)
    _write_verdict(sheet)
    setups = _bought(answer["buy"]), _rented(answer["rent"])
    for half, side, setup in zip((_LEFT, _RIGHT), live.sides, setups, strict=True):
        _write_costs(sheet, half, side, setup, total_row)
    _write_results(sheet, results_row, reference)
    book.later.append(lambda: _write_chart(sheet, chart_row))
    last = chart_row + _CHART_ROWS
    if answer["warnings"]:
        sheet.put(last + 1, 0, "Notes", "section", _ACROSS)
        for row, warning in enumerate(answer["warnings"], last + 2):
            sheet.put(row, 0, warning["message"], "small wrap", _ACROSS)
        last += 1 + len(answer["warnings"])
    sheet.page.print_area(0, 0, last, _ACROSS - 1)
    sheet.page.fit_to_pages(1, 1)
    sheet.page.center_horizontally()
