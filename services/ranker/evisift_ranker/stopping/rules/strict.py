"""The hypergeometric test of Callaghan and Müller-Hansen (2020), doi:10.1186/s13643-020-01521-4.

For each run of latest draws it asks: had enough relevant records been left to miss the target, how likely would a
random sample of that length have been to find so few? The p-value is the least of these.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln

from evisift_ranker.stopping.urn import Goal, Rule, Urn

WORDING = "the hypergeometric test of Callaghan and Müller-Hansen (2020)"
_SPLIT = 32


def p_value(urn: Urn, goal: Goal) -> float:
    return least_chance(urn, urn.misses(goal.recall_target))


def least_chance(urn: Urn, misses: int) -> float:
    """The p-value of "at least this many relevant records are left"."""
    left, runs = urn.left, urn.runs
    if misses > left:
        return 0.0
    # The chance rises with a run's hits and falls with its length, so a range of runs is bounded by its first hits
    # and its last length. Only ranges that could beat the least so far are looked into.
    least, ranges = 1.0, [(0, len(runs))]
    while ranges:
        edges = np.unique(np.linspace(*ranges.pop(), _SPLIT + 1).astype(np.intp))
        firsts, lasts = edges[:-1], edges[1:] - 1
        least = min(least, _chance(firsts, runs[firsts], left, misses).min())
        if (lasts > firsts).any():
            promising = (lasts > firsts) & (_chance(firsts, runs[lasts], left, misses) < least * (1 - 1e-9))
            ranges += zip(firsts[promising] + 1, lasts[promising] + 1, strict=True)
    return float(least)


def _chance(hits: NDArray[np.intp], lengths: NDArray[np.intp], left: int, misses: int) -> NDArray[np.float64]:
    """Of at most `hits` in a sample of `lengths`, with `hits + misses` relevant among those and the `left`."""
    relevant, length = (hits + misses)[:, None], lengths[:, None]
    # Ten deviations on either side of the mean hold all that a float can show.
    reach = 30 + 10 * int(np.sqrt(hits.max() + misses) / 2)
    mean = relevant * length // (length + left)
    drawn = np.minimum(hits[:, None], mean + reach) - np.arange(min(2 * reach, hits.max()) + 1)
    logs = _log_ways(length, drawn) + _log_ways(left, relevant - drawn) - _log_ways(length + left, relevant)
    return np.asarray(np.exp(logs).sum(axis=1))


def _log_ways(among: NDArray[np.intp] | int, chosen: NDArray[np.intp]) -> NDArray[np.float64]:
    """Minus infinity where the choice is impossible, as gammaln is infinite from 0 down."""
    return np.asarray(gammaln(among + 1) - gammaln(chosen + 1) - gammaln(among - chosen + 1))


RULE = Rule(p_value, lambda goal: WORDING)
