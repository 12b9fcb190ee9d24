"""How many requests a replica of a model serves, for arrays of setups."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from costcalc.hardware.serving.rates import card_of, has_serving_kernels
from costcalc.inputs.model_size import shape_of, typical_shape
from costcalc.model import serving
from costcalc.model.memory import Shape
from costcalc.model.serving import Card, Factors, Layout, Replica
from costcalc.model.splitting import split_of
from costcalc.model.units import Bools, Floats, Ints, Numbers
from pricing.catalog import Catalog, bundled_catalog, per_catalog
from pricing.gpus import gpu_table
from pricing.performance.models import LanguageModel, find_model
from pricing.performance.serving import serving_factors
from pricing.performance.speeds import link

_CRAMPED_SHARE = 0.2  # with less of the memory for the cache, a gigabyte of error moves the batch a lot
_DOUBTS = (
    "No serving run measures a GPU like this one.",
    "The GPUs exchange over PCIe or a network, which few runs measure.",
    "The weights nearly fill the memory, so the batch depends on the server's settings.",
)


class Served(NamedTuple):
    """A model, and the mean request that it serves."""

    shape: Shape
    precision: int
    kv_precision: int
    input_tokens: float
    output_tokens: float
    cached_share: float = 0.0


class Throughput(NamedTuple):
    """One replica of each setup. All are 0 where it cannot hold the model or keep the pace."""

    batch_size: Ints  # requests in flight
    requests_per_s: Floats
    output_tokens_per_s: Floats
    tokens_per_s_per_user: Floats
    low: Floats  # output tokens a second; eight in ten measurements from other sources lie between the two
    high: Floats


@dataclass(frozen=True, slots=True)
class Replicas:
    """One model on each of several setups."""

    times: Replica
    unusual_card: Bools
    slow_link: Bools
    ranges: Floats  # measured over predicted: low and high, each for usual and for doubtful setups

    @property
    def holds_model(self) -> Bools:
        holds: Bools = self.times.most_requests > 0
        return holds

    def at_batch(self, batch_size: Numbers) -> Throughput:
        """With this many requests in flight, or as many as memory holds."""
        return self._figures(batch_size, lambda _: (batch_size, batch_size))

    def alone(self) -> tuple[Floats, Floats]:
        """The `tokens_per_s_per_user` and the `low` of `at_batch(1)`, which is slower."""
        times, holds = self.times, self.holds_model
        tokens = serving.requests_per_s(times, 1) * times.output_tokens
        return holds / serving.stream_token_s(times, 1), self.ranges[0][
            self.doubtful(1).astype(int)
        ] * tokens * holds

    def at_speed(self, min_tokens_per_s: Numbers) -> Throughput:
        """At the largest batch that leaves each user this pace.

        A machine that proves slower also has to take a smaller batch, so the range widens as the pace nears
        that of a lone request. `high` can be above 0 where the estimate misses the pace.
        """

        def batches(pace: Numbers) -> Floats:
            return serving.most_in_flight(self.times, min_tokens_per_s / pace)

        return self._figures(batches(1), batches)

    def capacity_requests_per_s(self, min_tokens_per_s: Numbers) -> Floats:
        """The `requests_per_s` of `at_speed` alone, which is quicker."""
        batch = self._held(serving.most_in_flight(self.times, min_tokens_per_s))
        return serving.requests_per_s(self.times, batch)

    def curve(self) -> Throughput:
        """For a single setup: 1, 2, 4, … requests in flight, up to the most that it takes."""
        most = min(int(self.times.most_requests.item()), serving.MOST_IN_FLIGHT)
        return self.at_batch(np.unique(np.minimum(2 ** np.arange(most.bit_length() + bool(most)), most)))

    def doubtful(self, batch_size: Numbers) -> Bools:
        """Where the measurements are few or scattered, and the range is wider."""
        return self.unusual_card | self.slow_link | self._cramped(batch_size)

    def basis(self, position: int, batch_size: int) -> str:
        """What one setup's figures rest on."""
        found = (self.unusual_card, self.slow_link, self._cramped(batch_size))
        usual = "Estimated from the specifications, by a model fitted to published runs, for stock settings."
        return " ".join([usual, *(doubt for doubt, has in zip(_DOUBTS, found, strict=True) if has[position])])

    def _held(self, batch_size: Numbers) -> Floats:
        held: Floats = np.minimum(batch_size, np.floor(self.times.most_requests))
        return held

    def _figures(self, batch_size: Numbers, batches_at: Callable[[Floats], Numbers]) -> Throughput:
        """`batches_at` gives the batches of machines at the low and the high multiple of our pace."""
        times, batch = self.times, self._held(batch_size)
        paces = self.ranges[:, self.doubtful(batch).astype(int)]
        slow, fast = batches_at(paces)
        batches = np.array([batch, self._held(slow), np.minimum(fast, np.floor(times.raised_requests))])
        rates = serving.requests_per_s(times, batches)
        tokens = rates * times.output_tokens
        per_user = (batch > 0) / serving.stream_token_s(times, batch)
        return Throughput(batch.astype(np.int64), rates[0], tokens[0], per_user, *paces * tokens[1:])

    def _cramped(self, batch_size: Numbers) -> Bools:
        times = self.times
        cramped: Bools = (times.cache_share < _CRAMPED_SHARE) & (2 * batch_size > times.most_requests)
        return cramped


def replicas(catalog: Catalog, served: Served, gpu: Ints, gpu_count: Ints) -> Replicas:
    """One copy of the model on `gpu_count` GPUs, as many of them sharing each layer as its heads allow.

    A count that the model does not split over is answered too, as if its stages were equal.
    """
    factors, ranges = _factors(catalog)
    no_kernels, off_fabric, whole_computer = _kinds(catalog)[:, gpu]
    ways = np.where(whole_computer, 1, split_of(served.shape).tensor_ways(gpu_count))
    layout = Layout(ways, gpu_count / ways, np.minimum(ways, served.shape.kv_heads or ways))
    card = Card(*_cards(catalog, served.precision)[:, gpu])
    times = serving.replica_of(serving.work_of(*served), card, layout, factors)
    return Replicas(times, no_kernels | whole_computer, off_fabric & (gpu_count > 1), ranges)


def served_shape(catalog: Catalog, model: str | None, parameters_b: float | None = None) -> Shape:
    """A named model, or a dense one of this size. A snapshot with no heads or experts takes the bundled."""
    if not any(row.heads for row in catalog.rows(LanguageModel)):
        catalog = bundled_catalog()
    return shape_of(find_model(catalog, model)) if model else typical_shape(catalog, parameters_b or 0)


@per_catalog
def _factors(catalog: Catalog) -> tuple[Factors, Floats]:
    named = serving_factors(catalog)
    ranges = [[named[f"{end}.{kind}"] for kind in ("usual", "doubtful")] for end in ("low", "high")]
    return Factors(*(named[name] for name in Factors._fields)), np.array(ranges)


@per_catalog
def _cards(catalog: Catalog, precision: int) -> Floats:
    factors, named = _factors(catalog)[0], serving_factors(catalog)
    return np.array([card_of(gpu, precision, factors, named) for gpu in gpu_table(catalog).rows]).T


@per_catalog
def _kinds(catalog: Catalog) -> Bools:
    return np.array(
        [
            (not has_serving_kernels(gpu), link(gpu) != "fabric", gpu.form_factor == "system")
            for gpu in gpu_table(catalog).rows
        ]
    ).T
