"""What the page makes of links and typed numbers, and the words in which it answers."""

import re

import pytest

from costcalc.api.compare import COMPARE
from costcalc.web.page.controls import Controls
from costcalc.web.page.messages import Piece, around_verdict, cited, linked
from costcalc.web.page.views import VIEWS
from pricing.gpus import gpu_table
from tests.page.reader import Page, dollars

OVERLOADED = "/power-limit?buy.gpu=4090&buy.gpu_count=8&circuit_w=1000"


@pytest.mark.parametrize("view", VIEWS, ids=lambda view: view.name)
def test_tracking_names_are_ignored_and_a_misspelt_field_is_not(client, view):
    tracked = view.path + "?utm_source=a&utm_source=b&UTM_Medium=mail&fbclid=1&gclid=2&msclkid=3&mc_eid=4"
    page = Page(client, tracked)
    assert (page.status, page.query) == (200, view.example)
    assert client.get(tracked + "&utilisaton=1").status_code == 422


@pytest.mark.parametrize(
    "fields",
    [
        {f"f{number}": "1" for number in range(20_000)},
        {f"f{number}": "1" for number in range(700)},
        {"rent.regions": "x" * 300_000},
        {"before": "&".join(f"f{number}=1" for number in range(20_000)), "colour": "red"},
    ],
    ids=["very many", "many", "one long", "in the last question"],
)
def test_a_huge_form_gets_a_page_of_ordinary_size(client, fields):
    page = Page(client, "/", method="POST", data=fields)
    assert page.status == 422
    assert len(page.response.data) < 300_000
    assert len(list(page["problems"].all("li"))) <= 11


@pytest.mark.parametrize(
    ("box", "text", "number"),
    [("site.circuit_w", "1,440", 1440), ("buy.power_w", "1,200 W", 1200), ("rent.storage_gb", "2,000", 2000)],
)
def test_the_page_reads_the_thousands_that_it_prints(client, box, text, number):
    page = Page(client, "/").submit({box: text})
    assert page.status == 200
    assert f"{number:,}" in page["given"].text


@pytest.mark.parametrize(("text", "currency"), [("1,500", "USD"), ("$1,500", "USD"), ("250.000", "EUR")])
def test_a_sum_is_read_and_shown_as_the_api_reads_it(client, text, currency):
    fields = {"hours_per_day": "5", "buy.system_price": text, "currency": currency}
    page, reply = Page(client, "/", query_string=fields), client.get("/v1/compare", query_string=fields)
    assert (page.status, page["buy.system_price"].value) == (reply.status_code, text)
    read = f"{reply.json['buy']['costs']['purchase']:,.0f}" if page.status == 200 else text
    assert read in page["given"].text


def test_a_converted_rate_cannot_be_taken_for_thousands(client):
    page = Page(client, "/?hours_per_day=5&hourly_price=4.25").submit(
        {"currency": "EUR", "exchange_rate": "0.5"}
    )
    assert page["rent.hourly_price"].value == "2.1250"


@pytest.mark.parametrize(
    ("url", "field"),
    [
        ("/?hours_per_day=3&budget=100", "rent.total"),
        ("/?hours_per_day=3&rent.gpu=rtx-3060-12gb&providers=aws", "buy.total"),
        ("/?hours_per_day=3", "savings"),
        (OVERLOADED, "layouts.0.limit_w"),
        ("/power-limit?buy.gpu=dgx-spark", ""),
        ("/upgrade?owned_gpu=3090&utilization=1&budget=1", "summary"),
    ],
)
def test_the_formula_fetches_a_figure_that_the_answer_has(client, url, field):
    text = Page(client, url)["formula-text"].text
    fetched = client.get(re.search(r'WEBSERVICE\("([^"]*)', text.replace('"&"', ""))[1])
    assert f"field={field}" in text
    assert (fetched.status_code, bool(fetched.text)) == (200, True)
    assert text.startswith("=NUMBERVALUE") == fetched.text[-1].isdigit()


def test_chatting_at_home_is_costed_by_the_hours_of_the_chat(client):
    page = Page(client, "/").click("Run a model at home")
    answer = page.api_answer()
    assert answer["rent"]["billed_hours"] == answer["buy"]["busy_hours"] == 4 * 365 * 3
    assert "Runs the same hours" in page["workload-group"].text


