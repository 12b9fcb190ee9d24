"""How long each reading holds: until its source's next one, unless that is so late as to leave a gap."""

import numpy as np

from costcalc.errors import Refusal
from costcalc.formats.dates import DAY_S
from costcalc.formats.usage.columns import Columns
from costcalc.formats.usage.hourly import HOUR_S, Demand, Stretches, hour_start, most_at, union
from costcalc.formats.usage.scan import Scan
from costcalc.model.units import Bools, Floats

_LATE = 1.5  # times the usual step
_HICCUP_S = 60.0  # a logger that is held up for less leaves no gap
_SAME_SAMPLE_S = 2.0
_CONFLICT_SHARE = 0.1
_SILENT_SHARE = 0.02
_TELL_APART = "If they are from several machines, add a host column, or log each GPU's uuid."


def hold_readings(scan: Scan, readings: Columns) -> Demand:
    """`readings` has time, value (GPUs in use, or NaN), source, type and line. It is used up."""
    readings.keep(np.lexsort((readings["time"], readings["source"])))
    _merge_repeats(scan, readings)
    _refuse_interleaved(scan, readings)
    readings.pop("line")
    start, gpus = readings.pop("time"), readings.pop("value")
    firsts = np.flatnonzero(np.diff(readings.pop("source"), prepend=-1))
    sources = [slice(*ends) for ends in zip(firsts, [*firsts[1:], len(start)], strict=True)]
    steps_s = _usual_steps(scan, start, sources)
    step_s = float(steps_s.min())
    if len(sources) > 1:
        _align_samples(start, step_s)
    end = np.empty_like(start)
    for rows, own_step_s in zip(sources, steps_s, strict=True):
        end[rows] = _ends(start[rows], own_step_s)
    if scan.kind == "nvidia_smi":  # a sample is a moment, where a row of a series stands for its period
        np.minimum(end, start.max(), out=end)
    unknown = np.isnan(gpus)
    known = union(start[~unknown], end[~unknown]) if unknown.any() else union(start, end)
    _note_silence(scan, float(np.sum(end - start, where=~unknown)), len(sources), known)
    gpus[unknown] = 0
    stretches = Stretches(start, end, gpus, readings.pop("type"))
    # Taken in mid-sample, so that two GPUs that change over milliseconds apart are not both counted.
    peak_gpus = most_at((start + end) / 2, stretches)
    for rows in sources if unknown.any() and len(sources) > 1 else []:
        _fill_in(gpus[rows], unknown[rows])
    first_s, last_s = float(known[0]), float(known[-1])
    hourly = step_s > HOUR_S / _LATE
    return Demand(
        stretches, known, peak_gpus, first_s, last_s, first_s if hourly else hour_start(first_s, scan)
    )


def _merge_repeats(scan: Scan, readings: Columns) -> None:
    """Of a source's rows for one time, keep one. If they differ, as when clocks go back, keep their mean."""
    time, value, line = readings["time"], readings["value"], readings["line"]
    repeat = np.r_[False, (time[1:] == time[:-1]) & (np.diff(readings["source"]) == 0)]
    if not repeat.any():
        return
    firsts = np.flatnonzero(~repeat)
    differing = firsts[np.fmax.reduceat(value, firsts) > np.fmin.reduceat(value, firsts)]
    if len(differing):
        row = differing[0]
        rows = f"Rows {line[row]} and {line[row + 1]} are for the same time"
        in_one_hour = np.ptp(time[differing]) < HOUR_S < np.ptp(time)
        if len(differing) > _CONFLICT_SHARE * len(firsts) and not in_one_hour and not _identified(scan):
            raise Refusal.of(
                "usage", f"{rows}, and many such rows differ. {_TELL_APART} Else keep one of each."
            )
        scan.note(
            "usage_times_repeated",
            f"{rows}, as happens when clocks go back. Where such rows differ, their mean was used.",
        )
    counts = np.add.reduceat(~np.isnan(value), firsts, dtype=np.int32)
    scan.count("duplicate", np.unique(line[repeat & ~np.isnan(value)]))
    value[firsts] = np.add.reduceat(np.nan_to_num(value), firsts) / np.where(counts, counts, np.nan)
    del time, value, line
    readings.keep(~repeat)


def _identified(scan: Scan) -> bool:
    """Whether a source is surely one GPU."""
    return scan.kind == "nvidia_smi" and not {"uuid", "host", "gpu_series"}.isdisjoint(scan.layout.plan.roles)


