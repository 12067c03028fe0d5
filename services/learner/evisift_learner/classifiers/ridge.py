"""The default classifier: a linear model with squared loss, in which the few relevant examples weigh the most.

With targets y = ±1 it minimises |w|²/2 + C Σ weight (y - w·x)². The answer is w = Σ a x, where (K + D) a = y, K holds
the examples' products and D is diagonal, 1 / (2 C weight). That system has one solution, so starting the conjugate
gradients from the last one saves time and changes nothing else.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.linalg import LinearOperator, cg

from evisift_learner import tuning
from evisift_learner.classifiers.base import Fitted, Labels, linear
from evisift_learner.classifiers.examples import Examples
from evisift_learner.classifiers.gram import Gram
from evisift_learner.classifiers.preconditioner import Doubles, Preconditioner
from evisift_learner.featurising.features import Features
from evisift_learner.featurising.rows import Floats, Positions, Rows

# Past this, multiplying by K is little quicker than two passes over the examples, which need no memory.
MOST_GRAM_EXAMPLES = 8000
_TOLERANCE = 1e-6
_MOST_STEPS = 500


class Ridge:
    """Examples keep their slots: first the queries and known studies, then each record that has ever had a label."""

    def __init__(
        self, features: Features, *, once: bool = False, before_step: Callable[[], None] = lambda: None
    ) -> None:
        """For a model that is fitted only `once`, nothing is built to speed up later fits."""
        self._features, self._before_step = features, before_step
        given = features.queries.above(features.known)
        usable = np.flatnonzero(given.squared_lengths())
        self._queries, self._asked = given[usable], np.count_nonzero(usable < len(features.queries))
        self._gram: Gram | None = None if once else Gram()
        self._preconditioner = Preconditioner(sketch=not once)
        self._slot_of: Positions = np.full(len(features.records), -1)
        self._examples = Examples(like=features.records)
        self._examples.extend(self._queries)
        self._factors: Doubles = np.zeros(len(self._queries))

    @property
    def nbytes(self) -> int:
        return sum(
            part.nbytes
            for part in (self._slot_of, self._examples, self._preconditioner, self._gram)
            if part is not None
        )

    def fit(self, labels: Labels, seed: int) -> Fitted | None:
        self._give_slots(labels.positions)
        slots = np.concatenate([np.arange(len(self._queries)), self._slot_of[labels.positions]])
        if not len(slots):
            return None
        relevant = np.concatenate([np.ones(len(self._queries), bool), labels.relevant])
        examples = self._examples.rows
        self._solve(examples, slots, relevant)
        weights = examples.weighted_sum(self._features.scale * self._factors)
        return linear(self._features, weights, tuning.BIAS * float(self._factors.sum()))

    def _give_slots(self, positions: Positions) -> None:
        new = positions[self._slot_of[positions] < 0]
        self._slot_of[new] = len(self._factors) + np.arange(len(new))
        self._examples.extend(self._features.records[new])
        self._factors = np.concatenate([self._factors, np.zeros(len(new))])

    def _solve(self, examples: Rows, slots: Positions, relevant: NDArray[np.bool_]) -> None:
        times_products, own_products = self._products(examples)
        scale, slack = self._features.scale, 1 / (2 * tuning.ERROR_COST * _example_weights(relevant))
        slack[: self._asked] /= tuning.QUERY_WEIGHT

        def in_slots(factors: Doubles) -> Doubles:
            spread = np.zeros(len(examples))
            spread[slots] = factors
            return spread

        def times_system(factors: Doubles) -> Doubles:
            self._before_step()
            constant = tuning.BIAS * float(factors.sum())
            return slack * factors + scale * times_products(in_slots(factors))[slots] + constant

        self._preconditioner.extend(examples)
        nearly_solve = self._preconditioner.inverse(slots, scale * own_products[slots] + slack, scale)
        shape = len(slots), len(slots)
        factors, _ = cg(
            LinearOperator(shape, times_system, dtype=float),
            np.where(relevant, 1.0, -1.0),
            x0=self._factors[slots],
            rtol=_TOLERANCE,
            maxiter=_MOST_STEPS,
            M=LinearOperator(shape, nearly_solve, dtype=float),
        )
        self._factors = in_slots(factors)

    def _products(self, examples: Rows) -> tuple[Callable[[Doubles], Floats], Floats]:
        """How to multiply by K, and its diagonal."""
        if self._gram and len(examples) <= MOST_GRAM_EXAMPLES:
            self._gram.extend(examples)
            return self._gram.times, self._gram.diagonal()
        self._gram = None
        return lambda factors: examples @ examples.weighted_sum(factors), examples.squared_lengths()


def _example_weights(relevant: NDArray[np.bool_]) -> Doubles:
    """They sum to the number of examples."""
    prevalence = float(relevant.mean())
    if prevalence in (0, 1):
        return np.ones(len(relevant))
    return np.where(relevant, tuning.RELEVANT_SHARE / prevalence, (1 - tuning.RELEVANT_SHARE) / (1 - prevalence))
