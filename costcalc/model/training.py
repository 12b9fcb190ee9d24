"""The steady speed of training a transformer, on packed samples with 2,048 tokens or more in a step.

A token's time is its matrix products, its attention and its trips to memory, one after the other.
Sending weights over PCIe overlaps with those in part. Any number here may be an array of setups.
"""

from typing import NamedTuple

import numpy as np

from costcalc.model.memory import Shape, layer_numbers
from costcalc.model.units import Floats, Numbers

_ATTENTION_PASSES = 3.5  # fused attention works its scores out again on the way back
_FULL_SHARE = 0.8  # of a card's memory; beyond it weights and optimizer leave no room, and are sharded
_USUAL_DOUBLINGS = 10  # published runs had about 1,024 GPUs


class Coefficients(NamedTuple):
    """`pricing/data/training_factors.csv` explains each."""

    product_time: float
    fp8_time: float
    attention_time: float
    score_bytes: float
    activation_bytes: float
    layer_ns: float
    adapter_time: float
    quantized_time: float
    expert_power: float
    fabric_waiting: float
    pcie_gb_tokens_per_s: float
    host_step_ns_per_b: float
    tuned_time: float
    tuned_attention: float
    tuned_traffic: float
    tuned_transfer: float
    tuning: Numbers


class Work(NamedTuple):
    """What is trained, and how."""

    shape: Shape
    context_tokens: Numbers
    adapters: Numbers  # whether the model itself is frozen
    quantized: Numbers  # whether its weights are unpacked before each use
    checkpointing: Numbers  # the share of the forward pass that is done twice
    number_bytes: Numbers  # of one activation
    weight_bytes: Numbers  # the whole model's
    state_bytes: Numbers  # weights, gradients and optimizer, as far as the GPUs hold them
    weights_on_host: Numbers
    optimizer_on_host: Numbers
    saver_time: Numbers  # a multiple


class Setups(NamedTuple):
    gpu_count: Numbers
    tflops: Numbers  # sustained, with 16 or 32 bits as the work has them
    fp8: Numbers  # whether the products run in FP8
    bandwidth_gb_s: Numbers
    vram_bytes: Numbers
    fabric: Numbers  # whether the cards have links of their own
    waiting: Numbers  # the share of time that exchanging gradients adds
    pcie_multiple: Numbers = 1  # of the rate of PCIe 4


def _attended_tokens(shape: Shape, context_tokens: Numbers) -> Numbers:
    """Earlier tokens that the mean token looks at, summed over the layers."""

    def within(most_tokens: Numbers) -> Numbers:
        window = np.minimum(most_tokens, context_tokens)
        return window * (1 - window / (2 * context_tokens))

    in_full = within(np.where(shape.attended_tokens, shape.attended_tokens, context_tokens))
    return shape.full_layers * in_full + shape.window_layers * within(shape.window_tokens)


def _computing_s(work: Work, setups: Setups, known: Coefficients) -> Numbers:
    shape = work.shape
    flop_s, byte_s = 1e-12 / setups.tflops, 1e-9 / setups.bandwidth_gb_s
    # Forward, the inputs' gradients, and the weights' unless they are frozen. Embeddings are looked up.
    passes = 3 - work.adapters + work.checkpointing
    multiplied = shape.active_parameters - shape.table_parameters + shape.output_parameters
    products = 2 * multiplied * passes * flop_s * known.product_time * known.fp8_time**setups.fp8
    width = np.maximum(shape.hidden, shape.heads * shape.head_size)
    scores = 4 * width * _attended_tokens(shape, work.context_tokens)
    score_s = (
        known.attention_time * flop_s + known.score_bytes * byte_s
    ) * known.tuned_attention**known.tuning
    attention = scores * (_ATTENTION_PASSES + work.checkpointing) * score_s
    moved = shape.layers * layer_numbers(shape) * work.number_bytes * (3 + work.checkpointing)
    traffic = moved * known.activation_bytes * known.tuned_traffic**known.tuning * byte_s
    # The more experts share a batch, the smaller each one's products and the more there is to sort.
    routing = (shape.parameters / shape.active_parameters) ** known.expert_power
    method = known.adapter_time**work.adapters * known.quantized_time**work.quantized * work.saver_time
    total_s = products + attention + traffic + shape.layers * known.layer_ns * 1e-9
    return total_s * (routing * method * known.tuned_time**known.tuning)


def _transfer_s(work: Work, setups: Setups, known: Coefficients) -> Numbers:
    """Weights that lie elsewhere are fetched for each direction, and their gradients sent back."""
    over_pcie = np.logical_not(setups.fabric) & (work.state_bytes > _FULL_SHARE * setups.vram_bytes)
    elsewhere = np.where(work.weights_on_host, 1, over_pcie * (1 - 1 / setups.gpu_count))
    sent_gb = work.weight_bytes * (3 - work.adapters) / 1e9 / setups.pcie_multiple
    return elsewhere * (sent_gb / known.pcie_gb_tokens_per_s * known.tuned_transfer**known.tuning)


def steady_tokens_per_s(work: Work, setups: Setups, known: Coefficients) -> Floats:
    """The whole setup's rate."""
    waiting = setups.waiting * np.where(setups.fabric, known.fabric_waiting, 1)
    token_s = np.hypot(_computing_s(work, setups, known) * (1 + waiting), _transfer_s(work, setups, known))
    stepped_on_host_b = work.optimizer_on_host * (1 - work.adapters) * work.shape.parameters / 1e9
    rate: Floats = setups.gpu_count / (token_s + stepped_on_host_b * known.host_step_ns_per_b * 1e-9)
    return rate


def overhead_share(gpu_count: Numbers, on_one_gpu: float, on_1024_gpus: float) -> Numbers:
    """The time that restarts and evaluation add to a run. Failures and stragglers grow with the cluster."""
    return on_one_gpu + (on_1024_gpus - on_one_gpu) * np.log2(gpu_count) / _USUAL_DOUBLINGS
