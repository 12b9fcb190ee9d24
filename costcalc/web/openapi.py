"""The OpenAPI document. `make openapi` writes it to openapi.yaml."""

import sys
from typing import Any

import orjson
import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from marshmallow import Schema

import costcalc
from costcalc import limits
from costcalc.api.question import Question
from costcalc.api.registry import QUESTIONS
from costcalc.inputs.notes import Json
from costcalc.schemas.form import nested
from costcalc.schemas.parts import one, word
from costcalc.schemas.shapes import CatalogRef, Problem
from costcalc.web.outgoing import JSON, PROBLEM
from costcalc.web.server.intake import TOO_LONG
from costcalc.web.spec.batch import add_batch_spec
from costcalc.web.spec.fleet import add_fleet_spec
from costcalc.web.spec.parts import (
    TEXT,
    add_shared_fields,
    answered,
    body_schema,
    content,
    parameter,
    refusals,
)
from costcalc.web.spec.quotes import add_quotes_spec
from costcalc.web.spec.warning_codes import WARNING_CODES

_DESCRIPTION = f"""Should I buy GPUs or rent them?

Fields are nested in JSON and dotted in a query string or form (`workload.utilization`, or `utilization`
where the name is unique). Shares are fractions, money is in `currency`, and power is in watts. As text, a
number may read `15%`, `0,15` or `$2,200.00`. A null or empty field counts as left out. Later releases may
add members to answers, and columns at the end of tables. The schema `Caution` explains each warning's code.

Limits: URLs of {limits.URL_BYTES // 1024} kB;
JSON of {limits.JSON_BYTES / 1e6:g} MB and {limits.JSON_DEPTH} levels;
uploads of {limits.UPLOAD_BYTES / 1e6:g} MB, an xlsx by its unpacked size too;
batches of {limits.BATCH_ROWS:,} rows; usage logs of {limits.USAGE_ROWS:,} rows or {limits.USAGE_YEARS} years;
{limits.QUOTES} quotes; {limits.GPUS:,} GPUs."""

_REFUSALS = {
    400: "The body is unreadable.",
    401: "The server has an API token, and it is missing or wrong.",
    404: "Nothing has this name.",
    408: "The body stopped arriving.",
    413: "The body is over a limit.",
    422: "The request is invalid or cannot be answered. `errors` names every field at fault.",
    503: "The server has no room for the upload now. Send it again.",
}


class Health(Schema):
    status = word(("ok",))
    catalog = one(CatalogRef)


def _operations(spec: APISpec, question: Question, suffix: str) -> Json:
    form, success = question.form, f"{question.name}_{suffix or 'json'}"
    spec.components.response(success, answered(question, suffix))
    name, in_path = question.name + (suffix and f"_{suffix}"), "{" in question.path
    general = ["decimal", "errors", *{"": ["field"], "csv": ["table"]}.get(suffix, [])]
    shared = {
        "tags": ["Questions" if question.takes_post else "Catalog"],
        "summary": f"The same as .{suffix}" if suffix else question.summary,
    }
    fields = [
        parameter(
            form, field, "path" if f"{{{field}}}" in question.path else "query", question.example.get(field)
        )
        for field in form.fields
    ]
    responses = {"200": success, "304": "NotModified"}
    get = {"parameters": [*fields, *general], "responses": responses | refusals([401, *[404] * in_path, 422])}
    operations = {"get": shared | {"operationId": f"get_{name}"} | get}
    if question.takes_post:
        body = {"schema": f"{question.response.__name__.removesuffix('Answer')}Request"}
        operations["post"] = shared | {
            "operationId": f"post_{name}",
            "parameters": [
                *(parameter(form, field) for field in form.fields if field == "include"),
                *general,
            ],
            "requestBody": {
                "required": True,
                "content": {JSON: body | {"example": nested(question.example)}},
            },
            "responses": {"200": success} | refusals([400, 401, 413, 422]),
        }
    return operations


def _add_question(spec: APISpec, question: Question) -> None:
    if question.takes_post:
        name = question.response.__name__.removesuffix("Answer")
        spec.components.schema(f"{name}Request", body_schema(question.form))
    for suffix in ("", "csv", *question.exports):
        spec.path(question.path + (suffix and f".{suffix}"), operations=_operations(spec, question, suffix))


def _add_service(spec: APISpec, path: str, name: str, summary: str, description: str, **body: Any) -> None:
    get = {"operationId": f"get_{name}", "tags": ["Service"], "summary": summary, "security": []}
    responses = {"200": {"description": description, "content": content(**body)}}
    spec.path(path, operations={"get": get | {"responses": responses}})


def _add_server_refusals(document: Json) -> None:
    """What the server may answer before any route has the request."""
    for path in document["paths"].values():
        for operation in path.values():
            statuses = [*TOO_LONG, *([408] if "requestBody" in operation else [])]
            added = {str(each): {"$ref": f"#/components/responses/Refused{each}"} for each in statuses}
            operation["responses"] = dict(sorted((operation["responses"] | added).items()))


def build_spec() -> Json:
    spec = APISpec(
        "costcalc",
        costcalc.__version__,
        "3.1.0",
        [MarshmallowPlugin()],
        info={"description": _DESCRIPTION},
        servers=[{"url": "."}],
        security=[{}, {"bearer": []}, {"tokenInUrl": []}],
    )
    spec.components.security_scheme("bearer", {"type": "http", "scheme": "bearer"})
    spec.components.security_scheme("tokenInUrl", {"type": "apiKey", "in": "query", "name": "token"})
    for status, description in _REFUSALS.items():
        refused = {"description": description, "content": {PROBLEM: {"schema": Problem}}}
        spec.components.response(f"Refused{status}", refused)
    for status, message in TOO_LONG.items():
        spec.components.response(f"Refused{status}", {"description": message, "content": content(text=TEXT)})
    spec.components.response("NotModified", {"description": "The answer still has this ETag."})
    add_shared_fields(spec)
    for question in QUESTIONS:
        _add_question(spec, question)
    add_batch_spec(spec)
    add_fleet_spec(spec)
    add_quotes_spec(spec)
    _add_service(spec, "/healthz", "health", "Liveness", "The server can answer.", json=Health)
    counted = "Requests and their durations over all workers, and the catalog's age"
    _add_service(spec, "/metrics", "metrics", counted, "In Prometheus's text format.", text=TEXT)
    document: Json = orjson.loads(orjson.dumps(spec.to_dict()))  # plain types, with nothing shared
    _add_server_refusals(document)
    document["components"]["schemas"]["Caution"]["properties"]["code"]["description"] = WARNING_CODES
    for name, schema in document["components"]["schemas"].items():
        if not name.endswith(("Request", "Fields")):
            schema.pop("additionalProperties", None)  # answers may grow
    return document


def spec_yaml() -> str:
    return yaml.safe_dump(
        build_spec(), sort_keys=False, default_flow_style=None, allow_unicode=True, width=110
    )


if __name__ == "__main__":
    sys.stdout.buffer.write(spec_yaml().encode())
