"""Keeps a session's features up with its records, its question and with the vectors as they arrive."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from evisift.internal.runtime.errors import PreconditionError
from evisift.internal.session.ports.embedder import Embedder, Job
from evisift.internal.session.ports.sessions import SessionHead
from evisift.v1.progress_pb2 import EmbeddingProgress
from evisift_learner import tuning
from evisift_learner.featurising.borrowing import Borrowing
from evisift_learner.featurising.corpus import Corpus
from evisift_learner.featurising.features import Features
from evisift_learner.featurising.heap import release_freed_memory
from evisift_learner.featurising.record_vectors import Placed, RecordVectors
from evisift_learner.featurising.rows import Floats, Rows
from evisift_learner.featurising.stack import Stack
from evisift_learner.featurising.tfidf import TfIdf
from evisift_learner.featurising.vectors import VectorFetch
from evisift_learner.representations import representation_named
from evisift_learner.representations.base import Projection
from evisift_learner.representations.recent import build_or_reuse
from evisift_learner.sessions.plain_words import PlainWords
from evisift_learner.settings import LearnerSettings

_PROGRESS_SECONDS = 0.1


@dataclass(frozen=True, slots=True)
class FeatureOptions:
    """What a learner makes features with."""

    embedder: Embedder
    settings: LearnerSettings
    wait_for_vectors: bool
    on_progress: Callable[[int, int], None] | None


class Featuriser:
    """For one basis of texts and one representation. One thread updates it, and any may read its progress."""

    def __init__(self, options: FeatureOptions, corpus: Corpus, tenant: str, name: str, centred: bool) -> None:
        self._options, self._name = options, name
        self._representation = representation_named(name)
        self._borrowing: Borrowing | None = None
        self._projection: Projection | None = None
        self._projected: Placed | None = None
        self._problem = ""
        self._queries: tuple[Sequence[str], Sequence[str]] | None = None
        self._query_fetch: VectorFetch | None = None
        self._texts_changed = False
        self.corpus = corpus
        self.job = Job(tenant, corpus.session, self._representation.encoder)
        self.features: Features | None = None
        self.plain_words: PlainWords | None = None
        self.has_vectors = False
        self.tfidf = TfIdf(corpus)
        release_freed_memory()
        place = partial(Placed, counted=self.tfidf.counted, centred=centred, beside_words=self._representation.words)
        if build := self._representation.build:
            try:
                reuse = options.wait_for_vectors
                self._projection = (
                    build_or_reuse(build, corpus, options.settings) if reuse else build(corpus, options.settings)
                )
                self._projected = place(self._projection.records)
            except PreconditionError as error:
                self._problem = str(error)
        self._start_fetch = partial(VectorFetch, options.embedder, self.job, awaited=options.wait_for_vectors)
        self._encoded = RecordVectors(corpus, self._start_fetch, place) if self.job.encoder else None

    @property
    def nbytes(self) -> int:
        projected = self._projection.records.nbytes + self._projection.model_bytes if self._projection else 0
        parts = self.tfidf, self.plain_words, self._encoded, self._borrowing
        return projected + sum(part.nbytes for part in parts if part)

    @property
    def keys(self) -> Sequence[bytes]:
        """What the embedder knows the records by, if their vectors are an encoder's."""
        return self._encoded.keys if self._encoded else ()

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

    def progress(self, in_use: bool) -> EmbeddingProgress | None:
        if self._encoded:
            problem = next((fetch.problem for fetch in self._fetches if fetch.problem), "")
            done, total = self._encoded.progress
            return EmbeddingProgress(encoder=self.job.encoder, done=done, total=total, in_use=in_use, problem=problem)
        if self._problem:
            return EmbeddingProgress(encoder=self._name, total=self.corpus.size, problem=self._problem)
        return None

    def await_new_vectors(self, seconds: float) -> None:
        """Wait until they are in, or were asked for that long ago."""
        for fetch in self._fetches:
            fetch.ended.wait(max(0, fetch.started_at + seconds - time.monotonic()))

    def follow(self, head: SessionHead, since_version: int) -> bool:
        """Take in the records that were added or edited. False if all the features must be built anew instead."""
        corpus = replace(self.corpus, size=head.record_count, removed=head.removed_count)
        # These representations are learned from all the records.
        if corpus.basis != self.corpus.basis or self._representation.build:
            return False
        changed = list(corpus.records(since_version))
        if (tfidf := self.tfidf.updated(changed)) is None:
            return False
        if later := [record for record in changed if record.position >= len(tfidf.counted)]:
            self.corpus, self.tfidf, self._borrowing = corpus, tfidf, None
            self._texts_changed, self.has_vectors = True, False
            if self._encoded:
                self._encoded.follow(corpus, later)
        return True

    def update(self, queries: Sequence[str], known: Sequence[str], patience: float) -> None:
        """`features` becomes a new object only if they change. Vectors on their way get `patience` seconds."""
        prepared = [self.corpus.prepare(query) for query in (*queries, *known)]
        if asked_anew := (queries, known) != self._queries:
            if self._query_fetch:
                self._query_fetch.stop()
            self._query_fetch = (
                self._start_fetch(lambda: prepared, len(prepared)) if prepared and self._encoded else None
            )
            self._queries, self.has_vectors = None, False
        if changed := asked_anew or self._texts_changed:
            self.plain_words = PlainWords(self.corpus, self.tfidf, queries, known)
        if not self.has_vectors:
            self._await_vectors(patience if changed else 0)
        if changed or self.vectors_arrived:
            vectors = self._vectors(prepared)
            self.features = self._assemble(prepared, len(queries), vectors)
            self._queries, self._texts_changed, self.has_vectors = (queries, known), False, vectors is not None

    def stop(self) -> None:
        for fetch in self._fetches:
            fetch.stop()

    @property
    def _fetches(self) -> list[VectorFetch]:
        return [fetch for fetch in (self._encoded and self._encoded.fetch, self._query_fetch) if fetch]

    def _await_vectors(self, patience: float) -> None:
        if not self._options.wait_for_vectors:
            until = time.monotonic() + patience
            for fetch in self._fetches:
                if fetch.retry_due:
                    fetch.start()
                fetch.ended.wait(max(0, until - time.monotonic()))
        elif records := self._encoded:
            report = self._options.on_progress or (lambda done, total: None)
            for fetch in self._fetches:
                while not fetch.ended.wait(_PROGRESS_SECONDS):
                    report(*records.progress)
            if records.fetch.complete:
                report(*records.progress)

    def _vectors(self, texts: Sequence[str]) -> tuple[Stack, Floats] | None:
        """The records', and those of these other texts."""
        if self._projection and self._projected:
            placed, others = self._projected, self._projection.project(texts)
        elif self._encoded and self.vectors_arrived:
            placed = self._encoded.placed()
            others = self._query_fetch.vectors if self._query_fetch else placed.records.empty.dense
        else:
            return None
        return placed.records, placed.like_records(others)

    def _assemble(
        self, texts: Sequence[str], query_count: int, vectors: tuple[Stack, Floats] | None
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
            records, others = vectors[0], Rows.of_vectors(vectors[1])
        else:
            return None
        return Features(
            self.corpus, tfidf, records, texts[:query_count], others[:query_count], others[query_count:], scale
        )
