"""An uploaded file and the fields beside it. It lives in memory, or in a nameless temporary file."""

import io
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, BinaryIO, NamedTuple, cast
from urllib.parse import parse_qsl

from flask import request

from costcalc import limits
from costcalc.errors import Refusal, TooLarge
from costcalc.formats.json_in import read_json, refuse_large_json
from costcalc.inputs.notes import Json
from costcalc.schemas.form import printable
from costcalc.web.incoming import split_options

_JSON_START = re.compile(rb"(\xef\xbb\xbf)?\s*[{\[]")


class Upload(NamedTuple):
    file: BinaryIO | None  # seekable; on disk if it is large
    options: Json
    pairs: list[tuple[str, str]]  # the other fields of the query and the form
    document: Json | None


@contextmanager
def read_upload(field: str, *, or_json: bool = False) -> Iterator[Upload]:
    """The form field `field`, attached or pasted, else the body. The file is deleted on leaving.

    With `or_json`, a body of JSON is the request's document. `curl -d` calls every body a form, so the
    content decides.
    """
    if or_json and request.is_json:
        refuse_large_json(request.content_length or 0)
    _refuse_large(field, (request.content_length or 0) - limits.FORM_BYTES)
    request.max_content_length = limits.UPLOAD_BYTES + limits.FORM_BYTES  # stops a chunked body
    with tempfile.SpooledTemporaryFile(limits.FORM_BYTES) as body:
        files: list[IO[bytes]] = []
        form, document = [], None
        if request.mimetype == "multipart/form-data":
            files, form = _attached(field), list(request.form.items(multi=True))
        else:
            shutil.copyfileobj(request.stream, body)
            size_bytes = _size_bytes(body)
            if or_json and (request.is_json or _JSON_START.match(_start(body, 1024))):
                refuse_large_json(size_bytes)
                document = read_json(body.read())
            elif not (form := _encoded_form(body, field)) and size_bytes:
                files = [body]
        pasted = [text for name, text in form if name == field and text.strip()]
        files += [io.BytesIO(text.encode(errors="replace")) for text in pasted]
        if len(files) > 1:
            raise Refusal.of(field, "There are several files. Send one at a time, or join them.")
        if files:
            _refuse_large(field, _size_bytes(files[0]))
        pairs = [*request.args.items(multi=True), *(pair for pair in form if pair[0] != field)]
        yield Upload(cast(BinaryIO, files[0]) if files else None, *split_options(pairs), document)


def is_empty(file: IO[bytes]) -> bool:
    return not _start(file, 1)


def _start(file: IO[bytes], count_bytes: int) -> bytes:
    start = file.read(count_bytes)
    file.seek(0)
    return start


def _size_bytes(file: IO[bytes]) -> int:
    size_bytes = file.seek(0, io.SEEK_END)
    file.seek(0)
    return size_bytes


def _refuse_large(field: str, size_bytes: int) -> None:
    if size_bytes > limits.UPLOAD_BYTES:
        most_mb = limits.UPLOAD_BYTES // 1_000_000
        raise TooLarge.of(field, f"The file is over {most_mb} MB. Split it, or leave out some columns.")


def _attached(field: str) -> list[IO[bytes]]:
    """A browser sends a part with no filename and no content where no file was chosen."""
    parts = request.files.items(multi=True)
    chosen = [(name, file.stream) for name, file in parts if file.filename or not is_empty(file.stream)]
    for name, _ in chosen:
        if name != field:
            raise Refusal.of(field, f"The file is in the form field `{printable(name)}`. Name it `{field}`.")
    return [stream for _, stream in chosen]


def _encoded_form(body: IO[bytes], field: str) -> list[tuple[str, str]]:
    """A real form is a single line that starts with a field, or names this one."""
    if request.mimetype != "application/x-www-form-urlencoded" or _size_bytes(body) > limits.JSON_BYTES:
        return []
    text = _start(body, limits.JSON_BYTES).decode(errors="replace")
    is_form = not re.search("[\r\n]", text) and re.search(rf"^[\w.]{{1,60}}=|&{field}=", text)
    return parse_qsl(text, keep_blank_values=True) if is_form else []
