"""Searches: counting them, undoing them, and the decisions and known studies that they bring."""

import json
from itertools import count

import pytest
from sqlalchemy import event

from evisift import FileFormat, Record, Vote
from evisift.internal.runtime.errors import PreconditionError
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

PAPER = {"title": "Tai chi to prevent falls in older adults living at home", "doi": "10.1000/made-up.1", "year": "2020"}


@pytest.fixture
def file(tmp_path):
    def write(name, rows):
        rows = [each if isinstance(each, dict) else {"record_id": each.record_id, "title": each.title} for each in rows]
        (tmp_path / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        return tmp_path / name

    return write


def test_prisma_counts_every_record_of_every_search_and_no_search_twice(client, file, tmp_path):
    session, pubmed = new_session(client), file("pubmed.jsonl", [*made_up(10), {"year": "2020"}])
    first = client.import_file(session, pubmed, search_date="2026-01-31")
    client.import_file(session, file("embase.jsonl", made_up(10, 7)), source="Embase")
    client.import_file(session, file("scopus.jsonl", made_up(2)), source="Scopus")
    assert client.import_file(session, pubmed, source="PubMed").import_name == first.import_name
    for _ in range(2):
        client.add_records(session, made_up(3, 30), source="Citations")
    client.add_records(session, made_up(1, 40))
    client.export_records(session, tmp_path / "own.csv", FileFormat.FILE_FORMAT_CSV)
    assert client.import_file(session, tmp_path / "own.csv").added_count == 0

    prisma = client.get_report(round_trip(client, session, tmp_path)).prisma
    assert prisma.identified_by_source == {"PubMed": 10, "Embase": 10, "Scopus": 2, "Citations": 3, "": 1}
    assert (prisma.identified, prisma.duplicates_removed, prisma.unread) == (26, 5, 21)
    _, shown, embase, *_ = client.list_imports(session)
    assert (shown.name, shown.file_name, shown.search_date) == (first.import_name, "pubmed.jsonl", "2026-01-31")
    assert (shown.record_count, shown.skipped_count, embase.record_count, embase.added_count) == (10, 1, 10, 7)
    assert len([*client.list_records(session, import_name=embase.name)]) == 10
    with refused("INVALID_ARGUMENT", "search_date"):
        client.add_records(session, made_up(1), search_date="31/01/2026")


def test_three_real_files_of_ten_records_identify_thirty(client, real_data):
    session = new_session(client, deduplicate=True)
    for name in ("covidence.ris", "zotero.csv", "embase.xlsx"):
        client.import_file(session, real_data / "exports" / name)
    prisma = client.get_report(session).prisma
    assert prisma.identified == 30 == prisma.duplicates_removed + prisma.unread + prisma.screened + prisma.unsettled


def test_undoing_keeps_what_another_import_brought_with_its_votes(client, file, tmp_path):
    session = new_session(client)
    wrong = client.import_file(session, file("wrong.jsonl", made_up(6))).import_name
    client.import_file(session, file("right.jsonl", made_up(4, 4)), source="PubMed")
    vote(client, session, "ana", "r4", INCLUDE)
    vote(client, session, "ana", "r0", INCLUDE)
    next_ids(client, session, "ben", 8)
    with refused("FAILED_PRECONDITION", "force", "voted on 1 of"):
        client.delete_import(wrong)
    answer = client.delete_import(wrong, force=True)

    assert (answer.removed_count, answer.kept_count) == (4, 2)
    assert states(client, session) == {"r4": "included", "r5": "unseen", "r6": "unseen", "r7": "unseen"}
    assert sorted(next_ids(client, session, "ben", 8)) == ["r5", "r6", "r7"]
    assert client.get_session(session).record_count == client.get_progress(session).counts.total == 4
    assert client.get_report(session).prisma.identified_by_source == {"PubMed": 4}
    assert [each.decision for each in client.list_votes(session) if each.record_id == "r0"] == [INCLUDE, RETRACT]
    client.export_records(session, tmp_path / "out.jsonl", FileFormat.FILE_FORMAT_JSONL)
    assert [json.loads(line)["rank"] for line in (tmp_path / "out.jsonl").read_text().splitlines()] == [1, 2, 3, 4]
    with refused("NOT_FOUND", "name"):
        client.delete_import(wrong)
    with refused("NOT_FOUND", "votes[0].record_id"):
        vote(client, session, "ana", "r0", INCLUDE)

    assert client.import_file(session, tmp_path / "wrong.jsonl").added_count == 4
    assert states(client, round_trip(client, session, tmp_path))["r0"] == "unseen"


def test_votes_pass_to_a_duplicate_that_stays(client, file, tmp_path):
    session = new_session(client, deduplicate=True)
    wrong = client.import_file(session, file("a.jsonl", [{"record_id": "a", **PAPER}])).import_name
    client.import_file(session, file("b.jsonl", [{"record_id": "b", **PAPER}]))
    vote(client, session, "ana", "a", EXCLUDE, reasons=["Wrong age"])
    client.delete_import(wrong)
    assert states(client, round_trip(client, session, tmp_path)) == {"b": "excluded"}
    assert client.get_report(session).prisma.exclusion_reasons == {"Wrong age": 1}


def test_after_an_undo_the_order_and_the_stop_are_as_if_the_file_had_never_come(client, tmp_path):
    review = noisy_review()
    clean, undone = review.start(client), new_session(client, **review.about, preset="words")
    wrong = client.add_records(undone, made_up(900, 1000), source="Wrong").import_name
    client.add_records(undone, review.records)
    next_ids(client, undone, "ana")
    client.delete_import(wrong)
    for session in (clean, undone):
        review.cast(client, session, review.ids[:40])
    expected, found = client.list_ranked_ids(clean), client.list_ranked_ids(undone)
    assert found.record_ids == expected.record_ids
    assert [*found.scores] == pytest.approx([*expected.scores], abs=1e-4)
    assert finish(client, undone, review.is_relevant) == finish(client, clean, review.is_relevant)
    found, expected = (client.create_stop(each, "calibrated") for each in (undone, clean))
    assert found.statement == expected.statement.replace(expected.fingerprint, found.fingerprint)
    client.delete_import(f"{undone}/imports/0", force=True)
    assert verify(client, undone, tmp_path) == [True]
    assert next_ids(client, undone, "ana") == []
    assert not client.get_progress(undone).strict.safe_to_stop


def test_undoing_takes_back_the_files_decisions_on_records_that_stay(client, file):
    session = new_session(client, [Record(record_id="a", title=PAPER["title"])])
    decided = file("a.jsonl", [{"record_id": "a", "title": PAPER["title"], "label": 0}, {"title": "B", "label": 1}])
    name = client.import_file(session, decided).import_name
    assert [each.import_name for each in client.list_votes(session)] == [name, name]
    client.delete_import(name)
    assert states(client, session) == {"a": "unseen"}


@pytest.mark.parametrize("order", ["vote first", "file first", "grouped last"])
@pytest.mark.parametrize(("ours", "label"), [(EXCLUDE, 1), (INCLUDE, 0)])
def test_a_files_decision_on_a_duplicate_makes_a_conflict(client, file, tmp_path, order, ours, label):
    session = new_session(client, [Record(record_id="a", **PAPER)], deduplicate=order != "grouped last")
    theirs = file("b.jsonl", [{"record_id": "b", **PAPER, "label": label}])
    steps = [
        lambda: vote(client, session, "ana", "a", ours),
        lambda: client.import_file(session, theirs),
    ]
    for step in steps[:: -1 if order == "file first" else 1]:
        step()
    if order == "grouped last":
        client.set_duplicate(session, "b", "a")
    [conflict] = client.list_conflicts(round_trip(client, session, tmp_path))
    assert {(each.record_id, each.reviewer) for each in conflict.votes} == {("a", "ana"), ("b", "import")}
    vote(client, session, "lead", conflict.record.record_id, ours, adjudicating=True)
    assert states(client, session) == {"a": "included" if ours == INCLUDE else "excluded", "b": "duplicate"}


def test_rayyans_decisions_overrule_no_vote_on_embases_records(client, real_data):
    session = new_session(client, deduplicate=True)
    client.import_file(session, real_data / "exports/embase.ris")
    for record_id in states(client, session):
        vote(client, session, "ana", record_id, EXCLUDE)
    voted = {record_id for record_id, state in states(client, session).items() if state == "excluded"}
    client.import_file(session, real_data / "exports/rayyan.ris")
    assert {states(client, session)[record_id] for record_id in voted} == {"excluded", "conflict"}


def test_decisions_as_ordinary_votes_take_one_reviewers_place(client, dual, file):
    rows = [
        {"record_id": each.record_id, "title": each.title, "abstract": each.abstract, "label": 1} for each in made_up(3)
    ]
    vote(client, dual, "ana", "r0", EXCLUDE)
    for expected in (3, 0):
        answer = client.import_file(dual, file("ben.jsonl", rows), decisions_as_votes=True, reviewer="ben")
        assert answer.decision_count == expected
    vote(client, dual, "ana", "r1", INCLUDE)
    assert [*states(client, dual).values()][:4] == ["conflict", "included", "pending", "unseen"]


@pytest.mark.parametrize("classifier", ["ridge", "lr", "rocchio"])
def test_known_studies_teach_the_model_and_stay_out_of_the_counts(client, tmp_path, classifier):
    session = new_session(
        client, made_up(12), question="Unrelated", overrides={"classifier": classifier, "prior": "none"}
    )
    vote(client, session, "ana", "r1", EXCLUDE)
    before, counted = client.list_ranked_ids(session), client.get_report(session).prisma
    known = [Record(record_id="r0", title="Bacteria of the soil", abstract="Soil bacteria again.")]
    name = client.add_records(session, known, known_studies=True).import_name
    for each in (session, round_trip(client, session, tmp_path)):
        assert sorted(client.list_ranked_ids(each).record_ids[:3]) == ["r11", "r3", "r7"]
        assert client.get_report(each).prisma == counted
    client.delete_import(name)
    assert client.list_ranked_ids(session).record_ids == before.record_ids


def test_only_known_studies_from_outside_the_pool_teach_the_replay(client):
    review = noisy_review()
    session = review.start(client)
    before = to_read(client, session)
    client.add_records(
        session, [each for each in review.records if review.is_relevant(each.record_id)], known_studies=True
    )
    # The replay draws the same, and those that it does not draw are gaps as well.
    assert to_read(client, session)[: len(before)] == before
    assert set(to_read(client, session)) >= review.relevant
    outside = Record(record_id="k", title="Found by hand", abstract=f"Elsewhere. {review.records[0].abstract}")
    client.add_records(session, [outside], known_studies=True)
    assert to_read(client, session)[: len(before)] != before
    with refused("INVALID_ARGUMENT", "known_studies", "1,000"):
        client.add_records(session, made_up(1000, 1000), known_studies=True)


@pytest.mark.parametrize("twin", ["has a file's decision", "was adjudicated", "is withdrawn"])
def test_votes_never_pass_to_a_duplicate_where_they_would_lose(client, file, twin):
    session = new_session(client, deduplicate=True)
    first = client.add_records(session, [Record(record_id="a", **PAPER)], source="A").import_name
    client.import_file(session, file("b.jsonl", [{"record_id": "b", **PAPER, "label": 0 if "file" in twin else ""}]))
    if twin == "was adjudicated":
        vote(client, session, "lead", "b", EXCLUDE, adjudicating=True)
    elif twin == "is withdrawn":
        client.withdraw_records(session, "b")
    vote(client, session, "ana", "a", INCLUDE)
    with refused("FAILED_PRECONDITION", "force"):
        client.delete_import(first)


def test_sending_records_again_with_their_source_names_it(client):
    session = new_session(client, made_up(5))
    client.add_records(session, made_up(3), source="PubMed")
    assert client.get_report(session).prisma.identified_by_source == {"PubMed": 3, "": 2}


def cut_short(gateway, client, session, path):
    """The import's second piece is never committed, as if the gateway had been killed."""
    pieces = count(1)

    def fail_the_second_piece(connection, cursor, statement, *_):
        if statement.startswith("UPDATE imports") and next(pieces) > 1:
            raise PreconditionError("Cut short.")

    event.listen(gateway.database._engine, "before_cursor_execute", fail_the_second_piece)
    with refused("FAILED_PRECONDITION", says="Cut short."):
        client.import_file(session, path)
    event.remove(gateway.database._engine, "before_cursor_execute", fail_the_second_piece)


@pytest.mark.parametrize("mend", ["sent again", "undone"])
def test_an_import_that_was_cut_short_is_shown_as_unfinished_and_allows_no_stop(gateway, client, file, tmp_path, mend):
    def exclude_all():
        client.submit_votes(
            session, "ana", [Vote(record_id=each, decision=EXCLUDE) for each in states(client, session)]
        )

    session, path = new_session(client, made_up(3)), file("big.jsonl", made_up(1005, 3))
    cut_short(gateway, client, session, path)
    exclude_all()
    for each in (session, round_trip(client, session, tmp_path)):
        progress = client.get_progress(each)
        assert [(shown.record_count, shown.unfinished) for shown in client.list_imports(each)] == [
            (3, False),
            (1000, True),
        ]
        for shown in (progress, client.get_session(each), client.get_report(each)):
            assert shown.unfinished_import_count == 1
        assert not progress.strict.safe_to_stop
        assert not progress.calibrated.safe_to_stop
        assert "was not finished" in client.get_methods(each).text
        with refused("FAILED_PRECONDITION", says="an import is unfinished"):
            client.create_stop(each, "strict")

    if mend == "undone":
        client.delete_import(f"{session}/imports/1", force=True)
    else:
        client.import_file(session, path)
        cut_short(gateway, client, session, path)
        exclude_all()
    assert not any(each.unfinished for each in client.list_imports(session))
    assert client.create_stop(session, "strict").counts.total == (3 if mend == "undone" else 1008)
