"""The life of a service's process: start, report ready, and on SIGTERM drain and stop."""

import gc
import logging
import os
import signal
import socket
import sys
import threading
import time
from http import HTTPStatus
from socketserver import ThreadingTCPServer
from typing import Any, NoReturn, Protocol
from urllib.parse import urlsplit

from prometheus_client import MetricsHandler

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


class _Probes(MetricsHandler):
    timeout = 10

    def do_GET(self) -> None:
        if (path := urlsplit(self.path).path) == "/metrics":
            super().do_GET()
            return
        ready = HTTPStatus.SERVICE_UNAVAILABLE if telemetry.stopping.is_set() else HTTPStatus.OK
        self.send_response(status := {"/healthz": HTTPStatus.OK, "/readyz": ready}.get(path, HTTPStatus.NOT_FOUND))
        self.end_headers()
        self.wfile.write(f"{status} {status.phrase}".encode())

    do_HEAD = do_GET


def _serve_metrics(host: str, port: int) -> None:
    # Not an HTTPServer, which looks up the host's name and stalls the start where DNS is slow.
    class Server(ThreadingTCPServer):
        address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        allow_reuse_address = daemon_threads = True

        def handle_error(self, request: Any, client_address: Any) -> None:
            _log.debug("a probe or a scrape broke off")

    try:
        server = Server((host, port), _Probes)
    except OSError as error:
        raise PreconditionError(f"Cannot serve metrics on {host}:{port}: {error.strerror}.") from error
    threading.Thread(target=server.serve_forever, name="metrics", daemon=True).start()


def run(settings: ServiceSettings, listener: Listener) -> NoReturn:
    """Start the listener and serve until SIGTERM or SIGINT."""
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: telemetry.stopping.set())
    # A call changes threads many times, and waits this long each time another thread is computing.
    sys.setswitchinterval(0.0005)
    # Otherwise each full collection walks every imported module, while calls wait.
    gc.collect()
    gc.freeze()
    listener.start()
    if settings.metrics_port:
        _serve_metrics(settings.host, settings.metrics_port)
    # Text logs are for a terminal, where `evisift serve` announces the system itself.
    level = logging.INFO if settings.log_format == "json" else logging.DEBUG
    _log.log(level, "listening on %s", listening_address(settings))
    # Not Event.wait: the signal's handler runs on this thread, and would deadlock on the lock that it takes.
    while not telemetry.stopping.is_set():
        time.sleep(0.1)
    listener.drain()
    _log.log(level, "draining for %g seconds", settings.drain_seconds)
    time.sleep(settings.drain_seconds)
    listener.stop(settings.grace_seconds).wait(settings.grace_seconds + 1)
    _log.log(level, "stopped")
    telemetry.flush()
    logging.shutdown()
    # Whatever still runs is filling a cache, and must not hold up the exit.
    os._exit(0)
