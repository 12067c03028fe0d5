"""The counts, the stopping rules and the encoder's progress."""

import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict

from evisift.internal import deadlines
from evisift.internal.errors import EvisiftError, ExhaustedError
from evisift.internal.ports.learner import Learner
from evisift.internal.ports.ranker import Ranker
from evisift.internal.ports.sessions import State
from evisift.v1 import progress_pb2 as progress
from evisift.v1 import screening_pb2 as api
from evisift_gateway.rankings import WAIT_SHARE
from evisift_gateway.store import leases, states
from evisift_gateway.store.transactions import Transactions

_RULES_SECONDS = 5
_VECTORS_SECONDS = 1
_POLL_SECONDS = 0.25
# A stream ends this often, so that its key is checked again and its caller spreads to new replicas.
_STREAM_SECONDS = 300
_UNKNOWN = progress.StoppingRule(
    p_value=1, statement="The stopping rules cannot be computed right now. Keep screening."
)


class Progress:
    def __init__(self, transactions: Transactions, ranker: Ranker, learner: Learner, max_streams: int) -> None:
        self._transactions = transactions
        self._ranker = ranker
        self._learner = learner
        self._max_streams = max_streams
        self._streams = threading.Semaphore(max_streams)
        self._closed = threading.Event()

    def get(self, tenant: str, request: api.GetProgressRequest) -> progress.Progress:
        return self._progress(tenant, request.session)

    def watch(self, tenant: str, request: api.WatchProgressRequest) -> Iterator[progress.Progress | None]:
        # Each stream holds a thread, and some must stay free for votes.
        if not self._streams.acquire(blocking=False):
            raise ExhaustedError(
                f"This gateway has its limit of {self._max_streams} progress streams. Use GetProgress."
            )
        try:
            end = time.monotonic() + deadlines.at_most(_STREAM_SECONDS)
            sent = self._progress(tenant, request.session)
            yield sent
            while not self._closed.wait(_POLL_SECONDS) and time.monotonic() < end:
                embedding = sent.HasField("embedding") and not (sent.embedding.in_use or sent.embedding.problem)
                changed = self._transactions.session(tenant, request.session).version != sent.version
                if (changed or embedding or sent.stale) and (latest := self._progress(tenant, request.session)) != sent:
                    sent = latest
                    yield sent
                else:
                    yield None
        finally:
            self._streams.release()

    def close(self) -> None:
        self._closed.set()

    def _progress(self, tenant: str, name: str) -> progress.Progress:
        with self._transactions.view(tenant, name) as view:
            counts, served = states.counts(view), leases.served(view)
        answer = progress.Progress(
            version=view.session.version,
            counts=progress.RecordCounts(
                total=view.session.record_count,
                unseen=counts[State.UNSEEN],
                pending=counts[State.PENDING],
                conflicts=counts[State.CONFLICT],
                included=counts[State.INCLUDED],
                excluded=counts[State.EXCLUDED],
                duplicates=counts[State.DUPLICATE],
                withdrawn=counts[State.WITHDRAWN],
            ),
            strict=_UNKNOWN,
            calibrated=_UNKNOWN,
            stale=True,
        )
        with suppress(EvisiftError), deadlines.within(deadlines.at_most(_RULES_SECONDS, WAIT_SHARE)):
            stopping = self._ranker.stopping(name, served)
            if stopping.version >= answer.version:
                answer.stale = False
                answer.strict.CopyFrom(progress.StoppingRule(**asdict(stopping.strict)))
                answer.calibrated.CopyFrom(progress.StoppingRule(**asdict(stopping.calibrated)))
                if stopping.relevant_left:
                    answer.relevant_left.CopyFrom(progress.Estimate(**asdict(stopping.relevant_left)))
        with suppress(EvisiftError), deadlines.within(deadlines.at_most(_VECTORS_SECONDS, WAIT_SHARE)):
            if vectors := self._learner.vector_progress(name):
                answer.embedding.CopyFrom(progress.EmbeddingProgress(**asdict(vectors)))
        return answer
