"""The mean of skip-gram word vectors, from the operator's file or trained on the session's records."""

from collections.abc import Iterator

import numpy as np

from evisift.internal.text import terms
from evisift_learner.featurising.corpus import Corpus
from evisift_learner.representations.base import Projection
from evisift_learner.representations.word_vectors import WordVectors, load_once, read_text
from evisift_learner.settings import LearnerSettings

DIMENSIONS = 300
_FEWEST_OCCURRENCES = 2


def build(corpus: Corpus, settings: LearnerSettings) -> Projection:
    if settings.word2vec_file:
        return load_once(str(settings.word2vec_file), _read).projection(corpus, shared=True)
    return _train(corpus).projection(corpus, shared=False)


def _read(path: str) -> WordVectors:
    if not path.endswith((".bin", ".bin.gz")):
        return read_text(path)
    from gensim.models import KeyedVectors

    table = KeyedVectors.load_word2vec_format(path, binary=True, unicode_errors="replace")
    return WordVectors(table.index_to_key, table.vectors)


class _Sentences:
    """Held in memory, because gensim reads them on a thread where an error of the store would hang the training."""

    def __init__(self, corpus: Corpus) -> None:
        self._texts = list(corpus.texts())
        self._dropped = corpus.dropped

    def __iter__(self) -> Iterator[list[str]]:
        return (terms.words(text) for text in self._texts if not self._dropped.is_set())


def _train(corpus: Corpus) -> WordVectors:
    from gensim.models import Word2Vec

    sentences = _Sentences(corpus)
    # More workers than one would make the vectors differ from run to run.
    model = Word2Vec(vector_size=DIMENSIONS, sg=1, min_count=_FEWEST_OCCURRENCES, workers=1, seed=0)
    model.build_vocab(sentences)
    if not len(model.wv):
        return WordVectors([""], np.zeros((1, DIMENSIONS), np.float32))
    model.train(sentences, total_examples=model.corpus_count, epochs=model.epochs)
    return WordVectors(model.wv.index_to_key, model.wv.vectors)
