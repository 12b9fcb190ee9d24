"""A total is piecewise linear in a price or an amount of work. Given its bends, its zeros are exact."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from costcalc.model.charges import Charge, credit_among, rent_so_far
from costcalc.model.due import Finance
from costcalc.model.units import Floats, Numbers

ChargesAt = Callable[[Numbers], Sequence[Charge]]  # for a value of the figure, or an array of values


_TIE = 1e-5  # of money
_NO_WIDTH = 1e-9


class Zero(NamedTuple):
    at: float
    rising: bool


def _credit_bends(charges_at: ChargesAt, low: float, high: float, finance: Finance) -> Floats:
    """Where the credits run out at just the end of a month, were the charges to go on as from low to high."""
    charges = charges_at(np.array([low, high]))
    if (credit := credit_among(charges)) is None:
        return np.empty(0)
    at_low, at_high = np.array([so_far * np.ones(2) for so_far in rent_so_far(credit, charges, finance)]).T
    moves = at_high != at_low
    bends: Floats = low + (high - low) * (-credit.amount - at_low[moves]) / (at_high - at_low)[moves]
    return bends


def bends_within(corners: Iterable[float], options: Iterable[ChargesAt], finance: Finance) -> Floats:
    """The values between which each option's total is straight, where its charges bend at `corners`."""
    values = sorted(set(corners))
    found = [np.array(values)]
    for charges_at in options:
        for low, high in pairwise(values):
            bends = _credit_bends(charges_at, low, high, finance)
            found.append(bends[(low < bends) & (bends < high)])
    return np.unique(np.concatenate(found))


def bends_of_price(price: float, options: Iterable[ChargesAt], finance: Finance) -> Floats:
    """From 0 to past the last bend, for a price in which every charge is straight. `price` is the scale."""
    bends = np.concatenate([[0.0], *(_credit_bends(each, 0.0, price + 1, finance) for each in options)])
    return np.unique(np.r_[bends[bends >= 0], 2 * max(bends.max(), price) + 1])


def lowest_zero(values: Floats, heights: Numbers, *, or_beyond: bool = False) -> Zero | None:
    """Of the line through these points. `or_beyond` lets its last piece go on."""
    points = list(zip(values.tolist(), np.broadcast_to(heights, values.shape).tolist(), strict=True))
    for (low, at_low), (high, at_high) in pairwise(points):
        rise = at_high - at_low
        nears = or_beyond and high == points[-1][0] and at_low * rise < 0 and abs(rise) > 1e-9 * abs(at_low)
        if rise and (at_low * at_high <= 0 or nears):
            return Zero(low - (high - low) * at_low / rise, rise > 0)
    return None


def _lowest_lines(starts: Floats, rises: Floats) -> Iterator[tuple[float, int]]:
    """Of lines from 0 to 1: each that is the lowest for a while, and up to where."""
    line, at = int(starts.argmin()), 0.0
    while len(flatter := np.flatnonzero(rises < rises[line] - _TIE)):
        meetings = (starts[flatter] - starts[line]) / (rises[line] - rises[flatter])
        if (at := max(at, float(meetings.min()))) >= 1:
            break
        yield at, line
        line = int(flatter[meetings.argmin()])
    yield 1.0, line


def lowest_stretches(values: Floats, heights: Floats) -> list[tuple[float, float, int]]:
    """From where to where each row of `heights` is the lowest. A row is straight between two `values`."""
    stretches: list[tuple[float, float, int]] = []
    for place, (low, high) in enumerate(pairwise(values.tolist())):
        (rows,) = np.nonzero(np.isfinite(heights[:, place + 1]))
        starts, ends = heights[rows, place].round(6), heights[rows, place + 1].round(6)
        for share, line in _lowest_lines(starts, ends - starts) if len(rows) else ():
            start, end, row = (
                stretches[-1][1] if stretches else low,
                low + (high - low) * share,
                rows.item(line),
            )
            if stretches and (stretches[-1][2] == row or end - start < _NO_WIDTH):
                stretches[-1] = stretches[-1][0], end, stretches[-1][2]
            elif end - start >= _NO_WIDTH:
                stretches.append((start, end, row))
    return stretches
