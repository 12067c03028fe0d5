"""Keeps the countdowns of all sessions from taking the cores that votes need."""

import time
from collections import deque
from collections.abc import Iterable, Iterator

from evisift_ranker.stopping.standings import Positions, Standings

# For each ranking served lately, up to the most that count, all countdowns together rest this many times their work.
_REST_PER_RANKING, _MOST_RANKINGS, _LATELY_SECONDS = 2, 10, 1.0
# A step that the replay remembered is not worth a rest.
_SHORTEST_STEP_SECONDS = 0.002
_NAP_SECONDS = 0.02


class Pacing:
    def __init__(self) -> None:
        self._served_at: deque[float] = deque(maxlen=_MOST_RANKINGS)
        self._walks: set[object] = set()

    def note_serving(self) -> None:
        self._served_at.append(time.monotonic())

    def to_the_stop(self, batches: Iterable[Positions], standings: Standings) -> Iterator[Positions]:
        """The reach of a countdown, which rests after each step."""
        self._walks.add(walk := object())
        try:
            started = time.monotonic()
            for batch in batches:
                ended = time.monotonic()
                # In naps, so that a rest ends with the rush that called for it.
                while time.monotonic() - ended < self._rest_after(ended - started):
                    time.sleep(_NAP_SECONDS)
                yield batch
                started = time.monotonic()
        finally:
            self._walks.remove(walk)

    def _rest_after(self, step_seconds: float) -> float:
        since = time.monotonic() - _LATELY_SECONDS
        rankings = sum(served > since for served in self._served_at.copy())
        if not rankings or step_seconds < _SHORTEST_STEP_SECONDS:
            return 0
        return step_seconds * (len(self._walks) * (1 + _REST_PER_RANKING * rankings) - 1)
