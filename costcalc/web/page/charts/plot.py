"""Where a chart's parts go, in percent of its plot, so that the plot stretches and its text does not."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, starmap
from typing import NamedTuple

from costcalc.inputs.notes import Json
from costcalc.web.page.figures import short_money

_STEPS = (1, 2, 5, 10)
_MOST_TICKS = 7
_MARGIN = 0.07  # of a ratio axis, at each end
_LETTER_WIDTH, _LINE_HEIGHT = 0.95, 7.5  # of a label, on a wide plot
_CORNERS = ((False, False), (True, True), (True, False), (False, True))  # first those clear of a rising line

Point = tuple[float, float | None]  # None breaks the line
Box = tuple[float, float, float, float]  # left, top, right, bottom


class Tick(NamedTuple):
    at: float
    label: str


class Axis(NamedTuple):
    low: float
    high: float
    step: float
    label: Callable[[float], str]
    is_log: bool = False

    def at(self, value: float) -> float:
        if self.is_log:
            return round(math.log(value / self.low, self.high / self.low) * 100, 2)
        return round((value - self.low) / (self.high - self.low) * 100, 2)

    @property
    def ticks(self) -> list[Tick]:
        if self.is_log:
            return [Tick(self.at(value), self.label(value)) for value in _round_values(self.low, self.high)]
        first, last = math.ceil(self.low / self.step - 1e-9), math.floor(self.high / self.step + 1e-9)
        return [Tick(self.at(n * self.step), self.label(n * self.step)) for n in range(first, last + 1)]


def _round_values(low: float, high: float) -> list[float]:
    """Between the two, as finely as there is room for: 1, 2, 5, 10 or 1, 10, 100."""
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    for steps in ((1, 1.5, 2, 3, 5, 7), (1, 2, 5), (1, 3), (1,)):
        values = [value for power in powers for step in steps if low <= (value := step * 10.0**power) <= high]
        if len(values) <= _MOST_TICKS:
            break
    return values[:: len(values) // (_MOST_TICKS + 1) + 1]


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


def by_ratio(values: Sequence[float], label: Callable[[float], str]) -> Axis:
    """Equal steps for equal ratios, so that a few large values do not crowd the rest into a corner."""
    if min(values) <= 0 or max(values) < 2 * min(values):
        return holding(values, label)
    margin = max(1.2, (max(values) / min(values)) ** _MARGIN)
    return Axis(min(values) / margin, max(values) * margin, 0, label, is_log=True)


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


class Spot(NamedTuple):
    """A point that can be picked."""

    style: str
    label: str
    x: float
    y: float
    subject: Json
    is_picked: bool


class Caption(NamedTuple):
    """Where a spot's label goes. One with no room shows only while it is pointed at."""

    ends_at_spot: bool
    is_above: bool
    has_room: bool = True


def _box(spot: Spot, caption: Caption) -> Box:
    width = len(spot.label) * _LETTER_WIDTH
    left, top = spot.x - width * caption.ends_at_spot, spot.y - _LINE_HEIGHT * caption.is_above
    return left, top, left + width, top + _LINE_HEIGHT


def _is_free(box: Box, others: Iterable[Box]) -> bool:
    left, top, right, bottom = box
    covers = (left < each[2] and each[0] < right and top < each[3] and each[1] < bottom for each in others)
    return left > 0 and right < 101 and not any(covers)


class Chart:
    def __init__(self, x: Axis, x_title: str, y: Axis) -> None:
        self.x, self.x_title, self.y = x, x_title, y
        self.lines: list[Line] = []
        self.areas: list[Line] = []
        self.markers: list[Marker] = []
        self.spots: list[Spot] = []

    def _down(self, value: float) -> float:
        return round(100 - self.y.at(value), 2)

    def add_line(self, style: str, label: str, points: Iterable[Point]) -> None:
        parts, pen = [], "M"
        for x, y in points:
            if y is not None:
                parts.append(f"{pen}{self.x.at(x):g} {self._down(y):g}")
            pen = "M" if y is None else "L"
        self.lines.append(Line(style, label, "".join(parts)))

    def add_area(self, style: str, label: str, points: Iterable[Point]) -> None:
        """Filled down to zero."""
        parts, zero = [], self._down(0)
        for is_gap, run in groupby(points, lambda point: point[1] is None):
            if not is_gap:
                tops = [(self.x.at(x), self._down(y or 0)) for x, y in run]
                outline = "".join(f"L{x:g} {y:g}" for x, y in tops)
                parts.append(f"M{tops[0][0]:g} {zero:g}{outline}V{zero:g}Z")
        self.areas.append(Line(style, label, "".join(parts)))

    def add_level(self, style: str, label: str, y: float) -> None:
        self.add_line(style, label, [(self.x.low, y), (self.x.high, y)])

    def add_spot(
        self, style: str, label: str, at: tuple[float, float], subject: Json, *, is_picked: bool
    ) -> None:
        self.spots.append(Spot(style, label, self.x.at(at[0]), self._down(at[1]), subject, is_picked))

    @property
    def captions(self) -> list[Caption]:
        """For each spot, the first corner that covers no other spot or label. Picked ones choose first."""
        taken = [((spot.x - 0.5, spot.y - 1, spot.x + 0.5, spot.y + 1), spot) for spot in self.spots]
        found = {}
        for place, spot in sorted(enumerate(self.spots), key=lambda each: not each[1].is_picked):
            others = [box for box, owner in taken if owner is not spot]
            free = (each for each in starmap(Caption, _CORNERS) if _is_free(_box(spot, each), others))
            found[place] = next(free, Caption(spot.x > 50, True, has_room=False))
            if found[place].has_room:
                taken.append((_box(spot, found[place]), spot))
        return [found[place] for place in range(len(self.spots))]

    def add_marker(self, label: str, x: float, dots: Sequence[float] = ()) -> None:
        self.markers.append(Marker(label, self.x.at(x), [self._down(y) for y in dots]))
