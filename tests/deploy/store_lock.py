"""Holding a session's lock in PostgreSQL, which keeps a vote in flight for as long as a test needs."""

from contextlib import contextmanager

import psycopg

_WAITERS = "SELECT count(*) FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"


@contextmanager
def locked_session(database_url, session):
    """Yields a function that tells whether a write is waiting."""
    with psycopg.connect(database_url) as connection:
        assert connection.execute("SELECT 1 FROM sessions WHERE name = %s FOR UPDATE", [session]).fetchone()
        yield lambda: connection.execute(_WAITERS).fetchone()[0] > 0
