"""The products of examples with each other, kept from one fit to the next."""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg.blas import sspmv

from evisift_learner.featurising.rows import Floats, Rows

# Up to this many new examples, a pass over the old ones for each is quicker than one sparse product for all.
_FEW = 6
_BLOCK = 512


def _cells(size: int) -> int:
    return size * (size + 1) // 2


class Gram:
    """One triangle, packed column after column, so that a new example is an append."""

    def __init__(self) -> None:
        self._packed: Floats = np.zeros(0, np.float32)
        self.size = 0

    @property
    def nbytes(self) -> int:
        return self._packed.nbytes

    def extend(self, examples: Rows) -> None:
        """The first `size` examples are those of earlier calls."""
        if _cells(len(examples)) > len(self._packed):
            roomier = np.empty(_cells(len(examples) + len(examples) // 8), np.float32)
            roomier[: _cells(self.size)] = self._packed[: _cells(self.size)]
            self._packed = roomier
        while (new := len(examples) - self.size) > _FEW:
            end = self.size + min(new, _BLOCK)
            for column in examples[:end].products(examples[self.size : end]).T:
                self._append(column)
        while self.size < len(examples):
            self._append(examples @ examples.row(self.size))

    def times(self, factors: NDArray[np.float64]) -> Floats:
        products: Floats = sspmv(self.size, 1.0, self._packed, factors.astype(np.float32))
        return products

    def diagonal(self) -> Floats:
        return self._packed[np.cumsum(np.arange(1, self.size + 1)) - 1]

    def _append(self, column: Floats) -> None:
        self._packed[_cells(self.size) : _cells(self.size + 1)] = column[: self.size + 1]
        self.size += 1
