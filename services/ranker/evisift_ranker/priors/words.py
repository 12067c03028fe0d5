"""A prior on the words that most reviews share: what tells an included record from its review's others."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from evisift.internal.ports.embedder import Embedder
from evisift_ranker.priors.base import FinishedReview, Opinion, Pool, Training
from evisift_ranker.priors.file import PriorFile, unsound


@dataclass(frozen=True)
class WordsPrior:
    kind: ClassVar[str] = "words"
    needs_encoder: ClassVar[bool] = False

    words: list[str]
    weights: NDArray[np.float32]

    @classmethod
    def train(cls, reviews: Iterable[FinishedReview], embedder: Embedder, training: Training) -> Self:
        lifts: dict[str, list[float]] = {}
        count = 0
        for count, (pool, labelled, relevant) in enumerate(reviews, 1):  # noqa: B007
            present = pool.words.counts[labelled].sign()
            overall, included = present.mean(axis=0), present[relevant].mean(axis=0)
            for word, column in pool.words.vocabulary.items():
                if overall[column] > 0.005:
                    lifts.setdefault(word, []).append(included[column] - overall[column])
        words = sorted(word for word, found in lifts.items() if len(found) >= 0.7 * count)
        return cls(words, np.array([np.median(lifts[word]) for word in words], np.float32))

    @classmethod
    def from_file(cls, file: PriorFile) -> Self:
        words = file.setting("words", list)
        if not all(isinstance(word, str) for word in words):
            raise unsound("its words are not all text")
        return cls(words, file.array("weights", np.float32, len(words)))

    def to_file(self) -> PriorFile:
        return PriorFile(self.kind, {"words": self.words}, {"weights": self.weights})

    def assess(self, pool: Pool, embedder: Embedder) -> Opinion:
        weights = np.zeros(len(pool.words.vocabulary), np.float32)
        for word, weight in zip(self.words, self.weights, strict=True):
            if word in pool.words.vocabulary:
                weights[pool.words.vocabulary[word]] = weight
        return Opinion(pool.words.counts.sign() @ weights)

    def share(self, included: int) -> float:
        return 0.3 * 5 / (5 + included)
