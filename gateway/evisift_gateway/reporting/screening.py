"""A session's records and votes, read once for all the figures of a report."""

from functools import cached_property
from typing import Any

from sqlalchemy import Row, select

from evisift.internal.session import labels
from evisift.internal.session.labels import CurrentVote
from evisift.internal.store.schema import record_states
from evisift.v1.progress_pb2 import STOP_STATUS_CURRENT
from evisift_gateway.store import imports, stops, votes
from evisift_gateway.store.stops import StoredStop
from evisift_gateway.store.transactions import SessionView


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
    def current_stop(self) -> StoredStop | None:
        stored = stops.latest_first(self.view)
        return next((stop for stop in stored if stops.status(self.view, stop).status == STOP_STATUS_CURRENT), None)

    @cached_property
    def has_filed_votes(self) -> bool:
        """Whether some of the screening was done in another tool."""
        return any(vote.origin == labels.Origin.FILE for votes in self.standing.values() for vote in votes)

    @cached_property
    def last_stop(self) -> StoredStop | None:
        """The current one, or else the latest."""
        return self.current_stop or next(stops.latest_first(self.view), None)
