"""The rules by which the search picks what an expert would."""

import datetime

import pytest

from pricing.currencies import per_usd
from pricing.rows import HardwarePrice
from pricing.snapshots import Update, publish
from tests.asking import ask, assumed, codes, offer, only_offers, refusal

H100, RTX_4090 = "h100-sxm5-80gb", "rtx-4090"


@pytest.fixture
def days_ago(catalog):
    return lambda days: catalog.date - datetime.timedelta(days)


def test_the_first_question_names_a_machine_an_offer_and_a_day():
    answer = ask(hours_per_week=30, min_vram_gb=24, location="US-CA")
    assert answer["buy"]["vram_gb"] >= 24 <= answer["rent"]["vram_gb"]
    assert answer["buy"]["machine"] == "desktop"
    assert answer["break_even"]["days"] > 0
    assert answer["rent"]["source"]
    assert "US-CA" in next(
        a["source"] for a in answer["assumptions"] if a["field"] == "site.electricity_price"
    )


def test_a_student_is_told_the_best_card_in_reach_and_what_it_lacks():
    answer = ask(hours_per_week=10, budget=500)
    assert answer["buy"]["costs"]["purchase"] <= 500
    (message,) = [each["message"] for each in answer["warnings"] if each["code"] == "budget_limited"]
    assert "not the 24 GB" in message
    assert f"rents {500 / answer['rent']['hourly_price']:,.0f} hours" in message


def test_a_stated_need_does_not_give_way_to_a_budget():
    answer = ask(hours_per_week=10, budget=500, min_vram_gb=24)
    assert (answer["buy"], answer["savings"], answer["verdict"]) == (None, None, "rent")
    assert set(answer["break_even"].values()) == {None}
    assert "nothing_to_buy" in codes(answer)


def test_with_neither_side_the_constraint_is_named():
    assert "Lower workload.min_vram_gb" in refusal(utilization=0.5, min_vram_gb=1000)["workload.min_vram_gb"]


