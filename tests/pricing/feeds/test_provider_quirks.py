"""Where a provider's list does not mean what it seems to: stock, caps, dates and plans that are gone."""

import dataclasses
import datetime
import json

import pytest

from pricing.rows import Offer
from pricing.snapshots import Update, load_catalog, publish
from tests.pricing.feeds import replies
from tests.pricing.feeds.replies import H100, OLD, SAMPLES, TODAY, old_offer, rental, rentals

TOMORROW = TODAY + datetime.timedelta(days=1)
OTHER = rental("voltagepark", "h100", 3)


def also_known(*offers):
    publish(lambda newest: Update({Offer: [*newest.rows(Offer), *offers]}, OLD))


def held(provider):
    rows = load_catalog().rows(Offer)
    return sorted((o.plan, o.gpu_count, o.hourly_price) for o in rows if o.provider == provider)


def test_a_row_out_of_stock_is_no_offer_and_takes_the_earlier_one_with_it(refresh):
    gone = [
        rental(name, "h100-sxm", 2, availability="out-of-stock") for name in ("crusoe", "vultr", "runpod")
    ]
    result = refresh(gpurentalprices=rentals(OTHER, *gone))
    assert "3 left out: out of stock ('crusoe', 'runpod', 'vultr')" in result.stdout
    assert held("crusoe") == held("vultr") == []
    assert held("runpod") == [("on_demand", 1, 4)]  # from its own feed


@pytest.mark.parametrize("stock", ["in-stock", "not-reported"])
def test_a_cheaper_site_without_stock_does_not_set_the_price(refresh, stock):
    sites = (
        rental("together", "h100", 2, availability="out-of-stock"),
        rental("together", "h100", 4, availability=stock),
    )
    refresh(gpurentalprices=rentals(*sites))
    assert held("together") == [("on_demand", 1, 4)]


def test_old_news_of_no_stock_removes_nothing(refresh):
    stale = rental("crusoe", "h100", 2, availability="out-of-stock", fetched_at="2026-01-01")
    refresh(gpurentalprices=rentals(OTHER, stale))
    assert held("crusoe") == [("on_demand", 1, 4.5)]


@pytest.mark.parametrize("kind", ["reserved", "auction"])
def test_a_row_of_another_kind_does_not_stop_removals(refresh, kind):
    rows = [rental("together", "h100", 4, min_gpus=count) for count in (1, 2, 3, 4, 8)]
    refresh(gpurentalprices=rentals(*rows))
    result = refresh(gpurentalprices=rentals(*rows[:4], rental("hyperstack", "h100", 2, kind=kind)))
    assert "not understood" not in result.stdout
    assert [count for _, count, _ in held("together")] == [1, 2, 3, 4]
    assert held("hyperstack") == []


def test_a_marketplaces_machines_give_their_median(refresh):
    machines = [rental("lium", "h100-sxm", price, kind="marketplace", min_gpus=1) for price in (1, 2, 6)]
    assert refresh(gpurentalprices=rentals(*machines)).exit_code == 0
    assert held("lium") == [("on_demand", 1, 2)]


def test_salads_prices_are_spot_and_replace_those_once_taken_as_firm(refresh):
    also_known(old_offer("salad", "1x H100 SXM", "", 1, 1.0, feed="gpurentalprices", marketplace=True))
    refresh(gpurentalprices=rentals(rental("salad", "h100-sxm", 1.2, kind="community")))
    assert held("salad") == [("spot", 1, 1.2)]


def test_runpods_spot_offers_go_and_do_not_come_back_second_hand(refresh):
    also_known(old_offer("runpod", "1x H100 SXM Secure", "", 1, 2.0, "spot"))
    result = refresh(
        runpod=SAMPLES["runpod"].good,
        gpurentalprices=rentals(OTHER, rental("runpod", "h100-sxm", 2, kind="spot")),
    )
    assert result.exit_code == 0
    assert held("runpod") == [("on_demand", 1, 4.4), ("on_demand", 2, 8.8)]


def test_the_bundled_offers_hold_none_of_these(catalog):
    plans = {(offer.provider, offer.plan) for offer in catalog.rows(Offer)}
    assert ("salad", "spot") in plans
    assert not plans & {
        ("salad", "on_demand"),
        ("runpod", "spot"),
        ("vultr", "spot"),
        ("latitude", "on_demand"),
    }


def verda_stock(*counts):
    return replies.vms(*(f"{count}H100,H100,{count},FIN-02,,{4 * count}," for count in counts))


