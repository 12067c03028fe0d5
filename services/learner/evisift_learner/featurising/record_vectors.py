"""The vectors of a session's records, kept up with its texts. Only those that change are fetched again."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from evisift.internal.session.ports.sessions import RecordText
from evisift_learner import tuning
from evisift_learner.featurising.corpus import Corpus
from evisift_learner.featurising.rows import Floats, Rows, scale_to_length
from evisift_learner.featurising.stack import Stack
from evisift_learner.featurising.vectors import VectorFetch

StartFetch = Callable[[Callable[[], Iterable[str]], int], VectorFetch]

_BYTES_PER_KEY = 60


class Placed:
    """Vectors as the classifier takes them. Centred ones lose what all records share, which is most of an encoder's."""

    def __init__(self, vectors: Floats, counted: NDArray[np.bool_], centred: bool, beside_words: bool) -> None:
        """Changes `vectors` in place. `counted` marks, among the first of them, those that the mean is taken over."""
        self._length = (tuning.VECTOR_SHARE / (1 - tuning.VECTOR_SHARE)) ** 0.5 if beside_words else 1.0
        self._mean: Floats | None = None
        if centred:
            scale_to_length(vectors)
            total = vectors[: len(counted)].sum(axis=0, dtype=np.float64, where=counted[:, None])
            self._mean = (total / max(1, counted.sum())).astype(np.float32)
            vectors -= self._mean
            scale_to_length(vectors, self._length)
        self.records = Stack.of(Rows.of_vectors(vectors))

    def like_records(self, vectors: Floats) -> Floats:
        if self._mean is not None and len(vectors):
            vectors = vectors.copy()
            scale_to_length(vectors)
            vectors -= self._mean
            scale_to_length(vectors, self._length)
        return vectors


class RecordVectors:
    def __init__(self, corpus: Corpus, start_fetch: StartFetch, place: Callable[[Floats], Placed]) -> None:
        self._start_fetch, self._place = start_fetch, place
        self._placed: Placed | None = None
        # The texts that have changed since the vectors were placed, by position.
        self._awaited: dict[int, str] = {}
        self._total = corpus.size
        # What the embedder knows the records by.
        self.keys: list[bytes] = []
        self.fetch = start_fetch(corpus.texts, corpus.size)

    @property
    def nbytes(self) -> int:
        if self._placed is None:
            return self.fetch.nbytes
        return self._placed.records.nbytes + _BYTES_PER_KEY * self._total

    @property
    def progress(self) -> tuple[int, int]:
        """Done, and in all."""
        fetch = self.fetch
        return self._total - fetch.total + fetch.done, self._total

    def follow(self, corpus: Corpus, changed: Sequence[RecordText]) -> None:
        self.fetch.stop()
        self._total = corpus.size
        if self._placed is None:
            self.fetch = self._start_fetch(corpus.texts, corpus.size)
        else:
            self._awaited = dict(
                sorted((self._awaited | {each.position: corpus.text_of(each) for each in changed}).items())
            )
            self.fetch = self._start_fetch(self._awaited.values, len(self._awaited))

    def placed(self) -> Placed:
        """Once the fetch is complete."""
        if self._placed is None:
            self._placed, self.keys = self._place(self.fetch.vectors), list(self.fetch.keys)
        elif self._awaited:
            rows = Rows.of_vectors(self._placed.like_records(self.fetch.vectors))
            self._placed.records = self._placed.records.patched(np.array(list(self._awaited)), rows)
            for position, key in zip(self._awaited, self.fetch.keys, strict=True):
                self.keys[position : position + 1] = [key]
            self._awaited = {}
        return self._placed
