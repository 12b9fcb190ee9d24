"""What the server's parts share: their keys in the WSGI environment, and a way to call an app."""

from collections.abc import Iterable
from typing import Any, NamedTuple
from wsgiref.types import WSGIApplication, WSGIEnvironment

REQUEST_ID = "costcalc.request_id"
RECEIVED_AT = "costcalc.received_at"  # by `time.perf_counter`, before any wait in a queue
REFUSED = "costcalc.refused"  # an HTTP error from outside the app, for it to word like its own
SOCKET = "gunicorn.socket"  # the client's, under any of gunicorn's workers

PIECE_BYTES = 65_536  # of a body, at a time; a larger one waits on disk


class Reply(NamedTuple):
    status: str
    headers: list[tuple[str, str]]
    body: Iterable[bytes]


def call_app(app: WSGIApplication, environ: WSGIEnvironment) -> Reply:
    """For an app that starts its response before it returns, as Flask does."""
    head: list[Any] = []

    def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
        head[:] = status, headers

    body = app(environ, start)
    return Reply(head[0], head[1], body)
