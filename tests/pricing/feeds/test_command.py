"""What `costcalc prices refresh` accepts and shows."""

import re
from pathlib import Path

import pytest

from costcalc.commands.refresh import refresh as command
from pricing.feeds.registry import FEEDS, chosen_feeds, feed_name
from pricing.snapshots import list_catalogs, load_catalog
from tests.pricing.feeds.replies import OLD, SAMPLES, TODAY
from tests.pricing.feeds.stand_in import Reply

GOOD = {name: sample.good for name, sample in SAMPLES.items()}


def table_row(result, name):
    return re.search(rf"^{name} +(.*)$", result.stdout, re.MULTILINE)[1].split()


def test_all_feeds_together_and_again_with_nothing_new(refresh):
    first = refresh(**GOOD)
    catalog_id = load_catalog().id
    assert first.exit_code == 0
    assert [table_row(first, name)[0] for name in GOOD] == ["ok"] * len(GOOD)
    assert f"The catalog is now {catalog_id}." in first.stdout
    assert f"The catalog is still {catalog_id}." in refresh(**GOOD).stdout


def test_the_closing_table_says_what_changed(refresh):
    result = refresh(aws=GOOD["aws"], oci=Reply(status=500))
    # 60 to 55.04 is -8.3%, and g6f.large is left out.
    assert table_row(result, "aws") == ["ok", "0", "0", "1", "0", "1", "-8.3%", "2026-03-20"]
    assert table_row(result, "oci") == ["failed", "0", "0", "0", "0", "0", "2026-03-01"]
    assert {"aws: reading", "aws: read 1 prices", "oci: failed"} <= set(result.stderr.splitlines())


def test_a_terminal_shows_progress_in_place(refresh, monkeypatch):
    for name, value in {"FORCE_COLOR": "1", "TERM": "xterm", "TTY_INTERACTIVE": "1"}.items():
        monkeypatch.setenv(name, value)
    shown = refresh(oci=GOOD["oci"]).stderr
    assert "read 1 prices" in shown
    assert "\x1b[2K" in shown  # A line is erased to be drawn again.


def test_the_snapshot_records_how_each_feed_went(refresh):
    refresh(aws=GOOD["aws"], oci=Reply(status=500))
    feeds = list_catalogs()[0].feeds
    assert {name: (each.status, each.date) for name, each in feeds.items()} == {
        "aws": ("ok", TODAY),
        "oci": ("failed", OLD),
    }
    assert "HTTP 500" in feeds["oci"].message


@pytest.mark.parametrize(
    ("name", "variable"), [("lambda", "LAMBDA_API_KEY"), ("eia", "EIA_API_KEY"), ("ebay", "EBAY_API_KEY")]
)
def test_a_feed_without_its_key_is_skipped(refresh, serve, before, monkeypatch, name, variable):
    monkeypatch.delenv(variable)
    server = serve(GOOD[name])
    result = refresh(**{name: server})
    assert (result.exit_code, server.requests, load_catalog().id) == (0, [], before.id)
    assert f"{name}: skipped, because {variable} is not set" in result.stdout


def test_an_unknown_feed_is_refused_with_the_nearest(refresh):
    result = refresh(azur=GOOD["azure"])
    assert result.exit_code == 2
    assert "Did you mean azure?" in result.stderr


@pytest.mark.parametrize(
    "form", ["oci", "oci={host}", "oci=http://me:secret@{host}", "oci=http://{host}?secret"]
)
def test_a_bad_address_is_refused_without_being_repeated(refresh, serve, form):
    server = serve(GOOD["oci"])
    result = refresh("--url", form.format(host=server.url.removeprefix("http://")), oci=server)
    assert (result.exit_code, server.requests) == (2, [])
    assert "NAME=BASE_URL" in result.stderr
    assert "secret" not in result.output


def test_a_data_folder_that_cannot_be_written_is_named(refresh, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("COSTCALC_DATA_DIR", str(tmp_path / "file" / "data"))
    result = refresh(oci=GOOD["oci"])
    assert result.exit_code == 1
    assert "Set COSTCALC_DATA_DIR" in result.stderr


@pytest.mark.parametrize(
    ("name", "feed"),
    [("AWS", "aws"), ("Google", "gcp"), ("Vast.ai", "vast"), ("coreweave", "gpurentalprices")],
)
def test_a_provider_names_the_feed_that_reads_it(catalog, name, feed):
    assert feed_name(catalog, name) == feed


def test_by_default_every_feed_is_chosen_once():
    assert sorted(feed.name for feed, _ in chosen_feeds([], {})) == sorted(SAMPLES)


def test_a_cloud_with_an_address_of_its_own_is_not_read_twice(refresh, serve):
    whole, google = serve(GOOD["skypilot"]), serve(GOOD["skypilot"])
    assert refresh(skypilot=whole, gcp=google).exit_code == 0
    assert [each.path.split("/")[-2] for each in whole.requests] == ["nebius", "verda", "aws", "lambda"]
    assert [each.path.split("/")[-2] for each in google.requests] == ["gcp"]


def test_every_feed_key_and_option_is_documented():
    page = (Path(__file__).parents[3] / "docs" / "prices.md").read_text(encoding="utf-8")
    names = [*FEEDS, *(feed.key_variable for feed in FEEDS.values()), *(p.opts[0] for p in command.params)]
    assert [name for name in names if name and f"`{name}" not in page] == []
