"""Reviewers who vote and ask for the next record, and what they had to wait."""

import random
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import grpc

from evisift.internal.client.retries import api_error
from evisift.v1 import screening_pb2 as api
from evisift.v1.screening_pb2_grpc import ScreeningServiceStub
from evisift_cli.loadtest.sessions import LoadedSession
from evisift_cli.target import Target

BEHIND_SCHEDULE = "BEHIND_SCHEDULE"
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
    """Reviewers' threads only ever append."""

    acknowledged: list[Timing] = field(default_factory=list)
    fresh: list[Timing] = field(default_factory=list)
    fit: list[Timing] = field(default_factory=list)
    rank: list[Timing] = field(default_factory=list)
    # For each answer that followed a vote, whether it was stale.
    stale: list[bool] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    out_of_records: list[str] = field(default_factory=list)
    seconds: float = 0.0
    own_cpu_seconds: float = 0.0


class _Run:
    """What the reviewers share."""

    def __init__(self, target: Target, channel: grpc.Channel, load: Load) -> None:
        self.stub = ScreeningServiceStub(channel)
        self.load = load
        self.stopping = threading.Event()
        # Votes that are due before this are still sent after it, however late.
        self.end = load.duration_seconds
        self.seen = Observations()
        self.started = time.perf_counter()
        self._metadata = target.metadata

    def now(self) -> float:
        return time.perf_counter() - self.started

    def call(self, method: Callable[..., Any], request: Any) -> Any:
        """The answer, or None after a failure, which is noted and never tried again."""
        try:
            return method(request, timeout=self.load.timeout_seconds, metadata=self._metadata)
        except grpc.RpcError as failure:
            error, name = api_error(failure), type(request).__name__.removesuffix("Request")
            self.seen.failures.append(Failure(self.now(), f"{name} {error.code.name}", error.args[0]))
            self.stopping.wait(_PAUSE_AFTER_ERROR_SECONDS)
            return None


class _Reviewer:
    def __init__(self, run: _Run, session: LoadedSession, number: int) -> None:
        self._run, self._seen, self._session = run, run.seen, session
        self._name = f"loadtest-{number + 1}"
        self._random = random.Random(f"{run.load.seed} {number}")
        self._record_id: str | None = None
        self._out_of_records = False
        # When each vote was due that no ranking has yet been seen to reflect.
        self._unreflected: list[float] = []

    def take_record(self) -> api.NextRecordsResponse | None:
        request = api.NextRecordsRequest(session=self._session.name, reviewer=self._name, count=1)
        answer: api.NextRecordsResponse | None = self._run.call(self._run.stub.NextRecords, request)
        if answer is not None and answer.candidates:
            self._record_id = answer.candidates[0].record.record_id
        elif answer is not None:
            self._out_of_records = True
            self._seen.out_of_records.append(self._name)
        return answer

    def screen(self) -> None:
        for due in self._schedule():
            if self._run.now() - due > self._run.load.timeout_seconds:
                message = "A vote was never sent, because its reviewer had fallen more than --timeout behind."
                self._seen.failures.append(Failure(due, BEHIND_SCHEDULE, message))
                continue
            if self._record_id is None:
                self.take_record()
            if self._record_id is not None:
                self._vote(self._record_id, due)

    def stop_waiting(self) -> None:
        """Time the votes that were waiting for a fresh ranking: it has come, or the test is over."""
        now = self._run.now()
        self._seen.fresh.extend([Timing(due, now - due) for due in self._unreflected])
        self._unreflected.clear()

    def _schedule(self) -> Iterator[float]:
        """Sleeps until each vote is due, and yields the time from which its latency counts."""
        run, load = self._run, self._run.load
        due = self._random.uniform(0, min(load.think_seconds, load.duration_seconds))
        while due < run.end and not self._out_of_records:
            if run.stopping.wait(max(0, due - run.now())) or due >= run.end:
                return
            yield due if load.open_loop else run.now()
            # Think times vary, or reviewers who collided once would collide for ever.
            due = (due if load.open_loop else run.now()) + load.think_seconds * self._random.uniform(0.5, 1.5)

    def _vote(self, record_id: str, due: float) -> None:
        vote = self._session.vote_on(record_id)
        request = api.SubmitVotesRequest(
            session=self._session.name, reviewer=self._name, votes=[vote], request_id=uuid.uuid4().hex
        )
        if (stored := self._run.call(self._run.stub.SubmitVotes, request)) is None:
            return
        self._seen.acknowledged.append(Timing(due, self._run.now() - due))
        self._session.acknowledged.append((self._name, record_id, vote.decision))
        self._unreflected.append(due)
        self._record_id = None
        if (answer := self.take_record()) is None:
            return
        stale = answer.stale or answer.ranking_version < stored.version
        self._seen.stale.append(stale)
        if not stale:
            self.stop_waiting()
            self._seen.fit.append(Timing(due, answer.times.fit_seconds))
            self._seen.rank.append(Timing(due, answer.times.rank_seconds))


def drive(
    target: Target, sessions: Sequence[LoadedSession], load: Load, during: Callable[[], object] | None = None
) -> Observations:
    """Deal the reviewers to the sessions, and let them screen for the duration or until `during` returns."""
    with target.channel() as channel, ThreadPoolExecutor(load.reviewers) as threads:
        run = _Run(target, channel, load)
        reviewers = [_Reviewer(run, sessions[number % len(sessions)], number) for number in range(load.reviewers)]
        try:
            # One after another, because all at once would be a burst that the test did not ask for.
            for reviewer in reviewers:
                if reviewer.take_record() is None:
                    break
            run.started, cpu_started = time.perf_counter(), time.process_time()
            screening = threads.map(_Reviewer.screen, reviewers)
            if during:
                during()
                run.end = min(run.end, run.now())
            list(screening)
        finally:
            run.stopping.set()
        for reviewer in reviewers:
            reviewer.stop_waiting()
        run.seen.seconds, run.seen.own_cpu_seconds = run.now(), time.process_time() - cpu_started
    return run.seen
