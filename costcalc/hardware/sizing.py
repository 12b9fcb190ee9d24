"""For each kind of GPU: how many a job takes, and how fast they are."""

from typing import NamedTuple

import numpy as np

from costcalc.hardware.speed import card_speeds, scaling, tokens_per_s
from costcalc.inputs.needs import Job, in_usual_nodes
from costcalc.model.units import Bools, Floats, Ints
from pricing.catalog import Catalog, recent_per_catalog
from pricing.gpus import gpu_table


class Sizing(NamedTuple):
    """Arrays in the order of the GPU table."""

    gpu_count: Ints
    split_over: Ints  # cards that one copy of the model takes
    holds_model: Bools
    speed: Floats  # against the reference setup


@recent_per_catalog
def _pace(catalog: Catalog, job: Job) -> tuple[Ints, Floats, float]:
    """Cards that hold the model, one card's throughput, and the reference setup's."""
    table = gpu_table(catalog)
    needed = job.model.gpus_needed(table.vram_gb) if job.model else np.ones(len(table.rows), np.int64)
    split = np.maximum(needed, 1)
    if job.model and job.task == "llm_generation":
        card = tokens_per_s(
            catalog, job.model.read_gb_per_token, split, job.precision, mixture=job.model.mixture
        )
    else:
        card = card_speeds(catalog, job.task, job.precision).speed
    gpu, count = np.array([job.reference_gpu]), np.array([job.reference_count])
    reference = card[gpu] * scaling(catalog, job.task, gpu, count, np.minimum(split[gpu], count))
    return needed, card, float(reference[0])


def relative_speed(catalog: Catalog, job: Job, gpu: Ints, gpu_count: Ints) -> Floats:
    """The throughput of these setups over the reference setup's."""
    needed, card, reference = _pace(catalog, job)
    split = np.minimum(np.maximum(needed[gpu], 1), gpu_count)
    speed: Floats = card[gpu] * scaling(catalog, job.task, gpu, gpu_count, split) / reference
    return speed


def reference_tokens_per_s(catalog: Catalog, job: Job) -> float | None:
    """One stream's rate on the reference setup; any other's is this times its relative speed."""
    return _pace(catalog, job)[2] if job.model and job.task == "llm_generation" else None


def as_stated(speed: Floats) -> Floats:
    """Speeds are estimates, so they are used as the answer states them and can be checked by hand."""
    return np.maximum(speed.round(6), 1e-6)


@recent_per_catalog
def sizing(catalog: Catalog, job: Job, named_count: int | None) -> Sizing:
    table = gpu_table(catalog)
    needed = _pace(catalog, job)[0]
    usual_count = np.maximum(in_usual_nodes(needed, table.is_module), job.gpu_count)
    count = np.full(len(needed), named_count) if named_count else usual_count
    speed = relative_speed(catalog, job, np.arange(len(needed)), count)
    return Sizing(
        count,
        np.maximum(needed, 1),
        (needed > 0) & (needed <= count),
        speed,
    )
