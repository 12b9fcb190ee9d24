"""What snapshots cost in time and disk, with a year of daily ones in a temporary folder."""

import dataclasses
import datetime
import functools
import os
import tempfile
import timeit

from pricing.catalog import Catalog, bundled_catalog
from pricing.history import rent_history
from pricing.rows import Offer
from pricing.snapshots import Update, data_folder, load_catalog, publish
from pricing.snapshots.store import SnapshotStore

DAYS = 365


def a_day_later(catalog: Catalog) -> Update:
    date = catalog.date + datetime.timedelta(days=1)
    return Update({Offer: [dataclasses.replace(offer, date=date) for offer in catalog.rows(Offer)]}, date)


def measure() -> None:
    print(f"snapshot size: {sum(map(len, bundled_catalog().files.values())) / 1e6:.1f} MB")
    print(f"publish: {timeit.timeit(lambda: publish(a_day_later), number=DAYS) / DAYS * 1e3:.0f} ms")
    first_look = timeit.timeit(lambda: SnapshotStore(data_folder(), bundled_catalog()).survey(), number=5)
    print(f"finding the newest of {DAYS} at start: {first_look / 5 * 1e3:.0f} ms")
    print(f"load_catalog(): {timeit.timeit(load_catalog, number=10**6):.1f} µs")
    history = functools.partial(rent_history, load_catalog(), ["h100-sxm5-80gb"])
    print(f"history, first call: {timeit.timeit(history, number=1):.1f} s")
    print(f"history, later calls: {timeit.timeit(history, number=20) / 20 * 1e3:.1f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COSTCALC_DATA_DIR"] = folder
        measure()
