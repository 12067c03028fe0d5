"""What a classifier sees of a session."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from evisift_learner import tuning
from evisift_learner.featurising.corpus import Corpus
from evisift_learner.featurising.rows import Floats, Rows, scale_to_length
from evisift_learner.featurising.stack import Stack
from evisift_learner.featurising.tfidf import TfIdf


@dataclass(frozen=True, slots=True, eq=False)
class Features:
    corpus: Corpus
    tfidf: TfIdf
    records: Stack
    # The question, then the criteria, where the session has them.
    query_texts: Sequence[str]
    queries: Rows
    # Relevant studies from outside the pool.
    known: Rows
    # Products of rows are multiplied by this to give the words their share, which saves a scaled copy of them.
    scale: float = 1.0

    def term_parts(self, position: int, weights: Floats) -> list[tuple[str, float]]:
        """What each term of a record adds to a linear model's score."""
        row = self.records[position : position + 1].terms
        parts = row.data * weights[row.indices]
        return [(self.tfidf.term(column), float(part)) for column, part in zip(row.indices, parts, strict=True)]


class Centring:
    """Takes from vectors what all the session's records share, which is most of an encoder's vector."""

    def __init__(self, records: Floats, counted: NDArray[np.bool_], beside_words: bool) -> None:
        """Changes `records` in place. `counted` marks, among the first of them, those that the mean is taken over."""
        self._length = (tuning.VECTOR_SHARE / (1 - tuning.VECTOR_SHARE)) ** 0.5 if beside_words else 1.0
        scale_to_length(records)
        total = records[: len(counted)].sum(axis=0, dtype=np.float64, where=counted[:, None])
        self._mean = (total / max(1, counted.sum())).astype(np.float32)
        self._centre(records)

    def applied_to(self, vectors: Floats) -> Floats:
        vectors = vectors.copy()
        scale_to_length(vectors)
        self._centre(vectors)
        return vectors

    def _centre(self, vectors: Floats) -> None:
        vectors -= self._mean
        scale_to_length(vectors, self._length)
