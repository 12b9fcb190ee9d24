"""The fleet routes in the OpenAPI document."""

from apispec import APISpec

from costcalc.api.fleet import FLEET
from costcalc.inputs.notes import Json
from costcalc.schemas.fleet import READING
from costcalc.schemas.form import nested
from costcalc.web.outgoing import JSON
from costcalc.web.spec.parts import answered, body_schema, field_schema, refusals

_LOG = {
    "type": "string",
    "format": "binary",
    "description": "A series, job list, sacct or GPU log, or cloud bill: text, zip, gzip or xlsx. Not kept.",
}


def _request_body(spec: APISpec) -> Json:
    as_json: Json = body_schema(FLEET.form) | {"required": ["usage"]}
    for name in READING:
        del as_json["properties"][name]
    dotted = {name: field_schema(FLEET.form, name) for name in FLEET.form.fields} | {"usage": _LOG}
    for schema in dotted.values():
        schema.pop("examples", None)  # the API browser would fill every one of them in
    spec.components.schema("FleetRequest", as_json)
    spec.components.schema(
        "FleetUploadRequest", {"type": "object", "properties": dotted, "required": ["usage"]}
    )
    return {
        "required": True,
        "content": {
            JSON: {"schema": "FleetRequest", "example": nested(FLEET.example)},
            "multipart/form-data": {"schema": "FleetUploadRequest"},
        },
    }


def add_fleet_spec(spec: APISpec) -> None:
    body = _request_body(spec)
    for suffix, summary, option in (("", FLEET.summary, "field"), (".csv", "The same as .csv", "table")):
        post = {
            "tags": ["Questions"],
            "summary": summary,
            "operationId": "post_fleet" + suffix.replace(".", "_"),
            "parameters": ["decimal", "errors", option],
            "requestBody": body,
            "responses": {"200": answered(FLEET, suffix.removeprefix("."))}
            | refusals([400, 401, 413, 422, 503]),
        }
        spec.path(FLEET.path + suffix, operations={"post": post})
