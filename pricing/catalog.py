"""An immutable set of tables with an id."""

import datetime
import functools
import hashlib
import inspect
from collections.abc import Callable, Hashable, Mapping
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from pricing.tables import R, parse_table

BUNDLED_FOLDER = Path(__file__).parent / "data"

P = ParamSpec("P")
T = TypeVar("T")


class Catalog:
    """Tables by file name. The id is the date of the prices plus a hash of the content."""

    def __init__(self, files: Mapping[str, bytes], date: datetime.date) -> None:
        self.files = dict(sorted(files.items()))
        self.date = date
        digest = hashlib.sha256()
        for name, content in self.files.items():
            digest.update(f"{name}\0{len(content)}\0".encode() + content)
        self.hash = digest.hexdigest()
        self.id = f"{date.isoformat()}-{self.hash[:8]}"
        self.derived: dict[Hashable, Any] = {}

    def rows(self, row_type: type[R]) -> tuple[R, ...]:
        """One table's rows; none where this catalog has no such table."""
        if row_type not in self.derived:
            self.derived[row_type] = parse_table(row_type, self.files.get(row_type.TABLE, b""))
        return cast(tuple[R, ...], self.derived[row_type])


def per_catalog(build: Callable[Concatenate[Catalog, P], T]) -> Callable[Concatenate[Catalog, P], T]:
    """Build an index once for each catalog. Further arguments are positional and take few values."""

    def get_only(catalog: Catalog) -> T:  # twice as fast, and an answer calls these a hundred times
        try:
            index: T = catalog.derived[build]
        except KeyError:
            index = catalog.derived[build] = cast(Callable[[Catalog], T], build)(catalog)
        return index

    def get(catalog: Catalog, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = build, args
        try:
            index: T = catalog.derived[key]
        except KeyError:
            index = catalog.derived[key] = build(catalog, *args, **kwargs)
        return index

    chosen: Any = get if len(inspect.signature(build).parameters) > 1 else get_only
    return functools.wraps(build)(chosen)


def read_tables(folder: Path) -> dict[str, bytes]:
    """The CSV files directly in a folder. Subfolders hold measurements that answers never read."""
    return {path.name: path.read_bytes() for path in folder.glob("*.csv")}


@functools.cache
def bundled_catalog() -> Catalog:
    """The catalog that ships with the package."""
    date = datetime.date.fromisoformat((BUNDLED_FOLDER / "DATE").read_text().strip())
    return Catalog(read_tables(BUNDLED_FOLDER), date)


def recent_per_catalog(build: Callable[Concatenate[Catalog, P], T]) -> Callable[Concatenate[Catalog, P], T]:
    """As `per_catalog`, for arguments that users choose: only the most recent results are kept."""

    @functools.wraps(build)
    def get(catalog: Catalog, /, *args: P.args, **kwargs: P.kwargs) -> T:
        cache: Any = catalog.derived.get(build)
        if cache is None:
            cache = catalog.derived[build] = functools.lru_cache(maxsize=256)(
                functools.partial(build, catalog)
            )
        recent: T = cache(*args, **kwargs)
        return recent

    return get
