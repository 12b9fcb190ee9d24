"""The pieces that describe answers. Dumping through a schema is slow, so tests check the shape instead."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from marshmallow import Schema, fields, validate

Member = fields.Field[Any]


def _member(
    kind: Callable[..., Member], description: str = "", *, null: bool = False, **options: Any
) -> Member:
    metadata = {"description": description} if description else {}
    return kind(required=True, allow_none=null, metadata=metadata, **options)


number = partial(_member, fields.Float)
integer = partial(_member, fields.Integer, strict=True)
flag = partial(_member, fields.Boolean)
text = partial(_member, fields.String)
date = partial(_member, fields.Date)
texts = partial(_member, partial(fields.List, fields.String))
series = partial(_member, partial(fields.List, fields.Float(allow_none=True)))


def word(choices: Sequence[str], description: str = "", *, null: bool = False) -> Member:
    return text(description, null=null, validate=validate.OneOf(choices))


def one(schema: type[Schema], description: str = "", *, null: bool = False) -> Member:
    return _member(partial(fields.Nested, schema), description, null=null)


def many(schema: type[Schema], description: str = "", *, null: bool = False) -> Member:
    return _member(partial(fields.List, fields.Nested(schema)), description, null=null)


def costs(name: str, lines: dict[str, str]) -> type[Schema]:
    """From cost lines and their notes."""
    return Schema.from_dict({line: number(note) for line, note in lines.items()}, name=name)


def optional(field: Member) -> Member:
    """A member that an answer has only when it is asked for."""
    field.required = False
    return field
