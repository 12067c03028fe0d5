"""The open records that have been voted on, filed by who voted, so that a reviewer's own are passed over at once."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterator
from heapq import merge
from typing import Any, NamedTuple

from sqlalchemy import Row

from evisift.internal.session import labels
from evisift.v1.resources_pb2 import DECISION_SKIP


class Shelf(NamedTuple):
    """What the records that are filed together share."""

    judges: frozenset[str]
    skippers: frozenset[str]
    was_served: bool


_NO_VOTES = Shelf(frozenset(), frozenset(), False)


class Unfinished(NamedTuple):
    read_order: int
    position: int
    served_score: float | None
    shelf: Shelf
    # The sequence of each reviewer's skip.
    skipped_at: dict[str, int]


class UnfinishedRecords:
    def __init__(self) -> None:
        self._records: dict[int, Unfinished] = {}
        self._shelves: dict[Shelf, list[Unfinished]] = {}

    def note(self, row: Row[Any]) -> None:
        """Take in a record's row of record_states, whatever it now is."""
        if old := self._records.pop(row.position, None):
            shelved = self._shelves[old.shelf]
            del shelved[bisect_left(shelved, old[:2])]
            if not shelved:
                del self._shelves[old.shelf]
        if row.read_order and labels.OPEN.holds(row.state):
            new = _unfinished(row)
            if shelved := self._shelves.setdefault(new.shelf, []):
                # The sets would otherwise be most of the memory.
                new = new._replace(shelf=shelved[0].shelf)
            self._records[row.position] = new
            insort(shelved, new)

    def shelf_of(self, position: int) -> Shelf:
        return record.shelf if (record := self._records.get(position)) else _NO_VOTES

    def count(self, wanted: Callable[[Shelf], bool]) -> int:
        return sum(len(records) for shelf, records in self._shelves.items() if wanted(shelf))

    def positions(self, wanted: Callable[[Shelf], bool]) -> list[int]:
        return [record.position for shelf, records in self._shelves.items() if wanted(shelf) for record in records]

    def in_order(self, wanted: Callable[[Shelf], bool]) -> Iterator[Unfinished]:
        """By their first vote."""
        return merge(*(records for shelf, records in self._shelves.items() if wanted(shelf)))


def _unfinished(row: Row[Any]) -> Unfinished:
    standing = labels.by_people(labels.stored_votes(row.standing, row.origins))
    skipped_at = {vote.reviewer: vote.sequence for vote in standing if vote.decision == DECISION_SKIP}
    judges = frozenset(vote.reviewer for vote in labels.judgements(standing))
    shelf = Shelf(judges, frozenset(skipped_at), row.served_score is not None)
    return Unfinished(row.read_order, row.position, row.served_score, shelf, skipped_at)
