"""The ranker: arithmetic on the learner's scores. It gives the order of the records, and the stop."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from evisift.internal.session.stops import StopProof
from evisift.v1.progress_pb2 import EmbeddingProgress, Progress, StoppingRule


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
    # The session version that the order reflects.
    version: int
    positions: NDArray[np.int32]
    scores: NDArray[np.float32]
    sampler: str
    model: str
    fit_seconds: float
    rank_seconds: float
    vectors: EmbeddingProgress | None
    # So many of the first positions are gaps of the stop's replay, and stand there whatever their scores.
    gap_count: int = 0
    # The exclusions that the stop needs read again, most useful first.
    to_read_again: Sequence[int] = ()


@dataclass(frozen=True, slots=True)
class Stopping:
    # All but the rules' own fields.
    progress: Progress
    # By rule.
    verdicts: Mapping[str, StoppingRule]


@dataclass(frozen=True, slots=True)
class ToRead:
    # Most useful first.
    positions: NDArray[np.int32]
    # The replay has not ended, so these are only the first.
    stale: bool
    to_read_again: Sequence[int] = ()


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

        With `gaps_first`, near a stop and in order of relevance, the records that the stop still needs lead. Under
        any sampler, `to_read_again` is then set too.
        """
        ...

    def stopping(self, session: str, count: bool = True) -> Stopping:
        """The rules at the session's present version. Without `count`, no work goes into `records_to_read`.

        If the replay is late or fails, the answer is `stale` and no rule says stop.
        """
        ...

    def records_to_read(self, session: str, rule: str) -> ToRead:
        """DeadlineError if the replay is late, and PreconditionError while vectors are coming."""
        ...

    def prove_stop(self, session: str, rule: str) -> StopProof:
        """PreconditionError unless it is safe to stop."""
        ...

    def check_stop(self, proof: StopProof) -> list[str]:
        """Why its rule does not say stop on its own evidence. Empty if it does."""
        ...

    def score_exclusions(self, session: str) -> Scored:
        """The excluded records, likeliest first. PreconditionError while vectors are coming."""
        ...

    def forget(self, session: str) -> None:
        """Drop what is cached for a deleted session."""
        ...
