"""The Flask application."""

import functools
import logging
from collections.abc import Callable
from wsgiref.types import WSGIApplication

import orjson
from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound, RequestEntityTooLarge

from costcalc import limits
from costcalc.api.registry import QUESTIONS
from costcalc.errors import Refusal
from costcalc.explain.sides import catalog_json
from costcalc.web.api_browser import add_api_browser
from costcalc.web.batch import add_batch
from costcalc.web.environ import REFUSED
from costcalc.web.fleet import add_fleet
from costcalc.web.incoming import NamedPartsRequest
from costcalc.web.monitoring.observer import Observer
from costcalc.web.outgoing import JSON, problem, respond
from costcalc.web.page import add_pages
from costcalc.web.questions import add_question
from costcalc.web.quotes import add_quotes
from costcalc.web.server.proxy import behind_proxy
from pricing.names import one_of, shortened
from pricing.snapshots import load_catalog

log = logging.getLogger(__name__)


def _health() -> Response:
    return Response(
        orjson.dumps({"status": "ok", "catalog": catalog_json(load_catalog())}), content_type=JSON
    )


@functools.cache
def _spec_json() -> bytes:
    from costcalc.web.openapi import build_spec  # apispec is slow to import, and few workers need it

    return orjson.dumps(build_spec())


def _http_problem(error: HTTPException) -> Response:
    field, message = "request", f"{error.description} /docs describes every route."
    if isinstance(error, NotFound):
        field, message = "path", f"There is no route {shortened(request.path)}. /docs lists them all."
    elif isinstance(error, MethodNotAllowed):
        methods = sorted(set(error.valid_methods or ()) - {"HEAD", "OPTIONS"})
        field, message = "method", f"This route takes {one_of(methods)}."
    elif isinstance(error, RequestEntityTooLarge):
        most_mb = (request.max_content_length or limits.UPLOAD_BYTES) // 1_000_000
        field, message = "body", f"The request is over {most_mb} MB, or its form is too large. Send less."
    response = problem(Refusal.of(field, message), error.code)
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _fault(error: Exception) -> Response:
    log.error("%s %s failed", request.method, request.url_rule, exc_info=error)
    return problem(
        Refusal.of("request", "This is a fault in costcalc, not in the request. Please report it."), 500
    )


class _App(Flask):
    request_class = NamedPartsRequest

    def make_default_options_response(self) -> Response:
        """Allows other origins. Here rather than in a hook, which every request would pay for."""
        response = super().make_default_options_response()
        response.headers["Access-Control-Allow-Origin"] = "*"
        response.headers["Access-Control-Allow-Methods"] = response.headers.get("Allow", "GET")
        response.headers["Access-Control-Allow-Headers"] = (
            "Authorization, Content-Type, If-None-Match, X-Request-ID"
        )
        response.headers["Access-Control-Max-Age"] = "86400"
        return response


def _raise_refused() -> None:
    if REFUSED in request.environ:
        raise request.environ[REFUSED]


def bare_app() -> Flask:
    """The routes, without middleware."""
    app = _App(__name__)
    app.config["MAX_CONTENT_LENGTH"] = limits.UPLOAD_BYTES
    for question in QUESTIONS:
        add_question(app, question)
    add_batch(app)
    add_fleet(app)
    add_quotes(app)
    app.add_url_rule("/healthz", "health", _health)
    app.add_url_rule("/openapi.json", "openapi", lambda: respond(_spec_json(), JSON))
    add_api_browser(app)
    add_pages(app)
    app.before_request(_raise_refused)
    app.register_error_handler(Refusal, problem)
    app.register_error_handler(HTTPException, _http_problem)
    app.register_error_handler(Exception, _fault)
    return app


def create_app(around: Callable[[WSGIApplication], WSGIApplication] | None = None) -> Flask:
    """`around` is a server's middleware. Without it, an upload is answered like any other request."""
    app = bare_app()
    inner = around(app.wsgi_app) if around else app.wsgi_app
    app.wsgi_app = behind_proxy(Observer(app, inner))  # type: ignore[assignment, method-assign]
    return app
