"""The sheet to take back to the sellers, as it stood in the answer."""

from costcalc.formats.workbook.listing import FIRST_ROW, Listed, write_listing, write_notice
from costcalc.formats.workbook.sheet import Book, Sheet
from costcalc.inputs import wording
from costcalc.inputs.notes import Json

_NAME = Listed("Quote", "name", "wrap")
_PRICES = (
    _NAME,
    Listed("Price, as a share of the catalog's", "against_market", "share"),
    Listed("Ties the cheapest at", "value", "money"),
    Listed("Currency", "currency"),
    Listed("Of the field", "field"),
    Listed("Silent on what others state", "left_out"),
)
_WINNERS = (_NAME, Listed("From", "from_utilization", "share"), Listed("To", "to_utilization", "share"))
_MARKET = (
    Listed("Setup", "setup", "wrap"),
    Listed("Total", "total", "money"),
    Listed("Per GPU-hour", "per_gpu_hour", "price"),
    Listed("Side", "side"),
    Listed("Date", "date"),
    Listed("Source", "source", "note indent wrap"),
)


def _price(item: Json) -> Json:
    to_win = item["price_to_win"] or dict.fromkeys(("field", "value"))
    return (
        item
        | to_win
        | {"currency": to_win["field"] and item["quoted_in"], "left_out": ", ".join(item["left_out"])}
    )


def _listed(side: str, found: Json) -> Json:
    if side == "api":
        return found | {
            "side": side,
            "per_gpu_hour": None,
            "setup": f"{found['model']} at {found['provider']}",
        }
    seller = f" at {found['provider_name']}" if side == "rent" else f", {found['condition']}"
    return found | {"side": side, "setup": wording.gpus(found["gpu_count"], found["gpu_name"]) + seller}


def write_bargaining(book: Book, answer: Json) -> None:
    sheet, row = Sheet(book, "Bargaining", (34, 16, 18, 11, 24, 52)), FIRST_ROW
    sheet.title("Bargaining", f"Totals are in {book.currency}.")
    write_notice(sheet)
    for heading, columns, items in (
        ("Prices", _PRICES, [_price(item) for item in answer["items"]]),
        ("The cheapest at each utilization", _WINNERS, answer["winners"]),
        (
            "The catalog's best for this work",
            _MARKET,
            [_listed(*each) for each in answer["market"].items() if each[1]],
        ),
    ):
        if items:
            sheet.put(row, 0, heading, "section", len(sheet.widths))
            row = write_listing(sheet, row + 1, columns, items)
