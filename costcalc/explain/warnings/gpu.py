"""What must be known of a GPU, bought or rented."""

from costcalc.hardware.sizing import reference_tokens_per_s, sizing
from costcalc.hardware.speed import card_speeds
from costcalc.inputs.settle import Inputs
from pricing.gpus import Gpu, gpu_table
from pricing.places import export_controls


def warn_of_export(inputs: Inputs, gpu: Gpu) -> None:
    """Of a GPU to buy."""
    control = inputs.place and export_controls(inputs.catalog).get(inputs.country)
    if inputs.place and control and (gpu.tensor16_tflops or 0) >= control.least_tensor16_tflops:
        lead = (
            f"GPUs this fast may be restricted where you are ({inputs.place.name}), or need a US export "
            "licence: check, as these prices may not hold there."
        )
        inputs.notes.warn("export_controls", f"{lead} The rules change; see {control.source}.", lead)


def warn_of_gpu(inputs: Inputs, gpu: Gpu, gpu_count: int, speed: float, *, explained: bool = False) -> None:
    """The rules of the search that a named GPU breaks. `explained`: the budget's warning covers them."""
    catalog, needs, warn = inputs.catalog, inputs.needs, inputs.notes.warn
    table = gpu_table(catalog)
    index = table.index[gpu.id]
    if gpu.vram_gb < needs.min_vram_gb and not explained:
        short = f"The {gpu.name} has {gpu.vram_gb:g} GB, and the work is taken to need {needs.min_vram_gb:g}."
        warn("memory_short", short, short)
    if (
        inputs.job.model
        and not inputs.traffic
        and not sizing(catalog, inputs.job, gpu_count).holds_model[index]
    ):
        short = f"{inputs.job.model.name} does not fit on {gpu_count:,} × {gpu.name}."
        warn("memory_short", short, short)
    tokens = speed * (reference_tokens_per_s(catalog, inputs.job) or 0)
    if tokens < needs.min_tokens_per_s * 0.9999:
        slow = f"The {gpu.name} gives {tokens:,.0f} tokens a second, not {needs.min_tokens_per_s:g}."
        warn("slow_gpu", slow, slow)
    elif (
        not needs.min_tokens_per_s and speed * needs.max_slowdown < 0.9999 and not (explained or inputs.runs)
    ):
        slow = f"The {gpu.name} setup is {1 / speed:.1f} times slower than the reference."
        warn("slow_gpu", slow, slow)
    if table.outdated[index]:
        warn(
            "outdated_gpu", f"The {gpu.name} is too old for much of today's software, or lacks tensor cores."
        )
    workload = inputs.request.workload
    if gpu.vendor != "NVIDIA" and (
        needs.needs_cuda or (workload.needs_cuda is None and workload.task != "llm_generation")
    ):
        instead = "Metal" if gpu.vendor == "Apple" else "ROCm"
        warn("no_cuda", f"The {gpu.name} does not run CUDA. Check that your software supports {instead}.")
    if inputs.traffic and inputs.job.precision < 16:  # serving software keeps to 16 bits without the format
        if (lacked := f"fp{inputs.job.precision}") not in gpu.precisions:
            unpacks = f"it stores {inputs.job.precision}-bit weights and runs them in 16-bit arithmetic"
            warn("precision_fallback", f"The {gpu.name} has no {lacked.upper()}: {unpacks}.")
    elif fallback := card_speeds(catalog, inputs.job.task, inputs.job.precision).fallback[index]:
        warn("precision_fallback", fallback)
