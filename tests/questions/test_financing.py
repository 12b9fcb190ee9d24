"""Loans, leases and credits: worked cases, textbook figures, and every question that prices a side."""

import json
from pathlib import Path

import pytest

import costcalc
from costcalc.formats.cells import value_at
from costcalc.schemas.form import nested
from tests.asking import ask, assumed, codes, dotted, refusal
from tests.tables import records

WORKED = json.loads((Path(__file__).parents[1] / "cases" / "financing.json").read_text())
FREE_TO_RUN = {"power_w": 0, "upkeep_per_year": 0, "colocation_per_kw_month": 0, "resale_value": 0}
PLAIN = FREE_TO_RUN | {"utilization": 0.5, "hourly_price": 10}
SEARCHED = {
    "utilization": 0.6,
    "reference_gpu": "H100",
    "gpu_count": 8,
    "discount_rate": 0.08,
    "tax_rate": 0.2,
}


@pytest.mark.parametrize("case", WORKED, ids=lambda case: case["name"])
def test_worked_cases(case):
    answer = costcalc.compare(case["request"])
    assert {path: value_at(answer, path) for path in case["right"]} == case["right"]


def test_a_loan_has_the_textbooks_payment_and_balance():
    """100,000 at 6% over 20 years: 716.43 a month, and 84,899.60 owed after five (numpy-financial)."""
    fields = {"loan_rate": 0.06, "loan_months": 240, "horizon_months": 60, "include": ["timeline"]}
    answer = ask(**PLAIN, system_price=100_000, **fields)
    spent = [point["buy"] for point in answer["timeline"]]
    assert spent[:2] == [0, 716.43]
    assert spent[60] - spent[59] == pytest.approx(716.43 + 84_899.60, abs=0.02)
    assert "loan_past_horizon" in codes(answer)


def test_a_loan_at_the_discount_rate_costs_nothing():
    answer = ask(**PLAIN, system_price=100_000, loan_rate=0.12, discount_rate=1.01**12 - 1)
    assert answer["buy"]["costs"]["financing"] == 0
    assert answer["summary"].startswith("Buy: the machine on a loan saves")


def test_a_lease_is_an_annuity_due():
    """1,000 a month in advance for 36 months at 1% a month is worth 30,408.58 (numpy-financial's pv)."""
    answer = ask(**PLAIN, lease_per_month=1000, discount_rate=1.01**12 - 1)
    assert (answer["buy"]["costs"]["lease"], answer["buy"]["total"]) == (30_408.58, 30_408.58)
    assert answer["summary"].startswith("Lease: the machine on a lease saves")


@pytest.mark.parametrize(
    ("fields", "lines", "code"),
    [
        ({"lease_months": 24, "buyout_price": 0}, (24_000, 0, -500), None),
        ({"buyout_price": 7}, (36_000, 7, -500), None),
        ({"lease_months": 48, "buyout_price": 7}, (48_000, 0, 0), "lease_past_horizon"),
        ({"lease_months": 12}, (36_000, 0, 0), "no_resale"),
    ],
)
def test_only_a_buyout_within_the_horizon_brings_a_resale(fields, lines, code):
    answer = ask(**PLAIN | {"resale_value": 500}, lease_per_month=1000, **fields)
    assert tuple(answer["buy"]["costs"][line] for line in ("lease", "purchase", "resale")) == lines
    assert codes(answer) & {"lease_past_horizon", "no_resale"} == {code} - {None}


def test_a_lead_that_the_next_repayment_undoes_is_no_payback():
    """Twelve payments of 10,000 against 3,650 of rent a month."""
    answer = ask(**PLAIN, system_price=120_000, loan_rate=0, loan_months=12)
    assert answer["break_even"]["days"] == pytest.approx(120_000 / 3650 * 365 / 12, abs=0.01)


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"lease_per_month": 1, "system_price": 5, "loan_rate": 0}, {"buy.system_price", "buy.loan_rate"}),
        ({"lease_per_month": 1, "buy_gpu": "4090", "gpu_price": 5}, {"buy.gpu_price"}),
        ({"down_payment": 0.1, "buyout_price": 1}, {"buy.loan_rate", "buy.lease_per_month"}),
        ({"credits_months": 6}, {"rent.credits"}),
        ({"loan_rate": 6}, {"buy.loan_rate"}),
    ],
)
def test_fields_that_contradict_or_lack_each_other_are_refused(fields, named):
    assert set(refusal(utilization=0.5, **fields)) == named


@pytest.mark.parametrize(
    "fields",
    [
        {"loan_rate": 0.07, "credits": 50_000, "lead_time_months": 2, "plans": ["on_demand", "committed"]},
        {"buy_gpu": "H100", "lease_per_month": 8000, "buyout_price": 1},
        {"lease_per_month": 8000, "lease_months": 24},
    ],
)
def test_assumptions_sent_back_give_the_same_totals(fields):
    answer = ask(**SEARCHED, **fields, include=["risk", "sensitivity", "tradeoffs"])
    again = ask(assumed(answer), **SEARCHED, **fields)
    for side in ("buy", "rent"):
        assert again[side]["costs"] == pytest.approx(answer[side]["costs"], abs=0.011)
    assert answer["risk"]["savings_p10"] < answer["savings"] < answer["risk"]["savings_p90"]


