"""Feature vectors that are part sparse (terms) and part dense (an embedding). Either part may have no columns."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from evisift_learner.text.counting import SparseRows

Floats = NDArray[np.float32]
Positions = NDArray[np.intp]


class Weights(NamedTuple):
    terms: Floats
    dense: Floats

    def add(self, other: "Weights") -> None:
        np.add(self.terms, other.terms, out=self.terms)
        np.add(self.dense, other.dense, out=self.dense)


@dataclass(frozen=True, slots=True)
class Rows:
    terms: SparseRows
    dense: Floats

    @staticmethod
    def of_vectors(vectors: Floats) -> "Rows":
        return Rows(sparse.csr_array((len(vectors), 0), dtype=np.float32), vectors)

    def __len__(self) -> int:
        return len(self.dense)

    def __getitem__(self, rows: Positions | slice) -> "Rows":
        return Rows(self.terms[rows], self.dense[rows])

    def __matmul__(self, weights: Weights) -> Floats:
        products: Floats = self.terms @ weights.terms
        products += self.dense @ weights.dense
        return products

    def view(self, first: int, end: int) -> "Rows":
        """As a slice, with nothing copied."""
        starts = self.terms.indptr[first : end + 1]
        cells, terms = (
            slice(starts[0], starts[-1]),
            sparse.csr_array((len(starts) - 1, self.terms.shape[1]), dtype=np.float32),
        )
        # The constructor would copy a small part of a large array.
        terms.data, terms.indices, terms.indptr = self.terms.data[cells], self.terms.indices[cells], starts - starts[0]
        return Rows(terms, self.dense[first:end])

    @property
    def nbytes(self) -> int:
        return sparse_bytes(self.terms) + self.dense.nbytes

    def beside(self, vectors: Floats) -> "Rows":
        return Rows(self.terms, vectors)

    def above(self, *others: "Rows") -> "Rows":
        parts = self, *others
        return Rows(
            sparse.vstack([each.terms for each in parts], format="csr"), np.concatenate([each.dense for each in parts])
        )

    def weighted_sum(self, factors: NDArray[np.floating]) -> Weights:
        # In float64 SciPy would first convert the whole matrix.
        single = factors.astype(np.float32)
        return Weights(self.terms.T @ single, single @ self.dense)

    def add_weighted(self, total: Weights, factors: NDArray[np.float64]) -> None:
        total.add(self.weighted_sum(factors))

    def row(self, index: int) -> Weights:
        cells, terms = slice(*self.terms.indptr[index : index + 2]), np.zeros(self.terms.shape[1], np.float32)
        terms[self.terms.indices[cells]] = self.terms.data[cells]
        return Weights(terms, self.dense[index])

    def products(self, other: "Rows") -> Floats:
        """The product of every row with every row of `other`."""
        products: Floats = (self.terms @ other.terms.T).toarray() + self.dense @ other.dense.T
        return products

    def squared_lengths(self) -> Floats:
        lengths: Floats = row_squares(self.terms) + np.einsum("ij,ij->i", self.dense, self.dense)
        return lengths


def sparse_bytes(matrix: SparseRows) -> int:
    return int(matrix.data.nbytes + matrix.indices.nbytes + matrix.indptr.nbytes)


def row_squares(matrix: SparseRows) -> Floats:
    squared = sparse.csr_array((np.square(matrix.data), matrix.indices, matrix.indptr), matrix.shape)
    sums: Floats = squared @ np.ones(matrix.shape[1], np.float32)
    return sums


def inverse_lengths(squared_lengths: Floats) -> Floats:
    """0 for a row of zeros, and for one that is only the rounding left by centring."""
    lengths = np.sqrt(squared_lengths)
    inverses: Floats = np.divide(1, lengths, out=np.zeros_like(lengths), where=lengths > 1e-5)
    return inverses


def scale_to_length(vectors: Floats, length: float = 1.0) -> None:
    vectors *= (length * inverse_lengths(np.einsum("ij,ij->i", vectors, vectors)))[:, None]
