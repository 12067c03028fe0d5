"""The earlier decisions that a file holds, as votes."""

from collections.abc import Sequence
from typing import NamedTuple

from evisift.internal.references import Entry
from evisift.internal.runtime import limits
from evisift.v1.resources_pb2 import DECISION_MAYBE
from evisift_gateway.requests.messages import decision_from
from evisift_gateway.store import votes
from evisift_gateway.store.states import RecordStates
from evisift_gateway.store.transactions import SessionWrite

IMPORT_REVIEWER = "import"


class Decider(NamedTuple):
    reviewer: str = IMPORT_REVIEWER
    # If False, a decision settles its record, and so is taken only for a record that has no vote.
    as_votes: bool = False


def cast(
    write: SessionWrite, states: RecordStates, number: int, decider: Decider, placed: Sequence[tuple[int, Entry]]
) -> tuple[int, list[str]]:
    """Cast the entries' decisions. Returns how many became votes, and a warning for each that was left out."""
    decided = [(position, entry, decision_from(entry.decision)) for position, entry in placed if entry.decision]
    states.load([position for position, _, _ in decided])
    added, warnings = [], []
    for position, entry, decision in decided:
        record = states[position]
        rivals = [vote for vote in record.standing if vote.voter == (decider.reviewer, False) or not decider.as_votes]
        if not (rivals if decider.as_votes else record.read_order):
            is_final, note = not decider.as_votes and decision != DECISION_MAYBE, entry.note[: limits.NOTE_CHARS]
            added.append(votes.NewVote(position, decider.reviewer, decision, is_final, note, import_number=number))
        elif all(vote.decision != decision for vote in rivals):
            warnings.append(f"Line {entry.line}: the record was already voted on, so '{entry.decision}' was left out.")
    votes.append(write, states, added)
    return len(added), warnings
