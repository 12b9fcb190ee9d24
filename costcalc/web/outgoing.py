"""Responses: JSON, CSV, one bare value, a file, and refusals."""

import hashlib
from http import HTTPStatus

import orjson
from flask import Response, request

from costcalc.api.question import Question
from costcalc.errors import Refusal
from costcalc.formats.cells import Columns, bare_value, table_csv
from costcalc.inputs.notes import Json
from pricing.names import one_of, shortened

JSON = "application/json"
PROBLEM = "application/problem+json"
CSV = "text/csv; charset=utf-8"
TEXT = "text/plain; charset=utf-8"

_ALWAYS = [
    ("Access-Control-Allow-Origin", "*"),
    ("Access-Control-Expose-Headers", "ETag, X-Request-ID, Content-Disposition"),
    ("X-Content-Type-Options", "nosniff"),
]


def respond(content: bytes, content_type: str, filename: str | None = None) -> Response:
    """A 200, or a 304 to a GET that already has it. Caches must ask each time: prices can be refreshed."""
    headers = [*_ALWAYS, ("Cache-Control", "private, no-cache")]
    if filename:
        headers.append(("Content-Disposition", f'attachment; filename="{filename}"'))
    if request.method != "POST":
        tag = hashlib.sha256(content).hexdigest()[:32]
        headers.append(("ETag", f'"{tag}"'))
        if "HTTP_IF_NONE_MATCH" in request.environ and request.if_none_match.contains_weak(tag):
            return Response(status=304, headers=headers)
    return Response(content, headers=headers, content_type=content_type)


def as_json(answer: Json, options: Json) -> Response:
    """The whole answer, or the one value that `field` names."""
    if "field" in options:
        return respond(bare_value(answer, options["field"], options.get("decimal")).encode(), TEXT)
    return respond(orjson.dumps(answer, option=orjson.OPT_SERIALIZE_NUMPY), JSON)


def chosen_table(question: Question, options: Json, *, is_csv: bool) -> Columns:
    tables = question.tables
    name = options.get("table") or next(iter(tables))
    if name not in tables:
        raise Refusal.of("table", f"There is no table {shortened(name)} here. Ask for {one_of(tables)}.")
    if "table" in options and not is_csv:
        raise Refusal.of("table", f"This chooses among CSV tables. Ask {question.path}.csv, or leave it out.")
    return tables[name]


def as_csv(answer: Json, columns: Columns, options: Json, name: str) -> Response:
    if "field" in options:
        return as_json(answer, options)
    return respond(table_csv(answer, columns, options.get("decimal")), CSV, f"{name}.csv")


def problem(refusal: Refusal, status: int | None = None) -> Response:
    status = status or refusal.status
    headers = [*_ALWAYS, ("Cache-Control", "no-store")]
    if request.args.get("errors", "").strip().lower() == "text":
        return Response(f"ERROR: {refusal}".encode(errors="replace"), headers=headers, content_type=TEXT)
    if status == HTTPStatus.UNAUTHORIZED:
        headers.append(("WWW-Authenticate", "Bearer"))
    body = {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "detail": str(refusal),
        "errors": [error._asdict() for error in refusal.errors],
    }
    return Response(orjson.dumps(body), status, headers, content_type=PROBLEM)
