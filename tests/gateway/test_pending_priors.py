"""Priors that outlast their call, with an embedder that the tests can hold up."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from evisift import Session
from evisift.internal.runtime.errors import PreconditionError, UnavailableError
from evisift_gateway.handlers import prior_training, priors
from evisift_learner.priors import global_model, pools
from evisift_learner.sessions import session_prior
from tests.support.gateway import RunningGateway
from tests.support.processes import eventually
from tests.support.screening import EXCLUDE, made_up, new_session, next_ids, on_topic, refused, round_trip, screen, vote


class HeldEmbedder:
    def __init__(self):
        self.go = threading.Event()
        self.callers = []
        self.error = None

    def embed(self, job, texts):
        self.callers.append(threading.current_thread())
        if self.error:
            raise self.error
        assert self.go.wait(60)
        return np.array([list(text.key()) for text in texts], np.float32)

    def forget(self, tenant, name):
        pass


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(priors, "_WAIT_SECONDS", 0.2)
    monkeypatch.setattr(prior_training, "_SWEEP_SECONDS", 0.1)
    monkeypatch.setattr(session_prior, "_RETRY_SECONDS", 0.1)
    monkeypatch.setattr(pools, "_TEXTS_PER_CHECK", 4)
    monkeypatch.setattr(global_model, "_TEXTS_PER_CALL", 4)
    monkeypatch.setattr(global_model, "DEFAULT_CLASSIFIER", "lr")


@pytest.fixture
def embedder():
    held = HeldEmbedder()
    yield held
    held.go.set()


@pytest.fixture
def gateway(new_store, embedder):
    with RunningGateway(new_store(), embedder) as running:
        yield running


@pytest.fixture
def finished(client):
    name = new_session(client, made_up(24), preset="words")
    screen(client, name, "ana", on_topic, batch=24)
    return name


@pytest.fixture
def ask(client, finished):
    return lambda **options: client.create_prior(sessions=[finished], kind="global", request_id="one", **options)


@pytest.fixture
def pending(ask, embedder):
    prior = ask(wait=False)
    assert prior.pending
    eventually(lambda: embedder.callers, 30)
    return prior.name


def settled(client):
    return eventually(lambda: next((each for each in client.list_priors() if not each.pending), None), 30)


def using(client, prior):
    return new_session(client, made_up(200), preset="words", overrides={"prior": prior})


def model_of(client, session):
    """As a new vote tells it."""
    vote(client, session, "ana", *next_ids(client, session, "ana"), EXCLUDE)
    return [*client.list_votes(session)][-1].serving.model


def test_a_quick_prior_is_ready_in_the_first_answer(ask, embedder, monkeypatch):
    monkeypatch.setattr(priors, "_WAIT_SECONDS", 30)
    embedder.go.set()
    assert not ask(wait=False).pending


def test_sessions_are_checked_before_anything_is_stored(client):
    with refused("FAILED_PRECONDITION", says="has no included"):
        client.create_prior(sessions=[new_session(client, made_up(4), preset="words")], kind="global", wait=False)
    assert not [*client.list_priors()]


def test_a_retry_finds_the_same_prior_and_the_client_waits_for_it(client, ask, pending, embedder):
    assert [ask(wait=False)] == [*client.list_priors()]
    threading.Timer(0.5, embedder.go.set).start()
    ready = ask()
    assert (ready.name, ready.pending, ready.problem) == (pending, False, "")
    assert [*client.list_priors()] == [ready]


def test_a_session_ranks_without_it_until_it_is_ready(client, pending, embedder):
    session = using(client, pending)
    assert "prior" not in model_of(client, session)
    embedder.go.set()
    eventually(lambda: pending in model_of(client, session), 30)


def test_an_export_waits_for_it(gateway, client, pending, embedder, tmp_path):
    session = using(client, pending)
    with gateway.client(timeout=0.09) as hasty, refused("UNAVAILABLE", says="still being learned"):
        hasty.export_session(session, tmp_path / "early.gz", with_prior=True)
    with ThreadPoolExecutor() as pool:
        copying = pool.submit(round_trip, client, session, tmp_path)
        threading.Timer(0.5, embedder.go.set).start()
        assert client.get_session(copying.result()).overrides.prior.startswith("priors/")


def test_deleting_it_stops_the_work(client, ask, pending, embedder):
    client.delete_prior(pending)
    embedder.go.set()
    embedder.callers[0].join(30)
    assert len(embedder.callers) == 1
    assert not [*client.list_priors()]
    with refused("NOT_FOUND", says=pending):
        ask()


def test_deleting_its_session_fails_it(client, ask, finished, pending, embedder, tmp_path):
    session = using(client, pending)
    client.delete_session(finished)
    assert "was deleted" in settled(client).problem
    embedder.go.set()
    embedder.callers[0].join(30)
    assert len(embedder.callers) == 1
    with refused("FAILED_PRECONDITION", says="was deleted"):
        ask()
    with refused("FAILED_PRECONDITION", "session.overrides.prior", "was deleted"):
        using(client, pending)

    client.update_session(Session(name=session, display_name="Still mine"))
    assert "prior" not in model_of(client, session)
    assert client.get_session(round_trip(client, session, tmp_path)).overrides.prior == "none"


def test_a_failure_within_the_call_stores_nothing(client, ask, embedder, monkeypatch):
    monkeypatch.setattr(priors, "_WAIT_SECONDS", 30)
    embedder.error = PreconditionError("The encoder bert is not available.")
    with refused("FAILED_PRECONDITION", says="bert is not available"):
        ask()
    assert not [*client.list_priors()]
    embedder.error = None
    embedder.go.set()
    assert not ask().pending


@pytest.mark.parametrize("comes_back", [True, False])
def test_an_outage_is_waited_out_but_not_for_ever(gateway, client, ask, embedder, monkeypatch, comes_back):
    monkeypatch.setattr(prior_training, "_MOST_ATTEMPTS", 3)
    embedder.error = UnavailableError("The embedder cannot be reached.")
    assert ask(wait=False).pending
    eventually(lambda: embedder.callers, 30)
    if comes_back:
        embedder.error = None
        embedder.go.set()
    eventually(lambda: gateway.let_pass(1) or not next(client.list_priors()).pending, 30)
    assert settled(client).problem == ("" if comes_back else "The embedder cannot be reached.")


def test_it_survives_a_restart(gateway, client, pending, embedder):
    gateway.restart()
    embedder.go.set()
    assert not settled(client).problem


def test_a_second_replica_takes_over_only_a_claim_that_ran_out(gateway, client, pending):
    other = HeldEmbedder()
    other.go.set()
    with RunningGateway(gateway.database_url, other) as second, second.client() as elsewhere:
        for _ in range(4):
            gateway.let_pass(30)
            second.let_pass(30)
            time.sleep(0.5)
        assert not other.callers
        # To the second, the first has now been silent for longer than a claim lasts.
        second.let_pass(61)
        assert not settled(elsewhere).problem
    assert other.callers
    assert not settled(client).problem
