"""The views for serving a model and for training one."""

import re
from urllib.parse import urlsplit

import pytest

from costcalc.web.page.query import encoded
from costcalc.web.page.views import SERVE_VIEW, TRAIN_VIEW, VIEWS
from pricing.gpus import gpu_table
from tests.page.reader import Page, dollars, in_words

# A request costs 1,000 × $1 + 200 × $5 a million tokens: $0.002. A rented replica is $2 × 24 = $48 a day,
# which 24,000 requests match. The bought one is $10,950 over 1,095 days: $10 a day, or 5,000 requests.
BY_HAND = (
    "/serve?requests_per_day=10000&input_tokens=1000&output_tokens=200&api.input_price=1&api.output_price=5"
    "&rent.hourly_price=2&rent.capacity_requests_per_s=1&buy.system_price=10950&buy.capacity_requests_per_s=1"
    "&power_w=0&idle_power_w=0&resale_value=0&upkeep_per_year=0"
)
UNCERTAIN = "/serve?model=gpt-oss-120b&requests_per_day=1M&horizon_months=12"
QUESTIONS = [
    *(
        f"{view.path}?{encoded(query)}"
        for view in (SERVE_VIEW, TRAIN_VIEW)
        for query in view.presets.values()
    ),
    BY_HAND,
    UNCERTAIN,
    "/serve?model=gpt-oss-120b&requests_per_day=1M",
    "/serve?model=deepseek-v3&requests_per_day=100000&min_tokens_per_s=900",
    "/serve?parameters_b=13&requests_per_s=3&service_hours_per_day=8&currency=EUR&location=DE",
    "/serve?model=qwen3-32b&requests_per_day=1&budget=1&api.providers=wandb,groq",
    "/serve?model=qwen3-32b&requests_per_day=1e10&use=coding_agent&lead_time_months=3&credits=5000",
    "/serve?model=llama-3.1-8b&requests_per_day=5M&buy.gpu=h100&buy.gpu_count=8&lease_per_month=100",
    "/serve?model=llama-3.1-8b&requests_per_day=500&api.input_price=0&api.output_price=0",
    "/serve?model=llama-3.1-8b&requests_per_day=500&api.input_price=1e-7&api.output_price=9999",
    "/train?model=llama-3.1-8b&method=lora&train_tokens=5B&deadline_days=1&buy.gpu=4090&buy.gpu_count=1",
    "/train?model=gpt-oss-20b&train_tokens=1000&budget=1&memory_saver=8bit_optimizer&max_slowdown=3",
    "/train?parameters_b=1&train_tokens=100B&rent.gpu=h100&rent.gpu_count=8&hourly_price=20&loan_rate=0.1&credits=500",
    "/train?train_tokens=1B&system_price=0&buy.tokens_per_s=1000&hourly_price=0&rent.tokens_per_s=1000",
]


def points(page):
    return list(page["tradeoffs-plot"].all("a"))


@pytest.mark.parametrize("url", QUESTIONS)
def test_a_question_shows_the_answer_of_the_api_in_words(client, catalog, url):
    page = Page(client, url)
    answer = page.api_answer()
    if "Check" not in answer["summary"]:  # which names fields
        assert page["summary"].text.replace("Llama 3.1 8B", "llama-3.1-8b") == in_words(answer["summary"])
    for side in filter(answer.get, ("api", "rent", "buy")):
        assert next(page[f"{side}-side"].all("tfoot")).text.endswith(dollars(answer[side]["total"])[1:])
    assert page.submit({}).query == page.query
    assert {link["href"][1:] for link in page.root.all("a") if link["href"][0] == "#"} <= set(page.by_id)

    text = " ".join(page[part].text for part in ("ask", "results", "assumptions", "memo"))
    for code in page.root.all("code"):
        text = text.replace(code.text, "")
    text = re.sub(r"\S*(https?://|\.com/)\S+", "", text)
    for side in filter(None, (answer["rent"], *answer["alternatives"]["rent"])):
        text = text.replace(side["instance"] or "?", "")  # the provider's own name for it
    codes = r"\b[a-z0-9]+_[a-z_]+\b|\b(?:workload|buy|rent|api|site|finance)\.[a-z]+|/v1/\S+|`|Mtok|wandb"
    assert re.findall(codes, text) == []
    assert [gpu.id for gpu in gpu_table(catalog).rows if "-" in gpu.id and gpu.id in text] == []


