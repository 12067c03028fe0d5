"""Getting rankings from the ranker, and making do when it is late or down."""

import logging
import threading
import time
from collections.abc import Collection
from contextlib import suppress

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import EvisiftError, NotFoundError, UnavailableError
from evisift.internal.runtime.recent import Recent
from evisift.internal.session.ports.ranker import Listing, Ranker, Ranking
from evisift_gateway.serving.pins import Pins

# The share of a caller's deadline spent on waiting. The rest is for answering without what was waited for.
WAIT_SHARE = 0.8
_PATIENT_SECONDS = 120
_RETRY_SECONDS = 0.1
# An upload comes as many requests. Its ranking is prepared once they pause this long.
_QUIET_SECONDS = 1.0
_log = logging.getLogger(__name__)


class Rankings:
    def __init__(self, ranker: Ranker) -> None:
        self._ranker = ranker
        self._last: Recent[Ranking] = Recent(4096)
        self._listings: Pins[Ranking] = Pins("ranking", "RANKING_CHANGED")
        self._timers: dict[str, threading.Timer] = {}
        self._timers_lock = threading.Lock()

    def to_serve(
        self, session: str, version: int, listing: Listing, count: int, skip: Collection[int], max_wait: float
    ) -> Ranking:
        """The best ranking to be had within `max_wait`. A session's first is waited for longer."""
        last = self._last.get(session)
        if last is None:
            ranking = self._patiently(session, version, listing, count, skip, max_wait)
        else:
            try:
                with deadlines.within(deadlines.at_most(max_wait, WAIT_SHARE)):
                    ranking = self._ranker.rank(session, version, listing, count, list(skip), gaps_first=True)
            except NotFoundError:
                raise
            except EvisiftError as error:
                _log.debug("serving the last ranking of %s: %s", session, error.reason)
                return last
            if ranking.version < min(version, last.version):
                return last
        self._last.put(session, ranking)
        return ranking

    def listing(self, session: str, version: int, listing: Listing) -> Ranking:
        return self._patiently(session, version, listing, None, (), 0)

    def pinned(self, session: str, version: int, pin: str) -> tuple[Ranking, str]:
        """The unlabelled records' ranking and a pin by which a later page finds the same one."""
        return self._listings.pinned(session, pin, lambda: self.listing(session, version, Listing.UNLABELLED))

    def prepare(self, session: str, version: int) -> None:
        """Start on a session's features and vectors before anyone asks for its records."""
        timer = threading.Timer(_QUIET_SECONDS, self._warm, (session, version))
        timer.daemon = True
        with self._timers_lock:
            if earlier := self._timers.get(session):
                earlier.cancel()
            self._timers[session] = timer
        timer.start()

    def forget(self, session: str) -> None:
        self._last.forget(session)
        self._listings.forget(session)
        with suppress(EvisiftError), deadlines.within(deadlines.at_most(2, WAIT_SHARE)):
            self._ranker.forget(session)

    def close(self) -> None:
        with self._timers_lock:
            for timer in self._timers.values():
                timer.cancel()

    def _warm(self, session: str, version: int) -> None:
        with self._timers_lock:
            if self._timers.get(session) is threading.current_thread():
                del self._timers[session]
        with suppress(EvisiftError), deadlines.within(_PATIENT_SECONDS):
            self._ranker.rank(session, version, Listing.TO_SERVE, 1)

    def _patiently(
        self, session: str, version: int, listing: Listing, count: int | None, skip: Collection[int], at_least: float
    ) -> Ranking:
        with deadlines.within(deadlines.at_most(max(_PATIENT_SECONDS, at_least), WAIT_SHARE)):
            while True:
                try:
                    return self._ranker.rank(session, version, listing, count, list(skip), listing.is_for_serving)
                except UnavailableError:
                    if (deadlines.remaining() or 0) < 2 * _RETRY_SECONDS:
                        raise
                    time.sleep(_RETRY_SECONDS)
