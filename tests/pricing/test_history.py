import datetime

import pytest

from pricing import history
from pricing.catalog import BUNDLED_FOLDER
from pricing.gpus import gpu_table
from pricing.history import Rent, rent_history
from pricing.own import effective
from pricing.own.rows import OwnDiscount
from pricing.rows import PLANS, Offer
from pricing.snapshots import Update, publish
from pricing.tables import parse_table

H100 = "h100-sxm5-80gb"
MONDAY = datetime.date(2031, 1, 6)


def day(number):
    return MONDAY + datetime.timedelta(days=number)


def offer(provider, price, number, count=1, **rest):
    plan = "committed" if "commitment_months" in rest else "on_demand"
    return Offer(provider, "x", "", plan, H100, count, price, "Made up", day(number), **rest)


def refreshed(number, *offers):
    return publish(lambda _: Update({Offer: offers}, day(number)))


def recent(catalog, **filters):
    return [point for point in rent_history(catalog, [H100], **filters) if point.date >= MONDAY]


def test_bundled_rows_name_known_gpus_and_providers_and_are_sourced(catalog):
    rents = parse_table(Rent, (BUNDLED_FOLDER / Rent.TABLE).read_bytes())
    assert {rent.gpu for rent in rents} <= set(gpu_table(catalog).by_id)
    assert {rent.provider for rent in rents} <= {"", *(row.id for row in effective.providers(catalog))}
    for rent in rents:
        assert 0.05 < rent.price_per_gpu_hour < 20
        assert rent.plan in PLANS
        assert rent.source


def test_the_quarterly_series_gives_the_published_medians(catalog):
    points = [point for point in rent_history(catalog, [H100]) if point.series == "gpu-price-index"]
    assert [(str(p.date), p.price_per_gpu_hour, p.providers) for p in (points[0], points[-1])] == [
        ("2023-09-30", 3.5, 3),
        ("2026-09-30", 3.85, 8),
    ]
    assert {point.change for point in points} == {None}


def test_one_provider_s_prices_can_be_followed_across_the_series(catalog):
    points = [p for p in rent_history(catalog, [H100], provider="runpod") if not p.marketplace]
    by_date = {(point.series, str(point.date)): point.price_per_gpu_hour for point in points}
    assert by_date["gpurentalprices", "2026-07-19"] == 2.99
    assert by_date["gpurentalprices", "2026-08-22"] == 3.29
    assert [point.date for point in points] == sorted(point.date for point in points)


def test_each_provider_counts_once_and_a_newcomer_is_no_price_change():
    refreshed(0, offer("a", 16, 0, count=8), offer("a", 9, 0), offer("b", 4, 0))
    catalog = refreshed(7, offer("a", 2.2, 7), offer("b", 4.4, 7), offer("c", 10, 7))
    first, second = recent(catalog)
    assert (first.price_per_gpu_hour, first.lowest, first.highest, first.providers) == (3, 2, 4, 2)
    assert (second.price_per_gpu_hour, second.change) == (4.4, pytest.approx(0.1))


def test_old_rows_and_own_prices_make_no_points():
    refreshed(0, offer("a", 2, 0))
    refreshed(14, offer("a", 2, 0), offer("b", 4, 14))
    catalog = publish(lambda _: Update({OwnDiscount: [OwnDiscount("b", "", 0.5)]}))
    assert [(p.date, p.price_per_gpu_hour) for p in recent(catalog)] == [(day(0), 2), (day(14), 4)]


def test_marketplaces_and_terms_are_lines_of_their_own():
    catalog = refreshed(
        0,
        offer("a", 4, 0),
        offer("a", 1, 0, marketplace=True),
        offer("a", 0, 0, commitment_months=12, upfront_price=3 * 8760),
        offer("a", 2, 0, commitment_months=36),
    )
    assert [(p.marketplace, p.price_per_gpu_hour) for p in recent(catalog)] == [(False, 4), (True, 1)]
    committed = recent(catalog, plan="committed")
    assert [(p.commitment_months, p.price_per_gpu_hour) for p in committed] == [(12, 3), (36, 2)]


def test_an_old_catalog_sees_no_later_prices():
    old = refreshed(0, offer("a", 2, 0))
    refreshed(7, offer("a", 3, 7))
    assert [point.price_per_gpu_hour for point in recent(old)] == [2]


def test_one_snapshot_a_week_is_read_and_only_once(monkeypatch):
    written = [refreshed(number, offer("a", 2 + number, number)) for number in (0, 1, 2, 7)]
    read, read_snapshot = [], history.read_snapshot
    monkeypatch.setattr(history, "read_snapshot", lambda path: read.append(path.name) or read_snapshot(path))
    for _ in range(2):
        assert [point.price_per_gpu_hour for point in recent(written[-1])] == [4, 9]
    assert [name for name in read if name.startswith("2031")] == [written[2].id]
