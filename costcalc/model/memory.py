"""GPU memory for running or training a transformer.

Memory is in the GB in which cards are sold, 2³⁰ bytes. Attention is taken to be fused, so nothing
grows with the square of the context.
"""

from typing import NamedTuple

BYTES_PER_GB = 2**30
_FP32_BYTES = 4
_ADAM_MOMENTS = 2


class Shape(NamedTuple):
    """A transformer. Cache widths are the numbers kept for each token in one layer."""

    parameters: float
    active_parameters: float
    table_parameters: float  # the input and output embeddings, which quantizers leave alone
    output_parameters: float
    layers: float
    hidden: float
    mlp_width: float
    vocabulary: float
    full_layers: float
    full_cache_width: float
    window_layers: float = 0
    window_cache_width: float = 0
    window_tokens: float = 0
    heads: int = 0  # 0 where unknown
    kv_heads: int = 0
    head_size: float = 0
    compressed_cache: bool = False
    experts: int = 0
    experts_per_token: int = 0
    attended_tokens: float = 0  # 0 where attention reads the whole cache
    released_bits: int = 16


class Factors(NamedTuple):
    """What software adds to the arithmetic; `pricing/data/memory_factors.csv` explains each."""

    runtime_gb: float
    slack_share: float
    scale_bits: float
    lora_rank: float
    prefill_tokens: float
    image_gb: float


class Saving(NamedTuple):
    """What training keeps on the GPUs, when it computes at 16 bits."""

    gradient_bytes: float  # for each trained parameter
    optimizer_bytes: float
    logit_bytes: float  # for each token and word of the vocabulary
    weights_on_host: bool


class Parts(NamedTuple):
    """GB needed on a single GPU."""

    weights: float
    gradients: float = 0.0
    optimizer: float = 0.0
    activations: float = 0.0
    kv_cache: float = 0.0
    overhead: float = 0.0


class Footprint(NamedTuple):
    parts: Parts
    each_gpu_gb: float  # how much of the parts' sum every GPU needs, however many share the model
    cache_gb: float = 0.0  # how much of it is cache, which only some splits divide


def scaled_shape(like: Shape, parameters: float) -> Shape:
    """A dense model of another size. Parameters go with layers × hidden², so both grow by the cube root."""
    size = parameters / like.parameters
    side = size ** (1 / 3)
    # Small models keep their embeddings in proportion by tying them or by a smaller vocabulary.
    tables = min(side, 2 * size)
    layers = max(like.layers * side, 1)
    return Shape(
        parameters=parameters,
        active_parameters=parameters,
        table_parameters=like.table_parameters * tables,
        output_parameters=like.output_parameters * tables,
        layers=layers,
        hidden=like.hidden * side,
        mlp_width=like.mlp_width * side,
        vocabulary=like.vocabulary * tables / side,
        full_layers=layers,
        full_cache_width=min(like.full_cache_width, 2 * like.hidden * side),
        heads=like.heads,
        kv_heads=like.kv_heads,
        head_size=like.head_size * side,
    )


def _number_bytes(bits: int) -> float:
    """Activations, cache and embeddings stay at 16 bits when the weights go lower."""
    return max(bits, 16) / 8


def _weight_bytes(parameters: float, table_parameters: float, bits: int, factors: Factors) -> float:
    stored_bits = bits + factors.scale_bits if bits < 16 else bits
    return (parameters - table_parameters) * stored_bits / 8 + table_parameters * _number_bytes(bits)


def cache_bytes(shape: Shape, bits: int, context_tokens: float, kv_bits: int = 16) -> float:
    """The cache of one sequence."""
    full = shape.full_layers * shape.full_cache_width * context_tokens
    windowed = shape.window_layers * shape.window_cache_width * min(context_tokens, shape.window_tokens)
    return (full + windowed) * (1 if kv_bits == 8 else _number_bytes(bits))


def layer_numbers(shape: Shape) -> float:
    """Alive for each token inside one layer: input, query, attention and output; gate, up and product."""
    return 4 * shape.hidden + 3 * shape.mlp_width


def _footprint(part_bytes: Parts, each_gpu_bytes: float, factors: Factors) -> Footprint:
    parts = Parts(*(size / BYTES_PER_GB for size in part_bytes))
    overhead_gb = factors.runtime_gb + factors.slack_share * sum(parts)
    each_gpu_gb = factors.runtime_gb + (1 + factors.slack_share) * each_gpu_bytes / BYTES_PER_GB
    return Footprint(
        parts._replace(overhead=overhead_gb), each_gpu_gb, (1 + factors.slack_share) * parts.kv_cache
    )


