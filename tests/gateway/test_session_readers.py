"""One contract for every SessionReader: the store on SQLite and PostgreSQL, and the sessions in memory."""

from dataclasses import replace

import pytest

from evisift import OutsideScore, Record, Session, Vote
from evisift.internal.runtime.errors import NotFoundError
from evisift.internal.session import records
from evisift.internal.session.labels import State
from evisift.internal.session.ports.sessions import RecordProgress, ScoreSource, SessionHead
from evisift.internal.session.presets import choose_model
from evisift.internal.store.reader import StoreReader
from tests.support.learning import EditableSessions
from tests.support.screening import EXCLUDE, INCLUDE, QUESTION

MODEL = choose_model("words")
TITLES = ["Zinc for colds", "Insulin pumps", "Dialysis at home", "Broken wrists", "Soil bacteria"]


class ThroughGateway:
    """Makes the edits of EditableSessions through the API. A record's id is its position."""

    def __init__(self, client):
        self._client, self._imports = client, {}

    def add_records(self, session, added):
        sent = [Record(record_id=each.record_id, title=each.title) for each in added]
        answer = self._client.add_records(session, sent, source=f"Search {len(self._imports)}")
        self._imports[tuple(int(each.record_id) for each in added)] = answer.import_name
        return answer.version

    def set_states(self, session, states):
        decisions = {State.INCLUDED: INCLUDE, State.EXCLUDED: EXCLUDE}
        votes = [Vote(record_id=str(position), decision=decisions[state]) for position, state in states.items()]
        return self._client.submit_votes(session, "ana", votes).version

    def add_scores(self, session, source, scores):
        sent = [OutsideScore(record_id=str(position), score=score) for position, score in scores.items()]
        return self._client.submit_scores(session, source, sent, label_free=True).version

    def edit(self, session, **settings):
        return self._client.update_session(
            Session(name=session, **settings), fields=settings, wording_only=True
        ).version

    def edit_text(self, session, position, title):
        return self._client.update_records(session, [Record(record_id=str(position), title=title)]).version

    def remove(self, session, positions):
        return self._client.delete_import(self._imports[tuple(positions)]).version

    def delete(self, session):
        self._client.delete_session(session)


@pytest.fixture(params=["store", "memory"])
def parts(request, gateway, client):
    """A reader, its writer, and a session at version 3 that got three records and then two."""
    if request.param == "store":
        reader, writer = StoreReader(gateway.database), ThroughGateway(client)
        session = client.create_session(Session(question=QUESTION, criteria="Trials", preset="words", seed=7)).name
    else:
        reader = writer = EditableSessions()
        writer.create(session := "sessions/1", QUESTION, MODEL, criteria="Trials", seed=7, second_reading=True)
    for positions in ((0, 1, 2), (3, 4)):
        writer.add_records(session, [records.Record(str(at), TITLES[at]) for at in positions])
    return reader, writer, session


def titles(reader, session, since=0, count=5):
    return [(text.position, text.title) for text in reader.texts(session, since, count)]


def test_each_write_changes_its_own_fields_of_the_head(parts):
    reader, writer, session = parts
    head = reader.changes(session, 0).head
    assert head == SessionHead(head.tenant, 3, 3, 5, QUESTION, "Trials", MODEL, seed=7, second_reading=True)
    settings = {"question": "Zinc?", "recall_target": 0.9, "confidence": 0.8, "learn_from_first_votes": True}
    for write, changed in [
        (lambda: writer.set_states(session, {0: State.INCLUDED}), {}),
        (lambda: writer.edit_text(session, 1, "Insulin pens"), {"text_version": 5}),
        (lambda: writer.add_scores(session, "judge", {0: 0.5}), {"scores_version": 6}),
        (lambda: writer.edit(session, **settings), settings),
        (lambda: writer.edit(session, eligible_languages=("de",)), {"eligible_languages": ("de",)}),
        (lambda: writer.remove(session, (3, 4)), {"text_version": 9, "scores_version": 9, "removed_count": 2}),
    ]:
        head = replace(head, version=head.version + 1, **changed)
        assert (write(), reader.changes(session, 0).head) == (head.version, head)


def test_changes_give_the_latest_progress_of_each_record_that_changed(parts):
    reader, writer, session = parts
    writer.set_states(session, {0: State.INCLUDED, 1: State.INCLUDED})
    writer.set_states(session, {1: State.EXCLUDED})
    writer.remove(session, (3, 4))
    states = State.INCLUDED, State.EXCLUDED, State.UNSEEN, State.REMOVED, State.REMOVED
    for since, positions in [(0, range(5)), (3, [0, 1, 3, 4]), (4, [1, 3, 4]), (6, []), (99, [])]:
        assert sorted(reader.changes(session, since).records) == [
            RecordProgress(at, states[at], reading_count=at == 1) for at in positions
        ]


def test_texts_come_by_position_and_only_if_they_changed(parts):
    reader, writer, session = parts
    assert titles(reader, session) == [*enumerate(TITLES)]
    assert titles(reader, session, since=2, count=4) == [(3, TITLES[3])]
    writer.remove(session, (3, 4))
    writer.edit_text(session, 1, "Insulin pens")
    writer.set_states(session, {0: State.INCLUDED})
    assert titles(reader, session, since=3) == [(1, "Insulin pens"), (3, ""), (4, "")]
    assert titles(reader, session, since=5) == []


def test_scores_add_up_by_source(parts):
    reader, writer, session = parts
    writer.add_scores(session, "b", {0: 0.1, 1: 0.2})
    writer.add_scores(session, "a", {2: 0.3, 4: 0.4})
    writer.add_scores(session, "b", {1: 0.9})
    assert reader.score_sources(session) == [ScoreSource("a", True, 5), ScoreSource("b", True, 6)]
    writer.remove(session, (3, 4))
    assert [source.version for source in reader.score_sources(session)] == [7, 7]
    assert [reader.outside_scores(session, source) for source in "abc"] == [{2: 0.3}, {0: 0.1, 1: 0.9}, {}]


def test_what_is_gone_is_not_found(parts):
    reader, writer, session = parts
    assert reader.known_studies(session) == []
    writer.delete(session)
    for read in (
        lambda: reader.changes(session, 0),
        lambda: titles(reader, session),
        lambda: reader.known_studies(session),
        lambda: reader.score_sources(session),
        lambda: reader.outside_scores(session, "judge"),
        lambda: reader.prior("default", "priors/none"),
    ):
        with pytest.raises(NotFoundError):
            read()
    assert not reader.is_prior_pending("default", "priors/none")
