"""Costs that one side would escape, and what a summary must say of a verdict that may not hold."""

import re

import pytest

import costcalc
from pricing.api_prices import api_offers
from tests.asking import ask, assumed, codes, offer, only_offers
from tests.questions.test_buyers import H100, NODE, message, only_cards
from tests.questions.test_rivals import CHAT, dollars, without_default
from tests.questions.test_search_properties import answerable

SEPARATE = {"utilization": 0.6, "task": "inference", "reference_gpu": "RTX A6000"}
SERVER = {"owned_gpu": "V100", "owned_gpu_count": 4, "sale_price": 1500}


def upgrade(owned, **groups):
    return costcalc.upgrade({"workload": {"utilization": 0.6}, "upgrade": owned, **groups})


def test_an_upgrade_that_saves_a_racks_assumed_costs_leads_with_the_figure_without():
    answer = upgrade(SERVER)
    theirs = assumed(answer)
    alike = upgrade(
        SERVER
        | {"owned_upkeep_per_year": theirs["buy.upkeep_per_year"]}
        | {f"owned_{name}": theirs[f"site.{name}"] for name in ("pue", "colocation_per_kw_month")}
    )
    lead = answer["summary"].partition(". ")[0]
    assert f"adds ${answer['savings'] - alike['savings']:,.0f} in upkeep" in lead
    assert f"${abs(alike['savings']):,.0f}" in lead.partition("without that")[2]
    assert "unlike_housing" not in codes(alike)


def test_an_upgrade_into_a_rack_says_so_too_and_one_within_a_pc_does_not():
    pc = {"owned_gpu": "3090", "owned_gpu_count": 2}
    assert upgrade(pc, buy={"gpu": "L40S"})["summary"].startswith("The replacement is taken to be a server")
    assert "unlike_housing" not in codes(upgrade(pc, buy={"gpu": "4090"}))


def test_one_job_on_modules_rents_pcie_cards_only_where_one_machine_keeps_up(catalog):
    pcie = "rtx-pro-6000-server"  # a little over half as fast
    only_offers(offer("a", pcie, 8, 8), offer("a", H100, 30, 8))
    assert ask(utilization=0.4, **NODE)["rent"]["gpu"] == pcie
    assert ask(utilization=0.7, **NODE)["rent"]["gpu"] == H100
    assert ask(utilization=0.7, **NODE, gpus_per_job=1)["rent"]["gpu"] == pcie
    assert ask(utilization=0.7, **NODE, rent_gpu=pcie)["rent"]["gpu"] == pcie
    without_default(catalog, "rule.one_job_one_rental")
    assert ask(utilization=0.7, **NODE)["rent"]["gpu"] == pcie


@pytest.mark.parametrize(
    ("credits", "expiry", "months"), [(146_000, 12, 5), (146_000, 3, 3), (29_200, 12, 0)]
)
def test_credits_that_last_are_spent_before_buying(credits, expiry, months):
    question = {"utilization": 0.5, "hourly_price": 80, **NODE}  # 29,200 a month
    summary = ask(**question, credits=credits, credits_months=expiry)["summary"]
    assert summary.startswith("Buy, but spend the credits first:" if months else "Buy:")
    assert (f"pay for about {months} months" in summary) == bool(months)


def test_a_dear_provider_is_set_against_the_median_without_its_credits():
    only_offers(*(offer(name, H100, price, 8) for name, price in (("aws", 80), ("gcp", 20), ("c", 16))))
    answer = ask(utilization=0.5, **NODE, providers=["aws"], credits=10_000)
    assert answer["typical_rent"]["total"] == 20 * 365 * 36
    assert "AWS asks 4.0 times the median provider's $20.00 an hour" in answer["summary"]
    assert "provider_dear" not in codes(ask(utilization=0.5, **NODE, providers=["gcp"]))


