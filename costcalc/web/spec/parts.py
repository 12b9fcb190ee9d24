"""Pieces of the OpenAPI document, made from the forms that check requests."""

from collections.abc import Iterable

from apispec import APISpec
from marshmallow import Schema

from costcalc.api.question import Question
from costcalc.inputs.notes import Json
from costcalc.inputs.request import Request
from costcalc.schemas.form import Form, nested
from costcalc.schemas.options import OPTIONS

TEXT = {"type": "string"}

_UNITS = {"": "", "x": "", "share": "A fraction: 0.15 is 15%.", "share/year": "A fraction a year."}
# Written once under `components`, and referred to by name.
_SHARED = Form(
    {**Request.FIELDS, **{name: OPTIONS.fields[name] for name in ("field", "table", "decimal", "errors")}}
)


def add_shared_fields(spec: APISpec) -> None:
    for name in _SHARED.fields:
        spec.components.parameter(name, "query", _written_out(_SHARED, name, "query"))
    for group, members in _groups(_SHARED).items():
        spec.components.schema(f"{group.title()}Fields", _object(members))


def field_schema(form: Form, name: str) -> Json:
    schema = dict(form.fields[name].metadata)
    unit = schema.get("x-unit", "")
    schema["description"] = f"{schema['description']} {_UNITS.get(unit, f'Unit: {unit}.')}".strip()
    return schema


def _object(properties: Json) -> Json:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _groups(form: Form) -> Json:
    return nested({name: field_schema(form, name) for name in form.fields if "." in name})


def body_schema(form: Form) -> Json:
    """The form as nested JSON. A group is written out only where the form takes part of it."""
    members, whole = nested({name: field_schema(form, name) for name in form.fields}), _groups(_SHARED)
    for group in form.groups:
        shared = {"$ref": f"#/components/schemas/{group.title()}Fields"}
        members[group] = shared if members[group] == whole.get(group) else _object(members[group])
    return _object(members)


def parameter(form: Form, name: str, place: str = "query", example: object = None) -> Json | str:
    """A name, which apispec turns into a `$ref`, unless the route has something of its own to say."""
    if example is not None:
        return _written_out(form, name, place) | {"example": example}
    is_shared = place == "query" and _SHARED.fields.get(name) is form.fields[name]
    return name if is_shared else _written_out(form, name, place)


def _written_out(form: Form, name: str, place: str) -> Json:
    schema = field_schema(form, name)
    schema.pop("examples", None)  # the API browser would fill every one of them in
    if as_text := schema.get("x-as-text"):
        schema = {"type": "string", "description": f"{schema['description']} Written as {as_text}."}
    described = {"name": name, "in": place, "description": schema.pop("description"), "schema": schema}
    if schema["type"] == "array":
        described["explode"] = False
    if place == "path":
        described["required"] = True
    return described


def content(**schemas: Json | type[Schema]) -> Json:
    """By the short names json, csv and text. Text is what `field=` and `errors=text` answer."""
    types = {"json": "application/json", "csv": "text/csv", "text": "text/plain"}
    return {types[name]: {"schema": schema} for name, schema in schemas.items()}


def answered(question: Question, suffix: str) -> Json:
    """The 200 of a question's route with this suffix."""
    if not suffix:
        return {"description": "The answer.", "content": content(json=question.response, text=TEXT)}
    if suffix == "csv":
        tables = (f"`table={name}`: {', '.join(columns.names)}." for name, columns in question.tables.items())
        return {"description": "\n\n".join(tables), "content": content(csv=TEXT, text=TEXT)}
    export = question.exports[suffix]
    return {"description": export.description, "content": {export.media_type: {}, **content(text=TEXT)}}


def refusals(statuses: Iterable[int]) -> Json:
    return {str(status): f"Refused{status}" for status in statuses}
