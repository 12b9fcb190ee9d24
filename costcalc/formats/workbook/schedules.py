"""Small tables: the break-even utilization and price, the write-offs and the internal rate of return."""

import re

from costcalc import limits
from costcalc.formats.workbook.calculation import Column, Table
from costcalc.formats.workbook.cash_flows import running_sum
from costcalc.formats.workbook.sheet import Book, Sheet
from costcalc.formats.workbook.sides import Live
from costcalc.formats.workbook.workings import worths
from costcalc.model.break_even import HIGHEST_RETURN, LOWEST_RETURN
from costcalc.model.depreciation import write_off_shares

_HALVINGS = 40
YEARS = range(limits.HORIZON_MONTHS // 12 + 1)


def _what_if(live: Live, varied: Column) -> list[Column]:
    """The workings again for other values of one input: a column for each step that follows from it."""
    columns = {varied.key: varied}
    for step in (*live.work, *(step for side in live.sides for step in (*side.steps, *worths(side)))):
        formula = re.sub(r"\w+", lambda word: f"[{word[0]}]" if word[0] in columns else word[0], step.formula)
        if formula != step.formula:
            columns[step.name] = Column(step.name, step.label, formula, step.style)
    return [*columns.values(), Column("savings", "Buying saves", "=[rent_sum]-[buy_sum]")]


def _crossed(varied: Column) -> list[Column]:
    """The ends of each stretch in which the savings pass 0."""
    ends = (("from", "Totals meet from", f"[previous.{varied.key}]"), ("to", "To", f"[{varied.key}]"))
    return [
        Column(key, heading, ("–", f'=IF({_CROSSED},{end},"–")'), varied.style) for key, heading, end in ends
    ]


def _narrowed(live: Live, varied: Column, corners: str) -> list[Column]:
    """Halves the first of those stretches, by ratio, so that small values are found as exactly as large."""
    start, same_side = f"=MIN({corners}_from)", "=IF([previous.savings]*[previous.first]>0"
    tried = f"[previous.{varied.key}]"
    return [
        Column("low", "Above", (start, start, f"{same_side},{tried},[previous.low])"), varied.style),
        Column(
            "high",
            "Below",
            (*[f"=MIN({corners}_to)"] * 2, f"{same_side},[previous.high],{tried})"),
            varied.style,
        ),
        *_what_if(live, varied._replace(cells=("=[low]", "=SQRT(([low]+0.001)*([high]+0.001))-0.001"))),
        Column("first", "Buying saves in the first row", ("=[savings]", "=[previous.first]")),
    ]


def equal_at(name: str, key: str) -> str:
    found = f"INDEX({name}_tried_{key},{_HALVINGS})"
    return f'=IF(AND(comparable=1,COUNT({name}_from)>0),MAX({found},0),"none")'


def _saved_at(yearly_rate: str) -> str:
    """What buying saves at another discount rate. NPV counts its first flow a month late."""
    monthly = f"(1+{yearly_rate})^(1/12)"
    return f"NPV({monthly}-1,flows_saved)*{monthly}"


_PRICE = Column("hourly_price", "Hourly price", (0, 1e9), "price")
_CROSSED = "AND([previous.savings]*[savings]<=0,[previous.savings]<>[savings])"
_SHARE = (
    '=IF(depreciation="macrs_5",[macrs],IF(depreciation="immediate",IF([year]=1,1,0),'
    "IF([year]<=depreciation_years,1/depreciation_years,0)))"
)
WRITE_OFFS = (
    Column("year", "Year", YEARS, "whole"),
    Column("macrs", "Five-year MACRS", (0, *write_off_shares("macrs_5", 0), 0), "share"),
    Column("share", "Share written off", (0, _SHARE), "share"),
    running_sum("written_off", "Written off so far", "[share]")._replace(style="share"),
)
# IRR() starts from a guess, and on hundreds of monthly flows each program fails on different ones.
_GAINS, _TOO_LOW = "IF(SUM(flows_saved)>0", "=IF([previous.savings]>0"
# Credits or a buyout can make several rates fit. Short first steps find the lowest, as the answer does.
_TRIED = "=MIN(SQRT((1+[low])*(1+[high]))-1,2*MAX([low],0)+0.1)"
_TRIALS = (
    Column(
        "low",
        "Above",
        (f"={_GAINS},0,{LOWEST_RETURN:g})", f"{_TOO_LOW},[previous.rate],[previous.low])"),
        "share",
    ),
    Column(
        "high",
        "Below",
        (f"={_GAINS},{HIGHEST_RETURN:g},0)", f"{_TOO_LOW},[previous.high],[previous.rate])"),
        "share",
    ),
    Column("rate", "Rate tried", _TRIED, "share"),
    Column("savings", "Buying saves at that rate", "=" + _saved_at("[rate]"), "plain"),
)
RATE_OF_RETURN = (
    f"=IF(AND(comparable=1,INDEX(flows_saved,1)<0,{_GAINS},{_saved_at(f'{HIGHEST_RETURN:g}')}<=0,"
    f'{_saved_at(f"({LOWEST_RETURN:g})")}>0)),INDEX(trials_rate,{_HALVINGS}),"none")'
)
_NOTES = {
    "Break-even utilization": "Savings turn where the machine is full and where use passes a commitment's "
    "minimum.",
    "Break-even utilization, narrowed": "Credits bend the savings in between, so it is found by halving.",
    "Break-even hourly price": "Overflow gets dearer with the price, unless it has one of its own.",
    "Break-even hourly price, narrowed": "Found by halving.",
    "Write-offs": "Taken at months 12, 24 and so on; what is left, at the horizon. MACRS: IRS Publication "
    "946, table A-1.",
    "Internal rate of return": "The yearly discount rate at which buying saves nothing, found by halving the "
    "range that holds it.",
}


def write_schedules(book: Book, live: Live) -> None:
    lower, upper = (f"={end}({','.join(live.bends)})" for end in ("MIN", "MAX"))
    level = Column("utilization", "Utilization", (0, lower, upper, 1), "share")
    tables = (
        ("levels", len(level.cells), [*_what_if(live, level), *_crossed(level)]),
        ("levels_tried", _HALVINGS, _narrowed(live, level, "levels")),
        ("prices", len(_PRICE.cells), [*_what_if(live, _PRICE), *_crossed(_PRICE)]),
        ("prices_tried", _HALVINGS, _narrowed(live, _PRICE, "prices")),
        ("years", len(YEARS), WRITE_OFFS),
        ("trials", _HALVINGS, _TRIALS),
    )
    across = max(len(columns) for *_, columns in tables)
    sheet, top = Sheet(book, "Schedules", [14] * across), 6
    sheet.title("Schedules", f"Money is in {book.currency}.")
    for (name, rows, columns), (heading, note) in zip(tables, _NOTES.items(), strict=True):
        sheet.put(top - 3, 0, heading, "section", across)
        sheet.put(top - 2, 0, note, "note")
        sheet.table(Table(name, top, 0, rows, columns))
        top += rows + 4
