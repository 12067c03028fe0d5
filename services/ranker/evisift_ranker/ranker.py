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
from evisift_ranker.session import RankedSessions
from evisift_ranker.settings import RankerSettings
from evisift_ranker.stopping.calibration import PastReviews, builtin_past_reviews
from evisift_ranker.stopping.proof import faults, write_proof
from evisift_ranker.stopping.replayer import Prepared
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
            # Another sampler keeps its own order, and needs the replay only for second readings.
            by_relevance = learned.priority is None
            needs_replay = gaps_first and (by_relevance or snapshot.in_doubt.any())
            needed = held.stop.gaps_to_serve(snapshot) if needs_replay else None
            sources = held.sources.at(head, snapshot.duplicate_of)
        started = time.perf_counter()
        scores, model = learned.relevance.scores[: head.record_count], learned.model
        if sources:
            scores = outside.fused(learned.relevance, sources, *_training_labels(snapshot))
            model += " and outside scores" if " with " in model else " with outside scores"
        keys = learned.priority[: len(scores)] if listing.is_for_serving and learned.priority is not None else scores
        chosen = order.listed(snapshot.state, listing, skip)
        gaps, again = needed or (NO_POSITIONS, NO_POSITIONS)
        positions, gap_count = order.led_by(gaps if by_relevance else NO_POSITIONS, keys, chosen, count)
        if gaps_first and not needed and State.UNSEEN.value not in snapshot.state:
            # The replay is late, and an empty answer would read as "nothing is left".
            again = order.best_first(scores, snapshot.in_doubt, count).astype(np.intp)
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
            to_read_again=again[:count].tolist(),
        )

    def stopping(self, session: str, count: bool = True) -> Stopping:
        with self._sessions.using(session) as held:
            vectors = None
            with suppress(EvisiftError), deadlines.within(deadlines.at_most(_VECTORS_SECONDS, share=0.5)):
                held.stop.note_vectors(vectors := self._learner.vector_progress(session))
            snapshot = held.mirror.snapshot()
            stopping = held.stop.stopping(snapshot, count)
            stopping.progress.unfinished_import_count = snapshot.head.unfinished_import_count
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

    def check_stop(self, proof: StopProof) -> list[str]:
        return [*faults(proof)]

    def score_exclusions(self, session: str) -> Scored:
        with self._sessions.using(session) as held:
            return held.replayer.using_model(_scored_exclusions)

    def prepared(self, session: str) -> Prepared:
        """The session's replay, for calibration in this process."""
        with self._sessions.using(session) as held:
            return held.replayer.using_model(lambda prepared: prepared)

    def forget(self, session: str) -> None:
        self._sessions.drop(session)


def _scored_exclusions(prepared: Prepared) -> Scored:
    statuses = prepared.statuses
    labelled = np.flatnonzero(LABELLED.holds(statuses.state))
    scores = prepared.replay.score(labelled, statuses.relevant[labelled]) if len(labelled) else np.zeros(0, np.float32)
    positions = order.best_first(scores, statuses.state == State.EXCLUDED.value, None)
    return Scored(positions, scores[positions])


def _training_labels(snapshot: SessionSnapshot) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    positions = np.flatnonzero(LABELLED.holds(labels := snapshot.training_labels))
    return positions, labels[positions] == State.INCLUDED.value
