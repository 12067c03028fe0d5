"""From scores to a list of positions."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from evisift.internal.session.labels import OPEN, UNLABELLED, State, StateRange
from evisift.internal.session.ports.ranker import Listing

_STATES = {
    Listing.TO_SERVE: OPEN,
    Listing.UNLABELLED: UNLABELLED,
    Listing.UNSEEN_TO_SERVE: StateRange(State.UNSEEN, State.UNSEEN),
}


def listed(state: NDArray[np.int8], listing: Listing, skip: Sequence[int]) -> NDArray[np.bool_]:
    """Which positions the listing holds."""
    chosen = np.asarray(_STATES[listing].holds(state)) if listing in _STATES else np.ones(len(state), bool)
    skipped = np.asarray(skip, np.int64)
    chosen[skipped[(skipped >= 0) & (skipped < len(state))]] = False
    return chosen


def best_first(scores: NDArray[np.float32], chosen: NDArray[np.bool_], count: int | None) -> NDArray[np.int32]:
    """The `count` chosen positions of highest score; equal scores go by position. Scores must be finite."""
    if count == 0:
        return np.zeros(0, np.int32)
    if count is not None and count < np.count_nonzero(chosen):
        cut = np.partition(scores[chosen], -count)[-count]
        chosen = chosen & (scores >= cut)
    positions = np.flatnonzero(chosen)
    return positions[np.argsort(-scores[positions], kind="stable")[:count]].astype(np.int32)


def led_by(
    leaders: NDArray[np.intp], scores: NDArray[np.float32], chosen: NDArray[np.bool_], count: int | None
) -> tuple[NDArray[np.int32], int]:
    """As `best_first`, after those of `leaders` that are chosen. Also how many of them that is."""
    leaders = leaders[leaders < len(chosen)]
    leaders = leaders[chosen[leaders]][:count]
    others = chosen.copy()
    others[leaders] = False
    rest = best_first(scores, others, None if count is None else count - len(leaders))
    return np.concatenate([leaders.astype(np.int32), rest]), len(leaders)
