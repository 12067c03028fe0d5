"""How votes settle to a label."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from evisift.internal.ports.sessions import State
from evisift.v1.resources_pb2 import DECISION_EXCLUDE, DECISION_INCLUDE, DECISION_RETRACT, DECISION_SKIP

_LABELS: dict[int, State] = {DECISION_INCLUDE: State.INCLUDED, DECISION_EXCLUDE: State.EXCLUDED}
# Of a group of duplicates, the member whose state comes first stands for all. So grouping never hides an include.
PRECEDENCE = (State.INCLUDED, State.CONFLICT, State.PENDING, State.EXCLUDED, State.UNSEEN)


class StandingVote(NamedTuple):
    reviewer: str
    decision: int
    adjudicating: bool
    sequence: int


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


def label_kept(withdrawn: Mapping[int, State]) -> dict[int, State]:
    """Given the own states of a group that is wholly withdrawn, the one member that keeps its label, if any has one.

    The stop's replay still draws it, so that withdrawing includes cannot shorten the way to a stop.
    """
    labelled = [(PRECEDENCE.index(state), at) for at, state in withdrawn.items() if state in _LABELS.values()]
    return {at: withdrawn[at] for _, at in sorted(labelled)[:1]}
