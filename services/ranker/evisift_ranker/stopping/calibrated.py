"""An empirical rule that credits the ranking for being better than chance."""

import numpy as np
from scipy.special import betainc

from evisift.internal.ports.ranker import Estimate
from evisift_ranker.stopping.evidence import Evidence

# How many times likelier the ranking is taken to be to draw a relevant record than an irrelevant one.
BIAS = 2.5


def calibrated_p_value(evidence: Evidence, recall_target: float, bias: float) -> float:
    misses = evidence.fatal_misses(recall_target)
    if misses <= 0:
        return 1.0
    runs = evidence.runs()
    escape = (evidence.unseen / np.maximum(evidence.unseen + runs, 1)) ** bias
    return float(betainc(misses, np.arange(len(runs)) + 1, escape).min())


def relevant_left(evidence: Evidence, confidence: float, bias: float) -> Estimate | None:
    return None
