"""GPU specifications, as rows and as arrays."""

import datetime
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from pricing.catalog import Catalog, per_catalog


@dataclass(frozen=True, slots=True)
class Gpu:
    """Tensor rates are dense, at boost clock; 16-bit with FP32 accumulation, as training gets."""

    TABLE: ClassVar[str] = "gpus.csv"
    id: str
    name: str
    aliases: tuple[str, ...]
    vendor: str
    segment: str  # consumer, workstation, datacenter or desktop-system
    architecture: str
    compute_capability: float | None
    vram_gb: float  # of shared memory, what the GPU may use
    memory_type: str
    bandwidth_gb_s: float
    board_power_w: float
    fp32_tflops: float
    tensor_cores: bool
    tensor16_tflops: float | None
    fp8_tflops: float | None
    int8_tops: float | None
    precisions: tuple[str, ...]  # number formats with fast hardware paths
    nvlink: str | None  # no, bridge, baseboard or module; empty where unknown
    form_factor: str  # PCIe, SXM, OAM, superchip or system
    cooling: str  # active or passive
    slot_width: int | None
    release_date: datetime.date
    launch_price: float | None
    launch_price_source: str
    source: str
    date: datetime.date
    note: str = ""
    wall_power_w: float | None = None  # of a whole computer, under load
    wall_idle_w: float | None = None
    tasks: tuple[str, ...] = ()  # those that it is worth searching for; empty for all
    speed_of: str = ""  # the same chip with other memory, whose measurements hold for it

    def suits(self, task: str) -> bool:
        return not self.tasks or task in self.tasks

    @property
    def is_module(self) -> bool:
        """Whether it comes only on a baseboard in its own server."""
        return self.form_factor in ("SXM", "OAM")

    @property
    def is_geforce(self) -> bool:
        return self.vendor == "NVIDIA" and self.segment == "consumer"


class GpuTable:
    """Every GPU. A GPU's position here is its index in every array about GPUs."""

    def __init__(self, rows: tuple[Gpu, ...]) -> None:
        self.rows = rows
        self.by_id = {gpu.id: gpu for gpu in rows}
        self.index = {gpu.id: position for position, gpu in enumerate(rows)}
        self.vram_gb: NDArray[np.float64] = np.array([gpu.vram_gb for gpu in rows])
        self.has_cuda: NDArray[np.bool_] = np.array([gpu.vendor == "NVIDIA" for gpu in rows])
        self.is_module: NDArray[np.bool_] = np.array([gpu.is_module for gpu in rows])
        self.outdated: NDArray[np.bool_] = np.array(
            [
                gpu.vendor == "NVIDIA" and ((gpu.compute_capability or 0) < 7.5 or not gpu.tensor_cores)
                for gpu in rows
            ]
        )


@per_catalog
def gpu_table(catalog: Catalog) -> GpuTable:
    return GpuTable(catalog.rows(Gpu))
