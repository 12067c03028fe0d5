"""Connections and transactions that behave alike on SQLite and PostgreSQL."""

import json
import logging
import math
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Dialect, Engine, create_engine, event, exc, make_url
from sqlalchemy.pool import ConnectionPoolEntry

from evisift.internal.runtime.errors import (
    EvisiftError,
    ExhaustedError,
    InvalidInputError,
    PreconditionError,
    UnavailableError,
)
from evisift.internal.store.prepared import Parameters, Prepared, on_driver
from evisift.internal.store.turns import WriteTurns

_WAIT_SECONDS = 15
# A connection that worked this recently is not tested before its next use. No server restarts as fast.
_TRUSTED_SECONDS = 0.1
_POSTGRES_DISK_FULL = "53100"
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
_log = logging.getLogger(__name__)


def _parse(url: str) -> URL:
    # The URL is never quoted back, since it may hold a password.
    problem = InvalidInputError("EVISIFT_DATABASE_URL must be postgresql://USER:PASSWORD@HOST/NAME or sqlite:///PATH.")
    try:
        parsed = make_url(url)
    except (exc.ArgumentError, ValueError):
        raise problem from None
    if parsed.get_backend_name() in ("postgres", "postgresql"):
        return parsed.set(drivername="postgresql+psycopg")
    if parsed.drivername != "sqlite" or parsed.database in (None, "", ":memory:"):
        raise problem
    return parsed


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # Transactions are begun by hand: the driver's own rule leaves reads and DDL outside them.
    connection.isolation_level = None
    connection.execute("PRAGMA secure_delete = ON")
    connection.execute("PRAGMA journal_size_limit = 16777216")


def _prepare_postgres(connection: Any, _: object) -> None:
    # A frozen replica must not keep a session locked.
    connection.execute("SET idle_in_transaction_session_timeout = '5s'")
    connection.execute(f"SET lock_timeout = '{_WAIT_SECONDS}s'")
    connection.execute("; ".join(f"SET {name} = {value}" for name, value in _POSTGRES_PLANNING.items()))
    connection.commit()


def _note_use(_: object, entry: ConnectionPoolEntry) -> None:
    entry.info["used"] = time.monotonic()


def _ping_if_idle(dialect: Dialect, connection: Any, entry: ConnectionPoolEntry, _: object) -> None:
    if time.monotonic() - entry.info.get("used", math.inf) > _TRUSTED_SECONDS:
        try:
            dialect.do_ping(connection)
        except dialect.loaded_dbapi.Error as error:
            # The pool then replaces all its connections.
            raise exc.InvalidatePoolError from error


def _engine(url: URL) -> Engine:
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
    arguments = {name: value for name, value in timeouts.items() if name not in url.query}
    engine = create_engine(url, pool_size=8, max_overflow=4, connect_args=arguments, **shared)
    event.listen(engine, "connect", _prepare_postgres)
    event.listen(engine, "checkin", _note_use)
    event.listen(engine, "checkout", partial(_ping_if_idle, engine.dialect))
    return engine


def _explain(error: exc.SQLAlchemyError) -> EvisiftError | None:
    """The clear error for a failure of the store itself. None for a fault in our own statements."""
    cause = getattr(error, "orig", None)
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
    if code in ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", _POSTGRES_DISK_FULL):
        return ExhaustedError(
            "The store's disk is full or cannot be written to, so nothing was stored. Free some space and try again.",
            reason="STORAGE_FULL",
        )
    if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return PreconditionError("The store's file is damaged, or is not a store. Restore it from a backup.")
    if isinstance(error, exc.OperationalError | exc.TimeoutError) or getattr(error, "connection_invalidated", False):
        _log.warning("the store failed: %s", str(cause or error).partition("\n")[0])
        return UnavailableError("The store cannot be reached or is busy. Try again shortly.", reason="STORE_DOWN")
    return None


@contextmanager
def _clear_errors() -> Iterator[None]:
    try:
        yield
    except exc.SQLAlchemyError as error:
        if explained := _explain(error):
            raise explained from error
        raise


class Database:
    def __init__(self, url: str) -> None:
        parsed = _parse(url)
        self.file = Path(parsed.database or "") if parsed.drivername == "sqlite" else None
        self._engine = _engine(parsed)
        self._snapshots = self._glances = self._engine
        if not self.file:
            self._snapshots = self._engine.execution_options(isolation_level="REPEATABLE READ")
            self._glances = self._engine.execution_options(isolation_level="AUTOCOMMIT")
        self._sqlite_turns = WriteTurns(_WAIT_SECONDS)

    @contextmanager
    def read(self, *, long: bool = False) -> Iterator[Connection]:
        """One snapshot. `long` is for a reader that works between its statements."""
        # It ends in a commit, since PostgreSQL's driver drops its prepared statements at a rollback.
        with _clear_errors(), self._snapshots.begin() as connection:
            if self.file:
                on_driver(connection, "BEGIN")
            elif long:
                connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            yield connection

    def rows(self, query: Prepared, parameters: Parameters) -> list[Any]:
        """One statement, which needs no transaction around it."""
        with _clear_errors(), self._glances.connect() as connection:
            return query.rows(connection, parameters)

    @contextmanager
    def write(self, *, durable: bool = True, bulk: bool = False) -> Iterator[Connection]:
        """One transaction, on disk when the block ends. If not `durable`, a power cut may undo it.

        A `bulk` write is one of many long ones, and lets the short ones go first.
        """
        with (
            self._sqlite_turns.take(bulk) if self.file else nullcontext(),
            _clear_errors(),
            self._engine.begin() as connection,
        ):
            if self.file:
                on_driver(connection, f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
                on_driver(connection, "BEGIN IMMEDIATE")
            elif not durable:
                on_driver(connection, "SET LOCAL synchronous_commit = off")
            yield connection

    def pragma(self, statement: str) -> None:
        """Run a SQLite PRAGMA outside any transaction. On PostgreSQL, do nothing."""
        if self.file:
            with self._sqlite_turns.take(bulk=True), _clear_errors(), self._engine.connect() as connection:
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
