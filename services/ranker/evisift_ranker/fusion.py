"""One score from the match to the question, the prior's scores, the learner's scores and outside scores."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from evisift.internal.session.ports.embedder import Embedder
from evisift_ranker.priors.base import Pool, Prior, PriorScores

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


@dataclass(frozen=True, slots=True)
class ScoresBeforeVotes:
    """What is known of the records before any vote. Scores are standardised."""

    match: NDArray[np.float32]
    counted: NDArray[np.bool_]
    # None if the session has no prior, or its scores are not ready.
    prior: Prior | None = None
    prior_scores: PriorScores | None = None

    def fused(
        self, learned: NDArray[np.float32] | None, included: int, outside_lift: NDArray[np.float32] | None
    ) -> NDArray[np.float32]:
        """With the learner's scores, and on their scale, once so many records are included."""
        scores, share = completed(learned, self.match), 0.0
        added = [] if outside_lift is None else [outside_lift]
        if self.prior and self.prior_scores:
            share = self.prior.share(included)
            added += [] if self.prior_scores.lift is None else [self.prior_scores.lift]
        if not len(scores) or not (added or share):
            return scores
        standard = np.float32(1 - share) * sum(resized(each, len(scores)) for each in added)
        if self.prior_scores:
            standard += np.float32(share) * resized(self.prior_scores.scores, len(scores))
        mean, deviation = _spread(scores, resized(self.counted, len(scores)))
        return np.asarray(np.float32(1 - share) * scores + standard * (deviation or 1) + share * mean, np.float32)


def assessed(prior: Prior, pool: Pool, embedder: Embedder) -> PriorScores:
    scores, lift = prior.assess(pool, embedder)
    return PriorScores(standardised(finite(scores), pool.counted), lift)
