"""What a request holds: options, dotted fields, and a JSON document."""

from typing import Any, NamedTuple

from flask import Request, request
from werkzeug.formparser import FormDataParser

from costcalc import limits
from costcalc.errors import Unreadable
from costcalc.formats.dotted import Pairs, read_fields
from costcalc.formats.json_in import read_json, refuse_large_json
from costcalc.inputs.notes import Json
from costcalc.schemas.options import OPTIONS

_FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")


class _FormParser(FormDataParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        stream, form, files = super().parse(*args, **kwargs)
        if None in (*form, *files):
            for _, file in files.items(multi=True):
                file.close()
            raise Unreadable.of("body", "A part of the form has no name. Name each after its field.")
        return stream, form, files


class NamedPartsRequest(Request):
    """Refuses a form with a nameless part, which Werkzeug would file under None."""

    form_data_parser_class = _FormParser


class Incoming(NamedTuple):
    options: Json
    pairs: list[tuple[str, str]]
    document: Json | None


def split_options(pairs: Pairs) -> tuple[Json, list[tuple[str, str]]]:
    """The checked options among these pairs, and the rest."""
    options, rest = [], []
    for name, value in pairs:
        if name not in OPTIONS.fields:
            rest.append((name, value))
        elif name != "token":  # so that no message can repeat it
            options.append((name, value))
    return read_fields(OPTIONS, options).given if options else {}, rest


def small_body() -> bytes:
    """The body, which may be chunked, up to the limit for JSON."""
    refuse_large_json(request.content_length or 0)
    request.max_content_length = limits.JSON_BYTES + 1
    content = request.get_data()
    refuse_large_json(len(content))
    return content


def read_incoming() -> Incoming:
    pairs, document = list(request.args.items(multi=True)) if request.query_string else [], None
    if request.method == "POST":
        content = small_body()
        # `curl -d` calls JSON a form.
        if request.mimetype in _FORM_TYPES and not content.lstrip().startswith((b"{", b"[")):
            pairs += request.form.items(multi=True)
        elif content.strip():
            document = read_json(content)
        elif not pairs:
            raise Unreadable.of(
                "body", 'The body is empty. Send JSON, such as {"workload": {"utilization": 0.5}}.'
            )
    return Incoming(*split_options(pairs), document)
