"""One service's process, from the tree of one release."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.deploy.tools import spawn
from tests.support.processes import eventually

PORT = 7001
_PACKAGE_FOLDERS = "core", "cli", "gateway", "services/embedder", "services/learner", "services/ranker"
_PLANTER = Path(__file__).with_name("planted.py")


class Replica:
    """Its callers reach it through `link`, and it reaches PostgreSQL through `store_link`."""

    def __init__(self, service, ip, link, store_link, log):
        self.service, self.ip, self.link, self.store_link, self.log = service, ip, link, store_link, log
        self.settings, self.planted = {}, ()
        self.tree = self._process = None

    def __str__(self):
        return self.log.stem

    def start(self, tree=None):
        self.tree = tree or self.tree
        self._process = self.spawn(self.tree, "service", self.service)

    def spawn(self, tree, *arguments):
        """A command of that tree, with this replica's settings."""
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("EVISIFT_")}
        variables = {f"EVISIFT_{name.upper()}": str(value) for name, value in self.settings.items()}
        variables["PYTHONPATH"] = os.pathsep.join(str(tree / folder) for folder in _PACKAGE_FOLDERS)
        variables |= {"HF_HUB_OFFLINE": "1", "OMP_NUM_THREADS": "1"}
        program = [_PLANTER, ",".join(self.planted)] if self.planted else ["-m", "evisift_cli"]
        with self.log.open("a") as log:
            options = {"env": inherited | variables, "stdout": log, "stderr": subprocess.STDOUT}
            return spawn(sys.executable, "-P", *program, *arguments, **options)

    def wait_until_ready(self):
        eventually(lambda: not self.is_running() or self._is_listening(), 300)
        self.check_running()

    def is_running(self):
        return self._process.poll() is None

    def check_running(self):
        assert self.is_running(), f"{self} ended by itself, with status {self._process.returncode}. See {self.log}"

    def terminate(self):
        self._process.terminate()

    def wait_until_stopped(self):
        assert self._process.wait(120) == 0, f"{self} did not stop cleanly. See {self.log}"

    def kill(self):
        if self._process:
            self._process.kill()
            self._process.wait()

    @contextmanager
    def frozen(self):
        self._process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._process.send_signal(signal.SIGCONT)

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex((self.ip, PORT)) == 0
