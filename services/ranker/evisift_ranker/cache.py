"""The sessions in memory, within a budget."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

from prometheus_client import Counter, Gauge

from evisift_ranker.session import RankedSession
from evisift_ranker.stopping.watch import StopWatch

_BYTES = Gauge("evisift_ranker_cache_bytes", "Memory held by the ranker's sessions.")
_EVICTIONS = Counter("evisift_ranker_evictions", "Sessions dropped to stay within the ranker's memory.")


class Held(NamedTuple):
    session: RankedSession
    stop: StopWatch


class SessionCache:
    """Drops the least recently used sessions, but never the last one."""

    def __init__(self, open_session: Callable[[str, Callable[[], None]], Held], budget_bytes: int) -> None:
        """`open_session` gets a name, and what to call when that session grows."""
        self._open_session = open_session
        self._budget_bytes = budget_bytes
        self._lock = threading.Lock()
        self._sessions: OrderedDict[str, Held] = OrderedDict()

    def get(self, name: str) -> Held:
        with self._lock:
            if name not in self._sessions:
                self._sessions[name] = self._open_session(name, self._trim)
            self._sessions.move_to_end(name)
            return self._sessions[name]

    def drop(self, name: str) -> None:
        with self._lock:
            self._sessions.pop(name, None)
        self._trim()

    def _trim(self) -> None:
        with self._lock:
            held = sum(each.session.nbytes for each in self._sessions.values())
            while held > self._budget_bytes and len(self._sessions) > 1:
                held -= self._sessions.popitem(last=False)[1].session.nbytes
                _EVICTIONS.inc()
            _BYTES.set(held)
