import datetime

import pytest

from pricing.catalog import Catalog
from pricing.own import effective
from pricing.own.rows import OwnDiscount, OwnHardwarePrice, OwnOffer, OwnTariff
from pricing.rows import ElectricityPrice, ExchangeRate, HardwarePrice, Offer, Provider
from pricing.tables import dump_table

DAY = datetime.date(2026, 11, 1)
H100 = "h100-sxm5-80gb"
PUBLIC = [
    ExchangeRate("EUR", 1, "ECB", DAY),
    ExchangeRate("USD", 1.25, "ECB", DAY),
    Provider("aws", "AWS", ("Amazon",), storage_price=0.08, storage_source="list", egress_price=0.09),
    Offer("aws", "p5", "east", "on_demand", H100, 8, 50, "list", DAY),
    Offer("aws", "p5", "west", "on_demand", H100, 8, 52, "list", DAY),
    Offer("aws", "p5", "east", "spot", H100, 8, 20, "list", DAY),
    Offer("aws", "p5", "east", "committed", H100, 8, 10, "list", DAY, 1000, 12),
    Offer("aws", "p5e", "east", "on_demand", H100, 8, 54, "list", DAY),
    HardwarePrice("rtx-4090", "new", 2000, "shop", DAY),
    HardwarePrice("rtx-4090", "used", 1500, "shop", DAY, sold=True),
    ElectricityPrice("DE", "commercial", 0.3, "EUR", "2026", "Eurostat", DAY),
]


@pytest.fixture
def with_own(catalog):
    def build(*own):
        rows = [*PUBLIC, *own]
        files = {
            kind.TABLE: dump_table(kind, [r for r in rows if type(r) is kind]) for kind in map(type, rows)
        }
        return Catalog(files | {"gpus.csv": catalog.files["gpus.csv"]}, DAY)

    return build


def on_demand(catalog):
    found = [row for row in effective.offers(catalog) if row.plan == "on_demand"]
    return sorted((row.instance, row.region, row.hourly_price, row.own) for row in found)


def own_offer(instance, region, price, provider="aws", **rest):
    return OwnOffer(provider, instance, region, "on_demand", H100, 8, price, **rest)


def test_an_own_offer_replaces_the_public_one_even_when_dearer(with_own):
    catalog = with_own(own_offer("P5", "East", 60))
    assert on_demand(catalog) == [
        ("P5", "east", 60, True),
        ("p5", "west", 52, False),
        ("p5e", "east", 54, False),
    ]
    assert len(effective.offers(catalog)) == 5


def test_an_offer_without_a_region_holds_in_all_but_those_with_their_own(with_own):
    catalog = with_own(own_offer("p5", "west", 45), own_offer("p5", "", 60))
    assert on_demand(catalog) == [
        ("p5", "east", 60, True),
        ("p5", "west", 45, True),
        ("p5e", "east", 54, False),
    ]


def test_an_unlisted_instance_name_replaces_every_instance_with_those_gpus(with_own):
    catalog = with_own(own_offer("our nodes", "east", 60))
    assert on_demand(catalog) == [("our nodes", "east", 60, True), ("p5", "west", 52, False)]


def test_an_unknown_provider_becomes_one_and_prices_come_in_dollars(with_own):
    catalog = with_own(own_offer("", "", 16, "campus", currency="EUR", provider_name="Campus"))
    [offer] = [row for row in effective.offers(catalog) if row.own]
    assert (offer.provider, offer.hourly_price) == ("campus", pytest.approx(20))
    assert offer.source == "Your own price: 16 EUR at the rate of 2026-11-01"
    assert [row.name for row in effective.providers(catalog)] == ["AWS", "Campus"]


def test_a_provider_that_has_since_been_listed_is_not_doubled(with_own):
    catalog = with_own(own_offer("p5", "east", 60, "amazon"))
    assert [row.id for row in effective.providers(catalog)] == ["aws"]
    assert ("p5", "east", 50, False) not in on_demand(catalog)


def test_a_discount_lowers_list_prices_but_not_negotiated_ones(with_own):
    catalog = with_own(
        OwnDiscount("aws", "", 0.25), OwnDiscount("aws", "spot", 0), own_offer("p5", "east", 44)
    )
    assert on_demand(catalog) == [
        ("p5", "east", 44, True),
        ("p5", "west", 39, True),
        ("p5e", "east", 40.5, True),
    ]
    by_plan = {row.plan: row for row in effective.offers(catalog)}
    assert (by_plan["spot"].hourly_price, by_plan["spot"].own) == (20, False)
    assert (by_plan["committed"].hourly_price, by_plan["committed"].upfront_price) == (7.5, 750)
    assert by_plan["committed"].source == "Your own price: 25% off the list price from list"
    [aws] = effective.providers(catalog)
    assert (aws.storage_price, aws.egress_price) == pytest.approx((0.06, 0.0675))


def test_a_discount_on_one_plan_leaves_storage_alone(with_own):
    assert effective.providers(with_own(OwnDiscount("aws", "spot", 0.5)))[0].storage_price == 0.08


def test_a_quote_replaces_the_public_prices_of_its_condition(with_own):
    catalog = with_own(OwnHardwarePrice("rtx-4090", "new", 2000, currency="EUR"))
    found = {(row.condition, round(row.price, 6), row.own) for row in effective.hardware_prices(catalog)}
    assert found == {("new", 2500, True), ("used", 1500, False)}


def test_a_tariff_for_one_sector_outranks_one_for_all(with_own):
    catalog = with_own(OwnTariff("DE", "industrial", 0.1), OwnTariff("DE", "", 0.4))
    found = {row.sector: row.price_per_kwh for row in effective.electricity_prices(catalog)}
    assert found == {"residential": 0.4, "commercial": 0.4, "industrial": 0.1}


def test_a_price_whose_gpu_or_currency_has_gone_is_set_aside(with_own):
    rows = own_offer("p5", "east", 1, currency="BGN"), OwnHardwarePrice("withdrawn", "new", 1)
    catalog = with_own(*rows)
    assert not any(row.own for row in (*effective.offers(catalog), *effective.hardware_prices(catalog)))
    assert all(effective.why_unusable(catalog, row) for row in rows)
