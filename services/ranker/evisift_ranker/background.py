"""A value that follows a session's head, recomputed in the background."""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from functools import partial
from typing import Generic, NamedTuple, TypeVar
from weakref import WeakMethod

from evisift.internal.runtime import telemetry
from evisift.internal.session.ports.sessions import SessionHead

Value = TypeVar("Value")


class Result(NamedTuple, Generic[Value]):
    head: SessionHead
    value: Value


class BackgroundValue(Generic[Value]):
    """Runs `compute` when `inputs` change: one run at a time, which outlives the call that asked for it.

    `compute` is a method of this value's owner. It is held weakly, or the two would wait for the garbage collector.
    """

    def __init__(self, inputs: Callable[[SessionHead], Hashable], compute: Callable[[SessionHead], Value]) -> None:
        self._inputs = inputs
        self._compute = WeakMethod(compute)
        self._lock = threading.Lock()
        self._running: Future[None] | None = None
        self._started = 0.0
        self.latest: Result[Value] | None = None

    def reflects(self, head: SessionHead) -> bool:
        latest = self.latest
        return latest is not None and (
            latest.head.version >= head.version or self._inputs(latest.head) == self._inputs(head)
        )

    def start(self, head: SessionHead) -> Future[None] | None:
        """The run to wait for, or None if the value is up to date."""
        with self._lock:
            if self.reflects(head):
                return None
            if self._running is None or self._running.done():
                self._running, self._started = Future(), time.monotonic()
                telemetry.in_background("derive", partial(self._run, self._compute(), head, self._running))
            return self._running

    def get(self, head: SessionHead, seconds: float | None) -> Result[Value] | None:
        """The value for this head or, if that takes longer than `seconds`, the last one. Raises what a run raised."""
        deadline = None if seconds is None else time.monotonic() + seconds
        while run := self.start(head):
            if not wait([run], None if deadline is None else deadline - time.monotonic()).done:
                break
            run.result()
        return self.latest

    def get_unless_overdue(self, head: SessionHead, seconds: float | None) -> Result[Value] | None:
        """As `get`, but counting from when the run began, so that a long run holds up only the first callers."""
        self.start(head)
        return self.get(head, None if seconds is None else self._started + seconds - time.monotonic())

    def _run(self, compute: Callable[[SessionHead], Value] | None, head: SessionHead, run: Future[None]) -> None:
        try:
            assert compute
            self.latest = Result(head, compute(head))
        except BaseException as error:
            run.set_exception(error)
        else:
            run.set_result(None)
