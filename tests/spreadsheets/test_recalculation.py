"""The workbook in real LibreOffice."""

import collections
import io
import os
import random
import re

import openpyxl
import pytest

from costcalc.formats.workbook import sides
from costcalc.inputs.fields import money
from costcalc.inputs.request import REQUEST, Rent
from costcalc.model.charges import Charge
from costcalc.model.due import Monthly
from costcalc.model.terms import RentTerms
from tests.spreadsheets.cases import (
    DESKTOP,
    INPUTS,
    NOTHING_TO_BUY,
    NOTHING_TO_RENT,
    QUESTIONS,
    RESULTS,
    SERVER,
    TRAINING_RUNS,
    ask,
    expected,
    named_cell,
    sent_back,
    stored,
    with_changes,
    workbook,
)

ROUNDS = int(os.environ.get("FUZZ_EXAMPLES", "60")) // 4
LEASE = {
    "purchase_price": None,
    "lease_per_month": 90,
    "resale_value": 700,
    "tax_rate": 0.2,
    "buy_surcharge": 0.1,
}
BOTH_SIDES = [name for name in QUESTIONS if not name.startswith("nothing")]


def sentence(office):
    return office.cells("Summary")[3][1]


def change_and_compare(office, client, fields, changes):
    office.change(changes)
    fields = with_changes(fields, changes)
    assert office.read(list(RESULTS)) == expected(ask(client, fields)), fields
    return fields


def test_the_formulas_alone_give_the_published_figures(office, client):
    """Saving with openpyxl drops every stored value."""
    bare, book = io.BytesIO(), openpyxl.load_workbook(io.BytesIO(workbook(client, DESKTOP)))
    named_cell(book, "horizon_months").value = 12
    named_cell(book, "hourly_price").value = 0.9
    book.save(bare)
    office.load(bare.getvalue())
    figures = office.read(["buy_total", "rent_total", "break_even_days", "verdict"])
    assert figures == pytest.approx(
        {"buy_total": 2270.96, "rent_total": 1182.60, "break_even_days": 722.35, "verdict": "rent"}, abs=0.005
    )


@pytest.mark.parametrize("name", QUESTIONS)
def test_recalculating_gives_the_answer_and_every_stored_value(office, client, name):
    content = workbook(client, QUESTIONS[name])
    office.load(content)
    assert office.read(list(RESULTS)) == expected(ask(client, QUESTIONS[name]))
    for sheet in stored(content):
        for kept, recalculated in zip(sheet.iter_rows(), office.cells(sheet.title), strict=False):
            for cell, value in zip(kept, recalculated, strict=False):
                if isinstance(value, float) and cell.data_type == "n":
                    assert abs(cell.value - value) <= 1e-5 + 1e-9 * abs(value), cell
                elif cell.data_type != "d":
                    assert (cell.value or "") == value, cell


@pytest.mark.parametrize("name", BOTH_SIDES)
def test_changed_inputs_give_what_the_api_gives(office, client, name):
    content, chance = workbook(client, QUESTIONS[name]), random.Random(name)
    office.load(content)
    # The answer leaves out unit prices that it did not need; the workbook shows those of its provider.
    unit_prices = office.read(["storage_price", "egress_price"])
    fields = with_changes(sent_back(client, QUESTIONS[name]), unit_prices)
    for _ in range(ROUNDS):
        changes = {each: INPUTS[each][1](chance) for each in chance.sample(list(INPUTS), 6)}
        fields = with_changes(fields, changes)
        if fields.get("rent.upfront_price") and not fields.get("rent.commitment_months"):
            changes["commitment_months"] = 12
        fields = change_and_compare(office, client, fields, changes)


@pytest.mark.parametrize(
    "question", [TRAINING_RUNS, TRAINING_RUNS | {"buy.budget": 100}], ids=["both", "rent"]
)
def test_tokens_runs_and_speeds_are_live(office, client, question):
    office.load(workbook(client, question))
    assert office.read(list(RESULTS)) == expected(ask(client, question))
    fields = sent_back(client, question)
    changes = {
        "train_tokens": ("workload.train_tokens", 3e10),
        "runs": ("workload.runs", 150),
        "input_rent_tokens_per_s": ("rent.tokens_per_s", 90_000),
        "horizon_months": ("finance.horizon_months", 20),
    }
    if "buy.budget" not in question:
        changes["input_buy_tokens_per_s"] = ("buy.tokens_per_s", 50_000)
    for name, (field, value) in changes.items():
        before, fields = office.read(["buy_total", "rent_total"]), fields | {field: value}
        office.change({name: value})
        assert office.read(list(RESULTS)) == expected(ask(client, fields)), name
        assert office.read(["buy_total", "rent_total"]) != before, name
    assert office.value("rent_run_days") == pytest.approx(3e10 / 90_000 / 86_400)


