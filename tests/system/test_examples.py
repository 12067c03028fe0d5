"""The integration guide's examples, run as they are written."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from tests.support import processes
from tests.support.gateway import RunningGateway

ROOT = Path(__file__).resolve().parents[2]
KEY = "a-made-up-key-of-thirty-two-characters"


@pytest.fixture(scope="module")
def gateway(tmp_path_factory):
    with RunningGateway(f"sqlite:///{tmp_path_factory.mktemp('store') / 'evisift.db'}", first_key=KEY) as running:
        yield running


def need(*programs):
    for program in programs:
        if not shutil.which(program):
            assert not os.environ.get("CI"), f"CI must install {program}"
            pytest.skip(f"{program} is not installed")


def run(*command, cwd=ROOT):
    return processes.run(*command, cwd=cwd, env={**os.environ, "EVISIFT_API_KEY": KEY}).stdout


def check_screening(output):
    lines = output.splitlines()
    assert all("falls" in title for title in lines[:2])
    assert sorted(lines[4:6]) == sorted(lines[2:4])
    assert lines[6] == "included 2 of 4"
    assert "2 had a second reading (2 by the same person)" in lines[7]


def test_python(gateway):
    check_screening(run(sys.executable, "examples/screen.py", gateway.address))


def test_typescript(gateway, tmp_path):
    need("npm")
    shutil.copytree(ROOT / "proto", tmp_path / "proto")
    folder = shutil.copytree(ROOT / "examples/typescript", tmp_path / "examples/typescript")
    run("npm", "ci", "--no-audit", "--no-fund", cwd=folder)
    run("npm", "run", "build", cwd=folder)
    check_screening(run("npm", "start", "--silent", "--", gateway.url, cwd=folder))


def test_the_curl_walk_through(gateway):
    need("curl", "jq")
    section = (ROOT / "docs/integration.md").read_text().partition("## With curl")[2].partition("\n## ")[0]
    script = "".join(re.findall(r"```sh\n(.*?)```", section, re.DOTALL)).replace("http://localhost:8080", gateway.url)
    output = run("bash", "-eo", "pipefail", "-c", script)
    assert '"recordId": "p2"' in output
    assert '"included": 1' in output
