"""The pieces that describe answers. Dumping through a schema is slow, so tests check the shape instead."""

from collections.abc import Sequence
from typing import Any

from marshmallow import Schema, fields, validate


def _described(description: str, null: bool) -> dict[str, Any]:
    return {
        "required": True,
        "allow_none": null,
        "metadata": {"description": description} if description else {},
    }


def number(description: str = "", *, null: bool = False) -> fields.Float:
    return fields.Float(**_described(description, null))


def integer(description: str = "", *, null: bool = False) -> fields.Integer:
    return fields.Integer(strict=True, **_described(description, null))


def flag(description: str = "", *, null: bool = False) -> fields.Boolean:
    return fields.Boolean(**_described(description, null))


def text(description: str = "", *, null: bool = False) -> fields.String:
    return fields.String(**_described(description, null))


def word(choices: Sequence[str], description: str = "", *, null: bool = False) -> fields.String:
    return fields.String(validate=validate.OneOf(choices), **_described(description, null))


def date(description: str = "", *, null: bool = False) -> fields.Date:
    return fields.Date(**_described(description, null))


def one(schema: type[Schema], description: str = "", *, null: bool = False) -> fields.Nested:
    return fields.Nested(schema, **_described(description, null))


def many(schema: type[Schema], description: str = "", *, null: bool = False) -> fields.List[Any]:
    return fields.List(fields.Nested(schema), **_described(description, null))


def texts(description: str = "") -> fields.List[Any]:
    return fields.List(fields.String(), **_described(description, False))


def costs(name: str, lines: dict[str, str]) -> type[Schema]:
    """From cost lines and their notes."""
    return Schema.from_dict({line: number(note) for line, note in lines.items()}, name=name)


def optional(field: fields.Field[Any]) -> fields.Field[Any]:
    """A member that an answer has only when it is asked for."""
    field.required = False
    return field


class Assumption(Schema):
    field = text("The request field that overrides it.")
    value = fields.Raw(required=True)
    origin = word(("catalog", "estimate", "default"))
    source = text("Where it came from, or the reason for the estimate.", null=True)
    date = date(null=True)


class Caution(Schema):
    code = text()
    message = text()


class CatalogRef(Schema):
    id = text("Send it as `catalog` to get the same figures later.")
    date = date()


class Answer(Schema):
    """What every answer says about itself."""

    assumptions = many(Assumption, "Every value that shaped the answer and that the request did not give.")
    warnings = many(Caution)
    catalog = one(CatalogRef)


class FieldProblem(Schema):
    field = text("The dotted name.")
    message = text("What is wrong, and the remedy.")


class Problem(Schema):
    """RFC 9457."""

    type = text()
    title = text()
    status = integer()
    detail = text()
    errors = many(FieldProblem)
