"""Keeps the countdowns of all sessions from taking the cores that votes need."""

import math
import time
from collections.abc import Iterable, Iterator

from evisift_ranker.stopping.standings import Positions, Standings

# While records are being served, all countdowns together work for this share of the time.
_SHARE = 1 / 3
_SERVING_SECONDS = 1.0
# A step that the replay remembered is not worth a rest.
_SHORTEST_STEP_SECONDS = 0.002


class Pacing:
    def __init__(self) -> None:
        self._served_at = -math.inf
        self._walks: set[object] = set()

    def note_serving(self) -> None:
        self._served_at = time.monotonic()

    def to_the_stop(self, batches: Iterable[Positions], standings: Standings) -> Iterator[Positions]:
        """The reach of a countdown, which rests after each step."""
        self._walks.add(walk := object())
        try:
            started = time.monotonic()
            for batch in batches:
                now = time.monotonic()
                if now - started > _SHORTEST_STEP_SECONDS and now - self._served_at < _SERVING_SECONDS:
                    time.sleep((now - started) * (len(self._walks) / _SHARE - 1))
                yield batch
                started = time.monotonic()
        finally:
            self._walks.remove(walk)
