"""`costcalc serve --workers 1`, over HTTP."""

import contextlib
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import psutil
import requests

from benchmarks.figures import ROUNDS, Figure, side_by_side
from benchmarks.load import Running, get, running, send_all
from benchmarks.requests_mix import KINDS, batch_file, distinct_requests
from benchmarks.usage_logs import most_readings
from costcalc import limits

_COSTCALC = "costcalc serve --workers 1 --port {port}"
_EMPTY = "gunicorn --bind 127.0.0.1:{port} benchmarks.empty_app:app"
_COUNT = 1500


def _searches(count: int, seed: int, new_kinds: bool = False, keep_alive: bool = True) -> list[bytes]:
    questions = distinct_requests(count, seed, new_kinds=new_kinds)
    return [get(f"/v1/compare?{urlencode(each)}", keep_alive=keep_alive) for each in questions]


def _post(server: Running, path: str, content: bytes) -> float:
    started = time.perf_counter()
    response = requests.post(f"http://127.0.0.1:{server.port}{path}", content, timeout=600)
    if response.status_code != 200 or response.headers.get("Batch-Failed-Rows", "0") != "0":
        raise RuntimeError(response.text[:2000])
    return time.perf_counter() - started


def http() -> Iterator[Figure]:
    connections = {"": True, ", a new connection each": False}
    variants = [
        (how + kinds, new_kinds, keep_alive)
        for how, keep_alive in connections.items()
        for kinds, new_kinds in KINDS.items()
    ]
    with running(_COSTCALC) as ours, running(_EMPTY, "/v1/compare") as empty:
        for number, (ending, new_kinds, keep_alive) in enumerate(variants):
            for server in (ours, empty):
                send_all(server.port, _searches(500, -1000))
            cpu_before_s = empty.cpu_s(), ours.cpu_s()
            rounds = (_searches(_COUNT, 100 * number + seed, new_kinds, keep_alive) for seed in range(ROUNDS))
            ratio, empty_s, our_s = side_by_side(
                (send_all(empty.port, each), send_all(ours.port, each)) for each in rounds
            )
            by_cpu = (empty.cpu_s() - cpu_before_s[0]) / (ours.cpu_s() - cpu_before_s[1])
            detail = (
                f"{_COUNT / our_s:,.0f} against {_COUNT / empty_s:,.0f} a second; {by_cpu:.2f} by CPU time"
            )
            name = f"Full searches a second, against an empty Flask route{ending}"
            yield Figure(name, ratio, "", detail, at_least=0.25)


def batch() -> Iterator[Figure]:
    rows = 4 * _COUNT
    with running(_COSTCALC) as server:
        send_all(server.port, _searches(500, -1000))
        ratio, row_s, request_s = side_by_side(
            (
                _post(server, "/v1/batch", batch_file(distinct_requests(rows, seed))) / rows,
                send_all(server.port, _searches(_COUNT, seed)) / _COUNT,
            )
            for seed in range(5)
        )
    detail = f"{row_s * 1000:.2f} ms against {request_s * 1000:.2f} ms"
    yield Figure("Time of a batch row, against an HTTP request", ratio, "", detail, at_most=0.5)


def ready() -> Iterator[Figure]:
    times_s = []
    for _ in range(5):
        with running(_COSTCALC, "/v1/compare?utilization=0.5") as server:
            times_s.append(server.ready_s)
    yield Figure("From the command to the first answer", statistics.median(times_s), " s", "", at_most=2)


def _resident_mb(worker: psutil.Process) -> float:
    """With its upload process, and with the pages that it shares."""
    total = 0
    for process in (worker, *worker.children()):
        with contextlib.suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 1e6


def memory() -> Iterator[Figure]:
    sizes_mb = []
    with running(_COSTCALC) as server:
        for seed in range(10):
            for new_kinds in KINDS.values():
                send_all(server.port, _searches(5000, seed, new_kinds))
            sizes_mb.append(_resident_mb(server.worker()))
    detail = (
        f"{sizes_mb[0]:.1f} MB after 10,000, {sizes_mb[4]:.1f} after 50,000, {sizes_mb[-1]:.1f} at the end"
    )
    yield Figure("A worker's memory over 100,000 searches", max(sizes_mb), " MB", detail, at_most=150)


def _during_upload(name: str, path: str, content: bytes) -> Figure:
    peak_mb, waits_s = 0.0, []
    with running(_COSTCALC) as server, ThreadPoolExecutor(1) as sender:
        worker, upload = server.worker(), sender.submit(_post, server, path, content)
        while not upload.done():
            waits_s.append(send_all(server.port, _searches(1, len(waits_s))))
            peak_mb = max(peak_mb, _resident_mb(worker))
            time.sleep(0.02)
    detail = (
        f"{upload.result():.0f} s; single answers meanwhile took {statistics.median(waits_s) * 1000:.0f} ms, "
        f"at worst {max(waits_s) * 1000:.0f}"
    )
    return Figure(f"Peak memory with {name}", peak_mb, " MB", detail, at_most=500)


def uploads() -> Iterator[Figure]:
    rows = batch_file(distinct_requests(limits.BATCH_ROWS, 0))
    yield _during_upload(f"a batch of {limits.BATCH_ROWS:,} rows, as xlsx", "/v1/batch.xlsx", rows)
    log = "".join(f"{line}\n" for line, _ in most_readings()).encode()
    name = f"a usage log of {limits.USAGE_ROWS:,} rows ({len(log) / 1e6:.0f} MB)"
    yield _during_upload(name, "/v1/fleet?buy.gpu=RTX+4090", log)
