import io
import json
import shlex
from pathlib import Path

import openpyxl
import pytest

from costcalc.web.page.query import encoded
from tests.page.reader import Page, dollars, workbook

EXAMPLE_FILE = Path(__file__).parents[2] / "examples" / "quotes.csv"
# Half of 3 years is 13,140 hours. The machine costs its price and nothing else.
MACHINE = {"name": "Box", "buy.system_price": "13140", "buy.power_w": "0", "buy.resale_value": "0"}
CLOUD = {"name": "Cloud", "rent.hourly_price": "2"}


def link(*quotes, **shared):
    own = {f"quotes.{at}.{name}": text for at, quote in enumerate(quotes) for name, text in quote.items()}
    return "/quotes?" + encoded({"workload.utilization": "0.5"} | shared | own)


def send(page, typed=(), **more):
    """The whole form, as a browser without JavaScript posts it."""
    boxes = [box for box in page.root.all("input", "select") if box.attributes.get("type") != "file"]
    fields = {box["name"]: dict(typed).get(box["id"], box.value) for box in boxes}
    return Page(page.client, "/quotes", method="POST", data=fields | more, content_type="multipart/form-data")


def upload(page, text, typed=(), **more):
    content = text if isinstance(text, bytes) else text.encode()
    return send(page, typed, file=(io.BytesIO(content), "quotes.csv"), **more)


def rents(count):
    """The first costs 1 an hour, the second 2, and so on."""
    return "name,hourly_price\n" + "".join(f"q{n},{n}\n" for n in range(1, count + 1))


def totals(page):
    return [tuple(each.text for each in row.all("b")) for row in list(page["ranked"].all("tr"))[1:]]


def api_totals(answer):
    return [(item["name"], dollars(item["total"])) for item in answer["items"]]


def names(page):
    return [text for name, text in page.query.items() if name.endswith(".name")]


def test_the_ranking_and_the_winners_are_those_of_the_arithmetic(client):
    page = Page(client, link(CLOUD, MACHINE))
    assert totals(page) == [("Box", "$13,140"), ("Cloud", "$26,280")]
    assert [each.text for each in page["winners"].all("li")] == ["Cloud 0% to 25%", "Box 25% to 100%"]
    assert "$1.00/h Hourly rent" in page["ranked"].text
    assert "example" not in page.by_id


def test_the_example_says_so_and_its_curl_asks_the_same(client):
    page = Page(client, "/quotes")
    assert "made up" in page["example"].text
    _, _, body, url = shlex.split(page["curl-text"].text)
    assert totals(page) == api_totals(client.post(url, json=json.loads(body)).json)


def test_a_quote_is_added_priced_and_removed_and_nothing_typed_is_lost(client):
    page = send(Page(client, link(MACHINE, CLOUD)), {"quotes.1.rent.hourly_price": "3"}, press="rent")
    assert "autofocus" in page["quotes.2.name"].attributes
    page = send(page, {"quotes.2.rent.hourly_price": "0.5", "quotes.2.name": "Cheap"})
    assert totals(page) == [("Cheap", "$6,570"), ("Box", "$13,140"), ("Cloud", "$39,420")]
    page = send(page, press=page["remove-0"]["value"])
    assert totals(page) == [("Cheap", "$6,570"), ("Cloud", "$39,420")]
    page = send(send(page, press="0"), press="0")
    assert "none yet" in page["quotes-error"].text


def test_an_edit_that_is_too_long_to_read_leaves_the_quotes_as_they_were(client):
    page = send(Page(client, link(MACHINE, CLOUD)), {"quotes.0.name": "x" * 5000})
    assert (page.status, names(page)) == (422, ["Box", "Cloud"])


def test_enter_presses_no_button_that_changes_the_list(client):
    assert "name" not in next(Page(client, "/quotes").root.all("button")).attributes


