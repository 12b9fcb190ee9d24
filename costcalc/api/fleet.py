"""How many GPUs to own, from a usage log. It takes an upload, so it has a route of its own."""

import io
from collections.abc import Callable
from typing import Any, BinaryIO

from costcalc import limits
from costcalc.api.log_defaults import with_log_defaults
from costcalc.api.question import ASSUMPTION_COLUMNS, Question
from costcalc.errors import Refusal
from costcalc.formats.cells import Columns
from costcalc.formats.dotted import read_fields
from costcalc.inputs.asked import look_up
from costcalc.inputs.notes import Json
from costcalc.questions.fleet import fleet
from costcalc.schemas.fleet import FORM, FleetAnswer
from costcalc.schemas.form import Checked
from costcalc.schemas.options import OPTIONS

Log = bytes | BinaryIO
Progress = Callable[[float], None]

_HEADLINE = (
    *("own_gpus", "own_machines", "total", "rent_all_total", "own_peak_total", "savings", "currency"),
    *("horizon_months", "usage.hours", "usage.gpu_hours", "usage.peak_gpus", "rented_share"),
    *("buy.gpu", "buy.gpu_count", "buy.price", "rent.provider", "rent.gpu", "rent.gpu_hour_price"),
    *("summary", "warnings", "catalog.id", "usage.billed"),
    *("reserved_gpus", "reserved.provider", "reserved.gpu", "reserved.gpu_hour_price"),
    *("reserved.commitment_months", "on_demand_total", "paid_per_month", "total_per_month"),
)
_SCENARIO = (
    "demand_factor",
    "own_gpus",
    "total",
    "rent_all_total",
    "planned_total",
    "currency",
    "reserved_gpus",
)


def _from_list(checked: Checked) -> Json:
    if "usage" not in checked.given:
        raise Refusal.of(
            "usage", "This is required. Send a usage log, or in JSON a list of the GPUs in use each hour."
        )
    return fleet(look_up(checked.request), checked.given["usage"])


def _seekable(log: Log) -> BinaryIO:
    if isinstance(log, bytes):
        return io.BytesIO(log)
    return log if log.seekable() else io.BytesIO(log.read(limits.UPLOAD_BYTES + 1))


def answer_log(
    checked: Checked, log: Log, decimal: str | None = None, progress: Progress | None = None
) -> Json:
    """For fields that are checked already. The log is read and left as it is; nothing of it is kept."""
    from costcalc.formats.usage import read_usage  # imports pandas

    given = checked.given
    if "usage" in given:
        raise Refusal.of("usage", "This is given twice, as a log and as a list. Keep one.")
    asked = look_up(checked.request)  # a misspelt name is refused before a long log is read
    usage = read_usage(
        _seekable(log),
        columns=given.get("usage_columns"),
        busy_threshold=given.get("busy_threshold", 0.0),
        date_order=given.get("date_order"),
        decimal=read_fields(OPTIONS, [("decimal", decimal)]).given.get("decimal"),
        progress=progress,
        catalog=asked.catalog,
    )
    asked, usage = with_log_defaults(asked, usage)
    if usage.kind == "nvidia_smi":
        asked.notes.given_or("busy_threshold", given.get("busy_threshold"), 0.0)
    elif given.get("busy_threshold"):
        raise Refusal.of(
            "busy_threshold", "This log counts GPUs and has no utilization to judge. Leave it out."
        )
    return fleet(asked, usage)


def answer_frame(checked: Checked, table: Any, decimal: str | None = None) -> Json:
    """From a pandas DataFrame or Series."""
    from costcalc.formats.usage import frame_as_log

    return answer_log(checked, frame_as_log(table), decimal)


FLEET = Question(
    name="fleet",
    path="/v1/fleet",
    summary="How many GPUs to own and to reserve, renting the peaks, from a log of real usage",
    form=FORM,
    answer=_from_list,
    response=FleetAnswer,
    tables={
        "answer": Columns(_HEADLINE),
        "curve": Columns(("own_gpus", "total", "currency", "reserved_gpus"), "curve"),
        "scenarios": Columns(_SCENARIO, "scenarios"),
        "assumptions": ASSUMPTION_COLUMNS,
    },
    example={"usage": [2, 2, 3, 8, 6, 2.5], "buy.gpu": "RTX 4090"},
)
