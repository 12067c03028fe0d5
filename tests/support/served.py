"""The whole system, as `evisift serve` runs it."""

import os
import signal
import subprocess
from contextlib import suppress

import psutil

from evisift import Client
from tests.support.ports import free_port
from tests.support.processes import EVISIFT, eventually, is_open


class Served:
    def __init__(self, data_dir, *flags, env=None, program=EVISIFT):
        self.port, self.http_port = free_port(), free_port()
        self.address, self.url = f"127.0.0.1:{self.port}", f"http://127.0.0.1:{self.http_port}"
        self._data_dir, self._env = data_dir, {**os.environ, **(env or {})}
        self._command = [program, "serve", "--port", self.port, "--http-port", self.http_port, *flags]
        data_dir.mkdir(parents=True, exist_ok=True)
        self.start()

    def start(self):
        with (self._data_dir / "serve.log").open("a") as log:
            command = [*map(str, self._command), "--data-dir", self._data_dir]
            self.process = subprocess.Popen(command, env=self._env, cwd=self._data_dir, stdout=log, stderr=log)
        eventually(lambda: is_open(self.port) or self.process.poll() is not None)
        assert self.process.poll() is None, self.output()

    def output(self):
        return (self._data_dir / "serve.log").read_text()

    def services(self):
        """The living service processes, by name."""
        found = {}
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.Error, ValueError):
                found[child.cmdline()[child.cmdline().index("service") + 1]] = child
        return found

    def kill_everything(self):
        processes = [psutil.Process(self.process.pid), *self.services().values()]
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        eventually(lambda: not any(map(is_alive, processes)) and not is_open(self.port))

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(60)

    def client(self, **options):
        return Client(self.address, **options)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stop()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
