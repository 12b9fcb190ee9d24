"""Job lists and sacct: each row holds some GPUs from a start to an end."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from costcalc.errors import Refusal
from costcalc.formats.dates import DAY_S
from costcalc.formats.tables import Cell, cell_text
from costcalc.formats.usage.columns import NOT_A_TIME, Columns, drop_mistyped_years, gpu_counts, missing
from costcalc.formats.usage.doubts import note_doubts, note_running
from costcalc.formats.usage.hourly import Demand, Stretches, whole_hours
from costcalc.formats.usage.names import DURATION_UNITS_S
from costcalc.formats.usage.plan import SHARE_UNITS
from costcalc.formats.usage.rows import Chunk
from costcalc.formats.usage.scan import Scan
from costcalc.formats.usage.slurm import held, slice_of
from costcalc.formats.usage.values import is_total
from costcalc.model.units import Bools, Floats

_NAMED_STEPS = (b"batch", b"extern", b"interactive")
_OVER = re.compile(r"\s*(complete|cancel|fail|timeout|kill|done|finish|succe|error|abort)", re.IGNORECASE)
_NOT_A_DURATION = (
    "is not a duration with a known unit. Write it as 1-02:30:00, or name the column duration_s, "
    "duration_min or duration_h."
)
_NOT_SLURMS_TIME = "is not a date with a year and a time. Run sacct with SLURM_TIME_FORMAT=standard."
_PARTS = {
    "slice": (
        "usage_gpu_slices",
        "Some jobs held MIG slices. Each counts as its share of a GPU, as if packed without waste.",
    ),
    "shard": (
        "usage_gpu_shards",
        "Some jobs shared a GPU by gres/shard or gres/mps. The log does not say how much of it they held, so "
        "each counts as one GPU, which overstates demand where they ran together.",
    ),
}


def read_jobs(scan: Scan) -> Demand:
    jobs = scan.read(partial(_collect, scan))
    if not (jobs["gpus"] > 0).any():
        reasons = ", ".join(f"{rows:,} {reason}" for reason, rows, _ in scan.skipped.values())
        slurm = ": Slurm fills it only if AccountingStorageTRES has gres/gpu" * (scan.kind == "sacct")
        raise Refusal.of(
            "usage",
            f"No job held a GPU (rows skipped: {reasons.replace('_', ' ')}). Check the GPU column{slurm}.",
        )
    if jobs["running"].all() and (jobs["end"] == jobs["start"]).all():
        raise Refusal.of("usage", "No job has an end. Fill in that column, or add one named duration_s.")
    drop_mistyped_years(scan, jobs, "start", "end")
    # Jobs without GPUs count here: they show that the log was being kept.
    first_s, last_s = float(jobs["start"].min()), float(jobs["end"].max())
    note_doubts(scan, jobs["start"], jobs["end"])
    jobs.keep(jobs["gpus"] > 0)
    if "job" in scan.columns:
        _count_once(scan, jobs, last_s)
    jobs["end"][jobs["running"]] = last_s
    note_running(scan, jobs, last_s)
    stretches = Stretches(*map(jobs.pop, ("start", "end", "gpus", "type")))
    jobs.clear()
    return whole_hours(scan, stretches, first_s, last_s)


def _collect(scan: Scan, chunks: Iterator[Chunk]) -> Columns:
    jobs = Columns(start="d", end="d", gpus="d", type="b", running="B", job="q", line="i")
    earlier_ids: Any = np.array([], "S1")
    users: set[Cell] = set()
    for chunk in chunks:
        if "job" in scan.columns:
            ids = chunk.encoded(scan.columns["job"][:1])
            scan.skip(chunk, _steps(ids, earlier_ids, slurm=scan.kind == "sacct"), "job_step")
            if not scan.dated:  # where a sum of times would pass for a time
                scan.skip(chunk, chunk.each(is_total, scan.columns["job"][:1], bool, _wordy(ids)), "total")
            earlier_ids = ids
        start, end, running = _times(scan, chunk)
        gpus, types = _slurms_gpus(scan, chunk) if scan.kind == "sacct" else _gpus(scan, chunk)
        scan.span(chunk, start)
        scan.span(chunk, end)
        scan.count("no_gpus", chunk.lines[chunk.kept & (gpus == 0)])
        scan.count("no_reading", chunk.lines[chunk.kept & np.isnan(gpus)])
        gpus = np.nan_to_num(gpus)
        jobs.add(chunk.kept, start=start, end=end, gpus=gpus, type=types, running=running, line=chunk.lines)
        if "job" in scan.columns:
            jobs.add(chunk.kept, job=_identities(scan, chunk, ids, gpus))
        if "user" in scan.columns and len(users) < 2:
            chunk.each(users.add, scan.columns["user"], object, chunk.kept)
    if len(users) == 1 and len(jobs["start"]) > 1:
        scan.note(
            "usage_one_user",
            "All jobs are one user's. If the cluster has more, sacct was run without --allusers, or Slurm's "
            "PrivateData hides the others: ask an administrator for the export.",
        )
    return jobs


def _steps(ids: Any, earlier_ids: Any, *, slurm: bool) -> Bools:
    """Steps repeat their job's GPUs. Outside Slurm, 17.0 may be a job: it is a step only after a job 17."""
    dotted: Bools = np.strings.find(ids, b".") >= 0
    if slurm or not dotted.any():
        return dotted
    known = {*ids.tolist(), *earlier_ids.tolist()}
    parts = (job.partition(b".") for job in ids.tolist())
    return np.array([step in _NAMED_STEPS or (step.isdigit() and job in known) for job, _, step in parts])


