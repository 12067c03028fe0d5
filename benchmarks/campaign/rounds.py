"""One round: a new cluster, its upgrade, a seeded series of faults under load, and the history of it all."""

import random
import time
import traceback
from contextlib import closing

from benchmarks.campaign.audit import audit
from benchmarks.campaign.caller import Caller
from benchmarks.campaign.clients import Team
from benchmarks.campaign.cluster import Cluster
from benchmarks.campaign.faults import KINDS, Scene, schedule
from benchmarks.campaign.history import Fault, History
from benchmarks.campaign.upgrade import LAST_RELEASE, UPGRADE, unpack_last_release, upgrade
from tests.deploy.tools import ROOT


def run_round(folder, scratch, seed, count, kinds, planted=()):
    """The history, and why each of `kinds` that could not be injected here was left out."""
    history, skipped = History(), {}
    if UPGRADE in kinds and not unpack_last_release(scratch):
        skipped[UPGRADE] = f"this copy of the repository lacks the commit {LAST_RELEASE}"
    upgrades = UPGRADE in kinds and not skipped
    with (
        Cluster(folder, scratch if upgrades else ROOT, planted) as cluster,
        closing(Caller(cluster.address, cluster.key, history)) as caller,
    ):
        repeated = [kind for kind in KINDS if kind in kinds]
        if not cluster.store_disk.is_small:
            skipped |= {kind: "this user cannot mount a tmpfs" for kind in repeated if KINDS[kind].needs_small_disk}
        repeated = [kind for kind in repeated if kind not in skipped]
        order = [UPGRADE] * upgrades + (schedule(repeated, count - upgrades, random.Random(seed)) if repeated else [])
        team = Team(caller, seed)
        try:
            team.start()
            team.seconds_to_fresh()
            with (folder / "faults.log").open("w", buffering=1) as log:
                for number, kind in enumerate(order):
                    history.faults.append(fault := Fault(kind, time.time()))
                    _inject(Scene(cluster, caller, team, random.Random(f"{seed} {number}"), fault))
                    print(number + 1, fault, file=log)
            team.stop()
            team.join()
            audit(caller)
        except Exception:
            team.stop()
            history.breakdowns.append(traceback.format_exc())
        # Before the cluster goes, which the clients of a round that broke down would take for one more fault.
        return History([*history.calls], history.faults, [*history.breakdowns]), skipped


def _inject(scene):
    fault = scene.fault
    fault.seconds_to_fresh = (upgrade if fault.kind == UPGRADE else KINDS[fault.kind].inject)(scene)
    fault.ended = time.time()
    for replica in scene.cluster.every_replica():
        replica.check_running()
    scene.hold(0, 0.5)
