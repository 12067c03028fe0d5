"""Connections and transactions that behave alike on SQLite and PostgreSQL."""

import json
import math
import re
import sqlite3
import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Dialect, Engine, create_engine, event, exc, make_url, text
from sqlalchemy.pool import ConnectionPoolEntry

from evisift.internal.runtime.errors import InvalidInputError
from evisift.internal.store.failures import clear_errors, is_lock_timeout, is_read_only
from evisift.internal.store.prepared import Parameters, Prepared, on_driver
from evisift.internal.store.shares import Share
from evisift.internal.store.turns import WriteTurns

_WAIT_SECONDS = 15
_LONG_WAIT_SECONDS = 120
# A frozen replica must not keep a session locked for longer.
_FROZEN_SECONDS = 5
# A connection that worked this recently is not tested before its next use. No server restarts as fast.
_PING_AFTER_SECONDS = 0.1
# The URL's parser ends a password at its first @, and the rest would be quoted back as the name of a host.
_AT_IN_PASSWORD = re.compile(r"postgres[^:]*://[^:/]*:[^@]*@[^=]*@")
# After a ; in place of : or &, the password would be quoted back as part of the role's name.
_PASSWORD_IN_USER = re.compile(r"://[^:/@]*;[^:/@]*@|[?&]user=[^&]*;")
# After any wrong separator, the password would be quoted back as part of a name or of an option's value.
_STRAY_PASSWORD = re.compile(r"[;?&,\s](ssl)?password=", re.IGNORECASE)
# Each statement has one index that fits it (see lookups.py), and these leave no way around it. So a plan made once,
# even on an empty table, stays right. A sort that cannot be avoided looks dear, and must not start JIT or workers.
_POSTGRES_PLANNING = {
    "enable_seqscan": "off",
    "enable_bitmapscan": "off",
    "enable_sort": "off",
    "jit": "off",
    "max_parallel_workers_per_gather": "0",
    "plan_cache_mode": "force_generic_plan",
}
# A writer that froze within a batch of statements counts as active, not idle, so no timeout of PostgreSQL's ends it.
_END_FROZEN_WRITERS = text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
    " WHERE datname = current_database() AND usename = session_user"
    " AND application_name = current_setting('application_name')"
    " AND backend_xid IS NOT NULL AND state = 'active' AND wait_event_type = 'Client'"
    " AND query_start < now() - make_interval(secs => :seconds)"
)


def _parse(url: str) -> URL:
    # The URL is never quoted back, since it may hold a password.
    problem = InvalidInputError("EVISIFT_DATABASE_URL must be postgresql://USER:PASSWORD@HOST/NAME or sqlite:///PATH.")
    if _AT_IN_PASSWORD.match(url):
        raise InvalidInputError("EVISIFT_DATABASE_URL has an @ in its password. Write it as %40.")
    try:
        parsed = make_url(url)
    except (exc.ArgumentError, ValueError):
        raise problem from None
    if parsed.get_backend_name() in ("postgres", "postgresql"):
        options = parsed.difference_update_query(["password", "sslpassword"]).normalized_query.values()
        quotable = parsed.username, parsed.host, parsed.database, *chain(*options)
        if _PASSWORD_IN_USER.search(url) or any(_STRAY_PASSWORD.search(part or "") for part in quotable):
            raise problem
        return parsed.set(drivername="postgresql+psycopg")
    if parsed.drivername != "sqlite" or parsed.host or parsed.username or parsed.database in (None, "", ":memory:"):
        raise problem
    return parsed


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # Transactions are begun by hand: the driver's own rule leaves reads and DDL outside them.
    connection.isolation_level = None
    connection.execute("PRAGMA secure_delete = ON")
    connection.execute("PRAGMA journal_size_limit = 16777216")


def _prepare_postgres(connection: Any, _: object) -> None:
    connection.execute(f"SET idle_in_transaction_session_timeout = '{_FROZEN_SECONDS}s'")
    connection.execute(f"SET lock_timeout = '{_WAIT_SECONDS}s'")
    connection.execute("; ".join(f"SET {name} = {value}" for name, value in _POSTGRES_PLANNING.items()))
    connection.commit()


def _note_use(_: object, entry: ConnectionPoolEntry) -> None:
    entry.info["used"] = time.monotonic()


def _ping_if_idle(dialect: Dialect, connection: Any, entry: ConnectionPoolEntry, _: object) -> None:
    if time.monotonic() - entry.info.get("used", math.inf) > _PING_AFTER_SECONDS:
        try:
            dialect.do_ping(connection)
        except dialect.loaded_dbapi.Error as error:
            # The pool then replaces all its connections.
            raise exc.InvalidatePoolError from error


