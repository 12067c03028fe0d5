"""Backup and restore, by the very commands of docs/operations.md."""

import os
import re

import pytest

from evisift import ApiError
from tests.deploy.load import Load, made_up_pool, new_session, vote_on
from tests.deploy.tools import ROOT, tool
from tests.support.gateway import RunningGateway
from tests.support.processes import run


def run_documented(comment, folder, url, programs):
    page = (ROOT / "docs/operations.md").read_text()
    (commands,) = re.findall(rf"```sh\n# {comment}\n(.*?)```", page, re.DOTALL)
    env = {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}", "EVISIFT_DATABASE_URL": url}
    run("bash", "-e", "-c", commands, cwd=folder, env=env)


@pytest.mark.parametrize("store", ["SQLite", "PostgreSQL"])
def test_a_backup_taken_during_screening_restores_a_working_store(store, request, tmp_path):
    file = tmp_path / "evisift-data/evisift.db"
    if store == "SQLite":
        programs, url, restored_url = os.path.dirname(tool("sqlite3")), f"sqlite:///{file}", f"sqlite:///{file}"
    else:
        postgres = request.getfixturevalue("postgres")
        programs, url, restored_url = postgres.bin, postgres.new_database(), postgres.new_database()
    pool = made_up_pool(2000)
    with RunningGateway(url) as gateway:
        _, key = gateway.keys.create("default")
        with gateway.client(api_key=key) as client:
            session = new_session(client, pool, "words")
            first = client.submit_votes(session, "ada", [vote_on("1")], request_id="first")
            with Load(client, session, pool.relevant) as load:
                load.wait_for_votes(5)
                before = list(client.list_votes(session))
                run_documented(f"Back up {store}", tmp_path, url, programs)
                load.wait_for_votes(5)
            after = list(client.list_votes(session))
            records = [status.record for status in client.list_records(session)]
        # What a crash would leave: a log of later writes, which must not be replayed over the backup.
        leftovers = {path: path.read_bytes() for path in file.parent.glob("evisift.db-*")}
    if store == "SQLite":
        assert leftovers
        for path, content in {**leftovers, file: b"damaged"}.items():
            path.write_bytes(content)

    run_documented(f"Restore {store}", tmp_path, restored_url, programs)

    with RunningGateway(restored_url) as gateway, gateway.client(api_key=key) as client:
        restored = list(client.list_votes(session))
        assert len(before) <= len(restored) < len(after)
        assert restored == after[: len(restored)]
        assert client.get_progress(session).counts.unseen == len(records) - len(restored)
        assert [status.record for status in client.list_records(session)] == records
        assert client.submit_votes(session, "ada", [vote_on("1")], request_id="first") == first
        with Load(client, session, pool.relevant) as load:
            load.wait_for_fresh()
        assert new_session(client, made_up_pool(2), "words") != session
        with gateway.client() as stranger, pytest.raises(ApiError, match="UNAUTHENTICATED"):
            stranger.get_session(session)
