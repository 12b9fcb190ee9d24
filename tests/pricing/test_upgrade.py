"""A new release meets the snapshots that an old one wrote."""

import dataclasses
import datetime

import pytest

from pricing.catalog import Catalog
from pricing.gpus import Gpu, gpu_table
from pricing.own.rows import OwnDiscount
from pricing.rows import Offer
from pricing.snapshots.store import SnapshotStore, Update
from pricing.tables import dump_table

JAN, FEB, MAR, APR = (datetime.date(2027, month, 1) for month in (1, 2, 3, 4))


def offer(provider, price, date, gpu="l4"):
    return Offer(provider, "one", "", "on_demand", gpu, 1, price, "Made up", date)


def prices(catalog):
    return {(row.provider, row.gpu): row.hourly_price for row in catalog.rows(Offer)}


@pytest.fixture
def releases(catalog):
    def release(date, gpus, offers, speeds):
        rows = [gpu_table(catalog).by_id[gpu] for gpu in gpus]
        files = {
            "gpus.csv": dump_table(Gpu, rows),
            "offers.csv": dump_table(Offer, offers),
            "fit.csv": speeds,
        }
        return Catalog(files, date)

    old = release(JAN, ["l4"], [offer(name, 1, JAN) for name in ("a", "b", "c", "gone")], b"old")
    new = release(
        MAR, ["l4", "t4"], [*(offer(name, 3, MAR) for name in "abc"), offer("a", 0.3, MAR, "t4")], b"new"
    )
    return old, new


def refresh(catalog):
    fresh = {"a": offer("a", 4, APR), "b": offer("b", 2, FEB)}
    offers = [fresh.get(row.provider, row) for row in catalog.rows(Offer)]
    return Update({Offer: offers, OwnDiscount: [OwnDiscount("c", "", 0.1, FEB)]}, APR)


def test_an_upgrade_keeps_own_prices_and_the_fresher_of_each_offer(releases, data_dir):
    old, new = releases
    before = SnapshotStore(data_dir, old).publish(refresh)
    store = SnapshotStore(data_dir, new)
    after = store.survey().current
    assert prices(after) == {("a", "l4"): 4, ("a", "t4"): 0.3, ("b", "l4"): 3, ("c", "l4"): 3}
    assert (after.files["fit.csv"], after.date) == (b"new", APR)
    assert after.rows(OwnDiscount) == before.rows(OwnDiscount)
    assert store.open(before.id).files == before.files
    assert store.open(old.id).files == old.files
    assert SnapshotStore(data_dir, old).open(after.id).files == after.files


def test_without_snapshots_an_upgrade_answers_from_its_own_catalog(releases, data_dir):
    old, new = releases
    SnapshotStore(data_dir, old).survey()
    assert SnapshotStore(data_dir, new).survey().current is new


def test_an_overtaken_refresh_leaves_just_the_new_catalog(releases, data_dir):
    old, new = releases
    rows = [dataclasses.replace(row, date=FEB) for row in old.rows(Offer) if row.provider != "gone"]
    SnapshotStore(data_dir, old).publish(lambda _: Update({Offer: rows}, FEB))
    assert SnapshotStore(data_dir, new).survey().current is new


def test_two_releases_share_a_folder_without_undoing_each_other(releases, data_dir):
    old, new = (SnapshotStore(data_dir, bundled) for bundled in releases)
    written = old.publish(refresh)
    upgraded = new.survey().current
    assert old.survey(poll_now=True).current.id == written.id
    assert new.survey(poll_now=True).current is upgraded
    new.publish(lambda _: Update({OwnDiscount: []}))
    seen_by_old = old.survey(poll_now=True).current
    assert seen_by_old.rows(OwnDiscount) == ()
    assert (seen_by_old.files["fit.csv"], prices(seen_by_old)["a", "l4"]) == (b"old", 4)
    assert ("a", "t4") not in prices(seen_by_old)