def _engine(url: URL, connections: int) -> Engine:
    shared: dict[str, Any] = {
        # Parameters hold abstracts, which stay out of logs.
        "hide_parameters": True,
        "json_serializer": partial(json.dumps, ensure_ascii=False, separators=(",", ":")),
        "pool_timeout": _WAIT_SECONDS,
        "pool_use_lifo": True,
    }
    if url.drivername == "sqlite":
        engine = create_engine(url, pool_size=16, max_overflow=-1, connect_args={"timeout": _WAIT_SECONDS}, **shared)
        event.listen(engine, "connect", _prepare_sqlite)
        return engine
    timeouts = {"connect_timeout": 5, "keepalives_idle": 10, "keepalives_interval": 2, "tcp_user_timeout": 20_000}
    defaults = {**timeouts, "application_name": "evisift"}
    arguments = {name: value for name, value in defaults.items() if name not in url.query}
    # Otherwise the driver follows the database's encoding, and from SQL_ASCII gives bytes in place of text.
    arguments["client_encoding"] = "utf8"
    engine = create_engine(url, pool_size=connections, max_overflow=0, connect_args=arguments, **shared)
    event.listen(engine, "connect", _prepare_postgres)
    event.listen(engine, "checkin", _note_use)
    event.listen(engine, "checkout", partial(_ping_if_idle, engine.dialect))
    return engine


class Database:
    def __init__(self, url: str, connections: int = 8) -> None:
        """`connections` is the most that it opens to PostgreSQL."""
        parsed = _parse(url)
        self.file = Path(parsed.database or "") if parsed.drivername == "sqlite" else None
        try:
            self._engine = _engine(parsed, connections)
        except (exc.ArgumentError, TypeError, ValueError):
            # The cause quotes the value, which may be a misplaced password.
            raise InvalidInputError("EVISIFT_DATABASE_URL ends in a wrong or repeated option.") from None
        self._repeatable_read = self._autocommit = self._engine
        if not self.file:
            self._repeatable_read = self._engine.execution_options(isolation_level="REPEATABLE READ")
            self._autocommit = self._engine.execution_options(isolation_level="AUTOCOMMIT")
        self._sqlite_turns = WriteTurns(_WAIT_SECONDS)
        # Neither long work nor a queue for one row's lock may take all the connections from other votes.
        self._long_work = Share(max(1, connections // 2), _LONG_WAIT_SECONDS, "The store is busy with long calls.")
        self._row_writers = Share(2, _WAIT_SECONDS, "This session has more writes than the store can take.")

    @contextmanager
    def read(self, *, long: bool = False) -> Iterator[Connection]:
        """One snapshot. `long` is for a reader that works between its statements."""
        # It ends in a commit, since PostgreSQL's driver drops its prepared statements at a rollback.
        with (
            self._long_work.take() if long and not self.file else nullcontext(),
            clear_errors(),
            self._repeatable_read.begin() as connection,
        ):
            if self.file:
                on_driver(connection, "BEGIN")
            elif long:
                connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            yield connection

    def rows(self, query: Prepared, parameters: Parameters) -> list[Any]:
        """One statement, which needs no transaction around it."""
        with clear_errors(), self._autocommit.connect() as connection:
            return query.rows(connection, parameters)

    @contextmanager
    def write(self, *, durable: bool = True, bulk: bool = False, row: Hashable = None) -> Iterator[Connection]:
        """One transaction, on disk when the block ends. If not `durable`, a power cut may undo it.

        A `bulk` write is one of many long ones, and lets the short ones go first. `row` names what it will lock.
        """
        with (
            self._turn_to_write(bulk, row),
            clear_errors(),
            self._ending_frozen_writers(),
            self._engine.begin() as connection,
        ):
            if self.file:
                on_driver(connection, f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
                on_driver(connection, "BEGIN IMMEDIATE")
            elif not durable:
                on_driver(connection, "SET LOCAL synchronous_commit = off")
            try:
                yield connection
            except exc.DBAPIError as error:
                if is_read_only(error):
                    # After a failover the same address leads to the new primary, but only for a new connection.
                    connection.invalidate()
                raise

    def pragma(self, statement: str) -> None:
        """Run a SQLite PRAGMA outside any transaction. On PostgreSQL, do nothing."""
        if self.file:
            with self._sqlite_turns.take(bulk=True), clear_errors(), self._engine.connect() as connection:
                # It must not keep votes waiting behind a long reader.
                connection.exec_driver_sql("PRAGMA busy_timeout = 200")
                try:
                    connection.exec_driver_sql(f"PRAGMA {statement}").all()
                finally:
                    connection.exec_driver_sql(f"PRAGMA busy_timeout = {_WAIT_SECONDS * 1000}")

    def drop_old_pages(self) -> None:
        """After an erasure, since SQLite's log still holds what was erased."""
        self.pragma("wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _ending_frozen_writers(self) -> Iterator[None]:
        """If waiting for a lock times out, disconnect any frozen holder, so that the caller's retry gets the lock."""
        try:
            yield
        except exc.DBAPIError as error:
            if is_lock_timeout(error):
                with suppress(exc.SQLAlchemyError), self._autocommit.connect() as connection:
                    connection.execute(_END_FROZEN_WRITERS, {"seconds": _FROZEN_SECONDS})
            raise

    @contextmanager
    def _turn_to_write(self, bulk: bool, row: Hashable) -> Iterator[None]:
        if self.file:
            with self._sqlite_turns.take(bulk):
                yield
            return
        # In this order, so that a bulk write that is waiting keeps no vote from its session.
        with (
            self._long_work.take() if bulk else nullcontext(),
            nullcontext() if row is None else self._row_writers.take(row),
        ):
            yield
