"""Questions, changes to their inputs, and the comparison of a workbook with the API."""

import io

import openpyxl
import pytest

from costcalc.formats.cells import value_at
from costcalc.schemas.form import nested

DESKTOP = {  # Tim Dettmers, Which GPU(s) to Get for Deep Learning (2023)
    "workload.utilization": 0.15,
    "buy.gpu": "RTX 3090",
    "buy.system_price": 2200,
    "buy.power_w": 450,
    "buy.idle_power_w": 0,
    "buy.upkeep_per_year": 0,
    "buy.resale_value": 0,
    "rent.hourly_price": 2.14,
    "site.electricity_price": 0.12,
    "site.pue": 1,
}
SERVER = {"workload.utilization": 0.6, "workload.gpu_count": 8, "workload.reference_gpu": "H100"}
NOTHING_TO_BUY = SERVER | {"buy.budget": 100}
NOTHING_TO_RENT = {"workload.utilization": 0.4, "rent.providers": ["aws"], "rent.gpu": "RTX 4090"}
TRAINING_RUNS = {
    "workload.model": "llama-3.1-8b",
    "workload.train_tokens": 2e10,
    "workload.runs": 40,
    "workload.deadline_days": 5,
    "finance.discount_rate": 0.08,
}
QUESTIONS = {
    "own figures": DESKTOP,
    "searched": {"workload.hours_per_week": 30, "workload.min_vram_gb": 24, "site.location": "US-CA"},
    "taxed, in euros, on order": SERVER
    | {
        "currency": "EUR",
        "site.location": "DE",
        "buy.lead_time_months": 3,
        "buy.surcharge": 0.19,
        "rent.surcharge": 0.19,
        "rent.storage_gb": 2000,
        "rent.egress_gb_per_month": 300,
        "finance.tax_rate": 0.3,
        "finance.discount_rate": 0.08,
    },
    "committed past the horizon": SERVER
    | {
        "rent.plans": ["committed"],
        "rent.price_change_per_year": -0.15,
        "finance.horizon_months": 40,
        "finance.tax_rate": 0.21,
        "finance.depreciation": "macrs_5",
    },
    "overflowing, against spot": {
        "workload.utilization": 0.9,
        "workload.reference_gpu": "RTX 4090",
        "buy.gpu": "RTX 3090",
        "rent.plans": ["spot"],
        "currency": "JPY",
    },
    "interactive, hours in all": {
        "workload.hours_total": 700,
        "workload.pattern": "interactive",
        "buy.gpu": "RTX 4090",
        "rent.gpu": "H100",
    },
    "nothing to buy": NOTHING_TO_BUY,
    "nothing to rent": NOTHING_TO_RENT,
}

# Each input's name, the field that it stands for, and a random value for it.
INPUTS = {
    "utilization": ("workload.utilization", lambda r: r.choice([1, r.uniform(0.01, 1), r.uniform(0.01, 1)])),
    "pattern": ("workload.pattern", lambda r: r.choice(["batch", "batch", "interactive"])),
    "purchase_price": ("buy.system_price", lambda r: round(10 ** r.uniform(3, 6.3), 2)),
    "buy_surcharge": ("buy.surcharge", lambda r: r.uniform(0, 0.25)),
    "selling_cost": ("buy.selling_cost", lambda r: r.choice([0, r.uniform(0.05, 0.3)])),
    "resale_value": ("buy.resale_value", lambda r: r.choice([0, 10 ** r.uniform(2, 4.5)])),
    "upkeep_per_year": ("buy.upkeep_per_year", lambda r: r.uniform(0, 5000)),
    "power_w": ("buy.power_w", lambda r: r.uniform(2500, 9000)),
    "idle_power_w": ("buy.idle_power_w", lambda r: r.uniform(0, 300)),
    "buy_speed": ("buy.relative_speed", lambda r: r.uniform(0.3, 2)),
    "lead_time_months": ("buy.lead_time_months", lambda r: r.choice([0, 1, 5, 14, 50])),
    "electricity_price": ("site.electricity_price", lambda r: r.uniform(0, 0.5)),
    "electricity_change_per_year": ("site.electricity_change_per_year", lambda r: r.uniform(-0.1, 0.15)),
    "pue": ("site.pue", lambda r: r.uniform(1, 2)),
    "colocation_per_kw_month": ("site.colocation_per_kw_month", lambda r: r.uniform(0, 250)),
    "hourly_price": ("rent.hourly_price", lambda r: 10 ** r.uniform(-0.5, 2)),
    "upfront_price": ("rent.upfront_price", lambda r: r.choice([0, 0, 10 ** r.uniform(3, 5.3)])),
    "commitment_months": ("rent.commitment_months", lambda r: r.choice([0, 0, 1, 7, 12, 36, 239])),
    "rent_change_per_year": ("rent.price_change_per_year", lambda r: r.uniform(-0.35, 0.15)),
    "rent_surcharge": ("rent.surcharge", lambda r: r.uniform(0, 0.6)),
    "overhead_share": ("rent.overhead_share", lambda r: r.uniform(0, 0.5)),
    "rent_speed": ("rent.relative_speed", lambda r: r.uniform(0.3, 3)),
    "storage_gb": ("rent.storage_gb", lambda r: r.uniform(0, 5000)),
    "storage_price": ("rent.storage_price", lambda r: r.uniform(0, 0.2)),
    "egress_gb_per_month": ("rent.egress_gb_per_month", lambda r: r.uniform(0, 2000)),
    "egress_price": ("rent.egress_price", lambda r: r.uniform(0, 0.12)),
    "overflow_price": ("rent.overflow_price", lambda r: r.choice([None, r.uniform(0, 30)])),
    "credits": ("rent.credits", lambda r: 10 ** r.uniform(3, 5)),
    "horizon_months": (
        "finance.horizon_months",
        lambda r: r.choice([1, 12, 240, *r.sample(range(2, 100), 4)]),
    ),
    "discount_rate": ("finance.discount_rate", lambda r: r.uniform(0, 0.25)),
    "tax_rate": ("finance.tax_rate", lambda r: r.uniform(0, 0.45)),
    "depreciation": ("finance.depreciation", lambda r: r.choice(["straight_line", "macrs_5", "immediate"])),
    "depreciation_years": ("finance.depreciation_years", lambda r: r.choice([1, 3, 7, 30])),
}
FINANCING = {
    **{name: f"buy.{name}" for name in ("loan_rate", "loan_months", "down_payment", "buyout_price")},
    **{name: f"buy.{name}" for name in ("lease_per_month", "lease_months")},
    "credits_months": "rent.credits_months",
}
_REPLACED = {
    "buy.system_price": ("buy.gpu_price", "buy.host_price"),
    "workload.utilization": ("workload.hours_per_week", "workload.hours_total"),
}

