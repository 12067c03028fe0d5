"""The deadline of the call being served, which every call made for it inherits."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from evisift.internal.runtime.errors import DeadlineError

Item = TypeVar("Item")
_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)


def remaining() -> float | None:
    """Seconds left, or None where nobody set a deadline."""
    deadline = _deadline.get()
    return None if deadline is None else max(0.0, deadline - time.monotonic())


def at_most(seconds: float, share: float = 1.0) -> float:
    """`seconds`, or `share` of the time left if that is less. A share under 1 leaves time for a fallback."""
    left = remaining()
    return seconds if left is None else min(seconds, left * share)


def in_time(items: Iterable[Item]) -> Iterator[Item]:
    """For long work that is of no use once its caller has stopped waiting."""
    for item in items:
        if remaining() == 0:
            raise DeadlineError("The call's deadline passed before its answer was ready. Allow it more time.")
        yield item


@contextmanager
def within(seconds: float | None) -> Iterator[None]:
    """Shorten the deadline for the calls made inside."""
    token = _deadline.set(_deadline.get() if seconds is None else time.monotonic() + at_most(seconds))
    try:
        yield
    finally:
        _deadline.reset(token)
