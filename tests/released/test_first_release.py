"""What the first release stored must open whole."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from google.protobuf.json_format import MessageToDict

from tests.support.gateway import RunningGateway
from tests.support.screening import made_up, new_session, next_ids, on_topic, states
from tests.support.stops import finish, verify

FIRST = Path(__file__).with_name("first")


def assert_whole(client, session):
    votes = [
        [each.reviewer, each.record_id, each.decision, each.adjudicating, each.note, each.reasons, each.serving.sampler]
        for each in client.list_votes(session)
    ]
    found = {
        "states": states(client, session),
        "votes": votes,
        "prisma": MessageToDict(client.get_report(session).prisma),
    }
    assert found["prisma"].pop("identifiedBySource") == {"": 24}
    assert [(each.source, each.record_count) for each in client.list_imports(session)] == [("", 24)]
    assert found == json.loads((FIRST / "expected.json").read_text())
    assert [status.record for status in client.list_records(session)] == made_up(24)


@pytest.fixture(params=["sqlite", "postgresql"])
def first_store(request, tmp_path):
    dump = (FIRST / f"store.{request.param}.sql").read_text()
    if request.param == "sqlite":
        with closing(sqlite3.connect(tmp_path / "evisift.db")) as connection:
            connection.executescript(dump)
        return f"sqlite:///{tmp_path / 'evisift.db'}"
    url = request.getfixturevalue("postgres").new_database()
    with psycopg.connect(url) as connection:
        connection.execute(dump)
    return url


@pytest.fixture
def client(tmp_path):
    with RunningGateway(f"sqlite:///{tmp_path / 'new.db'}") as gateway, gateway.client() as connected:
        yield connected


def test_its_store_opens_and_its_review_reaches_a_stop(first_store, tmp_path):
    with RunningGateway(first_store) as gateway, gateway.client() as client:
        finished, session = (each.name for each in client.list_sessions())
        assert_whole(client, session)
        assert [prior.display_name for prior in client.list_priors()] == ["Ours"]
        assert client.get_progress(finished).strict.safe_to_stop
        finish(client, session, on_topic, "strict")
        client.create_stop(session, "strict")
        assert verify(client, session, tmp_path) == [True]


def test_its_archive_opens_and_is_written_back_as_it_was(client, tmp_path):
    session = client.import_session(FIRST / "session.jsonl.gz").name
    assert_whole(client, session)
    client.export_session(session, tmp_path / "again")
    again, first = (gzip.decompress(path.read_bytes()) for path in (tmp_path / "again", FIRST / "session.jsonl.gz"))
    assert again == first


def test_its_prior_file_ranks(client):
    prior = client.create_prior(content=(FIRST / "words.prior").read_bytes())
    session = new_session(client, made_up(12, 1), question="Unrelated", overrides={"prior": prior.name})
    assert all(map(on_topic, next_ids(client, session, "ana", 3)))
