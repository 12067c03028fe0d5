"""What a team needs beyond voting: second looks, an audit trail, tidy groups and privacy."""

import csv
import gzip
import uuid
from contextlib import ExitStack

import pytest

from evisift import FileFormat, OutsideScore, Record, Session
from evisift.internal.runtime.errors import ExhaustedError
from evisift_gateway.serving.streams import StreamPlaces
from tests.support.gateway import RunningGateway
from tests.support.screening import (
    EXCLUDE,
    INCLUDE,
    RETRACT,
    made_up,
    new_session,
    next_ids,
    refused,
    round_trip,
    states,
    vote,
)
from tests.support.stops import finish, noisy_review, to_read, verify


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [*csv.DictReader(file)]


def pairs(client, session, **which):
    return [(pair.record.record_id, pair.original.record_id) for pair in client.list_duplicates(session, **which)]


def test_first_votes_teach_only_when_asked_and_never_the_stop(client, tmp_path):
    session = new_session(client, made_up(40), question="Unrelated", votes_per_record=2, overrides={"prior": "none"})
    before, gaps = client.list_ranked_ids(session).record_ids, to_read(client, session)
    vote(client, session, "ana", "r3", INCLUDE)
    vote(client, session, "ana", "r0", EXCLUDE)
    assert client.list_ranked_ids(session).record_ids == before
    client.update_session(Session(name=session, learn_from_first_votes=True))
    for each in (session, round_trip(client, session, tmp_path)):
        assert {int(record_id[1:]) % 4 for record_id in client.list_ranked_ids(each).record_ids[:10]} == {3}
    assert to_read(client, session) == gaps
    client.update_session(Session(name=session), fields="learn_from_first_votes")
    assert client.list_ranked_ids(session).record_ids == before


def test_includes_that_were_excluded_by_a_slip_lead_the_second_look(client):
    review = noisy_review()
    session, slips = review.start(client), sorted(review.relevant)[:3]
    assert [*client.list_exclusions_to_recheck(session)] == []
    assert [*client.list_exclusions_to_recheck(new_session(client))] == []
    review.cast(client, session, review.ids)
    for record_id in slips:
        vote(client, session, "ana", record_id, EXCLUDE)
    listed = [each.record.record_id for each in client.list_exclusions_to_recheck(session)]
    assert set(listed) == set(review.ids) - review.relevant | set(slips)
    assert max(map(listed.index, slips)) < 20


def test_the_session_holds_its_reasons_and_the_trail_its_changes(client, tmp_path):
    session = new_session(client, made_up(2), exclusion_reasons=["Wrong age", "Not a trial", "Wrong age"])
    vote(client, session, "ana", "r0", INCLUDE)
    client.update_session(Session(name=session, criteria="=Adults", display_name="No change of substance"))
    vote(client, session, "ana", "r1", EXCLUDE, reasons=["Not on the list"])
    client.update_session(Session(name=session, question="Falls?"))
    copy = round_trip(client, session, tmp_path)
    assert client.get_session(copy).exclusion_reasons == ["Wrong age", "Not a trial"]
    client.export_votes(copy, tmp_path / "audit.csv", with_changes=True)
    assert [(row["record_id"], row["changed"], row["new_text"]) for row in table(tmp_path / "audit.csv")] == [
        ("r0", "", ""), ("", "criteria", "'=Adults"), ("r1", "", ""), ("", "question", "Falls?"),
    ]  # fmt: skip
    client.export_votes(copy, tmp_path / "audit.csv")
    assert len(table(tmp_path / "audit.csv")) == 2


@pytest.mark.parametrize("kind", ["CSV", "RIS"])
def test_a_dual_export_shows_each_reviewers_vote(client, dual, tmp_path, kind):
    vote(client, dual, "ana", "r1", EXCLUDE)
    vote(client, dual, "ana", "r0", EXCLUDE)
    vote(client, dual, "ben", "r0", INCLUDE)
    vote(client, dual, "ben", "r0", INCLUDE, adjudicating=True)
    client.export_records(dual, tmp_path / "out", FileFormat.Value(f"FILE_FORMAT_{kind}"))
    written = (tmp_path / "out").read_text()
    assert "ana: exclude; ben: include; ben: include (adjudication)" in written
    assert written.count("ana: exclude") == 2
    assert client.import_file(dual, tmp_path / "out").added_count == 0


def test_a_vote_is_taken_back_and_its_authors_resolution_stays(client, dual, tmp_path):
    vote(client, dual, "ana", "r0", EXCLUDE)
    vote(client, dual, "ben", "r0", INCLUDE)
    vote(client, dual, "ana", "r0", EXCLUDE, adjudicating=True)
    vote(client, dual, "ana", "r0", RETRACT, keep_adjudication=True)
    assert states(client, round_trip(client, dual, tmp_path))["r0"] == "excluded"
    assert [each.adjudicating for each in client.list_votes(dual, reviewer="ana", standing_only=True)] == [True]


