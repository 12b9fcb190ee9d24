"""Snapshots on disk: `snapshots/ID/` holds a catalog's tables and `manifest.json`.

Every change is one rename within `snapshots/`. So a writer that is killed leaves nothing half done,
and the folder's modification time tells readers when to look again.
"""

import contextlib
import datetime
import json
import os
import re
import shutil
import time
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pricing.catalog import Catalog

FORMAT_VERSION = 1
ID_PATTERN = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}-[0-9a-f]{8}")

_MANIFEST = "manifest.json"
_TABLE_NAME = re.compile(r"[\w.-]+\.csv")
_UNFINISHED = ".unfinished-"
_ABANDONED_AFTER_S = 3600


class SnapshotError(Exception):
    """A snapshot cannot be read or written. The message says what to do."""


class NewerFormat(SnapshotError):
    """A later release wrote this snapshot."""


@dataclass(frozen=True, slots=True)
class FeedOutcome:
    """How a feed's last run went. `date` is that of the rows that the catalog has from it."""

    status: str
    date: datetime.date | None = None
    message: str = ""


@dataclass(frozen=True, slots=True)
class Manifest:
    id: str
    date: datetime.date
    hash: str
    tables: tuple[str, ...]
    created: datetime.datetime  # when it was last written; orders the snapshots
    base: str  # the bundled catalog that it grew from
    published: bool  # false for a copy that is kept only so that its id goes on answering
    feeds: Mapping[str, FeedOutcome] = field(default_factory=dict)


def _damaged(folder: Path, reason: object) -> SnapshotError:
    return SnapshotError(f"Snapshot {folder.name} is damaged ({reason}). Restore its folder or delete it.")


def _feed_outcome(stored: Mapping[str, str]) -> FeedOutcome:
    date = datetime.date.fromisoformat(stored["date"]) if stored["date"] else None
    return FeedOutcome(str(stored["status"]), date, str(stored["message"]))


def read_manifest(folder: Path) -> Manifest:
    try:
        stored = json.loads((folder / _MANIFEST).read_bytes())
        if stored["format_version"] > FORMAT_VERSION:
            raise NewerFormat(
                f"Snapshot {folder.name} has format version {stored['format_version']}, and this release "
                f"reads up to version {FORMAT_VERSION}. Upgrade costcalc."
            )
        manifest = Manifest(
            id=stored["id"],
            date=datetime.date.fromisoformat(stored["date"]),
            hash=stored["hash"],
            tables=tuple(stored["tables"]),
            created=datetime.datetime.fromisoformat(stored["created"]).astimezone(datetime.UTC),
            base=stored["base"],
            published=bool(stored["published"]),
            feeds={name: _feed_outcome(outcome) for name, outcome in stored["feeds"].items()},
        )
        names_fit = ID_PATTERN.fullmatch(manifest.base) and all(map(_TABLE_NAME.fullmatch, manifest.tables))
    except OSError as error:
        raise _damaged(folder, f"{_MANIFEST}: {error.strerror}") from error
    except (ArithmeticError, AttributeError, KeyError, RecursionError, TypeError, ValueError) as error:
        raise _damaged(folder, f"{_MANIFEST} is not a manifest") from error
    if manifest.id != folder.name or not names_fit:
        raise _damaged(folder, f"{_MANIFEST} describes something else")
    return manifest


def read_snapshot(folder: Path) -> Catalog:
    """The catalog in a folder, provided that it is byte for byte what was written."""
    manifest = read_manifest(folder)
    try:
        catalog = Catalog({name: (folder / name).read_bytes() for name in manifest.tables}, manifest.date)
    except OSError as error:
        raise _damaged(folder, f"{Path(error.filename or '').name}: {error.strerror}") from error
    if (catalog.id, catalog.hash) != (manifest.id, manifest.hash):
        raise _damaged(folder, "its tables have changed since it was written")
    return catalog


def snapshot_folders(root: Path) -> list[Path]:
    try:
        return [root / name for name in sorted(os.listdir(root)) if ID_PATTERN.fullmatch(name)]
    except (FileNotFoundError, NotADirectoryError):
        return []


def is_whole(folder: Path) -> bool:
    try:
        read_snapshot(folder)
    except NewerFormat:
        raise
    except SnapshotError:
        return False
    return True


def _manifest_bytes(manifest: Manifest) -> bytes:
    stored = {
        "format_version": FORMAT_VERSION,
        "id": manifest.id,
        "date": manifest.date.isoformat(),
        "hash": manifest.hash,
        "created": manifest.created.isoformat(),
        "base": manifest.base,
        "published": manifest.published,
        "tables": manifest.tables,
        "feeds": {
            name: {
                "status": each.status,
                "date": each.date and each.date.isoformat(),
                "message": each.message,
            }
            for name, each in sorted(manifest.feeds.items())
        },
    }
    return json.dumps(stored, indent=2).encode() + b"\n"


def _write_through(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _sync(folder: Path) -> None:
    """Make a folder's entries outlast a power cut. Windows cannot open a folder, and need not."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _scratch(root: Path) -> Path:
    return root / f"{_UNFINISHED}{uuid.uuid4().hex}"


def write_snapshot(root: Path, catalog: Catalog, manifest: Manifest) -> None:
    """Write a snapshot, or only its manifest where its tables are there already. Needs the lock."""
    folder, scratch = root / catalog.id, _scratch(root)
    if is_whole(folder):
        _write_through(scratch, _manifest_bytes(manifest))
        scratch.replace(folder / _MANIFEST)
        _sync(folder)
        return
    if folder.exists():
        folder.rename(root / f".damaged-{catalog.id}-{uuid.uuid4().hex[:8]}")
    try:
        add_snapshot(root, catalog, manifest)
    except OSError:
        if not is_whole(folder):
            raise
        write_snapshot(root, catalog, manifest)  # A reader kept its copy of this very catalog first.


def add_snapshot(root: Path, catalog: Catalog, manifest: Manifest) -> None:
    """Write a new snapshot. Needs no lock: the rename fails where one with this id exists."""
    scratch = _scratch(root)
    scratch.mkdir(parents=True)
    try:
        for name, content in {**catalog.files, _MANIFEST: _manifest_bytes(manifest)}.items():
            _write_through(scratch / name, content)
        _sync(scratch)
        scratch.rename(root / catalog.id)
        _sync(root)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def remove_abandoned(root: Path) -> None:
    """Clear away what killed writers left."""
    for path in root.glob(f"{_UNFINISHED}*"):
        with contextlib.suppress(OSError):
            if time.time() - path.stat().st_mtime > _ABANDONED_AFTER_S:
                (shutil.rmtree if path.is_dir() else os.remove)(path)
