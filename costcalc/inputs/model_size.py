"""The memory that a workload's model needs, on one GPU or spread over several."""

import functools
from typing import NamedTuple, overload

import numpy as np

from costcalc import limits
from costcalc.errors import FieldError, Refusal
from costcalc.inputs.notes import Notes
from costcalc.inputs.request import METHODS, Workload
from costcalc.inputs.training import Recipe, memory_saver
from costcalc.model import memory
from costcalc.model.memory import Factors, Footprint, Parts, Shape
from costcalc.model.splitting import Split, split_of, usual_counts
from costcalc.model.units import Bools, Floats, Ints, Numbers
from pricing.api_prices import is_only_an_api
from pricing.catalog import Catalog, bundled_catalog, per_catalog
from pricing.names import UnknownName, one_of, shortened
from pricing.performance.models import LanguageModel, MemoryFactor, find_model, quantization_of

TRAINING_CONTEXT_TOKENS = 2048
INFERENCE_CONTEXT_TOKENS = 4096
_TYPICAL_MODEL = "llama-3.1-8b"  # lends its proportions to a model known only by its size
_SAME_SIZE_SHARE = 0.15  # names round: Qwen2.5 7B has 7.6 billion parameters
_NOTABLE_SHARE = 0.25
_USUAL_HOST_GB = 64  # more than this, a desktop or an instance with one card seldom has
_ANY_SPLIT = Split()


class ModelSize(NamedTuple):
    """Memory is in the GB in which cards are sold (2³⁰ bytes)."""

    name: str
    required_gb: float  # on a single GPU
    parts: Parts
    each_gpu_gb: float  # the part of it that more GPUs do not divide
    read_gb_per_token: float  # in 10⁹ bytes, as bandwidth is; at the end of the context
    mixture: bool = False  # of experts
    cache_gb: float = 0.0
    split: Split = _ANY_SPLIT
    recipe: Recipe | None = None  # how it is trained, where that is the task

    @overload
    def per_gpu_gb(self, gpu_count: int) -> float: ...
    @overload
    def per_gpu_gb(self, gpu_count: Ints) -> Floats: ...
    def per_gpu_gb(self, gpu_count: Numbers) -> Numbers:
        """Memory needed on each GPU when the model is spread over this many."""
        divided_gb = self.required_gb - self.each_gpu_gb - self.cache_gb
        cache_ways = self.split.cache_ways(gpu_count)
        need_gb = self.required_gb - divided_gb * (1 - 1 / gpu_count) - self.cache_gb * (1 - 1 / cache_ways)
        return need_gb if type(need_gb) is np.ndarray else float(need_gb)

    @property
    def undivided(self) -> str:
        """Why more GPUs are no remedy."""
        least_gb = -_ladder(self)[1][-1]
        return f"{self.name} needs {least_gb:,.0f} GB on each GPU, however many share the work"

    def splits_over(self, counts: Ints) -> Bools:
        """Whether its heads and layers let one copy be spread over each of these counts."""
        return self.split.allows(counts)

    def gpus_needed(self, vram_gb: Floats) -> Ints:
        """The least of 1, 2, 3, 4, 6, 8, 16, 24, … such GPUs that splits and holds it; 0 where none does."""
        counts, less_need_gb = _ladder(self)
        return counts[np.searchsorted(less_need_gb, -vram_gb)]


@functools.lru_cache(maxsize=32)
def _ladder(model: ModelSize) -> tuple[Ints, Floats]:
    """The counts that split a model, then 0; and the least need on a GPU up to each, negated to ascend."""
    counts = usual_counts(limits.GPUS)
    counts = counts[model.splits_over(counts)]
    return np.append(counts, 0), -np.minimum.accumulate(model.per_gpu_gb(counts))


def implied_precision(catalog: Catalog, name: str) -> int | None:
    """The bits that a quantized model's name gives, or else those of its release; None if it is unknown."""
    try:
        model = find_model(catalog, name)
    except UnknownName:
        return None
    return quantization_of(name).bits or model.released_bits


def implied_kv_precision(name: str) -> int:
    return (quantization_of(name).kv_bits if name else None) or 16


