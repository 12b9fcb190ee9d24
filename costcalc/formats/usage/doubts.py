"""What a list of jobs may hide or overstate."""

import numpy as np

from costcalc.formats.dates import DAY_S
from costcalc.formats.usage.columns import Columns
from costcalc.formats.usage.hourly import HOUR_S, union
from costcalc.formats.usage.scan import Scan
from costcalc.model.units import Floats

_QUIET_DAYS = 14
_RUNAWAY_DAYS = 3
_RUNAWAY_FACTOR = 2  # times the longest job that ended


def note_running(scan: Scan, jobs: Columns, last_s: float) -> None:
    running, lasted_s = jobs["running"], jobs["end"] - jobs["start"]
    if running.any():
        scan.note(
            "usage_jobs_running",
            f"Jobs with no end are counted up to the end of the log: {np.count_nonzero(running):,} of them, "
            f"with {lasted_s[running] @ jobs['gpus'][running] / HOUR_S:,.1f} GPU-hours.",
        )
    # --truncate gives a job that never ended the end of the export, like any other.
    at_end = jobs["end"] >= last_s - HOUR_S
    longest_s = lasted_s.max(initial=0, where=~at_end)
    runaway = at_end & (lasted_s > max(_RUNAWAY_DAYS * DAY_S, _RUNAWAY_FACTOR * longest_s))
    runaway |= (lasted_s >= last_s - jobs["start"].min() - HOUR_S) & (lasted_s > _QUIET_DAYS * DAY_S)
    if scan.kind == "sacct" and longest_s and runaway.any():
        row = np.argmax(lasted_s * runaway)
        scan.note(
            "usage_runaway_jobs",
            f"The job in row {jobs['line'][row]} runs for {lasted_s[row] / DAY_S:,.0f} days to the end of "
            "the log, longer than any that ended. A crashed node leaves jobs running in Slurm's records: "
            "check `sacctmgr show runawayjobs`. Such jobs are counted, with "
            f"{lasted_s[runaway] @ jobs['gpus'][runaway] / HOUR_S:,.0f} GPU-hours.",
        )


def note_doubts(scan: Scan, start: Floats, end: Floats) -> None:
    if scan.kind == "sacct" and "tres" not in scan.layout.plan.roles:
        scan.note(
            "usage_requested_only",
            "The log has only what jobs requested. A job that took a whole node holds its GPUs without "
            "asking for them, so demand may be understated. Export AllocTRES.",
        )
    if scan.layout.plan.tool == "CodeCarbon":
        scan.note(
            "usage_machine_gpus",
            "CodeCarbon counts all the GPUs that it tracks, busy or not. Runs that shared a machine at the "
            "same time each count them, which overstates demand.",
        )
    if scan.columns["when"] == scan.layout.plan.roles.get("submit", [])[:1]:
        scan.note(
            "usage_submit_times", "The log has no start times, so jobs are taken to start when submitted."
        )
    if scan.kind == "sacct" and "job" not in scan.columns:
        scan.note(
            "usage_steps_unknown",
            "Without JobID, a job's steps cannot be told from jobs and would be counted again. "
            "Add JobID, or run sacct with --allocations.",
        )
    lead_s = float(np.quantile(start, 0.1)) - start.min()
    if len(start) >= 20 and lead_s > max(DAY_S, (end.max() - start.min()) / 2):
        scan.note(
            "usage_thin_start",
            f"Nine in ten jobs start after the log's first {lead_s / DAY_S:,.1f} days. If those days show "
            "only the jobs that lasted into the export, demand is understated: run sacct with --truncate, "
            "or cut the list to the period that it covers in full.",
        )
    busy = union(start, end)
    quiet_days = (busy[2::2] - busy[1:-1:2]).max(initial=0) / DAY_S
    if quiet_days >= _QUIET_DAYS:
        scan.note(
            "usage_quiet_stretch",
            f"No job ran for {quiet_days:,.0f} days in a row. That counts as idle time; if the log is "
            "incomplete there, demand is understated.",
        )
