"""The page in real Chromium. Any error in the console fails a test."""

import random
import re
import shutil
from urllib.parse import parse_qsl, urlsplit

import pytest
import requests
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from costcalc.web.page.views import VIEWS
from pricing.currencies import per_usd
from tests.page.reader import dollars, in_words, workbook
from tests.servers import serving

pytestmark = pytest.mark.xdist_group("browser")
expect.set_options(timeout=30_000)

DESKTOP, PHONE = {"width": 1280, "height": 860}, {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser, live_server):
    contexts, errors = [], []

    def open_page(path="/", server=live_server, allowed=None, **options):
        contexts.append(browser.new_context(base_url=server, **{"viewport": DESKTOP} | options))
        page = contexts[-1].new_page()
        page.on("pageerror", errors.append)
        page.on(
            "console",
            lambda said: (
                said.type == "error" and not (allowed and allowed in said.text) and errors.append(said.text)
            ),
        )
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


def box(page, name):
    return page.locator(f'[id="{name}"]')


def arrive(page, part):
    expect(page).to_have_url(re.compile(re.escape(part)))


def shows_the_api_answer(page):
    url = urlsplit(page.url)
    answer = requests.get(url._replace(path="/v1/compare").geturl(), timeout=60).json()
    expect(page.locator("#summary")).to_have_text(in_words(answer["summary"]))
    for side in ("buy", "rent"):
        expect(page.locator(f"#{side}-side tfoot td")).to_have_text(dollars(answer[side]["total"]))
    return answer


def printed_pages(page):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter")))


def violations(page):
    return [(each["id"], each["nodes"][0]["html"]) for each in Axe().run(page).response["violations"]]


def test_typing_updates_the_answer_and_the_url_and_back_undoes_it(visit):
    page = visit()
    opening = page.inner_text("#summary")
    page.get_by_label("The GPUs are busy").fill("1")
    arrive(page, "hours_per_week=1")
    page.keyboard.type("2")
    arrive(page, "hours_per_week=12")
    expect(page.locator("#amount")).to_be_focused()
    typed = shows_the_api_answer(page)["summary"]
    expect(page.get_by_role("status")).to_have_text(typed)
    page.get_by_label("Location", exact=True).select_option("DE")
    arrive(page, "location=DE")
    shows_the_api_answer(page)
    page.go_back()
    expect(page.get_by_label("Location", exact=True)).to_have_value("")
    expect(page.locator("#summary")).to_have_text(typed)
    page.go_back()
    expect(page.locator("#summary")).to_have_text(opening)
    expect(page.locator("#amount")).to_have_value("40")
    page.go_forward()
    page.reload()
    expect(page.locator("#summary")).to_have_text(typed)


EDITS = {
    "workload.reference_gpu": ["h100-sxm5-80gb", "a100-pcie-80gb"],
    "workload.gpu_count": ["8", "4"],
    "amount": ["100", "150"],
    "site.location": ["US-MA", "DE"],
    "buy.system_price": ["250000", "180000"],
    "buy.power_w": ["6000", "9000"],
    "rent.gpu_count": ["8"],
    "rent.hourly_price": ["21.50", "18"],
    "finance.horizon_months": ["48", "24"],
}


@pytest.mark.parametrize("seed", range(3))
def test_the_same_edits_in_any_order_give_the_answer_of_the_api(visit, seed):
    draw = random.Random(seed)
    edits = {name: draw.choice(texts) for name, texts in EDITS.items()}
    wanted = {name.replace("amount", "workload.hours_per_week"): text for name, text in edits.items()}
    for waits in (True, False):  # for each reply, or typing on before it has come
        page = visit()
        page.eval_on_selector_all("#assumptions details", "folds => folds.forEach(fold => fold.open = true)")
        for name in draw.sample(list(edits), len(edits)):
            field = box(page, name)
            is_list = field.evaluate("box => box.matches('select')")
            (field.select_option if is_list else field.fill)(edits[name])
            if waits:
                arrive(page, f"{name.replace('amount', 'hours_per_week')}={edits[name]}")
        for name, text in wanted.items():
            arrive(page, f"{name}={text}")
        assert dict(parse_qsl(urlsplit(page.url).query)) == wanted
        assert {name: box(page, name).input_value() for name in edits} == edits
        shows_the_api_answer(page)
    assert printed_pages(page) == 1


