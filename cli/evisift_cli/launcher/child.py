"""One service's process, which never outlives its launcher."""

import os
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

_FIRST_PAUSE_SECONDS = 0.25
_LONGEST_PAUSE_SECONDS = 10
_WILDCARDS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def reachable_host(host: str) -> str:
    return _WILDCARDS.get(host, host)


def exit_with_parent() -> None:
    """In the child. Standard input is a pipe from the launcher, which closes however the launcher ends."""

    def watch() -> None:
        while os.read(sys.stdin.fileno(), 1):
            pass
        if path := os.environ.get("EVISIFT_SOCKET"):
            # The last to go removes the folder.
            with suppress(OSError):
                Path(path).unlink()
                Path(path).parent.rmdir()
        os._exit(1)

    threading.Thread(target=watch, name="parent", daemon=True).start()


class Child:
    def __init__(self, name: str, host: str, at: int | Path, environment: Mapping[str, str]) -> None:
        """`at` is its port, or its Unix socket."""
        self.name = name
        self._host, self._at = reachable_host(host), at
        place = {"EVISIFT_PORT": "", "EVISIFT_SOCKET": ""}
        place["EVISIFT_SOCKET" if isinstance(at, Path) else "EVISIFT_PORT"] = str(at)
        self._environment = {**environment, **place, "EVISIFT_HOST": host}
        self._process: subprocess.Popen[bytes] | None = None
        self._started = 0.0
        self._pause = _FIRST_PAUSE_SECONDS

    def start(self) -> None:
        if self._process and self._process.stdin:
            self._process.stdin.close()
        # -P keeps a stray module in the current folder from shadowing ours.
        command = [sys.executable, "-P", "-m", "evisift_cli", "service", self.name, "--supervised"]
        # In a session of its own, so that Ctrl-C reaches only the launcher, which stops the services in order.
        self._process = subprocess.Popen(command, env=self._environment, stdin=subprocess.PIPE, start_new_session=True)
        self._started = time.monotonic()

    def exit_status(self) -> int | None:
        return self._process.poll() if self._process else None

    def is_listening(self) -> bool:
        try:
            if isinstance(self._at, Path):
                with socket.socket(socket.AF_UNIX) as probe:
                    probe.settimeout(1)
                    probe.connect(str(self._at))
            else:
                socket.create_connection((self._host, self._at), timeout=1).close()
        except OSError:
            return False
        return True

    def restart_pause(self) -> float:
        """How long to wait before the next start: longer each time while it keeps dying young."""
        died_young = time.monotonic() - self._started < 2 * _LONGEST_PAUSE_SECONDS
        self._pause = min(2 * self._pause, _LONGEST_PAUSE_SECONDS) if died_young else _FIRST_PAUSE_SECONDS
        return self._pause

    def terminate(self) -> None:
        if self._process:
            self._process.terminate()

    def wait_or_kill(self, seconds: float) -> None:
        if self._process:
            try:
                self._process.wait(seconds)
            except subprocess.TimeoutExpired:
                self._process.kill()
                self._process.wait()
