"""Stores each of the model's answers as it arrives, so that an interrupted run never pays for it twice."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from evisift.internal.runtime.errors import InvalidInputError


class Journal:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def answer(self, fingerprint: str) -> str | None:
        """None if it was never asked, and empty if asking brought no valid answer."""
        row = self._connection.execute("SELECT answer FROM answers WHERE fingerprint = ?", [fingerprint]).fetchone()
        return str(row[0]) if row else None

    def keep(self, fingerprint: str, answer: str) -> None:
        self._connection.execute("INSERT OR REPLACE INTO answers VALUES (?, ?)", [fingerprint, answer])


@contextmanager
def open_journal(path: Path, *, create: bool) -> Iterator[Journal]:
    if create:
        path.parent.mkdir(parents=True, exist_ok=True)
    place = path if create or path.exists() else ":memory:"
    try:
        with closing(sqlite3.connect(place, isolation_level=None, timeout=0)) as connection:
            # The lock is held to the end, so that two runs cannot pay for the same records.
            connection.executescript(
                "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE;"
                "CREATE TABLE IF NOT EXISTS answers (fingerprint TEXT PRIMARY KEY, answer TEXT NOT NULL); COMMIT"
            )
            yield Journal(connection)
    except sqlite3.Error as error:
        problem = "another run is using it" if error.sqlite_errorname == "SQLITE_BUSY" else error
        raise InvalidInputError(f"Cannot keep the answers in {path}: {problem}.") from None
