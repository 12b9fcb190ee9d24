"""Uploads are answered one at a time, in a process beside the worker.

In a thread, a minute of Python would starve single answers of the interpreter, and the worker would
keep the memory. The process runs the same app: see `upload_main`. Down its pipe go the request's
environment, pickled, and its body; up come the status, the headers and the body's pieces, pickled.
"""

import contextlib
import logging
import os
import pickle
import selectors
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from typing import IO, cast
from wsgiref.types import WSGIEnvironment

from werkzeug.exceptions import ServiceUnavailable
from werkzeug.wsgi import FileWrapper

from costcalc.web.environ import PIECE_BYTES, REFUSED, SOCKET, Reply

_COMMAND = (sys.executable, "-P", "-m", "costcalc.web.server.upload_main")
_IDLE_S = 60.0
_GRACE_S = 3.0  # a client may close its half and await the answer, as `nc` does
_LARGE_BYTES = 2_000_000  # after this much in or out, the process ends at once to give back its memory
_LOST = "The server stopped before it had answered, perhaps for lack of memory. Try again, or split the file."

log = logging.getLogger(__name__)


def _is_readable(file: IO[bytes] | socket.socket, within_s: float) -> bool:
    with selectors.DefaultSelector() as selector:
        selector.register(file, selectors.EVENT_READ)
        return bool(selector.select(within_s))


def _has_left(client: socket.socket) -> bool:
    try:
        return _is_readable(client, 0.001) and not client.recv(1, socket.MSG_PEEK)
    except OSError:
        return True


class UploadProcess:
    """It starts with the first upload, and ends when none has come for a while."""

    def __init__(self) -> None:
        self._locks: dict[str, threading.Lock] = {}
        self._process: subprocess.Popen[bytes] | None = None
        self._idle: threading.Timer | None = None

    @property
    def _turn(self) -> threading.Lock:
        """Made on first use: a lock from before gevent's patching would block the whole worker."""
        return self._locks.setdefault("turn", threading.Lock())

    def answer(self, environ: WSGIEnvironment) -> Reply | None:
        """None if the process failed, with the refusal in `environ` for the app to word."""
        with self._turn:
            try:
                return self._exchange(environ)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
                self._end()
                log.error("The upload process failed.", exc_info=error)
                environ[REFUSED] = ServiceUnavailable(_LOST)
                return None

    def _exchange(self, environ: WSGIEnvironment) -> Reply:
        process = self._running()
        down, up = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
        pickle.dump({name: value for name, value in environ.items() if isinstance(value, str)}, down)
        shutil.copyfileobj(environ["wsgi.input"], down, 1 << 20)
        down.flush()
        while SOCKET in environ and not _is_readable(up, _GRACE_S):
            if _has_left(environ[SOCKET]):
                self._end()
                return Reply("499 Client Closed Request", [], [])
        status, headers = pickle.load(up)
        # Taken whole, so that a slow reader does not keep the next upload waiting.
        with contextlib.ExitStack() as on_failure:
            body = on_failure.enter_context(tempfile.SpooledTemporaryFile(PIECE_BYTES))
            while (piece := pickle.load(up)) is not None:
                body.write(piece)
            on_failure.pop_all()
        if max(body.tell(), int(environ["CONTENT_LENGTH"])) > _LARGE_BYTES:
            self._end()
        else:
            self._idle = threading.Timer(_IDLE_S, self._end_if_idle)
            self._idle.daemon = True
            self._idle.start()
        body.seek(0)
        return Reply(status, headers, FileWrapper(body, PIECE_BYTES))

    def _running(self) -> subprocess.Popen[bytes]:
        if self._idle:
            self._idle.cancel()
        if self._process is None or self._process.poll() is not None:
            self._end()
            same_modules = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
            self._process = subprocess.Popen(
                _COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=same_modules
            )
        return self._process

    def _end_if_idle(self) -> None:
        with self._turn:
            if threading.current_thread() is self._idle:
                self._end()

    def _end(self) -> None:
        process, self._process = self._process, None
        if process:
            with contextlib.suppress(OSError), process:  # leaving closes the pipes and waits
                process.kill()
