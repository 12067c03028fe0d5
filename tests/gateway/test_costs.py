"""What a call costs the store, in steps of SQLite's virtual machine, must not grow with the session."""

import pytest
from sqlalchemy import event

from evisift import Record, Vote
from evisift.internal.store.database import Database
from evisift.internal.store.reader import StoreReader
from tests.support.gateway import RunningGateway
from tests.support.screening import EXCLUDE, made_up, new_session, next_ids, on_topic, screen, vote

SIZE = 2_000
# Any walk through the session takes several steps for each record.
FEW_STEPS = SIZE


class Meter:
    def __init__(self, gateway):
        self.steps, self.skipped = 0, 0
        # The services catch up in the background, so they get connections of their own.
        gateway.learner._reader._database = Database(gateway.database_url)
        event.listen(gateway.database._engine, "connect", self._count_steps)
        gateway.database.close()
        rank = gateway.ranker.rank

        def counting(session, version, listing, count=None, skip=(), *rest, **options):
            self.skipped += len(skip)
            return rank(session, version, listing, count, skip, *rest, **options)

        gateway.ranker.rank = counting

    def _count_steps(self, connection, _):
        connection.set_progress_handler(self._step, 50)

    def _step(self):
        self.steps += 50

    def of(self, work):
        self.steps, self.skipped = 0, 0
        work()
        return self.steps + self.skipped * 10


@pytest.fixture
def gateway(sqlite_url):
    with RunningGateway(sqlite_url) as running:
        running.meter = Meter(running)
        yield running


def vote_and_fetch(client, session, reviewer):
    [served] = next_ids(client, session, reviewer)
    return lambda: vote(client, session, reviewer, served, EXCLUDE) and next_ids(client, session, reviewer)


def test_a_reviewer_who_is_far_ahead_slows_nobody(gateway, client):
    session = new_session(client, made_up(SIZE), votes_per_record=2)
    ahead = screen(client, session, "ana", on_topic, batch=500, until=lambda read: len(read) >= 1_500)
    for reviewer in ("ana", "ben"):
        assert gateway.meter.of(vote_and_fetch(client, session, reviewer)) < FEW_STEPS
    assert next_ids(client, session, "ben", 3) == ahead[1:4]
    assert set(next_ids(client, session, "ana", 50)).isdisjoint(ahead)


def test_first_votes_that_were_sent_unasked_slow_nobody_and_leave_the_order_to_the_ranking(gateway, client):
    session = new_session(client, made_up(SIZE), votes_per_record=2)
    client.submit_votes(session, "ana", [Vote(record_id=f"r{n}", decision=EXCLUDE) for n in range(1_500, 0, -1)])
    ranked = client.list_ranked_ids(session).record_ids
    assert next_ids(client, session, "ben", 5) == ranked[:5]
    assert next_ids(client, session, "ana", 5) == [each for each in ranked if not 0 < int(each[1:]) <= 1_500][:5]
    session = new_session(client, made_up(SIZE), votes_per_record=2)
    client.submit_votes(session, "ana", [Vote(record_id=f"r{n}", decision=EXCLUDE) for n in range(1_500)])
    for reviewer in ("ana", "ben"):
        assert gateway.meter.of(vote_and_fetch(client, session, reviewer)) < FEW_STEPS


def test_a_sample_costs_nothing_while_it_is_screened_or_after(gateway, client):
    session = new_session(client, made_up(SIZE))
    drawn = client.create_sample(session, 1_000).record_ids
    assert gateway.meter.of(vote_and_fetch(client, session, "ana")) < FEW_STEPS
    assert screen(client, session, "ana", on_topic, batch=999, until=len) == drawn[1:]
    assert gateway.meter.of(vote_and_fetch(client, session, "ana")) < FEW_STEPS


@pytest.mark.parametrize("change", ["regroup", "correct", "undo"])
def test_adding_a_record_after_a_change_reads_only_what_changed(gateway, client, change):
    session = new_session(client, made_up(SIZE), deduplicate=True)
    paper = {"title": "Tai chi for balance in older people", "doi": "10.1000/tai-chi"}
    if change == "regroup":
        client.set_duplicate(session, "r1", "r2")
    elif change == "correct":
        client.update_records(session, [Record(record_id="r1", **paper)])
    else:
        client.delete_import(client.add_records(session, [Record(record_id="x", **paper)], source="Embase").import_name)
    assert gateway.meter.of(lambda: client.add_records(session, [Record(record_id="new", **paper)])) < FEW_STEPS
    grouped = {(pair.record.record_id, pair.original.record_id) for pair in client.list_duplicates(session)}
    assert {pair for pair in grouped if "new" in pair} == ({("new", "r1")} if change == "correct" else set())


def test_the_services_find_a_few_changed_texts_at_once(gateway, client):
    session = new_session(client, made_up(SIZE))
    before, texts = client.get_session(session).version, []
    client.add_records(session, made_up(2, SIZE))
    for record_id in ("r1900", "r5"):
        client.update_records(session, [Record(record_id=record_id, title="Corrected")])
    assert (
        gateway.meter.of(lambda: texts.extend(StoreReader(gateway.database).texts(session, before, SIZE + 1)))
        < FEW_STEPS
    )
    assert [text.position for text in texts] == [5, 1900, SIZE]


def test_progress_reads_only_the_session(gateway, client):
    session = new_session(client, made_up(SIZE))
    next_ids(client, session, "ana")
    assert gateway.meter.of(lambda: client.get_progress(session)) < FEW_STEPS
    stream = client.watch_progress(session)
    assert gateway.meter.of(lambda: next(stream)) < FEW_STEPS
    assert gateway.meter.of(lambda: vote(client, session, "ana", "r1", EXCLUDE) and next(stream)) < FEW_STEPS
