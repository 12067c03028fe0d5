"""The counts, the stopping rules and the encoder's progress."""

import threading
import time
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Row

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import EvisiftError
from evisift.internal.session.ports.ranker import Ranker
from evisift.internal.session.progress import unknown_stop
from evisift.v1 import progress_pb2 as progress
from evisift.v1 import screening_pb2 as api
from evisift_gateway.serving.rankings import WAIT_SHARE
from evisift_gateway.serving.streams import StreamPlaces
from evisift_gateway.store import states
from evisift_gateway.store.transactions import Transactions

_RULES_SECONDS = 5
_POLL_SECONDS = 0.25
# A stream ends this often, so that its key is checked again and its caller spreads to new replicas.
_STREAM_SECONDS = 300


class Progress:
    def __init__(self, transactions: Transactions, ranker: Ranker, streams: StreamPlaces) -> None:
        self._transactions = transactions
        self._ranker = ranker
        self._streams = streams
        self._closed = threading.Event()

    def get(self, tenant: str, request: api.GetProgressRequest) -> progress.Progress:
        return self._progress(tenant, self._transactions.session(tenant, request.session))

    def watch(self, tenant: str, request: api.WatchProgressRequest) -> Iterator[progress.Progress | None]:
        session = self._transactions.session(tenant, request.session)
        with self._streams.place(tenant):
            end = time.monotonic() + deadlines.at_most(_STREAM_SECONDS)
            sent = self._progress(tenant, session)
            yield sent
            while not self._closed.wait(_POLL_SECONDS) and time.monotonic() < end:
                embedding = sent.HasField("embedding") and not (sent.embedding.in_use or sent.embedding.problem)
                changed = self._transactions.session(tenant, session).version != sent.version
                behind = changed or embedding or sent.stale or sent.counting
                if behind and (latest := self._progress(tenant, session)) != sent:
                    sent = latest
                    yield sent
                else:
                    yield None

    def close(self) -> None:
        self._closed.set()

    def _progress(self, tenant: str, session: Row[Any]) -> progress.Progress:
        try:
            with deadlines.within(deadlines.at_most(_RULES_SECONDS, WAIT_SHARE)):
                stopping = self._ranker.stopping(session.key)
        except EvisiftError:
            with self._transactions.view(tenant, session) as view:
                stopping = unknown_stop(view.session.version, states.counts(view))
                stopping.progress.unfinished_import_count = view.session.unfinished_import_count
        stopping.progress.strict.CopyFrom(stopping.verdicts["strict"])
        stopping.progress.calibrated.CopyFrom(stopping.verdicts["calibrated"])
        return stopping.progress
