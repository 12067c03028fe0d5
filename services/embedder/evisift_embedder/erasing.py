"""Takes rows out of a cache folder's files. It needs no encoder, and the caller holds the folder's lock."""

import os
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from evisift_embedder.keys_file import BLANK, Entries, KeysFile, checksum
from evisift_embedder.segments import SEGMENT_ROWS, segment_files


def erase_rows(folder: Path, entries: Entries, unwanted: NDArray[np.bool_]) -> None:
    """The vectors go before their entries, so that after a kill a repeat still finds them."""
    kept = ~unwanted & (entries != BLANK)
    changing = unwanted & (entries != BLANK)
    # A writer of an earlier release may have been killed while it made this.
    (folder / "draft").unlink(missing_ok=True)
    for segment, path in segment_files(folder):
        rows = slice(segment * SEGMENT_ROWS, (segment + 1) * SEGMENT_ROWS)
        # The last segment may hold rows that a killed writer left without entries.
        if changing[rows].any() or rows.stop > len(entries):
            kept[rows] = _keep_only(path, entries[rows], kept[rows])
    sync(folder)

    keys_file = KeysFile(folder)
    for first in (np.unique(np.flatnonzero(~kept & (entries != BLANK)) // SEGMENT_ROWS) * SEGMENT_ROWS).tolist():
        rows = slice(first, first + SEGMENT_ROWS)
        keys_file.write(first, np.where(kept[rows], entries[rows], BLANK))
    os.truncate(keys_file.path, entries.nbytes)
    sync(keys_file.path)


def _keep_only(path: Path, entries: Entries, wanted: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Zeroes all but the wanted rows that pass their checksum, and says which those are. It needs no free space."""
    row_bytes, header_bytes = divmod(path.stat().st_size, SEGMENT_ROWS)
    rows = np.fromfile(path, np.uint8, offset=header_bytes).reshape(SEGMENT_ROWS, row_bytes)
    kept = np.zeros(SEGMENT_ROWS, np.bool_)
    for row in np.flatnonzero(wanted).tolist():
        kept[row] = checksum(entries["key"][row].tobytes(), rows[row].data) == entries["checksum"][row]
    if kept.any():
        with path.open("r+b", buffering=0) as file:
            for row in np.flatnonzero(~kept & rows.any(axis=1)).tolist():
                os.pwrite(file.fileno(), bytes(row_bytes), header_bytes + row * row_bytes)
        sync(path)
    else:
        path.unlink()
    return kept[: len(entries)]


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
