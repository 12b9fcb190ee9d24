"""What each feed's reply means. The expected prices are worked out by hand from `replies.py`."""

import datetime
import json

import pytest

from pricing.feeds.registry import FEEDS
from pricing.rows import ElectricityPrice, ExchangeRate, Offer
from pricing.snapshots import load_catalog
from tests.pricing.feeds import replies
from tests.pricing.feeds.replies import H100, ND96, OLD, SAMPLES
from tests.pricing.feeds.stand_in import Reply

OFFERS = {
    "aws": {("aws", "p5.48xlarge", "us-east-1", "on_demand", H100, 8): 55.04},
    "azure": {
        ("azure", ND96, "eastus", "on_demand", H100, 8): 98.32,
        ("azure", ND96, "eastus", "spot", H100, 8): 18.17,
        ("azure", ND96, "eastus", "committed", H100, 8): 62.92,
    },
    "oci": {("oci", "BM.GPU.H100.8", "", "on_demand", H100, 8): 80},
    "runpod": {
        ("runpod", "1x H100 SXM Secure", "", "on_demand", H100, 1): 4.4,
        ("runpod", "2x H100 SXM Secure", "", "on_demand", H100, 2): 8.8,
    },
    "vast": {
        ("vast", "2x H100 SXM", "", "on_demand", H100, 2): 6,
        ("vast", "2x H100 SXM", "", "spot", H100, 2): 3,
    },
    "lambda": {("lambda", "gpu_8x_h100_sxm5", "", "on_demand", H100, 8): 36.72},
    "verdaterms": {("verda", "2x H100 SXM", "", "committed", H100, 2): 9.2},
    "skypilot": {
        ("gcp", "a3-highgpu-8g", "us-central1", "on_demand", H100, 8): 90,
        ("gcp", "a3-highgpu-8g", "us-central1", "spot", H100, 8): 30,
        ("gcp", "n1-standard-8 + 1x T4", "us-central1", "on_demand", "t4", 1): 0.54,
        ("nebius", "gpu-h100-sxm_8gpu", "eu-north1", "on_demand", H100, 8): 24,
        ("nebius", "gpu-h100-sxm_8gpu", "eu-north1", "spot", H100, 8): 10,
        ("verda", "1H100.80S.32V", "FIN-02", "spot", H100, 1): 1.5,
        ("aws", "p5.48xlarge", "us-east-1", "spot", H100, 8): 25,
        ("lambda", "gpu_8x_h100_sxm5", "", "on_demand", H100, 8): 34,
    },
    "gpurentalprices": {
        ("voltagepark", "8x H100 SXM", "", "on_demand", H100, 8): 20,
        ("tensordock", "1x H100 SXM", "", "on_demand", H100, 1): 2.25,
    },
}


def fresh():
    return [offer for offer in load_catalog().rows(Offer) if offer.date > OLD]


def fresh_prices():
    return {
        (o.provider, o.instance, o.region, o.plan, o.gpu, o.gpu_count): round(o.hourly_price, 2)
        for o in fresh()
    }


def electricity(feed):
    rows = load_catalog().rows(ElectricityPrice)
    return {(row.location, row.sector): (row.price_per_kwh, row.period) for row in rows if row.feed == feed}


def test_every_feed_has_a_sample():
    assert {feed.label for feed in FEEDS.values()} == set(SAMPLES)


@pytest.mark.parametrize("name", OFFERS)
def test_a_reply_gives_exactly_these_offers(refresh, name):
    assert refresh(**{name: SAMPLES[name].good}).exit_code == 0
    assert fresh_prices() == OFFERS[name]
    for offer in fresh():
        assert offer.feed == name
        assert offer.source.startswith(FEEDS[name].source)
        assert offer.marketplace == (offer.provider in ("vast", "tensordock"))
        assert offer.commitment_months == (12 if offer.plan == "committed" else 0)


@pytest.mark.parametrize("price", ["", "0.0000000000", "N/A", None])
def test_an_offer_without_a_price_is_left_out(refresh, price):
    result = refresh(aws=replies.aws(("p5.48xlarge", "55.04"), ("p5.4xlarge", price)))
    assert fresh_prices() == OFFERS["aws"]
    assert "1 left out: no price" in result.stdout


def test_a_share_of_a_gpu_is_left_out_and_named(refresh):
    result = refresh(aws=SAMPLES["aws"].good, azure=SAMPLES["azure"].good)
    assert "aws: 1 left out: unknown or shared GPU ('g6f.large')" in result.stdout
    assert "azure: 1 left out: unknown or shared GPU ('Standard_NV6ads_A10_v5')" in result.stdout


