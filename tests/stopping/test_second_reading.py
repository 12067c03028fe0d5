"""Exclusions that are in doubt: those with one reading, and those of another text or other criteria."""

import gzip
import json

import pytest

from evisift import Record, SecondReading, Session, Vote
from evisift_cli.commands import verify as verify_command
from tests.support.labelled_files import invoke
from tests.support.screening import EXCLUDE, INCLUDE, SKIP, made_up, next_ids, refused, round_trip, states, vote
from tests.support.stops import RULES, is_safe, noisy_review, screen_to_stop, settled_progress, to_read, verify

TARGETED, NONE = SecondReading.SECOND_READING_TARGETED, SecondReading.SECOND_READING_NONE
REVIEW = noisy_review()
SLIPS = set(sorted(REVIEW.relevant)[::5])


def as_ana_sees_it(record_id):
    return REVIEW.is_relevant(record_id) and record_id not in SLIPS


def to_read_again(client, session, rule="calibrated"):
    listed = client.list_records_to_read(session, rule)
    assert not listed.stale
    return [*listed.record_ids_to_read_again]


def included(client, session):
    return {key for key, state in states(client, session).items() if state == "included"}


def counts(client, session):
    tally = settled_progress(client, session).second_readings
    assert client.get_report(session).second_readings == tally
    return tally.by_another_person, tally.by_same_person, tally.overturned


def settle_conflicts(client, session):
    REVIEW.cast(
        client, session, [each.record.record_id for each in client.list_conflicts(session)], "lead", adjudicating=True
    )


@pytest.fixture
def screened(client):
    """By ana alone, with her slips, to a stop that checked none of them."""
    session = REVIEW.start(client)
    screen_to_stop(client, session, as_ana_sees_it, batch=40)
    return session


def ask_for_second_readings(client, session):
    client.update_session(Session(name=session, second_reading=TARGETED))


def test_a_new_session_asks_for_them_unless_it_says_otherwise(client):
    assert client.create_session(Session(question="Q")).second_reading == TARGETED
    assert client.create_session(Session(question="Q", second_reading=NONE)).second_reading == NONE
    with refused("INVALID_ARGUMENT", "session.second_reading"):
        client.create_session(Session(question="Q", second_reading=7))


def test_without_them_the_statement_speaks_only_of_what_the_reader_would_include(client, screened):
    statement = client.create_stop(screened, "calibrated").statement
    assert "recall among the records that the same reader would have included was below 95%" in statement
    assert "Single screening was not checked" in statement
    assert REVIEW.recall(included(client, screened)) <= 0.8


def test_two_people_on_our_queue_find_each_others_slips(client, tmp_path):
    session, read = REVIEW.start(client, second_reading=TARGETED), {}
    while not is_safe(client, session):
        for reviewer in ("ana", "ben"):
            for candidate in client.next_records(session, reviewer, 10, max_wait=60).candidates:
                key = candidate.record.record_id
                earlier = read.setdefault(key, [])
                # Nobody checks their own exclusion, and the score does not give a second reading away.
                assert all(who != reviewer and score == candidate.score for who, score in earlier)
                includes = REVIEW.is_relevant(key) if earlier else as_ana_sees_it(key)
                vote(client, session, reviewer, key, INCLUDE if includes else EXCLUDE)
                earlier.append((reviewer, candidate.score))
        settle_conflicts(client, session)
    twice = [key for key, readers in read.items() if len(readers) == 2]
    assert REVIEW.recall(included(client, session)) >= 0.95
    assert len(twice) < 0.7 * len(read)
    assert counts(client, session) == (len(twice), 0, len(SLIPS.intersection(twice)))
    statement = client.create_stop(session, "calibrated").statement
    assert f"({len(twice)} by another person), which overturned {len(SLIPS.intersection(twice))}." in statement
    assert verify(client, round_trip(client, session, tmp_path), tmp_path) == [True]


@pytest.mark.parametrize("sampler", ["relevance", "random"])
def test_a_lone_reviewer_gets_their_own_exclusions_back(client, screened, sampler):
    client.update_session(Session(name=screened, second_reading=TARGETED, overrides={"sampler": sampler}))
    before = {key for key, state in states(client, screened).items() if state == "excluded"}
    again = before.intersection(screen_to_stop(client, screened, REVIEW.is_relevant, batch=20))
    assert counts(client, screened) == (0, len(again), len(SLIPS & again))
    assert REVIEW.recall(included(client, screened)) >= 0.95
    assert "by the same person" in settled_progress(client, screened).calibrated.statement


