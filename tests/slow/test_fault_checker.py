"""The fault campaign's checker passes a real history, and finds each way of doctoring it."""

import copy
import gzip
import json
import re
from contextlib import closing
from datetime import timedelta
from functools import partial

import pytest

from benchmarks.campaign.audit import audit
from benchmarks.campaign.caller import Caller
from benchmarks.campaign.checker import CHECKS, violations
from benchmarks.campaign.clients import SOURCE
from benchmarks.campaign.faults import CRASH
from benchmarks.campaign.history import Fault, History
from benchmarks.campaign.model import sessions_of
from benchmarks.campaign.twins import TWIN, Twin
from evisift import Decision, OutsideScore, RecordState, SecondReading, Session, Vote
from evisift.v1 import screening_pb2 as api
from tests.support.served import Served
from tests.support.stops import noisy_review

REVIEW = noisy_review(120, 24)
FILE = b"record_id,title,abstract,label\nf1,Zinc for colds,A trial of zinc.,1\nf2,Casts for the tibia,A cohort.,\n"


def screen(caller):
    """Each call that a test doctors is made under a name of its own."""
    call = caller.call
    settings = Session(**REVIEW.about, preset="words", recall_target=0.8, lease_duration=timedelta(hours=1))
    settings.second_reading = SecondReading.SECOND_READING_NONE
    session = call("lead", api.CreateSessionRequest(session=settings)).name

    def vote(name, record_ids, decision=None):
        votes = [Vote(record_id=each, decision=decision or REVIEW.decision(each)) for each in record_ids]
        call(name, request := api.SubmitVotesRequest(session=session, reviewer=name, votes=votes))
        return request

    def ask_progress(name):
        caller.wait_for(lambda: not call(name, api.GetProgressRequest(session=session)).stale, "a verdict")

    call("lead", api.AddRecordsRequest(session=session, records=REVIEW.records))
    scores = [OutsideScore(record_id=each, score=number % 7) for number, each in enumerate(REVIEW.ids)]
    call("scorer", api.SubmitScoresRequest(session=session, source=SOURCE, label_free=True, scores=scores))
    undone = call("librarian", api.ImportFileRequest(session=session, content=FILE)).import_name
    call("librarian", api.DeleteImportRequest(name=undone))
    vote("too late", ["f2"])
    call("librarian", api.ImportFileRequest(session=session, content=FILE.replace(b"\nf", b"\ng")))
    served = [
        call(name, api.NextRecordsRequest(session=session, reviewer=name, max_wait={"seconds": 8}))
        for name in ("ada", "bo")
    ]
    call("repeater", vote("ada", [served[0].candidates[0].record.record_id]), is_repeat=True)
    call("cy", api.NextRecordsRequest(session=session, reviewer="cy", max_wait={"seconds": 8}))
    # Settling a record ends its lease, so once the vote is retracted a colleague gets it.
    for decision in (None, Decision.DECISION_RETRACT):
        vote("unasked", [served[1].candidates[0].record.record_id], decision)
    rest = call("heir", api.NextRecordsRequest(session=session, reviewer="heir", count=len(REVIEW.ids)))
    assert served[1].candidates[0].record in [each.record for each in rest.candidates]
    for name in ("early", "later"):
        vote(name, ["r1"], Decision.DECISION_SKIP)
    ask_progress("not safe")
    while to_read := call("lead", api.ListRecordsToReadRequest(session=session, rule="strict")).record_ids:
        vote("reader", to_read[:20])
    ask_progress("safe")
    call("stopper", api.CreateStopRequest(session=session, rule="strict"))
    for _ in range(2):
        Twin(caller, REVIEW).rank_with_vectors()
    audit(caller)


@pytest.fixture(scope="module")
def real_history(tmp_path_factory):
    folder, history = tmp_path_factory.mktemp("history"), History()
    with Served(folder) as served, closing(Caller(served.address, "", history)) as caller:
        screen(caller)
    history.save(folder / "history")
    return History.load(folder / "history")


def found(invariant, history):
    return [*CHECKS[invariant](history, sessions_of(history))]


def last(history, client, method=None):
    return [call for call in history.calls if call.client == client and method in (None, call.method)][-1]


def read_back(history, method):
    return next(call for call in history.calls if (call.client, call.method) == ("audit", method)).answer


def lose(method, field, history):
    del getattr(read_back(history, method), field)[-1]


def double(method, field, history):
    entries = getattr(read_back(history, method), field)
    entries.append(entries[-1])


def change(client, message, history, **values):
    changed = message(last(history, client).answer)
    for name, value in values.items():
        setattr(changed, name, value)


def rewrite_stop(rewrite, history):
    archive = read_back(history, "ExportSession")
    lines = [*map(json.loads, gzip.decompress(archive.data).splitlines())]
    rewrite(next(line for line in lines if line.get("type") == "stop"))
    archive.data = gzip.compress("\n".join(map(json.dumps, lines)).encode())


def reorder(order):
    return partial(rewrite_stop, lambda stop: stop["evidence"].update(order=order(stop["evidence"]["order"])))


def unsettle_a_record(history):
    records = read_back(history, "ListRecords").records
    next(each for each in records if each.state == RecordState.RECORD_STATE_INCLUDED).state = 1


