import dataclasses
import datetime
import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from costcalc.errors import Refusal
from pricing.catalog import Catalog
from pricing.currencies import per_usd
from pricing.names import UnknownName
from pricing.own.prices import own_prices
from pricing.own.rows import OwnDiscount
from pricing.places import electricity_price, match_place
from pricing.rows import ExchangeRate
from pricing.snapshots import (
    FeedOutcome,
    SnapshotError,
    Update,
    check_snapshots,
    list_catalogs,
    load_catalog,
    publish,
)
from pricing.snapshots import store as snapshot_store
from pricing.snapshots.store import SnapshotStore
from pricing.tables import TableError
from tests.asking import ask

ROOT = Path(__file__).parents[2]
DAY = datetime.date(2027, 1, 4)
V1_ID = "2026-01-15-f2b7cfcd"


def adding(provider, **rest):
    row = OwnDiscount(provider, "", 0.1, DAY)
    return lambda catalog: Update({OwnDiscount: [*catalog.rows(OwnDiscount), row]}, **rest)


def discounted(catalog):
    return [row.provider for row in catalog.rows(OwnDiscount)]


def restarted(data_dir, bundled):
    return SnapshotStore(data_dir, bundled).survey().current


def test_with_no_snapshots_the_bundled_catalog_answers_and_is_kept(catalog, data_dir):
    assert load_catalog() is catalog
    assert (data_dir / "snapshots" / catalog.id / "gpus.csv").read_bytes() == catalog.files["gpus.csv"]
    assert [(each.id, each.bundled) for each in list_catalogs()] == [(catalog.id, True)]


def test_a_new_snapshot_comes_into_force_and_old_ids_answer_as_before(catalog):
    first = publish(adding("aws", date=DAY))
    second = publish(adding("gcp"))
    assert second.id.startswith("2027-01-04-")
    assert discounted(load_catalog()) == ["aws", "gcp"]
    assert load_catalog(first.id).files == first.files
    assert load_catalog(catalog.id) is catalog
    assert [each.id for each in list_catalogs()] == [second.id, first.id, catalog.id]


def test_returning_to_earlier_content_returns_to_its_id(catalog, data_dir):
    first = publish(adding("aws"))
    assert publish(lambda _: Update({OwnDiscount: []})).id == catalog.id
    assert restarted(data_dir, catalog).id == catalog.id
    assert publish(adding("aws")).id == first.id
    assert restarted(data_dir, catalog).id == first.id
    assert len(list_catalogs()) == 2


def test_feed_outcomes_are_recorded_even_where_no_price_changed(catalog):
    failed, fine = FeedOutcome("failed", None, "timed out"), FeedOutcome("ok", DAY, "")
    assert publish(lambda _: Update({}, feeds={"aws": failed})).id == catalog.id
    publish(adding("aws", feeds={"ecb": fine}))
    assert list_catalogs()[0].feeds == {"aws": failed, "ecb": fine}


