"""Getting rankings from the ranker, and making do when it or the learner is late or down."""

import threading
import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
from prometheus_client import Counter
from sqlalchemy import Row

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import EvisiftError, NotFoundError, UnavailableError
from evisift.internal.runtime.recent import Recent
from evisift.internal.session.labels import UNLABELLED
from evisift.internal.session.ports.ranker import Listing, Ranker, Ranking
from evisift_gateway.store import states
from evisift_gateway.store.transactions import Transactions

# The share of a caller's deadline spent on waiting. The rest is for answering without what was waited for.
WAIT_SHARE = 0.8
# Ranked records beyond those asked for. They replace any that colleagues take meanwhile, and serve during an outage.
SPARE = 500
_PATIENT_SECONDS = 120
_RETRY_SECONDS = 0.1
# An upload comes as many requests. Its ranking is prepared once they pause this long.
_QUIET_SECONDS = 1.0
_UNRANKED = Ranking(0, np.zeros(0, np.int32), np.zeros(0, np.float32), "", "", 0, 0, None)
_FALLBACKS = Counter("evisift_ranker_fallbacks", "Answers made without a fresh ranking.", ["reason"])


class Rankings:
    def __init__(self, transactions: Transactions, ranker: Ranker) -> None:
        self._transactions, self._ranker = transactions, ranker
        self._last: Recent[Ranking] = Recent(4096)
        self._timers: dict[str, threading.Timer] = {}
        self._timers_lock = threading.Lock()

    def to_serve(
        self, session: str, version: int, listing: Listing, count: int, skip: Collection[int], max_wait: float
    ) -> Ranking:
        """The best ranking to be had within `max_wait`. A session's first is waited for longer."""
        last, retry_until = self._last.get(session), time.monotonic() + deadlines.at_most(max_wait, WAIT_SHARE)
        try:
            with deadlines.within(deadlines.at_most(max_wait if last else max(max_wait, _PATIENT_SECONDS), WAIT_SHARE)):
                while True:
                    try:
                        ranking = self._ranker.rank(session, version, listing, count, list(skip), gaps_first=True)
                        break
                    except UnavailableError:
                        # The services may be starting, and the order of adding is a poor stand-in.
                        if last or time.monotonic() + 2 * _RETRY_SECONDS > retry_until:
                            raise
                        time.sleep(_RETRY_SECONDS)
        except EvisiftError as error:
            _note_fallback(error)
            ranking = last or _UNRANKED
            # Otherwise a caller who never waits long enough would be served this ranking for ever.
            if session not in self._timers:
                self.prepare(session, version, after=0)
        if ranking is not last:
            self._last.put(session, ranking)
        return ranking

    def listing(self, session: Row[Any], listing: Listing) -> Ranking:
        with deadlines.within(deadlines.at_most(_PATIENT_SECONDS, WAIT_SHARE)):
            return self._ranker.rank(session.key, session.version, listing)

    def unlabelled(self, tenant: str, session: Row[Any]) -> Ranking:
        """Every record that lacks a label. Without the ranker, those of the last ranking lead, and the rest follow."""
        try:
            return self.listing(session, Listing.UNLABELLED)
        except EvisiftError as error:
            _note_fallback(error)
        with self._transactions.view(tenant, session) as view:
            positions = np.array(states.positions_in(view, *UNLABELLED), np.int32)
        last = self._last.get(session.key) or _UNRANKED
        leading = np.isin(last.positions, positions)
        rest = np.setdiff1d(positions, last.positions)
        return replace(
            last,
            positions=np.concatenate([last.positions[leading], rest]),
            scores=np.pad(last.scores[leading], (0, len(rest))),
        )

    def prepare(self, session: str, version: int, after: float = _QUIET_SECONDS) -> None:
        """Start on a session's features and vectors before anyone asks for its records."""
        timer = threading.Timer(after, self._refresh, (session, version))
        timer.daemon = True
        with self._timers_lock:
            if earlier := self._timers.get(session):
                earlier.cancel()
            self._timers[session] = timer
        timer.start()

    def forget(self, session: str) -> None:
        self._last.forget(session)
        with suppress(EvisiftError), deadlines.within(deadlines.at_most(2, WAIT_SHARE)):
            self._ranker.forget(session)

    def close(self) -> None:
        with self._timers_lock:
            for timer in self._timers.values():
                timer.cancel()

    def _refresh(self, session: str, version: int) -> None:
        try:
            with suppress(EvisiftError), deadlines.within(_PATIENT_SECONDS):
                is_served = self._last.get(session) is not None
                ranking = self._ranker.rank(session, version, Listing.TO_SERVE, SPARE, gaps_first=is_served)
                if (last := self._last.get(session)) and last.version < ranking.version:
                    self._last.put(session, ranking)
        finally:
            with self._timers_lock:
                if self._timers.get(session) is threading.current_thread():
                    del self._timers[session]


def _note_fallback(error: EvisiftError) -> None:
    if isinstance(error, NotFoundError):
        raise error
    _FALLBACKS.labels(error.reason).inc()
