"""Counting words and word pairs.

A term is a 64-bit key made of its words' numbers, so pairs are counted by sorting arrays and never exist as strings.
That is several times faster and smaller than a dictionary of pairs, and mostly runs outside the GIL.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evisift.internal.text.terms import SparseRows, count_columns

Keys = NDArray[np.int64]

# A word's key is its number. A pair's has the second word's number in the upper half.
PAIRS_FROM = 1 << 32


class TermCounts(NamedTuple):
    """Some texts' counts, with a column for each of `keys`, which are in rising order."""

    keys: Keys
    counts: SparseRows

    def holders(self) -> NDArray[np.intp]:
        """How many of the texts have each term."""
        return np.bincount(self.counts.indices)


def count_terms(texts: Sequence[NDArray[np.int32]]) -> TermCounts:
    """A text is its words' numbers. 0 is a break that no pair spans, and every text ends with one."""
    words = np.concatenate(texts).astype(np.int64)
    rows = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
    single = np.flatnonzero(words)
    paired = single[words[single + 1] > 0]
    found = np.concatenate([words[single], words[paired + 1] << 32 | words[paired]])
    keys, columns = np.unique(found, return_inverse=True)
    counts = count_columns(np.concatenate([rows[single], rows[paired]]), columns, (len(texts), len(keys)))
    # Every batch is held until the last is counted, so its size sets the peak of memory.
    counts.data = counts.data.astype(np.min_scalar_type(int(counts.data.max(initial=0))))
    return TermCounts(keys, counts)


def tally(batches: Sequence[TermCounts]) -> tuple[Keys, NDArray[np.int32]]:
    """Every term of the batches in rising order, and how many texts have it."""
    seen = np.concatenate([batch.keys for batch in batches])
    seen.sort()
    keys = np.concatenate([seen[:1], seen[1:][seen[1:] != seen[:-1]]])
    del seen
    holders = np.zeros(len(keys), np.int32)
    for batch in batches:
        holders[np.searchsorted(keys, batch.keys)] += batch.holders()
    return keys, holders
