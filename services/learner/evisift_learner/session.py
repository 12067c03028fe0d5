"""One session's model, brought up to date with the store."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from prometheus_client import Histogram

from evisift.internal.mirror import SessionMirror
from evisift.internal.ports.learner import Scores
from evisift.internal.ports.sessions import SessionHead, SessionReader
from evisift.internal.rpc.calls import LATENCY_BUCKETS
from evisift_learner.catalog import check_parts
from evisift_learner.classifiers import CLASSIFIERS
from evisift_learner.classifiers.base import Classifier, Fitted, Labels
from evisift_learner.corpus import Corpus
from evisift_learner.features import Features
from evisift_learner.featuriser import Featuriser, Means
from evisift_learner.representations import WORDS, representation_named
from evisift_learner.rows import Floats
from evisift_learner.samplers import SAMPLERS

# The peak while features are built from abstracts of the usual length, vectors included.
BUILD_BYTES_PER_RECORD = 6000
_BOOKKEEPING_BYTES, _BOOKKEEPING_BYTES_PER_RECORD = 20_000, 50
# After a small edit the vectors are back in a moment, and waiting for them keeps the order from lurching.
_PATIENCE_SECONDS = 0.25
# Until there are scores, the ranker orders the records by their match to the question.
NO_MODEL = "bm25"

_RETRAIN_SECONDS = Histogram(
    "evisift_retrain_seconds",
    "Time to fit a classifier and score every record.",
    ["classifier"],
    buckets=LATENCY_BUCKETS,
)
_FEATURE_SECONDS = Histogram("evisift_features_seconds", "Time to build a session's features.", buckets=LATENCY_BUCKETS)


class Recipe(NamedTuple):
    """What the records' features depend on."""

    text_version: int
    record_count: int
    representation: str
    normalize_text: bool
    centred: bool


def recipe(head: SessionHead) -> Recipe:
    model = head.model
    check_parts(model.representation, model.classifier, model.sampler)
    centred = CLASSIFIERS[model.classifier].centred or representation_named(model.representation).words
    return Recipe(head.text_version, head.record_count, model.representation, model.normalize_text, centred)


