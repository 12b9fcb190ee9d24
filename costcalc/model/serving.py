"""One replica of a language model under a steady load, with continuous batching.

A prompt costs arithmetic. A step, which gives each request in flight one token, reads the weights once and
every request's cache. Memory limits the batch. Units are bytes, seconds and operations, and every figure may
be an array of setups.
"""

from typing import NamedTuple

import numpy as np

from costcalc.model.memory import BYTES_PER_GB, Shape, cache_bytes
from costcalc.model.units import Floats, Numbers

MOST_IN_FLIGHT = 1024  # servers admit no more by default
_SETTLED = 1e-4  # of a batch: the error after such a step is far less than half a request
_STORED_BITS = {4: 4.25}  # with the scales of each group; those of 8-bit weights are negligible
_RUNTIME_BYTES = 0.75 * BYTES_PER_GB  # the least that a GPU needs beside weights and cache
_USUAL_VOCABULARY = 150_000


class Factors(NamedTuple):
    """`pricing/data/measurements/serving_estimates.csv` explains each."""

    memory_share: float
    raised_memory_share: float
    reserve_gb: float
    least_cache_tokens: float
    state_bytes: float
    sparse_share: float
    bandwidth_share: float
    hbm_bandwidth_share: float
    cache_read_share: float
    compute_share: float
    hbm_compute_gain: float
    throttling: float
    tensor_per_fp32: float
    fp8_gain: float
    fp4_gain: float
    unpacked_gain: float
    attention_share: float
    activation_bytes: float
    expert_width: float
    layer_us: float
    expert_layer_us: float
    latent_layer_us: float
    step_us: float
    token_us: float
    request_ms: float
    stall_share: float
    fabric_us: float
    pcie_us: float
    fabric_gb_s: float
    pcie_gb_s: float
    host_link_share: float
    stage_loss: float
    amd_share: float
    other_kernels_share: float


class Work(NamedTuple):
    """What a model and a mean request ask of any hardware."""

    layers: Numbers
    hidden: Numbers
    vocabulary: Numbers
    compressed_cache: Numbers
    held_bytes: Numbers
    least_held_bytes: Numbers  # in a file that narrows every layer
    shared_bytes: Numbers  # the weights that every step reads
    expert_bytes: Numbers
    routed_share: Numbers  # of the experts, for one token; 0 in a dense model
    expert_width: Numbers
    shared_flops: Numbers  # for one token
    expert_flops: Numbers
    output_flops: Numbers  # for a generated token only
    cache_bytes: Numbers  # of one request, halfway through its reply
    last_cache_bytes: Numbers  # at its end
    token_cache_bytes: Numbers  # what one more token adds to a long context
    skipped_share: Numbers  # of the cache, by sparse attention
    state_units: Numbers  # linear-attention layers × hidden size
    attention_flops: Numbers  # for one prompt
    prompt_tokens: Numbers  # those not cached
    output_tokens: Numbers


class Card(NamedTuple):
    """What one GPU sustains."""

    memory_bytes: Numbers
    usable_bytes: Numbers  # what a server takes of it
    weight_bytes_per_s: Numbers
    cache_bytes_per_s: Numbers
    flops_per_s: Numbers  # at the weights' precision
    wide_flops_per_s: Numbers  # at 16 bits
    link_bytes_per_s: Numbers
    link_s: Numbers  # a layer's wait for each doubling of the GPUs that share it


class Layout(NamedTuple):
    tensor_ways: Numbers
    stages: Numbers
    cache_ways: Numbers  # among the GPUs of one stage


class Replica(NamedTuple):
    """The times of one pass through every layer."""

    fixed_s: Numbers  # of a step, whatever its batch
    experts_s: Numbers  # to read every expert
    unrouted_log: Numbers  # the logarithm of the share of experts that one token passes by
    token_s: Numbers  # what each request adds to a step
    prompt_s: Numbers
    stall_s: Numbers  # what each other request's prompt adds to a stream's mean token
    wait_s: Numbers
    output_tokens: Numbers
    stages: Numbers
    most_requests: Numbers  # that memory holds; 0 where it does not hold one
    raised_requests: Numbers  # the same, where the server is given all the memory that it can take
    cache_share: Numbers  # of memory


