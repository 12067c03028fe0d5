"""Ports for the tests' servers.

A port that the system picks can be picked again before its server binds it. So each worker counts through a block of
its own, below the range that the system hands out.
"""

import itertools
import os
import socket

_BLOCK, _BLOCKS = 2_000, 6
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_FIRST = 20_000 + _BLOCK * (_WORKER % _BLOCKS)
# Two runs on one machine start at different places.
_steps = itertools.count(os.getpid() * 97)


def _can_bind(port):
    with socket.socket() as probe:
        try:
            probe.bind(("127.0.0.1", port))
        except OSError:
            return False
    return True


def free_port():
    candidates = (_FIRST + step % _BLOCK for step in itertools.islice(_steps, _BLOCK))
    return next(filter(_can_bind, candidates))


def free_ports(count):
    """The first of `count` free ports in a row."""
    while True:
        ports = [free_port() for _ in range(count)]
        if ports[-1] == ports[0] + count - 1:
            return ports[0]
