"""How good an order is. Each function takes the labels of all the records, in the order in which they were read."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from evisift.internal.runtime.errors import InvalidInputError

CUTOFFS = (10, 20, 30)
NCG_PERCENTS = tuple(range(10, 101, 10))


def relevant_ranks(labels: ArrayLike) -> NDArray[np.intp]:
    """The ranks of the relevant records, from 1. With none, no figure means anything."""
    ranks = np.flatnonzero(labels) + 1
    if not len(ranks):
        raise InvalidInputError("An order with no relevant record has no figures.", reason="NO_RELEVANT_RECORD")
    return ranks


def recall_at(labels: ArrayLike, count: int) -> float:
    return float(np.mean(relevant_ranks(labels) <= count))


def precision_at(labels: ArrayLike, count: int) -> float:
    """The share of `count` places that hold a relevant record, even if the order is shorter."""
    return float(np.sum(relevant_ranks(labels) <= count) / count)


def average_precision(labels: ArrayLike) -> float:
    ranks = relevant_ranks(labels)
    return float(np.mean(np.arange(1, len(ranks) + 1) / ranks))


def last_relevant(labels: ArrayLike) -> int:
    return int(relevant_ranks(labels)[-1])


def wss(labels: ArrayLike, recall: float) -> float:
    """Work saved over sampling: the share unread once `recall` is reached, less what chance would leave unread."""
    ranks = relevant_ranks(labels)
    # Rounded first, because 0.55 * 100 is a little over 55.
    needed = math.ceil(round(recall * len(ranks), 9))
    return float(recall - ranks[needed - 1] / np.size(labels))


def loss(labels: ArrayLike) -> float:
    """The share of (relevant, irrelevant) pairs in the wrong order: 0 is perfect and 0.5 is chance."""
    ranks = relevant_ranks(labels)
    relevant, irrelevant = len(ranks), np.size(labels) - len(ranks)
    return float((ranks.sum() - relevant * (relevant + 1) / 2) / (relevant * irrelevant)) if irrelevant else 0.0


def normalised_area(labels: ArrayLike) -> float:
    """The area under the recall curve, over that of the perfect order."""
    ranks, records = relevant_ranks(labels), np.size(labels)
    return float(np.sum(records - ranks + 0.5) / (len(ranks) * records - len(ranks) ** 2 / 2))


def ncg_at(labels: ArrayLike, percent: int) -> float:
    """Normalised cumulative gain: the recall after that percentage of the records."""
    return recall_at(labels, np.size(labels) * percent // 100)


def all_figures(labels: ArrayLike) -> dict[str, float]:
    """Every figure, under the name that the commands print."""
    labels = np.asarray(labels, bool)
    return {
        "loss": loss(labels),
        "wss_95": wss(labels, 0.95),
        "wss_100": wss(labels, 1.0),
        "last_rel": last_relevant(labels),
        "last_rel_percent": 100 * last_relevant(labels) / len(labels),
        "ap": average_precision(labels),
        "norm_area": normalised_area(labels),
        **{f"recall@{count}": recall_at(labels, count) for count in CUTOFFS},
        **{f"precision@{count}": precision_at(labels, count) for count in CUTOFFS},
        **{f"NCG@{percent}": ncg_at(labels, percent) for percent in NCG_PERCENTS},
    }
