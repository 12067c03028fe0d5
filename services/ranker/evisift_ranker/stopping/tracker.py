"""A session's stop, worked out in the background, and the answers that can be given of it in time."""

import time
from collections.abc import Callable
from contextlib import suppress
from operator import attrgetter

import numpy as np

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import DeadlineError, EvisiftError, PreconditionError
from evisift.internal.session.ports.learner import VECTORS_COMING, VectorProgress
from evisift.internal.session.ports.ranker import Stopping, ToRead, Verdict
from evisift.internal.session.ports.sessions import SessionHead
from evisift_ranker.background import BackgroundValue, Result
from evisift_ranker.stopping import reaches
from evisift_ranker.stopping.estimate import relevant_left
from evisift_ranker.stopping.outcome import Outcome
from evisift_ranker.stopping.pacing import Pacing
from evisift_ranker.stopping.replayer import Replayer
from evisift_ranker.stopping.standings import Positions
from evisift_ranker.stopping.statements import advice, statement

# Of the time left, what may go on waiting. The rest is for answering.
_WAITING_SHARE = 0.9
# How long a verdict is held back for its countdown, or for vectors, which after a small edit come in a moment.
_LINGER_SECONDS = 1.5
_VECTOR_POLL_SECONDS = 0.1
# After a countdown that took this long, polls start no other for twice its time, up to the longest rest.
# They would otherwise keep a core busy beside the votes for as long as includes come in.
_SLOW_SECONDS, _LONGEST_REST_SECONDS = 0.75, 3.0
# While no stop was near at the last look, serving waits only this share of its patience for the next.
_FAR_PATIENCE = 0.1
# And it looks again only once this share more has been seen, since each look may cost several fits.
_FAR_STRIDE = 0.05
_VERSION = attrgetter("version")
_Wait = Callable[[SessionHead, float | None], Result[Outcome] | None]


