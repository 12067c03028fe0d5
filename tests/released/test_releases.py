"""What each release stored must open whole."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from google.protobuf.json_format import MessageToDict

from evisift_embedder.main import local_embedder
from tests.support.gateway import RunningGateway
from tests.support.processes import eventually
from tests.support.screening import made_up, new_session, next_ids, on_topic, states
from tests.support.stops import finish, verified, verify

FIRST, SECOND = Path(__file__).with_name("first"), Path(__file__).with_name("second")
ZINC = "sessions/zinc"


def shown(client, session):
    """What the API shows of a session, in the form of a release's `expected.json`."""
    votes = [
        [each.reviewer, each.record_id, each.decision, each.adjudicating, each.note, each.reasons, each.serving.sampler]
        for each in client.list_votes(session)
    ]
    lists = {"imports": client.list_imports, "conflicts": client.list_conflicts, "stops": client.list_stops}
    return {
        "states": states(client, session),
        "votes": votes,
        **MessageToDict(client.get_report(session)),
        **{name: [*map(MessageToDict, listing(session))] for name, listing in lists.items()},
    }


def assert_holds(found, expected):
    """A later release may show more fields, but none of a release's own may change."""
    if isinstance(expected, dict):
        for name, value in expected.items():
            assert_holds(found[name], value)
    elif isinstance(expected, list):
        for pair in zip(found, expected, strict=True):
            assert_holds(*pair)
    else:
        assert found == expected


def assert_whole(client, session, release):
    found, expected = shown(client, session), json.loads((release / "expected.json").read_text())
    assert found["states"] == expected["states"]
    # Records were added after the second release's stops, and PRISMA no longer goes by an outdated one.
    expected["prisma"].pop("ineligibleByAutomation", None)
    assert "ineligibleByAutomation" not in found["prisma"]
    assert_holds(found, expected)
    if release == FIRST:
        assert [(each.source, each.record_count) for each in client.list_imports(session)] == [("", 24)]
        assert [status.record for status in client.list_records(session)] == made_up(24)


def archive_lines(path):
    """Without the header, and without the two fields that version 4 dropped."""
    lines = map(json.loads, gzip.decompress(path.read_bytes()).splitlines()[1:])
    return [{name: line[name] for name in line.keys() - {"pool_version", "served_after"}} for line in lines]


@pytest.fixture(params=["sqlite", "postgresql"])
def restore(request, tmp_path):
    """Loads a release's dump and returns the store's URL."""

    def restored(release):
        dump = (release / f"store.{request.param}.sql").read_text()
        if request.param == "sqlite":
            with closing(sqlite3.connect(tmp_path / "evisift.db")) as connection:
                connection.executescript(dump)
            return f"sqlite:///{tmp_path / 'evisift.db'}"
        url = request.getfixturevalue("postgres").new_database()
        with psycopg.connect(url) as connection:
            connection.execute(dump)
        return url

    return restored


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with RunningGateway(f"sqlite:///{tmp_path_factory.mktemp('new')}/store.db") as gateway, gateway.client() as client:
        yield client


def test_the_first_store_opens_and_its_review_reaches_a_stop(restore, tmp_path):
    with RunningGateway(restore(FIRST)) as gateway, gateway.client() as client:
        finished, session = (each.name for each in client.list_sessions())
        assert_whole(client, session, FIRST)
        assert [prior.display_name for prior in client.list_priors()] == ["Ours"]
        assert client.get_progress(finished).strict.safe_to_stop
        finish(client, session, on_topic, "strict")
        client.create_stop(session, "strict")
        assert verify(client, session, tmp_path) == [True]


def test_the_second_store_opens_and_its_stops_verify(restore, tmp_path):
    with RunningGateway(restore(SECOND)) as gateway, gateway.client() as client:
        assert_whole(client, ZINC, SECOND)
        assert verify(client, ZINC, tmp_path) == [True, True]
        assert_holds(archive_lines(tmp_path / "archive.gz"), archive_lines(SECOND / "session.jsonl.gz"))

        # The migration and the archive's reader work out whose each vote is in different ways.
        copy = client.import_session(SECOND / "session.jsonl.gz").name
        migrated, imported = (client.get_progress(each) for each in (ZINC, copy))
        assert (migrated.counts, migrated.strict.records_to_read) == (imported.counts, imported.strict.records_to_read)
        finish(client, ZINC, lambda _: False, "strict")
        client.create_stop(ZINC, "strict")
        assert verify(client, ZINC, tmp_path) == [True] * 3


@pytest.mark.parametrize(("release", "stops"), [(FIRST, 0), (SECOND, 2)], ids=["first", "second"])
def test_an_archive_opens_and_is_written_back_with_nothing_lost(client, tmp_path, release, stops):
    session = client.import_session(release / "session.jsonl.gz", session_id="zinc").name
    assert_whole(client, session, release)
    assert verify(client, session, tmp_path) == [True] * stops
    assert_holds(archive_lines(tmp_path / "archive.gz"), archive_lines(release / "session.jsonl.gz"))
    client.delete_session(session)


def test_the_second_releases_stops_say_how_far_they_verify(client, tmp_path):
    for stop in verified(SECOND / "session.jsonl.gz", 0):
        assert (stop["intact"], stop["status"], stop["fingerprint"]) == (True, "outdated", "")
        assert "no fingerprint" in stop["not_checked"][0]
    invented = gzip.decompress((SECOND / "session.jsonl.gz").read_bytes()).replace(b"0.9824,0.992,", b"0.99,0.992,")
    (tmp_path / "invented.gz").write_bytes(gzip.compress(invented))
    assert "its calibration" in verified(tmp_path / "invented.gz", 1)[0]["faults"][0]


@pytest.mark.parametrize("release", [FIRST, SECOND], ids=["first", "second"])
def test_a_prior_of_words_ranks(client, release):
    prior = client.create_prior(content=(release / "words.prior").read_bytes())
    session = new_session(client, made_up(12, 1), question="Unrelated", overrides={"prior": prior.name})
    assert [*map(on_topic, next_ids(client, session, "ana", 3))] == [True] * 3


def test_a_global_prior_ranks(tmp_path):
    embedder = local_embedder(data_dir=tmp_path)
    with RunningGateway(f"sqlite:///{tmp_path}/store.db", embedder) as gateway, gateway.client() as client:
        prior = client.create_prior(content=(SECOND / "global.prior").read_bytes())
        session = new_session(client, made_up(12), preset="words", overrides={"prior": prior.name})
        eventually(lambda: prior.name in gateway.learner.score(session, 0).model)
        assert [*map(on_topic, next_ids(client, session, "ana", 3))] == [True] * 3
