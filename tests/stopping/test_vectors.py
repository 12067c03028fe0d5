"""The replay of the default preset, whose vectors may be late or missing."""

import threading

import pytest

from evisift.internal.runtime.errors import PreconditionError
from evisift_embedder.main import local_embedder
from evisift_learner.featurising import vectors
from tests.support.gateway import RunningGateway
from tests.support.processes import eventually
from tests.support.screening import refused
from tests.support.stops import finish, noisy_review, settled_progress, verify


class HeldBack:
    """A real embedder that works only while `open` is set, and refuses while `broken`."""

    def __init__(self, embedder):
        self._embedder, self.open, self.broken = embedder, threading.Event(), False

    def __getattr__(self, name):
        if name != "describe":
            self.open.wait()
            if self.broken:
                raise PreconditionError("No model files.")
        return getattr(self._embedder, name)


@pytest.fixture
def embedder(tmp_path):
    held = HeldBack(local_embedder(data_dir=tmp_path))
    yield held
    held.open.set()


@pytest.fixture
def own_gateway(tmp_path, embedder):
    with RunningGateway(f"sqlite:///{tmp_path / 'evisift.db'}", embedder) as running:
        yield running


def test_the_stop_waits_for_vectors_and_says_so(own_gateway, embedder, tmp_path):
    client, review = own_gateway.client(), noisy_review(120, 25)
    session = review.start(client, preset="default")
    review.cast(client, session, review.ids[:-1])
    progress = eventually(lambda: "waits for" in (latest := client.get_progress(session)).strict.statement and latest)
    assert (progress.stale, progress.strict.safe_to_stop, progress.strict.records_to_read) == (True, False, 1)
    listed = client.list_records_to_read(session, "strict")
    assert (listed.stale, listed.record_ids) == (True, review.ids[-1:])
    with refused("FAILED_PRECONDITION", says="waits for the vectors"):
        client.create_stop(session, "strict")
    review.cast(client, session, review.ids[-1:])
    assert client.get_progress(session).strict.safe_to_stop

    embedder.open.set()
    session = review.start(client, preset="default")
    settled_progress(client, session)
    finish(client, session, review.is_relevant)
    stop = client.create_stop(session, "calibrated")
    assert (stop.preset, stop.encoder_revision) == ("default", "minilm@751bff37182d3f1213fa05d7196b954e230abad9")
    assert verify(client, session, tmp_path) == [True]
    before = settled_progress(client, session)
    own_gateway.restart()
    assert settled_progress(client, session).calibrated == before.calibrated


def test_words_stand_in_until_the_encoder_is_mended(own_gateway, embedder, monkeypatch):
    client, review = own_gateway.client(), noisy_review(120, 25)
    embedder.broken = True
    embedder.open.set()
    session = review.start(client, preset="default")
    finish(client, session, review.is_relevant)
    assert client.create_stop(session, "calibrated").preset == "words"
    embedder.broken = False
    monkeypatch.setattr(vectors, "RETRY_FAILURE_SECONDS", 0)
    eventually(lambda: client.get_progress(session).embedding.in_use, 60)
    finish(client, session, review.is_relevant)
    assert client.create_stop(session, "calibrated").preset == "default"
