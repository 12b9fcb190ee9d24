"""gunicorn's stock gevent worker: its settings and hooks."""

import contextlib
import logging
import resource
import signal
import socket
import sys
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import gevent
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from costcalc import limits
from costcalc.web.environ import SOCKET
from costcalc.web.server.intake import PATIENCE_S
from pricing.refresh.auto import start_auto_refresh

_OPEN_FILES = 8192
_STOPS = (signal.SIGTERM, signal.SIGINT, signal.SIGQUIT)
_LAST_CALL_S = 1.5  # a stopping worker accepts for up to a second, and a request may be on its way

_in_flight: set[object] = set()


class _Logger(Logger):  # type: ignore[misc]
    """Leaves gunicorn's messages to the handler of `logs`, less what they quote of a request."""

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers.clear()
        self.error_log.propagate = True
        self.error_log.setLevel(logging.INFO)

    def warning(self, msg: str, *args: Any, **kwargs: Any) -> None:
        if not msg.startswith("Invalid request"):
            super().warning(msg, *args, **kwargs)

    def exception(self, msg: str, *args: Any, **kwargs: Any) -> None:
        if not isinstance(sys.exception(), TimeoutError):  # a client that stopped reading
            super().exception(msg.partition(" %s")[0], **kwargs)


def _quit_when_drained(worker: Any) -> None:
    """After SIGTERM, gunicorn by itself would also wait for connections that are only being kept alive."""
    while worker.alive:
        gevent.sleep(0.5)
    gevent.sleep(_LAST_CALL_S)
    while _in_flight:
        gevent.sleep(0.1)
    signal.raise_signal(signal.SIGQUIT)


def _hold_signals(arbiter: Any, worker: Any) -> None:
    """A worker that is still starting would miss them, and the server would wait for it."""
    signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)


def _start_worker(worker: Any) -> None:
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)
    sys.setswitchinterval(0.0005)  # how long the event loop waits for a busy thread, at every turn
    gevent.config.track_greenlet_tree = False  # a copy of the stack for each connection
    gevent.spawn(_quit_when_drained, worker)
    start_auto_refresh()


def _give_way() -> None:
    """Called between a request's steps: reading, answering, sending and closing.

    A client whose next request is always ready then keeps no other waiting. And requests that came together
    take each step together, which keeps the processor's caches warm and saves up to a tenth.
    """
    gevent.sleep(0)


def _begin_request(worker: Any, request: object) -> None:
    _in_flight.add(request)
    _give_way()


def _end_request(worker: Any, request: object, environ: WSGIEnvironment, response: object) -> None:
    _in_flight.discard(request)
    if SOCKET in environ:
        environ[SOCKET].settimeout(None)  # `keepalive` limits the wait for the next
    _give_way()


_SETTINGS = {
    "worker_class": "gevent",
    "worker_connections": _OPEN_FILES // 2,  # each may hold a file too
    "logger_class": _Logger,
    "preload_app": True,
    "timeout": PATIENCE_S,  # of the event loop; it does not limit the work
    "keepalive": 100,  # longer than a load balancer's usual 60 s, so that it is the one to close
    "graceful_timeout": 300,
    # `Intake` words these two refusals. The fast parser takes 0 as 1 MB.
    "limit_request_line": 0,
    "limit_request_field_size": 4 * limits.URL_BYTES,
    "forwarded_allow_ips": "",  # the app judges those headers
    "control_socket_disable": True,  # a file in the home folder
    "post_fork": _hold_signals,
    "post_worker_init": _start_worker,
    "pre_request": _begin_request,
    "post_request": _end_request,
}


def _allow_many_connections() -> None:
    """A sheet can open a thousand at once, and the usual limit is 256 or 1,024 files."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
    if 0 <= soft < wanted:
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


class Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: WSGIApplication, listener: socket.socket, workers: int) -> None:
        self._app = app
        self._settings = _SETTINGS | {"bind": f"fd://{listener.detach()}", "workers": workers}
        _allow_many_connections()
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._settings.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        return self._answer

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ[SOCKET].settimeout(PATIENCE_S)
        body = self._app(environ, start_response)
        _give_way()
        return body
