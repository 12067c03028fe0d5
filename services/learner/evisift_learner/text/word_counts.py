"""How often each word occurs in each record."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from evisift.internal.session.ports.sessions import RecordText
from evisift_learner.text.counting import Numberer, SparseRows, Vocabulary, count_words

_TITLE_REPEATS = 3
_BATCH_RECORDS = 1000
_BYTES_PER_WORD = 120


def _no_rows() -> SparseRows:
    return sparse.csr_array((0, 0), dtype=np.float32)


@dataclass(frozen=True, slots=True)
class WordCounts:
    """One row a record, and one column a word of the vocabulary."""

    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    # Of title, abstract and keywords, the title counting several times.
    counts: SparseRows = field(default_factory=_no_rows)
    title_counts: SparseRows = field(default_factory=_no_rows)
    has_abstract: NDArray[np.bool_] = field(default_factory=lambda: np.zeros(0, bool))
    # The rows that statistics are taken over. A removed record is blank, and is never among them.
    counted: NDArray[np.bool_] = field(default_factory=lambda: np.zeros(0, bool))

    def __len__(self) -> int:
        return len(self.has_abstract)

    @property
    def has_words(self) -> NDArray[np.bool_]:
        return np.asarray(np.diff(self.counts.indptr) > 0)

    @property
    def nbytes(self) -> int:
        cells = sum(int(rows.data.nbytes + rows.indices.nbytes) for rows in (self.counts, self.title_counts))
        return cells + _BYTES_PER_WORD * len(self.vocabulary)

    def extended(self, texts: Iterable[RecordText], *, counted: bool = True) -> "WordCounts":
        """A copy with these records below the others."""
        vocabulary, remaining = Vocabulary(self.vocabulary), iter(texts)
        number = Numberer(vocabulary.__getitem__)
        counts, titles, has_abstract = [self.counts], [self.title_counts], [self.has_abstract]
        while batch := list(islice(remaining, _BATCH_RECORDS)):
            rest = count_words((" ".join([text.abstract, *text.keywords]) for text in batch), vocabulary, number)
            titles.append(count_words((text.title for text in batch), vocabulary, number))
            counts.append(_widened(rest, len(vocabulary)) + np.float32(_TITLE_REPEATS) * titles[-1])
            has_abstract.append(np.array([bool(text.abstract.strip()) for text in batch]))
        stacked = [
            sparse.vstack([_widened(each, len(vocabulary)) for each in blocks], format="csr")
            for blocks in (counts, titles)
        ]
        with_words = np.diff(stacked[0].indptr)[len(self) :] > 0
        return WordCounts(
            vocabulary,
            stacked[0],
            stacked[1],
            np.concatenate(has_abstract),
            np.concatenate([self.counted, with_words & counted]),
        )


def _widened(rows: SparseRows, width: int) -> SparseRows:
    return sparse.csr_array((rows.data, rows.indices, rows.indptr), (rows.shape[0], width))
