"""Takes rows out of a cache folder's files. It needs no encoder, and the caller holds the folder's lock."""

import os
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from evisift_embedder.keys_file import BLANK, Entries, KeysFile, checksum
from evisift_embedder.segments import DRAFT, SEGMENT_ROWS, segment_files, sync

_MOST_DIMENSIONS = 16_384


def erase_rows(folder: Path, entries: Entries, unwanted: NDArray[np.bool_]) -> None:
    """Also erases what a killed writer left, which no entry describes.

    The vectors go before their entries, so that after a kill their keys still lead to those that remain.
    """
    (folder / DRAFT).unlink(missing_ok=True)
    kept = ~unwanted & (entries != BLANK)
    for segment, path in segment_files(folder):
        rows = slice(segment * SEGMENT_ROWS, (segment + 1) * SEGMENT_ROWS)
        if not kept[rows].any():
            path.unlink()
        elif unwanted[rows].any() or rows.stop > len(entries):
            _overwrite_with_zeros(path, entries[rows], unwanted[rows], kept[rows])
    sync(folder)

    keys_file = KeysFile(folder)
    for first in (np.unique(np.flatnonzero(unwanted) // SEGMENT_ROWS) * SEGMENT_ROWS).tolist():
        rows = slice(first, first + SEGMENT_ROWS)
        keys_file.write(first, np.where(unwanted[rows], BLANK, entries[rows]))
    os.truncate(keys_file.path, entries.nbytes)
    sync(keys_file.path)


def _overwrite_with_zeros(path: Path, entries: Entries, unwanted: NDArray[np.bool_], kept: NDArray[np.bool_]) -> None:
    """In place, so that it needs no free space."""
    if (layout := _layout(path, entries, np.flatnonzero(kept)[[0, -1]].tolist())) is None:
        # Too damaged to tell where a row lies. Its other vectors will be computed again.
        path.unlink()
        return
    header_bytes, row_bytes = layout
    unwanted_runs = np.flatnonzero(np.diff(unwanted, prepend=False, append=False)).reshape(-1, 2)
    with path.open("r+b") as file:
        for first, stop in unwanted_runs.tolist():
            file.seek(header_bytes + first * row_bytes)
            file.write(bytes((stop - first) * row_bytes))
        end_of_rows = file.seek(header_bytes + len(entries) * row_bytes)
        file.write(bytes(max(0, path.stat().st_size - end_of_rows)))
    sync(path)


def _layout(path: Path, entries: Entries, sample_rows: list[int]) -> tuple[int, int] | None:
    """The bytes of the header and of a row. A journal does not state them, so a row's checksum must confirm a guess."""
    size = path.stat().st_size
    if path.suffix == ".faiss":
        guesses = [(size % SEGMENT_ROWS, size // SEGMENT_ROWS)]
    else:
        # The first is right, unless a killed writer left more rows than entries.
        guesses = [(0, 4 * dimensions) for dimensions in range(min(size // len(entries) // 4, _MOST_DIMENSIONS), 0, -1)]
    samples = [(row, entries["key"][row].tobytes(), int(entries["checksum"][row])) for row in sample_rows]
    with path.open("rb") as file:
        for header_bytes, row_bytes in guesses:
            for row, key, expected in samples:
                if checksum(key, os.pread(file.fileno(), row_bytes, header_bytes + row * row_bytes)) == expected:
                    return header_bytes, row_bytes
    return None
