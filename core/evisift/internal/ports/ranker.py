"""The ranker: the ordered candidate list, priors and the stopping rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from evisift.internal.ports.learner import VectorProgress
from evisift.internal.ports.sessions import RecordProgress

# Records served in these orders are evidence for the stopping rules.
DRAWING_SAMPLERS = frozenset({"relevance", "random"})


class Listing(IntEnum):
    # Unseen and pending records, in the sampler's order.
    TO_SERVE = 1
    # Unseen, pending and conflicting records, likeliest first.
    UNLABELLED = 2
    # Every record, likeliest first.
    EVERYTHING = 3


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


@dataclass(frozen=True, slots=True)
class Verdict:
    safe_to_stop: bool
    p_value: float
    statement: str


@dataclass(frozen=True, slots=True)
class Estimate:
    expected: float
    low: int
    high: int


@dataclass(frozen=True, slots=True)
class Stopping:
    version: int
    strict: Verdict
    calibrated: Verdict
    relevant_left: Estimate | None


class Ranker(Protocol):
    def rank(
        self, session: str, min_version: int, listing: Listing, count: int | None = None, skip: Sequence[int] = ()
    ) -> Ranking:
        """The first `count` records of the listing (all if None), leaving out the positions in `skip`."""
        ...

    def stopping(self, session: str, served: Sequence[RecordProgress] = ()) -> Stopping:
        """The rules at the session's present version. It needs no learner.

        `served` are the records that were served and have no vote, each with the read order that it would have had.
        """
        ...

    def train_prior(self, kind: str, sessions: Sequence[str]) -> bytes:
        """A prior file learned from the labels of one tenant's sessions."""
        ...

    def check_prior(self, content: bytes) -> str:
        """The kind of a prior file. InvalidInputError if it is not one."""
        ...

    def forget(self, session: str) -> None:
        """Drop what is cached for a deleted session, in the learner too."""
        ...
