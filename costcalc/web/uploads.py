"""An uploaded file and the fields beside it, from a form or as the whole body."""

import io
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, BinaryIO, NamedTuple, cast
from urllib.parse import parse_qsl

from flask import request

from costcalc import limits
from costcalc.errors import Refusal, TooLarge, Unreadable
from costcalc.inputs.notes import Json
from costcalc.schemas.form import printable
from costcalc.web.incoming import split_options


class Upload(NamedTuple):
    file: BinaryIO  # seekable; on disk if it is large
    options: Json
    pairs: list[tuple[str, str]]  # the other fields of the query and the form


@contextmanager
def read_upload(field: str) -> Iterator[Upload]:
    """The form field `field`, else the body, whatever its content type. The file is deleted on leaving."""
    _refuse_large(field, (request.content_length or 0) - limits.FORM_BYTES)
    request.max_content_length = limits.UPLOAD_BYTES + limits.FORM_BYTES  # stops a chunked body
    with ExitStack() as stack:
        if request.mimetype == "multipart/form-data":
            file, form = _attached(field), list(request.form.items(multi=True))
        else:
            file = stack.enter_context(tempfile.SpooledTemporaryFile(limits.FORM_BYTES))
            shutil.copyfileobj(request.stream, file)
            form = _encoded_form(file, field)
        if pasted := [value for name, value in form if name == field]:
            file = io.BytesIO(pasted[0].encode(errors="replace"))
        size = file.seek(0, io.SEEK_END)
        _refuse_large(field, size)
        if not size:
            remedy = f"Send it as the form field `{field}`, or as the body."
            raise Unreadable.of(field, f"There is no file, or it is empty. {remedy}")
        file.seek(0)
        pairs = [*request.args.items(multi=True), *(pair for pair in form if pair[0] != field)]
        yield Upload(cast(BinaryIO, file), *split_options(pairs))


def _refuse_large(field: str, size_bytes: int) -> None:
    if size_bytes > limits.UPLOAD_BYTES:
        most_mb = limits.UPLOAD_BYTES // 1_000_000
        raise TooLarge.of(field, f"The file is over {most_mb} MB. Split it, or leave out some columns.")


def _attached(field: str) -> IO[bytes]:
    for name in request.files:
        if name != field:
            raise Refusal.of(field, f"The file is in the form field `{printable(name)}`. Name it `{field}`.")
    files = request.files.getlist(field)
    if len(files) + len(request.form.getlist(field)) > 1:
        raise Refusal.of(field, "There are several files. Send one at a time.")
    return files[0].stream if files else io.BytesIO()


def _encoded_form(body: IO[bytes], field: str) -> list[tuple[str, str]]:
    """`curl --data-binary` calls every file a form. A real one is a single line that names the field."""
    if request.mimetype != "application/x-www-form-urlencoded" or body.tell() > limits.FORM_BYTES:
        return []
    body.seek(0)
    text = body.read().decode(errors="replace")
    is_form = "\n" not in text and re.search(f"(?:^|&){field}=", text)
    return parse_qsl(text, keep_blank_values=True) if is_form else []
