"""Numbered rows of vectors on disk, in FAISS flat indexes of a fixed size.

A flat index is a header followed by raw rows, so rows are read and written in place, and none is held in memory.
The files are sparse: a row takes no disk until it is written. The cache checks every row that it reads from here.
"""

import os
from contextlib import suppress
from pathlib import Path

import faiss
import numpy as np
from numpy.typing import NDArray

SEGMENT_ROWS = 4096


def write_at(path: Path, offset: int, content: bytes) -> None:
    """Writing at an offset, rather than appending, overwrites whatever a killed writer left."""
    with open(os.open(path, os.O_WRONLY | os.O_CREAT, 0o666), "wb") as file:
        file.seek(offset)
        file.write(content)


def segment_files(folder: Path) -> list[tuple[int, Path]]:
    """(number, file). A journal is an earlier release's unfinished segment: its rows, with no header."""
    files = [*folder.glob("*.journal"), *folder.glob("*.faiss")]
    return [(int(path.stem), path) for path in files if path.stem.isdecimal()]


class Segments:
    """Readers need no lock. Writers must hold the folder's."""

    def __init__(self, folder: Path, dimensions: int) -> None:
        self._folder = folder
        self._row_bytes = 4 * dimensions
        index = faiss.IndexFlatIP(dimensions)
        index.add(np.zeros((SEGMENT_ROWS, dimensions), np.float32))
        self._header = faiss.serialize_index(index)[: -SEGMENT_ROWS * self._row_bytes].tobytes()

    def read(self, rows: NDArray[np.int64]) -> NDArray[np.float32]:
        """A row that cannot be read comes back as zeros."""
        content = np.zeros((len(rows), self._row_bytes), np.uint8)
        segments, offsets = np.divmod(rows, SEGMENT_ROWS)
        for segment in np.unique(segments):
            with suppress(OSError), self._path(segment).open("rb", buffering=0) as file:
                for index in np.flatnonzero(segments == segment):
                    os.preadv(file.fileno(), [content[index].data], self._start_of(offsets[index]))
                # Eviction goes by this time.
                os.utime(file.fileno())
        return content.view("<f4")

    def write(self, first_row: int, content: bytes) -> None:
        while content:
            segment, offset = divmod(first_row, SEGMENT_ROWS)
            path, room = self._path(segment), (SEGMENT_ROWS - offset) * self._row_bytes
            # Setting the header and size every time both creates the file and repairs it.
            write_at(path, 0, self._header)
            os.truncate(path, self._start_of(SEGMENT_ROWS))
            write_at(path, self._start_of(offset), content[:room])
            first_row, content = (segment + 1) * SEGMENT_ROWS, content[room:]

    def _path(self, segment: int) -> Path:
        return self._folder / f"{segment:06}.faiss"

    def _start_of(self, offset: int) -> int:
        return len(self._header) + offset * self._row_bytes