def test_power_beyond_a_room_bears_its_costs(catalog):
    only_cards(catalog, ("rtx-a6000", 4000, 99, 0))
    few, many = (ask(**SEPARATE, gpu_count=count) for count in (12, 64))
    assert (few["buy"]["costs"]["colocation"], many["buy"]["machine"]) == (0, "workstation")
    beyond_kw = many["buy"]["power_w"] / 1000 - 6
    assert many["buy"]["costs"]["colocation"] == pytest.approx(beyond_kw * 60 * 36, rel=1e-3)
    assert assumed(many)["site.pue"] == pytest.approx(1 + 0.33 * beyond_kw / (beyond_kw + 6), abs=1e-3)
    without_default(catalog, "room.colocation")
    assert ask(**SEPARATE, gpu_count=64)["buy"]["costs"]["colocation"] == 0


def test_the_warning_of_a_room_asks_only_for_what_is_missing():
    question = {**SEPARATE, "gpu_count": 12, "colocation_per_kw_month": 100}
    said = message(ask(**question), "several_machines")
    assert said.startswith("No cooling is counted")
    assert "colocation" not in said
    assert "several_machines" not in codes(ask(**question, pue=1.5))


@pytest.mark.parametrize(("count", "listings", "is_rough"), [(24, 2, False), (64, 15, True), (64, 16, False)])
def test_a_few_used_listings_are_a_rough_guide_to_dozens(catalog, count, listings, is_rough):
    only_cards(catalog, ("rtx-a6000", 1000, listings, 0), ("rtx-6000-ada", 9000, 99, 0))
    assert ("only a rough guide for so many" in ask(**SEPARATE, gpu_count=count)["summary"]) == is_rough


def test_a_few_used_listings_carry_no_purchase_of_dozens_for_traffic(catalog):
    only_cards(catalog, ("l40s", 1000, 2, 0), ("rtx-6000-ada", 30_000, 999, 0))
    few, many = (ask(model="llama-3.1-8b", requests_per_s=rate)["buy"] for rate in (5, 500))
    assert few["gpu_count"] <= 24 < many["gpu_count"]
    assert (few["gpu"], many["gpu"]) == ("l40s", "rtx-6000-ada")


@pytest.mark.parametrize(("reserved", "opening"), [(5, "Buy, unless you can commit"), (25, "Buy:")])
def test_a_commitment_that_beats_buying_qualifies_the_headline(reserved, opening):
    only_offers(offer("a", H100, 60, 8), offer("b", H100, reserved, 8, "committed", commitment_months=36))
    answer = ask(utilization=0.9, **NODE)
    assert answer["summary"].startswith(opening)
    assert f"${reserved * 8760 * 3:,} in all, against {dollars(answer['buy'])}" in answer["summary"]


def test_a_median_that_turns_the_verdict_is_in_the_summary():
    only_offers(*(offer(name, H100, price, 8) for name, price in (("a", 30), ("b", 45), ("c", 50))))
    question = {"utilization": 0.2, **NODE}
    assert "At the median provider's $45.00 an hour the verdict would be buy." in ask(**question)["summary"]


def test_a_slower_pick_says_how_busy_it_is_or_how_to_keep_the_speed(catalog):
    only_cards(catalog, ("rtx-a6000", 1000, 9, 0))  # two thirds as fast
    service = {"task": "inference", "reference_gpu": "L40S"}
    assert "is busy 99% of the time" in ask(**service, utilization=0.65)["summary"]
    assert "little_slack" not in codes(ask(**service, utilization=0.5))
    assert "max_slowdown=1" in ask(**service, utilization=1, pattern="interactive")["summary"]


@pytest.mark.parametrize(
    ("side", "question"),
    [
        ("buy", {"gpu_count": 4, "task": "image_generation", "min_vram_gb": 24, "hours_per_day": 16}),
        ("rent", {"gpu_count": 64, "reference_gpu": "H100", "utilization": 0.3}),
    ],
)
def test_the_faster_rival_is_one_of_the_alternatives(side, question):
    answer = ask(**question, location="IN" if side == "buy" else "JP")
    extras = [f"${each['total'] - answer[side]['total']:,.0f}" for each in answer["alternatives"][side]]
    assert message(answer, "faster_for_little").split()[1] in extras


