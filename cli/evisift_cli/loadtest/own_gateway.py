"""The services that the load test starts when it is given no address."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from evisift_cli.launcher.system import LOOPBACK, System
from evisift_cli.target import Target

# In an operator's shell these belong to the real system, whose store and ports the test must leave alone.
_NOT_INHERITED = ("DATABASE_URL", "FIRST_KEY", "TLS_CERT", "TLS_KEY", "METRICS_PORT", "DRAIN_SECONDS")


def free_ports() -> tuple[int, int]:
    with socket.create_server((LOOPBACK, 0)) as one, socket.create_server((LOOPBACK, 0)) as other:
        return one.getsockname()[1], other.getsockname()[1]


@contextmanager
def own_gateway() -> Iterator[Target]:
    """The four services on a new SQLite store. One that dies is not restarted, so that the test shows it."""
    for name in _NOT_INHERITED:
        os.environ.pop(f"EVISIFT_{name}", None)
    os.environ.setdefault("EVISIFT_LOG_LEVEL", "WARNING")
    port, http_port = free_ports()
    with TemporaryDirectory(prefix="evisift-loadtest-") as folder:
        system = System(LOOPBACK, port, http_port, Path(folder))
        try:
            system.start()
            yield Target(f"{LOOPBACK}:{port}")
        finally:
            system.stop()
