"""When a worker keeps a connection, and when it lets go."""

import http.client
import sys

import pytest

from tests.server.clients import ask, connect, log_lines, send_batch, until, upload_processes, workers
from tests.servers import serving

IMPATIENT = """
from costcalc.cli import main
from costcalc.web.server import gunicorn_server, upload_process
upload_process._IDLE_S = 1
gunicorn_server.PATIENCE_S = 0.3
gunicorn_server._SETTINGS["keepalive"] = 3
main()
"""
NO_BODY_YET = b"POST /v1/batch HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n"
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("impatient"), 1, (sys.executable, "-c", IMPATIENT)) as running:
        yield running


def response_on(connection):
    response = http.client.HTTPResponse(connection)
    response.begin()
    response.read()
    return response


@pytest.mark.parametrize("path", [b"/healthz", b"/v1/compare?utilization=0.5", b"/", b"/nowhere"])
def test_http_1_0_with_keep_alive_is_told_that_the_connection_stays(server, path):
    """ApacheBench waits for the close unless it is told so, and needs the length."""
    with connect(server) as client:
        for _ in range(2):
            client.sendall(b"GET %s HTTP/1.0\r\nConnection: Keep-Alive\r\n\r\n" % path)
            headers = response_on(client).headers
            assert headers["Connection"] == "keep-alive"
            assert int(headers["Content-Length"]) > 0


def test_a_stalled_body_is_refused_while_an_idle_connection_is_kept_longer(impatient):
    with connect(impatient, HEALTH) as idle:
        assert response_on(idle).status == 200
        for _ in range(2):
            with connect(impatient, NO_BODY_YET) as stalled:
                assert response_on(stalled).status == 408
                assert stalled.recv(1) == b""
        idle.sendall(HEALTH)
        assert response_on(idle).status == 200
        assert idle.recv(1) == b""


def test_a_client_that_has_stopped_reading_is_dropped_quietly(impatient):
    with connect(impatient, b"GET /docs/swagger-ui-bundle.js HTTP/1.1\r\nHost: x\r\n\r\n" * 20) as client:
        assert client.recv(12) == b"HTTP/1.1 200"
        address = client.getsockname()
        until(lambda: all(each.raddr != address for each in workers(impatient)[0].net_connections()))
    ask(impatient.url)
    assert {line["level"] for line in log_lines(impatient)} == {"info"}


def test_an_idle_upload_process_ends_and_the_next_upload_starts_another(impatient):
    for _ in range(2):
        assert send_batch(impatient.url, 2).headers["Batch-Rows"] == "2"
        until(lambda: not upload_processes(impatient))
