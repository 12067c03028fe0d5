"""The ranker: the ordered candidate list, priors and the stopping rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from evisift.internal.session.labels import State
from evisift.internal.session.ports.learner import VectorProgress
from evisift.internal.session.stops import StopProof


class Listing(IntEnum):
    # Unseen and pending records, in the sampler's order.
    TO_SERVE = 1
    # Unseen, pending and conflicting records, likeliest first.
    UNLABELLED = 2
    # Every record, likeliest first.
    EVERYTHING = 3
    # Unseen records alone, in the sampler's order.
    UNSEEN_TO_SERVE = 4

    @property
    def is_for_serving(self) -> bool:
        return self in (Listing.TO_SERVE, Listing.UNSEEN_TO_SERVE)


@dataclass(frozen=True, slots=True)
class Ranking:
    # The session version that the order reflects: under the one asked for if the learner was late or down.
    version: int
    positions: NDArray[np.int32]
    scores: NDArray[np.float32]
    sampler: str
    model: str
    fit_seconds: float
    rank_seconds: float
    vectors: VectorProgress | None
    # So many of the first positions are gaps of the stop's replay, and stand there whatever their scores.
    gap_count: int = 0


@dataclass(frozen=True, slots=True)
class Verdict:
    safe_to_stop: bool
    p_value: float
    statement: str
    records_to_read: int


@dataclass(frozen=True, slots=True)
class Estimate:
    expected: float
    low: int
    high: int


@dataclass(frozen=True, slots=True)
class SourceStanding:
    """See evisift.v1.ScoreSource."""

    source: str
    label_free: bool
    scored_count: int
    weight: float
    auc: float | None


@dataclass(frozen=True, slots=True)
class Stopping:
    version: int
    counts: Mapping[State, int]
    # By rule.
    verdicts: Mapping[str, Verdict]
    relevant_left: Estimate | None
    # The verdicts are those of this version, and their `records_to_read` not yet.
    counting: bool
    score_sources: Sequence[SourceStanding] = ()
    advice: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class ToRead:
    # Most useful first.
    positions: NDArray[np.int32]
    stale: bool


@dataclass(frozen=True, slots=True)
class Scored:
    # Likeliest first.
    positions: NDArray[np.int32]
    scores: NDArray[np.float32]


class Ranker(Protocol):
    def rank(
        self,
        session: str,
        min_version: int,
        listing: Listing,
        count: int | None = None,
        skip: Sequence[int] = (),
        gaps_first: bool = False,
    ) -> Ranking:
        """The first `count` records of the listing (all if None), leaving out the positions in `skip`.

        With `gaps_first`, near a stop and in order of relevance, the records that the stop still needs lead.
        """
        ...

    def stopping(self, session: str, count: bool = True) -> Stopping:
        """The rules at the session's present version. Without `count`, no work goes into `records_to_read`.

        This and the next two raise DeadlineError if the replay is late, and PreconditionError while vectors are coming.
        """
        ...

    def records_to_read(self, session: str, rule: str) -> ToRead: ...

    def prove_stop(self, session: str, rule: str) -> StopProof:
        """PreconditionError unless it is safe to stop."""
        ...

    def score_exclusions(self, session: str) -> Scored:
        """The excluded records, each scored without its own label. PreconditionError while vectors are coming."""
        ...

    def train_prior(self, kind: str, sessions: Sequence[str], pending_prior: str = "") -> bytes:
        """A prior file learned from the labels of one tenant's sessions.

        If it is for a stored prior, the work ends in AbortedError once that is no longer pending.
        """
        ...

    def train_prior_at_once(self, kind: str, sessions: Sequence[str]) -> bytes | None:
        """For a kind that needs an encoder, and may take hours, it only checks the sessions and returns None."""
        ...

    def check_prior(self, content: bytes) -> str:
        """The kind of a prior file. InvalidInputError if it is not one."""
        ...

    def forget(self, session: str) -> None:
        """Drop what is cached for a deleted session, in the learner too."""
        ...
