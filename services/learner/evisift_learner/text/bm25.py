"""The BM25 match of records to a question."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from evisift.internal.text.terms import words
from evisift_learner.text.counting import SparseRows
from evisift_learner.text.word_counts import WordCounts

_K1 = 1.2
_B = 0.75


def match_question(records: WordCounts, question: str, criteria: str = "") -> NDArray[np.float32]:
    """The question and the criteria count alike, however much longer the criteria are."""
    asked, wanted = bm25(records, question), bm25(records, criteria)
    best_asked, best_wanted = (each.max(initial=0, where=records.counted) for each in (asked, wanted))
    return asked + wanted * np.float32(best_asked / best_wanted if best_asked and best_wanted else 1)


def bm25(records: WordCounts, query: str, *, titles_only: bool = False) -> NDArray[np.float32]:
    counts = records.title_counts if titles_only else records.counts
    asked = Counter(records.vocabulary[word] for word in words(query) if word in records.vocabulary)
    if not asked:
        return np.zeros(len(records), np.float32)
    found = saturated(counts[:, list(asked)], counts @ np.ones(counts.shape[1], np.float32), records.counted)
    holders = np.bincount(found[np.flatnonzero(records.counted)].indices, minlength=len(asked))
    weights = np.log1p((records.counted.sum() - holders + 0.5) / (holders + 0.5)) * (1 + np.log(list(asked.values())))
    return np.asarray(found @ weights.astype(np.float32), np.float32)


def saturated(counts: SparseRows, lengths: NDArray[np.float32], counted: NDArray[np.bool_]) -> SparseRows:
    """Changes the counts in place, so that a repeated word adds ever less, and less still in a long text."""
    usual = lengths[counted & (lengths > 0)]
    damping = _K1 * (1 - _B + _B * lengths / (usual.mean() if len(usual) else 1))
    counts.data *= (_K1 + 1) / (counts.data + np.repeat(damping, np.diff(counts.indptr)))
    return counts
