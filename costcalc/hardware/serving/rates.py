"""What a GPU sustains in serving, from its specifications alone, so that a new card needs no new fit."""

from collections.abc import Mapping

from costcalc.model.memory import BYTES_PER_GB
from costcalc.model.serving import Card, Factors
from pricing.gpus import Gpu
from pricing.performance.speeds import link, pcie_multiple

MATMUL_PREFIX = "matmul_tflops."  # with a GPU's id, names the measured rate of a card that has no rating
_ECC_SHARE = 15 / 16  # GDDR6 keeps its check bits in the memory itself, and data centres leave them on


def has_serving_kernels(gpu: Gpu) -> bool:
    """Whether vLLM and its kind are written for it: NVIDIA from Ampere on, and AMD Instinct."""
    return "bf16" in gpu.precisions and (gpu.vendor == "NVIDIA" or gpu.is_module)


def card_of(gpu: Gpu, bits: int, factors: Factors, named: Mapping[str, float]) -> Card:
    hbm, native = gpu.memory_type.startswith("HBM"), has_serving_kernels(gpu)
    vendor_share = factors.amd_share if gpu.vendor == "AMD" else 1
    kernel_share = 1 if native else factors.other_kernels_share
    bytes_per_s = 1e9 * gpu.bandwidth_gb_s * (factors.hbm_bandwidth_share if hbm else factors.bandwidth_share)
    # llama.cpp, which the other cards fall back on, reads weights as fast on any make.
    bytes_per_s *= vendor_share if native else 1
    tflops = named.get(MATMUL_PREFIX + gpu.id) or _sustained_tflops(gpu, hbm, factors)
    flops_per_s = 1e12 * tflops * vendor_share * kernel_share
    ecc = gpu.segment == "datacenter" and gpu.memory_type == "GDDR6"
    return Card(
        gpu.vram_gb * BYTES_PER_GB,
        gpu.vram_gb * BYTES_PER_GB * factors.memory_share * (_ECC_SHARE if ecc else 1),
        bytes_per_s,
        bytes_per_s * factors.cache_read_share * kernel_share,
        flops_per_s * _format_gain(gpu, bits, factors),
        flops_per_s,
        *_link(gpu, factors),
    )


def _sustained_tflops(gpu: Gpu, hbm: bool, factors: Factors) -> float:
    rated = gpu.tensor16_tflops or gpu.fp32_tflops * (factors.tensor_per_fp32 if gpu.tensor_cores else 1)
    share: float = factors.compute_share * (rated / gpu.board_power_w) ** -factors.throttling
    return rated * min(share * (factors.hbm_compute_gain if hbm else 1), 1)


def _format_gain(gpu: Gpu, bits: int, factors: Factors) -> float:
    if bits >= 16:
        return 16 / bits
    if f"fp{bits}" in gpu.precisions:
        return factors.fp8_gain if bits == 8 else factors.fp4_gain
    return factors.unpacked_gain if has_serving_kernels(gpu) else 1  # the others' share has it already


def _link(gpu: Gpu, factors: Factors) -> tuple[float, float]:
    kind = link(gpu)
    if kind == "fabric":
        return factors.fabric_gb_s * 1e9, factors.fabric_us / 1e6
    share = factors.host_link_share if kind == "host" else 1
    return factors.pcie_gb_s * 1e9 * pcie_multiple(gpu) * share, factors.pcie_us / 1e6
