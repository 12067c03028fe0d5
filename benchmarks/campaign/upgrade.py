"""The upgrade from the last release."""

import io
import shutil
import subprocess
import tarfile
import time

from benchmarks.campaign.cluster import start, stop
from tests.deploy.tools import ROOT

UPGRADE = "upgrade from the last release"
LAST_RELEASE = "9f81d7e"
_TURNS_BEFORE = 5


def unpack_last_release(folder):
    """False if this copy of the repository lacks the commit."""
    if not shutil.which("git"):
        return False
    archive = subprocess.run(["git", "archive", LAST_RELEASE], cwd=ROOT, capture_output=True)
    if not archive.returncode:
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tar:
            # The filter came with Python 3.11.4, and the archive is this repository's own.
            tar.extraction_filter = getattr(tarfile, "data_filter", None)
            tar.extractall(folder)
    return not archive.returncode


def upgrade(scene):
    """Stops the old release, migrates and starts this one. Timed from the stop, so this is the whole pause."""
    team, replicas = scene.team, scene.cluster.every_replica()
    for _ in range(_TURNS_BEFORE):
        team.seconds_to_fresh()
    scene.aim()
    stop(replicas)
    assert replicas[0].spawn(ROOT, "migrate").wait() == 0, "the migration failed"
    start(replicas, ROOT)
    team.seconds_to_fresh()
    return time.time() - scene.fault.began
