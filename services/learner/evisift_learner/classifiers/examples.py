"""The examples' features side by side in memory, where a new one is added without copying the rest."""

from collections.abc import Sequence
from itertools import accumulate, chain
from typing import Generic

import numpy as np
from numpy.typing import NDArray

from evisift_learner.featurising.cores import on_cores
from evisift_learner.featurising.rows import Floats, Positions, Weights
from evisift_learner.featurising.stack import Block, gathered

_EXAMPLES_PER_PART = 512
# The shares depend on no machine, so that every replica adds up in the same order.
_PARTS_PER_SHARE, _MOST_SHARES = 4, 4


class Examples(Generic[Block]):
    """Some of the records in `blocks`, after so many blank examples."""

    def __init__(self, blocks: Sequence[Block], blanks: int, zeros: Weights) -> None:
        self._blocks: Sequence[Block] = blocks
        self._blanks, self._zeros = blanks, zeros
        self._parts: list[Block] = []
        self.squared_lengths: Floats = np.zeros(blanks, np.float32)

    @property
    def nbytes(self) -> int:
        return sum(part.nbytes for part in self._parts) + self.squared_lengths.nbytes

    def times(self, weights: Weights) -> Floats:
        products: list[list[Floats]] = on_cores(lambda share: [part @ weights for _, part in share], self._shares())
        return np.concatenate([np.zeros(self._blanks, np.float32), *chain.from_iterable(products)])

    def weighted_sum(self, factors: NDArray[np.float64]) -> Weights:
        def sum_of(share: Sequence[tuple[int, Block]]) -> Weights:
            total = Weights(*map(np.zeros_like, self._zeros))
            for first, part in share:
                part.add_weighted(total, factors[first : first + len(part)])
            return total

        total, *others = on_cores(sum_of, self._shares())
        for other in others:
            total.add(other)
        return total

    def extend(self, positions: Positions) -> None:
        for first in range(0, len(positions), _EXAMPLES_PER_PART):
            more = gathered(self._blocks, positions[first : first + _EXAMPLES_PER_PART])
            self.squared_lengths = np.concatenate([self.squared_lengths, more.squared_lengths()])
            fits = self._parts and len(self._parts[-1]) + len(more) <= _EXAMPLES_PER_PART
            self._parts.append(self._parts.pop().above(more) if fits else more)

    def _shares(self) -> list[list[tuple[int, Block]]]:
        """Each a run of parts, with their first slots."""
        parts = list(zip(accumulate(map(len, self._parts), initial=self._blanks), self._parts, strict=False))
        count = min(_MOST_SHARES, 2 * (len(parts) // (2 * _PARTS_PER_SHARE))) or 1
        return [parts[len(parts) * share // count : len(parts) * (share + 1) // count] for share in range(count)]
