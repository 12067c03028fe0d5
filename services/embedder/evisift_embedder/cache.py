"""The vectors of one tenant, encoder and pooling, by the key of their text."""

import logging
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from evisift.internal.runtime.errors import ExhaustedError, PreconditionError
from evisift_embedder import metrics, owners
from evisift_embedder.keys_file import BLANK, ENTRY, KeysFile, checksum
from evisift_embedder.segments import SEGMENT_ROWS, Segments

_log = logging.getLogger(__name__)


class VectorCache:
    """Safe for several threads and processes. Only the keys are held in memory.

    A row counts once its entry is written, which happens last, so a kill or a full disk leaves no half vector.
    A row that fails its checksum is treated as absent, and the entry of its recomputed vector supersedes it.
    """

    def __init__(self, folder: Path, dimensions: int) -> None:
        self._folder = folder
        self._keys_file = KeysFile(folder)
        self._segments = Segments(folder, dimensions)
        self._dimensions = dimensions
        # The row and checksum of each key, packed in one int, which takes half the memory of a tuple.
        self._places: dict[bytes, int] = {}
        self._entries_read = 0
        self._reread_at_size = 0
        self._lock = threading.Lock()
        # Earlier releases kept the newest rows in a journal. Another process may convert it first.
        for journal in list(folder.glob("[0-9]*.journal")):
            with self._keys_file.sole_writer(), suppress(FileNotFoundError):
                self._segments.write(int(journal.stem) * SEGMENT_ROWS, journal.read_bytes())
                journal.unlink()

    def get(self, keys: Sequence[bytes], owner: str | None = None) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """A row for each key, and which of them were found. `owner` claims the keys, so that erasure spares them."""
        if owner and keys:
            # A full disk must not stop reads. At worst an unclaimed vector is erased, and computed again.
            with suppress(ExhaustedError, PreconditionError), self._keys_file.sole_writer():
                owners.claim(self._folder, owner, keys)
        with self._lock:
            self._catch_up()
            places = [(index, place) for index, key in enumerate(keys) if (place := self._places.get(key)) is not None]
        vectors, found = np.zeros((len(keys), self._dimensions), np.float32), np.zeros(len(keys), np.bool_)
        rows = np.array([place >> 32 for _, place in places], np.int64)
        vectors[[index for index, _ in places]] = self._segments.read(rows)
        for index, place in places:
            found[index] = checksum(keys[index], vectors[index].data) == place & 0xFFFFFFFF
        if lost := [(index, place) for index, place in places if not found[index]]:
            with self._lock:
                for index, place in lost:
                    if self._places.get(keys[index]) == place:
                        del self._places[keys[index]]
            # An erased row is all zeros, and is no sign of a bad disk.
            if damaged := int(vectors[~found].view(np.uint32).any(axis=1).sum()):
                _log.warning("%d vectors in %s are damaged, and will be computed again.", damaged, self._folder)
                metrics.DAMAGED.inc(damaged)
        return vectors, found

    def add(self, keys: Sequence[bytes], vectors: NDArray[np.float32], owner: str | None = None) -> None:
        """Nothing is kept for an owner that has been forgotten."""
        entries = [(key, checksum(key, vector.data)) for key, vector in zip(keys, vectors, strict=True)]
        with self._keys_file.sole_writer():
            if owner and owners.is_forgotten(self._folder, owner):
                return
            first_row = self._keys_file.row_count()
            self._segments.write(first_row, vectors.tobytes())
            self._keys_file.write(first_row, np.array(entries, ENTRY))

    def _catch_up(self) -> None:
        """Read the entries that were added since the last time, by any process."""
        count = self._keys_file.row_count()
        # Start again if the file has shrunk, or if the keys have doubled, which frees the memory of erased ones.
        if count < self._entries_read or len(self._places) > self._reread_at_size:
            self._places, self._entries_read = {}, 0
        if count > (first_row := self._entries_read):
            entries = self._keys_file.read(first_row)
            live = np.flatnonzero(entries != BLANK)
            places = (first_row + live) << 32 | entries["checksum"][live]
            self._places.update(zip(entries["key"][live].tolist(), places.tolist(), strict=True))
            self._entries_read += len(entries)
            if not first_row:
                self._reread_at_size = 2 * len(self._places) + SEGMENT_ROWS
