"""Real reviews through `evisift serve`, by a client that uses only the public API."""

import json
import math
import re
import urllib.request

import pytest

from tests.support.ports import free_ports
from tests.support.processes import evisift
from tests.support.screening import new_session, real_review, screen, wait_for_vectors
from tests.support.served import Served


@pytest.fixture(scope="module")
def metrics_port():
    return free_ports(4)


@pytest.fixture(scope="module")
def served(tmp_path_factory, real_data, metrics_port):
    with Served(tmp_path_factory.mktemp("served"), env={"EVISIFT_METRICS_PORT": str(metrics_port)}) as running:
        yield running


def vectors_computed(metrics_port):
    with urllib.request.urlopen(f"http://127.0.0.1:{metrics_port + 3}/metrics") as response:
        return sum(
            map(float, re.findall(r"^evisift_embedder_vectors_computed_total\S* (\S+)", response.read().decode(), re.M))
        )


def test_95_percent_of_the_relevant_records_come_in_the_first_fifth(served, real_data):
    about, records, relevant = real_review(real_data, "clef2017-cd009551")
    client = served.client()
    # The built-in prior has learned from this review.
    session = new_session(client, records, **about, overrides={"prior": "none"})
    order = screen(client, session, "ana", relevant.__contains__)
    assert sorted(order) == sorted(record.record_id for record in records)
    assert len(relevant.intersection(order[: len(order) // 5])) >= math.ceil(0.95 * len(relevant))
    assert client.get_progress(session).strict.safe_to_stop
    client.delete_session(session)


def test_the_gateway_serves_the_order_that_simulate_does(served, real_data):
    name = "clef2017-cd008760"
    about, records, relevant = real_review(real_data, name)
    client = served.client()
    session = new_session(client, records, **about, seed=5)
    wait_for_vectors(client, session)
    flags = "--question", about["question"], "--criteria", about["criteria"], "--seed", 5, "--json"
    simulated = json.loads(evisift("simulate", real_data / f"reviews/{name}.csv.gz", *flags).stdout)
    assert screen(client, session, "ana", relevant.__contains__) == simulated["order"]


def test_killing_everything_loses_no_vote_and_no_vector(served, real_data, metrics_port):
    about, records, relevant = real_review(real_data, "clef2017-cd010705")
    client = served.client()
    session = new_session(client, records, **about)
    wait_for_vectors(client, session)
    assert vectors_computed(metrics_port) >= len(records)
    before = screen(client, session, "ana", relevant.__contains__, batch=1, until=lambda order: len(order) == 40)
    served.kill_everything()
    served.start()
    assert [each.record_id for each in client.list_votes(session)] == before
    wait_for_vectors(client, session)
    after = screen(client, session, "ana", relevant.__contains__)
    assert sorted(before + after) == sorted(record.record_id for record in records)
    assert vectors_computed(metrics_port) == 0
