"""A service's copy of a session's progress, kept up to date by reading only what changed."""

import threading
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evisift.internal.session.ports.sessions import SessionHead, SessionReader
from evisift.internal.session.readings import is_in_doubt


class SessionSnapshot(NamedTuple):
    """One version. The arrays go by position and are never changed; see RecordProgress."""

    head: SessionHead
    state: NDArray[np.int8]
    kept_label: NDArray[np.int8]
    # For each duplicate, the record that is screened in its place.
    duplicate_of: Mapping[int, int]
    first_label: NDArray[np.int8]
    machine_voted: NDArray[np.int8]
    reading_count: NDArray[np.int8]
    read_again: NDArray[np.int8]
    flagged: NDArray[np.int8]

    @property
    def in_doubt(self) -> NDArray[np.bool_]:
        return np.asarray(is_in_doubt(self.state, self.reading_count, self.head.second_reading))

    @property
    def training_labels(self) -> NDArray[np.int8]:
        """The states as the session's own model takes them. The stop never does."""
        return (
            self.state
            if not self.head.learn_from_first_votes
            else np.where(self.first_label, self.first_label, self.state)
        )


class SessionMirror:
    def __init__(self, reader: SessionReader, session: str) -> None:
        self._reader, self._session = reader, session
        self._lock = threading.Lock()
        self._version = self._criteria_number = 0
        self._rows = np.zeros((7, 0), np.int8)
        self._duplicate_of: Mapping[int, int] = {}

    def __len__(self) -> int:
        return int(self._rows.shape[1])

    def snapshot(self) -> SessionSnapshot:
        with self._lock:
            head, records = self._reader.changes(self._session, self._version)
            if self._version and head.criteria_number != self._criteria_number:
                head, records = self._reader.changes(self._session, 0)
            if records:
                positions, states, kept_labels, originals, *others = zip(*records, strict=True)
                self._rows = np.pad(self._rows, ((0, 0), (0, head.record_count - len(self))))
                self._rows[:, positions] = [states, kept_labels, *others]
                if any(self._duplicate_of.get(each.position, -1) != each.duplicate_of for each in records):
                    merged = {**self._duplicate_of, **dict(zip(positions, originals, strict=True))}
                    self._duplicate_of = {at: original for at, original in merged.items() if original >= 0}
            self._version, self._criteria_number = head.version, head.criteria_number
            return SessionSnapshot(head, self._rows[0], self._rows[1], self._duplicate_of, *self._rows[2:])
