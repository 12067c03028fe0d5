"""On SIGTERM a service reports not ready, drains, then stops."""

import socket

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from evisift.v1 import screening_pb2, screening_pb2_grpc
from tests.deploy.chart import Rendered
from tests.deploy.cluster import start
from tests.deploy.load import made_up_pool, new_session, vote_on
from tests.deploy.store_lock import locked_session
from tests.support.processes import eventually


def gateway_with(cluster, **shutdown):
    gateway = cluster.new_pod("gateway", chart=Rendered({"tls": {"internalSecret": "tls"}, "shutdown": shutdown}))
    start(gateway)
    return gateway


def accepts_connections(pod):
    with socket.socket() as probe:
        return probe.connect_ex((pod.ip, pod.ports["grpc"])) == 0


def test_a_draining_service_is_alive_and_serves_but_is_not_ready(cluster, client):
    gateway, session = gateway_with(cluster, drainSeconds=600), new_session(client, made_up_pool(5), "words")
    assert gateway.count("evisift_service_ready", service="gateway") == 1
    gateway.terminate()
    eventually(lambda: gateway.probe("readiness") == 503)
    with grpc.insecure_channel(gateway.address) as channel, cluster.client(gateway) as draining:
        check = health_pb2_grpc.HealthStub(channel).Check
        eventually(lambda: check(health_pb2.HealthCheckRequest()).status == health_pb2.HealthCheckResponse.NOT_SERVING)
        draining.submit_votes(session, "ada", [vote_on("1")])
    assert (gateway.probe("liveness"), gateway.count("evisift_service_ready")) == (200, 0)
    assert len(list(client.list_votes(session))) == 1
    gateway.remove()


def test_a_vote_in_flight_is_answered_before_the_service_stops(cluster, client):
    gateway, session = gateway_with(cluster, drainSeconds=0), new_session(client, made_up_pool(5), "words")
    request = screening_pb2.SubmitVotesRequest(session=session, reviewer="ada", votes=[vote_on("1")])
    # A bare stub, because the client would hide a failure by retrying.
    with grpc.insecure_channel(gateway.address) as channel:
        submit = screening_pb2_grpc.ScreeningServiceStub(channel).SubmitVotes
        with locked_session(cluster.database_url, session) as has_waiter:
            call = submit.future(request, metadata=[("authorization", f"Bearer {cluster.key}")])
            eventually(has_waiter)
            gateway.terminate()
            eventually(lambda: not accepts_connections(gateway))
            assert not call.done()
        assert call.result().version == client.get_progress(session).version
    assert gateway.exit_status() == 0
