"""The rolling upgrade from the first release."""

import io
import shutil
import subprocess
import tarfile

from benchmarks.campaign.cluster import start
from tests.deploy.tools import ROOT

UPGRADE = "upgrade from the first release"
FIRST_RELEASE = "aa6973b"
_TURNS_BEFORE = 5


def unpack_first_release(folder):
    """False if this copy of the repository lacks the commit."""
    if not shutil.which("git"):
        return False
    archive = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=ROOT, capture_output=True)
    if not archive.returncode:
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tar:
            # The filter came with Python 3.11.4, and the archive is this repository's own.
            tar.extraction_filter = getattr(tarfile, "data_filter", None)
            tar.extractall(folder)
    return not archive.returncode


def upgrade(scene):
    """Migrates, then replaces the replicas one by one in a seeded order. Returns the longest wait after any step."""
    cluster, team = scene.cluster, scene.team
    for _ in range(_TURNS_BEFORE):
        team.seconds_to_fresh()
    migrating = cluster.replicas["gateway"][0].spawn(ROOT, "migrate")
    waits = []
    while migrating.poll() is None:
        waits.append(team.seconds_to_fresh())
    assert migrating.returncode == 0, "the migration failed"
    waits.append(team.seconds_to_fresh())
    replicas = cluster.every_replica()
    scene.generator.shuffle(replicas)
    scene.fault.target = " ".join(map(str, replicas))
    for replica in replicas:
        replica.terminate()
        replica.wait_until_stopped()
        waits.append(team.seconds_to_fresh())
        start([replica], ROOT)
        waits.append(team.seconds_to_fresh())
    team.is_upgrading = False
    return max(waits)
