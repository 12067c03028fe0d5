"""Which jobs use which vectors, so that forgetting one job spares the vectors of the others.

TENANT/VARIANT/owners/JOB   the keys that the job embedded or looked up
TENANT/forgotten/JOB        an empty file, which keeps the job's late work out of the cache
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from evisift.internal.session.ports.embedder import KEY_BYTES
from evisift_embedder.erasing import erase_rows, sync
from evisift_embedder.failures import writing_to
from evisift_embedder.keys_file import KeysFile
from evisift_embedder.segments import write_at

# An owner's file starts with the number of keys that it held when repeats were last removed.
_HEADER_BYTES = 8
_TOLERATED_REPEATS = 4096


def is_forgotten(folder: Path, owner: str) -> bool:
    return (folder.parent / "forgotten" / owner).exists()


def claim(folder: Path, owner: str, keys: Sequence[bytes]) -> None:
    """The caller holds the folder's lock."""
    if is_forgotten(folder, owner):
        return
    path = folder / "owners" / owner
    path.parent.mkdir(exist_ok=True)
    with path.open("a+b") as file:
        count = max(0, file.tell() - _HEADER_BYTES) // KEY_BYTES
        file.seek(0)
        distinct = int.from_bytes(file.read(_HEADER_BYTES))
    # Appending without a look, and removing repeats once the file has doubled, keeps no job's keys in memory.
    write_at(path, _HEADER_BYTES + count * KEY_BYTES, b"".join(keys))
    if not distinct <= count + len(keys) <= 2 * distinct + _TOLERATED_REPEATS:
        claimed, draft = set(_claimed(path).tolist()), path.with_suffix(".draft")
        draft.write_bytes(len(claimed).to_bytes(_HEADER_BYTES) + b"".join(claimed))
        draft.replace(path)


def forget(tenant_folder: Path, owner: str) -> None:
    """Erases every vector that no other owner has claimed, which includes those cached before owners were recorded."""
    with writing_to(tenant_folder):
        # First, so that a writer either finds this mark or has finished by the time that its folder is locked.
        (tenant_folder / "forgotten").mkdir(parents=True, exist_ok=True)
        (tenant_folder / "forgotten" / owner).touch()
    for folder in (path.parent for path in tenant_folder.glob("*/keys")):
        with (keys_file := KeysFile(folder)).sole_writer():
            for path in [*folder.glob(f"owners/{owner}"), *folder.glob("owners/*.draft")]:
                path.unlink()
                sync(path.parent)
            entries = keys_file.read()
            claimed = np.concatenate([entries["key"][:0], *map(_claimed, folder.glob("owners/*"))])
            erase_rows(folder, entries, np.isin(_as_numbers(entries["key"]), _as_numbers(claimed), invert=True))


def _claimed(path: Path) -> NDArray[np.void]:
    content = path.read_bytes()[_HEADER_BYTES:]
    return np.frombuffer(content, f"V{KEY_BYTES}", len(content) // KEY_BYTES)


def _as_numbers(keys: NDArray[np.void]) -> NDArray[np.uint64]:
    """Keys are hashes, so their first 8 bytes tell them apart, and numpy compares numbers much faster."""
    return np.frombuffer(keys.tobytes(), np.uint64)[:: KEY_BYTES // 8]
