"""A buy-or-rent answer as tables."""

import functools
import itertools
from collections.abc import Callable

from costcalc.commands.showing import (
    money_cell,
    say,
    setup_cell,
    show_columns,
    show_filled,
    show_table,
    total_rows,
)
from costcalc.inputs import wording
from costcalc.inputs.notes import Json


def _bought(side: Json) -> str:
    kind, count = side["machine"].replace("_", " "), side["machine_count"]
    return ", ".join(filter(None, (side["condition"], wording.counted(count, kind) if count > 1 else kind)))


def _rented(side: Json) -> str:
    seller = side["provider_name"] if side["instance"] else "your quote"
    return ", ".join(filter(None, (seller, side["region"], side["plan"].replace("_", " "))))


def _run_time(side: Json) -> str:
    return wording.duration(side["run_days"]) if side["run_days"] else ""


def _column(answer: Json, side: Json | None, where: Callable[[Json], str]) -> dict[str, str]:
    if side is None:
        return {"GPUs": "none"}
    return {
        "GPUs": setup_cell(side),
        "From": where(side),
        "Relative speed": f"{side['relative_speed']:.2f}" if side["relative_speed"] else "",
        "Replicas": f"{side['replicas']:,} of {wording.counted(side['gpus_per_replica'], 'GPU')}"
        if side["replicas"]
        else "",
        "Requests a second, each": f"{side['capacity_requests_per_s']:g}" if side["replicas"] else "",
        "Tokens a second": f"{side['tokens_per_s']:,.0f}" if side["tokens_per_s"] else "",
        "A run takes": _run_time(side),
        "Hourly price": money_cell(answer, side.get("hourly_price") or None, 2),
        **total_rows(answer, side),
        "Per GPU-hour" if side["replicas"] else "Per reference GPU-hour": money_cell(
            answer, side["per_gpu_hour"] or None, 2
        ),
        "Per million tokens": money_cell(answer, side["per_million_tokens"], 3),
    }


def _api_column(answer: Json, api: Json) -> dict[str, str]:
    return {
        "From": ", ".join(filter(None, (api["provider_name"] or "your prices", api["model"]))),
        **total_rows(answer, api),
        "Per million tokens": money_cell(answer, api["per_million_tokens"], 3),
    }


def _show_break_even(answer: Json) -> None:
    even, currency = answer["break_even"], answer["currency"]
    found = []
    if even["days"] is not None:
        found.append(f"after {even['days']:,.0f} days ({even['busy_hours']:,.0f} busy hours)")
    if even["utilization"] is not None:
        found.append(f"at {even['utilization']:.1%} utilization (yours is {answer['utilization']:.1%})")
    if even["hourly_price"] is not None:
        found.append(f"at a rent of {wording.money(even['hourly_price'], currency)} an hour")
    if even["requests_per_day"] is not None:
        found.append(f"with the API at {even['requests_per_day']:,.0f} requests a day")
    if found:
        say(f"Break-even: {'; '.join(found)}.")
    if (rate := answer["internal_rate_of_return"]) is not None and rate > 0:
        say(f"Buying returns {rate:.0%} a year against renting.")


def _show_alternatives(answer: Json) -> None:
    def cells(side: Json | None, where: str | None) -> tuple[str, str]:
        if side is None:
            return "", ""
        return f"{setup_cell(side)}, {where}", money_cell(answer, side["total"])

    pairs = itertools.zip_longest(answer["alternatives"]["buy"], answer["alternatives"]["rent"])
    rows = [
        (
            *cells(buy, buy and (buy["condition"] or buy["machine"])),
            *cells(rent, rent and rent["provider_name"]),
        )
        for buy, rent in pairs
    ]
    if rows:
        shown = slice(0 if answer["alternatives"]["buy"] else 2, 4 if answer["alternatives"]["rent"] else 2)
        show_table(
            ("Or buy", "Total", "Or rent", "Total")[shown], [row[shown] for row in rows], text_columns=4
        )
    if apis := answer["alternatives"]["api"]:
        show_table(
            ("Or the API at", "Total"),
            [(api["provider_name"], money_cell(answer, api["total"])) for api in apis],
        )


def _show_blocks(answer: Json) -> None:
    money = functools.partial(money_cell, answer)

    def figure(value: float | None) -> str:
        return "never" if value is None else f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"

    if timeline := answer.get("timeline"):
        titles = {"buy": "Buy, so far", "rent": "Rent, so far", "api": "API, so far"}
        show_filled(
            [
                {"Month": str(each["month"])} | {title: money(each[side]) for side, title in titles.items()}
                for each in timeline
            ]
        )
    if swings := answer.get("sensitivity"):
        moved = "lead" if answer["api"] else "savings"
        show_table(
            ("Input", "Low", moved.title(), "High", moved.title(), "Flips at"),
            [
                (
                    each["input"],
                    figure(each["low"]),
                    money(each[f"{moved}_low"]),
                    figure(each["high"]),
                    money(each[f"{moved}_high"]),
                    figure(each["flips_at"]),
                )
                for each in swings
            ],
        )
    for name, sides in answer.get("tradeoffs", {}).items():
        where = _bought if name == "buy" else _rented
        rows = [
            (
                f"{setup_cell(each)}, {where(each)}",
                _run_time(each)
                or figure(each["relative_speed"] or each["tokens_per_s"] or each["capacity_requests_per_s"]),
                money(each["total"]),
            )
            for each in sides
        ]
        if rows:
            show_table(
                (f"Slower or faster, to {name}", "A run" if sides[0]["run_days"] else "Speed", "Total"), rows
            )
    if risk := answer.get("risk"):
        low, middle, high = (money(risk[f"savings_p{share}"]) for share in (10, 50, 90))
        api = f", and the API in {risk['api_probability']:.0%}" if answer["api"] else ""
        savings = f" Savings: {middle} in the middle, {low} to {high} in eight of ten." if middle else ""
        say(f"Buying wins in {risk['buy_probability']:.0%} of {risk['draws']:,} draws{api}.{savings}")
        show_table(
            ("Rents", "A year", "Savings", "Buying wins"),
            [
                (
                    each["name"],
                    f"{each['price_change_per_year']:+.0%}",
                    money(each["savings"]),
                    f"{each['buy_probability']:.0%}",
                )
                for each in risk["rent_scenarios"]
            ],
        )


def show_comparison(answer: Json) -> None:
    buy, rent = _column(answer, answer["buy"], _bought), _column(answer, answer["rent"], _rented)
    api = {"API": _api_column(answer, answer["api"])} if answer["api"] else {}
    show_columns(answer, {"Buy": buy, "Rent": rent} | api)
    _show_break_even(answer)
    _show_alternatives(answer)
    _show_blocks(answer)
