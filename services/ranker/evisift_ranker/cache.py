"""The sessions in memory, within a budget."""

import threading
from collections import OrderedDict

from prometheus_client import Counter, Gauge

from evisift.internal.ports.embedder import Embedder
from evisift.internal.ports.sessions import SessionReader
from evisift_ranker.session import RankedSession

_BYTES = Gauge("evisift_ranker_cache_bytes", "Memory held by the ranker's sessions.")
_EVICTIONS = Counter("evisift_ranker_evictions", "Sessions dropped to stay within the ranker's memory.")


class SessionCache:
    """Drops the least recently used sessions, but never the last one."""

    def __init__(self, reader: SessionReader, embedder: Embedder, budget_bytes: int) -> None:
        self._reader = reader
        self._embedder = embedder
        self._budget_bytes = budget_bytes
        self._lock = threading.Lock()
        self._sessions: OrderedDict[str, RankedSession] = OrderedDict()

    def get(self, name: str) -> RankedSession:
        with self._lock:
            if name not in self._sessions:
                self._sessions[name] = RankedSession(self._reader, self._embedder, name, self._trim)
            self._sessions.move_to_end(name)
            return self._sessions[name]

    def drop(self, name: str) -> None:
        with self._lock:
            self._sessions.pop(name, None)
        self._trim()

    def _trim(self) -> None:
        with self._lock:
            held = sum(session.nbytes for session in self._sessions.values())
            while held > self._budget_bytes and len(self._sessions) > 1:
                held -= self._sessions.popitem(last=False)[1].nbytes
                _EVICTIONS.inc()
            _BYTES.set(held)
