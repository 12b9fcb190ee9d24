"""Memory estimates against published runs: `python -m benchmarks.memory_accuracy`."""

import datetime
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from costcalc.inputs.model_size import ModelSize, size_model
from costcalc.inputs.notes import Notes
from costcalc.inputs.request import Workload
from pricing.catalog import BUNDLED_FOLDER, bundled_catalog
from pricing.performance.models import MemoryFactor, find_model
from pricing.tables import parse_table


@dataclass(frozen=True, slots=True)
class Run:
    TABLE: ClassVar[str] = "memory_runs.csv"
    group: str
    model: str | None
    parameters_b: float | None
    method: str | None  # none for inference
    precision: int
    context_tokens: int | None
    batch_size: int | None
    gpu_count: int
    peak_gb: float  # on each GPU
    note: str
    source: str
    date: datetime.date
    checkpointing: bool
    saver: str | None
    reserved: bool  # whether the figure counts what the allocator holds, rather than tensors alone


def read_runs() -> tuple[Run, ...]:
    return parse_table(Run, (BUNDLED_FOLDER / "measurements" / Run.TABLE).read_bytes())


def size_of(run: Run, by_size: bool = False) -> ModelSize:
    """`by_size` withholds the model's name, as for one that the catalog lacks."""
    catalog = bundled_catalog()
    workload = Workload(
        model=run.model,
        parameters_b=run.parameters_b,
        method=run.method,
        context_tokens=run.context_tokens,
        batch_size=run.batch_size,
    )
    if by_size and run.model:
        workload = workload._replace(model=None, parameters_b=find_model(catalog, run.model).parameters_b)
    task = "training" if run.method else "inference"
    if run.method:
        workload = workload._replace(checkpointing=run.checkpointing, memory_saver=run.saver)
    size = size_model(catalog, workload, task, run.precision, Notes())
    assert size is not None
    return size


def tensor_error(run: Run, by_size: bool = False) -> float:
    """Relative error without our overhead, where a run reports tensors alone."""
    factors = {row.name: row.value for row in bundled_catalog().rows(MemoryFactor)}
    need_gb = size_of(run, by_size).per_gpu_gb(run.gpu_count)
    if run.reserved:
        return float(need_gb / run.peak_gb - 1)
    return float((need_gb - factors["runtime_gb"]) / (1 + factors["slack_share"]) / run.peak_gb - 1)


def report(label: str, runs: list[Run], by_size: bool = False) -> None:
    errors = np.array([tensor_error(run, by_size) for run in runs])
    covered = sum(size_of(run, by_size).per_gpu_gb(run.gpu_count) >= run.peak_gb for run in runs)
    print(
        f"| {label} | {len(runs)} | {np.median(abs(errors)):.1%} "
        f"| {errors.min():+.0%} to {errors.max():+.0%} | {covered} |"
    )


def main() -> None:
    runs = read_runs()
    print("| runs | count | median error | range | need at or above the published figure |")
    print("|---|---|---|---|---|")
    for group in dict.fromkeys(run.group for run in runs):
        members = [run for run in runs if run.group == group]
        report(group, members)
        if group == "inference":
            report("inference, from the size alone", members, by_size=True)
    print("\nTraining, GB on each GPU:")
    for run in runs:
        if run.method:
            size = size_of(run)
            print(
                f"  {size.name:15} {run.method:5} {run.precision:2} bits on {run.gpu_count}: "
                f"{size.per_gpu_gb(run.gpu_count):7.1f} against {run.peak_gb:6.1f}  "
                f"{run.saver or '':17} {run.note}"
            )


if __name__ == "__main__":
    main()
