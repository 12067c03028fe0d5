"""Sharing the progress streams between tenants. Each stream holds a thread, and some must stay free for votes."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from evisift.internal.runtime.errors import ExhaustedError

# A tenant may hold this many for each place that is free. So one takes three quarters at most, and the next
# three quarters of the rest.
_HELD_PER_FREE = 3


class StreamPlaces:
    def __init__(self, count: int, is_sole_tenant: Callable[[], bool]) -> None:
        self._is_sole_tenant = is_sole_tenant
        self._count = count
        self._held: Counter[str] = Counter()
        self._lock = threading.Lock()

    @contextmanager
    def place(self, tenant: str) -> Iterator[None]:
        per_free = self._count if self._is_sole_tenant() else _HELD_PER_FREE
        with self._lock:
            if self._held[tenant] >= per_free * (self._count - self._held.total()):
                raise ExhaustedError(
                    f"This tenant has its share of the gateway's limit of {self._count} progress streams. "
                    "Use GetProgress."
                )
            self._held[tenant] += 1
        try:
            yield
        finally:
            with self._lock:
                self._held -= Counter([tenant])
