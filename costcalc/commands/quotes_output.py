"""Ranked quotes as a table."""

from costcalc.commands.showing import money_cell, say, setup_cell, show_filled
from costcalc.inputs import wording
from costcalc.inputs.notes import Json

_PER = {
    "buy.gpu_price": "/GPU",
    "buy.lease_per_month": "/month",
    "rent.hourly_price": "/h",
    "rent.gpu_hour_price": "/GPU-h",
    "rent.upfront_price": " upfront",
    **{f"api.{name}_price": f"/M {name}" for name in ("input", "cached_input", "output")},
}


def _ties_at(item: Json) -> str:
    to_win = item["price_to_win"]
    return wording.money(to_win["value"], item["quoted_in"]) + _PER.get(to_win["field"], "") if to_win else ""


def _row(answer: Json, item: Json) -> dict[str, str]:
    return {
        "Quote": item["name"],
        "Total": money_cell(answer, item["total"]),
        "More": money_cell(answer, item["extra"] or None),
        "First day": money_cell(answer, item["cash_at_start"] or None),
        "To market": f"{item['against_market'] - 1:+.0%}" if item["against_market"] else "",
        "Ties at": _ties_at(item),
    }


def show_quotes(answer: Json) -> None:
    show_filled([_row(answer, item) for item in answer["items"]])
    for side in ("buy", "rent"):
        if found := answer["market"][side]:
            total = money_cell(answer, found["total"])
            say(f"The catalog's best to {side}: {setup_cell(found)}, for {total}.")
