"""Each request gets an id, a line in the log and a count in the metrics."""

import re
import secrets
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response
from werkzeug.exceptions import HTTPException

from costcalc.web.environ import RECEIVED_AT, REQUEST_ID
from costcalc.web.monitoring.logs import log_request
from costcalc.web.monitoring.metrics import Metrics

_NO_ROUTE = "unmatched"
_SANE_ID = re.compile(r"[\w.:=+/@-]{1,200}", re.ASCII)
_METHODS = frozenset(("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"))


class Observer:
    """WSGI middleware that also adds `/metrics`. Make it once the app has every other route."""

    def __init__(self, app: Flask, inner: WSGIApplication) -> None:
        app.add_url_rule("/metrics", "metrics", self._page)
        self._inner, self._urls = inner, app.url_map.bind("")
        self._routes = {rule.rule for rule in app.url_map.iter_rules()}
        self.metrics = app.extensions["metrics"] = Metrics([*sorted(self._routes), _NO_ROUTE])

    def _page(self) -> Response:
        return self.metrics.page()

    def _route(self, path: str) -> str:
        """The route's pattern. The path itself is the user's text, and would make labels without end."""
        if path in self._routes:
            return path
        try:
            return self._urls.match(path, return_rule=True)[0].rule
        except HTTPException:
            return _NO_ROUTE

    def _record(self, environ: WSGIEnvironment, status: int, seconds: float) -> None:
        route, method = self._route(environ.get("PATH_INFO", "")), environ["REQUEST_METHOD"]
        self.metrics.count(route, status, seconds)
        log_request(
            {
                "message": "request",
                "request_id": environ[REQUEST_ID],
                "method": method if method in _METHODS else "other",
                "route": route,
                "status": status,
                "duration_ms": round(seconds * 1000, 2),
            }
        )

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()
        offered = environ.get("HTTP_X_REQUEST_ID")
        environ[REQUEST_ID] = offered if offered and _SANE_ID.fullmatch(offered) else secrets.token_hex(12)

        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            self._record(environ, int(status[:3]), time.perf_counter() - environ.get(RECEIVED_AT, started))
            return start_response(status, [*headers, ("X-Request-ID", environ[REQUEST_ID])], exc_info)

        return self._inner(environ, start)
