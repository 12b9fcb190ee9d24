"""An upgrade answer as tables."""

from costcalc.commands.showing import say, show_notes, show_table
from costcalc.inputs import wording
from costcalc.inputs.notes import Json

_TITLES = {"keep": "Keep", "keep_and_rent": "Keep and rent", "replace": "Replace"}


def _named(option: Json) -> str:
    return f"{option['gpu_count']:,} × {option['gpu_name'] or 'GPU'}" + ", used" * (
        option.get("condition") == "used"
    )


def _column(option: Json, currency: str) -> dict[str, str]:
    return {
        "GPUs": _named(option),
        "Relative speed": f"{option['relative_speed']:.2f}",
        "Busy hours": f"{option['busy_hours']:,.0f}",
        **{
            wording.label(line): wording.money(amount, currency, 0) if amount else ""
            for line, amount in option["costs"].items()
        },
        "Total": wording.money(option["total"], currency, 0),
    }


def show_upgrade(answer: Json, assumptions: bool) -> None:
    currency = answer["currency"]
    say(answer["summary"], "bold")
    columns = {title: _column(answer[name], currency) for name, title in _TITLES.items() if answer[name]}
    rows = [
        (label, *(column[label] for column in columns.values())) for label in next(iter(columns.values()))
    ]
    show_table((wording.months(answer["horizon_months"]), *columns), [row for row in rows if any(row[1:])])
    if (days := answer["payback_days"]) is not None:
        say(f"Without a later resale, replacing pays back {f'in {wording.days(days)}' if days else 'now'}.")
    if answer["alternatives"]:
        show_table(
            ("Or replace with", "Speedup", "Total"),
            [
                (_named(each), f"{each['speedup']:.2f}", wording.money(each["total"], currency, 0))
                for each in answer["alternatives"]
            ],
        )
    show_notes(answer, assumptions=assumptions)
