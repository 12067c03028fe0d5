"""Agreement, pilot rounds, known studies and the methods text. test_report_model.py checks every figure."""

import pytest

from evisift import Record, SecondReading, Vote
from tests.support.gateway import one_store
from tests.support.screening import (
    EXCLUDE,
    INCLUDE,
    RETRACT,
    made_up,
    new_session,
    next_ids,
    round_trip,
    screen,
    vote,
)
from tests.support.stops import finish, noisy_review


def agreed(pairs):
    return [(each.first_reviewer, each.second_reviewer, each.agreed_count, each.record_count) for each in pairs]


def test_a_vote_that_changes_after_its_conflict_does_not_raise_agreement(client, dual):
    vote(client, dual, "ana", "r0", EXCLUDE)
    for record_id in ("r0", "r1", "r2"):
        vote(client, dual, "ana", record_id, INCLUDE)
        vote(client, dual, "ben", record_id, INCLUDE if record_id == "r0" else EXCLUDE)
    vote(client, dual, "ben", "r1", INCLUDE)
    vote(client, dual, "ana", "r2", RETRACT)
    vote(client, dual, "ana", "r2", EXCLUDE)
    report = client.get_report(dual)
    assert (report.prisma.screened, agreed(report.agreements)) == (3, [("ana", "ben", 1, 3)])


def test_votes_that_were_withdrawn_undone_or_second_readings_count_in_no_agreement(client, session, tmp_path):
    vote(client, session, "ana", "r0", EXCLUDE)
    vote(client, session, "ben", "r0", EXCLUDE, second_reading=True)
    vote(client, session, "trainee", "r0", INCLUDE)
    client.withdraw_votes(session, "trainee")
    [record] = made_up(1)
    (tmp_path / "wrong.csv").write_text(f"id,title,abstract,label\nr0,{record.title},{record.abstract},1\n")
    vote(client, session, "cy", "r1", INCLUDE)
    imported = client.import_file(session, tmp_path / "wrong.csv", reviewer="cy")
    assert agreed(client.get_report(session).agreements) == [("ana", "cy", 0, 1)]
    client.delete_import(imported.import_name)
    assert agreed(client.get_report(session).agreements) == []


def test_the_pairs_grow_with_the_votes_and_not_with_their_square(client, session):
    client.submit_votes(session, "", [Vote(record_id="r0", reviewer=f"p{n}", decision=INCLUDE) for n in range(200)])
    assert len(client.get_report(session).agreements) == 20 * 19 // 2


def test_everyone_reads_a_pilot_round_which_has_its_own_agreement(gateway, client, session, tmp_path):
    drawn = [*client.create_sample(session, 4, pilot=True).record_ids]
    assert next_ids(client, session, "ana", 4) == next_ids(client, session, "ben", 4) == drawn
    client.submit_votes(session, "ana", [Vote(record_id=each, decision=EXCLUDE) for each in drawn])
    assert next_ids(client, session, "ben", 4) == drawn
    gateway.let_pass(1801)
    [other] = next_ids(client, session, "ana")
    assert other not in drawn
    assert screen(client, session, "ben", drawn[0].__eq__, batch=2, until=lambda read: len(read) == 4) == drawn
    for reviewer in ("ana", "ben"):
        vote(client, session, reviewer, other, INCLUDE)
    copy = round_trip(client, session, tmp_path)
    assert next_ids(client, copy, "cy", 4) == drawn
    report = client.get_report(copy)
    [pilot] = report.samples
    assert (agreed(pilot.agreements), agreed(report.agreements)) == ([("ana", "ben", 3, 4)], [("ana", "ben", 1, 1)])
    assert not pilot.HasField("missed_at_most")
    assert "confidence" not in pilot.statement + client.get_methods(copy).text


