"""Whether a stored stop still speaks for its session. The gateway and `evisift verify` both go by this file."""

from collections.abc import Collection
from typing import Any, NamedTuple

from evisift.internal.session.fingerprints import fingerprint
from evisift.internal.session.labels import POOLED, State
from evisift.internal.session.stops import StopClaim, StopProof
from evisift.v1.progress_pb2 import STOP_STATUS_CURRENT, STOP_STATUS_OUTDATED, STOP_STATUS_REFUTED, StopStatus


class RecordNow(NamedTuple):
    position: int
    state: int
    group: int


class Status(NamedTuple):
    status: StopStatus.ValueType
    # A sentence. Empty for a current stop.
    reason: str = ""


def stop_status(proof: StopProof, session: Any, records: Collection[RecordNow], edited_count: int) -> Status:
    """`records` must hold every group that has changed since. `edited_count` records have other content."""
    claim, states = proof.claim, proof.evidence.states
    then = {at: int(states[at]) if at < len(states) else State.REMOVED for at, _, _ in records}
    has_other_criteria = proof.evidence.criteria_number != session.criteria_number
    if not fingerprint(claim):
        # Its release did not number the criteria.
        has_other_criteria |= (claim.question, claim.criteria) != (session.question, session.criteria)
    # Includes under other criteria say nothing of the recall under the stop's own.
    if not has_other_criteria and (refutation := _refutation(claim, then, records)):
        return Status(STOP_STATUS_REFUTED, refutation)
    moved = [(then[at], state) for at, state, _ in records if then[at] != state]
    added, removed = (sum(pair[side] == State.REMOVED for pair in moved) for side in (0, 1))
    counts = {
        "added": added,
        "removed": removed,
        "edited": edited_count,
        "in another state": len(moved) - added - removed,
    }
    changes = [
        f"{count:,} {'record is' if count == 1 else 'records are'} {how}" for how, count in counts.items() if count
    ]
    changes += ["the question or criteria have changed"] * has_other_criteria
    return (
        Status(STOP_STATUS_OUTDATED, f"Since the stop, {', '.join(changes)}.")
        if changes
        else Status(STOP_STATUS_CURRENT)
    )


def _refutation(claim: StopClaim, then: dict[int, int], records: Collection[RecordNow]) -> str:
    """Only the papers of the stop's own pool count, whichever copy now has the label."""
    label = {group: state for _, state, group in records if POOLED.holds(state)}
    had_found = {group for at, _, group in records if then[at] == State.INCLUDED}
    not_found = {group for at, _, group in records if POOLED.holds(then[at])} - had_found
    missed = sum(label.get(group) == State.INCLUDED for group in not_found)
    found = claim.counts[State.INCLUDED - 1] - sum(label.get(group) == State.EXCLUDED for group in had_found)
    if missed and (recall := found / max(found + missed, 1)) < claim.recall_target:
        return (
            f"The team has since included {missed:,} more of its records, so recall at the stop was at most "
            f"{int(1000 * recall) / 10:g}%, under its target of {100 * claim.recall_target:.10g}%."
        )
    return ""
