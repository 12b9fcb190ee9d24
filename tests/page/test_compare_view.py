import datetime
import io
import shlex

import pytest

from costcalc.formats.prices.files import read_price_file
from costcalc.web.page.examples import PRESETS
from costcalc.web.page.query import AMOUNT_FIELDS, encoded
from costcalc.web.page.views import VIEWS
from pricing.currencies import per_usd
from pricing.own.prices import import_prices
from tests.page.reader import Page, dollars, in_words

# The first published case: $2,200, 450 W at $0.12, 15% of the time, against $2.14 an hour.
PUBLISHED = (
    "/?utilization=15%25&system_price=2200&power_w=450&idle_power_w=0&electricity_price=0.12"
    "&hourly_price=2.14&resale_value=0"
)
QUESTIONS = {
    **{name: encoded(query) for name, query in PRESETS.items()},
    "a tight budget": "hours_per_week=30&budget=500",
    "spot in euros": "hours_per_day=8&plans=spot&currency=EUR&location=DE&storage_gb=500",
    "committed": "utilization=0.9&gpu_count=8&min_vram_gb=80&plans=committed",
    "one GPU of eight": "utilization=0.5&min_vram_gb=80&providers=aws,gcp",
    "a model on several cards": "hours_per_day=6&model=llama-3.3-70b&task=llm_generation&precision=8",
    "a circuit": "utilization=0.4&gpu_count=4&circuit_w=1200",
}


def sides(answer):
    return [
        (side["gpu"], side["gpu_count"], round(side["total"])) for side in (answer["buy"], answer["rent"])
    ]


def test_the_published_case_shows_its_figures(client):
    page = Page(client, PUBLISHED)
    assert "293 days" in page["verdict"].text
    assert "Break-even use 4% yours is 15%" in page["verdict"].text
    assert "Purchase $2,200 Electricity $213 Total over 3 years $2,413" in page["buy-side"].text
    assert "Total over 3 years $8,436" in page["rent-side"].text
    # Half the time is 13,140 hours: 2,200 + 13,140 × 0.054, and 13,140 × 2.14.
    assert "50% $2,910 $28,120" in page["use"].text
    # A year is 1,314 hours.
    assert "12 $2,271 $2,812" in page["cash"].text


def test_the_break_even_is_marked_where_the_lines_cross(client):
    (dot,) = Page(client, PUBLISHED)["cash-plot"].all("circle")
    assert float(dot["cx"].rstrip("%")) == pytest.approx(292.96 / 1095 * 100, abs=0.01)
    assert float(dot["cy"].rstrip("%")) == pytest.approx(100 - 1054.65 * 2.14 / 10_000 * 100, abs=0.01)


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_shows_the_answer_of_the_api(client, name):
    page = Page(client, "/").click(name)
    answer = page.api_answer()
    assert page["summary"].text.startswith(in_words(answer["summary"].partition("=")[0]))
    assert dollars(answer["buy"]["total"]) in page["buy-side"].text
    assert dollars(answer["rent"]["total"]) in page["rent-side"].text
    assert page.submit({}).query == page.query == PRESETS[name]


@pytest.mark.parametrize("view", VIEWS, ids=lambda view: view.name)
def test_every_field_of_the_api_has_a_box(client, view):
    page = Page(client, view.path + "?method=lora&model=qwen3-8b")
    fields = set(view.question.form.fields)
    unused = view.work.left_out - set(page.query) if view.work else ()  # for its kind of work
    assert fields - set(page.by_id) == fields & {*AMOUNT_FIELDS, "include", *unused}


@pytest.mark.parametrize("question", QUESTIONS)
def test_an_alternative_gives_the_total_that_was_shown(client, question):
    page = Page(client, "/?" + QUESTIONS[question])
    answer = page.api_answer()
    for side, other in (("buy", "rent"), ("rent", "buy")):
        offered = answer["alternatives"][side]
        links = list(page[f"{side}-alternatives"].all("a")) if offered else []
        for link, wanted in zip(links, offered, strict=True):
            target = client.get(link["href"]).location
            chosen = client.get("/v1/compare" + target.removeprefix("/")).json
            assert (chosen[side]["gpu"], chosen[side]["total"]) == (wanted["gpu"], wanted["total"])
            assert chosen[other]["gpu"] == answer[other]["gpu"]


def spots(page):
    return {next(link.all("title")).text: link for link in page["tradeoffs-plot"].all("a")}