def test_known_studies_say_whether_a_search_found_them(client):
    found = [
        Record(record_id="a", title="Tai chi for older adults"),
        Record(record_id="b", title="Balance training at home: a trial", pmid="99000001", authors=["Li, Bo"]),
        Record(record_id="c", title="Walking and falls", doi="10.5555/one"),
    ]
    session = new_session(client, found)
    known = [
        Record(record_id="k1", title="TAI CHI for older adults."),
        Record(record_id="k2", title="Balance training at home", pmid="99000001", authors=["Li B"]),
        Record(record_id="k3", title="Walking and falls", doi="10.5555/two"),
        Record(record_id="k4", title="Dancing"),
    ]
    client.add_records(session, known, known_studies=True)
    vote(client, session, "ana", "a", EXCLUDE)
    listed = [
        (each.record.record_id, each.found, each.record_id, each.state) for each in client.list_known_studies(session)
    ]
    assert listed == [("k1", True, "a", 5), ("k2", True, "b", 1), ("k3", False, "", 0), ("k4", False, "", 0)]


@one_store
@pytest.mark.parametrize("rule", ["calibrated", "strict"])
def test_the_methods_have_the_stop_and_say_when_it_no_longer_holds(client, rule):
    review = noisy_review()
    session = review.start(client)
    assert "No stop has been stored" in client.get_methods(session).text
    finish(client, session, review.is_relevant, rule, page=40)
    stop, text = client.create_stop(session, rule), client.get_methods(session).text
    assert stop.statement in text
    assert f"counts the {stop.counts.unseen:,} that the stop left unread" in text
    assert ("p = " in text or "p < " in text, "is empirical" in text) == (rule == "strict", rule == "calibrated")
    assert "have changed since" not in text
    client.add_records(session, [Record(record_id="late", title="A later search")])
    assert "have changed since" in client.get_methods(session).text


def test_second_readings_from_a_platforms_own_queue_count_in_no_agreement(client, tmp_path):
    session = new_session(client, made_up(6), second_reading=SecondReading.SECOND_READING_TARGETED)
    client.create_sample(session, 1, pilot=True)
    for reviewer in ("ana", "ben"):
        client.submit_votes(session, reviewer, [Vote(record_id=f"r{n}", decision=EXCLUDE) for n in range(6)])
    (tmp_path / "team.csv").write_text("title,votes\nNaps,cy: include; di: exclude\n")
    client.import_file(session, tmp_path / "team.csv")
    report = client.get_report(session)
    assert agreed(report.agreements) == [("cy", "di", 0, 1)]
    assert agreed(report.samples[0].agreements) == [("ana", "ben", 1, 1)]


def test_a_list_that_is_sent_under_two_names_gives_no_kappa(client, tmp_path):
    session = new_session(client, votes_per_record=2)
    for name, decision in (("Naps", INCLUDE), ("Mice", EXCLUDE)):
        (tmp_path / "list.csv").write_text(f"title\n{name}\n")
        for reviewer in ("ana", "ben"):
            client.import_file(session, tmp_path / "list.csv", decision=decision, reviewer=reviewer)
    report = client.get_report(session)
    assert (report.prisma.screened, agreed(report.agreements)) == (2, [])
    assert "kappa" not in client.get_methods(session).text


def test_the_methods_claim_nothing_for_votes_that_were_made_elsewhere(client, dual, tmp_path):
    (tmp_path / "team.csv").write_text("title,votes\nNaps,ana: include; ben: include\n")
    imported = client.import_file(dual, tmp_path / "team.csv")
    text = client.get_methods(dual).text
    assert "screened elsewhere, and the decisions were imported" in text
    assert "may have followed a discussion" in text
    assert not any(claim in text for claim in ("blind", "Before any discussion", "during screening"))
    client.create_sample(dual, 2, pilot=True)
    for reviewer in ("ana", "ben"):
        vote(client, dual, reviewer, next_ids(client, dual, reviewer)[0], EXCLUDE)
    text = client.get_methods(dual).text
    assert "screened partly elsewhere" in text
    assert "Whether the others were independent is not known" in text
    assert "by other means" not in text
    client.delete_import(imported.import_name, force=True)
    text = client.get_methods(dual).text
    assert ("elsewhere" in text, "Reviewers worked independently" in text) == (False, True)
