"""An upgrade answer as tables."""

from costcalc.commands.showing import money_cell, say, setup_cell, show_columns, show_table, total_rows
from costcalc.inputs import wording
from costcalc.inputs.notes import Json

_TITLES = {"keep": "Keep", "keep_and_rent": "Keep and rent", "replace": "Replace"}


def _named(option: Json) -> str:
    return setup_cell(option) + ", used" * (option.get("condition") == "used")


def _column(answer: Json, option: Json) -> dict[str, str]:
    return {
        "GPUs": _named(option),
        "Relative speed": f"{option['relative_speed']:.2f}",
        "Busy hours": f"{option['busy_hours']:,.0f}",
        **total_rows(answer, option),
    }


def show_upgrade(answer: Json) -> None:
    show_columns(
        answer, {title: _column(answer, answer[key]) for key, title in _TITLES.items() if answer[key]}
    )
    if (days := answer["payback_days"]) is not None:
        say(f"Without a later resale, replacing pays back {f'in {wording.days(days)}' if days else 'now'}.")
    if answer["alternatives"]:
        rows = [
            (_named(each), f"{each['speedup']:.2f}", money_cell(answer, each["total"]))
            for each in answer["alternatives"]
        ]
        show_table(("Or replace with", "Speedup", "Total"), rows)
