"""How purchase prices have moved, from series that price the same thing in the same way over time."""

import datetime
import statistics
from collections import defaultdict
from typing import NamedTuple

from pricing.catalog import Catalog, per_catalog
from pricing.gpus import gpu_table
from pricing.rows import HardwarePrice

_NEAR_DAYS = 45  # between an old price and the point of a series that stands for its day
_RECENT_DAYS = 60
_LEAST_CARDS = 3
_LEAST_LISTINGS = 3  # One dealer's ask can stand still for a year.


class Line(NamedTuple):
    """What must be the same for two prices to be comparable."""

    gpu: str
    condition: str
    system_gpus: int
    country: str
    series: str
    currency: str


class Move(NamedTuple):
    factor: float
    measured_on: str


def line_of(row: HardwarePrice) -> Line:
    return Line(row.gpu, row.condition, row.system_gpus, row.country, row.series, row.currency)


def month_of(row: HardwarePrice) -> tuple[Line, int, int]:
    """What a feed keeps one price for."""
    return line_of(row), row.date.year, row.date.month


@per_catalog
def _current_lines(catalog: Catalog) -> dict[Line, list[HardwarePrice]]:
    """The series that reach the present, oldest point first, in their own currency."""
    lines: dict[Line, list[HardwarePrice]] = defaultdict(list)
    for row in sorted(catalog.rows(HardwarePrice), key=lambda row: row.date):
        if row.series and row.gpu in gpu_table(catalog).by_id:
            lines[line_of(row)].append(row)
    return {line: rows for line, rows in lines.items() if (catalog.date - rows[-1].date).days <= _RECENT_DAYS}


@per_catalog
def _spans(catalog: Catalog, since: datetime.date) -> list[tuple[HardwarePrice, HardwarePrice]]:
    """Of each series that was running on that day, its point then and its latest."""
    spans = []
    for rows in _current_lines(catalog).values():
        then = min(rows, key=lambda row: abs(row.date - since))
        if abs(then.date - since).days <= _NEAR_DAYS and then is not rows[-1]:
            spans.append((then, rows[-1]))
    return spans


def move_since(catalog: Catalog, old: HardwarePrice) -> Move | None:
    """The median change since an observation, in the most closely related series that can tell."""
    gpus = gpu_table(catalog).by_id
    if old.gpu not in gpus:
        return None
    segment = gpus[old.gpu].segment
    of_class = [(then, now) for then, now in _spans(catalog, old.date) if gpus[now.gpu].segment == segment]
    of_card = [
        (then, now)
        for then, now in of_class
        if now.gpu == old.gpu and min(then.count or 1, now.count or 1) >= _LEAST_LISTINGS
    ]
    alike = [(then, now) for then, now in of_class if now.condition == old.condition]
    at_home = [(then, now) for then, now in alike if now.country == old.country]
    for spans, least in (
        ([span for span in at_home if span in of_card], 1),
        (at_home, _LEAST_CARDS),
        (of_card, 1),
        (alike, _LEAST_CARDS),
        (of_class, _LEAST_CARDS),
    ):
        cards = len({now.gpu for _, now in spans})
        if cards >= least:
            what = "this card" if least == 1 else f"{cards} {segment} cards"
            where = ", ".join(sorted({now.country for _, now in spans}))
            factor = statistics.median(now.price / then.price for then, now in spans)
            return Move(factor, f"{what} in {where}")
    return None
