"""One stream of tokens: time reading weights, computing with them, launching kernels and changing card."""

from typing import NamedTuple

import numpy as np

from costcalc.model.speed import depth, weights_b
from costcalc.model.units import Floats
from pricing.gpus import Gpu
from scripts.speed.cards import family, has_hbm, in_order, sister_pairs
from scripts.speed.evidence import Evidence, TokenResult
from scripts.speed.regression import Effect, Regression

READ, COMPUTE, OVERHEAD, HANDOVER = range(4)
NOISE = 0.05


class Point(NamedTuple):
    gpu: Gpu
    software: str


def _is_old(point: Point) -> bool:
    return point.software != "current"


EFFECTS: list[Effect[Point]] = [
    Effect(0.04, lambda _: "all", part=READ),
    *(Effect(0.5, lambda _: "all", part=part) for part in (COMPUTE, OVERHEAD, HANDOVER)),
    Effect(0.04, lambda p: p.gpu.memory_type, part=READ),
    Effect(0.1, lambda p: p.gpu.vendor, lambda p: p.gpu.vendor != "NVIDIA"),
    # Wide HBM takes many requests in flight to fill, which one stream's small kernels do not have.
    Effect(0.2, lambda _: "all", lambda p: has_hbm(p.gpu), READ),
    Effect(0.4, lambda _: "all", lambda p: has_hbm(p.gpu), OVERHEAD),
    Effect(0.4, lambda p: family(p.gpu), part=COMPUTE),
    Effect(0.2, lambda p: family(p.gpu), part=OVERHEAD),
    Effect(0.04, lambda p: p.gpu.id),
    # Metal launches kernels in its own way, which changes from one generation of chips to the next.
    Effect(0.8, lambda p: family(p.gpu), lambda p: p.gpu.vendor == "Apple", OVERHEAD),
    # Older software shows how the time grows with the model, without setting today's level.
    Effect(0.03, lambda p: p.software, _is_old, READ),
    Effect(0.2, lambda p: p.software, lambda p: _is_old(p) and has_hbm(p.gpu), READ),
    *(Effect(0.5, lambda p: p.software, _is_old, part) for part in (COMPUTE, OVERHEAD)),
]


def amounts(result: TokenResult) -> Floats:
    """How much of each part one token of this run takes."""
    used_b = weights_b(result.read_gb, result.precision)
    return np.array([result.read_gb, used_b, depth(used_b), np.log2(result.gpu_count)])


class TokenTimes:
    def __init__(self, evidence: Evidence) -> None:
        gpus = list(evidence.gpus.values())
        seen = [Point(evidence.gpus[row.gpu], row.software) for row in evidence.tokens]
        self._regression = Regression(EFFECTS, seen, [Point(gpu, "current") for gpu in gpus])
        rated = {gpu.id: _rated_ms(gpu, evidence.estimates) for gpu in gpus}
        self._parts = np.array([*(rated[row.gpu] * amounts(row) for row in evidence.tokens), *rated.values()])
        self._times = np.array([1000 / row.tokens_per_s for row in evidence.tokens])
        self._ids = np.array([row.gpu for row in evidence.tokens])
        self._sisters = sister_pairs(gpus, tensor=False)
        self._fastest_read_ms = np.array([1000 / gpu.bandwidth_gb_s for gpu in gpus])

    def fit(self, without: str = "") -> Floats:
        """For each card, the milliseconds that one unit of each part takes."""
        noise = np.full(len(self._times), NOISE)
        unit_ms = self._regression.predict(self._parts, self._times, noise, self._ids != without)
        unit_ms[:, READ] = np.maximum(unit_ms[:, READ], self._fastest_read_ms)
        return np.column_stack([1 / in_order(1 / column, self._sisters) for column in unit_ms.T])


def _rated_ms(gpu: Gpu, estimates: dict[str, float]) -> Floats:
    return np.array(
        [
            1000 / (gpu.bandwidth_gb_s * estimates["token.bandwidth_share"]),
            estimates["token.gflop_per_b"] / gpu.fp32_tflops,
            estimates["token.overhead_ms"],
            estimates["token.handover_ms"],
        ]
    )
