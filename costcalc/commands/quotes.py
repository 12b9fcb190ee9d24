"""`costcalc quotes`."""

from pathlib import Path
from typing import Any

import click

from costcalc.commands.asking import Asking, asking
from costcalc.commands.compare import save_workbook, xlsx_option
from costcalc.errors import Refusal, Unreadable


def _show(answer: dict[str, Any]) -> None:
    from costcalc.commands.showing import money_cell, say, setup_cell, show_filled
    from costcalc.inputs import wording

    def row(item: dict[str, Any]) -> dict[str, str]:
        to_win, ratio = item["price_to_win"], item["against_market"]
        return {
            "Quote": item["name"],
            "Total": money_cell(answer, item["total"]),
            "More": money_cell(answer, item["extra"] or None),
            "First day": money_cell(answer, item["cash_at_start"] or None),
            "To market": f"{ratio - 1:+.0%}" if ratio else "",
            "Ties at": wording.money(to_win["value"], item["quoted_in"]) + _PER.get(to_win["field"], "")
            if to_win
            else "",
        }

    show_filled([row(item) for item in answer["items"]])
    for side in ("buy", "rent"):
        if found := answer["market"][side]:
            say(
                f"The catalog's best to {side}: {setup_cell(found)}, for {money_cell(answer, found['total'])}."
            )


_PER = {
    "buy.gpu_price": "/GPU",
    "buy.lease_per_month": "/month",
    "rent.hourly_price": "/h",
    "rent.gpu_hour_price": "/GPU-h",
    "rent.upfront_price": " upfront",
    **{f"api.{name}_price": f"/M {name}" for name in ("input", "cached_input", "output")},
}


@click.command()
@click.argument("file")
@asking
@xlsx_option
def quotes(given: Asking, file: str, xlsx: Path | None) -> None:
    """Which of these quotes is the cheapest?

    FILE is CSV or xlsx with a name column and one quote a row, - for standard input, or a JSON request.

    \b
    costcalc quotes examples/quotes.csv utilization=60% discount_rate=8% --xlsx meeting.xlsx
    """
    from costcalc.api.quotes import rank_file, rank_list

    if xlsx and xlsx.resolve() == Path(file).resolve():
        raise Refusal.of("--xlsx", "This is the file of quotes. Give another name for the workbook.")
    if file.lower().endswith(".json"):
        ranked = rank_list(given.document(file), given.fields, given.mark)
    else:
        try:
            with click.open_file(file, "rb") as table:
                ranked = rank_file(table, given.document(), given.fields, given.mark)  # type: ignore[arg-type]
        except OSError as error:
            message = f"{error.strerror}. Give the file of quotes first, then the fields."
            raise Unreadable.of(click.format_filename(file), message) from None
    if xlsx:
        save_workbook(xlsx, ranked.workbook())
    answer = ranked.answer
    if not given.as_json:
        own = [e | {"field": f"{i['name']}: {e['field']}"} for i in answer["items"] for e in i["assumptions"]]
        answer = answer | {"assumptions": [*answer["assumptions"], *own]}
    given.print(answer, _show)
