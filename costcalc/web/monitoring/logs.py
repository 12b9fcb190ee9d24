"""The server's log: one JSON object a line on standard error, holding nothing that a user sent."""

import contextlib
import datetime
import logging
import os
import sys
import traceback

import orjson
from flask import has_request_context, request

from costcalc.inputs.notes import Json
from costcalc.web.environ import REQUEST_ID

_requests = logging.getLogger("costcalc.requests")


def _line(level: str, members: Json) -> str:
    first = {"time": datetime.datetime.now(datetime.UTC), "level": level, "pid": os.getpid()}
    return orjson.dumps(first | members, option=orjson.OPT_UTC_Z).decode()


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        members: Json = {"message": record.getMessage().encode(errors="replace").decode()}
        if has_request_context():
            members["request_id"] = request.environ.get(REQUEST_ID)
        if record.exc_info and (error := record.exc_info[1]):
            # Not the exception's own text, which often quotes a value.
            members["error"] = type(error).__name__
            frames = traceback.extract_tb(error.__traceback__)
            members["traceback"] = [f"{each.filename}:{each.lineno} {each.name}" for each in frames]
        return _line(record.levelname.lower(), members)


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    _requests.setLevel(logging.INFO)


def log_request(members: Json) -> None:
    """Written directly, since a `LogRecord` costs several times as much as the line."""
    if _requests.isEnabledFor(logging.INFO):
        with contextlib.suppress(OSError):  # a full disk is no reason to withhold an answer
            sys.stderr.write(_line("info", members) + "\n")
