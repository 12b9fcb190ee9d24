"""Starting the server: gunicorn, or waitress on Windows, where gunicorn does not run."""

import atexit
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
from costcalc.web.monitoring.logs import start_logging
from costcalc.web.server.intake import Intake
from costcalc.web.server.lanes import Lanes
from pricing.refresh.auto import start_auto_refresh


def listen(host: str, port: int) -> socket.socket:
    """Raises `OSError` at once, where gunicorn would try for five seconds."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    return socket.create_server((host.strip("[]"), port), family=family, dualstack_ipv6=both)


def ready_app() -> Flask:
    """The app as any server should run it. It starts no thread, so it can be made before forking."""
    start_logging()
    app = create_app(lambda routes: Intake(Lanes(routes)))
    if sys.platform != "win32":
        app.extensions["metrics"].share_with_forks()
    with contextlib.suppress(Refusal):  # one answer builds the catalog's indexes, for the workers to share
        COMPARE.ask(nested(COMPARE.example))
    gc.freeze()  # or each collection would walk through them, and copy their pages
    atexit.register(gc.unfreeze)  # or the log's handler outlives gevent's locks, with a traceback
    return app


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
    app = ready_app()
    if sys.platform == "win32":
        run_waitress(app, listener)
    else:
        from costcalc.web.server.gunicorn_server import Gunicorn

        Gunicorn(app, listener, workers).run()
