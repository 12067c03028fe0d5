"""BM25 with relevance feedback: Robertson and Spärck Jones's word weights, and a question widened by the best words."""

import numpy as np

from evisift.internal.text import terms
from evisift_learner.classifiers.base import Fitted, Labels
from evisift_learner.featurising.features import Features
from evisift_learner.featurising.rows import sparse_bytes
from evisift_learner.text import counting
from evisift_learner.text.bm25 import saturated

ADDED_WORDS = 20


class Bm25Feedback:
    def __init__(self, features: Features) -> None:
        vocabulary = counting.Vocabulary()
        counts = counting.count_words(features.corpus.texts(), vocabulary)
        self._saturated = saturated(counts, counts.sum(axis=1), np.ones(counts.shape[0], bool))
        self._words = list(vocabulary)
        self._holders = np.bincount(counts.indices, minlength=len(vocabulary))
        question = terms.words(" ".join(features.query_texts[:1]))
        self._asked = np.array([vocabulary[word] for word in question if word in vocabulary], np.intp)
        self.nbytes = sparse_bytes(counts)

    def fit(self, labels: Labels, seed: int) -> Fitted | None:
        total, relevant = self._saturated.shape[0], len(labels.included)
        relevant_holders = np.bincount(self._saturated[labels.included].indices, minlength=len(self._words))
        other_holders = self._holders - relevant_holders
        odds_if_relevant = (relevant_holders + 0.5) / (relevant - relevant_holders + 0.5)
        odds_otherwise = (other_holders + 0.5) / (total - relevant - other_holders + 0.5)
        evidence = np.log(odds_if_relevant / odds_otherwise).clip(min=0)

        # A word that no other record has would find nothing.
        offers = relevant_holders * evidence * (other_holders > 0)
        offers[self._asked] = 0
        added = np.argsort(-offers, kind="stable")[:ADDED_WORDS]
        chosen = np.concatenate([self._asked, added[offers[added] > 0]])
        if not len(chosen):
            return None
        weights = np.zeros(len(self._words), np.float32)
        weights[chosen] = evidence[chosen]

        def term_parts(position: int) -> list[tuple[str, float]]:
            row = self._saturated[position : position + 1]
            parts = zip(row.indices, row.data * weights[row.indices], strict=True)
            return [(self._words[column], float(part)) for column, part in parts]

        return Fitted(lambda: self._saturated @ weights, term_parts)
