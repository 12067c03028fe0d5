"""The classifiers of Carvallo et al. (2020), section 5: scikit-learn's, or in its manner, with their settings.

Each imports its estimator when first fitted, because scikit-learn takes a second to load and the default needs none.
"""

import warnings
from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from scipy import sparse

from evisift_learner.classifiers.base import Fitted, Labels, linear
from evisift_learner.classifiers.perceptron import MultilayerPerceptron
from evisift_learner.featurising.features import Features
from evisift_learner.featurising.rows import Floats, Positions, Rows, Weights

# The paper caps the iterations, so reaching the cap is no news.
warnings.filterwarnings("ignore", "lbfgs failed to converge")


class Estimator(ABC):
    """Fitted from scratch each time, and only once there are labels of both classes."""

    nbytes = 0
    is_linear = False
    # Of the labelled records' terms, it learns from this many of the commonest. None means every term.
    most_terms: int | None = 2**31

    def __init__(self, features: Features) -> None:
        self._features = features

    @abstractmethod
    def make(self, seed: int) -> Any: ...

    def margins(self, estimator: Any, matrix: Any) -> Any:
        return estimator.decision_function(matrix)

    def fit(self, labels: Labels, seed: int) -> Fitted | None:
        records = self._features.records
        examples, relevant = labels.examples(self._features)
        columns = self._columns(examples)
        if not 0 < relevant.sum() < len(relevant) or not len(columns) + examples.dense.shape[1]:
            return None
        estimator = self.make(seed).fit(_matrix(examples, columns), relevant)
        if self.is_linear:
            return linear(self._features, _weights(estimator, examples, columns), float(estimator.intercept_[0]))

        def predict() -> Floats:
            blocks = records.blocks
            margins = [self.margins(estimator, _matrix(block, columns)) for block in blocks]
            return np.concatenate(margins, dtype=np.float32)

        return Fitted(predict)

    def _columns(self, examples: Rows) -> Positions:
        if self.most_terms is None:
            return np.arange(examples.terms.shape[1])
        columns, counts = np.unique(examples.terms.indices, return_counts=True)
        commonest: Positions = np.sort(columns[np.argsort(-counts, kind="stable")[: self.most_terms]])
        return commonest


def _matrix(rows: Rows, columns: Positions) -> Any:
    if not len(columns):
        return rows.dense
    return sparse.hstack([rows.terms[:, columns], sparse.csr_array(rows.dense)], format="csr")


def _weights(estimator: Any, records: Rows, columns: Positions) -> Weights:
    learned = (estimator.coef_.toarray() if sparse.issparse(estimator.coef_) else estimator.coef_)[0]
    terms = np.zeros(records.terms.shape[1], np.float32)
    terms[columns] = learned[: len(columns)]
    return Weights(terms, learned[len(columns) :].astype(np.float32))


class LogisticRegression(Estimator):
    is_linear = True

    def make(self, seed: int) -> Any:
        from sklearn import linear_model

        return linear_model.LogisticRegression(C=1.0, max_iter=100)


class LinearSvm(Estimator):
    is_linear = True

    def make(self, seed: int) -> Any:
        from sklearn.svm import SVC

        return SVC(C=1.0, kernel="linear", random_state=seed)


class RbfSvm(Estimator):
    # A term that no example has still adds to a record's distance from them.
    most_terms = None

    def make(self, seed: int) -> Any:
        from sklearn.svm import SVC

        return SVC(C=1.0, kernel="rbf", random_state=seed)


class RandomForest(Estimator):
    def make(self, seed: int) -> Any:
        from sklearn.ensemble import RandomForestClassifier

        return RandomForestClassifier(n_estimators=100, criterion="gini", random_state=seed)

    def margins(self, estimator: Any, matrix: Any) -> Any:
        return 2 * estimator.predict_proba(matrix)[:, 1] - 1


class Perceptron(Estimator):
    # Each term costs a hundred weights, all updated at every step.
    most_terms = 5000

    def make(self, seed: int) -> Any:
        return MultilayerPerceptron(seed)
