"""Keeps a session's features up with its question and with the vectors as they arrive."""

import threading
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from evisift.internal.runtime.errors import PreconditionError
from evisift.internal.session.ports.embedder import Embedder, Job
from evisift.internal.session.ports.learner import VectorProgress
from evisift_learner import tuning
from evisift_learner.featurising.borrowing import Borrowing
from evisift_learner.featurising.corpus import Corpus
from evisift_learner.featurising.features import Centring, Features
from evisift_learner.featurising.heap import release_freed_memory
from evisift_learner.featurising.rows import Floats, Rows, sparse_bytes
from evisift_learner.featurising.tfidf import TfIdf
from evisift_learner.featurising.vectors import VectorFetch
from evisift_learner.representations import representation_named
from evisift_learner.representations.base import Projection
from evisift_learner.representations.recent import build_or_reuse
from evisift_learner.settings import LearnerSettings

_PROGRESS_SECONDS = 0.1


@dataclass(frozen=True, slots=True)
class FeatureOptions:
    """What a learner makes features with."""

    embedder: Embedder | None
    settings: LearnerSettings
    wait_for_vectors: bool
    on_progress: Callable[[int, int], None] | None


class Featuriser:
    """For one version of the texts and one representation. One thread updates it, and any may read its progress."""

    def __init__(self, options: FeatureOptions, corpus: Corpus, tenant: str, name: str, centred: bool) -> None:
        self._options, self._name = options, name
        self._representation = representation_named(name)
        self._centred = centred
        self._centring: Centring | None = None
        self._borrowing: Borrowing | None = None
        self._projection: Projection | None = None
        self._problem = ""
        self._queries: tuple[Sequence[str], Sequence[str]] | None = None
        self._query_fetch: VectorFetch | None = None
        self.corpus = corpus
        self.job = Job(tenant, corpus.session, self._representation.encoder)
        self.features: Features | None = None
        self.has_vectors = False
        self.tfidf = TfIdf(corpus)
        self._plain_tfidf = None if corpus.normalize else self.tfidf
        self._plain_lock = threading.Lock()
        release_freed_memory()
        if build := self._representation.build:
            try:
                reuse = options.wait_for_vectors
                self._projection = (
                    build_or_reuse(build, corpus, options.settings) if reuse else build(corpus, options.settings)
                )
            except PreconditionError as error:
                self._problem = str(error)
        self._record_fetch = self._fetch(corpus.texts, corpus.size)

    @property
    def nbytes(self) -> int:
        projected = self._projection.records.nbytes + self._projection.model_bytes if self._projection else 0
        words = sum(tfidf.nbytes for tfidf in {self.tfidf, self._plain_tfidf} if tfidf)
        words += sparse_bytes(self._borrowing.records.terms) if self._borrowing else 0
        return words + projected + (self._record_fetch.nbytes if self._record_fetch else 0)

    @property
    def keys(self) -> Sequence[bytes]:
        """What the embedder knows the records by, if their vectors are an encoder's."""
        return self._record_fetch.keys if self._record_fetch else ()

    @property
    def vectors_arrived(self) -> bool:
        """Whether an update would now put them to use."""
        return not self.has_vectors and bool(self._fetches) and all(fetch.complete for fetch in self._fetches)

    @property
    def vectors_failed(self) -> bool:
        return any(fetch.failed for fetch in self._fetches)

    @property
    def retry_due(self) -> bool:
        return any(fetch.retry_due for fetch in self._fetches)

    def progress(self, in_use: bool) -> VectorProgress | None:
        if self._record_fetch:
            problem = next((fetch.problem for fetch in self._fetches if fetch.problem), "")
            return VectorProgress(self.job.encoder, self._record_fetch.done, self.corpus.size, in_use, problem)
        return VectorProgress(self._name, 0, self.corpus.size, False, self._problem) if self._problem else None

    def update(self, queries: Sequence[str], known: Sequence[str], patience: float) -> None:
        """`features` becomes a new object only if they change. Vectors on their way get `patience` seconds."""
        asked_anew = (queries, known) != self._queries
        prepared = [self.corpus.prepare(query) for query in (*queries, *known)]
        if asked_anew:
            if self._query_fetch:
                self._query_fetch.stop()
            self._query_fetch = self._fetch(lambda: prepared, len(prepared)) if prepared else None
            self._queries, self.has_vectors = None, False
        if not self.has_vectors:
            self._await_vectors(patience if asked_anew else 0)
        if asked_anew or self.vectors_arrived:
            vectors = self._vectors(prepared)
            self.features = self._assemble(prepared, len(queries), vectors)
            self._queries, self.has_vectors = (queries, known), vectors is not None

    def plain_words(self, queries: Sequence[str], known: Sequence[str]) -> Features:
        """The features of the preset `words`, whatever the session's own are. Any thread may ask."""
        corpus = replace(self.corpus, normalize=False)
        with self._plain_lock:
            tfidf = self._plain_tfidf = self._plain_tfidf or TfIdf(corpus)
        return Features(corpus, tfidf, tfidf.records, queries, tfidf.project(queries), tfidf.project(known))

    def stop(self) -> None:
        for fetch in self._fetches:
            fetch.stop()

    @property
    def _fetches(self) -> list[VectorFetch]:
        return [fetch for fetch in (self._record_fetch, self._query_fetch) if fetch]

    def _fetch(self, texts: Callable[[], Iterable[str]], total: int) -> VectorFetch | None:
        options = self._options
        return (
            VectorFetch(options.embedder, self.job, texts, total, options.wait_for_vectors)
            if self.job.encoder
            else None
        )

    def _await_vectors(self, patience: float) -> None:
        if not self._options.wait_for_vectors:
            until = time.monotonic() + patience
            for fetch in self._fetches:
                if fetch.retry_due:
                    fetch.start()
                fetch.ended.wait(max(0, until - time.monotonic()))
        elif records := self._record_fetch:
            report = self._options.on_progress or (lambda done, total: None)
            for fetch in self._fetches:
                while not fetch.ended.wait(_PROGRESS_SECONDS):
                    report(records.done, records.total)
            if records.complete:
                report(records.done, records.total)

    def _vectors(self, queries: Sequence[str]) -> tuple[Floats, Floats] | None:
        if self._projection:
            records, asked = self._projection.records, self._projection.project(queries)
        elif self._record_fetch and self.vectors_arrived:
            records = self._record_fetch.vectors
            asked = self._query_fetch.vectors if self._query_fetch else np.zeros((0, records.shape[1]), np.float32)
        else:
            return None
        if not self._centred:
            return records, asked
        self._centring = self._centring or Centring(
            records, self.tfidf.has_words, beside_words=self._representation.words
        )
        return records, self._centring.applied_to(asked)

    def _assemble(
        self, texts: Sequence[str], query_count: int, vectors: tuple[Floats, Floats] | None
    ) -> Features | None:
        """`texts` are the queries and then the known studies."""
        tfidf, scale = self.tfidf, 1.0
        if self._representation.words:
            records, others = tfidf.records, tfidf.project(texts)
            if vectors:
                records, others, scale = records.beside(vectors[0]), others.beside(vectors[1]), 1 - tuning.VECTOR_SHARE
            if vectors and self._representation.multilingual:
                self._borrowing = self._borrowing or Borrowing(records, self.corpus.texts())
                records, others = self._borrowing.records, self._borrowing.applied_to(others, texts)
        elif vectors:
            records, others = map(Rows.of_vectors, vectors)
        else:
            return None
        return Features(
            self.corpus, tfidf, records, texts[:query_count], others[:query_count], others[query_count:], scale
        )
