"""A service's own copy of a session's progress, kept up to date by reading only what changed."""

import numpy as np

from evisift.internal.ports.sessions import SessionHead, SessionReader


class SessionMirror:
    """Arrays by position; see RecordProgress. Not safe for two threads at once."""

    head: SessionHead

    def __init__(self, reader: SessionReader, session: str) -> None:
        self._reader = reader
        self._session = session
        self.state = np.zeros(0, np.int8)
        self.kept_label = np.zeros(0, np.int8)
        self._read(since_version=0)

    def refresh(self) -> None:
        self._read(self.head.version)

    def _read(self, since_version: int) -> None:
        head, records = self._reader.changes(self._session, since_version)
        if added := head.record_count - len(self.state):
            self.state = np.pad(self.state, (0, added))
            self.kept_label = np.pad(self.kept_label, (0, added))
        if records:
            positions, states, kept_labels = (np.array(column) for column in zip(*records, strict=True))
            self.state[positions], self.kept_label[positions] = states, kept_labels
        self.head = head
