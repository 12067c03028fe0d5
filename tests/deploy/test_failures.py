"""Parts die under load. On leaving its block, Load checks that no vote was lost or doubled and no error was seen.

How soon fresh rankings return is measured by benchmarks/faults.py.
"""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.deploy.load import Load, busiest, embedding, made_up_pool, new_session, vote_on, wait_for_vectors
from tests.deploy.store_lock import locked_session
from tests.support.processes import eventually


@pytest.fixture(scope="module")
def large_session(running_chart):
    running_chart.restart_the_dead()
    pool = made_up_pool(5000)
    with running_chart.client() as client:
        return new_session(client, pool, "words"), pool.relevant


@pytest.fixture
def load(cluster, client, large_session):
    # A gateway serves on without a ranker only once it has had a ranking.
    for gateway in cluster.pods["gateway"]:
        with cluster.client(gateway) as direct:
            direct.next_records(large_session[0], f"first at {gateway.process.pid}")
    with Load(client, *large_session) as running:
        running.wait_for_fresh()
        yield running


@pytest.mark.parametrize("service", ["gateway", "ranker", "learner"])
def test_the_other_replica_takes_over_from_a_killed_one_and_the_service_returns_after_both_die(cluster, load, service):
    busiest(cluster, load, service).kill()
    load.wait_for_fresh()
    for pod in cluster.pods[service]:
        pod.kill()
    if service != "gateway":
        load.wait_for_votes()
    cluster.restart_the_dead()
    load.wait_for_fresh()


def test_screening_goes_on_while_the_embedders_die_and_the_vectors_arrive_afterwards(cluster, client, load):
    pool = made_up_pool(40)
    for pod in cluster.pods["embedder"]:
        pod.kill()
    session = new_session(client, pool)
    with Load(client, session, pool.relevant, reviewers=1) as without_vectors:
        without_vectors.wait_for_fresh()
    load.wait_for_votes()
    assert "embedder cannot be reached" in eventually(lambda: embedding(client, session).problem)
    cluster.restart_the_dead()
    wait_for_vectors(client, session)


def test_the_other_embedder_finishes_the_work_of_one_killed_in_the_middle(cluster, client, load):
    session, embedders = new_session(client, made_up_pool(64)), cluster.pods["embedder"]
    client.next_records(session, "ada")
    (working,) = eventually(lambda: [pod for pod in embedders if pod.count("evisift_embedder_backlog_texts")])
    working.kill()
    wait_for_vectors(client, session)
    assert embedding(client, session).done == 64


def test_the_other_learner_takes_over_from_a_frozen_one(cluster, load):
    frozen = busiest(cluster, load, "learner")
    frozen.freeze()
    try:
        load.wait_for_fresh()
        load.wait_for_votes()
    finally:
        frozen.thaw()
    load.wait_for_fresh()


def test_a_gateway_frozen_in_the_middle_of_a_vote_holds_up_no_session_and_stores_it_once(cluster, client, load):
    frozen, other = cluster.pods["gateway"]
    session = new_session(client, made_up_pool(5), "words")
    with cluster.client(frozen) as first, cluster.client(other) as second, ThreadPoolExecutor() as threads:
        try:
            # The gateway is given the session's lock just after it has been frozen.
            with locked_session(cluster.database_url, session) as has_waiter:
                interrupted = threads.submit(first.submit_votes, session, "ada", [vote_on("1")])
                eventually(has_waiter)
                frozen.freeze()
            second.submit_votes(session, "bo", [vote_on("2")])
        finally:
            frozen.thaw()
        interrupted.result()
    assert [(vote.reviewer, vote.record_id) for vote in client.list_votes(session)] == [("bo", "2"), ("ada", "1")]
    load.wait_for_fresh()


@pytest.mark.parametrize("mode", ["fast", "immediate"])
def test_postgresql_restarts_or_crashes(cluster, postgres, load, mode):
    postgres.stop(mode)
    try:
        eventually(
            lambda: any("the store failed" in line for pod in cluster.pods["gateway"] for line in pod.lines[-3:])
        )
        assert [pod.probe("liveness") for pod in cluster.every_pod()] == [200] * 8
    finally:
        postgres.start()
    load.wait_for_fresh()


def test_a_rolling_restart_shows_no_error(cluster, load):
    before = load.votes
    cluster.roll()
    assert load.votes > before
    load.wait_for_fresh()