def _wordy(ids: Any) -> Bools:
    """Those that could be a word: the rest need no closer look."""
    return np.asarray(~np.strings.isdigit(ids.astype("S1")))


def _identities(scan: Scan, chunk: Chunk, ids: Any, gpus: Floats) -> Any:
    columns = scan.columns["job"]
    if scan.kind == "sacct":
        cut_off = np.strings.endswith(ids, b"+") & (gpus > 0)
        scan.refuse(
            chunk, cut_off, columns[:1], "is cut off, so jobs look alike. Run sacct with --parsable2."
        )
    # A job with no id is like no other, so its row stands in for one.
    unnamed = missing(chunk, columns, _wordy(ids))
    return np.where(unnamed, chunk.lines, chunk.hashes(columns))


def _times(scan: Scan, chunk: Chunk) -> tuple[Floats, Floats, Bools]:
    """Each job's start and end, and which have not ended. Theirs is the last moment known to have run."""
    when, ends = scan.columns["when"], scan.columns.get("end")
    not_a_time = _NOT_SLURMS_TIME if scan.kind == "sacct" else NOT_A_TIME
    start = scan.times(chunk, when)
    placeholder = (start < DAY_S) & scan.dated & ("hour" not in scan.layout.plan.roles)  # 1970's first day
    scan.skip(chunk, missing(chunk, when, np.isnan(start)) | placeholder, "never_started")
    scan.unreadable(chunk, np.isnan(start), when, not_a_time)
    lasted_s = np.full(len(start), np.nan)
    if "duration" in scan.columns:
        unit_s = next(unit for role, unit in DURATION_UNITS_S.items() if role in scan.layout.plan.roles)
        lasted_s = scan.durations(chunk, scan.columns["duration"], unit_s or scan.layout.unit_s)
    if ends in (None, when):
        scan.unreadable(chunk, np.isnan(lasted_s), scan.columns["duration"], _NOT_A_DURATION)
        start = start - lasted_s if ends else start
        return start, start + lasted_s, np.zeros(len(start), dtype=bool)
    end = scan.times(chunk, scan.columns["end"])
    running = missing(chunk, scan.columns["end"], np.isnan(end))
    if "state" in scan.columns:
        running &= ~chunk.each(lambda state: _OVER.match(str(state)), scan.columns["state"], bool, running)
    # Slurm's own count of seconds is right across a change of the clocks, and leaves out time suspended.
    best, other = (start + lasted_s, end) if scan.kind == "sacct" else (end, start + lasted_s)
    end = np.where(np.isnan(best), other, best)
    end = np.where(running & np.isnan(end), start, end)
    scan.unreadable(chunk, np.isnan(end), scan.columns["end"], not_a_time)
    scan.unreadable(
        chunk, end < start, scan.columns["end"], "is before the job's start. Correct one of them."
    )
    return start, end, running


