"""The classifiers of Carvallo et al. (2020), section 5: scikit-learn's, or in its manner, with their settings.

Each imports its estimator when first fitted, because scikit-learn takes a second to load and the default needs none.
"""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pkgutil import resolve_name
from typing import Any

import numpy as np
from scipy import sparse

from evisift_learner.classifiers.base import Fitted, Labels, linear
from evisift_learner.classifiers.perceptron import MultilayerPerceptron
from evisift_learner.featurising.features import Features
from evisift_learner.featurising.rows import Floats, Positions, Rows, Weights

# The paper caps the iterations, so reaching the cap is no news.
warnings.filterwarnings("ignore", "lbfgs failed to converge")


@dataclass(frozen=True, slots=True)
class Estimator:
    """Fitted from scratch each time, and only once there are labels of both classes."""

    # Makes the estimator from a seed.
    make: Callable[[int], Any]
    features: Features
    is_linear: bool = False
    # Of the labelled records' terms, it learns from this many of the commonest. None means every term.
    most_terms: int | None = 2**31
    nbytes = 0

    def fit(self, labels: Labels, seed: int) -> Fitted | None:
        examples, relevant = labels.examples(self.features)
        columns = self._columns(examples)
        if not 0 < relevant.sum() < len(relevant) or not len(columns) + examples.dense.shape[1]:
            return None
        estimator = self.make(seed).fit(_matrix(examples, columns), relevant)
        if self.is_linear:
            return linear(self.features, _weights(estimator, examples, columns), float(estimator.intercept_[0]))

        def predict() -> Floats:
            margins = [_margins(estimator, _matrix(block, columns)) for block in self.features.records.blocks]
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


def _margins(estimator: Any, matrix: Any) -> Any:
    if hasattr(estimator, "decision_function"):
        return estimator.decision_function(matrix)
    return 2 * estimator.predict_proba(matrix)[:, 1] - 1


def _sklearn(name: str, **settings: Any) -> Callable[[int], Any]:
    return lambda seed: resolve_name(f"sklearn.{name}")(random_state=seed, **settings)


logistic = partial(Estimator, _sklearn("linear_model:LogisticRegression", C=1.0, max_iter=100), is_linear=True)
linear_svm = partial(Estimator, _sklearn("svm:SVC", C=1.0, kernel="linear"), is_linear=True)
# A term that no example has still adds to a record's distance from them.
rbf_svm = partial(Estimator, _sklearn("svm:SVC", C=1.0, kernel="rbf"), most_terms=None)
random_forest = partial(Estimator, _sklearn("ensemble:RandomForestClassifier", n_estimators=100, criterion="gini"))
# Each term costs a hundred weights, all updated at every step.
perceptron = partial(Estimator, MultilayerPerceptron, most_terms=5000)
