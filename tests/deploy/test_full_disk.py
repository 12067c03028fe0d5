"""A store whose disk is full says so, keeps what it acknowledged, and goes on once there is room."""

import errno
import shutil
import tempfile
from pathlib import Path

import grpc
import psycopg
import pytest

from evisift import ApiError, Session
from tests.deploy.load import made_up_pool, vote_on
from tests.support.gateway import RunningGateway
from tests.support.processes import run


@pytest.fixture
def small_disk():
    # Not under tmp_path, which PostgreSQL's user may not enter.
    with tempfile.TemporaryDirectory(prefix="evisift-disk-") as folder:
        if not shutil.which("mount") or run("mount", "-ttmpfs", "-osize=24m", "tmpfs", folder, check=False).returncode:
            pytest.skip("this user cannot mount a small tmpfs")
        yield Path(folder)
        run("umount", "--lazy", folder)


@pytest.fixture(params=["SQLite", "PostgreSQL"])
def store_url(request, small_disk):
    if request.param == "SQLite":
        yield f"sqlite:///{small_disk}/evisift.db"
        return
    postgres, tables = request.getfixturevalue("postgres"), small_disk / "tables"
    tables.mkdir()
    shutil.chown(tables, postgres.folder.owner())
    other_url = postgres.new_database()
    with psycopg.connect(other_url, autocommit=True) as connection:
        connection.execute(f"CREATE TABLESPACE small LOCATION '{tables}'")
        connection.execute("CREATE DATABASE on_small_disk TABLESPACE small")
        yield f"{other_url.rpartition('/')[0]}/on_small_disk"
        connection.execute("DROP DATABASE on_small_disk WITH (FORCE)")
        connection.execute("DROP TABLESPACE small")


def fill(disk):
    with pytest.raises(OSError, match=f"Errno {errno.ENOSPC}"):
        (disk / "ballast").write_bytes(bytes(shutil.disk_usage(disk).total))
    return disk / "ballast"


def test_a_full_disk_gives_a_clear_error_and_no_damage(small_disk, store_url):
    records = made_up_pool(1200).records
    with RunningGateway(store_url) as gateway, gateway.client() as client:
        session = client.create_session(Session(question="Does exercise help?", preset="words")).name
        client.add_records(session, records[:1000])
        ballast, acknowledged = fill(small_disk), []

        def vote_on_the_rest(last):
            for record in records[len(acknowledged) : last]:
                client.submit_votes(session, "ada", [vote_on(record.record_id)], request_id=record.record_id)
                acknowledged.append(record.record_id)

        for write in (lambda: vote_on_the_rest(1000), lambda: client.add_records(session, records[1000:])):
            with pytest.raises(ApiError, match="disk is full") as refusal:
                write()
            assert (refusal.value.code, refusal.value.reason) == (grpc.StatusCode.RESOURCE_EXHAUSTED, "STORAGE_FULL")
        assert [vote.record_id for vote in client.list_votes(session)] == acknowledged
        assert client.get_progress(session).counts.total == 1000

        ballast.unlink()
        vote_on_the_rest(len(acknowledged) + 3)
        assert client.add_records(session, records[1000:]).added_count == 200
        gateway.restart()
        assert [vote.record_id for vote in client.list_votes(session)] == acknowledged
        assert client.get_progress(session).counts.excluded == len(acknowledged)
        assert [status.record.abstract for status in client.list_records(session)] == [r.abstract for r in records]
        if gateway.database.file:
            with gateway.database.read() as connection:
                assert connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
