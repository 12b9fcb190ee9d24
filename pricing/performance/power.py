"""The limits that GPUs accept, and their speed under a limit."""

import datetime
from dataclasses import dataclass
from typing import ClassVar

POOLED = "pooled"
CURVE_STEPS = 20


@dataclass(frozen=True, slots=True)
class PowerRange:
    """What one board reported. The default limit is the GPU's `board_power_w`."""

    TABLE: ClassVar[str] = "power_ranges.csv"
    gpu: str
    min_limit_w: float | None
    idle_w: float | None
    measured: bool
    source: str  # or the reason for the estimate
    date: datetime.date


@dataclass(frozen=True, slots=True)
class PowerCurve:
    """Written by `python -m scripts.fit_power`."""

    TABLE: ClassVar[str] = "power_curves.csv"
    gpu: str  # or POOLED, for every GPU without a curve of its own
    task: str
    draw_share: float  # of the default limit, drawn by a job that keeps the card fed
    speeds: tuple[str, ...]  # at limits of 1, 2, … CURVE_STEPS parts in CURVE_STEPS of that draw
    source: str
    date: datetime.date
