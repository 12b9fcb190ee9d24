"""Refit the catalog's speed tables from pricing/data/measurements: python -m scripts.fit_speeds"""

import datetime
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple, TypeVar

import numpy as np

from costcalc.inputs.request import PRECISIONS, TASKS
from costcalc.model.speed import token_ms
from costcalc.model.units import Floats
from pricing.catalog import BUNDLED_FOLDER
from pricing.gpus import Gpu
from pricing.performance.speeds import BASELINE_GPU, ScalingLoss, Speed, TokenTime, link, number_format
from pricing.tables import dump_table
from scripts.speed.accuracy import Study
from scripts.speed.cards import family
from scripts.speed.evidence import Evidence, load_evidence

STREAM = "llm_generation"
STREAM_MODEL_B = 8  # where no model is named, speeds are for a dense model of this size
SCALING_VRAM_GB = 24  # smaller cards ran tiny batches, which exaggerate the time spent communicating
# Judgements, as multiples of the held-out error: a card's own few runs do not remove it, and it says
# too little where no card of the family was measured with the same arithmetic.
MEASURED_DOUBT = 0.5
UNTESTED_DOUBT = 1.5

_Row = TypeVar("_Row", Speed, TokenTime)


class Run(NamedTuple):
    """What a row of the tables cites."""

    gpu: Gpu
    precision: int
    name: str
    date: datetime.date


def fitted_tables(evidence: Evidence) -> dict[str, bytes]:
    study = Study(evidence)
    speeds = (row for task in TASKS for row in _speed_rows(evidence, study, task))
    return {
        Speed.TABLE: dump_table(Speed, _with_twins(evidence, speeds)),
        TokenTime.TABLE: dump_table(TokenTime, _with_twins(evidence, _token_rows(evidence, study))),
        ScalingLoss.TABLE: dump_table(ScalingLoss, _scaling_rows(evidence)),
    }


def _with_twins(evidence: Evidence, rows: Iterable[_Row]) -> Iterator[_Row]:
    for row in rows:
        yield row
        yield from (replace(row, gpu=twin.id) for twin in evidence.twins if twin.speed_of == row.gpu)


def _speed_rows(evidence: Evidence, study: Study, task: str) -> Iterator[Speed]:
    runs = _runs(evidence, task)
    between_workloads, unseen_card = _errors(evidence, study, task)
    for precision in PRECISIONS:
        for gpu, speed in zip(evidence.gpus.values(), _speeds(evidence, study, task, precision), strict=True):
            alike = [run for run in runs if _same_arithmetic(run, gpu, task, precision)]
            own = [run for run in alike if run.gpu is gpu]
            tested = any(family(run.gpu) == family(gpu) for run in alike)
            doubt = MEASURED_DOUBT if own else 1 if tested else UNTESTED_DOUBT
            error = float(np.hypot(between_workloads, unseen_card * doubt))
            source = _source(own, [run for run in runs if run.gpu is gpu])
            date = max(run.date for run in own or runs)
            yield Speed(gpu.id, task, precision, _rounded(speed), bool(own), round(error, 3), source, date)


def _errors(evidence: Evidence, study: Study, task: str) -> tuple[float, float]:
    """80th percentiles: how far workloads lie from the task's figure, and the error on a held-out card."""
    names = [trial.benchmark for trial in study.trials(task)]
    weights = [
        1 if task == STREAM else evidence.benchmarks[name].weight / names.count(name) for name in names
    ]

    def percentile(ratios: Floats) -> float:
        return float(np.quantile(abs(ratios - 1), 0.8, weights=weights, method="inverted_cdf"))

    return (
        percentile(study.ratios(task, held_out=False, like_for_like=False)),
        percentile(study.ratios(task, held_out=True, like_for_like=True)),
    )


def _speeds(evidence: Evidence, study: Study, task: str, precision: int) -> Floats:
    if task != STREAM:
        return study.fit().speeds[task, precision]
    one_card = np.ones(len(evidence.gpus), dtype=np.int64)
    time_ms = token_ms(STREAM_MODEL_B * precision / 8, precision, one_card, *study.fit().token_ms.T)
    speeds: Floats = time_ms[list(evidence.gpus).index(BASELINE_GPU)] / time_ms
    return speeds


def _runs(evidence: Evidence, task: str) -> list[Run]:
    if task == STREAM:
        return [Run(evidence.gpus[row.gpu], row.precision, "llama.cpp", row.date) for row in evidence.tokens]
    return [
        Run(evidence.gpus[row.gpu], row.precision, evidence.benchmarks[row.benchmark].name, row.date)
        for row in evidence.results
        if evidence.benchmarks[row.benchmark].task == task
    ]


def _same_arithmetic(run: Run, gpu: Gpu, task: str, precision: int) -> bool:
    """One stream is bound by memory, so a run at any precision speaks for all."""
    return task == STREAM or number_format(run.gpu, task, run.precision) == number_format(
        gpu, task, precision
    )


def _source(at_precision: list[Run], at_any: list[Run]) -> str:
    names = " and ".join(sorted({run.name for run in at_precision or at_any}))
    if at_precision:
        return f"Fitted to {names} results"
    return f"Scaled from {names} results at another precision" if at_any else "Estimated from specifications"


def _token_rows(evidence: Evidence, study: Study) -> Iterator[TokenTime]:
    runs = _runs(evidence, STREAM)
    for gpu, unit_ms in zip(evidence.gpus.values(), study.fit().token_ms, strict=True):
        own = [run for run in runs if run.gpu is gpu]
        read, compute, overhead, handover = map(_rounded, unit_ms)
        mixture = _rounded(unit_ms[2] * evidence.estimates["token.mixture_overhead"])
        date = max(run.date for run in own or runs)
        yield TokenTime(gpu.id, read, compute, overhead, mixture, handover, _source(own, own), date)


def _scaling_rows(evidence: Evidence) -> Iterator[ScalingLoss]:
    date = max(row.date for row in evidence.scalings)
    for name in sorted({link(gpu) for gpu in evidence.gpus.values()}):
        between, training, serving = (
            evidence.estimates[f"{kind}.{name}"]
            for kind in ("between_machines", "split.training", "split.serving")
        )
        source = "Within a machine, fitted to Lambda and llmq results; the rest estimated"
        yield ScalingLoss("training", name, _training_loss(evidence, name), between, training, source, date)
        for task in ("inference", "image_generation"):
            yield ScalingLoss(task, name, 0, 0, serving, "Copies add up; the split is estimated", date)


def _training_loss(evidence: Evidence, link_name: str) -> float:
    """The median, because a few runs were broken: in one, two cards were slower than one."""
    losses = [
        (row.gpu_count / row.multiple - 1) / np.log2(row.gpu_count)
        for row in evidence.scalings
        if (link(evidence.gpus[row.gpu]) == "host") == (link_name == "host")
        and evidence.gpus[row.gpu].vram_gb >= SCALING_VRAM_GB
    ]
    extra = evidence.estimates["pcie_extra_loss"] if link_name == "pcie" else 0
    return round(float(np.median(losses)) + extra, 4)


def _rounded(value: float) -> float:
    return float(f"{value:.4g}")


def main() -> None:
    for name, content in fitted_tables(load_evidence()).items():
        (BUNDLED_FOLDER / name).write_bytes(content)
        print(f"Wrote {name}")


if __name__ == "__main__":
    main()