def test_a_lab_keeps_its_eight_gpus_in_one_node():
    answer = ask(utilization=0.6, gpu_count=8, reference_gpu="H100")
    assert "gpu_assumed" in codes(answer)
    for side in (
        answer["buy"],
        *answer["alternatives"]["buy"],
        answer["rent"],
        *answer["alternatives"]["rent"],
    ):
        assert side["gpu_count"] in (8, 16) or side["relative_speed"] >= 1
        assert side["vram_gb"] >= 80
        assert side["relative_speed"] >= 1 / 2
        assert side.get("instance_count", side.get("machine_count")) == -(-side["gpu_count"] // 8)


def test_a_cluster_is_whole_servers_and_a_network():
    one, eight = (ask(utilization=0.8, gpu_count=count, buy_gpu="H200 SXM") for count in (8, 64))
    assert eight["buy"]["machine_count"] == 8
    assert eight["buy"]["costs"]["purchase"] == pytest.approx(8 * (one["buy"]["costs"]["purchase"] + 20_000))
    assert "cluster_quote" in codes(eight) - codes(one)


@pytest.mark.parametrize(
    ("count", "kind"), [(1, "desktop"), (2, "desktop"), (4, "workstation"), (8, "server")]
)
def test_the_machine_grows_with_the_count(count, kind):
    assert ask(utilization=0.5, buy_gpu="4090", gpu_count=count)["buy"]["machine"] == kind


@pytest.mark.parametrize(
    ("count", "kind", "host_price"),
    [(1, "small_server", 6500), (2, "small_server", 9000), (3, "server", 32_000), (8, "server", 52_000)],
)
def test_cards_without_a_fan_get_a_server_of_their_size(count, kind, host_price):
    bought = ask(utilization=0.5, buy_gpu="L4", gpu_price=2000, gpu_count=count)["buy"]
    assert (bought["machine"], bought["costs"]["purchase"]) == (kind, count * 2000 + host_price)


@pytest.mark.parametrize(
    ("vram_gb", "gpu"),
    [(24, RTX_4090), (25, "rtx-6000-ada"), (80, H100), (81, "h200-sxm"), (150, "b200-sxm")],
)
def test_the_reference_follows_the_memory(vram_gb, gpu):
    assert assumed(ask(utilization=0.5, min_vram_gb=vram_gb))["workload.reference_gpu"] == gpu


def test_a_70b_model_at_4_bits_takes_two_24_gb_cards():
    fields = {"utilization": 0.5, "model": "Llama 3.1 70B", "precision": 4, "task": "llm_generation"}
    assert ask(**fields, buy_gpu="3090")["buy"]["gpu_count"] == 2
    assert ask(**fields, buy_gpu="RTX A6000")["buy"]["gpu_count"] == 1
    quick = ask(**fields, min_tokens_per_s=25)
    assert min(quick["buy"]["tokens_per_s"], quick["rent"]["tokens_per_s"]) >= 25


def test_one_gpu_of_an_instance_costs_all_eight():
    answer = ask(utilization=0.5, providers=["aws"], instances=["p5.48xlarge"], regions=["us-east-1"])
    assert (answer["rent"]["hourly_price"], answer["rent"]["gpu_count"]) == (55.04, 8)
    assert any("7 of the 8 GPUs" in each["message"] for each in answer["warnings"])


def test_memory_is_per_gpu_and_as_marketed():
    only_offers(offer("aws", H100, 20, 8), offer("gcp", "l4", 0.7))
    assert ask(utilization=0.5, min_vram_gb=100)["rent"] is None
    assert ask(utilization=0.5, min_vram_gb=24, rent_gpu="L4")["rent"]["hourly_price"] == 0.7


def test_training_rents_whole_nodes_but_inference_need_not():
    only_offers(offer("lambda", H100, 3), offer("aws", H100, 32, 8))
    fields = {"utilization": 0.5, "gpu_count": 8, "reference_gpu": H100}
    assert ask(**fields)["rent"]["hourly_price"] == 32
    assert ask(**fields, task="inference")["rent"]["hourly_price"] == 24
    assert "node_size_unknown" in codes(ask(**fields, providers=["lambda"]))


def test_a_price_far_below_the_median_provider_sets_no_verdict():
    regions = [offer("azure", H100, 12, region=f"r{n}") for n in range(9)]
    only_offers(offer("runpod", H100, 1.5), offer("lambda", H100, 3), offer("nebius", H100, 4), *regions)
    answer = ask(utilization=0.5, rent_gpu=H100)  # the median of 1.5, 3, 4 and 12 is 3.5
    assert answer["rent"]["provider"] == "lambda"
    assert (answer["typical_rent"]["hourly_price"], answer["typical_rent"]["total"]) == (4, 4 * 13_140)
    assert "doubtful_offer" in codes(ask(utilization=0.5, rent_gpu=H100, providers=["runpod"]))


@pytest.mark.parametrize(("age_days", "winner"), [(60, "runpod"), (61, "lambda")])
def test_an_old_price_gives_way_to_a_newer_one(days_ago, age_days, winner):
    only_offers(offer("runpod", H100, 2.5, date=days_ago(age_days)), offer("lambda", H100, 3))
    assert ask(utilization=0.5, rent_gpu=H100)["rent"]["provider"] == winner


def test_a_rare_gpus_stale_price_wins_only_when_named_or_alone(days_ago):
    stale = offer("runpod", "rtx-5090", 0.3, date=days_ago(120))
    only_offers(stale, offer("lambda", RTX_4090, 0.9))
    assert ask(utilization=0.5)["rent"]["gpu"] == RTX_4090
    assert "price_stale" in codes(ask(utilization=0.5, rent_gpu="5090"))
    only_offers(stale)
    assert ask(utilization=0.5)["rent"]["gpu"] == "rtx-5090"


def test_marketplaces_spot_and_amd_count_only_when_asked_for():
    only_offers(
        offer("lambda", H100, 4),
        offer("vast", H100, 3, marketplace=True),
        offer("aws", H100, 2, plan="spot"),
        offer("hotaisle", "mi300x", 0.5),
    )
    fields = {"utilization": 1, "reference_gpu": H100, "max_slowdown": 3, "horizon_months": 1}
    assert ask(**fields)["rent"]["provider"] == "lambda"
    assert ask(**fields, marketplaces=True)["rent"]["provider"] == "vast"
    assert ask(**fields, needs_cuda=False)["rent"]["provider"] == "hotaisle"
    spot = ask(**fields, plans=["spot"])
    assert spot["rent"]["total"] == 1606  # 730 hours and a tenth more, at $2
    assert "spot_interruptions" in codes(spot)


@pytest.mark.parametrize(("utilization", "warned"), [(0.45, False), (0.55, True)])
def test_a_commitment_that_would_be_cheaper_is_pointed_out(utilization, warned):
    only_offers(offer("aws", H100, 4), offer("aws", H100, 2, plan="committed", commitment_months=12))
    assert ("commitment_cheaper" in codes(ask(utilization=utilization, rent_gpu=H100))) == warned


def test_an_outdated_card_is_priced_only_when_named():
    only_offers(offer("aws", "v100-sxm2-32gb", 0.01), offer("lambda", RTX_4090, 0.9))
    assert ask(utilization=0.5, max_slowdown=100)["rent"]["gpu"] == RTX_4090
    assert "outdated_gpu" in codes(ask(utilization=0.5, rent_gpu="V100"))


def test_a_cards_price_is_the_median_of_recent_sales(days_ago):
    seen = [(900, 100, True), (1000, 130, True), (1400, 160, True), (5000, 161, True), (3000, 100, False)]
    rows = [
        HardwarePrice(RTX_4090, "used", price, "Made up", days_ago(age), sold=sold)
        for price, age, sold in seen
    ]
    publish(lambda catalog: Update({HardwarePrice: rows}))
    answer = ask(utilization=0.5, host_price=0)
    assert answer["buy"]["costs"]["purchase"] == 1000
    assert "price_stale" in codes(answer)
    assert ask(utilization=0.5, buy_gpu="3090")["buy"] is None  # a launch price is not a price


def test_amounts_are_converted_not_relabelled(catalog):
    dollars, euros = (ask(utilization=0.5, resale_value=0, currency=code) for code in ("USD", "eur"))
    rate = per_usd(catalog, "EUR")
    assert euros["savings"] == pytest.approx(dollars["savings"] * rate, abs=0.02)
    (noted,) = [each for each in euros["assumptions"] if each["field"] == "exchange_rate"]
    assert (noted["value"], bool(noted["date"])) == (pytest.approx(rate), True)
    assert ask(utilization=0.5, currency="EUR", system_price=1000)["buy"]["costs"]["purchase"] == 1000


@pytest.mark.parametrize(
    ("code", "fields"),
    [
        ("household_circuit", {"buy_gpu": "3090", "gpu_count": 4}),
        ("geforce_in_data_center", {"buy_gpu": "4090", "colocation_per_kw_month": 200}),
        ("passive_cooling", {"buy_gpu": "L40S", "host_price": 1000}),
        ("left_running", {"pattern": "interactive"}),
        ("precision_fallback", {"buy_gpu": "3090", "precision": 4}),
        ("no_cuda", {"rent_gpu": "MI300X"}),
        ("power_limited", {"buy_gpu": "3090", "buy_gpu_count": 4, "circuit_w": 1440}),
    ],
)
def test_a_warning_appears_only_where_it_bears(code, fields):
    assert code in codes(ask(utilization=0.3, **fields))
    assert code not in codes(ask(utilization=0.3))


def test_an_old_catalog_says_how_to_refresh(monkeypatch, days_ago):
    assert "catalog_stale" not in codes(ask(utilization=0.5))
    monkeypatch.setattr("costcalc.inputs.asked.today", lambda: days_ago(-60))
    assert any("costcalc prices refresh" in each["message"] for each in ask(utilization=0.5)["warnings"])


def test_an_earlier_catalog_gives_its_own_figures():
    before = ask(utilization=0.5)
    only_offers(offer("lambda", RTX_4090, 9))
    assert ask(utilization=0.5)["rent"]["hourly_price"] == 9
    assert ask(utilization=0.5, catalog=before["catalog"]["id"]) == before


def test_carbon_is_energy_times_the_grid_and_null_where_unknown():
    fields = {
        "utilization": 1,
        "system_price": 1,
        "power_w": 1000,
        "pue": 1,
        "hourly_price": 1,
        "horizon_months": 12,
    }
    assert ask(**fields, site_carbon_g_per_kwh=250)["buy"]["carbon_kg"] == 2190
    assert (ask(**fields)["buy"]["carbon_kg"], ask(**fields)["rent"]["carbon_kg"]) == (None, None)
    assert (
        ask(**fields, location="Poland")["buy"]["carbon_kg"]
        > 5 * ask(**fields, location="FR")["buy"]["carbon_kg"]
    )
    assert ask(utilization=1, providers=["aws"], regions=["us-east-1"])["rent"]["carbon_kg"] > 0
