"""Seeded questions with every figure given, against a month-by-month ledger."""

import random

import pytest

from tests.asking import ask, codes
from tests.questions import ledger


def question(seed):
    draw = random.Random(seed)

    def sometimes(low, high, otherwise=0):
        return draw.uniform(low, high) if draw.random() < 0.5 else otherwise

    term = draw.choice([0, 0, 0, 1, 7, 12, 36])
    return {
        "utilization": draw.uniform(0.02, 1),
        "pattern": draw.choice(["batch", "batch", "interactive"]),
        "system_price": draw.uniform(1000, 60_000),
        "power_w": draw.uniform(300, 3000),
        "idle_power_w": sometimes(10, 300),
        "upkeep_per_year": sometimes(0, 2000),
        "resale_value": sometimes(0, 1000),
        "lead_time_months": draw.choice([0, 0, 3, 14]),
        "buy_surcharge": sometimes(0, 0.25),
        "buy_relative_speed": sometimes(0.3, 2, 1),
        "hourly_price": draw.uniform(0.2, 8),
        "upfront_price": sometimes(0, 900 * term),
        "commitment_months": term,
        "storage_gb": sometimes(0, 2000),
        "storage_price": 0.08,
        "egress_gb_per_month": sometimes(0, 500),
        "egress_price": 0.09,
        "overhead_share": sometimes(0, 0.5),
        "price_change_per_year": sometimes(-0.3, 0.2),
        "rent_surcharge": sometimes(0, 0.6),
        "rent_relative_speed": sometimes(0.3, 3, 1),
        "electricity_price": draw.uniform(0.05, 0.4),
        "electricity_change_per_year": sometimes(-0.05, 0.1),
        "pue": sometimes(1, 1.6, 1),
        "colocation_per_kw_month": sometimes(0, 300),
        "horizon_months": draw.choice([1, 11, 12, 30, 36, 61, 240]),
        "discount_rate": sometimes(0, 0.2),
        "tax_rate": sometimes(0, 0.4),
        "depreciation": draw.choice(["straight_line", "macrs_5", "immediate"]),
        "depreciation_years": draw.randint(1, 7),
    }


def financed(seed):
    draw, fields = random.Random(-seed), question(seed)
    months = draw.choice([1, 7, 12, 24, 36, 60, None])
    if seed % 3 == 0:
        fields |= {"loan_rate": draw.choice([0, 0.06, 0.3]), "loan_months": months}
        fields["down_payment"] = draw.choice([None, 0.2, 0.5, 1])
    elif seed % 3 == 1:
        fields |= {"lease_per_month": fields.pop("system_price") / 30, "lease_months": months}
        fields["buyout_price"] = draw.choice([None, None, 0, 1, 5000])
    if seed % 3 == 2 or draw.random() < 0.4:
        fields |= {
            "credits": 10 ** draw.uniform(2.5, 5),
            "credits_months": draw.choice([None, 1, 6, 24, 240]),
        }
    return {name: value for name, value in fields.items() if value is not None}


@pytest.fixture(params=range(170))
def fields(request):
    return (question if request.param < 80 else financed)(request.param)


def test_cost_lines_and_cash_match_the_ledger(fields):
    answer = ask(**fields, include=["timeline"])
    for side, expected in ledger.present_costs(fields, fields["discount_rate"]).items():
        costs = answer[side]["costs"]
        assert costs == pytest.approx({line: expected[line] for line in costs}, abs=0.0051)
        assert answer[side]["total"] == pytest.approx(sum(expected.values()), abs=0.0051)
    assert answer["savings"] == pytest.approx(ledger.savings(fields, fields["discount_rate"]), abs=0.0051)
    assert answer["verdict"] == ("buy" if answer["savings"] > 0 else "rent")
    entries = ledger.entries(fields)
    for point in (*answer["timeline"][::13], answer["timeline"][-1]):
        for side in ("buy", "rent"):
            so_far = sum(
                amount for whose, _, month, amount in entries if whose == side and month <= point["month"]
            )
            assert point[side] == pytest.approx(so_far, abs=0.0051)


def test_each_break_even_figure_makes_the_ledger_balance(fields):
    answer, rate = ask(**fields), fields["discount_rate"]
    even, days = answer["break_even"], ledger.payback_days(fields)
    assert even["days"] == (days and pytest.approx(days, abs=0.0051))
    assert even["busy_hours"] == (days and pytest.approx(days * 24 * fields["utilization"], abs=0.0051))
    nothing = pytest.approx(0, abs=1e-4 * (answer["buy"]["total"] + answer["rent"]["total"]))
    for name in ("utilization", "hourly_price"):
        if even[name] is not None:
            assert ledger.savings(fields | {name: even[name]}, rate) == nothing
    highest = even["utilization"] or 1
    assert (
        len({ledger.savings(fields | {"utilization": highest * n / 10.01}, rate) > 0 for n in range(1, 11)})
        == 1
    )
    if (earned := answer["internal_rate_of_return"]) is not None:
        assert (
            ledger.savings(fields, earned - 1e-3 * (1 + earned))
            > 0
            > ledger.savings(fields, earned + 1e-3 * (1 + earned))
        )


PLAIN = {"system_price": 1000, "power_w": 0, "upkeep_per_year": 0, "resale_value": 0, "horizon_months": 12}


def test_always_on_is_730_hours_a_month():
    assert ask(**PLAIN | {"horizon_months": 1}, utilization=1, hourly_price=0.95)["rent"]["total"] == 693.5


@pytest.mark.parametrize(
    "amount",
    [{"hours_per_day": 6}, {"hours_per_week": 42}, {"hours_per_month": 182.5}, {"hours_total": 2190}],
)
def test_each_way_to_give_a_quarter_of_the_time_agrees(amount):
    assert ask(**PLAIN, **amount, hourly_price=1)["rent"]["total"] == 2190


def test_storage_is_billed_while_the_instance_is_stopped():
    answer = ask(**PLAIN, utilization=0.1, hourly_price=1, storage_gb=500, storage_price=0.08)
    assert answer["rent"]["costs"]["storage"] == 12 * 40


def test_an_upfront_price_is_due_at_the_start_and_is_not_free():
    answer = ask(**PLAIN, utilization=1, upfront_price=87_600, commitment_months=12, include=["timeline"])
    assert answer["rent"]["per_gpu_hour"] == 10
    assert answer["timeline"][0]["rent"] == 87_600


def test_a_tie_is_rent():
    answer = ask(**PLAIN, hours_total=1000, hourly_price=1)
    assert (answer["verdict"], answer["savings"]) == ("rent", 0)
    assert "close_call" in codes(answer)


def test_work_that_does_not_fit_is_rented():
    answer = ask(**PLAIN, utilization=1, buy_relative_speed=0.75, hourly_price=2)
    assert answer["buy"]["costs"]["overflow"] == 8760 * 0.25 * 2
    assert "overflow" in codes(answer)


def test_a_machine_that_costs_more_to_run_than_to_rent_never_breaks_even():
    even = ask(**PLAIN | {"power_w": 1000}, utilization=0.5, electricity_price=0.3, hourly_price=0.2)[
        "break_even"
    ]
    assert (even["days"], even["busy_hours"], even["utilization"]) == (None, None, None)
