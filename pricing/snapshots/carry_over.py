"""Carrying a user's snapshot over to the catalog that another release ships."""

import datetime
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from pricing.catalog import Catalog
from pricing.gpus import Gpu
from pricing.hardware.series import month_of
from pricing.rows import ApiPrice, ElectricityPrice, ExchangeRate, HardwarePrice, Offer, Provider, Region
from pricing.tables import R, dump_table

_OWN_TABLES = "own_"

# The tables that a refresh writes, and the rows that it replaces together.
_REFRESHED_TOGETHER: dict[Any, Callable[[Any], Hashable]] = {
    Offer: lambda row: (row.provider, row.plan),
    ElectricityPrice: lambda row: (row.location, row.sector),
    ExchangeRate: lambda row: row.currency,
    HardwarePrice: lambda row: month_of(row) if row.feed else None,
    ApiPrice: lambda row: row.model,
    Provider: lambda row: row.id,
    Region: lambda row: (row.provider, row.region),
}


def carried_over(snapshot: Catalog, base: Catalog | None, bundled: Catalog) -> Catalog:
    """The bundled catalog, with the snapshot's own prices and whatever it has that is fresher.

    `base` is the bundled catalog that the snapshot grew from. It tells refreshed rows from those that
    an earlier release shipped and this one may have withdrawn; without it, dates alone decide.
    """
    files = bundled.files | {
        name: rows for name, rows in snapshot.files.items() if name.startswith(_OWN_TABLES)
    }
    for row_type in _REFRESHED_TOGETHER:
        rows = _freshest(row_type, snapshot, base, bundled)
        if row_type is Offer:
            rows = _for_current_gpus(rows, snapshot, bundled)
        if set(rows) != set(bundled.rows(row_type)):
            files[row_type.TABLE] = dump_table(row_type, rows)
    return Catalog(files, max(snapshot.date, bundled.date))


def _groups(row_type: type[R], catalog: Catalog | None) -> dict[Hashable, list[R]]:
    groups: dict[Hashable, list[R]] = {}
    for row in catalog.rows(row_type) if catalog else ():
        groups.setdefault(_REFRESHED_TOGETHER[row_type](row), []).append(row)
    return groups


def _latest(rows: Iterable[Any]) -> datetime.date:
    return max((row.date for row in rows if row.date), default=datetime.date.min)


def _freshest(row_type: type[R], snapshot: Catalog, base: Catalog | None, bundled: Catalog) -> list[R]:
    groups, shipped_before = _groups(row_type, bundled), _groups(row_type, base)
    for key, rows in _groups(row_type, snapshot).items():
        if set(rows) == set(shipped_before.get(key, ())):
            continue
        # A feed knows less about a provider than a release does: its class, its storage prices.
        if key not in groups or (row_type is not Provider and _latest(rows) > _latest(groups[key])):
            groups[key] = rows
    return [row for rows in groups.values() for row in rows]


def _for_current_gpus(offers: list[Offer], snapshot: Catalog, bundled: Catalog) -> list[Offer]:
    """A refresh had to skip the GPUs that it did not know, so their bundled offers stay."""
    known = {gpu.id for gpu in bundled.rows(Gpu)}
    added = known - {gpu.id for gpu in snapshot.rows(Gpu)}
    of_added = [offer for offer in bundled.rows(Offer) if offer.gpu in added]
    return [offer for offer in dict.fromkeys([*offers, *of_added]) if offer.gpu in known]
