"""Keep, replace, or keep and rent the excess."""

from costcalc.api.question import ASSUMPTION_COLUMNS, Question
from costcalc.formats.cells import Columns
from costcalc.questions.upgrade import upgrade
from costcalc.schemas.upgrade import FORM, UpgradeAnswer

_HEADLINE = (
    *("verdict", "savings", "payback_days", "keep.total", "keep_and_rent.total", "replace.total"),
    *("sell_and_rent_total", "hours_saved", "cost_per_hour_saved", "currency", "horizon_months"),
    *("replace.gpu", "replace.gpu_count", "replace.condition", "replace.speedup", "replace.reuses_host"),
    *("replace.costs.purchase", "replace.costs.sale", "summary", "warnings", "catalog.id"),
)
_ALTERNATIVE = (
    *("gpu", "gpu_count", "condition", "speedup", "reuses_host", "costs.purchase", "total"),
    *("currency", "source", "date"),
)


UPGRADE = Question(
    name="upgrade",
    path="/v1/upgrade",
    summary="Keep the GPU that you have, replace it, or keep it and rent the excess",
    form=FORM,
    answer=lambda checked: upgrade(checked.request),
    response=UpgradeAnswer,
    tables={
        "answer": Columns(_HEADLINE),
        "alternatives": Columns(_ALTERNATIVE, "alternatives"),
        "assumptions": ASSUMPTION_COLUMNS,
    },
    example={"upgrade.owned_gpu": "RTX 3090", "upgrade.sale_price": 900, "workload.utilization": 0.6},
)
