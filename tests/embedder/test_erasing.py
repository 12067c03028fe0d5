"""Forgetting and eviction in the cache's files, with made-up vectors."""

import multiprocessing
import os
import resource

import numpy as np
import pytest
from prometheus_client import REGISTRY

from evisift_embedder import erasing, owners
from evisift_embedder.cache import VectorCache
from evisift_embedder.eviction import SizeLimit
from evisift_embedder.segments import SEGMENT_ROWS
from tests.support.processes import eventually
from tests.support.vectors import traces_in

DIMENSIONS = 8
SEGMENT_BYTES = SEGMENT_ROWS * DIMENSIONS * 4
# Two full segments and part of a third.
COUNT = 2 * SEGMENT_ROWS + 100
_random = np.random.default_rng(0)
# Some end in zeros, which numpy's strings would drop.
KEYS = [_random.bytes(16 - row % 3).ljust(16, b"\0") for row in range(COUNT)]
VECTORS = _random.random((COUNT, DIMENSIONS), np.float32)


def add(folder, rows, owner=None):
    cache = VectorCache(folder, DIMENSIONS)
    cache.get(keys(rows), owner)
    cache.add(keys(rows), VECTORS[list(rows)], owner)
    return cache


def keys(rows):
    return [KEYS[row] for row in rows]


def held(cache):
    vectors, found = cache.get(KEYS)
    np.testing.assert_array_equal(vectors[found], VECTORS[found])
    return np.flatnonzero(found).tolist()


def traces(folder):
    return traces_in(folder, KEYS, VECTORS)


def segments(folder):
    return sorted(path.name for path in folder.glob("0*"))


def damaged():
    return REGISTRY.get_sample_value("evisift_embedder_vectors_damaged_total")


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "tenant" / "variant"


def test_only_shared_vectors_outlast_their_owner_and_none_counts_as_damaged(folder):
    cache, shared = add(folder, range(COUNT), "a"), [7, 9, COUNT - 2]
    cache.get(keys(shared), "b")
    assert len(held(cache)) == COUNT
    before = damaged()
    for _ in range(2):
        owners.forget(folder.parent, "a")
        assert traces(folder) == held(cache) == held(VectorCache(folder, DIMENSIONS)) == shared
    assert segments(folder) == ["000000.faiss", "000002.faiss"]

    owners.forget(folder.parent, "b")
    assert traces(folder) == segments(folder) == []
    add(folder, range(COUNT), "c")
    assert len(held(cache)) == COUNT
    assert damaged() == before


def test_vectors_cached_before_owners_were_recorded_go_unless_claimed_since(folder):
    cache = add(folder, range(6))
    cache.get(keys([1]), "b")
    owners.forget(folder.parent, "a")
    assert traces(folder) == held(cache) == [1]


def test_an_earlier_releases_journal_is_erased_though_its_encoder_never_loads(folder):
    add(folder, range(SEGMENT_ROWS + 9), "a").get(keys([1, SEGMENT_ROWS]), "b")
    (folder / "000001.faiss").unlink()
    (folder / "000001.journal").write_bytes(VECTORS[SEGMENT_ROWS : SEGMENT_ROWS + 9].tobytes())
    owners.forget(folder.parent, "a")
    assert (segments(folder), held(VectorCache(folder, DIMENSIONS))) == (["000000.faiss"], [1])
    owners.forget(folder.parent, "b")
    assert traces(folder) == []


def test_what_killed_writers_left_goes_too(folder):
    cache = add(folder, range(3), "b")
    add(folder, range(3, COUNT), "a")
    # As if no entry had been written, apart from a part of one.
    os.truncate(folder / "keys", 3 * 20 + 18)
    (folder / "draft").write_bytes(VECTORS.tobytes())
    (folder / "owners/a.draft").write_bytes(b"".join(KEYS))
    owners.forget(folder.parent, "a")
    assert traces(folder) == held(cache) == [0, 1, 2]


@pytest.mark.parametrize("name", ["000000.faiss", "000001.faiss"])
def test_a_damaged_file_keeps_nothing_back(folder, name):
    rows = range(SEGMENT_ROWS + 100)
    add(folder, rows, "a").get(keys(rows[::50]), "b")
    (folder / name).write_bytes(b"shifted" + (folder / name).read_bytes())
    owners.forget(folder.parent, "a")
    assert traces(folder) == list(rows[::50])


@pytest.mark.parametrize("syncs_before_the_kill", range(4))
def test_a_repeat_finishes_what_a_kill_cut_short(folder, syncs_before_the_kill):
    shared = [7, COUNT - 2]
    add(folder, range(COUNT), "a").get(keys(shared), "b")

    def forget_and_die():
        left = iter(range(syncs_before_the_kill))
        erasing.sync = lambda _: next(left, None) is None and os._exit(9)
        owners.forget(folder.parent, "a")

    process = multiprocessing.get_context("fork").Process(target=forget_and_die)
    process.start()
    process.join()
    assert process.exitcode == 9
    owners.forget(folder.parent, "a")
    assert traces(folder) == held(VectorCache(folder, DIMENSIONS)) == shared


def test_processes_that_write_meanwhile_store_only_for_other_owners(folder):
    def write(rows, owner):
        for start in range(0, len(rows), 8):
            add(folder, rows[start : start + 8], owner)

    work = [(range(0, COUNT, 2), "a"), (range(1, COUNT, 2), "b")]
    writers = [multiprocessing.get_context("fork").Process(target=write, args=each) for each in work]
    for process in writers:
        process.start()
    cache = VectorCache(folder, DIMENSIONS)
    eventually(lambda: 20 in held(cache))
    owners.forget(folder.parent, "a")
    for process in writers:
        process.join()
    assert traces(folder) == held(cache) == list(range(1, COUNT, 2))


def test_repeated_claims_take_bounded_room_and_lose_no_key(folder):
    cache = add(folder, range(COUNT))
    for start in range(60):
        cache.get(KEYS[start % 3 :: 3], "a")
        assert (folder / "owners/a").stat().st_size <= 3 * 16 * COUNT
    owners.forget(folder.parent, "b")
    assert len(held(cache)) == COUNT


def test_a_full_disk_does_not_stop_reads(folder):
    cache = add(folder, range(100), "a")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (30, limits[1]))
    try:
        cache.get(keys(range(100)), "b")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert len(held(cache)) == 100
    cache.get(keys([50]), "b")
    owners.forget(folder.parent, "a")
    assert held(cache) == [0, 50]


def test_the_least_recently_used_segments_of_any_tenant_are_evicted(tmp_path, folder):
    cache, idle = add(folder, range(COUNT)), add(tmp_path / "idle" / "variant", range(SEGMENT_ROWS))
    assert held(cache)
    for path in tmp_path.rglob("0*"):
        os.utime(path, (0, 0))
    cache.get([KEYS[0], KEYS[-1]])
    before = damaged()
    SizeLimit(tmp_path, 3 * SEGMENT_BYTES // 2).note_added(1)
    assert segments(folder) == ["000000.faiss", "000002.faiss"]
    assert traces(tmp_path) == held(cache) == [*range(SEGMENT_ROWS), *range(2 * SEGMENT_ROWS, COUNT)]
    assert held(idle) == []
    assert damaged() == before