def test_the_cheapest_machine_that_is_named_can_be_had_for_that_and_not_for_less(client):
    page = Page(client, "/?hours_per_day=3&min_vram_gb=24&budget=100&host_price=500")
    price = int(re.search(r"cheapest machine.*?\$([\d,]+)", page["warnings"].text)[1].replace(",", ""))
    assert page.submit({"buy.budget": str(price + 1)}).api_answer()["buy"]
    assert not page.submit({"buy.budget": str(price - 1)}).api_answer()["buy"]


@pytest.mark.parametrize(
    "query",
    ["gpu_prices=4090:800", "budget=1700", "budget=900&gpu_prices=4090:800", "buy.gpu=3090&gpu_price=99"],
)
def test_a_card_of_a_ranking_keeps_its_price_and_its_total(client, query):
    page = Page(client, "/rankings?" + query)
    for item, link in list(
        zip(page.api_answer()["items"], next(page["cards"].all("tbody")).all("th"), strict=True)
    )[:2]:
        bought = Page(client, next(link.all("a"))["href"]).api_answer()["buy"]
        assert bought["costs"]["purchase"] == item["buy"]["costs"]["purchase"]
        assert bought["own_price"] == item["buy"]["own_price"]


def test_power_limits_lead_with_what_fits_and_list_the_yearly_saving(client):
    page = Page(client, OVERLOADED)
    answer = page.api_answer()
    assert next(page["verdict"].all("dt")).text == "Fastest that fits"
    assert "Least energy" not in page["verdict"].text + page["glance"].text + page["speed"].text
    rows = {next(row.all("th")).text: row.text for row in page["points"].all("tr")}
    best = answer["best"]["energy"]
    saved = dollars(best["electricity_savings_per_year"])
    assert rows[f"{best['limit_w']:g} W, overloads"].endswith(f"{saved} –")


@pytest.mark.parametrize(
    "url",
    [
        *(view.path for view in VIEWS),
        "/?hours_per_day=3&budget=1",
        "/?hours_per_day=3&reference_gpu=h100&gpu_count=8&hourly_price=2.5&plans=on_demand,spot",
        "/?hours_per_day=3&model=qwen3-14b",
        "/?hours_per_day=3&model=qwen3-14b&method=qlora&task=image_generation",
        "/?hours_per_day=3&system_price=3000&gpu_price=2&task=llm_generation",
        "/rankings?budget=900&metric=energy",
        OVERLOADED,
    ],
)
def test_no_code_stands_where_words_should(client, catalog, url):
    page = Page(client, url)
    codes = [gpu.id for gpu in gpu_table(catalog).rows if "-" in gpu.id]
    text = " ".join(page[part].text for part in ("ask", "results", "assumptions"))
    for code in page.root.all("code"):
        text = text.replace(code.text, "")
    assert (
        re.findall(r"(?<![\w/])[a-z]+_[a-z_]+\b|\b(?:workload|buy|rent|site|finance)\.[a-z]+|/v1/\S+", text)
        == []
    )
    assert [code for code in codes if code in text] == []


def test_a_percentage_with_three_decimals_survives_a_decimal_comma(client):
    page = Page(client, "/?hours_per_day=7&decimal=comma&discount_rate=0.07125")
    assert page["finance.discount_rate"].value == "7,125"
    assert page.submit({}).query["finance.discount_rate"] == "0.07125"


def test_a_verdict_stands_out_after_what_limits_it():
    assert around_verdict("A limit. Rent: it is less.") == ("A limit. ", "Rent:", " it is less.")
    assert around_verdict("Check Hourly Rent: it is low.") == ("Check Hourly Rent: it is low.", "", "")


def test_a_command_is_set_as_code(catalog):
    message = "Run `costcalc prices refresh` for current rents."
    controls = Controls(COMPARE.form, {}, None, (), catalog)
    assert linked(message, controls, str)[1] == Piece("costcalc prices refresh", is_code=True)


@pytest.mark.parametrize(
    ("source", "address"),
    [
        ("via github.com/ann/prices@18ca, read", "https://github.com/ann/prices/tree/18ca"),
        ("github.com/ann/prices@18ca:data/a.csv", "https://github.com/ann/prices/blob/18ca/data/a.csv"),
        ("A list (github.com/ann/prices).", "https://github.com/ann/prices"),
        ("See https://github.com/ann/prices/issues/4.", "https://github.com/ann/prices/issues/4"),
    ],
)
def test_a_repository_is_linked_under_its_name(source, address):
    assert [piece for piece in cited(source) if piece.href] == [Piece("ann/prices", address)]
