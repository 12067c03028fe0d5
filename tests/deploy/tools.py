"""The programs that .ci/install-tools installs, and starting them so that they never outlive the tests."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def tool(name):
    if path := shutil.which(name):
        return path
    assert not os.environ.get("CI"), f"CI must install {name}"
    pytest.skip(f"{name} is not on PATH. .ci/install-tools installs it")


def spawn(*command, **options):
    """The kernel kills it when the calling thread ends, so call this from the main one."""
    guard = [setpriv, "--pdeathsig=KILL"] if (setpriv := shutil.which("setpriv")) else []
    return subprocess.Popen([*guard, *map(str, command)], stdin=subprocess.DEVNULL, **options)
