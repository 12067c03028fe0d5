"""A real gateway is given a fault, and the load test must show it."""

import itertools
import time
from collections import Counter
from functools import wraps

import numpy as np
import pytest

from evisift.internal.runtime.errors import ExhaustedError, PreconditionError, UnavailableError
from evisift.v1.screening_pb2 import SubmitVotesResponse
from evisift_cli.loadtest.generated import generated_pool
from evisift_cli.loadtest.report import Thresholds, percentiles_ms, summarise
from evisift_cli.loadtest.reviewers import Load, Timing, drive
from evisift_cli.loadtest.run import Preparation, prepare
from evisift_cli.loadtest.sessions import own_session
from evisift_cli.target import Target
from evisift_gateway.handlers import votes
from tests.support.gateway import RunningGateway

POOL = generated_pool(300, seed=0)
WORDS = Preparation("words")
# Its schedule holds the same votes however slow the machine is.
SCHEDULED = Load(reviewers=1, think_seconds=0.02, duration_seconds=0.4, open_loop=True)


@pytest.fixture
def gateway_with(tmp_path, monkeypatch):
    """Starts a gateway in which `fault(number, store)` answers each SubmitVotes."""
    running, submit, numbers = [], votes.submit, itertools.count(1)

    def start(fault=lambda number, store: store()):
        monkeypatch.setattr(votes, "submit", wraps(submit)(lambda *call: fault(next(numbers), lambda: submit(*call))))
        running.append(RunningGateway(f"sqlite:///{tmp_path}/store.db"))
        return running[0]

    yield start
    running[0].stop()


def measure(gateway, load=SCHEDULED, preparation=WORDS, **thresholds):
    with prepare(Target(gateway.address), [POOL], preparation, load) as prepared:
        return summarise(prepared.measure(load), Thresholds(**thresholds))


def test_a_vote_that_was_acknowledged_and_dropped_fails_the_test(gateway_with):
    report = measure(gateway_with(lambda number, store: SubmitVotesResponse() if number == 3 else store()))
    assert (report["lost_votes"], report["errors"], report["passed"]) == (1, 0, False)


def test_an_error_that_the_client_would_retry_is_counted(gateway_with):
    def refuse_two(number, store):
        if number in (2, 5):
            raise ExhaustedError("Too busy.")
        return store()

    report = measure(gateway_with(refuse_two), errors=1)
    assert report["error_kinds"] == [
        {"kind": "SubmitVotes RESOURCE_EXHAUSTED", "count": 2, "first_message": "Too busy."}
    ]
    assert (report["lost_votes"], report["failed"]) == (0, ["Errors: 2, past --max-errors 1."])


def test_in_open_loop_one_stall_counts_against_every_vote_that_was_due(gateway_with):
    report = measure(gateway_with(lambda number, store: time.sleep(number == 1) or store()))
    assert report["votes"] >= 14
    # The last was due at 0.4 s, and none could be sent before 1 s.
    assert report["latency_ms"]["vote_acknowledged"]["p50"] >= 600


def test_votes_too_late_to_send_are_errors(gateway_with):
    gateway = gateway_with(lambda number, store: time.sleep(0.2) or store())
    with own_session(target := Target(gateway.address), POOL, preset="words") as session:
        session.upload(POOL)
        session.await_ranking()
        seen = drive(target, [session], Load(1, 0.01, 0.4, open_loop=True, timeout_seconds=1))
    assert Counter(failure.kind for failure in seen.failures)["BEHIND_SCHEDULE"] >= 15


def test_a_stale_answer_does_not_end_the_wait_for_a_fresh_ranking(gateway_with, monkeypatch):
    def down(*_, **__):
        raise UnavailableError("The ranker is down.")

    def lose_the_ranker(number, store):
        monkeypatch.setattr(gateway.ranker, "rank", down)
        return store()

    report = measure(gateway := gateway_with(lose_the_ranker), stale_share=0.01)
    assert (report["stale_share"], report["errors"], report["passed"]) == (1, 0, False)
    assert report["latency_ms"]["vote_to_fresh_ranking"]["max"] >= 350
    assert report["latency_ms"]["server_fit"]["p50"] is None


def test_waiting_for_vectors_ends_with_the_reason_when_none_can_come(gateway_with):
    gateway = gateway_with()
    with pytest.raises(PreconditionError, match="no embedder"):
        measure(gateway, Load(1, 0, 1, timeout_seconds=2), Preparation(wait_for_vectors=True))
    with gateway.client() as client:
        assert not list(client.list_sessions())


def test_the_generated_subject_is_learnable_without_the_question(gateway_with):
    pool = generated_pool(1000, seed=1)
    with (
        own_session(target := Target(gateway_with().address), pool, preset="words") as session,
        target.client() as client,
    ):
        session.upload(pool)
        changed = client.get_session(session.name)
        changed.question = "Nothing that a record says"
        client.update_session(changed, fields=["question"])
        known = [*sorted(pool.relevant)[:5], *(str(number) for number in range(1, 50))]
        client.submit_votes(session.name, "me", map(session.vote_on, set(known)))
        served = client.next_records(session.name, "me", 20, max_wait=60).candidates
    assert sum(each.record.record_id in pool.relevant for each in served) >= 12


def test_generated_records_have_the_length_and_vocabulary_of_abstracts():
    texts = [f"{record.title} {record.abstract}".lower().split() for record in generated_pool(2000, 0).records]
    counts = np.array(sorted(Counter(itertools.chain(*texts)).values(), reverse=True))
    slope = np.polyfit(np.log(np.arange(1, 5001)), np.log(counts[:5000]), 1)[0]
    assert 180 < np.mean([len(text) for text in texts]) < 280
    assert len(counts) > 20_000
    assert -1.3 < slope < -0.8


def test_a_seed_fixes_the_records_and_each_session_has_its_own():
    assert generated_pool(300, seed=0) == POOL
    assert not {each.title for each in generated_pool(300, 0, number=1).records} & {each.title for each in POOL.records}


def test_percentiles_are_by_nearest_rank():
    timings = [Timing(0, milliseconds / 1000) for milliseconds in range(200, 0, -1)]
    assert percentiles_ms(timings) == {"p50": 100, "p95": 190, "p99": 198, "max": 200}
