"""Simulated reviewers, who vote, ask for the next record, and time both."""

import random
import time
import uuid
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from evisift.internal.client.sync_transport import open_channel
from evisift.v1 import screening_pb2 as api
from evisift_cli.loadtest.calls import Caller, Failure, Load, Observations, Timing
from evisift_cli.loadtest.mix import other_calls
from evisift_cli.loadtest.sessions import LoadedSession
from evisift_cli.target import Target


class _Reviewer:
    def __init__(self, caller: Caller, session: LoadedSession, name: str, number: int) -> None:
        self._caller, self._seen, self._session = caller, caller.seen, session
        self._name = name
        self._random = random.Random(f"{caller.load.seed} {number}")
        self._record_id: str | None = None
        self._out_of_records = False
        # The due times of the votes that are still waiting for a fresh ranking.
        self._awaiting_ranking: list[float] = []

    def take_record(self) -> api.NextRecordsResponse | None:
        request = api.NextRecordsRequest(session=self._session.name, reviewer=self._name, count=1)
        answer: api.NextRecordsResponse | None = self._caller.call(self._caller.stub.NextRecords, request)
        if answer is not None and answer.candidates:
            self._record_id = answer.candidates[0].record.record_id
        elif answer is not None:
            self._out_of_records = True
            self._seen.out_of_records.append(self._name)
        return answer

    def screen(self) -> None:
        load = self._caller.load
        if self._out_of_records:
            return
        for due in self._caller.schedule(load.think_seconds, self._random, open_loop=load.open_loop):
            if self._caller.now() - due > load.timeout_seconds:
                message = "A vote was never sent, because its reviewer had fallen more than --timeout behind."
                self._seen.failures.append(Failure(due, "BEHIND_SCHEDULE", message))
                continue
            if self._record_id is None:
                self.take_record()
            if self._record_id is not None:
                self._vote(self._record_id, due)
            if self._out_of_records:
                return

    def stop_waiting(self) -> None:
        """Time the votes that were waiting for a fresh ranking: it has come, or the test is over."""
        now = self._caller.now()
        self._seen.fresh.extend([Timing(due, now - due) for due in self._awaiting_ranking])
        self._awaiting_ranking.clear()

    def _vote(self, record_id: str, due: float) -> None:
        vote = self._session.vote_on(record_id)
        request = api.SubmitVotesRequest(
            session=self._session.name, reviewer=self._name, votes=[vote], request_id=uuid.uuid4().hex
        )
        if (stored := self._caller.call(self._caller.stub.SubmitVotes, request)) is None:
            return
        self._seen.acknowledged.append(Timing(due, self._caller.now() - due))
        self._session.acknowledged.append((self._name, record_id, vote.decision))
        self._awaiting_ranking.append(due)
        self._record_id = None
        if (answer := self.take_record()) is None:
            return
        stale = answer.stale or answer.ranking_version < stored.version
        self._seen.stale.append(stale)
        if not stale:
            self.stop_waiting()
        # A vote that settles no label may need no new ranking.
        if not stale and answer.HasField("times"):
            self._seen.fit.append(Timing(due, answer.times.fit_seconds))
            self._seen.rank.append(Timing(due, answer.times.rank_seconds))


def assign_reviewers(sessions: Sequence[LoadedSession], reviewers: int) -> list[tuple[LoadedSession, str]]:
    """Each reviewer's session and name."""
    return [(sessions[number % len(sessions)], f"loadtest-{number + 1}") for number in range(reviewers)]


def drive(
    target: Target, sessions: Sequence[LoadedSession], load: Load, during: Callable[[], object] | None = None
) -> Observations:
    """Let the reviewers screen for the duration or until `during` returns."""
    others = other_calls(sessions, load)
    with (
        open_channel(target.address, target.tls) as channel,
        ThreadPoolExecutor(load.reviewers + len(others)) as threads,
    ):
        caller = Caller(target, channel, load)
        assigned = assign_reviewers(sessions, load.reviewers)
        reviewers = [_Reviewer(caller, session, name, number) for number, (session, name) in enumerate(assigned)]
        try:
            # One after another, because all at once would be a burst that the test did not ask for.
            for reviewer in reviewers:
                if reviewer.take_record() is None:
                    break
            caller.started, cpu_started = time.perf_counter(), time.process_time()
            screening = threads.map(_Reviewer.screen, reviewers)
            mixing = threads.map(lambda other: other(caller), others)
            if during:
                during()
                caller.end = min(caller.end, caller.now())
            list(screening)
        finally:
            caller.stopping.set()
        for reviewer in reviewers:
            reviewer.stop_waiting()
        caller.seen.seconds, caller.seen.own_cpu_seconds = caller.now(), time.process_time() - cpu_started
        list(mixing)
    return caller.seen