_LINES = {
    "buy": (
        "purchase",
        "electricity",
        "upkeep",
        "colocation",
        "overflow",
        "resale",
        "financing",
        "lease",
        "credits",
        "tax",
    ),
    "rent": ("compute", "upfront", "storage", "egress", "credits", "tax"),
}
# The API rounds these to two decimals, and the rest to six digits. The workbook rounds only what it shows.
_TO_THE_CENT = {
    "buy_total": "buy.total",
    "rent_total": "rent.total",
    "savings": "savings",
    "break_even_days": "break_even.days",
    "break_even_busy_hours": "break_even.busy_hours",
    **{f"{side}_{line}": f"{side}.costs.{line}" for side, lines in _LINES.items() for line in lines},
}
RESULTS = _TO_THE_CENT | {
    "verdict": "verdict",
    "break_even_utilization": "break_even.utilization",
    "break_even_hourly_price": "break_even.hourly_price",
    "internal_rate_of_return": "internal_rate_of_return",
    "buy_per_gpu_hour": "buy.per_gpu_hour",
    "rent_per_gpu_hour": "rent.per_gpu_hour",
}


def ask(client, fields, suffix=""):
    response = client.post(f"/v1/compare{suffix}", json=nested(fields))
    assert response.status_code == 200, response.text
    return response.data if suffix else response.json


def workbook(client, fields):
    return ask(client, fields, ".xlsx")


def stored(content):
    """The workbook as a previewer sees it."""
    return openpyxl.load_workbook(io.BytesIO(content), data_only=True)


def named_cell(book, name):
    ((sheet, address),) = book.defined_names[name].destinations
    return book[sheet][address]


def sent_back(client, fields):
    """The question with its answer's assumptions as fields, which holds the two setups still."""
    return fields | {each["field"]: each["value"] for each in ask(client, fields)["assumptions"]}


def with_changes(fields, changes):
    changed = {FINANCING.get(name) or INPUTS[name][0]: value for name, value in changes.items()}
    dropped = {other for field in changed for other in _REPLACED.get(field, ())}
    return {field: value for field, value in fields.items() if field not in dropped} | changed


def expected(answer, paths=RESULTS):
    """What the workbook's named results should hold."""
    results = {}
    for name, path in paths.items():
        value = value_at(answer, path)
        if value is None:
            results[name] = "none" if name.startswith(("break_even", "internal")) else "n/a"
        elif name == "verdict":
            results[name] = value
        elif name in _TO_THE_CENT or path.startswith(("api.total", "api.costs")):
            results[name] = pytest.approx(value, abs=0.0051, rel=1e-11)
        else:
            results[name] = pytest.approx(value, rel=6e-6, abs=1e-9)
    return results


def assert_stored_values_are_recalculated(office, content):
    for sheet in stored(content):
        for kept, recalculated in zip(sheet.iter_rows(), office.cells(sheet.title), strict=False):
            for cell, value in zip(kept, recalculated, strict=False):
                if isinstance(value, float) and cell.data_type == "n":
                    assert abs(cell.value - value) <= 1e-5 + 1e-9 * abs(value), cell
                elif cell.data_type != "d":
                    assert (cell.value or "") == value, cell