def apply_a_write_twice_to_no_effect(history):
    read_back(history, "ListSessions").sessions[0].version += 1


def skip_the_audit(history):
    history.calls = [call for call in history.calls if call.client != "audit"]


def share_a_version(history):
    last(history, "later").answer.version = last(history, "early").answer.version


def swap_versions(history):
    early, later = last(history, "early").answer, last(history, "later").answer
    early.version, later.version = later.version, early.version


def serve_an_old_ranking_as_fresh(history):
    answer = last(history, "cy").answer
    answer.ranking_version, answer.stale, answer.times.fit_seconds = 2, False, 1


def show_old_progress(history):
    last(history, "safe").answer = last(history, "not safe").answer


def lease_again(holder, taker, history):
    record = last(history, holder, "NextRecords").answer.candidates[0].record
    last(history, taker, "NextRecords").answer.candidates[0].record.CopyFrom(record)


def claim_safe(rule, statement):
    return partial(change, "not safe", lambda answer: getattr(answer, rule), safe_to_stop=True, statement=statement)


def retract_before_the_stop(history):
    last(history, "reader").request.votes[0].decision = Decision.DECISION_RETRACT


def rank_a_twin_otherwise(history):
    last(history, TWIN, "ListRanking").answer.scores[0] += 0.01


def fail_inside(history):
    last(history, "ada").failures.append(("INTERNAL", "The server failed."))


def refuse_a_record_that_is_there(history):
    last(history, "too late").request.votes[0].record_id = "r1"


DOCTORINGS = [
    ("writes", "1 sessions are lost", partial(lose, "ListSessions", "sessions")),
    *(
        ("writes", f"1 {field} of .* are {what}", partial(harm, f"List{field.title()}", field))
        for field in ("votes", "records", "imports", "scores")
        for what, harm in (("lost", lose), ("doubled", double))
    ),
    ("writes", "1 records of .* are lost", unsettle_a_record),
    ("writes", "1 stops of .* are lost", partial(rewrite_stop, lambda stop: stop.update(type="gone"))),
    ("writes", "its writes make", apply_a_write_twice_to_no_effect),
    ("writes", "did not get the first answer", partial(change, "repeater", lambda answer: answer, version=99)),
    ("writes", "and the writes give", partial(change, "safe", lambda answer: answer.counts, included=0)),
    ("writes", "not read back", skip_the_audit),
    ("versions", "both made version", share_a_version),
    ("versions", "later's SubmitVotes .* had been seen", swap_versions),
    ("versions", "cy's NextRecords .* had been seen", serve_an_old_ranking_as_fresh),
    ("versions", "safe's GetProgress .* had been seen", show_old_progress),
    ("leases", r"held or judged by \['ada'\]", partial(lease_again, "ada", "bo")),
    ("leases", r"cy's .* held or judged by \['bo'\]", partial(lease_again, "bo", "cy")),
    ("stops", "a replay of its labels says: Not yet", claim_safe("strict", "In all,")),
    ("stops", "a replay of its labels says: Not yet", claim_safe("calibrated", "In all,")),
    ("stops", "no order of its labels", claim_safe("strict", "We screened")),
    ("stops", "no order of its labels", claim_safe("calibrated", "We screened")),
    ("stops", "a replay of its labels gives p", partial(change, "stopper", lambda answer: answer, p_value=1e-9)),
    ("stops", "stopper's CreateStop .* Not yet", retract_before_the_stop),
    ("stops", "has one without a label", retract_before_the_stop),
    ("stops", "repeats a record", reorder(lambda order: [*order, order[0]])),
    ("stops", "more includes lie outside", reorder(lambda order: order[:5])),
    ("stops", "the hypergeometric test on its order", reorder(lambda order: order[::-1])),
    ("vectors", "ranked otherwise", rank_a_twin_otherwise),
    ("answers", "The server failed", fail_inside),
    ("answers", "refused with RECORD_NOT_FOUND", refuse_a_record_that_is_there),
    ("answers", "waited for ever", lambda history: history.breakdowns.append("waited for ever")),
]


def test_a_real_history_has_no_violation(real_history):
    assert violations(real_history) == {}


def test_every_invariant_is_doctored():
    assert {invariant for invariant, _, _ in DOCTORINGS} == set(CHECKS)


@pytest.mark.parametrize(("invariant", "words", "doctor"), DOCTORINGS)
def test_a_doctored_history_is_found_out(real_history, invariant, words, doctor):
    doctor(history := copy.deepcopy(real_history))
    assert any(re.search(words, each) for each in found(invariant, history))


def test_a_vote_keeps_the_place_that_its_lease_had(real_history):
    lease_again("ada", "cy", history := copy.deepcopy(real_history))
    # So that only her vote is in the way.
    last(history, "ada", "NextRecords").answer.ClearField("candidates")
    assert "['ada']" in found("leases", history)[0]


@pytest.mark.parametrize(("crash_after", "is_excused"), [("bo", True), ("repeater", False)])
def test_a_crash_excuses_only_a_lease_that_no_write_had_flushed(real_history, crash_after, is_excused):
    lease_again("bo", "cy", history := copy.deepcopy(real_history))
    moment = last(history, crash_after).ended
    history.faults.append(Fault(CRASH, moment, moment))
    assert (not found("leases", history)) == is_excused
