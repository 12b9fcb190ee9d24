"""The measurements and stated estimates that speeds are fitted to."""

import datetime
from dataclasses import dataclass
from typing import ClassVar

from pricing.catalog import BUNDLED_FOLDER
from pricing.gpus import Gpu
from pricing.tables import R, parse_table

MEASUREMENTS = BUNDLED_FOLDER / "measurements"


@dataclass(frozen=True, slots=True)
class Benchmark:
    """A kind of work. Its numbers are estimates; the shares of an RTX 4090's time only start the fit."""

    TABLE: ClassVar[str] = "speed_benchmarks.csv"
    id: str
    name: str
    task: str
    modern: bool  # a language or diffusion model in today's frameworks: fused attention, FP8 over INT8
    weight: float  # within its task
    noise: float  # relative scatter of one result
    tensor_share: float
    memory_share: float
    shader_share: float
    fixed_share: float


@dataclass(frozen=True, slots=True)
class Result:
    """Throughputs compare only within a benchmark's series."""

    TABLE: ClassVar[str] = "speed_results.csv"
    benchmark: str
    series: str
    gpu: str
    precision: int
    throughput: float
    source: str
    date: datetime.date


@dataclass(frozen=True, slots=True)
class TokenResult:
    TABLE: ClassVar[str] = "speed_tokens.csv"
    software: str  # "current", or the year of an older llama.cpp
    model: str
    gpu: str
    gpu_count: int
    precision: int
    read_gb: float
    tokens_per_s: float
    source: str
    date: datetime.date


@dataclass(frozen=True, slots=True)
class MatmulResult:
    """The median rate of large 16-bit matrix products."""

    TABLE: ClassVar[str] = "speed_matmul.csv"
    gpu: str
    tflops: float
    source: str
    date: datetime.date


@dataclass(frozen=True, slots=True)
class ScalingResult:
    TABLE: ClassVar[str] = "speed_scaling.csv"
    benchmark: str
    gpu: str
    gpu_count: int
    multiple: float  # of one card's throughput
    source: str
    date: datetime.date


@dataclass(frozen=True, slots=True)
class Estimate:
    TABLE: ClassVar[str] = "speed_estimates.csv"
    name: str
    value: float
    reason: str


@dataclass(frozen=True, slots=True)
class Evidence:
    gpus: dict[str, Gpu]
    twins: tuple[Gpu, ...]  # kept out of the fit, so that no chip counts twice
    benchmarks: dict[str, Benchmark]
    estimates: dict[str, float]
    results: tuple[Result, ...]
    tokens: tuple[TokenResult, ...]
    matmuls: tuple[MatmulResult, ...]
    scalings: tuple[ScalingResult, ...]


def load_evidence() -> Evidence:
    gpus = parse_table(Gpu, (BUNDLED_FOLDER / Gpu.TABLE).read_bytes())
    return Evidence(
        gpus={gpu.id: gpu for gpu in gpus if not gpu.speed_of},
        twins=tuple(gpu for gpu in gpus if gpu.speed_of),
        benchmarks={row.id: row for row in _read(Benchmark)},
        estimates={row.name: row.value for row in _read(Estimate)},
        results=_read(Result),
        tokens=_read(TokenResult),
        matmuls=_read(MatmulResult),
        scalings=_read(ScalingResult),
    )


def _read(row_type: type[R]) -> tuple[R, ...]:
    return parse_table(row_type, (MEASUREMENTS / row_type.TABLE).read_bytes())
