"""Rows rounded to two fifths of their bytes. A large session's fit waits for memory, so it is that much quicker."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evisift_learner.featurising.rows import Floats, Positions, Rows, Weights

_CELL_BITS, _DENSE_STEPS = 32, 127
# A float32 holds no more exactly.
_MOST_VALUE_BITS = 20


def kernels() -> Any:
    """Compiled on first use, so a command that sees only a small session never waits for it."""
    return import_module("evisift_learner.featurising.kernels")


@dataclass(frozen=True, slots=True, eq=False)
class Packed:
    """Values are whole numbers of their row's unit, so a row is rounded alike whatever is beside it."""

    starts: NDArray[np.uint32]
    # A term's value, which is never negative, above its column.
    cells: NDArray[np.uint32]
    column_bits: int
    steps: NDArray[np.int8]
    # For each row: the unit of its terms, that of its dense part, and its squared length.
    units: Floats

    @staticmethod
    def of(rows: Rows) -> "Packed":
        terms, counts = rows.terms, np.diff(rows.terms.indptr)
        bits = max(int(terms.shape[1]).bit_length(), _CELL_BITS - _MOST_VALUE_BITS)
        units = np.zeros((len(rows), 3), np.float32)
        largest = np.maximum.reduceat(terms.data, terms.indptr[:-1][counts > 0])
        units[counts > 0, 0] = largest / ((1 << _CELL_BITS - bits) - 1)
        units[:, 1], units[:, 2] = np.abs(rows.dense).max(axis=1, initial=0) / _DENSE_STEPS, rows.squared_lengths()
        inverses = np.divide(1, units, out=np.zeros_like(units), where=units > 0)
        cells = np.rint(terms.data * np.repeat(inverses[:, 0], counts)).astype(np.uint32) << bits
        cells |= terms.indices.astype(np.uint32)
        steps = np.rint(rows.dense * inverses[:, 1:2]).astype(np.int8, order="C")
        return Packed(terms.indptr.astype(np.uint32), cells, bits, steps, units)

    def __len__(self) -> int:
        return len(self.units)

    def __getitem__(self, rows: Positions) -> "Packed":
        firsts, ends = self.starts[rows], self.starts[rows + 1]
        runs = map(self.cells.__getitem__, map(slice, firsts.tolist(), ends.tolist()))
        cells = np.concatenate([self.cells[:0], *runs])
        return Packed(_starts(ends - firsts), cells, self.column_bits, self.steps[rows], self.units[rows])

    def __matmul__(self, weights: Weights) -> Floats:
        products = np.empty(len(self), np.float32)
        kernels().times(self.starts, self.cells, self.column_bits, self.steps, self.units, *weights, products)
        return products

    @property
    def nbytes(self) -> int:
        return self.starts.nbytes + self.cells.nbytes + self.steps.nbytes + self.units.nbytes

    def add_weighted(self, total: Weights, factors: NDArray[np.float64]) -> None:
        kernels().add_weighted(self.starts, self.cells, self.column_bits, self.steps, self.units, *total, factors)

    def squared_lengths(self) -> Floats:
        return self.units[:, 2]

    def above(self, *others: "Packed") -> "Packed":
        parts = self, *others
        return Packed(
            _starts(np.concatenate([np.diff(part.starts) for part in parts])),
            np.concatenate([part.cells for part in parts]),
            self.column_bits,
            np.concatenate([part.steps for part in parts]),
            np.concatenate([part.units for part in parts]),
        )

    def beside(self, vectors: "Packed") -> "Packed":
        """This has no dense part, and that no terms."""
        return Packed(self.starts, self.cells, self.column_bits, vectors.steps, self.units + vectors.units)


def _starts(counts: NDArray[np.uint32]) -> NDArray[np.uint32]:
    return np.cumulative_sum(counts, dtype=np.uint32, include_initial=True)
