import pytest

from pricing.currencies import per_usd, rate_row
from pricing.names import UnknownName
from pricing.places import electricity_price, match_place, places
from pricing.rows import SECTORS, ElectricityPrice, ExchangeRate


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("US-CA", "US-CA"),
        ("us_ca", "US-CA"),
        (" california ", "US-CA"),
        ("Germany", "DE"),
        ("DEUTSCHLAND", "DE"),
        ("Österreich", "AT"),
        ("Osterreich", "AT"),
        ("UK", "GB"),
        ("U.S.A.", "US"),
        ("CA", "CA"),
        ("de", "DE"),
        ("IN", "IN"),
        ("NA", "NA"),
        ("TX", "US-TX"),
        ("Washington", "US-WA"),
        ("Washington, D.C.", "US-DC"),
        ("Québec", "CA-QC"),
        ("EU", "EU27"),
    ],
)
def test_places_match_by_code_or_name(catalog, name, expected):
    assert match_place(catalog, name).id == expected


def test_georgia_is_refused_with_both_meanings(catalog):
    with pytest.raises(UnknownName, match=r"GE \(the country\) or US-GA \(the state\)"):
        match_place(catalog, "Georgia")


def test_every_other_name_means_its_own_place(catalog):
    for place in places(catalog).values():
        for name in {place.id, place.name, *place.aliases} - {"Georgia"}:
            assert match_place(catalog, name) is place


@pytest.mark.parametrize(("name", "hint"), [("Califronia", "US-CA"), ("", "such as"), ("x" * 300, "…")])
def test_an_unknown_place_is_refused_with_a_hint(catalog, name, hint):
    with pytest.raises(UnknownName, match=hint):
        match_place(catalog, name)


def test_every_state_and_eu_member_has_a_row_for_every_sector(catalog):
    states = [place.id for place in places(catalog).values() if place.id.startswith("US-")]
    members = [place.id for place in places(catalog).values() if place.in_eu and place.country]
    assert (len(states), len(members)) == (51, 27)
    keys = [(row.location, row.sector) for row in catalog.rows(ElectricityPrice)]
    assert len(keys) == len(set(keys))
    assert {(each, sector) for each in [*states, *members, "US", "EU27"] for sector in SECTORS} <= set(keys)


def test_electricity_rows_are_plausible_dated_and_sourced(catalog):
    for row in catalog.rows(ElectricityPrice):
        assert row.location in places(catalog)
        assert 0.04 < row.price_per_kwh / per_usd(catalog, row.currency) < 0.6, row
        assert row.source
        assert row.date <= catalog.date
        assert row.origin == "catalog" or (row.origin == "estimate" and row.note)


@pytest.mark.parametrize(
    ("place", "sector", "price", "origin"),
    [
        ("US-CA", "residential", 0.3258, "catalog"),
        ("US-TX", "commercial", 0.086, "catalog"),
        ("US-CA", "commercial", 0.2529 * 32.58 / 31.86, "estimate"),
        ("DE", "residential", 0.3618, "catalog"),
        ("DE", "commercial", 0.2714 * 0.2264 / 0.2359, "estimate"),
    ],
)
def test_prices_agree_with_eia_and_eurostat(catalog, place, sector, price, origin):
    row = electricity_price(catalog, place, sector)
    assert (row.price_per_kwh, row.origin) == (pytest.approx(price, abs=5e-5), origin)


def test_a_missing_sector_takes_another_as_an_estimate(catalog):
    row = electricity_price(catalog, "GB", "commercial")
    assert (row.price_per_kwh, row.currency, row.origin) == (0.2632, "GBP", "estimate")
    assert "residential price stands in" in row.note


@pytest.mark.parametrize(
    ("name", "household", "business"),
    [("India", 0.076, 0.122), ("Japan", 0.227, 0.2), ("China", 0.076, 0.109), ("Brazil", 0.166, 0.134)],
)
def test_the_larger_economies_have_both_prices(catalog, name, household, business):
    rows = [electricity_price(catalog, match_place(catalog, name).id, sector) for sector in SECTORS[:2]]
    assert [(row.price_per_kwh, row.currency) for row in rows] == [(household, "USD"), (business, "USD")]


def test_a_province_takes_its_countrys_price_as_an_estimate(catalog):
    row = electricity_price(catalog, "CA-ON", "residential")
    assert (row.location, row.price_per_kwh, row.origin) == ("CA-ON", 0.123, "estimate")
    assert "national price stands in" in row.note


@pytest.mark.parametrize(
    ("place", "rate"),
    [("DE", 0.19), ("FI", 0.255), ("GB", 0.2), ("CH", 0.081), ("JP", 0.1), ("IN", 0.18), ("CA-ON", 0.13)],
)
def test_vat_is_the_standard_rate_as_a_share(catalog, place, rate):
    assert places(catalog)[place].vat_rate == rate


def test_vat_is_sourced_or_unknown_and_the_us_has_none(catalog):
    for place in places(catalog).values():
        assert (place.vat_rate is not None) == bool(place.vat_source) == bool(place.vat_date), place
        assert place.vat_rate is None or (0 < place.vat_rate < 0.3 and place.country != "US"), place
        assert place.vat_rate or not (place.in_eu and place.country), place


def test_a_place_without_prices_has_none(catalog):
    assert electricity_price(catalog, "NA", "residential") is None


def test_carbon_and_circuit_figures_have_sources(catalog):
    for place in places(catalog).values():
        if place.carbon_g_per_kwh is not None:
            assert 0 <= place.carbon_g_per_kwh < 1400
            assert place.carbon_source
            assert place.carbon_date
        assert (place.circuit_w is None) == (not place.circuit_source)
    assert places(catalog)["US-CA"].circuit_w == 120 * 15 * 0.8


def test_rates_are_crossed_through_the_euro(catalog):
    assert per_usd(catalog, "USD") == 1
    assert per_usd(catalog, "eur") == pytest.approx(1 / 1.0939)
    assert per_usd(catalog, "GBP") == pytest.approx(0.83673 / 1.0939)
    assert rate_row(catalog, "EUR").per_eur == 1
    assert all(row.per_eur > 0 and row.source for row in catalog.rows(ExchangeRate))


def test_an_unknown_currency_is_refused_with_the_known_ones(catalog):
    with pytest.raises(UnknownName, match=r"'RUB' has no exchange rate.*EUR, GBP"):
        per_usd(catalog, "RUB")
