"""Adding, listing and removing the user's own prices. Each change is a new snapshot."""

import dataclasses
import datetime
import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from pricing.catalog import Catalog
from pricing.own.rows import KINDS, OwnPrice
from pricing.snapshots import Update, publish

_KIND_OF = {row_type: kind for kind, row_type in KINDS.items()}


@dataclass(frozen=True, slots=True)
class Imported:
    catalog: Catalog
    added: int
    changed: int
    unchanged: int


def kind_of(row: OwnPrice) -> str:
    return _KIND_OF[type(row)]


def price_id(row: OwnPrice) -> str:
    """A short name for what a price is of. It stays when the price changes."""
    return hashlib.sha256(repr((kind_of(row), *row.key)).encode()).hexdigest()[:10]


def own_prices(catalog: Catalog) -> list[OwnPrice]:
    return [row for row_type in KINDS.values() for row in catalog.rows(row_type)]


def import_prices(rows: Sequence[OwnPrice], today: datetime.date) -> Imported:
    """Add prices, each in place of an earlier one for the same thing.

    A row without a date is dated today, unless it only repeats what is stored.
    """
    counts: Counter[str] = Counter()

    def update(catalog: Catalog) -> Update:
        stored = {(type(row), row.key): row for row in own_prices(catalog)}
        for row in rows:
            old = stored.get((type(row), row.key))
            if old and old == dataclasses.replace(row, date=row.date or old.date):
                counts["unchanged"] += 1
                continue
            counts["changed" if old else "added"] += 1
            stored[type(row), row.key] = dataclasses.replace(row, date=row.date or today)
        return _replacing_all(stored.values())

    catalog = publish(update)
    return Imported(catalog, counts["added"], counts["changed"], counts["unchanged"])


def remove_prices(choose: Callable[[list[OwnPrice]], Iterable[OwnPrice]]) -> tuple[Catalog, int]:
    """Remove those that `choose` picks from the stored prices. Gives the new catalog and their number."""
    removed: set[OwnPrice] = set()

    def update(catalog: Catalog) -> Update:
        stored = own_prices(catalog)
        removed.update(choose(stored))
        return _replacing_all(row for row in stored if row not in removed)

    return publish(update), len(removed)


def _replacing_all(rows: Iterable[OwnPrice]) -> Update:
    """Sorted, so that the same prices give the same id whatever order they came in."""
    ordered = sorted(rows, key=lambda row: repr(row.key))
    return Update(
        {row_type: [row for row in ordered if type(row) is row_type] for row_type in KINDS.values()}
    )
