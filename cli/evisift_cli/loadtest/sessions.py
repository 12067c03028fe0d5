"""The test's own sessions: made, filled, checked and deleted."""

import random
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from evisift import ApiError, Client, Decision, Session, Vote
from evisift.internal.runtime.errors import PreconditionError
from evisift_cli.loadtest.pools import Pool
from evisift_cli.target import PATIENT_SECONDS, Target
from evisift_cli.terminal import progress_bar, say

_DISPLAY_NAME = "evisift loadtest"
_SETUP_REVIEWER = "loadtest-setup"
_POLL_SECONDS = 0.25
# A busy server may omit the encoder's progress too, so only this many omissions in a row mean there is no encoder.
_OMISSIONS = 8
_DELETE_SECONDS = 10


class LoadedSession:
    """A session, and every vote that the gateway has acknowledged in it."""

    def __init__(self, client: Client, name: str, relevant: frozenset[str]) -> None:
        self._client = client
        self._relevant = relevant
        self.name = name
        # Reviewer, record id and decision. Reviewers' threads append to it.
        self.acknowledged: list[tuple[str, str, int]] = []
        # The import and id of each record that was added during the test.
        self.added: list[tuple[str, str]] = []

    def vote_on(self, record_id: str) -> Vote:
        relevant = record_id in self._relevant
        return Vote(record_id=record_id, decision=Decision.DECISION_INCLUDE if relevant else Decision.DECISION_EXCLUDE)

    def upload(self, pool: Pool) -> float:
        """Returns the seconds that it took."""
        started = time.perf_counter()
        self._client.add_records(self.name, pool.records)
        return time.perf_counter() - started

    def await_ranking(self) -> float:
        """Ask for a record as a reviewer would, and give it back. Returns the seconds until it came."""
        started = time.perf_counter()
        answer = self._client.next_records(self.name, _SETUP_REVIEWER, max_wait=PATIENT_SECONDS)
        seconds = time.perf_counter() - started
        if answer.stale:
            raise PreconditionError(f"{self.name} got no fresh ranking. Is the learner down, or out of memory?")
        self.withdraw_votes(_SETUP_REVIEWER)
        return seconds

    def cast_earlier_votes(self, pool: Pool, count: int, seed: int, votes_per_record: int = 1) -> None:
        """Enough votes to give `count` records a label."""
        if votes := [self.vote_on(record.record_id) for record in random.Random(seed).sample(pool.records, count)]:
            for number in range(votes_per_record):
                reviewer = f"loadtest-earlier-{number + 1}"
                self._client.submit_votes(self.name, reviewer, votes)
                self.acknowledged += [(reviewer, vote.record_id, int(vote.decision)) for vote in votes]

    def withdraw_votes(self, reviewer: str) -> None:
        """Withdrawn votes stay in the log, so `lost_votes` still checks them."""
        self._client.withdraw_votes(self.name, reviewer)

    def uses_vectors(self) -> bool:
        """GetProgress starts the count of records left. This waits for it, so that it adds no load to the test."""
        until = time.monotonic() + PATIENT_SECONDS
        while (progress := self._client.get_progress(self.name)).counting and time.monotonic() < until:
            time.sleep(_POLL_SECONDS)
        return progress.embedding.in_use

    def await_vectors(self, patience: float) -> None:
        """Returns soon if the model has no encoder. Gives up on a problem that lasts `patience` seconds."""
        omissions, done, advanced = 0, 0, time.monotonic()
        with progress_bar("Embedding") as show:
            while omissions < _OMISSIONS and not (progress := self._client.get_progress(self.name)).embedding.in_use:
                vectors = progress.embedding
                omissions = 0 if progress.HasField("embedding") or progress.stale else omissions + 1
                if vectors.done > done:
                    done, advanced = vectors.done, time.monotonic()
                    show(done, vectors.total)
                if time.monotonic() - advanced > (patience if vectors.problem else PATIENT_SECONDS):
                    raise PreconditionError(f"The vectors are not coming. {vectors.problem}".strip())
                time.sleep(_POLL_SECONDS)

    def lost_votes(self, client: Client) -> int:
        stored = Counter((vote.reviewer, vote.record_id, int(vote.decision)) for vote in client.list_votes(self.name))
        return (Counter(self.acknowledged) - stored).total()

    def lost_records(self, client: Client) -> int:
        stored = {
            (name, status.record.record_id)
            for name in {name for name, _ in self.added}
            for status in client.list_records(self.name, import_name=name)
        }
        return len(set(self.added) - stored)


@contextmanager
def own_session(target: Target, pool: Pool, **settings: Any) -> Iterator[LoadedSession]:
    """A new, empty session for the pool, which is deleted however the test ends. `settings` are fields of Session."""
    wanted = Session(display_name=_DISPLAY_NAME, question=pool.question, criteria=pool.criteria, **settings)
    with target.client() as client:
        session = LoadedSession(client, client.create_session(wanted).name, pool.relevant)
        # Or this frame would keep every session's records in memory.
        del pool
        try:
            yield session
        finally:
            _delete(target, session.name)


def _delete(target: Target, name: str) -> None:
    try:
        with target.client(_DELETE_SECONDS) as client:
            client.delete_session(name)
    except ApiError as error:
        say(f"Could not delete {name}, so it is still on the server. {error}")
    except KeyboardInterrupt:
        say(f"Interrupted while deleting {name}, so it may still be on the server.")
        raise
