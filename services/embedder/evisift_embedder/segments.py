"""Numbered rows of vectors on disk, in FAISS indexes of a fixed size.

FAISS cannot append to a file, so a segment grows as a journal of raw rows, and becomes an index once it is full.
Neither is held in memory. Nothing here is trusted: the cache checks every row that it is given.
"""

import os
from contextlib import suppress
from pathlib import Path

import faiss
import numpy as np
from numpy.typing import NDArray

SEGMENT_ROWS = 4096
DRAFT = "draft"


def write_at(path: Path, offset: int, content: bytes) -> None:
    """Writing at an offset, not at the end, covers whatever a killed writer left."""
    with open(os.open(path, os.O_WRONLY | os.O_CREAT, 0o666), "wb") as file:
        file.seek(offset)
        file.write(content)


def replace_whole(path: Path, content: bytes, draft: Path) -> None:
    try:
        draft.write_bytes(content)
        sync(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def segment_files(folder: Path) -> list[tuple[int, Path]]:
    """(number, file). After a kill, one segment may have both a journal and an index."""
    files = [*folder.glob("*.journal"), *folder.glob("*.faiss")]
    return [(int(path.stem), path) for path in files if path.stem.isdecimal()]


class Segments:
    """Readers need no lock. Writers must hold one."""

    def __init__(self, folder: Path, dimensions: int) -> None:
        self._folder = folder
        self._dimensions = dimensions
        self._row_bytes = 4 * dimensions

    def read(self, rows: NDArray[np.int64]) -> NDArray[np.float32]:
        """A row that cannot be read comes back as zeros."""
        vectors = np.zeros((len(rows), self._dimensions), np.float32)
        segments, offsets = np.divmod(rows, SEGMENT_ROWS)
        for segment in np.unique(segments):
            inside, path = segments == segment, self._journal(segment)
            try:
                vectors[inside] = self._read_journal(path, offsets[inside])
            except OSError:
                path = path.with_suffix(".faiss")
                vectors[inside] = self._read_index(path, offsets[inside])
            # Eviction goes by this time.
            with suppress(OSError):
                os.utime(path)
        return vectors

    def write(self, first_row: int, vectors: NDArray[np.float32]) -> None:
        journal = self._journal(first_row // SEGMENT_ROWS)
        if first_row % SEGMENT_ROWS and not journal.exists() and journal.with_suffix(".faiss").exists():
            # After damage a sealed segment may be written to again. Its journal then needs the earlier rows.
            earlier = np.arange(first_row - first_row % SEGMENT_ROWS, first_row)
            first_row, vectors = int(earlier[0]), np.concatenate([self.read(earlier), vectors])
        while len(vectors):
            segment, offset = divmod(first_row, SEGMENT_ROWS)
            fitting, vectors = np.split(vectors, [SEGMENT_ROWS - offset])
            write_at(self._journal(segment), offset * self._row_bytes, fitting.astype("<f4").tobytes())
            first_row += len(fitting)

    def seal(self, row_count: int) -> None:
        """Turn the journals that are full into indexes."""
        for segment in range(row_count // SEGMENT_ROWS):
            if (journal := self._journal(segment)).exists():
                index = faiss.IndexFlatIP(self._dimensions)
                index.add(self._read_journal(journal, np.arange(SEGMENT_ROWS)))
                # FAISS's own write is neither atomic nor synced.
                content = faiss.serialize_index(index).tobytes()
                replace_whole(journal.with_suffix(".faiss"), content, self._folder / DRAFT)
                journal.unlink()

    def _journal(self, segment: int) -> Path:
        return self._folder / f"{segment:06}.journal"

    def _read_journal(self, path: Path, offsets: NDArray[np.int64]) -> NDArray[np.float32]:
        size = self._row_bytes
        with path.open("rb", buffering=0) as file:
            rows = [os.pread(file.fileno(), size, offset * size).ljust(size, b"\0") for offset in offsets.tolist()]
        return np.frombuffer(b"".join(rows), "<f4").reshape(len(rows), self._dimensions)

    def _read_index(self, path: Path, offsets: NDArray[np.int64]) -> NDArray[np.float32]:
        vectors = np.zeros((len(offsets), self._dimensions), np.float32)
        try:
            index = faiss.read_index(str(path), faiss.IO_FLAG_MMAP_IFC)
        except (RuntimeError, MemoryError):
            return vectors
        if isinstance(index, faiss.IndexFlat) and (index.d, index.ntotal) == (self._dimensions, SEGMENT_ROWS):
            # A view, because `reconstruct_batch` would start OpenMP threads from every thread that serves a call.
            stored = faiss.rev_swig_ptr(index.get_xb(), SEGMENT_ROWS * self._dimensions)
            vectors[:] = stored.reshape(SEGMENT_ROWS, self._dimensions)[offsets]
        return vectors
