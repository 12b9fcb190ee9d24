import datetime
import json

import pytest
from click.testing import CliRunner

from costcalc.commands.prices import prices
from costcalc.errors import Refusal
from costcalc.formats.prices.templates import TEMPLATES
from pricing.own import effective
from pricing.own.prices import import_prices, own_prices
from pricing.own.rows import OwnDiscount
from pricing.rows import Offer
from pricing.snapshots import Update, load_catalog, publish


def run(*arguments, text=None):
    return CliRunner().invoke(prices, arguments, input=text, catch_exceptions=False)


def listed():
    return json.loads(run("list", "--json").stdout)["items"]


@pytest.fixture
def imported():
    for kind in TEMPLATES:
        assert "Imported 2 prices (2 new" in run("import", "-", text=run("template", kind).stdout).stdout
    return load_catalog()


def test_imported_prices_are_listed_and_used(imported):
    assert len(listed()) == 10
    assert "44 USD/h" in run("list").stdout
    p5 = [
        (offer.hourly_price, offer.own)
        for offer in effective.offers(imported)
        if (offer.instance, offer.region, offer.plan) == ("p5.48xlarge", "us-east-1", "on_demand")
    ]
    assert p5 == [(44, True)]


def test_importing_twice_changes_nothing(imported, tmp_path):
    (tmp_path / "again.csv").write_text(TEMPLATES["offers"])
    assert "Nothing changed" in run("import", str(tmp_path / "again.csv")).stdout
    assert load_catalog().id == imported.id


def test_an_undated_price_keeps_its_first_date_until_it_changes():
    first, later = datetime.date(2027, 1, 1), datetime.date(2027, 2, 1)
    before = import_prices([OwnDiscount("aws", "", 0.1)], first).catalog
    assert import_prices([OwnDiscount("aws", "", 0.1)], later).catalog.id == before.id
    after = import_prices([OwnDiscount("aws", "", 0.2)], later)
    assert (after.changed, own_prices(after.catalog)) == (1, [OwnDiscount("aws", "", 0.2, later)])


def test_a_bad_row_or_a_dry_run_imports_nothing(catalog):
    with pytest.raises(Refusal, match="Row 3"):
        run("import", "-", text="provider,discount\naws,10%\ngcp,lots")
    assert "10% off" in run("import", "--dry-run", "-", text="provider,discount\naws,10%").stdout
    assert load_catalog() is catalog


def test_own_prices_survive_a_refresh(imported):
    refreshed = publish(lambda catalog: Update({Offer: catalog.rows(Offer)[:5]}, datetime.date(2027, 1, 1)))
    assert own_prices(refreshed) == own_prices(imported)


def test_prices_are_removed_by_id_provider_or_kind(imported, catalog):
    assert "Removed 1 price." in run("remove", listed()[0]["id"]).stdout
    assert "Removed 4 prices." in run("remove", "Campus Cloud", "hardware").stdout
    assert [item["kind"] for item in listed()] == ["electricity"] * 2 + ["discounts"] * 2 + ["api"]
    run("remove", "--all")
    assert load_catalog().id == catalog.id
    assert "10 prices" in run("list", "--catalog", imported.id).stdout


def test_removing_what_is_not_there_removes_nothing(imported):
    with pytest.raises(Refusal, match="'oci' matches none"):
        run("remove", "aws", "oci")
    assert run("remove").exit_code == 2
    assert load_catalog().id == imported.id


def test_snapshots_are_listed_and_damage_fails_the_command(imported, data_dir):
    assert run("snapshots").stdout.splitlines()[1].startswith(imported.id)
    assert len(json.loads(run("snapshots", "--json").stdout)["items"]) == 6
    (data_dir / "snapshots" / imported.id / "own_offers.csv").write_text("")
    result = run("snapshots")
    assert result.exit_code == 1
    assert f"Snapshot {imported.id} is damaged" in result.stderr


def test_a_folder_that_cannot_be_written_is_named(data_dir):
    data_dir.write_text("")
    result = run("import", "-", text=TEMPLATES["discounts"])
    assert result.exit_code == 1
    assert "COSTCALC_DATA_DIR" in result.stderr
