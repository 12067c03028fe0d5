"""The priors that are still to be learned: whose turn it is, and how each ends."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, select, update

from evisift.internal.store.database import Database
from evisift.internal.store.prepared import Prepared
from evisift.internal.store.schema import priors

SESSION_DELETED = "A session that it was to learn from was deleted."

_PENDING = select(*priors.c["tenant", "name", "kind", "sessions", "attempts"])
_DUE = Prepared(_PENDING.where(priors.c.due_time <= bindparam("now")).order_by(priors.c.due_time))
_EVERY = Prepared(_PENDING.where(priors.c.due_time >= 0))


def due(database: Database, now: int) -> list[Row[Any]]:
    """Those that no gateway is working on, longest waiting first."""
    return database.rows(_DUE, {"now": now})


def claim(connection: Connection, prior: Row[Any], now: int, until: int) -> Row[Any] | None:
    """The prior with its next attempt begun, unless another gateway was quicker."""
    begun = update(priors).where(*_pending(prior), priors.c.due_time + 0 <= now)
    values = {"due_time": until, "attempts": priors.c.attempts + 1}
    return connection.execute(begun.values(values).returning(*_PENDING.selected_columns)).first()


def put_off(connection: Connection, claimed: Row[Any], until: int) -> None:
    """Does nothing once a later attempt has begun."""
    ours = priors.c.attempts == claimed.attempts
    connection.execute(update(priors).where(*_pending(claimed), ours).values(due_time=until))


def end(connection: Connection, prior: Row[Any], *, content: bytes | None = None, problem: str = "") -> None:
    """Only the first end counts, so a prior's file never changes."""
    values = {"content": content, "problem": problem, "due_time": None, "sessions": None}
    connection.execute(update(priors).where(*_pending(prior)).values(values))


def fail_those_from(connection: Connection, session_key: str) -> None:
    for prior in sorted(_EVERY.rows(connection, {}), key=lambda each: each.name):
        if session_key in prior.sessions:
            end(connection, prior, problem=SESSION_DELETED)


def _pending(prior: Row[Any]) -> tuple[ColumnElement[bool], ...]:
    # Neither this nor the `+ 0` above can use the index of due times, which leaves the primary key.
    return priors.c.tenant == prior.tenant, priors.c.name == prior.name, priors.c.sessions.is_not(None)
