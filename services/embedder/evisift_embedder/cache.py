"""The vectors of one tenant, encoder and pooling, by the key of their text."""

import fcntl
import logging
import struct
import threading
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from evisift.internal.session.ports.embedder import KEY_BYTES
from evisift_embedder import metrics
from evisift_embedder.failures import writing_to
from evisift_embedder.segments import SEGMENT_ROWS, Segments, write_at

# The nth entry of the `keys` file describes the nth row: its key, and a checksum of key and vector.
_ENTRY = struct.Struct(f"<{KEY_BYTES}sI")
_log = logging.getLogger(__name__)


def _checksum(key: bytes, vector: NDArray[np.float32]) -> int:
    return zlib.crc32(vector.data, zlib.crc32(key))


class VectorCache:
    """Safe for several threads and processes. Only the keys are held in memory.

    A row counts once its entry is written, which happens last, so a kill or a full disk leaves no half vector.
    A row that fails its checksum is treated as absent, and the entry of its recomputed vector supersedes it.
    """

    def __init__(self, folder: Path, dimensions: int) -> None:
        self._folder = folder
        self._keys_file = folder / "keys"
        self._segments = Segments(folder, dimensions)
        self._dimensions = dimensions
        # Row and checksum in one int, at half the memory of a tuple.
        self._places: dict[bytes, int] = {}
        self._entries_read = 0
        self._lock = threading.Lock()

    def get(self, keys: Sequence[bytes]) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """A row for each key, and which of them were found."""
        with self._lock:
            self._catch_up()
            places = [(index, place) for index, key in enumerate(keys) if (place := self._places.get(key)) is not None]
        vectors, found = np.zeros((len(keys), self._dimensions), np.float32), np.zeros(len(keys), np.bool_)
        rows = np.array([place >> 32 for _, place in places], np.int64)
        vectors[[index for index, _ in places]] = self._segments.read(rows)
        for index, place in places:
            found[index] = _checksum(keys[index], vectors[index]) == place & 0xFFFFFFFF
        if damaged := {keys[index]: place for index, place in places if not found[index]}:
            self._forget(damaged)
        return vectors, found

    def add(self, keys: Sequence[bytes], vectors: NDArray[np.float32]) -> None:
        entries = b"".join(_ENTRY.pack(key, _checksum(key, vector)) for key, vector in zip(keys, vectors, strict=True))
        with writing_to(self._folder), self._sole_writer():
            first_row = self._entry_count()
            self._segments.write(first_row, vectors)
            write_at(self._keys_file, first_row * _ENTRY.size, entries)
            if first_row % SEGMENT_ROWS + len(keys) >= SEGMENT_ROWS:
                self._segments.seal(first_row + len(keys))

    @contextmanager
    def _sole_writer(self) -> Iterator[None]:
        self._folder.mkdir(parents=True, exist_ok=True)
        with self._keys_file.open("ab") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield

    def _entry_count(self) -> int:
        try:
            return self._keys_file.stat().st_size // _ENTRY.size
        except (FileNotFoundError, NotADirectoryError):
            return 0

    def _catch_up(self) -> None:
        """Read the entries that were added since the last time, by any process."""
        count = self._entry_count()
        if count < self._entries_read:
            self._places, self._entries_read = {}, 0
        if count > self._entries_read:
            with self._keys_file.open("rb") as file:
                file.seek(self._entries_read * _ENTRY.size)
                content = file.read()
            for key, checksum in _ENTRY.iter_unpack(content[: len(content) - len(content) % _ENTRY.size]):
                self._places[key] = self._entries_read << 32 | checksum
                self._entries_read += 1

    def _forget(self, damaged: dict[bytes, int]) -> None:
        _log.warning("%d vectors in %s are damaged, and will be computed again.", len(damaged), self._folder)
        metrics.DAMAGED.inc(len(damaged))
        with self._lock:
            for key, place in damaged.items():
                if self._places.get(key) == place:
                    del self._places[key]
