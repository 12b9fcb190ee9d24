"""What a log settles for the question, and logs given as pandas objects."""

import pandas as pd
import pytest

import costcalc
from costcalc.hardware.speed import card_speeds
from pricing.currencies import per_usd
from pricing.gpus import gpu_table

# Two H100s for ten hours, then four T4s for four.
JOBS = b"start,duration_h,gpus,gpu_type\n2026-03-02 00:00,10,2,H100 SXM\n2026-03-02 10:00,4,4,Tesla T4\n"
T4_JOBS = b"start,duration_h,gpus,gpu_type\n2026-03-02 00:00,10,2,Tesla T4\n"
# Four A10Gs for an hour, at 1.50 euros each.
BILL = (
    b"ChargePeriodStart,ChargePeriodEnd,ChargeDescription,ConsumedQuantity,BilledCost,BillingCurrency\n"
    b"2026-11-01 00:00,2026-11-01 01:00,g5.12xlarge,1,6,EUR\n"
)
TIMES = pd.date_range("2026-03-02", periods=4, freq="30min")


def assumed(answer):
    return {each["field"]: each["value"] for each in answer["assumptions"]}


def codes(answer):
    return [warning["code"] for warning in answer["warnings"]]


@pytest.fixture
def speed(catalog):
    return dict(zip(gpu_table(catalog).by_id, card_speeds(catalog, "training", 16).speed, strict=True))


def test_a_log_that_names_its_gpu_sets_the_reference():
    answer = costcalc.fleet({}, T4_JOBS)
    assert assumed(answer)["workload.reference_gpu"] == "t4"
    assert "usage_gpu_assumed" not in codes(answer)
    assert (
        answer["total"] == costcalc.fleet({"workload": {"reference_gpu": "T4"}, "usage": [2] * 10})["total"]
    )


def test_the_users_reference_stands():
    answer = costcalc.fleet({"workload": {"reference_gpu": "L4"}}, T4_JOBS)
    assert (answer["usage"]["reference_gpu_hours"], "usage_gpu_differs" in codes(answer)) == (20, True)


def test_several_types_are_brought_to_the_most_used_by_speed(speed):
    answer, t4 = costcalc.fleet({}, JOBS), speed["t4"] / speed["h100-sxm5-80gb"]
    hours = {"workload": {"reference_gpu": "H100 SXM"}, "usage": [2] * 10 + [4 * t4] * 4}
    assert (answer["usage"]["gpu_hours"], "usage_gpus_merged" in codes(answer)) == (36, True)
    assert answer["usage"]["reference_gpu_hours"] == pytest.approx(20 + 16 * t4, abs=1e-4)
    for name in ("total", "own_peak_total"):
        assert answer[name] == pytest.approx(costcalc.fleet(hours)[name])


def test_fixed_hours_are_not_converted():
    assert (
        costcalc.fleet({"workload": {"pattern": "interactive"}}, JOBS)["usage"]["reference_gpu_hours"] == 36
    )


def test_a_bill_gives_the_currency_and_the_rent():
    answer = costcalc.fleet({}, BILL)
    assert (answer["currency"], answer["usage"]["billed"], answer["rent"]["gpu_hour_price"]) == (
        "EUR",
        6,
        1.5,
    )
    assert {"currency": "EUR", "rent.hourly_price": 1.5}.items() <= assumed(answer).items()
    assert answer["rent_all_total"] == pytest.approx(6 * 730 * 36)


def test_a_bill_costs_the_same_in_any_reference_and_currency(catalog):
    answer = costcalc.fleet({"currency": "USD", "workload": {"reference_gpu": "H100"}}, BILL)
    assert answer["usage"]["billed"] == pytest.approx(6 / per_usd(catalog, "EUR"), abs=1e-4)
    assert answer["rent_all_total"] == pytest.approx(6 * 730 * 36 / per_usd(catalog, "EUR"))


def test_the_users_rent_stands():
    assert costcalc.fleet({"rent": {"hourly_price": 2}}, BILL)["rent"]["gpu_hour_price"] == 2
    assert costcalc.fleet({"rent": {"providers": ["aws"]}}, BILL)["rent"]["provider"] == "aws"


@pytest.mark.parametrize(
    ("table", "gpu_hours"),
    [
        (pd.Series([1, 2, 3, 2.5]), 8.5),
        (pd.Series([1, 2, 3, 2.5], TIMES, name="cluster a"), 4.25),
        (pd.Series([1, 2, 3, 2.5], TIMES.tz_localize("Europe/Oslo")), 4.25),
        (pd.Series([1, 2, 3, 2.5], TIMES - TIMES[0]), 4.25),
        (pd.Series([90, 0, 90, 0], TIMES, name="utilization.gpu"), 1),
        (pd.DataFrame({"gpus_in_use": [1, 2, 3, 2.5]}), 8.5),
        (pd.DataFrame({"gpus": [1, 2, 3, 2.5], "host": "a"}, TIMES), 4.25),
        (pd.DataFrame({"start": TIMES, "duration": pd.Timedelta(hours=25), "gpus": 2}, [7, 3, 9, 1]), 200),
        (pd.DataFrame({"start": [TIMES[0], pd.NaT], "end": TIMES[2], "gpus": 2}), 2),
    ],
)
def test_a_frame_or_series(table, gpu_hours):
    assert costcalc.fleet({}, table)["usage"]["gpu_hours"] == gpu_hours
    assert costcalc.fleet({"usage": table})["usage"]["gpu_hours"] == gpu_hours
