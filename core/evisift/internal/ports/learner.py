"""The learner: a session's features, classifier and sampler."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from evisift.internal.ports.embedder import EncoderStatus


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


class Learner(Protocol):
    def describe(self) -> LearnerCatalog: ...

    def check(self, representation: str, classifier: str, sampler: str) -> None:
        """Raise InvalidInputError, listing the known names, unless this learner can run the combination."""
        ...

    def score(self, session: str, min_version: int) -> Scores:
        """Scores that reflect at least `min_version`. Past the deadline it raises, and the work goes on."""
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
