"""Which rows of a reply are believed, and what becomes of the catalog's."""

import datetime

import pytest

import costcalc
from pricing.feeds.feed import offer_key
from pricing.offers import offer_table
from pricing.own import effective
from pricing.own.prices import import_prices
from pricing.own.rows import OwnDiscount, OwnOffer
from pricing.rows import ElectricityPrice, Offer
from pricing.snapshots import Update, load_catalog, publish
from tests.pricing.feeds import replies
from tests.pricing.feeds.replies import H100, OLD, SAMPLES, TODAY

TOMORROW = TODAY + datetime.timedelta(days=1)
NEXT_YEAR = TODAY.replace(2027)


def offers(provider):
    return [offer for offer in load_catalog().rows(Offer) if offer.provider == provider]


def by_plan(provider):
    return {offer.plan: (offer.hourly_price, offer.date) for offer in offers(provider)}


def regions(*prices):
    items = (replies.azure_item(price, armRegionName=f"region{at}") for at, price in enumerate(prices))
    return replies.azure(*items)


def good(*names):
    return {name: SAMPLES[name].good for name in names}


def test_a_plan_absent_from_a_sound_reply_keeps_its_rows_and_is_no_failure(refresh):
    result = refresh(azure=replies.azure(replies.azure_item(98)))
    assert result.exit_code == 0
    assert by_plan("azure") == {"on_demand": (98, TODAY), "spot": (20, OLD), "committed": (60, OLD)}
    assert "azure: spot: not in the reply, so 1 offers keep their old date" in result.stdout


def test_a_plan_with_wild_prices_fails_alone(refresh):
    result = refresh(azure=replies.azure(replies.azure_item(9800), replies.azure_item(25, "ND96 Spot")))
    assert result.exit_code == 1
    assert by_plan("azure") == {"on_demand": (100, OLD), "spot": (25, TODAY), "committed": (60, OLD)}
    assert "azure: on_demand: 1 of 1 prices are implausible" in result.stderr
    assert "--accept azure" in result.stderr


@pytest.mark.parametrize(
    ("price", "believed"), [(1, False), (33, False), (34, True), (299, True), (301, False)]
)
def test_a_list_price_may_move_by_a_factor_of_three(refresh, before, price, believed):
    refresh(azure=replies.azure(replies.azure_item(price)))
    assert (load_catalog().id != before.id) == believed


def test_a_new_providers_prices_are_judged_by_its_peers(refresh):
    assert "implausible" in refresh(nebius=replies.vms("node,H100,1,eu-north1,,295,")).stderr
    assert not offers("nebius")


def test_one_wild_price_among_many_is_held_back_alone(refresh):
    result = refresh(azure=regions(*[100] * 10, 0.98))
    assert result.exit_code == 0
    assert "1 held back as implausible" in result.stdout
    assert [offer.hourly_price for offer in offers("azure") if offer.date == TODAY] == [100] * 10


def test_accept_believes_a_surprising_price_but_not_an_impossible_one(refresh):
    assert refresh("--accept", "azure", azure=replies.azure(replies.azure_item(20))).exit_code == 0
    assert refresh("--accept", "azure", azure=replies.azure(replies.azure_item(551221))).exit_code == 1
    assert by_plan("azure")["on_demand"] == (20, TODAY)


def test_a_reply_with_under_half_the_rows_of_the_last_fails(refresh):
    refresh(azure=regions(*[100] * 10))
    last_good = load_catalog()
    result = refresh(azure=regions(*[90] * 4), today=TOMORROW)
    assert "implausibly few rows (4 where the last reply had 10)" in result.stderr
    assert load_catalog().id == last_good.id


def test_a_first_reply_must_show_a_fair_part_of_the_providers_gpus(refresh, catalog):
    publish(lambda newest: Update({Offer: catalog.rows(Offer)}, catalog.date))
    result = refresh(azure=regions(98), today=catalog.date)
    assert "azure: on_demand: implausibly few rows (1 of" in result.stderr
    assert load_catalog().rows(Offer) == catalog.rows(Offer)


def test_bundled_offers_have_distinct_keys_so_that_a_merge_loses_none(catalog):
    assert len(set(map(offer_key, catalog.rows(Offer)))) == len(catalog.rows(Offer))


AWS_TYPES = [(f"g5.{size}xlarge", "2") for size in ("", 2, 4, 8, 16)]


@pytest.mark.parametrize(("listed", "left"), [(4, 4), (3, 5)])
def test_only_a_reply_that_looks_complete_withdraws_offers(refresh, listed, left):
    refresh(aws=replies.aws(("p5.48xlarge", "55"), *AWS_TYPES))
    refresh(aws=replies.aws(("p5.48xlarge", "55"), *AWS_TYPES[:listed]), today=TOMORROW)
    assert sum(offer.instance.startswith("g5.") for offer in offers("aws")) == left


