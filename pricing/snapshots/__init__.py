"""The catalogs that answers come from: the bundled one, and the snapshots in the data folder."""

import datetime
import functools
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from pricing.catalog import Catalog, bundled_catalog
from pricing.names import UnknownName, shortened
from pricing.snapshots.files import ID_PATTERN, FeedOutcome, SnapshotError, read_snapshot, snapshot_folders
from pricing.snapshots.store import SnapshotStore, Update

__all__ = [
    "CatalogInfo",
    "FeedOutcome",
    "SnapshotError",
    "Update",
    "check_snapshots",
    "data_folder",
    "keep_bundled",
    "list_catalogs",
    "load_catalog",
    "publish",
    "snapshot_store",
]

_IDS_IN_A_MESSAGE = 12


@dataclass(frozen=True, slots=True)
class CatalogInfo:
    id: str
    date: datetime.date
    created: datetime.datetime | None  # None where it could not be copied to the data folder
    bundled: bool  # shipped with this release or an earlier one
    feeds: Mapping[str, FeedOutcome]


def data_folder() -> Path:
    chosen = os.environ.get("COSTCALC_DATA_DIR")
    if chosen:
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("costcalc", appauthor=False)


@functools.lru_cache(maxsize=1)
def _store_for(_setting: str | None) -> SnapshotStore:
    store = SnapshotStore(data_folder(), bundled_catalog())
    store.keep(store.bundled, {})
    return store


def snapshot_store() -> SnapshotStore:
    return _store_for(os.environ.get("COSTCALC_DATA_DIR"))


def keep_bundled() -> None:
    """Copy the bundled catalog to the data folder, where that can be written. Any first use does so too."""
    snapshot_store().keep(bundled_catalog(), {})


def load_catalog(catalog_id: str | None = None) -> Catalog:
    """The catalog of this id, by default the newest. Raises `UnknownName` for one that cannot be had."""
    store = snapshot_store()
    current = store.survey().current
    if catalog_id is None or catalog_id == current.id:
        return current
    if ID_PATTERN.fullmatch(catalog_id):
        try:
            return store.open(catalog_id)
        except SnapshotError as error:
            if os.path.exists(store.root / catalog_id):
                raise UnknownName(f"{error} {_known_ids(catalog_id)}") from error
    raise UnknownName(f"{shortened(catalog_id)} is not a known catalog. {_known_ids(catalog_id)}")


def _known_ids(unusable: str) -> str:
    ids = [each.id for each in list_catalogs() if each.id != unusable]
    rest = len(ids) - _IDS_IN_A_MESSAGE
    more = f" and {rest} more, which /v1/catalogs lists" if rest > 0 else ""
    return f"These exist: {', '.join(ids[:_IDS_IN_A_MESSAGE])}{more}."


def list_catalogs() -> list[CatalogInfo]:
    """Every catalog: the one in force, then the rest, newest first."""
    store = snapshot_store()
    survey = store.survey(poll_now=True)
    found = {
        each.id: CatalogInfo(each.id, each.date, each.created, each.id == each.base, each.feeds)
        for each in survey.manifests
    }
    for catalog, feeds in ((store.bundled, {}), (survey.current, survey.feeds)):
        found.setdefault(
            catalog.id, CatalogInfo(catalog.id, catalog.date, None, catalog is store.bundled, feeds)
        )
    return [found.pop(survey.current.id), *found.values()]


def check_snapshots() -> dict[str, str]:
    """Read every snapshot in full, and say by id what is wrong with those that cannot be used."""
    problems = {}
    for folder in snapshot_folders(snapshot_store().root):
        try:
            read_snapshot(folder)
        except SnapshotError as error:
            problems[folder.name] = str(error)
    return problems


def publish(update: Callable[[Catalog], Update]) -> Catalog:
    """Make the newest catalog, as changed by `update`, the one in force.

    Writers take turns, so `update` should be quick: fetch first. Raises `SnapshotError` where the
    folder cannot be written; then, as when `update` raises, nothing has changed.
    """
    return snapshot_store().publish(update)
