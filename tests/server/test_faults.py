"""Answers stay right while workers die, prices change and the server stops."""

import csv
import dataclasses
import io
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import requests

from pricing.rows import Offer
from pricing.snapshots import Update, publish
from tests.server.clients import (
    connect,
    log_lines,
    savings_at,
    send_batch,
    under_load,
    until,
    upload_processes,
    workers,
)
from tests.servers import serving

WITH_ENDLESS_UPLOADS = """
import sys
from costcalc.cli import main
from costcalc.web.server import upload_process
upload_process._COMMAND = (sys.executable, "-c", '''
from costcalc.web.server import upload_main
def endless(app, environ):
    print("busy", flush=True)
    while True: pass
upload_main.call_app = endless
upload_main.main()
''')
main()
"""


def test_a_killed_worker_is_replaced_and_costs_only_its_own_requests(tmp_path):
    with serving(tmp_path, workers=2) as server, under_load(server.url, clients=4) as load:
        until(lambda: len(workers(server)) == 2)
        victim = workers(server)[0]
        victim.kill()
        until(lambda: len(set(workers(server)) - {victim}) == 2)
        load.wait_for(100)
        answered = len(load.answers)
        metrics = requests.get(f"{server.url}/metrics").text
    assert load.lost <= 4
    counted = metrics.partition('costcalc_requests_total{route="/v1/compare",status="200"} ')[2]
    assert float(counted.split()[0]) >= answered  # the dead worker's too


def test_every_worker_takes_up_a_new_snapshot_without_failing_a_request(tmp_path):
    def doubled(catalog):
        rows = catalog.rows(Offer)
        return Update({Offer: [dataclasses.replace(row, hourly_price=2 * row.hourly_price) for row in rows]})

    def rent(**fields):
        asked = {"utilization": 0.5, "rent.gpu": "H100", "field": "rent.hourly_price"}
        return float(requests.get(f"{server.url}/v1/compare", params=asked | fields).text)

    def workers_on(catalog_id):
        responses = [each for each in load.answers if catalog_id in each.text]
        ids = {each.headers["X-Request-ID"] for each in responses}
        return {line["pid"] for line in log_lines(server) if line.get("request_id") in ids}

    with serving(tmp_path, workers=2) as server, under_load(server.url) as load:
        old_id, old_rent = load.answers[0].json()["catalog"]["id"], rent()
        new_id = publish(doubled).id
        until(lambda: len(workers_on(new_id)) == 2)
        assert rent() == pytest.approx(2 * old_rent, rel=1e-3)
        assert rent(catalog=old_id) == old_rent
    assert load.lost == 0


def test_sigterm_finishes_what_is_in_flight_and_waits_for_no_idle_client(tmp_path):
    body = b'{"workload": {"utilization": 0.5}}'
    head = b"POST /v1/compare HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n" % len(body)
    with (
        serving(tmp_path) as server,
        under_load(server.url) as load,
        connect(server) as idle,
        connect(server, head + body[:10]) as half_sent,
        ThreadPoolExecutor() as pool,
    ):
        batch = pool.submit(send_batch, server.url, 3000)
        everyone = [*until(lambda: upload_processes(server)), *workers(server)]
        server.process.terminate()
        until(lambda: load.lost)  # it has stopped accepting
        half_sent.sendall(body[10:])
        assert half_sent.makefile("rb").read().startswith(b"HTTP/1.1 200")
        rows = list(csv.DictReader(io.StringIO(batch.result().content.decode("utf-8-sig"))))
        assert idle.recv(1) == b""
        assert server.process.wait(45) == 0
    assert len(rows) == 3000
    assert all(abs(float(row["savings"]) - savings_at(float(row["utilization"]))) < 0.02 for row in rows)
    assert not psutil.wait_procs(everyone, 45)[1]


@pytest.mark.parametrize(
    ("victim", "stop"), [("master", "SIGKILL"), ("worker", "SIGKILL"), ("master", "SIGINT")]
)
def test_a_busy_upload_process_does_not_outlive_its_server(tmp_path, victim, stop):
    program = (sys.executable, "-c", WITH_ENDLESS_UPLOADS)
    with serving(tmp_path, 1, program) as server, ThreadPoolExecutor() as pool:
        batch = pool.submit(send_batch, server.url, 1)
        until(lambda: "busy" in server.log.read_text())
        (process,) = upload_processes(server)
        (server.process if victim == "master" else workers(server)[0]).send_signal(signal.Signals[stop])
        until(lambda: has_ended(process))
        assert isinstance(batch.exception(), requests.ConnectionError)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_an_upload_survives_a_sigterm_sent_to_every_process(server):
    assert send_batch(server.url, 1).ok
    (process,) = upload_processes(server)
    process.send_signal(signal.SIGTERM)
    assert send_batch(server.url, 1).ok
    assert upload_processes(server) == [process]


def test_a_killed_upload_process_is_reported_and_replaced(tmp_path):
    with serving(tmp_path) as server, ThreadPoolExecutor() as pool:
        batch = pool.submit(send_batch, server.url, 50_000)
        until(lambda: upload_processes(server))[0].kill()
        assert batch.result().status_code == 503
        assert "split the file" in batch.result().json()["detail"]
        assert send_batch(server.url, 2).headers["Batch-Rows"] == "2"
