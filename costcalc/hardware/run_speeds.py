"""How fast setups get through a training run, and the counts of GPUs that are tried for one."""

import numpy as np

from costcalc import limits
from costcalc.hardware.training import overhead_share, training_speeds
from costcalc.inputs.needs import Job
from costcalc.model.units import NODE_GPUS, Floats, Ints, Numbers
from pricing.catalog import Catalog, recent_per_catalog
from pricing.gpus import gpu_table

# Within one machine; then whole servers, in steps of an eighth at most.
_SERVERS = [*range(1, 8), *(servers << doubling for doubling in range(11) for servers in range(8, 16))]
_COUNTS = np.array([1, 2, 3, 4, 6, *(NODE_GPUS * n for n in _SERVERS if NODE_GPUS * n <= limits.GPUS)])


def is_checkpointed(catalog: Catalog, job: Job, gpu: Numbers, gpu_count: Numbers) -> Numbers:
    assert job.run is not None
    if job.run.unsaved is None:
        return job.run.checkpointing
    return job.run.unsaved.per_gpu_gb(gpu_count) > gpu_table(catalog).vram_gb[gpu]


def restart_share(catalog: Catalog, job: Job, gpu_count: Numbers) -> Numbers:
    assert job.run is not None
    return overhead_share(catalog, gpu_count) if job.run.restart_share is None else job.run.restart_share


def _modelled(catalog: Catalog, job: Job, gpu: Ints, gpu_count: Ints) -> Floats:
    assert job.model is not None
    assert job.model.recipe is not None
    checkpointed = is_checkpointed(catalog, job, gpu, gpu_count)
    steady = np.array(training_speeds(catalog, job.model.recipe, checkpointed, gpu, gpu_count))
    rates: Floats = steady / (1 + restart_share(catalog, job, gpu_count))
    return rates


@recent_per_catalog
def _at_usual_counts(catalog: Catalog, job: Job) -> Floats:
    gpu, count = np.meshgrid(np.arange(len(gpu_table(catalog).rows)), _COUNTS, indexing="ij")
    return _modelled(catalog, job, gpu, count)


def run_speeds(catalog: Catalog, job: Job, gpu: Ints, gpu_count: Ints) -> Floats:
    """Tokens a second over a whole run, so with the allowance for restarts; then their low and high ends."""
    assert job.run is not None
    column = _COUNTS[:-1].searchsorted(gpu_count)
    if (_COUNTS[column] != gpu_count).any():
        return _modelled(catalog, job, gpu, gpu_count)
    # Runs of one model share a table, whatever their length and their reference.
    of_any_length = job._replace(reference_gpu=0, reference_count=1, run=job.run._replace(most_gpus=0))
    rates: Floats = _at_usual_counts(catalog, of_any_length)[:, gpu, column]
    return rates


@recent_per_catalog
def run_speed(catalog: Catalog, job: Job, gpu: int, gpu_count: int) -> tuple[float, ...]:
    """The same of one setup."""
    return tuple(run_speeds(catalog, job, np.array([gpu]), np.array([gpu_count]))[:, 0].tolist())


@recent_per_catalog
def counts_and_speeds(catalog: Catalog, job: Job, gpu: int) -> tuple[Ints, Floats]:
    """The counts of one GPU that are tried, and their tokens a second."""
    counts = counts_for_run(catalog, job)[gpu]
    counts = counts[counts > 0]
    return counts, run_speeds(catalog, job, np.full(len(counts), gpu), counts)[0]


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
    more = _COUNTS[job.run.most_gpus >= _COUNTS]
    return np.hstack([fewest, more * ((more > fewest) & (more <= most))])


def worth_pricing(offer: Ints, gpu_count: Ints, speed: Floats) -> tuple[Floats, Floats]:
    """Each count of an offer can be its cheapest only where the deadline asks for a speed between these two.

    Up to the first, fewer GPUs are in time and each does as much. Past the second, more are needed.
    """
    order = np.lexsort((gpu_count, offer))
    fewer, more = order[:-1], order[1:]
    alike, each = offer[fewer] == offer[more], speed / gpu_count
    above, up_to = np.zeros(len(speed)), np.full(len(speed), np.inf)
    above[more] = speed[fewer] * (alike & (each[fewer] > each[more]))
    up_to[fewer] = np.where(alike & (speed[fewer] < speed[more]), speed[fewer], np.inf)
    return above, up_to
