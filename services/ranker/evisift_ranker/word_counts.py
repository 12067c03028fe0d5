"""How often each word occurs in each record: all that the ranker keeps of a session's text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np
from scipy import sparse

from evisift.internal.ports.sessions import RecordText
from evisift.internal.terms import SparseRows, Vocabulary, count_words

_BYTES_PER_WORD = 120


@dataclass(frozen=True, slots=True)
class WordCounts:
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    # One row a position, one column a word of the vocabulary.
    counts: SparseRows = field(default_factory=lambda: sparse.csr_array((0, 0), dtype=np.float32))

    def __len__(self) -> int:
        return int(self.counts.shape[0])

    @property
    def nbytes(self) -> int:
        return int(self.counts.data.nbytes + self.counts.indices.nbytes) + _BYTES_PER_WORD * len(self.vocabulary)

    def updated(self, texts: Iterable[RecordText]) -> "WordCounts":
        """A copy with these records added or replaced. Others may still be reading the original."""
        vocabulary, positions = Vocabulary(self.vocabulary), []

        def noting_positions() -> Iterator[str]:
            for text in texts:
                positions.append(text.position)
                yield " ".join((text.title, text.title, text.abstract, *text.keywords))

        fresh = count_words(noting_positions(), vocabulary)
        if not positions:
            return self
        if not len(self):
            return WordCounts(vocabulary, fresh)
        old = self.counts
        widened = sparse.csr_array((old.data, old.indices, old.indptr), (len(self), len(vocabulary)))
        counts = sparse.vstack([widened, fresh], format="csr")
        if positions[0] < len(self):
            rows = np.arange(max(len(self), positions[-1] + 1))
            rows[positions] = np.arange(len(self), counts.shape[0])
            counts = counts[rows]
        return WordCounts(vocabulary, counts)
