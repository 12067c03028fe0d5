"""Rocchio's relevance feedback: the question, moved toward the relevant records and away from the others."""

import numpy as np

from evisift_learner.classifiers.base import Fitted, Labels, linear
from evisift_learner.featurising.features import Features

# As in the code of Carvallo et al. (2020). The question weighs 1.
RELEVANT_WEIGHT = 0.25
IRRELEVANT_WEIGHT = 0.5


class Rocchio:
    nbytes = 0

    def __init__(self, features: Features) -> None:
        self._features = features

    def fit(self, labels: Labels, seed: int) -> Fitted | None:
        question = self._features.queries[:1]
        labelled, is_relevant = labels.examples(self._features)
        examples = question.above(labelled)
        if not examples.squared_lengths().any():
            return None
        relevant = int(is_relevant.sum())
        irrelevant = len(is_relevant) - relevant
        feedback = np.where(is_relevant, RELEVANT_WEIGHT / max(relevant, 1), -IRRELEVANT_WEIGHT / max(irrelevant, 1))
        return linear(self._features, examples.weighted_sum(np.concatenate([np.ones(len(question)), feedback])))
