"""How many relevant records are left, judged from the latest draws."""

import math

import numpy as np
from scipy.special import nbdtrik

from evisift.internal.ports.ranker import Estimate
from evisift_ranker.stopping.calibrated import advantage, granted_bias
from evisift_ranker.stopping.evidence import Evidence, Urn

_LATEST_SHARE = 1 / 3


def relevant_left(evidence: Evidence, confidence: float, *, ranked: bool) -> Estimate | None:
    """Among the unseen records. `ranked` is whether they are served likeliest first."""
    if evidence.pool and not evidence.unseen:
        return Estimate(0.0, 0, 0)
    if not evidence.draws:
        return None
    urn = evidence.whole_urn()
    latest = math.ceil(_LATEST_SHARE * urn.draws)
    most_hits = int(np.searchsorted(urn.runs, latest))
    hits = int(np.count_nonzero(evidence.included_draws >= urn.draws - latest))
    # The ranking's advantage so far, and what it would be if nothing relevant were left.
    shown, utmost = (advantage(urn, urn.draws), advantage(urn, urn.draws + urn.left)) if ranked else (1.0, 1.0)
    tail = (1 - confidence) / 2
    low = _quantile(tail, hits, _caught(urn, latest, utmost), urn.left) if hits else 0
    high = _quantile(1 - tail, most_hits + 1, _caught(urn, latest, granted_bias(urn) if ranked else 1.0), urn.left)
    caught = _caught(urn, latest, math.sqrt(shown * utmost))
    expected = ((hits + most_hits) / 2 + 0.5) * (1 - caught) / caught
    return Estimate(float(min(max(expected, low), high)), low, high)


def _caught(urn: Urn, draws: int, bias: float) -> float:
    """The chance that the latest draws caught a relevant record that was there before them."""
    return -math.expm1(-bias * math.log1p(draws / urn.left))


def _quantile(share: float, hits: int, caught: float, most: int) -> int:
    """Of the number that escaped while `hits` were caught, which is negative binomial."""
    if caught**hits >= share:
        return 0
    return math.ceil(float(np.fmin(nbdtrik(share, hits, caught), most)))
