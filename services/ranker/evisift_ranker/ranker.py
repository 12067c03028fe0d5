"""The ranker: fuses what is known of a session's records into an order, and runs the stopping rules."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from prometheus_client import Counter

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import DeadlineError, EvisiftError, NotFoundError, UnavailableError
from evisift.internal.session.labels import LABELLED, POOLED, State
from evisift.internal.session.mirror import Present
from evisift.internal.session.ports.embedder import Embedder
from evisift.internal.session.ports.learner import Learner, Scores
from evisift.internal.session.ports.ranker import Listing, Ranking, Scored, Stopping, ToRead
from evisift.internal.session.ports.sessions import SessionHead, SessionReader
from evisift.internal.session.presets import PRESETS
from evisift.internal.session.stops import StopProof
from evisift_ranker import fusion, order, outside
from evisift_ranker.abandoning import while_pending
from evisift_ranker.cache import CachedSession, SessionCache
from evisift_ranker.pools import finished_reviews
from evisift_ranker.priors.base import Training
from evisift_ranker.priors.registry import DEFAULT_KIND, find_kind, load_prior
from evisift_ranker.second_look import second_look
from evisift_ranker.session import RankedSession
from evisift_ranker.settings import RankerSettings
from evisift_ranker.stopping.calibration import PastReviews, builtin_past_reviews
from evisift_ranker.stopping.pacing import Pacing
from evisift_ranker.stopping.proof import write_proof
from evisift_ranker.stopping.replayer import Replayer, unstopped_order
from evisift_ranker.stopping.rules import rule_named
from evisift_ranker.stopping.tracker import StopTracker

# Of the time left, what the learner may take. The rest is for answering without it.
_LEARNER_SHARE = 0.75
# Of the time left, what may go on waiting for the replay. Past that its last gaps are served.
_GAPS_SHARE = 0.05
# Until so many records, and such a share of them, have been seen, serving spends nothing on the replay.
_FEWEST_SEEN, _LEAST_SEEN_SHARE = 30, 0.05
_NO_SCORES = Scores(
    version=0, relevance=None, priority=None, sampler="relevance", model="bm25", fit_seconds=0, vectors=None
)
_FALLBACKS = Counter("evisift_ranker_fallbacks", "Rankings made without fresh scores from the learner.", ["reason"])


class Ranker:
    """A call that has a deadline gets the best answer to be had in time. One without waits, and sees every error."""

    def __init__(
        self,
        reader: SessionReader,
        learner: Learner,
        embedder: Embedder,
        settings: RankerSettings,
        past: PastReviews | None = None,
    ) -> None:
        """`past` replaces the built-in prior and calibration of the stop, so that a review can be left out of them."""
        self._reader = reader
        self._learner = learner
        self._embedder = embedder
        self._past = past or builtin_past_reviews()
        self._pacing = Pacing()
        self._sessions = SessionCache(self._open, settings.ranker_cache_mb * 2**20)

    def rank(
        self,
        session: str,
        min_version: int,
        listing: Listing,
        count: int | None = None,
        skip: Sequence[int] = (),
        gaps_first: bool = False,
    ) -> Ranking:
        gaps = np.zeros(0, np.intp)
        if deadlines.remaining() is not None:
            self._pacing.note_serving()
        with self._holding(session) as (held, stop):
            present = held.mirror.present()
            head, state = present.head, present.state
            held.prepare(head)
            gaps_first = gaps_first and _may_be_near_stop(state, stop)
            if gaps_first and (held.last_scores or _NO_SCORES).priority is None:
                stop.prepare(head)
            learned = self._learn(held, session, min_version)
            version, before_votes = held.before_votes(head)
            sources = held.sources.at(head, present.duplicate_of)
            stop.note_vectors(learned.vectors)
            if gaps_first and learned.priority is None:
                gaps = stop.gaps_to_serve(head, deadlines.share_left(_GAPS_SHARE))
        started = time.perf_counter()
        outside_lift = outside.lift(sources, *_labels(present)) if sources else None
        included = int(np.count_nonzero(present.taught == State.INCLUDED.value))
        scores, model = before_votes.fused(learned.relevance, included, outside_lift), learned.model
        if before_votes.prior_scores:
            model += f" with prior {head.model.prior}"
        if sources:
            model += " and outside scores" if before_votes.prior_scores else " with outside scores"
        keys = scores
        if listing.is_for_serving and learned.priority is not None:
            keys = fusion.completed(learned.priority, before_votes.match)
        positions, gap_count = order.led_by(gaps, keys, order.listed(state, listing, skip), count)
        return Ranking(
            version=min(learned.version, version),
            positions=positions,
            scores=scores[positions],
            sampler=learned.sampler,
            model=model,
            fit_seconds=learned.fit_seconds,
            rank_seconds=time.perf_counter() - started,
            vectors=learned.vectors,
            gap_count=gap_count,
        )

    def stopping(self, session: str, count: bool = True) -> Stopping:
        with self._watching(session) as (stop, head):
            stopping = stop.stopping(head, count)
        if not head.scores_version:
            return stopping
        with self._holding(session) as (held, _):
            present = held.mirror.present()
            sources = held.sources.at(present.head, present.duplicate_of)
        return replace(stopping, score_sources=tuple(outside.standings(sources, *_labels(present))))

    def records_to_read(self, session: str, rule: str) -> ToRead:
        rule_named(rule)
        with self._watching(session) as (stop, head):
            return stop.records_to_read(head, rule)

    def prove_stop(self, session: str, rule: str) -> StopProof:
        rule_named(rule)
        with self._watching(session) as (stop, head):
            outcome = stop.safe_outcome(head, rule)
        return write_proof(outcome, rule, self._past.prior, self._encoder_revision(outcome.preset))

    def score_exclusions(self, session: str) -> Scored:
        with self._watching(session) as (stop, head):
            if not head.record_count:
                return Scored(np.zeros(0, np.int32), np.zeros(0, np.float32))
            return stop.replayer.using_model(head.version, second_look)

    def replay_order(self, session: str) -> NDArray[np.intp]:
        """For calibration, in this process only."""
        with self._watching(session) as (stop, head):
            return stop.replayer.using_model(head.version, unstopped_order)

    def train_prior(self, kind: str, sessions: Sequence[str], pending_prior: str = "") -> bytes:
        prior, reviews = find_kind(kind or DEFAULT_KIND), finished_reviews(self._reader, sessions)
        if pending_prior:
            reviews = while_pending(reviews, self._reader, pending_prior)
        return prior.train(reviews, self._embedder, Training()).to_file().to_bytes()

    def train_prior_at_once(self, kind: str, sessions: Sequence[str]) -> bytes | None:
        if not find_kind(kind or DEFAULT_KIND).needs_encoder:
            return self.train_prior(kind, sessions)
        finished_reviews(self._reader, sessions)
        return None

    def check_prior(self, content: bytes) -> str:
        return load_prior(content).kind

    def forget(self, session: str) -> None:
        self._sessions.drop(session)
        self._learner.forget(session)

    def _open(self, session: str, on_growth: Callable[[], None]) -> CachedSession:
        held = RankedSession(self._reader, self._embedder, session, on_growth)
        return CachedSession(held, StopTracker(Replayer(held, self._reader, self._learner, self._past), self._pacing))

    @contextmanager
    def _watching(self, session: str) -> Iterator[tuple[StopTracker, SessionHead]]:
        with self._holding(session) as (held, stop):
            if stop.replayer.without_vectors:
                with suppress(UnavailableError, DeadlineError):
                    stop.note_vectors(self._learner.vector_progress(session))
            yield stop, held.mirror.present().head

    def _encoder_revision(self, preset: str) -> str:
        encoder = PRESETS[preset].model.encoder if preset else ""
        statuses = self._embedder.describe() if encoder else ()
        return next((f"{encoder}@{status.revision}" for status in statuses if status.name == encoder), "")

    @contextmanager
    def _holding(self, session: str) -> Iterator[CachedSession]:
        try:
            yield self._sessions.get(session)
        except NotFoundError:
            self._sessions.drop(session)
            raise

    def _learn(self, held: RankedSession, session: str, min_version: int) -> Scores:
        """The learner's scores or, if it is late or fails, the last that it gave."""
        left = deadlines.share_left(_LEARNER_SHARE)
        try:
            with deadlines.within(left):
                scores = self._learner.score(session, min_version)
        except EvisiftError as error:
            if left is None or isinstance(error, NotFoundError):
                raise
            _FALLBACKS.labels(error.reason).inc()
            return held.last_scores or _NO_SCORES
        if held.last_scores is None or scores.version >= held.last_scores.version:
            held.last_scores = scores
        return scores


def _labels(present: Present) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    positions = np.flatnonzero(LABELLED.holds(taught := present.taught))
    return positions, taught[positions] == State.INCLUDED.value


def _may_be_near_stop(state: NDArray[np.int8], stop: StopTracker) -> bool:
    unseen, pooled = np.count_nonzero(state == State.UNSEEN.value), np.count_nonzero(POOLED.holds(state))
    seen = int(pooled - unseen)
    return bool(unseen and seen >= max(_FEWEST_SEEN, _LEAST_SEEN_SHARE * pooled) and stop.is_worth_a_look(seen))
