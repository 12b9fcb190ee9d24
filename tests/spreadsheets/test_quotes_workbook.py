"""The workbook of quotes in real LibreOffice."""

import copy
import zipfile
from io import BytesIO

import pytest

from tests.questions.test_quotes import PLAIN, desk
from tests.spreadsheets.cases import stored

SHARED = {
    "utilization": "workload",
    "discount_rate": "finance",
    "tax_rate": "finance",
    "horizon_months": "finance",
}


def ask(client, request, suffix=""):
    response = client.post(f"/v1/quotes{suffix}", json=request)
    assert response.status_code == 200, response.text
    return response.data if suffix else response.json


def ranking(office, count):
    """Each quote's figures, cheapest first."""
    names = ("rank", "name", "total", "year_0", "year_1")
    quotes = [office.read([f"quote_{place}_{name}" for name in names]) for place in range(1, count + 1)]
    return [figures[1:] for figures in sorted(tuple(each.values()) for each in quotes)]


def expected(answer):
    figures = [(i["name"], i["total"], i["cash_at_start"], i["cash_by_year"][0]) for i in answer["items"]]
    return [pytest.approx(each, abs=0.0051) for each in figures]


def held_still(client, request):
    """With each resale value given, since the workbook's does not follow the horizon."""
    request, items = copy.deepcopy(request), {item["name"]: item for item in ask(client, request)["items"]}
    for quote in request["quotes"]:
        for entry in items[quote["name"]]["assumptions"]:
            if entry["field"] in ("buy.resale_value", "buy.selling_cost", "buy.loan_months"):
                quote["buy"][entry["field"][4:]] = entry["value"]
    return request


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_changed_inputs_give_the_totals_and_the_ranks_of_the_api(office, client, seed):
    request = held_still(client, desk(seed))
    if seed == 2:  # the catalog takes the overflow
        del request["quotes"][3:5]
    content, count = ask(client, request, ".xlsx"), len(request["quotes"])
    office.load(content)
    for sheet in stored(content):
        for kept, recalculated in zip(
            sheet.iter_rows(values_only=True), office.cells(sheet.title), strict=False
        ):
            for value, again in zip(kept, recalculated, strict=False):
                assert not isinstance(value, float | str) or again == pytest.approx(value, abs=1e-5), (
                    sheet.title
                )
    assert ranking(office, count) == expected(ask(client, request))
    orders = set()
    for name, value in [
        ("utilization", 0.05),
        ("utilization", 1),
        ("discount_rate", 0.6),
        ("tax_rate", 0.4),
        ("horizon_months", 61),
    ]:
        office.change({name: value})
        request[SHARED[name]][name] = value
        answer = ask(client, request)
        assert ranking(office, count) == expected(answer)
        assert office.cells("Quotes")[2][0].startswith(f"Cheapest: {answer['best']}, at $")
        orders.add(tuple(item["name"] for item in answer["items"]))
    assert len(orders) > 1


def test_utilization_the_discount_rate_and_a_counter_offer_each_change_the_winner(office, client):
    def best():
        return office.cells("Quotes")[2][0]

    office.load(ask(client, PLAIN, ".xlsx"))
    assert best() == "Cheapest: Hourly, at $4,380 over 12 months, $876 less than Euros."
    office.change({"utilization": 0.82})
    assert best() == "Cheapest: Own, at $7,008 over 12 months, $175 less than Hourly."
    office.change({"discount_rate": 0.1})
    assert best().startswith("Cheapest: Hourly")
    office.change({"quote_3_purchase_price": None, "quote_3_lease_per_month": 100, "discount_rate": 0})
    assert best().startswith("Cheapest: Own, at $1,200")
    for changes in ({"quote_3_loan_rate": 0.1}, {"quote_3_loan_rate": None, "horizon_months": 121}):
        office.change(changes)
        assert best().startswith("An input is invalid")


def test_names_stay_text_and_the_charts_are_native(office, client):
    names = ["=1+1", "#N/A", "007", '<b>&"']
    quotes = [{"name": name, "rent": {"hourly_price": price}} for price, name in enumerate(names, 1)]
    content = ask(client, PLAIN | {"quotes": quotes}, ".xlsx")
    office.load(content)
    assert [figures[0] for figures in ranking(office, 4)] == names
    assert [cell.data_type for cell in stored(content)["Quotes"][5][1:5]] == ["s"] * 4
    assert sum("xl/charts/chart" in part for part in zipfile.ZipFile(BytesIO(content)).namelist()) == 2


H100 = {"gpu": "H100 SXM", "gpu_count": 8}
OF_ANY_WORK = [
    {"name": "Server", "buy": H100 | {"system_price": 250_000, "lead_time_months": 2, "loan_rate": 0.08}},
    {"name": "Cards", "buy": {"gpu": "RTX PRO 6000", "gpu_count": 2, "lease_per_month": 700}},
    {"name": "Reserved", "rent": H100 | {"gpu_hour_price": 1.7, "commitment_months": 12}},
    {
        "name": "Hourly",
        "currency": "EUR",
        "rent": {"gpu": "H200", "gpu_count": 2, "hourly_price": 6, "credits": 9000},
    },
]
APIS = [
    {"name": "Tokens", "api": {"input_price": 0.1, "output_price": 0.4}},
    {"name": "Listed", "api": {"providers": ["deepinfra"]}},
]


@pytest.mark.parametrize(
    ("work", "quotes", "changes"),
    [
        ({"requests_per_day": 2e5}, OF_ANY_WORK + APIS, {"requests_per_day": 3e7, "peak_factor": 3}),
        ({"requests_per_s": 2}, OF_ANY_WORK[1:3] + APIS, {"requests_per_s": 90}),
        ({"requests_per_s": 2}, APIS, {"input_tokens": 3000}),
        (
            {"train_tokens": 2e9, "runs": 10, "method": "lora"},
            OF_ANY_WORK,
            {"runs": 900, "train_tokens": 3e9},
        ),
        ({"train_tokens": 2e9, "method": "lora"}, OF_ANY_WORK[:3], {"runs": 40}),
    ],
)
def test_traffic_and_training_runs_follow_their_inputs_too(office, client, work, quotes, changes):
    workload = {"model": "llama-3.1-8b"} | work
    request = {"workload": workload, "finance": {"tax_rate": 0.2, "discount_rate": 0.05}, "quotes": quotes}
    answer = ask(client, request)
    office.load(ask(client, request, ".xlsx"))
    assert ranking(office, len(quotes)) == expected(answer)
    assert office.cells("Quotes")[3][0].endswith("Change them on Inputs.")
    office.change(changes)
    again = ask(client, request | {"workload": workload | changes})
    assert ranking(office, len(quotes)) == expected(again)
    assert office.cells("Quotes")[2][0].startswith(f"Cheapest: {again['best']}, at $")
