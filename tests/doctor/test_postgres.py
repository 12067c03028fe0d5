"""Databases that cannot hold the store, as the doctor, the commands and running calls meet them."""

import re
import uuid
from pathlib import Path

import psycopg
import pytest
from sqlalchemy import make_url

from evisift import ApiError, Record
from evisift.internal.store.database import Database
from evisift.internal.store.migrate import migrate
from tests.support.gateway import RunningGateway
from tests.support.ports import free_port
from tests.support.postgres import Postgres
from tests.support.processes import eventually, run
from tests.support.proxy import Proxy
from tests.support.screening import INCLUDE, made_up, new_session, vote

FIRST_RELEASE = Path(__file__).parents[1] / "released/first/store.postgresql.sql"


def sql(url, statement):
    with psycopg.connect(url, autocommit=True, client_encoding="utf8") as connection:
        cursor = connection.execute(statement)
        return cursor.description and cursor.fetchall()


def changed(url, **parts):
    return make_url(url).set(**parts).render_as_string(hide_password=False)


def as_new_role(url, options=""):
    role = f"role_{uuid.uuid4().hex}"
    sql(url, f"CREATE ROLE {role} LOGIN {options}")
    return changed(url, username=role, password="hunter2")


def migrated(url):
    migrate(database := Database(url))
    database.close()
    return url


def of_first_release(postgres, url):
    run(postgres.bin / "psql", "--set=ON_ERROR_STOP=1", "--file", FIRST_RELEASE, url)
    return url


def advice(detail):
    return re.search("`(.*?)`", detail)[1]


def refusal(call):
    with pytest.raises(ApiError) as caught:
        call()
    return caught.value.code.name, caught.value.reason


@pytest.fixture(scope="module")
def standby(postgres):
    server = Postgres(standby_of=postgres)
    yield server
    server.remove()


def on_standby(standby, url):
    [(position,)] = sql(url, "SELECT pg_current_wal_lsn()")
    caught_up = f"SELECT pg_last_wal_replay_lsn() >= '{position}'"
    eventually(lambda: sql(changed(url, port=standby.port, database="postgres"), caught_up)[0][0])
    return changed(url, port=standby.port)


