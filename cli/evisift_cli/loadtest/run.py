"""One test from start to end: prepare the sessions, drive them, check the votes, clean up."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from evisift import ApiError
from evisift.internal.session.presets import DEFAULT_PRESET
from evisift_cli.loadtest.pools import Pool
from evisift_cli.loadtest.report import Outcome
from evisift_cli.loadtest.reviewers import Load, drive
from evisift_cli.loadtest.sessions import LoadedSession, own_session
from evisift_cli.target import Target
from evisift_cli.terminal import say


@dataclass(frozen=True, slots=True)
class Preparation:
    preset: str = DEFAULT_PRESET
    earlier_votes: int = 0
    wait_for_vectors: bool = False


def run(target: Target, pools: Iterable[Pool], preparation: Preparation, load: Load) -> Outcome:
    """Makes a session for each pool."""
    with target.client(load.timeout_seconds) as client:
        # A wrong address or key fails here, and not after the patience that an upload needs.
        client.get_catalog()
    sessions, uploads, first_rankings, records = [], [], [], 0
    with ExitStack() as made:
        for pool in pools:
            session = made.enter_context(own_session(target, pool, preset=preparation.preset))
            sessions.append(session)
            say(f"Preparing {session.name} with {(records := len(pool.records)):,} records.")
            uploads.append(session.upload(pool))
            first_rankings.append(session.await_ranking())
            session.cast_earlier_votes(pool, preparation.earlier_votes, load.seed)
        for session in sessions:
            if preparation.wait_for_vectors:
                session.await_vectors(load.timeout_seconds)
            session.await_ranking()
        with_vectors = sum(session.uses_vectors() for session in sessions)
        say(f"Screening for {load.duration_seconds:g} s.")
        seen = drive(target, sessions, load)
        return Outcome(
            load=load,
            seen=seen,
            sessions=len(sessions),
            records=records,
            earlier_votes=preparation.earlier_votes,
            preset=preparation.preset,
            sessions_with_vectors=with_vectors,
            upload_seconds=uploads,
            first_ranking_seconds=first_rankings,
            lost_votes=_lost_votes(target, sessions, load.timeout_seconds),
        )


def _lost_votes(target: Target, sessions: Sequence[LoadedSession], timeout: float) -> int | None:
    try:
        with target.client(timeout) as client:
            return sum(session.lost_votes(client) for session in sessions)
    except ApiError as error:
        say(f"Could not list the stored votes. {error}")
        return None
