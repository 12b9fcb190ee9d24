"""The sheets of each quote's own inputs, and of where they came from."""

import datetime
import itertools
import re

from costcalc.formats.workbook.calculation import Figure
from costcalc.formats.workbook.input_sheet import HEADINGS, shown, unit_of, valid_if, write_cell
from costcalc.formats.workbook.inputs import FIELDS, UNUSED_WHILE_BLANK, by_group, name_of
from costcalc.formats.workbook.listing import Listed, write_listing
from costcalc.formats.workbook.quotes.columns import Columns
from costcalc.formats.workbook.quotes.traced import LiveDesk, LiveQuote
from costcalc.formats.workbook.sheet import Book, Sheet
from costcalc.formats.workbook.styles import INVALID

_MAY_BE_BLANK = {
    **dict.fromkeys((*UNUSED_WHILE_BLANK, "api.cached_input_price"), "1"),
    "buy.system_price": "ISNUMBER(lease_per_month)",
}
_SOURCES = (
    Listed("Quote", "name", "wrap"),
    Listed("Input", "field", ""),
    Listed("Value", "value", "plain wrap"),
    Listed("Origin", "origin", "note indent wrap"),
    Listed("Date", "date", "note date"),
    Listed("Source", "source", "note indent wrap"),
)


def _check(quote: LiveQuote, last_month: int) -> Figure:
    """Pasting gets past a cell's validation, so the limits are a formula too."""
    own = {name_of(field) for field in quote.cells.live}
    conditions = ",".join(
        f"IF(ISBLANK({name_of(field)}),{_MAY_BE_BLANK.get(field, 0)},{valid_if(field)})"
        for field in quote.cells.live
    )
    valid = re.sub(r"\w+", lambda word: f"{quote.key}_{word[0]}" if word[0] in own else word[0], conditions)
    formula = f'=IF(AND({valid}),IF({quote.key}_paid_months>{last_month},"too long","ok"),"invalid")'
    return Figure(f"{quote.key}_status", "", formula, "plain")


def write_terms(book: Book, desk: LiveDesk, last_month: int) -> None:
    sheet = Columns(book, "Terms", desk.quotes)
    sheet.title(
        "Terms",
        f"Change the yellow cells to try a counter-offer. No input moves another: after changing a price, "
        f"look at the resale value too. Prices and power are for one setup. "
        f"Payments may run to month {last_month}.",
    )
    sheet.names()
    sheet.page.set_portrait()
    sheet.highlight((sheet.row, 1, sheet.row, len(desk.quotes)), f'=B{sheet.row + 1}<>"ok"', INVALID)
    sheet.figures("Status", lambda quote: _check(quote, last_month), "row note")
    fields = [field for field in by_group() if any(field in quote.cells.live for quote in desk.quotes)]
    for group, members in itertools.groupby(fields, lambda field: field.partition(".")[0]):
        sheet.section(HEADINGS.get(group, group.capitalize()))
        for field in members:
            unit = unit_of(field, book.currency)
            sheet.put(sheet.row, 0, FIELDS[field].label + f", {unit}" * bool(unit), "row wrap")
            for column, quote in enumerate(desk.quotes, 1):
                if found := quote.cells.live.get(field):
                    write_cell(
                        sheet, (sheet.row, column), field, f"{quote.key}_{name_of(field)}", found.value
                    )
            sheet.row += 1


def write_sources(book: Book, desk: LiveDesk) -> None:
    rows = []
    for quote in desk.quotes:
        assumed = {entry["field"]: entry for entry in quote.item["assumptions"]}
        for field, found in (assumed | {k: v._asdict() for k, v in quote.cells.live.items()}).items():
            if found["origin"] and found["source"]:
                date = found["date"] and datetime.date.fromisoformat(found["date"])
                rows.append(
                    found
                    | {
                        "name": quote.item["name"],
                        "field": field,
                        "value": shown(found["value"]),
                        "date": date,
                    }
                )
    sheet = Sheet(book, "Sources", (26, 28, 16, 11, 11, 80))
    sheet.title(
        "Sources", "Where each quote's figures came from, as answered. The shared ones are on Inputs."
    )
    write_listing(sheet, 3, _SOURCES, rows)
    sheet.page.freeze_panes(4, 0)
    sheet.page.repeat_rows(3)
