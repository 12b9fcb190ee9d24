"""What must hold for any search of the bundled catalog."""

import random

import pytest

from costcalc import Refusal
from costcalc.schemas.compare_answer import CompareAnswer
from tests.asking import ask, assumed, codes, dotted

CHOICES = {
    "gpu_count": [1, 2, 3, 4, 8, 12, 64],
    "reference_gpu": ["3090", "4090", "A100", "H100", "L4", "B200"],
    "pattern": ["interactive"],
    "task": ["inference", "llm_generation", "image_generation"],
    "precision": [8, 4],
    "min_vram_gb": [8, 16, 24, 48, 80, 141],
    "parameters_b": [3, 8, 70],
    "needs_cuda": [False],
    "max_slowdown": [1, 4],
    "buy_gpu": ["3090", "5090", "H100", "L40S", "RTX A6000"],
    "condition": ["new", "used"],
    "budget": [500, 2500, 20_000, 400_000],
    "host_price": [0, 1500],
    "idle_power_w": [0, 900],
    "lead_time_months": [4],
    "buy_surcharge": [0.19],
    "power_limit_w": [250],
    "rent_gpu": ["H100", "A100", "4090", "L4"],
    "providers": [["aws"], ["gcp", "azure"], ["runpod"], ["vast"]],
    "plans": [["spot"], ["committed"], ["on_demand", "spot", "committed"]],
    "marketplaces": [True],
    "storage_gb": [500],
    "egress_gb_per_month": [200],
    "price_change_per_year": [-0.2],
    "location": ["US-CA", "DE", "Japan"],
    "circuit_w": [1440, 3600],
    "horizon_months": [7, 60],
    "discount_rate": [0.08],
    "tax_rate": [0.21],
    "gpus_per_job": [1, 2],
    "commitment_months": [12],
    "sector": ["residential"],
    "model": ["gpt-oss-120b", "qwen3-32b"],
    "currency": ["EUR", "JPY"],
}


def answerable(seed):
    draw = random.Random(seed)
    while True:
        chosen = {name: draw.choice(CHOICES[name]) for name in draw.sample(list(CHOICES), draw.randint(0, 8))}
        given = dotted(utilization=round(draw.uniform(0.02, 1), 3), **chosen)
        try:
            return given, ask(given)
        except Refusal:
            continue


def check_shape(given, answer):
    assert CompareAnswer().validate(answer) == {}
    for name in ("buy", "rent"):
        sides = [side for side in (answer[name], *answer["alternatives"][name]) if side]
        assert [side["total"] for side in sides] == sorted(side["total"] for side in sides)
        assert len({(side["gpu"], side.get("provider")) for side in sides}) == len(sides) <= 6
        for side in sides:
            assert side["total"] == pytest.approx(sum(side["costs"].values()), abs=0.04)
    assert assumed(answer).keys() & given.keys() <= {"rent.commitment_months"}  # searched, but not taken
    assert all(each["source"] for each in answer["assumptions"] if each["origin"] != "default")


def check_filters(given, answer):
    for side in filter(None, (answer["buy"], *answer["alternatives"]["buy"])):
        assert side["costs"]["purchase"] <= given.get("buy.budget", 1e12)
        assert side["condition"] == given.get("buy.condition", side["condition"])
        assert side["vram_gb"] >= given.get("workload.min_vram_gb", 0)
        assert "buy.gpu" in given or side["power_w"] <= given.get("site.circuit_w", 1e9)
        assert side["power_w"] >= given.get("buy.idle_power_w", 0)
    for side in filter(None, (answer["rent"], *answer["alternatives"]["rent"])):
        assert side["provider"] in given.get("rent.providers", [side["provider"]])
        assert side["plan"] in given.get(
            "rent.plans", ["committed" if "rent.commitment_months" in given else "on_demand"]
        )
        assert side["vram_gb"] >= given.get("workload.min_vram_gb", 0)
        assert not side["marketplace"] or "rent.marketplaces" in given or side["provider"] == "vast"


def check_fed_back(given, answer):
    """All the assumptions, sent back as fields, and then with each break-even figure."""
    pinned, sides = given | assumed(answer), [name for name in ("buy", "rent") if answer[name]]
    again = ask(pinned)
    for name in sides:
        assert again[name]["total"] == pytest.approx(answer[name]["total"], rel=1e-10, abs=0.011)
    for name, value in dotted(
        **{k: answer["break_even"][k] for k in ("utilization", "hourly_price")}
    ).items():
        if value:
            even = ask(pinned | {name: value})
            assert even["buy"]["total"] == pytest.approx(even["rent"]["total"], rel=1e-4)