def test_serving_shows_the_cost_of_a_million_tokens_and_marks_both_crossings(client):
    page = Page(client, BY_HAND)
    figures = [each.text for each in page["verdict"].all("b")]
    assert figures == ["$1.67", "$4.00", "$0.833", "5,000"]  # $20, $48 and $10 for a day's 12 million
    marks = "You: 10k. Buying = API: 5,000. Renting = API: 24,000."
    assert page["traffic-plot"]["aria-label"].endswith(marks)
    rows = [row.text for row in page["traffic"].all("tr")]
    assert {"Requests a day API Rent Buy", "5,000 $304 $1,460 $304", "24,000 $1,460 $1,460 $304"} <= set(rows)


@pytest.mark.parametrize("side", ["buy", "rent"])
def test_the_command_is_the_apis_and_its_result_is_for_the_replica_that_it_names(client, side):
    page = Page(client, UNCERTAIN)
    before = page.api_answer()
    advice = next(each["message"] for each in before["warnings"] if each["code"] == "close_call")
    assert f"`{page[f'{side}-command'].text}`" in advice.partition(f"{side}.capacity_requests_per_s")[2]
    assert "open" in page["measured"].attributes

    typed = page.submit({f"{side}.capacity_requests_per_s": "10"})
    after = typed.api_answer()[side]
    assert (after["gpu"], after["gpus_per_replica"]) == (
        before[side]["gpu"],
        before[side]["gpus_per_replica"],
    )
    assert after["replicas"] == 3  # a peak of 2 × 1,000,000 / 86,400 = 23.1 a second
    assert "Filled in from the answer" in typed["notes"].text
    assert f"{side}-command" not in typed.by_id


@pytest.mark.parametrize("side", ["api", "rent", "buy"])
def test_each_other_way_to_serve_gives_the_total_that_was_shown(client, side):
    page = Page(client, UNCERTAIN)
    for link in page[f"{side}-alternatives"].all("a"):
        picked = Page(client, link["href"])
        assert link.text.endswith(dollars(picked.api_answer()[side]["total"]))
        assert f"{side}-alternatives" in picked.by_id


@pytest.mark.parametrize("url", ["/train", "/train?model=llama-3.3-70b&train_tokens=20B"])
def test_each_point_of_a_run_can_be_picked_and_the_others_stay(client, url):
    page = Page(client, url)
    titles = [next(point.all("title")).text for point in points(page)]
    assert 6 <= len(titles) <= 24
    for point, title in list(zip(points(page), titles, strict=True))[::2]:
        picked, side = Page(client, point["href"]), title.split()[0].lower()
        chosen = picked.api_answer()[side]
        name, total = re.match(r"(.*): \$([\d,]+),", title).groups()
        assert name.endswith(f" {chosen['gpu_count']} × {chosen['gpu_name']}")
        assert chosen["total"] == pytest.approx(int(total.replace(",", "")), rel=1e-5, abs=1)
        assert [each.text.partition(":")[0] for each in points(picked)] == [
            each.partition(":")[0] for each in titles
        ]


def test_the_deadline_stands_between_a_late_setup_and_those_in_time(client):
    page = Page(
        client,
        "/train?model=llama-3.1-8b&method=lora&train_tokens=5B&deadline_days=1&buy.gpu=4090&buy.gpu_count=1",
    )
    plot = page["tradeoffs-plot"]
    assert plot["aria-label"].endswith("Deadline: 1 day.")
    deadline = next(float(line["x1"][:-1]) for line in plot.all("line") if line["class"] == "rule")
    late = [point for point in points(page) if float(next(point.all("circle"))["cx"][:-1]) > deadline]
    assert [next(point.all("text")).text for point in late] == ["RTX 4090"]
    assert "past the deadline" in page["verdict"].text


def test_a_deadline_that_nothing_meets_says_what_would(client):
    page = Page(client, "/train?model=llama-3.1-70b&train_tokens=200T&deadline_days=0.1")
    days = re.search(r"takes ([\d.]+) days", page["workload.deadline_days-error"].text)[1]
    assert page.status == 422
    assert page.submit({"workload.deadline_days": str(float(days) + 1)}).status == 200