def test_each_input_alone_moves_the_result_as_it_moves_the_api(office, client):
    question = QUESTIONS["taxed, in euros, on order"] | {"buy.relative_speed": 0.9, "buy.gpu": "H100"}
    office.load(workbook(client, question))
    fields = sent_back(client, question)
    chosen = {"utilization": 0.3, "lead_time_months": 7, "overflow_price": 40, "horizon_months": 61}
    chosen |= {"resale_value": 5000, "depreciation_years": 3, "credits": 300_000}
    changes = {name: draw(random.Random(name)) for name, (_, draw) in INPUTS.items()} | chosen
    # These mask or need others.
    last = {
        "pattern": "interactive",
        "commitment_months": 12,
        "upfront_price": 900,
        "depreciation": "macrs_5",
    }
    for name, value in [*(item for item in changes.items() if item[0] not in last), *last.items()]:
        before = office.value("savings")
        fields = change_and_compare(office, client, fields, {name: value})
        assert office.value("savings") != before, name


@pytest.mark.parametrize(
    "changes",
    [
        pytest.param(
            {"horizon_months": 240, "commitment_months": 239, "upfront_price": 900}, id="478 months"
        ),
        pytest.param({"horizon_months": 1, "commitment_months": 240, "tax_rate": 0.2}, id="one month"),
        pytest.param({"lead_time_months": 240, "tax_rate": 0.2}, id="never arrives"),
        pytest.param({"purchase_price": 0}, id="a gift"),
        pytest.param({"hourly_price": 0}, id="free rent"),
        pytest.param({"purchase_price": 0, "hourly_price": 0, "electricity_price": 0}, id="a tie"),
        pytest.param({"hourly_price": 0, "upfront_price": 5000, "commitment_months": 36}, id="paid at once"),
        pytest.param(
            {"hourly_price": 0, "upfront_price": 900, "commitment_months": 12}, id="paid at renewal"
        ),
        pytest.param({"utilization": 1, "buy_speed": 0.2, "overflow_price": 9}, id="dear overflow"),
        pytest.param(
            {"resale_value": 9000, "tax_rate": 0.3, "depreciation": "immediate"}, id="sold at a gain"
        ),
        pytest.param({"hourly_price": 1e6}, id="a return too high to name"),
        pytest.param({"loan_rate": 0}, id="a free loan"),
        pytest.param({"loan_rate": 0.2, "loan_months": 6}, id="a loan that outruns the rent"),
        pytest.param(
            {
                "loan_rate": 0.09,
                "loan_months": 48,
                "down_payment": 0.2,
                "tax_rate": 0.2,
                "discount_rate": 0.1,
            },
            id="a loan past the horizon",
        ),
        pytest.param(LEASE | {"lease_months": 24}, id="a lease that renews"),
        pytest.param(LEASE | {"lease_months": 14, "buyout_price": 900}, id="a buyout"),
        pytest.param(LEASE | {"buyout_price": 0}, id="a free buyout at the horizon"),
        pytest.param(LEASE | {"lease_months": 48, "buyout_price": 1}, id="a buyout past the horizon"),
        pytest.param({"credits": 1500, "discount_rate": 0.1, "tax_rate": 0.2}, id="credits used up"),
        pytest.param({"credits": 1e5, "credits_months": 20, "lead_time_months": 3}, id="credits that expire"),
        pytest.param(
            {"credits": 9000, "upfront_price": 4000, "commitment_months": 6, "hourly_price": 0.1},
            id="credits that pay upfront",
        ),
    ],
)
def test_edge_cases_give_what_the_api_gives(office, client, desktop, changes):
    before = office.read(list(changes))
    try:
        change_and_compare(office, client, desktop, changes)
    finally:
        office.change({name: None if value == "" else value for name, value in before.items()})


@pytest.fixture
def desktop(office, client):
    """The desktop's workbook, open; it is loaded anew only if another was opened since."""
    if vars(office).get("desktop") != office.opened:
        office.load(workbook(client, DESKTOP))
        office.desktop = office.opened
    return sent_back(client, DESKTOP)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("horizon_months", 241),
        ("horizon_months", 12.5),
        ("utilization", 15),
        ("utilization", "a lot"),
        ("electricity_price", None),
        ("hourly_price", "2,14"),
        ("idle_power_w", 451),
        ("upfront_price", 100),
        ("depreciation", "double"),
        ("lease_per_month", 90),
        ("loan_months", 12),
    ],
)
@pytest.mark.usefixtures("desktop")
def test_a_pasted_value_that_the_api_refuses_withholds_the_verdict(office, name, value):
    before = office.read([name])
    office.change({name: value})
    verdict, said, rows = office.value("verdict"), sentence(office), office.cells("Inputs")
    office.change({name: None if before[name] == "" else before[name]})
    assert verdict == "none"
    assert said.startswith("An input is invalid")
    assert [row[8] for row in rows if row[3] == "invalid"] == [name]


def test_the_cash_flows_are_the_timeline_and_the_chart_follows_the_horizon(office, client):
    question = QUESTIONS["committed past the horizon"]
    office.load(workbook(client, question))
    changes = {"horizon_months": 100, "upfront_price": 50_000, "commitment_months": 36, "lead_time_months": 4}
    fields = change_and_compare(office, client, sent_back(client, question), changes)
    timeline = ask(client, fields | {"include": ["timeline"]})["timeline"]
    assert len(timeline) == 109
    rows = office.cells("Cash flows")
    spent = rows[3].index("Spent so far")
    for point, row in zip(timeline, rows[7:], strict=False):
        assert [row[0], *row[spent : spent + 2]] == pytest.approx(
            [point[key] for key in ("month", "buy", "rent")], abs=0.0051
        )
    assert max(row[9] for row in office.cells("Payback")[4:]) == 100


