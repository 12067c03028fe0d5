"""Finds the duplicates of new records, with an index of the stored ones that is brought up to date and reused."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from evisift.internal.references.duplicates import DuplicateIndex, Match
from evisift.internal.session.records import Record
from evisift.internal.store.reader import rewritten
from evisift_gateway.store import records
from evisift_gateway.store.states import groups_since
from evisift_gateway.store.transactions import SessionView


@dataclass
class Matcher:
    # The session's version that the index reflects.
    version: int = 0
    record_count: int = 0
    index: DuplicateIndex = field(default_factory=DuplicateIndex)

    def catch_up(self, view: SessionView) -> None:
        session = view.session
        if self.record_count and session.regroup_version > self.version:
            changed = [at for at in rewritten(view.connection, session.id, self.version) if at < self.record_count]
            self.index.revise(groups_since(view, self.version), records.by_position(view, changed))
        for row in records.scan(view, self.record_count):
            if not row.removed:
                self.index.add(row.position, records.from_row(row), row.group_id)
        self.version, self.record_count = session.version, session.record_count

    def match(self, new: Mapping[int, Record]) -> dict[int, Match]:
        """Each record's match, by position. The records join the index."""
        self.record_count += len(new)
        return {position: self.index.match_and_add(position, record) for position, record in new.items()}
