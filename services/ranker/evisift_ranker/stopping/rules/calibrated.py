"""An empirical rule that credits the ranking for being better than chance.

It starts from the strict test with a biased urn: a relevant record is taken to be `bias` times as likely to be drawn
as an irrelevant one. The bias is a part of the advantage that the ranking has shown in this very session, so a ranking
that does no better than chance gets no credit. Finished reviews then say how low the result has to be.
"""

import numpy as np
from scipy.special import betainc

from evisift_ranker.stopping.rules import strict
from evisift_ranker.stopping.urn import Calibration, Goal, Rule, Urn, conformal_p_value

# The share of the advantage that is granted, since the last relevant records are harder to find than the first.
_CREDIT = 0.75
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


def granted_bias(urn: Urn) -> float:
    return min(1 + _CREDIT * max(0.0, advantage(urn, urn.draws) - _WEAK_ADVANTAGE), _LARGEST_BIAS)


def biased_chance(urn: Urn, recall_target: float) -> float:
    """The chance of so dry a run under the biased urn, were recall below the target."""
    if not urn.found:
        # Every finished review had includes, so none speaks for a session that may have none.
        return 1.0
    # A relevant record escapes a run of draws with this chance, so the number that escape is binomial.
    escape = (urn.left / np.maximum(urn.left + urn.runs, 1)) ** granted_bias(urn)
    return float(betainc(urn.misses(recall_target), np.arange(len(urn.runs)) + 1, escape).min())


def statistic(urn: Urn, recall_target: float) -> float:
    """The chance, on a scale that reviews share.

    A bias that is too hopeful counts once for each miss, so the chance alone is lowest in reviews with many includes.
    """
    return float(biased_chance(urn, recall_target) ** urn.misses(recall_target) ** -0.5)


def p_value(urn: Urn, goal: Goal) -> float:
    """The share of finished reviews, this one added, that looked as finished while still short of the target."""
    shares = (share_as_finished(urn, calibration) for calibration in goal.calibrations)
    # A stop that holds for a higher target holds for this one, so a lower target never asks for more reading.
    return min([strict.p_value(urn, goal), *shares])


def share_as_finished(urn: Urn, calibration: Calibration) -> float:
    target, closest_calls = calibration
    return conformal_p_value(closest_calls, statistic(urn, target))


def _wording(goal: Goal) -> str:
    if not goal.calibrations:
        return f"{strict.WORDING}, which stands in for the calibrated rule as this case cannot be calibrated,"
    return f"evisift's empirical rule, calibrated on {len(goal.calibrations[0].closest_calls)} finished reviews,"


RULE = Rule(p_value, _wording, implied_by="strict", is_empirical=True)
