"""How good an order is. `labels` are those of all the records, in the order in which they were read."""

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


def wss(labels: ArrayLike, recall: float) -> float:
    """Work saved over sampling: the share unread once `recall` is reached, less what chance would leave unread."""
    ranks = relevant_ranks(labels)
    # Rounded first, because 0.55 * 100 is a little over 55.
    needed = math.ceil(round(recall * len(ranks), 9))
    return float(recall - ranks[needed - 1] / np.size(labels))


def loss(labels: ArrayLike) -> float:
    """The share of (relevant, irrelevant) pairs in the wrong order: 0 is perfect and 0.5 is chance."""
    ranks = relevant_ranks(labels)
    return loss_of_rank_sum(int(ranks.sum()), len(ranks), np.size(labels) - len(ranks))


def loss_of_rank_sum(rank_sum: float, relevant: int, irrelevant: int) -> float:
    return float((rank_sum - relevant * (relevant + 1) / 2) / (relevant * irrelevant)) if irrelevant else 0.0


def all_figures(labels: ArrayLike) -> dict[str, float]:
    """Every figure, under the name that the commands print. docs/simulation.md defines them."""
    ranks, records = relevant_ranks(labels), np.size(labels)
    return {
        "loss": loss(labels),
        "wss_95": wss(labels, 0.95),
        "wss_100": wss(labels, 1.0),
        **figures_of_ranks(ranks, len(ranks), records),
        **{f"NCG@{percent}": recall_at(labels, records * percent // 100) for percent in NCG_PERCENTS},
    }


def figures_of_ranks(ranks: NDArray[np.intp], relevant: int, records: int) -> dict[str, float]:
    """The figures that the CLEF scorer defines as we do. A run that stops early has fewer `ranks` than `relevant`."""
    last = int(ranks.max(initial=0))
    return {
        "last_rel": last,
        "last_rel_percent": 100 * last / records,
        "ap": float(np.sum(np.arange(1, len(ranks) + 1) / ranks)) / relevant,
        "norm_area": float(np.sum(records - ranks + 0.5)) / (relevant * records - relevant**2 / 2),
        **{f"recall@{count}": int(np.sum(ranks <= count)) / relevant for count in CUTOFFS},
        **{f"precision@{count}": int(np.sum(ranks <= count)) / count for count in CUTOFFS},
    }
