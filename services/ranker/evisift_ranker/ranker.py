"""The ranker: fuses what is known of a session's records into an order, and runs the stopping rules."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from prometheus_client import Counter

from evisift.internal import deadlines
from evisift.internal.errors import EvisiftError, NotFoundError
from evisift.internal.ports.embedder import Embedder
from evisift.internal.ports.learner import Learner, Scores
from evisift.internal.ports.ranker import Listing, Ranking, Stopping
from evisift.internal.ports.sessions import RecordProgress, SessionReader, State
from evisift_ranker import fusion, order
from evisift_ranker.cache import SessionCache
from evisift_ranker.pools import finished_reviews
from evisift_ranker.priors.base import Training
from evisift_ranker.priors.registry import DEFAULT_KIND, find_kind, load_prior
from evisift_ranker.session import RankedSession
from evisift_ranker.settings import RankerSettings
from evisift_ranker.stopping.verdicts import assess_stopping

# Of the time left, what the learner may take. The rest is for answering without it.
_LEARNER_SHARE = 0.75
_NO_SCORES = Scores(
    version=0, relevance=None, priority=None, sampler="relevance", model="bm25", fit_seconds=0, vectors=None
)
_FALLBACKS = Counter("evisift_ranker_fallbacks", "Rankings made without fresh scores from the learner.", ["reason"])


class Ranker:
    """A call that has a deadline gets the best answer to be had in time. One without waits, and sees every error."""

    def __init__(self, reader: SessionReader, learner: Learner, embedder: Embedder, settings: RankerSettings) -> None:
        self._reader = reader
        self._learner = learner
        self._embedder = embedder
        self._sessions = SessionCache(reader, embedder, settings.ranker_cache_mb * 2**20)

    def rank(
        self, session: str, min_version: int, listing: Listing, count: int | None = None, skip: Sequence[int] = ()
    ) -> Ranking:
        with self._holding(session) as held:
            head, state = held.progress()
            held.prepare(head)
            learned = self._learn(held, session, min_version)
            groundwork = held.groundwork(head)
        started = time.perf_counter()
        scores, model = fusion.completed(learned.relevance, groundwork.match), learned.model
        if groundwork.prior and groundwork.opinion:
            share = groundwork.prior.share(int(np.count_nonzero(state == State.INCLUDED.value)))
            scores = fusion.blended(scores, groundwork.opinion, share)
            model += f" with prior {head.model.prior}"
        keys = scores
        if listing == Listing.TO_SERVE and learned.priority is not None:
            keys = fusion.completed(learned.priority, groundwork.match)
        positions = order.best_first(keys, order.listed(state, listing, skip), count)
        return Ranking(
            version=min(learned.version, groundwork.version),
            positions=positions,
            scores=scores[positions],
            sampler=learned.sampler,
            model=model,
            fit_seconds=learned.fit_seconds,
            rank_seconds=time.perf_counter() - started,
            vectors=learned.vectors,
        )

    def stopping(self, session: str, served: Sequence[RecordProgress] = ()) -> Stopping:
        with self._holding(session) as held:
            return assess_stopping(*held.evidence(served))

    def train_prior(self, kind: str, sessions: Sequence[str]) -> bytes:
        prior = find_kind(kind or DEFAULT_KIND)
        return prior.train(finished_reviews(self._reader, sessions), self._embedder, Training()).to_file().to_bytes()

    def check_prior(self, content: bytes) -> str:
        return load_prior(content).kind

    def forget(self, session: str) -> None:
        self._sessions.drop(session)
        self._learner.forget(session)

    @contextmanager
    def _holding(self, session: str) -> Iterator[RankedSession]:
        try:
            yield self._sessions.get(session)
        except NotFoundError:
            self._sessions.drop(session)
            raise

    def _learn(self, held: RankedSession, session: str, min_version: int) -> Scores:
        """The learner's scores or, if it is late or fails, the last that it gave."""
        left = deadlines.remaining()
        try:
            with deadlines.within(None if left is None else left * _LEARNER_SHARE):
                scores = self._learner.score(session, min_version)
        except EvisiftError as error:
            if left is None or isinstance(error, NotFoundError):
                raise
            _FALLBACKS.labels(error.reason).inc()
            return held.last_scores or _NO_SCORES
        if held.last_scores is None or scores.version >= held.last_scores.version:
            held.last_scores = scores
        return scores
