"""The rules that every search and list shares. `spared` marks the candidates that the user named."""

import numpy as np

from costcalc.hardware.candidates import Candidates
from costcalc.hardware.filter import Rule
from costcalc.hardware.sizing import Sizing, reference_tokens_per_s
from costcalc.inputs import wording
from costcalc.inputs.needs import Job, Needs
from costcalc.model.units import NODE_GPUS, Bools, Floats, Ints, Numbers
from pricing.catalog import Catalog
from pricing.gpus import gpu_table


def is_current(catalog: Catalog, gpu: Ints, spared: Numbers = False, field: str = "") -> Rule:
    """`field` is where a list names its cards."""
    return Rule(
        ~gpu_table(catalog).outdated[gpu] | spared,
        field or "workload.reference_gpu",
        f"Too old for today's software, or no tensor cores. Name the card in {field}.",
        "only outdated GPUs are left. Name one to price it.",
    )


def runs_software(catalog: Catalog, needs: Needs, gpu: Ints, spared: Numbers = False) -> Rule:
    return Rule(
        gpu_table(catalog).has_cuda[gpu] | (spared | (not needs.needs_cuda)),
        "workload.needs_cuda",
        "No CUDA. Set workload.needs_cuda=false.",
        "only GPUs without CUDA are left. Set workload.needs_cuda=false.",
    )


def has_memory(catalog: Catalog, needs: Needs, gpu: Ints, spared: Numbers = False) -> Rule:
    vram_gb, needed_gb = gpu_table(catalog).vram_gb[gpu], needs.min_vram_gb
    spread = "or name a model so that it can be spread."

    def reason(left: Bools) -> str:
        most_gb = vram_gb[left].max()
        remedy = f" to {most_gb:g}, {spread}" if most_gb < needed_gb else "."
        return f"Less than {needed_gb:g} GB on each GPU. Lower workload.min_vram_gb{remedy}"

    def none_left(left: Bools) -> str:
        return (
            f"the work needs {needed_gb:g} GB on each GPU, and the most on offer is "
            f"{vram_gb[left].max():g} GB. Lower workload.min_vram_gb, {spread}"
        )

    return Rule((vram_gb >= needed_gb) | spared, "workload.min_vram_gb", reason, none_left)


def holds_as_much(catalog: Catalog, needs: Needs, setups: Candidates) -> Rule:
    """Fewer GPUs than the workload's must hold as much between them."""
    job, vram_gb = needs.job, gpu_table(catalog).vram_gb
    unknown_gb = vram_gb.item(job.reference_gpu) if needs.vram_assumed else 0.0
    all_gb = 0.0 if job.run else job.gpu_count * (needs.min_vram_gb or unknown_gb)
    passes = (setups.gpus_used >= job.gpu_count) | (setups.gpus_used * vram_gb[setups.gpu_index] >= all_gb)
    return Rule(
        passes, "workload.gpu_count", f"too few GPUs hold the {all_gb:g} GB. Lower workload.gpu_count."
    )


def is_one_job_on_modules(catalog: Catalog, job: Job) -> bool:
    one_job = job.task == "training" and not (job.gpus_per_job or job.run)
    return one_job and bool(gpu_table(catalog).is_module[job.reference_gpu])


def keeps_network(catalog: Catalog, job: Job, setups: Candidates) -> list[Rule]:
    """A training job that runs on modules needs their network to span several machines."""
    if not is_one_job_on_modules(catalog, job):
        return []
    is_module = gpu_table(catalog).is_module
    reason = (
        "one job would span several machines of PCIe cards. For separate jobs, give workload.gpus_per_job."
    )
    return [
        Rule(is_module[setups.gpu_index] | (setups.gpus_used <= NODE_GPUS), "workload.gpus_per_job", reason)
    ]


def suits_task(catalog: Catalog, task: str, gpu: Ints, spared: Numbers = False) -> Rule:
    suits = np.array([each.suits(task) for each in gpu_table(catalog).rows])
    reason = f"Not made for {task.replace('_', ' ')}. Name it, or set workload.task=llm_generation."
    return Rule(suits[gpu] | spared, "workload.task", reason)


def holds_model(catalog: Catalog, needs: Needs, fit: Sizing, gpu: Ints, spared: Numbers) -> list[Rule]:
    if (model := needs.job.model) is None:
        return []
    need = f"{model.name} needs {model.required_gb:,.0f} GB"
    remedy = "lower workload.precision or workload.context_tokens."
    if model.recipe and model.recipe.method == "full":
        remedy = "set workload.method to lora, or lower workload.context_tokens."

    def none_left(left: Bools) -> str:
        counts = model.gpus_needed(gpu_table(catalog).vram_gb[gpu[left]])
        if not counts.any():
            return f"{model.undivided}. Allow larger GPUs, or lower workload.context_tokens."
        takes = f"takes at least {counts[counts > 0].min():,} of these GPUs"
        return f"{need}, which {takes}. Allow more GPUs or larger ones, or {remedy}"

    # Only modules have a network fast enough to spread one model over several machines.
    spreads = ((fit.split_over <= NODE_GPUS) | gpu_table(catalog).is_module)[gpu] | spared
    too_few = f"{need}, more than these cards hold. Allow more GPUs, or {remedy}"
    too_many = f"{need}, more than one machine of these cards holds. Name the card in gpus, or {remedy}"
    return [
        Rule(fit.holds_model[gpu], "workload.model", too_few, none_left),
        Rule(spreads, "workload.model", too_many, none_left),
    ]


def lowest_speed(catalog: Catalog, needs: Needs) -> float:
    """The slowest relative speed that will do."""
    tokens = needs.min_tokens_per_s and reference_tokens_per_s(catalog, needs.job)
    return (needs.min_tokens_per_s / tokens if tokens else 1 / needs.max_slowdown) * (1 - 1e-9)


def nearest_deadline(catalog: Catalog, needs: Needs, speed: Floats, left: Bools) -> Bools:
    """Those that meet a run's deadline, or else the fastest that are left."""
    return speed >= min(lowest_speed(catalog, needs), speed.max(where=left, initial=0))


def is_fast_enough(catalog: Catalog, needs: Needs, speed: Floats) -> Rule:
    passes = speed >= lowest_speed(catalog, needs)
    if needs.min_tokens_per_s:
        field, tokens = "workload.min_tokens_per_s", reference_tokens_per_s(catalog, needs.job) or 0
        return Rule(
            passes,
            field,
            f"Under {needs.min_tokens_per_s:g} tokens a second. Lower {field}.",
            lambda left: (
                f"the fastest setup gives {speed[left].max() * tokens:,.0f} tokens a second. Lower {field}."
            ),
        )
    if needs.job.run:
        field = "workload.deadline_days"
        return Rule(
            passes,
            field,
            lambda left: (
                f"a run takes {wording.duration(needs.reference_days / speed[left].max().item())} even on "
                f"the fastest setup. Raise {field}."
            ),
        )
    field, slower = "workload.max_slowdown", "times slower than the reference. Raise workload.max_slowdown."
    return Rule(
        passes,
        field,
        lambda left: f"More than {needs.max_slowdown:g} {slower}",
        lambda left: f"the fastest setup is {1 / speed[left].max():.2f} {slower}",
    )