def test_another_process_s_snapshot_is_noticed_at_the_next_poll(catalog, data_dir, monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(snapshot_store.time, "monotonic", lambda: now[0])
    for provider in ("aws", "gcp"):
        before = load_catalog()
        written = SnapshotStore(data_dir, catalog).publish(adding(provider))
        assert load_catalog() is before
        assert load_catalog(written.id).id == written.id
        now[0] += 1.5
        assert load_catalog().id == written.id


def test_an_unchanged_folder_keeps_the_same_catalog_and_its_indexes(monkeypatch):
    monkeypatch.setattr(snapshot_store, "POLL_S", 0)
    ids = [publish(adding(f"p{number}")).id for number in range(6)]
    current = load_catalog()
    oldest = load_catalog(ids[0])
    for each in ids[1:]:
        load_catalog(each)
    assert load_catalog() is current
    assert load_catalog(ids[0]) is not oldest


def test_a_changed_data_folder_is_followed(catalog, tmp_path, monkeypatch):
    publish(adding("aws"))
    monkeypatch.setenv("COSTCALC_DATA_DIR", str(tmp_path / "other"))
    assert load_catalog() is catalog


def test_order_does_not_depend_on_the_clock(catalog, data_dir, monkeypatch):
    publish(adding("aws"))
    monkeypatch.setattr(snapshot_store, "_now", lambda: datetime.datetime(2001, 1, 1, tzinfo=datetime.UTC))
    publish(adding("gcp"))
    assert discounted(restarted(data_dir, catalog)) == ["aws", "gcp"]


@pytest.mark.parametrize("name", ["2020-01-01-00000000", "", "..", "../snapshots", "a\0b", "latest\n"])
def test_an_unknown_id_is_refused_with_those_that_exist(catalog, name):
    with pytest.raises(UnknownName, match=f"not a known catalog. These exist: {catalog.id}"):
        load_catalog(name)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("offers.csv", b"provider\n"),
        ("gpus.csv", None),
        ("manifest.json", None),
        ("manifest.json", b""),
        ("manifest.json", b"[]"),
        ("manifest.json", b'{"format_version": "1"}'),
        ("manifest.json", b"\xff\0"),
    ],
)
def test_a_damaged_snapshot_is_reported_and_passed_over(catalog, data_dir, caplog, name, content):
    writer = SnapshotStore(data_dir, catalog)
    good, bad = writer.publish(adding("aws")), writer.publish(adding("gcp"))
    path = data_dir / "snapshots" / bad.id / name
    path.unlink() if content is None else path.write_bytes(content)
    assert load_catalog().id == good.id
    assert bad.id not in [each.id for each in list_catalogs()]
    assert caplog.text.count(f"Snapshot {bad.id} is damaged") == 1
    assert list(check_snapshots()) == [bad.id]
    with pytest.raises(UnknownName, match=f"damaged.*These exist: {good.id}"):
        load_catalog(bad.id)
    assert publish(adding("gcp")).id == bad.id
    assert check_snapshots() == {}


def test_a_damaged_copy_of_the_bundled_catalog_is_mended(catalog, data_dir):
    restarted(data_dir, catalog)
    (data_dir / "snapshots" / catalog.id / "gpus.csv").write_text("oops")
    assert check_snapshots() == {}


def edit_manifest(folder, **changes):
    path = folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_a_manifest_cannot_name_files_outside_its_folder(catalog, data_dir):
    written = SnapshotStore(data_dir, catalog).publish(adding("aws"))
    edit_manifest(data_dir / "snapshots" / written.id, tables=[f"../{catalog.id}/gpus.csv"])
    assert "describes something else" in check_snapshots()[written.id]


def test_a_newer_format_is_neither_read_nor_written_over(catalog, data_dir):
    written = SnapshotStore(data_dir, catalog).publish(adding("aws"))
    edit_manifest(data_dir / "snapshots" / written.id, format_version=2)
    assert load_catalog() is catalog
    with pytest.raises(UnknownName, match=r"format version 2.*Upgrade costcalc"):
        load_catalog(written.id)
    with pytest.raises(SnapshotError, match="Upgrade costcalc"):
        publish(adding("gcp"))


def test_a_folder_that_cannot_be_written_still_answers(catalog, data_dir):
    data_dir.write_text("a file, where the folder should be")
    assert load_catalog(catalog.id) is catalog
    assert [(each.id, each.created) for each in list_catalogs()] == [(catalog.id, None)]
    with pytest.raises(SnapshotError, match="Set COSTCALC_DATA_DIR"):
        publish(adding("aws"))


def test_rows_that_could_not_be_read_back_are_not_published(catalog):
    with pytest.raises(TableError):
        publish(lambda _: Update({ExchangeRate: [ExchangeRate("USD", float("nan"), "", DAY)]}))
    assert load_catalog() is catalog


WRITER = """
import datetime, os, sys
from pathlib import Path
import filelock
from pricing.catalog import Catalog
from pricing.own.rows import OwnDiscount
from pricing.snapshots.store import SnapshotStore, Update

folder, name, writes, die_at = sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4])
steps = []

def die_on_cue(event, arguments):
    if event in ("os.mkdir", "os.rename") or (event == "open" and ".unfinished" in str(arguments[0])):
        steps.append(event)
        if len(steps) == die_at:
            os._exit(9)

sys.addaudithook(die_on_cue)
store = SnapshotStore(Path(folder), Catalog({"a.csv": b"a"}, datetime.date(2026, 1, 1)))
for number in range(writes):
    row = OwnDiscount(f"{name}{number}", "", 0.1)
    store.publish(lambda catalog: Update({OwnDiscount: [*catalog.rows(OwnDiscount), row]}))
"""
TINY = Catalog({"a.csv": b"a"}, datetime.date(2026, 1, 1))


