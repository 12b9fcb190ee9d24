"""The steps between the inputs and the results, each a named cell."""

from collections.abc import Iterator, Sequence

from costcalc.formats.workbook.calculation import Figure
from costcalc.formats.workbook.cash_flows import present_value, worth_of_credits
from costcalc.formats.workbook.sheet import Book, Sheet
from costcalc.formats.workbook.sides import Live, LiveSide
from costcalc.model.break_even import SEARCHED_MONTHS
from costcalc.model.units import HALF_A_CENT

_SIDES = (
    Figure(
        "can_buy",
        "There is something to buy",
        "=IF(OR(ISNUMBER(purchase_price),ISNUMBER(lease_per_month)),1,0)",
        "whole",
        "1 is yes.",
    ),
    Figure("can_rent", "There is something to rent", "=IF(ISNUMBER(hourly_price),1,0)", "whole"),
    Figure("comparable", "There are both", "=can_buy*can_rent", "whole"),
)
_PAYBACK = '=IF(AND(comparable=1,COUNT(payback_reached)>0),MIN(payback_reached),"none")'
_CHART = (
    f"=MIN({SEARCHED_MONTHS},IF(N(months_to_pay_back)>3*horizon_months,horizon_months,"
    "MAX(horizon_months,ROUNDUP(1.1*N(months_to_pay_back),0))))"
)
_VERDICT = (
    '=IF(invalid_inputs>0,"none",IF(can_buy=0,"rent",IF(can_rent=0,"buy",'
    f'IF(savings>={HALF_A_CENT},"buy","rent"))))'
)
_OUTCOME = (
    Figure("paid_months", "Months paid for", "=MAX(flows_paying)", "whole"),
    Figure(
        "last_setback", "Last month in which a payment leaves owning behind", "=MAX(payback_setback)", "whole"
    ),
    Figure("months_to_pay_back", "Months until renting has cost as much", _PAYBACK, "number", "See Payback."),
    Figure(
        "chart_months", "Months on the chart", _CHART, "whole", "To the horizon, or a break-even near it."
    ),
    Figure("invalid_inputs", "Inputs that are invalid", '=COUNTIF(inputs_status,"invalid")', "whole"),
    Figure("changed_inputs", "Inputs that were changed", '=COUNTIF(inputs_status,"changed")', "whole"),
)
VERDICT = Figure(
    "verdict", "Verdict", _VERDICT, "plain", "The lower total wins. A tie, to the cent, is rent."
)


def worths(side: LiveSide) -> Iterator[Figure]:
    """The total as a sum of amounts times factors, so that other amounts need no other cash flows."""
    for key, label, charge in side.priced:
        tax = "*(1-tax_rate)" if charge.deducted is None else f"-tax_rate*{present_value(f'{key}_deducted')}"
        yield Figure(f"{key}_worth", label, f"={present_value(f'{key}_timing')}{tax}", "factor")
    parts = [f"{key}_amount*{key}_worth" for key, *_ in side.priced]
    if side.takes_credits:
        parts.append(f"{side.credit.key}_value")
        note = "All of them, not 1: they follow the rent's running total."
        yield Figure(parts[-1], side.credit.label, f"={worth_of_credits(side)}*(1-tax_rate)", note=note)
    note = "Each amount times its factor. It equals the total of the cash flows."
    yield Figure(f"{side.key}_sum", f"Total of {side.in_a_sentence}", "=" + "+".join(parts), note=note)


def write_workings(book: Book, live: Live, given: Sequence[Figure], verdict: Sequence[Figure]) -> None:
    """`given` are figures of the answer that no input stands for, and `verdict` the steps to it."""
    sheet = Sheet(book, "Workings", [50, 16, 28, 66], landscape=False)
    sheet.title("Workings", f"Money is in {book.currency}. Formulas call each cell by the name beside it.")
    row, groups = 3, {"The work": [*given, *_SIDES, *live.work]}
    for side in live.sides:
        groups[f"{side.heading}: the amounts, at today's prices"] = side.steps
        groups[f"{side.heading}: present value after tax of an amount of 1"] = [*worths(side)]
    for heading, group in (*groups.items(), ("Outcome", [*_OUTCOME, *verdict])):
        sheet.put(row, 0, heading, "section", 4)
        for offset, figure in enumerate(group, 1):
            sheet.put(row + offset, 0, figure.label, "row")
            sheet.figure(row + offset, 1, figure, "row")
            sheet.put(row + offset, 2, figure.name, "row note indent")
            sheet.put(row + offset, 3, figure.note, "row note")
        row += len(group) + 2
