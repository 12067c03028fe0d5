"""A tenant's own priors."""

import secrets

from sqlalchemy import Connection, insert

from evisift.internal.store.schema import priors


def create(connection: Connection, tenant: str, now: int, display_name: str, kind: str, content: bytes) -> str:
    """Store a prior and return its name."""
    name = f"priors/{secrets.token_hex(10)}"
    connection.execute(
        insert(priors).values(
            tenant=tenant, name=name, display_name=display_name, kind=kind, create_time=now, content=content
        )
    )
    return name
