"""Each GPU's range of power limits, its draw, and its speed under a limit."""

import datetime
import statistics
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from costcalc.errors import Refusal
from costcalc.model.power import estimated_floor_w, limited_speed
from costcalc.model.units import Floats, Ints
from pricing.catalog import Catalog, per_catalog
from pricing.gpus import Gpu, gpu_table
from pricing.performance.power import POOLED, PowerCurve, PowerRange


@dataclass(frozen=True, slots=True, eq=False)
class GpuPower:
    """One entry for each GPU of the catalog. Watts are for one GPU, as it reports them."""

    default_limit_w: Floats
    min_limit_w: Floats
    idle_w: Floats
    draw_w: Floats  # at the default limit, on a job that keeps the card fed
    curves: Floats  # as `limited_speed` takes them
    curve_basis: tuple[str, ...]  # measured or pooled
    curve_source: tuple[str, ...]
    range_source: tuple[str, ...]
    range_measured: tuple[bool, ...]
    date: datetime.date  # of the newest sweep

    def __post_init__(self) -> None:
        # Every request on a catalog shares these arrays.
        for array in (self.default_limit_w, self.min_limit_w, self.idle_w, self.draw_w, self.curves):
            array.flags.writeable = False


class _Range(NamedTuple):
    min_limit_w: float
    idle_w: float
    source: str
    measured: bool


@per_catalog
def gpu_power(catalog: Catalog, task: str) -> GpuPower:
    """Power figures of every GPU on one task."""
    gpus, ranges = gpu_table(catalog).rows, _ranges(catalog)
    by_gpu = {curve.gpu: curve for curve in catalog.rows(PowerCurve) if curve.task == task}
    if not by_gpu:
        raise Refusal.of("catalog", f"It has no power figures for {task}. Use a later one.")
    curves = [by_gpu.get(gpu.id, by_gpu[POOLED]) for gpu in gpus]
    default_limit_w = np.array([gpu.board_power_w for gpu in gpus])
    return GpuPower(
        default_limit_w=default_limit_w,
        min_limit_w=np.array([each.min_limit_w for each in ranges]),
        idle_w=np.array([each.idle_w for each in ranges]),
        draw_w=np.round(default_limit_w * [curve.draw_share for curve in curves]),
        curves=np.array([curve.speeds for curve in curves], dtype=np.float64),
        curve_basis=tuple("pooled" if curve.gpu == POOLED else "measured" for curve in curves),
        curve_source=tuple(curve.source for curve in curves),
        range_source=tuple(each.source for each in ranges),
        range_measured=tuple(each.measured for each in ranges),
        date=max(curve.date for curve in curves),
    )


def at_limit(catalog: Catalog, task: str, gpu_index: Ints, limit_w: Floats) -> tuple[Floats, Floats]:
    """Speed against the unlimited card, and draw in watts. The caller keeps limits above the floor."""
    power = gpu_power(catalog, task)
    unlimited_w = power.draw_w[gpu_index]
    return limited_speed(power.curves, gpu_index, limit_w / unlimited_w), np.minimum(limit_w, unlimited_w)


def readings(catalog: Catalog) -> tuple[dict[Gpu, float], dict[Gpu, float]]:
    """The lowest limits, and the idle draws, that were read from real boards."""
    gpus = gpu_table(catalog).by_id
    read = [(gpus[row.gpu], row) for row in catalog.rows(PowerRange) if row.measured and row.gpu in gpus]
    return (
        {gpu: row.min_limit_w for gpu, row in read if row.min_limit_w is not None},
        {gpu: row.idle_w for gpu, row in read if row.idle_w is not None},
    )


@per_catalog
def _ranges(catalog: Catalog) -> tuple[_Range, ...]:
    rows = {row.gpu: row for row in catalog.rows(PowerRange)}
    floors_w, idles_w = readings(catalog)
    ranges = []
    for gpu in gpu_table(catalog).rows:
        row = rows.get(gpu.id)
        idle_w = row.idle_w if row and row.idle_w is not None else _estimate_idle_w(gpu, idles_w)
        if row and row.min_limit_w is not None:
            ranges.append(_Range(row.min_limit_w, idle_w, row.source, row.measured))
        else:
            floor_w, reason = estimate_floor_w(gpu, floors_w)
            ranges.append(_Range(floor_w, idle_w, reason, False))
    return tuple(ranges)


def _kinship(gpu: Gpu, other: Gpu) -> tuple[bool, ...]:
    """What two cards share, in order of its bearing on their firmware's limits."""
    return (
        gpu.memory_type.startswith("HBM") == other.memory_type.startswith("HBM"),
        gpu.architecture == other.architecture,
        gpu.is_geforce == other.is_geforce,
        gpu.is_module == other.is_module,
    )


def estimate_floor_w(gpu: Gpu, floors_w: dict[Gpu, float]) -> tuple[float, str]:
    """The lowest limit of a card that has no reading, from its nearest relatives, and the reason."""
    best = max(_kinship(gpu, other) for other in floors_w)
    relatives = [other for other in floors_w if _kinship(gpu, other) == best]
    relatives.sort(key=lambda other: other.board_power_w)
    floor_w = estimated_floor_w(
        gpu.board_power_w,
        np.array([other.board_power_w for other in relatives]),
        np.array([floors_w[other] for other in relatives]),
        max(known_w / other.board_power_w for other, known_w in floors_w.items()),
    )
    closest = min(relatives, key=lambda other: abs(other.board_power_w - gpu.board_power_w))
    return floor_w, (
        f"Estimate: no reading for this card; the {closest.name} goes down to {floors_w[closest]:g} W "
        f"from {closest.board_power_w:g} W"
    )


def _estimate_idle_w(gpu: Gpu, idles_w: dict[Gpu, float]) -> float:
    """The median share of the default limit. Modules never reach a card's deep idle, so they count apart."""
    alike = [other for other in idles_w if other.is_module == gpu.is_module]
    share = statistics.median(idles_w[other] / other.board_power_w for other in alike)
    return round(share * gpu.board_power_w, 1)
