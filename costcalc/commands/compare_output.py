"""A buy-or-rent answer as tables."""

import itertools

from costcalc.commands.showing import say, show_notes, show_table
from costcalc.inputs import wording
from costcalc.inputs.notes import Json


def _gpus(side: Json) -> str:
    return f"{side['gpu_count']:,} × {side['gpu_name'] or 'GPU'}"


def _bought(side: Json) -> str:
    return ", ".join(filter(None, (side["condition"], side["machine"].replace("_", " "))))


def _rented(side: Json) -> str:
    seller = side["provider_name"] if side["instance"] else "your quote"
    return ", ".join(filter(None, (seller, side["region"], side["plan"].replace("_", " "))))


def _show_sides(answer: Json) -> None:
    buy, rent, currency = answer["buy"], answer["rent"], answer["currency"]

    def money(amount: float | None, decimals: int = 0) -> str:
        return wording.money(amount, currency, decimals) if amount else ""

    def column(side: Json | None, where: str) -> dict[str, str]:
        if side is None:
            return {"GPUs": "none"}
        return {
            "GPUs": _gpus(side),
            "From": where,
            "Relative speed": f"{side['relative_speed']:.2f}",
            "Tokens a second": f"{side['tokens_per_s']:,.0f}" if side["tokens_per_s"] else "",
            "Hourly price": money(side.get("hourly_price"), 2),
            **{wording.label(line): money(amount) for line, amount in side["costs"].items()},
            "Total": wording.money(side["total"], currency, 0),
            "Per GPU-hour": money(side["per_gpu_hour"], 2),
        }

    left, right = column(buy, buy and _bought(buy)), column(rent, rent and _rented(rent))
    last = {"Tax": 1, "Total": 2, "Per GPU-hour": 3}
    labels = sorted(left | right, key=lambda label: last.get(label, 0))
    rows = [(label, left.get(label, ""), right.get(label, "")) for label in labels]
    show_table(
        (wording.months(answer["horizon_months"]), "Buy", "Rent"), [row for row in rows if any(row[1:])]
    )


def _show_break_even(answer: Json) -> None:
    even, currency = answer["break_even"], answer["currency"]
    found = []
    if even["days"] is not None:
        found.append(f"after {even['days']:,.0f} days ({even['busy_hours']:,.0f} busy hours)")
    if even["utilization"] is not None:
        found.append(f"at {even['utilization']:.1%} utilization (yours is {answer['utilization']:.1%})")
    if even["hourly_price"] is not None:
        found.append(f"at a rent of {wording.money(even['hourly_price'], currency)} an hour")
    if found:
        say(f"Break-even: {'; '.join(found)}.")
    if (rate := answer["internal_rate_of_return"]) is not None:
        say(f"Buying returns {rate:.0%} a year against renting.")


def _show_alternatives(answer: Json) -> None:
    def cells(side: Json | None, where: str | None) -> tuple[str, str]:
        if side is None:
            return "", ""
        return f"{_gpus(side)}, {where}", wording.money(side["total"], answer["currency"], 0)

    pairs = itertools.zip_longest(*answer["alternatives"].values())
    rows = [
        (
            *cells(buy, buy and (buy["condition"] or buy["machine"])),
            *cells(rent, rent and rent["provider_name"]),
        )
        for buy, rent in pairs
    ]
    if rows:
        show_table(("Or buy", "Total", "Or rent", "Total"), rows, text_columns=4)


def _show_blocks(answer: Json) -> None:
    def money(amount: float | None) -> str:
        return "" if amount is None else wording.money(amount, answer["currency"], 0)

    def figure(value: float | None) -> str:
        return "never" if value is None else f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"

    if timeline := answer.get("timeline"):
        rows = [(str(each["month"]), money(each["buy"]), money(each["rent"])) for each in timeline]
        show_table(("Month", "Buy, so far", "Rent, so far"), rows)
    if swings := answer.get("sensitivity"):
        show_table(
            ("Input", "Low", "Savings", "High", "Savings", "Flips at"),
            [
                (
                    each["input"],
                    *(
                        cell
                        for end in ("low", "high")
                        for cell in (figure(each[end]), money(each[f"savings_{end}"]))
                    ),
                    figure(each["flips_at"]),
                )
                for each in swings
            ],
        )
    if risk := answer.get("risk"):
        low, middle, high = (money(risk[f"savings_p{share}"]) for share in (10, 50, 90))
        say(
            f"Buying wins in {risk['buy_probability']:.0%} of {risk['draws']:,} draws. "
            f"Savings: {middle} in the middle, {low} to {high} in eight of ten."
        )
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


def show_comparison(answer: Json, assumptions: bool) -> None:
    say(answer["summary"], "bold")
    _show_sides(answer)
    _show_break_even(answer)
    _show_alternatives(answer)
    _show_blocks(answer)
    show_notes(answer, assumptions=assumptions)
    if not assumptions:
        say(f"{len(answer['assumptions'])} values were assumed: --assumptions lists them.", "dim")
