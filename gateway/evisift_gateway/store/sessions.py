"""Making a session's row, and removing all that belongs to one."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, Row, Table, delete, exc, insert, select, update

from evisift.internal.runtime.errors import AlreadyExistsError
from evisift.internal.store import schema
from evisift.internal.store.database import Database
from evisift.internal.store.schema import sessions
from evisift_gateway.store.transactions import SESSION_COLUMNS, look_up

_ROWS_PER_WRITE = 1_000
# An import touches its hidden session with every piece. One that has been still this long has lost its gateway.
_ABANDONED_MICROS = 3600 * 10**6


def create(connection: Connection, tenant: str, now: int, columns: dict[str, Any]) -> Row[Any]:
    values = {
        "name": f"sessions/{secrets.token_hex(10)}",
        "tenant": tenant,
        "visible": True,
        **dict.fromkeys(("version", "text_version", "regroup_version"), 1),
        **dict.fromkeys(("record_count", "vote_count"), 0),
        **dict.fromkeys(("create_time", "update_time"), now),
        **columns,
    }
    return connection.execute(insert(sessions).values(values).returning(*SESSION_COLUMNS)).one()


@contextmanager
def naming(connection: Connection, tenant: str, name: str | None) -> Iterator[None]:
    """Around the statement that gives a session its chosen name, which another call may be taking too."""
    taken = AlreadyExistsError(
        f"session_id: {name} exists. Use it, delete it or choose another id.",
        reason="SESSION_ID_TAKEN",
        field="session_id",
    )
    if name and look_up(connection, tenant, name):
        raise taken
    try:
        yield
    except exc.IntegrityError:
        raise taken from None


def by_id(connection: Connection, session_id: int) -> Row[Any]:
    return connection.execute(select(*SESSION_COLUMNS).where(sessions.c.id == session_id)).one()


def hide(connection: Connection, session_id: int) -> None:
    """Make a session vanish at once, and due for `purge`."""
    gone = {"visible": False, "update_time": 0, "chosen_name": None}
    connection.execute(update(sessions).where(sessions.c.id == session_id).values(gone))
    # A new session of the same name may use the same request ids, and must not get this one's answers.
    connection.execute(delete(schema.requests).where(schema.requests.c.session_id == session_id))


def purge(database: Database, session_id: int, *, keep_row: bool = False) -> None:
    """Remove a hidden session, a little at a time so that other sessions' votes get in between.

    With `keep_row` a blank row stays, for the sweep to come back to.
    """
    for table, columns in (
        (schema.records, ["position"]),
        (schema.record_states, ["position"]),
        (schema.votes, ["sequence"]),
        (schema.import_records, ["position"]),
        (schema.outside_scores, ["source", "position"]),
        (schema.edits, ["version", "position"]),
        (schema.earlier_texts, ["position"]),
        (schema.held_votes, ["position"]),
    ):
        while _delete_some(database, table, columns, session_id):
            pass
    with database.write() as connection:
        for table in schema.metadata.tables.values():
            if "session_id" in table.c:
                connection.execute(delete(table).where(table.c.session_id == session_id))
        blanked = update(sessions).values(
            display_name="", question="", criteria="", exclusion_reasons=[], former_names={}
        )
        connection.execute((blanked if keep_row else delete(sessions)).where(sessions.c.id == session_id))
    database.drop_old_pages()


def purge_if_hidden(database: Database, session_id: int) -> None:
    with database.write(durable=False) as connection:
        # The lock waits out a commit whose answer was lost, which may be about to show the session.
        visible = connection.scalar(select(sessions.c.visible).where(sessions.c.id == session_id).with_for_update())
    if not visible:
        purge(database, session_id)


def abandoned(database: Database, now: int) -> Sequence[Row[Any]]:
    """The deletions that are not finished, and the imports that a crash cut short."""
    with database.read() as connection:
        hidden = select(*SESSION_COLUMNS).where(~sessions.c.visible, sessions.c.update_time < now - _ABANDONED_MICROS)
        return connection.execute(hidden).all()


def _delete_some(database: Database, table: Table, columns: list[str], session_id: int) -> bool:
    """`columns` follow the session in the primary key. The rows that go are one range of the last."""
    key = table.c["session_id", *columns].values()
    first = select(*key).where(table.c.session_id == session_id).order_by(*key).limit(_ROWS_PER_WRITE)
    with database.read() as connection:
        rows = connection.execute(first).all()
    if rows:
        *leading, last = [row for row in rows if row[:-1] == rows[0][:-1]][-1]
        same = (column == value for column, value in zip(key, leading, strict=False))
        with database.write(durable=False, bulk=True) as connection:
            connection.execute(delete(table).where(*same, key[-1] <= last))
    return bool(rows)