def test_groups_merge_whole_and_each_choice_can_be_undone(client, tmp_path):
    paper = {"title": "Tai chi to prevent falls in older adults living at home", "doi": "10.1000/made-up.1"}
    session = new_session(client, [Record(record_id=each, **paper) for each in "abcd"], deduplicate=True)
    # Corrections split c and d off, and leave a doubtful pair for each.
    client.update_records(session, [Record(record_id=each, title="Another title") for each in "cd"])
    client.set_duplicate(session, "d", "c")
    assert pairs(client, session, doubtful=True) == [("c", "a")]

    client.dismiss_doubtful_pair(session, "c", "a")
    copy = round_trip(client, session, tmp_path)
    assert (pairs(client, copy, doubtful=True), pairs(client, copy, kept_apart=True)) == ([], [("c", "a")])
    client.dismiss_doubtful_pair(session, "b", "d", undo=True)
    assert (pairs(client, session, doubtful=True), pairs(client, session, kept_apart=True)) == ([("c", "a")], [])

    for record_id, into, moved in (("d", "b", ["c", "d"]), ("b", "d", ["a", "b"])):
        assert client.set_duplicate(session, record_id, into, whole_group=True).moved_ids == moved
        client.undo_grouping(session, moved)
        assert pairs(client, session) == [("b", "a"), ("d", "c")]
        assert (pairs(client, session, doubtful=True), pairs(client, session, kept_apart=True)) == ([("c", "a")], [])

    client.set_duplicate(session, "c", "a", whole_group=True)
    assert pairs(client, session) == [("b", "a"), ("c", "a"), ("d", "a")]
    client.set_duplicate(session, "a", "")
    [split] = pairs(client, session, kept_apart=True)
    assert pairs(client, session, doubtful=True) == []
    client.dismiss_doubtful_pair(session, *split, undo=True)
    assert pairs(client, session) == [("b", "a"), ("c", "a"), ("d", "a")]
    with refused("FAILED_PRECONDITION", "distinct_from"):
        client.dismiss_doubtful_pair(session, *split, undo=True)


def test_reviewers_are_listed_from_their_first_lease_or_vote(client):
    session = new_session(client, made_up(4))
    vote(client, session, "ben", "r0", INCLUDE)
    vote(client, session, "ben", "r1", EXCLUDE)
    next_ids(client, session, "Ana", 1)
    assert [*client.list_reviewers(session)] == ["Ana", "ben"]


def test_one_records_scores_are_listed_from_every_source(client):
    session = new_session(client, made_up(4))
    for source in ("second", "first"):
        client.submit_scores(session, source, [OutsideScore(record_id=f"r{n}", score=n) for n in range(3)])
    listed = [(each.source, each.score) for each in client.list_scores(session, record_id="r2")]
    assert listed == [("first", 2), ("second", 2)]
    assert [each.source for each in client.list_scores(session, "second", record_id="r2")] == ["second"]
    assert [*client.list_scores(session, record_id="r3")] == []


def test_a_pseudonym_replaces_the_name_everywhere_and_the_stop_still_holds(gateway, client, tmp_path):
    review, name = noisy_review(), uuid.uuid4().hex
    session = review.start(client)
    review.cast(client, session, review.ids[:30], name)
    finish(client, session, review.is_relevant)
    client.create_stop(session, "calibrated")
    held = next_ids(client, session, name, 2)
    with refused("ALREADY_EXISTS", "pseudonym"):
        client.rename_reviewer(session, name, "lead")
    assert client.rename_reviewer(session, name, "reviewer-1").vote_count == 30
    with refused("NOT_FOUND", "reviewer"):
        client.rename_reviewer(session, name, "reviewer-2")

    assert verify(client, session, tmp_path) == [True]
    assert name.encode() not in gzip.decompress((tmp_path / "archive.gz").read_bytes())
    if file := gateway.database.file:
        assert not any(name.encode() in each.read_bytes() for each in file.parent.iterdir())
    assert next_ids(client, session, "reviewer-1", 2) == held
    assert client.withdraw_votes(session, "reviewer-1").retracted_count == 30


def test_one_tenant_cannot_take_every_progress_stream():
    places, held = StreamPlaces(128, lambda: False), dict.fromkeys("abc", 0)
    with ExitStack() as streams:
        for tenant in held:
            with pytest.raises(ExhaustedError, match="its share"):  # noqa: PT012
                while True:
                    streams.enter_context(places.place(tenant))
                    held[tenant] += 1
    assert held == {"a": 96, "b": 24, "c": 6}


def test_a_greedy_tenants_streams_leave_another_one_room(sqlite_url):
    with RunningGateway(sqlite_url, max_concurrent_calls=8) as gateway:
        greedy, other = (gateway.client(api_key=gateway.keys.create(name)[1], timeout=2) for name in ("a", "b"))
        streams = [greedy.watch_progress(new_session(greedy)) for _ in range(4)]
        assert [next(stream).version for stream in streams[:3]] == [1, 1, 1]
        with refused("RESOURCE_EXHAUSTED", says="its share"):
            next(streams[3])
        assert next(other.watch_progress(new_session(other))).version == 1
