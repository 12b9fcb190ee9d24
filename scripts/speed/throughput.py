"""Training, batched inference and images: time on tensor cores, in memory, on ordinary cores, and fixed."""

from typing import NamedTuple

import numpy as np

from costcalc.inputs.request import PRECISIONS
from costcalc.model.units import Floats
from pricing.gpus import Gpu
from pricing.performance.speeds import BASELINE_GPU, number_format
from scripts.speed.cards import SustainedRates, family, in_order, sister_pairs
from scripts.speed.evidence import Benchmark, Evidence
from scripts.speed.regression import Effect, Regression

TENSOR, MEMORY, SHADER, FIXED = range(4)
THROTTLING = 0.8  # twice the rate on the same watts sustains 2 ** 0.8 times as much, as the matmul fit finds


class Point(NamedTuple):
    benchmark: Benchmark
    series: str
    gpu: Gpu
    precision: int


def _effects(baseline: Gpu) -> list[Effect[Point]]:
    def cramped(point: Point) -> float:
        """Less memory forces smaller training batches."""
        return (point.benchmark.task == "training") * max(0, np.log(baseline.vram_gb / point.gpu.vram_gb))

    return [
        Effect(10, lambda p: (p.benchmark.id, p.series)),  # each series has its own unit
        Effect(0.1, lambda p: (p.benchmark.id, p.series, p.precision)),
        *(Effect(0.4, lambda p: p.benchmark.id, part=part) for part in (TENSOR, MEMORY, SHADER, FIXED)),
        Effect(0.15, lambda p: p.benchmark.id, cramped),
        Effect(0.1, lambda p: p.gpu.vendor),
        Effect(0.06, lambda p: family(p.gpu)),
        # Apple publishes no rates, so its chips' are estimates.
        Effect(0.5, lambda p: family(p.gpu), lambda p: p.gpu.vendor == "Apple"),
        Effect(0.08, lambda p: (family(p.gpu), p.benchmark.id)),
        # Ordinary cores have tricks of their own, such as Winograd convolutions and DP4A.
        Effect(0.4, lambda p: p.benchmark.id, lambda p: _runs(p) == "fp32", TENSOR),
        Effect(0.3, lambda p: p.benchmark.id, lambda p: not p.gpu.tensor_cores),
        Effect(0.04, lambda p: p.gpu.id),
        Effect(0.04, lambda p: (p.gpu.id, p.benchmark.id)),
    ]


def _rate_over_16_bit(point: Point) -> float:
    gpu, runs = point.gpu, _runs(point)
    if runs == "int8" and point.benchmark.modern and gpu.is_geforce:
        runs = "fp8"  # served models mostly come in FP8, which GeForce runs at half its INT8 rate
    if runs in ("int8", "fp4"):
        # GeForce halves only the formats that accumulate in FP32, so these gain twice over.
        usual = 4 if gpu.is_geforce else 2
        int8 = gpu.int8_tops / gpu.tensor16_tflops if gpu.int8_tops and gpu.tensor16_tflops else usual
        sustained: float = min(int8, 2 * (int8 / 2) ** THROTTLING)
        return sustained * (2 if runs == "fp4" else 1)
    return {"tf32": 0.5, "fp16": 1, "fp8": 2}[runs]


class Throughputs:
    """One fit for the three tasks, so that what one shows about a card or a vendor informs the others."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        gpus = list(evidence.gpus.values())
        self._cases = [(benchmark, bits) for benchmark in evidence.benchmarks.values() for bits in PRECISIONS]
        seen = [
            Point(evidence.benchmarks[row.benchmark], row.series, evidence.gpus[row.gpu], row.precision)
            for row in evidence.results
        ]
        wanted = [Point(benchmark, "", gpu, bits) for benchmark, bits in self._cases for gpu in gpus]
        points = [*seen, *wanted]
        position = {gpu.id: index for index, gpu in enumerate(gpus)}
        self._baseline = position[BASELINE_GPU]
        self._regression = Regression(_effects(gpus[self._baseline]), seen, wanted)
        self._rates = SustainedRates(evidence)
        self._sisters = sister_pairs(gpus, tensor=True)
        self._parts = np.array([self._rated_parts(point) for point in points])
        self._gpu = np.array([position[point.gpu.id] for point in points])
        self._on_tensor_cores = np.array([_runs(point) != "fp32" for point in points])
        self._times = np.array([1 / row.throughput for row in evidence.results])
        self._noise = np.array([point.benchmark.noise for point in seen])
        self._ids = np.array([row.gpu for row in evidence.results])

    def fit(self, without: str = "") -> dict[tuple[str, int], Floats]:
        """Speeds by benchmark and precision, and by task: the weighted geometric mean of its benchmarks."""
        parts = self._parts.copy()
        parts[:, TENSOR] /= np.where(self._on_tensor_cores, self._rates.fit(without)[self._gpu], 1)
        times = self._regression.predict(parts, self._times, self._noise, self._ids != without).sum(axis=1)
        means: dict[tuple[str, int], Floats] = {}
        for (benchmark, bits), time in zip(self._cases, times.reshape(len(self._cases), -1), strict=True):
            means[benchmark.id, bits] = 1 / time
            means[benchmark.task, bits] = means.get((benchmark.task, bits), 1) / time**benchmark.weight
        ordered = {case: in_order(speeds, self._sisters) for case, speeds in means.items()}
        return {case: speeds / speeds[self._baseline] for case, speeds in ordered.items()}

    def _rated_parts(self, point: Point) -> Floats:
        """Times against the baseline card's at 16 bits, before dividing by the sustained tensor rate."""
        benchmark, _, gpu, precision = point
        estimates, baseline = self._evidence.estimates, self._evidence.gpus[BASELINE_GPU]
        runs = _runs(point)
        rate = gpu.fp32_tflops * estimates["fp32_share"] if runs == "fp32" else _rate_over_16_bit(point)
        traffic = 1 if precision == 16 else estimates[f"traffic.{benchmark.task}.{precision}"]
        parts = [
            benchmark.tensor_share * (baseline.tensor16_tflops or 0) / rate,
            benchmark.memory_share * traffic * baseline.bandwidth_gb_s / gpu.bandwidth_gb_s,
            benchmark.shader_share * baseline.fp32_tflops / gpu.fp32_tflops,
            benchmark.fixed_share,
        ]
        return np.array([part / _software_share(point, estimates) for part in parts])


def _software_share(point: Point, estimates: dict[str, float]) -> float:
    gpu = point.gpu
    amd = gpu.vendor == "AMD"
    older = point.benchmark.modern and ("bf16" not in gpu.precisions or (amd and not gpu.is_module))
    return (estimates["amd_software"] if amd else 1) * (estimates["older_kernels"] if older else 1)


def _runs(point: Point) -> str:
    return number_format(point.gpu, point.benchmark.task, point.precision)
