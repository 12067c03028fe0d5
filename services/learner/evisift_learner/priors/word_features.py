"""A record as the words prior sees it: the TF-IDF of all its words, and which words are in its title."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from evisift_learner.text.counting import SparseRows
from evisift_learner.text.word_counts import WordCounts

# No word holds a colon, so these names are free.
TITLE_PREFIX = "title:"
_TITLE_VALUE = 1 / 6
# Under 1, a short record keeps a shorter row.
_LENGTH_POWER = 0.6
_BLOCK_RECORDS = 5000


class WordFeatures:
    """The first columns are the vocabulary's words, and as many again are the same words in a title."""

    def __init__(self, records: WordCounts) -> None:
        self._records = records
        self.width = 2 * len(records.vocabulary)
        # How many records have each word.
        self.holders = np.zeros(len(records.vocabulary), np.int64)
        for block in self.blocks():
            self.holders += np.bincount(
                records.counts[block][np.flatnonzero(records.counted[block])].indices, minlength=len(self.holders)
            )
        self._idf = (1 + np.log((1 + records.counted.sum()) / (1 + self.holders))).astype(np.float32)
        # Summed as doubles, so that the order in which words were numbered cannot show in a score.
        lengths = np.concatenate(
            [np.sqrt(self._weighted(block).astype(float).power(2).sum(axis=1)) for block in self.blocks()]
        )
        usual = np.median(lengths[records.counted]) if records.counted.any() else 1.0
        lengths[lengths == 0] = 1
        self._scales = lengths**-_LENGTH_POWER * usual ** (_LENGTH_POWER - 1)

    def blocks(self) -> Iterator[slice]:
        """All positions, a few at a time, so that the features of a large session are never held whole."""
        return (slice(first, first + _BLOCK_RECORDS) for first in range(0, len(self._records), _BLOCK_RECORDS))

    def rows(self, positions: slice | NDArray[np.intp]) -> SparseRows:
        words = self._weighted(positions)
        words.data *= np.repeat(self._scales[positions], np.diff(words.indptr))
        titles = self._records.title_counts[positions].sign() * np.float32(_TITLE_VALUE)
        return sparse.hstack([words, titles], format="csr")

    def names(self) -> list[str]:
        return [*self._records.vocabulary, *(TITLE_PREFIX + word for word in self._records.vocabulary)]

    def column(self, name: str) -> int | None:
        word = name.removeprefix(TITLE_PREFIX)
        column = self._records.vocabulary.get(word)
        return column if column is None or word == name else column + len(self._records.vocabulary)

    def _weighted(self, positions: slice | NDArray[np.intp]) -> SparseRows:
        counts = self._records.counts[positions]
        values = (1 + np.log(counts.data)) * self._idf[counts.indices]
        return sparse.csr_array((values, counts.indices, counts.indptr), counts.shape)