@pytest.mark.parametrize("in_stock", [(1, 2, 3, 4, 5), (1,)])
def test_a_verda_machine_that_is_sold_out_today_stays(refresh, in_stock):
    refresh(verda=verda_stock(1, 2, 3, 4, 5, 8))
    assert refresh(verda=verda_stock(*in_stock), today=TOMORROW).exit_code == 0
    assert [count for _, count, _ in held("verda")] == [1, 2, 3, 4, 5, 8]


def test_verdas_stock_does_not_push_out_other_sizes_from_another_list(refresh):
    refresh(verda=verda_stock(1), gpurentalprices=rentals(rental("datacrunch", "h100", 4, min_gpus=8)))
    assert held("verda") == [("on_demand", 1, 4), ("on_demand", 8, 32)]


def vast_market(count, most=64):
    """Listings at $2.00, $2.01 and so on, of which a reply holds only so many."""
    listings = [replies.vast_listing(2 + at / 100, id=at, min_bid=None) for at in range(count)]

    def answer(request):
        query = json.loads(request.body)
        assert query["order"] == [["dph_total", "asc"]]
        wanted = [row for row in listings if row["gpu_name"] in query["gpu_name"]["in"]]
        rows = [
            row | {"score": len(request.body)}
            for row in wanted
            if row["dph_total"] >= query["dph_total"]["gte"]
        ]
        other = [replies.vast_listing(0.8, gpu_name="RTX 4090", gpu_ram=24564, min_bid=None)]
        return {"offers": other if query["gpu_name"]["in"] == ["RTX 4090"] else rows[:most]}

    return answer


def test_vast_is_read_past_its_64_listings_and_each_counts_once(refresh):
    assert refresh(vast=vast_market(201)).exit_code == 0
    [offer] = [o for o in load_catalog().rows(Offer) if (o.provider, o.gpu, o.date) == ("vast", H100, TODAY)]
    assert (offer.hourly_price, offer.note) == (3, "Median of 201 verified listings.")


def test_vast_gets_its_key_if_there_is_one(refresh, serve, monkeypatch):
    monkeypatch.setenv("VAST_API_KEY", "vast-secret")
    server = serve(vast_market(201, most=500))
    refresh(vast=server)
    assert [each.headers["Authorization"] for each in server.requests] == ["Bearer vast-secret"] * 9
    assert ("on_demand", 2, 3) in held("vast")


def test_a_vast_gpu_that_cannot_be_read_to_its_end_keeps_its_old_price(refresh):
    result = refresh(vast=vast_market(2000))
    assert result.exit_code == 0
    assert "too many listings to read in time; set VAST_API_KEY" in result.stdout
    assert held("vast") == [("on_demand", 1, 3.5), ("on_demand", 2, 0.8)]


def test_a_vast_reply_that_stays_at_its_first_64_says_so_and_removes_nothing(refresh):
    result = refresh(vast={"offers": [replies.vast_listing(6, id=at, min_bid=None) for at in range(64)]})
    assert "medians of the first 64 listings" in result.stdout
    assert held("vast") == [("on_demand", 1, 3.5), ("on_demand", 2, 6)]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("end", ["2026-02-28T23:59:00Z", None])
def test_of_an_azure_meters_prices_the_one_in_force_counts(refresh, order, end):
    dated = [
        (15, "2026-02-01T00:00:00Z", end),
        (25, "2026-03-01T00:00:00Z", "2026-03-20T23:59:00Z"),
        (12, "2026-03-21T00:00:00Z", None),
    ]
    items = [
        replies.azure_item(price, "ND96 Spot", effectiveStartDate=start, effectiveEndDate=end)
        for price, start, end in dated[::order]
    ]
    assert refresh(azure=replies.azure(*items)).exit_code == 0
    assert ("spot", 8, 25) in held("azure")


@pytest.mark.parametrize(("listed", "taken"), [(64.44, []), (90.216, []), (128.88, [128.88])])
def test_googles_b200_machine_is_priced_by_its_gpus_alone(refresh, listed, taken):
    year = old_offer("gcp", "a4-highgpu-8g", "us-central1", 8, 88.93, "committed", commitment_months=12)
    also_known(dataclasses.replace(year, gpu="b200-sxm"))
    refresh(gcp=replies.vms("a4-highgpu-8g,,,us-east1,b,0.0,0.0", f",B200,8,us-east1,b,{listed},34.2"))
    fresh = [offer for offer in load_catalog().rows(Offer) if offer.date == TODAY]
    assert [o.hourly_price for o in fresh if o.plan == "spot"] == [34.2]
    assert [o.hourly_price for o in fresh if o.plan == "on_demand"] == taken


def test_another_google_host_at_no_price_is_still_a_missing_price(refresh):
    refresh(gcp=replies.VMS["gcp"].replace("a,10,4", "a,0.0,0.0"))
    assert held("gcp") == [("on_demand", 1, 0.54), ("on_demand", 8, 88)]