def inference_footprint(
    shape: Shape, bits: int, context_tokens: int, batch_size: int, factors: Factors, kv_bits: int = 16
) -> Footprint:
    """Every expert's weights, and a full cache for each sequence."""
    tokens_at_once = min(context_tokens * batch_size, factors.prefill_tokens)
    activations = tokens_at_once * layer_numbers(shape) * _number_bytes(bits)
    parts = Parts(
        weights=_weight_bytes(shape.parameters, shape.table_parameters, bits, factors),
        activations=activations,
        kv_cache=batch_size * cache_bytes(shape, bits, context_tokens, kv_bits),
    )
    return _footprint(parts, activations, factors)


def image_footprint(parameters: float, bits: int, batch_size: int, factors: Factors) -> Footprint:
    """A diffusion pipeline, of which each GPU needs a whole copy."""
    parts = Parts(
        weights=_weight_bytes(parameters, 0, bits, factors),
        activations=batch_size * factors.image_gb * BYTES_PER_GB * _number_bytes(bits) / 2,
    )
    footprint = _footprint(parts, 0, factors)
    return footprint._replace(each_gpu_gb=sum(footprint.parts))


def _adapter_parameters(shape: Shape, rank: float) -> float:
    """LoRA on the four attention and three MLP matrices of each layer."""
    return shape.layers * rank * (4 * 2 * shape.hidden + 3 * (shape.hidden + shape.mlp_width))


def _training_activation_bytes(
    shape: Shape, bits: int, tokens: int, checkpointing: bool, saving: Saving
) -> float:
    """Each layer's input and the logits; the inside of every layer, or of one that is recomputed; and
    one layer's gradients."""
    layers_kept = 1 if checkpointing else shape.layers
    numbers = shape.layers * shape.hidden + (layers_kept + 1) * layer_numbers(shape)
    return tokens * (numbers * _number_bytes(bits) + shape.vocabulary * saving.logit_bytes)


def trained_bytes(bits: int, saving: Saving) -> tuple[float, float]:
    """The gradient and the optimizer's state of one parameter. 32-bit weights need no second copy."""
    if bits < 32:
        return saving.gradient_bytes, saving.optimizer_bytes
    return 2 * saving.gradient_bytes, min(saving.optimizer_bytes, _ADAM_MOMENTS * _FP32_BYTES)


def training_footprint(
    shape: Shape,
    bits: int,
    frozen_bits: int | None,
    tokens: int,
    factors: Factors,
    checkpointing: bool,
    saving: Saving,
) -> Footprint:
    """AdamW, on `tokens` a step on each GPU.

    With `frozen_bits` the model is held at that width and only adapters are trained. Several GPUs
    divide weights, gradients and optimizer, as FSDP does.
    """
    if frozen_bits is None:
        trained, frozen_bytes = shape.parameters, 0.0
    else:
        trained = min(_adapter_parameters(shape, factors.lora_rank), shape.parameters / 10)
        frozen_bytes = _weight_bytes(shape.parameters, shape.table_parameters, frozen_bits, factors)
    weights = frozen_bytes + trained * _number_bytes(bits)
    # Each GPU gathers the layer that it is working on, and the next.
    gathered = weights * min(2 / shape.layers, 1)
    gradient_bytes, optimizer_bytes = trained_bytes(bits, saving)
    parts = Parts(
        weights=gathered if saving.weights_on_host else weights,
        gradients=trained * gradient_bytes,
        optimizer=trained * optimizer_bytes,
        activations=_training_activation_bytes(shape, bits, tokens, checkpointing, saving),
    )
    return _footprint(parts, parts.activations + gathered, factors)


def read_bytes_per_token(
    shape: Shape, bits: int, context_tokens: int, factors: Factors, kv_bits: int = 16
) -> float:
    """The active weights and a full cache. Of the input embeddings only one row is read."""
    read = shape.active_parameters - shape.table_parameters + shape.output_parameters
    weights = _weight_bytes(read, shape.output_parameters, bits, factors)
    return weights + cache_bytes(shape, bits, context_tokens, kv_bits)
