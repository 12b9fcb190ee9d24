"""Series and logs of utilization: each row is a reading of a source, such as a cluster, a host or a GPU."""

import math
import re
from collections.abc import Iterator
from functools import partial

import numpy as np

from costcalc import limits
from costcalc.errors import Refusal, TooLarge
from costcalc.formats.numbers import quoted
from costcalc.formats.tables import Cell, cell_text
from costcalc.formats.usage.columns import NOT_A_TIME, Columns, drop_mistyped_years, gpu_counts, missing
from costcalc.formats.usage.holding import hold_readings
from costcalc.formats.usage.hourly import Demand
from costcalc.formats.usage.names import is_other_metric, labels_of, names_utilization
from costcalc.formats.usage.rows import Chunk
from costcalc.formats.usage.scan import Scan, too_many_rows
from costcalc.formats.usage.values import is_total
from costcalc.model.units import Floats

_MOST_GPUS_IN_A_HOST = 64
_USUAL_GPUS_IN_A_HOST = 16
_SAME_SAMPLE_S = 1.0
_DCGM_BLANK = 0x7FFFFFF0  # and above: DCGM's numbers for "no reading"
_MAYBE_TOTAL = re.compile(r"\W*(all( \w+)?|cluster)\W*|\*")

Sources = dict[tuple[str, ...], int]


def read_readings(scan: Scan, busy_threshold: float) -> Demand:
    readings, sources = scan.read(partial(_collect, scan))
    if np.isnan(readings["value"]).all():
        name = scan.layout.names[scan.columns["value"][0]]
        raise Refusal.of("usage", f"No row has both a time and a value under {name!r}. Check that column.")
    drop_mistyped_years(scan, readings, "time", "time")
    _drop_totals(scan, readings, sources)
    _check_meaning(scan, float(np.nanmax(readings["value"], initial=0)))
    one_column = len(scan.columns["value"]) == 1
    if scan.kind == "nvidia_smi":
        readings["value"] = _busy(scan, readings["value"], busy_threshold)
        if one_column and {"uuid", "index", "gpu", "job", "series", "metric"}.isdisjoint(
            scan.layout.plan.roles
        ):
            _number_gpus(scan, readings)
    elif one_column and readings["source"].any():
        _ignore_labels(scan, readings)
    return hold_readings(scan, readings)


def _collect(scan: Scan, chunks: Iterator[Chunk]) -> tuple[Columns, Sources]:
    readings = Columns(time="d", value="d", source="i", type="b", line="i")
    sources: Sources = {}
    columns, count = scan.columns["value"], 0
    labels = [labels_of(scan.layout.names[column]) for column in columns]
    # A dashboard has a series for each pod or run on a GPU, which is empty while that is not there.
    places = [_gpu_of(scan.layout.names[at]) if own else at for at, own in zip(columns, labels, strict=True)]
    sparse = columns[0] in scan.layout.plan.roles.get("gpu_series", [])

    def source_of(*cells: Cell) -> int:
        return sources.setdefault(
            tuple(_gpu_of(" ".join(cell_text(cell).split())) for cell in cells), len(sources)
        )

    def measures_something_else(cell: Cell) -> bool:
        return is_other_metric(str(cell)) or ("metric" in scan.columns and not names_utilization(str(cell)))

    for chunk in chunks:
        if named := scan.columns.get("metric") or scan.columns.get("series"):
            scan.skip(chunk, chunk.each(measures_something_else, named, bool), "no_reading")
        time = scan.times(chunk, scan.columns["when"])
        scan.unreadable(chunk, np.isnan(time), scan.columns["when"], NOT_A_TIME)
        read = _percentages if scan.kind == "nvidia_smi" else gpu_counts
        values = [read(scan, chunk, column) for column in columns]
        scan.span(chunk, time)
        scan.count("no_reading", chunk.lines[chunk.kept & np.isnan(values).all(axis=0)])
        source = chunk.each(source_of, scan.columns.get("source", []), int, chunk.kept) * len(columns)
        types = chunk.each(scan.type_code, scan.columns.get("gpu_type", []), np.int8, chunk.kept)
        count += len(time) * len(columns)
        if count > limits.USAGE_ROWS:
            raise too_many_rows()
        if len(sources) * len(columns) > limits.GPUS:
            raise TooLarge.of(
                "usage", f"The log names over {limits.GPUS:,} hosts or GPUs. Check usage_columns."
            )
        for value, place, own in zip(values, places, labels, strict=True):
            readings.add(
                chunk.kept & ~(np.isnan(value) & sparse),
                time=time,
                value=value,
                source=source + places.index(place),
                type=np.full_like(types, scan.type_code(own["modelname"])) if "modelname" in own else types,
                line=chunk.lines,
            )
    return readings, sources


def _gpu_of(series: str) -> str:
    """Of a set of labels, those that say which GPU it is. Any other name stays as it is."""
    labels = labels_of(series)
    host = labels.get("hostname") or labels.get("instance")
    return labels.get("uuid") or (f"{host} {labels['gpu']}" if host and "gpu" in labels else series)


