"""Latent semantic indexing: the TF-IDF of single words, reduced to 100 dimensions."""

from collections.abc import Sequence

import numpy as np

from evisift.internal.text import terms
from evisift_learner.featurising.corpus import Corpus
from evisift_learner.featurising.rows import Floats, scale_to_length
from evisift_learner.representations.base import Projection
from evisift_learner.settings import LearnerSettings
from evisift_learner.text import counting

DIMENSIONS = 100


def build(corpus: Corpus, settings: LearnerSettings) -> Projection:
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.utils.extmath import randomized_svd

    vocabulary = counting.Vocabulary()
    counts = counting.count_words(corpus.texts(), vocabulary)
    if not vocabulary:
        return Projection(np.zeros((corpus.size, 1), np.float32), lambda texts: np.zeros((len(texts), 1), np.float32))
    weighting = TfidfTransformer().fit(counts)
    tfidf = weighting.transform(counts)
    _, _, topics = randomized_svd(tfidf, min(DIMENSIONS, *tfidf.shape), n_iter=5, random_state=0)

    def project(texts: Sequence[str]) -> Floats:
        rows = np.zeros((len(texts), len(vocabulary)), np.float32)
        for row, text in zip(rows, texts, strict=True):
            np.add.at(row, [vocabulary[word] for word in terms.words(text) if word in vocabulary], 1)
        rows *= weighting.idf_
        scale_to_length(rows)
        vectors: Floats = rows @ topics.T
        return vectors

    return Projection(np.ascontiguousarray(tfidf @ topics.T, np.float32), project, topics.nbytes)
