"""Which price a buyer gets, and how far it can be trusted."""

import datetime
from pathlib import Path

import pytest

from pricing.catalog import Catalog, bundled_catalog
from pricing.hardware import current_prices, prebuilt_prices
from pricing.hosts import hosts
from pricing.own.rows import OwnHardwarePrice
from pricing.rows import ExchangeRate, HardwarePrice
from pricing.snapshots.files import read_snapshot
from pricing.tables import dump_table

TODAY = datetime.date(2027, 6, 1)
RATES = [ExchangeRate(code, rate, "Made up", TODAY) for code, rate in (("EUR", 1), ("USD", 1.25))]
GERMAN = {"country": "DE", "currency": "EUR", "vat_share": 0.19}


def seen(price, age=0, gpu="rtx-3080-10gb", condition="used", count=5, **more):
    return HardwarePrice(
        gpu, condition, price, "Made up", TODAY - datetime.timedelta(age), count=count, **more
    )


def series(gpu, then, now, age=120, **more):
    return seen(then, age, gpu, series="asks", **more), seen(now, 0, gpu, series="asks", **more)


def catalog_of(*rows, own=()):
    tables = {HardwarePrice: rows, ExchangeRate: RATES, OwnHardwarePrice: own}
    files = {table.TABLE: dump_table(table, each) for table, each in tables.items()}
    return Catalog(bundled_catalog().files | files, TODAY)


def price_of(*rows, country="US", own=(), condition="used"):
    prices = current_prices(catalog_of(*rows, own=own), country)
    [found] = (each for each in prices if (each.gpu, each.condition) == ("rtx-3080-10gb", condition))
    return found


def class_up_by_half(age=120):
    """The median of 1.2, 1.5 and 3."""
    ends = {"rtx-3090": 120, "rtx-4090": 150, "rtx-5090": 300}
    return [row for gpu, now in ends.items() for row in series(gpu, 100, now, age)]


@pytest.mark.parametrize(
    ("country", "price", "where"),
    [("DE", 500, "DE"), ("FR", 500, "DE"), ("GB", 300, "US"), ("US", 300, "US"), ("", 300, "US")],
)
def test_the_nearest_market_gives_the_price_without_its_vat(country, price, where):
    found = price_of(seen(300), seen(476, **GERMAN), country=country)  # 400 euros and 19%
    assert (found.price, found.country) == (pytest.approx(price), where)
    assert found.vat_share == (0.19 if where == "DE" else 0)


def test_one_listing_at_home_gives_way_only_to_a_well_founded_price():
    lone = seen(476, count=1, **GERMAN)
    assert price_of(seen(300), lone, country="DE").country == "US"
    assert price_of(seen(300, count=1), lone, country="DE").country == "DE"


def test_an_own_price_wins_everywhere_however_old():
    own = [OwnHardwarePrice("rtx-3080-10gb", "used", 222, date=TODAY - datetime.timedelta(120))]
    found = price_of(seen(300), seen(476, **GERMAN), *class_up_by_half(), country="DE", own=own)
    assert (found.price, found.own, found.well_founded) == (222, True, True)


@pytest.mark.parametrize(
    ("row", "well_founded"),
    [
        (seen(300, 90), True),
        (seen(300, 91), False),
        (seen(300, count=1), False),
        (seen(300, count=1, basis="list"), True),
        (seen(300, basis="doubtful"), False),
    ],
)
def test_a_price_must_be_recent_and_broad(row, well_founded):
    found = price_of(row)
    assert (found.price, found.origin, found.well_founded) == (300, "catalog", well_founded)


@pytest.mark.parametrize(("age", "well_founded"), [(120, True), (181, False)])
def test_an_old_price_moves_with_its_class(age, well_founded):
    found = price_of(seen(300, age), *class_up_by_half(age), *series("l4", 100, 900, age))
    assert (found.price, found.origin, found.well_founded) == (450, "estimate", well_founded)
    assert "moved +50% like 3 consumer cards in US" in found.source


def test_an_old_price_moves_with_the_same_card_abroad():
    assert price_of(seen(300, 120), *series("rtx-3080-10gb", 500, 550, **GERMAN)).price == 330


def test_a_lone_listing_is_pooled_with_older_prices():
    found = price_of(seen(350, count=1), seen(300, 120), *class_up_by_half())
    assert (found.price, found.count, found.well_founded) == (400, 6, True)


def test_a_series_counts_by_its_latest_point():
    found = price_of(*series("rtx-3080-10gb", 300, 400, age=30))
    assert (found.price, found.count) == (400, 5)


def test_a_card_seen_only_abroad_is_scaled_like_its_peers():
    abroad = {"country": "DE", "condition": "new"}
    peers = [
        row
        for gpu in ("rtx-4090", "rtx-5090")
        for row in (seen(800, gpu=gpu, condition="new"), seen(1000, gpu=gpu, **abroad))
    ]
    found = price_of(seen(500, **abroad), *peers, condition="new")
    assert (found.price, found.origin, found.country) == (400, "estimate", "DE")
    prices = current_prices(catalog_of(seen(500, **abroad), seen(450), *peers))
    assert [each.condition for each in prices if each.gpu == "rtx-3080-10gb"] == ["used"]


def test_a_snapshot_without_counts_gives_its_prices_as_observed():
    found = price_of(seen(300, 400, count=None), seen(320, 390, count=None))
    assert (found.price, found.origin, found.well_founded) == (310, "catalog", True)


def test_a_snapshot_without_selling_costs_has_none(catalog):
    [folder] = (Path(__file__).parent / "snapshot_v1").iterdir()
    assert not hosts(read_snapshot(folder)).selling_cost.any()
    assert hosts(catalog).selling_cost.all()


def test_the_usual_purchases_have_well_founded_prices(catalog):
    sound = {(each.gpu, each.system_gpus): each for each in current_prices(catalog) if each.well_founded}
    assert {(gpu, 8) for gpu in ("h100-sxm5-80gb", "h200-sxm", "b200-sxm")} <= set(sound)
    assert {(gpu, 0) for gpu in ("rtx-3090", "rtx-4090", "rtx-5090", "rtx-pro-6000", "l40s")} <= set(sound)
    assert ("b300-sxm", 8) not in sound  # of January
    assert sound["rtx-3080-10gb", 0].price > 350


def test_a_prebuilt_machine_is_found_with_or_without_its_maker(catalog):
    found = {(each.gpu, each.system_gpus): each.price for each in prebuilt_prices(catalog, "thelio mega")}
    assert found["rtx-pro-6000-max-q", 2] == 45978
    assert prebuilt_prices(catalog, "System76 Thelio Mega") == prebuilt_prices(catalog, "thelio mega")
    assert prebuilt_prices(catalog, "B200") == ()


def test_the_listings_show_a_buyers_prices_and_their_history(client):
    [price] = client.get("/v1/gpus/dgx-spark?location=Germany&currency=EUR").json["prices"]
    assert (price["price"], price["count"]) == (pytest.approx(7332 / 1.19, abs=0.01), 21)
    assert {each["vendor"] for each in client.get("/v1/gpus?vendor=apple").json["items"]} == {"Apple"}
    *_, before, last = client.get("/v1/prices/history?gpu=5090&location=GR").json["purchases"]
    assert (before["observed_price"], last["observed_price"]) == (5490, 6910)
    assert last["change"] == pytest.approx(6910 / 5490 - 1, rel=1e-3)
    table = client.get("/v1/prices/history.csv?gpu=5090&location=GR&table=purchases").text
    assert "6910" in table.splitlines()[-1]
    assert client.get("/v1/gpus/4090?location=Atlantis").status_code == 422
