"""A session's model at one version, as the callers see it."""

import time
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from evisift.internal.session.ports.learner import Scores
from evisift.internal.session.ports.sessions import SessionHead
from evisift.v1.progress_pb2 import EmbeddingProgress
from evisift_learner.classifiers.base import Classifier, Fitted, Labels
from evisift_learner.featurising.features import Features
from evisift_learner.featurising.rows import Floats
from evisift_learner.priors.blending import finite
from evisift_learner.representations import WORDS, representation_named
from evisift_learner.samplers import SAMPLERS
from evisift_learner.sessions.featuriser import Featuriser
from evisift_learner.sessions.known_studies import KnownStudies
from evisift_learner.sessions.plain_words import PlainWords
from evisift_learner.sessions.session_prior import SessionPrior
from evisift_learner.sessions.text_scores import TextScores

# Until the classifier has something to learn from, the records go by their match to the question.
NO_MODEL = "bm25"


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
    known: KnownStudies
    plain_words: PlainWords | None
    fit: Fit
    # None while the session has no record.
    featuriser: Featuriser | None
    features: Features | None
    has_vectors: bool
    texts: TextScores
    prior: SessionPrior

    @property
    def version(self) -> int:
        return self.head.version

    @property
    def vectors_due(self) -> bool:
        """Whether an update has vectors to put to use or to ask for again, though the session has not changed."""
        if self.has_vectors or not (featuriser := self.featuriser):
            return False
        return featuriser.has_vectors or featuriser.vectors_arrived or featuriser.retry_due

    @property
    def vectors(self) -> EmbeddingProgress | None:
        return self.featuriser.progress(self.has_vectors) if self.featuriser else None

    def scores(self) -> Scores:
        fit, model, before_votes = self.fit, self.head.model, self.prior.before_votes(self.texts)
        sampler, priority = SAMPLERS[model.sampler].sample(self.head, fit.labels, fit.relevance)
        if not self.has_vectors and representation_named(model.representation).words:
            model = replace(model, representation=WORDS)
        name = str(replace(model, sampler=sampler)) if fit.fitted else NO_MODEL
        return Scores(
            version=self.version,
            relevance=before_votes.blended(fit.relevance, len(fit.labels.included)),
            priority=None if priority is None else finite(priority),
            sampler=sampler,
            model=f"{name} with prior {model.prior}" if before_votes.prior else name,
            fit_seconds=fit.seconds,
            vectors=self.vectors,
            train_cpu_seconds=fit.train_cpu_seconds,
            predict_cpu_seconds=fit.predict_cpu_seconds,
        )


def timed_fit(classifier: Classifier, labels: Labels, seed: int) -> Fit:
    started, cpu_started = time.perf_counter(), time.thread_time()
    fitted = classifier.fit(labels, seed % 2**32)
    if fitted is None:
        return Fit(labels, seed)
    trained = time.thread_time()
    relevance = fitted.predict()
    relevance.flags.writeable = False
    seconds = time.perf_counter() - started
    return Fit(labels, seed, fitted, relevance, seconds, trained - cpu_started, time.thread_time() - trained)
