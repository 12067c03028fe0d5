"""The ranker: turns the learner's scores and outside scores into an order, and runs the stopping rules."""

import time
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import EvisiftError
from evisift.internal.session.labels import LABELLED, State
from evisift.internal.session.mirror import SessionSnapshot
from evisift.internal.session.ports.learner import Learner
from evisift.internal.session.ports.ranker import Listing, Ranking, Scored, Stopping, ToRead
from evisift.internal.session.ports.sessions import SessionReader
from evisift.internal.session.stops import StopProof
from evisift_ranker import order, outside
from evisift_ranker.second_look import second_look
from evisift_ranker.session import RankedSessions
from evisift_ranker.settings import RankerSettings
from evisift_ranker.stopping.calibration import PastReviews, builtin_past_reviews
from evisift_ranker.stopping.proof import write_proof
from evisift_ranker.stopping.replayer import unstopped_order
from evisift_ranker.stopping.rules import rule_named
from evisift_ranker.stopping.statuses import NO_POSITIONS

_VECTORS_SECONDS = 1


class Ranker:
    """A call that has a deadline gets the best answer to be had in time. One without waits for everything."""

    def __init__(
        self, reader: SessionReader, learner: Learner, settings: RankerSettings, past: PastReviews | None = None
    ) -> None:
        """`past` replaces the built-in calibration of the stop, so that a review can be left out of it."""
        self._learner = learner
        budget_bytes = settings.ranker_cache_mb * 2**20
        self._sessions = RankedSessions(reader, learner, past or builtin_past_reviews(), budget_bytes)

    def rank(
        self,
        session: str,
        min_version: int,
        listing: Listing,
        count: int | None = None,
        skip: Sequence[int] = (),
        gaps_first: bool = False,
    ) -> Ranking:
        with self._sessions.using(session) as held:
            snapshot = held.mirror.snapshot()
            head = snapshot.head
            learned = self._learner.score(session, max(min_version, head.text_version))
            held.stop.note_vectors(learned.vectors)
            gaps = held.stop.gaps_to_serve(snapshot) if gaps_first and learned.priority is None else NO_POSITIONS
            sources = held.sources.at(head, snapshot.duplicate_of)
        started = time.perf_counter()
        scores, model = learned.relevance.scores[: head.record_count], learned.model
        if sources:
            scores = outside.fused(learned.relevance, sources, *_training_labels(snapshot))
            model += " and outside scores" if " with " in model else " with outside scores"
        keys = learned.priority[: len(scores)] if listing.is_for_serving and learned.priority is not None else scores
        chosen = order.listed(snapshot.state, listing, skip)
        positions, gap_count = order.led_by(gaps, keys, chosen, count)
        return Ranking(
            version=min(learned.version, head.version),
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
        with self._sessions.using(session) as held:
            vectors = None
            with suppress(EvisiftError), deadlines.within(deadlines.at_most(_VECTORS_SECONDS, share=0.5)):
                held.stop.note_vectors(vectors := self._learner.vector_progress(session))
            snapshot = held.mirror.snapshot()
            stopping = held.stop.stopping(snapshot, count)
            if vectors:
                stopping.progress.embedding.CopyFrom(vectors)
            if not stopping.progress.stale and (sources := held.sources.at(snapshot.head, snapshot.duplicate_of)):
                stopping.progress.score_sources.extend(outside.described(sources, *_training_labels(snapshot)))
            return stopping

    def records_to_read(self, session: str, rule: str) -> ToRead:
        rule_named(rule)
        with self._sessions.using(session) as held:
            return held.stop.records_to_read(held.mirror.snapshot(), rule)

    def prove_stop(self, session: str, rule: str) -> StopProof:
        rule_named(rule)
        with self._sessions.using(session) as held:
            return write_proof(held.stop.safe_outcome(held.mirror.snapshot(), rule), rule)

    def score_exclusions(self, session: str) -> Scored:
        with self._sessions.using(session) as held:
            return held.replayer.using_model(second_look)

    def replay_order(self, session: str) -> NDArray[np.intp]:
        """For calibration, in this process only."""
        with self._sessions.using(session) as held:
            return held.replayer.using_model(unstopped_order)

    def forget(self, session: str) -> None:
        self._sessions.drop(session)


def _training_labels(snapshot: SessionSnapshot) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    positions = np.flatnonzero(LABELLED.holds(labels := snapshot.training_labels))
    return positions, labels[positions] == State.INCLUDED.value
