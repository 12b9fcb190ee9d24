import gzip
import io
import re

import pytest

from costcalc.web.page.charts.other import demand_chart
from tests.page.reader import Page, dollars

# Two GPUs all day, two more for 18 hours of it, and another two for one hour.
LOG = "timestamp,gpus_in_use\n" + "".join(
    f"2026-03-02 {hour:02}:00,{2 + 2 * (hour >= 6) + 2 * (hour == 23)}\n" for hour in range(24)
)
BILL = (
    "lineItem/LineItemType,lineItem/UsageStartDate,lineItem/UsageEndDate,lineItem/ProductCode,"
    "lineItem/UsageType,lineItem/UsageAmount,lineItem/CurrencyCode,lineItem/UnblendedCost\n"
) + "".join(
    f"Usage,2026-03-02T{hour:02}:00:00Z,2026-03-02T{hour + 1:02}:00:00Z,AmazonEC2,"
    "BoxUsage:p5.48xlarge,1,USD,40\n"
    for hour in range(10)
)
PRICES = (
    "buy.gpu_count=1&power_w=0&resale_value=0&hourly_price=2&rent.gpu_count=1&rent.reserved_hourly_price=1"
)


def upload(client, content, query=""):
    return Page(client, f"/fleet?{query}", method="POST", data={"usage": (io.BytesIO(content), "log")})


def layers(page):
    return [row.text for row in list(page["layers"].all("tr"))[1:]]


def test_a_reservation_is_a_layer_under_what_is_rented(client):
    page = upload(client, LOG.encode(), f"{PRICES}&system_price=1000000")
    assert f"Own 0, reserve 4 {dollars(1095 * (4 * 24 + 2 * 2))}" in page["verdict"].text
    assert f"Rent everything on demand {dollars(1095 * 86 * 2)}" in page["verdict"].text
    assert "4 98% $1.00" in layers(page)[1]
    assert "as needed 2.3% $2.00" in layers(page)[2]
    assert "reserved GPUs do the work of 4" in page["demand-plot"]["aria-label"]
    areas = [path["class"] for path in page["demand-plot"].all("path") if "area" in path["class"]]
    assert areas == ["area on-demand", "area reserved"]


def test_the_reserved_layer_stands_on_the_owned_one():
    demand = {"step_hours": 1, "mean_gpus": [10, None, 3], "peak_gpus": []}
    levels = {"own_gpus": 2, "owned_level": 2, "reserved_gpus": 4, "reserved_level": 4}
    chart = demand_chart(levels | {"demand": demand})
    # Heights are in percent down from 10 GPUs, and the gap is left open.
    tops = {area.label: re.findall(r"L[\d.]+ (\d+)", area.path)[::2] for area in chart.areas}
    assert tops == {"On demand": ["0", "70"], "Reserved": ["40", "70"], "Owned": ["80", "80"]}
    assert {area.path.count("Z") for area in chart.areas} == {2}


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_bill_gives_the_gpu_and_the_price_and_is_not_called_a_quote(client, pack):
    page = upload(client, pack(BILL.encode()))
    assert "H100 SXM at the price in your bill" in layers(page)[-1]
    assert "$5.00" in layers(page)[-1]
    assert f"your bill: {dollars(40 * 730)}" in page["verdict"].text
    assert "your quote" not in page["answer"].text.lower()


def test_a_bill_is_shown_in_the_currency_of_the_form_and_its_skipped_rows_in_words(client):
    bill = (BILL + BILL.splitlines()[1].replace("Usage,", "Tax,", 1)).replace("USD", "EUR").encode()
    page = upload(client, bill)
    assert "The bill is in EUR" in page["warnings"].text
    assert "€" not in page["verdict"].text
    assert "currency=USD" in page["curl-text"].text
    assert "not for use" in page["read"].text
    assert "your bill: €29,200" in upload(client, bill, "currency=EUR")["verdict"].text


def test_the_gpu_that_a_log_names_is_used_and_shown(client):
    log = b"start,end,gpus,gpu_type\n2026-03-02 00:00,2026-03-04 00:00,4,L40S\n"
    page = upload(client, log)
    assert next(page["workload.reference_gpu"].all("option")).text == "L40S"
    assert "of L40S 192" in page["read"].text


def test_an_update_without_the_log_asks_for_it_and_does_not_answer_for_the_example(client):
    page = upload(client, LOG.encode())
    assert "From log, 2026-03-02" in page["log"].text
    page = page.submit({"buy.gpu": "l40s"})
    assert ("'log' again" in page["usage-error"].text, "answer" in page.by_id) == (True, False)
    page = page.click("Go back to the example")
    assert ("made-up" in page["example"].text, page.query) == (True, {"buy.gpu": "l40s"})