@pytest.mark.parametrize("url", ["/", "/home", "/?" + QUESTIONS["Fine-tuning"]])
def test_each_tradeoff_is_a_point_that_puts_it_in_the_answer(client, url):
    page = Page(client, url)
    answer = client.get("/v1/compare", query_string=page.query | {"include": "tradeoffs"}).json
    wanted = [(name, side) for name, sides in answer["tradeoffs"].items() for side in sides]
    for (name, side), (title, link) in zip(wanted, spots(page).items(), strict=True):
        assert f"{side['gpu_name']}: {dollars(side['total'])}" in title
        picked = client.get(link["href"]).location or link["href"]
        assert client.get("/v1/compare?" + picked.partition("?")[2]).json[name]["total"] == side["total"]
    dearest = max(spots(page).values(), key=lambda link: -float(next(link.all("circle"))["cy"].rstrip("%")))
    assert dollars(max(side["total"] for _, side in wanted)) in dearest.text
    after = spots(Page(client, dearest["href"]))
    assert "aria-current" in after[next(dearest.all("title")).text].attributes
    assert len(after) > len(wanted) / 2


def test_a_price_stands_with_its_count_and_age(client, catalog):
    page = Page(client, "/")
    bought = page.api_answer()["buy"]
    days = (catalog.date - datetime.date.fromisoformat(bought["date"])).days
    assert f"Price: {bought['price_count']} listings, {days} days old" in page["buy-side"].text
    assert "Price: your own" in Page(client, PUBLISHED)["buy-side"].text


def test_the_memo_has_the_assumptions_their_sources_and_the_link(client):
    page = Page(client, "/?hours_per_day=5&upkeep_per_year=80")
    power = next(
        each for each in page.api_answer()["assumptions"] if each["field"] == "site.electricity_price"
    )
    sources = [each.text for each in next(page["memo"].all("ol")).all("li")]
    place = sources.index(f"{power['source']} ({power['date']})") + 1
    for part in (f"/kWh [{place}]", "Upkeep: $80.00/year (yours)", page["link-text"].text):
        assert part in page["memo"].text


@pytest.mark.parametrize("side", ["buy", "rent"])
def test_one_alternative_leads_to_the_next_and_back(client, side):
    page = first = Page(client, "/")
    for place in (0, 2, 0):
        link = list(page[f"{side}-alternatives"].all("a"))[place]
        page = Page(client, link["href"])
        assert link.text.endswith(dollars(page.api_answer()[side]["total"]))
    assert sides(page.api_answer()) == sides(first.api_answer())


@pytest.mark.parametrize("question", QUESTIONS)
def test_typing_a_price_keeps_the_machine_and_the_work(client, question):
    def setup(page):
        return [
            page.api_answer()["buy"][each] for each in ("gpu", "gpu_count", "relative_speed", "busy_hours")
        ]

    page = Page(client, "/?" + QUESTIONS[question])
    assert setup(page.submit({"buy.gpu_price": page["buy.gpu_price"]["placeholder"] or "9000"})) == setup(
        page
    )


@pytest.mark.parametrize(
    "box", ["buy.system_price", "buy.power_w", "buy.gpu_count", "rent.hourly_price", "rent.gpu_count"]
)
def test_an_edit_changes_its_own_field_and_no_other(client, box):
    page = Page(client, "/?utilization=0.6&gpu_count=8&min_vram_gb=80")
    text = "8" if box.endswith("count") else "9000"
    assert page.submit({box: text}).query == page.query | {box: text}


def test_a_price_is_for_the_gpu_that_it_stands_beside_which_is_filled_in_and_can_be_cleared(client):
    page = Page(client, "/?model=qwen3-14b&method=qlora&hours_per_week=40")
    priced = page.submit({"buy.gpu_price": "$400"})
    before, after = page.api_answer(), priced.api_answer()
    host_price = next(each["value"] for each in before["assumptions"] if each["field"] == "buy.host_price")
    assert after["buy"]["gpu"] == before["buy"]["gpu"] == priced["buy.gpu"].value
    assert after["buy"]["costs"]["purchase"] == 400 * before["buy"]["gpu_count"] + host_price
    assert after["rent"] == before["rent"]
    assert "Filled in from the answer: GPU to buy" in priced["notes"].text
    cleared = priced.click("Clear GPU to buy")
    assert (cleared["buy.gpu"].value, cleared["buy.gpu_price"].value) == ("", "$400")
    assert cleared.click("Clear Price of each GPU").status == 200


def test_two_own_prices_give_the_answer_of_the_api_in_either_order(client):
    page = Page(client, "/?reference_gpu=h100&gpu_count=8&utilization=0.6&location=US-MA")
    price, rent = {"buy.system_price": "250000"}, {"rent.hourly_price": "21.50"}
    for edited in (page.submit(price).submit(rent), page.submit(rent).submit(price)):
        assert edited.query == page.query | price | rent
        assert edited["summary"].text == edited.api_answer()["summary"]
        assert dollars(21.5 * 0.6 * 8760 * 3) in edited["rent-side"].text


