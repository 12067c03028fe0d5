"""What a session serves before its ranking, kept in memory and brought up to date from the rows that changed."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import bindparam, select

from evisift.internal.runtime.recent import Recent
from evisift.internal.store.prepared import Prepared
from evisift.internal.store.schema import STATES_BY_VERSION, STATES_UNFINISHED, UNFINISHED, record_states
from evisift_gateway.store.samples import WaitingSamples
from evisift_gateway.store.transactions import SessionView
from evisift_gateway.store.unfinished import UnfinishedRecords

_SESSIONS_KEPT = 256
# After an upload of more records than this, starting afresh reads less than catching up.
_LARGE_UPLOAD = 5_000
_STATES = select(*record_states.c["position", "state", "duplicate_of", "read_order", "served_score", "standing"])
_UNFINISHED = Prepared(_STATES.where(STATES_UNFINISHED.of(), UNFINISHED).order_by(record_states.c.read_order))
_CHANGED = Prepared(_STATES.where(STATES_BY_VERSION.of(), record_states.c.version > bindparam("since")))


class Backlog:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.unfinished, self.sampled = UnfinishedRecords(), WaitingSamples()
        self._version = self._record_count = self._sample_count = 0

    def catch_up(self, view: SessionView) -> None:
        session = view.session
        if session.version <= self._version:
            return
        uploaded = session.record_count - self._record_count > _LARGE_UPLOAD
        if not self._version or uploaded or session.sample_count != self._sample_count:
            rows = _UNFINISHED.rows(view.connection, {"session": session.id})
            self.unfinished, self.sampled = UnfinishedRecords(), WaitingSamples.read(view)
        else:
            rows = _CHANGED.rows(view.connection, {"session": session.id, "since": self._version})
            self.sampled.note({row.position: row for row in rows})
        for row in rows:
            self.unfinished.note(row)
        self._version, self._sample_count = session.version, session.sample_count
        self._record_count = session.record_count


class Backlogs:
    def __init__(self) -> None:
        self._kept: Recent[Backlog] = Recent(_SESSIONS_KEPT)

    @contextmanager
    def of(self, view: SessionView) -> Iterator[Backlog]:
        """At the view's version if its session is locked. Otherwise it may be at a later one."""
        if (backlog := self._kept.get(view.session.key)) is None:
            self._kept.put(view.session.key, backlog := Backlog())
        with backlog.lock:
            backlog.catch_up(view)
            yield backlog

    def forget(self, key: str) -> None:
        self._kept.forget(key)
