"""Installed outside the checkout, as users get it."""

import csv
import shutil
import sys
import urllib.request
from pathlib import Path

import pytest

from evisift_cli.example import FILE as EXAMPLE
from tests.support.gateway import RunningGateway
from tests.support.processes import run
from tests.support.screening import next_ids
from tests.support.served import Served

ROOT = Path(__file__).resolve().parents[2]


class Environment:
    def __init__(self, folder):
        self.folder, self.bin = folder, folder / "venv/bin"
        run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=folder)

    def pip(self, *arguments):
        run(sys.executable, "-m", "pip", "--python", self.bin / "python", *arguments, cwd=self.folder)

    def install(self, requirement):
        self.pip("uninstall", "--yes", "evisift")
        self.pip("install", "--no-compile", "--constraint", ROOT / "constraints.txt", requirement)


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    made = Environment(tmp_path_factory.mktemp("installed"))
    yield made
    shutil.rmtree(made.folder)


@pytest.fixture(scope="module")
def wheel(environment):
    run(sys.executable, "-m", "build", "--outdir", "dist", ROOT, cwd=environment.folder)
    return next((environment.folder / "dist").glob("*.whl"))


def test_the_bare_install_is_a_working_client_and_names_the_extra(environment, wheel, tmp_path):
    environment.install(wheel)
    assert not [*environment.folder.glob("venv/lib/*/site-packages/numpy")]
    with RunningGateway(f"sqlite:///{tmp_path / 'evisift.db'}") as gateway:
        output = run(environment.bin / "python", ROOT / "examples/screen.py", gateway.address, cwd=tmp_path).stdout
    assert "included 2 of 4" in output
    done = run(environment.bin / "evisift", "serve", check=False)
    assert (done.returncode, "[cpu]" in done.stderr, "Traceback" in done.stderr) == (1, True, False)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_rank_and_serve_work_without_the_checkout(environment, wheel, tmp_path, source):
    if source == "git" and not (ROOT / ".git").exists():
        pytest.skip("this copy of the source is not a git checkout")
    # Older pips refuse a git URL without a host.
    url = wheel.as_uri() if source == "wheel" else ROOT.as_uri().replace("file://", "git+file://localhost")
    environment.install(f"evisift[cpu] @ {url}")
    assert not [*environment.folder.glob("venv/lib/*/site-packages/torch")]
    run(
        environment.bin / "evisift",
        "rank",
        EXAMPLE,
        "--question",
        "Exercise and falls",
        "--out",
        "out.csv",
        cwd=tmp_path,
    )
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert len({row["record_id"] for row in csv.DictReader(file)}) == 120
    with Served(tmp_path / "data", "--example", program=environment.bin / "evisift") as served:
        client = served.client()
        [session] = client.list_sessions()
        assert len(next_ids(client, session.name, "ana", 3)) == 3
        assert any(
            progress.embedding.in_use or progress.embedding.problem for progress in client.watch_progress(session.name)
        )
        assert client.get_progress(session.name).embedding.in_use
        with urllib.request.urlopen(served.url) as page:
            assert b"<html" in page.read()
