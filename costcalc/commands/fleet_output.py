"""A fleet answer as tables."""

import functools

from costcalc.commands.showing import (
    money_cell,
    say,
    setup_cell,
    show_columns,
    show_filled,
    total_rows,
)
from costcalc.inputs import wording
from costcalc.inputs.notes import Json

_CURVE_ROWS = 8


def _show_usage(usage: Json) -> None:
    period = f", {usage['start']} to {usage['end']}" if usage["start"] else ""
    say(
        f"Read {wording.counted(usage['rows_read'], 'row')} ({usage['kind']}{period}): "
        f"{usage['hours']:,.6g} hours, {usage['gpu_hours']:,.2f} GPU-hours, "
        f"{usage['mean_gpus']:,.1f} GPUs on average and {usage['peak_gpus']:,g} at the peak."
    )
    for skipped in usage["skipped"]:
        rows, reason = wording.counted(skipped["rows"], "row"), skipped["reason"].replace("_", " ")
        say(f"Skipped {rows}: {reason}, first in row {skipped['first_row']}.")
    for gap in usage["gaps"][:3]:
        say(f"A gap of {gap['hours']:,.2f} hours" + (f" from {gap['start']}." if gap["start"] else "."))


def _offer(offer: Json, currency: str) -> str:
    seller = offer["provider_name"] if offer["instance"] else "your quote"
    return (
        f"{offer['gpu_name'] or 'GPUs'} at {wording.money(offer['gpu_hour_price'], currency)} a GPU-hour "
        f"({'the price in your bill' if offer.get('from_bill') else seller})"
    )


def _show_setups(answer: Json) -> None:
    buy, currency = answer["buy"], answer["currency"]
    price = wording.money(buy["price"], currency)
    say(f"One machine: {setup_cell(buy)}, {price}. Rented: {_offer(answer['rent'], currency)}.")
    if reserved := answer["reserved"]:
        term = wording.months(reserved["commitment_months"])
        say(f"Reserved: {_offer(reserved, currency)}, {reserved['gpu_count']:,} at a time for {term}.")


def _curve_rows(answer: Json) -> list[Json]:
    """Both ends, the best count with its neighbours, and a few between."""
    curve, best = answer["curve"], answer["own_machines"]
    spread = (round(row * (len(curve) - 1) / _CURVE_ROWS) for row in range(_CURVE_ROWS + 1))
    return [curve[row] for row in sorted({*spread, best - 1, best, best + 1}) if 0 <= row < len(curve)]


def show_fleet(answer: Json) -> None:
    money = functools.partial(money_cell, answer)
    _show_usage(answer["usage"])
    _show_setups(answer)
    show_columns(answer, {"Cost": total_rows(answer, answer)})

    def counts(point: Json) -> dict[str, str]:
        reserved = f"{point['reserved_gpus']:,}" if answer["reserved"] else ""
        return {"Own GPUs": f"{point['own_gpus']:,}", "Reserve": reserved, "Total": money(point["total"])}

    show_filled(
        [
            counts(point) | {"": "advised" * (point["own_gpus"] == answer["own_gpus"])}
            for point in _curve_rows(answer)
        ],
        text_columns=0,
    )
    planned = "As advised" if answer["reserved"] else f"Owning {answer['own_gpus']:,}"
    show_filled(
        [
            {"Demand": f"{each['demand_factor'] - 1:+.0%}"}
            | counts(each)
            | {planned: money(each["planned_total"]), "Renting all": money(each["rent_all_total"])}
            for each in answer["scenarios"]
        ]
    )
