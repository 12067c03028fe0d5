"""What every kind of prior is given, and what it gives."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from evisift.internal.session.ports.embedder import Embedder
from evisift.internal.session.ports.sessions import RecordText
from evisift_learner.priors.file import PriorFile
from evisift_learner.text.word_counts import WordCounts


@dataclass(frozen=True, slots=True)
class Pool:
    """A review's question and records. Arrays go by position."""

    tenant: str
    name: str
    question: str
    # Each call reads the texts again, so that nobody has to hold them all.
    texts: Callable[[], Iterator[RecordText]]
    words: WordCounts
    # BM25 to the question and criteria.
    match: NDArray[np.float32]
    # The records that statistics are taken over.
    counted: NDArray[np.bool_]


class FinishedReview(NamedTuple):
    pool: Pool
    # The positions that have a label, rising, and for each whether it is relevant. Both classes occur.
    labelled: NDArray[np.intp]
    relevant: NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class Training:
    """Choices for training. A kind uses those that apply to it, and its own default for an empty one."""

    encoder: str = ""
    classifier: str = ""
    seed: int = 0


class PriorScores(NamedTuple):
    # Higher for likelier records, on any scale.
    scores: NDArray[np.float32]
    # Added to the learner's scores, in their standard deviations. Unlike `scores` it does not fade.
    lift: NDArray[np.float32] | None = None


class Prior(Protocol):
    kind: ClassVar[str]
    # Then `assess` gets the whole pool and no words. It may take hours, and screening goes on without it.
    # Otherwise it gets a part at a time, and a record's score may depend only on itself and on those that are counted.
    needs_encoder: ClassVar[bool]

    @classmethod
    def train(cls, reviews: Iterable[FinishedReview], embedder: Embedder, training: Training) -> Self:
        """There is at least one review. They are read one at a time, and only once."""

    @classmethod
    def from_file(cls, file: PriorFile) -> Self:
        """Raises `file.unsound` for anything that would fail later."""

    def to_file(self) -> PriorFile: ...

    def assess(self, pool: Pool, embedder: Embedder) -> PriorScores:
        """Runs again whenever a text or the question changes."""

    def share(self, included: int) -> float:
        """The prior's share of the ranking, from 0 to 1, once this many relevant records are known."""
