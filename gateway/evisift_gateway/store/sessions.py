"""Making a session's row, and removing all that belongs to one."""

import secrets
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Table, delete, insert, select, update

from evisift.internal.store import schema
from evisift.internal.store.database import Database
from evisift.internal.store.schema import sessions

_ROWS_PER_WRITE = 1_000
# An import touches its hidden session with every piece. One that has been still this long has lost its gateway.
_ABANDONED_MICROS = 3600 * 10**6


def create(connection: Connection, tenant: str, now: int, columns: dict[str, Any]) -> Row[Any]:
    values = {
        "name": f"sessions/{secrets.token_hex(10)}",
        "tenant": tenant,
        "visible": True,
        **dict.fromkeys(("version", "text_version", "pool_version", "regroup_version"), 1),
        **dict.fromkeys(("record_count", "vote_count"), 0),
        **dict.fromkeys(("create_time", "update_time"), now),
        **columns,
    }
    return connection.execute(insert(sessions).values(values).returning(sessions)).one()


def by_id(connection: Connection, session_id: int) -> Row[Any]:
    return connection.execute(select(sessions).where(sessions.c.id == session_id)).one()


def hide(connection: Connection, session_id: int) -> None:
    """Make a session vanish at once, and due for `purge`."""
    connection.execute(update(sessions).where(sessions.c.id == session_id).values(visible=False, update_time=0))


def purge(database: Database, session_id: int) -> None:
    """Remove a hidden session, a little at a time so that other sessions' votes get in between."""
    for table, column in (
        (schema.records, "position"),
        (schema.record_states, "position"),
        (schema.votes, "sequence"),
        (schema.requests, "request_id"),
    ):
        while _delete_some(database, table, table.c[column], session_id):
            pass
    with database.write() as connection:
        for table in (schema.leases, schema.doubtful_pairs, schema.stops, schema.samples):
            connection.execute(delete(table).where(table.c.session_id == session_id))
        connection.execute(delete(sessions).where(sessions.c.id == session_id))
    # SQLite's log still holds the old pages.
    database.pragma("wal_checkpoint(TRUNCATE)")


def purge_if_hidden(database: Database, session_id: int) -> None:
    with database.write(durable=False) as connection:
        # The lock waits out a commit whose answer was lost, which may be about to show the session.
        visible = connection.scalar(select(sessions.c.visible).where(sessions.c.id == session_id).with_for_update())
    if not visible:
        purge(database, session_id)


def purge_abandoned(database: Database, now: int) -> None:
    """Finish the deletions, and undo the imports, that a crash cut short."""
    with database.read() as connection:
        abandoned = connection.scalars(
            select(sessions.c.id).where(~sessions.c.visible, sessions.c.update_time < now - _ABANDONED_MICROS)
        ).all()
    for session_id in abandoned:
        purge(database, session_id)


def _delete_some(database: Database, table: Table, key: ColumnElement[Any], session_id: int) -> bool:
    of_session = table.c.session_id == session_id
    with database.read() as connection:
        keys = connection.scalars(select(key).where(of_session).limit(_ROWS_PER_WRITE)).all()
    if keys:
        with database.write(durable=False, bulk=True) as connection:
            connection.execute(delete(table).where(of_session, key.in_(keys)))
    return bool(keys)
