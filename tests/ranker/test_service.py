from dataclasses import replace

import pytest

from evisift.internal.remote.ranker import SERVICE, RemoteRanker
from evisift.internal.runtime.errors import InvalidInputError, NotFoundError, PreconditionError
from evisift.internal.runtime.rpc.server import internal_server
from evisift.internal.session.labels import State
from evisift.internal.session.ports.learner import VectorProgress
from evisift.internal.session.ports.ranker import Listing
from evisift_ranker.servicer import RankerServicer
from evisift_ranker.settings import RankerSettings
from tests.support.ports import free_port
from tests.support.ranking import SESSION, start_session


@pytest.fixture
def remote(ranker):
    settings = RankerSettings(port=free_port(), internal_token="made-up")
    server = internal_server(SERVICE, RankerServicer(ranker), settings)
    server.start()
    remote = RemoteRanker([f"127.0.0.1:{settings.port}"], settings)
    yield remote
    remote.close()
    server.stop(0).wait()


@pytest.mark.parametrize("vectors", [None, VectorProgress("minilm", 0, 8, False, "No model files.")])
@pytest.mark.parametrize(("count", "skip"), [(None, ()), (0, ()), (2, [3])])
def test_a_ranking_crosses_the_wire_unchanged(sessions, learner, ranker, remote, count, skip, vectors):
    learner.alter = lambda scores: replace(scores, vectors=vectors)
    version = start_session(sessions)
    near, far = (side.rank(SESSION, version, Listing.TO_SERVE, count, skip) for side in (ranker, remote))
    assert (far.positions.tolist(), far.scores.tolist()) == (near.positions.tolist(), near.scores.tolist())
    assert (far.version, far.sampler, far.model, far.vectors) == (version, near.sampler, near.model, vectors)


def test_verdicts_priors_and_errors_cross_the_wire(sessions, ranker, remote):
    start_session(sessions)
    assert remote.stopping(SESSION) == ranker.stopping(SESSION)
    sessions.set_states(SESSION, {3: State.INCLUDED, 0: State.EXCLUDED, 1: State.EXCLUDED})
    assert remote.stopping(SESSION) == ranker.stopping(SESSION)
    assert remote.stopping(SESSION).relevant_left is not None
    near, far = (side.records_to_read(SESSION, "strict").positions.tolist() for side in (ranker, remote))
    assert far == near != []
    with pytest.raises(PreconditionError, match="5 unread records"):
        remote.prove_stop(SESSION, "strict")
    sessions.set_states(SESSION, dict.fromkeys(far, State.EXCLUDED))
    assert remote.prove_stop(SESSION, "strict") == ranker.prove_stop(SESSION, "strict")
    assert remote.check_prior(remote.train_prior("", [SESSION])) == "words"
    with pytest.raises(InvalidInputError, match="not a sound prior"):
        remote.check_prior(b"no")
    remote.forget(SESSION)
    with pytest.raises(NotFoundError):
        remote.rank("sessions/gone", 1, Listing.TO_SERVE)