def work_of(
    shape: Shape, bits: int, kv_bits: int, input_tokens: float, output_tokens: float, cached_share: float
) -> Work:
    """Cached tokens skip the prompt's arithmetic, but are held and read like the others."""
    routed = shape.experts_per_token / shape.experts if shape.experts else 0.0
    experts = (shape.parameters - shape.active_parameters) / (1 - routed) if routed else 0.0
    # Publishers differ on whether the embeddings count as active, so attention sets a floor.
    shared = shape.parameters - experts - shape.table_parameters
    if routed:
        shared = max(shared, 2 * shape.layers * shape.hidden**2)
    weight_bytes = _STORED_BITS.get(bits, bits) / 8
    number_bytes = max(bits, 16) / 8
    table_bytes = shape.table_parameters * number_bytes
    # Mixtures that are released narrow keep all but their experts at 16 bits in 4-bit files.
    shared_bytes = shared * (2 if routed and bits == 4 and shape.released_bits < 16 else weight_bytes)

    prompt = max(input_tokens * (1 - cached_share), 1)
    seen, context = input_tokens - prompt / 2, input_tokens + output_tokens / 2
    pairs = prompt * (shape.full_layers * seen + shape.window_layers * min(seen, shape.window_tokens))
    return Work(
        layers=shape.layers,
        hidden=shape.hidden,
        vocabulary=shape.vocabulary,
        compressed_cache=shape.compressed_cache,
        held_bytes=shared_bytes + experts * weight_bytes + table_bytes,
        least_held_bytes=(shape.parameters - shape.table_parameters) * weight_bytes + table_bytes,
        shared_bytes=shared_bytes + shape.output_parameters * number_bytes,
        expert_bytes=experts * weight_bytes,
        routed_share=routed,
        expert_width=shape.mlp_width / max(shape.experts_per_token, 1),
        shared_flops=2 * shared,
        expert_flops=2 * experts * routed,
        output_flops=2 * shape.output_parameters,
        cache_bytes=cache_bytes(shape, bits, context, kv_bits),
        last_cache_bytes=cache_bytes(shape, bits, input_tokens + output_tokens, kv_bits),
        token_cache_bytes=cache_bytes(shape._replace(window_layers=0), bits, 1, kv_bits),
        skipped_share=max(1 - shape.attended_tokens / context, 0) if shape.attended_tokens else 0.0,
        state_units=(shape.layers - shape.full_layers - shape.window_layers) * shape.hidden,
        attention_flops=4 * pairs * (shape.heads * shape.head_size or shape.hidden),
        prompt_tokens=prompt,
        output_tokens=output_tokens,
    )


def replica_of(work: Work, card: Card, layout: Layout, factors: Factors) -> Replica:
    ways = layout.tensor_ways
    state_bytes = work.state_units * factors.state_bytes / ways
    attended = 1 - work.skipped_share * (1 - factors.sparse_share)
    cache_read_bytes = work.cache_bytes * attended / layout.cache_ways + 2 * state_bytes

    # Narrow matrices waste the tensor cores, and each GPU has only its slice of an expert.
    expert_flops = work.expert_flops * (1 + factors.expert_width * ways / work.expert_width)
    # A layer has two all-reduces of 16-bit activations, and each moves 2 (n - 1) / n of them.
    moving_s = factors.activation_bytes / card.weight_bytes_per_s + 8 * (1 - 1 / ways) / card.link_bytes_per_s
    any_token_s = (work.shared_flops + expert_flops) / (ways * card.flops_per_s)
    any_token_s = any_token_s + work.layers * work.hidden * moving_s

    wide_flops_per_s, weight_bytes_per_s = ways * card.wide_flops_per_s, ways * card.weight_bytes_per_s
    reply_s = work.output_flops / wide_flops_per_s + cache_read_bytes / card.cache_bytes_per_s
    attention_s = work.attention_flops * attended / factors.attention_share / wide_flops_per_s
    layer_us = (
        factors.layer_us
        + factors.expert_layer_us * (work.routed_share > 0)
        + factors.latent_layer_us * work.compressed_cache
    )
    launch_s = work.layers * (layer_us / 1e6 + card.link_s * np.log2(ways)) + factors.step_us / 1e6

    gaps = 1 + factors.stage_loss * np.log2(layout.stages)
    prompt_s = gaps * (work.prompt_tokens * any_token_s + attention_s)
    return Replica(
        gaps * (work.shared_bytes / weight_bytes_per_s + launch_s),
        gaps * work.expert_bytes / weight_bytes_per_s,
        np.log1p(-work.routed_share),
        gaps * (any_token_s + reply_s + factors.token_us / 1e6),
        prompt_s,
        factors.stall_share * prompt_s / work.output_tokens,
        factors.request_ms / 1000,
        work.output_tokens,
        layout.stages,
        *_room(work, card, layout, factors, state_bytes),
    )