@pytest.mark.parametrize("seed", range(150))
def test_a_search_is_sound_and_can_be_sent_back(seed):
    given, answer = answerable(seed)
    check_shape(given, answer)
    check_filters(given, answer)
    check_fed_back(given, answer)


@pytest.mark.parametrize("seed", range(40))
def test_a_dearer_offer_never_makes_renting_cheaper(seed):
    given, _ = answerable(seed)
    totals = [ask(given, hourly_price=price)["rent"]["total"] for price in (0, 0.5, 0.51, 40)]
    assert totals == sorted(totals)


def is_worse(pick, than):
    """Slower, dearer and no larger."""
    slower = pick["relative_speed"] < than["relative_speed"]
    return slower and pick["total"] > than["total"] and pick["vram_gb"] <= than["vram_gb"]


def plain_question(draw):
    names = ("gpu_count", "reference_gpu", "task", "pattern", "location", "condition", "horizon_months")
    chosen = {name: draw.choice(CHOICES[name]) for name in draw.sample(names, draw.randint(0, 3))}
    return dotted(utilization=round(draw.uniform(0.05, 1), 3), **chosen)


@pytest.mark.parametrize("seed", range(40))
def test_more_budget_never_brings_a_worse_pick_host_for_host(seed):
    draw = random.Random(seed)
    given, last = plain_question(draw), {}
    for budget in sorted(round(10 ** draw.uniform(2.5, 5.8)) for _ in range(12)):
        answer = ask(given, budget=budget)
        pick, has_host = answer["buy"], "a PC is needed" not in answer["summary"]
        assert pick or not last
        if pick:
            assert not is_worse(pick, last.get(has_host, pick)), (given, budget)
            last[has_host] = pick


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize(
    ("name", "tight", "loose"),
    [
        ("max_slowdown", 1.2, 3),
        ("min_vram_gb", 48, 16),
        ("needs_cuda", True, False),
        ("marketplaces", False, True),
        ("plans", ["on_demand"], ["on_demand", "committed"]),
    ],
)
def test_loosening_a_limit_never_costs_more(seed, name, tight, loose):
    draw = random.Random(seed)
    given = plain_question(draw) | dotted(reference_gpu=draw.choice(["4090", "A100", "H100"]))
    before, after = (ask(given, **{name: value}) for value in (tight, loose))
    assert after["rent"]["total"] <= before["rent"]["total"]
    founded = codes(before).isdisjoint({"thin_price", "price_stale", "needs_lowered", "whole_server"})
    if before["buy"] and founded:
        assert after["buy"]["total"] <= before["buy"]["total"]


@pytest.mark.parametrize("seed", range(90))
def test_separate_jobs_cost_little_more_together_than_apart(seed):
    draw = random.Random(seed)
    given = dotted(
        utilization=round(draw.uniform(0.05, 1), 3),
        sector="commercial",
        **draw.choice([{"task": "inference"}, {"task": "image_generation"}, {"gpus_per_job": 1}]),
        **draw.choice([{}, {"min_vram_gb": 48}, {"reference_gpu": "H100"}, {"condition": "new"}]),
    )
    n, m = (draw.randint(1, 12 if seed < 60 else 40) for _ in range(2))
    first, second, both = (ask(given, gpu_count=count) for count in (n, m, n + m))
    for side in ("buy", "rent"):
        assert both[side]["total"] <= 1.25 * (first[side]["total"] + second[side]["total"]), (given, n, m)


@pytest.mark.parametrize("seed", range(100))
def test_no_pick_is_beaten_on_every_count_and_tradeoffs_rise(seed):
    given, _ = answerable(seed)
    answer = ask(given, include=["tradeoffs"])
    for name in filter(answer.get, ("buy", "rent")):
        pick, front = answer[name], answer["tradeoffs"][name]
        for other in answer["alternatives"][name]:
            assert other["total"] > pick["total"] or other["relative_speed"] <= pick["relative_speed"] + 1e-9
        for figure in ("total", "relative_speed"):
            assert [each[figure] for each in front] == sorted({each[figure] for each in front})
        assert front
