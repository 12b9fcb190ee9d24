"""For each kind of GPU: how many a job takes, and how fast they are."""

from typing import NamedTuple

import numpy as np

from costcalc.hardware.speed import card_speeds, scaling, tokens_per_s
from costcalc.inputs.needs import Job, in_usual_nodes
from costcalc.model.units import NODE_GPUS, Bools, Floats, Ints, Numbers
from pricing.catalog import Catalog, recent_per_catalog
from pricing.gpus import gpu_table

_FOR_ONE_JOB = (1, 2, 3, 4, 6, 8)
_SHARES_OF_A_CLUSTER = np.array([1 / 8, 1 / 4, 1 / 3, 1 / 2, 2 / 3, 3 / 4, 7 / 8, 3 / 2, 2])


class Sizing(NamedTuple):
    """Arrays in the order of the GPU table."""

    gpu_count: Ints
    split_over: Ints  # cards that one copy of the model takes
    holds_model: Bools
    speed: Floats  # against the reference setup


def _multiple(catalog: Catalog, job: Job, gpu: Ints, count: Ints, split_over: Ints) -> Floats:
    """Throughput over one card's. Separate training jobs do not wait for each other."""
    split = np.minimum(split_over, count)
    if job.task != "training" or not job.gpus_per_job:
        return scaling(catalog, job.task, gpu, count, split)
    each = np.clip(job.gpus_per_job, split, count)
    multiple: Floats = scaling(catalog, job.task, gpu, each, split) * count / each
    return multiple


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
    return needed, card, float((card[gpu] * _multiple(catalog, job, gpu, count, split[gpu]))[0])


def relative_speed(catalog: Catalog, job: Job, gpu: Ints, gpu_count: Ints) -> Floats:
    """The throughput of these setups over the reference setup's."""
    needed, card, reference = _pace(catalog, job)
    speed: Floats = (
        card[gpu] * _multiple(catalog, job, gpu, gpu_count, np.maximum(needed[gpu], 1)) / reference
    )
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


def gpus_together(catalog: Catalog, job: Job, gpu: Numbers, gpu_count: Numbers) -> Numbers:
    """How many of a setup's GPUs one job is spread over."""
    return np.minimum(np.maximum(_pace(catalog, job)[0][gpu], job.gpus_per_job or gpu_count), gpu_count)


def _divides(catalog: Catalog, job: Job, gpu: Numbers, count: Numbers) -> Numbers:
    """Whether so many GPUs can all work: as whole jobs, or on a model split as its shape allows."""
    together = gpus_together(catalog, job, gpu, count)
    return (count % together == 0) | (job.model is not None and job.model.splits_over(count))


def all_in_use(catalog: Catalog, job: Job, gpu: Ints, gpu_count: Ints, paid_count: Ints) -> Ints:
    """A job that is spread over several GPUs takes all that are paid for, where more make it faster."""
    spread = (gpus_together(catalog, job, gpu, gpu_count) > 1) & (job.task != "llm_generation")
    return np.where(spread & _divides(catalog, job, gpu, paid_count), paid_count, gpu_count)


@recent_per_catalog
def counts_to_try(catalog: Catalog, job: Job) -> Ints:
    """For each GPU a row of counts, with 0 for none.

    They are the workload's; fewer that are together no slower; and up to twice as many for a spread job.
    """
    fit, asked = sizing(catalog, job, None), job.reference_count
    gpu, usual = np.arange(len(fit.speed))[:, None], fit.gpu_count[:, None]
    together = gpus_together(catalog, job, gpu, usual)
    whole = np.where(_divides(catalog, job, gpu, usual), usual, -(-usual // together) * together)
    one_job = not job.gpus_per_job
    in_nodes = np.ceil(_SHARES_OF_A_CLUSTER * asked / NODE_GPUS).astype(np.int64) * NODE_GPUS
    other = np.unique([*(_FOR_ONE_JOB if one_job else range(1, NODE_GPUS + 1)), *in_nodes])[None, :]
    speed = relative_speed(catalog, job, *np.broadcast_arrays(gpu, other))
    # The cards that hold one stream of a model are there for their memory alone.
    for_memory = job.task == "llm_generation" and asked <= fit.split_over[job.reference_gpu]
    fewer = (other < usual) & (((speed >= 1 - 1e-9) & (job.shares_work or one_job)) | for_memory)
    spread = gpus_together(catalog, job, job.reference_gpu, asked) > 1 and job.task != "llm_generation"
    more = (other > whole) & (other <= 2 * asked) & spread & (one_job | (fit.speed[:, None] < 1))
    holds = other >= np.maximum(fit.split_over[:, None], job.gpus_per_job)
    return np.hstack([whole, other * ((fewer | more) & holds & _divides(catalog, job, gpu, other))])


def with_each_count(
    catalog: Catalog, job: Job, gpu: Ints, named_count: int | None, searched: bool
) -> tuple[Ints, Ints]:
    """Places in `gpu`, each as often as it has counts to try, and those counts."""
    if named_count or not searched:
        return np.arange(len(gpu)), sizing(catalog, job, named_count).gpu_count[gpu]
    counts = counts_to_try(catalog, job)[gpu]
    place, column = counts.nonzero()
    return place, counts[place, column]
