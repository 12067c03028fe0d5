"""A cache folder's `keys` file, whose nth entry describes the nth row. It is also the folder's lock."""

import fcntl
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from evisift.internal.session.ports.embedder import KEY_BYTES
from evisift_embedder.failures import writing_to
from evisift_embedder.segments import write_at

# The checksum covers key and vector.
ENTRY = np.dtype([("key", f"V{KEY_BYTES}"), ("checksum", "<u4")])
# The entry of an erased row.
BLANK = np.zeros((), ENTRY)
Entries = NDArray[np.void]


def checksum(key: bytes, vector: bytes | memoryview) -> int:
    return zlib.crc32(vector, zlib.crc32(key))


class KeysFile:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "keys"

    @contextmanager
    def sole_writer(self) -> Iterator[None]:
        with writing_to(self.path.parent):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as file:
                fcntl.flock(file, fcntl.LOCK_EX)
                yield

    def row_count(self) -> int:
        try:
            return self.path.stat().st_size // ENTRY.itemsize
        except (FileNotFoundError, NotADirectoryError):
            return 0

    def read(self, first_row: int = 0) -> Entries:
        return np.fromfile(self.path, ENTRY, offset=first_row * ENTRY.itemsize)

    def write(self, first_row: int, entries: Entries) -> None:
        write_at(self.path, first_row * ENTRY.itemsize, entries.tobytes())
