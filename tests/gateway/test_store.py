import os
import re
import subprocess
import time

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import event, func, select
from sqlalchemy.schema import CreateIndex

from evisift.internal.runtime.errors import InvalidInputError, PreconditionError, UnavailableError
from evisift.internal.store.database import Database
from evisift.internal.store.migrate import migrate
from evisift.internal.store.prepared import Prepared
from evisift.internal.store.schema import metadata
from tests.support.gateway import RunningGateway
from tests.support.ports import free_port
from tests.support.processes import EVISIFT
from tests.support.screening import made_up, new_session, on_topic, screen


@pytest.mark.filterwarnings("ignore:.*expression-based index")
def test_replicas_that_start_together_migrate_once_to_the_schema(new_store):
    url = new_store()
    starts = [subprocess.Popen([EVISIFT, "migrate"], env={**os.environ, "EVISIFT_DATABASE_URL": url}) for _ in range(2)]
    assert [start.wait() for start in starts] == [0, 0]
    with Database(url).read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        if connection.dialect.name == "sqlite":
            # Alembic cannot compare its indexes on expressions.
            made = connection.exec_driver_sql("SELECT sql FROM sqlite_master WHERE sql LIKE 'CREATE%INDEX%'").scalars()
            meant = (CreateIndex(index) for table in metadata.tables.values() for index in table.indexes)
            assert {re.sub("[()]", "", sql) for sql in made} == {
                re.sub("[()]", "", str(each.compile(connection))) for each in meant
            }


def test_a_store_from_a_newer_release_is_left_alone(new_store):
    database = Database(new_store())
    migrate(database)
    with database.write() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(PreconditionError, match="newer evisift"):
        migrate(database)


def test_a_write_is_flushed_even_after_one_that_need_not_be(gateway):
    question, flushed = ("PRAGMA synchronous", 2) if gateway.database.file else ("SHOW synchronous_commit", "on")
    for durable in (False, True):
        with gateway.database.write(durable=durable) as connection:
            assert (connection.exec_driver_sql(question).scalar() == flushed) == durable


def test_a_vote_and_fetch_go_straight_to_the_driver(new_store):
    with RunningGateway(new_store()) as gateway, gateway.client() as client:
        session, slow = new_session(client, made_up(20)), []
        screen(client, session, "ana", on_topic, batch=1, until=len)
        event.listen(gateway.database._engine, "before_execute", lambda _, statement, *rest: slow.append(statement))
        screen(client, session, "ana", on_topic, batch=1, until=lambda read: len(read) > 2)
        assert [*map(str, slow)] == []


def test_postgres_keeps_its_plans_between_reads_and_a_lost_connection_is_replaced(postgres):
    url = postgres.new_database()
    database, own_id = Database(url), Prepared(select(func.pg_backend_pid().label("id")))
    for _ in range(10):
        with database.read() as connection:
            own_id.rows(connection, {})
    with database.read() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM pg_prepared_statements").scalar()

    def cut(connection_id):
        with psycopg.connect(url) as other:
            other.execute("SELECT pg_terminate_backend(%s, 10000)", connection_id)

    def read_while_cut():
        with database.read() as connection:
            cut(own_id.first(connection, {}))
            own_id.rows(connection, {})

    with pytest.raises(UnavailableError):
        read_while_cut()
    cut(*database.rows(own_id, {}))
    time.sleep(0.2)
    assert database.rows(own_id, {})
    database.close()


def test_a_store_that_cannot_be_used_says_why_and_hides_its_password(tmp_path):
    with pytest.raises(InvalidInputError, match="postgresql://USER"):
        Database("mysql://me:hunter2@localhost/db")
    with pytest.raises(UnavailableError) as caught:
        migrate(Database(f"postgresql://me:hunter2@127.0.0.1:{free_port()}/db"))
    assert "hunter2" not in str(caught.value)
    (tmp_path / "notes").write_text("not a database, " * 100)
    with pytest.raises(PreconditionError, match="not a store"):
        migrate(Database(f"sqlite:///{tmp_path / 'notes'}"))


@pytest.mark.parametrize("batch", [1, 10, 200])
def test_screening_never_has_sqlite_scan_a_session(sqlite_url, batch):
    with RunningGateway(sqlite_url) as gateway:
        session, statements = new_session(gateway.client(), made_up(200)), []

        @event.listens_for(gateway.database._engine, "checkout")
        def keep(connection, *_):
            connection.set_trace_callback(statements.append)

        screen(gateway.client(), session, "ana", on_topic, batch=batch, until=len)
        queries = [sql for sql in statements if sql.startswith(("SELECT", "UPDATE", "DELETE"))]
        with gateway.database.read() as connection:
            plans = [connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}").all() for sql in queries]
    steps = [
        step.detail for plan in plans for step in plan if re.search(r" (records|record_states|votes)\b", step.detail)
    ]
    steps = [step for step in steps if "record_states_unfinished" not in step]
    assert len(steps) > 5
    assert [step for step in steps if step.startswith("SCAN") or step.endswith(("(session_id=?)", "(<expr>=?)"))] == []