@pytest.mark.parametrize("rule", RULES)
def test_a_platform_with_its_own_queue_is_told_both_ways_on_and_gets_a_list(client, screened, rule, tmp_path):
    ask_for_second_readings(client, screened)
    for way_on in ("record_ids_to_read_again", "SECOND_READING_NONE"):
        with refused("FAILED_PRECONDITION", says=way_on):
            client.create_stop(screened, "calibrated")
    assert to_read(client, screened) == []
    assert settled_progress(client, screened).calibrated.records_to_read_again == len(to_read_again(client, screened))
    while needed := to_read(client, screened, rule) + to_read_again(client, screened, rule):
        REVIEW.cast(client, screened, needed[:40], "ben")
        settle_conflicts(client, screened)
        needed = to_read_again(client, screened, rule)
        REVIEW.cast(client, screened, needed, "cem")
        settle_conflicts(client, screened)
    client.create_stop(screened, rule)
    assert REVIEW.recall(included(client, screened)) >= 0.95
    assert verify(client, screened, tmp_path) == [True]


def test_a_reader_who_is_never_overturned_is_let_off_sooner(client, screened):
    careful = REVIEW.start(client)
    screen_to_stop(client, careful, REVIEW.is_relevant, batch=40)
    for session in (screened, careful):
        ask_for_second_readings(client, session)
        while not is_safe(client, session):
            REVIEW.cast(client, session, to_read(client, session) + to_read_again(client, session), second_reading=True)
    assert 0 < counts(client, careful)[1] < counts(client, screened)[1]


def test_only_a_fresh_reading_by_a_person_counts(client, screened):
    ask_for_second_readings(client, screened)
    listed = to_read_again(client, screened)
    note, repeat, adjudicated, machine, skipped, flagged, other = [key for key in listed if key not in SLIPS][:7]
    vote(client, screened, "ana", note, EXCLUDE, note="Wrong population")
    vote(client, screened, "ana", repeat, EXCLUDE)
    vote(client, screened, "ana", adjudicated, EXCLUDE, adjudicating=True)
    vote(client, screened, "judge", machine, EXCLUDE, machine=True)
    vote(client, screened, "ben", skipped, SKIP)
    vote(client, screened, "ana", flagged, EXCLUDE, second_reading=True)
    vote(client, screened, "ana", flagged, EXCLUDE, note="A later edit keeps the reading")
    vote(client, screened, "ben", other, EXCLUDE)
    assert to_read_again(client, screened) == [key for key in listed if key not in (flagged, other)]
    assert counts(client, screened) == (1, 1, 0)
    client.withdraw_votes(screened, "ben")
    assert other in to_read_again(client, screened)


def test_a_lease_for_a_second_reading_is_one_persons_and_survives_an_archive(client, screened, tmp_path):
    ask_for_second_readings(client, screened)
    listed = to_read_again(client, screened)
    bens, cems = (next_ids(client, screened, reviewer, 3) for reviewer in ("ben", "cem"))
    assert bens + cems == listed[:6]
    vote(client, screened, "ana", bens[0], EXCLUDE, note="An edit does not end it")
    assert next_ids(client, screened, "ben", 3) == bens
    assert not set(next_ids(client, screened, "ana", 3)) & set(listed)
    round_trip(client, screened, tmp_path)


@pytest.mark.parametrize("votes_per_record", [1, 2])
def test_new_criteria_put_the_exclusions_in_doubt(client, votes_per_record, tmp_path):
    session, reviewers = REVIEW.start(client, votes_per_record=votes_per_record), ("ana", "ben")[:votes_per_record]
    for reviewer in reviewers:
        REVIEW.cast(client, session, REVIEW.ids, reviewer)

    def change(wording_only=False, **texts):
        client.update_session(Session(name=session, **texts), wording_only=wording_only)
        return to_read_again(client, session)

    assert change(question=f"  {REVIEW.about['question'].upper()}!") == []
    assert change(criteria="Adults over 65", wording_only=True) == []
    assert change(criteria="adults, over 65.") == []
    assert change(criteria="Adults over 6.5") != []
    assert change(criteria="Adults over 65", wording_only=True) == []
    assert change(criteria="Adults over -65") != []
    assert change(criteria="Adults over 65") == []
    doubtful = change(criteria="Adults and children")
    assert len(doubtful) > 50
    assert not is_safe(client, session)
    assert REVIEW.relevant.isdisjoint(doubtful)
    REVIEW.cast(client, session, doubtful)
    REVIEW.cast(client, session, doubtful, adjudicating=True)
    assert to_read_again(client, round_trip(client, session, tmp_path)) == doubtful
    assert screen_to_stop(client, session, REVIEW.is_relevant, batch=len(doubtful)) == doubtful
    assert "had a second reading" not in client.create_stop(session, "calibrated").statement
    assert verify(client, session, tmp_path) == [True]