@pytest.fixture
def unfit(postgres, standby):
    def no_schema_rights():
        url = postgres.new_database()
        # As it is from PostgreSQL 15 on.
        sql(url, "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
        return as_new_role(url)

    def no_usable_schema():
        url = migrated(postgres.new_database())
        sql(url, "REVOKE ALL ON SCHEMA public FROM PUBLIC")
        return as_new_role(url)

    def read_only():
        url = postgres.new_database()
        sql(url, f"ALTER DATABASE {make_url(url).database} SET default_transaction_read_only = on")
        return url

    def shared(statement):
        sql(url := postgres.new_database(), statement)
        return url

    return {
        "shared": lambda: shared("CREATE TABLE sessions (user_id int)"),
        "shared with Alembic": lambda: shared("CREATE TABLE alembic_version AS SELECT '1975ea83b712' AS version_num"),
        "no schema rights": no_schema_rights,
        "no usable schema": no_usable_schema,
        "no table rights": lambda: as_new_role(migrated(postgres.new_database())),
        "SQL_ASCII": lambda: postgres.new_database("TEMPLATE template0 ENCODING 'SQL_ASCII'"),
        "LATIN1": lambda: postgres.new_database("TEMPLATE template0 ENCODING 'LATIN1'"),
        "empty standby": lambda: on_standby(standby, postgres.new_database()),
        "standby": lambda: on_standby(standby, migrated(postgres.new_database())),
        "read-only": read_only,
        "no database": lambda: changed(postgres.new_database(), database="absent", password="hunter2"),
        "no server": lambda: f"postgresql://me:hunter2@127.0.0.1:{free_port()}/db",
        "misspelt option": lambda: changed(postgres.new_database(), password="hunter2", query={"sslmod": "require"}),
        "@ in password": lambda: f"postgresql://me:the@hunter2@127.0.0.1:{free_port()}/db",
    }


@pytest.mark.parametrize(
    ("case", "check", "says"),
    [
        ("no schema rights", "rights", "does not own the schema public.*GRANT USAGE, CREATE"),
        ("no usable schema", "rights", "does not own the schema public.*GRANT USAGE, CREATE"),
        ("no table rights", "rights", "lacks rights on the table.*owner is evisift"),
        ("SQL_ASCII", "encoding", "is SQL_ASCII.*CREATE DATABASE"),
        ("LATIN1", "encoding", "is LATIN1.*CREATE DATABASE"),
        ("empty standby", "database", "read-only standby.*primary"),
        ("standby", "database", "read-only standby.*primary"),
        ("read-only", "database", "default_transaction_read_only"),
        ("shared", "schema", "another application's table sessions"),
        ("shared with Alembic", "schema", "another application's table alembic_version"),
        ("no database", "database", '"absent" does not exist.*EVISIFT_DATABASE_URL'),
        ("no server", "database", "refused.*EVISIFT_DATABASE_URL"),
        ("misspelt option", "database", "EVISIFT_DATABASE_URL.*sslmod"),
        ("@ in password", "database", "%40"),
    ],
)
def test_the_doctor_and_every_command_give_the_same_one_line(
    unfit, doctor, command, monkeypatch, caplog, case, check, says
):
    url = unfit[case]()
    failed, _ = doctor(database_url=url)
    assert [*failed] == [check]
    assert re.search(says, failed[check])
    monkeypatch.setattr("signal.signal", lambda *_: None)
    serve = ["serve", "--port", free_port(), "--http-port", free_port()]
    for arguments in (["migrate"], ["keys", "create"], ["keys", "revoke", "x"], ["service", "gateway"], serve):
        assert command(*arguments, database_url=url)[0] == f"evisift: {failed[check]}"
    assert caplog.text == ""


def test_a_schema_of_its_own_gets_past_another_applications_tables(unfit, doctor, command):
    sql(url := unfit["shared"](), "CREATE SCHEMA own")
    url = changed(url, query={"options": "-csearch_path=own,public"})
    assert not command("migrate", database_url=url)[0]
    assert "the newest" in doctor(database_url=url)[1]["schema"]


def test_the_doctor_changes_nothing_and_its_advice_on_rights_works(postgres, unfit, doctor, command):
    url = unfit["no schema rights"]()
    sql(changed(url, username="evisift"), advice(doctor(database_url=url)[0]["rights"]))
    failed, found = doctor(database_url=url)
    assert (failed, found["schema"].startswith("None yet")) == ({}, True)
    assert sql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == []
    assert command("migrate", database_url=url)[0] == 0

    owner = of_first_release(postgres, postgres.new_database())
    url = as_new_role(owner)
    grants = advice(doctor(database_url=url)[0]["rights"])
    sql(owner, grants)
    assert "`evisift migrate` as their owner, evisift" in doctor(database_url=url)[0]["rights"]
    assert "as their owner" in command("migrate", database_url=url)[0]
    sql(migrated(owner), grants.partition(";")[0])
    sql(owner, "REVOKE ALL ON ALL SEQUENCES IN SCHEMA public FROM " + make_url(url).username)
    assert "table sessions" in doctor(database_url=url)[0]["rights"]
    sql(owner, grants)
    failed, found = doctor(database_url=url)
    assert (failed, found["rights"].startswith("Enough until the next upgrade")) == ({}, True)

    with RunningGateway(url) as gateway, gateway.client() as client:
        session = new_session(client, made_up(2))
        sql(owner, f"REVOKE INSERT ON votes FROM {make_url(url).username}")
        vote_once = lambda: vote(gateway.client(timeout=3), session, "ana", "r0", INCLUDE)  # noqa: E731
        assert refusal(vote_once) == ("UNAVAILABLE", "STORE_FORBIDDEN")
        sql(owner, grants)
        vote(client, session, "ana", "r0", INCLUDE)


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_store_that_is_already_in_another_encoding_still_opens(postgres, caplog, encoding):
    url = postgres.new_database(f"TEMPLATE template0 ENCODING '{encoding}'")
    with pytest.MonkeyPatch.context() as first_release:
        first_release.setattr("evisift.internal.store.migrate.encoding_problem", lambda _: "")
        migrated(url)
    with RunningGateway(url) as gateway, gateway.client() as client:
        assert encoding in caplog.text
        session = new_session(client, [Record(record_id="a", title="Ménière's disease", authors=["Ørsted"])])
        assert next(client.list_records(session)).record.title == "Ménière's disease"
        greek = [Record(record_id="b", title="TNF-α", authors=["Παπά"])]
        if encoding == "LATIN1":
            assert refusal(lambda: client.add_records(session, greek)) == ("FAILED_PRECONDITION", "STORE_ENCODING")
        else:
            client.add_records(session, greek)
            assert [*client.list_records(session)][1].record == greek[0]


def test_a_gateway_that_lands_on_a_standby_says_so_and_finds_the_primary_again(postgres, standby, command):
    url = postgres.new_database()
    with Proxy(postgres.port) as address, RunningGateway(changed(url, port=address.port)) as gateway:
        client = gateway.client()
        session = new_session(client, made_up(2))
        assert command("keys", "list", "--json", database_url=on_standby(standby, url)) == (0, "[]\n")
        address.to_port = standby.port
        gateway.database.close()
        hasty = gateway.client(timeout=3)
        assert client.get_session(session).record_count == 2
        assert refusal(lambda: vote(hasty, session, "ana", "r0", INCLUDE)) == ("UNAVAILABLE", "STORE_READ_ONLY")
        assert refusal(lambda: hasty.next_records(session, "ana")) == ("UNAVAILABLE", "STORE_READ_ONLY")
        assert client.get_session(session).record_count == 2
        address.to_port = postgres.port
        vote(client, session, "ana", "r0", INCLUDE)


def test_room_for_connections_follows_the_replicas_and_the_tightest_limit(postgres, doctor):
    owner = postgres.new_database()
    url = as_new_role(owner, "CONNECTION LIMIT 41")
    sql(owner, "GRANT CREATE ON SCHEMA public TO PUBLIC")
    two = {"database_url": url, "ranker_addresses": "a:1,b:1"}
    ours = Database(url)
    with ours.read(long=True), psycopg.connect(url):
        failed, found = doctor(**two)
        assert failed == {}
        assert "up to 40 connections in a rollout, and the role's CONNECTION LIMIT leaves 40" in found["connections"]
        with psycopg.connect(url):
            assert "lower EVISIFT_DATABASE_CONNECTIONS" in doctor(**two)[0]["connections"]
            assert doctor(**two, database_connections=3)[0] == {}
    ours.close()
    assert (
        "248 connections in a rollout, and max_connections"
        in doctor("--replicas", 15, database_url=owner)[0]["connections"]
    )
