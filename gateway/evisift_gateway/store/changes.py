"""The changes of a session's question and criteria, for the audit trail."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row, insert, select

from evisift.internal.store.schema import changes
from evisift_gateway.store.transactions import SessionView, SessionWrite


def note(write: SessionWrite) -> None:
    """Those that this write makes."""
    when = {"version": write.version, "create_time": write.now}
    for field in ("question", "criteria"):
        if (old := getattr(write.session, field)) != (new := write.changes[field]):
            add(write, [{**when, "field": field, "old_text": old, "new_text": new}])


def add(write: SessionWrite, rows: Sequence[dict[str, Any]]) -> None:
    write.connection.execute(insert(changes), [{**row, "session_id": write.session.id} for row in rows])


def every(view: SessionView) -> Sequence[Row[Any]]:
    query = select(changes).where(changes.c.session_id == view.session.id)
    return view.connection.execute(query.order_by(changes.c.version, changes.c.field)).all()
