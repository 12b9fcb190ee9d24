"""A request is here whole, and within its limits, before any work on it starts.

So a slow client holds no thread and no turn, and half an upload is never answered.
"""

import contextlib
import tempfile
import threading
import time
from collections.abc import Iterable
from typing import IO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug import Response
from werkzeug.exceptions import RequestTimeout, ServiceUnavailable
from werkzeug.wsgi import ClosingIterator

from costcalc import limits
from costcalc.web.environ import PIECE_BYTES, RECEIVED_AT, REFUSED
from costcalc.web.server.lanes import most_body_bytes

PATIENCE_S = 60  # for a client that neither sends nor reads

# By status, as plain text.
TOO_LONG = {
    414: f"The URL is over {limits.URL_BYTES // 1024} kB. Shorten it, or POST the fields as JSON.",
    431: f"A header is over {limits.URL_BYTES // 1024} kB, or there are too many. Send less in headers.",
}
_NO_ROOM = "The server has no room for this upload now. Send it again in a minute."
_STOPPED = "The body stopped arriving. Send it again."


def _too_long(environ: WSGIEnvironment) -> int | None:
    """The status, if it is. gunicorn's own limit on a URL cannot be set above 8 kB."""
    if len(environ["PATH_INFO"]) + len(environ.get("QUERY_STRING", "")) > limits.URL_BYTES:
        return 414
    longest = max([len(value) for name, value in environ.items() if name.startswith("HTTP_")], default=0)
    return 431 if longest > limits.URL_BYTES else None


def _next_piece(stream: IO[bytes]) -> bytes:
    time.sleep(0)  # under gevent, a fast sender would otherwise leave no turn to the others
    try:
        return stream.read(PIECE_BYTES)
    except Exception as error:  # a time-out or a bad chunk, for which each server has its own types
        raise RequestTimeout(_STOPPED) from error


def _discard(stream: IO[bytes]) -> None:
    """Closing with bytes unread resets the connection, and most clients read only once they have sent."""
    deadline = time.monotonic() + PATIENCE_S
    with contextlib.suppress(RequestTimeout):
        while time.monotonic() < deadline and _next_piece(stream):
            pass


class Intake:
    """WSGI middleware."""

    def __init__(self, inner: WSGIApplication) -> None:
        self._inner = inner
        self._held_bytes = 0
        self._counting = threading.Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if status := _too_long(environ):
            return Response(TOO_LONG[status], status, content_type="text/plain")(environ, start_response)
        if not (environ.pop("HTTP_TRANSFER_ENCODING", None) or environ.get("CONTENT_LENGTH")):
            return self._inner(environ, start_response)
        stream = environ["wsgi.input"]
        with tempfile.SpooledTemporaryFile(PIECE_BYTES) as body, contextlib.ExitStack() as held:
            environ["wsgi.input"] = body
            try:
                self._take(environ, stream, body, held)
            except (RequestTimeout, ServiceUnavailable) as refusal:
                environ[REFUSED] = refusal
            body.seek(0)
            environ[RECEIVED_AT] = time.perf_counter()
            reply = self._inner(environ, start_response)
        if isinstance(environ.get(REFUSED), RequestTimeout):
            return reply
        return ClosingIterator(reply, lambda: _discard(stream))

    def _take(
        self, environ: WSGIEnvironment, stream: IO[bytes], body: IO[bytes], held: contextlib.ExitStack
    ) -> None:
        """Of an oversized body the app is told the length, and so refuses it."""
        declared_bytes, most_bytes = int(environ.get("CONTENT_LENGTH") or 0), most_body_bytes(environ)
        if declared_bytes > most_bytes:
            return
        size_bytes = 0
        held.callback(lambda: self._hold(-size_bytes))
        while size_bytes <= most_bytes and (piece := _next_piece(stream)):
            size_bytes += len(piece)
            if self._hold(len(piece)) > limits.WAITING_BYTES and size_bytes > limits.JSON_BYTES:
                raise ServiceUnavailable(_NO_ROOM, retry_after=PATIENCE_S)
            try:
                body.write(piece)
            except OSError:
                raise ServiceUnavailable(_NO_ROOM, retry_after=PATIENCE_S) from None
        if size_bytes < declared_bytes:
            raise RequestTimeout(_STOPPED)
        environ["CONTENT_LENGTH"] = str(size_bytes)

    def _hold(self, more_bytes: int) -> int:
        with self._counting:
            self._held_bytes += more_bytes
            return self._held_bytes
