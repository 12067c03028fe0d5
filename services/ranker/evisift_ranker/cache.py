"""The sessions in memory, within a budget."""

import threading
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache
from prometheus_client import Counter, Gauge

from evisift_ranker.session import RankedSession
from evisift_ranker.stopping.tracker import StopTracker

_BYTES = Gauge("evisift_ranker_cache_bytes", "Memory held by the ranker's sessions.")
_EVICTIONS = Counter("evisift_ranker_evictions", "Sessions dropped to stay within the ranker's memory.")


class CachedSession(NamedTuple):
    session: RankedSession
    stop: StopTracker


class SessionCache:
    """Drops the least recently used sessions, but never the last one."""

    def __init__(self, open_session: Callable[[str, Callable[[], None]], CachedSession], budget_bytes: int) -> None:
        """`open_session` gets a name, and what to call when that session grows."""
        self._open_session = open_session
        self._lock = threading.Lock()
        self._sessions: LRUCache[str, CachedSession] = LRUCache(
            budget_bytes, lambda each: min(each.session.nbytes, budget_bytes)
        )

    def get(self, name: str) -> CachedSession:
        with self._lock:
            return self._sessions.get(name) or self._keep(name, self._open_session(name, partial(self._weigh, name)))

    def drop(self, name: str) -> None:
        with self._lock:
            self._sessions.pop(name, None)
            _BYTES.set(self._sessions.currsize)

    def _weigh(self, name: str) -> None:
        with self._lock:
            if grown := self._sessions.pop(name, None):
                self._keep(name, grown)

    def _keep(self, name: str, session: CachedSession) -> CachedSession:
        others = len(self._sessions)
        self._sessions[name] = session
        _EVICTIONS.inc(others + 1 - len(self._sessions))
        _BYTES.set(self._sessions.currsize)
        return session
