"""The paper's model through `evisift serve`. BERT takes minutes to export and run on a CPU."""

import pytest

from tests.support.screening import new_session, real_review, screen, wait_for_vectors
from tests.support.served import Served


@pytest.fixture
def served(tmp_path):
    with Served(tmp_path) as running:
        yield running


def test_bert_with_logistic_regression_and_uncertainty_sampling(served, real_data):
    about, records, relevant = real_review(real_data, "clef2017-cd010705")
    client = served.client()
    session = new_session(client, records, **about, preset="bert-lr")
    wait_for_vectors(client, session)
    order = screen(client, session, "ana", relevant.__contains__)
    assert sorted(order) == sorted(record.record_id for record in records)
    last = [*client.list_votes(session)][-1].serving
    assert (last.model.split("/")[:2], last.sampler) == (["bert", "lr"], "uncertainty")
    assert {encoder.name: encoder.device for encoder in client.get_catalog().encoders}["bert"] in ("cpu", "cuda")