def test_a_home_model_points_to_its_api_and_to_a_tight_fit(catalog):
    answer = ask(**CHAT, model="qwen3-235b-a22b", precision=4)
    offers = api_offers(catalog, "qwen3-235b-a22b")
    assert f"${offers[(len(offers) - 1) // 2].output_price:.2f} a million" in message(answer, "api_available")
    assert "api_available" not in codes(ask(**CHAT, parameters_b=30))
    four = ask(**CHAT, model="qwen3-235b-a22b", precision=4, buy_gpu="R9700")
    assert "fills 99% of the 4 × Radeon AI PRO R9700" in four["summary"]


@pytest.mark.parametrize(("pattern", "said"), [("interactive", True), ("batch", False)])
def test_the_cheapest_limit_for_fixed_hours_is_explained(pattern, said):
    answer = costcalc.power_limit({"workload": CHAT | {"pattern": pattern}, "buy": {"gpu": "3090"}})
    assert ("cheapest_per_work" in codes(answer)) == said


@pytest.mark.parametrize("seed", range(100))
def test_a_summary_stays_short(seed):
    summary = answerable(seed)[1]["summary"]
    assert len(re.findall(r"\.( |$)", summary)) <= 5
    assert len(summary) <= 520


def test_a_rent_that_the_users_filters_made_dear_is_set_against_the_cheapest():
    only_offers(offer("aws", H100, 40, 8, region="eu-west-1"), offer("gcore", H100, 20, 8))
    question, elsewhere = {"utilization": 0.6, **NODE}, f"at Gcore would cost ${20 * 438 * 36:,} in all"
    assert f"{elsewhere}; its sites are not known" in ask(**question, regions=["EU"])["summary"]
    assert f"{elsewhere}." in ask(**question, providers=["aws"])["summary"]
    assert "cheaper_elsewhere" not in codes(ask(**question, providers=["gcore"]))


@pytest.mark.parametrize(
    ("utilization", "months", "is_said"), [(0.9, 36, True), (0.5, 36, False), (0.9, 6, False)]
)
def test_steady_use_on_demand_is_told_to_ask_for_a_reserved_price(utilization, months, is_said):
    only_offers(offer("aws", H100, 400, 8))
    answer = ask(utilization=utilization, horizon_months=months, **NODE)
    assert (answer["verdict"], "commitment_unpriced" in codes(answer)) == ("buy", is_said)


def test_a_room_of_towers_is_set_against_rack_servers(catalog):
    only_cards(catalog, ("rtx-a6000", 4000, 99, 0))
    racked = ask(**SEPARATE, gpu_count=64, gpus_per_job=8)["buy"]
    towers = ask(**SEPARATE, gpu_count=64)
    assert (racked["machine"], towers["buy"]["machine"]) == ("server", "workstation")
    assert f"would cost {dollars(racked)} in all" in towers["summary"]
    assert "racks_instead" not in codes(ask(**SEPARATE, gpu_count=8))


def test_a_committed_quote_without_a_term_is_said_to_be_billed_by_the_hour():
    quote = {"utilization": 0.5, "hourly_price": 2, "plans": ["committed"]}
    answer = ask(**quote)
    assert (answer["rent"]["total"], "since it has no term" in answer["summary"]) == (2 * 365 * 36, True)
    assert "term_missing" not in codes(ask(**quote, commitment_months=12))


def test_a_verdict_that_separate_jobs_would_turn_says_so():
    question = {"gpu_count": 6, "min_vram_gb": 24, "utilization": 0.4, "budget": 35_000}
    together, apart = ask(**question), ask(**question, gpus_per_job=1)
    assert (together["verdict"], apart["verdict"]) == ("rent", "buy")
    assert "the verdict is buy" in together["summary"]
