"""The routes of quotes in the OpenAPI document."""

from apispec import APISpec

from costcalc.api.batch import FILE_OPTIONS
from costcalc.api.quotes import QUOTES
from costcalc.inputs.notes import Json
from costcalc.schemas.form import nested
from costcalc.schemas.quotes import QUOTE, SHARED
from costcalc.web.outgoing import JSON
from costcalc.web.spec.parts import answered, body_schema, field_schema, refusals

_FILE = {
    "type": "string",
    "format": "binary",
    "description": "CSV or xlsx with a name column and one quote a row. Not kept.",
}


def _request_body(spec: APISpec) -> Json:
    dotted = {name: field_schema(QUOTES.form, name) for name in SHARED}
    dotted |= {name: field_schema(FILE_OPTIONS, name) for name in ("sheet", "keep")}
    for schema in dotted.values():
        schema.pop("examples", None)  # the API browser would fill every one of them in
    upload = {"type": "object", "properties": {"file": _FILE, **dotted}, "required": ["file"]}
    spec.components.schema("QuoteRequest", body_schema(QUOTE) | {"required": ["name"]})
    spec.components.schema("QuotesRequest", body_schema(QUOTES.form) | {"required": ["quotes"]})
    spec.components.schema("QuotesUploadRequest", upload)
    return {
        "required": True,
        "content": {
            JSON: {"schema": "QuotesRequest", "example": nested(QUOTES.example)},
            "multipart/form-data": {"schema": "QuotesUploadRequest"},
        },
    }


def add_quotes_spec(spec: APISpec) -> None:
    body = _request_body(spec)
    for suffix, options in (("", ["field"]), (".csv", ["table"]), (".xlsx", [])):
        post = {
            "tags": ["Questions"],
            "summary": f"The same as {suffix}" if suffix else QUOTES.summary,
            "operationId": "post_quotes" + suffix.replace(".", "_"),
            "parameters": ["decimal", "errors", *options],
            "requestBody": body,
            "responses": {"200": answered(QUOTES, suffix.removeprefix("."))}
            | refusals([400, 401, 413, 422, 503]),
        }
        spec.path(QUOTES.path + suffix, operations={"post": post})
