"""Pieces of the OpenAPI document, made from the forms that check requests."""

from collections.abc import Iterable

from marshmallow import Schema

from costcalc.api.question import Question
from costcalc.inputs.notes import Json
from costcalc.schemas.form import Form, nested
from costcalc.schemas.options import OPTIONS

TEXT = {"type": "string"}

_UNITS = {"": "", "x": "", "share": "A fraction: 0.15 is 15%.", "share/year": "A fraction a year."}


def field_schema(form: Form, name: str) -> Json:
    schema = dict(form.fields[name].metadata)
    unit = schema.get("x-unit", "")
    schema["description"] = f"{schema['description']} {_UNITS.get(unit, f'Unit: {unit}.')}".strip()
    return schema


def _object(properties: Json) -> Json:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def body_schema(form: Form) -> Json:
    """The form as nested JSON."""
    members = nested({name: field_schema(form, name) for name in form.fields})
    return _object({name: _object(each) if name in form.groups else each for name, each in members.items()})


def parameter(form: Form, name: str, place: str = "query", example: object = None) -> Json:
    schema = field_schema(form, name)
    schema.pop("examples", None)  # the API browser would fill every one of them in
    if as_text := schema.get("x-as-text"):
        schema = {"type": "string", "description": f"{schema['description']} Written as {as_text}."}
    described = {"name": name, "in": place, "description": schema.pop("description"), "schema": schema}
    if schema["type"] == "array":
        described["explode"] = False
    if place == "path":
        described["required"] = True
    return described if example is None else described | {"example": example}


def options(*names: str) -> list[Json]:
    return [parameter(OPTIONS, name) for name in names]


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
