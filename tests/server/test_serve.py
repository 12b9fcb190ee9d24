"""Starting and stopping."""

import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from click.testing import CliRunner

from costcalc.cli import main
from tests.server.clients import ask, logged, send_batch, until, upload_processes, workers
from tests.servers import serving

# The feeds are never asked: the timer runs a command that leaves a mark.
WITH_STAND_IN = """
import sys
from costcalc.cli import main
from pricing.refresh.auto import start_auto_refresh
start_auto_refresh.__defaults__ = ([sys.executable, "-c", "open({mark!r}, 'a').write('x')"],)
main()
"""

AS_PLAIN_GUNICORN = """
import os, sys
port = sys.argv[sys.argv.index("--port") + 1]
arguments = f"-m gunicorn -b 127.0.0.1:{{port}} --no-control-socket {flags} costcalc.wsgi:app"
os.execv(sys.executable, [sys.executable, *arguments.split()])
"""

AS_ON_WINDOWS = """
import types
from costcalc.cli import main
from costcalc.web.server import start
start.sys = types.SimpleNamespace(platform="win32")
main()
"""


def test_a_busy_port_is_named_with_the_remedy():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(main, ["serve"], env={"PORT": str(port), "OPENBLAS_NUM_THREADS": "1"})
    assert result.exit_code == 1
    assert f"Port {port} is in use" in result.output
    assert "--port" in result.output


@pytest.mark.parametrize("setting", ["COSTCALC_REFRESH_HOURS", "COSTCALC_TRUSTED_PROXIES"])
def test_a_bad_setting_stops_the_start(setting):
    result = CliRunner().invoke(main, ["serve"], env={setting: "daily", "OPENBLAS_NUM_THREADS": "1"})
    assert result.exit_code == 2
    assert f"{setting} is 'daily'" in result.output


def test_no_file_is_left_outside_the_data_folder(tmp_path):
    (home := tmp_path / "home").mkdir()
    places = dict.fromkeys(("HOME", "TMPDIR", "XDG_RUNTIME_DIR"), str(home))
    with serving(tmp_path, **places) as server:
        padded = "utilization,note\n" + f"0.5,{'x' * 30_000}\n" * 30
        assert requests.post(f"{server.url}/v1/batch.xlsx", files={"file": padded}).ok
    assert list(home.iterdir()) == []


def test_the_timer_refreshes_once_among_the_workers(tmp_path):
    mark, record = tmp_path / "mark", tmp_path / "data" / "auto_refresh.json"
    program = (sys.executable, "-c", WITH_STAND_IN.format(mark=str(mark)))
    with serving(tmp_path, 2, program, COSTCALC_REFRESH_HOURS="24") as server:
        until(lambda: len(workers(server)) == 2 and record.exists() and "true" in record.read_text())
        ask(server.url)
    assert mark.read_text() == "x"


def test_waitress_serves_where_gunicorn_cannot(tmp_path):
    with serving(tmp_path, 1, (sys.executable, "-c", AS_ON_WINDOWS)) as server:
        response = ask(server.url)
        assert response.headers["Server"] == "waitress"
        assert logged(server, response.headers["X-Request-ID"])[0]["status"] == 200
        assert send_batch(server.url, 3).headers["Batch-Rows"] == "3"
        assert requests.post(f"{server.url}/v1/batch", iter([b"utilization\n", b"0.5\n"])).ok
        assert "/gpu/docs/" in requests.get(f"{server.url}/docs", headers={"X-Forwarded-Prefix": "/gpu"}).text


@pytest.mark.parametrize("flags", ["", "-k gthread --threads 4", "-k gevent", "-k gevent --preload"])
def test_plain_gunicorn_serves_the_wsgi_app(tmp_path, flags):
    program = (sys.executable, "-c", AS_PLAIN_GUNICORN.format(flags=flags))
    with serving(tmp_path, 1, program) as server, ThreadPoolExecutor() as pool:
        batches = [pool.submit(send_batch, server.url, rows) for rows in (2, 3)]
        ask(server.url)
        assert requests.get(f"{server.url}/v1/gpus").ok
        assert [batch.result().headers["Batch-Rows"] for batch in batches] == ["2", "3"]
        assert 'route="/v1/batch",status="200"} 2' in requests.get(f"{server.url}/metrics").text
        assert len(upload_processes(server)) == 1