def test_of_two_prices_that_exclude_each_other_the_user_clears_one(client):
    page = Page(client, "/").submit({"buy.gpu_price": "900"}).submit({"buy.system_price": "3000"})
    assert (page.status, page["buy.gpu_price"].value, page["buy.system_price"].value) == (422, "900", "3000")
    assert page.click("Clear Price of each GPU").api_answer()["buy"]["costs"]["purchase"] == 3000
    assert "Clear GPU to buy" not in page["problems"].text
    assert page.click("Clear Price of the whole purchase").query["buy.gpu_price"] == "900"


def test_another_gpu_keeps_the_work_and_the_price(client):
    page = Page(client, "/").submit({"buy.gpu_price": "900"})
    changed = page.submit({"buy.gpu": "rtx-5090"})
    assert changed.query == page.query | {"buy.gpu": "rtx-5090"}
    assert changed.api_answer()["rent"] == page.api_answer()["rent"]


def test_picking_another_setup_says_which_own_figures_it_clears(client):
    page = Page(client, "/?hours_per_day=5&buy.gpu=3090&gpu_price=777")
    picked = Page(client, next(page["buy-alternatives"].all("a"))["href"])
    assert "Price of each GPU (was 777)" in picked["notes"].text


@pytest.mark.parametrize(
    "typed",
    [
        {"workload.min_vram_gb": "48"},
        {"workload.task": "llm_generation"},
        {"workload.task": "image_generation"},
        {"workload.model": ""},
    ],
)
def test_no_edit_erases_another_field(client, typed):
    page = Page(client, "/?model=qwen3-14b&method=qlora&hours_per_week=40")
    edited = page.submit(typed)
    assert edited.query == {name: text for name, text in (page.query | typed).items() if text}
    if "workload.task" in typed:
        assert "Clear Training method" in edited["problems"].text


def test_a_change_of_currency_converts_typed_money_and_says_so(client, catalog):
    page = Page(client, "/?hours_per_day=5&system_price=$2,000.00&hourly_price=1.5&power_w=400")
    euros = page.submit({"currency": "EUR", "exchange_rate": "0.75", "buy.upkeep_per_year": "50"})
    boxes = ("buy.system_price", "rent.hourly_price", "buy.upkeep_per_year", "buy.power_w")
    assert [float(euros[box].value) for box in boxes] == [1500, 1.125, 50, 400]
    assert "1 USD = 0.75 EUR: Price of the whole purchase (was $2,000.00)" in euros["notes"].text
    assert euros.api_answer()["rent"]["hourly_price"] == 1.125
    back = euros.submit({"currency": ""})
    assert [back[box].value for box in boxes] == ["2000", "1.5", "66.6667", "400"]
    assert "Exchange rate of 0.75 was for EUR" in back["notes"].text
    yen = float(page.submit({"currency": "JPY"})["buy.system_price"].value)
    assert yen == pytest.approx(2000 * per_usd(catalog, "JPY"), abs=0.5)


def test_money_is_converted_once_while_another_field_is_wrong(client):
    page = Page(client, "/").submit({"amount": "200"}).submit({"buy.budget": "4000"})
    page = page.submit({"currency": "EUR", "exchange_rate": "0.5"}).submit({"amount": "300"})
    assert page.submit({"amount": "20"}).query["buy.budget"] == "2000"


def test_the_prices_of_a_ranking_are_converted_too(client):
    page = Page(client, "/rankings?gpu_prices=4090:1800,3090:700")
    assert page.submit({"currency": "EUR", "exchange_rate": "0.5"}).query["gpu_prices"] == "4090:900;3090:350"


def test_shares_are_typed_in_percent_and_linked_as_fractions(client):
    typed = {"amount": "8.2", "amount_unit": "workload.utilization", "buy.surcharge": "7,5"}
    page = Page(client, "/").submit(typed | {"finance.tax_rate": "21%"})
    assert [page.query[name] for name in ("workload.utilization", "buy.surcharge", "finance.tax_rate")] == [
        "0.082",
        "0.075",
        "0.21",
    ]
    assert (page["amount"].value, page["buy.surcharge"].value) == ("8.2", "7.5")


def test_tax_surcharges_lead_time_return_and_carbon_are_shown(client):
    typed = {
        "finance.tax_rate": "21",
        "buy.surcharge": "10",
        "buy.lead_time_months": "2",
        "rent.surcharge": "20",
    }
    page = Page(client, PUBLISHED).submit(typed | {"site.carbon_g_per_kwh": "500"})
    # Two months rented: 219 h × 2.14 × 1.2. Then 34 months of 49.275 kWh, at half a kilogram each.
    for figure in ("Purchase $2,420", "Overflow, rented $562", "838 kg CO₂e", "Effect of tax"):
        assert figure in page["buy-side"].text
    assert f"Return on buying {page.api_answer()['internal_rate_of_return']:.0%}" in page["verdict"].text
    assert "Break-even before tax" in page["cash"].text


