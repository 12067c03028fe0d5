"""The default classifier: a linear model with squared loss, in which the few relevant examples weigh the most.

With targets y = ±1 it minimises |w|²/2 + C Σ weight (y - w·x)². The answer is w = Σ a x, where (K + D) a = y, K holds
the examples' products and D is diagonal, 1 / (2 C weight).

The relevant examples are few and have a small D, which makes the system hard. So they are solved exactly, by Cholesky.
What is left for the others is close to diagonal, and conjugate gradients solve it in a few steps. It has one solution,
so starting from the last one saves time and changes nothing else.
"""

from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import cho_factor, cho_solve

from evisift_learner import tuning
from evisift_learner.classifiers.base import Fitted, Labels
from evisift_learner.classifiers.examples import Examples
from evisift_learner.classifiers.gram import Gram
from evisift_learner.featurising.features import Features
from evisift_learner.featurising.rows import Positions, Rows, Weights

Doubles = NDArray[np.float64]

# Any more relevant records join the others, as the exact solution takes time by their cube.
MOST_SOLVED_EXACTLY = 3000
# Of the residuals' root mean square.
_TOLERANCE = 1e-5
_MOST_STEPS = 500


class Ridge:
    """Examples keep their slots: first the queries and known studies, then each record that has ever had a label."""

    def __init__(self, features: Features) -> None:
        self._features = features
        given, records = features.queries.above(features.known), features.records
        usable = np.flatnonzero(given.squared_lengths())
        self._given, self._asked = given[usable], np.count_nonzero(usable < len(features.queries))
        self._slot_of = np.full(len(records), -1, np.int32)
        self._position_of = np.full(len(usable), -1)
        self._gram, zeros = Gram(records.empty), records.empty.weighted_sum(np.zeros(0))
        self._examples = (
            Examples(records.packed, len(usable), zeros)
            if records.packed
            else Examples(records.blocks, len(usable), zeros)
        )
        self._factors: Doubles = np.zeros(len(usable))

    @property
    def nbytes(self) -> int:
        return self._slot_of.nbytes + self._examples.nbytes + self._gram.nbytes

    def fit(self, labels: Labels, seed: int) -> Fitted | None:
        self._give_slots(labels.positions)
        slots = np.concatenate([np.arange(len(self._given)), self._slot_of[labels.positions]])
        if not len(slots):
            return None
        relevant = np.concatenate([np.ones(len(self._given), bool), labels.relevant])
        targets, slack = np.zeros((2, len(self._factors)))
        targets[slots], slack[slots] = 2.0 * relevant - 1, 1 / (2 * tuning.ERROR_COST * _example_weights(relevant))
        slack[: self._asked] /= tuning.QUERY_WEIGHT
        self._gram.hold(slots[relevant][: len(self._given) + MOST_SOLVED_EXACTLY], self._rows_of)
        (terms, dense), total = self._solve(targets, slack)
        scale = np.float32(self._features.scale)
        features, weights = self._features, Weights(scale * terms, scale * dense)
        return Fitted(
            lambda: features.records.roughly_times(weights) + tuning.BIAS * total,
            partial(features.term_parts, weights=weights.terms),
        )

    def _rows_of(self, slots: Positions) -> Rows:
        """The slots rise."""
        given, labelled = np.split(slots, [np.searchsorted(slots, len(self._given))])
        records = self._features.records[self._position_of[labelled]]
        return self._given[given].above(records) if len(given) else records

    def _give_slots(self, positions: Positions) -> None:
        if len(new := np.sort(positions[self._slot_of[positions] < 0])):
            self._slot_of[new] = len(self._factors) + np.arange(len(new))
            self._position_of = np.concatenate([self._position_of, new])
            self._examples.extend(new)
            self._factors = np.concatenate([self._factors, np.zeros(len(new))])

    def _solve(self, targets: Doubles, slack: Doubles) -> tuple[Weights, float]:
        """Σ a x, and Σ a. The arrays go by slot, with a target of 0 for one that has lost its label."""
        examples, exact, scale = self._examples, self._gram, self._features.scale
        system = exact.products * np.float64(scale) + tuning.BIAS
        system[np.diag_indices_from(system)] += slack[exact.slots]
        cholesky = cho_factor(system.T, overwrite_a=True, check_finite=False)
        others = targets != 0
        others[exact.slots] = False

        def outcome(factors: Doubles, exact_targets: float) -> tuple[Weights, float, Doubles]:
            """With these factors for the others, and the exact ones solved: the sums, and the others' left sides."""
            weights, total = examples.weighted_sum(factors), float(factors.sum())
            unexplained = exact_targets - scale * (exact.rows @ weights).astype(float) - tuning.BIAS * total
            solved = cho_solve(cholesky, unexplained, check_finite=False)
            exact.rows.add_weighted(weights, solved)
            total += float(solved.sum())
            return weights, total, others * (slack * factors + scale * examples.times(weights) + tuning.BIAS * total)

        factors = self._factors * others
        weights, total, reached = outcome(factors, 1)
        residuals, diagonal = others * targets - reached, slack + scale * examples.squared_lengths + ~others
        direction, last_size = np.zeros_like(factors), 1.0
        for _ in range(_MOST_STEPS):
            if residuals @ residuals <= _TOLERANCE**2 * others.sum():
                break
            size = residuals @ (residuals / diagonal)
            direction, last_size = residuals / diagonal + size / last_size * direction, size
            moved, moved_total, reached = outcome(direction, 0)
            step = size / (direction @ reached)
            weights.add(Weights(np.float32(step) * moved.terms, np.float32(step) * moved.dense))
            factors, total, residuals = (
                factors + step * direction,
                total + step * moved_total,
                residuals - step * reached,
            )
        self._factors = factors
        return weights, float(total)


def _example_weights(relevant: NDArray[np.bool_]) -> Doubles:
    """They sum to the number of examples."""
    prevalence = float(relevant.mean())
    if prevalence in (0, 1):
        return np.ones(len(relevant))
    return np.where(relevant, tuning.RELEVANT_SHARE / prevalence, (1 - tuning.RELEVANT_SHARE) / (1 - prevalence))
