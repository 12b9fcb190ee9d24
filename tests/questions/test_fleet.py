"""The fleet question, against arithmetic done hour by hour and against the buy-or-rent question."""

import math
import random
import re

import pytest

import costcalc
from costcalc import Refusal
from costcalc.schemas.fleet import FleetAnswer
from costcalc.schemas.form import nested

# A machine of four GPUs for $40,000 that draws 2 kW, and $2 a rented GPU-hour.
PLAIN = {
    "buy.gpu_count": 4,
    "buy.system_price": 40_000,
    "buy.power_w": 2000,
    "buy.idle_power_w": 0,
    "buy.upkeep_per_year": 0,
    "buy.resale_value": 0,
    "rent.gpu_count": 1,
    "rent.hourly_price": 2,
    "rent.storage_price": 0.07,
    "rent.egress_price": 0.05,
    "site.electricity_price": 0.1,
    "site.pue": 1,
    "site.colocation_per_kw_month": 0,
}
TERMS = {
    "buy.idle_power_w": 300,
    "buy.upkeep_per_year": 900,
    "buy.resale_value": 7000,
    "buy.surcharge": 0.08,
    "buy.lead_time_months": 3,
    "rent.surcharge": 0.2,
    "rent.overhead_share": 0.1,
    "rent.price_change_per_year": -0.12,
    "rent.storage_gb": 500,
    "rent.egress_gb_per_month": 2000,
    "site.pue": 1.4,
    "site.colocation_per_kw_month": 100,
    "site.electricity_change_per_year": 0.05,
    "finance.horizon_months": 40,
    "finance.discount_rate": 0.09,
    "finance.tax_rate": 0.25,
}
DAY = [4] * 12 + [8] * 10 + [14.5] * 2


def ask(usage, fields=PLAIN, **more):
    answer = costcalc.fleet(
        {"usage": usage, **nested(fields | {k.replace("__", "."): v for k, v in more.items()})}
    )
    assert FleetAnswer().validate(answer) == {}
    return answer


def codes(answer):
    return {warning["code"] for warning in answer["warnings"]}


