"""The replay of a second reading: how far down the likeliest exclusions a team must check.

It runs over the exclusions that the first replay drew. The others are covered already, as if nobody had read them.
The model is fitted to the first readings alone, so it cannot tell an overturned exclusion from one that stands.
"""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache, cached_property, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainc

from evisift_ranker.stopping.rules import strict
from evisift_ranker.stopping.statuses import Mask, Positions, RecordStatuses
from evisift_ranker.stopping.urn import Goal, breaking_misses, conformal_p_value

# Every record's score, from some records and whether each is relevant.
Scorer = Callable[[Positions, Mask], NDArray[np.float32]]

# After a change of these, run scripts/learn_from_reviews.py again. Stored stops rest on the last two, which must stay.
_FOLDS = 4
# So many includes at the usual advantage are added to the real ones, so that a few lucky ones earn little.
_USUAL_INCLUDES, _USUAL_ADVANTAGE = 20, 2.5
# The share of the advantage that is granted, since people slip on the less typical studies.
_CREDIT = 0.7
# Until a second reading shows otherwise, a reader is taken to slip once for every so many includes.
_INCLUDES_PER_SLIP = 7


class SecondOrder(NamedTuple):
    # All that the first replay drew, likeliest first. The overturned ones are among them.
    exclusions: Positions
    # 0 if the ranking gets no credit, and the hypergeometric test decides.
    advantage: float


class SecondReplay(NamedTuple):
    order: SecondOrder
    # So many of the first must have been read twice.
    length: int
    p_value: float


def second_order(score: Scorer, drawn: Positions, included: Mask, is_credited: bool) -> SecondOrder:
    return SecondOrder(
        likeliest_exclusions(score, drawn, included), advantage(score, drawn, included) if is_credited else 0
    )


def likeliest_exclusions(score: Scorer, drawn: Positions, included: Mask) -> Positions:
    """Those of `drawn` that are not `included`, best first. Equal scores keep their order."""
    excluded = drawn[~included[drawn]]
    return excluded[np.argsort(-score(drawn, included[drawn])[excluded], kind="stable")]


def depths(score: Scorer, drawn: Positions, included: Mask) -> NDArray[np.float64]:
    """For each include among `drawn`, the share of the exclusions that would come before it, had it been a slip."""
    includes, excluded = drawn[included[drawn]], drawn[~included[drawn]]
    found = np.zeros(len(includes))
    for fold in range(min(_FOLDS, len(includes))):
        slips = includes[fold::_FOLDS]
        scores = score(drawn, included[drawn] & ~np.isin(drawn, slips))
        found[fold::_FOLDS] = 1 - np.searchsorted(np.sort(scores[excluded]), scores[slips]) / max(len(excluded), 1)
    return found


def advantage(score: Scorer, drawn: Positions, included: Mask) -> float:
    """How many times likelier than a right exclusion a slip is to come next, judged by this session's includes."""
    exposures = -np.log1p(-np.minimum(depths(score, drawn, included), 0.98))
    return float((len(exposures) + _USUAL_INCLUDES) / (exposures.sum() + _USUAL_INCLUDES / _USUAL_ADVANTAGE))


def statistic(unchecked: float, first_includes: int, overturned: int, recall_target: float) -> float:
    """The chance that enough slips are left to miss the target, on the scale of the calibrated rule's statistic.

    A slip lies among the unchecked exclusions with the chance `unchecked`. The number that do is negative
    binomial, and the lower the fewer have been overturned.
    """
    misses, includes = breaking_misses(first_includes + overturned, recall_target), max(first_includes, 1)
    share = unchecked * includes / (includes + _INCLUDES_PER_SLIP)
    return float(betainc(misses, overturned + 1, share) ** misses**-0.5)


def chances_by_place(count: int, advantage: float) -> NDArray[np.float64]:
    """That a slip lies at each place of the order."""
    return -np.diff(np.linspace(1, 0, count + 1) ** (_CREDIT * advantage))


class SecondTest:
    """Asks whether the unread records and the unchecked slips together could miss the target."""

    def __init__(self, statuses: RecordStatuses, drawn: Positions, order: SecondOrder, goal: Goal) -> None:
        self._statuses, self._order, self._goal = statuses, order, goal
        self._first_includes = int(np.count_nonzero((statuses.included & statuses.included_at_first)[drawn]))
        self._hits = np.flatnonzero(statuses.relevant[order.exclusions])
        self._chance_unread = cache(partial(strict.least_chance, statuses.urn(drawn)))

    def p_value(self, length: int) -> float:
        """Once so many of the first have been read twice. It is exact only where it meets the goal."""
        if length == len(self._order.exclusions):
            return 0.0
        return self._empirical(length) if self._order.advantage else self._hypergeometric(length)

    def replayed(self) -> SecondReplay:
        """To where the test first says stop."""

        def says_stop(length: int) -> bool:
            return self._goal.is_met(self.p_value(length))

        # Between two overturned exclusions the p-value only falls, so it is enough to ask at the end of each dry run.
        ends = [*(() if self._order.advantage else self._hits.tolist()), len(self._order.exclusions)]
        start, end = next((last + 1, end) for last, end in zip([-1, *ends], ends, strict=False) if says_stop(end))
        length = start + bisect_left(range(start, end), True, key=says_stop)
        return SecondReplay(self._order, length, self.p_value(length))

    def _empirical(self, length: int) -> float:
        """Every second reading counts, wherever it lies, so none is wasted when a vote or an edit shifts the order."""
        calls, unchecked = self._goal.slip_calls, float(self._unchecked_chances[length:].sum())
        call = statistic(unchecked, self._first_includes, len(self._hits), self._goal.recall_target)
        return conformal_p_value(calls, call) if unchecked else 0.0

    @cached_property
    def _unchecked_chances(self) -> NDArray[np.float64]:
        exclusions, advantage = self._order
        return np.where(self._statuses.read_twice[exclusions], 0, chances_by_place(len(exclusions), advantage))

    def _hypergeometric(self, length: int) -> float:
        urn = self._statuses.urn(self._order.exclusions[:length])
        urn = urn._replace(left=len(self._order.exclusions) - length, found=self._first_includes + urn.found)
        misses, most = urn.misses(self._goal.recall_target), 0.0
        if np.count_nonzero(self._hits >= length) >= misses:
            # The team has overturned more further down than the target allows.
            return 1.0
        # Every way of sharing the misses between slips and unread records must be unlikely.
        for slips in range(misses, 0, -1):
            unread = self._chance_unread(misses - slips) if slips < misses else 1.0
            most = max(most, unread * strict.least_chance(urn, slips))
            if not self._goal.is_met(most):
                break
        return most
