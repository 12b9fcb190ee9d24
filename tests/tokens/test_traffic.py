"""Serving in tokens: its arithmetic, on the user's own figures."""

import json
import random
from pathlib import Path

import numpy as np
import pytest

import costcalc
from costcalc.formats.cells import value_at
from tests.asking import ask, assumed, codes, refusal

WORKED = json.loads((Path(__file__).parents[1] / "cases" / "worked_traffic.json").read_text())
BARE = {"buy.upkeep_per_year": 0, "buy.resale_value": 0, "site.pue": 1, "site.colocation_per_kw_month": 0}
SERVICE = BARE | {
    "workload.requests_per_s": 10,
    "workload.input_tokens": 1000,
    "workload.output_tokens": 3,
    "buy.system_price": 10_000,
    "buy.power_w": 1000,
    "buy.idle_power_w": 100,
    "buy.capacity_requests_per_s": 5,
    "site.electricity_price": 0.1,
    "rent.hourly_price": 2,
    "rent.capacity_requests_per_s": 8,
    "api.input_price": 0.1,
    "api.output_price": 0,
}
HOURS = 36 * 730
# Four replicas with one request in flight between them; three rented; 36,000 requests an hour.
BUY, RENT, API = 40_000 + 4 * 0.325 * HOURS * 0.1, 3 * 2 * HOURS, 3.6 * HOURS


@pytest.mark.parametrize("case", WORKED, ids=lambda case: case["name"])
def test_worked_cases(case):
    answer = costcalc.compare(case["request"])
    assert {path: value_at(answer, path) for path in case["right"]} == pytest.approx(case["right"], abs=0.005)


def test_each_side_by_hand():
    answer = ask(SERVICE)
    sides = [answer[side] for side in ("buy", "rent", "api")]
    assert [side["total"] for side in sides] == pytest.approx([BUY, RENT, API])
    assert [side["per_million_tokens"] for side in sides] == pytest.approx(
        [total / (36.108 * HOURS) for total in (BUY, RENT, API)], rel=1e-5
    )
    assert (answer["verdict"], answer["savings"]) == ("buy", pytest.approx(RENT - BUY))
    assert (answer["buy"]["power_w"], answer["rent"]["hourly_price"]) == (4000, 6)
    assert answer["break_even"]["hourly_price"] == pytest.approx(BUY / HOURS, rel=1e-5)
    assert answer["summary"].startswith(
        "Buy: $1,206 a month for 4 bought setups against $2,628 for the API and $4,380 for 3 rented setups."
    )


