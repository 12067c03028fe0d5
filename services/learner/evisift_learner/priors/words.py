"""A prior on the words that most reviews share: what marks an included study, whatever its topic."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from evisift.internal.session.ports.embedder import Embedder
from evisift_learner.priors.base import FinishedReview, Pool, PriorScores, Training
from evisift_learner.priors.blending import standardised
from evisift_learner.priors.file import PriorFile, unsound
from evisift_learner.priors.word_features import WordFeatures
from evisift_learner.priors.word_training import learn_weights
from evisift_learner.text.bm25 import bm25

# The prior's weight beside the learner's scores at first, and how many included records halve it.
WEIGHT = 0.65
HALVED_AT = 7
# Beside the learned words, the weight of the match between the question and the title.
TITLE_MATCH_WEIGHT = 0.25
# A title alone gives the learner little to go on, so it is raised by this many deviations.
TITLE_ONLY_LIFT = 0.5
# Where records differ in few of its words, one such word must not outweigh the question.
_MOST_DEVIATIONS = 3
# Of the usual record's share of words that the prior knows.
_LEAST_KNOWN = 0.4
_LARGEST_WEIGHT = 1e6


@dataclass(frozen=True, slots=True, eq=False)
class WordsPrior:
    kind: ClassVar[str] = "words"
    needs_encoder: ClassVar[bool] = False

    features: list[str]
    weights: NDArray[np.float32]

    @classmethod
    def train(cls, reviews: Iterable[FinishedReview], embedder: Embedder, training: Training) -> Self:
        return cls(*learn_weights(reviews))

    @classmethod
    def from_file(cls, file: PriorFile) -> Self:
        features = file.setting("features", list)
        if not all(isinstance(name, str) for name in features):
            raise unsound("its features are not all words")
        weights = file.array("weights", np.float32, len(features))
        if (np.abs(weights) > _LARGEST_WEIGHT).any():
            raise unsound("its weights are out of range")
        return cls(features, weights)

    def to_file(self) -> PriorFile:
        return PriorFile(self.kind, {"features": self.features}, {"weights": self.weights})

    def assess(self, pool: Pool, embedder: Embedder) -> PriorScores:
        records = WordFeatures(pool.words)
        weights, known = np.zeros((2, records.width))
        for name, weight in zip(self.features, self.weights, strict=True):
            if (column := records.column(name)) is not None:
                weights[column], known[column] = weight, 1
        readable = _readable(pool, known[: len(pool.words.vocabulary)])
        among = readable & pool.counted
        sums = np.concatenate([records.rows(block) @ weights for block in records.blocks()], dtype=np.float32)
        learned = standardised(sums, among)
        title_match = standardised(bm25(pool.words, pool.question, titles_only=True), among)
        scores = learned.clip(-_MOST_DEVIATIONS, _MOST_DEVIATIONS) + np.float32(TITLE_MATCH_WEIGHT) * title_match
        return PriorScores(scores * readable, np.float32(TITLE_ONLY_LIFT) * ~pool.words.has_abstract)

    def share(self, included: int) -> float:
        weight = WEIGHT * HALVED_AT / (HALVED_AT + included)
        return weight / (1 + weight)


def _readable(pool: Pool, known_words: NDArray[np.float64]) -> NDArray[np.bool_]:
    """An abstract with hardly any of the prior's words is in another language, and the prior has no opinion of it."""
    counts = pool.words.counts
    known_share = counts @ known_words / np.maximum(counts @ np.ones_like(known_words), 1)
    usual = np.median(known_share[pool.counted]) if pool.counted.any() else 0
    return np.asarray((known_share >= _LEAST_KNOWN * usual) | ~pool.words.has_abstract)