def by_hand(usage, machines, fields):
    """Every hour of the log in every month of the horizon."""
    f = {"buy.relative_speed": 1, "rent.relative_speed": 1, "finance.horizon_months": 36} | fields
    get, months = (lambda name: f.get(name, 0)), f["finance.horizon_months"]
    tax, each = get("finance.tax_rate"), f["buy.gpu_count"] * f["buy.relative_speed"]
    purchase = machines * f["buy.system_price"] * (1 + get("buy.surcharge"))
    total = purchase
    for month in range(1, months + 1):
        year, arrived, markup = (
            (month - 1) // 12,
            month > get("buy.lead_time_months"),
            1 + get("rent.surcharge"),
        )
        rent = f["rent.hourly_price"] / f["rent.gpu_count"] / f["rent.relative_speed"] * markup
        rent *= (1 + get("rent.price_change_per_year")) ** year
        kwh_price = (
            f["site.electricity_price"]
            * f["site.pue"]
            * (1 + get("site.electricity_change_per_year")) ** year
        )
        paid = excess = 0
        for demand in usage:
            served = min(demand, machines * each)
            watts = served / each * f["buy.power_w"] + (machines - served / each) * f["buy.idle_power_w"]
            own = watts / 1000 * kwh_price if arrived else served * rent
            paid += (own + (demand - served) * rent * (1 + get("rent.overhead_share"))) * 730 / len(usage)
            excess += demand - served
        paid += markup * get("rent.storage_gb") * get("rent.storage_price") * (excess > 0)
        paid += markup * get("rent.egress_gb_per_month") * get("rent.egress_price") * excess / sum(usage)
        rack = f["buy.power_w"] / 1000 * f["site.colocation_per_kw_month"]
        paid += arrived * machines * (f["buy.upkeep_per_year"] / 12 + rack)
        paid = paid * (1 - tax) - tax * purchase / 5 * (month % 12 == 0)
        if month == months:
            resale = machines * f["buy.resale_value"]
            paid += tax * (resale - purchase * (1 - months // 12 / 5)) - resale
        total += paid / (1 + get("finance.discount_rate")) ** (month / 12)
    return total


def test_own_the_base_load_and_rent_the_peaks():
    # Three years are 1,095 days. An owned GPU-hour costs $0.05 of electricity.
    answer = ask(DAY)
    assert answer["own_gpus"] == 8
    assert answer["total"] == pytest.approx(80_000 + 1095 * (144 * 0.05 + 13 * 2))
    assert answer["rent_all_total"] == pytest.approx(1095 * 157 * 2)
    assert answer["own_peak_total"] == pytest.approx(160_000 + 1095 * 157 * 0.05)
    assert [point["own_gpus"] for point in answer["curve"]] == [0, 4, 8, 12, 16]
    assert [answer["usage"][name] for name in ("hours", "gpu_hours", "peak_gpus")] == [24, 157, 14.5]
    assert (answer["buy"]["gpu_hours"], answer["rent"]["gpu_hours"]) == (1095 * 144, 1095 * 13)
    assert answer["buy"]["energy_kwh"] == 1095 * 144 / 2
    assert answer["summary"].startswith(
        "Own 8 GPUs in 2 machines and rent the peaks (8% of the work): $116,354"
    )


@pytest.mark.parametrize("seed", range(12))
def test_the_curve_matches_arithmetic_done_hour_by_hour(seed):
    draw = random.Random(seed)
    usage = [round(draw.expovariate(0.15), 2) * (draw.random() < 0.9) for _ in range(30)]
    speeds = {"buy.relative_speed": 1.3, "rent.relative_speed": 0.8, "rent.gpu_count": 2}
    fields = PLAIN | {
        name: value for name, value in (TERMS | speeds).items() if not seed or draw.random() < 0.6
    }
    answer = ask(usage, fields)
    most = math.ceil(max(usage) / 4 / fields.get("buy.relative_speed", 1))
    totals = [by_hand(usage, machines, fields) for machines in range(most + 1)]
    assert [point["total"] for point in answer["curve"]] == pytest.approx(totals, abs=0.011)
    assert answer["own_machines"] == totals.index(min(totals))
    assert sum(answer["costs"].values()) == pytest.approx(min(totals), abs=0.06)
    for scenario, factor in zip(answer["scenarios"], (0.75, 1.25), strict=True):
        totals = [by_hand([gpus * factor for gpus in usage], count, fields) for count in range(2 * most)]
        assert scenario["own_gpus"] == 4 * totals.index(min(totals))
        assert scenario["total"] == pytest.approx(min(totals), abs=0.011)
        assert scenario["planned_total"] == pytest.approx(totals[answer["own_machines"]], abs=0.011)


@pytest.mark.parametrize(
    "fields",
    [
        PLAIN | {"rent.gpu_count": 4},
        PLAIN | TERMS | {"rent.gpu_count": 4, "finance.depreciation": "macrs_5"},
        PLAIN | TERMS | {"rent.gpu_count": 4, "rent.upfront_price": 9000, "rent.commitment_months": 12},
        {"buy.gpu": "H100 SXM", "buy.gpu_count": 8, "currency": "EUR", "site.location": "DE"},
        {"buy.gpu": "H100 SXM", "buy.gpu_count": 8, "rent.plans": "spot", "buy.lead_time_months": 4},
        {"buy.gpu": "4090", "buy.gpu_count": 2, "buy.power_limit_w": 300, "workload.pattern": "interactive"},
        {"workload.gpu_count": 2, "workload.min_vram_gb": 48},
    ],
)
def test_a_flat_log_agrees_with_buy_or_rent(fields):
    gpus = fields.get("buy.gpu_count") or fields["workload.gpu_count"]
    fleet, compared = (
        ask([0.6 * gpus] * 24, fields),
        costcalc.compare(nested(fields | {"workload.utilization": 0.6})),
    )
    assert fleet["rent_all_total"] == pytest.approx(compared["rent"]["total"], abs=0.011)
    assert fleet["own_peak_total"] == pytest.approx(compared["buy"]["total"], abs=0.011)
    assert fleet["own_gpus"] == gpus * (compared["verdict"] == "buy")


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"workload.reference_gpu": "H100 SXM", "buy.lead_time_months": 2},
        {"workload.model": "Llama 3.1 70B", "workload.task": "inference", "rent.gpu": "L40S"},
        {"workload.model": "Llama 3.1 70B", "workload.task": "llm_generation", "rent.gpu": "L40S"},
        {"rent.instances": "p5.48xlarge", "buy.gpu": "H100 SXM"},
    ],
)
def test_the_assumptions_sent_back_give_the_same_totals(fields):
    answer = ask(DAY, fields)
    again = ask(DAY, fields | {each["field"]: each["value"] for each in answer["assumptions"]})
    assert [point["total"] for point in again["curve"]] == pytest.approx(
        [point["total"] for point in answer["curve"]]
    )


