"""Cost against speed: the setups that no other beats on both, as points to pick."""

from costcalc.inputs import wording
from costcalc.inputs.notes import Json
from costcalc.web.page import figures
from costcalc.web.page.alternatives import Offers, key_of
from costcalc.web.page.charts import Chart, by_ratio


def setup_name(side: Json) -> str:
    count, name = side["gpu_count"], side["gpu_name"]
    return wording.gpus(count, name) if name else wording.counted(count, "GPU")


def tradeoff_chart(answer: Json, offers: dict[str, Offers]) -> Chart | None:
    """With the answer's own setups, beaten or not. None where there is nothing else to pick."""
    picked = {key_of(name, answer[name]): (name, answer[name]) for name in offers if answer[name]}
    setups = {key_of(name, side): (name, side) for name, found in offers.items() for side in found.tradeoffs}
    setups |= picked
    if len(setups) == len(picked):
        return None
    sides = [side for _, side in setups.values()]
    in_tokens = all(side["tokens_per_s"] for side in sides)
    speed = "tokens_per_s" if in_tokens else "relative_speed"
    chart = Chart(
        by_ratio(
            [side[speed] for side in sides], lambda value: figures.number(value) + "×" * (not in_tokens)
        ),
        "Tokens a second" if in_tokens else "Relative speed",
        by_ratio(
            [side["total"] for side in sides], lambda total: figures.short_money(total, answer["currency"])
        ),
    )
    for name, found in offers.items():
        if found.tradeoffs:
            chart.add_line(
                name, name.capitalize(), ((side[speed], side["total"]) for side in found.tradeoffs)
            )
    for key, (name, side) in setups.items():
        chart.add_spot(name, setup_name(side), (side[speed], side["total"]), side, is_picked=key in picked)
    return chart
