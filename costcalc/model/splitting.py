"""How a model is spread over GPUs: by its heads within a layer (tensor parallel), times stages of layers."""

import functools
from typing import NamedTuple

import numpy as np

from costcalc.model.memory import Shape
from costcalc.model.units import NODE_GPUS, Bools, Ints, Numbers


class Split(NamedTuple):
    """The default, for training and for unknown heads, divides everything over any count."""

    heads: int = 0
    kv_heads: int = 0
    layers: float = 0
    compressed_cache: bool = False
    by_layers: bool = False  # alone, and in unequal shares if need be, as llama.cpp does

    def tensor_ways(self, counts: Numbers) -> Numbers:
        """The GPUs that share each layer. The count over this is the number of stages."""
        return _tensor_ways(self)[counts % _EVERY_WAY]

    def cache_ways(self, counts: Numbers) -> Numbers:
        """Each GPU holds one part in this many of the cache. A KV head is copied, never divided."""
        if self.by_layers or not self.heads:
            return counts
        if self.compressed_cache:
            return np.ones_like(counts)
        ways = self.tensor_ways(counts)
        return counts // ways * np.minimum(ways, self.kv_heads)

    def allows(self, counts: Ints) -> Bools:
        """Within a machine the stages must be equal. Between machines, each needs only a layer."""
        if not self.heads:
            return np.ones(np.shape(counts), bool)
        stages = counts // self.tensor_ways(counts)
        unequal = (self.by_layers | (counts > NODE_GPUS)) & (stages <= self.layers)
        allowed: Bools = (stages == 1) | (self.layers % stages == 0) | unequal
        return allowed


_EVERY_WAY = 840  # the least multiple of every count up to a node's


@functools.lru_cache(maxsize=256)
def _tensor_ways(split: Split) -> Ints:
    """The most ways, within a node, that divide both the heads and a count; by the count's remainder."""
    most = np.ones(_EVERY_WAY, np.int64)
    kv_heads = split.kv_heads or 1
    for ways in range(2, 0 if split.by_layers else NODE_GPUS + 1):
        if split.heads % ways == 0 and (kv_heads % ways == 0 or ways % kv_heads == 0):
            most[::ways] = ways
    return most


def split_of(shape: Shape, by_layers: bool = False) -> Split:
    return Split(shape.heads, shape.kv_heads, shape.layers, shape.compressed_cache, by_layers)


@functools.cache
def usual_counts(most: int) -> Ints:
    return np.array([1, 2, 3, 4, 6, *range(NODE_GPUS, most + 1, NODE_GPUS)])
