"""The parts of a `Progress` that both the ranker and the gateway write."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from evisift.internal.session.labels import LABELLED, State
from evisift.internal.session.ports.ranker import Stopping
from evisift.internal.session.readings import ReadAgain
from evisift.v1.progress_pb2 import Progress, RecordCounts, SecondReadings, StoppingRule


def counts_message(counts: Mapping[State, int]) -> RecordCounts:
    return RecordCounts(
        total=sum(counts.values()),
        unseen=counts[State.UNSEEN],
        pending=counts[State.PENDING],
        conflicts=counts[State.CONFLICT],
        included=counts[State.INCLUDED],
        excluded=counts[State.EXCLUDED],
        duplicates=counts[State.DUPLICATE],
        withdrawn=counts[State.WITHDRAWN],
    )


def second_readings(states: ArrayLike, read_again: ArrayLike) -> SecondReadings:
    """From these two fields of every record's RecordProgress."""
    state = np.asarray(states)
    by = np.where(LABELLED.holds(state), read_again, ReadAgain.NO.value)
    return SecondReadings(
        by_another_person=int(np.count_nonzero(by == ReadAgain.BY_ANOTHER_PERSON.value)),
        by_same_person=int(np.count_nonzero(by == ReadAgain.BY_SAME_PERSON.value)),
        overturned=int(np.count_nonzero(by[state == State.INCLUDED.value])),
    )


def unknown_stop(version: int, counts: Mapping[State, int], cause: str = "") -> Stopping:
    """The answer when the replay cannot be had. No rule says stop."""
    tally = counts_message(counts)
    unknown = StoppingRule(
        p_value=1,
        statement=cause or "The stopping rules cannot be computed right now. Keep screening.",
        records_to_read=tally.unseen + tally.pending + tally.conflicts,
    )
    return Stopping(Progress(version=version, counts=tally, stale=True), {"strict": unknown, "calibrated": unknown})
