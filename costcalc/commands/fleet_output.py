"""A fleet answer as tables."""

import functools

from costcalc.commands.showing import (
    money_cell,
    say,
    setup_cell,
    show_columns,
    show_table,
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


def _show_setups(answer: Json) -> None:
    buy, rent, currency = answer["buy"], answer["rent"], answer["currency"]
    seller = rent["provider_name"] if rent["instance"] else "your quote"
    price, rate = (wording.money(amount, currency) for amount in (buy["price"], rent["gpu_hour_price"]))
    say(
        f"One machine: {setup_cell(buy)}, {price}. "
        f"Rented: {rent['gpu_name'] or 'GPUs'} at {rate} a GPU-hour ({seller})."
    )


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
    show_table(
        ("Own GPUs", "Total", ""),
        [
            (
                f"{point['own_gpus']:,}",
                money(point["total"]),
                "advised" * (point["own_gpus"] == answer["own_gpus"]),
            )
            for point in _curve_rows(answer)
        ],
        text_columns=0,
    )
    show_table(
        ("Demand", "Own GPUs", "Total", f"Owning {answer['own_gpus']:,}", "Renting all"),
        [
            (
                f"{each['demand_factor'] - 1:+.0%}",
                f"{each['own_gpus']:,}",
                *(money(each[name]) for name in ("total", "planned_total", "rent_all_total")),
            )
            for each in answer["scenarios"]
        ],
    )
