"""The sheet of monthly cash flows, from which the totals come."""

from collections.abc import Iterator

from costcalc import limits
from costcalc.formats.workbook.calculation import Column, Table
from costcalc.formats.workbook.sheet import Book, Sheet
from costcalc.formats.workbook.sides import Entry, Live, LiveSide
from costcalc.formats.workbook.styles import UNUSED
from costcalc.formats.workbook.tracing import Formula, node_of, spelt
from costcalc.inputs import wording
from costcalc.model.charges import TAX, discount
from costcalc.model.due import price_year

# A term can be as long as the longest horizon, and is paid in full even if it starts in the last month.
_ROWS = 2 * limits.HORIZON_MONTHS + 1
_MONTH = Formula("[month]")
PRICE_YEAR = Column("price_year", "Price changes so far", spelt(price_year(_MONTH), {}), "whole")
DISCOUNT = Column(
    "discount", "Discount factor", spelt(discount(_MONTH, Formula("discount_rate")), {}), "factor"
)


def timing(entry: Entry, live: Live, *, deducted: bool = False) -> Column:
    """What an amount of 1 pays, or deducts, in each month."""
    charge = entry.charge
    due = charge.deducted if deducted and charge.deducted is not None else charge.due
    times, years = due.payment(_MONTH, live.finance)
    names = live.names | {node_of(price_year(_MONTH)): "[price_year]"}
    formula = spelt(times * (1 + charge.change_per_year) ** years, names)
    if deducted:
        return Column(f"{entry.key}_deducted", f"{entry.label}, deducted", formula, "factor")
    return Column(f"{entry.key}_timing", entry.label, formula, "factor")


def paid(entries: list[Entry], column: str = "timing") -> str:
    return "+".join(f"{entry.key}_amount*[{entry.key}_{column}]" for entry in entries) or "0"


def running_sum(key: str, heading: str, added: str) -> Column:
    return Column(key, heading, (f"={added}", f"=[previous.{key}]+{added}"), "flow")


def present_value(key: str) -> str:
    return f"SUMPRODUCT(flows_{key},flows_discount)"


def drawing(side: LiveSide, live: Live, rent: str, used_before: str) -> str:
    """What the credits bring in, as a negative cost, when so much `rent` falls due in a row's month."""
    key, _, credit = side.credit
    in_time = spelt(credit.due.payment(_MONTH, live.finance).times, live.names)[1:]
    return f"IF({in_time},MAX({key}_amount-({used_before}),-({rent})),0)"


def credited(side: LiveSide, live: Live, rent: str) -> tuple[Column, Column]:
    """The credits' line, and its running sum."""
    key, label, _ = side.credit
    cells = ["=" + drawing(side, live, rent, before) for before in ("0", f"[previous.{key}_used]")]
    return Column(key, label, cells, "flow"), running_sum(f"{key}_used", "Credits used", f"[{key}]")


def cash_columns(side: LiveSide, live: Live) -> Iterator[Column]:
    deductions = []
    for line in side.lines:
        entries = [entry for entry in side.entries if entry.charge.line == line]
        if entries[0].charge.is_credit:
            yield credited(side, live, paid(side.rented))[0]
        else:
            yield Column(f"{side.key}_{line}", wording.label(line), "=" + paid(entries), "flow")
        if all(entry.charge.deducted is None for entry in entries):
            deductions.append(f"[{side.key}_{line}]")
        else:
            deductions += [paid([e], "timing" if e.charge.deducted is None else "deducted") for e in entries]
    yield Column(f"{side.key}_{TAX}", wording.label(TAX), f"=-tax_rate*({'+'.join(deductions)})", "flow")
    yield Column(
        side.key, side.heading, "=" + "+".join(f"[{side.key}_{n}]" for n in (*side.lines, TAX)), "flow"
    )


def timing_columns(side: LiveSide, live: Live) -> Iterator[Column]:
    for entry in side.priced:
        yield timing(entry, live)
        if entry.charge.deducted is not None:
            yield timing(entry, live, deducted=True)


def _for_credits(live: Live) -> Iterator[Column]:
    """What it takes to value the credits for other amounts too. Owning and renting have the same."""
    for side in (side for side in live.sides if side.takes_credits):
        used = credited(side, live, "")[1]
        yield used._replace(heading=f"{side.heading}: credits used")
        for key, label, _ in side.rented:
            yield running_sum(f"{key}_so_far", f"{label}: so far, for 1", f"[{key}_timing]")._replace(
                style="factor"
            )
    due, rate = live.sides[0].credit.charge.due, live.finance.discount_rate
    now, later = (due.payment(m, live.finance).times * discount(m, rate) for m in (_MONTH, _MONTH + 1))
    yield Column("credit_weight", "Weight of what is used by then", spelt(now - later, {}), "factor")


def worth_of_credits(side: LiveSide) -> str:
    """Before tax. SUMPRODUCT takes no MIN row by row, so the lesser of two is spelt out."""
    amount, rent = (
        f"{side.credit.key}_amount",
        "+".join(f"{key}_amount*flows_{key}_so_far" for key, *_ in side.rented),
    )
    left = f"({rent}+{amount})"
    return f"IF({amount}=0,0,SUMPRODUCT({amount}-({left}<0)*{left},flows_credit_weight))"


def write_cash_flows(book: Book, live: Live) -> None:
    summed = [(side.heading, side.key, [*cash_columns(side, live)]) for side in live.sides]
    summed.append(("Difference", "", [Column("saved", "Buying saves", "=[rent]-[buy]", "flow")]))
    so_far = [running_sum(f"{side.key}_so_far", side.heading, f"[{side.key}]") for side in live.sides]
    paying = ",".join(f"[{side.key}]<>0" for side in live.sides)
    time = [
        DISCOUNT,
        PRICE_YEAR,
        Column(
            "paying", "Month, if it counts", f"=IF(OR([month]<=horizon_months,{paying}),[month],0)", "whole"
        ),
    ]
    groups = [
        *summed,
        ("Spent so far", "", so_far),
        *(
            (f"{side.heading}: paid for an amount of 1", side.key, [*timing_columns(side, live)])
            for side in live.sides
        ),
        ("Credits", "", [*_for_credits(live)]),
        ("Time", "", time),
    ]
    columns = [Column("month", "Month", range(_ROWS), "whole"), *(c for *_, group in groups for c in group)]
    flows, sheet = Table("flows", 7, 0, _ROWS, columns), Sheet(book, "Cash flows", [14] * len(columns))
    sheet.title(
        "Cash flows",
        f"In {book.currency}. A payment is positive. Month 0 is the day of the purchase; running costs fall "
        "at the end of each month. Grey months lie past the last payment.",
    )
    for heading, colour, group in groups:
        sheet.put(3, flows.position(group[0].key), heading, f"section center {colour}", len(group))
    sheet.put(4, 0, "Sum", "row")
    sheet.put(5, 0, "Present value", "total")
    for key in (column.key for *_, group in summed for column in group):
        sheet.formula(4, flows.position(key), f"=SUM(flows_{key})", "flow row")
        sheet.formula(5, flows.position(key), "=" + present_value(key), "flow total")
    sheet.table(flows)
    area = (flows.top, 0, flows.top + _ROWS - 1, len(columns) - 1)
    sheet.highlight(area, f"=$A{flows.top + 1}>paid_months", UNUSED)
    sheet.page.freeze_panes(flows.top, 1)
    sheet.page.repeat_rows(3, flows.top - 1)
    last, value = flows.position(so_far[-1].key), book.calculation.named
    book.later.append(lambda: sheet.page.print_area(0, 0, flows.top + int(value("paid_months")), last))