def _gpus(scan: Scan, chunk: Chunk) -> tuple[Floats, Any]:
    gpus = gpu_counts(scan, chunk, scan.columns["value"][0]) if "value" in scan.columns else np.nan
    if "share" in scan.columns:
        whole = next(unit for role, unit in SHARE_UNITS.items() if role in scan.layout.plan.roles)
        share = gpu_counts(scan, chunk, scan.columns["share"][0]) / whole
        # Up to a whole GPU it is a share of each; above, it is the job's total.
        gpus = np.where(share > 0, share * np.where(share <= 1, np.fmax(gpus, 1), 1), np.fmax(gpus, share))
    for column in scan.columns.get("slices", []):
        size = slice_of(re.sub(r"(?<=[1-7]g)[\W_]?(?=[0-9])", ".", scan.layout.names[column].lower()))[1]
        count = gpu_counts(scan, chunk, column)
        gpus = np.where(count > 0, np.nan_to_num(gpus) + count * size, gpus)
        if (count > 0).any():
            scan.note(*_PARTS["slice"])
    if "replicas" in scan.columns:
        gpus = gpus * np.fmax(gpu_counts(scan, chunk, scan.columns["replicas"][0]), 1)
    named = scan.columns.get("gpu_type", [])
    slices = chunk.each(lambda name="": slice_of(cell_text(name)[:200])[1], named)
    if (slices < 1).any():
        scan.note(*_PARTS["slice"])
    return gpus * slices, chunk.each(scan.type_code, named, np.int8, gpus * slices > 0)


def _slurms_gpus(scan: Scan, chunk: Chunk) -> tuple[Floats, Any]:
    def read(*lists: Cell) -> tuple[float, int, bool]:
        gpus, name, part = held(*lists)
        if part:
            scan.note(*_PARTS[part])
        return gpus, scan.type_code(name), any(cell_text(cell).rstrip().endswith("+") for cell in lists)

    columns = scan.columns["value"]
    found = chunk.each(read, columns, [("gpus", float), ("type", np.int8), ("cut_off", bool)], chunk.kept)
    scan.refuse(chunk, found["cut_off"], columns, "is cut off. Run sacct with --parsable2.")
    problem = "is not a list of resources such as cpu=8,gres/gpu=2."
    scan.unreadable(chunk, np.isnan(found["gpus"]), columns, problem)
    return found["gpus"], found["type"]


def _count_once(scan: Scan, jobs: Columns, last_s: float) -> None:
    """Overlapping exports list a job twice, perhaps once as running, or cut to each export's period."""
    ids = np.sort(jobs["job"])
    repeated = ids[1:][ids[1:] == ids[:-1]]
    if not len(repeated):
        return
    rows = np.flatnonzero(pd.Series(jobs["job"]).isin(repeated))
    names = ("job", "start", "end", "gpus", "running")
    frame = pd.DataFrame({name: jobs[name][rows] for name in names}, rows).sort_values(["start", "running"])
    if scan.kind == "sacct" or scan.layout.plan.tool:
        # A job is in one place at a time, so its rows count only for time that no earlier one covers.
        job = frame.groupby(["job", "gpus"]).ngroup()
        ended_s = frame["end"].where(~frame["running"]).groupby(job).transform("max")
        running = frame["running"] & ~(ended_s > frame["start"])
        end = frame["end"].where(~running, last_s)
        reached_s = end.groupby(job).cummax().groupby(job).shift()
        jobs["running"][frame.index] = running
        jobs["start"][frame.index] = np.fmax(frame["start"], reached_s)
        repeats, dropped = reached_s > frame["start"], reached_s >= end
    else:  # elsewhere, rows with one id may be its tasks
        alike = ["job", "start", "gpus"]
        repeats = dropped = frame.duplicated([*alike, "end"]) | (frame.duplicated(alike) & frame["running"])
    scan.count("duplicate", jobs["line"][frame.index[repeats]])
    kept = np.ones(len(ids), dtype=bool)
    kept[frame.index[dropped]] = False
    jobs.keep(kept)
