"""`POST /v1/fleet`. An upload lives in memory, or in a nameless temporary file, until the answer is sent."""

import functools
import re
import shutil
import tempfile
from contextlib import ExitStack
from typing import BinaryIO, cast

from flask import Flask, Response, request

from costcalc import limits
from costcalc.api.fleet import FLEET, Log, answer_log
from costcalc.errors import Refusal
from costcalc.formats.dotted import read_fields
from costcalc.formats.json_in import read_json, refuse_large_json
from costcalc.inputs.notes import Json
from costcalc.web.access import require_token
from costcalc.web.incoming import split_options
from costcalc.web.outgoing import as_csv, as_json, chosen_table

_JSON_START = re.compile(rb"(\xef\xbb\xbf)?\s*[{\[]")
_FIELDS_START = re.compile(rb"[\w.]{1,60}=[^\r\n]*\Z")


def _form() -> tuple[Log | None, list[tuple[str, str]]]:
    files = [(name, file) for name, file in request.files.items(multi=True) if file.filename]
    logs: list[Log] = [text.encode() for text in request.form.getlist("usage") if text.strip()]
    logs += [cast(BinaryIO, file.stream) for name, file in files if name == "usage"]
    if len(logs) > 1 or any(name != "usage" for name, _ in files):
        raise Refusal.of("usage", "Send one log, in the form field usage. Several can be joined end to end.")
    return next(iter(logs), None), [pair for pair in request.form.items(multi=True) if pair[0] != "usage"]


def _large_log(held: ExitStack) -> BinaryIO:
    """On disk: reading a log at the limits needs all the memory that an upload may take."""
    file = held.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    shutil.copyfileobj(request.stream, file)
    size_bytes = file.tell()
    file.seek(0)
    if _JSON_START.match(file.read(1024)):
        refuse_large_json(size_bytes)
    file.seek(0)
    return cast(BinaryIO, file)


def _body(held: ExitStack) -> tuple[Log | None, list[tuple[str, str]], Json | None]:
    """A form, JSON, or the log itself. `curl -d` calls all three a form, so the content decides."""
    if request.mimetype == "multipart/form-data":
        return *_form(), None
    if request.is_json:
        refuse_large_json(request.content_length or 0)
    if (request.content_length or 0) > limits.JSON_BYTES:
        return _large_log(held), [], None
    content = request.get_data()
    if request.is_json or _JSON_START.match(content):
        return None, [], read_json(content)
    if request.mimetype == "application/x-www-form-urlencoded" and _FIELDS_START.match(content):
        return *_form(), None
    return content or None, [], None


def _serve(as_table: bool) -> Response:
    require_token()
    with ExitStack() as held:
        return _answer(as_table, *_body(held))


def _answer(
    as_table: bool, log: Log | None, in_form: list[tuple[str, str]], document: Json | None
) -> Response:
    options, pairs = split_options([*request.args.items(multi=True), *in_form])
    columns, decimal = chosen_table(FLEET, options, is_csv=as_table), options.get("decimal")
    checked = read_fields(FLEET.form, pairs, decimal, document)
    answer = FLEET.answer(checked) if log is None else answer_log(checked, log, decimal)
    return as_csv(answer, columns, options, FLEET.name) if as_table else as_json(answer, options)


def add_fleet(app: Flask) -> None:
    app.add_url_rule(FLEET.path, "fleet", functools.partial(_serve, False), methods=["POST"])
    app.add_url_rule(f"{FLEET.path}.csv", "fleet_csv", functools.partial(_serve, True), methods=["POST"])
