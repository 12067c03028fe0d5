"""Where every record stands at one version: all that the stop knows of a team's work."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from evisift.internal.session import readings
from evisift.internal.session.labels import POOLED, REPORTED, UNLABELLED, State
from evisift.internal.session.mirror import SessionSnapshot
from evisift_ranker.stopping.urn import Urn

Positions = NDArray[np.intp]
Mask = NDArray[np.bool_]
NO_POSITIONS: Positions = np.zeros(0, np.intp)


@dataclass(frozen=True, eq=False)
class RecordStatuses:
    """Arrays by position; see RecordProgress."""

    state: NDArray[np.int8]
    kept_label: NDArray[np.int8]
    # Records in a language that may be eligible, and that the model cannot read.
    unreadable: Mask
    machine_voted: Mask | None = None
    # None where every exclusion is taken as right.
    reading_count: NDArray[np.int8] | None = None
    second_reading: bool = False
    # Known studies, and records that a person has included or is unsure of.
    flagged: Mask | None = None
    # In substance, since the first vote.
    criteria_changed: bool = False

    @staticmethod
    def at(snapshot: SessionSnapshot, unreadable: Mask, known: Positions = NO_POSITIONS) -> "RecordStatuses":
        flagged = snapshot.flagged > 0
        flagged[known] = True
        return RecordStatuses(
            snapshot.state,
            snapshot.kept_label,
            unreadable,
            machine_voted=snapshot.machine_voted > 0,
            reading_count=snapshot.reading_count,
            second_reading=snapshot.head.second_reading,
            flagged=flagged,
            criteria_changed=snapshot.head.criteria_number > 0,
        )

    @staticmethod
    def of_pool(snapshot: SessionSnapshot) -> "RecordStatuses":
        """Without a model, to which some records would be unreadable."""
        return RecordStatuses.at(snapshot, np.zeros(len(snapshot.state), bool))

    @cached_property
    def pooled(self) -> Mask:
        return np.asarray(POOLED.holds(self.state))

    @cached_property
    def unseen(self) -> Mask:
        return self._are(self.state, State.UNSEEN)

    @cached_property
    def included(self) -> Mask:
        return self._are(self.state, State.INCLUDED)

    @cached_property
    def relevant(self) -> Mask:
        """Included, whether or not withdrawn since."""
        return self.included | self._are(self.kept_label, State.INCLUDED)

    @cached_property
    def unlabelled(self) -> Mask:
        return np.asarray(UNLABELLED.holds(self.state))

    @cached_property
    def outdated(self) -> Mask:
        """Excluded on another text or under other criteria, and not read since. Such a record is as good as unread."""
        return self._in_doubt(second_reading=False)

    @cached_property
    def read_once(self) -> Mask:
        return self._in_doubt(second_reading=True) & ~self.outdated

    @cached_property
    def read_twice(self) -> Mask:
        """Excluded twice, or overturned."""
        return np.asarray(self.reading_count == readings.ENOUGH)

    @cached_property
    def in_doubt(self) -> Mask:
        return self._in_doubt(self.second_reading)

    @cached_property
    def included_at_first(self) -> Mask:
        """Relevant, and not by overturning an exclusion."""
        return self.relevant if self.reading_count is None else self.relevant & (self.reading_count == 0)

    @cached_property
    def drawable(self) -> Mask:
        return (self.pooled | (self.kept_label > 0)) & ~self.unreadable

    @cached_property
    def size(self) -> int:
        return int(np.count_nonzero(self.drawable))

    @cached_property
    def blind_spots(self) -> Positions:
        """No ranking can vouch for these, so each needs a label."""
        return np.flatnonzero(self.pooled & self.unreadable)

    @cached_property
    def gaps_anywhere(self) -> Positions:
        """These need a label wherever the replay puts them: those with a sign of relevance, then the blind spots."""
        flagged = NO_POSITIONS if self.flagged is None else np.flatnonzero(self.flagged & self.unlabelled)
        return np.concatenate([flagged, self.blind_spots[self.unlabelled[self.blind_spots]]])

    @cached_property
    def counts(self) -> dict[State, int]:
        tally = np.bincount(self.state, minlength=max(State) + 1)
        return {state: int(tally[state]) for state in REPORTED}

    def urn(self, order: Positions) -> Urn:
        """After drawing these. One without a label is taken as irrelevant."""
        hits = np.flatnonzero(self.relevant[order])
        return Urn.after(len(order), hits, int(np.count_nonzero(self.included[order[hits]])), self.size)

    def relevant_outside(self, order: Positions) -> Positions:
        outside = self.relevant & self.drawable
        outside[order] = False
        return np.flatnonzero(outside)

    def _in_doubt(self, second_reading: bool) -> Mask:
        count = readings.ENOUGH if self.reading_count is None else self.reading_count
        return np.asarray(readings.is_in_doubt(self.state, count, second_reading))

    @staticmethod
    def _are(values: NDArray[np.int8], state: State) -> Mask:
        return np.asarray(values == state.value)
