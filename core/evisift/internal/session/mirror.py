"""A service's copy of a session's progress, kept up to date by reading only what changed."""

import threading
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evisift.internal.session.ports.sessions import SessionHead, SessionReader


class Present(NamedTuple):
    """One version. The arrays go by position and are never changed; see RecordProgress."""

    head: SessionHead
    state: NDArray[np.int8]
    kept_label: NDArray[np.int8]


class SessionMirror:
    def __init__(self, reader: SessionReader, session: str) -> None:
        self._reader, self._session = reader, session
        self._lock = threading.Lock()
        self._version = 0
        self._rows = np.zeros((2, 0), np.int8)

    def __len__(self) -> int:
        return int(self._rows.shape[1])

    def present(self) -> Present:
        with self._lock:
            head, records = self._reader.changes(self._session, self._version)
            if records:
                positions, *columns = zip(*records, strict=True)
                self._rows = np.pad(self._rows, ((0, 0), (0, head.record_count - len(self))))
                self._rows[:, positions] = columns
            self._version = head.version
            return Present(head, *self._rows)
