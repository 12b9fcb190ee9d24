"""Limits over real connections, where bodies can be chunked and clients read only once they have sent."""

import socket

import pytest
import requests

from costcalc import limits
from costcalc.web.app import create_app
from costcalc.web.server.intake import Intake
from tests.server.clients import QUOTED, batch_of, connect, upload_processes, workers

MB = 1_000_000


class Sized:
    """A body with a Content-Length that is never in memory."""

    def __init__(self, megabytes):
        self.megabytes = megabytes

    def __len__(self):
        return self.megabytes * MB

    def __iter__(self):
        return (b"1,2\n" * (MB // 4) for _ in range(self.megabytes))


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(
    ("path", "content_type", "megabytes", "limit"),
    [
        ("/v1/compare", "application/json", 30, "2 MB"),
        ("/v1/fleet", "application/json", 30, "2 MB"),
        ("/v1/batch", "text/csv", 130, "100 MB"),
        ("/v1/fleet", "multipart/form-data; boundary=x", 130, "100 MB"),
    ],
)
def test_an_oversized_body_gets_its_refusal(server, path, content_type, megabytes, limit, chunked):
    body = iter(Sized(megabytes)) if chunked else Sized(megabytes)
    response = requests.post(server.url + path, body, headers={"Content-Type": content_type})
    assert response.status_code == 413
    assert limit in response.json()["detail"]
    assert workers(server)[0].memory_info().rss < 150 * MB


def test_an_oversized_body_is_refused_before_it_is_sent(server):
    head = b"POST /v1/batch HTTP/1.1\r\nHost: x\r\nContent-Length: 999000000\r\nExpect: 100-continue\r\n\r\n"
    with connect(server, head) as client:
        statuses = (line[9:12] for line in client.makefile("rb") if line.startswith(b"HTTP/1.1"))
        assert next(status for status in statuses if status != b"100") == b"413"


@pytest.mark.parametrize(("size_bytes", "status"), [(2 * MB, 200), (2 * MB + 1, 413)])
def test_chunked_json_is_taken_up_to_the_limit(server, size_bytes, status):
    document = b'{"workload": {"utilization": 0.5}}'
    pieces = iter([document, b" " * (size_bytes - len(document))])
    assert requests.post(f"{server.url}/v1/compare", pieces).status_code == status


def test_an_upload_is_answered_as_it_is_in_process(server, client):
    content = batch_of(5).encode()
    served = requests.post(f"{server.url}/v1/batch", iter([content[:7], content[7:]]), params=QUOTED)
    assert served.content.count(b"\n") == 6
    direct = client.post("/v1/batch", data=content, query_string=QUOTED)
    first_cells = [[row.split(",")[:5] for row in each.text.splitlines()[1:]] for each in (served, direct)]
    assert first_cells[0] == first_cells[1]


def test_the_process_that_read_a_large_log_ends_with_it(server):
    log = "timestamp,gpus_in_use\n" + "".join(f"{1_767_225_600 + 60 * row},2\n" for row in range(180_000))
    response = requests.post(f"{server.url}/v1/fleet?buy.gpu=4090&field=usage.gpu_hours", log)
    assert float(response.text) == 2 * 180_000 / 60
    assert upload_processes(server) == []


def test_an_upload_that_is_refused_unread_does_not_spoil_the_next(server):
    assert requests.post(f"{server.url}/v1/batch.pdf", batch_of(9000)).status_code == 404
    assert requests.post(f"{server.url}/v1/batch", batch_of(2)).headers["Batch-Rows"] == "2"


@pytest.mark.parametrize(("length", "status"), [(8192, 200), (16_000, 200), (17_000, 414)])
def test_long_urls(server, length, status):
    url = f"{server.url}/v1/compare?utilization=0.5".ljust(length, "&")
    assert requests.get(url, headers={"Referer": url[:16_000]}).status_code == status


@pytest.mark.parametrize(
    ("query", "headers", "status"),
    [("&" * 17_000, {}, "414"), ("", {"Cookie": "x" * 17_000}, "431")],
    ids=["url", "header"],
)
def test_what_is_too_long_is_refused_with_the_limit_and_as_the_spec_says(server, query, headers, status):
    response = requests.get(f"{server.url}/v1/compare?utilization=0.5{query}", headers=headers)
    assert str(response.status_code) == status
    assert "over 16 kB" in response.text
    spec = requests.get(f"{server.url}/openapi.json").json()
    assert all(status in each["responses"] for path in spec["paths"].values() for each in path.values())
    assert response.headers["Content-Type"] in spec["components"]["responses"][f"Refused{status}"]["content"]


@pytest.mark.parametrize(
    "framing", [b"Content-Length: 99\r\n\r\n", b"Transfer-Encoding: chunked\r\n\r\n63\r\n"]
)
def test_half_an_upload_is_never_answered(server, framing):
    with connect(server, b"POST /v1/batch HTTP/1.1\r\nHost: x\r\n%sutilization\n0.5\n" % framing) as client:
        client.shutdown(socket.SHUT_WR)
        response = client.makefile("rb").read()
    assert response.startswith(b"HTTP/1.1 408")
    assert b"stopped arriving" in response


def test_a_refusal_reaches_a_client_that_will_close(server):
    response = requests.post(f"{server.url}/v1/compare", Sized(30), headers={"Connection": "close"})
    assert response.status_code == 413


def test_uploads_on_disk_are_bounded_and_the_room_comes_back(monkeypatch):
    monkeypatch.setattr(limits, "WAITING_BYTES", 4 * MB)
    client = create_app(Intake).test_client()
    response = client.post("/v1/batch", data=b"\0" * 5 * MB)
    assert response.status_code == 503
    assert "no room" in response.json["detail"]
    assert client.post("/v1/batch", data=b"\0" * 3 * MB).status_code == 400
