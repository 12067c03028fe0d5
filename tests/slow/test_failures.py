"""Failures on the campaign's cluster that need exact timing, or whose point is what happens while a service is down.

On leaving its block, Load checks that no vote was lost or doubled and no error was seen.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from benchmarks.campaign.cluster import Cluster, start
from evisift import Client
from tests.deploy.load import Load, embedding, made_up_pool, new_session, vote_on, wait_for_vectors
from tests.deploy.store_lock import locked_session
from tests.deploy.tools import ROOT
from tests.support.processes import eventually

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="each replica takes a loopback address of its own")


@pytest.fixture(scope="module")
def cluster(postgres, tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("logs"), ROOT) as running:
        yield running


@pytest.fixture
def client(cluster):
    start([replica for replica in cluster.every_replica() if not replica.is_running()])
    with Client(cluster.address, api_key=cluster.key) as connected:
        yield connected


def direct(cluster, gateway):
    return Client(gateway.link.address, api_key=cluster.key)


@pytest.mark.parametrize("service", ["ranker", "learner"])
def test_screening_goes_on_while_both_replicas_are_down(cluster, client, service):
    pool = made_up_pool(2000)
    session = new_session(client, pool, "words")
    for gateway in cluster.replicas["gateway"]:
        with direct(cluster, gateway) as each:
            each.next_records(session, f"first at {gateway}", max_wait=60)
    with Load(client, session, pool.relevant) as load:
        load.wait_for_fresh()
        for replica in cluster.replicas[service]:
            replica.kill()
        load.wait_for_votes()
        start(cluster.replicas[service])
        load.wait_for_fresh()


def test_screening_goes_on_while_the_embedders_are_down_and_the_vectors_arrive_afterwards(cluster, client):
    for replica in cluster.replicas["embedder"]:
        replica.kill()
    session = new_session(client, pool := made_up_pool(40))
    with Load(client, session, pool.relevant, reviewers=1) as without_vectors:
        without_vectors.wait_for_fresh()
    assert "embedder cannot be reached" in eventually(lambda: embedding(client, session).problem)
    start(cluster.replicas["embedder"])
    wait_for_vectors(client, session)


def test_the_other_embedder_finishes_the_work_of_one_killed_in_the_middle(cluster, client):
    before = {replica: replica.link.carried_bytes for replica in cluster.replicas["embedder"]}
    session = new_session(client, made_up_pool(64))
    client.next_records(session, "ada")
    # Only the texts themselves take this many bytes.
    (working,) = eventually(lambda: [each for each in before if each.link.carried_bytes > before[each] + 10_000])
    working.kill()
    wait_for_vectors(client, session)
    assert embedding(client, session).done == 64


def test_a_gateway_frozen_in_the_middle_of_a_vote_holds_up_no_session_and_stores_it_once(cluster, client):
    frozen, other = cluster.replicas["gateway"]
    session = new_session(client, made_up_pool(5), "words")
    with direct(cluster, frozen) as first, direct(cluster, other) as second, ThreadPoolExecutor() as threads:
        with ExitStack() as freezing:
            # The gateway is given the session's lock just after it has been frozen.
            with locked_session(other.settings["database_url"], session) as has_waiter:
                interrupted = threads.submit(first.submit_votes, session, "ada", [vote_on("1")])
                eventually(has_waiter)
                freezing.enter_context(frozen.frozen())
            second.submit_votes(session, "bo", [vote_on("2")])
        interrupted.result()
    assert [(vote.reviewer, vote.record_id) for vote in client.list_votes(session)] == [("bo", "2"), ("ada", "1")]
