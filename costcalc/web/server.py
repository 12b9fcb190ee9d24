"""Starting the server: gunicorn, or waitress on Windows, where gunicorn does not run."""

import contextlib
import gc
import logging
import socket
import sys

from flask import Flask

from costcalc import limits
from costcalc.api.compare import COMPARE
from costcalc.errors import Refusal
from costcalc.schemas.form import nested
from costcalc.web.app import create_app
from costcalc.web.logs import start_logging
from costcalc.web.upload_process import UploadProcess
from pricing.refresh.auto import start_auto_refresh


def listen(host: str, port: int) -> socket.socket:
    """Raises `OSError` at once, where gunicorn would try for five seconds."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    return socket.create_server((host.strip("[]"), port), family=family, dualstack_ipv6=both)


def _warm_up() -> None:
    """One answer builds the catalog's indexes, which the workers then share."""
    with contextlib.suppress(Refusal):
        COMPARE.ask(nested(COMPARE.example))
    gc.freeze()  # or each collection would walk through them, and copy their pages


def run_waitress(app: Flask, listener: socket.socket) -> None:
    """One process. It too waits on clients without a thread, but an upload holds one while it queues."""
    import waitress

    logging.getLogger("waitress").setLevel(logging.INFO)  # it says where it listens
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    start_auto_refresh()
    waitress.serve(
        app,
        sockets=[listener],
        threads=16,
        connection_limit=500,  # Windows can select among 512 sockets
        max_request_body_size=2 * limits.UPLOAD_BYTES,  # up to here the app words the refusal
        clear_untrusted_proxy_headers=False,  # the app judges them
    )


def run_server(listener: socket.socket, workers: int) -> None:
    start_logging()
    uploads = UploadProcess()
    app = create_app(uploads)
    _warm_up()
    if sys.platform == "win32":
        run_waitress(app, listener)
    else:
        from costcalc.web.gunicorn_server import Gunicorn

        Gunicorn(app, uploads, listener, workers).run()
