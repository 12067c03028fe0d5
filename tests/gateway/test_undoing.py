"""No repeat doubles anything, and no undo loses anything."""

import json
import random

import pytest

from evisift import OutsideScore, Record, Session, Vote
from tests.support.gateway import one_store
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

PAPER = {"title": "Tai chi to prevent falls in older adults living at home", "doi": "10.1000/made-up.1", "year": "2020"}


@pytest.fixture
def decided(tmp_path):
    """Writes a file of records with their labels. Its name is in it, so no two files are the same."""

    def write(name, records, labels):
        rows = (
            {
                "record_id": record.record_id,
                "title": record.title,
                "abstract": record.abstract,
                "label": label,
                "from": name,
            }
            for record, label in zip(records, labels, strict=True)
        )
        (path := tmp_path / f"{name}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path

    return write


def pairs(client, session, **which):
    return [(pair.record.record_id, pair.original.record_id) for pair in client.list_duplicates(session, **which)]


def score(client, session, **given):
    client.submit_scores(session, "judge", [OutsideScore(record_id=key, score=value) for key, value in given.items()])


def scores(client, session):
    return {each.record_id: each.score for each in client.list_scores(session, "judge")}


def counts(client, session):
    return [(each.record_count, each.added_count, each.duplicate_count) for each in client.list_imports(session)]


def test_a_renamed_reviewer_stays_one_person_and_her_name_stays_gone(client, decided, tmp_path):
    session, path = new_session(client, made_up(4), votes_per_record=2), decided("alice", made_up(3), [1, 0, 0])
    first = client.import_file(session, path, reviewer="Alice").import_name
    client.import_file(session, decided("saved again", made_up(3), [1, 0, 0]), reviewer="Alice")
    client.rename_reviewer(session, "Alice", "A")
    client.rename_reviewer(session, "A", "reviewer-1")
    client.import_file(session, path, reviewer="Alice")
    vote(client, session, "Alice", "r0", INCLUDE)
    assert next_ids(client, session, "Alice", 4) == ["r3"]
    client.delete_import(first)
    assert [*states(client, round_trip(client, session, tmp_path)).values()] == ["pending"] * 3 + ["unseen"]
    assert [*client.list_reviewers(session)] == ["reviewer-1"]


@pytest.mark.parametrize(
    ("how", "reviewer"), [("withdrawn", ""), ("withdrawn", "ben"), ("retracted", "ben"), ("ignored", "")]
)
def test_a_file_sent_again_brings_back_no_decision(client, decided, how, reviewer):
    session, path = new_session(client), decided("file", made_up(1), [1])
    client.import_file(session, path, reviewer=reviewer, ignore_decisions=how == "ignored")
    if how == "withdrawn":
        client.withdraw_votes(session, reviewer or "import")
    elif how == "retracted":
        vote(client, session, reviewer, "r0", RETRACT)
    answer = client.import_file(session, path, reviewer=reviewer)
    assert (answer.decision_count, states(client, session)) == (0, {"r0": "unseen"})
    assert "was sent before" in answer.warnings[-1]
    assert client.import_file(session, path, reviewer="someone else").decision_count == 1


def test_the_labels_stay_while_any_file_holds_them(client, decided, tmp_path):
    session = new_session(client, made_up(3))
    for name in "abc":
        client.import_file(session, decided(name, made_up(3), [1, 0, 0]))
    vote(client, session, "import", "r2", RETRACT)
    session = round_trip(client, session, tmp_path)
    for number in (1, 2):
        client.delete_import(f"{session}/imports/{number}")
        assert [*states(client, session).values()] == ["included", "excluded", "unseen"]
    client.delete_import(f"{session}/imports/3")
    assert {*states(client, session).values()} == {"unseen"}
    assert client.update_session(Session(name=session, votes_per_record=2)).votes_per_record == 2


def test_another_sources_ids_replace_no_paper(client):
    session = new_session(client)
    client.add_records(session, made_up(2), source="PubMed")
    other = [made_up(1)[0], Record(record_id="r1", **PAPER)]
    with refused("ALREADY_EXISTS", "records[1].record_id", "another paper"):
        client.add_records(session, other, source="Embase", update_existing=True)
    assert client.add_records(session, other, source="PubMed", update_existing=True).updated_count == 1


def test_an_undo_restores_a_text_with_its_readings_scores_and_duplicates(client, tmp_path):
    session, records = new_session(client, deduplicate=True), [Record(record_id=each, **PAPER) for each in "ab"]
    client.add_records(session, [*records, *made_up(1)], source="PubMed")
    vote(client, session, "ana", "a", EXCLUDE)
    vote(client, session, "ana", "r0", INCLUDE)
    score(client, session, a=1, r0=2)
    wrong = [Record(record_id="a", title="Another paper altogether")]
    client.add_records(session, wrong, source="PubMed", search_date="2026-01-01", update_existing=True)
    assert (scores(client, session), pairs(client, session)) == ({"r0": 2}, [])
    session = round_trip(client, session, tmp_path)
    client.delete_import(f"{session}/imports/2")
    assert [each.record for each in client.list_records(session)][:2] == records
    assert (scores(client, session), pairs(client, session, doubtful=True)) == ({"a": 1, "r0": 2}, [])
    assert client.create_stop(session, "strict").statement.startswith("Every record (2) was screened")


def test_a_new_text_loses_the_old_ones_scores(client, session):
    score(client, session, r0=1, r1=2)
    first, second = made_up(2)
    first.abstract, second.year = "Something else was done.", "2020"
    client.update_records(session, [first, second])
    assert scores(client, session) == {"r1": 2}


def test_scores_pass_to_a_duplicate_that_stays_and_an_old_reading_stays_old(client):
    session = new_session(client, deduplicate=True)
    for each in "ab":
        client.add_records(session, [Record(record_id=each, **PAPER)], source=each)
    vote(client, session, "ana", "a", EXCLUDE)
    score(client, session, a=3)
    client.update_session(Session(name=session, criteria="Any age"))
    client.delete_import(f"{session}/imports/1")
    assert (states(client, session), scores(client, session)) == ({"b": "excluded"}, {"b": 3})
    assert client.list_records_to_read(session, "strict").record_ids_to_read_again == ["b"]


def test_an_imports_counts_follow_splits_and_undone_imports(client):
    session = new_session(client, deduplicate=True)
    for source, ids in (("first", "a"), ("second", "abc")):
        client.add_records(session, [Record(record_id=each, **PAPER) for each in ids], source=source)
    assert counts(client, session) == [(1, 1, 0), (3, 2, 2)]
    client.set_duplicate(session, "c", "")
    assert counts(client, session) == [(1, 1, 0), (3, 2, 1)]
    client.delete_import(f"{session}/imports/1")
    assert counts(client, session) == [(3, 3, 1)]


def test_a_cursor_says_how_much_of_a_platforms_log_is_stored(client, session, tmp_path):
    log = [
        Vote(cursor=10 * n + 10, record_id=f"r{n}", reviewer=name, decision=INCLUDE) for n, name in enumerate("aabb")
    ]
    client.submit_votes(session, "", log[:2])
    client.withdraw_votes(session, "a")
    session = round_trip(client, session, tmp_path)
    assert client.get_session(session).vote_cursor == 20
    for sent in (log, log[:1]):
        client.submit_votes(session, "", sent)
        assert [*states(client, session).values()][:4] == ["unseen", "unseen", "included", "included"]
        assert client.get_session(session).vote_cursor == 40
    with refused("INVALID_ARGUMENT", "votes[1].cursor"):
        client.submit_votes(session, "", log[::-1])


@pytest.mark.parametrize("abstract", ["", "A table had the wrong heading."])
@pytest.mark.parametrize("grouped", [("erratum", "paper"), ("paper", "erratum")])
def test_an_excluded_erratum_takes_no_unread_paper_out_of_the_queue(client, tmp_path, abstract, grouped):
    paper = Record(
        record_id="paper", **PAPER, abstract="We randomised 300 people to weekly classes or usual care, for a year."
    )
    session = new_session(
        client, [paper, Record(record_id="erratum", title=f"Erratum: {paper.title}", abstract=abstract)]
    )
    vote(client, session, "ana", "erratum", EXCLUDE)
    client.set_duplicate(session, *grouped)
    assert next_ids(client, round_trip(client, session, tmp_path), "ana", 2) == ["paper"]
    vote(client, session, "ana", "paper", INCLUDE)
    assert states(client, session) == {"paper": "included", "erratum": "duplicate"}


def test_one_persons_include_and_anothers_exclusion_of_a_copy_are_a_conflict(client, tmp_path):
    session = new_session(client, [Record(record_id=each, **PAPER) for each in "ab"])
    vote(client, session, "ben", "a", EXCLUDE)
    vote(client, session, "ana", "b", INCLUDE)
    client.set_duplicate(session, "b", "a")
    [conflict] = client.list_conflicts(round_trip(client, session, tmp_path))
    assert [(each.record_id, each.reviewer) for each in conflict.votes] == [("a", "ben"), ("b", "ana")]
    vote(client, session, "lead", conflict.record.record_id, INCLUDE, adjudicating=True)
    assert states(client, session) == {"a": "duplicate", "b": "included"}


def test_two_merged_groups_come_apart_again_row_by_row(client, tmp_path):
    other = {"title": "Statins and liver enzymes in a cohort of shift workers", "doi": "10.1000/made-up.2"}
    session = new_session(
        client, [Record(record_id=key, **(PAPER if key < "c" else other)) for key in "abcd"], deduplicate=True
    )
    vote(client, session, "ana", "b", INCLUDE)
    client.set_duplicate(session, "c", "a", whole_group=True)
    session = round_trip(client, session, tmp_path)
    assert pairs(client, session) == [("a", "b"), ("c", "b"), ("d", "b")]
    for each in "cd":
        client.set_duplicate(session, each, "")
    assert (pairs(client, session), pairs(client, session, kept_apart=True)) == ([("a", "b"), ("d", "c")], [("c", "b")])
    client.set_duplicate(session, "d", "")
    assert pairs(client, session) == [("a", "b")]


class Steps:
    """Random work on five records that stay. Each step takes a session, and returns how to undo itself if it can be."""

    def __init__(self, client, decided, seed):
        self.client, self.decided, self.random = client, decided, random.Random(seed)
        self.base = [self.record(f"r{n}", 0) for n in range(5)]

    @staticmethod
    def record(key, wording):
        return Record(
            record_id=key,
            title=f"Tai chi for older adults, site {key}",
            abstract=f"We counted falls in each of the homes for {wording + 10} weeks.",
        )

    def some(self, number, wordings):
        keys = [*self.random.sample(["r0", "r1", "r2", "r3", "r4", "x", "y"], 3), f"only{number}"]
        return [self.record(key, self.random.choice(wordings)) for key in keys]

    def search(self, number):
        records = self.some(number, range(3))
        return lambda session: self.undoing(
            self.client.add_records(session, records, source=f"s{number}", update_existing=True)
        )

    def file(self, number):
        # Nothing updates these, since a file gives a record with other content another id.
        records = [self.record(key, 0) for key in self.random.sample(["f0", "f1", "f2"], 2)]
        path = self.decided(f"f{number}", records, [self.random.randrange(2) for _ in records])
        reviewer = self.random.choice(["", "ana"])
        return lambda session: self.undoing(
            self.client.import_file(session, path, source=f"s{number}", reviewer=reviewer)
        )

    def group(self, _):
        one, other = self.random.sample([*(each.record_id for each in self.base)], 2)

        def step(session):
            moved = self.client.set_duplicate(session, one, other, whole_group=True).moved_ids
            return lambda: moved and self.client.undo_grouping(session, moved)

        return step

    def correct(self, _):
        record = self.record(self.random.choice(self.base).record_id, self.random.randrange(3, 5))
        return lambda session: self.client.update_records(session, [record]) and None

    def vote(self, _):
        cast = (
            self.random.choice(["ana", "ben"]),
            self.random.choice(self.base).record_id,
            self.random.choice([INCLUDE, EXCLUDE]),
        )
        return lambda session: vote(self.client, session, *cast) and None

    def undoing(self, answer):
        return lambda: self.client.delete_import(answer.import_name)

    def start(self):
        session = new_session(self.client)
        self.client.add_records(session, self.base, source="base")
        return session

    def shown(self, session):
        client = self.client
        records = {each.record.record_id: (each.record, each.state) for each in client.list_records(session)}
        votes = sorted(
            (each.record_id, each.reviewer, each.decision) for each in client.list_votes(session, standing_only=True)
        )
        decisions = [each.decision_count for each in client.list_imports(session)]
        lists = [pairs(client, session, **which) for which in ({}, {"doubtful": True}, {"kept_apart": True})]
        return records, votes, lists, counts(client, session), decisions, client.get_report(session).prisma


@one_store
@pytest.mark.parametrize("seed", range(12))
def test_a_session_is_as_if_its_undone_steps_had_never_been(client, decided, tmp_path, seed):
    """Imports are undone in any order. Groupings are undone latest first, as an undo names the records that moved."""
    steps = Steps(client, decided, seed)
    session, done = steps.start(), []
    for number in range(24):
        kind = steps.random.choice(["search", "search", "file", "file", "group", "correct", "vote", *["undo"] * 3])
        if kind != "undo":
            step = getattr(steps, kind)(number)
            done.append((kind, step, step(session)))
        elif (
            undoable := [each for each in done if each[0] in ("search", "file")]
            + [each for each in done if each[0] == "group"][-1:]
        ):
            done.remove(chosen := steps.random.choice(undoable))
            chosen[2]()
    clean = steps.start()
    for _, step, _ in done:
        step(clean)
    for found, expected in zip(steps.shown(round_trip(client, session, tmp_path)), steps.shown(clean), strict=True):
        assert found == expected
