"""API keys. Only their hashes are stored."""

import hashlib
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from sqlalchemy import Row, bindparam, exc, func, insert, select, update

from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import NotFoundError, UnauthenticatedError
from evisift.internal.store.database import Database
from evisift.internal.store.prepared import Prepared
from evisift.internal.store.schema import api_keys
from evisift_gateway.requests import checks
from evisift_gateway.store.transactions import now_micros

# Owns the sessions made while there were no keys.
DEFAULT_TENANT = "default"
_TENANT = re.compile(r"[a-z0-9][a-z0-9._-]{0,62}")
_BY_DIGEST = Prepared(
    select(api_keys.c.tenant).where(api_keys.c.digest == bindparam("digest"), api_keys.c.revoke_time.is_(None))
)
_ANY = Prepared(select(api_keys.c.id).limit(1))


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.encode(errors="replace")).digest()


class Keys:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, tenant: str, label: str = "") -> tuple[str, str]:
        """A new key's id, and the key itself, which cannot be had again."""
        key = f"evisift_{secrets.token_urlsafe(32)}"
        return self._store(key, tenant, label), key

    def adopt(self, key: str) -> None:
        """Accept a key that the operator chose, for the default tenant. One that was revoked stays revoked."""
        with suppress(exc.IntegrityError):
            self._store(key, DEFAULT_TENANT, "EVISIFT_FIRST_KEY")

    def list(self) -> Sequence[Row[Any]]:
        shown = api_keys.c["id", "tenant", "label", "create_time", "revoke_time"]
        with self._database.read() as connection:
            return connection.execute(select(*shown).order_by(api_keys.c.create_time)).all()

    def revoke(self, key_id: str) -> None:
        revoked = func.coalesce(api_keys.c.revoke_time, now_micros())
        with self._database.write() as connection:
            if not connection.execute(
                update(api_keys).where(api_keys.c.id == key_id).values(revoke_time=revoked)
            ).rowcount:
                raise NotFoundError("There is no key with that id. `evisift keys list` gives the ids.")

    def exist(self) -> bool:
        """Revoked keys count, so that revoking the last one does not open the gateway."""
        return bool(self._database.rows(_ANY, {}))

    def tenant_of(self, key: str) -> str:
        if not key:
            raise UnauthenticatedError(
                "This gateway needs an API key. Send it as 'authorization: Bearer KEY'.", reason="API_KEY_MISSING"
            )
        found = self._database.rows(_BY_DIGEST, {"digest": _digest(key)})
        if not found:
            raise UnauthenticatedError("The API key is unknown or revoked.", reason="API_KEY_INVALID")
        return str(found[0].tenant)

    def _store(self, key: str, tenant: str, label: str) -> str:
        if not _TENANT.fullmatch(tenant):
            raise checks.invalid("tenant", "must be 1 to 63 lower-case letters, digits, dots, dashes or underscores.")
        key_id = secrets.token_hex(6)
        row = {"id": key_id, "digest": _digest(key), "tenant": tenant, "create_time": now_micros()}
        with self._database.write() as connection:
            connection.execute(insert(api_keys).values(**row, label=checks.text("label", label, limits.ID_CHARS)))
        return key_id
