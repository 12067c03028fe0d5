"""The learner's part of the stop's replay: scores that depend on the labels given, and on no earlier fit."""

import hashlib
import threading
from dataclasses import replace

import numpy as np

from evisift.internal.runtime.errors import AbortedError, PreconditionError
from evisift.internal.session.arrays import resized
from evisift.internal.session.ports.embedder import record_text
from evisift.internal.session.ports.learner import VECTORS_COMING, Relevance, ReplayModel, Traits, texts_digest
from evisift.internal.session.ports.sessions import SessionHead
from evisift.internal.session.presets import WORDS_PRESET, replay_preset
from evisift_learner.classifiers.base import Labels
from evisift_learner.classifiers.ridge import Ridge
from evisift_learner.priors.base import Prior
from evisift_learner.sessions.snapshot import Snapshot
from evisift_learner.sessions.text_scores import TextScorer, TextScores
from evisift_learner.text.languages import detect


class SessionReplay:
    """It reads the texts only once a replay asks, and after that only those that changed."""

    def __init__(self, scorer: TextScorer, prior: Prior) -> None:
        self._scorer, self._prior = scorer, prior
        self._lock = threading.Lock()
        self._traits = Traits._make(np.zeros(0, kind) for kind in ("S3", bool, np.uint64, np.int32, bool))
        self._traits_version = 0
        # Only for a session whose own prior is another.
        self._text_scores: TextScores | None = None

    @property
    def nbytes(self) -> int:
        return sum(part.nbytes for part in (*self._traits, self._text_scores) if part is not None)

    def traits(self, head: SessionHead) -> Traits:
        with self._lock:
            if head.text_version > self._traits_version:
                traits = Traits._make(resized(np.asarray(each), head.record_count).copy() for each in self._traits)
                for record in self._scorer.reader.texts(self._scorer.session, self._traits_version, head.record_count):
                    text, at = record_text(record.title, record.abstract), record.position
                    (traits.language[at], traits.language_is_sure[at]), traits.length[at] = detect(text), len(text)
                    traits.digest[at] = int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())
                self._traits, self._traits_version = traits, head.version
            return self._traits

    def score(self, snapshot: Snapshot, model: ReplayModel, labels: Labels) -> Relevance:
        features = snapshot.features
        if model.preset == WORDS_PRESET and snapshot.plain_words:
            features = snapshot.plain_words.features()
        if not can_score(snapshot, model) or features is None:
            raise AbortedError("The session's records or question changed during the replay. Try again.")
        features = replace(features, known=features.known[snapshot.known.outside_pool])
        fitted, texts = Ridge(features).fit(labels, snapshot.head.seed), snapshot.texts
        if texts.prior is not self._prior:
            with self._lock:
                texts = self._text_scores = self._scorer.at(snapshot.head, self._prior, self._text_scores)
        return texts.before_votes.blended(fitted.predict() if fitted else None, len(labels.included))


def can_score(snapshot: Snapshot, model: ReplayModel) -> bool:
    return texts_digest(snapshot.head) == model.texts and (snapshot.has_vectors or model.preset == WORDS_PRESET)


def usable_preset(snapshot: Snapshot) -> str:
    """Words stand in for vectors that have failed, but not for those that are on their way."""
    preset, featuriser = replay_preset(snapshot.head.model), snapshot.featuriser
    if preset == WORDS_PRESET or snapshot.has_vectors:
        return preset
    if featuriser is None or featuriser.vectors_failed or (progress := featuriser.progress(in_use=False)) is None:
        return WORDS_PRESET
    done = f"{progress.done:,} of {progress.total:,} records done"
    message = f"The stop waits for the vectors of the encoder {progress.encoder} ({done}). {progress.problem}"
    raise PreconditionError(message.strip(), reason=VECTORS_COMING)
