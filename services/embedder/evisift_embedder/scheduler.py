"""Shares the workers fairly between calls, computes each text once, and drops what nobody waits for."""

import os
import sys
import threading
import time
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import DeadlineError, ExhaustedError
from evisift.internal.session.ports.embedder import Text
from evisift_embedder import metrics

Compute = Callable[[Sequence[Text]], NDArray[np.float32]]


@dataclass(eq=False, slots=True)
class _Call:
    space: Hashable
    compute: Compute
    texts_per_turn: int
    # The texts that have no vector yet, as an ordered set.
    wanted: dict[Text, None]
    seconds_used: float = 0.0
    vectors: dict[Text, NDArray[np.float32]] = field(default_factory=dict)
    error: Exception | None = None

    def receive(self, outcomes: dict[Text, Any]) -> None:
        for text in self.wanted.keys() & outcomes.keys():
            if isinstance(outcome := outcomes[text], Exception):
                self.error = outcome
            self.vectors[text] = outcome
            del self.wanted[text]
            metrics.BACKLOG.dec()


class Scheduler:
    def __init__(self, workers: int, max_queued: int, niceness: int = 0) -> None:
        # Only Linux gives a thread a priority of its own.
        self._workers = ThreadPoolExecutor(workers, "embedding", os.nice, (niceness if sys.platform == "linux" else 0,))
        self._max_queued = max_queued
        self._changed = threading.Condition()
        self._calls: list[_Call] = []
        self._running: set[tuple[Hashable, Text]] = set()

    def run(
        self, space: Hashable, compute: Compute, texts: Sequence[Text], texts_per_turn: int
    ) -> list[NDArray[np.float32]]:
        """Blocks until every text has its vector, or the deadline passes. Calls with one `space` share results."""
        # Sorted, so that the texts of a turn need little padding.
        call = _Call(space, compute, texts_per_turn, dict.fromkeys(sorted(texts, key=lambda text: sum(map(len, text)))))
        with self._changed:
            queued = sum(len(other.wanted) for other in self._calls)
            if queued and queued + len(call.wanted) > self._max_queued:
                raise ExhaustedError(f"The embedder has {queued:,} texts waiting. Try again shortly.")
            # A newcomer starts level with the others, so it neither starves them nor waits for them.
            call.seconds_used = min((other.seconds_used for other in self._calls), default=0.0)
            for _ in range(0, len(call.wanted), texts_per_turn):
                self._workers.submit(self._take_turn)
            self._calls.append(call)
            metrics.BACKLOG.inc(len(call.wanted))
            try:
                self._changed.wait_for(lambda: call.error or not call.wanted, deadlines.remaining())
            finally:
                self._calls.remove(call)
                metrics.BACKLOG.dec(len(call.wanted))
        if call.error:
            raise call.error
        if call.wanted:
            raise DeadlineError(f"{len(call.wanted)} texts were not embedded in time. Those that were are kept.")
        return [call.vectors[text] for text in texts]

    def _take_turn(self) -> None:
        """Serves the call that has had the least time, so that a slow encoder gains no larger share."""
        with self._changed:
            for call in sorted(self._calls, key=lambda call: call.seconds_used):
                waiting = (text for text in call.wanted if (call.space, text) not in self._running)
                if not call.error and (texts := list(islice(waiting, call.texts_per_turn))):
                    break
            else:
                return
            self._running.update((call.space, text) for text in texts)
        started = time.monotonic()
        try:
            outcomes = dict(zip(texts, call.compute(texts), strict=True))
        except Exception as error:
            outcomes = dict.fromkeys(texts, error)
        metrics.BUSY_SECONDS.inc(seconds := time.monotonic() - started)
        with self._changed:
            call.seconds_used += seconds
            self._running.difference_update((call.space, text) for text in texts)
            for other in self._calls:
                if other.space == call.space:
                    other.receive(outcomes)
            self._changed.notify_all()
