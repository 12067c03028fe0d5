"""A tenant's own priors."""

import secrets
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select

from evisift.internal.store.reader import prior_named
from evisift.internal.store.schema import priors, sessions
from evisift_gateway.store.transactions import SESSION_NAME

# All that callers see of one.
SHOWN = select(*priors.c["name", "display_name", "kind", "create_time", "due_time", "problem"])


def create(
    connection: Connection,
    tenant: str,
    now: int,
    display_name: str,
    kind: str,
    content: bytes | None,
    session_keys: Sequence[str] = (),
) -> str:
    """Store a prior and return its name. Without content it is pending, to be learned from the sessions."""
    name = f"priors/{secrets.token_hex(10)}"
    source = {"sessions": list(session_keys), "due_time": now} if content is None else {"content": content}
    connection.execute(
        insert(priors).values(tenant=tenant, name=name, display_name=display_name, kind=kind, create_time=now, **source)
    )
    return name


def find(connection: Connection, tenant: str, name: str) -> Row[Any] | None:
    return connection.execute(SHOWN.where(*prior_named(tenant, name))).first()


def remove(connection: Connection, tenant: str, name: str) -> bool:
    return bool(connection.execute(delete(priors).where(*prior_named(tenant, name))).rowcount)


def a_user(connection: Connection, tenant: str, name: str) -> str | None:
    """The name of a session that uses the prior."""
    users = select(SESSION_NAME).where(
        sessions.c.tenant == tenant, sessions.c.visible, sessions.c.overrides["prior"].as_string() == name
    )
    user: str | None = connection.scalar(users.limit(1))
    return user
