"""JSON from users: bounded in size and depth, and with no name given twice."""

import itertools
import json
import re
from typing import Any

from costcalc import limits
from costcalc.errors import TooLarge, Unreadable
from costcalc.formats.encoding import encoding_of
from costcalc.schemas.form import printable

_NOT_BRACKETS = re.compile(rb'"(?:[^"\\]++|\\.?)*+"?|[^"\[\]{}]++', re.DOTALL)


def refuse_large_json(size_bytes: int) -> None:
    if size_bytes > limits.JSON_BYTES:
        raise TooLarge.of(
            "body",
            f"The request is over {limits.JSON_BYTES / 1e6:g} MB. Send many questions as a batch file.",
        )


def _refuse_deep(content: bytes) -> None:
    if content.count(b"[") + content.count(b"{") <= limits.JSON_DEPTH:
        return
    steps = (1 if bracket in b"[{" else -1 for bracket in _NOT_BRACKETS.sub(b"", content))
    if any(depth > limits.JSON_DEPTH for depth in itertools.accumulate(steps)):
        raise Unreadable.of("body", f"The JSON is nested over {limits.JSON_DEPTH} levels deep. Two will do.")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for name, value in pairs:
        if name in members:
            raise Unreadable.of(printable(name), "This name stands twice in one JSON object. Keep one.")
        members[name] = value
    return members


def _integer(digits: str) -> float:
    return int(digits) if len(digits) < 30 else float(digits)


# The standard decoder reads NaN, so that the refusal can name the field that holds it.
_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_int=_integer)


def read_json_file(content: bytes) -> dict[str, Any]:
    """As an editor saved it, which need not be in the Unicode that a request's body must be."""
    refuse_large_json(len(content))
    return read_json(content.decode(encoding_of(content, "body")).encode())


def read_json(content: bytes) -> dict[str, Any]:
    refuse_large_json(len(content))
    try:
        text = content.decode(json.detect_encoding(content))
        _refuse_deep(text.encode())
        document = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Unreadable.of(
            "body", f"This is not JSON: {error.msg.lower()} at {where}. Mend it there."
        ) from None
    except UnicodeError:
        raise Unreadable.of("body", "This is not JSON text. Send it as UTF-8.") from None
    if not isinstance(document, dict):
        raise Unreadable.of("body", 'Send a JSON object, such as {"workload": {"utilization": 0.5}}.')
    return document
