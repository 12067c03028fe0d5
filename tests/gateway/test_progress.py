import pytest

from evisift import Record, Session, Vote
from tests.support.gateway import one_store
from tests.support.screening import (
    EXCLUDE,
    INCLUDE,
    QUESTION,
    RETRACT,
    made_up,
    new_session,
    next_ids,
    on_topic,
    screen,
    vote,
)


def is_safe(client, session):
    progress = client.get_progress(session)
    assert not progress.stale
    return progress.strict.safe_to_stop, progress.calibrated.safe_to_stop


@pytest.fixture
def finished(client):
    """A session screened until both rules say stop, with records left unread."""
    name = new_session(client, made_up(400))
    order = screen(client, name, "ana", on_topic, batch=40, until=lambda _: all(is_safe(client, name)))
    assert len(order) < 400
    return name, order


def test_progress_and_the_report_add_up(client, finished):
    name, order = finished
    progress, report = client.get_progress(name), client.get_report(name)
    assert (progress.counts.included, progress.counts.unseen, progress.counts.total) == (100, 400 - len(order), 400)
    assert "95%" in progress.strict.statement
    assert progress.relevant_left.low <= progress.relevant_left.expected <= max(progress.relevant_left.high, 1)
    assert (report.prisma.screened, report.prisma.unread) == (len(order), 400 - len(order))
    assert report.included_at == [rank for rank, record_id in enumerate(order, 1) if on_topic(record_id)]


@one_store
def test_new_records_end_a_safe_stop(client, finished):
    client.add_records(finished[0], made_up(8, 400))
    assert is_safe(client, finished[0]) == (False, False)


@one_store
def test_an_unread_record_corrected_into_a_likely_one_ends_a_safe_stop(client, finished):
    name, _ = finished
    unread = next(client.list_ranking(name)).record.record_id
    client.update_records(name, [Record(record_id=unread, title=QUESTION, abstract=made_up(1)[0].abstract)])
    assert is_safe(client, name) == (False, False)
    assert unread in client.list_records_to_read(name, "calibrated").record_ids


@one_store
def test_new_criteria_end_a_safe_stop_if_they_point_to_unread_records(client, finished):
    name, _ = finished
    client.update_session(Session(name=name, display_name="Renamed"))
    assert is_safe(client, name) == (True, True)
    client.update_session(Session(name=name, criteria=next(client.list_ranking(name)).record.abstract))
    assert is_safe(client, name) == (False, False)


@one_store
def test_the_next_lease_does_not_end_a_safe_stop(client, finished):
    assert len(next_ids(client, finished[0], "ana", 10)) == 10
    assert is_safe(client, finished[0]) == (True, True)


def test_records_that_a_colleague_sits_on_bar_a_stop_until_they_are_read(gateway, client):
    name = new_session(client, made_up(400))
    held = next_ids(client, name, "ben", 30)
    assert all(map(on_topic, held))
    screen(client, name, "ana", on_topic, batch=40, until=lambda order: len(order) >= 360)
    assert is_safe(client, name) == (False, False)
    gateway.let_pass(1801)
    assert is_safe(client, name) == (False, False)
    assert screen(client, name, "ana", on_topic, batch=30, until=len) == held
    assert is_safe(client, name) == (True, True)


@one_store
def test_retracted_includes_suspend_a_safe_stop(client, finished):
    name, order = finished
    client.submit_votes(name, "ana", [Vote(record_id=each, decision=RETRACT) for each in order[:10]])
    assert is_safe(client, name) == (False, False)


@one_store
def test_votes_count_the_same_whether_or_not_their_records_were_served(client, finished):
    name = new_session(client, made_up(400))
    same = [Vote(record_id=each, decision=INCLUDE if on_topic(each) else EXCLUDE) for each in finished[1]]
    client.submit_votes(name, "ana", same)
    assert is_safe(client, name) == (True, True)


def test_the_stream_follows_the_votes_across_a_restart(gateway, client, session):
    stream = client.watch_progress(session)
    assert next(stream).counts.included == 0
    vote(client, session, "ana", "r0", INCLUDE)
    assert any(progress.counts.included == 1 for progress in stream)
    gateway.restart()
    vote(client, session, "ana", "r4", INCLUDE)
    assert any(progress.counts.included == 2 for progress in stream)
    stream.close()
