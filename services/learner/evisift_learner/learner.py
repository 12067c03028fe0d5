"""The learner, as plain Python. It implements evisift.internal.session.ports.learner.Learner."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from evisift.internal.session.ports.embedder import Embedder
from evisift.internal.session.ports.learner import Explanation, LearnerCatalog, ReplayModel, Scores, VectorProgress
from evisift.internal.session.ports.sessions import SessionReader
from evisift_learner.catalog import Catalog
from evisift_learner.classifiers.base import Labels
from evisift_learner.featurising.rows import Floats, Positions
from evisift_learner.representations import representation_named
from evisift_learner.sessions import explanations, replay
from evisift_learner.sessions.cache import SessionCache
from evisift_learner.sessions.featuriser import FeatureOptions
from evisift_learner.sessions.model import SessionModel, recipe
from evisift_learner.settings import LearnerSettings

# A replay's fit pauses for a vote's, which it would otherwise slow, but no longer than this at each step.
_GIVE_WAY_SECONDS = 0.05
_AFTER_EVERY_VERSION = 2**31 - 1


class Learner:
    def __init__(
        self,
        reader: SessionReader,
        embedder: Embedder | None,
        settings: LearnerSettings,
        *,
        wait_for_vectors: bool = False,
        on_progress: Callable[[int, int], None] | None = None,
    ) -> None:
        """With `wait_for_vectors`, scores come only once the vectors are in or have failed.

        Meanwhile `on_progress(done, total)` is called, on another thread.
        """
        options = FeatureOptions(embedder, settings, wait_for_vectors, on_progress)
        self._reader, self._embedder = reader, embedder
        self._catalog = Catalog(embedder, settings)
        self._sessions = SessionCache(
            lambda session, reserve: SessionModel(session, reader, options, reserve), settings
        )

    def describe(self) -> LearnerCatalog:
        return self._catalog.describe()

    def check(self, representation: str, classifier: str, sampler: str) -> None:
        self._catalog.check(representation, classifier, sampler)

    def score(self, session: str, min_version: int) -> Scores:
        return self._sessions.at_least(session, min_version).scores()

    def score_drawn(
        self, session: str, model: ReplayModel, positions: Positions, relevant: NDArray[np.bool_]
    ) -> Floats | None:
        snapshot = self._sessions.latest(session, 0)
        # The session's own classifier may take seconds, so its next fit is waited for only if the features are behind.
        if not (snapshot and replay.can_score(snapshot, model)):
            snapshot = self._sessions.at_least(session, model.version)
        return replay.score(
            snapshot, model, Labels(positions, relevant), partial(self._sessions.give_way, session, _GIVE_WAY_SECONDS)
        )

    def vector_progress(self, session: str) -> VectorProgress | None:
        head = self._reader.changes(session, _AFTER_EVERY_VERSION).head
        snapshot = self._sessions.latest(session, head.version)
        if snapshot and snapshot.featuriser and recipe(snapshot.head) == recipe(head):
            return snapshot.scores().vectors
        encoder = representation_named(head.model.representation).encoder
        return VectorProgress(encoder, 0, head.record_count, in_use=False) if encoder else None

    def explain(self, session: str, positions: Sequence[int]) -> Sequence[Explanation]:
        return explanations.explain(self._sessions.at_least(session, None), positions)

    def similar(self, session: str, position: int, count: int) -> Sequence[tuple[int, float]]:
        return explanations.similar(self._sessions.at_least(session, None), self._embedder, position, count)

    def forget(self, session: str) -> None:
        self._sessions.forget(session)

    def erase_vectors(self, tenant: str, session: str, keys: Sequence[bytes]) -> None:
        self._sessions.forget(session)
        if self._embedder:
            self._embedder.forget(tenant, session, keys)
