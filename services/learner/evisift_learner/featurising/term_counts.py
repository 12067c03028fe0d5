"""Counting words and word pairs.

A term is a key made of its words' numbers, and each occurrence is that key with its row, in 64 bits. So one sort counts
them all, and pairs never exist as strings. That is several times faster than a dictionary, and runs outside the GIL.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from evisift_learner.text.counting import SparseRows

Keys = NDArray[np.int64]

_WORD_BITS, _ROW_BITS = 26, 11
# A word's key is its number. A pair's has the second word's number in the upper half.
PAIRS_FROM = 1 << _WORD_BITS


class TermCounts(NamedTuple):
    """Some texts' counts, by columns, one for each of `keys`, which are in rising order."""

    keys: Keys
    counts: SparseRows

    def holders(self) -> NDArray[np.int32]:
        """How many of the texts have each term."""
        return np.asarray(np.diff(self.counts.indptr))


def count_terms(numbers: NDArray[np.int32], lengths: NDArray[np.intp], fields: Sequence[int]) -> TermCounts:
    """The words' numbers, how many of them each field has, and how many fields each text has.

    0 stands for an unknown word. No pair spans that, or the end of a field.
    """
    assert len(fields) <= 1 << _ROW_BITS
    words = numbers.astype(np.int64)
    singles = words << _ROW_BITS | np.repeat(np.repeat(np.arange(len(fields)), fields), lengths)
    is_word = words > 0
    starts_pair = is_word & np.roll(is_word, -1)
    starts_pair[np.cumsum(lengths)[lengths > 0] - 1] = False
    pairs = (words[1:] << (_WORD_BITS + _ROW_BITS) | singles[:-1])[starts_pair[:-1]]
    found = np.concatenate([singles[is_word], pairs])
    found.sort()
    cell_starts = _run_starts(found)
    cells, counts = found[cell_starts[:-1]], np.diff(cell_starts)
    column_starts = _run_starts(keys := cells >> _ROW_BITS)
    rows = (cells & (1 << _ROW_BITS) - 1).astype(np.int32)
    # Every batch is held until the last is counted, so its size sets the peak of memory.
    counts = counts.astype(np.min_scalar_type(int(counts.max(initial=0))))
    shape = len(fields), len(column_starts) - 1
    return TermCounts(keys[column_starts[:-1]], sparse.csc_array((counts, rows, column_starts.astype(np.int32)), shape))


def tally(batches: Sequence[TermCounts]) -> tuple[Keys, NDArray[np.int32]]:
    """Every term of the batches in rising order, and how many texts have it."""
    seen = np.concatenate([batch.keys << _ROW_BITS | batch.holders() - 1 for batch in batches])
    seen.sort()
    holders = (seen & (1 << _ROW_BITS) - 1).astype(np.int32) + 1
    seen >>= _ROW_BITS
    starts = _run_starts(seen)[:-1]
    return seen[starts], np.add.reduceat(holders, starts, dtype=np.int32)


def _run_starts(rising: Keys) -> NDArray[np.intp]:
    """Where each run of equal values starts, and then their number."""
    is_start = np.ones(len(rising) + 1, bool)
    np.not_equal(rising[1:], rising[:-1], out=is_start[1:-1])
    return np.flatnonzero(is_start)