@pytest.mark.parametrize(
    ("path", "box", "side"),
    [
        ("/train", "rent.hourly_price", "rent"),
        ("/train", "rent.tokens_per_s", "rent"),
        ("/train", "buy.lease_per_month", "buy"),
        ("/serve", "buy.system_price", "buy"),
        ("/serve", "rent.hourly_price", "rent"),
    ],
)
def test_a_typed_figure_is_for_the_setup_in_the_answer(client, path, box, side):
    page = Page(client, path)
    before, after = page.api_answer()[side], page.submit({box: "90000"}).api_answer()[side]
    assert (after["gpu"], after["gpu_count"]) == (before["gpu"], before["gpu_count"])
    assert after["total"] != before["total"]


@pytest.mark.parametrize(
    ("url", "path", "status"),
    [
        ("/?model=qwen3-8b&requests_per_day=5000&utm_source=mail", "/serve", 200),
        ("/home?model=qwen3-8b&requests_per_s=2", "/serve", 200),
        ("/?model=qwen3-8b&train_tokens=1B", "/train", 200),
        ("/serve?model=qwen3-8b&train_tokens=1B", "/train", 200),
        ("/train?hours_per_day=3", "/", 200),
        ("/?model=qwen3-8b&peak_factor=3", "/serve", 422),
        ("/?model=qwen3-8b&deadline_days=3", "/train", 422),
        ("/?model=qwen3-8b&requests_per_day=5000&hours_per_day=3", "/serve", 422),
    ],
)
def test_a_link_lands_on_the_view_for_its_work(client, url, path, status):
    page = Page(client, url)
    assert (page["question"]["action"], page.status) == (path, status)
    assert status != 200 or page.response.request.path == path
    assert {link["href"][1:] for link in page.root.all("a") if link["href"][0] == "#"} <= set(page.by_id)


@pytest.mark.parametrize("view", [SERVE_VIEW, TRAIN_VIEW], ids=lambda view: view.name)
def test_an_emptied_amount_is_asked_for_and_nothing_else(client, view):
    page = Page(client, view.path).submit({view.work.amounts[0]: ""})
    assert urlsplit(page["question"]["action"]).path == view.path
    assert [view.work.missing in each.text for each in page["problems"].all("li")] == [True]


@pytest.mark.parametrize("text", ["200,000", "0.2M", "0.2 million", "200 000"])
def test_traffic_is_read_as_people_write_it(client, text):
    page = Page(client, "/serve").submit({"workload.requests_per_day": text})
    assert (
        page["summary"].text == Page(client, "/serve?model=gpt-oss-120b&requests_per_day=2e5")["summary"].text
    )


@pytest.mark.parametrize("view", [view for view in VIEWS if view.work], ids=lambda view: view.name)
def test_a_field_that_a_view_leaves_out_is_refused_or_changes_nothing(client, view):
    query = view.example | {"include": "sensitivity,risk"}
    answer = client.get("/v1/compare", query_string=query).json
    for name in view.work.left_out:
        reply = client.get("/v1/compare", query_string=query | {name: "1"})
        assert reply.status_code == 422 or reply.json == answer, name


@pytest.mark.parametrize("view", [view for view in VIEWS if view.work], ids=lambda view: view.name)
@pytest.mark.parametrize(
    ("typed", "side", "line", "label"),
    [
        ({"buy.loan_rate": "9", "buy.down_payment": "20"}, "buy", "financing", "Cost of the loan"),
        ({"buy.lease_per_month": "150", "buy.lease_months": "36"}, "buy", "lease", "Lease"),
        ({"rent.credits": "100", "rent.credits_months": "24"}, "rent", "credits", "Credits"),
    ],
)
def test_a_loan_a_lease_and_credits_are_typed_and_shown(client, view, typed, side, line, label):
    page = Page(client, view.path).submit(typed)
    amount = page.api_answer()[side]["costs"][line]
    assert amount
    assert f"{label} {dollars(abs(amount))}" in page[f"{side}-side"].text.replace("−", "")