def _percentages(scan: Scan, chunk: Chunk, column: int) -> Floats:
    def percentage(cell: Cell) -> float:
        number = scan.numbers.read(cell)
        if number is None or number.unit not in ("", "%"):
            return math.nan
        scan.in_percent |= bool(number.unit)
        return round(number.value * 100, 9) if number.unit else number.value

    values: Floats = chunk.each(percentage, [column])
    blank = (values >= _DCGM_BLANK) | missing(chunk, [column], np.isnan(values))
    problem = "is not a utilization from 0 to 100%. Correct it, or set usage_columns."
    scan.unreadable(chunk, ~((values >= 0) & (values <= 100)) & ~blank, [column], problem)
    return np.where(blank, np.nan, values)


def _drop_totals(scan: Scan, readings: Columns, sources: Sources) -> None:
    """A total beside its parts is left out. `all` may be a partition's name, so its sum must show it."""
    source, value = readings["source"] // len(scan.columns["value"]), readings["value"]
    for says_so in (is_total, _MAYBE_TOTAL.fullmatch):
        totals = [at for names, at in sources.items() if any(says_so(n.lower()) for n in names)]
        if 0 < len(totals) < len(sources):
            rows = np.isin(source, totals)
            if says_so is is_total or math.isclose(
                np.nansum(value[rows]), np.nansum(value[~rows]), rel_tol=0.01
            ):
                scan.count("total", np.unique(readings["line"][rows]))
                readings.keep(~rows)
                return


def _check_meaning(scan: Scan, highest: float) -> None:
    """Where the name does not say whether a column counts GPUs or is a percentage, its values must."""
    roles, name = scan.layout.plan.roles, scan.layout.names[scan.columns["value"][0]]
    if scan.kind == "series" and {"gpus_in_use", "gpus", "some_gpus"}.isdisjoint(roles):
        least = _USUAL_GPUS_IN_A_HOST if "usage" in name.lower() else 96
        doubt = least < highest <= 100 and "count" not in roles
        taken, remedy = "a count of GPUs", "If it is a percentage, name it utilization.gpu in usage_columns."
    elif scan.kind == "nvidia_smi" and not (
        "utilization" in roles or scan.in_percent or names_utilization(name)
    ):
        doubt = 1 < highest <= _USUAL_GPUS_IN_A_HOST
        taken, remedy = "a GPU's utilization", "If it counts GPUs, name it gpus_in_use in usage_columns."
    else:
        return
    if doubt:
        raise Refusal.of(
            "usage_columns",
            f"The column {quoted(name)} reaches {highest:g}, and could be a percentage or a count of GPUs. "
            "List the columns in order in usage_columns, with utilization.gpu or gpus_in_use for it.",
        )
    scan.note("usage_columns_assumed", f"The column {quoted(name)} was taken as {taken}. {remedy}")


def _busy(scan: Scan, percent: Floats, threshold: float) -> Floats:
    """1 where the GPU is in use, 0 where it is not, NaN where the reading is missing."""
    # Scripts, DCGM's profiler and percent-formatted cells hold shares. nvidia-smi's percentages are whole.
    if np.nanmax(percent) <= 1 and ((percent > 0) & (percent < 1)).any() and not scan.in_percent:
        percent = np.round(percent * 100)  # so that the profiler's 0.000002 of an idle GPU is 0 here too
        if threshold:
            scan.note(
                "usage_shares_assumed", "No utilization is above 1, so they were read as shares: 0.5 is 50%."
            )
    busy = (percent > round(threshold * 100, 9)).astype(float)
    busy[np.isnan(percent)] = np.nan
    return busy


def _number_gpus(scan: Scan, readings: Columns) -> None:
    """With no column for the GPU, rows that come in even bursts are one sample of several GPUs."""
    readings.keep(np.lexsort((readings["time"], readings["source"])))
    steps, same_host = np.diff(readings["time"]), np.diff(readings["source"]) == 0
    if not same_host.any():
        return
    step_s = np.quantile(steps[same_host], 1 - 1 / (_MOST_GPUS_IN_A_HOST + 1), method="higher")
    firsts = np.flatnonzero(np.r_[True, (steps > min(_SAME_SAMPLE_S / 2, step_s / 4)) | ~same_host])
    del steps
    sizes = np.diff(firsts, append=len(readings["time"]))
    usual = int(np.bincount(sizes).argmax())
    if not 1 < usual <= _MOST_GPUS_IN_A_HOST or np.mean(sizes == usual) < 0.5:
        return
    most = int(sizes.max())
    place = np.arange(len(readings["time"])) - np.repeat(firsts, sizes)
    readings["source"] = readings["source"].astype(int) * most + place
    scan.note(
        "usage_gpus_assumed",
        f"No column names the GPU. Rows come {usual} at a time, and were taken as {usual} GPUs.",
    )


def _ignore_labels(scan: Scan, readings: Columns) -> None:
    """A column such as `team` splits a series only if teams report at the same times. Else it is a remark."""
    if "host" in scan.layout.plan.roles or "cluster" in scan.layout.plan.roles:
        return
    if len(np.unique(readings["time"])) == len(readings["time"]):
        readings["source"] = np.zeros_like(readings["source"])
