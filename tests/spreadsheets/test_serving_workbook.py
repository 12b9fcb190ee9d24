"""The workbook of a serving question, in real LibreOffice."""

import io
import os
import random
import re
import zipfile

import pytest

from tests.spreadsheets.cases import (
    FINANCING,
    INPUTS,
    RESULTS,
    ask,
    assert_stored_values_are_recalculated,
    expected,
    sent_back,
    stored,
    workbook,
)

ROUNDS = int(os.environ.get("FUZZ_EXAMPLES", "60")) // 4
OWN_FIGURES = {
    "workload.requests_per_day": 864_000,
    "workload.input_tokens": 1000,
    "workload.output_tokens": 200,
    "buy.system_price": 30_000,
    "buy.capacity_requests_per_s": 8,
    "buy.power_w": 1000,
    "buy.idle_power_w": 0,
    "buy.upkeep_per_year": 0,
    "buy.resale_value": 0,
    "site.electricity_price": 0.1,
    "site.pue": 1,
    "site.colocation_per_kw_month": 0,
    "rent.hourly_price": 2,
    "rent.capacity_requests_per_s": 10,
    "api.input_price": 0.1,
    "api.output_price": 0.4,
}
LARGE = {"workload.model": "llama-3.3-70b", "workload.requests_per_day": 2e6}
SMALL = {"workload.model": "llama-3.1-8b", "workload.requests_per_day": 300_000}
NO_API = {field: value for field, value in OWN_FIGURES.items() if not field.startswith("api.")}
NO_GPUS = SMALL | {"buy.budget": 100, "rent.providers": ["aws"], "rent.gpu": "RTX 4090"}
QUESTIONS = {
    "own figures": OWN_FIGURES,
    "several replicas in a setup": LARGE | {"include": ["sensitivity", "risk"]},
    "office hours, taxed, on order": {
        "workload.model": "gpt-oss-120b",
        "workload.requests_per_s": 12,
        "workload.service_hours_per_day": 10,
        "workload.use": "coding_agent",
        "workload.spare_replicas": 1,
        "currency": "EUR",
        "site.location": "DE",
        "buy.lead_time_months": 3,
        "rent.plans": ["committed"],
        "api.price_change_per_year": -0.3,
        "finance.tax_rate": 0.3,
        "finance.discount_rate": 0.08,
    },
    "nothing to buy": SMALL | {"buy.budget": 100, "include": ["sensitivity", "risk"]},
    "nothing to rent": SMALL | {"rent.providers": ["aws"], "rent.gpu": "RTX 4090", "include": ["risk"]},
    "rented until delivery": {
        "workload.model": "gpt-oss-120b",
        "workload.requests_per_day": 4_750_000,
        "workload.spare_replicas": 2,
        "workload.cached_share": 1 / 3,
        "buy.lead_time_months": 4,
    },
    "no API": NO_API,
    "only the API": NO_GPUS | {"buy.lead_time_months": 5},
}

_OF_HOURS = ("utilization", "pattern", "buy_speed", "rent_speed")
SERVING_INPUTS = {name: each for name, each in INPUTS.items() if name not in _OF_HOURS} | {
    "requests_per_day": ("workload.requests_per_day", lambda r: round(10 ** r.uniform(3, 7))),
    "requests_per_s": ("workload.requests_per_s", lambda r: 10 ** r.uniform(-2, 2)),
    "service_hours_per_day": ("workload.service_hours_per_day", lambda r: r.choice([24, r.uniform(4, 24)])),
    "input_tokens": ("workload.input_tokens", lambda r: r.randint(10, 3000)),
    "output_tokens": ("workload.output_tokens", lambda r: r.randint(10, 1000)),
    "cached_share": ("workload.cached_share", lambda r: r.choice([0, 1, r.random()])),
    "peak_factor": ("workload.peak_factor", lambda r: r.uniform(1, 5)),
    "spare_replicas": ("workload.spare_replicas", lambda r: r.randint(0, 3)),
    "min_tokens_per_s": ("workload.min_tokens_per_s", lambda r: r.uniform(10, 200)),
    "buy_capacity": ("buy.capacity_requests_per_s", lambda r: 10 ** r.uniform(0, 1.7)),
    "rent_capacity": ("rent.capacity_requests_per_s", lambda r: 10 ** r.uniform(0, 1.7)),
    "input_price": ("api.input_price", lambda r: 10 ** r.uniform(-2, 0.5)),
    "cached_input_price": ("api.cached_input_price", lambda r: r.choice([None, r.uniform(0, 0.1)])),
    "output_price": ("api.output_price", lambda r: 10 ** r.uniform(-1.5, 1)),
    "api_change_per_year": ("api.price_change_per_year", lambda r: r.uniform(-0.6, 0.2)),
    "api_surcharge": ("api.surcharge", lambda r: r.uniform(0, 0.25)),
}
FIELDS = FINANCING | {name: field for name, (field, _) in SERVING_INPUTS.items()}
PATHS = {name: path for name, path in RESULTS.items() if not re.search("gpu_hour|busy|utilization", name)} | {
    "api_total": "api.total",
    **{f"api_{line}": f"api.costs.{line}" for line in ("input", "cached_input", "output", "tax")},
    **{f"{side}_per_million_tokens": f"{side}.per_million_tokens" for side in ("buy", "rent", "api")},
}


