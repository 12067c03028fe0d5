"""Ridge regression over finished reviews, on the features that most of them share."""

import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from evisift_learner.priors.base import FinishedReview
from evisift_learner.priors.word_features import TITLE_PREFIX, WordFeatures
from evisift_learner.text.counting import SparseRows

# The share of the reviews that must use a word, and that must have it in a title. Topical words fall short.
_WORD_SHARE = 0.8
_TITLE_SHARE = 0.5
_MOST_FEATURES = 5000
_PENALTY = 0.0007
# Past this many, every review's examples are thinned alike.
_MOST_EXAMPLES = 200_000


class _Examples(NamedTuple):
    names: list[str]
    rows: SparseRows
    relevant: NDArray[np.bool_]


def learn_weights(reviews: Iterable[FinishedReview]) -> tuple[list[str], NDArray[np.float32]]:
    """The features' names and weights."""
    examples: list[_Examples] = []
    most = _MOST_EXAMPLES // 8
    for review in reviews:
        examples.append(_examples_of(review, most))
        while most > 1 and sum(len(each.relevant) for each in examples) > _MOST_EXAMPLES:
            most //= 2
            examples = [_thinned(each, most) for each in examples]
    names = _shared(examples)
    return names, _ridge(examples, names) if names else np.zeros(0, np.float32)


def _sample(relevant: NDArray[np.bool_], most: int) -> NDArray[np.intp]:
    """At most so many of each class, evenly spread."""
    classes = np.flatnonzero(relevant), np.flatnonzero(~relevant)
    return np.concatenate([members[:: -(-len(members) // most)] for members in classes])


def _thinned(examples: _Examples, most: int) -> _Examples:
    kept = _sample(examples.relevant, most)
    return _Examples(examples.names, examples.rows[kept], examples.relevant[kept])


def _examples_of(review: FinishedReview, most: int) -> _Examples:
    features, kept = WordFeatures(review.pool.words), _sample(review.relevant, most)
    rows, names = features.rows(review.labelled[kept]), features.names()
    in_use = np.bincount(rows.indices, minlength=features.width) > 0
    in_use[: len(features.holders)] &= features.holders > 1
    columns = np.flatnonzero(in_use)
    return _Examples([sys.intern(names[column]) for column in columns], rows[:, columns], review.relevant[kept])


def _shared(reviews: Sequence[_Examples]) -> list[str]:
    users = Counter(name for review in reviews for name in review.names)
    shared = [
        name
        for name, count in users.most_common()
        if count >= len(reviews) * (_TITLE_SHARE if name.startswith(TITLE_PREFIX) else _WORD_SHARE)
    ]
    return sorted(shared[:_MOST_FEATURES])


def _in_columns(review: _Examples, column_of: dict[str, int]) -> SparseRows:
    columns = np.array([column_of.get(name, -1) for name in review.names], np.int32)
    rows = review.rows[:, np.flatnonzero(columns >= 0)]
    return sparse.csr_array(
        (rows.data, columns[columns >= 0][rows.indices], rows.indptr), (rows.shape[0], len(column_of)), dtype=float
    )


def _ridge(reviews: Sequence[_Examples], names: Sequence[str]) -> NDArray[np.float32]:
    """Every review weighs the same, as do its two classes, and each has its own intercept."""
    column_of = {name: column for column, name in enumerate(names)}
    rows = sparse.vstack([_in_columns(review, column_of) for review in reviews], format="csr")
    relevant = np.concatenate([review.relevant for review in reviews])
    review_of = np.repeat(np.arange(len(reviews)), [len(review.relevant) for review in reviews])
    class_of = 2 * review_of + relevant
    shares = 0.5 / np.bincount(class_of)[class_of]

    def gradient(values: NDArray[np.float64]) -> NDArray[np.float64]:
        centred = values - np.bincount(review_of, shares * values)[review_of]
        return np.asarray(rows.T @ (shares * centred) / len(reviews))

    system = LinearOperator(
        (len(names),) * 2, lambda weights: gradient(rows @ weights) + _PENALTY * weights, dtype=float
    )
    return np.asarray(cg(system, gradient(relevant.astype(float)), rtol=1e-6)[0], np.float32)