def size_model(
    catalog: Catalog,
    workload: Workload,
    task: str,
    precision: int,
    notes: Notes,
    kv_precision: int = 16,
) -> ModelSize | None:
    """The size of the model that the workload names, if it names one.

    Training is sized with checkpointing, the least that it can do with, unless that is ruled out.
    """
    if workload.model is None and workload.parameters_b is None:
        _warn_of_unused_fields(workload, notes)
        return None
    model = _checked_model(catalog, workload, task, precision)
    name = model.name if model else f"{workload.parameters_b:g}B model"
    shape = shape_of(model) if model else typical_shape(catalog, workload.parameters_b or 0)
    factors = _factors(catalog)
    batch_size = notes.given_or("workload.batch_size", workload.batch_size, 1)
    if task == "image_generation":
        footprint = memory.image_footprint(shape.parameters, precision, batch_size, factors)
        return _size(name, footprint, footprint.parts.weights * memory.BYTES_PER_GB)

    context_tokens = _context_tokens(workload, task, model, notes)
    split = _ANY_SPLIT if task == "training" else split_of(shape, by_layers=task == "llm_generation")
    recipe = None
    if task == "training":
        method = notes.given_or("workload.method", workload.method, "qlora" if precision == 4 else "full")
        recipe = Recipe(
            shape, method, precision, context_tokens, memory_saver(catalog, workload.memory_saver)
        )
        checkpointing = notes.given_or("workload.checkpointing", workload.checkpointing, True)
        if workload.kv_precision is not None:
            notes.warn("field_unused", "workload.kv_precision had no effect: training keeps no cache.")
        if workload.memory_saver is None and (saver := recipe.saver).source:
            notes.assume("workload.memory_saver", saver.id, "default", saver.description)
        footprint = recipe.footprint(batch_size, checkpointing, factors)
        pretrains = (workload.train_tokens or 0) > shape.parameters
        if workload.method is None and precision != 4 and not pretrains:
            _warn_of_assumed_method(name, recipe, batch_size, checkpointing, factors, notes)
        elif workload.train_tokens and precision == 4 and not (workload.method or workload.precision):
            notes.warn(
                "method_assumed",
                f"{name} comes at 4 bits, so only adapters are trained (QLoRA). To train every weight, set "
                "workload.method to full.",
            )
        if recipe.saver.optimizer_on_host:
            _warn_of_host_memory(recipe.host_gb, notes)
    else:
        footprint = memory.inference_footprint(
            shape, precision, context_tokens, batch_size, factors, kv_precision
        )
        if model and workload.precision is None and model.released_bits < precision:
            notes.warn(
                "model_precision",
                f"{name} is released at {model.released_bits} bits but was sized at {precision}. "
                f"To run it as released, set workload.precision to {model.released_bits}.",
            )
    if model is None:
        _warn_of_assumed_shape(footprint.parts, notes)
    read_bytes = memory.read_bytes_per_token(shape, precision, context_tokens, factors, kv_precision)
    return _size(name, footprint, read_bytes, shape.active_parameters < 0.9 * shape.parameters, split, recipe)


def _size(
    name: str,
    footprint: Footprint,
    read_bytes: float,
    mixture: bool = False,
    split: Split = _ANY_SPLIT,
    recipe: Recipe | None = None,
) -> ModelSize:
    parts = footprint.parts
    return ModelSize(
        name,
        sum(parts),
        parts,
        footprint.each_gpu_gb,
        read_bytes / 1e9,
        mixture,
        footprint.cache_gb,
        split,
        recipe,
    )


@per_catalog
def _factors(catalog: Catalog) -> Factors:
    values = {row.name: row.value for each in (bundled_catalog(), catalog) for row in each.rows(MemoryFactor)}
    return Factors(*(values[name] for name in Factors._fields))


def shape_of(model: LanguageModel) -> Shape:
    table = model.vocabulary * model.hidden
    return Shape(
        parameters=model.parameters_b * 1e9,
        active_parameters=model.active_parameters_b * 1e9,
        table_parameters=table if model.tied_embeddings else 2 * table,
        output_parameters=table,
        layers=model.layers,
        hidden=model.hidden,
        mlp_width=model.mlp_width,
        vocabulary=model.vocabulary,
        full_layers=model.full_layers,
        full_cache_width=model.full_cache_width,
        window_layers=model.window_layers,
        window_cache_width=model.window_cache_width,
        window_tokens=model.window_tokens,
        heads=model.heads,
        kv_heads=model.kv_heads,
        head_size=model.head_size,
        compressed_cache=model.compressed_cache,
        experts=model.experts,
        experts_per_token=model.experts_per_token,
        attended_tokens=model.attended_tokens,
        released_bits=model.released_bits,
    )


def typical_shape(catalog: Catalog, parameters_b: float) -> Shape:
    typical = find_model(catalog if catalog.rows(LanguageModel) else bundled_catalog(), _TYPICAL_MODEL)
    return memory.scaled_shape(shape_of(typical), max(parameters_b * 1e9, 1))


def named_model(catalog: Catalog, name: str) -> LanguageModel:
    try:
        return find_model(catalog, name)
    except UnknownName as error:
        if is_only_an_api(catalog, name):
            remedy = "Give it as api.model, with an open model here to run on GPUs."
            raise UnknownName(f"{shortened(name)} is known only as an API. {remedy}") from None
        remedy = "For any other model, give its size in workload.parameters_b instead."
        raise UnknownName(f"{error} {remedy}") from None


