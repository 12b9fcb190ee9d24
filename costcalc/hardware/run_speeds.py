"""How fast setups get through a training run, and the counts of GPUs that are tried for one."""

import numpy as np

from costcalc import limits
from costcalc.hardware.training import TrainingSpeeds, overhead_share, training_speeds
from costcalc.inputs.needs import Job
from costcalc.model.units import NODE_GPUS, Floats, Ints, Numbers
from pricing.catalog import Catalog, recent_per_catalog
from pricing.gpus import gpu_table

# Within one machine; then whole servers, in steps of an eighth at most.
_SERVERS = [*range(1, 8), *(servers << doubling for doubling in range(11) for servers in range(8, 16))]
COUNTS = np.array([1, 2, 3, 4, 6, *(NODE_GPUS * n for n in _SERVERS if NODE_GPUS * n <= limits.GPUS)])


def is_checkpointed(catalog: Catalog, job: Job, gpu: Numbers, gpu_count: Numbers) -> Numbers:
    assert job.run is not None
    if job.run.unsaved is None:
        return job.run.checkpointing
    return job.run.unsaved.per_gpu_gb(gpu_count) > gpu_table(catalog).vram_gb[gpu]


def restart_share(catalog: Catalog, job: Job, gpu_count: Numbers) -> Numbers:
    assert job.run is not None
    return overhead_share(catalog, gpu_count) if job.run.restart_share is None else job.run.restart_share


def run_speeds(catalog: Catalog, job: Job, gpu: Ints, gpu_count: Ints) -> TrainingSpeeds:
    """Over a whole run, so with the allowance for restarts and evaluation."""
    assert job.model is not None
    assert job.model.recipe is not None
    checkpointed = is_checkpointed(catalog, job, gpu, gpu_count)
    steady = training_speeds(catalog, job.model.recipe, checkpointed, gpu, gpu_count)
    longer = 1 + restart_share(catalog, job, gpu_count)
    return TrainingSpeeds(*(rate / longer for rate in steady))


@recent_per_catalog
def run_speed(catalog: Catalog, job: Job, gpu: int, gpu_count: int) -> tuple[float, ...]:
    """One setup's tokens a second, with their low and their high end."""
    return tuple(rate.item() for rate in run_speeds(catalog, job, np.array([gpu]), np.array([gpu_count])))


@recent_per_catalog
def counts_and_speeds(catalog: Catalog, job: Job, gpu: int) -> tuple[Ints, Floats]:
    """The counts of one GPU that are tried, and their tokens a second."""
    counts = counts_for_run(catalog, job)[gpu]
    counts = np.unique(counts[counts > 0])
    return counts, run_speeds(catalog, job, np.full(len(counts), gpu), counts).tokens_per_s


@recent_per_catalog
def counts_for_run(catalog: Catalog, job: Job) -> Ints:
    """For each GPU a row of counts, with 0 for none: the fewest that hold the model, and those above."""
    assert job.run is not None
    assert job.model is not None
    table = gpu_table(catalog)
    fewest: Ints = np.maximum(job.model.gpus_needed(table.vram_gb), job.run.gpu_count or 1)[:, None]
    if job.run.gpu_count:
        return fewest
    # Only modules have a network fast enough to train over several machines.
    clusters = table.is_module | np.array([gpu.id in job.run.named_gpus for gpu in table.rows])
    most = np.where(clusters, job.run.most_gpus, NODE_GPUS)[:, None]
    more = COUNTS[job.run.most_gpus >= COUNTS]
    return np.hstack([fewest, more * ((more > fewest) & (more <= most))])