def _room(
    work: Work, card: Card, layout: Layout, factors: Factors, state_bytes: Numbers
) -> tuple[Floats, Floats, Floats]:
    """The last three figures of a `Replica`. Sums run over one GPU in each stage."""
    weight_bytes, least_weight_bytes = (
        each / layout.tensor_ways for each in (work.held_bytes, work.least_held_bytes)
    )
    reserve_bytes = factors.reserve_gb * BYTES_PER_GB * work.vocabulary / _USUAL_VOCABULARY
    usual_bytes = layout.stages * (card.usable_bytes - reserve_bytes) - weight_bytes
    utmost_bytes = layout.stages * (card.memory_bytes - _RUNTIME_BYTES) - least_weight_bytes
    least_bytes = work.token_cache_bytes * factors.least_cache_tokens / layout.cache_ways
    raised_bytes = usual_bytes + layout.stages * card.memory_bytes * factors.raised_memory_share
    room_bytes = np.minimum(np.maximum((usual_bytes, raised_bytes), least_bytes), utmost_bytes)
    # Requests that start together also reach their longest together, so the mean is past halfway.
    request_bytes = (work.cache_bytes + work.last_cache_bytes) / 2 / layout.cache_ways + state_bytes
    holds_one = work.last_cache_bytes / layout.cache_ways <= utmost_bytes
    most, raised = holds_one * np.maximum(room_bytes / request_bytes, 1)
    return most, raised, room_bytes[0] / layout.stages / card.memory_bytes


def _step(replica: Replica, in_flight: Numbers) -> tuple[Floats, Floats]:
    """The requests in a step, and its time. Each stage of a pipeline works on its own share of them."""
    batch = np.maximum(in_flight / replica.stages, 1)
    untouched = np.expm1(replica.unrouted_log * batch)
    return batch, replica.fixed_s + batch * replica.token_s - replica.experts_s * untouched


def requests_per_s(replica: Replica, in_flight: Numbers) -> Floats:
    batch, step_s = _step(replica, in_flight)
    rate: Floats = in_flight / (replica.output_tokens * step_s + batch * replica.prompt_s + replica.wait_s)
    return rate


def stream_token_s(replica: Replica, in_flight: Numbers) -> Floats:
    """The mean time between a user's tokens, after the first."""
    batch, step_s = _step(replica, in_flight)
    token_s: Floats = step_s + (batch - 1) * replica.stall_s
    return token_s


def most_in_flight(replica: Replica, min_tokens_per_s: Numbers) -> Floats:
    """The largest batch that keeps each stream at this pace, memory aside; 0 where none does.

    A token's time is a line in the batch, and the experts' share, which levels off. So Newton's method
    starts where all experts would be read, and stays below the answer.
    """
    longest_s = 1 / np.maximum(min_tokens_per_s, 1e-9)
    slope_s = replica.token_s + replica.stall_s
    left_s = longest_s - (replica.fixed_s - replica.stall_s + replica.experts_s)
    batch, moving = np.maximum(left_s / slope_s, 1), np.any(replica.experts_s)
    while moving:
        unread_s = replica.experts_s * np.exp(replica.unrouted_log * batch)
        step = np.maximum(
            (left_s + unread_s - slope_s * batch) / (slope_s - replica.unrouted_log * unread_s), 0
        )
        batch, moving = batch + step, (step > _SETTLED * batch).any()
    most = np.minimum(np.rint(batch * replica.stages), MOST_IN_FLIGHT)
    return np.where(
        stream_token_s(replica, 1) <= longest_s, most - (stream_token_s(replica, most) > longest_s), 0
    )
