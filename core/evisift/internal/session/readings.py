"""How much an exclusion can be trusted: how many readings it has had, of this text under these criteria."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any

from evisift.internal.session.labels import Basis, CurrentVote, State, by_people
from evisift.v1.resources_pb2 import DECISION_EXCLUDE, DECISION_SKIP

# More readings than this add nothing.
ENOUGH = 2


class ReadAgain(IntEnum):
    NO = 0
    BY_SAME_PERSON = 1
    BY_ANOTHER_PERSON = 2


def readers(standing: Sequence[CurrentVote], present: Basis) -> list[str]:
    """Who has read the present text under the present criteria. Someone who did so twice is listed twice."""
    now = {vote.reviewer for vote in _decided(standing) if _still_holds(vote.basis, present)}
    before = {vote.reviewer for vote in by_people(standing) if _still_holds(vote.excluded_before, present)}
    return [*now, *before]


def reading_count(standing: Sequence[CurrentVote], label: int, present: Basis) -> int:
    """Of an exclusion, up to ENOUGH. An include has ENOUGH if it overturned such a reading, and otherwise 0."""
    if label == State.EXCLUDED:
        return min(len(readers(standing, present)), ENOUGH)
    return ENOUGH if label == State.INCLUDED and _was_excluded(standing, present) else 0


def is_in_doubt(state: Any, reading_count: Any, second_reading: bool) -> Any:
    """Of one record, or of each in two arrays."""
    return (state == State.EXCLUDED.value) & (reading_count < (ENOUGH if second_reading else 1))


def read_again(standing: Sequence[CurrentVote], present: Basis) -> ReadAgain:
    """Whether someone excluded the present text under the present criteria, and it was then read once more."""
    if not _was_excluded(standing, present):
        return ReadAgain.NO
    names = readers(standing, present)
    if len(set(names)) > 1:
        return ReadAgain.BY_ANOTHER_PERSON
    decisions = {vote.decision for vote in _decided(standing) if _still_holds(vote.basis, present)}
    return ReadAgain.BY_SAME_PERSON if len(names) > 1 or len(decisions) > 1 else ReadAgain.NO


def _decided(standing: Sequence[CurrentVote]) -> list[CurrentVote]:
    return [vote for vote in by_people(standing) if vote.decision != DECISION_SKIP]


def _was_excluded(standing: Sequence[CurrentVote], present: Basis) -> bool:
    return any(
        _still_holds(vote.excluded_before, present)
        or (vote.decision == DECISION_EXCLUDE and _still_holds(vote.basis, present))
        for vote in by_people(standing)
    )


def _still_holds(basis: Sequence[int] | None, present: Basis) -> bool:
    if basis is None:
        return False
    criteria_number, text_number, bare_title = basis
    return (criteria_number, text_number) == present[:2] and (present.bare_title or not bare_title)
