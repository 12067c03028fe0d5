from concurrent.futures import ThreadPoolExecutor

import pytest
from sklearn.metrics import cohen_kappa_score

from evisift import Record, Session, Vote
from tests.support.screening import (
    EXCLUDE,
    INCLUDE,
    MAYBE,
    QUESTION,
    RETRACT,
    SKIP,
    made_up,
    new_session,
    next_ids,
    on_topic,
    real_review,
    refused,
    screen,
    states,
    vote,
)


def test_the_next_records_reflect_the_last_vote(client, session):
    version = vote(client, session, "ana", "r3", INCLUDE).version
    answer = client.next_records(session, "ana", 5, max_wait=60)
    assert (answer.stale, answer.ranking_version) == (False, version)
    assert {"r7", "r11"} <= {candidate.record.record_id for candidate in answer.candidates}


@pytest.mark.parametrize(
    ("bad", "code", "field"),
    [
        (Vote(record_id="nowhere", decision=INCLUDE), "NOT_FOUND", "votes[1].record_id"),
        (Vote(record_id="r1"), "INVALID_ARGUMENT", "votes[1].decision"),
        (Vote(record_id="r1", decision=77), "INVALID_ARGUMENT", "votes[1].decision"),
        (Vote(record_id="r1", decision=MAYBE, adjudicating=True), "INVALID_ARGUMENT", "votes[1].adjudicating"),
        (Vote(record_id="r1", decision=INCLUDE, note="n" * 20_001), "INVALID_ARGUMENT", "votes[1].note"),
        (Vote(record_id="r1", decision=INCLUDE, reviewer="ben"), "INVALID_ARGUMENT", "votes[1].reviewer"),
    ],
    ids=["unknown record", "no decision", "unknown decision", "adjudicating maybe", "long note", "another reviewer"],
)
def test_one_bad_vote_stores_none(client, session, bad, code, field):
    with refused(code, field):
        client.submit_votes(session, "ana", [Vote(record_id="r0", decision=INCLUDE), bad])
    assert [*client.list_votes(session)] == []


def test_leases_are_kept_apart_repeated_and_expire(gateway, client, session):
    ana, ben = next_ids(client, session, "ana", 5), next_ids(client, session, "ben", 9)
    assert len({*ana, *ben}) == len(ana) + len(ben) == 12
    assert next_ids(client, session, "ana", 5) == ana
    empty = client.next_records(session, "cy")
    assert (len(empty.candidates), empty.held_by_others_count) == (0, 12)
    gateway.let_pass(1801)
    assert len(next_ids(client, session, "cy", 12)) == 12
    vote(client, session, "ana", ana[0], INCLUDE)
    assert states(client, session)[ana[0]] == "included"


def test_a_skipped_record_goes_to_others_and_comes_back_last(client, session):
    [skipped] = next_ids(client, session, "ana")
    vote(client, session, "ana", skipped, SKIP)
    assert screen(client, session, "ana", on_topic, batch=1).index(skipped) == 11


def test_a_colleagues_unsettled_vote_changes_nothing_that_is_served(client):
    served = []
    for decision in (INCLUDE, EXCLUDE):
        name = new_session(client, made_up(12), votes_per_record=2)
        for record_id in next_ids(client, name, "ana", 3):
            vote(client, name, "ana", record_id, decision, note="my view")
        candidates = client.next_records(name, "ben", 12, explain=True, max_wait=60).candidates
        served.append(([(each.record, each.score, each.explanation) for each in candidates], client.get_progress(name)))
    assert served[0] == served[1]
    assert len(served[0][0]) == 12


def test_imported_notes_are_not_served(client):
    name = new_session(client, [Record(record_id="a", title="T", extra_fields=[{"name": "N1", "value": "Ana: no"}])])
    assert not client.next_records(name, "ben").candidates[0].record.extra_fields


