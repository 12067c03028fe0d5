"""An empirical rule that credits the ranking for being better than chance.

It is the strict test with a biased urn: a relevant record is taken to be `bias` times as likely to be drawn as an
irrelevant one. The bias is a part of the advantage that the ranking has shown in this very session, so a ranking
that does no better than chance gets no credit.
"""

import numpy as np
from scipy.special import betainc

from evisift_ranker.stopping.evidence import Urn

# The share of the advantage that is granted, since the last relevant records are harder to find than the first.
# benchmarks/ranking.py calibrates it.
CREDIT = 0.75
# Up to this advantage nothing is granted: a weak ranking leaves relevant records scattered to the very end.
_WEAK_ADVANTAGE = 2
# However well the ranking has done, a group of relevant records unlike the others may still be waiting.
_LARGEST_BIAS = 4.0
# So many hits at no advantage are added to the real ones, so that one lucky draw earns little.
_NEUTRAL_HITS = 2


def advantage(urn: Urn, among: int) -> float:
    """The likeliest bias, if the hits were all that is relevant among this many records. At least 1."""
    earlier_draws = urn.draws - 1 - urn.runs[:-1]
    exposure = -np.log1p(-(earlier_draws + 0.5) / max(among, 1)).sum()
    return max(1.0, float((len(earlier_draws) + _NEUTRAL_HITS) / (exposure + _NEUTRAL_HITS)))


def granted_bias(urn: Urn, credit: float = CREDIT) -> float:
    return min(1 + credit * max(0.0, advantage(urn, urn.draws) - _WEAK_ADVANTAGE), _LARGEST_BIAS)


def calibrated_p_value(urn: Urn, credit: float = CREDIT) -> float:
    # A relevant record escapes a run of draws with this chance, so the number that escape is binomial.
    escape = (urn.left / np.maximum(urn.left + urn.runs, 1)) ** granted_bias(urn, credit)
    return float(betainc(urn.misses, np.arange(len(urn.runs)) + 1, escape).min())