def test_sensitivity_gives_what_asking_again_gives():
    fields = PLAIN | {"lease_per_month": 2000, "buyout_price": 9, "credits": 40_000, "discount_rate": 0.1}
    swings = {each["input"]: each for each in ask(**fields, include=["sensitivity"])["sensitivity"]}
    for name in ("utilization", "hourly_price", "horizon_months", "lease_per_month"):
        assert swings[name]["savings_low"] == pytest.approx(
            ask(**fields | {name: swings[name]["low"]})["savings"], abs=0.1
        )


@pytest.mark.parametrize(
    "work",
    [
        {"utilization": 1},
        {"requests_per_s": 1, "buy_capacity_requests_per_s": 5, "rent_capacity_requests_per_s": 5},
    ],
)
def test_a_lease_moves_as_a_price_would(work):
    fields = FREE_TO_RUN | work | {"hourly_price": 2, "discount_rate": 0, "include": ["sensitivity", "risk"]}
    answer = ask(**fields, lease_per_month=1000)
    swings = {each["input"]: each["swing"] for each in answer["sensitivity"]}
    assert (swings["lease_per_month"], "system_price" in swings) == (36 * (1150 - 850), False)
    assert "lease_per_month" in [each["input"] for each in answer["risk"]["ranges"]]
    with pytest.raises(costcalc.Refusal, match="under a lease"):
        ask(**fields, lease_per_month=1000, system_price_low=5)


def test_a_batch_row_that_leases_sets_a_default_price_aside(client):
    content = b"name,utilization,buy.lease_per_month\nbought,0.5,\nleased,0.5,1000\n"
    fields = FREE_TO_RUN | {"hourly_price": 10, "system_price": 5000, "loan_rate": 0}
    rows = records(client.post("/v1/batch", data=content, query_string=fields).data)
    assert [(row["buy.total"], row["buy.costs.lease"]) for row in rows] == [("5000", "0"), ("36000", "36000")]


def test_a_fleet_spends_its_credits_once_and_leases_each_machine():
    """Two machines, a third GPU one hour in four, and all of it rented for the first six months."""
    fields = FREE_TO_RUN | {
        "buy_gpu_count": 1,
        "lease_per_month": 400,
        "hourly_price": 2,
        "lead_time_months": 6,
    }
    answer = costcalc.fleet(nested(dotted(**fields, credits=3000)) | {"usage": [2, 2, 2, 3]})
    assert (answer["own_gpus"], answer["costs"]["lease"], answer["costs"]["credits"]) == (2, 28_800, -3000)
    assert answer["total"] == 28_800 + 2 * 730 * (2 * 6 + 0.25 * 36) - 3000
    assert "on a lease" in answer["summary"]


def test_an_upgrade_borrows_only_for_the_new_card_and_spends_its_credits_once():
    fields = {"utilization": 1, "reference_gpu": "RTX 4090", "buy_gpu": "RTX 4090", "system_price": 1200}
    fields |= {"buy_relative_speed": 0.9, "lead_time_months": 2, "hourly_price": 1, "credits": 900}
    request = nested(dotted(**fields, loan_rate=0.12, loan_months=1))
    answer = costcalc.upgrade(request | {"upgrade": {"owned_gpu": "RTX 3090", "owned_relative_speed": 0.5}})
    kept, replaced = answer["keep_and_rent"]["costs"], answer["replace"]["costs"]
    assert (kept["financing"], kept["credits"], replaced["financing"], replaced["credits"]) == (
        0,
        -900,
        12,
        -900,
    )
    assert "on a loan" in answer["summary"]


def test_traffic_leases_each_replica_and_spends_the_credits_once():
    """Ten requests a second at the peak take two bought replicas, or five rented ones."""
    fields = FREE_TO_RUN | {"requests_per_s": 5, "lease_per_month": 1000, "hourly_price": 1, "credits": 9000}
    fields |= {"buy_capacity_requests_per_s": 5, "rent_capacity_requests_per_s": 2, "lead_time_months": 1}
    answer = ask(**fields, discount_rate=0, include=["risk", "sensitivity"])
    assert (answer["buy"]["total"], answer["rent"]["total"]) == (72_000, 5 * 730 * 36 - 9000)
    assert answer["break_even"]["hourly_price"] == pytest.approx(81_000 / (730 * 36), rel=1e-5)


@pytest.mark.parametrize(("lease", "is_slip"), [(80, True), (5000, False), (15_000, False), (96_000, True)])
def test_a_lease_far_from_what_its_gpus_cost_is_called_a_slip(lease, is_slip):
    buy = {"gpu": "H100 SXM", "gpu_count": 8, "lease_per_month": lease}
    answer = costcalc.compare({"workload": {"utilization": 0.6}, "buy": buy})
    assert answer["summary"].startswith("Check buy.lease_per_month") == is_slip
