"""Holds all the cache folders together to one size, by erasing the segments that were used least recently."""

import threading
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from evisift_embedder.erasing import erase_rows
from evisift_embedder.keys_file import KeysFile
from evisift_embedder.segments import SEGMENT_ROWS, segment_files

# Measuring visits every file, so it waits until this share of the limit has been added.
_SHARE_BETWEEN_CHECKS = 0.01


class _Segment(NamedTuple):
    used_at: float
    number: int
    folder: Path
    disk_bytes: int


class SizeLimit:
    def __init__(self, root: Path, most_bytes: int) -> None:
        self._root = root
        self._most_bytes = most_bytes
        self._bytes_until_check = 0.0
        self._lock = threading.Lock()

    def note_added(self, added_bytes: int) -> None:
        with self._lock:
            self._bytes_until_check -= added_bytes
            if self._bytes_until_check > 0:
                return
            self._bytes_until_check = _SHARE_BETWEEN_CHECKS * self._most_bytes
        for folder, numbers in self._excess().items():
            keys_file = KeysFile(folder)
            with keys_file.sole_writer():
                entries = keys_file.read()
                erase_rows(folder, entries, np.isin(np.arange(len(entries)) // SEGMENT_ROWS, numbers))

    def _excess(self) -> dict[Path, list[int]]:
        """The numbers of the segments that do not fit, by folder."""
        excess, total_bytes = defaultdict(list), 0
        for segment in sorted(self._segments(), reverse=True):
            total_bytes += segment.disk_bytes
            if total_bytes > self._most_bytes:
                excess[segment.folder].append(segment.number)
        return excess

    def _segments(self) -> list[_Segment]:
        segments = []
        for folder in self._root.glob("*/*/"):
            for number, path in segment_files(folder):
                # Another writer may have sealed or erased it just now.
                with suppress(FileNotFoundError):
                    status = path.stat()
                    segments.append(_Segment(status.st_mtime, number, folder, 512 * status.st_blocks))
        return segments
