"""Reading and writing a tenant's session, with writes that are safe to retry."""

import hashlib
import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from google.protobuf.message import Message
from sqlalchemy import Connection, Integer, Row, Table, bindparam, case, delete, exc, func, insert, select, update

from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import AbortedError, AlreadyExistsError, InvalidInputError, NotFoundError
from evisift.internal.store.database import Database
from evisift.internal.store.prepared import Prepared
from evisift.internal.store.reader import session_not_found
from evisift.internal.store.schema import requests, sessions
from evisift_gateway.requests import checks

Response = TypeVar("Response", bound=Message)
# A name, or the row that an earlier step of the same call found. The name may since have passed to a new session.
Which = str | Row[Any]

SESSION_NAME = func.coalesce(sessions.c.chosen_name, sessions.c.name)
# A session's row as the gateway sees it: callers know its `name`, and the services and caches its `key`.
SESSION_COLUMNS = (
    SESSION_NAME.label("name"),
    sessions.c.name.label("key"),
    *(c for c in sessions.c if c.name != "name"),
)
_other = sessions.alias("other")
_NAMED_ID = func.coalesce(
    select(_other.c.id)
    .where(_other.c.tenant == bindparam("tenant"), _other.c.chosen_name == bindparam("name"))
    .scalar_subquery(),
    select(case((_other.c.chosen_name.is_(None), _other.c.id)))
    .where(_other.c.name == bindparam("name"))
    .scalar_subquery(),
)
# As a CASE, so that no planner finds one session by walking all of its tenant's.
_OF_TENANT = select(*SESSION_COLUMNS).where(case((sessions.c.visible, sessions.c.tenant)) == bindparam("tenant"))
# Keyed by whether the query uses FOR UPDATE.
_BY_NAME, _BY_ID = (
    {False: Prepared(query), True: Prepared(query.with_for_update(of=sessions))}
    for query in (_OF_TENANT.where(sessions.c.id == wanted) for wanted in (_NAMED_ID, bindparam("id", type_=Integer)))
)
_UPDATE_SESSION = Prepared(update(sessions).where(sessions.c.id == bindparam("session_id")))
_REQUEST = Prepared(
    select(*requests.c["fingerprint", "response"]).where(
        requests.c.tenant == bindparam("tenant"), requests.c.request_id == bindparam("request_id")
    )
)
_INSERT_REQUEST = Prepared(insert(requests))


def now_micros() -> int:
    return time.time_ns() // 1000


@dataclass
class SessionView:
    """A session as one transaction sees it."""

    connection: Connection
    session: Row[Any]

    def insert(self, table: Table, rows: Iterable[Mapping[str, Any]]) -> None:
        """Add any number of rows of this session."""
        if owned := [{**row, "session_id": self.session.id} for row in rows]:
            self.connection.execute(insert(table), owned)

    def delete(self, table: Table, **equal: Any) -> None:
        self.connection.execute(delete(table).filter_by(session_id=self.session.id, **equal))

    def rows(self, table: Table) -> Sequence[Row[Any]]:
        """All of this session's, in the order of the primary key."""
        query = select(table).filter_by(session_id=self.session.id).order_by(*table.primary_key)
        return self.connection.execute(query).all()


@dataclass
class SessionWrite(SessionView):
    """A write in progress. The session is locked, and takes `version` and `changes` when it ends."""

    version: int
    now: int
    # The version that the caller was looking at; 0 if they do not say.
    seen_version: int = 0
    changes: dict[str, Any] = field(default_factory=dict)

    def count_up(self, column: str, by: int = 1) -> int:
        """Raise one of the session's counters, and return what it was."""
        before: int = self.changes.get(column, getattr(self.session, column))
        self.changes[column] = before + by
        return before

    def check_seen(self, changed_at: int, what: Callable[[], str]) -> None:
        if 0 < self.seen_version < changed_at < self.version:
            raise AbortedError(
                f"seen_version: {what()} changed at version {changed_at}, after the {self.seen_version} that was seen. "
                "Nothing was stored. Look at it again.",
                reason="CHANGED_SINCE",
                field="seen_version",
            )

    def finish(self) -> None:
        values = {"session_id": self.session.id, "version": self.version, "update_time": self.now, **self.changes}
        _UPDATE_SESSION.run(self.connection, values)


