"""The speed models' figures for one setup."""

import numpy as np

from costcalc import limits
from costcalc.errors import Refusal
from costcalc.explain.runs import warn_of_mixture
from costcalc.explain.sides import catalog_json
from costcalc.hardware import serving
from costcalc.hardware.speed import card_speeds
from costcalc.hardware.training import training_basis, training_speeds
from costcalc.inputs import wording
from costcalc.inputs.model_size import ModelSize, implied_kv_precision, size_model
from costcalc.inputs.notes import Json, Notes
from costcalc.inputs.rounding import significant
from costcalc.inputs.settle import Inputs
from costcalc.inputs.traffic import USUAL_TOKENS_PER_S
from costcalc.model.splitting import usual_counts

OF_A_BATCH = ("batch_size", "output_tokens_per_s", "tokens_per_s_per_user", "requests_per_s")
_BEARING = (
    *("buy.gpu_count", "workload.task", "workload.precision", "workload.kv_precision", "workload.method"),
    *("workload.context_tokens", "workload.batch_size", "workload.min_tokens_per_s"),
    *("workload.checkpointing", "workload.memory_saver"),
)


def _answer(inputs: Inputs, model: ModelSize, gpu_count: int, figures: Json) -> Json:
    job, gpu, notes = inputs.job, inputs.reference, inputs.notes
    if fallback := card_speeds(inputs.catalog, job.task, job.precision).fallback[job.reference_gpu]:
        notes.warn("precision_fallback", fallback)
    return {
        "summary": None,
        "task": job.task,
        "model": model.name,
        "precision": job.precision,
        "gpu": gpu.id,
        "gpu_name": gpu.name,
        "gpu_count": gpu_count,
        **dict.fromkeys((*OF_A_BATCH, "curve", "tokens_per_s", "checkpointing", "per_gpu_gb")),
        **figures,
        "assumptions": [notes.assumptions[field] for field in _BEARING if field in notes.assumptions],
        "warnings": notes.warnings,
        "catalog": catalog_json(inputs.catalog),
    }


def _fewest(inputs: Inputs, count: int) -> int:
    return inputs.notes.assume("buy.gpu_count", count, "default", "The fewest that hold the model")


def training_answer(inputs: Inputs) -> Json:
    job, gpu, workload, notes = inputs.job, inputs.reference, inputs.request.workload, inputs.notes
    model, catalog = job.model, inputs.catalog
    assert model is not None
    assert model.recipe is not None
    count = inputs.request.buy.gpu_count or _fewest(inputs, job.reference_count)
    unsaved = size_model(catalog, workload._replace(checkpointing=False), job.task, job.precision, Notes())
    assert unsaved is not None
    if (checkpointing := workload.checkpointing) is None:
        needed = unsaved.per_gpu_gb(count) > gpu.vram_gb
        checkpointing = notes.assume(
            "workload.checkpointing", needed, "default", "Only where memory needs it"
        )
    speeds = training_speeds(
        catalog, model.recipe, checkpointing, np.array([job.reference_gpu]), np.array([count])
    )
    rate, low, high = (significant(each.item()) for each in speeds)
    setup, each_gb = wording.setup(count, gpu.name), (model if checkpointing else unsaved).per_gpu_gb(count)
    summary = (
        f"{model.name} trains at about {rate:,.0f} tokens a second on {setup} ({low:,.0f} to {high:,.0f}), "
        f"{'with' if checkpointing else 'without'} checkpointing."
    )
    if each_gb > gpu.vram_gb:
        short = f"{model.name} needs {each_gb:,.1f} GB on each GPU, and the {gpu.name} has {gpu.vram_gb:g}."
        remedy = (
            "Raise buy.gpu_count, or set workload.method, workload.memory_saver or workload.checkpointing."
        )
        notes.warn("memory_short", f"{short} The speed is as if it fitted. {remedy}", first=True)
        summary = f"{short} If it fitted: {summary}"
    warn_of_mixture(inputs)
    figures = {
        "summary": summary,
        "tokens_per_s": rate,
        "checkpointing": checkpointing,
        "per_gpu_gb": significant(each_gb),
        "low": low,
        "high": high,
        "basis": training_basis(catalog, model.recipe, job.reference_gpu),
    }
    return _answer(inputs, model, count, figures)


