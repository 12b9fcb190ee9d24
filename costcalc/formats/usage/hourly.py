"""From stretches of time with so many GPUs in use, to hourly means."""

import datetime
import math
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from costcalc import limits
from costcalc.errors import Refusal
from costcalc.formats.dates import as_datetime
from costcalc.formats.usage.scan import Scan
from costcalc.inputs.usage import MAX_HOURS, Gap, Usage
from costcalc.model.units import Floats

HOUR_S = 3600.0
_BLOCK = 250_000  # keeps temporary arrays small
_GAPS_KEPT = 1000


class Stretches(NamedTuple):
    """Each has so many GPUs in use from its start to its end, in seconds. Where they overlap, they add up."""

    start: Floats
    end: Floats
    gpus: Floats
    types: Any  # which GPU, by its place in `Scan.types`


class Demand(NamedTuple):
    stretches: Stretches
    known: Floats  # the times that the log covers, in order: from, to, from, to…
    peak_gpus: float
    first_s: float
    last_s: float
    hours_from_s: float  # the start of the first hour


def whole_hours(scan: Scan, stretches: Stretches, first_s: float, last_s: float) -> Demand:
    """A list of jobs or a bill says that nothing else ran, so its first and last hours are known in full."""
    from_s = hour_start(first_s, scan)
    known = np.array([from_s, from_s + HOUR_S * max(1, math.ceil((last_s - from_s) / HOUR_S))])
    return Demand(stretches, known, most_at(stretches.start.copy(), stretches), first_s, last_s, from_s)


def hourly_usage(demand: Demand, scan: Scan) -> Usage:
    if demand.peak_gpus > limits.GPUS:
        raise Refusal.of("usage", f"Over {limits.GPUS:,} GPUs are in use at once. Check the column of GPUs.")
    count = max(1, math.ceil((demand.known[-1] - demand.hours_from_s) / HOUR_S))
    edges = demand.hours_from_s + HOUR_S * np.arange(count + 1)
    # On a clock that stops during gaps, nothing can be counted for a time that the log does not cover.
    steps = np.diff(demand.known, prepend=demand.known[0])
    steps[::2] = 0
    clock = np.cumsum(steps)
    edges = np.interp(edges, demand.known, clock)
    # By type and hour: how the GPUs in use change, and the GPU-seconds of that hour before each change.
    changes, missed = np.zeros((2, len(scan.types), count))
    for at in range(0, len(demand.stretches.gpus), _BLOCK):
        start, end, gpus, types = (values[at : at + _BLOCK] for values in demand.stretches)
        for times, signed in ((start, gpus), (end, -gpus)):
            hour = np.clip(((times - demand.hours_from_s) / HOUR_S).astype(np.int64), 0, count - 1)
            into_s = np.interp(times, demand.known, clock) - edges[hour]
            places, size = types * np.int64(count) + hour, changes.size
            changes += np.bincount(places, signed, size).reshape(changes.shape)
            missed += np.bincount(places, signed * into_s, size).reshape(changes.shape)
    covered_s = np.diff(edges)
    gpu_seconds = np.cumsum(changes, axis=1) * covered_s - missed
    hour = np.flatnonzero(covered_s > 1e-4)
    if not len(hour):
        raise Refusal.of("usage", "The log covers no time. It needs readings at two or more moments.")
    gaps, gap_hours = _gaps(demand, scan)
    means = np.maximum(0, np.round(gpu_seconds[:, hour] / covered_s[hour], 9))
    by_gpu = {name: own for name, own in zip(scan.types, means, strict=True) if own.any()}
    return Usage(
        demand=means.sum(axis=0).round(9),
        covered=covered_s[hour] / HOUR_S,
        hour=(hour - hour[0]).astype(float),
        peak_gpus=demand.peak_gpus,
        kind=scan.kind,
        start=_moment(demand.first_s, demand, scan),
        end=_moment(demand.last_s, demand, scan),
        rows_read=scan.rows_read,
        skipped=tuple(sorted(scan.skipped.values(), key=lambda skipped: skipped.first_row)),
        gaps=gaps,
        gap_hours=gap_hours,
        notes=tuple(scan.notes),
        by_gpu=by_gpu if any(by_gpu) else {},
        bill=scan.bill,
        peak_at=partial(_peak_at, demand.stretches, list(scan.types), scan.kind) if len(by_gpu) > 1 else None,
    )


def _peak_at(stretches: Stretches, names: list[str], kind: str, speeds: dict[str, float]) -> float:
    moments = (
        (stretches.start + stretches.end) / 2 if kind in ("series", "nvidia_smi") else stretches.start.copy()
    )
    weights = np.array([speeds.get(name, 1.0) for name in names])
    return most_at(moments, stretches._replace(gpus=stretches.gpus * weights[stretches.types]))


def hour_start(seconds: float, scan: Scan) -> float:
    """The start of the hour on the log's own clock, which in India is half past in UTC."""
    return seconds - (seconds + (scan.offset_s or 0)) % HOUR_S


def most_at(moments: Floats, stretches: Stretches) -> float:
    """The most GPUs in use at any of the moments, which it sorts. A stretch holds its start, not its end."""
    moments.sort()
    changes = np.zeros(len(moments) + 1)  # since the moment before; the last is for times after them all
    for at in range(0, len(stretches.gpus), _BLOCK):
        start, end, gpus, _ = (values[at : at + _BLOCK] for values in stretches)
        for times, signed in ((start, gpus), (end, -gpus)):
            order = times.argsort()  # so that the look-ups stay in the cache
            np.add.at(changes, moments.searchsorted(times[order]), signed[order])
    return round(float(changes.cumsum(out=changes)[:-1].max(initial=0)), 5)


def union(start: Floats, end: Floats) -> Floats:
    """The times that any of the stretches cover: from, to, from, to…"""
    start, end = np.sort(start), np.sort(end)
    breaks = np.flatnonzero(start[1:] > end[:-1])
    return np.column_stack([start[np.r_[0, breaks + 1]], end[np.r_[breaks, -1]]]).ravel()


def _gaps(demand: Demand, scan: Scan) -> tuple[tuple[Gap, ...], float]:
    starts = demand.known[1:-1:2]
    hours = (demand.known[2::2] - starts) / HOUR_S
    longest = np.argsort(-hours, kind="stable")[:_GAPS_KEPT]
    total = float(hours.sum())
    if len(hours):
        scan.note(
            "usage_gaps",
            f"The log says nothing of {total:,.2f} hours in {len(hours):,} gap{'s' * (len(hours) > 1)}. They "
            "are left out, not counted as idle. If the GPUs were idle or switched off then, demand is lower "
            "than shown: add rows with 0.",
        )
    return tuple(Gap(_moment(starts[gap], demand, scan), float(hours[gap])) for gap in longest), total


def _moment(seconds: float, demand: Demand, scan: Scan) -> datetime.datetime | None:
    numbered = (
        scan.columns["when"] == scan.layout.plan.roles.get("hour") and demand.first_s < MAX_HOURS * HOUR_S
    )
    return None if numbered or not scan.dated else as_datetime(seconds, utc=scan.offset_s is not None)