def test_a_file_fills_the_form_and_gets_the_answer_of_the_api(client):
    page = upload(Page(client, "/quotes"), EXAMPLE_FILE.read_text())
    answer = client.post("/v1/quotes?utilization=0.6", data=EXAMPLE_FILE.read_bytes()).json
    assert totals(page) == totals(send(page)) == api_totals(answer)
    assert page["quotes.1.buy.loan_rate"].value == "9.5"
    assert "Does not state: upkeep, lead time" in page["ranked"].text
    assert "€235," in page["ranked"].text


def test_a_file_joins_the_users_quotes_and_replaces_one_of_the_same_name(client):
    text = "name;hourly_price;hours_per_day\nCloud;1,25;24\nOther;2,5;\n"
    page = upload(Page(client, link(MACHINE, CLOUD)), text)
    assert totals(page) == [("Box", "$13,140"), ("Cloud", "$32,850"), ("Other", "$65,700")]
    assert "replace 1 quote" in page["notes"].text


def test_a_files_bad_cell_stands_in_its_box_and_a_bad_file_changes_nothing(client):
    before = Page(client, link(CLOUD))
    page = upload(before, "name,system_price,gpu\nA,ask us,H100\nB,9000,H100\n")
    assert page["quotes.1.buy.system_price"].value == "ask us"
    assert "ask us" in page["quotes.1.buy.system_price-error"].text
    for text in ("hello\nworld\n", "", rents(200), rents(201)):
        page = upload(before, text)
        assert (page["file"]["aria-invalid"], page.query) == ("true", before.query)


def test_a_file_that_the_form_cannot_hold_is_ranked_whole_beside_the_forms_quotes(client):
    page = upload(Page(client, link(MACHINE | {"buy.system_price": "20000"})), rents(199))
    rented = [(f"q{n}", dollars(13_140 * n)) for n in range(1, 200)]
    assert totals(page) == [rented[0], ("Box", "$20,000"), *rented[1:]]
    assert (names(page), "ranked from the file" in page["notes"].text) == (["Box"], True)
    assert {each["href"][1:] for each in page.root.all("a") if each["href"][0] == "#"} <= set(page.by_id)
    assert len(json.loads(shlex.split(page["curl-text"].text)[2])["quotes"]) == 200


def test_few_quotes_that_no_link_can_hold_are_ranked_too(client):
    text = "name,hourly_price\n" + "".join(f"{'x' * 50} {n},{n},\n" for n in range(1, 20))
    text = text.replace("price\n", "price,storage_gb,egress_gb_per_month,credits,surcharge,gpu_count\n")
    page = upload(Page(client, "/quotes"), text.replace(",\n", ",0,0,0,0,1\n"))
    assert (len(totals(page)), names(page)) == (19, [])


def test_a_long_file_sets_the_work_once_and_is_asked_for_again_if_it_is_missing(client):
    text = rents(30).replace("price\n", "price,hours_per_day\n").replace("q1,1\n", "q1,1,24\n")
    page = upload(Page(client, "/quotes"), text)
    assert totals(page)[0] == ("q1", "$26,280")
    assert totals(upload(page, text, {"amount": "6"}))[0] == ("q1", "$6,570")
    assert "'quotes.csv' again" in send(send(page))["file-error"].text
    assert "answer" not in send(page).by_id
    assert "q7" in upload(page, text.replace("q7,7", "q7,ask us"))["file-error"].text


def test_a_long_file_has_its_downloads(client):
    fields = {"utilization": "0.5", "download": "csv", "file": (io.BytesIO(rents(30).encode()), "q.csv")}
    rows = client.post("/quotes", data=fields).text.splitlines()
    assert (len(rows), rows[-1][:4], "394200" in rows[-1]) == (31, "q30,", True)


def test_a_workbooks_sheet_is_asked_for_only_where_several_have_quotes(client):
    header, before = ("name", "hourly_price"), Page(client, link(MACHINE))
    page = upload(before, workbook(Notes=[("Ring Ann",)], May=[header, ("Old", 3)]))
    assert (names(page), "sheet" in page.by_id) == (["Box", "Old"], False)
    both = workbook(May=[header, ("Old", 3)], June=[header, ("New", 2)])
    page = upload(before, both)
    assert (names(page), [each["value"] for each in page["sheet"].all("option")]) == (
        ["Box"],
        ["", "May", "June"],
    )
    page = upload(page, both, {"sheet": "June"})
    assert (totals(page), "sheet" in page.by_id) == ([("Box", "$13,140"), ("New", "$26,280")], False)


