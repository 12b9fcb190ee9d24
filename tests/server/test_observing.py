"""The log and the metrics."""

import datetime
import json
import logging
import re

import pytest
import requests
from prometheus_client.parser import text_string_to_metric_families

from costcalc.web.app import create_app
from costcalc.web.monitoring.logs import JsonLines
from tests.server.clients import ask, connect, log_lines, logged, send_batch, under_load, until
from tests.servers import serving


def samples(text):
    families = text_string_to_metric_families(text)
    return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}


def test_each_request_has_one_line_under_the_id_in_its_response(server):
    for response, method, route in [
        (ask(server.url), "GET", "/v1/compare"),
        (send_batch(server.url, 2), "POST", "/v1/batch"),
        (requests.get(f"{server.url}/v1/gpus/4090"), "GET", "/v1/gpus/<name>"),
        (requests.get(f"{server.url}/nowhere"), "GET", "unmatched"),
    ]:
        (line,) = logged(server, response.headers["X-Request-ID"])
        assert (line["method"], line["route"], line["status"]) == (method, route, response.status_code)
        assert line["duration_ms"] > 0


@pytest.mark.parametrize(
    ("offered", "is_kept"),
    [
        ("f47ac10b-58cc", True),
        ("Root=1-67891233-abc", True),
        ('a" b', False),
        ("é", False),
        ("x" * 201, False),
    ],
)
def test_only_a_sane_request_id_is_kept(client, offered, is_kept):
    given = client.get("/healthz", headers={"X-Request-ID": offered}).headers["X-Request-ID"]
    assert given == offered if is_kept else re.fullmatch("[0-9a-f]{24}", given)


def test_the_log_holds_no_price_token_or_text_of_a_request(tmp_path):
    secret = "token=sesame&hourly_price=7.6543210"
    with serving(tmp_path, COSTCALC_API_TOKEN="sesame") as server:
        for path in ("/v1/compare", "/v1/gpus/sesame", "/sesame"):
            requests.get(f"{server.url}{path}?{secret}&utilization=0.5")
        requests.post(f"{server.url}/v1/batch?{secret}", "utilization\nsesame\n0.5\n")
        for malformed in (
            f"GET /?{secret} more HTTP/1.1\r\n\r\n",
            f"GET /?{secret}{'x' * 17_000} HTTP/1.1\r\n\r\n",
            f"GET /?{secret} HTTP/1.1\r\nHost: x\r\nAuthorization Bearer sesame\r\n\r\n",
            f"POST /v1/compare HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n{secret}\r\n",
        ):
            with connect(server, malformed.encode()) as client:
                assert client.recv(10) == b"HTTP/1.1 4"
    assert not re.search("sesame|7.6543210", server.log.read_text())
    assert {line["level"] for line in log_lines(server)} == {"info"}


def test_a_fault_is_logged_by_its_place_and_request_id_but_not_its_text(monkeypatch, caplog):
    def failing():
        raise ValueError(f"cannot price {7.5 + 0.15}")

    monkeypatch.setattr("costcalc.web.app.load_catalog", failing)
    caplog.handler.setFormatter(JsonLines())
    with caplog.at_level(logging.ERROR):
        response = create_app().test_client().get("/healthz")
    line = json.loads(caplog.text)
    assert (response.status_code, line["error"]) == (500, "ValueError")
    assert line["request_id"] == response.headers["X-Request-ID"]
    assert line["traceback"][-1].endswith(" failing")
    assert "cannot price" not in caplog.text


def test_metrics_add_up_over_workers(tmp_path):
    with serving(tmp_path, workers=2) as server:
        with under_load(server.url) as load:
            until(lambda: len({line["pid"] for line in log_lines(server) if "route" in line}) == 2)
        found = samples(requests.get(f"{server.url}/metrics").text)
    durations_s = [
        line["duration_ms"] / 1000 for line in log_lines(server) if line.get("route") == "/v1/compare"
    ]
    histogram = "costcalc_request_duration_seconds"
    assert found["costcalc_requests_total", "/v1/compare", "200"] == len(load.answers)
    assert found[f"{histogram}_count", "/v1/compare"] == len(load.answers)
    assert found[f"{histogram}_sum", "/v1/compare"] == pytest.approx(sum(durations_s), rel=0.02)


def test_labels_do_not_grow_with_what_users_send():
    client = create_app().test_client()
    for number in range(20):
        client.open(f"/page-{number}", method=f"M{number}")
        client.get(f"/v1/gpus/card-{number}?x{number}=1")
    counts = {
        key[1:]: value for key, value in samples(client.get("/metrics").text).items() if "total" in key[0]
    }
    assert counts == {("unmatched", "404"): 20, ("/v1/gpus/<name>", "422"): 20}


def test_metrics_name_the_catalog_and_its_age(client, catalog):
    found = samples(client.get("/metrics").text)
    age = datetime.datetime.now(datetime.UTC) - datetime.datetime.fromisoformat(f"{catalog.date}T00:00Z")
    assert found["costcalc_catalog_age_seconds",] == pytest.approx(age.total_seconds(), abs=600)
    assert found["costcalc_catalog_info", catalog.id] == 1
