"""The sheet on which the day of break-even is looked for, and from which the chart is drawn."""

from costcalc.formats.workbook.calculation import Column, Table
from costcalc.formats.workbook.cash_flows import PRICE_YEAR, drawing, paid, running_sum, timing
from costcalc.formats.workbook.sheet import Book, Sheet
from costcalc.formats.workbook.sides import Live, LiveSide
from costcalc.model.break_even import SEARCHED_MONTHS, counts_for_payback
from costcalc.model.units import HALF_A_CENT

_TOP, _ROWS = 4, SEARCHED_MONTHS + 1
_GAINED = "[rent_running]-[buy_running]"
_REACHED = (
    f'=IF([month]<=last_setback,"–",IF(AND([previous.behind]>0,{_GAINED}>=[previous.behind]),'
    f'[previous.month]+[previous.behind]/({_GAINED}),IF([behind]<=0,[month],"–")))'
)
_AT_ONCE = '=IF(AND([behind]<=0,last_setback=0),0,"–")'
_SETBACK = f"=IF(AND([buy_jumps]>{HALF_A_CENT},[behind]>0),[month],0)"
_EVEN = "=IF(N(months_to_pay_back)>chart_months,0,N(months_to_pay_back))"


def _marks(live: Live) -> tuple[Column, ...]:
    """Two upright lines. Without a break-even in sight, its line has no length."""
    heights = ",".join(f"payback_{side.key}_height" for side in live.sides)
    return (
        Column("horizon", "Horizon line: month", "=horizon_months", "whole"),
        Column("height", "Horizon line: height", (0, f"=MAX({heights})")),
        Column("even", "Break-even line: month", _EVEN),
        Column("even_height", "Break-even line: height", "=IF([even]>0,[height],0)"),
    )


def _credits(side: LiveSide, live: Live) -> list[Column]:
    """They pay the month's running rent, then what falls due at its end."""
    key = f"{side.key}_credits"
    running, jumps = (
        paid([e for e in side.rented if e.charge.due.accrues is kind]) for kind in (True, False)
    )
    befores = ("0", f"[previous.{key}]")
    first = ["=" + drawing(side, live, running, before) for before in befores]
    then = ["=" + drawing(side, live, jumps, f"{before}+[{key}_running]") for before in befores]
    return [
        Column(f"{key}_running", f"{side.heading}: credits for running costs", first, "flow"),
        Column(f"{key}_jumps", f"{side.heading}: credits for the rest", then, "flow"),
        running_sum(key, f"{side.heading}: credits used", f"[{key}_running]+[{key}_jumps]"),
    ]


def write_payback(book: Book, live: Live) -> None:
    live = live._replace(finance=live.finance._replace(horizon_months=SEARCHED_MONTHS))
    printed, timings = [Column("month", "Month", range(_ROWS), "whole")], [PRICE_YEAR]
    # Past its last month the chart's points lie on one another, so that its axis follows the horizon.
    # Those of a missing side all do, so that it draws no line along 0.
    curves = [Column("shown", "Chart: month", "=MIN([month],chart_months)", "whole")]
    for side in live.sides:
        key, heading = side.key, side.heading
        counted = [entry for entry in side.priced if counts_for_payback(entry.charge)]
        running, jumps = (
            paid([e for e in counted if e.charge.due.accrues is kind])
            + f"+[{key}_credits_{part}]" * side.takes_credits
            for kind, part in ((True, "running"), (False, "jumps"))
        )
        timings += _credits(side, live) if side.takes_credits else []
        printed += [
            Column(f"{key}_running", f"{heading}: running costs", f"={running}", "flow"),
            Column(f"{key}_jumps", f"{heading}: paid at once", f"={jumps}", "flow"),
            running_sum(key, f"Spent on {side.in_a_sentence}", f"[{key}_running]+[{key}_jumps]"),
        ]
        curves += [
            Column(f"{key}_month", f"{heading} line: month", f"=can_{key}*[shown]", "whole"),
            Column(f"{key}_height", f"{heading} line: height", f"=INDEX(payback_{key},[{key}_month]+1)"),
        ]
        timings += [timing(entry._replace(label=f"{entry.label}, for 1"), live) for entry in counted]
    timings.append(Column("setback", "A payment leaves owning behind in month", _SETBACK, "whole"))
    printed += [
        Column("behind", "Owning is behind by", "=[buy]-[rent]"),
        Column("reached", "Renting has caught up at month", (_AT_ONCE, _REACHED), "number"),
    ]
    columns, marks = [*printed, *curves, *timings], _marks(live)
    sheet = Sheet(book, "Payback", [8, *[15] * (len(columns) + len(marks))], landscape=False)
    sheet.title(
        "Payback",
        f"In {book.currency}, over 20 years whatever the horizon: undiscounted, before tax and without "
        "resale. Running costs accrue evenly.",
    )
    sheet.table(Table("payback", _TOP, 0, _ROWS, columns))
    sheet.table(Table("marks", _TOP, len(columns) + 1, 2, marks))
    sheet.page.freeze_panes(_TOP, 1)
    sheet.page.repeat_rows(_TOP - 1)
    sheet.page.print_area(0, 0, _TOP + SEARCHED_MONTHS, len(printed) - 1)
