"""A platform that has its own ids, queue and history."""

import csv
import uuid

import pytest

from evisift import Record, Session, Vote
from evisift.v1 import screening_pb2 as api
from tests.support import connect
from tests.support.gateway import RunningGateway
from tests.support.screening import (
    EXCLUDE,
    INCLUDE,
    MAYBE,
    QUESTION,
    RETRACT,
    made_up,
    new_session,
    next_ids,
    refused,
    round_trip,
    states,
    vote,
)
from tests.support.stops import finish, is_safe, noisy_review, to_read, verify


def ids(statuses):
    return [status.record.record_id for status in statuses]


def test_two_tenants_choose_one_id_and_share_nothing(new_store):
    with RunningGateway(new_store()) as gateway:
        one, two = (gateway.client(api_key=gateway.keys.create(tenant)[1]) for tenant in ("one", "two"))
        for client, records in ((one, made_up(8)), (two, made_up(3, 10))):
            assert client.create_session(Session(question=QUESTION), session_id="r.1").name == "sessions/r.1"
            client.add_records("sessions/r.1", records)
        assert next_ids(one, "sessions/r.1", "ana", 2) == ["r0", "r4"]
        assert next_ids(two, "sessions/r.1", "ana") == ["r12"]
        with refused("ALREADY_EXISTS", "session_id"):
            one.create_session(Session(question="Other"), session_id="r.1")
        one.delete_session("sessions/r.1")
        assert two.get_progress("sessions/r.1").counts.total == 3


def test_a_deleted_name_comes_back_as_a_new_session(client):
    chosen = uuid.uuid4().hex
    for records, best in ((made_up(12), "r0"), (made_up(4, 21), "r24")):
        name = client.create_session(Session(question=QUESTION), session_id=chosen, request_id=chosen).name
        assert client.add_records(name, records, request_id=f"{chosen}/add").added_count == len(records)
        assert next_ids(client, name, "ana") == [best]
        assert name in [each.name for each in client.list_sessions()]
        with refused("FAILED_PRECONDITION", says=f"{name} has no included"):
            client.create_prior(sessions=[name])
        client.delete_session(name)


@pytest.mark.parametrize("session_id", ["a/b", "-a", "a b", "é", "a\n", "a" * 129])
def test_an_id_that_would_not_fit_a_name_is_refused(client, session_id):
    with refused("INVALID_ARGUMENT", "session_id"):
        client.create_session(Session(question=QUESTION), session_id=session_id)


def test_a_random_name_cannot_be_chosen_again_and_an_archive_takes_a_chosen_one(client, session, tmp_path):
    client.export_session(session, tmp_path / "archive")
    with refused("ALREADY_EXISTS", "session_id"):
        client.import_session(tmp_path / "archive", session_id=session.removeprefix("sessions/"))
    chosen = uuid.uuid4().hex
    assert client.import_session(tmp_path / "archive", session_id=chosen) == client.get_session(f"sessions/{chosen}")


def test_add_records_updates_only_when_asked(client, session):
    vote(client, session, "ana", "r1", EXCLUDE)
    records = [*made_up(1), Record(record_id="r1", title="Corrected"), *made_up(1, 20)]
    with refused("ALREADY_EXISTS", "records[1].record_id"):
        client.add_records(session, records)
    answer = client.add_records(session, records, update_existing=True)
    assert (answer.added_count, answer.updated_count, answer.unchanged_count) == (1, 1, 1)
    assert ids(client.list_records(session, query="corrected", reviewer="ana")) == ["r1"]


