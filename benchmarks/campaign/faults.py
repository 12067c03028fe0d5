"""The kinds of fault, and their seeded order. Each kind returns the seconds until rankings were fresh again."""

import random
import time
from collections.abc import Callable
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from benchmarks.campaign.caller import WRITE_MARKER, Caller
from benchmarks.campaign.clients import Team
from benchmarks.campaign.cluster import SERVICES, Cluster, start, stop
from benchmarks.campaign.history import Fault
from benchmarks.campaign.twins import Twin

CRASH = "crash PostgreSQL"
_STORE_USERS = SERVICES[:3]


@dataclass
class Scene:
    cluster: Cluster
    caller: Caller
    team: Team
    generator: random.Random
    fault: Fault

    def pick(self, *services):
        replica = self.cluster.in_use(self.generator.choice(services), self.generator)
        self.fault.target = f"{self.fault.target} {replica}".strip()
        return replica

    def aim(self):
        """Waits until a write is on its way, where a fault has the most to break."""
        self.team.wait_for_write()
        self.hold(0, 0.04)
        self.fault.began = time.time()

    def hold(self, least, most):
        time.sleep(self.generator.uniform(least, most))


@contextmanager
def _killed(scene, replica):
    replica.kill()
    yield
    start([replica])


def _frozen(scene, replica):
    return replica.frozen()


def _cut(scene, replica):
    return replica.link.cut()


def _silent(scene, replica):
    return replica.link.silent()


def _slow(scene, replica):
    return replica.link.slow(scene.generator.uniform(0.02, 0.2))


def _cut_from_store(scene, replica):
    return replica.store_link.cut()


def _silent_store(scene, replica):
    return replica.store_link.silent()


def _slow_store(scene, replica):
    return replica.store_link.slow(scene.generator.uniform(0.002, 0.02))


def _survive(services, trouble, scene):
    """The trouble lasts until the cluster has found a way round it. Timed from its start."""
    replica = scene.pick(*services)
    scene.aim()
    with trouble(scene, replica):
        if replica.service == "embedder":
            return _with_vectors(scene, scene.fault.began)
        return scene.team.seconds_to_fresh(scene.fault.began)


def _endure(services, trouble, longest, scene):
    """The trouble lasts for a while. Timed from its end."""
    replica = scene.pick(*services)
    scene.aim()
    with trouble(scene, replica):
        scene.hold(0.1, longest)
    return scene.team.seconds_to_fresh()


def _two_at_once(scene):
    troubles = scene.generator.sample([_frozen, _cut, _silent, _slow, _cut_from_store, _silent_store, _slow_store], 2)
    replicas = [scene.pick(*_STORE_USERS) for _ in troubles]
    scene.aim()
    with ExitStack() as stack:
        for trouble, replica in zip(troubles, replicas, strict=True):
            stack.enter_context(trouble(scene, replica))
        scene.hold(0.5, 4)
    return scene.team.seconds_to_fresh()


def _kill_both(service, scene):
    replicas = scene.cluster.replicas[service]
    scene.aim()
    for replica in replicas:
        replica.kill()
    start(replicas)
    return _with_vectors(scene, time.time()) if service == "embedder" else scene.team.seconds_to_fresh()


def _roll(scene):
    """As a change of settings does: one replica of each service at a time."""
    scene.aim()
    for replicas in zip(*scene.cluster.replicas.values(), strict=True):
        stop(replicas)
        start(replicas)
    return scene.team.seconds_to_fresh()


def _lose_answer(in_store, scene):
    gateway, marker = scene.pick("gateway"), WRITE_MARKER.encode()
    link, markers = (gateway.store_link, (marker, b"COMMIT")) if in_store else (gateway.link, (marker,))
    lost = link.lose_an_answer(markers, reset_after=scene.generator.uniform(0.01, 0.3))
    _keep_voting(scene, lost.is_set, "a write to lose")
    scene.fault.began = time.time()
    return scene.team.seconds_to_fresh()


def _restart_postgres(mode, scene):
    scene.aim()
    scene.cluster.postgres.stop(mode)
    scene.cluster.postgres.start()
    return scene.team.seconds_to_fresh()


def _fill_store(scene):
    with scene.cluster.store_disk.full():
        scene.team.note_bytes = 9000
        _keep_voting(scene, partial(scene.caller.has_met, "STORAGE_FULL"), "a write to be refused")
        scene.team.note_bytes = 0
        scene.hold(0, 1)
    return scene.team.seconds_to_fresh()