def test_money_typed_just_before_a_change_of_currency_is_converted(visit, catalog):
    page = visit("/?hours_per_day=5&budget=1")
    page.route(re.compile("^(?!.*currency=EUR).*budget=4000"), lambda route: None)  # its reply never comes
    box(page, "buy.budget").fill("4000")
    page.get_by_label("Currency").select_option("EUR")
    expect(page.get_by_role("status")).to_contain_text("Budget (was 4000)")
    assert float(box(page, "buy.budget").input_value()) == pytest.approx(
        4000 * per_usd(catalog, "EUR"), abs=0.01
    )
    assert violations(page) == []


def test_a_memo_with_many_warnings_keeps_to_one_page_and_keeps_its_charts(visit):
    lab = "gpu_count=8&reference_gpu=h100&utilization=0.6&location=US-MA&tax_rate=0.21&lead_time_months=2"
    page = visit(f"/?{lab}&storage_gb=500&plans=spot,committed")
    assert page.locator("#warnings li").count() > 3
    assert printed_pages(page) == 1
    page.emulate_media(media="print")
    expect(page.locator("#cash")).to_be_visible()


def test_a_point_is_picked_by_keyboard_and_keeps_the_focus(visit):
    page = visit()
    point = page.get_by_role("link", name=re.compile("^Buy RTX 5090"))
    point.focus()
    page.keyboard.press("Enter")
    arrive(page, "buy.gpu=rtx-5090")
    expect(point).to_have_attribute("aria-current", "true")
    expect(point).to_be_focused()
    expect(point).to_be_in_viewport()
    shows_the_api_answer(page)


def test_a_slow_reply_never_overwrites_a_later_one(visit):
    page, held = visit(), []
    page.route(re.compile("amount=5&"), lambda route: held.append((route, route.fetch())))
    with page.expect_request(re.compile("amount=5&")):
        page.fill("#amount", "5")
    page.fill("#amount", "90")
    arrive(page, "hours_per_week=90")
    while not held:
        page.wait_for_timeout(20)
    held[0][0].fulfill(response=held[0][1])
    page.wait_for_timeout(300)
    arrive(page, "hours_per_week=90")
    shows_the_api_answer(page)


def test_a_preset_an_alternative_and_a_price_edited_where_it_stands(visit):
    page = visit()
    page.get_by_role("link", name="Local LLM").click()
    expect(page.get_by_label("Task")).to_have_value("llm_generation")
    wanted = shows_the_api_answer(page)["alternatives"]["buy"][0]
    page.locator("#buy-alternatives a").first.click()
    arrive(page, f"buy.gpu={wanted['gpu']}")
    assert shows_the_api_answer(page)["buy"]["total"] == wanted["total"]
    expect(page.locator("#summary")).to_be_in_viewport()

    page.get_by_role("link", name="change the price to rent").click()
    top = box(page, "rent.hourly_price").bounding_box()["y"]
    page.keyboard.type("0.05")
    arrive(page, "rent.hourly_price=0.05")
    assert shows_the_api_answer(page)["verdict"] == "rent"
    assert box(page, "rent.hourly_price").bounding_box()["y"] == pytest.approx(top, abs=2)
    expect(page.locator("#glance-below")).to_be_in_viewport()
    expect(page.locator("#glance-below")).to_contain_text("Rent")


def test_an_error_comes_and_goes_without_losing_the_text_or_the_focus(visit):
    page = visit()
    page.fill("#amount", "200")
    expect(page.locator("#amount-error")).to_contain_text("more than 168")
    expect(page.locator("#amount")).to_have_value("200")
    assert violations(page) == []
    page.keyboard.press("Backspace")
    arrive(page, "hours_per_week=20")
    expect(page.locator("#amount-error, #problems, [inert]")).to_have_count(0)
    shows_the_api_answer(page)


