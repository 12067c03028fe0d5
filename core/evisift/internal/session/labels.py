"""How votes settle: from a record's votes to its state, and from a group of duplicates to the one that is screened.

The store, the services and `evisift verify` all go by this file, and decide none of it themselves.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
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
    # Its import was undone. Only its place and its history are left, and no caller sees this state.
    REMOVED = 8


REPORTED = tuple(State)[:-1]


class Origin(IntEnum):
    """Where a vote came from. The numbers are stored."""

    PERSON = 0
    MACHINE = 1
    FILE = 2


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


class Basis(NamedTuple):
    """What a reviewer had before them."""

    # These two change when the criteria admit other studies, and when another paper's text replaces the record's.
    criteria_number: int = 0
    text_number: int = 0
    # Neither the record nor a duplicate of it had an abstract.
    bare_title: bool = False


class CurrentVote(NamedTuple):
    """A vote that its reviewer has not replaced or retracted. The API calls it a standing vote."""

    reviewer: str
    decision: int
    adjudicating: bool
    sequence: int
    origin: int = Origin.PERSON
    # From the store, these two are plain lists.
    basis: Sequence[int] = Basis()
    # That of the reviewer's own earlier exclusion, if this vote comes from reading the record again.
    excluded_before: Sequence[int] | None = None
    # The sequence of an adjudicated exclusion that this second reading disagrees with.
    disputes: int = 0

    @classmethod
    def of(cls, logged: Any, sequence: int) -> "CurrentVote":
        """From an entry of the vote log: a new vote, a stored row or an archive's line."""
        origin = Origin.MACHINE if logged.machine else Origin.FILE if logged.import_number else Origin.PERSON
        return cls(logged.reviewer, logged.decision, logged.adjudicating, sequence, origin)

    @property
    def voter(self) -> tuple[str, bool]:
        """A machine that goes by a person's name must not replace their vote."""
        return self.reviewer, self.origin == Origin.MACHINE


def stored_votes(standing: Iterable[Sequence[Any]]) -> list[CurrentVote]:
    """From the JSON in record_states.standing."""
    return [CurrentVote(*vote) for vote in standing]


def cast(
    standing: Sequence[CurrentVote], vote: CurrentVote, keep_adjudication: bool = False, second_reading: bool = False
) -> list[CurrentVote]:
    """The standing votes after one more. It replaces all that its reviewer said before.

    An adjudication replaces only their earlier adjudication, since their first opinion still counts for agreement.
    """
    own_kind_only = vote.adjudicating or keep_adjudication
    kept = [
        earlier
        for earlier in standing
        if earlier.voter != vote.voter or (own_kind_only and earlier.adjudicating != vote.adjudicating)
    ]
    if vote.decision == DECISION_RETRACT:
        return kept
    settled = [earlier for earlier in kept if earlier.adjudicating][-1:]
    if second_reading and shows_relevance([vote]) and settled and settled[0].decision == DECISION_EXCLUDE:
        vote = vote._replace(disputes=settled[0].sequence)
    own = [earlier for earlier in standing if earlier.voter == vote.voter]
    return [*kept, _following(own[-1], vote, second_reading, kept) if own else vote]


def _following(own: CurrentVote, vote: CurrentVote, second_reading: bool, others: Sequence[CurrentVote]) -> CurrentVote:
    """What a vote keeps of the same reviewer's earlier one."""
    if not second_reading and vote.decision == own.decision:
        # An edited note, or a vote that is sent again, is still the earlier reading.
        return vote._replace(basis=own.basis, excluded_before=own.excluded_before, disputes=own.disputes)
    # An exclusion that its reader gives up after a colleague's include has been overturned all the same.
    was_read_again = own.decision == DECISION_EXCLUDE and (second_reading or shows_relevance(others))
    return vote._replace(excluded_before=own.basis if was_read_again else own.excluded_before)


def by_people(standing: Sequence[CurrentVote]) -> list[CurrentVote]:
    return [vote for vote in standing if vote.origin != Origin.MACHINE]


def judgements(standing: Sequence[CurrentVote]) -> list[CurrentVote]:
    """The first opinions of people."""
    return [vote for vote in by_people(standing) if not vote.adjudicating and vote.decision != DECISION_SKIP]