def test_risk_and_the_tornado_are_those_of_the_api(client):
    page = Page(client, "/?hours_per_week=30")
    answer = client.get("/v1/compare?hours_per_week=30&include=risk,sensitivity").json
    for each in answer["risk"]["rent_scenarios"]:
        assert f"{each['verdict'].capitalize()}, save {dollars(abs(each['savings']))}" in page["risk"].text
    swings = [each for each in answer["sensitivity"] if each["swing"]]
    for row, swing in zip(list(page["tornado"].all("tr"))[1:], swings, strict=True):
        assert dollars(abs(swing["savings_low"])) in row.text
        assert dollars(abs(swing["savings_high"])) in row.text


@pytest.mark.parametrize(
    ("box", "text", "message"),
    [
        ("amount", "200", "more than 168"),
        ("amount", "", "Say how long"),
        ("rent.hourly_price", "2,200", "could be 2200 or 2.2"),
        ("buy.surcharge", "150", "Give a percentage from 0 and up to 100."),
        ("buy.surcharge", "lots", "lots"),
        ("rent.providers", "awz", "aws"),
    ],
)
def test_an_error_stands_beside_its_field_which_keeps_its_text(client, box, text, message):
    page = Page(client, "/").submit({box: text})
    assert page.status == 422
    assert (page[box].value, page[box]["aria-invalid"]) == (text, "true")
    assert message in page[page[box]["aria-describedby"]].text
    assert page["amount_unit"].value == "workload.hours_per_week"
    assert "inert" in page["answer"].attributes


def test_a_misspelt_field_in_a_link_is_refused_and_can_be_left_out(client):
    page = Page(client, "/?hours_per_day=3&budgte=500")
    assert "Did you mean Budget?" in page["problems"].text
    assert page.click("Leave it out").query == {"workload.hours_per_day": "3"}


def test_the_remedy_in_a_warning_is_one_click(client):
    page = Page(client, "/?hours_per_day=3&buy.gpu=4090").click("Condition: New")
    assert page.query["buy.condition"] == "new"


@pytest.mark.parametrize(
    "query",
    [
        "hours_per_day=3&budget=1",
        "hours_per_day=3&rent.gpu=rtx-3060-12gb&providers=aws",
        "hours_per_day=3&horizon_months=1",
        "hours_total=1&horizon_months=240&discount_rate=1",
        "utilization=1&system_price=0&power_w=0&hourly_price=0",
        "utilization=1&system_price=1e12&hourly_price=1e12&currency=JPY",
        "utilization=0.5&plans=committed&commitment_months=36&horizon_months=2&lead_time_months=9",
        "utilization=1&plans=committed&overhead_share=1&include=risk",
        "hours_per_day=2,5&system_price=2.200&decimal=comma",
    ],
)
def test_odd_questions_get_a_page_with_the_answer_of_the_api(client, query):
    page = Page(client, "/?" + query)
    assert page["summary"].text == in_words(client.get("/v1/compare?" + query).json["summary"])


def test_the_pinned_link_curl_and_formula_ask_the_same_question(client, catalog):
    page = Page(client, "/").submit({"rent.regions": ",".join(["United States"] * 20)})
    answer = page.api_answer()
    assert Page(client, page["link-text"].text).query == page.query | {"catalog": catalog.id}
    program, url = shlex.split(page["curl-text"].text)
    assert (program, client.get(url).json) == ("curl", answer)
    pieces = (
        page["formula-text"]
        .text.removeprefix('=NUMBERVALUE(WEBSERVICE("')
        .removesuffix('"),".")')
        .split('"&"')
    )
    assert max(map(len, pieces)) == 255
    assert float(client.get("".join(pieces)).text) == answer["savings"]


def test_text_from_a_user_or_a_price_file_stays_text(client, catalog):
    markup = "<img src=x>"
    rows = f"provider,instance,gpu,gpu_count,hourly_price\n{markup},{markup},RTX 4090,1,0.01\n"
    import_prices(read_price_file(io.BytesIO(rows.encode()), catalog).prices, catalog.date)
    assert markup in Page(client, "/")["rent-side"].text
    for page in (
        Page(client, "/"),
        Page(client, "/", query_string={markup: markup, "buy.gpu": f'">{markup}'}),
    ):
        assert not list(page["question"].all("img"))
        assert "script-src 'self';" in page.response.headers["Content-Security-Policy"]
