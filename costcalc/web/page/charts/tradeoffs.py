"""Cost against speed: the setups that no other beats on both, as points to pick."""

from collections.abc import Callable

from costcalc.inputs import wording
from costcalc.inputs.notes import Json
from costcalc.web.page import figures
from costcalc.web.page.alternatives import Offers, key_of
from costcalc.web.page.charts.plot import Axis, Chart, by_ratio


def setup_name(side: Json) -> str:
    count, name = side["gpu_count"], side["gpu_name"]
    return wording.gpus(count, name) if name else wording.counted(count, "GPU")


def _setups(answer: Json, offers: dict[str, Offers]) -> dict[str, tuple[str, Json]]:
    """With the answer's own, beaten or not."""
    setups = {key_of(name, side): (name, side) for name, found in offers.items() for side in found.tradeoffs}
    return setups | {key_of(name, answer[name]): (name, answer[name]) for name in offers if answer[name]}


def setups_chart(
    answer: Json, offers: dict[str, Offers], figure: str, title: str, axis_of: Callable[[list[float]], Axis]
) -> Chart:
    """Each setup's total against another of its figures."""
    setups = _setups(answer, offers).values()
    chart = Chart(
        axis_of([side[figure] for _, side in setups]),
        title,
        by_ratio(
            [side["total"] for _, side in setups],
            lambda total: figures.short_money(total, answer["currency"]),
        ),
    )
    for name, found in offers.items():
        if found.tradeoffs:
            chart.add_line(
                name, name.capitalize(), ((side[figure], side["total"]) for side in found.tradeoffs)
            )
    for name, side in setups:
        at = (side[figure], side["total"])
        chart.add_spot(name, setup_name(side), at, side, is_picked=side is answer[name])
    return chart


def tradeoff_chart(answer: Json, offers: dict[str, Offers]) -> Chart | None:
    """None where there is nothing else to pick."""
    setups = _setups(answer, offers).values()
    if all(side is answer[name] for name, side in setups):
        return None
    in_tokens = all(side["tokens_per_s"] for _, side in setups)
    return setups_chart(
        answer,
        offers,
        *(("tokens_per_s", "Tokens a second") if in_tokens else ("relative_speed", "Relative speed")),
        lambda speeds: by_ratio(speeds, lambda value: figures.number(value) + "×" * (not in_tokens)),
    )
