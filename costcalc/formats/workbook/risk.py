"""The sheet for the `sensitivity` and `risk` blocks, where the request includes them."""

from costcalc.formats.workbook.listing import FIRST_ROW, Listed, write_listing, write_notice
from costcalc.formats.workbook.sheet import Book, Sheet
from costcalc.inputs.notes import Json

_WIDTHS = (28, *[15] * 7, 50)
_RANGE = (
    Listed("Request field", "field", ""),
    Listed("Value", "value", "plain"),
    Listed("Low", "low", "plain"),
    Listed("High", "high", "plain"),
)
_SOURCE = Listed("Source of the range", "source", "note indent wrap")
_SENSITIVITY = (
    *_RANGE,
    Listed("Savings at the low", "savings_low", "money"),
    Listed("Savings at the high", "savings_high", "money"),
    Listed("Swing", "swing", "money"),
    Listed("The verdict flips at", "flips_at", "plain"),
    _SOURCE,
)
_CHANCE = Listed("Draws in which buying wins", "buy_probability", "share")
_SPREAD = (
    _CHANCE,
    *(Listed(f"Savings, {rank}th percentile", f"savings_p{rank}", "money") for rank in (10, 50, 90)),
    Listed("Draws", "draws", "whole"),
    Listed("Seed", "seed", "plain"),
)
_SCENARIOS = (
    Listed("Rents", "name", ""),
    Listed("Change a year", "price_change_per_year", "share"),
    Listed("Savings", "savings", "money"),
    Listed("Verdict", "verdict", "plain"),
    _CHANCE,
)
# With a third side, what moves is the verdict's lead, and each side has its chance.
_FOR_TRAFFIC = {
    "savings_low": [Listed("Lead at the low", "lead_low", "money")],
    "savings_high": [Listed("Lead at the high", "lead_high", "money")],
    "buy_probability": [
        _CHANCE,
        Listed("Renting wins", "rent_probability", "share"),
        Listed("The API wins", "api_probability", "share"),
    ],
}
_LEAD = " against renting. The lead is the verdict's, over the next best side"


def write_risk(book: Book, answer: Json, *, traffic: bool) -> None:
    sections: list[tuple[str, tuple[Listed, ...], list[Json]]] = []
    if answer.get("sensitivity"):
        sections.append(("One input at a time", _SENSITIVITY, answer["sensitivity"]))
    if risk := answer.get("risk"):
        sections.append(("All inputs at once", _SPREAD, [risk]))
        if risk["rent_scenarios"]:
            sections.append(("Falling, flat and rising rents", _SCENARIOS, risk["rent_scenarios"]))
        if not answer.get("sensitivity"):
            sections.append(("The ranges drawn from", _RANGE, risk["ranges"]))
    if not sections:
        return
    sheet, row = Sheet(book, "Risk", _WIDTHS), FIRST_ROW
    sheet.title("Risk", f"Money is in {book.currency}. Savings are what buying saves{_LEAD * traffic}.")
    write_notice(sheet)
    replaced = _FOR_TRAFFIC if traffic else {}
    for heading, usual, items in sections:
        columns = [each for column in usual for each in replaced.get(column.key, [column])]
        sheet.put(row, 0, heading, "section", len(columns))
        row = write_listing(sheet, row + 1, columns, items)
