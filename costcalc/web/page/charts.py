"""Where a chart's parts go, in percent of its plot, so that the plot stretches and its text does not."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from costcalc.web.page.figures import short_money

_STEPS = (1, 2, 5, 10)
_MOST_TICKS = 7

Point = tuple[float, float | None]  # None breaks the line


class Tick(NamedTuple):
    at: float
    label: str


class Axis(NamedTuple):
    low: float
    high: float
    step: float
    label: Callable[[float], str]

    def at(self, value: float) -> float:
        return round((value - self.low) / (self.high - self.low) * 100, 2)

    @property
    def ticks(self) -> list[Tick]:
        first, last = math.ceil(self.low / self.step - 1e-9), math.floor(self.high / self.step + 1e-9)
        return [Tick(self.at(n * self.step), self.label(n * self.step)) for n in range(first, last + 1)]


def _round_step(span: float, least: float) -> float:
    rough = max(span / (_MOST_TICKS - 1), least)
    power = 10.0 ** math.floor(math.log10(rough))
    return next(step * power for step in _STEPS if step * power >= rough * (1 - 1e-9))


def spanning(low: float, high: float, label: Callable[[float], str], step: float = 0) -> Axis:
    """From exactly `low` to `high`, with ticks at whole numbers or at each `step`."""
    high = high if high > low else low + 1
    return Axis(low, high, step or _round_step(high - low, 1), label)


def holding(values: Iterable[float], label: Callable[[float], str]) -> Axis:
    """From one round number to another, around zero and these values."""
    held = [0.0, *values]
    low, high = min(held), max(held) if any(held) else 1.0
    step = _round_step(high - low, 1e-6)
    return Axis(math.floor(low / step + 1e-9) * step, math.ceil(high / step - 1e-9) * step, step, label)


def money_axis(amounts: Iterable[float], currency: str) -> Axis:
    return holding(amounts, lambda amount: short_money(amount, currency))


class Line(NamedTuple):
    style: str
    label: str
    path: str


class Marker(NamedTuple):
    """An upright rule with a label above the plot, and dots where it meets lines."""

    label: str
    x: float
    dots: list[float]


class Chart:
    def __init__(self, x: Axis, x_title: str, y: Axis) -> None:
        self.x, self.x_title, self.y = x, x_title, y
        self.lines: list[Line] = []
        self.markers: list[Marker] = []

    def _down(self, value: float) -> float:
        return round(100 - self.y.at(value), 2)

    def add_line(self, style: str, label: str, points: Iterable[Point]) -> None:
        parts, pen = [], "M"
        for x, y in points:
            if y is not None:
                parts.append(f"{pen}{self.x.at(x):g} {self._down(y):g}")
            pen = "M" if y is None else "L"
        self.lines.append(Line(style, label, "".join(parts)))

    def add_level(self, style: str, label: str, y: float) -> None:
        self.add_line(style, label, [(self.x.low, y), (self.x.high, y)])

    def add_marker(self, label: str, x: float, dots: Sequence[float] = ()) -> None:
        self.markers.append(Marker(label, self.x.at(x), [self._down(y) for y in dots]))
