"""Prices of cards from eBay. The titles and replies are made up, in the documented shape."""

import base64
import datetime
from urllib.parse import parse_qs

import pytest

from pricing.catalog import Catalog
from pricing.feeds.titles import TitleFilter, model_of
from pricing.gpus import gpu_table
from pricing.hardware import current_prices
from pricing.rows import HardwarePrice
from pricing.snapshots import load_catalog
from pricing.snapshots.carry_over import carried_over
from tests.pricing.feeds.replies import KEYS, SAMPLES, TODAY, ebay, ebay_item
from tests.pricing.feeds.stand_in import Reply


def stored(catalog=None):
    rows = (catalog or load_catalog()).rows(HardwarePrice)
    return [(row.country, row.condition, row.price, row.count) for row in rows if row.feed]


def asking(*prices):
    return ebay(*map(ebay_item, prices))


@pytest.mark.parametrize(
    ("gpu", "title", "wanted"),
    [
        ("t4", "Lenovo Tesla T4 16 GB server GPU with low profile bracket", True),
        ("t4", "Blower for NVIDIA Tesla T4", False),
        ("t4", "Quadro P620-T 4GB", False),
        ("t4", "GTX 1650 4GB shelf T4", False),
        ("a10", "NVIDIA A100 40GB", False),
        ("rtx-3080-10gb", "Palit RTX3080 Gaming Pro 10G triple fan", True),
        ("rtx-3080-10gb", "RTX 3080Ti 10GB", False),
        ("rtx-3080-10gb", "RTX 3080 12GB", False),
        ("rtx-3080-10gb", "RTX 3080", False),
        ("rtx-3090", "Carte graphique RTX 3090 24 Go", True),
        ("rtx-3090", "RTX 3090 Grafikkarte DEFEKT", False),
        ("rtx-3090", "2x RTX 3090 24GB", False),
        ("rtx-3090", "NVLink RTX 3090 A6000", False),
        ("rtx-4090", "MSI RTX 4090 Ventus 3X", True),
        ("rtx-4090", "RTX 4090 - NO CORE, no VRAM", False),
        ("rtx-4090", "RTX 4090 48GB turbo", False),
        ("rtx-5090", "RTX 5090D 32GB", False),
        ("rtx-pro-6000", "RTX PRO 6000 Blackwell Max-Q 96GB", False),
        ("rtx-6000-ada", "Quadro RTX 6000", False),
        ("v100-pcie-32gb", "Tesla V100 SXM2 32GB", False),
    ],
)
def test_a_title_must_offer_one_working_card_of_the_model(catalog, gpu, title, wanted):
    table = gpu_table(catalog)
    assert TitleFilter(table.by_id[gpu], table.rows).accepts(title) == wanted


def test_a_cards_own_name_passes_its_filter_and_no_other(catalog):
    gpus = gpu_table(catalog).rows
    filters = {gpu: TitleFilter(gpu, gpus) for gpu in gpus if gpu.form_factor == "PCIe" and model_of(gpu)}
    for gpu in filters:
        title = f"{gpu.name} {gpu.vram_gb:g}GB"
        assert [other for other, titles in filters.items() if titles.accepts(title)] == [gpu]


def test_only_the_median_and_count_of_real_cards_are_kept(refresh, data_dir):
    reply = ebay(
        *map(ebay_item, (2800, 2900, 3000, 150)),
        ebay_item(3300, condition="2500"),
        ebay_item(1500, condition="7000"),
        ebay_item(1500, "RTX 4090 for parts"),
        ebay_item(2000, currency="GBP"),
        ebay_item(3900, condition="1000"),  # One new card makes no median.
    )
    assert refresh(ebay=reply).exit_code == 0
    assert stored() == [("US", "used", 2950, 4)]
    written = b"".join(path.read_bytes() for path in data_dir.rglob("*") if path.is_file())
    assert not any(text in written for text in (b"GeForce RTX 4090 24GB", b"secret/ebay", b"v^1.1"))


def test_the_key_buys_a_token_and_the_token_searches(refresh, serve):
    server = serve(SAMPLES["ebay"].good)
    refresh(ebay=server)
    first, search, *_ = server.requests
    assert (first.method, first.path) == ("POST", "/identity/v1/oauth2/token")
    assert (
        first.headers["Authorization"] == "Basic " + base64.b64encode(KEYS["EBAY_API_KEY"].encode()).decode()
    )
    assert parse_qs(first.body.decode())["grant_type"] == ["client_credentials"]
    assert (search.method, search.path) == ("GET", "/buy/browse/v1/item_summary/search")
    assert search.headers["Authorization"].startswith("Bearer v^1.1#")
    assert search.query["filter"][0].endswith("buyingOptions:{FIXED_PRICE},itemLocationCountry:US")


def test_a_european_site_serves_its_buyers_although_another_fails(refresh, monkeypatch):
    monkeypatch.setenv("EBAY_SITES", "uk, de")
    german = ebay(*[ebay_item(2380, currency="EUR")] * 3, country="DE")
    result = refresh(
        ebay=lambda request: Reply(status=400) if "EBAY_GB" in request.headers.values() else german(request)
    )
    assert "GB: it answered HTTP 400" in result.output
    [row] = (row for row in load_catalog().rows(HardwarePrice) if row.feed)
    assert (row.country, row.price, row.currency, row.vat_share) == ("DE", 2380, "EUR", 0.19)
    [price] = (each for each in current_prices(load_catalog(), "AT") if each.gpu == "rtx-4090")
    assert (price.country, price.count) == ("DE", 3)


@pytest.mark.parametrize(
    ("variable", "value", "remedy"),
    [("EBAY_SITES", "XX", "only US, DE"), ("EBAY_API_KEY", "only-an-id", "CLIENT_ID:CLIENT_SECRET")],
)
def test_a_bad_setting_names_its_remedy(refresh, monkeypatch, variable, value, remedy):
    monkeypatch.setenv(variable, value)
    assert remedy in refresh(ebay=SAMPLES["ebay"].good).output


def test_a_wild_median_is_held_back_unless_accepted(refresh):
    assert "implausible" in refresh(ebay=asking(90, 100, 110)).output
    assert stored() == []
    refresh("--accept", "ebay", ebay=asking(90, 100, 110))
    assert stored() == [("US", "used", 100, 3)]


def test_each_month_keeps_its_last_price_and_a_later_release_keeps_them(refresh, catalog):
    first = TODAY.replace(day=1)
    for days, price in ((0, 2800), (1, 2900), (40, 3000)):
        refresh(ebay=asking(price, price, price), today=first + datetime.timedelta(days))
    assert stored() == [("US", "used", 2900, 3), ("US", "used", 3000, 3)]
    fewer = b"".join(catalog.files[HardwarePrice.TABLE].splitlines(keepends=True)[:3])
    later = Catalog(catalog.files | {HardwarePrice.TABLE: fewer}, catalog.date)
    upgraded = carried_over(load_catalog(), catalog, later)
    assert stored(upgraded) == stored()
    assert len(upgraded.rows(HardwarePrice)) == 4
