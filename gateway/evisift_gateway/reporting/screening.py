"""A session's records and votes, read once for all the figures of a report."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from sqlalchemy import Row, select

from evisift.internal.session import labels
from evisift.internal.session.labels import CurrentVote
from evisift.internal.session.stops import StopClaim, StopEvidence
from evisift.internal.store import schema
from evisift.internal.store.schema import record_states
from evisift_gateway.store import imports, votes
from evisift_gateway.store.transactions import SessionView


class StoredStop:
    def __init__(self, row: Row[Any]) -> None:
        self.number: int = row.number
        self.create_time: int = row.create_time
        self.claim = StopClaim.model_validate_json(row.claim)
        self._states = StopEvidence.model_validate_json(row.evidence).states
        self.record_count = len(self._states)

    def state_of(self, position: int) -> int | None:
        """None for a record that was added later."""
        return int(self._states[position]) if position < self.record_count else None


class Screening:
    def __init__(self, view: SessionView) -> None:
        self.view, self.session = view, view.session
        present = record_states.c.session_id == view.session.id, ~record_states.c.removed
        columns = record_states.c["position", "state", "group_id", "duplicate_of", "has_abstract"]
        # By position, without those of undone imports.
        self.records = {row.position: row for row in view.connection.execute(select(*columns).where(*present))}
        read = select(*record_states.c["position", "standing"]).where(*present, record_states.c.read_order > 0)
        # Of the pool's records that people have read, in the order of reading.
        self.standing: dict[int, list[CurrentVote]] = {
            row.position: labels.stored_votes(row.standing)
            for row in view.connection.execute(read.order_by(record_states.c.read_order))
            if labels.POOLED.holds(self.records[row.position].state)
        }
        self.imports = {each.number: each for each in imports.every(view)}
        self.log = votes.bare_log(view)

    def logged(self, vote: CurrentVote) -> Row[Any]:
        return self.log[vote.sequence - 1]

    def shown(self, position: int) -> int:
        """The record that is screened in this one's place, or else itself."""
        return position if (original := self.records[position].duplicate_of) is None else int(original)

    @cached_property
    def labelled(self) -> list[int]:
        return [at for at in self.standing if labels.LABELLED.holds(self.records[at].state)]

    @cached_property
    def last_stop(self) -> StoredStop | None:
        return next(self.stops(), None)

    def stops(self) -> Iterator[StoredStop]:
        """The latest first. Each is read only when it is asked for, as its evidence can be large."""
        of_session = schema.stops.c.session_id == self.session.id
        numbers = self.view.connection.scalars(select(schema.stops.c.number).where(of_session)).all()
        for number in sorted(numbers, reverse=True):
            stored = select(schema.stops).where(of_session, schema.stops.c.number == number)
            yield StoredStop(self.view.connection.execute(stored).one())