@dataclass(frozen=True, slots=True)
class Fit:
    labels: Labels
    seed: int = 0
    fitted: Fitted | None = None
    relevance: Floats | None = None
    seconds: float = 0.0
    train_cpu_seconds: float = 0.0
    predict_cpu_seconds: float = 0.0


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The model at one version. Later updates leave it as it is."""

    head: SessionHead
    state: NDArray[np.int8]
    fit: Fit
    # None while the session has no record.
    featuriser: Featuriser | None
    features: Features | None
    has_vectors: bool
    _scores: Scores

    @property
    def version(self) -> int:
        return self.head.version

    @property
    def vectors_due(self) -> bool:
        """Whether an update has vectors to put to use or to ask for again, though the session has not changed."""
        if self.has_vectors or not (featuriser := self.featuriser):
            return False
        return featuriser.has_vectors or featuriser.vectors_arrived or featuriser.retry_due

    def scores(self) -> Scores:
        return replace(self._scores, vectors=self.featuriser.progress(self.has_vectors) if self.featuriser else None)


class SessionModel:
    """One thread at a time updates it. `reserve` is told how many bytes a build will need, and may refuse."""

    def __init__(self, session: str, reader: SessionReader, means: Means, reserve: Callable[[int], None]) -> None:
        self._session, self._reader, self._means, self._reserve = session, reader, means, reserve
        self._dropped = threading.Event()
        self._mirror: SessionMirror | None = None
        self._featuriser: Featuriser | None = None
        self._built_for: Recipe | None = None
        self._classifier: Classifier | None = None
        self._made_for: object = None
        self._fit: Fit | None = None
        self.snapshot: Snapshot | None = None

    @property
    def nbytes(self) -> int:
        records = len(self._mirror.state) if self._mirror else 0
        parts = sum(part.nbytes for part in (self._featuriser, self._classifier) if part)
        return parts + _BOOKKEEPING_BYTES + _BOOKKEEPING_BYTES_PER_RECORD * records

    def update(self) -> Snapshot:
        mirror = self._read()
        patience = _PATIENCE_SECONDS if self._featuriser and self._featuriser.has_vectors else 0.0
        self._build_features(mirror.head)
        head, featuriser = mirror.head, self._featuriser
        if featuriser:
            featuriser.update([text for text in (head.question, head.criteria) if text.strip()], patience)
            if self._dropped.is_set():
                featuriser.stop()
        features, has_vectors = (featuriser.features, featuriser.has_vectors) if featuriser else (None, False)
        fit = self._refit(head, features, Labels.settled(mirror.state))
        scores = _scores(head, fit, has_vectors)
        self.snapshot = Snapshot(head, mirror.state.copy(), fit, featuriser, features, has_vectors, scores)
        return self.snapshot

    def drop(self) -> None:
        """Stop the work in the background. Any thread may call it."""
        self._dropped.set()
        if featuriser := self._featuriser:
            featuriser.stop()

    def _read(self) -> SessionMirror:
        if self._mirror:
            self._mirror.refresh()
        else:
            self._mirror = SessionMirror(self._reader, self._session)
        return self._mirror

    def _build_features(self, head: SessionHead) -> None:
        model, wanted = head.model, recipe(head)
        if wanted == self._built_for:
            return
        self._reserve(BUILD_BYTES_PER_RECORD * head.record_count)
        if self._featuriser:
            self._featuriser.stop()
        # The old features go first, or a rebuild would need room for both.
        self._featuriser = self._built_for = self._classifier = self._made_for = self._fit = self.snapshot = None
        if head.record_count:
            corpus = Corpus(self._reader, self._session, head.record_count, model.normalize_text, self._dropped)
            with _FEATURE_SECONDS.time():
                self._featuriser = Featuriser(self._means, corpus, head.tenant, model.representation, wanted.centred)
        self._built_for = wanted

    def _refit(self, head: SessionHead, features: Features | None, labels: Labels) -> Fit:
        name = head.model.classifier
        if (features, name) != self._made_for:
            self._classifier = CLASSIFIERS[name].make(features) if features else None
            self._made_for, self._fit = (features, name), None
        if not self._classifier:
            return Fit(labels)
        # A vote that settles no label, such as the first of two, changes nothing here.
        if not (self._fit and self._fit.seed == head.seed and self._fit.labels.same_as(labels)):
            self._fit = _timed_fit(self._classifier, labels, head.seed)
            if self._fit.fitted:
                _RETRAIN_SECONDS.labels(name).observe(self._fit.seconds)
        return self._fit


def _timed_fit(classifier: Classifier, labels: Labels, seed: int) -> Fit:
    started, cpu_started = time.perf_counter(), time.thread_time()
    fitted = classifier.fit(labels, seed % 2**32)
    if fitted is None:
        return Fit(labels, seed)
    trained = time.thread_time()
    relevance = fitted.predict()
    relevance.flags.writeable = False
    seconds = time.perf_counter() - started
    return Fit(labels, seed, fitted, relevance, seconds, trained - cpu_started, time.thread_time() - trained)


def _scores(head: SessionHead, fit: Fit, has_vectors: bool) -> Scores:
    model = head.model
    sampler, priority = SAMPLERS[model.sampler].sample(head, fit.labels, fit.relevance)
    if not has_vectors and representation_named(model.representation).words:
        model = replace(model, representation=WORDS)
    return Scores(
        version=head.version,
        relevance=fit.relevance,
        priority=priority,
        sampler=sampler,
        model=str(replace(model, sampler=sampler)) if fit.fitted else NO_MODEL,
        fit_seconds=fit.seconds,
        vectors=None,
        train_cpu_seconds=fit.train_cpu_seconds,
        predict_cpu_seconds=fit.predict_cpu_seconds,
    )
