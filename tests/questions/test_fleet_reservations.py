"""Owned, reserved and on-demand counts, against every pair of counts worked out hour by hour."""

import math
import random

import pytest

import costcalc
from costcalc import Refusal
from costcalc.schemas.form import nested
from tests.questions.test_fleet import DAY, PLAIN, TERMS, ask, codes

RESERVING = PLAIN | {"rent.reserved_hourly_price": 1.2}
MIXED = {"workload.reference_gpu": "H100 SXM", "rent.plans": "on_demand,committed"}
EXTRAS = {
    "buy.relative_speed": 1.3,
    "rent.relative_speed": 0.8,
    "rent.gpu_count": 2,
    "rent.reserved_months": 18,
    "rent.reserved_upfront_price": 1500,
    "rent.reserved_gpu_count": 3,
    "rent.reserved_relative_speed": 1.1,
    "finance.horizon_months": 26,
    "buy.budget": 50_000,
    "site.circuit_w": 4500,
}


def sizes(f):
    """The log's GPUs that a machine, a reserved setup and a rented one each stand in for."""
    count, speed = f["rent.gpu_count"], f.get("rent.relative_speed", 1)
    reserved = f.get("rent.reserved_gpu_count", count) * f.get("rent.reserved_relative_speed", speed)
    return f["buy.gpu_count"] * f.get("buy.relative_speed", 1), reserved, count * speed


def work_in_a_month(usage, owned_level, reserved_level):
    """The GPU-hours that are owned, reserved and on demand."""
    owned = reserved = rest = 0
    for demand in usage:
        first = min(demand, owned_level)
        second = min(demand - first, reserved_level)
        owned, reserved, rest = owned + first, reserved + second, rest + demand - first - second
    return [hours * 730 / len(usage) for hours in (owned, reserved, rest)]


