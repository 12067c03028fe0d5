"""The learner: all that reads a session's texts or learns from its labels."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from evisift.internal.session.ports.sessions import SessionHead
from evisift.internal.session.presets import replay_preset
from evisift.v1.progress_pb2 import EmbeddingProgress
from evisift.v1.resources_pb2 import Catalog

# The reason of the error while the stop has to wait for the encoder.
VECTORS_COMING = "VECTORS_COMING"


class Relevance(NamedTuple):
    # By position, higher for likelier records: the classifier's scores blended with the prior's.
    scores: NDArray[np.float32]
    # One standard deviation of the classifier's part of them, which is the unit that outside scores are added in.
    deviation: float


@dataclass(frozen=True, slots=True)
class Scores:
    version: int
    relevance: Relevance
    # By position, higher to be served sooner. None where the sampler follows relevance.
    priority: NDArray[np.float32] | None
    # The sampler now in effect: relevance, uncertainty or random.
    sampler: str
    # The model now in effect, for the audit trail.
    model: str
    # To fit the classifier and score every record, without building the features.
    fit_seconds: float
    # The vectors' arrival changes the scores and not the version, so ask again while they are not in use.
    vectors: EmbeddingProgress | None
    # The two parts of the fit, as CPU time of the thread that ran it.
    train_cpu_seconds: float = 0.0
    predict_cpu_seconds: float = 0.0


@dataclass(frozen=True, slots=True)
class Explanation:
    terms_for: Sequence[tuple[str, float]]
    terms_against: Sequence[tuple[str, float]]
    # (position, cosine)
    similar_included: Sequence[tuple[int, float]]


class ReplayModel(NamedTuple):
    """What the stop's replay scores with."""

    # A version at which the session had these texts.
    version: int
    # From `texts_digest`.
    texts: str
    # The session's own, or `words` if its encoder cannot be had.
    preset: str
    # As a stored stop names them.
    encoder_revision: str
    prior_revision: str


class Traits(NamedTuple):
    """What the replay needs to know of each record's text, by position."""

    # Empty where it cannot be told.
    language: NDArray[np.bytes_]
    language_is_sure: NDArray[np.bool_]
    digest: NDArray[np.uint64]
    length: NDArray[np.int32]
    # It is one of the known studies.
    is_known: NDArray[np.bool_]


def texts_digest(head: SessionHead) -> str:
    """Of all that the replay's features depend on."""
    parts = head.text_version, head.record_count, head.question, head.criteria, head.known_version
    return hashlib.blake2b(repr((parts, replay_preset(head.model))).encode(), digest_size=12).hexdigest()


class Learner(Protocol):
    """The ranker calls the first four methods, and the gateway the rest."""

    def score(self, session: str, min_version: int) -> Scores:
        """Scores that reflect at least `min_version`. Past the deadline it raises, and the work goes on."""

    def prepare_replay(self, session: str, min_version: int) -> tuple[ReplayModel, Traits]:
        """PreconditionError while vectors are coming."""

    def score_drawn(
        self, session: str, model: ReplayModel, positions: NDArray[np.intp], relevant: NDArray[np.bool_]
    ) -> Relevance:
        """Learned from these labels alone. The same call always gives the very same scores.

        AbortedError if `prepare_replay` would no longer give this model.
        """

    def vector_progress(self, session: str) -> EmbeddingProgress | None:
        """None if the model uses no encoder. It waits for nothing, and starts the session's work if that is behind."""

    def describe(self) -> Catalog: ...

    def check(self, representation: str, classifier: str, sampler: str) -> None:
        """Raise InvalidInputError, listing the known names, unless this learner can run the combination."""

    def explain(self, session: str, positions: Sequence[int]) -> Sequence[Explanation]: ...

    def similar(self, session: str, position: int, count: int) -> Sequence[tuple[int, float]]:
        """(position, cosine) of the nearest other records that are neither withdrawn nor duplicates."""

    def train_prior(self, kind: str, sessions: Sequence[str], pending_prior: str = "") -> bytes | None:
        """A prior file learned from the labels of one tenant's sessions.

        A kind that needs an encoder may take hours. So it is learned only for a stored `pending_prior`, and ends in
        AbortedError once that is no longer pending. Without one, the sessions are checked and the answer is None.
        """

    def check_prior(self, content: bytes) -> str:
        """The kind of a prior file. InvalidInputError if it is not one."""

    def erase(self, tenant: str, session: str) -> None:
        """Drop a deleted session from memory, and have the embedder erase its vectors."""
