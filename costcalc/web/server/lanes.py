"""Where a request is worked on, so that a long one never holds up a short one."""

import enum
import functools
import re
import sys
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from costcalc import limits
from costcalc.web.environ import PIECE_BYTES, REFUSED, call_app
from costcalc.web.server.upload_process import UploadProcess

_QUICK_PATHS = frozenset(("/healthz", "/v1/compare", "/v1/compare.csv"))
_UPLOAD_PATHS = ("/v1/batch", "/v1/fleet", "/v1/quotes", "/fleet", "/quotes")
_QUICK_BYTES = 2048
_NOT_QUICK = re.compile(rb"risk|sensitivity|catalog")  # an old catalog may have to be read first


class Lane(enum.Enum):
    AT_ONCE = enum.auto()  # on the event loop: about a millisecond, which handing it to a thread would add to
    THREAD = enum.auto()
    HEAVY = enum.auto()  # in a thread, one at a time: each can take tens of megabytes
    UPLOAD = enum.auto()  # in the upload process, one at a time


def _takes_upload(environ: WSGIEnvironment) -> bool:
    path = environ["PATH_INFO"]
    if path.startswith("/v1/fleet") and environ.get("CONTENT_TYPE", "").startswith("application/json"):
        return False  # a list of hours, within the limit for JSON
    return bool(environ["REQUEST_METHOD"] == "POST" and path.startswith(_UPLOAD_PATHS))


def most_body_bytes(environ: WSGIEnvironment) -> int:
    """Past this, the route is sure to refuse the body without reading it."""
    return limits.UPLOAD_BYTES + limits.FORM_BYTES if _takes_upload(environ) else limits.JSON_BYTES


def _is_upload(environ: WSGIEnvironment) -> bool:
    """Small files too: a few kilobytes can hold thousands of questions, or twenty years of jobs."""
    size_bytes = int(environ.get("CONTENT_LENGTH") or 0)
    return 0 < size_bytes <= most_body_bytes(environ) and _takes_upload(environ) and REFUSED not in environ


def choose_lane(environ: WSGIEnvironment) -> Lane:
    """For a request whose body has arrived. A wrong guess costs time, and changes no answer."""
    if _is_upload(environ):
        return Lane.UPLOAD
    path, asked = environ["PATH_INFO"], environ.get("QUERY_STRING", "").encode("latin-1")
    if environ.get("CONTENT_LENGTH"):
        asked += environ["wsgi.input"].read(PIECE_BYTES)
        environ["wsgi.input"].seek(0)
    if len(asked) >= PIECE_BYTES or b"draws" in asked or path.endswith(".xlsx"):
        return Lane.HEAVY
    is_quick = path in _QUICK_PATHS and len(asked) < _QUICK_BYTES and not _NOT_QUICK.search(asked)
    return Lane.AT_ONCE if is_quick else Lane.THREAD


@functools.cache
def _threads(lane: Lane) -> Any:
    """Real ones under gevent, whose own take turns only while they wait. Other servers need none."""
    monkey = sys.modules.get("gevent.monkey")
    if monkey is None or not monkey.is_module_patched("socket"):
        return None
    from gevent.threadpool import ThreadPool

    return ThreadPool(1 if lane is Lane.HEAVY else 3)


class Lanes:
    """WSGI middleware, inside `Intake`."""

    def __init__(self, inner: WSGIApplication) -> None:
        self._inner, self._uploads = inner, UploadProcess()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        lane, reply = choose_lane(environ), None
        if lane is Lane.UPLOAD:
            reply = self._uploads.answer(environ)
        elif lane is not Lane.AT_ONCE and (threads := _threads(lane)) is not None:
            reply = threads.apply(call_app, (self._inner, environ))
        if reply is None:
            return self._inner(environ, start_response)
        start_response(reply.status, reply.headers)
        return reply.body
