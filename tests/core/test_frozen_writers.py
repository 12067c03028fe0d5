"""A writer that stops within a batch of statements, where PostgreSQL's own timeouts do not reach."""

from contextlib import closing

import psycopg
import pytest

from evisift.internal.runtime.errors import UnavailableError
from evisift.internal.store import database
from tests.support.processes import eventually

COUNT_UP = "UPDATE counter SET value = value + 1 RETURNING value"


@pytest.fixture
def url(postgres, monkeypatch):
    monkeypatch.setattr(database, "_WAIT_SECONDS", 2)
    monkeypatch.setattr(database, "_FROZEN_SECONDS", 1)
    with psycopg.connect(url := postgres.new_database()) as connection:
        connection.execute("CREATE TABLE counter AS SELECT 0 AS value")
    return url


def freeze_in_a_batch(url, application):
    connection = psycopg.connect(url, application_name=application)
    connection.execute("SET idle_in_transaction_session_timeout = '1s'")
    wire = connection.pgconn
    wire.enter_pipeline_mode()
    wire.send_query_params(COUNT_UP.encode(), None)
    wire.send_flush_request()
    eventually(lambda: not wire.flush())
    assert wire.get_result().get_value(0, 0) == b"1"
    return closing(connection)


def count_up(store):
    with store.write() as connection:
        return connection.exec_driver_sql(COUNT_UP).scalar()


def test_a_frozen_replica_loses_its_lock_and_its_write(url):
    with freeze_in_a_batch(url, "evisift"), closing(database.Database(url)) as store:
        with pytest.raises(UnavailableError):
            count_up(store)
        assert count_up(store) == 1


def test_another_programs_connection_is_left_alone(url):
    with freeze_in_a_batch(url, "psql"), closing(database.Database(url)) as store:
        for _ in range(2):
            with pytest.raises(UnavailableError):
                count_up(store)
