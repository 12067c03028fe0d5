"""The counts, the stopping rules and the encoder's progress."""

import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from sqlalchemy import Row

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import EvisiftError
from evisift.internal.session.ports.learner import VECTORS_COMING, Learner
from evisift.internal.session.ports.ranker import Ranker, Stopping
from evisift.v1 import progress_pb2 as progress
from evisift.v1 import screening_pb2 as api
from evisift_gateway.requests.messages import counts_message
from evisift_gateway.serving.rankings import WAIT_SHARE
from evisift_gateway.serving.streams import StreamPlaces
from evisift_gateway.store import states
from evisift_gateway.store.transactions import SessionView, Transactions

_RULES_SECONDS = 5
_VECTORS_SECONDS = 1
_POLL_SECONDS = 0.25
# A stream ends this often, so that its key is checked again and its caller spreads to new replicas.
_STREAM_SECONDS = 300
_UNKNOWN = "The stopping rules cannot be computed right now. Keep screening."


class Progress:
    def __init__(self, transactions: Transactions, ranker: Ranker, learner: Learner, streams: StreamPlaces) -> None:
        self._transactions = transactions
        self._ranker = ranker
        self._learner = learner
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
                answer = _judged(self._ranker.stopping(session.key))
        except EvisiftError as error:
            with self._transactions.view(tenant, session) as view:
                answer = _unjudged(view, str(error) if error.reason == VECTORS_COMING else _UNKNOWN)
        with suppress(EvisiftError), deadlines.within(deadlines.at_most(_VECTORS_SECONDS, WAIT_SHARE)):
            if vectors := self._learner.vector_progress(session.key):
                answer.embedding.CopyFrom(progress.EmbeddingProgress(**asdict(vectors)))
        return answer


def _judged(stopping: Stopping) -> progress.Progress:
    """The counts are the ranker's too, so that all of it is of one version."""
    return progress.Progress(
        version=stopping.version,
        counts=counts_message(stopping.counts),
        strict=progress.StoppingRule(**asdict(stopping.verdicts["strict"])),
        calibrated=progress.StoppingRule(**asdict(stopping.verdicts["calibrated"])),
        relevant_left=progress.Estimate(**asdict(stopping.relevant_left)) if stopping.relevant_left else None,
        counting=stopping.counting,
        score_sources=[progress.ScoreSource(**asdict(each)) for each in stopping.score_sources],
        advice=stopping.advice,
    )


def _unjudged(view: SessionView, statement: str) -> progress.Progress:
    counts = counts_message(states.counts(view))
    unlabelled = counts.unseen + counts.pending + counts.conflicts
    unknown = progress.StoppingRule(p_value=1, statement=statement, records_to_read=unlabelled)
    return progress.Progress(
        version=view.session.version, counts=counts, strict=unknown, calibrated=unknown, stale=True
    )
