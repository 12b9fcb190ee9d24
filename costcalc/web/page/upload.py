"""The file that comes with a page's form. Nothing of it is kept, so each update has to bring it again."""

from typing import BinaryIO, NamedTuple, cast

from flask import request

from costcalc.errors import FieldError
from costcalc.formats.numbers import quoted
from costcalc.web.page.query import LAST_FILE


class Upload(NamedTuple):
    name: str
    file: BinaryIO


def uploaded(field: str) -> Upload | None:
    sent = request.files.get(field)
    return Upload(sent.filename[:200], cast(BinaryIO, sent.stream)) if sent and sent.filename else None


def last_file() -> str:
    """The name of the file that the form's last answer rested on."""
    return request.values.get(LAST_FILE, "")[:200]


def forgotten(field: str) -> list[FieldError]:
    """Without JavaScript a browser forgets the file, and an answer without it would pass for one with it."""
    if uploaded(field) or not last_file():
        return []
    return [FieldError(field, f"Choose {quoted(last_file())} again, since no file is kept between updates.")]