def test_one_call_carries_many_reviewers_votes_with_their_times(client, dual, tmp_path):
    [served] = next_ids(client, dual, "ben")
    votes = [
        Vote(record_id=served, reviewer="ana", decision=INCLUDE, cast_time={"seconds": 1_500_000_000}),
        Vote(record_id=served, reviewer="ben", decision=INCLUDE, create_time={"seconds": 1_600_000_000}),
        Vote(record_id="r1", reviewer="cy", decision=EXCLUDE),
    ]
    client.submit_votes(dual, "", votes)
    listed = [(each.reviewer, each.cast_time.seconds, each.serving.sampler) for each in client.list_votes(dual)]
    assert listed == [("ana", 1_500_000_000, ""), ("ben", 1_600_000_000, "relevance"), ("cy", 0, "")]
    assert states(client, dual)[served] == "included"
    client.export_votes(dual, tmp_path / "audit.csv")
    rows = csv.DictReader((tmp_path / "audit.csv").read_text("utf-8-sig").splitlines())
    assert [row["cast_time"] for row in rows] == ["2017-07-14T02:40:00Z", "2020-09-13T12:26:40Z", ""]
    round_trip(client, dual, tmp_path)

    with refused("INVALID_ARGUMENT", "votes[1].reviewer"):
        client.submit_votes(dual, "", [votes[0], Vote(record_id="r2", decision=INCLUDE)])
    with refused("INVALID_ARGUMENT", "votes[0].cast_time", "future"):
        vote(client, dual, "ana", "r2", INCLUDE, cast_time={"seconds": 1_500_000_000_000})


def test_a_machine_settles_nothing_alone_and_never_overrules_people(client, session, dual, tmp_path):
    for name in (session, dual):
        client.submit_votes(name, "ana", [Vote(record_id=f"r{n}", decision=EXCLUDE, machine=True) for n in range(4)])
        vote(client, name, "ana", "r0", INCLUDE)
        vote(client, name, "ana", "r1", EXCLUDE)
    assert [*states(client, session).values()][:3] == ["included", "excluded", "unseen"]
    assert [*states(client, dual).values()][:3] == ["conflict", "excluded", "unseen"]
    vote(client, dual, "ben", "r0", INCLUDE)
    report = client.get_report(round_trip(client, dual, tmp_path))
    assert (report.prisma.screened, report.prisma.machine_assisted, report.prisma.unread) == (2, 1, 10)
    assert [(each.second_reviewer, each.record_count) for each in report.agreements] == [("ben", 1)]
    assert "r2" in next_ids(client, dual, "ana", 12)
    client.withdraw_votes(dual, "ana")
    assert [each.reviewer for each in client.list_votes(dual, standing_only=True)] == ["ben"]
    with refused("INVALID_ARGUMENT", "votes[0].adjudicating"):
        vote(client, dual, "model", "r5", EXCLUDE, machine=True, adjudicating=True)


def test_a_machines_votes_bring_no_stop_and_the_sentence_tells_of_them(client, tmp_path):
    review = noisy_review()
    session = review.start(client, votes_per_record=2)
    before = to_read(client, session)
    review.cast(client, session, review.ids, "model", machine=True)
    assert not is_safe(client, session)
    assert to_read(client, session) == before
    review.cast(client, session, before[:7])
    read = finish(client, session, review.is_relevant)
    statement = client.create_stop(session, "calibrated").statement
    assert "For 7 of the screened records, a machine's vote stood in" in statement
    assert f"screened by people: {400 - 7 - len(read)} records with only a machine's vote" in statement
    assert verify(client, session, tmp_path) == [True]


def test_the_whole_ranking_comes_as_ids_and_scores(gateway, client):
    session = new_session(client, made_up(1500))
    whole, listed = client.list_ranked_ids(session), [*client.list_ranking(session)]
    assert [*zip(whole.record_ids, whole.scores, strict=True)] == [
        (each.record.record_id, each.score) for each in listed
    ]
    assert whole.ByteSize() < 16 * 1500
    page = connect.call(gateway.url, "ListRanking", {"session": session, "ids_only": True, "page_size": 1200})[1]
    assert (page["recordIds"], page["scores"]) == (whole.record_ids[:1200], whole.scores[:1200])
    paged = client._transport.whole(api.ListRankingRequest(session=session, ids_only=True, page_size=700), type(whole))
    assert paged == whole


def test_a_platform_catches_up_from_a_version(client, session):
    versions = [
        client.submit_votes(session, "ana", [Vote(record_id=f"r{n}", decision=INCLUDE)] * 2).version for n in range(5)
    ]
    for index, version in enumerate(versions):
        later = [each.record_id for each in client.list_votes(session, since_version=version)]
        assert later == [f"r{n}" for n in range(index + 1, 5) for _ in range(2)]


