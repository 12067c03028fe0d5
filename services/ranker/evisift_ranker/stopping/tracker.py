"""The answers that can be given of a session's stop in time, and how long each waits for the stop's job."""

from collections.abc import Callable
from concurrent.futures import wait
from contextlib import suppress
from operator import attrgetter

import numpy as np

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import DeadlineError, EvisiftError, NotFoundError, PreconditionError
from evisift.internal.session.labels import LABELLED, POOLED, UNLABELLED, State
from evisift.internal.session.mirror import SessionSnapshot
from evisift.internal.session.ports.learner import VECTORS_COMING
from evisift.internal.session.ports.ranker import Stopping, ToRead
from evisift.internal.session.progress import counts_message, second_readings, unknown_stop
from evisift.v1.progress_pb2 import EmbeddingProgress, Progress, StoppingRule
from evisift_ranker.stopping.estimate import relevant_left
from evisift_ranker.stopping.job import StopJob
from evisift_ranker.stopping.outcome import Outcome
from evisift_ranker.stopping.replayer import Replayer
from evisift_ranker.stopping.statements import advice, refusal, statement
from evisift_ranker.stopping.statuses import Positions, RecordStatuses

# Of the time left, what may go on waiting. The rest is for answering.
_WAITING_SHARE = 0.8
_GAPS_SECONDS, _COUNT_SECONDS = 0.1, 1.5
# No stop is looked for before so many records, and such a share of them, have been seen.
_FEWEST_SEEN, _LEAST_SEEN_SHARE = 30, 0.05
# By what share the reading may outrun the last check before callers wait for the next: near a stop, and far from one.
_LEAD_WHEN_NEAR, _LEAD_WHEN_FAR = 0.01, 0.1