class Receipt:
    """The stored answer to a request that has a `request_id`."""

    def __init__(self, tenant: str, request: Any, content_digest: bytes = b"") -> None:
        """`content_digest` stands for the content of a request that came as a stream."""
        self._key = {"tenant": tenant, "request_id": checks.text("request_id", request.request_id, limits.ID_CHARS)}
        self._fingerprint = b""
        self.seen_version: int = getattr(request, "seen_version", 0)
        if request.request_id:
            content = content_digest or request.SerializeToString(deterministic=True)
            self._fingerprint = hashlib.sha256(request.DESCRIPTOR.name.encode() + content).digest()

    def find(self, connection: Connection, kind: type[Response]) -> Response | None:
        row = _REQUEST.first(connection, self._key) if self._fingerprint else None
        if row is None:
            return None
        if row.fingerprint != self._fingerprint:
            raise AlreadyExistsError(
                f"request_id {self._key['request_id']!r} was used for a request with other content. "
                "Give each request its own id, and repeat one only to retry.",
                reason="REQUEST_ID_REUSED",
                field="request_id",
            )
        return kind.FromString(row.response)

    def keep(self, connection: Connection, response: Message, session_id: int | None) -> None:
        if self._fingerprint:
            values = {"fingerprint": self._fingerprint, "response": response.SerializeToString()}
            _INSERT_REQUEST.run(
                connection, {**self._key, **values, "session_id": session_id, "create_time": now_micros()}
            )

    def discard(self, connection: Connection) -> None:
        connection.execute(delete(requests).filter_by(**self._key))


def look_up(connection: Connection, tenant: str, name: str) -> Row[Any] | None:
    row: Row[Any] | None = _BY_NAME[False].first(connection, {"name": name, "tenant": tenant})
    return row


def find_session(
    connection: Connection, tenant: str, which: Which, *, field: str = "session", lock: bool = False
) -> Row[Any]:
    """Another tenant's session is refused exactly as one that never existed."""
    if isinstance(which, str):
        query, wanted = _BY_NAME, {"name": checks.resource_name(field, which, "sessions")}
    else:
        query, wanted = _BY_ID, {"id": which.id}
    row: Row[Any] | None = query[lock].first(connection, {**wanted, "tenant": tenant})
    if row is None:
        raise session_not_found(which if isinstance(which, str) else which.name, field)
    return row


def _row(tenant: str, which: Which) -> Hashable:
    return tenant, which if isinstance(which, str) else which.name


class Transactions:
    def __init__(self, database: Database, clock: Callable[[], int] = now_micros) -> None:
        self.database = database
        self.now = clock

    @contextmanager
    def view(self, tenant: str, which: Which, *, field: str = "session", long: bool = False) -> Iterator[SessionView]:
        with self.database.read(long=long) as connection:
            yield SessionView(connection, find_session(connection, tenant, which, field=field))

    def session(self, tenant: str, which: Which, field: str = "session") -> Row[Any]:
        with self.view(tenant, which, field=field) as view:
            return view.session

    @contextmanager
    def leasing(self, tenant: str, which: Which) -> Iterator[SessionView]:
        """Lock the session to change its leases. They raise no version and need not survive a power cut."""
        with self.database.write(durable=False, row=_row(tenant, which)) as connection:
            yield SessionView(connection, find_session(connection, tenant, which, lock=True))

    def stored_response(self, receipt: Receipt, kind: type[Response]) -> Response | None:
        """The earlier answer, for a handler that would otherwise do long work before it writes."""
        with self.database.read() as connection:
            return receipt.find(connection, kind)

    def once(
        self,
        receipt: Receipt,
        kind: type[Response],
        work: Callable[[Connection], tuple[Response, int | None]],
        *,
        bulk: bool = False,
        row: Hashable = None,
    ) -> Response:
        """Run `work`, which returns its answer and its session's id, unless the request was answered before."""
        try:
            with self.database.write(bulk=bulk, row=row) as connection:
                if (earlier := receipt.find(connection, kind)) is not None:
                    return earlier
                response, session_id = work(connection)
                receipt.keep(connection, response, session_id)
                return response
        except (exc.IntegrityError, AbortedError, AlreadyExistsError, InvalidInputError, NotFoundError):
            # On PostgreSQL a request and its retry can both get past the first look. The slower one lands here.
            if (earlier := self.stored_response(receipt, kind)) is not None:
                return earlier
            raise

    def write(
        self,
        tenant: str,
        which: Which,
        receipt: Receipt,
        kind: type[Response],
        work: Callable[[SessionWrite], Response],
        field: str = "session",
        *,
        bulk: bool = False,
    ) -> Response:
        """Run `work` once, as the session's next version."""

        def locked(connection: Connection) -> tuple[Response, int]:
            row = find_session(connection, tenant, which, field=field, lock=True)
            write = SessionWrite(connection, row, row.version + 1, self.now(), receipt.seen_version)
            if not 0 <= write.seen_version <= row.version:
                raise checks.invalid("seen_version", f"is not one of this session's, which is at {row.version}.")
            response = work(write)
            write.finish()
            return response, row.id

        return self.once(receipt, kind, locked, bulk=bulk, row=_row(tenant, which))
