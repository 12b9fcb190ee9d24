import io
import re

import pytest

from costcalc.web.page.views import VIEWS
from tests.page.reader import Page, dollars, in_words

PATHS = [view.path for view in VIEWS]
# Two GPUs all day and six for its last hour.
LOG = "timestamp,gpus_in_use\n" + "".join(
    f"2026-03-02 {hour:02}:00,{6 if hour == 23 else 2}\n" for hour in range(24)
)
MACHINE = "buy.gpu_count=1&system_price=5000&power_w=0&resale_value=0&hourly_price=1&rent.gpu_count=1"


def upload(client, text, query=MACHINE):
    return Page(
        client, f"/fleet?{query}", method="POST", data={"usage": (io.BytesIO(text.encode()), "log.csv")}
    )


@pytest.mark.parametrize("path", PATHS)
def test_a_view_opens_on_an_answer_and_its_links_lead_somewhere(client, path):
    page = Page(client, path)
    assert page.status == 200
    assert page.submit({})["summary"].text == page["summary"].text
    anchors = {link["href"][1:] for link in page.root.all("a") if link["href"].startswith("#")}
    assert anchors <= set(page.by_id)
    assert [client.get(link["href"]).status_code for link in page["views"].all("a")] == [200] * len(VIEWS)


@pytest.mark.parametrize(
    "url",
    [
        *(f"/rankings?metric={metric}" for metric in ("purchase", "ownership", "rental", "energy", "speed")),
        "/rankings?task=llm_generation&model=qwen3-32b&precision=4&prices=launch&gpu_prices=4090:1800",
        "/power-limit",
        "/power-limit?buy.gpu=4090&power_limit_w=300",
        "/power-limit?buy.gpu=4090&power_limit_w=900&power_w=0",
        "/power-limit?buy.gpu=dgx-spark",
        "/power-limit?buy.gpu=gtx-1080-ti&circuit_w=900",
        "/power-limit?mixed_gpus=4090:1,3090:2&circuit_w=1000",
        "/upgrade",
        "/upgrade?owned_gpu=3060&utilization=1&min_vram_gb=48",
        "/upgrade?owned_gpu=3090&utilization=1&budget=1",
        "/upgrade?owned_gpu=3090&utilization=1&system_price=3000&power_w=400",
    ],
)
def test_a_view_shows_the_answer_of_the_api(client, url):
    page = Page(client, url)
    assert page["summary"].text == in_words(page.api_answer()["summary"])


@pytest.mark.parametrize(
    "url",
    [
        "/rankings?metric=ownership",
        "/rankings?task=inference",
        "/power-limit?circuit_w=1440",
        "/fleet",
        "/upgrade",
    ],
)
def test_typing_the_price_that_is_assumed_changes_nothing(client, url):
    page = Page(client, url)
    if price := page["buy.gpu_price"]["placeholder"]:
        priced = page.submit({"buy.gpu_price": price})
        amounts = (re.findall(r"\$[\d,]{2,}\d", each["verdict"].text) for each in (page, priced))
        assert next(amounts) == next(amounts)
    assert page.submit({"rent.hourly_price": "2"}).query == page.query | {"rent.hourly_price": "2"}


def test_the_table_sorts_both_ways_and_keeps_its_order_through_an_edit(client):
    def names(page):
        return [next(row.all("th")).text for row in list(page["cards"].all("tr"))[1:]]

    page = Page(client, "/rankings")
    by_price = [
        item["gpu_name"] for item in sorted(page.api_answer()["items"], key=lambda item: item["price"])
    ]
    page = page.click("Price")
    assert names(page) == names(page.submit({"site.location": "DE"})) == by_price
    assert names(page.click("Price"))[0] == by_price[-1]
    assert "sort" not in page["curl-text"].text
    assert (
        Page(client, "/rankings?sort=colour").status
        == Page(client, "/?hours_per_day=1&sort=price").status
        == 422
    )


def test_estimates_look_different_from_measurements(client):
    page = Page(client, "/rankings")
    drawn = ["estimated" in bar["class"] for bar in page["ranking"].all("rect")]
    assert drawn == [item["speed_basis"] == "estimated" for item in page.api_answer()["items"][:12]]
    assert set(drawn) == {True, False}