def shows_relevance(standing: Sequence[CurrentVote]) -> bool:
    return any(vote.decision != DECISION_EXCLUDE for vote in judgements(standing))


def deciding(standing: Sequence[CurrentVote], votes_needed: int) -> list[CurrentVote]:
    """The votes that a record's state rests on. Machines count only beside a person, while people are short."""
    if adjudications := [vote for vote in standing if vote.adjudicating]:
        return [adjudications[-1], *(vote for vote in standing if vote.disputes == adjudications[-1].sequence)]
    people = judgements(standing)
    if not 0 < len(people) < votes_needed:
        return people
    return people + [vote for vote in standing if vote.origin == Origin.MACHINE and vote.decision != DECISION_SKIP]


def agreed_label(votes: Sequence[CurrentVote]) -> State | None:
    decisions = {vote.decision for vote in votes}
    return _LABELS.get(decisions.pop()) if len(decisions) == 1 else None


def settle(standing: Sequence[CurrentVote], votes_needed: int) -> State:
    votes = deciding(standing, votes_needed)
    if len(votes) < votes_needed and not any(vote.adjudicating for vote in votes):
        return State.PENDING if by_people(standing) else State.UNSEEN
    return agreed_label(votes) or State.CONFLICT


def settle_group(
    standings: Mapping[int, Sequence[CurrentVote]],
    has_abstract: Mapping[int, bool],
    votes_needed: int,
    unlike: Collection[int] = (),
) -> tuple[int | None, State]:
    """Given the votes on the members that are not withdrawn, the one that stands for all, and its state.

    The members in `unlike` have a text that the others' readers did not see, so no exclusion of theirs covers it.
    """
    own = {at: settle(standing, votes_needed) for at, standing in standings.items()}
    if len(own) < 2:
        return next(iter(own.items()), (None, State.UNSEEN))
    shown, state = _among_copies(standings, own, has_abstract, votes_needed)
    unread = [at for at in unlike if own.get(at) == State.UNSEEN]
    return (min(unread), State.UNSEEN) if unread and state == State.EXCLUDED else (shown, state)


def _among_copies(
    standings: Mapping[int, Sequence[CurrentVote]],
    own: Mapping[int, State],
    has_abstract: Mapping[int, bool],
    votes_needed: int,
) -> tuple[int, State]:
    """People who disagree on two copies are in conflict. What a file says of one never overrules the team."""
    votes = {at: deciding(standing, votes_needed) for at, standing in standings.items()}
    team = {at: own[at] for at in own if any(vote.origin == Origin.PERSON for vote in votes[at])}
    filed = [vote for at in own if at not in team for vote in votes[at] if vote.origin == Origin.FILE]
    shown = screened_for_group(team, has_abstract) if filed else None
    if shown is not None and not votes[shown][-1].adjudicating and not agreed_label([*votes[shown], *filed]):
        return shown, State.CONFLICT
    if shown is None or not LABELLED.holds(own[shown]):
        shown = screened_for_group(own, has_abstract)
    assert shown is not None
    if own[shown] == State.INCLUDED and not votes[shown][-1].adjudicating:
        excluders = {vote.voter for at in own for vote in by_people(votes[at]) if vote.decision == DECISION_EXCLUDE}
        if excluders - {vote.voter for vote in votes[shown]}:
            return shown, State.CONFLICT
    return shown, own[shown]


def screened_for_group(own: Mapping[int, State], has_abstract: Mapping[int, bool]) -> int | None:
    """Given the own states of the members that are not withdrawn, by position, the one that stands for all."""
    return min(own, key=lambda at: (_PRECEDENCE.index(own[at]), not has_abstract.get(at), at), default=None)


def label_kept(withdrawn: Mapping[int, State]) -> dict[int, State]:
    """Given the own states of a group that is wholly withdrawn, the one member that keeps its label, if any has one.

    The stop's replay still draws it, so that withdrawing includes cannot shorten the way to a stop.
    """
    labelled = {at: state for at, state in withdrawn.items() if LABELLED.holds(state)}
    return {} if (kept := screened_for_group(labelled, {})) is None else {kept: labelled[kept]}