def test_a_lost_connection_is_said_and_enter_tries_again(visit):
    page = visit(allowed="ERR_INTERNET_DISCONNECTED")
    page.context.set_offline(True)
    page.fill("#amount", "7")
    expect(page.get_by_role("alert")).to_be_visible()
    page.context.set_offline(False)
    page.keyboard.press("Enter")
    arrive(page, "hours_per_week=7")
    expect(page.locator("#offline")).to_be_hidden()


def test_it_works_by_keyboard_alone(visit):
    page = visit()

    def tab_to(target):
        for _ in range(80):
            page.keyboard.press("Tab")
            if target.evaluate("element => element === document.activeElement"):
                return
        pytest.fail("Tab never gets there.")

    tab_to(page.get_by_role("link", name="A lab's server"))
    page.keyboard.press("Enter")
    arrive(page, "gpu_count=8")
    tab_to(page.locator("#finance-group summary"))
    page.keyboard.press("Enter")
    tab_to(box(page, "finance.horizon_months"))
    page.keyboard.type("60")
    arrive(page, "horizon_months=60")
    shows_the_api_answer(page)


def test_it_works_without_javascript(visit):
    page = visit(java_script_enabled=False)
    expect(page.get_by_role("button", name="Copy link")).to_have_count(0)
    page.fill("#amount", "12")
    page.click("#buy-group summary")
    box(page, "buy.gpu_price").fill("500")
    page.locator("#buy-group").get_by_role("button", name="Update the answer").click()
    arrive(page, "buy.gpu_price=500")
    expect(page.locator("#notes")).to_contain_text("Filled in")
    page.click("#update")
    expect(page).not_to_have_url(re.compile("before"))
    shows_the_api_answer(page)


def test_the_buttons_copy_and_download(visit, catalog):
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    for name, part in (
        ("link", f"catalog={catalog.id}"),
        ("as curl", "curl 'http"),
        ("as a formula", "WEBSERVICE("),
    ):
        button = page.get_by_role("button", name=f"Copy {name}")
        button.click()
        expect(button).to_have_class(re.compile("copied"))
        assert part in page.evaluate("navigator.clipboard.readText()")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the workbook").click()
    assert download.value.path().read_bytes().startswith(b"PK")


def test_a_chosen_log_stays_through_later_edits(visit):
    page = visit("/fleet?buy.gpu_count=1&system_price=5000&power_w=0&resale_value=0&hourly_price=1")
    log = "timestamp,gpus_in_use\n" + "".join(f"2026-03-02 {hour:02}:00,3\n" for hour in range(24))
    page.set_input_files("#usage", {"name": "log.csv", "mimeType": "text/csv", "buffer": log.encode()})
    expect(page.locator("#verdict")).to_contain_text("$15,000")
    box(page, "buy.system_price").fill("4000")
    expect(page.locator("#verdict")).to_contain_text("$12,000")
    expect(page.locator("#example")).to_have_count(0)


def test_the_token_is_asked_for_once(visit, tmp_path):
    with serving(tmp_path, COSTCALC_API_TOKEN="s3cret") as server:
        page = visit("/?hours_per_day=3", server.url, allowed="401")
        assert violations(page) == []
        page.get_by_label("Token").fill("s3cret")
        page.keyboard.press("Enter")
        page.fill("#amount", "4")
        arrive(page, "hours_per_day=4")
        assert page.evaluate("document.cookie") == ""
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the workbook").click()
        assert download.value.path().read_bytes().startswith(b"PK")
        page.context.close()


