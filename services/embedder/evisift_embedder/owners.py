"""Which jobs use which vectors, so that forgetting one job spares the vectors of the others.

TENANT/VARIANT/owners/JOB   the keys that the job embedded or looked up
TENANT/forgotten/JOB        an empty file, which keeps the job's late work out of the cache
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from evisift.internal.runtime.errors import InvalidInputError
from evisift.internal.session.ports.embedder import KEY_BYTES
from evisift_embedder.erasing import erase_rows
from evisift_embedder.failures import writing_to
from evisift_embedder.keys_file import KeysFile
from evisift_embedder.segments import replace_whole, sync, write_at

_OWNERS, _FORGOTTEN = "owners", "forgotten"
# An owner's file starts with the number of keys that it held when repeats were last taken out.
_HEADER_BYTES = 8
_TOLERATED_REPEATS = 4096
# As strings, because numpy sorts those fastest.
_KEY = np.dtype(f"S{KEY_BYTES}")
Keys = NDArray[np.bytes_]


def claim(folder: Path, owner: str, keys: Sequence[bytes]) -> bool:
    """False if the owner has been forgotten. The caller holds the folder's lock."""
    if (folder.parent / _FORGOTTEN / owner).exists():
        return False
    path = folder / _OWNERS / owner
    path.parent.mkdir(exist_ok=True)
    with path.open("a+b") as file:
        count = max(0, file.tell() - _HEADER_BYTES) // KEY_BYTES
        file.seek(0)
        distinct = int.from_bytes(file.read(_HEADER_BYTES))
    # Appending blindly, and tidying when the file has doubled, holds no job's keys in memory.
    write_at(path, _HEADER_BYTES + count * KEY_BYTES, _as_array(keys).tobytes())
    if not distinct <= count + len(keys) <= 2 * distinct + _TOLERATED_REPEATS:
        claimed = _sorted_once_each(_claimed(path))
        replace_whole(path, len(claimed).to_bytes(_HEADER_BYTES) + claimed.tobytes(), path.with_suffix(".draft"))
    return True


def forget(tenant_folder: Path, owner: str, keys: Sequence[bytes]) -> None:
    """Erases the owner's vectors and those of `keys`, apart from any that another owner has claimed."""
    also = _as_array(keys)
    with writing_to(tenant_folder):
        # First, so that a writer either finds this mark or has finished by the time that its folder is locked.
        (tenant_folder / _FORGOTTEN).mkdir(parents=True, exist_ok=True)
        (tenant_folder / _FORGOTTEN / owner).touch()
    for path in tenant_folder.glob("*/"):
        if path.name != _FORGOTTEN:
            with KeysFile(path).sole_writer():
                _forget_in(path, owner, also)


def _forget_in(folder: Path, owner: str, also: Keys) -> None:
    own = folder / _OWNERS / owner
    own.parent.mkdir(exist_ok=True)
    # Any owner's draft is a killed writer's.
    for draft in own.parent.glob("*.draft"):
        draft.unlink()
    candidates = _sorted_once_each(np.concatenate([_claimed(own), also]))
    shared = np.zeros(len(candidates), np.bool_)
    for other in set(own.parent.iterdir()) - {own}:
        places, found = _search(candidates, _claimed(other))
        shared[places[found]] = True
    entries = KeysFile(folder).read()
    erase_rows(folder, entries, _search(candidates[~shared], entries["key"].view(_KEY))[1])
    # Last, because a repeat after a kill needs it.
    own.unlink(missing_ok=True)
    sync(own.parent)


def _claimed(path: Path) -> Keys:
    content = path.read_bytes()[_HEADER_BYTES:] if path.exists() else b""
    return np.frombuffer(content, _KEY, len(content) // KEY_BYTES)


def _as_array(keys: Sequence[bytes]) -> Keys:
    if len(joined := b"".join(keys)) != KEY_BYTES * len(keys):
        raise InvalidInputError(f"The key of a text has {KEY_BYTES} bytes.")
    return np.frombuffer(joined, _KEY)


def _sorted_once_each(keys: Keys) -> Keys:
    # Several times faster than `np.unique`, as a stable sort gains from the part that is sorted already.
    keys = np.sort(keys, kind="stable")
    return np.concatenate([keys[:1], keys[1:][keys[1:] != keys[:-1]]])


def _search(sorted_keys: Keys, wanted: Keys) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """Where each wanted key is, and whether it is there. `np.isin` would sort again for every other owner."""
    places = np.searchsorted(sorted_keys, wanted)
    found = places < len(sorted_keys)
    found[found] = sorted_keys[places[found]] == wanted[found]
    return places, found
