"""A session's rows in blocks, so that changing a few copies little and scoring them all can use several cores."""

from dataclasses import dataclass

import numpy as np

from evisift_learner.featurising.cores import on_cores
from evisift_learner.featurising.rows import Floats, Positions, Rows, Weights

BLOCK_ROWS = 2048


@dataclass(frozen=True, slots=True, eq=False)
class Stack:
    """Never changed. There is at least one block, and all but the last are full."""

    blocks: tuple[Rows, ...]

    @staticmethod
    def of(rows: Rows) -> "Stack":
        return Stack(tuple(rows.view(first, first + BLOCK_ROWS) for first in range(0, len(rows) or 1, BLOCK_ROWS)))

    def __len__(self) -> int:
        return BLOCK_ROWS * (len(self.blocks) - 1) + len(self.blocks[-1])

    def __getitem__(self, wanted: Positions | slice) -> Rows:
        positions = np.arange(*wanted.indices(len(self))) if isinstance(wanted, slice) else wanted
        numbers, offsets = np.divmod(positions, BLOCK_ROWS)
        first, *others = [self.blocks[number][offsets[numbers == number]] for number in np.unique(numbers)] or [
            self.empty
        ]
        if not others:
            return first
        rows = first.above(*others)
        return rows if (np.diff(numbers) >= 0).all() else rows[np.argsort(np.argsort(numbers, kind="stable"))]

    def __matmul__(self, weights: Weights) -> Floats:
        return np.concatenate(on_cores(lambda block: block @ weights, self.blocks))

    @property
    def empty(self) -> Rows:
        """No rows, of the same widths."""
        return self.blocks[0].view(0, 0)

    @property
    def nbytes(self) -> int:
        return sum(block.nbytes for block in self.blocks)

    def beside(self, vectors: "Stack") -> "Stack":
        return Stack(tuple(own.beside(other.dense) for own, other in zip(self.blocks, vectors.blocks, strict=True)))

    def patched(self, positions: Positions, rows: Rows) -> "Stack":
        """With these rows in place of those there, or appended. The positions rise, and leave no gap."""
        blocks, (numbers, offsets) = list(self.blocks), np.divmod(positions, BLOCK_ROWS)
        for number in np.unique(numbers).tolist():
            old, inside = blocks[number] if number < len(blocks) else self.empty, np.flatnonzero(numbers == number)
            order = np.arange(max(len(old), offsets[inside[-1]] + 1))
            order[offsets[inside]] = len(old) + np.arange(len(inside))
            joined = old.above(rows[inside])
            blocks[number : number + 1] = [joined if len(order) == len(joined) else joined[order]]
        return Stack(tuple(blocks))
