"""What a session's progress says about the records that nobody has read."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from evisift.internal.mirror import SessionMirror
from evisift.internal.ports.sessions import State


@dataclass(frozen=True, slots=True)
class Evidence:
    # Records that are neither duplicates nor withdrawn.
    pool: int
    unseen: int
    # Seen, but without a label yet.
    unsettled: int
    # Included records, drawn or not.
    found: int
    draws: int
    # Which of the draws, counted from 0 in reading order, were or may yet prove relevant.
    hits: NDArray[np.intp]

    def fatal_misses(self, recall_target: float) -> int:
        """The fewest relevant unseen records that would put recall under the target, if all unsettled are relevant."""
        return math.floor(self.found / recall_target + 1) - self.found - self.unsettled

    def runs(self) -> NDArray[np.intp]:
        """At index k, the length of the longest run of latest draws that holds only k hits."""
        return self.draws - 1 - np.append(self.hits[::-1], -1)


def gather_evidence(mirror: SessionMirror) -> Evidence:
    state = mirror.state
    tally = {kind: int(np.count_nonzero(state == int(kind))) for kind in State}
    # A ranking from before the pool last grew could not have served the new records.
    drawn = mirror.drawn_at >= max(mirror.head.pool_version, 1)
    drawn &= (state != int(State.UNSEEN)) & (state <= int(State.EXCLUDED))
    read_orders = mirror.read_order[drawn]
    # Leaving the unsettled out would fake a dry run, as it is the likely records that get a "maybe" or a dispute.
    hit_orders = np.sort(mirror.read_order[drawn & (state != int(State.EXCLUDED))])
    miss_orders = np.sort(read_orders[state[drawn] == int(State.EXCLUDED)])
    return Evidence(
        pool=len(state) - tally[State.DUPLICATE] - tally[State.WITHDRAWN],
        unseen=tally[State.UNSEEN],
        unsettled=tally[State.PENDING] + tally[State.CONFLICT],
        found=tally[State.INCLUDED],
        draws=len(read_orders),
        # Of records read at the same moment, the hits count as the later.
        hits=np.searchsorted(miss_orders, hit_orders, side="right") + np.arange(len(hit_orders)),
    )
