"""The sessions in memory: each updated by one thread of its own at a time, and all within one budget."""

import math
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import psutil
from cachetools import LRUCache
from prometheus_client import Counter, Gauge

from evisift.internal.runtime import deadlines, telemetry
from evisift.internal.runtime.errors import DeadlineError, ExhaustedError, NotFoundError
from evisift_learner.sessions.model import SessionModel
from evisift_learner.sessions.replay import SessionReplay
from evisift_learner.sessions.snapshot import Snapshot
from evisift_learner.settings import LearnerSettings

_CONTAINER_LIMITS = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))
_SESSIONS = Gauge("evisift_learner_sessions", "Sessions in the learner's memory.")
_BYTES = Gauge("evisift_learner_cache_bytes", "The memory that they take.")
_EVICTIONS = Counter("evisift_learner_evictions", "Sessions dropped to make room for others.")


def _half_of_memory() -> int:
    limits = [psutil.virtual_memory().total]
    for path in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            limits.append(int(path.read_text()))
    return min(limits) // 2


@dataclass(slots=True)
class _Entry:
    model: SessionModel
    nbytes: int = 0
    update: Future[Snapshot] | None = None


class SessionCache:
    def __init__(self, open_model: Callable[[str, Callable[[int], None]], SessionModel], settings: LearnerSettings):
        self._open_model = open_model
        self._budget = settings.learner_memory_mb * 2**20 if settings.learner_memory_mb else _half_of_memory()
        self._most_updates = settings.max_concurrent_fits
        self._updates = 0
        # Only the idle ones can make room, so `_make_room` does the evicting.
        self._idle: LRUCache[str, _Entry] = LRUCache(math.inf, lambda entry: entry.nbytes)
        self._busy: dict[str, _Entry] = {}
        self._lock = threading.Lock()

    def at_least(self, session: str, version: int | None) -> Snapshot:
        """The model at `version` or later. None, like a version yet to come, means the store's present one."""
        # An update that is under way may have read the store too early. The next cannot have, and serves all who wait.
        snapshot, begun_earlier = self._known_or_next(session, version)
        if begun_earlier and not _reaches(snapshot, version):
            # Holding it while waiting would keep old features in memory beside the new ones.
            del snapshot
            snapshot, _ = self._known_or_next(session, version)
        return snapshot

    def latest(self, session: str, wanted_version: int) -> Snapshot | None:
        """What there is now. If that is behind, an update begins."""
        with self._lock:
            entry = self._entry(session)
            known = entry.model.snapshot
            if not entry.update and (not known or known.version < wanted_version or known.vectors_due):
                with suppress(ExhaustedError):
                    self._begin_update(session, entry)
            return known

    def replay(self, session: str) -> SessionReplay:
        with self._lock:
            return self._entry(session).model.replay

    def forget(self, session: str) -> None:
        with self._lock:
            if entry := self._busy.pop(session, None) or self._idle.pop(session, None):
                entry.model.drop()
                self._make_room()

    def _known_or_next(self, session: str, version: int | None) -> tuple[Snapshot, bool]:
        """A snapshot, and whether it came from an update that was already under way."""
        with self._lock:
            entry = self._entry(session)
            if (known := entry.model.snapshot) and _reaches(known, version) and not known.vectors_due:
                return known, False
            del known
            begun_earlier, update = entry.update is not None, entry.update or self._begin_update(session, entry)
        return _result(update), begun_earlier

    def _entry(self, session: str) -> _Entry:
        """A new one joins the cache when its first update begins."""
        known = self._busy.get(session) or self._idle.get(session)
        return known or _Entry(self._open_model(session, partial(self._reserve, session)))

    def _begin_update(self, session: str, entry: _Entry) -> Future[Snapshot]:
        if self._updates >= self._most_updates:
            raise ExhaustedError(
                f"The learner is already retraining {self._updates} sessions (EVISIFT_MAX_CONCURRENT_FITS). "
                "Try again shortly."
            )
        update: Future[Snapshot] = Future()
        telemetry.in_background("fit", partial(self._update, session, entry, update))
        self._updates += 1
        self._idle.pop(session, None)
        entry.update, self._busy[session] = update, entry
        return update

    def _update(self, session: str, entry: _Entry, update: Future[Snapshot]) -> None:
        try:
            snapshot = entry.model.update()
        except Exception as error:
            self._end_update(session, entry, gone=isinstance(error, NotFoundError))
            update.set_exception(error)
        else:
            self._end_update(session, entry, gone=False)
            update.set_result(snapshot)

    def _end_update(self, session: str, entry: _Entry, gone: bool) -> None:
        with self._lock:
            self._updates -= 1
            entry.update, entry.nbytes = None, entry.model.nbytes
            if self._busy.get(session) is entry:
                del self._busy[session]
                if gone:
                    entry.model.drop()
                else:
                    self._idle[session] = entry
            self._make_room(spare=session in self._idle)

    def _reserve(self, session: str, nbytes: int) -> None:
        if nbytes > self._budget:
            raise ExhaustedError(
                f"The session needs about {nbytes // 2**20 + 1:,} MB, and the learner has {self._budget // 2**20:,} MB "
                "for all sessions. Raise EVISIFT_LEARNER_MEMORY_MB.",
                reason="SESSION_TOO_LARGE",
            )
        with self._lock:
            busy = sum(entry.nbytes for name, entry in self._busy.items() if name != session)
            if busy + nbytes > self._budget:
                raise ExhaustedError(
                    "The learner's memory (EVISIFT_LEARNER_MEMORY_MB) is taken by sessions at work. Try again shortly."
                )
            if entry := self._busy.get(session):
                entry.nbytes = nbytes
                self._make_room()

    def _make_room(self, spare: bool = False) -> None:
        """`spare` the idle session that was used last, whatever its size."""
        busy = sum(entry.nbytes for entry in self._busy.values())
        while busy + self._idle.currsize > self._budget and len(self._idle) > spare:
            self._idle.popitem()[1].model.drop()
            _EVICTIONS.inc()
        _SESSIONS.set(len(self._busy) + len(self._idle))
        _BYTES.set(busy + self._idle.currsize)


def _reaches(snapshot: Snapshot, version: int | None) -> bool:
    return version is not None and snapshot.version >= version


def _result(update: Future[Snapshot]) -> Snapshot:
    try:
        update.exception(deadlines.remaining())
    except TimeoutError:
        raise DeadlineError("The learner is still retraining this session. Try again shortly.") from None
    return update.result()
