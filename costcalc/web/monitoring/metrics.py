"""Prometheus metrics, counted in memory that the workers share.

prometheus_client's own way to add up workers needs a folder of files, which a killed server leaves behind.
"""

import bisect
import datetime
import mmap
import os
import threading
from collections.abc import Iterable, Iterator

import numpy as np
from flask import Response
from prometheus_client import generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    InfoMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector

from pricing.snapshots import load_catalog

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
_SLOTS = 1024  # workers take them in turn; unused ones take no memory

_STATUSES = (200, 206, 302, 303, 304, 308, 400, 401, 404, 405, 408, 413, 422, 499, 500, 503, "other")
_BOUNDS_S = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0, 30.0, 120.0, float("inf"))

# A route's row holds a count for each status, a count for each bucket, and the seconds in all.
_STATUS_COLUMN = {status: column for column, status in enumerate(_STATUSES)}
_FIRST_BUCKET = len(_STATUSES)
_SECONDS = _FIRST_BUCKET + len(_BOUNDS_S)
_ROW = _SECONDS + 1


class Metrics(Collector):
    """Make it before forking. Each worker writes to a slot of its own, so none waits for another."""

    def __init__(self, routes: Iterable[str]) -> None:
        self._rows = {route: row for row, route in enumerate(routes)}
        shared = memoryview(mmap.mmap(-1, 8 * (_SLOTS + _SLOTS * len(self._rows) * _ROW))).cast("d")
        self._in_use, self._cells = shared[:_SLOTS], shared[_SLOTS:]
        self._lock = threading.Lock()
        self._forks = 0
        self._use_slot()

    def share_with_forks(self) -> None:
        os.register_at_fork(before=self._count_fork, after_in_child=self._use_slot)

    def _count_fork(self) -> None:
        self._forks += 1

    def _use_slot(self) -> None:
        """A dead worker's counts stay in its slot, so that the sums never fall."""
        slot = self._forks % _SLOTS
        self._in_use[slot] = 1.0
        self._first_row = slot * len(self._rows)

    def count(self, route: str, status: int, seconds: float) -> None:
        cells, row = self._cells, (self._first_row + self._rows[route]) * _ROW
        with self._lock:
            cells[row + _STATUS_COLUMN.get(status, _STATUS_COLUMN["other"])] += 1
            cells[row + _FIRST_BUCKET + bisect.bisect_left(_BOUNDS_S, seconds)] += 1
            cells[row + _SECONDS] += seconds

    def collect(self) -> Iterator[Metric]:
        requests = CounterMetricFamily("costcalc_requests", "Requests answered.", labels=["route", "status"])
        durations = HistogramMetricFamily(
            "costcalc_request_duration_seconds", "From a whole request to its answer.", labels=["route"]
        )
        slots = np.asarray(self._cells).reshape(_SLOTS, len(self._rows), _ROW)
        totals = slots[np.flatnonzero(np.asarray(self._in_use))].sum(axis=0)
        bounds = [str(bound).replace("inf", "+Inf") for bound in _BOUNDS_S]
        for route, row in zip(self._rows, totals, strict=True):
            for column in np.flatnonzero(row[:_FIRST_BUCKET]):
                requests.add_metric([route, str(_STATUSES[column])], row[column])
            if row.any():
                buckets = zip(bounds, row[_FIRST_BUCKET:_SECONDS].cumsum(), strict=True)
                durations.add_metric([route], list(buckets), row[_SECONDS])
        yield from (requests, durations, *_catalog_metrics())

    def page(self) -> Response:
        return Response(
            generate_latest(self), headers={"Cache-Control": "no-store"}, content_type=CONTENT_TYPE
        )


def _catalog_metrics() -> Iterator[Metric]:
    catalog = load_catalog()
    dated = datetime.datetime.combine(catalog.date, datetime.time(), datetime.UTC)
    age_s = (datetime.datetime.now(datetime.UTC) - dated).total_seconds()
    yield GaugeMetricFamily("costcalc_catalog_age_seconds", "Since the date of the prices in force.", age_s)
    yield InfoMetricFamily("costcalc_catalog", "The catalog in force.", {"id": catalog.id})
