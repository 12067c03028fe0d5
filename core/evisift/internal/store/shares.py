"""Limits on how many connections one kind of work may use. A caller waits here before it takes a connection."""

import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import ExhaustedError


class Share:
    """At most `size` holders at once for each key."""

    def __init__(self, size: int, longest_wait: float, refusal: str) -> None:
        self._size = size
        self._longest_wait = longest_wait
        self._refusal = refusal
        self._lock = threading.Lock()
        self._places: WeakValueDictionary[Hashable, threading.Semaphore] = WeakValueDictionary()

    @contextmanager
    def take(self, key: Hashable = None) -> Iterator[None]:
        with self._lock:
            if (places := self._places.get(key)) is None:
                places = self._places[key] = threading.Semaphore(self._size)
        if not places.acquire(timeout=deadlines.at_most(self._longest_wait)):
            raise ExhaustedError(f"{self._refusal} Try again shortly.")
        try:
            yield
        finally:
            places.release()