def rent_by_month(usage, machines, setups, f):
    get, (machine, setup, rented) = (lambda name: f.get(name, 0)), sizes(f)
    months, term = f.get("finance.horizon_months", 36), f.get("rent.reserved_months", 12)
    price, growth = f["rent.hourly_price"] / rented, 1 + get("rent.price_change_per_year")
    owned, reserved, rest = work_in_a_month(usage, machines * machine, setups * setup)
    waiting = work_in_a_month(usage, 0, setups * setup)[2] - rest
    waiting_price = get("rent.overflow_price") / f["rent.gpu_count"] or price
    rent = [0] * (months + 60)
    for month in range(1, months + 1):
        paid = rest * price * (1 + get("rent.overhead_share"))
        paid += waiting * waiting_price * (month <= get("buy.lead_time_months"))
        rent[month] += paid * growth ** ((month - 1) // 12)
        rent[month] += get("rent.storage_gb") * f["rent.storage_price"] * (reserved + rest > 0)
        share = (reserved + rest) / (owned + reserved + rest)
        rent[month] += get("rent.egress_gb_per_month") * f["rent.egress_price"] * share
    for start in range(0, months, term):
        rent[start] += setups * get("rent.reserved_upfront_price") * growth ** (start // 12)
        for month in range(start + 1, start + term + 1):
            rent[month] += setups * 730 * f["rent.reserved_hourly_price"] * growth ** (start // 12)
    return [paid * (1 + get("rent.surcharge")) for paid in rent]


def after_credits(rents, f):
    left, paid = f.get("rent.credits", 0), []
    for month, rent in enumerate(rents):
        drawn = min(left, rent) * (month <= f.get("rent.credits_months", 12))
        left -= drawn
        paid.append(rent - drawn)
    return paid


def one_machine_by_month(f):
    """What paying for it and selling it come to, after tax."""
    get, months = (lambda name: f.get(name, 0)), f.get("finance.horizon_months", 36)
    tax, markup, cash = get("finance.tax_rate"), 1 + get("buy.surcharge"), [0] * (months + 60)
    price, bought = get("buy.system_price") * markup, 0
    if lease := get("buy.lease_per_month"):
        term, kept = f["buy.lease_months"], "buy.buyout_price" in f
        for month in range(term if kept else math.ceil(months / term) * term):
            cash[month] += lease * markup * (1 - tax)
        if not kept:
            return cash
        price, bought = f["buy.buyout_price"] * markup, term
    cash[bought] += price
    for month in range(bought + 12, months + 1, 12):
        cash[month] -= tax * price / 5
    cash[months] -= tax * price * (1 - (months - bought) // 12 / 5) + f["buy.resale_value"] * (1 - tax)
    if rate := get("buy.loan_rate") / 12:
        owed = price * (1 - f["buy.down_payment"])
        payment = owed * rate / (1 - (1 + rate) ** -f["buy.loan_months"])
        cash[0] -= owed
        for month in range(1, min(f["buy.loan_months"], months) + 1):
            cash[month] += payment - tax * owed * rate
            owed += owed * rate - payment
        cash[months] += owed
    return cash


def by_hand(usage, machines, setups, f):
    get, months = (lambda name: f.get(name, 0)), f.get("finance.horizon_months", 36)
    costs = after_credits(
        rent_by_month(usage, machines, setups, f), f
    )  # all that is deductible as it is paid
    busy_hours = work_in_a_month(usage, machines * sizes(f)[0], 0)[0] / sizes(f)[0]
    kwh = (busy_hours * f["buy.power_w"] + (machines * 730 - busy_hours) * f["buy.idle_power_w"]) / 1000
    rack = f["buy.power_w"] / 1000 * f["site.colocation_per_kw_month"]
    for month in range(get("buy.lead_time_months") + 1, months + 1):
        growth = (1 + get("site.electricity_change_per_year")) ** ((month - 1) // 12)
        costs[month] += kwh * f["site.pue"] * f["site.electricity_price"] * growth
        costs[month] += machines * (f["buy.upkeep_per_year"] / 12 + rack)
    tax = get("finance.tax_rate")
    cash = [
        cost * (1 - tax) + machines * own for cost, own in zip(costs, one_machine_by_month(f), strict=True)
    ]
    return sum(paid / (1 + get("finance.discount_rate")) ** (month / 12) for month, paid in enumerate(cash))


def best_of_each_count(usage, most, f):
    """For each count of machines, its lowest total and the fewest reserved setups that give it."""
    setups = range(math.ceil(max(usage) / sizes(f)[1]) + 2)
    return [
        min((round(by_hand(usage, own, count, f), 4), count) for count in setups) for own in range(most + 1)
    ]


def check_against_every_pair(usage, f):
    answer, size = ask(usage, f), f.get("rent.reserved_gpu_count", f["rent.gpu_count"])
    peak = math.ceil(max(usage) / sizes(f)[0])
    outlay = f.get("buy.system_price", 1) * (1 + f.get("buy.surcharge", 0))
    allowed = int(min(f.get("buy.budget", 1e9) / outlay, f.get("site.circuit_w", 1e9) / f["buy.power_w"]))
    curve = best_of_each_count(usage, peak, f)
    assert [point["total"] for point in answer["curve"]] == pytest.approx([t for t, _ in curve], abs=0.011)
    assert [point["reserved_gpus"] for point in answer["curve"]] == [count * size for _, count in curve]
    total, setups = best = min(curve[: allowed + 1])
    machines = curve.index(best)
    assert (answer["own_machines"], answer["reserved_gpus"]) == (machines, setups * size)
    assert sum(answer["costs"].values()) == pytest.approx(total, abs=0.08)
    assert answer["on_demand_total"] == pytest.approx(by_hand(usage, 0, 0, f), abs=0.011)
    for scenario in answer["scenarios"]:
        scaled = [gpus * scenario["demand_factor"] for gpus in usage]
        lowest, count = min(best_of_each_count(scaled, min(peak + 3, allowed), f))
        assert (scenario["total"], scenario["reserved_gpus"]) == (
            pytest.approx(lowest, abs=0.011),
            count * size,
        )
        assert scenario["planned_total"] == pytest.approx(by_hand(scaled, machines, setups, f), abs=0.011)


def drawn_case(seed):
    draw = random.Random(seed)
    usage = [round(draw.uniform(0, 6) + draw.uniform(0, 14) * (draw.random() < 0.7), 2) for _ in range(24)]
    f = PLAIN | {name: value for name, value in (TERMS | EXTRAS).items() if not seed or draw.random() < 0.5}
    f["buy.system_price"] = draw.choice((45_000, 70_000, 95_000, 120_000))
    f["rent.hourly_price"] = 2 * sizes(f)[2]
    f["rent.reserved_hourly_price"] = round(draw.uniform(0.3, 1.5) * sizes(f)[1], 3)
    if "buy.lead_time_months" in f and draw.random() < 0.5:
        f["rent.overflow_price"] = draw.choice((1, 3, 6)) * sizes(f)[2]
    return usage, f


@pytest.mark.parametrize("seed", range(16))
def test_the_counts_are_the_best_of_every_pair(seed):
    check_against_every_pair(*drawn_case(seed))


LEASE = {"buy.lease_per_month": 2300, "buy.lease_months": 24}
CREDITS = {"rent.credits": 60_000, "rent.credits_months": 15}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "financing",
    [
        CREDITS,
        {"rent.credits": 1e7},
        CREDITS | {"buy.loan_rate": 0.11, "buy.loan_months": 30, "buy.down_payment": 0.2},
        LEASE,
        CREDITS | LEASE | {"buy.buyout_price": 9000},
    ],
)
def test_so_they_are_with_credits_a_loan_or_a_lease(financing, seed):
    usage, f = drawn_case(seed)
    if "buy.lease_months" in financing:
        f = {name: value for name, value in f.items() if name not in ("buy.system_price", "buy.budget")}
    check_against_every_pair(usage, f | financing)


def test_credits_are_one_pool():
    fields = RESERVING | {"buy.budget": 40_000, "buy.lead_time_months": 2, "rent.reserved_hourly_price": 0.9}
    costs = ask(DAY, fields, rent__credits=5000)["costs"]
    assert min(costs["overflow"], costs["reserved"], costs["compute"]) > 5000
    assert costs["credits"] == -5000


def test_all_three_layers():
    # One machine is affordable. Four more GPUs are busy half the day: $0.90 an hour beats half of $2.
    answer = ask(DAY, RESERVING, buy__budget=40_000, rent__reserved_hourly_price=0.9)
    assert (answer["own_gpus"], answer["reserved_gpus"]) == (4, 4)
    assert (answer["owned_level"], answer["reserved_level"]) == (4, 4)
    assert answer["costs"]["reserved"] == pytest.approx(4 * 0.9 * 26_280)
    assert answer["costs"]["compute"] == 1095 * 13 * 2
    assert [answer[side]["gpu_hours"] for side in ("buy", "reserved", "rent")] == [
        1095 * h for h in (96, 48, 13)
    ]
    assert (answer["reserved_share"], answer["rented_share"]) == pytest.approx((48 / 157, 61 / 157), abs=1e-5)
    assert answer["rent_all_total"] == answer["curve"][0]["total"] == pytest.approx(26_280 * 7.2 + 1095 * 26)
    assert answer["summary"].startswith(
        "Own 4 GPUs in 1 machine, reserve 4 GPUs for 1 year at a time and rent the peaks (8% of the work)"
    )


def test_a_tie_reserves_nothing():
    answer = ask([4, 0], RESERVING, buy__budget=1000, rent__reserved_hourly_price=1)
    assert (answer["reserved_gpus"], "reservation_unused" in codes(answer)) == (0, True)


def test_without_reservations():
    answer = ask(DAY)
    assert (answer["reserved"], answer["reserved_gpus"], answer["costs"]["reserved"]) == (None, 0, 0)
    assert answer["on_demand_total"] == answer["rent_all_total"]


def test_a_term_past_the_horizon_is_paid_in_full():
    answer = ask([4], RESERVING, buy__budget=1000, rent__reserved_months=24)
    assert answer["total"] == pytest.approx(4 * 1.2 * 730 * 48)
    assert "commitment_past_horizon" in codes(answer)


def test_ten_thousand_gpus():
    # Reserving pays for what is busy over 60% of the time: 6,000 GPUs, of which the circuit allows 400 owned.
    answer = ask([3000, 5000, 6000, 6000, 9000, 10_000], RESERVING, site__circuit_w=200_000)
    assert (answer["own_gpus"], answer["reserved_gpus"]) == (400, 5600)


def test_the_catalog_gives_both_prices_and_any_term():
    usage, fields = [16] * 23 + [20], MIXED | {"rent.instances": "p5.48xlarge", "buy.budget": 1000}
    answer = ask(usage, fields)
    reserved, rent = answer["reserved"], answer["rent"]
    assert (answer["reserved_gpus"], reserved["plan"], rent["plan"]) == (16, "committed", "on_demand")
    assert reserved["source"]
    assert answer["total"] == pytest.approx(
        26_280 * (16 * reserved["gpu_hour_price"] + rent["gpu_hour_price"] / 6), rel=1e-5
    )
    totals = [ask(usage, fields, rent__reserved_months=months)["total"] for months in (12, 36)]
    assert answer["total"] == min(totals) < max(totals)
    assert ask(usage, fields, finance__horizon_months=12)["reserved"]["commitment_months"] == 12


@pytest.mark.parametrize(
    "fields",
    [
        MIXED,
        MIXED | {"buy.lead_time_months": 3, "rent.storage_gb": 900, "finance.discount_rate": 0.1},
        MIXED | {"rent.providers": "aws", "rent.commitment_months": 12, "currency": "EUR"},
        MIXED | {"rent.hourly_price": 6, "site.location": "DE", "site.sector": "residential"},
        MIXED | {"workload.model": "Llama 3.1 70B", "workload.task": "llm_generation"},
        MIXED | {"rent.gpu": "L40S", "rent.relative_speed": 0.3, "rent.reserved_gpu": "H200"},
        {"workload.reference_gpu": "A100", "rent.reserved_hourly_price": 0.9},
    ],
)
def test_the_assumptions_sent_back_give_the_same_totals(fields):
    usage = [gpus * 8 for gpus in DAY]
    answer = ask(usage, fields)
    again = ask(usage, fields | {each["field"]: each["value"] for each in answer["assumptions"]})
    assert answer["curve"][0]["reserved_gpus"]
    for point, same in zip(answer["curve"], again["curve"], strict=True):
        assert same == pytest.approx(point)


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"rent.reserved_months": 12}, "rent.reserved_months"),
        ({"rent.reserved_gpu_count": 8}, "rent.reserved_gpu_count"),
        (RESERVING | {"rent.commitment_months": 12}, "rent.commitment_months"),
        (RESERVING | {"rent.plans": "committed"}, "rent.plans"),
        (RESERVING | {"rent.reserved_gpu": "H1000"}, "rent.reserved_gpu"),
        (MIXED | {"rent.reserved_months": 17}, "rent.reserved_months"),
    ],
)
def test_refusals_name_the_field(fields, field):
    with pytest.raises(Refusal) as refused:
        ask(DAY, fields)
    assert [error.field for error in refused.value.errors] == [field]


