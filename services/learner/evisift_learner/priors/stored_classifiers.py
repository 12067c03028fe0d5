"""The global model's classifiers, fitted by scikit-learn and kept as plain arrays, so that a file holds no code."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from evisift_learner.priors.file import PriorFile, unsound

_LEAF = -1
# Far past anything that training makes. They bound the work that an uploaded file can ask for.
_MAX_TREES = 1000
_MAX_DEPTH = 1000


@dataclass(frozen=True)
class Logistic:
    weights: NDArray[np.float32]
    intercept: NDArray[np.float32]

    @classmethod
    def fit(cls, vectors: NDArray[np.float32], relevant: NDArray[np.bool_], seed: int) -> Self:
        from sklearn.linear_model import LogisticRegression

        fitted = LogisticRegression(solver="liblinear", max_iter=100, random_state=seed).fit(vectors, relevant)
        return cls(fitted.coef_[0].astype(np.float32), fitted.intercept_.astype(np.float32))

    @classmethod
    def from_file(cls, file: PriorFile, dimensions: int) -> Self:
        return cls(file.array("weights", np.float32, dimensions), file.array("intercept", np.float32, 1))

    def probabilities(self, vectors: NDArray[np.float32]) -> NDArray[np.float64]:
        return np.asarray(expit(vectors @ self.weights.astype(np.float64) + self.intercept))


@dataclass(frozen=True)
class Forest:
    """The nodes of all the trees, end to end."""

    roots: NDArray[np.int32]
    # For each node: where a vector goes if its feature is at most the threshold, and where if over.
    children: NDArray[np.int32]
    features: NDArray[np.int32]
    thresholds: NDArray[np.float64]
    relevant_shares: NDArray[np.float64]

    @classmethod
    def fit(cls, vectors: NDArray[np.float32], relevant: NDArray[np.bool_], seed: int) -> Self:
        from sklearn.ensemble import RandomForestClassifier

        fitted = RandomForestClassifier(100, criterion="gini", random_state=seed).fit(vectors, relevant)
        trees = [estimator.tree_ for estimator in fitted.estimators_]
        sizes = [tree.node_count for tree in trees]
        roots = np.cumsum([0, *sizes[:-1]])
        children = np.concatenate([np.column_stack([tree.children_left, tree.children_right]) for tree in trees])
        return cls(
            roots.astype(np.int32),
            np.where(children == _LEAF, _LEAF, children + np.repeat(roots, sizes)[:, None]).astype(np.int32),
            np.concatenate([tree.feature.clip(0) for tree in trees]).astype(np.int32),
            np.concatenate([tree.threshold for tree in trees]),
            np.concatenate([tree.value[:, 0, 1] for tree in trees]),
        )

    @classmethod
    def from_file(cls, file: PriorFile, dimensions: int) -> Self:
        roots, children = file.array("roots", np.int32, None), file.array("children", np.int32, None, 2)
        count = len(children)
        features, shares = file.array("features", np.int32, count), file.array("relevant_shares", np.float64, count)
        if not 0 < len(roots) <= _MAX_TREES:
            raise unsound(f"its forest does not have 1 to {_MAX_TREES} trees")
        if ((features < 0) | (features >= dimensions) | (shares < 0) | (shares > 1)).any():
            raise unsound("a node of its forest is out of range")
        level = roots
        for _ in range(_MAX_DEPTH):
            if ((level < 0) | (level >= count)).any():
                break
            level = np.unique(children[level[children[level, 0] != _LEAF]])
            if not len(level):
                return cls(roots, children, features, file.array("thresholds", np.float64, count), shares)
        raise unsound("a branch of its forest does not end in a leaf")

    def probabilities(self, vectors: NDArray[np.float32]) -> NDArray[np.float64]:
        """Walks every vector down every tree, a level at a time."""
        nodes = np.tile(self.roots, len(vectors))
        walking = np.arange(len(nodes))
        while len(walking := walking[self.children[nodes[walking], 0] != _LEAF]):
            at = nodes[walking]
            is_over = vectors[walking // len(self.roots), self.features[at]] > self.thresholds[at]
            nodes[walking] = self.children[at, is_over.astype(np.intp)]
        return np.asarray(self.relevant_shares[nodes].reshape(len(vectors), len(self.roots)).mean(axis=1))


StoredClassifier = Logistic | Forest
CLASSIFIERS: dict[str, type[StoredClassifier]] = {"lr": Logistic, "rf": Forest}
