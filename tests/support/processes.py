"""Running the real command, and waiting for what it does."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

EVISIFT = str(Path(sys.executable).with_name("evisift"))


def run(*command, check=True, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


def evisift(*arguments, check=True, env=None):
    return run(EVISIFT, *arguments, check=check, env={**os.environ, **(env or {})})


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def eventually(condition, seconds=120):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still not so after {seconds} seconds"
        time.sleep(0.05)
    return value
