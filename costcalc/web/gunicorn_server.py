"""gunicorn's settings, and what a worker does as it starts and ends."""

import contextlib
import logging
import resource
import socket
import sys
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from costcalc import limits
from costcalc.web.gateway import PATIENCE_S, Gateway
from costcalc.web.gunicorn_worker import Worker
from costcalc.web.metrics import SLOTS
from costcalc.web.upload_process import UploadProcess
from pricing.refresh.auto import start_auto_refresh

_OPEN_FILES = 8192


class _Logger(Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        """Leaves gunicorn's messages to the handler of `logs`."""
        super().setup(cfg)
        self.error_log.handlers.clear()
        self.error_log.propagate = True
        self.error_log.setLevel(logging.INFO)


_SETTINGS = {
    "worker_class": Worker,
    "logger_class": _Logger,
    "asgi_lifespan": "off",
    "preload_app": True,
    "timeout": PATIENCE_S,  # of the event loop and of a stalled body; it does not limit the work
    "asgi_disconnect_grace_period": 1,
    "keepalive": 100,  # longer than a load balancer's usual 60 s, so that it is the one to close
    "graceful_timeout": 300,
    "limit_request_line": limits.URL_BYTES,
    "limit_request_field_size": limits.URL_BYTES,  # Referer holds a URL
    "forwarded_allow_ips": "",  # the app judges those headers
    "control_socket_disable": True,  # a file in the home folder
}


def _allow_many_connections() -> None:
    """A sheet can open a thousand at once, and the usual limit is 256 or 1,024 files."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
    if 0 <= soft < wanted:
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


class Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: Flask, uploads: UploadProcess, listener: socket.socket, workers: int) -> None:
        self._app = app
        self._settings = _SETTINGS | {
            "bind": f"fd://{listener.detach()}",
            "workers": workers,
            "pre_fork": self._choose_slot,
            "post_fork": self._start_worker,
            "worker_exit": lambda arbiter, worker: uploads.kill(),
        }
        _allow_many_connections()
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._settings.items():
            self.cfg.set(name, value)

    def load(self) -> Gateway:
        return Gateway(self._app)

    def _choose_slot(self, arbiter: Any, worker: Worker) -> None:
        worker.slot = min(set(range(SLOTS)) - {other.slot for other in arbiter.WORKERS.values()})

    def _start_worker(self, arbiter: Any, worker: Worker) -> None:
        self._app.extensions["metrics"].use_slot(worker.slot)
        sys.setswitchinterval(0.0005)  # how long the event loop waits for a busy thread, at every turn
        start_auto_refresh()
