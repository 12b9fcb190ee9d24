"""Training runs as hours on a reference setup, and their deadline as the slowest speed that will do."""

import math
from dataclasses import replace

from costcalc import limits
from costcalc.errors import Refusal
from costcalc.hardware.run_speeds import counts_and_speeds, run_speed
from costcalc.inputs.asked import Asked
from costcalc.inputs.model_size import size_model
from costcalc.inputs.needs import Job
from costcalc.inputs.notes import Notes
from costcalc.inputs.run import Run
from costcalc.inputs.settle import Inputs
from costcalc.inputs.site import sector_of
from costcalc.model.demand import Runs
from costcalc.model.units import DAYS_PER_MONTH, NODE_GPUS
from pricing.gpus import gpu_table
from pricing.names import one_of

_DEADLINE_DAYS = 30.0
_MOST_DELAY = 3  # how far that may give way to a budget: nobody waits most of a year to save a few days' rent
_CLUSTER_REFERENCE = "h100-sxm5-80gb"
# Every GPU takes a step's tokens of its own, and a model learns little in fewer steps than this.
_FEWEST_STEPS, _STEP_TOKENS = 1000, 2048
_OF_WHOLE_PURCHASE = ("system_price", "power_w", "tokens_per_s", "relative_speed")
_OF_WHOLE_RENTAL = ("hourly_price", "upfront_price", "tokens_per_s", "relative_speed")


def buy_count_is_open(inputs: Asked) -> bool:
    """Whether a run may search it: a figure for the whole setup is one of a certain size."""
    buy = inputs.request.buy
    return not inputs.prebuilt and all(getattr(buy, name) is None for name in _OF_WHOLE_PURCHASE)


def rent_count_is_open(inputs: Asked) -> bool:
    return all(getattr(inputs.request.rent, name) is None for name in _OF_WHOLE_RENTAL)


def _run(inputs: Inputs, tokens: float, gpu_count: int | None) -> Run:
    workload, job = inputs.request.workload, inputs.job
    unsaved, step_tokens = None, _STEP_TOKENS
    if job.model and job.model.recipe:
        step_tokens = max(step_tokens, job.model.recipe.context_tokens * (workload.batch_size or 1))
        if workload.checkpointing is None:
            without = workload._replace(checkpointing=False)
            unsaved = size_model(inputs.catalog, without, job.task, job.precision, Notes())
    busy_gpus = max(tokens / step_tokens / _FEWEST_STEPS, NODE_GPUS)
    named = (inputs.reference_gpu, inputs.buy_gpu, inputs.rent_gpu)
    return Run(
        unsaved,
        bool(workload.checkpointing),
        workload.restart_share,
        gpu_count,
        2 * 4 ** round(math.log(min(busy_gpus, limits.GPUS) / 2, 4)),
        frozenset(gpu for match in named if match for gpu in match.members),
    )


def _unnamed_sides(inputs: Inputs) -> list[str]:
    """Those that are priced with no GPU and no speed, and so taken to be the reference setup."""
    buy, rent = inputs.request.buy, inputs.request.rent
    prices = {
        "buy": (buy.system_price,),
        "rent": (rent.hourly_price, rent.gpu_hour_price, rent.upfront_price),
    }
    return [
        name
        for name, side in (("buy", buy), ("rent", rent))
        if any(price is not None for price in prices[name])
        and not (side.gpu or side.tokens_per_s or side.relative_speed)
    ]


def _with_reference(inputs: Inputs, job: Job, needed_tokens_per_s: float) -> Job:
    """The setup that the user gave; else enough GPUs to keep up with the runs."""
    request, catalog, unnamed = inputs.request, inputs.catalog, _unnamed_sides(inputs)
    named = inputs.reference_gpu or inputs.buy_gpu or inputs.rent_gpu
    if unnamed and not named:
        message = f"A price alone does not tell how fast a setup trains. Give this, or {unnamed[0]}.gpu."
        raise Refusal.of(f"{unnamed[0]}.tokens_per_s", message)
    own_size = bool(unnamed or request.buy.relative_speed or request.rent.relative_speed)
    if inputs.buy_gpu and not inputs.reference_gpu:
        own_size |= bool(request.buy.gpu_count) or not buy_count_is_open(inputs)
    elif inputs.rent_gpu and not inputs.reference_gpu:
        own_size |= bool(request.rent.gpu_count) or not rent_count_is_open(inputs)
    if request.workload.gpu_count or own_size:
        return job
    gpu = job.reference_gpu
    counts, speeds = counts_and_speeds(catalog, job, gpu)
    if not named and (counts[0] > 1 or speeds[0] < needed_tokens_per_s):
        gpu = gpu_table(catalog).index.get(_CLUSTER_REFERENCE, gpu)
        counts, speeds = counts_and_speeds(catalog, job, gpu)
        inputs.notes.assume("workload.reference_gpu", gpu_table(catalog).rows[gpu].id)
    count = counts.item(int((speeds >= min(needed_tokens_per_s, speeds.max())).argmax()))
    if not named:  # Any yardstick will do, and with few of them more questions share a shortlist.
        count = min(1 << (count - 1).bit_length(), counts.item(-1))
    inputs.notes.assume("workload.gpu_count", count, "default", "Enough to keep up with the runs")
    return job._replace(reference_gpu=gpu, reference_count=count)


def _warn_of_unused_fields(inputs: Inputs) -> None:
    names = ("max_slowdown", "gpus_per_job")
    if given := [f"workload.{name}" for name in names if getattr(inputs.request.workload, name)]:
        inputs.notes.warn(
            "field_unused",
            f"{one_of(given, 'and')} had no effect: a run takes all of a setup's GPUs, and "
            "workload.deadline_days says how slow it may be.",
        )


def with_runs(inputs: Inputs, count_is_assumed: bool = False) -> Inputs:
    """For `workload.train_tokens`. Speeds are the hardware's to know, so this follows `settle`.

    An assumed `workload.gpu_count` sizes the reference, and leaves the other counts to the search.
    """
    request, notes, months = inputs.request, inputs.notes, inputs.finance.horizon_months
    workload = request.workload
    if not (tokens := workload.train_tokens):
        return inputs
    for field in ("workload.utilization", "workload.pattern", "workload.gpus_per_job"):
        notes.assumptions.pop(field, None)
    _warn_of_unused_fields(inputs)
    count = notes.given_or("workload.runs", workload.runs, 1)
    deadline_days = notes.given_or("workload.deadline_days", workload.deadline_days, _DEADLINE_DAYS)
    run = _run(inputs, tokens, None if count_is_assumed else workload.gpu_count)
    job = inputs.job._replace(run=run, gpus_per_job=0)
    if job.model:
        days_each = min(deadline_days, months * DAYS_PER_MONTH / count)
        job = _with_reference(inputs, job, tokens / days_each / 86_400)
        reference_speed = run_speed(inputs.catalog, job, job.reference_gpu, job.reference_count)[0]
    else:
        assert request.buy.tokens_per_s is not None
        reference_speed = request.buy.tokens_per_s
    runs = Runs(tokens, count, reference_speed, deadline_days)
    slowdown = deadline_days / runs.days(1.0)
    most_slowdown = slowdown * (1 if workload.deadline_days else _MOST_DELAY)
    needs = inputs.needs._replace(
        job=job, max_slowdown=slowdown, most_slowdown=most_slowdown, reference_days=runs.days(1.0)
    )
    sector = sector_of(inputs, job, request.buy.gpu_count or job.reference_count)
    return replace(inputs, demand=runs.hours(months), needs=needs, sector=sector, runs=runs)
