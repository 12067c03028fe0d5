"""The life of a service's process: start, report ready, and on SIGTERM drain and stop."""

import gc
import logging
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterable
from socketserver import TCPServer, ThreadingMixIn
from typing import Any, NoReturn, Protocol
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server

from prometheus_client import make_wsgi_app

from evisift.internal.runtime import telemetry
from evisift.internal.runtime.errors import PreconditionError
from evisift.internal.runtime.rpc.server import listening_address
from evisift.internal.runtime.settings import ServiceSettings

_log = logging.getLogger(__name__)


class Listener(Protocol):
    def start(self) -> None: ...

    def drain(self) -> None:
        """Report not ready, and go on serving."""

    def stop(self, grace: float) -> threading.Event:
        """Refuse new calls. The event is set once those in flight have ended."""


class _ThreadingServer(ThreadingMixIn, WSGIServer):
    daemon_threads = True

    def server_bind(self) -> None:
        # The inherited one looks up the host's name, which stalls the start where DNS is slow.
        TCPServer.server_bind(self)
        self.server_name, self.server_port = "evisift", self.socket.getsockname()[1]
        self.setup_environ()

    def handle_error(self, request: Any, client_address: Any) -> None:
        _log.debug("a probe or a scrape broke off")


class _ThreadingServer6(_ThreadingServer):
    address_family = socket.AF_INET6


class _QuietHandler(WSGIRequestHandler):
    timeout = 10

    def log_message(self, format: str, *args: Any) -> None:
        pass


def _serve_metrics(host: str, port: int) -> None:
    metrics = make_wsgi_app()

    def app(environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        if path == "/metrics":
            return list(metrics(environ, start_response))
        ready = "503 Draining" if telemetry.stopping.is_set() else "200 OK"
        answer = {"/healthz": "200 OK", "/readyz": ready}.get(path, "404 Not Found")
        start_response(answer, [("Content-Type", "text/plain")])
        return [answer.encode()]

    try:
        server = make_server(host, port, app, _ThreadingServer6 if ":" in host else _ThreadingServer, _QuietHandler)
    except OSError as error:
        raise PreconditionError(f"Cannot serve metrics on {host}:{port}: {error.strerror}.") from error
    threading.Thread(target=server.serve_forever, name="metrics", daemon=True).start()


def run(settings: ServiceSettings, *listeners: Listener) -> NoReturn:
    """Start the listeners in order and serve until SIGTERM or SIGINT."""
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: telemetry.stopping.set())
    # A call changes threads many times, and waits this long each time another thread is computing.
    sys.setswitchinterval(0.0005)
    # Otherwise each full collection walks every imported module, while calls wait.
    gc.collect()
    gc.freeze()
    for listener in listeners:
        listener.start()
    if settings.metrics_port:
        _serve_metrics(settings.host, settings.metrics_port)
    # Text logs are for a terminal, where `evisift serve` announces the system itself.
    level = logging.INFO if settings.log_format == "json" else logging.DEBUG
    _log.log(level, "listening on %s", listening_address(settings))
    # Not Event.wait: the signal's handler runs on this thread, and would deadlock on the lock that it takes.
    while not telemetry.stopping.is_set():
        time.sleep(0.1)
    for listener in listeners:
        listener.drain()
    _log.log(level, "draining for %g seconds", settings.drain_seconds)
    time.sleep(settings.drain_seconds)
    for stopped in [listener.stop(settings.grace_seconds) for listener in listeners]:
        stopped.wait(settings.grace_seconds + 1)
    _log.log(level, "stopped")
    telemetry.flush()
    logging.shutdown()
    # Whatever still runs is filling a cache, and must not hold up the exit.
    os._exit(0)
