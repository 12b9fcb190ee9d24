"""From a file to a `Usage`."""

import io
from collections.abc import Callable, Sequence
from typing import BinaryIO

from costcalc.errors import Refusal
from costcalc.formats.usage.hourly import hourly_usage
from costcalc.formats.usage.jobs import read_jobs
from costcalc.formats.usage.layout import find_layout
from costcalc.formats.usage.readings import read_readings
from costcalc.formats.usage.scan import Scan
from costcalc.formats.usage.unquoted import without_quotes
from costcalc.inputs.usage import Usage

_READING_SHARE = 0.95  # of the time; the rest is arithmetic


def read_usage(
    file: BinaryIO,
    *,
    columns: Sequence[str] | None = None,
    busy_threshold: float = 0.0,
    date_order: str | None = None,
    decimal: str | None = None,
    progress: Callable[[float], None] | None = None,
) -> Usage:
    """Read a seekable CSV or xlsx log, whose kind is told from its columns.

    `columns` names the file's columns in order, in place of its header. A GPU is in use while its
    utilization is above the share `busy_threshold`. `progress` is given shares that rise to 1.
    """
    if not 0 <= busy_threshold < 1:
        raise Refusal.of("busy_threshold", "It must be at least 0 and below 1. For 10%, write 0.1.")
    size = file.seek(0, io.SEEK_END)
    layout = find_layout(file, columns)
    if unquoted := without_quotes(file, layout):
        layout = find_layout(unquoted, columns)
    done = 0.0

    def report() -> None:
        nonlocal done
        done = max(done, _READING_SHARE * min(1, file.tell() / size))
        if progress:
            progress(done)

    scan = Scan(layout, date_order, decimal, report)
    is_job_list = layout.plan.kind in ("jobs", "sacct")
    usage = hourly_usage(read_jobs(scan) if is_job_list else read_readings(scan, busy_threshold), scan)
    if progress:
        progress(1.0)
    return usage