def test_a_leased_machine_is_written_without_a_price(office, client):
    question = SERVER | {"buy.gpu": "H100", "buy.lease_per_month": 8000, "buy.buyout_price": 20_000}
    office.load(workbook(client, question))
    assert office.read(list(RESULTS)) == expected(ask(client, question))
    assert office.value("purchase_price") == ""
    change_and_compare(
        office, client, sent_back(client, question), {"lease_per_month": 900, "lease_months": 30}
    )
    assert sentence(office).startswith("Leasing saves")


def test_hours_in_all_stay_fixed_when_the_horizon_changes(office, client):
    question = QUESTIONS["interactive, hours in all"]
    office.load(workbook(client, question))
    change_and_compare(office, client, sent_back(client, question), {"horizon_months": 10})
    assert office.value("utilization") == pytest.approx(700 / 7300)


def test_a_missing_rent_comes_alive_with_a_quote(office, client):
    office.load(workbook(client, NOTHING_TO_RENT))
    fields = change_and_compare(office, client, sent_back(client, NOTHING_TO_RENT), {"horizon_months": 50})
    assert sentence(office).startswith("Nothing can be rented. Owning costs $")
    office.change({"lead_time_months": 2, "overflow_price": None})
    assert office.value("verdict") == "none"  # the wait would have to be rented, at no known price
    change_and_compare(
        office, client, fields, {"lead_time_months": 2, "overflow_price": None, "hourly_price": 0.8}
    )


def test_a_missing_purchase_comes_alive_with_a_quote(office, client):
    office.load(workbook(client, NOTHING_TO_BUY))
    fields = change_and_compare(office, client, sent_back(client, NOTHING_TO_BUY), {"discount_rate": 0.1})
    office.change({"purchase_price": 200_000})
    assert office.value("verdict") == "none"  # its running costs are unknown, not 0
    quote = {"purchase_price": 200_000, "resale_value": 0, "upkeep_per_year": 9000, "power_w": 7000}
    quote |= {"idle_power_w": 900, "electricity_price": 0.1, "pue": 1.4, "colocation_per_kw_month": 150}
    change_and_compare(office, client, fields | {"buy.budget": None}, quote)


def test_a_new_term_and_charge_appear_with_live_formulas(office, client, monkeypatch):
    defaults = RentTerms._field_defaults | {"support_price": 0.0}

    class Supported(collections.namedtuple("Supported", defaults, defaults=defaults.values()), RentTerms):
        def charges(self, duty):
            return [
                *super().charges(duty),
                Charge("support", self.support_price * duty.busy_hours, Monthly()),
            ]

    monkeypatch.setattr(sides, "RentTerms", Supported)
    monkeypatch.setattr(Rent, "support_price", None, raising=False)
    monkeypatch.setitem(REQUEST, "rent.support_price", money("Support", "For each busy hour.", "h"))
    office.load(workbook(client, DESKTOP))
    office.change({"support_price": 0.5, "tax_rate": 0.2})
    # Fifty cents an hour for support is fifty cents more rent.
    dearer = expected(ask(client, DESKTOP | {"rent.hourly_price": 2.64, "finance.tax_rate": 0.2}))
    del dearer["rent_compute"]
    dearer["break_even_hourly_price"] = pytest.approx(
        dearer["break_even_hourly_price"].expected - 0.5, abs=1e-6
    )
    assert office.read(list(dearer)) == dearer
    assert office.value("rent_support") == pytest.approx(0.5 * 0.15 * 730 * 36)
    assert ["Support", 0.5, "USD an hour", "changed"] in [row[:4] for row in office.cells("Inputs")]


def test_the_sentence_and_the_notices_follow_the_inputs(office, client):
    office.load(workbook(client, DESKTOP))
    assert (
        sentence(office)
        == "Buying saves $6,023 over 36 months. The purchase takes 293 days to pay for itself."
    )
    office.change({"hourly_price": 0.9, "horizon_months": 12})
    assert sentence(office) == (
        "Renting saves $1,088 over 12 months. The purchase would take 23.7 months to pay for itself."
    )
    assert office.cells("Summary")[4][0].startswith("Inputs changed: 2.")
    assert office.cells("Alternatives")[2][0].startswith("Inputs were changed")


def test_the_summary_prints_on_one_page(office, client, tmp_path):
    question = SERVER | {"workload.gpu_count": 32, "buy.gpu": "A100", "buy.lead_time_months": 3}
    assert len(ask(client, question)["warnings"]) >= 5
    office.load(workbook(client, question))
    office.print_to_pdf("Summary", str(tmp_path / "summary.pdf"))
    assert len(re.findall(rb"/Type ?/Page\b", (tmp_path / "summary.pdf").read_bytes())) == 1
