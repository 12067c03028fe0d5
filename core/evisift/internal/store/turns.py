"""Taking turns at SQLite's one write lock. Its own wait polls with long sleeps, and knows no priority."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import ExhaustedError

# A vote is followed at once by its next lease, so a bulk write waits for a lull this long.
_LULL_SECONDS = 0.03
# Or for this long in all, so that steady voting cannot starve an upload.
_COURTESY_SECONDS = 0.25


class WriteTurns:
    def __init__(self, longest_wait: float) -> None:
        self._longest_wait = longest_wait
        self._lock = threading.Lock()
        self._last_short_write = 0.0

    @contextmanager
    def take(self, bulk: bool) -> Iterator[None]:
        if bulk:
            self._await_lull()
        else:
            self._last_short_write = time.monotonic()
        if not self._lock.acquire(timeout=deadlines.at_most(self._longest_wait)):
            raise ExhaustedError("The store has more writes than it can take. Try again shortly.")
        try:
            yield
        finally:
            if not bulk:
                self._last_short_write = time.monotonic()
            self._lock.release()

    def _await_lull(self) -> None:
        give_up = time.monotonic() + _COURTESY_SECONDS
        while (wait := min(self._last_short_write + _LULL_SECONDS, give_up) - time.monotonic()) > 0:
            time.sleep(wait)
