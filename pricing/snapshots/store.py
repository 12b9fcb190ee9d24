"""One data folder: which of its snapshots is in force, and how the next is added."""

import contextlib
import datetime
import gc
import logging
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pricing.catalog import Catalog
from pricing.snapshots import files
from pricing.snapshots.carry_over import carried_over
from pricing.snapshots.files import FeedOutcome, Manifest, NewerFormat, SnapshotError
from pricing.tables import Row, dump_table, parse_table

POLL_S = 1.0
_COARSEST_MTIME_S = 3.0  # Some file systems give two changes this close together the same time.
_CATALOGS_IN_MEMORY = 3
_LOCK_WAIT_S = 600

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Update:
    """Tables to replace whole, the new date of the prices (None keeps it), and the feeds that ran."""

    tables: Mapping[type[Row], Sequence[Any]]
    date: datetime.date | None = None
    feeds: Mapping[str, FeedOutcome] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Survey:
    """What one look at the folder found."""

    current: Catalog
    feeds: Mapping[str, FeedOutcome]
    manifests: tuple[Manifest, ...]  # newest first
    problems: tuple[SnapshotError, ...]


class SnapshotStore:
    """Safe to share between threads, and its folder between processes and releases."""

    def __init__(self, folder: Path, bundled: Catalog) -> None:
        self.root = folder / "snapshots"
        self.bundled = bundled
        self._lock_path = folder / "snapshots.lock"
        self._surveying = threading.RLock()
        self._opening = threading.Lock()
        self._open: OrderedDict[str, Catalog] = OrderedDict()
        self._survey: Survey | None = None
        self._carried: tuple[str, Catalog] | None = None
        self._reported: set[str] = set()
        self._mtime_ns: int | None = None
        self._next_poll = self._settled_at = self._surveyed_at = 0.0

    def survey(self, *, poll_now: bool = False) -> Survey:
        """The folder as it was at most `POLL_S` ago. While one thread looks again, the rest do not wait."""
        known = self._survey
        if known and not poll_now and time.monotonic() < self._next_poll:
            return known
        self._next_poll = time.monotonic() + POLL_S
        with self._surveying:
            if self._has_changed() or self._survey is None:
                self._surveyed_at = time.monotonic()
                found = self._look()
                if self._survey is None or found.current is not self._survey.current:
                    self.keep(found.current, found.feeds)
                self._survey = found
            return self._survey

    def _has_changed(self) -> bool:
        try:
            mtime_ns = self.root.stat().st_mtime_ns
        except OSError:
            mtime_ns = None
        if mtime_ns != self._mtime_ns:
            self._mtime_ns, self._settled_at = mtime_ns, time.monotonic() + _COARSEST_MTIME_S
        # A folder that is being copied in or restored looks damaged until its last file arrives.
        return self._surveyed_at < self._settled_at or bool(self._survey and self._survey.problems)

    def _look(self, *, from_disk: bool = False) -> Survey:
        manifests, problems = self._manifests()
        current, feeds = self.bundled, dict[str, FeedOutcome]()
        for manifest in [each for each in manifests if each.published]:
            try:
                snapshot = (
                    files.read_snapshot(self.root / manifest.id) if from_disk else self.open(manifest.id)
                )
            except SnapshotError as error:
                problems.append(error)
                manifests.remove(manifest)
            else:
                current, feeds = self._for_this_release(snapshot, manifest.base), dict(manifest.feeds)
                break
        for message in {str(problem) for problem in problems} - self._reported:
            self._reported.add(message)
            log.warning("%s It is passed over.", message)
        return Survey(current, feeds, tuple(manifests), tuple(problems))

    def _manifests(self) -> tuple[list[Manifest], list[SnapshotError]]:
        manifests, problems = [], []
        try:
            folders = files.snapshot_folders(self.root)
        except OSError as error:
            return [], [SnapshotError(f"The snapshots folder cannot be read ({error.strerror}).")]
        for folder in folders:
            try:
                manifests.append(files.read_manifest(folder))
            except SnapshotError as error:
                problems.append(error)
        return sorted(manifests, key=lambda each: each.created, reverse=True), problems

    def _for_this_release(self, snapshot: Catalog, base_id: str) -> Catalog:
        """The result is kept but never published, so that two releases can share a folder in peace."""
        if base_id == self.bundled.id:
            return snapshot
        if self._carried is None or self._carried[0] != snapshot.id:
            base = None
            with contextlib.suppress(SnapshotError):
                base = files.read_snapshot(self.root / base_id)
            # A copy, so that the rows parsed on the way do not stay in memory.
            carried = carried_over(Catalog(snapshot.files, snapshot.date), base, self.bundled)
            self._carried = (snapshot.id, self.bundled if carried.id == self.bundled.id else carried)
        return self._carried[1]

    def open(self, catalog_id: str) -> Catalog:
        """The catalog of an id that fits `ID_PATTERN`."""
        for catalog in (self.bundled, self._survey.current if self._survey else self.bundled):
            if catalog.id == catalog_id:
                return catalog
        with self._opening:
            if catalog_id not in self._open:
                self._open[catalog_id] = files.read_snapshot(self.root / catalog_id)
            self._open.move_to_end(catalog_id)
            if len(self._open) > _CATALOGS_IN_MEMORY:
                self._open.popitem(last=False)
                gc.collect()  # its indexes refer back to it, and a busy worker rarely collects in full
            return self._open[catalog_id]

    def keep(self, catalog: Catalog, feeds: Mapping[str, FeedOutcome]) -> None:
        """Copy a catalog to the folder so that its id outlives this release, if the folder allows."""
        folder = self.root / catalog.id
        manifest = self._manifest(catalog, feeds, _now(), published=False)
        with contextlib.suppress(OSError, SnapshotError):
            if not folder.exists():
                files.add_snapshot(self.root, catalog, manifest)
            elif catalog is self.bundled and not files.is_whole(folder):
                with self._locked(wait_s=0):
                    if not files.is_whole(folder):
                        files.write_snapshot(self.root, catalog, manifest)

    def publish(self, update: Callable[[Catalog], Update]) -> Catalog:
        self.keep(self.bundled, {})
        with self._locked(_LOCK_WAIT_S):
            with self._surveying:
                before = self._look(from_disk=True)
            for problem in before.problems:
                if isinstance(problem, NewerFormat):  # It may hold prices that a new snapshot would hide.
                    raise problem
            change = update(before.current)
            catalog = _updated(before.current, change)
            if catalog.id != before.current.id or change.feeds:
                self._write(catalog, {**before.feeds, **change.feeds}, before.manifests)
        self.survey(poll_now=True)
        return catalog

    def _write(self, catalog: Catalog, feeds: Mapping[str, FeedOutcome], others: Sequence[Manifest]) -> None:
        # Later than every other, even where the clock has gone back or another host's runs ahead.
        created = max([_now(), *(each.created + datetime.timedelta(microseconds=1) for each in others)])
        try:
            files.remove_abandoned(self.root)
            files.write_snapshot(self.root, catalog, self._manifest(catalog, feeds, created, published=True))
        except OSError as error:
            raise self._unwritable(error) from error

    def _manifest(
        self, catalog: Catalog, feeds: Mapping[str, FeedOutcome], created: datetime.datetime, published: bool
    ) -> Manifest:
        tables = tuple(catalog.files)
        return Manifest(
            catalog.id, catalog.date, catalog.hash, tables, created, self.bundled.id, published, feeds
        )

    @contextlib.contextmanager
    def _locked(self, wait_s: float) -> Iterator[None]:
        import filelock

        lock = filelock.FileLock(self._lock_path, timeout=wait_s)
        try:
            self.root.mkdir(parents=True, exist_ok=True)
            lock.acquire()
        except filelock.Timeout as error:
            raise SnapshotError("Another process is still writing prices. Try again when it ends.") from error
        except OSError as error:
            raise self._unwritable(error) from error
        try:
            yield
        finally:
            lock.release()

    def _unwritable(self, error: OSError) -> SnapshotError:
        return SnapshotError(
            f"Cannot write to {self.root.parent} ({error.strerror}), so nothing has changed. "
            "Set COSTCALC_DATA_DIR to a folder that can be written."
        )


def _now() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC)


def _updated(catalog: Catalog, update: Update) -> Catalog:
    """An empty table has no file, so adding rows and removing them again returns to the same id."""
    tables = dict(catalog.files)
    for row_type, rows in update.tables.items():
        if tuple(rows) == catalog.rows(row_type):
            continue
        tables.pop(row_type.TABLE, None)
        if rows:
            tables[row_type.TABLE] = dump_table(row_type, rows)
            parse_table(row_type, tables[row_type.TABLE])  # Never publish what readers would choke on.
    return Catalog(tables, update.date or catalog.date)