def test_a_disagreement_is_listed_until_it_is_adjudicated(client, dual):
    vote(client, dual, "ana", "r0", INCLUDE, note="fits")
    vote(client, dual, "ben", "r0", EXCLUDE, reasons=["population"])
    [conflict] = client.list_conflicts(dual)
    assert [(each.reviewer, each.note, each.reasons) for each in conflict.votes] == [
        ("ana", "fits", []),
        ("ben", "", ["population"]),
    ]
    assert "r0" not in next_ids(client, dual, "cy", 12)
    vote(client, dual, "ana", "r0", EXCLUDE, adjudicating=True, reasons=["population"])
    assert [*client.list_conflicts(dual)] == []
    report = client.get_report(dual)
    assert (report.prisma.excluded, dict(report.prisma.exclusion_reasons)) == (1, {"population": 1})
    assert (report.agreements[0].record_count, report.agreements[0].agreed_count) == (1, 0)


def test_kappa_is_scikit_learns_on_the_records_that_both_judged(client, dual):
    ana = [INCLUDE, INCLUDE, EXCLUDE, EXCLUDE, EXCLUDE, MAYBE, EXCLUDE, INCLUDE, EXCLUDE, INCLUDE]
    ben = [INCLUDE, EXCLUDE, EXCLUDE, EXCLUDE, MAYBE, MAYBE, EXCLUDE, INCLUDE, SKIP]
    for reviewer, decisions in (("ana", ana), ("ben", ben)):
        client.submit_votes(
            dual, reviewer, [Vote(record_id=f"r{n}", decision=each) for n, each in enumerate(decisions)]
        )
    [agreement] = client.get_report(dual).agreements
    assert (agreement.record_count, agreement.agreed_count) == (8, 6)
    assert agreement.kappa == pytest.approx(cohen_kappa_score(ana[:8], ben[:8]))


def test_changes_of_mind_keep_their_history(client, session):
    [served] = next_ids(client, session, "ana")
    for decision in (INCLUDE, RETRACT, EXCLUDE):
        vote(client, session, "ana", served, decision)
    vote(client, session, "ben", "r1", INCLUDE)
    log = [*client.list_votes(session, record_id=served)]
    assert [each.decision for each in log] == [INCLUDE, RETRACT, EXCLUDE]
    assert log[0].serving.sampler == "relevance"
    assert not log[2].HasField("serving")
    assert [each.decision for each in client.list_votes(session, reviewer="ana", standing_only=True)] == [EXCLUDE]
    assert client.withdraw_votes(session, "ana").retracted_count == 1
    assert (states(client, session)[served], states(client, session)["r1"]) == ("unseen", "included")
    assert len([*client.list_votes(session)]) == 5


def test_retries_at_once_are_one_write(client, session):
    votes = [Vote(record_id="r0", decision=INCLUDE)]
    with ThreadPoolExecutor(8) as pool:
        answers = [*pool.map(lambda _: client.submit_votes(session, "ana", votes, request_id=session), range(8))]
        made = pool.map(lambda _: client.create_session(Session(question=QUESTION), request_id=f"c{session}"), range(8))
        assert len({each.name for each in made}) == 1
    assert len({answer.version for answer in answers}) == len([*client.list_votes(session)]) == 1
    with refused("ALREADY_EXISTS", "request_id"):
        client.submit_votes(session, "ben", votes, request_id=session)


def test_eight_reviewers_dual_screen_a_real_review(client, real_data):
    about, records, relevant = real_review(real_data, "clef2017-cd010542")
    name = new_session(client, records, **about, votes_per_record=2)
    with ThreadPoolExecutor(8) as pool:
        orders = [
            *pool.map(lambda n: screen(client, name, f"reviewer {n}", relevant.__contains__, batch=n + 1), range(8))
        ]
    voters = {record.record_id: [] for record in records}
    for each in client.list_votes(name):
        voters[each.record_id].append(each.reviewer)
    assert all(len(names) == len(set(names)) == 2 for names in voters.values())
    assert all(orders)
    assert {record_id for record_id, state in states(client, name).items() if state == "included"} == relevant
