"""The learner: a session's features, classifier and sampler."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from evisift.internal.session.ports.embedder import EncoderStatus
from evisift.internal.session.ports.sessions import SessionHead
from evisift.internal.session.presets import replay_preset

# The reasons for which `score_drawn` cannot use vectors: for now, and until the operator mends the encoder.
VECTORS_COMING = "VECTORS_COMING"
NO_VECTORS = "NO_VECTORS"


@dataclass(frozen=True, slots=True)
class VectorProgress:
    encoder: str
    done: int
    total: int
    in_use: bool
    problem: str = ""


@dataclass(frozen=True, slots=True)
class Scores:
    version: int
    # By position, higher for likelier records. None while the classifier has nothing to learn from.
    relevance: NDArray[np.float32] | None
    # By position, higher to be served sooner. None where the sampler follows relevance.
    priority: NDArray[np.float32] | None
    # The sampler now in effect: relevance, uncertainty or random.
    sampler: str
    # The model now in effect, for the audit trail.
    model: str
    # To fit the classifier and score every record, without building the features.
    fit_seconds: float
    # The vectors' arrival changes the scores and not the version, so ask again while they are not in use.
    vectors: VectorProgress | None
    # The two parts of the fit, as CPU time of the thread that ran it.
    train_cpu_seconds: float = 0.0
    predict_cpu_seconds: float = 0.0


@dataclass(frozen=True, slots=True)
class Explanation:
    terms_for: Sequence[tuple[str, float]]
    terms_against: Sequence[tuple[str, float]]
    # (position, cosine)
    similar_included: Sequence[tuple[int, float]]


@dataclass(frozen=True, slots=True)
class LearnerCatalog:
    representations: Sequence[str]
    classifiers: Sequence[str]
    samplers: Sequence[str]
    encoders: Sequence[EncoderStatus]


class ReplayModel(NamedTuple):
    """What the stop's replay scores with."""

    # A version at which the session had these texts.
    version: int
    # From `texts_digest`.
    texts: str
    preset: str


def texts_digest(head: SessionHead) -> str:
    """Of all that the replay's features depend on."""
    parts = head.text_version, head.record_count, head.question, head.criteria, head.known_version
    return hashlib.blake2b(repr((parts, replay_preset(head.model))).encode(), digest_size=12).hexdigest()


class Learner(Protocol):
    def describe(self) -> LearnerCatalog: ...

    def check(self, representation: str, classifier: str, sampler: str) -> None:
        """Raise InvalidInputError, listing the known names, unless this learner can run the combination."""
        ...

    def score(self, session: str, min_version: int) -> Scores:
        """Scores that reflect at least `min_version`. Past the deadline it raises, and the work goes on."""
        ...

    def score_drawn(
        self, session: str, model: ReplayModel, positions: NDArray[np.intp], relevant: NDArray[np.bool_]
    ) -> NDArray[np.float32] | None:
        """Every record's relevance, learned from these labels alone. The same call always gives the very same scores.

        AbortedError if the session's texts have changed since, and PreconditionError if it has no vectors.
        """
        ...

    def vector_progress(self, session: str) -> VectorProgress | None:
        """None if the model uses no encoder. It waits for nothing, and starts the session's work if that is behind."""
        ...

    def explain(self, session: str, positions: Sequence[int]) -> Sequence[Explanation]: ...

    def similar(self, session: str, position: int, count: int) -> Sequence[tuple[int, float]]:
        """(position, cosine) of the nearest other records that are neither withdrawn nor duplicates."""
        ...

    def forget(self, session: str) -> None:
        """Drop what is cached for a deleted session."""
        ...

    def erase_vectors(self, tenant: str, session: str, keys: Sequence[bytes]) -> None:
        """Pass a deleted session on to Embedder.forget."""
        ...
