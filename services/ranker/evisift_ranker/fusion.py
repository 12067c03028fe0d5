"""One score from the match to the question, the prior's scores and the learner's scores."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from evisift_ranker.priors.base import PriorScores

Scalar = TypeVar("Scalar", bound=np.generic)


def _spread(scores: NDArray[np.float32], among: NDArray[np.bool_]) -> tuple[np.float32, np.float32]:
    """The mean and the deviation of the records that count."""
    counted = scores if among.all() else scores[among]
    if not len(counted) or counted.min() == counted.max():
        return counted[0] if len(counted) else np.float32(0), np.float32(0)
    return counted.mean(), counted.std()


def standardised(scores: NDArray[np.float32], among: NDArray[np.bool_]) -> NDArray[np.float32]:
    """So that those in `among` have mean 0 and, unless all are equal, deviation 1."""
    mean, deviation = _spread(scores, among)
    return np.asarray((scores - mean) / deviation, np.float32) if deviation else np.zeros(len(scores), np.float32)


def finite(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    """A score that is no number would drop its record from every comparison."""
    return scores if np.isfinite(scores).all() else np.nan_to_num(scores, posinf=0, neginf=0)


def resized(values: NDArray[Scalar], count: int) -> NDArray[Scalar]:
    """For `count` records. Those that came after the values were made get zero."""
    return values[:count] if len(values) >= count else np.pad(values, (0, count - len(values)))


def completed(scores: NDArray[np.float32] | None, match: NDArray[np.float32]) -> NDArray[np.float32]:
    """The learner's scores, with the standardised match standing in for the records that it has not scored."""
    if scores is None or not len(scores):
        return match
    scores = finite(scores)
    if len(scores) >= len(match):
        return scores[: len(match)]
    return np.concatenate([scores, match[len(scores) :] * np.float32(scores.std() or 1) + np.float32(scores.mean())])


def blended(
    scores: NDArray[np.float32], prior_scores: PriorScores, share: float, among: NDArray[np.bool_]
) -> NDArray[np.float32]:
    """`share` of the standardised prior scores and the rest of the scores, on the scale of the scores."""
    if not len(scores):
        return scores
    standard = np.float32(share) * resized(prior_scores.scores, len(scores))
    if prior_scores.lift is not None:
        standard += np.float32(1 - share) * resized(prior_scores.lift, len(scores))
    mean, deviation = _spread(scores, resized(among, len(scores)))
    standard *= deviation or 1
    standard += share * mean
    return np.asarray(np.float32(1 - share) * scores + standard, np.float32)