def test_the_search_finds_the_machine_with_the_cheapest_fleet():
    draw = random.Random(1)
    usage, fields = [draw.uniform(200, 900) for _ in range(200)], {"workload.reference_gpu": "A100 SXM4 80GB"}
    answer = ask(usage, fields)
    rent = {f"rent.{name}": answer["rent"][name] for name in ("gpu_count", "hourly_price", "relative_speed")}
    totals = {
        (gpu, count): ask(usage, fields | rent | {"buy.gpu": gpu, "buy.gpu_count": count})["total"]
        for gpu in {"h100-sxm5-80gb", "a100-sxm4-80gb", "rtx-pro-6000", answer["buy"]["gpu"]}
        for count in (1, 2, 4, 8)
    }
    assert answer["total"] == pytest.approx(min(totals.values()))


def test_a_rent_is_for_as_many_gpus_as_the_machine_has_unless_told():
    answer = ask([4], PLAIN, rent__gpu_count=None)
    assert answer["rent"]["gpu_hour_price"] == 0.5
    assert "rent_gpu_count_assumed" in codes(answer)


def test_an_instance_is_billed_per_gpu_hour():
    answer = ask([1], {"buy.gpu": "H100 SXM", "rent.instances": "p5.48xlarge", "rent.regions": "us-east-1"})
    assert answer["rent_all_total"] == pytest.approx(6.88 * 26_280)
    assert "idle_gpus" not in codes(answer)


def test_modules_are_bought_by_the_server():
    answer = ask(DAY, {"buy.gpu": "H100 SXM", "buy.gpu_count": 4})
    assert [point["own_gpus"] for point in answer["curve"]] == [0, 8, 16]
    assert "whole_server" in codes(answer)


def test_a_commitment_is_paid_for_the_highest_hour_throughout():
    answer = ask(DAY, rent__commitment_months=12)
    assert answer["rent_all_total"] == pytest.approx(15 * 2 * 26_280)
    assert answer["curve"][3]["total"] == pytest.approx(120_000 + 1095 * 152 * 0.05 + 3 * 2 * 26_280)


def test_a_mix_of_plans_is_never_dearer_than_either():
    usage, fields = [8] * 23 + [9], {"buy.gpu": "H100 SXM", "buy.gpu_count": 8, "rent.providers": "azure"}
    curves = [
        [point["total"] for point in ask(usage, fields | {"rent.plans": plans})["curve"]]
        for plans in ("on_demand", "committed", "on_demand,committed")
    ]
    assert curves[2][0] < min(curves[0][0], curves[1][0])  # eight are reserved, and the ninth is rented
    assert curves[2][1:] == list(map(min, curves[0], curves[1]))[1:]


@pytest.mark.parametrize(
    ("limit", "own_gpus"),
    [({"buy.budget": 79_999}, 4), ({"site.circuit_w": 3000}, 4), ({"buy.budget": 100}, 0)],
)
def test_a_budget_and_a_circuit_bound_the_whole_fleet(limit, own_gpus):
    answer = ask(DAY, PLAIN | limit)
    assert (answer["own_gpus"], len(answer["curve"])) == (own_gpus, 5)
    assert "fleet_limited" in codes(answer)


def test_a_tie_goes_to_renting():
    assert ask([4], buy__system_price=26_280 * 7.8)["own_gpus"] == 0


def test_a_log_with_no_use():
    answer = ask([0, 0], PLAIN | TERMS)
    assert (answer["own_gpus"], answer["curve"]) == (0, [{"own_gpus": 0, "reserved_gpus": 0, "total": 0}])


def test_a_log_of_under_four_weeks_is_too_short():
    assert "usage_short" in codes(ask([1] * 671))
    assert "usage_short" not in codes(ask([1] * 672))


def test_the_gpu_of_the_log_is_not_assumed_silently():
    assert "usage_gpu_assumed" in codes(ask(DAY, {}))
    assert "usage_gpu_assumed" not in codes(ask(DAY, {"workload.reference_gpu": "L4"}))


def test_many_machines_with_no_rack_draw_a_warning():
    assert "fleet_housing" in codes(ask(DAY, site__colocation_per_kw_month=None))
    assert "fleet_housing" not in codes(ask(DAY))


