"""Keeps the whole cache within one size, by erasing the segments that were used least recently."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import numpy as np

from evisift_embedder.erasing import erase_rows
from evisift_embedder.keys_file import KeysFile
from evisift_embedder.segments import SEGMENT_ROWS, segment_files

# Measuring visits every file, so it waits until this share of the limit has been added.
_SHARE_BETWEEN_CHECKS = 0.01


class SizeLimit:
    def __init__(self, root: Path, most_bytes: int) -> None:
        self._root = root
        self._most_bytes = most_bytes
        self._bytes_until_check = 0.0

    def note_added(self, added_bytes: int) -> None:
        # No lock: a race between threads only moves a check a little.
        self._bytes_until_check -= added_bytes
        if self._bytes_until_check > 0:
            return
        self._bytes_until_check = _SHARE_BETWEEN_CHECKS * self._most_bytes
        for folder, numbers in self._excess().items():
            with (keys_file := KeysFile(folder)).sole_writer():
                entries = keys_file.read()
                erase_rows(folder, entries, np.isin(np.arange(len(entries)) // SEGMENT_ROWS, numbers))

    def _excess(self) -> dict[Path, list[int]]:
        """The numbers of the segments that do not fit, by folder."""
        segments = []
        for folder in self._root.glob("*/*/"):
            for number, path in segment_files(folder):
                # Another writer may have erased it just now.
                with suppress(FileNotFoundError):
                    status = path.stat()
                    segments.append((status.st_mtime, number, folder, 512 * status.st_blocks))
        excess, total_bytes = defaultdict(list), 0
        for _, number, folder, disk_bytes in sorted(segments, reverse=True):
            total_bytes += disk_bytes
            if total_bytes > self._most_bytes:
                excess[folder].append(number)
        return excess
