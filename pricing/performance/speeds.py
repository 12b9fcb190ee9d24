"""The rows of the speed tables, which `python -m scripts.fit_speeds` writes."""

import datetime
from dataclasses import dataclass
from typing import ClassVar

from pricing.gpus import Gpu

BASELINE_GPU = "rtx-4090"


@dataclass(frozen=True, slots=True)
class Speed:
    """One card's throughput over the baseline card's at the same task and precision."""

    TABLE: ClassVar[str] = "speeds.csv"
    gpu: str
    task: str
    precision: int
    speed: float
    measured: bool
    error: float  # relative; about four results in five lie within it
    source: str
    date: datetime.date


@dataclass(frozen=True, slots=True)
class TokenTime:
    """What one token of a single stream costs on one kind of card."""

    TABLE: ClassVar[str] = "token_times.csv"
    gpu: str
    read_ms_per_gb: float
    compute_ms_per_b: float  # for each billion weights used
    overhead_ms: float  # for a dense model of up to 7 billion weights
    mixture_overhead_ms: float  # added for a mixture of experts
    handover_ms: float  # for each doubling of the cards that hold the model
    source: str
    date: datetime.date


@dataclass(frozen=True, slots=True)
class ScalingLoss:
    """The share of time that communication adds with each doubling of the cards."""

    TABLE: ClassVar[str] = "scaling_losses.csv"
    task: str
    link: str
    within_machine: float
    between_machines: float
    split_model: float
    source: str
    date: datetime.date


def link(gpu: Gpu) -> str:
    """How cards in one machine talk. Bridges are extras, and GeForce cards go through the host's memory."""
    if gpu.is_module or gpu.nvlink == "module":
        return "fabric"
    return "host" if gpu.segment in ("consumer", "desktop-system") else "pcie"


def pcie_multiple(gpu: Gpu) -> float:
    """Its link's rate over that of PCIe 4, which came with Ampere. PCIe 5 came with Hopper and Blackwell."""
    capability = gpu.compute_capability or 8
    return 2 if capability >= 9 else 1 if capability >= 8 else 0.5


def number_format(gpu: Gpu, task: str, precision: int) -> str:
    """The arithmetic that this card really does for a task asked for at this many bits."""
    if not gpu.tensor_cores:
        return "fp32"
    if precision == 32:
        wanted: tuple[str, ...] = ("tf32", "fp32")
    elif precision == 16 or (task, precision) == ("training", 4):
        # Training at 4 bits is QLoRA, which stores 4 bits and computes with 16.
        wanted = ("fp16",)
    else:
        eight = ("int8", "fp8") if task == "inference" else ("fp8",)
        wanted = ("fp4", *eight, "fp16") if precision == 4 else (*eight, "fp16")
    return next(name for name in wanted if name in gpu.precisions)
