"""The timed calls: their schedule, their latencies and their failures."""

import random
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import grpc

from evisift.internal.client.retries import api_error
from evisift.v1.screening_pb2_grpc import ScreeningServiceStub
from evisift_cli.target import Target

# Without think time, a reviewer would otherwise spin on a gateway that is down.
_PAUSE_AFTER_ERROR_SECONDS = 0.05


@dataclass(frozen=True, slots=True)
class Load:
    reviewers: int
    think_seconds: float
    duration_seconds: float
    open_loop: bool = False
    timeout_seconds: float = 30
    seed: int = 0
    # The mean time between two added records, and between two polls of progress, in each session. 0 means never.
    add_seconds: float = 0
    poll_seconds: float = 0


class Timing(NamedTuple):
    # When the vote was due, in seconds from the start.
    at: float
    seconds: float


class Failure(NamedTuple):
    at: float
    kind: str
    message: str


@dataclass(slots=True)
class Observations:
    """Shared by all threads without a lock, since they only append."""

    acknowledged: list[Timing] = field(default_factory=list)
    fresh: list[Timing] = field(default_factory=list)
    fit: list[Timing] = field(default_factory=list)
    rank: list[Timing] = field(default_factory=list)
    # For each answer that followed a vote, whether it was stale.
    stale: list[bool] = field(default_factory=list)
    added: list[Timing] = field(default_factory=list)
    polled: list[Timing] = field(default_factory=list)
    stale_progress: list[bool] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    out_of_records: list[str] = field(default_factory=list)
    seconds: float = 0.0
    own_cpu_seconds: float = 0.0


class Caller:
    """The clock, the channel and the observations that all threads share."""

    def __init__(self, target: Target, channel: grpc.Channel, load: Load) -> None:
        self.stub = ScreeningServiceStub(channel)
        self.load = load
        self.stopping = threading.Event()
        # A vote that is due before the end is still sent, however late.
        self.end = load.duration_seconds
        self.seen = Observations()
        self.started = time.perf_counter()
        self._metadata = target.metadata

    def now(self) -> float:
        return time.perf_counter() - self.started

    def schedule(self, mean_seconds: float, chance: random.Random, *, open_loop: bool = False) -> Iterator[float]:
        """Sleeps until each call is due, and yields the time from which its latency counts."""
        due = chance.uniform(0, min(mean_seconds, self.load.duration_seconds))
        while due < self.end:
            if self.stopping.wait(max(0, due - self.now())) or due >= self.end:
                return
            yield due if open_loop else self.now()
            # Pauses vary, or callers who collided once would collide for ever.
            due = (due if open_loop else self.now()) + mean_seconds * chance.uniform(0.5, 1.5)

    def call(self, method: Callable[..., Any], request: Any) -> Any:
        """The answer, or None after a failure, which is noted and never tried again."""
        try:
            return method(request, timeout=self.load.timeout_seconds, metadata=self._metadata)
        except grpc.RpcError as failure:
            error, name = api_error(failure), type(request).__name__.removesuffix("Request")
            self.seen.failures.append(Failure(self.now(), f"{name} {error.code.name}", error.args[0]))
            self.stopping.wait(_PAUSE_AFTER_ERROR_SECONDS)
            return None
