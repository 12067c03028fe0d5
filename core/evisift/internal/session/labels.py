"""How votes settle: from a record's votes to its state, and from a group of duplicates to the one that is screened.

The store, the services and `evisift verify` all go by this file, and decide none of it themselves.
"""

from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from evisift.v1.resources_pb2 import DECISION_EXCLUDE, DECISION_INCLUDE, DECISION_RETRACT, DECISION_SKIP


class State(IntEnum):
    """Where a record stands. The numbers are stored, and equal those of evisift.v1.RecordState."""

    UNSEEN = 1
    PENDING = 2
    CONFLICT = 3
    INCLUDED = 4
    EXCLUDED = 5
    DUPLICATE = 6
    WITHDRAWN = 7


class StateRange(NamedTuple):
    first: State
    last: State

    def holds(self, state: Any) -> Any:
        """Of one state, or of each in an array."""
        return (state >= self.first.value) & (state <= self.last.value)


# Can be served for a vote.
OPEN = StateRange(State.UNSEEN, State.PENDING)
UNLABELLED = StateRange(State.UNSEEN, State.CONFLICT)
# What a model learns from.
LABELLED = StateRange(State.INCLUDED, State.EXCLUDED)
# What is to be screened.
POOLED = StateRange(State.UNSEEN, State.EXCLUDED)

_LABELS: dict[int, State] = {DECISION_INCLUDE: State.INCLUDED, DECISION_EXCLUDE: State.EXCLUDED}
# Of a group of duplicates, the member whose state comes first stands for all. So grouping never hides an include.
_PRECEDENCE = (State.INCLUDED, State.CONFLICT, State.PENDING, State.EXCLUDED, State.UNSEEN)


class StandingVote(NamedTuple):
    reviewer: str
    decision: int
    adjudicating: bool
    sequence: int


def stored_votes(standing: Iterable[Sequence[Any]]) -> list[StandingVote]:
    """From the JSON of record_states.standing."""
    return [StandingVote(*vote) for vote in standing]


def cast(standing: Sequence[StandingVote], vote: StandingVote) -> list[StandingVote]:
    """The standing votes after one more. It replaces all that its reviewer said before.

    An adjudication replaces only their earlier adjudication, since their first opinion still counts for agreement.
    """
    kept = [
        earlier
        for earlier in standing
        if earlier.reviewer != vote.reviewer or (vote.adjudicating and not earlier.adjudicating)
    ]
    return kept if vote.decision == DECISION_RETRACT else [*kept, vote]


def judgements(standing: Sequence[StandingVote]) -> list[StandingVote]:
    """The votes that count towards a session's votes per record."""
    return [vote for vote in standing if not vote.adjudicating and vote.decision != DECISION_SKIP]


def settle(standing: Sequence[StandingVote], votes_needed: int) -> State:
    if adjudications := [vote for vote in standing if vote.adjudicating]:
        return _LABELS[adjudications[-1].decision]
    decisions = [vote.decision for vote in judgements(standing)]
    if len(decisions) < votes_needed:
        return State.PENDING if standing else State.UNSEEN
    return _LABELS.get(decisions[0], State.CONFLICT) if len(set(decisions)) == 1 else State.CONFLICT


def screened_for_group(own: Mapping[int, State], has_abstract: Mapping[int, bool]) -> int | None:
    """Given the own states of the members that are not withdrawn, by position, the one that stands for all."""
    return min(own, key=lambda at: (_PRECEDENCE.index(own[at]), not has_abstract.get(at), at), default=None)


def label_kept(withdrawn: Mapping[int, State]) -> dict[int, State]:
    """Given the own states of a group that is wholly withdrawn, the one member that keeps its label, if any has one.

    The stop's replay still draws it, so that withdrawing includes cannot shorten the way to a stop.
    """
    labelled = {at: state for at, state in withdrawn.items() if LABELLED.holds(state)}
    return {} if (kept := screened_for_group(labelled, {})) is None else {kept: labelled[kept]}