def test_other_questions_refuse_a_reservation():
    with pytest.raises(Refusal) as refused:
        costcalc.compare({"workload": {"utilization": 0.5}, "rent": {"reserved_hourly_price": 1}})
    assert [(error.field, "Only a fleet" in error.message) for error in refused.value.errors] == [
        ("rent.reserved_hourly_price", True)
    ]


def bill(price=55):
    """November on AWS: three p5 instances throughout, and a fourth for six days."""
    return (
        "ChargePeriodStart,ChargePeriodEnd,ChargeDescription,ConsumedQuantity,BilledCost,BillingCurrency\n"
        f"2026-11-01 00:00,2026-12-01 00:00,p5.48xlarge,2160,{2160 * price},USD\n"
        f"2026-11-01 00:00,2026-11-07 00:00,p5.48xlarge,144,{144 * price},USD\n"
    ).encode()


@pytest.mark.parametrize("finance", [{}, {"finance.discount_rate": 0.1, "finance.tax_rate": 0.25}])
def test_a_bill_is_set_against_the_same_month(finance):
    answer = costcalc.fleet(nested(finance | {"buy.budget": 1000, "rent.reserved_hourly_price": 3}), bill())
    assert answer["summary"].startswith(
        f"You paid ${2304 * 55:,} a month; reserving 24 would cost ${24 * 3 * 720 + 144 * 55:,}. "
    )
    assert (answer["rent"]["from_bill"], answer["rent"]["provider"]) == (True, "aws")
    assert "bill" in answer["rent"]["source"]


def test_the_catalogs_reservations_beside_a_bill_are_its_own_clouds():
    answer = costcalc.fleet(nested({"rent.plans": "on_demand,committed", "buy.budget": 1000}), bill())
    assert (answer["rent"]["gpu_hour_price"], answer["reserved_gpus"]) == (55 / 8, 24)
    assert answer["reserved"]["instance"] == "p5.48xlarge"


def test_the_price_that_a_bill_paid_is_no_slip():
    assert "implausible_input" not in codes(costcalc.fleet({}, bill(price=400)))


@pytest.mark.parametrize(
    ("rented", "reserved", "is_slip"), [((1, 3), 16, True), ((8, 24), 2, True), ((8, 24), 16, False)]
)
def test_a_reserved_price_for_another_count_is_called_a_slip(rented, reserved, is_slip):
    fields = {"rent.gpu_count": rented[0], "rent.hourly_price": rented[1]}
    answer = ask(DAY, RESERVING | fields, rent__reserved_hourly_price=reserved)
    assert ("implausible_input" in codes(answer)) == is_slip
    assert answer["summary"].startswith("Check rent.reserved_hourly_price") == is_slip
