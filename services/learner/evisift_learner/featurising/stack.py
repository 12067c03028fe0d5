"""A session's rows in blocks, so that changing a few copies little and scoring them all can use several cores."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from evisift_learner.featurising.cores import on_cores
from evisift_learner.featurising.packed import Packed
from evisift_learner.featurising.rows import Floats, Positions, Rows, Weights
from evisift_learner.text.basis import SMALL_SESSION

Block = TypeVar("Block", Rows, Packed)

BLOCK_ROWS = 2048
_MOST_UNPACKED = SMALL_SESSION


@dataclass(frozen=True, slots=True, eq=False)
class Stack:
    """Never changed. There is at least one block, and all but the last are full."""

    blocks: tuple[Rows, ...]
    # A rounded copy of each block, in a large stack.
    packed: tuple[Packed, ...]

    @staticmethod
    def of_blocks(blocks: Sequence[Rows]) -> "Stack":
        is_large = sum(map(len, blocks)) > _MOST_UNPACKED
        return Stack(tuple(blocks), tuple(on_cores(Packed.of, blocks)) if is_large else ())

    @staticmethod
    def of(rows: Rows) -> "Stack":
        return Stack.of_blocks([rows.view(first, first + BLOCK_ROWS) for first in range(0, len(rows) or 1, BLOCK_ROWS)])

    def __len__(self) -> int:
        return BLOCK_ROWS * (len(self.blocks) - 1) + len(self.blocks[-1])

    def __getitem__(self, wanted: Positions | slice) -> Rows:
        return gathered(self.blocks, np.arange(*wanted.indices(len(self))) if isinstance(wanted, slice) else wanted)

    def __matmul__(self, weights: Weights) -> Floats:
        return np.concatenate(on_cores(lambda block: block @ weights, self.blocks))

    def roughly_times(self, weights: Weights) -> Floats:
        return np.concatenate(on_cores(lambda block: block @ weights, self.packed)) if self.packed else self @ weights

    @property
    def empty(self) -> Rows:
        """No rows, of the same widths."""
        return self.blocks[0].view(0, 0)

    @property
    def nbytes(self) -> int:
        return sum(block.nbytes for block in self.blocks) + sum(block.nbytes for block in self.packed)

    def beside(self, vectors: "Stack") -> "Stack":
        return Stack(
            tuple(own.beside(other.dense) for own, other in zip(self.blocks, vectors.blocks, strict=True)),
            tuple(own.beside(other) for own, other in zip(self.packed, vectors.packed, strict=True)),
        )

    def patched(self, positions: Positions, rows: Rows) -> "Stack":
        """With these rows in place of those there, or appended. The positions rise, and leave no gap."""
        blocks = _patched(self.blocks, positions, rows)
        if not self.packed:
            return Stack.of_blocks(blocks)
        return Stack(blocks, _patched(self.packed, positions, Packed.of(rows)))


def _patched(before: Sequence[Block], positions: Positions, rows: Block) -> tuple[Block, ...]:
    blocks, (numbers, offsets) = list(before), np.divmod(positions, BLOCK_ROWS)
    for number in np.unique(numbers).tolist():
        old, inside = blocks[number] if number < len(blocks) else rows[offsets[:0]], np.flatnonzero(numbers == number)
        order = np.arange(max(len(old), offsets[inside[-1]] + 1))
        order[offsets[inside]] = len(old) + np.arange(len(inside))
        joined = old.above(rows[inside])
        blocks[number : number + 1] = [joined if len(order) == len(joined) else joined[order]]
    return tuple(blocks)


def gathered(blocks: Sequence[Block], positions: Positions) -> Block:
    numbers, offsets = np.divmod(positions, BLOCK_ROWS)
    parts: list[Block] = [blocks[number][offsets[numbers == number]] for number in np.unique(numbers)]
    if len(parts) < 2:
        return parts[0] if parts else blocks[0][offsets]
    rows = parts[0].above(*parts[1:])
    return rows if (np.diff(numbers) >= 0).all() else rows[np.argsort(np.argsort(numbers, kind="stable"))]