def sentence(office):
    return office.cells("Summary")[3][1]


def assert_as_the_api(office, answer):
    assert office.read(list(PATHS)) == expected(answer, PATHS)
    for side in filter(answer.get, ("buy", "rent")):
        assert office.value(f"{side}_replicas") == answer[side]["replicas"]


def change_and_compare(office, client, fields, changes):
    office.change(changes)
    fields = fields | {FIELDS[name]: value for name, value in changes.items()}
    if "purchase_price" in changes:
        fields |= {"buy.gpu_price": None, "buy.host_price": None}
    assert_as_the_api(office, ask(client, fields))
    return fields


def opened(office, client, question):
    """The request that holds the setups still, with the workbook's unit prices and its empty cached price."""
    office.load(workbook(client, question))
    cells = office.read(["storage_price", "egress_price", "cached_input_price"])
    held = {FIELDS[name]: None if value == "" else value for name, value in cells.items()}
    return sent_back(client, question) | held | {"include": None}


def test_the_figures_are_those_worked_by_hand(office, client):
    office.load(workbook(client, OWN_FIGURES))
    # Ten requests a second peak at twenty, and keep 67 in flight. A month has 26.28 million.
    by_hand = {
        "buy_replicas": 3,
        "rent_replicas": 2,
        "buy_total": 3 * (30_000 + 73 * 36),
        "rent_total": 2 * 2 * 730 * 36,
        "api_total": 26.28 * (100 + 80) * 36,
        "api_per_million_tokens": 180 / 1200,
        "lead": 105_120 - 97_884,
        "verdict": "buy",
    }
    assert office.read(list(by_hand)) == pytest.approx(by_hand)
    assert sentence(office) == (
        "The cheapest is buying, at $2,719 a month. For the API it is $4,730. For renting it is $2,920."
    )
    office.change({"requests_per_day": 432_000})  # the peak just fills one rented replica
    assert office.read(["buy_setups", "rent_setups", "verdict"]) == {
        "buy_setups": 2,
        "rent_setups": 1,
        "verdict": "rent",
    }
    office.change({"requests_per_day": 8640})
    assert office.cells("Summary")[3][0] == "API"
    assert sentence(office).startswith("The cheapest is the API, at $47.30 a month.")
    office.change({"output_tokens": 400, "buy_capacity": 4})
    assert sentence(office).endswith("The requests have changed: check the capacities.")
    office.change({"rent_capacity": 5})
    assert "capacities" not in sentence(office)


@pytest.mark.parametrize("name", QUESTIONS)
def test_recalculating_gives_the_answer_and_every_stored_value(office, client, name):
    content, answer = workbook(client, QUESTIONS[name]), ask(client, QUESTIONS[name])
    office.load(content)
    assert_as_the_api(office, answer)
    assert_stored_values_are_recalculated(office, content)
    assert office.value("break_even_requests_per_day") == (answer["break_even"]["requests_per_day"] or "none")
    assert sentence(office).startswith("Too uncertain") == ("to call without measuring" in answer["summary"])


@pytest.mark.parametrize("name", list(QUESTIONS)[:3])
def test_changed_inputs_give_what_the_api_gives(office, client, name):
    fields, chance = opened(office, client, QUESTIONS[name]), random.Random(name)
    amount, other = sorted(("requests_per_day", "requests_per_s"), key=lambda n: FIELDS[n] not in fields)
    names = [each for each in SERVING_INPUTS if each != other]
    for _ in range(ROUNDS):
        changes = {each: SERVING_INPUTS[each][1](chance) for each in (amount, *chance.sample(names, 8))}
        then = fields | {FIELDS[each]: value for each, value in changes.items()}
        if then.get("rent.upfront_price") and not then.get("rent.commitment_months"):
            changes["commitment_months"] = 12
        changes["idle_power_w"] = min(then["buy.idle_power_w"], then["buy.power_w"])
        fields = change_and_compare(office, client, fields, changes)


def test_each_input_of_the_traffic_alone_moves_a_total(office, client):
    fields, totals = opened(office, client, OWN_FIGURES), ["buy_total", "rent_total", "api_total"]
    changes = {"requests_per_day": 2e6, "service_hours_per_day": 12, "input_tokens": 400, "output_tokens": 90}
    changes |= {"peak_factor": 3, "spare_replicas": 1, "min_tokens_per_s": 900, "buy_capacity": 30}
    changes |= {"rent_capacity": 3, "input_price": 0.3, "output_price": 2, "api_change_per_year": -0.4}
    changes |= {"api_surcharge": 0.2}
    for change in (
        *({name: value} for name, value in changes.items()),
        {"cached_share": 0.2, "cached_input_price": 0.01},
        {"cached_share": 0.7},
        {"loan_rate": 0.1, "loan_months": 24},
        {"credits": 50_000, "lead_time_months": 2},
    ):
        before = office.read(totals)
        fields = change_and_compare(office, client, fields, change)
        assert office.read(totals) != before, change