def test_a_second_reading_can_dispute_an_adjudication_that_had_one_reading(client, tmp_path):
    session = REVIEW._replace(records=made_up(3)).start(client, second_reading=TARGETED)
    client.submit_votes(
        session, "lead", [Vote(record_id=f"r{n}", decision=EXCLUDE, adjudicating=True) for n in range(3)]
    )
    vote(client, session, "ana", "r2", EXCLUDE)
    for key in ("r0", "r1", "r2"):
        vote(client, session, "ben", key, INCLUDE)
    vote(client, session, "lead", "r1", EXCLUDE, adjudicating=True)
    for key in ("r0", "r1"):
        vote(client, session, "ben", key, INCLUDE, note="An edit neither drops the dispute nor renews it")
    assert states(client, round_trip(client, session, tmp_path)) == {
        "r0": "conflict",
        "r1": "excluded",
        "r2": "excluded",
    }


def test_an_exclusion_is_overturned_also_when_its_reader_gives_in(client, screened):
    ask_for_second_readings(client, screened)
    slip = min(SLIPS.intersection(to_read_again(client, screened)))
    for reviewer in ("ben", "ana"):
        vote(client, screened, reviewer, slip, INCLUDE)
    assert counts(client, screened) == (1, 0, 1)


def test_a_colleague_who_left_costs_no_reading(client):
    read = []
    for visitors in ([], ["ben"]):
        session = REVIEW.start(client, second_reading=TARGETED)
        for reviewer in visitors or ["ana"]:
            REVIEW.cast(client, session, next_ids(client, session, reviewer), reviewer)
        read.append(len(screen_to_stop(client, session, REVIEW.is_relevant, batch=40)))
    assert read[1] <= read[0]


def test_an_abstract_that_comes_later_or_another_papers_text_needs_a_new_reading(client, tmp_path):
    session = REVIEW._replace(records=[]).start(client, deduplicate=True)
    titles = ["Zinc lozenges in adults with a cold", "Casting a broken wrist in children", "Insulin pumps at home"]
    bare = [Record(record_id=f"b{n}", title=title, doi=f"10.1000/{n}") for n, title in enumerate(titles)]
    client.add_records(session, [*bare, *made_up(2)])
    client.submit_votes(session, "ana", [Vote(record_id=key, decision=EXCLUDE) for key in states(client, session)])
    assert is_safe(client, session)

    mended, replaced = made_up(2)
    mended.title, mended.doi, replaced.title = f"{mended.title}s", "10.1000/new", "Dialysis and the retina"
    bare[0].abstract = "We gave zinc."
    client.update_records(session, [bare[0], mended, replaced])
    copy = Record(record_id="copy", title=titles[1], doi=bare[1].doi, abstract="We cast wrists.")
    later = client.add_records(session, [copy], source="A later search").import_name
    assert sorted(to_read_again(client, session)) == ["b0", "b1", "r1"]
    assert sorted(to_read_again(client, round_trip(client, session, tmp_path))) == ["b0", "b1", "r1"]
    served = {each.record.record_id: each.record.abstract for each in client.next_records(session, "ana", 9).candidates}
    assert served == {"b0": "We gave zinc.", "b1": "We cast wrists.", "r1": replaced.abstract}

    client.delete_import(later)
    assert sorted(to_read_again(client, session)) == ["b0", "r1"]
    client.submit_votes(session, "ana", [Vote(record_id=key, decision=EXCLUDE) for key in ("b0", "r1")])
    assert is_safe(client, session)


def drop_a_flag(lines):
    next(line for line in lines if line.get("second_reading") and line["type"] == "vote")["second_reading"] = False


def reverse_the_second_order(lines):
    lines[-2]["evidence"]["second"]["order"].reverse()


def drop_the_second_order(lines):
    lines[-2]["evidence"]["second"] = None


def test_verify_checks_the_second_reading(client, screened, tmp_path):
    ask_for_second_readings(client, screened)
    screen_to_stop(client, screened, REVIEW.is_relevant, batch=20)
    client.create_stop(screened, "calibrated")
    assert verify(client, screened, tmp_path) == [True]
    written = gzip.decompress((tmp_path / "archive.gz").read_bytes()).splitlines()
    faults = {
        drop_a_flag: "readings that it holds",
        reverse_the_second_order: "gives p",
        drop_the_second_order: "again",
    }
    for alter, fault in faults.items():
        alter(lines := [*map(json.loads, written)])
        (tmp_path / "altered.gz").write_bytes(
            gzip.compress("".join(f"{json.dumps(each)}\n" for each in lines).encode())
        )
        [stop] = json.loads(invoke(verify_command.command, tmp_path / "altered.gz", "--json", exit_code=1).stdout)[
            "stops"
        ]
        assert fault in " ".join(stop["faults"])
