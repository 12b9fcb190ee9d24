"""Any mix of fields, sensible or extreme, gets a sound answer or a refusal."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import costcalc
from costcalc.schemas.fleet import FleetAnswer
from costcalc.schemas.form import nested
from costcalc.schemas.upgrade import UpgradeAnswer

GPUS, MONEY, WATTS = ["3090", "H100", "T4", "MI300X", "DGX Spark", "V100"], [0, 3000, 1e12], [0, 700, 1e9]
SPEEDS, COUNTS = [0.01, 2, 1e6], [1, 3, 8, 20, 100_000]
SHARED = {
    **dict.fromkeys(["workload.reference_gpu", "buy.gpu", "rent.gpu"], GPUS),
    **dict.fromkeys(["workload.gpu_count", "buy.gpu_count", "rent.gpu_count"], COUNTS),
    **dict.fromkeys(["buy.system_price", "buy.host_price", "buy.budget", "buy.resale_value"], MONEY),
    **dict.fromkeys(
        ["buy.power_w", "buy.idle_power_w", "site.circuit_w", "buy.power_limit_w"], (*WATTS, 250)
    ),
    **dict.fromkeys(["buy.relative_speed", "rent.relative_speed"], SPEEDS),
    **dict.fromkeys(["finance.tax_rate", "finance.discount_rate", "rent.price_change_per_year"], (0.3, 0.99)),
    **dict.fromkeys(
        ["buy.lead_time_months", "finance.horizon_months", "rent.commitment_months"], (1, 12, 240)
    ),
    "workload.pattern": ["interactive"],
    "workload.task": ["inference", "llm_generation"],
    "workload.model": ["Llama 3.1 70B"],
    "workload.min_vram_gb": [0, 48, 5000],
    "rent.hourly_price": [0, 2, 1e12],
    "rent.plans": ["spot", "committed", "on_demand,spot,committed"],
    "rent.providers": ["aws", "lambda"],
    "rent.storage_gb": [1000],
    "site.location": ["DE"],
    "site.electricity_price": [0, 50],
    "currency": ["JPY"],
}
RESERVED = {
    "rent.plans": ["spot", "committed", "on_demand,committed", "spot,committed"],
    "rent.reserved_hourly_price": [0, 0.5, 1, 1e12],
    "rent.reserved_upfront_price": [0, 3000],
    "rent.reserved_months": [1, 36, 240],
    "rent.reserved_gpu": ["H100", "T4"],
    "rent.reserved_gpu_count": [8, 100_000],
    "rent.reserved_relative_speed": [1e-6, 1e6],
    "rent.credits": [5000],
    "buy.lease_per_month": [500],
}
OWNED = {
    "upgrade.owned_gpu_count": COUNTS,
    "upgrade.owned_power_w": WATTS,
    "upgrade.owned_relative_speed": SPEEDS,
    "upgrade.reuse_host": [False],
    "workload.utilization": [1e-6, 1],
}


def some_of(choices, most=7):
    pairs = [(name, value) for name, values in choices.items() for value in values]
    return st.lists(st.sampled_from(pairs), max_size=most).map(dict)


def answered(question, schema, fields):
    try:
        answer = question(nested(fields))
    except costcalc.Refusal:
        return None
    json.dumps(answer, allow_nan=False)
    assert schema.validate(answer | {"curve": []} if "curve" in answer else answer) == {}
    return answer


def assert_lines_add_up(priced):
    lines = priced["costs"].values()
    assert sum(lines) == pytest.approx(priced["total"], abs=0.06 + 1e-12 * max(map(abs, lines)))


@given(
    st.lists(st.sampled_from([0, 1e-12, 0.3, 7, 64]), min_size=1, max_size=5),
    some_of(SHARED),
    some_of(RESERVED, 2),
)
def test_fleet(usage, fields, reserved):
    if answer := answered(costcalc.fleet, FleetAnswer(), {"usage": usage, **fields, **reserved}):
        assert_lines_add_up(answer)
        assert {name: answer[name] for name in ("own_gpus", "reserved_gpus", "total")} in answer["curve"]
        assert answer["total"] <= answer["rent_all_total"]


@given(st.sampled_from(GPUS), st.sampled_from([None, *MONEY]), some_of(SHARED | OWNED))
def test_upgrade(gpu, sale_price, fields):
    owned = {"upgrade.owned_gpu": gpu, "upgrade.sale_price": sale_price, "workload.utilization": 0.5}
    if answer := answered(costcalc.upgrade, UpgradeAnswer(), owned | fields):
        options = [answer[name] for name in ("keep", "keep_and_rent", "replace") if answer[name]]
        assert answer[answer["verdict"]]["total"] <= min(option["total"] for option in options) + 0.01
        for option in options:
            assert_lines_add_up(option)
