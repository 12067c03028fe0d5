"""Tables of word vectors, their files, and a text's vector as the mean of its words'."""

import gzip
import threading
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np
from cachetools import cached

from evisift.internal.runtime.errors import PreconditionError
from evisift_learner.featurising.corpus import Corpus
from evisift_learner.featurising.rows import Floats
from evisift_learner.representations.base import Projection
from evisift_learner.text import counting


class WordVectors:
    def __init__(self, words: Sequence[str], vectors: Floats) -> None:
        if not 0 < len(words) == len(vectors) or not vectors.shape[1] or not np.isfinite(vectors).all():
            raise ValueError("it does not hold one vector of finite numbers for each word")
        self.vectors = vectors
        # Tables list the commonest words first, so the first spelling stands for a word that has no plain one.
        self._rows = {word: row for row, word in enumerate(words)}
        for row, word in enumerate(words):
            self._rows.setdefault(word.lower(), row)

    def average(self, texts: Iterable[str]) -> Floats:
        """Words that are not in the table are left out, and a text with no other gets zeros."""
        vocabulary = counting.Vocabulary()
        counts = counting.count_words(texts, vocabulary)
        rows = np.array([self._rows.get(word, -1) for word in vocabulary], np.intp)
        counts = counts[:, np.flatnonzero(rows >= 0)]
        means: Floats = counts @ self.vectors[rows[rows >= 0]] / np.maximum(counts.sum(axis=1), 1)[:, None]
        return means

    def projection(self, corpus: Corpus, *, shared: bool) -> Projection:
        return Projection(self.average(corpus.texts()), self.average, 0 if shared else self.vectors.nbytes)


@cached({}, condition=threading.Condition())
def load_once(source: str, read: Callable[[str], WordVectors]) -> WordVectors:
    """A pretrained table, which all sessions share."""
    try:
        return read(source)
    # Decompressors, parsers and the hub's client each have errors of their own.
    except Exception as error:
        raise PreconditionError(f"Cannot read word vectors from {source}: {error}") from error


def read_text(path: str) -> WordVectors:
    """Lines of a word and its numbers, after word2vec's header line or none. A word may hold spaces."""
    words: list[str] = []
    vectors: list[Floats] = []
    dimensions = 0
    with (gzip.open if Path(path).suffix == ".gz" else open)(path, "rt", encoding="utf-8", errors="replace") as lines:
        for number, line in enumerate(lines, 1):
            if not (line := line.rstrip()):
                continue
            if not dimensions:
                fields = line.split(" ")
                is_header = len(fields) == 2 and all(field.isdigit() for field in fields)
                dimensions = int(fields[1]) if is_header else len(fields) - 1
                if is_header:
                    continue
            word, *numbers = line.rsplit(" ", dimensions)
            if not numbers or len(numbers) != dimensions:
                raise ValueError(f"line {number} is not a word and {dimensions or 'its'} numbers")
            words.append(word)
            vectors.append(np.array(numbers, np.float32))
    return WordVectors(words, np.array(vectors))