def test_records_are_found_by_words_and_by_who_decided_what(client, dual):
    extra = Record(record_id="x", title="100% 太極拳の効果", abstract="A fall-related TRIAL.", authors=["Müller, Zoë"])
    plain = Record(record_id="y", title="NAPS", abstract="At\nnoon.", authors=["O'Ilves, T."], keywords=["siesta"])
    accented = Record(record_id="z", title="Ways to rest", abstract="In a ﬁne café.")
    client.add_records(dual, [extra, plain, accented])
    for query, found in {
        "prevent  FALLS": ["r0", "r4", "r8"], "fall": ["x"], "muller trial": ["x"], "太極拳": ["x"], "%": ["x"],
        "falls statins": [], "_": [], "'; --": [], "naps": ["y"], "noon": ["y"], "ilvés": ["y"], "siesta": [],
        "cafe": ["z"], "fine": ["z"],
    }.items():  # fmt: skip
        assert ids(client.list_records(dual, query=query)) == found, query
    for reviewer, record_id, decision in (
        ("ana", "r0", EXCLUDE), ("ana", "r0", INCLUDE), ("ben", "r0", EXCLUDE), ("ana", "r1", EXCLUDE),
        ("ana", "r2", MAYBE), ("ana", "r2", RETRACT),
    ):  # fmt: skip
        vote(client, dual, reviewer, record_id, decision)
    assert ids(client.list_records(dual, reviewer="ana")) == ["r0", "r1"]
    assert ids(client.list_records(dual, reviewer="ana", decisions=[EXCLUDE])) == ["r1"]
    assert ids(client.list_records(dual, decisions=[EXCLUDE], query="falls")) == ["r0"]


def test_a_lead_on_an_old_list_is_told_and_others_work_does_not_stand_in_the_way(gateway, client, dual):
    for reviewer, decision in (("ana", INCLUDE), ("ben", EXCLUDE)):
        client.submit_votes(dual, reviewer, [Vote(record_id=each, decision=decision) for each in ("r0", "r1")])
    seen = int(connect.call(gateway.url, "ListConflicts", {"session": dual})[1]["version"])
    resolve = lambda record_id, decision: [Vote(record_id=record_id, decision=decision, adjudicating=True)]  # noqa: E731
    client.submit_votes(dual, "lead", resolve("r0", INCLUDE), seen_version=seen)
    for write in (
        lambda: client.submit_votes(dual, "other", resolve("r1", EXCLUDE) + resolve("r0", EXCLUDE), seen_version=seen),
        lambda: client.withdraw_records(dual, "r0", seen_version=seen),
        lambda: client.update_records(dual, [Record(record_id="r0", title="New")], seen_version=seen),
        lambda: client.add_records(
            dual, [Record(record_id="r0", title="New")], update_existing=True, seen_version=seen
        ),
        lambda: client.set_duplicate(dual, "r1", "r0", seen_version=seen),
        lambda: client.delete_import(f"{dual}/imports/0", force=True, seen_version=seen),
    ):
        with refused("ABORTED", "seen_version", "'r0'"):
            write()
    assert [*states(client, dual).values()][:2] == ["included", "conflict"]
    client.submit_votes(dual, "other", resolve("r1", EXCLUDE), seen_version=seen)
    client.update_session(Session(name=dual, criteria="Adults"), seen_version=seen)
    with refused("ABORTED", "seen_version", "settings"):
        client.update_session(Session(name=dual, criteria="Children"), seen_version=seen)
    with refused("INVALID_ARGUMENT", "seen_version"):
        client.withdraw_records(dual, "r0", seen_version=1000)


def test_a_long_list_of_votes_does_not_overtake_itself(client, session):
    votes = [Vote(record_id="r0", decision=INCLUDE)] * 1001
    client.submit_votes(session, "ana", votes, seen_version=client.get_session(session).version)
    assert client.get_session(session).vote_count == 1001
    with refused("INVALID_ARGUMENT", "since_version"):
        next(client.list_votes(session, since_version=99))
