"""A power-limit answer as tables."""

from costcalc.commands.showing import money_cell, say, show_filled
from costcalc.inputs import wording
from costcalc.inputs.notes import Json

_POINTS_SHOWN = 10  # besides the best and the user's own
_AIMS = {"cost": "unit cost"}  # where hours are fixed, lower limits save more by doing less
_SETTINGS = {
    "unlimited": "No limit",
    "at_limit": "Your limit",
    "data_parallel": "For one job",
    "independent": "For separate jobs",
}


def _wall(point: Json) -> str:
    return "!" * (point["fits_circuit"] is False) + f"{point['power_w']:,.0f} W"


def _show_points(answer: Json) -> None:
    points, marks = answer["points"], dict[float, list[str]]()
    for aim, point in {**answer["best"], "yours": answer["at_limit"]}.items():
        if point:
            marks.setdefault(min(point["limit_w"], points[-1]["limit_w"]), []).append(_AIMS.get(aim, aim))
    spread = [points[0], *points[:: -max(len(points) // _POINTS_SHOWN, 1)]]
    show_filled(
        [
            {
                "Limit": f"{point['limit_w']:g} W",
                "Speed": f"{point['relative_speed']:.0%}",
                "Wall": _wall(point),
                "Power bill\na year": money_cell(answer, point["electricity_per_year"]),
                "Extra h\na year": f"{point['extra_hours_per_year']:,.0f}",
                f"Saves in\n{wording.months(answer['horizon_months'])}": money_cell(answer, point["savings"]),
                "Best for": "\n".join(marks.get(point["limit_w"], ())),
            }
            for point in reversed(points)
            if point in spread or point["limit_w"] in marks
        ]
    )
    if points[-1]["fits_circuit"] is False:
        say("! marks a draw that the circuit does not carry.", "dim")
    say(f"Curve: {answer['curve']['basis']}. {answer['curve']['source']}", "dim")


def _show_layouts(answer: Json) -> None:
    show_filled(
        [
            {
                "Layout": f"{layout['gpu_count']:,} × {layout['limit_w']:g} W",
                "Speed": f"{layout['relative_speed']:.0%}",
                "Wall": _wall(layout),
                "Price": money_cell(answer, layout["system_price"]),
                "Total": money_cell(answer, layout["total"]),
                "Per GPU-hour": money_cell(answer, layout["cost_per_work"], 3),
                "By cost": str(layout["cost_rank"] or ""),
            }
            for layout in answer["layouts"]
        ]
    )


def _show_mixed(mixed: Json) -> None:
    def speed(value: float | None) -> str:
        return "" if value is None else f"{value:.2f}"

    show_filled(
        [
            {
                "Mixed cards": label,
                "Limits": "\n".join(
                    f"{wording.gpus(card['gpu_count'], card['gpu_name'])}: {card['limit_w']:g} W"
                    for card in setting["cards"]
                ),
                "One job": speed(setting["data_parallel_speed"]),
                "Separate": speed(setting["independent_speed"]),
                "Wall": _wall(setting),
            }
            for name, label in _SETTINGS.items()
            if (setting := mixed[name])
        ],
        text_columns=2,
    )


def show_power_limit(answer: Json) -> None:
    _show_points(answer)
    if answer["layouts"]:
        _show_layouts(answer)
    if answer["mixed"]:
        _show_mixed(answer["mixed"])