def test_a_tie_goes_to_the_side_that_commits_least(office, client):
    fields = opened(office, client, OWN_FIGURES)
    free = dict.fromkeys(("purchase_price", "electricity_price", "hourly_price"), 0)
    fields = change_and_compare(office, client, fields, free)
    assert office.value("verdict") == "rent"
    change_and_compare(office, client, fields, {"input_price": 0, "output_price": 0})
    assert office.value("verdict") == "api"


def test_missing_sides_come_alive_with_prices(office, client):
    fields = opened(office, client, NO_API)
    office.change({"input_price": 0.01})
    assert office.value("verdict") == "none"  # the output's price is unknown, not 0
    change_and_compare(office, client, fields, {"input_price": 0.01, "output_price": 0.02})
    assert office.value("verdict") == "api"

    fields = opened(office, client, NO_GPUS) | {"rent.providers": None, "rent.gpu": None}
    assert sentence(office).startswith("The only side with a price is the API")
    office.change({"hourly_price": 0.01})
    assert office.value("verdict") == "none"  # nor is it known what the price serves
    change_and_compare(office, client, fields, {"hourly_price": 0.01, "rent_capacity": 5})
    assert office.value("verdict") == "rent"


@pytest.mark.parametrize(
    ("name", "value"),
    [("requests_per_day", 0), ("cached_share", 12), ("buy_capacity", None), ("output_price", "0,4")],
)
def test_a_pasted_value_that_the_api_refuses_withholds_the_verdict(office, client, name, value):
    office.load(workbook(client, OWN_FIGURES))
    office.change({name: value})
    assert office.cells("Summary")[3][0] == "Check"
    assert sentence(office).startswith("An input is invalid")
    assert [row[8] for row in office.cells("Inputs") if row[3] == "invalid"] == [name]


def test_no_winner_is_named_within_the_error_until_capacities_are_measured(office, client):
    even = ask(client, LARGE)["break_even"]["requests_per_day"]
    office.load(workbook(client, LARGE))
    office.change({"requests_per_day": even})
    assert office.cells("Summary")[3][0].endswith("?")
    assert sentence(office).startswith("Too uncertain to call without measuring")
    office.change({"buy_capacity": 9, "rent_capacity": 9})
    assert sentence(office).startswith("The cheapest is")


def test_the_cash_and_the_totals_at_other_traffic_are_those_of_the_api(office, client):
    fields = opened(office, client, LARGE)
    changes = {"requests_per_day": 5e6, "api_change_per_year": -0.2, "tax_rate": 0.2, "credits": 40_000}
    fields = change_and_compare(office, client, fields, changes)
    rows = office.cells("Cash flows")
    spent = rows[3].index("Spent so far")
    for point in ask(client, fields | {"include": ["timeline"]})["timeline"]:
        cash = [point[side] for side in ("buy", "rent", "api")]
        assert rows[7 + point["month"]][spent : spent + 3] == pytest.approx(cash, abs=0.0051)
    for per_day, *totals, verdict in (row[:5] for row in office.cells("Schedules")[6:23:4]):
        answer = ask(client, fields | {"workload.requests_per_day": per_day})
        assert totals == pytest.approx([answer[side]["total"] for side in ("buy", "rent", "api")], abs=0.0051)
        assert verdict == answer["verdict"]


def test_the_summary_is_one_page_with_three_lines_and_says_what_is_not_live(office, client, tmp_path):
    content = workbook(client, LARGE)
    office.load(content)
    office.print_to_pdf("Summary", str(tmp_path / "summary.pdf"))
    assert len(re.findall(rb"/Type ?/Page\b", (tmp_path / "summary.pdf").read_bytes())) == 1
    chart = zipfile.ZipFile(io.BytesIO(content)).read("xl/charts/chart1.xml").decode()
    assert re.findall("<c:tx><c:v>(.*?)</c:v>", chart)[:3] == ["Owning", "Renting", "The API"]
    assert any(str(row[0]).startswith("Not live: the break-even traffic") for row in office.cells("Summary"))


def test_each_assumption_and_each_other_api_is_listed_with_its_source(client):
    answer, book = ask(client, LARGE), stored(workbook(client, LARGE))
    sources = {row[9] or row[0]: row[6] for row in book["Inputs"].values}
    for each in answer["assumptions"]:
        if each["source"] and each["field"] != "api.cached_input_price":
            assert sources[each["field"]] == each["source"]
    totals = {row[0]: row[9] for row in book["Alternatives"].values}
    for api in (answer["api"], *answer["alternatives"]["api"]):
        assert totals[api["provider"]] == api["total"]
