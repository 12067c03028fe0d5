"""How many relevant records are left, judged from the latest draws."""

import math

import numpy as np
from scipy.special import nbdtrik

from evisift.v1.progress_pb2 import Estimate
from evisift_ranker.stopping.outcome import Outcome
from evisift_ranker.stopping.rules.calibrated import advantage, granted_bias
from evisift_ranker.stopping.urn import Urn

_LATEST_SHARE = 1 / 3


def relevant_left(outcome: Outcome) -> Estimate | None:
    """Among the unseen records, from the start of the replay that the team has read."""
    statuses, start = outcome.statuses, outcome.read_start()
    unseen = int(np.count_nonzero(statuses.unseen & statuses.drawable))
    blind = int(np.count_nonzero(statuses.unseen[statuses.blind_spots]))
    if statuses.pooled.any() and not unseen + blind:
        return Estimate()
    if not len(start) or not unseen:
        return None
    # What the team has found beyond that start is no longer left.
    found_since = len(statuses.relevant_outside(start))
    # A start may pass over a few unseen records, and so be the whole order while some are left.
    urn = statuses.urn(start)._replace(left=statuses.size - len(start) or unseen)
    estimate = np.clip(np.subtract(_beyond(urn, outcome.goal.confidence), found_since), 0, unseen)
    for order in (outcome.order(rule) for rule in outcome.drawn if outcome.is_safe(rule)):
        # The rule has ruled out any more than this.
        most = statuses.urn(order).misses(outcome.goal.recall_target) - 1 - len(statuses.relevant_outside(order))
        estimate = np.minimum(estimate, most)
    return Estimate(expected=estimate[0], low=int(estimate[1]), high=int(estimate[2]) + blind)


def _beyond(urn: Urn, confidence: float) -> tuple[float, int, int]:
    """The expected number in the urn, and its interval."""
    latest = math.ceil(_LATEST_SHARE * urn.draws)
    hits = int(np.searchsorted(urn.runs, latest))
    # The ranking's advantage so far, and what it would be if nothing relevant were left.
    shown, utmost = advantage(urn, urn.draws), advantage(urn, urn.draws + urn.left)
    tail = (1 - confidence) / 2
    low = _quantile(tail, hits, _caught(urn, latest, utmost), urn.left) if hits else 0
    high = _quantile(1 - tail, hits + 1, _caught(urn, latest, granted_bias(urn)), urn.left)
    caught = _caught(urn, latest, math.sqrt(shown * utmost))
    return min(max((hits + 0.5) * (1 - caught) / caught, low), high), low, high


def _caught(urn: Urn, draws: int, bias: float) -> float:
    """The chance that the latest draws caught a relevant record that was there before them."""
    return -math.expm1(-bias * math.log1p(draws / urn.left))


def _quantile(share: float, hits: int, caught: float, most: int) -> int:
    """Of the number that escaped while `hits` were caught, which is negative binomial."""
    if caught**hits >= share:
        return 0
    return math.ceil(float(np.fmin(nbdtrik(share, hits, caught), most)))
