"""The ramp and the mix, against a real gateway that is given faults."""

import itertools
import json
from contextlib import contextmanager
from dataclasses import replace
from functools import wraps

import pytest

from evisift.internal.runtime.errors import ExhaustedError, UnavailableError
from evisift.v1.screening_pb2 import AddRecordsResponse, SubmitVotesResponse
from evisift_cli.loadtest.calls import Load
from evisift_cli.loadtest.generated import generated_pool
from evisift_cli.loadtest.ramp import next_step, ramp_as_text, run_ramp
from evisift_cli.loadtest.report import Thresholds, as_text, summarise
from evisift_cli.loadtest.run import Preparation, prepare
from evisift_cli.target import Target
from evisift_gateway.handlers import votes as vote_handlers
from evisift_gateway.handlers.records import Records
from tests.support.gateway import RunningGateway

# In open loop the same votes are due however slow the machine is.
FIRST = Load(reviewers=2, think_seconds=0.05, duration_seconds=0.15, open_loop=True)
MIXED = replace(FIRST, duration_seconds=0.5, add_seconds=0.05, poll_seconds=0.05)
PATIENT = Thresholds(p99_ms=60_000, stale_share=0)


@pytest.fixture
def faults(monkeypatch):
    """Under "votes" and "records" a test may put a function of the request, which answers in the gateway's place."""
    chosen = {}

    def with_fault(name, handler):
        @wraps(handler)
        def handle(*call):
            request = call[-1]
            answer = chosen.get(name, lambda request: None)(request)
            return handler(*call) if answer is None else answer

        return handle

    monkeypatch.setattr(vote_handlers, "submit", with_fault("votes", vote_handlers.submit))
    monkeypatch.setattr(Records, "add", with_fault("records", Records.add))
    return chosen


@pytest.fixture
def gateway(tmp_path, faults):
    with RunningGateway(f"sqlite:///{tmp_path}/store.db") as running:
        yield running


@contextmanager
def one_session(gateway, records=100, **preparation):
    pools = [generated_pool(records, seed=0)]
    with prepare(Target(gateway.address), pools, Preparation("words", **preparation), FIRST) as prepared:
        yield prepared


def ramp_report(gateway, most=16, records=100):
    with one_session(gateway, records) as prepared:
        step, ramp = run_ramp(prepared, FIRST, PATIENT, most)
    report = summarise(step, PATIENT, ramp)
    assert f"Most reviewers held: {ramp['most_reviewers']}." in ramp_as_text(report["ramp"])
    return report, [step["load"]["reviewers"] for step in report["ramp"]["steps"]]


def refuse_past(count):
    def refuse(request):
        if int(request.reviewer.removeprefix("loadtest-")) > count:
            raise ExhaustedError("Too busy.")

    return refuse


@pytest.mark.parametrize("first", [1, 8, 5000])
@pytest.mark.parametrize("capacity", [0, 1, 7, 8, 333, 5000])
def test_the_search_ends_within_a_tenth_of_the_capacity(capacity, first):
    held, missed, reviewers, tried = 0, None, first, []
    while reviewers is not None:
        tried.append(reviewers)
        held, missed = (reviewers, missed) if reviewers <= capacity else (held, reviewers)
        reviewers = next_step(held, missed, 5000)
    assert capacity / 1.1 <= held <= capacity
    assert len(set(tried)) == len(tried) < 16


def test_the_ramp_finds_where_the_gateway_gives_out(gateway, faults):
    faults["votes"] = refuse_past(5)
    report, tried = ramp_report(gateway)
    assert tried == [2, 4, 8, 6, 5]
    assert (report["passed"], report["load"]["reviewers"], report["ramp"]["ended_by"]) == (True, 5, "threshold")
    assert [step["lost_votes"] for step in report["ramp"]["steps"]] == [0] * 5


def test_a_ramp_in_which_no_step_holds_fails(gateway, faults):
    faults["votes"] = refuse_past(0)
    report, tried = ramp_report(gateway)
    assert (tried, report["passed"], report["ramp"]["most_reviewers"]) == ([2, 1], False, 0)


def test_a_lost_vote_fails_the_ramp_although_a_step_held(gateway, faults):
    faults["votes"] = lambda request: SubmitVotesResponse() if request.reviewer == "loadtest-3" else None
    report, tried = ramp_report(gateway)
    assert (tried, report["passed"], report["ramp"]["ended_by"]) == ([2, 4], False, "loss")
    assert report["lost_votes"] > 0


def test_a_step_that_runs_out_of_records_does_not_count_as_held(gateway):
    report, _ = ramp_report(gateway, records=3)
    assert (report["passed"], report["ramp"]["ended_by"]) == (False, "out_of_records")


def test_each_step_meets_the_same_labels_and_no_lease(gateway):
    with one_session(gateway, earlier_votes=10, votes_per_record=2) as prepared, gateway.client() as client:
        name = prepared.sessions[0].name
        before = client.get_progress(name).counts
        prepared.measure(FIRST)
        prepared.reset_after(FIRST)
        assert client.get_progress(name).counts == before
        assert before.included + before.excluded == 10
        for reviewer in ("one", "other"):
            assert len(client.next_records(name, reviewer, 100).candidates) == 90


def test_the_mix_settles_labels_by_two_votes_adds_records_and_polls(gateway):
    with one_session(gateway, votes_per_record=2) as prepared, gateway.client() as client:
        report = summarise(prepared.measure(MIXED), PATIENT)
        counts = client.get_progress(prepared.sessions[0].name).counts
    assert (report["failed"], report["lost_votes"], report["lost_records"]) == ([], 0, 0)
    assert counts.total - 100 == report["records_added"] > 0
    assert 2 * (counts.included + counts.excluded) + counts.pending == report["votes"] > counts.pending
    assert report["progress_polls"] > 0
    assert "progress polled" in as_text(report)


def test_the_mix_shows_lost_votes_lost_records_and_stale_answers(gateway, faults, monkeypatch):
    def down(*_, **__):
        raise UnavailableError("The ranker is down.")

    numbers = itertools.count(1)

    def drop_the_third(request):
        if next(numbers) == 3:
            monkeypatch.setattr(gateway.ranker, "rank", down)
            return SubmitVotesResponse()
        return None

    with one_session(gateway, votes_per_record=2) as prepared, gateway.client() as client:
        dropped = AddRecordsResponse(import_name=next(client.list_imports(prepared.sessions[0].name)).name)
        faults.update(votes=drop_the_third, records=lambda request: dropped)
        report = summarise(prepared.measure(MIXED), PATIENT)
    assert report["lost_votes"] == 1
    assert report["lost_records"] == report["records_added"] > 0
    assert report["stale_share"] > 0
    assert len(report["failed"]) == 3


def test_the_command_ramps_a_mix(gateway, run_main):
    flags = ["--address", gateway.address, "--preset", "words", "--sessions", 1, "--records", 100, "--json"]
    flags += ["--ramp", "--reviewers", 2, "--max-reviewers", 3, "--max-p99-ms", 60_000, "--mix", "--poll-every", 0]
    report = json.loads(run_main("loadtest", *flags, "--think-time", 0.1, "--duration", 0.3).stdout)
    assert (report["ramp"]["most_reviewers"], report["ramp"]["ended_by"]) == (3, "max_reviewers")
    load = report["load"]
    assert (load["open_loop"], load["votes_per_record"], load["add_seconds"], load["poll_seconds"]) == (True, 2, 10, 0)
