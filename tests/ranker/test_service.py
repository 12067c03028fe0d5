import pytest

from evisift.internal.runtime.errors import NotFoundError, PreconditionError
from evisift.internal.session.labels import State
from evisift.internal.session.ports.ranker import Listing, Ranker
from tests.support.ranking import SESSION, start_session
from tests.support.services import remotely


@pytest.fixture
def remote(ranker):
    with remotely(Ranker, ranker) as client:
        yield client


@pytest.mark.parametrize("representation", ["tfidf", "tfidf+minilm"])
@pytest.mark.parametrize(("count", "skip"), [(None, ()), (0, ()), (2, [3])])
def test_a_ranking_crosses_the_wire_unchanged(sessions, ranker, remote, count, skip, representation):
    version = start_session(sessions, representation=representation)
    near, far = (side.rank(SESSION, version, Listing.TO_SERVE, count, skip) for side in (ranker, remote))
    assert (far.positions.tolist(), far.scores.tolist()) == (near.positions.tolist(), near.scores.tolist())
    assert (far.version, far.sampler, far.model) == (version, near.sampler, near.model)
    assert (far.vectors and far.vectors.total) == (None if representation == "tfidf" else 8)


def test_verdicts_and_errors_cross_the_wire(sessions, ranker, remote):
    start_session(sessions)
    assert remote.stopping(SESSION) == ranker.stopping(SESSION)
    sessions.set_states(SESSION, {3: State.INCLUDED, 0: State.EXCLUDED, 1: State.EXCLUDED})
    assert remote.stopping(SESSION) == ranker.stopping(SESSION)
    assert remote.stopping(SESSION).progress.HasField("relevant_left")
    near, far = (side.records_to_read(SESSION, "strict").positions.tolist() for side in (ranker, remote))
    assert far == near != []
    with pytest.raises(PreconditionError, match="5 unread records"):
        remote.prove_stop(SESSION, "strict")
    sessions.set_states(SESSION, dict.fromkeys(far, State.EXCLUDED))
    assert remote.prove_stop(SESSION, "strict") == ranker.prove_stop(SESSION, "strict")
    remote.forget(SESSION)
    with pytest.raises(NotFoundError):
        remote.rank("sessions/gone", 1, Listing.TO_SERVE)