@pytest.mark.parametrize("view", VIEWS, ids=lambda view: view.name)
def test_a_view_is_light_accessible_fits_a_phone_and_prints_as_a_memo(visit, live_server, view):
    page = visit(view.path)
    loaded = page.evaluate(
        "performance.getEntries().filter(each => 'transferSize' in each).map(each => each.toJSON())"
    )
    assert all(each["name"].startswith(live_server) for each in loaded)
    assert 0 < sum(each["transferSize"] for each in loaded) < 150_000
    assert printed_pages(page) == 1
    assert violations(page) == []

    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    unfolded = "details" if view.path == "/" else "#results details"  # the rest is the same in every view
    page.eval_on_selector_all(unfolded, "folds => folds.forEach(fold => fold.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert violations(page) == []


def test_a_measurement_is_typed_where_the_advice_leads(visit):
    page = visit("/?model=gpt-oss-120b&requests_per_day=1M", viewport=PHONE)
    arrive(page, "/serve?")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert violations(page) == []
    assert printed_pages(page) == 1
    page.get_by_role("link", name="Type in the result to buy").press("Enter")
    page.keyboard.type("10")
    arrive(page, "buy.capacity_requests_per_s=10")
    expect(box(page, "buy.capacity_requests_per_s")).to_be_focused()
    shows_the_api_answer(page)


@pytest.mark.parametrize(
    "question",
    [
        "model=llama-3.3-70b&requests_per_day=2M&precision=8&lead_time_months=2",
        "model=qwen3-30b-a3b&train_tokens=10B",
    ],
)
def test_a_long_answer_in_tokens_keeps_to_one_page(visit, question):
    assert printed_pages(visit(f"/?{question}&location=DE&currency=EUR&loan_rate=0.1")) == 1


def test_a_setup_for_a_run_is_picked_by_keyboard_and_keeps_the_focus(visit):
    page = visit("/train")
    point = page.get_by_role("link", name=re.compile("^Rent 16 × "))
    point.press("Enter")
    arrive(page, "rent.gpu_count=16")
    expect(point).to_have_attribute("aria-current", "true")
    expect(point).to_be_focused()
    shows_the_api_answer(page)


def test_quotes_are_read_added_and_removed_by_keyboard_and_the_focus_follows(visit):
    page = visit("/quotes")
    text = b"name,gpu,hourly_price\nDear,H100,3\nCheap,H100,2\n"
    page.set_input_files("#file", {"name": "quotes.csv", "mimeType": "text/csv", "buffer": text})
    arrive(page, "name=Cheap")
    page.press("#add-rent", "Enter")
    expect(box(page, "quotes.2.name")).to_be_focused()
    page.keyboard.type("Third")
    box(page, "quotes.2.rent.gpu_hour_price").fill("1")
    page.keyboard.press("Enter")
    expect(page.locator("#summary")).to_contain_text('"Third" is the cheapest')
    expect(box(page, "quotes.2.rent.gpu_hour_price")).to_be_focused()
    assert violations(page) == []

    page.get_by_role("link", name="Dear", exact=True).press("Enter")
    page.press("#remove-0", "Enter")
    expect(page.locator("#quotes")).to_be_focused()
    expect(page.locator("#ranked tbody th b")).to_have_text(["Third", "Cheap"])
    assert box(page, "quotes.1.rent.gpu_hour_price").input_value() == "1"
    page.go_back()
    expect(page.locator("#ranked tbody th b")).to_have_text(["Third", "Cheap", "Dear"])


def test_a_long_sheet_is_chosen_and_stays_through_edits_links_and_the_download(visit):
    page, header = visit("/quotes?utilization=0.5&tax_rate=0.2", allowed="422"), ("name", "hourly_price")
    book = workbook(May=[header, ("Old", 3)], June=[header, *((f"q{n}", n) for n in range(1, 31))])
    page.set_input_files("#file", {"name": "quotes.xlsx", "mimeType": "text/plain", "buffer": book})
    page.get_by_label("Sheet to read").select_option("June")
    expect(page.locator("#ranked tbody tr")).to_have_count(30)
    page.get_by_role("link", name="Clear Tax on profit").click()
    expect(page.locator("#summary")).to_contain_text("$13,140")
    page.fill("#amount", "100")
    expect(page.locator("#summary")).to_contain_text("$26,280")
    assert (violations(page), printed_pages(page)) == ([], 1)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the workbook").click()
    assert download.value.path().read_bytes().startswith(b"PK")
    page.get_by_role("link", name="Go on without the file").click()
    expect(page.locator("#quotes-error")).to_contain_text("none yet")
