"""A model of real screeners' errors, for reviews that come with only their final labels.

Its figures are those of twelve real readers: both screeners of each of six reviews. See docs/measurements.md.
"""

import zlib

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq
from scipy.special import expit
from scipy.stats import rankdata

from evisift_ranker.stopping import second_reading
from evisift_ranker.stopping.calibration import SLIP_TARGET
from evisift_ranker.stopping.replayer import Prepared
from evisift_ranker.stopping.rules import RULES
from evisift_ranker.stopping.statuses import Mask

# The share of the relevant records that each reader excluded.
SLIP_RATES = 0.233, 0.244, 0.391, 0.130, 0.192, 0.192, 0.070, 0.140, 0.083, 0.097, 0.041, 0.018
# The log odds of a slip rise by this much from a review's most typical study to its least.
_TILT = 1.2
# Wrong includes for each relevant record. They fall on the likelier of the irrelevant records.
_WRONG_INCLUDES, _WRONG_INCLUDE_POWER = 0.4, 3


class Readers:
    """Of one review, whose session holds its true labels."""

    def __init__(self, prepared: Prepared, name: str) -> None:
        self._prepared, self._score, self._seed = prepared, prepared.replay.score, zlib.crc32(name.encode())
        self._relevant = prepared.statuses.relevant
        drawn = prepared.replay.order(prepared.statuses, RULES["calibrated"], prepared.goal)
        self._drawn, self._includes = drawn, drawn[self._relevant[drawn]]
        self._rarity = (rankdata(second_reading.depths(self._score, drawn, self._relevant)) - 0.5) / len(self._includes)
        self._exclusions = second_reading.likeliest_exclusions(self._score, drawn, self._relevant)

    def votes(self, reader: int) -> Mask:
        """What that reader includes."""
        generator, votes = np.random.default_rng([self._seed, reader]), self._relevant.copy()
        rate, tilts = SLIP_RATES[reader % len(SLIP_RATES)], _TILT * self._rarity
        odds = brentq(lambda odds: expit(odds + tilts).mean() - rate, -20, 20)
        votes[self._includes] = generator.random(len(tilts)) >= expit(odds + tilts)
        weights = np.linspace(1, 0, len(self._exclusions), endpoint=False) ** _WRONG_INCLUDE_POWER
        wrong = min(generator.poisson(_WRONG_INCLUDES * len(tilts)), len(weights) // 4)
        votes[generator.choice(self._exclusions, wrong, replace=False, p=weights / weights.sum())] = True
        return votes

    def second_reading(self, reader: int) -> tuple[NDArray[np.float64], float]:
        """How deep that reader's slips lie among the likeliest exclusions, and the second reading's closest call.

        That is its least statistic while recall, with the unread records counted too, was under the target.
        """
        votes, drawn, relevant = self.votes(reader), self._drawn, self._relevant
        exclusions, advantage = second_reading.second_order(self._score, drawn, votes, is_credited=True)
        chances, includes = second_reading.chances_by_place(len(exclusions), advantage), int(votes[drawn].sum())
        slips, kept = np.flatnonzero(relevant[exclusions]), np.count_nonzero((votes & relevant)[drawn])
        # The statistic is lowest just before a slip is found, and at the end of the list.
        calls = (
            second_reading.statistic(chances[end:].sum(), includes, overturned, SLIP_TARGET)
            for overturned, end in enumerate([*slips, len(exclusions)])
            if kept + overturned < SLIP_TARGET * relevant.sum()
        )
        return slips / len(exclusions), float(f"{min(calls, default=1):.4g}")
