"""What the workload needs from a GPU, and the reference setup that its hours were counted on."""

from typing import NamedTuple

import numpy as np

from costcalc import limits
from costcalc.errors import Refusal
from costcalc.inputs.asked import Asked
from costcalc.inputs.model_size import ModelSize, size_model
from costcalc.model.units import NODE_GPUS, Numbers
from pricing.gpu_names import GpuMatch
from pricing.gpus import GpuTable, gpu_table

# The default reference is the first of these with enough memory.
_REFERENCES = ("rtx-4090", "rtx-6000-ada", "h100-sxm5-80gb", "h200-sxm", "b200-sxm")
_USUAL_VRAM_GB = {"training": 24.0, "image_generation": 12.0}


class Job(NamedTuple):
    """What decides how many GPUs of each kind the work takes, and how fast they are."""

    task: str
    precision: int
    reference_gpu: int  # index in the GPU table
    reference_count: int
    gpu_count: int  # what the search keeps, unless a model needs more
    model: ModelSize | None


class Needs(NamedTuple):
    """What a setup must be able to do."""

    job: Job
    min_vram_gb: float  # on each GPU; 0 where nothing is known
    vram_assumed: bool
    max_slowdown: float
    min_tokens_per_s: float  # 0 where it is not asked for
    needs_cuda: bool


def warn_of_family(asked: Asked, field: str, match: GpuMatch | None) -> None:
    """Say which member a family name was taken to mean."""
    if match and len(match.members) > 1:
        others = ", ".join(member for member in match.members if member != match.usual)
        asked.notes.warn(
            "gpu_assumed", f"{field}: {match.name} is taken to mean {match.usual}. It could also be {others}."
        )


def _reference_by_memory(table: GpuTable, vram_gb: float) -> int:
    ladder = [table.index[gpu] for gpu in _REFERENCES]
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
            f"{model.name} needs {model.required_gb:,.0f} GB, which no setup of up to {limits.GPUS:,} GPUs "
            "holds. Lower workload.context_tokens, workload.batch_size or workload.precision.",
        )
    return max(int(in_usual_nodes(needed[reference], table.rows[reference].is_module)), 1)


def needs_of(asked: Asked) -> Needs:
    """Fill in the workload's defaults. Memory, slowdown and CUDA are recorded by whoever searches."""
    request, notes, table = asked.request, asked.notes, gpu_table(asked.catalog)
    workload = request.workload
    task = notes.given_or("workload.task", workload.task, "training")
    precision = notes.given_or("workload.precision", workload.precision, 16)
    model = size_model(asked.catalog, workload, task, precision, notes)
    given_count = workload.gpu_count or request.buy.gpu_count or request.rent.gpu_count
    count = given_count or 1
    named = _named_reference(asked)

    vram_gb, assumed = workload.min_vram_gb or 0.0, workload.min_vram_gb is None and model is None
    if assumed:
        vram_gb = table.by_id[named.usual].vram_gb if named else _USUAL_VRAM_GB.get(task, 0.0)
    if named:
        reference = table.index[named.usual]
    else:
        reference = _reference_by_memory(table, max(vram_gb, model.per_gpu_gb(count) if model else 0.0))

    reference_count = count
    if model:
        # Hours cannot have been counted on a setup too small to hold the model.
        cards = _cards_for(
            model, table, reference, "workload.model" if workload.model else "workload.parameters_b"
        )
        reference_count = given_count or cards
    notes.given_or("workload.gpu_count", workload.gpu_count, reference_count)
    if workload.reference_gpu is None:
        notes.assume("workload.reference_gpu", table.rows[reference].id)
    return Needs(
        Job(task, precision, reference, reference_count, count, model),
        vram_gb,
        assumed,
        workload.max_slowdown or 1.5,
        workload.min_tokens_per_s or 0.0,
        workload.needs_cuda is not False,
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
    notes.given_or("workload.needs_cuda", workload.needs_cuda, True)
