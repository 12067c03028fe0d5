import asyncio
import threading

import pytest

from evisift import ApiError, AsyncClient, FileFormat, Session, Vote
from tests.support.gateway import RunningGateway
from tests.support.screening import INCLUDE, QUESTION, made_up, new_session, refused, vote


@pytest.fixture
def running(sqlite_url):
    with RunningGateway(sqlite_url) as gateway:
        yield gateway


def test_large_uploads_are_split_and_lists_are_paged(running):
    client = running.client()
    name, records = new_session(client), made_up(2500)
    answers = [client.add_records(name, iter(records), request_id="u" * 256) for _ in range(2)]
    assert answers[0] == answers[1]
    assert (answers[0].added_count, answers[0].version) == (2500, 4)
    assert [status.record for status in client.list_records(name)] == records
    assert len({candidate.record.record_id for candidate in client.list_ranking(name)}) == 2500


def test_a_vote_waits_out_a_restart(running):
    client = running.client()
    name = new_session(client, made_up(1))
    running.stop()
    with refused("UNAVAILABLE"):
        running.client(timeout=0.5).get_session(name)
    starter = threading.Timer(0.3, running.start)
    starter.start()
    vote(client, name, "ana", "r0", INCLUDE)
    starter.join()
    assert len([*client.list_votes(name)]) == 1


def test_a_failed_download_leaves_the_old_file(running, tmp_path):
    (tmp_path / "out").mkdir()
    path = tmp_path / "out/records.csv"
    path.write_text("earlier")
    with refused("NOT_FOUND"):
        running.client().export_records("sessions/none", path, FileFormat.FILE_FORMAT_CSV)
    assert [file.read_text() for file in path.parent.iterdir()] == ["earlier"]


def test_the_async_client_screens_streams_and_fails_alike(running, tmp_path):
    async def session_of_work():
        async with AsyncClient(running.address) as client:
            name = (await client.create_session(Session(question=QUESTION))).name
            await client.add_records(name, made_up(8))
            served = await asyncio.gather(*(client.next_records(name, reviewer, 2) for reviewer in ("ana", "ben")))
            ids = [candidate.record.record_id for answer in served for candidate in answer.candidates]
            await client.submit_votes(name, "ana", [Vote(record_id=each, decision=INCLUDE) for each in ids])
            stream = client.watch_progress(name)
            assert (await anext(stream)).counts.included == 4
            await stream.aclose()
            await client.export_session(name, tmp_path / "archive")
            copy = await client.import_session(tmp_path / "archive")
            assert [each.record_id async for each in client.list_votes(copy.name)] == ids
            with refused("NOT_FOUND", "name"):
                await client.get_session("sessions/none")

    asyncio.run(session_of_work())


def test_an_oversized_message_is_not_called_overload(client):
    with pytest.raises(ApiError) as caught:
        client.create_prior(content=bytes(65 * 2**20))
    assert (caught.value.code.name, caught.value.reason) == ("RESOURCE_EXHAUSTED", "LIMIT_EXCEEDED")
