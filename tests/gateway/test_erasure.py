"""A deleted session's vectors, with the real embedder behind the gateway."""

import pytest

from evisift.internal.runtime.errors import UnavailableError
from evisift.internal.session.ports.embedder import Job, Text, record_text
from evisift_embedder.main import build_embedder
from evisift_embedder.settings import EmbedderSettings
from tests.support.gateway import RunningGateway
from tests.support.processes import eventually
from tests.support.screening import made_up, new_session, wait_for_vectors

RECORDS = made_up(9)


@pytest.fixture
def embedder(tmp_path):
    return build_embedder(EmbedderSettings(data_dir=tmp_path, encoders=["minilm"]))


def without_vector(embedder):
    keys = [Text(record_text(record.title, record.abstract)).key() for record in RECORDS]
    return embedder.missing(Job("default", "a look", "minilm"), keys)


def embedded_session(client, records):
    session = new_session(client, records)
    wait_for_vectors(client, session)
    return session


def test_vectors_go_with_the_last_session_that_has_their_text(sqlite_url, embedder):
    with RunningGateway(sqlite_url, embedder) as gateway, gateway.client() as client:
        first, second = embedded_session(client, RECORDS[:6]), embedded_session(client, RECORDS[3:])
        client.delete_session(first)
        assert without_vector(embedder) == [0, 1, 2]
        client.delete_session(second)
        assert without_vector(embedder) == [*range(9)]


def test_while_the_embedder_is_down_the_text_goes_and_the_vectors_follow_later(sqlite_url, embedder, monkeypatch):
    def down(*arguments):
        raise UnavailableError("The embedder is down.")

    with RunningGateway(sqlite_url, embedder) as gateway, gateway.client() as client:
        session = embedded_session(client, RECORDS)
        with monkeypatch.context() as patch:
            patch.setattr(embedder, "forget", down)
            client.delete_session(session)
        assert not any(
            b"prevent falls" in file.read_bytes() for file in gateway.database.file.parent.glob("evisift.db*")
        )
        assert without_vector(embedder) == []
        gateway.restart()
        eventually(lambda: len(without_vector(embedder)) == 9)