def test_every_error_stands_beside_its_quote_and_field(client):
    wrong = MACHINE | {"buy.system_price": "-1", "buy.loan_months": "12", "buy.down_payment": "7"}
    page = Page(client, link(wrong, CLOUD | {"rent.gpu": "no such"}, CLOUD, {"name": "Empty"}))
    marked = {box["id"] for box in page.root.all("input", "select") if "aria-invalid" in box.attributes}
    assert marked >= {"quotes.0.buy.system_price", "quotes.1.rent.gpu", "quotes.2.name", "quotes.3.name"}
    assert "Box, Price of the whole purchase:" in page["problems"].text
    assert "percentage" in page["quotes.0.buy.down_payment-error"].text
    assert {each["href"][1:] for each in page.root.all("a") if each["href"][0] == "#"} <= set(page.by_id)


def test_another_currency_leaves_each_quote_in_its_own(client):
    page = send(Page(client, link(MACHINE, CLOUD)), {"currency": "EUR", "exchange_rate": "0.5"})
    assert totals(page) == [("Box", "€6,570"), ("Cloud", "€13,140")]
    assert (page["quotes.0.currency"].value, page["quotes.0.buy.system_price"].value) == ("USD", "13140")
    assert "quoted in USD" in page["notes"].text


@pytest.mark.parametrize(
    "name", ["<b>x</b> & 'y'", 'a": b', "rtx-4090 on_demand buy.gpu currency=EUR", "https://example.com/a"]
)
def test_a_name_stays_text(client, name):
    page = Page(client, link({"name": name, "rent.gpu": "H100", "rent.hourly_price": "0.01"}, MACHINE))
    assert totals(page)[0][0] == name
    assert f'"{name}" is the cheapest' in page["summary"].text
    assert not [each for each in page.root.all("a") if each["href"].startswith("https://example.com")]


def test_a_warning_of_one_quote_leads_to_that_quotes_field(client):
    page = Page(client, link(CLOUD, {"name": "Any", "buy.gpu": "rtx-3090"}))
    assert page.click("Condition: New").query["quotes.1.buy.condition"] == "new"


def test_the_workbook_has_the_quotes_of_the_form(client):
    reply = client.get(next(Page(client, link(MACHINE, CLOUD))["share"].all("a"))["href"])
    book = openpyxl.load_workbook(io.BytesIO(reply.data))
    assert {"Box", "Cloud", 13140} <= {cell for sheet in book for row in sheet.values for cell in row}


def test_traffic_is_ranked_by_the_token(client):
    page = Page(
        client,
        "/quotes?requests_per_day=1000&input_tokens=1000&output_tokens=1000&model=qwen3-8b"
        "&quotes.0.name=Calls&quotes.0.api.input_price=1&quotes.0.api.output_price=3",
    )
    assert totals(page) == [("Calls", dollars(1095 * 4))]
    workbook, download = page["share"].all("a")
    assert client.get(workbook["href"]).data.startswith(b"PK")
    assert "Calls,api" in client.get(download["href"]).text


def test_the_list_and_its_errors_are_bounded(client):
    full = Page(client, link(*(CLOUD | {"name": f"q{n}"} for n in range(20))))
    assert "holds 20" in send(full, press="buy")["quotes-error"].text
    assert names(send(full, press="19")) == names(full)[:19]
    for count in (100, 20_000):
        page = Page(client, "/quotes", method="POST", data={f"quotes.{n}.name": "a" for n in range(count)})
        assert (page.status, len(page.response.data) < 1_000_000) == (422, True)
        assert len(list(page["problems"].all("li"))) <= 11