class StopTracker:
    """A call that has no deadline waits for everything."""

    def __init__(self, replayer: Replayer, pacing: Pacing) -> None:
        self.replayer, self._pacing = replayer, pacing
        # Until when calls wait for vectors that are on their way; 0 while none are.
        self._vectors_due = 0.0
        self._rest_until = 0.0
        self._is_near = False
        self._forget_outcomes()

    def note_vectors(self, vectors: VectorProgress | None) -> None:
        """An encoder that has been mended changes the replay, and not the session's version."""
        if self.replayer.without_vectors and vectors and vectors.in_use:
            self.replayer.without_vectors = False
            self._forget_outcomes()

    def stopping(self, head: SessionHead, count: bool) -> Stopping:
        outcome, whole = self._counted(head) if count else (self._start(head), False)
        verdicts = {rule: self._verdict(outcome, rule, whole) for rule in outcome.orders}
        # An order that was cut short says little of what is left, so the last countdown's estimate stands in.
        last, is_safe = self._wholes.latest, any(verdict.safe_to_stop for verdict in verdicts.values())
        estimate = relevant_left(last.value if last and not whole and not is_safe else outcome)
        return Stopping(
            outcome.head.version, outcome.standings.counts, verdicts, estimate, not whole, advice=advice(outcome)
        )

    def records_to_read(self, head: SessionHead, rule: str) -> ToRead:
        outcome = self._start(head)
        whole = outcome.is_safe(rule)
        if not whole:
            outcome, whole = self._completed(outcome, self._wholes.get, deadlines.share_left(_WAITING_SHARE))
        return ToRead(self._to_read(outcome, rule, whole).astype(np.int32), stale=not whole)

    def safe_outcome(self, head: SessionHead, rule: str) -> Outcome:
        outcome, whole = self._counted(head)
        if not outcome.is_safe(rule):
            raise PreconditionError(self._verdict(outcome, rule, whole).statement, reason="NOT_SAFE_TO_STOP")
        return outcome

    def is_worth_a_look(self, seen: int) -> bool:
        """Whether serving should ask for gaps, now that so many records have been seen."""
        last = self._read_parts.latest
        if self._is_near or last is None:
            return True
        before = last.value.standings.read_count
        return abs(seen - before) >= int(_FAR_STRIDE * before) or last.value.is_near

    def prepare(self, head: SessionHead) -> None:
        self._read_parts.start(head)

    def gaps_to_serve(self, head: SessionHead, patience: float | None) -> Positions:
        """Once a stop is near, the gaps of the nearest and then of the others. A slow replay holds up no record."""
        with suppress(EvisiftError):
            is_far = self._read_parts.latest and not self._is_near
            start = self._read_parts.get_unless_overdue(head, patience and patience * (_FAR_PATIENCE if is_far else 1))
            self._is_near = bool(start and start.value.is_near)
            if self._is_near and (whole := self._wholes.get_unless_overdue(head, patience)):
                gaps = np.concatenate(sorted(map(whole.value.to_read, whole.value.orders), key=len))
                return _distinct(gaps)
        return np.zeros(0, np.intp)

    def _forget_outcomes(self) -> None:
        # Apart, so that no verdict queues behind a countdown.
        self._starts = BackgroundValue(_VERSION, self._to_first_unseen)
        self._read_parts = BackgroundValue(_VERSION, self._as_far_as_read)
        self._wholes = BackgroundValue(_VERSION, self._count_down)

    def _to_first_unseen(self, head: SessionHead) -> Outcome:
        return self.replayer.outcome(head.version, reaches.to_first_unseen)

    def _as_far_as_read(self, head: SessionHead) -> Outcome:
        return self.replayer.outcome(head.version, reaches.as_far_as_read)

    def _start(self, head: SessionHead) -> Outcome:
        """At this head or a later one, with orders that may be cut short."""
        if finished := self.replayer.without_replay():
            return finished
        while True:
            try:
                result = self._starts.get(head, deadlines.share_left(_WAITING_SHARE))
            except PreconditionError as error:
                self._vectors_due = self._vectors_due or time.monotonic() + _LINGER_SECONDS
                if error.reason != VECTORS_COMING or time.monotonic() > self._vectors_due:
                    raise
                time.sleep(_VECTOR_POLL_SECONDS)
                continue
            if not result or result.value.head.version < head.version:
                raise DeadlineError("The screening is still being replayed. Ask again shortly.")
            self._vectors_due = 0.0
            return result.value

    def _counted(self, head: SessionHead) -> tuple[Outcome, bool]:
        """The outcome, and whether its countdown came in time."""
        until = time.monotonic() + deadlines.at_most(_LINGER_SECONDS, _WAITING_SHARE)
        outcome = self._start(head)
        patience = None if deadlines.remaining() is None else until - time.monotonic()
        return self._completed(outcome, self._polled_whole, patience)

    def _polled_whole(self, head: SessionHead, patience: float | None) -> Result[Outcome] | None:
        if patience is not None and time.monotonic() < self._rest_until:
            return self._wholes.latest
        return self._wholes.get_unless_overdue(head, patience)

    def _count_down(self, head: SessionHead) -> Outcome:
        started = time.monotonic()
        outcome = self.replayer.outcome(head.version, self._pacing.to_the_stop)
        if (seconds := time.monotonic() - started) > _SLOW_SECONDS:
            self._rest_until = time.monotonic() + min(2 * seconds, _LONGEST_REST_SECONDS)
        return outcome

    def _completed(self, start: Outcome, wait: _Wait, patience: float | None) -> tuple[Outcome, bool]:
        if not any(start.standings.unseen[order].any() for order in start.orders.values()):
            return start, True
        try:
            result = wait(start.head, patience)
        except EvisiftError:
            if patience is None:
                raise
            # The verdict stands without its countdown.
            return start, False
        return (result.value, True) if result and result.value.head.version >= start.head.version else (start, False)

    def _verdict(self, outcome: Outcome, rule: str, whole: bool) -> Verdict:
        p_value = outcome.p_value(rule)
        words = statement(outcome, rule, p_value, counting=not whole)
        return Verdict(outcome.is_safe(rule), p_value, words, len(self._to_read(outcome, rule, whole)))

    def _to_read(self, outcome: Outcome, rule: str, whole: bool) -> Positions:
        """For orders that were cut short, the last countdown makes up the rest, or else every record that is left."""
        known, unlabelled = outcome.to_read(rule), outcome.standings.unlabelled
        if whole or outcome.is_safe(rule):
            return known
        last = self._wholes.latest
        likely = last.value.to_read(rule) if last else np.flatnonzero(unlabelled)
        likely = likely[likely < len(unlabelled)]
        return _distinct(np.concatenate([known, likely[unlabelled[likely]]]))


def _distinct(positions: Positions) -> Positions:
    return positions[np.sort(np.unique(positions, return_index=True)[1])]
