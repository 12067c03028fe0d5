"""One score from the classifier's, the prior's and the match to the question."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from evisift.internal.session.arrays import resized
from evisift.internal.session.ports.embedder import Embedder
from evisift.internal.session.ports.learner import Relevance
from evisift_learner.priors.base import Pool, Prior, PriorScores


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


@dataclass(frozen=True, slots=True)
class ScoresBeforeVotes:
    """What is known of the records before any vote. Scores are standardised."""

    match: NDArray[np.float32]
    counted: NDArray[np.bool_]
    # None if the session has no prior, or its scores are not ready.
    prior: Prior | None = None
    prior_scores: PriorScores | None = None

    def blended(self, learned: NDArray[np.float32] | None, included: int) -> Relevance:
        """On the scale of the classifier's scores. The match stands in for them while there is nothing to learn."""
        scores = self.match if learned is None else finite(learned)
        mean, deviation = _spread(scores, self.counted)
        if not (self.prior and self.prior_scores):
            return Relevance(scores, float(deviation or 1))
        share, (prior_scores, lift) = self.prior.share(included), self.prior_scores
        # A prior that needs an encoder may not have scored the latest records yet.
        standard = np.float32(share) * resized(prior_scores, len(scores))
        if lift is not None:
            standard += np.float32(1 - share) * resized(lift, len(scores))
        blend = np.float32(1 - share) * scores + standard * (deviation or 1) + share * mean
        return Relevance(np.asarray(blend, np.float32), (1 - share) * float(deviation or 1))


def assessed(prior: Prior, pool: Pool, embedder: Embedder) -> PriorScores:
    scores, lift = prior.assess(pool, embedder)
    return PriorScores(standardised(finite(scores), pool.counted), lift)