def _fill_vectors(scene):
    # With their vectors lost, the embedders have to write.
    _damage(scene, "*.faiss", _garble)
    with scene.cluster.vector_disk.full():
        twin = Twin(scene.caller, scene.team.review)
        scene.caller.wait_for(lambda: "is full" in twin.embedding().problem, "the full disk to be named")
    return _with_vectors(scene, time.time(), twin)


def _damage_vectors(scene):
    harm = scene.generator.choice([_garble, _truncate, _delete])
    _damage(scene, scene.generator.choice(["*.faiss", "keys"]), harm)
    return _with_vectors(scene, scene.fault.began)


def _damage(scene, pattern, harm):
    folder = scene.cluster.vector_disk.folder
    if not any(folder.rglob(pattern)):
        _with_vectors(scene, time.time())
    paths = sorted(folder.rglob(pattern))
    assert paths, f"the vector cache has no {pattern}"
    scene.fault.target, scene.fault.began = f"{harm.__name__.lstrip('_')} {pattern}", time.time()
    for path in paths:
        harm(path, scene.generator)


def _garble(path, generator):
    with path.open("r+b") as file:
        # The unwritten end of a sparse file is left alone, or garbling would fill the disk.
        file.write(generator.randbytes(min(path.stat().st_size, 512 * path.stat().st_blocks)))


def _truncate(path, generator):
    with path.open("r+b") as file:
        file.truncate(int(path.stat().st_size * generator.random() / 10))


def _delete(path, generator):
    path.unlink()


def _with_vectors(scene, since, twin=None):
    """Reviewers never wait for an embedder, so these faults are timed until a new session is ranked with vectors."""
    (twin or Twin(scene.caller, scene.team.review)).rank_with_vectors()
    return time.time() - since


def _keep_voting(scene, condition, what):
    scene.caller.wait_for(lambda: condition() or scene.team.wait_for_write(), what)


class Kind(NamedTuple):
    # Starting a service costs seconds of CPU, so the kinds that need it are the rarer ones.
    weight: int
    inject: Callable[[Scene], float]
    needs_small_disk: bool = False


def _for_each_service(name, weight, trouble):
    return {name.format(each): Kind(weight, partial(_survive, [each], trouble)) for each in SERVICES}


KINDS = {
    **_for_each_service("kill -9 one {}", 3, _killed),
    **{f"kill -9 both {each}s": Kind(1, partial(_kill_both, each)) for each in SERVICES},
    "restart every replica in turn": Kind(1, _roll),
    **_for_each_service("freeze one {}", 4, _frozen),
    "freeze a replica for up to 2 s": Kind(14, partial(_endure, _STORE_USERS, _frozen, 2)),
    **_for_each_service("cut the connections to one {}", 6, _cut),
    "silence the connections to a replica": Kind(5, partial(_survive, _STORE_USERS, _silent)),
    "slow the connections to a replica": Kind(14, partial(_survive, _STORE_USERS, _slow)),
    "cut a replica from PostgreSQL": Kind(12, partial(_endure, _STORE_USERS, _cut_from_store, 1.5)),
    "silence PostgreSQL for a replica": Kind(4, partial(_endure, _STORE_USERS, _silent_store, 7)),
    "slow PostgreSQL for a replica": Kind(8, partial(_survive, _STORE_USERS, _slow_store)),
    "lose a gateway's answer to a write": Kind(14, partial(_lose_answer, False)),
    "lose PostgreSQL's answer to a commit": Kind(14, partial(_lose_answer, True)),
    "two freezes or bad connections at once": Kind(8, _two_at_once),
    "restart PostgreSQL": Kind(4, partial(_restart_postgres, "fast")),
    CRASH: Kind(5, partial(_restart_postgres, "immediate")),
    "fill the store's disk": Kind(4, _fill_store, needs_small_disk=True),
    "fill the vector caches' disk": Kind(2, _fill_vectors, needs_small_disk=True),
    "damage the vector caches": Kind(4, _damage_vectors),
}


def schedule(kinds, count, generator):
    """Each kind once, as far as `count` allows, and the rest by weight."""
    order = generator.sample(kinds, min(count, len(kinds)))
    weights, deck = [KINDS[kind].weight for kind in kinds], []
    while len(order) + len(deck) < count:
        deck += generator.sample(kinds, sum(weights), counts=weights)
    order += deck[: count - len(order)]
    generator.shuffle(order)
    return order