@pytest.mark.parametrize(
    ("name", "memory_gb"), [("NVIDIA H150", 80), ("NVIDIA L40X", 48), ("NVIDIA H100", 80), ("RTX 4090", 48)]
)
def test_an_unknown_gpu_is_reported_and_not_matched_to_a_similar_one(refresh, name, memory_gb):
    known = SAMPLES["runpod"].good["data"]["gpuTypes"]
    result = refresh(runpod=replies.runpod(*known, replies.runpod_type(name, memory_gb, 1.0)))
    assert result.exit_code == 0
    assert f"1 left out: unknown GPU ('{name}')" in result.stdout
    assert fresh_prices() == OFFERS["runpod"]


def test_a_few_unreadable_rows_are_counted_and_cost_only_themselves(refresh):
    items = SAMPLES["azure"].good["Items"]
    result = refresh(azure=replies.azure(*items, replies.azure_item("cheap", armRegionName="westus")))
    assert result.exit_code == 0
    assert "1 not understood: the field retailPrice is not a number" in result.stdout
    assert fresh_prices() == OFFERS["azure"]


@pytest.mark.parametrize(
    "change", [{"currencyCode": "EUR"}, {"unitOfMeasure": "1 Month"}, {"armRegionName": ""}]
)
def test_azure_refuses_other_units_and_rows_without_a_region(refresh, change):
    assert "cannot be understood" in refresh(azure=replies.azure(replies.azure_item(98, **change))).stderr
    assert not fresh()


def test_azures_three_year_reservation_is_spread_over_three_years(refresh):
    refresh(azure=replies.azure(replies.azure_item(1_051_200, type="Reservation", reservationTerm="3 Years")))
    assert [(offer.commitment_months, offer.hourly_price) for offer in fresh()] == [(36, 40)]


@pytest.mark.parametrize("region", ["westus", "eastus"], ids=["in the reply", "in the catalog"])
def test_azures_spot_meter_at_the_on_demand_price_is_no_offer(refresh, region):
    spot = replies.azure_item(100, "ND96isrH100v5 Spot", armRegionName=region)
    refresh(azure=replies.azure(replies.azure_item(100, armRegionName="westus"), spot))
    assert [offer.plan for offer in fresh()] == ["on_demand"]


def test_aws_is_read_region_by_region_and_a_missing_region_is_no_failure(refresh):
    def page(request):
        location = request.path.split("/")[-3]
        price = {"US East (N. Virginia)": "55", "EU (London)": "70"}.get(location)
        rows = {"row": {"Instance Type": "p5.48xlarge", "price": price}}
        return {"regions": {location: rows}} if price else Reply(status=404)

    result = refresh(aws=page)
    assert result.exit_code == 0
    assert {offer.region: offer.hourly_price for offer in fresh()} == {"us-east-1": 55, "eu-west-2": 70}
    assert "us-east-2: not found" in result.stdout


def test_runpod_with_a_key_is_read_from_its_rest_api(refresh, serve, monkeypatch):
    monkeypatch.setenv("RUNPOD_API_KEY", "runpod-secret")
    server = serve(replies.RUNPOD_REST)
    assert refresh(runpod=server).exit_code == 0
    [request] = server.requests
    assert (request.path, request.headers["Authorization"]) == ("/v2/catalog/gpus", "Bearer runpod-secret")
    assert {(o.gpu_count, o.marketplace): o.hourly_price for o in fresh()} == {
        (1, False): 4.2,
        (2, False): 8.4,
        (1, True): 3,
    }


def test_runpods_graphql_error_points_to_its_successor(refresh):
    assert "set RUNPOD_API_KEY" in refresh(runpod={"errors": [{"message": "Gone"}], "data": None}).stderr


def test_vast_is_asked_for_verified_hosts_and_tells_a100s_apart_by_memory(refresh, serve):
    listings = [
        replies.vast_listing(price, gpu_name="A100 SXM4", gpu_ram=mib, min_bid=9)
        for price, mib in ((1.5, 40960), (2.5, 81920))
    ]
    server = serve({"offers": listings, "truncated": True})
    assert "medians of the first 2 listings" in refresh(vast=server).stdout
    assert {(o.gpu, o.plan): o.hourly_price for o in fresh()} == {
        ("a100-sxm4-40gb", "on_demand"): 1.5,
        ("a100-sxm4-80gb", "on_demand"): 2.5,
    }
    assert all(json.loads(each.body)["verified"] == {"eq": True} for each in server.requests)


def test_a_new_lambda_type_is_known_by_its_description(refresh):
    refresh(**{"lambda": replies.lambda_types((2, "gpu_2x_new", "A100 (80 GB SXM4)", 500))})
    assert fresh_prices() == {("lambda", "gpu_2x_new", "", "on_demand", "a100-sxm4-80gb", 2): 5}


