"""The four services together: started in order, restarted when they die, stopped in order."""

import errno
import os
import secrets
import socket
import tempfile
import threading
import time
from collections.abc import Mapping
from pathlib import Path

from evisift.internal.runtime.errors import PreconditionError
from evisift.internal.runtime.rpc.server import socket_address
from evisift_cli.launcher.child import Child
from evisift_cli.store_access import open_store
from evisift_cli.terminal import say

LOOPBACK = "127.0.0.1"
_INTERNAL = ("ranker", "learner", "embedder")
_POLL_SECONDS = 0.05
_STOP_SECONDS = 15
_LAST_PORT = 65535
# The whole path of a socket may have about 100 bytes.
_LONGEST_TEMPORARY_PATH = 60


def _require_free(host: str, port: int, flag: str) -> None:
    # It binds and does not listen, because an open port means ready.
    with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as trial:
        trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            trial.bind((host, port))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise PreconditionError(f"Port {port} is already in use. Choose another with {flag}.") from None
            raise PreconditionError(f"Cannot listen on {host}:{port}: {error.strerror}.") from None


def _metrics_ports(first: str, taken: tuple[int, int]) -> list[str]:
    """The gateway's, then those of the internal services."""
    count = 1 + len(_INTERNAL)
    if not first.isdecimal():
        return [first] * count
    ports = range(int(first), int(first) + count)
    if ports[-1] > _LAST_PORT or any(each in ports for each in taken):
        raise PreconditionError(
            f"EVISIFT_METRICS_PORT gives the services the ports {ports[0]} to {ports[-1]}. "
            f"Choose it so that none is --port or --http-port, or above {_LAST_PORT}."
        )
    return [str(each) for each in ports]


def _private_folder() -> tempfile.TemporaryDirectory[str]:
    is_short = len(os.fsencode(tempfile.gettempdir())) <= _LONGEST_TEMPORARY_PATH
    return tempfile.TemporaryDirectory(prefix="evisift-", dir=None if is_short else "/tmp")


class System:
    def __init__(
        self, host: str, port: int, http_port: int, data_dir: Path, settings: Mapping[str, str] | None = None
    ) -> None:
        """`settings` are more environment variables for every service."""
        if port == http_port:
            raise PreconditionError(f"--port and --http-port are both {port}. Give each its own.")
        _require_free(host, port, "--port")
        _require_free(host, http_port, "--http-port")
        given = {**os.environ, **(settings or {})}
        metrics_ports = _metrics_ports(given.get("EVISIFT_METRICS_PORT", ""), (port, http_port))
        # Not ports, which another program could take before a service binds its own, or while it restarts.
        self._folder = _private_folder()
        sockets = {name: Path(self._folder.name, name) for name in _INTERNAL}
        self._data_dir = data_dir
        shared = {
            "EVISIFT_LOG_FORMAT": "text",
            **given,
            "EVISIFT_DATA_DIR": str(data_dir.resolve()),
            "EVISIFT_HTTP_PORT": str(http_port),
            "EVISIFT_INTERNAL_TOKEN": secrets.token_urlsafe(32),
            **{f"EVISIFT_{name.upper()}_ADDRESSES": socket_address(path) for name, path in sockets.items()},
            # Only this user can reach the sockets, and no certificate names them.
            **{f"EVISIFT_INTERNAL_TLS_{part}": "" for part in ("CERT", "KEY", "CA")},
        }
        public, *internal = ({**shared, "EVISIFT_METRICS_PORT": each} for each in metrics_ports)
        self._gateway = Child("gateway", host, port, public)
        self._internal = [
            Child(name, LOOPBACK, sockets[name], own) for name, own in zip(_INTERNAL, internal, strict=True)
        ]
        self.stopping = threading.Event()

    def start(self) -> None:
        """Return once all four listen, or `stopping` is set."""
        open_store(self._data_dir).close()
        for group in (self._internal, [self._gateway]):
            for child in group:
                if not self.stopping.is_set():
                    child.start()
            while not self.stopping.wait(_POLL_SECONDS) and not all(child.is_listening() for child in group):
                for child in group:
                    if child.exit_status() is not None:
                        raise PreconditionError(f"The {child.name} could not start. Its reason is above.")

    def supervise(self) -> None:
        """Restart any service that dies, until `stopping` is set."""
        due: dict[Child, float] = {}
        while not self.stopping.wait(_POLL_SECONDS * 4):
            for child in (*self._internal, self._gateway):
                if child in due and time.monotonic() >= due[child]:
                    del due[child]
                    child.start()
                elif child not in due and (status := child.exit_status()) is not None:
                    say(f"The {child.name} ended with status {status}. Restarting it.")
                    due[child] = time.monotonic() + child.restart_pause()

    def stop(self) -> None:
        # The gateway first, so that the calls in flight can still reach the others.
        for group in ([self._gateway], self._internal):
            for child in group:
                child.terminate()
            for child in group:
                child.wait_or_kill(_STOP_SECONDS)
        self._folder.cleanup()
