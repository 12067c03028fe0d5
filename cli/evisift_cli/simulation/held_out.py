"""The paper's protocol (Carvallo et al. 2020, sections 4 and 5): a few labels on 70%, and figures on the other 30%."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from evisift.internal.session.ports.ranker import Listing, Ranking
from evisift_cli.local import LocalSession

TRAINING_PERCENT = 70
STARTING_LABELS = 5
ROUNDS = 10
LABELS_PER_ROUND = 10


@dataclass(frozen=True, slots=True)
class Split:
    """Positions, each list in random order."""

    training: list[int]
    held_out: list[int]

    def problem(self, labels: Sequence[bool]) -> str:
        """Why this split can give no figures, if it cannot."""
        if not any(labels[position] for position in self.held_out):
            return "its held-out part has no relevant record"
        if not any(labels[position] for position in self.training):
            return "its training part has no relevant record"
        if all(labels[position] for position in self.training):
            return "its training part has no irrelevant record"
        return ""

    def start(self, labels: Sequence[bool]) -> list[int]:
        """Random records to start from: five, and more until both classes have appeared."""
        drawn = [labels[position] for position in self.training]
        return self.training[: max(STARTING_LABELS, drawn.index(True) + 1, drawn.index(False) + 1)]


@dataclass(frozen=True, slots=True)
class Round:
    # The positions labelled so far, in reading order.
    read: list[int]
    # Of the held-out records, by the model trained on those labels.
    ranking: Ranking


def split_pool(records: int, seed: int) -> Split:
    """It depends on no model, so that every model meets the same split and the same start."""
    shuffled: list[int] = np.random.default_rng([seed, records]).permutation(records).tolist()
    cut = records * TRAINING_PERCENT // 100
    return Split(shuffled[:cut], shuffled[cut:])


def learn_in_rounds(session: LocalSession, labels: Sequence[bool], split: Split) -> Iterator[Round]:
    """Round 0 is the start. The session holds the held-out texts, but never serves them or sees their labels."""
    read: list[int] = []
    served = split.start(labels)
    for _ in range(ROUNDS + 1):
        session.label({position: labels[position] for position in served})
        read = read + served
        yield Round(read, session.rank(Listing.EVERYTHING, skip=split.training))
        served = session.rank(Listing.TO_SERVE, LABELS_PER_ROUND, skip=split.held_out).positions.tolist()
