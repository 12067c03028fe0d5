"""Installed outside the checkout and without constraints.txt, as users get it."""

import csv
import json
import os
import shutil
import sys
import tomllib
import urllib.request
from pathlib import Path

import numpy as np
import pytest
from packaging.requirements import Requirement

from evisift.internal.references import read_file
from evisift.internal.session.ports.embedder import Text, record_text
from evisift_cli.example import FILE as EXAMPLE
from tests.support.gateway import RunningGateway
from tests.support.processes import run
from tests.support.screening import next_ids, wait_for_vectors
from tests.support.served import Served
from tests.support.vectors import cosines, transformers_vectors

ROOT = Path(__file__).resolve().parents[2]
MINILM = "sentence-transformers/all-MiniLM-L6-v2"

pytestmark = pytest.mark.timeout(1800)


class Environment:
    def __init__(self, folder, pins=()):
        self.folder, self.bin = folder, folder / "venv/bin"
        # Folders of its own, so that this install makes its own exports and vectors.
        self.variables = {"EVISIFT_CACHE_DIR": str(folder / "cache"), "EVISIFT_MODEL_DIR": str(folder / "encoders")}
        self.variables |= {"EVISIFT_DEVICE": "cpu", "PYTHONPATH": ""}
        (folder / "pins.txt").write_text("\n".join(pins))
        self.run(sys.executable, "-m", "venv", "--without-pip", "venv")

    def run(self, *command, check=True):
        return run(*command, check=check, cwd=self.folder, env=os.environ | self.variables)

    def evisift(self, *arguments, check=True):
        return self.run(self.bin / "evisift", *arguments, check=check)

    def install(self, requirement):
        pip = sys.executable, "-m", "pip", "--python", self.bin / "python"
        self.run(*pip, "install", "--no-compile", "--constraint", "pins.txt", requirement)

    def has(self, package):
        return any(self.folder.glob(f"venv/lib/*/site-packages/{package}"))


def floors():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    for each in map(Requirement, project["dependencies"] + extras["services"] + extras["cpu"] + extras["export"]):
        if each.name != "evisift":
            [floor] = [bound.version for bound in each.specifier if bound.operator in (">=", "==")]
            yield f"{each.name}=={floor}"


@pytest.fixture
def folder(tmp_path):
    yield tmp_path
    shutil.rmtree(tmp_path / "venv")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    run(sys.executable, "-m", "build", "--outdir", dist := tmp_path_factory.mktemp("dist"), ROOT)
    return next(dist.glob("*.whl"))


@pytest.fixture(scope="module")
def expected_vectors():
    """Of the example's first records."""
    texts = [Text(record_text(each.record.title, each.record.abstract)) for each in read_file(EXAMPLE).entries[:8]]
    return transformers_vectors(MINILM, texts, 256)["mean"]


def test_the_bare_install_is_a_working_client_and_names_the_extra(folder, wheel):
    environment = Environment(folder)
    environment.install(wheel)
    assert not environment.has("numpy")
    with RunningGateway(f"sqlite:///{folder / 'evisift.db'}") as gateway:
        output = environment.run(environment.bin / "python", ROOT / "examples/screen.py", gateway.address).stdout
    assert "included 2 of 4" in output
    done = environment.evisift("serve", check=False)
    assert (done.returncode, "[cpu]" in done.stderr, "Traceback" in done.stderr) == (1, True, False)


@pytest.mark.parametrize("versions", ["newest", "lowest"])
def test_an_install_embeds_ranks_serves_and_exports(folder, wheel, expected_vectors, versions):
    environment, url = Environment(folder, floors() if versions == "lowest" else ()), wheel.as_uri()
    if versions == "lowest" and (ROOT / ".git").exists():
        # This case also covers an install from git. Older pips refuse a git URL without a host.
        url = ROOT.as_uri().replace("file://", "git+file://localhost")

    # Without [export] first, because transformers holds some packages back.
    environment.install(f"evisift[cpu] @ {url}")
    assert not environment.has("torch")
    check_embed(environment, "minilm", expected_vectors, least_cosine=0.98)
    check_rank(environment)
    check_serve(environment)

    environment.install(f"evisift[cpu,export] @ {url}")
    report = json.loads(environment.evisift("export", MINILM, "--precision", "fp32", "--json").stdout)[MINILM]
    assert report["fused_layers"] == report["layers"] == 6
    check_embed(environment, MINILM, expected_vectors, least_cosine=0.9999)


def check_embed(environment, encoder, expected, least_cosine):
    environment.evisift("embed", EXAMPLE, "--encoder", encoder, "--out", "out.npy")
    assert cosines(np.load(environment.folder / "out.npy")[: len(expected)], expected).min() >= least_cosine


def check_rank(environment):
    done = environment.evisift("rank", EXAMPLE, "--question", "Exercise and falls", "--out", "out.csv")
    assert ("minilm" in done.stderr, "without vectors" in done.stderr) == (True, False), done.stderr
    with (environment.folder / "out.csv").open(encoding="utf-8-sig") as file:
        assert len({row["record_id"] for row in csv.DictReader(file)}) == 120


def check_serve(environment):
    program = environment.bin / "evisift"
    with Served(environment.folder / "data", "--example", env=environment.variables, program=program) as served:
        client = served.client()
        [session] = client.list_sessions()
        assert len(next_ids(client, session.name, "ana", 3)) == 3
        wait_for_vectors(client, session.name)
        with urllib.request.urlopen(served.url) as page:
            assert b"<html" in page.read()
    environment.evisift("doctor", "--data-dir", "data")
