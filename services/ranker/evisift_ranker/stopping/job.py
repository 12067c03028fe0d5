"""The one background job that works out a session's stop.

It replays the present version a step at a time, for only as long as some request needs more. When the session changes
it starts over, which is cheap: the replay remembers every step that the change left alone.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple

from evisift.internal.runtime import telemetry
from evisift_ranker.stopping.outcome import Outcome
from evisift_ranker.stopping.replayer import Prepared, Replayer


class _Request(NamedTuple):
    version: int
    is_enough: Callable[[Outcome], bool]
    answer: Future[Outcome]

    def is_met_by(self, outcome: Outcome) -> bool:
        return outcome.head.version >= self.version and (outcome.is_whole or self.is_enough(outcome))


class StopJob:
    def __init__(self, replayer: Replayer) -> None:
        self._replayer = replayer
        self._lock = threading.Lock()
        # The job runs for as long as there is one.
        self._requests: list[_Request] = []
        self.latest: Outcome | None = None
        # The last that showed whether a stop is near, and the last that was whole.
        self.last_checked: Outcome | None = None
        self.last_whole: Outcome | None = None

    def request(self, version: int, is_enough: Callable[[Outcome], bool]) -> Future[Outcome]:
        """The first outcome of this version or a later one that is enough. The work goes on if nobody waits."""
        request = _Request(version, is_enough, Future())
        with self._lock:
            if self.latest and request.is_met_by(self.latest):
                request.answer.set_result(self.latest)
            else:
                self._requests.append(request)
                if len(self._requests) == 1:
                    telemetry.in_background("stop", self._run)
        return request.answer

    def _run(self) -> None:
        try:
            while self._replayer.using_model(self._replay_one_version):
                pass
        except Exception as error:
            with self._lock:
                while self._requests:
                    self._requests.pop().answer.set_exception(error)

    def _replay_one_version(self, prepared: Prepared) -> bool:
        """Returns whether requests are left."""
        for fits, outcome in enumerate(prepared.outcomes()):
            if not self._publish(outcome):
                return False
            # At least one fit for each version, so that a stream of votes cannot keep the job from getting anywhere.
            if fits and self._replayer.mirror.snapshot().head.version > prepared.snapshot.head.version:
                break
        return True

    def _publish(self, outcome: Outcome) -> bool:
        with self._lock:
            self.latest = outcome
            self.last_checked = outcome if outcome.shows_nearness else self.last_checked
            self.last_whole = outcome if outcome.is_whole else self.last_whole
            for request in self._requests:
                if request.is_met_by(outcome):
                    request.answer.set_result(outcome)
            self._requests = [request for request in self._requests if not request.answer.done()]
            return bool(self._requests)
