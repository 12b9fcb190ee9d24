"""What a power limit costs and saves, and what fits a circuit."""

from costcalc.api.question import ASSUMPTION_COLUMNS, Question
from costcalc.formats.cells import Columns
from costcalc.inputs.fields import Whole
from costcalc.inputs.notes import Json
from costcalc.inputs.request import IN_HOURS
from costcalc.model.units import NODE_GPUS
from costcalc.questions.power_limit import power_limit
from costcalc.schemas.card_fields import PerGpu
from costcalc.schemas.form import Checked, Form
from costcalc.schemas.power_limit_answer import PowerLimitAnswer
from costcalc.schemas.rules import CONSISTENT

_MIXED = PerGpu(
    Whole("Mixed cards", "Unlike cards in one machine, each with its count.", "GPUs", most=NODE_GPUS),
    "4090:1,3090:2",
    most=NODE_GPUS,
)
_POINT = (
    *(
        "limit_w",
        "relative_speed",
        "gpu_draw_w",
        "power_w",
        "fits_circuit",
        "reference_speed",
        "tokens_per_s",
    ),
    *("energy_per_work", "energy_kwh_per_year", "carbon_kg_per_year", "electricity_per_year"),
    *("electricity_savings_per_year", "extra_hours_per_year", "overflow_per_year", "heat_btu_per_hour"),
    *("total", "savings", "cost_per_work", "currency", "gpu", "curve.basis", "catalog.id"),
)
_LAYOUT = ("throughput_rank", "cost_rank", "gpu_count", "machine", "system_price")


def _answer(checked: Checked) -> Json:
    return power_limit(checked.request, checked.given.get("mixed_gpus", ()))


POWER_LIMIT = Question(
    name="power-limit",
    path="/v1/power-limit",
    summary="Speed, power and cost over a card's power limits, the best limits, and layouts for a circuit",
    form=Form({**IN_HOURS, "mixed_gpus": _MIXED}, CONSISTENT),
    answer=_answer,
    response=PowerLimitAnswer,
    tables={
        "points": Columns((*_POINT, "gpu_count"), "points"),
        "layouts": Columns((*_LAYOUT, *_POINT), "layouts"),
        "assumptions": ASSUMPTION_COLUMNS,
    },
    example={"buy.gpu": "RTX 3090", "buy.gpu_count": 4, "site.circuit_w": 1440},
)