def test_google_prices_that_lack_a_part_are_held_back_on_every_plan(refresh):
    short = replies.VMS["gcp"].replace("a,80,26", "a,33,9") + "a3-highgpu-1g,,,us-central1,a,1,0.5\n"
    result = refresh(gcp=short + ",H100,1,us-central1,a,4,1\n")
    assert [offer.gpu for offer in fresh()] == ["t4"]
    assert "a3-highgpu-8g at $43 against $88.00" in result.stdout


@pytest.mark.parametrize("cloud", ["gcp", "lambda"])
def test_one_clouds_file_is_not_taken_for_anothers(refresh, cloud):
    assert refresh(skypilot=replies.VMS[cloud]).exit_code == 1
    assert {offer.provider for offer in fresh()} == {cloud}


def test_one_broken_skypilot_file_costs_only_its_own_cloud(refresh):
    result = refresh(skypilot=lambda ask: "<html>" if "/gcp/" in ask.path else replies.skypilot(ask))
    assert "skypilot (in part)" in result.stderr
    assert {offer.provider for offer in fresh()} == {"nebius", "verda", "aws", "lambda"}


def test_rows_that_gpurentalprices_carried_forward_keep_their_own_date(refresh):
    reply = replies.rentals(
        replies.rental("together", "h100", 4),
        replies.rental("voltagepark", "h100", 3),
        replies.rental("newcloud", "h100-sxm", 3),
        together={"last_verified": "2026-03-05T06:00:00Z", "stale": True},
    )
    assert "unknown provider ('newcloud')" in refresh(gpurentalprices=reply).stdout
    assert {offer.provider: offer.date.day for offer in fresh()} == {"together": 5, "voltagepark": 19}


def test_eurostat_gives_each_countrys_newest_half_year(refresh):
    assert refresh(eurostat=replies.eurostat).exit_code == 0
    assert electricity("eurostat") == {
        ("DE", "residential"): (0.39, "2025-S2"),
        ("DE", "commercial"): (0.27, "2025-S2"),
        ("DE", "industrial"): (0.22, "2025-S2"),
        **{("GR", sector): (0.21, "2025-S1") for sector in ("residential", "commercial", "industrial")},
    }


def test_household_prices_are_never_taken_for_commercial_ones(refresh):
    result = refresh(eurostat=replies.eurostat_table("KWH2500-4999", "I_TAX", {"1": 0.39}))
    assert result.exit_code == 0
    assert electricity("eurostat") == {
        ("DE", "residential"): (0.39, "2025-S2"),
        ("DE", "commercial"): (0.25, "2024"),
    }


def test_names_from_a_reply_are_quoted_short_and_printable(refresh):
    table = SAMPLES["eurostat"].empty | {"id": ["\ud800\r" + "9" * 5000]}
    message = refresh(eurostat=table).stderr
    assert "the field ??999" in message
    assert "9" * 300 not in message


def test_eia_gives_the_mean_of_the_last_twelve_months_from_all_pages(refresh, serve):
    months = [replies.eia_month(f"2025-{month:02}", str(20 + month)) for month in range(12, 0, -1)]
    months += [replies.eia_month("2024-12", "99"), replies.eia_month("2024-11", None)]

    def page(request):
        offset = int(request.query["offset"][0])
        return replies.eia(*months[offset : offset + 5], total=len(months))

    server = serve(page)
    assert "seasonal" not in refresh(eia=server).stdout
    assert [each.query["offset"] for each in server.requests] == [["0"], ["5"], ["10"]]
    assert electricity("eia") == {("US-CA", "commercial"): (0.265, "2025-01/2025-12")}


def test_eia_says_when_a_mean_covers_less_than_a_year(refresh):
    assert "1 prices are means of fewer than 12 months" in refresh(eia=SAMPLES["eia"].good).stdout


def test_ecb_renews_the_rates_that_it_lists_and_keeps_the_others(refresh):
    refresh(ecb=SAMPLES["ecb"].good)
    day = datetime.date(2026, 3, 19)
    assert {row.currency: (row.per_eur, row.date) for row in load_catalog().rows(ExchangeRate)} == {
        "USD": (1.085, day),
        "GBP": (0.85, day),
        "EUR": (1, day),
        "CHF": (0.9, OLD),
    }


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        (replies.ecb("2031-01-01", USD=1.1), "lies in the future"),
        (replies.ecb(GBP=0.85), "no rate for the US dollar"),
        (replies.ecb(USD=110, GBP=0.85), "USD at 110 a euro is implausible"),
        ('<!DOCTYPE x [<!ENTITY a "1.1">]>' + replies.ecb(USD="&a;"), "not the XML file"),
    ],
)
def test_unsound_exchange_rates_change_nothing(refresh, before, reply, why):
    assert why in refresh(ecb=reply).stderr
    assert load_catalog().id == before.id