class StopTracker:
    def __init__(self, replayer: Replayer) -> None:
        self._replayer, self._job = replayer, StopJob(replayer)
        # What the lead is counted from until there has been a check.
        self._first_work = 0

    def note_vectors(self, vectors: EmbeddingProgress | None) -> None:
        """An encoder that has been mended changes the replay, and not the session's version."""
        if self._replayer.lacks_vectors and vectors and vectors.in_use:
            self._replayer.start_afresh()
            self._job = StopJob(self._replayer)

    def gaps_to_serve(self, snapshot: SessionSnapshot) -> tuple[Positions, Positions] | None:
        """The records to read, and those to read again. None unless a stop is near and they are of this version."""
        with suppress(EvisiftError):
            if (outcome := self._keep_up(snapshot)) and outcome.is_near:
                return outcome.to_serve()
        return None

    def stopping(self, snapshot: SessionSnapshot, count: bool) -> Stopping:
        try:
            outcome = self._counted(snapshot) if count else self._judged(snapshot)
        except EvisiftError as error:
            if isinstance(error, NotFoundError) or deadlines.remaining() is None:
                raise
            cause = str(error) if error.reason == VECTORS_COMING else ""
            unknown = unknown_stop(snapshot.head.version, RecordStatuses.of_pool(snapshot).counts, cause)
            unknown.progress.second_readings.CopyFrom(second_readings(snapshot.state, snapshot.read_again))
            return unknown
        verdicts = {rule: self._verdict(outcome, rule) for rule in outcome.drawn}
        # An order that was cut short says little of what is left, so the last countdown's estimate stands in.
        is_telling = outcome.is_whole or any(verdict.safe_to_stop for verdict in verdicts.values())
        progress = Progress(
            version=outcome.head.version,
            counts=counts_message(outcome.statuses.counts),
            relevant_left=relevant_left(outcome if is_telling else self._job.last_whole or outcome),
            counting=not outcome.is_whole,
            advice=advice(outcome),
            second_readings=second_readings(outcome.snapshot.state, outcome.snapshot.read_again),
        )
        return Stopping(progress, verdicts)

    def records_to_read(self, snapshot: SessionSnapshot, rule: str) -> ToRead:
        outcome = self._judged(snapshot)
        if not outcome.is_counted(rule):
            outcome = self._await(outcome.head.version, lambda each: each.is_counted(rule)) or self._judged(snapshot)
        unread, again = outcome.to_read(rule).astype(np.int32), outcome.to_read_again(rule).tolist()
        return ToRead(unread, stale=not outcome.is_counted(rule), to_read_again=again)

    def safe_outcome(self, snapshot: SessionSnapshot, rule: str) -> Outcome:
        outcome = self._judged(snapshot)
        if not outcome.is_safe(rule) and not (outcome := self._counted(snapshot)).is_safe(rule):
            raise PreconditionError(refusal(outcome, rule), reason="NOT_SAFE_TO_STOP")
        return outcome

    def _keep_up(self, snapshot: SessionSnapshot) -> Outcome | None:
        """Checks whether a stop is near: at every version once it is, and until then as the reading grows.

        A person never outruns the checks. A caller who does is made to wait, which costs time and no reading.
        """
        state, last = snapshot.state, self._job.last_checked
        unseen, pooled = np.count_nonzero(state == State.UNSEEN.value), np.count_nonzero(POOLED.holds(state))
        if not unseen:
            # Only second readings are left to serve, and no live ranking holds those.
            has_doubts = snapshot.in_doubt.any()
            return self._await(snapshot.head.version, attrgetter("shows_nearness")) if has_doubts else None
        if pooled - unseen < max(_FEWEST_SEEN, _LEAST_SEEN_SHARE * pooled):
            return None
        work = _work_done(snapshot)
        self._first_work = self._first_work or work
        lead = abs(1 - (_work_done(last.snapshot) if last else self._first_work) / work)
        if deadlines.remaining() is None or lead >= (_LEAD_WHEN_NEAR if self._is_near else _LEAD_WHEN_FAR):
            return self._await(snapshot.head.version, attrgetter("shows_nearness"))
        if last is None or self._is_near or lead >= _LEAD_WHEN_FAR / 2:
            return self._await(snapshot.head.version, attrgetter("shows_nearness"), _GAPS_SECONDS * self._is_near)
        return None

    @property
    def _is_near(self) -> bool:
        return bool((last := self._job.last_checked) and last.is_near)

    def _judged(self, snapshot: SessionSnapshot) -> Outcome:
        """At this version or a later one. Its orders may be cut short."""
        outcome = Outcome.without_replay(snapshot) or self._await(snapshot.head.version, attrgetter("shows_verdicts"))
        if outcome is None:
            raise DeadlineError("The screening is still being replayed. Ask again shortly.")
        return outcome

    def _counted(self, snapshot: SessionSnapshot) -> Outcome:
        """As `_judged`, and whole if that can be had in time."""
        outcome = self._judged(snapshot)
        version = outcome.head.version

        def is_pointless(later: Outcome) -> bool:
            # Far from a stop, counting gives way to the next vote, and resumes when it is next asked for.
            return later.head.version > version and later.shows_verdicts and not self._is_near

        # The verdict stands without its countdown.
        with suppress(EvisiftError):
            if not outcome.is_whole:
                outcome = self._keep_up(snapshot) or outcome
                outcome = self._await(version, is_pointless, _COUNT_SECONDS) or outcome
        return outcome

    def _await(self, version: int, is_enough: Callable[[Outcome], bool], seconds: float = np.inf) -> Outcome | None:
        """None if it takes longer than `seconds` or the deadline allow. A call without a deadline waits for it."""
        answer = self._job.request(version, is_enough)
        patience = None if deadlines.remaining() is None else deadlines.at_most(seconds, _WAITING_SHARE)
        return answer.result() if wait([answer], patience).done else None

    def _verdict(self, outcome: Outcome, rule: str) -> StoppingRule:
        p_value, to_read, again = outcome.p_value(rule), outcome.to_read(rule), outcome.to_read_again(rule)
        if not outcome.is_counted(rule):
            # The last countdown makes up the rest, or else every record that is left.
            unlabelled, last = np.flatnonzero(outcome.statuses.unlabelled), self._job.last_whole
            to_read = np.union1d(to_read, np.intersect1d(last.to_read(rule), unlabelled) if last else unlabelled)
            if last:
                again = np.union1d(
                    again, np.intersect1d(last.to_read_again(rule), np.flatnonzero(outcome.statuses.in_doubt))
                )
        return StoppingRule(
            safe_to_stop=outcome.is_safe(rule),
            p_value=p_value,
            statement=statement(outcome, rule, p_value),
            records_to_read=len(to_read),
            records_to_read_again=len(again),
        )


def _work_done(snapshot: SessionSnapshot) -> int:
    """A record counts once when it is first seen, again when it gets its label, and once for each reading."""
    state = snapshot.state
    seen = np.count_nonzero(UNLABELLED.holds(state) & (state != State.UNSEEN.value))
    return int(seen + 2 * np.count_nonzero(LABELLED.holds(state)) + snapshot.reading_count.sum()) or 1
