"""The learner, as plain Python. It implements evisift.internal.session.ports.learner.Learner."""

import hashlib
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from evisift.internal.session.ports.embedder import Embedder
from evisift.internal.session.ports.learner import Explanation, Relevance, ReplayModel, Scores, Traits, texts_digest
from evisift.internal.session.ports.sessions import SessionReader
from evisift.internal.session.presets import PRESETS
from evisift.v1 import resources_pb2 as resources
from evisift.v1.progress_pb2 import EmbeddingProgress
from evisift_learner.catalog import Catalog
from evisift_learner.classifiers.base import Labels
from evisift_learner.featurising.rows import Positions
from evisift_learner.priors.base import Prior, Training
from evisift_learner.priors.pools import finished_reviews
from evisift_learner.priors.registry import DEFAULT_KIND, builtin_prior, find_kind, load_prior
from evisift_learner.representations import representation_named
from evisift_learner.sessions import explanations, replay
from evisift_learner.sessions.cache import SessionCache
from evisift_learner.sessions.featuriser import FeatureOptions
from evisift_learner.sessions.model import SessionModel, recipe
from evisift_learner.sessions.text_scores import TextScorer
from evisift_learner.settings import LearnerSettings

# After a small edit the vectors come in a moment, and the stop waits this long for them.
_NEW_VECTORS_SECONDS = 1.5
_AFTER_EVERY_VERSION = 2**31 - 1


class Learner:
    def __init__(
        self,
        reader: SessionReader,
        embedder: Embedder,
        settings: LearnerSettings,
        *,
        wait_for_vectors: bool = False,
        on_progress: Callable[[int, int], None] | None = None,
        prior: Prior | None = None,
    ) -> None:
        """With `wait_for_vectors`, scores come only once the vectors are in or have failed.

        Meanwhile `on_progress(done, total)` is called, on another thread. `prior` replaces the built-in one, so that a
        review can be measured with a prior that has not seen it.
        """
        options, builtin = FeatureOptions(embedder, settings, wait_for_vectors, on_progress), prior or builtin_prior()
        self._reader, self._embedder = reader, embedder
        self._prior_revision = f"builtin@{hashlib.sha256(builtin.to_file().to_bytes()).hexdigest()[:16]}"
        self._catalog = Catalog(embedder, settings)
        self._sessions = SessionCache(
            lambda name, reserve: SessionModel(TextScorer(reader, embedder, name), options, builtin, reserve), settings
        )

    def score(self, session: str, min_version: int) -> Scores:
        return self._sessions.at_least(session, min_version).scores()

    def prepare_replay(self, session: str, min_version: int) -> tuple[ReplayModel, Traits]:
        if featuriser := self._sessions.at_least(session, min_version).featuriser:
            featuriser.await_new_vectors(_NEW_VECTORS_SECONDS)
        snapshot = self._sessions.at_least(session, min_version)
        head, preset = snapshot.head, replay.usable_preset(snapshot)
        encoder = self._catalog.encoder_revision(representation_named(PRESETS[preset].model.representation).encoder)
        model = ReplayModel(head.version, texts_digest(head), preset, encoder, self._prior_revision)
        traits = self._sessions.replay(session).traits(head)
        return model, traits._replace(is_known=np.isin(np.arange(len(traits.length)), list(snapshot.known.in_pool)))

    def score_drawn(
        self, session: str, model: ReplayModel, positions: Positions, relevant: NDArray[np.bool_]
    ) -> Relevance:
        snapshot = self._sessions.latest(session, 0)
        # The session's own classifier may take seconds, so its next fit is waited for only if the features are behind.
        if not (snapshot and replay.can_score(snapshot, model)):
            snapshot = self._sessions.at_least(session, model.version)
        return self._sessions.replay(session).score(snapshot, model, Labels(positions, relevant))

    def vector_progress(self, session: str) -> EmbeddingProgress | None:
        head = self._reader.changes(session, _AFTER_EVERY_VERSION).head
        snapshot = self._sessions.latest(session, head.version)
        if snapshot and snapshot.featuriser and recipe(snapshot.head) == recipe(head):
            return snapshot.vectors
        encoder = representation_named(head.model.representation).encoder
        return EmbeddingProgress(encoder=encoder, total=head.record_count) if encoder else None

    def describe(self) -> resources.Catalog:
        return self._catalog.describe()

    def check(self, representation: str, classifier: str, sampler: str) -> None:
        self._catalog.check(representation, classifier, sampler)

    def explain(self, session: str, positions: Sequence[int]) -> Sequence[Explanation]:
        return explanations.explain(self._sessions.at_least(session, None), positions)

    def similar(self, session: str, position: int, count: int) -> Sequence[tuple[int, float]]:
        return explanations.similar(self._sessions.at_least(session, None), self._embedder, position, count)

    def train_prior(self, kind: str, sessions: Sequence[str], pending_prior: str = "") -> bytes | None:
        prior, reviews = find_kind(kind or DEFAULT_KIND), finished_reviews(self._reader, sessions, pending_prior)
        if prior.needs_encoder and not pending_prior:
            return None
        return prior.train(reviews, self._embedder, Training()).to_file().to_bytes()

    def check_prior(self, content: bytes) -> str:
        return load_prior(content).kind

    def forget(self, session: str) -> None:
        """Drop a session from memory, and keep its vectors."""
        self._sessions.forget(session)

    def erase(self, tenant: str, session: str) -> None:
        self.forget(session)
        self._embedder.forget(tenant, session)
