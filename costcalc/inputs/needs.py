"""What the workload needs from a GPU, and the reference setup that its hours were counted on."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from costcalc.errors import Refusal
from costcalc.inputs.asked import Asked
from costcalc.inputs.model_size import ModelSize, implied_kv_precision, implied_precision, size_model
from costcalc.inputs.run import Run
from costcalc.model.units import NODE_GPUS, Numbers
from pricing.defaults import default_value, has_rule
from pricing.gpu_names import GpuMatch, match_gpu
from pricing.gpus import GpuTable, gpu_table
from pricing.performance.models import quantization_of

# The default reference is the first of these with enough memory.
_REFERENCES = ("rtx-4090", "rtx-6000-ada", "h100-sxm5-80gb", "h200-sxm", "b200-sxm")
# One stream of a model is run at home, where large models live in unified memory.
_HOME_REFERENCES = (
    *_REFERENCES[:2],
    *("mac-studio-m5-max-128gb", "mac-studio-m5-ultra-256gb", "mac-studio-m5-ultra-512gb"),
    *_REFERENCES[2:],
)
_USUAL_VRAM_GB = {"training": 24.0, "image_generation": 12.0}


class Job(NamedTuple):
    """What decides how many GPUs of each kind the work takes, and how fast they are."""

    task: str
    precision: int
    reference_gpu: int  # index in the GPU table
    reference_count: int
    gpu_count: int  # what the search keeps, unless a model needs more
    model: ModelSize | None
    gpus_per_job: int  # in one machine, unless the model takes more; 0 for all of them
    batch: bool  # the work is fixed; otherwise the hours are
    run: Run | None = None

    @property
    def shares_work(self) -> bool:
        """Whether a setup's speed grows with its GPUs. Otherwise they serve separate people or streams."""
        return self.batch and self.task != "llm_generation"


class Needs(NamedTuple):
    """What a setup must be able to do."""

    job: Job
    min_vram_gb: float  # on each GPU; 0 where nothing is known
    vram_assumed: bool
    max_slowdown: float
    min_tokens_per_s: float  # 0 where it is not asked for
    needs_cuda: bool
    least_vram_gb: float  # how far the memory may give way
    most_slowdown: float  # and the speed
    reference_days: float = 0.0  # that a training run takes on the reference setup

    def lowered(self) -> "Needs":
        """With what was only assumed given up."""
        return self._replace(min_vram_gb=self.least_vram_gb, max_slowdown=self.most_slowdown)


def warn_of_family(asked: Asked, field: str, match: GpuMatch | None) -> None:
    """Say which member a family name was taken to mean."""
    if match and len(match.members) > 1:
        others = ", ".join(member for member in match.members if member != match.usual)
        asked.notes.warn(
            "gpu_assumed", f"{field}: {match.name} is taken to mean {match.usual}. It could also be {others}."
        )


def _reference_by_memory(table: GpuTable, vram_gb: float, at_home: bool) -> int:
    ladder = [
        table.index[gpu] for gpu in (_HOME_REFERENCES if at_home else _REFERENCES) if gpu in table.index
    ]
    return next((index for index in ladder if table.rows[index].vram_gb >= vram_gb), ladder[-1])


def _named_reference(asked: Asked) -> GpuMatch | None:
    warn_of_family(asked, "workload.reference_gpu", asked.reference_gpu)
    warn_of_family(asked, "buy.gpu", asked.buy_gpu)
    named = asked.reference_gpu or asked.buy_gpu
    if named is None:
        warn_of_family(asked, "workload.reference_gpu", asked.rent_gpu)
    return named or asked.rent_gpu


def in_usual_nodes(gpu_count: Numbers, is_module: Numbers) -> Numbers:
    """A model that needs six modules gets the server's eight: they are paid for anyway."""
    return np.where(is_module & (gpu_count > 4) & (gpu_count < NODE_GPUS), NODE_GPUS, gpu_count)


def _cards_for(model: ModelSize, table: GpuTable, reference: int, field: str) -> int:
    needed = model.gpus_needed(table.vram_gb)
    if not needed.any():
        raise Refusal.of(
            field,
            f"{model.undivided}, and no GPU has that. "
            "Lower workload.context_tokens, workload.batch_size or workload.precision.",
        )
    return max(int(in_usual_nodes(needed[reference], table.rows[reference].is_module)), 1)


def _precision(asked: Asked) -> int:
    workload, usual, source = asked.request.workload, 16, None
    if workload.precision is not None:
        return workload.precision
    if workload.model and (
        has_rule(asked.catalog, "released_precision") or quantization_of(workload.model).bits
    ):
        released = implied_precision(asked.catalog, workload.model) or usual
        if (workload.method, released) != ("full", 4):  # 4-bit weights cannot be trained
            usual, source = released, "As the model is released"
    return asked.notes.assume("workload.precision", usual, "default", source)


def _model(asked: Asked, task: str, precision: int) -> ModelSize | None:
    workload = asked.request.workload
    kv_precision = workload.kv_precision or implied_kv_precision(workload.model or "")
    model = size_model(asked.catalog, workload, task, precision, asked.notes, kv_precision)
    if model and model.cache_gb:
        asked.notes.given_or("workload.kv_precision", workload.kv_precision, kv_precision)
    return model


