"""Which exclusions may be slips: those that the model rates highest when it has not seen their labels."""

import numpy as np

from evisift.internal.session.labels import LABELLED, State
from evisift.internal.session.ports.ranker import Scored
from evisift_ranker.order import best_first
from evisift_ranker.stopping.replayer import Prepared

_FOLDS = 10


def second_look(prepared: Prepared) -> Scored:
    """Cross-validates over the exclusions alone. Every fit keeps all the includes, which are few."""
    statuses = prepared.statuses
    excluded = statuses.state == State.EXCLUDED.value
    dealt = np.random.default_rng(prepared.head.seed).permutation(np.flatnonzero(excluded))
    scores = np.zeros(len(excluded), np.float32)
    for fold in filter(len, np.array_split(dealt, _FOLDS)):
        taught = np.setdiff1d(np.flatnonzero(LABELLED.holds(statuses.state)), fold)
        scores[fold] = prepared.replay.score(taught, statuses.relevant[taught])[fold]
    positions = best_first(scores, excluded, None)
    return Scored(positions, scores[positions])
