"""The examples' features side by side in memory, where a new one is added without copying the rest."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from evisift_learner.featurising.rows import Rows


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
        """Starts with no rows."""
        self._weights = _Growing(np.zeros(0, np.float32))
        self._columns = _Growing(np.zeros(0, like.terms.indices.dtype))
        self._starts = _Growing(np.zeros(1, like.terms.indptr.dtype))
        self._dense = _Growing(like.dense[:0].copy())
        self.rows = like[:0]

    @property
    def nbytes(self) -> int:
        return sum(part.room.nbytes for part in (self._weights, self._columns, self._starts, self._dense))

    def extend(self, more: Rows) -> None:
        self._starts.extend(self._starts.values[-1] + more.terms.indptr[1:])
        self._weights.extend(more.terms.data)
        self._columns.extend(more.terms.indices)
        self._dense.extend(more.dense)
        shape = len(self._dense.values), more.terms.shape[1]
        terms = sparse.csr_array((self._weights.values, self._columns.values, self._starts.values), shape)
        self.rows = Rows(terms, self._dense.values)
