"""A real PostgreSQL server, started from this machine's binaries."""

import os
import shutil
import tempfile
import uuid
from pathlib import Path

import psycopg
import pytest

from tests.support.ports import free_port
from tests.support.processes import run


def _binaries():
    on_path = shutil.which("pg_ctl")
    found = [Path(on_path).resolve()] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    return found[-1].parent if found else None


class Postgres:
    def __init__(self, standby_of=None):
        self.bin = _binaries()
        if not self.bin:
            assert not os.environ.get("CI"), "CI must install PostgreSQL"
            pytest.skip("PostgreSQL's server programs (initdb, pg_ctl) are not installed")
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="evisift-postgres-"))
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)
        if standby_of:
            copy = ("--write-recovery-conf", "--checkpoint=fast", "--no-sync")
            self._run("pg_basebackup", "--dbname", standby_of._url("postgres"), *copy)
        else:
            self._run("initdb", "--username=evisift", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        self.start()

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c max_connections=200"
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "--options", options)

    def stop(self, mode="fast"):
        """`immediate` is a crash: the next start recovers from the log."""
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def new_database(self, options=""):
        """The URL of an empty database. `options` are those of CREATE DATABASE."""
        name = f"test_{uuid.uuid4().hex}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self._url(name)

    def remove(self):
        self.stop("immediate")
        shutil.rmtree(self.folder)

    def _url(self, database):
        return f"postgresql://evisift@127.0.0.1:{self.port}/{database}"

    def _run(self, program, *arguments):
        # Popen's `user` would fork this process, and gRPC's fork handlers can crash the child before it runs.
        as_user = ["setpriv", f"--reuid={self._user}"] if self._user else []
        run(*as_user, self.bin / program, *arguments, "--pgdata", self.folder / "data", cwd=self.folder)