def test_the_work_and_the_place_go_from_a_ranking_to_buy_or_rent(client):
    page = Page(client, "/?task=inference&hours_per_day=5&location=DE")
    ranking = Page(client, next(link["href"] for link in page["views"].all("a") if link.text == "Best value"))
    assert ranking.query == page.query
    second = ranking.api_answer()["items"][1]
    bought = ranking.click(second["gpu_name"]).api_answer()["buy"]
    assert (bought["gpu"], bought["total"]) == (second["gpu"], second["buy"]["total"])


def test_the_power_view_draws_the_circuit_and_lists_the_layouts(client):
    page = Page(client, "/power-limit")
    answer = page.api_answer()
    assert "Circuit, 1,440 W" in page["power"].text
    assert (
        f"Highest that fits: {answer['best']['circuit']['limit_w']:g} W" in page["power-plot"]["aria-label"]
    )
    assert len(list(page["layouts"].all("tr"))) == 1 + len(answer["layouts"])


def test_an_uploaded_log_sizes_the_fleet(client):
    page = upload(client, LOG)
    # 1,095 days of 4 rented GPU-hours beside two machines, or of 52 without.
    assert f"Own 2 GPUs {dollars(2 * 5000 + 1095 * 4)}" in page["verdict"].text
    assert f"Rent everything {dollars(1095 * 52)}" in page["verdict"].text
    assert "6 at the peak" in page["demand-plot"]["aria-label"]
    assert "example" not in page.by_id
    assert "example" in Page(client, "/fleet").by_id


def test_an_edit_leaves_the_gpu_of_the_log_to_the_log(client):
    page = upload(client, LOG, "before=&buy.gpu_price=900&rent.hourly_price=1")
    assert "6 at the peak" in page["demand-plot"]["aria-label"]
    assert "buy.gpu" in page.query
    assert "workload.reference_gpu" not in page.query


@pytest.mark.parametrize(
    "text",
    [
        LOG.replace(",2\n", ",0\n").replace(",6\n", ",0\n"),
        LOG + LOG.partition("\n")[2].replace("03-02", "06-02"),
        "start,end,gpus\n2026-03-02 10:00,2026-03-02 10:20,900\n",
    ],
    ids=["idle", "a long gap", "twenty minutes"],
)
def test_an_odd_log_gets_a_chart(client, text):
    assert upload(client, text)["demand-plot"].tag == "svg"


def test_a_log_that_cannot_be_used_says_why_beside_the_field_to_change(client, app, monkeypatch):
    assert "Row 1 ('hello')" in upload(client, "hello\nworld\n")["usage_columns-error"].text
    monkeypatch.setitem(app.config, "MAX_CONTENT_LENGTH", 100)
    page = upload(client, LOG)
    assert "Send a shorter log" in page["usage-error"].text
    assert page["buy.system_price"].value == "5000"


@pytest.mark.parametrize("path", PATHS)
def test_links_are_right_behind_a_proxy_with_a_prefix(client, path):
    forwarded = {
        "X-Forwarded-Prefix": "/gpu",
        "X-Forwarded-Host": "tools.example",
        "X-Forwarded-Proto": "https",
    }
    page = Page(client, path, headers=forwarded)
    local = re.findall(r'(?:href|src|action|data-url)="(/[^"]*)', page.response.text)
    assert local
    assert all(url.startswith("/gpu/") for url in local)
    assert page["link-text"].text.startswith("https://tools.example/gpu/")
    assert "https://tools.example/gpu/v1/" in page["curl-text"].text


def test_a_limit_that_leaves_work_to_be_rented_shows_that_rent_beside_its_saving(client):
    page = Page(client, "/power-limit?buy.gpu=rtx-3090&utilization=0.5")
    lowest = page.api_answer()["points"][0]
    assert lowest["overflow_per_year"] > lowest["electricity_savings_per_year"] > 0
    assert list(page["points"].all("td"))[-1].text == f"${lowest['overflow_per_year']:,.0f}"
