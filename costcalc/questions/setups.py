"""For each kind of GPU: how many the workload takes, how fast they are, and whether they would do."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from costcalc.hardware.speed import card_speeds, scaling, tokens_per_s
from costcalc.inputs.needs import Needs, in_usual_nodes
from costcalc.model.units import NODE_GPUS, Bools, Floats, Ints
from pricing.catalog import Catalog, recent_per_catalog
from pricing.gpus import gpu_table


class Obstacle(NamedTuple):
    """Why a side has no candidate: the field to relax, and how."""

    field: str
    message: str


class Setups(NamedTuple):
    """Arrays in the order of the GPU table."""

    gpu_count: Ints
    split_over: Ints  # cards that one copy of the model takes
    holds_model: Bools
    has_memory: Bools
    speed: Floats  # against the reference setup
    tokens_per_s: Floats | None


@recent_per_catalog
def _pace(catalog: Catalog, needs: Needs) -> tuple[Ints, Floats, float]:
    """Cards that hold the model, one card's throughput, and the reference setup's."""
    table = gpu_table(catalog)
    needed = needs.model.gpus_needed(table.vram_gb) if needs.model else np.ones(len(table.rows), np.int64)
    split = np.maximum(needed, 1)
    if needs.model and needs.task == "llm_generation":
        card = tokens_per_s(
            catalog, needs.model.read_gb_per_token, split, needs.precision, mixture=needs.model.mixture
        )
    else:
        card = card_speeds(catalog, needs.task, needs.precision).speed
    gpu, count = np.array([needs.reference_gpu]), np.array([needs.reference_count])
    reference = card[gpu] * scaling(catalog, needs.task, gpu, count, np.minimum(split[gpu], count))
    return needed, card, float(reference[0])


def relative_speed(catalog: Catalog, needs: Needs, gpu: Ints, gpu_count: Ints) -> Floats:
    """The throughput of these setups over the reference setup's."""
    needed, card, reference = _pace(catalog, needs)
    split = np.minimum(np.maximum(needed[gpu], 1), gpu_count)
    speed: Floats = card[gpu] * scaling(catalog, needs.task, gpu, gpu_count, split) / reference
    return speed


def reference_tokens_per_s(catalog: Catalog, needs: Needs) -> float | None:
    """One stream's rate on the reference setup; any other's is this times its relative speed."""
    return _pace(catalog, needs)[2] if needs.model and needs.task == "llm_generation" else None


def as_stated(speed: Floats) -> Floats:
    """Speeds are estimates, so they are used as the answer states them and can be checked by hand."""
    return np.maximum(speed.round(6), 1e-6)


@recent_per_catalog
def setups(catalog: Catalog, needs: Needs, named_count: int | None) -> Setups:
    table = gpu_table(catalog)
    needed = _pace(catalog, needs)[0]
    usual_count = np.maximum(in_usual_nodes(needed, table.is_module), needs.gpu_count)
    count = np.full(len(needed), named_count) if named_count else usual_count
    speed = relative_speed(catalog, needs, np.arange(len(needed)), count)
    tokens = reference_tokens_per_s(catalog, needs)
    return Setups(
        count,
        np.maximum(needed, 1),
        (needed > 0) & (needed <= count),
        table.vram_gb >= needs.min_vram_gb,
        speed,
        None if tokens is None else speed * tokens,
    )


def lowest_speed(catalog: Catalog, needs: Needs) -> float:
    """The slowest relative speed that the search accepts."""
    tokens = reference_tokens_per_s(catalog, needs)
    lowest = needs.min_tokens_per_s / tokens if needs.min_tokens_per_s and tokens else 1 / needs.max_slowdown
    return lowest * (1 - 1e-9)


class Sieve:
    """Applies one rule after another to candidates, and remembers which rule left none."""

    def __init__(self, size: int) -> None:
        self.kept: Bools = np.ones(size, dtype=np.bool_)
        self.obstacle: Obstacle | None = None

    def require(self, passes: Bools, field: str, explain: str | Callable[[Bools], str]) -> None:
        """A callable `explain` is given the candidates that were left before this rule."""
        before, self.kept = self.kept, self.kept & passes
        if self.obstacle is None and not np.count_nonzero(self.kept):
            self.obstacle = Obstacle(field, explain if isinstance(explain, str) else explain(before))

    def prefer(self, passes: Bools) -> None:
        """A rule that gives way rather than leave no candidate."""
        narrowed = self.kept & passes
        if np.count_nonzero(narrowed):
            self.kept = narrowed


def require_memory(sieve: Sieve, catalog: Catalog, needs: Needs, fit: Setups, gpu: Ints, named: bool) -> None:
    """A need that was only assumed never rules out a GPU that the user named."""
    vram_gb = gpu_table(catalog).vram_gb[gpu]
    if named and needs.vram_assumed:
        sieve.prefer(fit.has_memory[gpu])
    else:
        sieve.require(
            fit.has_memory[gpu],
            "workload.min_vram_gb",
            lambda left: (
                f"the work needs {needs.min_vram_gb:g} GB on each GPU, and the most on offer is "
                f"{vram_gb[left].max():g} GB. Lower workload.min_vram_gb, "
                "or name a model so that it can be spread."
            ),
        )
    if model := needs.model:
        # Only modules have a network fast enough to spread one model over several machines.
        spreads = named | (fit.split_over <= NODE_GPUS) | gpu_table(catalog).is_module
        sieve.require(
            (fit.holds_model & spreads)[gpu],
            "workload.model",
            lambda left: (
                f"{model.name} needs {model.required_gb:,.0f} GB, which takes at least "
                f"{fit.split_over[gpu][left].min():,} of these GPUs. Allow more GPUs or larger ones, "
                "or lower "
                "workload.precision or workload.context_tokens."
            ),
        )


def require_usable(sieve: Sieve, catalog: Catalog, needs: Needs, gpu: Ints) -> None:
    table = gpu_table(catalog)
    sieve.require(
        ~table.outdated[gpu], "workload.reference_gpu", "only outdated GPUs are left. Name one to price it."
    )
    if needs.needs_cuda:
        sieve.require(
            table.has_cuda[gpu],
            "workload.needs_cuda",
            "only AMD GPUs are left. Set workload.needs_cuda=false.",
        )


def require_speed(sieve: Sieve, catalog: Catalog, needs: Needs, speed: Floats) -> None:
    def explain(left: Bools) -> str:
        fastest = speed[left].max()
        if needs.min_tokens_per_s:
            rate = fastest * (reference_tokens_per_s(catalog, needs) or 0)
            return f"the fastest setup gives {rate:,.0f} tokens a second. Lower workload.min_tokens_per_s."
        return (
            f"the fastest setup is {1 / fastest:.2f} times slower than the reference. "
            "Raise workload.max_slowdown."
        )

    field = "workload.min_tokens_per_s" if needs.min_tokens_per_s else "workload.max_slowdown"
    sieve.require(speed >= lowest_speed(catalog, needs), field, explain)
