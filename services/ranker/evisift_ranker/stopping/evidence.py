"""What a session's progress says about the records that nobody has read."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evisift.internal.mirror import SessionMirror
from evisift.internal.ports.sessions import RecordProgress, State


class Urn(NamedTuple):
    """What both rules test: could `misses` relevant records be among those `left`, given the latest draws?"""

    left: int
    # The fewest that would put recall under the target.
    misses: int
    # At index k, the length of the longest run of latest draws that holds only k hits.
    runs: NDArray[np.intp]

    @property
    def draws(self) -> int:
        return int(self.runs[-1])


@dataclass(frozen=True, slots=True)
class Evidence:
    # Records that are neither duplicates nor withdrawn.
    pool: int
    unseen: int
    # Seen, but without a label: pending, in conflict, with every vote retracted, or served and passed over.
    unsettled: int
    # Included records, drawn or not.
    found: int
    draws: int
    # Draws are numbered from 0 in reading order. Both arrays rise.
    included_draws: NDArray[np.intp]
    unsettled_draws: NDArray[np.intp]

    def urns(self, recall_target: float) -> Iterator[Urn]:
        """Ways to test the target that hold however the unsettled records turn out, and if they never do.

        An unsettled record is taken to be relevant and missed. Leaving it out would fake a dry run, as it is the
        likely records that get a "maybe". But a team always has its latest draws unsettled, so the draws are also
        cut short at an unsettled one, and what follows is taken as unread. No cut hides an included record.
        """
        margin = math.floor(self.found / recall_target + 1) - self.found
        margin -= self.unsettled - len(self.unsettled_draws)
        cuts = np.append(self.unsettled_draws, self.draws)
        first = int(np.searchsorted(cuts, self.included_draws.max(initial=0)))
        doubling = {first + (1 << power >> 1) for power in range(len(cuts).bit_length() + 1)}
        for kept in sorted(doubling | {len(cuts) - 1}):
            if kept < min(margin, len(cuts)):
                yield self._urn(int(cuts[kept]), margin - kept)

    def whole_urn(self) -> Urn:
        """With every draw, to ask about any relevant record at all."""
        return self._urn(self.draws, 1)

    def _urn(self, cut: int, misses: int) -> Urn:
        hits = np.sort(np.concatenate([self.included_draws, self.unsettled_draws[self.unsettled_draws < cut]]))
        return Urn(self.unseen + self.draws - cut, misses, cut - 1 - np.append(hits[::-1], -1))


def gather_evidence(mirror: SessionMirror, served: Sequence[RecordProgress] = ()) -> Evidence:
    state = mirror.state
    read_order, drawn_at = _with_passed_over(mirror, served)
    pooled = state <= State.EXCLUDED.value
    included, excluded = state == State.INCLUDED.value, state == State.EXCLUDED.value
    unseen = (state == State.UNSEEN.value) & (read_order == 0)
    unsettled = pooled & ~(included | excluded | unseen)
    # A ranking from before the pool last grew could not have served the new records.
    drawn = drawn_at >= max(mirror.head.pool_version, 1)
    dry = np.sort(np.compress(drawn & excluded, read_order))
    hits = np.flatnonzero(drawn & (included | unsettled))
    hits = hits[np.argsort(read_order[hits], kind="stable")]
    # Of records read at the same moment, the hits count as the later.
    numbers = np.searchsorted(dry, read_order[hits], side="right") + np.arange(len(hits))
    return Evidence(
        pool=int(np.count_nonzero(pooled)),
        unseen=int(np.count_nonzero(unseen)),
        unsettled=int(np.count_nonzero(unsettled)),
        found=int(np.count_nonzero(included)),
        draws=len(dry) + len(hits),
        included_draws=numbers[included[hits]],
        unsettled_draws=numbers[unsettled[hits]],
    )


def _with_passed_over(
    mirror: SessionMirror, served: Sequence[RecordProgress]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Read orders and draws in which a record that later draws could not hit, as someone held it, has been seen."""
    if not served:
        return mirror.read_order, mirror.drawn_at
    read_order, drawn_at = mirror.read_order.copy(), mirror.drawn_at.copy()
    last_draw = read_order.max(initial=0, where=drawn_at >= max(mirror.head.pool_version, 1))
    for record in served:
        position = record.position
        unread = position < len(read_order) and not read_order[position] and mirror.state[position] == State.UNSEEN
        if unread and record.read_order <= last_draw:
            read_order[position], drawn_at[position] = record.read_order, record.drawn_at
    return read_order, drawn_at
