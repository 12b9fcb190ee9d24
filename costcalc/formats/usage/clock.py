"""Logs whose times are no dates: seconds from the start, or the time of day alone."""

import re
from collections.abc import Sequence

import numpy as np

from costcalc.errors import Refusal
from costcalc.formats.dates import TimeReader
from costcalc.formats.numbers import quoted
from costcalc.formats.usage.plan import Plan
from costcalc.formats.usage.values import bare_numbers, is_missing
from costcalc.inputs.usage import Note

_TIME_OF_DAY = re.compile(r"[0-9]{1,2}:[0-9]{2}(:[0-9]{2}([.,][0-9]+)?)?( ?[ap]m)?", re.IGNORECASE)
_UNITS_S = {"ms": 0.001, "s|secs?|seconds": 1.0, "mins?|minutes": 60.0, "h|hours": 3600.0}


def is_time_of_day(plan: Plan, rows: Sequence[Sequence[str]]) -> bool:
    cells = _cells(rows, plan.columns["when"])
    timed = sum(bool(_TIME_OF_DAY.fullmatch(cell)) for cell in cells)
    return plan.kind in ("series", "nvidia_smi") and timed > 0.8 * len(cells)


def counted_in(plan: Plan, names: Sequence[str], rows: Sequence[Sequence[str]]) -> tuple[float, list[Note]]:
    """The seconds in the unit that times are counted in from the start; 0 if they are dates."""
    when = plan.columns["when"]
    cells = _cells(rows, when + plan.columns.get("end", []))
    numbers = [cell for cell in cells if bare_numbers([cell])]
    if plan.kind == "bill" or when[-1] in plan.roles.get("hour", []) or len(numbers) <= 0.8 * len(cells):
        return 0, []
    name = names[when[0]]
    if len({names[at].rpartition(" - ")[0] for at in plan.roles.get("gpu_series", [])}) > 1:
        raise Refusal.of("usage", "Each run's times count from its own start. Export the chart by Wall Time.")
    for unit, unit_s in _UNITS_S.items():
        if re.search(rf"(^|[\W_])({unit})\W*$", name, re.IGNORECASE):
            return unit_s, []
    if _durations_agree(plan, rows) or re.search("^_runtime|^relative time", name, re.IGNORECASE):
        return 1, []
    doubt = f"The times under {quoted(name)}, such as {numbers[0]},"
    if not np.isnan(TimeReader().read(numbers, range(len(numbers))).seconds).any():
        days = bare_numbers(numbers)
        fits_days = any(day % 1 for day in days) and np.median(np.abs(np.diff(days, append=days[-1]))) < 0.9
        if fits_days or len(numbers[0]) == len("20260131") or "date" in name.lower() or "day" in name.lower():
            return 0, []
        raise Refusal.of(
            "usage_columns",
            f"{doubt} could be seconds from the start or a spreadsheet's days. End the column's name in _s "
            "for seconds, in the header or in usage_columns, or write dates as 2026-01-31 14:00.",
        )
    message = f"{doubt} were taken as seconds from the start. If not, end that name in _ms, _min or _h."
    return 1, [Note("usage_seconds_assumed", message)]


def _cells(rows: Sequence[Sequence[str]], columns: list[int]) -> list[str]:
    return [row[at] for at in columns for row in rows if at < len(row) and not is_missing(row[at])]


def _durations_agree(plan: Plan, rows: Sequence[Sequence[str]]) -> bool:
    """Whether the end less the start is the duration in seconds."""
    if "duration_s" not in plan.roles or "end" not in plan.columns:
        return False
    columns = [plan.columns[use][0] for use in ("when", "end", "duration")]
    jobs = [job for row in rows if len(job := bare_numbers(_cells([row], columns))) == 3]
    return sum(lasted > 1 and abs(end - start - lasted) <= 1 for start, end, lasted in jobs) > len(jobs) / 2
