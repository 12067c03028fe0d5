"""What a call holds is given back when its work ends, even if its caller has left: no later and no sooner."""

import gc
import http.client
import json
import logging
import struct
import tempfile
import threading
from contextlib import ExitStack, closing, contextmanager

import grpc
import pytest

from evisift import FileFormat
from evisift.internal.runtime import deadlines
from evisift.v1.screening_pb2 import ExportSessionRequest, WatchProgressRequest
from evisift.v1.screening_pb2_grpc import ScreeningServiceStub
from evisift_gateway.handlers import exports
from evisift_gateway.store.transactions import Transactions
from tests.support import connect
from tests.support.gateway import RunningGateway
from tests.support.processes import eventually
from tests.support.screening import INCLUDE, made_up, new_session, vote

CALLS, STREAMS = 8, 4
FULL = f"limit of {STREAMS} progress streams"
# More than the sockets hold, so that a download cannot finish unread.
UNFINISHED_BYTES = 2**26
FORMATS = FileFormat.keys()[1:]


@pytest.fixture
def running(sqlite_url, caplog):
    with RunningGateway(sqlite_url, max_concurrent_calls=CALLS) as gateway:
        # The collector would free a forgotten stream by chance, and hide the leak.
        gc.disable()
        yield gateway
        gc.enable()
    assert [entry.getMessage() for entry in caplog.get_records("call") if entry.levelno >= logging.ERROR] == []


@pytest.fixture
def name(running):
    return new_session(running.client(), made_up(4))


@pytest.fixture
def opened(monkeypatch):
    """Every scratch file that the gateway opens."""
    files, real = [], tempfile.TemporaryFile
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda: files.append(real()) or files[-1])
    return files


def start_http(running, method, message, headers=None):
    link = http.client.HTTPConnection("127.0.0.1", running.settings.http_port)
    headers = {"content-type": "application/connect+json", **(headers or {})}
    link.request("POST", f"/evisift.v1.ScreeningService/{method}", connect.framed(message), headers)
    return closing(link)


def first_message(link):
    response = link.getresponse()
    return response.read(struct.unpack(">BI", response.read(5))[1]).decode()


def watch_over_http(running, name, readers):
    return first_message(readers.enter_context(start_http(running, "WatchProgress", {"session": name})))


def watch_over_grpc(running, name, readers):
    stub = ScreeningServiceStub(readers.enter_context(grpc.insecure_channel(running.address)))
    stream = stub.WatchProgress(WatchProgressRequest(session=name))
    readers.callback(stream.cancel)
    try:
        return str(next(stream))
    except grpc.RpcError as error:
        return error.details()


@pytest.mark.parametrize("watch", [watch_over_http, watch_over_grpc])
def test_streams_are_limited_and_freed_when_their_readers_leave(running, name, watch):
    for _ in range(3):
        with ExitStack() as readers:
            for _ in range(STREAMS):
                eventually(lambda: "counts" in watch(running, name, readers), seconds=30)
            assert FULL in watch(running, name, readers)


def test_a_stream_past_its_deadline_is_freed(running, name):
    for _ in range(STREAMS):
        connect.call_streaming(running.url, "WatchProgress", [{"session": name}], {"connect-timeout-ms": "100"})
    with ExitStack() as readers:
        for _ in range(STREAMS):
            eventually(lambda: "counts" in watch_over_http(running, name, readers), seconds=30)


def test_an_export_abandoned_over_grpc_closes_its_file(running, name, opened, monkeypatch):
    monkeypatch.setattr(exports, "write_archive", lambda _, out, **options: out.write(bytes(UNFINISHED_BYTES)))
    with grpc.insecure_channel(running.address) as channel:
        stream = ScreeningServiceStub(channel).ExportSession(ExportSessionRequest(session=name))
        assert next(stream).data
        stream.cancel()
    eventually(lambda: opened[0].closed, seconds=30)


@pytest.mark.parametrize("leaves_after_a_chunk", [False, True])
def test_an_abandoned_export_closes_its_file(running, name, opened, monkeypatch, leaves_after_a_chunk):
    may_write = threading.Event()
    monkeypatch.setattr(
        exports, "write_archive", lambda _, out, **options: may_write.wait() and out.write(bytes(UNFINISHED_BYTES))
    )
    with start_http(running, "ExportSession", {"session": name}) as link:
        eventually(lambda: opened)
        if leaves_after_a_chunk:
            may_write.set()
            assert "data" in json.loads(first_message(link))
    may_write.set()
    eventually(lambda: opened[0].closed, seconds=30)


@pytest.mark.parametrize(
    ("method", "message"),
    [("ExportSession", {}), ("ExportVotes", {}), *(("ExportRecords", {"format": kind}) for kind in FORMATS)],
)
def test_an_export_stops_at_its_deadline(running, name, opened, monkeypatch, method, message):
    vote(running.client(), name, "ana", "r0", INCLUDE)
    view = Transactions.view

    @contextmanager
    def late_view(*arguments, **options):
        with view(*arguments, **options) as snapshot, deadlines.within(0 if options.get("long") else None):
            yield snapshot

    monkeypatch.setattr(Transactions, "view", late_view)
    chunks, error = connect.call_streaming(running.url, method, [{"session": name, **message}])
    assert (chunks, opened[0].closed) == ([], True)
    assert error["code"] == "deadline_exceeded"


def test_an_upload_that_stalls_past_its_deadline_ends(running, opened):
    headers = {"connect-timeout-ms": "1000", "content-length": "9999"}
    with start_http(running, "ImportSession", {"data": "AAAA"}, headers) as link:
        assert "deadline_exceeded" in first_message(link)
        eventually(lambda: opened and opened[0].closed, seconds=30)
    assert not list(running.client().list_sessions())


def test_an_upload_cut_off_after_a_whole_archive_imports_nothing(running, name, opened):
    [chunk], _ = connect.call_streaming(running.url, "ExportSession", [{"session": name}])
    with start_http(running, "ImportSession", chunk, {"content-length": "999999"}):
        eventually(lambda: len(opened) == 2)
    eventually(lambda: opened[1].closed, seconds=30)
    assert [session.name for session in running.client().list_sessions()] == [name]


def test_work_counts_against_the_limit_after_its_caller_has_left(running, name, monkeypatch):
    may_end, at_work = threading.Event(), []
    monkeypatch.setattr(running.learner, "vector_progress", lambda _: at_work.append(1) or (may_end.wait() and None))

    def leave_one_more():
        connect.call(running.url, "GetProgress", {"session": name}, {"connect-timeout-ms": "200"})
        return len(at_work) == CALLS

    try:
        eventually(leave_one_more)
        assert connect.call(running.url, "ListSessions", {})[1].get("code") == "resource_exhausted"
    finally:
        may_end.set()
    eventually(lambda: connect.call(running.url, "ListSessions", {})[0] == 200, seconds=30)
