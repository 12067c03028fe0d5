"""One session's model, brought up to date with the store."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from prometheus_client import Histogram

from evisift.internal.runtime.rpc.calls import LATENCY_BUCKETS
from evisift.internal.session.mirror import SessionMirror
from evisift.internal.session.ports.sessions import SessionHead
from evisift_learner.catalog import check_parts
from evisift_learner.classifiers import CLASSIFIERS
from evisift_learner.classifiers.base import Classifier, Labels
from evisift_learner.featurising.corpus import Corpus
from evisift_learner.featurising.features import Features
from evisift_learner.priors.base import Prior
from evisift_learner.representations import WORDS, representation_named
from evisift_learner.sessions.featuriser import FeatureOptions, Featuriser
from evisift_learner.sessions.known_studies import KnownStudies
from evisift_learner.sessions.replay import SessionReplay
from evisift_learner.sessions.session_prior import SessionPrior
from evisift_learner.sessions.snapshot import Fit, Snapshot, timed_fit
from evisift_learner.sessions.text_scores import TextScorer, TextScores
from evisift_learner.text.basis import basis_size

# The peak while features are built from abstracts of the usual length, vectors included.
BUILD_BYTES_PER_RECORD = 7000
_WORDS_BYTES, _VECTOR_BYTES = 3400, 2000
_BOOKKEEPING_BYTES, _BOOKKEEPING_BYTES_PER_RECORD = 20_000, 50
# After a small edit the vectors are back in a moment, and waiting for them keeps the order from lurching.
_PATIENCE_SECONDS = 0.25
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


def build_bytes(head: SessionHead) -> int:
    """The basis needs room to be counted. The other records need only their rows."""
    basis, has_vectors = basis_size(kept := head.record_count - head.removed_count), head.model.representation != WORDS
    return BUILD_BYTES_PER_RECORD * basis + (_WORDS_BYTES + _VECTOR_BYTES * has_vectors) * (kept - basis)


class SessionModel:
    """One thread at a time updates it. `reserve` is told how many bytes a build will need, and may refuse."""

    def __init__(
        self, scorer: TextScorer, options: FeatureOptions, builtin_prior: Prior, reserve: Callable[[int], None]
    ) -> None:
        self._session, self._reader, self._options, self._reserve = scorer.session, scorer.reader, options, reserve
        self._scorer, self._builtin_prior = scorer, builtin_prior
        self._prior: SessionPrior | None = None
        self._texts: TextScores | None = None
        self.replay = SessionReplay(scorer, builtin_prior)
        self._dropped = threading.Event()
        self._mirror = SessionMirror(scorer.reader, scorer.session)
        self._featuriser: Featuriser | None = None
        self._built_for: Recipe | None = None
        self._read_version = 0
        self._classifier: Classifier | None = None
        self._made_for: object = None
        self._fit: Fit | None = None
        self._known = KnownStudies()
        self._known_for: object = None
        self.snapshot: Snapshot | None = None

    @property
    def nbytes(self) -> int:
        parts = sum(part.nbytes for part in (self._featuriser, self._classifier, self._texts, self.replay) if part)
        return parts + _BOOKKEEPING_BYTES + _BOOKKEEPING_BYTES_PER_RECORD * len(self._mirror)

    def update(self) -> Snapshot:
        present = self._mirror.snapshot()
        head = present.head
        patience = _PATIENCE_SECONDS if self._featuriser and self._featuriser.has_vectors else 0.0
        if self._prior is None or self._prior.name != head.model.prior:
            self._prior = SessionPrior(self._scorer, head, self._builtin_prior, self._options.wait_for_vectors)
        self._build_features(head, self._prior.prior)
        self._texts = self._scorer.at(head, self._prior.prior, self._texts)
        featuriser = self._featuriser
        if featuriser:
            if (head.known_version, self._built_for) != self._known_for:
                studies = self._reader.known_studies(self._session) if head.known_version else ()
                self._known, self._known_for = (
                    KnownStudies(studies, featuriser.corpus),
                    (head.known_version, self._built_for),
                )
            featuriser.update(head.queries, self._known.texts, patience)
            if self._dropped.is_set():
                featuriser.stop()
        features, has_vectors = (featuriser.features, featuriser.has_vectors) if featuriser else (None, False)
        fit = self._refit(head, features, Labels.settled(present.training_labels))
        plain_words = featuriser.plain_words if featuriser else None
        self.snapshot = Snapshot(
            head,
            present.state,
            self._known,
            plain_words,
            fit,
            featuriser,
            features,
            has_vectors,
            self._texts,
            self._prior,
        )
        return self.snapshot

    def drop(self) -> None:
        """Stop the work in the background. Any thread may call it."""
        self._dropped.set()
        if featuriser := self._featuriser:
            featuriser.stop()

    def _build_features(self, head: SessionHead, prior: Prior | None) -> None:
        model, wanted = head.model, recipe(head)
        if wanted == self._built_for:
            return
        is_same_model = self._built_for and self._built_for[2:] == wanted[2:]
        if is_same_model and self._featuriser:
            self._reserve(self.nbytes + BUILD_BYTES_PER_RECORD * (head.record_count - self._featuriser.corpus.size))
            if self._featuriser.follow(head, self._read_version):
                self._built_for, self._read_version = wanted, head.version
                return
        self._reserve(build_bytes(head))
        if self._featuriser:
            self._featuriser.stop()
        # The old features go first, or a rebuild would need room for both.
        self._featuriser = self._built_for = self._classifier = self._made_for = self._fit = self.snapshot = None
        if head.record_count:
            corpus = Corpus(
                self._reader, self._session, head.record_count, model.normalize_text, self._dropped, head.removed_count
            )
            # The texts' own scores take nearly as long, and much of both is in NumPy, so they run side by side.
            with _FEATURE_SECONDS.time(), ThreadPoolExecutor(1) as beside:
                texts = beside.submit(self._scorer.at, head, prior, self._texts)
                self._featuriser = Featuriser(self._options, corpus, head.tenant, model.representation, wanted.centred)
                self._texts = texts.result()
        self._built_for, self._read_version = wanted, head.version

    def _refit(self, head: SessionHead, features: Features | None, labels: Labels) -> Fit:
        name = head.model.classifier
        if (features, name) != self._made_for:
            self._classifier = CLASSIFIERS[name].make(features) if features else None
            self._made_for, self._fit = (features, name), None
        if not self._classifier:
            return Fit(labels)
        # A vote that settles no label, such as the first of two, changes nothing here.
        if not (self._fit and self._fit.seed == head.seed and self._fit.labels.same_as(labels)):
            self._fit = timed_fit(self._classifier, labels, head.seed)
            if self._fit.fitted:
                _RETRAIN_SECONDS.labels(name).observe(self._fit.seconds)
        return self._fit