def with_fitting_machine(asked: Asked) -> Asked:
    """A family of whole machines, such as Mac Studio, means the cheapest that holds the work by itself."""
    match, workload = asked.buy_gpu, asked.request.workload
    if match is None or len(match.members) == 1:
        return asked
    members = [gpu_table(asked.catalog).by_id[member] for member in match.members]
    if members[0].form_factor != "system":
        return asked
    unnoted = asked.apart()
    model = _model(unnoted, workload.task or "training", _precision(unnoted))
    if not (need_gb := max(workload.min_vram_gb or 0.0, model.required_gb if model else 0.0)):
        return asked
    fitting = min(members, key=lambda gpu: (max(need_gb - gpu.vram_gb, 0), gpu.launch_price or math.inf))
    return replace(asked, buy_gpu=replace(match, usual=fitting.id))


def _given_count(asked: Asked) -> int | None:
    request = asked.request
    per_job, of_a_side = request.workload.gpus_per_job, request.buy.gpu_count or request.rent.gpu_count
    return request.workload.gpu_count or (max(of_a_side or 0, per_job or 0) or None)


def _gpus_per_job(asked: Asked, task: str, count: int, model_takes: int) -> int:
    given = asked.request.workload.gpus_per_job
    if given is None:
        if count > 1:
            asked.notes.assume(
                "workload.gpus_per_job", count if task == "training" else min(model_takes, count)
            )
        return 0 if task == "training" else 1
    return 0 if 1 < given >= count else given


def _job_and_memory(asked: Asked) -> tuple[Job, float]:
    notes, table, workload = asked.notes, gpu_table(asked.catalog), asked.request.workload
    chats = workload.task == "llm_generation"
    usual_pattern = "interactive" if chats and has_rule(asked.catalog, "chat_is_interactive") else "batch"
    batch = notes.given_or("workload.pattern", workload.pattern, usual_pattern) == "batch"
    task = notes.given_or("workload.task", workload.task, "training")
    precision = _precision(asked)
    model, given_count, named = _model(asked, task, precision), _given_count(asked), _named_reference(asked)
    count, vram_gb = given_count or 1, workload.min_vram_gb or 0.0
    if workload.min_vram_gb is None and model is None:
        vram_gb = table.by_id[named.usual].vram_gb if named else _USUAL_VRAM_GB.get(task, 0.0)
    if named:
        reference = table.index[named.usual]
    else:
        each_gb = max(vram_gb, model.per_gpu_gb(workload.gpus_per_job or count) if model else 0.0)
        reference = _reference_by_memory(table, each_gb, chats and count == 1 and not workload.needs_cuda)
    # Hours cannot have been counted on a setup too small to hold the model.
    field = "workload.model" if workload.model else "workload.parameters_b"
    model_takes = _cards_for(model, table, reference, field) if model else 1
    reference_count = notes.given_or("workload.gpu_count", workload.gpu_count, given_count or model_takes)
    if workload.reference_gpu is None:
        notes.assume("workload.reference_gpu", table.rows[reference].id)
    per_job = _gpus_per_job(asked, task, reference_count, model_takes)
    return Job(task, precision, reference, reference_count, count, model, per_job, batch), vram_gb


def names_other_vendor(asked: Asked) -> bool:
    """Whoever names a GPU without CUDA can do without it, on both sides."""
    owned = asked.request.upgrade.owned_gpu
    for match in (
        asked.buy_gpu,
        asked.reference_gpu,
        asked.rent_gpu,
        owned and match_gpu(asked.catalog, owned),
    ):
        if match and gpu_table(asked.catalog).by_id[match.usual].vendor != "NVIDIA":
            return has_rule(asked.catalog, "named_without_cuda")
    return False


def needs_of(asked: Asked) -> Needs:
    """Fill in the workload's defaults. Memory, slowdown and CUDA are recorded by whoever searches."""
    workload, (job, vram_gb) = asked.request.workload, _job_and_memory(asked)
    vram_assumed = workload.min_vram_gb is None and job.model is None
    # To name the GPU that the work runs on is to say much: half its memory at least, and a node's speed.
    named = bool(asked.reference_gpu or asked.rent_gpu)
    least_vram_gb = vram_gb * named / 2 if vram_assumed else vram_gb
    speed_stated = workload.max_slowdown or workload.min_tokens_per_s or (named and job.gpu_count > 1)
    max_slowdown = workload.max_slowdown or default_value(asked.catalog, "max_slowdown")
    any_vendor = job.task == "llm_generation" and has_rule(asked.catalog, "chat_without_cuda")
    return Needs(
        job,
        vram_gb,
        vram_assumed,
        max_slowdown,
        workload.min_tokens_per_s or 0.0,
        not (any_vendor or names_other_vendor(asked)) if workload.needs_cuda is None else workload.needs_cuda,
        least_vram_gb,
        max_slowdown if speed_stated else math.inf,
    )


def assumed_vram_reason(asked: Asked) -> str:
    named = asked.reference_gpu or asked.buy_gpu or asked.rent_gpu
    return "The reference GPU's memory" if named else "What this task usually needs"


def note_search_limits(asked: Asked, needs: Needs, smallest_vram_gb: float) -> None:
    """Record the defaults that limited a search. `smallest_vram_gb` is that of the GPUs chosen."""
    workload, notes = asked.request.workload, asked.notes
    if needs.vram_assumed and needs.min_vram_gb:
        reason = assumed_vram_reason(asked)
        if smallest_vram_gb < needs.min_vram_gb:
            reason += f" is {needs.min_vram_gb:g} GB; lowered to what the chosen GPU has"
        notes.assume("workload.min_vram_gb", min(needs.min_vram_gb, smallest_vram_gb), "default", reason)
    if not needs.min_tokens_per_s:
        notes.given_or("workload.max_slowdown", workload.max_slowdown, needs.max_slowdown)
    notes.given_or("workload.needs_cuda", workload.needs_cuda, needs.needs_cuda)
