"""A cheap likeness of the ridge system. Its inverse cuts the solver's steps, and has no say in the solution."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from evisift_learner import tuning
from evisift_learner.featurising.rows import Floats, Positions, Rows

Doubles = NDArray[np.float64]

# With fewer examples a step of the solver costs less than the directions would.
FEWEST_SKETCHED_EXAMPLES = 2000
_LANDMARKS = 256
_DIRECTIONS = 48
_FLAT = 1e-3


class Preconditioner:
    """Keeps each example's coordinates along the few directions in which the examples vary most (Nyström's method)."""

    def __init__(self, sketch: bool = True) -> None:
        """Without `sketch` it keeps no direction, which costs more steps and nothing to set up."""
        self._landmarks: Rows | None = None
        self._directions: Floats = np.zeros((0, 0), np.float32)
        self._coordinates: Floats = np.zeros((0, 0), np.float32)
        self._choose_at = FEWEST_SKETCHED_EXAMPLES if sketch else np.inf

    @property
    def nbytes(self) -> int:
        return self._coordinates.nbytes + (self._landmarks.nbytes if self._landmarks else 0)

    def extend(self, examples: Rows) -> None:
        """The examples of earlier calls come first."""
        if len(examples) >= self._choose_at:
            self._choose_directions(examples)
        if self._landmarks is None:
            self._coordinates = np.zeros((len(examples), 0), np.float32)
        else:
            new = examples[len(self._coordinates) :].products(self._landmarks) @ self._directions
            self._coordinates = np.concatenate([self._coordinates, new])

    def inverse(self, slots: Positions, diagonal: Doubles, scale: float) -> Callable[[Doubles], Doubles]:
        """Of `diagonal` plus the products along the directions and the constant feature, by Woodbury's identity."""
        low_rank = np.column_stack([np.full(len(slots), tuning.BIAS**0.5), scale**0.5 * self._coordinates[slots]])
        divided = low_rank / diagonal[:, None]
        core = np.linalg.inv(np.eye(low_rank.shape[1]) + low_rank.T @ divided)
        return lambda residuals: residuals / diagonal - divided @ (core @ (residuals @ divided))

    def _choose_directions(self, examples: Rows) -> None:
        landmarks = examples[np.linspace(0, len(examples) - 1, _LANDMARKS).astype(np.intp)]
        spreads, directions = np.linalg.eigh(landmarks.products(landmarks))
        self._directions = (directions / np.sqrt(np.maximum(spreads, _FLAT)))[:, -_DIRECTIONS:]
        self._landmarks, self._coordinates = landmarks, np.zeros((0, _DIRECTIONS), np.float32)
        self._choose_at = 2 * len(examples)