def run_writer(*arguments):
    return subprocess.run([sys.executable, "-c", WRITER, *map(str, arguments)], cwd=ROOT).returncode


def test_a_writer_killed_at_any_step_leaves_the_catalog_whole(tmp_path):
    for step in range(1, 40):
        folder = tmp_path / str(step)
        SnapshotStore(folder, TINY).publish(adding("old"))
        status = run_writer(folder, "new", 1, step)
        store = SnapshotStore(folder, TINY)
        assert store.survey().problems == ()
        if status == 0:
            break
        assert (status, discounted(store.survey().current)) == (9, ["old"])
        assert discounted(store.publish(adding("next"))) == ["old", "next"]
    assert step > 5
    assert discounted(store.survey().current) == ["old", "new0"]


def test_what_a_killed_writer_left_is_cleared_later(data_dir):
    left = data_dir / "snapshots" / ".unfinished-1"
    left.mkdir(parents=True)
    os.utime(left, (0, 0))
    publish(adding("aws"))
    assert not left.exists()


def test_writers_at_once_lose_nothing_and_readers_never_fail(data_dir):
    reader = SnapshotStore(data_dir, TINY)
    with ThreadPoolExecutor() as pool:
        writers = [pool.submit(run_writer, data_dir, name, 5, 0) for name in "abc"]
        while not all(writer.done() for writer in writers):
            assert reader.survey(poll_now=True).problems == ()
    assert [writer.result() for writer in writers] == [0, 0, 0]
    found = discounted(reader.survey(poll_now=True).current)
    assert sorted(found) == [f"{name}{number}" for name in "abc" for number in range(5)]


def test_a_version_1_snapshot_still_opens(catalog, data_dir):
    shutil.copytree(Path(__file__).parent / "snapshot_v1", data_dir / "snapshots")
    old = load_catalog(V1_ID)
    assert per_usd(old, "EUR") == 1 / 1.25
    assert match_place(old, "Deutschland").id == "DE"
    assert electricity_price(old, "DE", "residential").price_per_kwh == 0.4
    assert electricity_price(old, "DE", "commercial").price_per_kwh == 0.2
    assert [dataclasses.astuple(row)[:3] for row in own_prices(old)] == [
        ("campus", "small", ""),
        ("rtx-4090", "new", 1600),
        ("DE", "commercial", 0.2),
        ("aws", "", 0.1),
    ]
    current = load_catalog()
    assert own_prices(current) == own_prices(old)
    assert per_usd(current, "EUR") == per_usd(catalog, "EUR")


def test_a_version_1_snapshot_still_answers(data_dir):
    shutil.copytree(Path(__file__).parent / "snapshot_v1", data_dir / "snapshots")
    fields = {"buy_gpu": "4090", "providers": ["aws"], "location": "DE", "sector": "commercial"}
    answer = ask(catalog=V1_ID, hours_total=1000, **fields, include=["sensitivity", "risk"])
    assert answer["rent"]["total"] == 900  # $1 an hour, less the stored discount of a tenth
    assert answer["buy"]["costs"]["purchase"] == 3000  # the stored quote of €1,600 at 1.25, and a $1,000 host


def test_a_snapshot_without_models_or_the_usual_place_answers_or_says_what_to_give(data_dir):
    shutil.copytree(Path(__file__).parent / "snapshot_v1", data_dir / "snapshots")
    fields = {"catalog": V1_ID, "providers": ["aws"], "hours_total": 1000, "parameters_b": 1}
    assert ask(**fields, electricity_price=0.1)["rent"]["total"] == 900
    with pytest.raises(Refusal, match="No electricity price is known for United States"):
        ask(**fields)
    for task in ("inference", "llm_generation"):
        with pytest.raises(Refusal, match=f"catalog: It has no .* for {task}"):
            ask(**fields, electricity_price=0.1, task=task)
