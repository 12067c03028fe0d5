"""The client's pings must tell a slow link from a frozen gateway. Each case outlasts their 8 seconds."""

import random
import time
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from evisift import Client, FileFormat, Record
from evisift.v1.screening_pb2 import WatchProgressRequest
from evisift.v1.screening_pb2_grpc import ScreeningServiceStub
from tests.support.gateway import RunningGateway
from tests.support.proxy import Proxy
from tests.support.screening import INCLUDE, made_up, new_session, vote

BYTES_PER_SECOND = 100_000
# 1.2 MB that do not compress much.
RECORDS = [Record(record_id=str(at), title="A", abstract=random.Random(at).randbytes(6000).hex()) for at in range(100)]


@pytest.fixture(scope="module")
def gateway(tmp_path_factory):
    with RunningGateway(f"sqlite:///{tmp_path_factory.mktemp('store') / 'evisift.db'}") as running:
        yield running


def test_a_slow_download_is_not_cut(gateway, tmp_path):
    session = new_session(gateway.client(), RECORDS)
    with Proxy(gateway.settings.port, BYTES_PER_SECOND) as link, Client(f"127.0.0.1:{link.port}", timeout=6) as client:
        client.export_records(session, tmp_path / "records.csv", FileFormat.FILE_FORMAT_CSV)
    assert (tmp_path / "records.csv").stat().st_size > 12 * BYTES_PER_SECOND
    assert link.connections == 1


def test_a_slow_upload_is_not_cut(gateway):
    session = new_session(gateway.client())
    with Proxy(gateway.settings.port, BYTES_PER_SECOND) as link, Client(f"127.0.0.1:{link.port}") as client:
        assert client.add_records(session, RECORDS).added_count == len(RECORDS)
    assert link.connections == 1


@pytest.mark.parametrize("work", ["votes", "download", "uploads"])
def test_a_frozen_gateway_is_left_for_another(gateway, tmp_path, work):
    session = new_session(gateway.client(), [*made_up(2), *RECORDS])
    with Proxy(gateway.settings.port) as one, Proxy(gateway.settings.port) as other:
        client = Client(f"ipv4:127.0.0.1:{one.port},127.0.0.1:{other.port}")
        call = {
            "votes": lambda: vote(client, session, "ana", "r0", INCLUDE),
            "download": lambda: client.export_records(session, tmp_path / "records.csv", FileFormat.FILE_FORMAT_CSV),
            "uploads": lambda: client.add_records(session, RECORDS[:6]),
        }[work]
        for _ in range(3):
            call()
        one.bytes_per_second = BYTES_PER_SECOND
        with ThreadPoolExecutor() as threads:
            # A download freezes midway.
            threads.submit(lambda: (time.sleep(work == "download"), one.freeze()))
            time.sleep(0.1)
            started = time.monotonic()
            # The gateways take calls in turn, so one of these meets the frozen one.
            call(), call()
        assert 4 < time.monotonic() - started < (50 if work == "uploads" else 25)


def test_the_first_releases_pings_are_answered_through_a_quiet_stream(gateway):
    """A gRPC server hangs up at the third ping that it finds too early."""
    pings = [
        ("grpc.keepalive_time_ms", 3000),
        ("grpc.keepalive_timeout_ms", 5000),
        ("grpc.http2.ping_timeout_ms", 5000),
        ("grpc.http2.max_pings_without_data", 0),
    ]
    session = new_session(gateway.client(), made_up(2))
    with grpc.insecure_channel(f"127.0.0.1:{gateway.settings.port}", pings) as channel:
        stream = ScreeningServiceStub(channel).WatchProgress(WatchProgressRequest(session=session), timeout=20)
        with pytest.raises(grpc.RpcError) as ended:
            list(stream)
    assert ended.value.code() == grpc.StatusCode.DEADLINE_EXCEEDED