def _checked_model(catalog: Catalog, workload: Workload, task: str, precision: int) -> LanguageModel | None:
    """The named model, or a refusal with everything in the workload that contradicts itself."""
    errors = _task_errors(workload, task, precision)
    model = None
    if workload.model is not None:
        try:
            model = named_model(catalog, workload.model)
        except UnknownName as error:
            errors.append(FieldError("workload.model", str(error)))
    if model and task == "image_generation":
        message = (
            f"{model.name} is a language model, but the task is image_generation. Set workload.task to "
            "llm_generation, or give the image model's workload.parameters_b or workload.min_vram_gb instead."
        )
        errors.append(FieldError("workload.model", message))
    given_b = workload.parameters_b
    if model and given_b is not None and abs(given_b / model.parameters_b - 1) > _SAME_SIZE_SHARE:
        message = (
            f"{model.name} has {model.parameters_b:g} billion parameters, not {given_b:g}. "
            "Give either workload.model or workload.parameters_b."
        )
        errors.append(FieldError("workload.parameters_b", message))
    if errors:
        raise Refusal(errors)
    return model


def _task_errors(workload: Workload, task: str, precision: int) -> list[FieldError]:
    errors = []
    if workload.method is not None and task != "training":
        message = (
            f"{workload.method} is a way to train, but the task is {task}. "
            "Leave it out, or set workload.task to training."
        )
        errors.append(FieldError("workload.method", message))
    elif workload.method == "full" and precision == 4:
        message = "Weights held at 4 bits cannot be trained in full. Use qlora, or workload.precision 16."
        errors.append(FieldError("workload.method", message))
    for field in ("checkpointing", "memory_saver"):
        if task != "training" and getattr(workload, field) is not None:
            message = f"This saves memory in training, but the task is {task}. Leave it out."
            errors.append(FieldError(f"workload.{field}", message))
    if workload.context_tokens is not None and task == "image_generation":
        message = "Image generation has no context. Leave it out; workload.batch_size counts the images."
        errors.append(FieldError("workload.context_tokens", message))
    return errors


def _context_tokens(workload: Workload, task: str, model: LanguageModel | None, notes: Notes) -> int:
    usual = TRAINING_CONTEXT_TOKENS if task == "training" else INFERENCE_CONTEXT_TOKENS
    tokens = notes.given_or("workload.context_tokens", workload.context_tokens, usual)
    # Not refused: position scaling stretches many models past the length in their config.
    if model and tokens > model.max_context_tokens:
        notes.warn(
            "context_too_long",
            f"{model.name} is built for {model.max_context_tokens:,} tokens. Memory was worked out for "
            f"{tokens:,}, which needs its context to be extended.",
        )
    return tokens


def _warn_of_assumed_method(
    name: str, recipe: Recipe, batch_size: int, checkpointing: bool, factors: Factors, notes: Notes
) -> None:
    full_gb, lora_gb, qlora_gb = (
        sum(recipe._replace(method=method).footprint(batch_size, checkpointing, factors).parts)
        for method in METHODS
    )
    if lora_gb < (1 - _NOTABLE_SHARE) * full_gb:
        notes.warn(
            "method_assumed",
            f"Training every weight ({name}) needs {full_gb:,.1f} GB. To fine-tune with less, set "
            f"workload.method to lora ({lora_gb:,.1f} GB) or qlora ({qlora_gb:,.1f} GB).",
        )


def _warn_of_host_memory(host_gb: float, notes: Notes) -> None:
    if host_gb >= 1:
        needs = (
            f"Offloading takes about {host_gb:,.0f} GB of host memory, which is neither checked nor priced."
        )
        remedy = "Check that the machine has it, or choose another workload.memory_saver."
        notes.warn("host_memory", f"{needs} {remedy}", needs * (host_gb > _USUAL_HOST_GB))


def _warn_of_assumed_shape(parts: Parts, notes: Notes) -> None:
    shaped_gb = parts.activations + parts.kv_cache
    if shaped_gb > _NOTABLE_SHARE * sum(parts):
        notes.warn(
            "model_shape_assumed",
            f"{shaped_gb:,.1f} GB of the memory is cache and activations, worked out for a typical dense "
            "language model of this size. Name the model in workload.model for its own figure.",
        )


def _warn_of_unused_fields(workload: Workload, notes: Notes) -> None:
    fields = ("method", "context_tokens", "batch_size", "checkpointing", "memory_saver")
    if not (given := [f"workload.{field}" for field in fields if getattr(workload, field) is not None]):
        return
    notes.warn(
        "model_missing",
        f"{one_of(given, 'and')} had no effect: memory is worked out only with workload.model or "
        "workload.parameters_b.",
    )
