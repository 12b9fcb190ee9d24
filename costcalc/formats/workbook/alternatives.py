"""The sheet of the next best setups, as they stood in the answer."""

import datetime

from costcalc.formats.workbook.listing import FIRST_ROW, Listed, write_listing, write_notice
from costcalc.formats.workbook.sheet import Book, Sheet
from costcalc.inputs.notes import Json

_WIDTHS = (22, 7, 15, 22, 15, 13, 8, 15, 15, 15, 15, 10, 11, 52)


_SETUP = (Listed("GPU", "gpu_name", "wrap"), Listed("GPUs", "gpu_count", "whole"))
_SPEED = Listed("Speed", "relative_speed", "number")
_RESULT = (
    Listed("Total", "total", "money"),
    Listed("More than the chosen", "more", "flow"),
    Listed("Per GPU-hour", "per_gpu_hour", "price"),
    Listed("Date", "date", "note date"),
    Listed("Source", "source", "note indent wrap"),
)
_BUY: tuple[Listed, ...] = (
    *_SETUP,
    Listed("Condition", "condition"),
    Listed("Machine", "machine"),
    Listed("Speed basis", "speed_basis"),
    Listed("Power in W", "power_w", "whole"),
    _SPEED,
    Listed("Purchase", "purchase", "money"),
    Listed("Resale, present value", "resale", "flow"),
    *_RESULT,
)
_RENT = (
    *_SETUP,
    Listed("Provider", "provider_name"),
    Listed("Instance", "instance"),
    Listed("Region", "region"),
    Listed("Plan", "plan"),
    _SPEED,
    Listed("Hourly price", "hourly_price", "price"),
    Listed("Upfront, each term", "upfront_price", "flow"),
    *_RESULT,
)
_FOR_TRAFFIC = {
    "relative_speed": Listed("Replicas", "replicas", "whole"),
    "per_gpu_hour": Listed("Per million tokens", "per_million_tokens", "price"),
}
_API = (
    Listed("Provider", "provider", "wrap"),
    Listed("Model", "model", across=4),
    Listed("Input, a million tokens", "input_price", "price", 2),
    Listed("Cached input", "cached_input_price", "price"),
    Listed("Output", "output_price", "price"),
    *_RESULT,
)


def plan_in_words(rent: Json) -> str:
    plan = str(rent["plan"]).replace("_", " ")
    return f"{plan}, {rent['commitment_months']} months" if rent["commitment_months"] else plan


def _cells(setup: Json, chosen: Json) -> Json:
    return {
        **setup,
        **setup["costs"],
        "gpu_name": setup.get("gpu_name") or "Not named",
        "machine": setup.get("machine", "").replace("_", " "),
        "plan": "plan" in setup and plan_in_words(setup),
        "more": round(setup["total"] - chosen["total"], 2),
        "date": setup["date"] and datetime.date.fromisoformat(setup["date"]),
        "source": setup["source"] or "Given in the request",
    }


def write_alternatives(book: Book, answer: Json, *, traffic: bool) -> None:
    sheet, row = Sheet(book, "Alternatives", _WIDTHS), FIRST_ROW
    sides = [
        ("buy", "To buy", _BUY),
        ("rent", "To rent", _RENT),
        *[("api", "APIs: the chosen, then the cheapest", _API)] * traffic,
    ]
    counted = "Figures are for all the replicas." if traffic else "Speed is against the reference setup."
    sheet.title(
        "Alternatives", f"In {book.currency}. The chosen setup is shaded, and the next best follow. {counted}"
    )
    write_notice(sheet)
    for side, heading, columns in sides:
        sheet.put(row, 0, heading, f"section {side}", len(_WIDTHS))
        if chosen := answer[side]:
            setups = [_cells(setup, chosen) for setup in (chosen, *answer["alternatives"][side])]
            listed = [_FOR_TRAFFIC.get(each.key, each) if traffic else each for each in columns]
            row = write_listing(sheet, row + 1, listed, setups, "chosen")
        else:
            sheet.put(row + 1, 0, "Nothing was found. The notes on the summary say why.")
            row += 3