def test_the_api_is_discounted_and_taxed_like_rent():
    money = {"finance.discount_rate": 0.08, "finance.tax_rate": 0.21}
    terms = {"api.price_change_per_year": -0.2, "api.surcharge": 0.1}
    months = sum(0.8 ** (month // 12) / 1.08 ** ((month + 1) / 12) for month in range(36))
    assert ask(SERVICE | money | terms)["api"]["total"] == pytest.approx(3.6 * 730 * 1.1 * months * 0.79)


def test_cached_input_costs_the_input_price_unless_it_has_its_own():
    cached = SERVICE | {"workload.cached_share": 0.5}
    assert ask(cached)["api"]["total"] == pytest.approx(API)
    assert ask(cached | {"api.cached_input_price": 0})["api"]["total"] == pytest.approx(API / 2)


def test_service_hours_stop_the_rent_but_not_a_commitment():
    office = SERVICE | {"workload.service_hours_per_day": 8}
    answer = ask(office)
    assert (answer["rent"]["total"], answer["api"]["total"]) == pytest.approx((RENT / 3, API / 3))
    assert answer["buy"]["costs"]["electricity"] == pytest.approx(4 * 0.175 * HOURS * 0.1)
    assert ask(office | {"rent.commitment_months": 12})["rent"]["total"] == pytest.approx(RENT)


def test_a_peak_that_just_fills_its_replicas_takes_no_more():
    exact = {"workload.requests_per_s": 0.1, "workload.peak_factor": 3, "buy.capacity_requests_per_s": 0.1}
    assert ask(SERVICE | exact)["buy"]["replicas"] == 3


def test_the_traffic_is_rented_until_the_machines_arrive():
    waiting = SERVICE | {"buy.lead_time_months": 2}
    assert ask(waiting)["buy"]["costs"]["overflow"] == pytest.approx(2 * 730 * 6)
    assert ask(waiting | {"rent.overflow_price": 5})["buy"]["costs"]["overflow"] == pytest.approx(2 * 730 * 5)


def test_a_tie_goes_to_the_side_that_commits_least():
    tied = SERVICE | {"buy.system_price": API / 4, "site.electricity_price": 0, "rent.hourly_price": 1.2}
    assert ask(tied)["verdict"] == "api"
    assert ask(tied | {"api.input_price": 0.2})["verdict"] == "rent"


def test_a_budget_is_for_all_the_setups():
    answer = ask(SERVICE | {"buy.budget": 39_999})
    assert (answer["buy"], answer["savings"], answer["verdict"]) == (None, None, "api")
    assert "$40,000" in answer["warnings"][0]["message"]


def test_a_side_with_no_figures_and_no_model_is_left_out():
    answer = ask(
        {name: value for name, value in SERVICE.items() if name.split(".")[0] not in ("rent", "api")}
    )
    assert (answer["verdict"], answer["rent"], answer["api"]) == ("buy", None, None)
    assert {"nothing_to_rent", "no_api"} <= codes(answer)


@pytest.mark.parametrize("seed", range(60))
def test_the_break_even_traffic_is_the_lowest_that_brute_force_finds(seed):
    draw = random.Random(seed)
    room, spare, capacity = draw.choice((1, 1, 4, 8)), draw.choice((0, 1, 3, 40)), draw.uniform(0.5, 5)
    price, rent, tokens = draw.uniform(500, 20_000) * room, draw.uniform(0.2, 2), draw.choice((3, 20, 300))
    token_price = draw.uniform(0.03, 0.3)
    answer = ask(
        SERVICE
        | {"workload.spare_replicas": spare, "workload.output_tokens": tokens, "api.input_price": token_price}
        | {"buy.system_price": price, "buy.capacity_requests_per_s": capacity, "rent.hourly_price": rent}
        | {"buy.gpu_count": room, "buy.gpus_per_replica": 1}
    )

    def gpus_over_api(per_s):
        replicas = np.ceil(2 * per_s / capacity) + spare
        machines = np.ceil(replicas / room)
        kw = 0.1 * machines + 0.9 * np.minimum(replicas, per_s * tokens / 30) / room
        gpus = np.minimum(machines * price + kw * HOURS * 0.1, (np.ceil(per_s / 4) + spare) * rent * HOURS)
        return gpus / (per_s * 3.6 * token_price * HOURS)

    found, tried = answer["break_even"]["requests_per_day"], np.geomspace(0.01, 1e5, 200_000)
    assert (gpus_over_api(tried[tried * 86_400 < (found or np.inf) - 0.01]) > 1).all()
    assert found is None or gpus_over_api(found / 86_400) == pytest.approx(1)


def test_the_timeline_ends_at_each_total():
    last = ask(SERVICE | {"include": ["timeline"]})["timeline"][-1]
    assert last == pytest.approx({"month": 36, "buy": BUY, "rent": RENT, "api": API})


def test_sensitivity_moves_the_traffic_and_the_apis_trend():
    swings = {each["input"]: each for each in ask(SERVICE | {"include": ["sensitivity"]})["sensitivity"]}
    trend, traffic = swings["api_price_change_per_year"], swings["requests_per_day"]
    assert trend["lead_low"] == pytest.approx(API * (1 + 0.75 + 0.75**2) / 3 - BUY)
    assert API * sum((1 + trend["flips_at"]) ** year for year in range(3)) / 3 == pytest.approx(BUY, rel=1e-4)
    assert (traffic["low"], traffic["high"]) == (576_000, 1_152_000)
    six = 60_000 + (0.6 + 0.9 * 4 / 3) * HOURS * 0.1
    assert traffic["lead_high"] == pytest.approx(API * 4 / 3 - six)
    assert "utilization" not in swings


def test_risk_shares_the_draws_among_three_sides():
    even = SERVICE | {"api.input_price": 0.05, "rent.hourly_price": 0.6, "include": ["risk"]}
    risk = ask(even)["risk"]
    chances = [risk[f"{side}_probability"] for side in ("buy", "rent", "api")]
    assert sum(chances) == pytest.approx(1)
    assert min(chances) > 0.05
    far_less = {"ranges.requests_per_day_low": 1, "ranges.requests_per_day_high": 100}
    assert ask(even | far_less)["risk"]["api_probability"] == 1


def test_a_use_gives_the_tokens_and_own_tokens_are_not_cached():
    rag = assumed(ask(model="llama-3.1-8b", requests_per_day=1000, use="rag"))
    assert [rag[f"workload.{name}"] for name in ("input_tokens", "output_tokens", "cached_share")] == [
        2944,
        283,
        0.31,
    ]
    assert assumed(ask(SERVICE))["workload.cached_share"] == 0


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"workload.utilization": 0.5}, "workload.utilization"),
        ({"workload.requests_per_day": 5}, "workload.requests_per_day"),
        ({"buy.relative_speed": 2}, "buy.relative_speed"),
        ({"workload.task": "training"}, "workload.task"),
        ({"workload.gpu_count": 2}, "workload.gpu_count"),
        ({"buy.capacity_requests_per_s": None}, "buy.capacity_requests_per_s"),
        ({"rent.hourly_price": None}, "rent.capacity_requests_per_s"),
        ({"api.output_price": None}, "api.output_price"),
        ({"workload.requests_per_s": None, "workload.utilization": 1}, "api.input_price"),
        ({"buy.gpu_count": 2, "buy.gpus_per_replica": 4}, "buy.gpus_per_replica"),
    ],
)
def test_what_does_not_belong_is_refused(change, field):
    assert field in refusal(SERVICE | change)


