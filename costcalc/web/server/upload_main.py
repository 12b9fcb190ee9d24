"""The far end of `UploadProcess`: answers requests from standard input until the worker closes it."""

import contextlib
import os
import pickle
import queue
import shutil
import signal
import sys
import tempfile
import threading
from typing import IO
from wsgiref.types import WSGIEnvironment

from werkzeug.wsgi import LimitedStream

from costcalc.web.app import bare_app
from costcalc.web.environ import PIECE_BYTES, call_app
from costcalc.web.monitoring.logs import start_logging


def _receive(requests: queue.SimpleQueue[WSGIEnvironment]) -> None:
    """Keeps reading during the work: however the worker dies, the pipe closes and this process ends."""
    try:
        with open(0, "rb", closefd=False) as down:
            while True:
                environ, body = pickle.load(down), tempfile.SpooledTemporaryFile(PIECE_BYTES)  # noqa: SIM115
                shutil.copyfileobj(LimitedStream(down, int(environ["CONTENT_LENGTH"])), body)
                body.seek(0)
                requests.put(environ | {"wsgi.input": body, "wsgi.errors": sys.stderr})
    finally:
        os._exit(0)


def _answer_all(requests: queue.SimpleQueue[WSGIEnvironment], up: IO[bytes]) -> None:
    app = bare_app()
    while True:
        environ = requests.get()
        with environ["wsgi.input"]:
            status, headers, body = call_app(app, environ)
        for part in ((status, headers), *body, None):
            pickle.dump(part, up)
        up.flush()


def main() -> None:
    # Heroku and systemd signal every process. This one has to finish, and its worker will end it.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    start_logging()
    requests = queue.SimpleQueue[WSGIEnvironment]()
    threading.Thread(target=_receive, args=(requests,), daemon=True).start()
    with contextlib.suppress(BrokenPipeError), os.fdopen(os.dup(1), "wb") as up:
        os.dup2(2, 1)  # so that a stray print cannot get into an answer
        _answer_all(requests, up)


if __name__ == "__main__":
    main()