def _replica(inputs: Inputs, model: ModelSize) -> tuple[int, serving.Replicas]:
    """The count of GPUs, and the model on them."""
    workload, job, catalog = inputs.request.workload, inputs.job, inputs.catalog
    served = serving.Served(
        serving.served_shape(catalog, workload.model, workload.parameters_b),
        job.precision,
        workload.kv_precision or implied_kv_precision(workload.model or ""),
        workload.input_tokens or 0,
        workload.output_tokens or 0,
    )

    def on(*counts: int) -> serving.Replicas:
        return serving.replicas(catalog, served, np.full(len(counts), job.reference_gpu), np.array(counts))

    given = inputs.request.buy.gpu_count
    if given and (replica := on(given)).holds_model.item():
        return given, replica
    counts = usual_counts(limits.GPUS)
    holding = counts[on(*counts).holds_model & model.splits_over(counts) & (counts > (given or 0))]
    if given is None and len(holding):
        return _fewest(inputs, holding.item(0)), on(holding.item(0))
    more = f"Give {holding[0]:,} GPUs" if len(holding) else "Name a larger GPU"
    raise Refusal.of(
        "buy.gpu_count",
        f"{model.name} and one request do not fit on {wording.setup(given or 1, inputs.reference.name)}. "
        f"{more}, or lower workload.precision.",
    )


def _points(found: serving.Throughput) -> list[Json]:
    columns = (getattr(found, name).tolist() for name in OF_A_BATCH)
    return [
        dict(zip(OF_A_BATCH, (batch, *map(significant, rates)), strict=True))
        for batch, *rates in zip(*columns, strict=True)
    ]


def serving_answer(inputs: Inputs, batch_size: int | None) -> Json:
    model, notes, pace = inputs.job.model, inputs.notes, inputs.request.workload.min_tokens_per_s
    assert model is not None
    count, replica = _replica(inputs, model)
    if batch_size is None:
        pace = notes.given_or("workload.min_tokens_per_s", pace, USUAL_TOKENS_PER_S)
    found = replica.at_batch(batch_size) if batch_size else replica.at_speed(pace)
    (point,), curve = _points(found), _points(replica.curve())
    batch, low, high = point["batch_size"], significant(found.low.item()), significant(found.high.item())
    served = f"{model.name} on {wording.setup(count, inputs.reference.name)}"
    summary = (
        f"{served} gives about {point['output_tokens_per_s']:,.0f} output tokens a second "
        f"({low:,.0f} to {high:,.0f}), with {wording.counted(batch, 'request')} in flight at "
        f"{point['tokens_per_s_per_user']:,.0f} tokens a second each."
    )
    if pace and point["tokens_per_s_per_user"] < pace * 0.9999:
        each = (point if batch else curve[0])["tokens_per_s_per_user"]
        slow = (
            f"{served} gives {'each' if batch else 'a lone'} user {each:,.1f} tokens a second, not {pace:g}."
        )
        notes.warn("slow_gpu", f"{slow} Lower workload.min_tokens_per_s, or try more or faster GPUs.")
        summary = summary if batch else slow
    if batch_size and batch < batch_size:
        notes.warn(
            "batch_limited", f"The setup holds {batch:,} of the {batch_size:,} requests; the rest wait."
        )
    if not model.splits_over(np.array([count])).item():
        notes.warn(
            "uneven_split",
            f"{model.name} does not split evenly over {count:,} GPUs. The speed is as if it did.",
        )
    figures = {"summary": summary, **point, "curve": curve, "low": low, "high": high}
    return _answer(inputs, model, count, figures | {"basis": replica.basis(0, batch)})
