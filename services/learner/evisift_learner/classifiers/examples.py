"""The examples' features side by side in memory, where a new one is added without copying the rest."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from evisift_learner.featurising.cores import on_cores
from evisift_learner.featurising.rows import Floats, Rows, Weights

# The parts depend on no machine, so that every replica adds up in the same order.
_EXAMPLES_PER_PART, _MOST_PARTS = 1200, 4


class _Growing:
    def __init__(self, first: NDArray[Any]) -> None:
        self.room, self.values = first, first

    def extend(self, more: NDArray[Any]) -> None:
        old, new = len(self.values), len(self.values) + len(more)
        if new > len(self.room):
            self.room = np.empty_like(self.room, shape=(new + new // 8, *self.room.shape[1:]))
            self.room[:old] = self.values
        self.room[old:new] = more
        self.values = self.room[:new]


class Examples:
    def __init__(self, like: Rows) -> None:
        """`like` has no rows."""
        self._weights = _Growing(np.zeros(0, np.float32))
        self._columns = _Growing(np.zeros(0, like.terms.indices.dtype))
        self._starts = _Growing(np.zeros(1, like.terms.indptr.dtype))
        self._dense = _Growing(like.dense.copy())
        self._squares = _Growing(np.zeros(0, np.float32))
        self.rows, self._parts = like, [(slice(0, 0), like)]

    @property
    def nbytes(self) -> int:
        return sum(part.room.nbytes for part in (self._weights, self._columns, self._starts, self._dense))

    @property
    def squared_lengths(self) -> Floats:
        return self._squares.values

    def times(self, weights: Weights) -> Floats:
        return np.concatenate(on_cores(lambda part: part[1] @ weights, self._parts))

    def weighted_sum(self, factors: NDArray[np.float64]) -> Weights:
        total, *others = on_cores(lambda part: part[1].weighted_sum(factors[part[0]]), self._parts)
        for other in others:
            total.add(other)
        return total

    def extend(self, more: Rows) -> None:
        self._squares.extend(more.squared_lengths())
        self._starts.extend(self._starts.values[-1] + more.terms.indptr[1:])
        self._weights.extend(more.terms.data)
        self._columns.extend(more.terms.indices)
        self._dense.extend(more.dense)
        shape = len(self._dense.values), more.terms.shape[1]
        terms = sparse.csr_array((self._weights.values, self._columns.values, self._starts.values), shape)
        self.rows = Rows(terms, self._dense.values)
        count = min(_MOST_PARTS, 2 * (len(self.rows) // (2 * _EXAMPLES_PER_PART))) or 1
        edges = np.linspace(0, len(self.rows), count + 1).astype(int).tolist()
        self._parts = [(slice(*part), self.rows.view(*part) if count > 1 else self.rows) for part in pairwise(edges)]