def test_dozens_of_desktops_are_set_against_servers():
    answer = ask([100], {"workload.reference_gpu": "H100 SXM"})
    (message,) = (each["message"] for each in answer["warnings"] if each["code"] == "fleet_of_desktops")
    gpu, count = re.findall(r"set buy.gpu=(\S+) and buy.gpu_count=(\d)", message)[0]
    servers = ask(
        [100],
        {
            "workload.reference_gpu": "H100 SXM",
            "workload.gpu_count": 1,
            "buy.gpu": gpu,
            "buy.gpu_count": int(count),
        },
    )
    assert f"${servers['total']:,.0f}" in message
    assert "separate jobs" in answer["summary"]
    assert "fleet_of_desktops" not in codes(ask([4], {"workload.reference_gpu": "RTX 4090"}))


def test_a_thin_saving_is_too_close_to_call():
    assert "close_call" in codes(ask([4], buy__system_price=26_280 * 7.5))
    assert "close_call" not in codes(ask([4]))


def test_a_machine_holds_a_whole_job():
    answer = ask([100], {"workload.reference_gpu": "H100 SXM", "workload.gpus_per_job": 8})
    assert (answer["buy"]["gpu_count"], "fleet_of_desktops" in codes(answer)) == (8, False)


@pytest.mark.parametrize("budget", [0, 100])
def test_where_no_machine_is_affordable_the_one_shown_is_the_best_without_a_budget(budget):
    free, answer = ask([100], {}), ask([100], {"buy.budget": budget})
    assert (answer["curve"], answer["total"]) == (free["curve"], free["rent_all_total"])
    assert answer["summary"].startswith("No machine is within buy.budget. Rent everything")


@pytest.mark.parametrize(
    ("given", "is_open"),
    [
        ({"buy.selling_cost": 0.1}, True),
        ({"buy.loan_rate": 0.08, "buy.loan_months": 24, "buy.down_payment": 0.2}, True),
        ({"buy.lease_per_month": 120}, False),
        ({"buy.budget": 1e7}, True),
        ({"buy.power_limit_w": 400}, True),
        ({"buy.upkeep_per_year": 100}, False),
        ({"buy.idle_power_w": 50}, False),
    ],
)
def test_a_figure_for_one_machine_fixes_its_size(given, is_open):
    answer = ask([100], {"buy.gpu": "RTX 4090"} | given)
    assert (answer["buy"]["gpu_count"] > 1) == is_open


def test_carbon_of_both_parts():
    answer = ask(DAY, site__carbon_g_per_kwh=400)
    assert (answer["buy"]["carbon_kg"], answer["rent"]["carbon_kg"]) == (1095 * 72 * 0.4, None)


def test_twenty_years_and_the_most_gpus():
    answer = ask([40_000, 100_000, 0, 40_000] * 43_800, buy__system_price=60_000)
    assert (answer["own_gpus"], len(answer["curve"])) == (40_000, 25_001)
    assert answer["total"] == pytest.approx(10_000 * 60_000 + 26_280 * (30_000 * 0.05 + 15_000 * 2))
    assert len(answer["demand"]["mean_gpus"]) <= 750
    assert set(answer["demand"]["peak_gpus"]) == {100_000}


def test_the_chart_shows_a_gap_as_null_and_part_hours_weigh_less():
    log = b"timestamp,gpus_in_use\n" + b"".join(
        b"2026-03-02 %s,%d\n" % row for row in [(b"00:00", 2), (b"00:30", 4), (b"02:00", 9)]
    )
    answer = costcalc.fleet(nested(PLAIN), log)
    assert answer["demand"] == {"step_hours": 1, "mean_gpus": [3, None, 9], "peak_gpus": [3, None, 9]}
    assert answer["rent_all_total"] == pytest.approx(26_280 * 5 * 2)
    assert "usage_gaps" in codes(answer)


@pytest.mark.parametrize(
    ("usage", "fields", "field"),
    [
        (None, {}, "usage"),
        ([], {}, "usage"),
        ("1,2", {}, "usage"),
        ([1, -1], {}, "usage"),
        ([1, True], {}, "usage"),
        ([1, float("nan")], {}, "usage"),
        ([100_001], {}, "usage"),
        ([1] * 175_321, {}, "usage"),
        ([1], {"workload.utilization": 0.5}, "workload.utilization"),
        ([1], {"busy_threshold": 0.1}, "busy_threshold"),
        ([1], {"rent.overflow_price": 2}, "rent.overflow_price"),
        ([1], {"workload.min_vram_gb": 5000}, "workload.min_vram_gb"),
        ([100], PLAIN | {"buy.relative_speed": 1e-6}, "buy.relative_speed"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_name_the_field(usage, fields, field):
    with pytest.raises(Refusal) as refused:
        ask(usage, fields)
    assert [error.field for error in refused.value.errors] == [field]
