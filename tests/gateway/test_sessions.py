import pytest
from sqlalchemy import func, select

from evisift import ModelOverrides, Record, Session
from evisift.internal.store import schema
from evisift_gateway.store import sessions as stored_sessions
from tests.support.gateway import RunningGateway
from tests.support.processes import eventually
from tests.support.screening import INCLUDE, QUESTION, SKIP, made_up, new_session, next_ids, refused, states, vote


def test_a_new_session_has_the_defaults(client):
    created = client.create_session(Session(question=QUESTION))
    assert (created.preset, created.votes_per_record, created.lease_duration.seconds) == ("default", 1, 1800)
    assert (created.recall_target, created.confidence, created.version) == (0.95, 0.95, 1)
    assert client.get_session(created.name) == created
    assert [*client.list_sessions()][-1] == created
    assert next_ids(client, created.name, "ana") == []
    assert not client.get_progress(created.name).strict.safe_to_stop


@pytest.mark.parametrize(
    ("settings", "field", "says"),
    [
        ({"question": " "}, "question", "empty"),
        ({"question": "q" * 10_001}, "question", "10,000"),
        ({"criteria": "a\0b"}, "criteria", "NUL"),
        ({"preset": "best"}, "preset", "bert-lr"),
        ({"overrides": {"classifier": "knn"}}, "overrides.classifier", "svm-rbf"),
        ({"overrides": {"sampler": "x"}}, "overrides.sampler", "uncertainty"),
        ({"overrides": {"prior": "/etc/passwd"}}, "overrides.prior", "ListPriors"),
        ({"votes_per_record": 11}, "votes_per_record", "1 to 10"),
        ({"recall_target": 95}, "recall_target", "0.95"),
        ({"confidence": float("nan")}, "confidence", "under 1"),
        ({"recall_target": 1e-320}, "recall_target", "at least 0.5"),
        ({"lease_duration": {"seconds": -1}}, "lease_duration", "Give 1 to"),
    ],
)
def test_bad_settings_are_refused_by_name(client, settings, field, says):
    before = len([*client.list_sessions()])
    with refused("INVALID_ARGUMENT", f"session.{field}", says):
        new_session(client, **settings)
    assert len([*client.list_sessions()]) == before


def test_unknown_and_malformed_names(client):
    with refused("NOT_FOUND", "name"):
        client.get_session("sessions/none")
    with refused("INVALID_ARGUMENT", "session", "sessions/"):
        client.get_progress("none")


def test_an_update_changes_only_what_it_names(client):
    name = new_session(client, criteria="trials", seed=7, overrides=ModelOverrides(sampler="random", prior="none"))
    updated = client.update_session(Session(name=name, display_name="Falls"))
    assert (updated.display_name, updated.criteria, updated.seed, updated.version) == ("Falls", "trials", 7, 2)
    assert client.update_session(Session(name=name, overrides={"sampler": "relevance"})).overrides.prior == "none"
    cleared = client.update_session(Session(name=name), fields=["criteria", "overrides.sampler"])
    assert (cleared.criteria, cleared.overrides, cleared.question) == ("", ModelOverrides(prior="none"), QUESTION)
    assert client.get_session(name) == cleared
    with refused("INVALID_ARGUMENT", "update_mask", "question"):
        client.update_session(Session(name=name), fields=["title"])


def test_a_new_question_or_model_reorders_and_keeps_the_votes(client, session):
    vote(client, session, "ana", "r1", SKIP)
    client.update_session(Session(name=session, question="Bacteria in soil", overrides={"prior": "none"}))
    assert "soil" in next(client.list_ranking(session)).record.title
    client.update_session(Session(name=session, preset="rocchio"))
    [record_id] = next_ids(client, session, "ben")
    vote(client, session, "ben", record_id, INCLUDE)
    assert [each.reviewer for each in client.list_votes(session)] == ["ana", "ben"]


def test_the_rules_of_settling_cannot_change_under_the_votes(client, session):
    client.update_session(Session(name=session, votes_per_record=2))
    vote(client, session, "ana", "r0", INCLUDE)
    with refused("FAILED_PRECONDITION", "session.votes_per_record"):
        client.update_session(Session(name=session, votes_per_record=1))
    with refused("FAILED_PRECONDITION", "session.deduplicate"):
        client.update_session(Session(name=session, deduplicate=True))


def rows_left(gateway):
    with gateway.database.read() as connection:
        tables = (table for table in schema.metadata.tables.values() if table is not schema.requests)
        return sum(connection.scalar(select(func.count()).select_from(table)) for table in tables)


def test_deleting_removes_the_text_and_votes_and_spares_other_sessions(new_store):
    with RunningGateway(new_store()) as gateway, gateway.client() as client:
        kept = new_session(client, made_up(3))
        before = rows_left(gateway)
        secret = "zanzibarium"
        name = new_session(client, [*made_up(2500), Record(record_id="s", title=secret)], criteria=secret)
        next_ids(client, name, "ana", 2)
        vote(client, name, "ana", "s", INCLUDE, note=secret)
        for _ in range(2):
            client.delete_session(name, request_id="delete")
        with refused("NOT_FOUND"):
            client.get_session(name)
        assert rows_left(gateway) == before
        assert len(states(client, kept)) == 3
        if file := gateway.database.file:
            assert not any(secret.encode() in each.read_bytes() for each in file.parent.iterdir())


def test_a_deletion_cut_short_is_finished_at_the_next_start(new_store):
    with RunningGateway(new_store()) as gateway, gateway.client() as client:
        new_session(client, made_up(3))
        with gateway.database.write() as connection:
            stored_sessions.hide(connection, connection.scalar(select(schema.sessions.c.id)))
        assert rows_left(gateway)
        gateway.restart()
        eventually(lambda: rows_left(gateway) == 0)


def test_the_catalog_lists_what_may_be_chosen(client):
    catalog = client.get_catalog()
    assert {"default", "bert-lr", "biobert-rf"} <= {preset.name for preset in catalog.presets}
    assert {"lr", "rf", "mlp"} <= set(catalog.classifiers)
    assert "schedule" in catalog.samplers
