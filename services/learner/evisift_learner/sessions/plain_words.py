"""The features of the preset `words`, whatever a session's own are, for the stop's replay."""

import threading
from collections.abc import Sequence
from dataclasses import replace

from evisift_learner.featurising.corpus import Corpus
from evisift_learner.featurising.features import Features
from evisift_learner.featurising.tfidf import TfIdf


class PlainWords:
    """For one version of the texts. They are made when first asked for, by any thread."""

    def __init__(self, corpus: Corpus, tfidf: TfIdf, queries: Sequence[str], known: Sequence[str]) -> None:
        self._corpus, self._queries, self._known = replace(corpus, normalize=False), queries, known
        self._tfidf = None if corpus.normalize else tfidf
        self._features: Features | None = None
        self._lock = threading.Lock()
        self.nbytes = 0

    def features(self) -> Features:
        with self._lock:
            if self._tfidf is None:
                self._tfidf = TfIdf(self._corpus)
                self.nbytes = self._tfidf.nbytes
            if self._features is None:
                tfidf, queries = self._tfidf, self._queries
                self._features = Features(
                    self._corpus, tfidf, tfidf.records, queries, tfidf.project(queries), tfidf.project(self._known)
                )
            return self._features
