"""What a classifier sees of a session."""

from collections.abc import Sequence
from dataclasses import dataclass

from evisift_learner.featurising.corpus import Corpus
from evisift_learner.featurising.rows import Floats, Rows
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