def test_a_second_hand_list_does_not_withdraw_what_it_never_listed(refresh):
    refresh(gcp=replies.vms("n1-standard-8,,,us-central1,a,0.19,", ",T4,1,us-central1,a,0.35,"))
    assert {offer.gpu: offer.date for offer in offers("gcp")} == {H100: OLD, "t4": TODAY}


def test_an_older_cheaper_price_for_the_same_gpu_does_not_outlive_a_rise(refresh):
    refresh(gpurentalprices=replies.rentals(replies.rental("crusoe", "h100", 5, min_gpus=8)))
    assert [(offer.gpu_count, offer.hourly_price) for offer in offers("crusoe")] == [(8, 40)]


@pytest.mark.parametrize("order", [("lambda", "skypilot"), ("skypilot", "lambda")])
def test_on_one_day_a_providers_own_feed_outranks_a_second_hand_one(refresh, order):
    for name in order:
        refresh(**good(name))
    assert by_plan("lambda") == {"on_demand": (36.72, TODAY)}


def test_an_old_reply_does_not_replace_newer_rows(refresh, before):
    stale = replies.rentals(replies.rental("crusoe", "h100", 3, fetched_at="2026-01-01"))
    result = refresh(
        gpurentalprices=stale,
        ecb=replies.ecb("2023-04-18", USD=1.09),
        eia=replies.eia(replies.eia_month("2024-01", "20")),
    )
    assert (result.exit_code, result.stdout.count("not needed")) == (0, 3)
    assert load_catalog().id == before.id


def test_electricity_in_the_wrong_unit_is_refused(refresh, before):
    assert "implausible" in refresh(eia=replies.eia(replies.eia_month("2025-12", "0.25"))).stderr
    assert load_catalog().rows(ElectricityPrice) == before.rows(ElectricityPrice)


def test_the_other_feeds_update_when_one_fails(refresh):
    assert refresh(aws=SAMPLES["aws"].empty, **good("oci")).exit_code == 1
    assert by_plan("aws") == {"on_demand": (60, OLD)}
    assert by_plan("oci") == {"on_demand": (80, TODAY)}
    assert load_catalog().date == TODAY


def test_without_new_cloud_prices_the_catalog_keeps_its_date(refresh, before):
    refresh(aws=SAMPLES["aws"].empty, **good("ecb", "eia", "eurostat"), today=NEXT_YEAR)
    assert load_catalog().id != before.id
    assert load_catalog().date == OLD


def test_one_fresh_feed_does_not_push_every_other_provider_out_of_the_search(refresh):
    for today in (NEXT_YEAR, NEXT_YEAR.replace(month=9)):
        result = refresh(**good("oci"), today=today)
        assert by_plan("oci") == {"on_demand": (80, today)}
        assert load_catalog().date == datetime.date(2026, 4, 30)  # 60 days after the others' prices
        assert not [doubt for doubt in offer_table(load_catalog()).doubts if "older" in (doubt or "")]
        assert "Refresh the other feeds too" in result.stdout


def test_five_fresh_clouds_make_the_catalog_fresh(refresh):
    result = refresh(**good("aws", "azure", "oci", "runpod", "lambda"), today=NEXT_YEAR)
    assert load_catalog().date == NEXT_YEAR
    assert "Refresh the other feeds too" not in result.stdout


def test_own_prices_survive_and_discounts_follow_the_new_list_price(refresh):
    quote = OwnOffer("aws", "p5.48xlarge", "us-east-1", "on_demand", H100, 8, 40.0)
    import_prices([quote, OwnDiscount(provider="oci", plan="", discount=0.25)], OLD)
    refresh(**good("aws", "oci"))
    paid = {offer.provider: offer.hourly_price for offer in effective.offers(load_catalog())}
    assert (paid["aws"], paid["oci"]) == (40, 60)


QUESTION = {
    "workload": {"utilization": 0.5, "gpu_count": 8, "reference_gpu": H100},
    "rent": {"providers": ["oci"]},
    "site": {"electricity_price": 0.2},
}


def test_last_months_request_with_last_months_catalog_gives_last_months_figures(refresh, before):
    earlier = costcalc.compare(QUESTION)
    refresh(**good("oci"))
    assert (earlier["rent"]["hourly_price"], costcalc.compare(QUESTION)["rent"]["hourly_price"]) == (72, 80)
    assert costcalc.compare(QUESTION | {"catalog": before.id}) == earlier


def test_a_catalog_of_sixty_days_warns_until_cloud_prices_are_refreshed(refresh, monkeypatch):
    today = OLD + datetime.timedelta(days=60)
    monkeypatch.setattr("costcalc.inputs.asked.today", lambda: today)

    def warnings():
        return {each["code"]: each["message"] for each in costcalc.compare(QUESTION)["warnings"]}

    refresh(oci=SAMPLES["oci"].empty, **good("ecb"), today=today)
    assert "costcalc prices refresh" in warnings()["catalog_stale"]
    refresh(**good("oci"), today=today)
    assert "catalog_stale" not in warnings()
