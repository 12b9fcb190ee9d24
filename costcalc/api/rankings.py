"""Which GPU gives the most for the money."""

from collections.abc import Iterator

from costcalc import limits
from costcalc.api.question import ASSUMPTION_COLUMNS, Question
from costcalc.errors import FieldError
from costcalc.formats.cells import Columns, under
from costcalc.inputs.fields import MONEY, Choice, Fields, Name, Quantity, Several
from costcalc.inputs.notes import Json
from costcalc.inputs.request import IN_HOURS
from costcalc.options.card_options import OF_ONE_CARD
from costcalc.options.ranking import METRICS, PRICES
from costcalc.questions.rankings import RankingOptions, rankings
from costcalc.schemas.card_fields import Day, PerGpu
from costcalc.schemas.form import Checked, Form
from costcalc.schemas.rankings_answer import RankingsAnswer
from costcalc.schemas.rules import CONSISTENT

GPUS = Several(
    Name(
        "Only these GPUs",
        "Only these GPUs, whatever their age. A family, such as H100, means all its members.",
        "4090",
    )
)
GPU_PRICES = PerGpu(
    Quantity(
        "Your own card prices",
        "Your own price for one card of each kind.",
        f"{MONEY}/GPU",
        least=0.01,
        most=limits.MONEY,
    ),
    "4090:1800,3090:700",
    most=200,
)
LEFT_OUT_COLUMNS = Columns(("gpu", "gpu_name", "field", "reason"), "left_out")

_FIELDS: Fields = {
    "metric": Choice(
        "Rank by",
        "Speed per price (purchase, the default), per total cost (ownership), per rent (rental), "
        "per power (energy), or alone (speed).",
        METRICS,
    ),
    "prices": Choice(
        "Prices", "Today's prices (current, the default), or each card's at its launch.", PRICES
    ),
    "released_by": Day("Released by", "Only cards released on or before this day."),
    "gpus": GPUS,
    "gpu_prices": GPU_PRICES,
    **{name: field for name, field in IN_HOURS.items() if name != "rent.carbon_g_per_kwh"},
}

_ITEMS = Columns(
    (
        *(
            "rank",
            "gpu",
            "gpu_name",
            "gpu_count",
            "vram_gb",
            "relative_speed",
            "speed_basis",
            "price",
            "score",
        ),
        *("share_of_best", "tokens_per_s", "release_date"),
        *under("buy", "condition gpu_price system_price power_limit_w gpu_draw_w power_w energy_kwh"),
        *under("buy", "owning_total total per_gpu_hour source date"),
        *under("rent", "provider instance plan hourly_price total source date"),
        *under("checklist", "power_supply_w slot_width cooling compute_capability precisions nvlink"),
        *("metric", "currency", "warnings", "catalog.id"),
        *under("buy", "overflow_total rented_share price_count"),
    ),
    "items",
)


def _of_one_card(given: Json) -> Iterator[FieldError]:
    """A list has many machines, so a figure for one must say which."""
    for name in OF_ONE_CARD:
        covered = name == "gpu_price" or (name == "relative_speed" and "buy.system_price" not in given)
        if f"buy.{name}" in given and "buy.gpu" not in given and not covered:
            yield FieldError(f"buy.{name}", "Say which card's machine this is for: give buy.gpu.")
    for name in ("rent.hourly_price", "rent.gpu_hour_price", "rent.upfront_price", "rent.relative_speed"):
        if name in given and "rent.gpu" not in given and given.get("metric") == "rental":
            yield FieldError(name, "Say which card's rental this is for: give rent.gpu.")


def _launch_prices(given: Json) -> Iterator[FieldError]:
    if given.get("prices") != "launch":
        return
    if given.get("buy.condition") == "used":
        yield FieldError("buy.condition", "Launch prices are for new cards. Leave this out, or prices.")
    if given.get("metric") == "rental":
        yield FieldError("prices", "Rents have no launch price. Leave this out, or choose another metric.")


def _answer(checked: Checked) -> Json:
    options = {name: checked.given[name] for name in RankingOptions._fields if name in checked.given}
    return rankings(checked.request, RankingOptions(**options))


RANKINGS = Question(
    name="rankings",
    path="/v1/rankings",
    summary="GPUs ranked by speed per price, total cost, rent or power, with what a buyer must check",
    form=Form(_FIELDS, (*CONSISTENT, _of_one_card, _launch_prices)),
    answer=_answer,
    response=RankingsAnswer,
    tables={"items": _ITEMS, "left_out": LEFT_OUT_COLUMNS, "assumptions": ASSUMPTION_COLUMNS},
    example={"metric": "ownership", "workload.task": "inference", "workload.min_vram_gb": 16},
)
