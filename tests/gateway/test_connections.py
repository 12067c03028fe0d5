"""A few connections to PostgreSQL serve many calls, and votes always find one."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest

from evisift import FileFormat
from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import ExhaustedError
from tests.support.gateway import RunningGateway
from tests.support.processes import eventually
from tests.support.screening import INCLUDE, made_up, new_session, on_topic, round_trip, screen, vote


@pytest.fixture
def url(postgres):
    return postgres.new_database()


def count_connections(url, condition="true"):
    ours = "datname = current_database() AND application_name = 'evisift'"
    with psycopg.connect(url) as connection:
        return connection.execute(f"SELECT count(*) FROM pg_stat_activity WHERE {ours} AND {condition}").fetchone()[0]


def test_two_connections_serve_whole_reviews_at_once(url, tmp_path):
    def review(number):
        (folder := tmp_path / str(number)).mkdir()
        session = new_session(client, made_up(20))
        client.next_records(session, "ben", explain=True)
        screen(client, session, "ben", on_topic)
        client.get_progress(session), client.get_report(session)
        client.export_records(session, folder / "records.csv", FileFormat.FILE_FORMAT_CSV)
        client.import_file(session, folder / "records.csv")
        round_trip(client, session, folder)
        client.delete_session(session)

    with RunningGateway(url, database_connections=2) as gateway, gateway.client() as client:
        with ThreadPoolExecutor(4) as threads:
            list(threads.map(review, range(4)))
        assert count_connections(url) == 2


def test_long_work_leaves_half_of_the_connections_to_votes(url):
    with RunningGateway(url, database_connections=4) as gateway, gateway.client() as client, ExitStack() as held:
        session, database = new_session(client, made_up(2)), gateway.database
        for _ in range(2):
            held.enter_context(database.read(long=True))
        for more in (database.read(long=True), database.write(bulk=True)):
            with deadlines.within(0.05), pytest.raises(ExhaustedError, match="long calls"), more:
                pass
        waiting = threading.Thread(target=client.get_report, args=(session,))
        waiting.start()
        vote(client, session, "ana", "r0", INCLUDE)
        assert waiting.is_alive()
        held.close()
        waiting.join()


def test_votes_that_wait_for_one_session_leave_connections_to_the_others(url):
    with RunningGateway(url, database_connections=3) as gateway, gateway.client() as client:
        locked, free = (new_session(client, made_up(6)) for _ in range(2))
        with ThreadPoolExecutor(6) as threads, psycopg.connect(url) as holder:
            holder.execute("SELECT FROM sessions ORDER BY id LIMIT 1 FOR UPDATE")
            queued = [threads.submit(vote, client, locked, "ana", f"r{at}", INCLUDE) for at in range(6)]
            eventually(lambda: count_connections(url, "wait_event_type = 'Lock'") >= 2)
            time.sleep(0.3)
            vote(client, free, "ana", "r0", INCLUDE)
            assert count_connections(url, "wait_event_type = 'Lock'") == 2
            assert not any(each.done() for each in queued)
        assert len({each.result().version for each in queued}) == 6
