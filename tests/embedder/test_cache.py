import multiprocessing
import resource
import shutil
import time

import faiss
import numpy as np
import pytest

from evisift.internal.runtime.errors import ExhaustedError
from evisift_embedder.cache import VectorCache
from evisift_embedder.segments import SEGMENT_ROWS
from tests.support.processes import eventually

DIMENSIONS = 8
# A full segment and part of the next.
MANY = range(SEGMENT_ROWS + 100)


def keys(numbers):
    return [number.to_bytes(16) for number in numbers]


def vectors(numbers):
    return np.add.outer(np.array(numbers), np.arange(DIMENSIONS) / DIMENSIONS).astype(np.float32)


def filled(folder, numbers):
    cache = VectorCache(folder, DIMENSIONS)
    cache.add(keys(numbers), vectors(numbers))
    return cache


def held(cache, numbers):
    """Which numbers the cache holds. Whatever it holds must be right."""
    found_vectors, found = cache.get(keys(numbers))
    np.testing.assert_array_equal(found_vectors[found], vectors(numbers)[found])
    return np.array(numbers)[found].tolist()


def add_one_by_one(folder, numbers):
    cache = VectorCache(folder, DIMENSIONS)
    for number in numbers:
        cache.add(keys([number]), vectors([number]))


def writer(folder, numbers):
    process = multiprocessing.get_context("fork").Process(target=add_one_by_one, args=(folder, numbers))
    process.start()
    return process


def test_vectors_survive_a_restart_and_segments_are_faiss_indexes(tmp_path):
    filled(tmp_path, MANY)
    asked = [5, len(MANY) + 7, SEGMENT_ROWS, 5, SEGMENT_ROWS - 1]
    assert held(VectorCache(tmp_path, DIMENSIONS), asked) == [5, SEGMENT_ROWS, 5, SEGMENT_ROWS - 1]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["000000.faiss", "000001.faiss", "keys"]
    stored = faiss.read_index(str(tmp_path / "000000.faiss")).reconstruct_n()
    np.testing.assert_array_equal(stored, vectors(range(SEGMENT_ROWS)))
    np.testing.assert_array_equal(faiss.read_index(str(tmp_path / "000001.faiss")).reconstruct(99), vectors(MANY)[-1])


def test_the_files_of_earlier_releases_keep_every_vector(tmp_path):
    filled(tmp_path, MANY)
    index = faiss.IndexFlatIP(DIMENSIONS)
    index.add(vectors(range(SEGMENT_ROWS)))
    faiss.write_index(index, str(tmp_path / "000000.faiss"))
    (tmp_path / "000001.faiss").unlink()
    (tmp_path / "000001.journal").write_bytes(vectors(MANY)[SEGMENT_ROWS:].tobytes() + b"torn")
    assert held(filled(tmp_path, [10**6]), [*MANY, 10**6]) == [*MANY, 10**6]
    assert not list(tmp_path.glob("*.journal"))


def test_processes_that_write_at_once_lose_nothing(tmp_path):
    reader = VectorCache(tmp_path, DIMENSIONS)
    everything = range(SEGMENT_ROWS + 200)
    writers = [writer(tmp_path, everything[start::3]) for start in range(3)]
    while any(process.is_alive() for process in writers):
        held(reader, everything)
        time.sleep(0.05)
    assert held(reader, everything) == list(everything)


def test_a_kill_during_writes_keeps_every_finished_vector(tmp_path):
    process = writer(tmp_path, range(10**6))
    eventually(lambda: held(VectorCache(tmp_path, DIMENSIONS), [200]))
    process.kill()
    process.join()
    written = (tmp_path / "keys").stat().st_size // 20
    cache = filled(tmp_path, [10**6])
    assert held(cache, [*range(written + 5), 10**6]) == [*range(written), 10**6]


def test_half_written_rows_are_overwritten(tmp_path):
    filled(tmp_path, range(3))
    for name in ("keys", "000000.faiss"):
        with (tmp_path / name).open("ab") as file:
            file.write(b"torn")
    assert held(filled(tmp_path, [3, 4]), range(6)) == [0, 1, 2, 3, 4]


DAMAGE = {
    "emptied": lambda path: path.write_bytes(b""),
    "halved": lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2 + 1]),
    "scrambled": lambda path: path.write_bytes(np.random.default_rng(0).bytes(path.stat().st_size)),
    "head overwritten": lambda path: path.write_bytes(path.read_bytes()[:4] + b"\x7f" * 56 + path.read_bytes()[60:]),
    "one bit flipped": lambda path: path.write_bytes(path.read_bytes()[:-1] + bytes([path.read_bytes()[-1] ^ 1])),
    "deleted": lambda path: path.unlink(),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("name", ["keys", "000000.faiss"])
def test_damage_gives_no_wrong_vector_and_is_mended_by_adding_again(tmp_path, name, damage):
    running = filled(tmp_path, MANY)
    held(running, MANY)
    DAMAGE[damage](tmp_path / name)
    held(running, MANY)

    restarted = VectorCache(tmp_path, DIMENSIONS)
    lost = sorted(set(MANY) - set(held(restarted, MANY)))
    assert len(lost) == 1 if damage == "one bit flipped" else lost
    restarted.add(keys(lost), vectors(lost))
    assert held(restarted, MANY) == held(VectorCache(tmp_path, DIMENSIONS), MANY) == list(MANY)


def test_the_folder_may_be_deleted_while_in_use(tmp_path):
    cache = filled(tmp_path / "cache", range(5))
    assert held(cache, range(5))
    shutil.rmtree(tmp_path / "cache")
    cache.add(keys([9]), vectors([9]))
    assert held(cache, range(10)) == [9]


def test_a_full_disk_gives_a_clear_error_and_no_damage(tmp_path):
    cache = filled(tmp_path, MANY[:10])
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (500, limits[1]))
    try:
        with pytest.raises(ExhaustedError, match="is full") as raised:
            cache.add(keys(MANY[10:]), vectors(MANY[10:]))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert raised.value.reason == "DISK_FULL"
    assert held(VectorCache(tmp_path, DIMENSIONS), MANY) == list(range(10))
    cache.add(keys(MANY[10:]), vectors(MANY[10:]))
    assert held(VectorCache(tmp_path, DIMENSIONS), MANY) == list(MANY)