def test_a_price_per_token_is_a_slip():
    first = ask(SERVICE | {"api.input_price": 0.0000006})["warnings"][0]
    assert (first["code"], first["message"].endswith("write 0.6.")) == ("implausible_input", True)


# Published calculations


@pytest.mark.parametrize(("prices", "months"), [((1.25, 10), 17.8), ((3, 15), 11.4), ((15, 75), 2.3)])
def test_pan_and_others_pay_back_an_a100_against_closed_models(prices, months):
    """arXiv 2509.18101: 120.4 million tokens a month, a third of them input, in 176 hours at 300 W."""
    paper = {
        "workload.requests_per_day": 120.4e6 / 3000 * 24 / 730,
        "workload.service_hours_per_day": 176 * 24 / 730,
        "workload.input_tokens": 1000,
        "workload.output_tokens": 2000,
        "workload.peak_factor": 1,
        "buy.system_price": 15_000,
        "buy.power_w": 300,
        "buy.idle_power_w": 0,
        "buy.capacity_requests_per_s": 0.064,
        "site.electricity_price": 0.15,
        "include": ["timeline"],
    }
    first = ask(BARE | paper, input_price=prices[0], output_price=prices[1])["timeline"][1]
    assert first["buy"] == pytest.approx(15_007.92)
    assert 15_000 / (first["api"] - 7.92) == pytest.approx(months, abs=0.06)
    same_model = ask(BARE | paper, model="llama-3.3-70b")
    assert same_model["verdict"] == "api"


@pytest.mark.parametrize(("served", "per_million"), [(255.1, 7.60), (1257.0, 1.54), (6237.6, 0.31)])
def test_patil_finds_that_a_token_costs_less_under_load(served, per_million):
    """arXiv 2606.11690: one H100 at 6.98 an hour, all charged to the 256 output tokens of 768."""
    paper = {"workload.requests_per_s": served / 256, "rent.capacity_requests_per_s": 24.37}
    rent = ask(paper, hourly_price=6.98, input_tokens=512, output_tokens=256, peak_factor=1)["rent"]
    assert 3 * rent["per_million_tokens"] == pytest.approx(per_million, abs=0.005)


def test_deepseek_costs_and_revenue_of_one_day():
    """deepseek-ai/open-infra-index, day 6: 1,814 GPUs at 2 an hour; 608 and 168 billion tokens."""
    day = {"workload.requests_per_day": 1e8, "rent.capacity_requests_per_s": 1e8 / 86_400 / 1814}
    tokens = {"input_tokens": 6080, "output_tokens": 1680, "cached_share": 342 / 608, "peak_factor": 1}
    answer = ask(day, hourly_price=2, input_price=0.55, cached_input_price=0.14, output_price=2.19, **tokens)
    assert answer["rent"]["total"] / (3 * 365) == pytest.approx(87_072)
    assert answer["api"]["total"] / (3 * 365) == pytest.approx(562_027, rel=2e-4)
