"""Where rents have been going, from the bundled history and the snapshots.

Each source is a series of its own. Their providers and methods differ, so they are never joined.
"""

import datetime
import functools
import statistics
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, NamedTuple

from pricing.catalog import BUNDLED_FOLDER, Catalog, per_catalog
from pricing.offers import gpu_hour_price
from pricing.rows import Offer
from pricing.snapshots import snapshot_store
from pricing.snapshots.files import SnapshotError, read_snapshot
from pricing.tables import TableError, parse_table

_FRESH_DAYS = 7
_WEEKS_REMEMBERED = 520


@dataclass(frozen=True, slots=True)
class Rent:
    """One provider's price in one week or, with no provider, a published median of `providers` of them."""

    TABLE: ClassVar[str] = "history/rents.csv"
    series: str
    gpu: str
    plan: str
    marketplace: bool
    provider: str
    date: datetime.date
    price_per_gpu_hour: float
    source: str
    providers: int = 1
    commitment_months: int = 0


class _Line(NamedTuple):
    """What must be the same for two prices to be comparable."""

    gpu: str
    series: str
    marketplace: bool
    commitment_months: int


@dataclass(frozen=True, slots=True)
class RentPoint:
    """The median of the providers in one week, in US dollars."""

    series: str
    date: datetime.date
    gpu: str
    plan: str
    commitment_months: int
    marketplace: bool
    provider: str | None  # the one asked for
    price_per_gpu_hour: float
    lowest: float | None
    highest: float | None
    providers: int
    change: float | None  # since the line's previous point, among the providers that are in both
    source: str


def rent_history(
    catalog: Catalog, gpu_ids: Collection[str], plan: str = "on_demand", provider: str | None = None
) -> list[RentPoint]:
    """Public prices up to the catalog's date, oldest first. `provider` is an id."""
    lines: dict[_Line, dict[datetime.date, dict[str, Rent]]] = {}
    for rent in _rents(catalog):
        if rent.gpu in gpu_ids and rent.plan == plan and provider in (None, rent.provider):
            line = _Line(rent.gpu, rent.series, rent.marketplace, rent.commitment_months)
            week = lines.setdefault(line, {}).setdefault(_monday(rent.date), {})
            if rent.provider not in week or rent.date >= week[rent.provider].date:
                week[rent.provider] = rent
    points = []
    for _, by_week in sorted(lines.items()):
        weeks = [by_week[monday] for monday in sorted(by_week)]
        points += [_point(week, before, provider) for week, before in zip(weeks, [{}, *weeks], strict=False)]
    return sorted(points, key=lambda point: point.date)


def _point(week: dict[str, Rent], before: dict[str, Rent], provider: str | None) -> RentPoint:
    latest = max(week.values(), key=lambda rent: rent.date)
    prices = [rent.price_per_gpu_hour for rent in week.values()]
    ratios = [
        rent.price_per_gpu_hour / before[name].price_per_gpu_hour
        for name, rent in week.items()
        if name and name in before
    ]
    return RentPoint(
        series=latest.series,
        date=latest.date,
        gpu=latest.gpu,
        plan=latest.plan,
        commitment_months=latest.commitment_months,
        marketplace=latest.marketplace,
        provider=provider,
        price_per_gpu_hour=statistics.median(prices),
        lowest=min(prices) if latest.provider else None,
        highest=max(prices) if latest.provider else None,
        providers=sum(rent.providers for rent in week.values()),
        change=statistics.geometric_mean(ratios) - 1 if ratios else None,
        source=latest.source,
    )


def _monday(date: datetime.date) -> datetime.date:
    return date - datetime.timedelta(days=date.weekday())


def _rents(catalog: Catalog) -> Iterator[Rent]:
    yield from (rent for rent in _bundled_rents() if rent.date <= catalog.date)
    store = snapshot_store()
    if store.bundled.date < catalog.date:
        yield from _catalog_rents(store.bundled)
    # A week gives one point, so only its last snapshot is read.
    weeks_read = {_monday(catalog.date)}
    for manifest in sorted(store.survey().manifests, key=lambda each: each.date, reverse=True):
        if manifest.date < catalog.date and _monday(manifest.date) not in weeks_read:
            rents = _snapshot_rents(store.root / manifest.id)
            if rents:
                weeks_read.add(_monday(manifest.date))
                yield from rents
    yield from _catalog_rents(catalog)


@functools.cache
def _bundled_rents() -> tuple[Rent, ...]:
    return parse_table(Rent, (BUNDLED_FOLDER / Rent.TABLE).read_bytes())


@functools.lru_cache(maxsize=_WEEKS_REMEMBERED)
def _snapshot_rents(folder: Path) -> tuple[Rent, ...]:
    try:
        return _catalog_rents(read_snapshot(folder))
    except (SnapshotError, TableError):
        return ()


@per_catalog
def _catalog_rents(catalog: Catalog) -> tuple[Rent, ...]:
    """Each provider's lowest price per GPU. Old rows that a catalog only carries along are no news."""
    lowest: dict[tuple[str, str, bool, str, int], tuple[float, datetime.date]] = {}
    for offer in catalog.rows(Offer):
        if (catalog.date - offer.date).days < _FRESH_DAYS:
            key = (offer.gpu, offer.plan, offer.marketplace, offer.provider, offer.commitment_months)
            seen = (gpu_hour_price(offer), offer.date)
            lowest[key] = min(seen, lowest.get(key, seen))
    source = f"Catalog {catalog.id}"
    return tuple(
        Rent("catalog", gpu, plan, marketplace, provider, date, price, source, commitment_months=months)
        for (gpu, plan, marketplace, provider, months), (price, date) in lowest.items()
    )
