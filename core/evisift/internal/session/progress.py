"""The parts of a `Progress` that both the ranker and the gateway write."""

from collections.abc import Mapping

from evisift.internal.session.labels import State
from evisift.internal.session.ports.ranker import Stopping
from evisift.v1.progress_pb2 import Progress, RecordCounts, StoppingRule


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


def unknown_stop(version: int, counts: Mapping[State, int], cause: str = "") -> Stopping:
    """The answer when the replay cannot be had. No rule says stop."""
    tally = counts_message(counts)
    unknown = StoppingRule(
        p_value=1,
        statement=cause or "The stopping rules cannot be computed right now. Keep screening.",
        records_to_read=tally.unseen + tally.pending + tally.conflicts,
    )
    return Stopping(Progress(version=version, counts=tally, stale=True), {"strict": unknown, "calibrated": unknown})
