"""One test from start to end: prepare the sessions, drive them, check the votes, clean up."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

from evisift import ApiError, Client
from evisift.internal.session.presets import DEFAULT_PRESET, WORDS_PRESET
from evisift_cli.loadtest.calls import Load, Observations
from evisift_cli.loadtest.pools import Pool
from evisift_cli.loadtest.reviewers import assign_reviewers, drive
from evisift_cli.loadtest.sessions import LoadedSession, own_session
from evisift_cli.target import Target
from evisift_cli.terminal import say


@dataclass(frozen=True, slots=True)
class Preparation:
    preset: str = DEFAULT_PRESET
    earlier_votes: int = 0
    wait_for_vectors: bool = False
    votes_per_record: int = 1


@dataclass(frozen=True, slots=True)
class Outcome:
    prepared: "PreparedSessions"
    load: Load
    seen: Observations
    sessions_with_vectors: int
    # None if what is stored could not be listed.
    lost_votes: int | None
    lost_records: int | None
    peak_memory_bytes: int | None = None


@dataclass(slots=True)
class PreparedSessions:
    target: Target
    preparation: Preparation
    sessions: list[LoadedSession] = field(default_factory=list)
    records: int = 0
    upload_seconds: list[float] = field(default_factory=list)
    first_ranking_seconds: list[float] = field(default_factory=list)

    def measure(self, load: Load, during: Callable[[], object] | None = None) -> Outcome:
        has_encoder = self.preparation.preset != WORDS_PRESET
        with_vectors = sum(has_encoder and session.uses_vectors() for session in self.sessions)
        say(f"Screening for {load.duration_seconds:g} s.")
        seen = drive(self.target, self.sessions, load, during)
        lost_votes = self._count(LoadedSession.lost_votes, load.timeout_seconds)
        lost_records = self._count(LoadedSession.lost_records, load.timeout_seconds)
        return Outcome(self, load, seen, with_vectors, lost_votes, lost_records)

    def reset_after(self, load: Load) -> None:
        """Withdraw the load's votes and leases, so that the next load starts from the same labels on an idle server."""
        for session, reviewer in assign_reviewers(self.sessions, load.reviewers):
            session.withdraw_votes(reviewer)
        for session in self.sessions:
            session.await_ranking()

    def _count(self, lost: Callable[[LoadedSession, Client], int], timeout: float) -> int | None:
        try:
            with self.target.client(timeout) as client:
                return sum(lost(session, client) for session in self.sessions)
        except ApiError as error:
            say(f"Could not list what is stored. {error}")
            return None


@contextmanager
def prepare(target: Target, pools: Iterable[Pool], preparation: Preparation, load: Load) -> Iterator[PreparedSessions]:
    """Makes a session for each pool."""
    with target.client(load.timeout_seconds) as client:
        # With the short timeout, so that a wrong address or key fails at once and not after an upload's long one.
        client.get_catalog()
    prepared, votes_per_record = PreparedSessions(target, preparation), preparation.votes_per_record
    with ExitStack() as made:
        for pool in pools:
            session = made.enter_context(
                own_session(target, pool, preset=preparation.preset, votes_per_record=votes_per_record)
            )
            prepared.sessions.append(session)
            prepared.records = len(pool.records)
            say(f"Preparing {session.name} with {prepared.records:,} records.")
            prepared.upload_seconds.append(session.upload(pool))
            prepared.first_ranking_seconds.append(session.await_ranking())
            session.cast_earlier_votes(pool, preparation.earlier_votes, load.seed, votes_per_record)
        for session in prepared.sessions:
            if preparation.wait_for_vectors:
                session.await_vectors(load.timeout_seconds)
            session.await_ranking()
        yield prepared
