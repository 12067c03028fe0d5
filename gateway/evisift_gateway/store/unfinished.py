"""The open records that have been voted on, grouped by who voted, so that a reviewer's own can be skipped together."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterator
from heapq import merge
from typing import Any, NamedTuple

from sqlalchemy import Row

from evisift.internal.session import labels
from evisift.v1.resources_pb2 import DECISION_SKIP


class VotedBy(NamedTuple):
    """What the records of one group have in common."""

    judges: frozenset[str]
    skippers: frozenset[str]
    was_served: bool


_NOBODY = VotedBy(frozenset(), frozenset(), False)


class Unfinished(NamedTuple):
    read_order: int
    position: int
    served_score: float | None
    voted_by: VotedBy
    # The sequence of each reviewer's skip.
    skipped_at: dict[str, int]


class UnfinishedRecords:
    def __init__(self) -> None:
        self._records: dict[int, Unfinished] = {}
        self._groups: dict[VotedBy, list[Unfinished]] = {}

    def note(self, row: Row[Any]) -> None:
        """Add, move or drop a record, as its row of record_states now requires."""
        if old := self._records.pop(row.position, None):
            group = self._groups[old.voted_by]
            del group[bisect_left(group, old[:2])]
            if not group:
                del self._groups[old.voted_by]
        if row.read_order and labels.OPEN.holds(row.state):
            new = _unfinished(row)
            if group := self._groups.setdefault(new.voted_by, []):
                # A group shares one copy of its sets, which would otherwise take most of the memory.
                new = new._replace(voted_by=group[0].voted_by)
            self._records[row.position] = new
            insort(group, new)

    def voted_by(self, position: int) -> VotedBy:
        return record.voted_by if (record := self._records.get(position)) else _NOBODY

    def in_order(self, wanted: Callable[[VotedBy], bool]) -> Iterator[Unfinished]:
        """The records of the wanted groups, in the order of their first votes."""
        return merge(*(records for voted_by, records in self._groups.items() if wanted(voted_by)))


def _unfinished(row: Row[Any]) -> Unfinished:
    standing = labels.by_people(labels.stored_votes(row.standing))
    skipped_at = {vote.reviewer: vote.sequence for vote in standing if vote.decision == DECISION_SKIP}
    judges = frozenset(vote.reviewer for vote in labels.judgements(standing))
    voted_by = VotedBy(judges, frozenset(skipped_at), row.served_score is not None)
    return Unfinished(row.read_order, row.position, row.served_score, voted_by, skipped_at)
