"""What the ranker holds of each session, within a budget of memory."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import LRUCache
from prometheus_client import Counter, Gauge

from evisift.internal.runtime.errors import NotFoundError
from evisift.internal.session.mirror import SessionMirror
from evisift.internal.session.ports.learner import Learner
from evisift.internal.session.ports.sessions import SessionReader
from evisift_ranker.outside import SessionSources
from evisift_ranker.stopping.calibration import PastReviews
from evisift_ranker.stopping.replayer import Replayer
from evisift_ranker.stopping.tracker import StopTracker

# The mirror, and the stop's replay.
_BYTES_PER_RECORD = 160
_BYTES_PER_SESSION = 60_000
_BYTES = Gauge("evisift_ranker_cache_bytes", "Memory held by the ranker's sessions.")
_EVICTIONS = Counter("evisift_ranker_evictions", "Sessions dropped to stay within the ranker's memory.")


class RankedSession:
    def __init__(self, reader: SessionReader, learner: Learner, name: str, past: PastReviews) -> None:
        self.mirror = SessionMirror(reader, name)
        self.sources = SessionSources(reader, name)
        self.replayer = Replayer(name, self.mirror, self.sources, learner, past)
        self.stop = StopTracker(self.replayer)

    @property
    def nbytes(self) -> int:
        return _BYTES_PER_SESSION + _BYTES_PER_RECORD * len(self.mirror) + self.sources.nbytes


class RankedSessions:
    """Drops the least recently used sessions, but never the last one."""

    def __init__(self, reader: SessionReader, learner: Learner, past: PastReviews, budget_bytes: int) -> None:
        self._reader, self._learner, self._past = reader, learner, past
        self._lock = threading.Lock()
        self._held: LRUCache[str, RankedSession] = LRUCache(budget_bytes, lambda each: min(each.nbytes, budget_bytes))

    @contextmanager
    def using(self, name: str) -> Iterator[RankedSession]:
        with self._lock:
            session = self._held.get(name) or RankedSession(self._reader, self._learner, name, self._past)
            # Putting it back weighs it again, as it may have grown since.
            self._held.pop(name, None)
            others = len(self._held)
            self._held[name] = session
            _EVICTIONS.inc(others + 1 - len(self._held))
            _BYTES.set(self._held.currsize)
        try:
            yield session
        except NotFoundError:
            self.drop(name)
            raise

    def drop(self, name: str) -> None:
        with self._lock:
            self._held.pop(name, None)
            _BYTES.set(self._held.currsize)
