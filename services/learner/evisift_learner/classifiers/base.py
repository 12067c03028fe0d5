"""What a classifier is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from evisift.internal.session.labels import LABELLED, State
from evisift_learner.featurising.features import Features
from evisift_learner.featurising.rows import Floats, Positions, Rows, Weights


@dataclass(frozen=True, slots=True, eq=False)
class Labels:
    # In an order that does not depend on that of the votes.
    positions: Positions
    relevant: NDArray[np.bool_]

    @staticmethod
    def settled(state: NDArray[np.int8]) -> "Labels":
        positions = np.flatnonzero(LABELLED.holds(state))
        return Labels(positions, state[positions] == State.INCLUDED.value)

    @property
    def included(self) -> Positions:
        return self.positions[self.relevant]

    @property
    def both_classes(self) -> bool:
        return 0 < len(self.included) < len(self.positions)

    def examples(self, features: Features) -> tuple[Rows, NDArray[np.bool_]]:
        """The known studies and the labelled records, and whether each is relevant."""
        relevant = np.concatenate([np.ones(len(features.known), bool), self.relevant])
        return features.known.above(features.records[self.positions]), relevant

    def same_as(self, other: "Labels") -> bool:
        return np.array_equal(self.positions, other.positions) and np.array_equal(self.relevant, other.relevant)


@dataclass(frozen=True, slots=True)
class Fitted:
    # Every record's score, higher for likelier ones. Where the classifier has a boundary, it lies at 0.
    predict: Callable[[], Floats]
    # What each term of the record at a position adds to its score. Empty unless the score is a sum over terms.
    term_parts: Callable[[int], Sequence[tuple[str, float]]] = lambda position: ()


def linear(features: Features, weights: Weights, intercept: float = 0.0) -> Fitted:
    return Fitted(lambda: features.records @ weights + intercept, partial(features.term_parts, weights=weights.terms))


class Classifier(Protocol):
    """Made for one set of features, and fitted again after every change of the labels."""

    @property
    def nbytes(self) -> int:
        """The memory that it keeps between fits."""

    def fit(self, labels: Labels, seed: int) -> Fitted | None:
        """None if there is nothing to learn from yet."""


@dataclass(frozen=True, slots=True)
class ClassifierKind:
    make: Callable[[Features], Classifier]
    # Whether it takes vectors centred and of one length. Beside words they always are.
    centred: bool = False
    # Uncertainty sampling needs a boundary between the classes.
    has_boundary: bool = True
    words_only: bool = False