def _refuse_interleaved(scan: Scan, readings: Columns) -> None:
    """Logs of several machines, joined end to end, all have a GPU 0. Sorted by time, their rows alternate."""
    if _identified(scan) or len(readings["line"]) < 20:
        return
    count = int(np.count_nonzero(readings["source"] == readings["source"][0]))
    line, time = readings["line"][:count], readings["time"][:count]
    in_file_order = np.diff(time[np.argsort(line)])
    went_back = np.count_nonzero(in_file_order < 0)
    alternating = np.flatnonzero(np.diff(line) < 0)
    if 0 < went_back < count / 10 and len(alternating) > max(2 * int(went_back), count // 100):
        overlap_s = -in_file_order.min()
        if overlap_s > HOUR_S or overlap_s > 0.8 * np.ptp(time):  # more than clocks going back
            row = alternating[0]
            raise Refusal.of(
                "usage",
                f"Rows {line[row + 1]} and {line[row]} are in parts that overlap in time. {_TELL_APART}",
            )


def _usual_steps(scan: Scan, time: Floats, sources: list[slice]) -> Floats:
    steps_s: Floats = np.array([_usual_step(np.diff(time[rows])) for rows in sources])
    if np.isnan(steps_s).all():
        return np.full(len(sources), HOUR_S)
    # A source that seldom reports is not taken to hold its readings for longer than hourly ones do.
    finest_s = float(np.nanmin(steps_s))
    steps_s = np.minimum(np.nan_to_num(steps_s, nan=finest_s), max(HOUR_S, finest_s))
    if finest_s > _LATE * DAY_S:
        raise Refusal.of(
            "usage",
            f"The rows are {finest_s / DAY_S:,.0f} days apart. Send an hourly log, or check date_order.",
        )
    if finest_s > _LATE * HOUR_S:
        scan.note(
            "usage_coarse",
            f"The rows are {finest_s / HOUR_S:,.1f} hours apart, which hides the peaks between them. "
            "An hourly or finer log gives a better answer.",
        )
    return steps_s


def _usual_step(steps_s: Floats) -> float:
    if not len(steps_s):
        return np.nan
    middle = (len(steps_s) - 1) // 2
    steps_s.partition(middle)
    return float(min(steps_s[middle], HOUR_S) if steps_s.min() <= HOUR_S else steps_s[middle])


def _align_samples(time: Floats, step_s: float) -> None:
    """Give one time to rows that were logged a few milliseconds apart."""
    moments = np.unique(time)
    apart = np.diff(moments) > min(_SAME_SAMPLE_S, step_s / 4)
    firsts, lasts = moments[np.r_[True, apart]], moments[np.r_[apart, True]]
    del moments
    if (lasts - firsts).max() < step_s / 2:
        time[:] = firsts[firsts.searchsorted(time, "right") - 1]


def _ends(time: Floats, step_s: float) -> Floats:
    steps = np.diff(time)
    late = np.flatnonzero(steps > max(_LATE * step_s, _HICCUP_S))
    # Three like steps in a row are not gaps: the logger was set to a slower pace.
    alike = np.r_[False, False, np.abs(np.diff(steps[late])) < steps[late][1:] / 20, False, False]
    alike[2:-2] &= (np.diff(late) == 1) & (steps[late][1:] < _LATE * HOUR_S)
    three = alike[:-1] & alike[1:]
    paced = (three[:-2] | three[1:-1] | three[2:])[: len(late)]
    end: Floats = np.r_[time[1:], time[-1] + step_s]
    end[late[~paced]] = time[late[~paced]] + step_s
    if len(late) and paced[-1] and late[-1] == len(steps) - 1:
        end[-1] = time[-1] + steps[-1]
    return end


def _fill_in(gpus: Floats, unknown: Bools) -> None:
    """Where one source's reading is missing while others go on, it counts at its own mean."""
    if not unknown.all():
        gpus[unknown] = gpus[~unknown].mean()


def _note_silence(scan: Scan, reported_s: float, sources: int, known: Floats) -> None:
    covered_s = float((known[1::2] - known[::2]).sum())
    silent = 1 - reported_s / (sources * covered_s) if covered_s else 0
    if sources > 1 and silent > _SILENT_SHARE:
        scan.note(
            "usage_sources_missing",
            f"The log's {sources:,} hosts or GPUs have no reading for {silent:.0%} of the time. An empty "
            "reading counts at the mean of its host or GPU. One that has no row then, or never a value, "
            "counts as idle.",
        )
