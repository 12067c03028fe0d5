"""The rendered chart's own commands and environment work, at two replicas each on PostgreSQL."""

import json

import pytest

from evisift import ApiError, Session
from evisift_cli.loadtest.pools import file_pool
from evisift_cli.simulation.figures import loss
from tests.deploy.chart import Rendered
from tests.deploy.cluster import give_encoder, start
from tests.deploy.load import made_up_pool, new_session, vote_on, wait_for_vectors
from tests.support.processes import eventually

REVIEW = "clef2017-cd010705"


def test_it_screens_a_real_review_to_its_end(cluster, client, real_data):
    assert [len(pods) for pods in cluster.pods.values()] == [2, 2, 2, 2]
    pool = file_pool(real_data / f"reviews/{REVIEW}.csv.gz", None, 0)
    question = json.loads((real_data / "reviews/index.json").read_text())[REVIEW]["question"]
    session = client.create_session(Session(question=question)).name
    duplicates = client.add_records(session, pool.records).duplicate_count
    wait_for_vectors(client, session)
    order = []
    while (answer := client.next_records(session, "ada", 5, max_wait=60)).candidates:
        assert not answer.stale
        served = [candidate.record.record_id for candidate in answer.candidates]
        client.submit_votes(session, "ada", [vote_on(record_id, pool.relevant) for record_id in served])
        order += served
    first_readings, again = [*dict.fromkeys(order)], client.get_progress(session).second_readings.by_same_person
    assert len(first_readings) == len(order) - again == len(pool.records) - duplicates
    assert [vote.record_id for vote in client.list_votes(session)] == order
    # Chance is 0.5.
    assert loss([record_id in pool.relevant for record_id in first_readings]) < 0.1
    assert all(pod.count("evisift_rpc_calls_total", code="OK") for pod in cluster.pods["gateway"])
    assert [file for pod in cluster.every_pod() for file in pod.stray_files()] == []


def test_a_session_keeps_to_one_learner_and_one_ranker(cluster, client):
    session = new_session(client, made_up_pool(30), "words")
    methods = {"ranker": "RankerService/Rank", "learner": "LearnerService/Score"}

    def calls():
        pods = [(pod, method) for service, method in methods.items() for pod in cluster.pods[service]]
        return [pod.count("evisift_rpc_calls_total", method=method) for pod, method in pods]

    def replicas_used():
        before = calls()
        for _ in range(8):
            list(client.list_ranking(session))
        return sum(now > then for then, now in zip(before, calls(), strict=True))

    # Callers may not yet have seen the return of a replica that an earlier test stopped.
    eventually(lambda: replicas_used() == replicas_used() == 2, 60)


def test_a_replica_that_the_autoscaler_adds_is_given_sessions(cluster, client):
    added, pool = cluster.new_pod("learner", 2), made_up_pool(5)

    def another_session_reaches_it():
        session = new_session(client, pool, "words")
        client.next_records(session, "ada")
        client.delete_session(session)
        return added.count("evisift_rpc_calls_total", method="LearnerService/Score")

    start(added)
    try:
        eventually(another_session_reaches_it)
    finally:
        added.remove()


def test_the_load_test_job_passes_against_a_gateway_with_tls(cluster):
    flags = ["--sessions=1", "--records=100", "--preset=words", "--reviewers=2", "--duration=1", "--think-time=0.1"]
    values = {
        "tls": {"gatewaySecret": "tls", "internalSecret": "tls"},
        "loadtest": {"enabled": True, "args": flags},
    }
    chart = Rendered(values)
    gateway = cluster.new_pod("gateway", chart=chart)
    start(gateway)
    try:
        job = cluster.new_pod("loadtest", chart=chart, gateway=gateway)
        assert json.loads(job.run())["passed"]
        assert gateway.count("evisift_rpc_calls_total", method="ScreeningService/SubmitVotes", code="OK")
    finally:
        gateway.remove()


def test_the_pod_of_helm_test_checks_the_store_both_certificates_and_the_encoder(cluster):
    doctor = cluster.new_pod("doctor", chart=Rendered({"tls": {"gatewaySecret": "tls", "internalSecret": "tls"}}))
    give_encoder(doctor)
    found = dict(line.removeprefix("ok").strip().split(": ", 1) for line in doctor.run().splitlines())
    assert found["database"].startswith("PostgreSQL")
    assert all("fits its key" in found[name] for name in ("tls", "internal tls"))
    assert found["encoder minilm"].startswith("Runs on cpu")
    assert doctor.stray_files() == []


def test_no_probe_would_restart_a_pod_while_postgresql_is_down(cluster, client, postgres):
    session = new_session(client, made_up_pool(5), "words")
    postgres.stop()
    try:
        with cluster.client(timeout=1) as impatient, pytest.raises(ApiError):
            impatient.get_session(session)
        assert [pod.probe("liveness") for pod in cluster.every_pod()] == [200] * 8
    finally:
        postgres.start()
    assert not client.next_records(session, "ada", max_wait=60).stale
