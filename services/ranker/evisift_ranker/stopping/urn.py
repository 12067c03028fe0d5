"""What a stopping rule is given: an order of drawing, reduced to the runs at its end, and the goal."""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Urn(NamedTuple):
    """Could enough relevant records to miss the target be among those `left`, given the latest draws?"""

    left: int
    # The includes drawn that are still in the pool.
    found: int
    # At index k, the length of the longest run of latest draws that holds only k hits.
    runs: NDArray[np.intp]

    @staticmethod
    def after(draws: int, hits: NDArray[np.intp], found: int, size: int) -> "Urn":
        """`hits` are the draws that were relevant, numbered from 0 and rising."""
        return Urn(size - draws, found, draws - 1 - np.append(hits[::-1], -1))

    @property
    def draws(self) -> int:
        return int(self.runs[-1])

    def misses(self, recall_target: float) -> int:
        return breaking_misses(self.found, recall_target)


def breaking_misses(found: int, recall_target: float) -> int:
    """The fewest that would put recall under the target."""
    return math.floor(found / recall_target + 1) - found


def conformal_p_value(closest_calls: Sequence[float], statistic: float) -> float:
    """The share of the rising `closest_calls`, with this statistic added, that are at or under it."""
    return (1 + bisect_right(closest_calls, statistic)) / (1 + len(closest_calls))


class Calibration(NamedTuple):
    """How close each finished review came to stopping short of a target. See calibration.py."""

    recall_target: float
    # Rising.
    closest_calls: tuple[float, ...]


class Goal(NamedTuple):
    recall_target: float
    confidence: float
    # For this target and every higher one, as far as the finished reviews can vouch for them at this confidence.
    calibrations: tuple[Calibration, ...] = ()
    # The closest calls of second readings, rising. Empty where they cannot vouch for this target or confidence.
    slip_calls: tuple[float, ...] = ()

    @property
    def threshold(self) -> float:
        # Rounded, as 1 - 0.95 is a little over 0.05.
        return round(1 - self.confidence, 15)

    def is_met(self, p_value: float) -> bool:
        return p_value == 0 or p_value < self.threshold


class Rule(NamedTuple):
    """Stored stops are checked with this code, so a rule's p-value must never change. Give a new test a new name."""

    # Of "recall is below the target". It may not rise as the latest runs get longer, or as more are found.
    p_value: Callable[[Urn, Goal], float]
    # What a methods section calls it.
    wording: Callable[[Goal], str]
    # A stricter rule, whose stop is also this one's.
    implied_by: str = ""
    # Whether a second reading may end by `slip_calls`, and not only by the hypergeometric test.
    is_empirical: bool = False
