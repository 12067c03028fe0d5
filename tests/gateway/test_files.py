import csv
import gzip
import json

import pytest

from evisift import FileFormat, Record, Session
from evisift.internal.references import read_file
from tests.support.screening import (
    EXCLUDE,
    INCLUDE,
    MAYBE,
    RETRACT,
    made_up,
    new_session,
    next_ids,
    on_topic,
    refused,
    screen,
    states,
    vote,
)

PAPER = {"title": "Tai chi to prevent falls among older adults at home", "year": "2020", "doi": "10.5555/made-up.1"}


@pytest.fixture
def file(tmp_path):
    def write(text, name="search.csv"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def test_an_import_reports_what_it_read_and_can_be_repeated(client, file):
    name = new_session(client)
    path = file("id,title,abstract,label\n1,First,,1\n2,Second,Text,0\n3,,,\n4,Fourth,Text,\n")
    first = client.import_file(name, path)
    assert (first.format, first.added_count, first.decision_count, first.skipped_count) == ("csv", 3, 2, 1)
    assert first.skipped[0].line == 4
    assert states(client, name) == {"1": "included", "2": "excluded", "4": "unseen"}
    again = client.import_file(name, path)
    assert (again.added_count, again.unchanged_count, again.decision_count) == (0, 3, 0)
    assert client.import_file(new_session(client), path, ignore_decisions=True).decision_count == 0


def test_an_import_never_overrules_a_vote_in_silence(client, file):
    name = new_session(client)
    client.import_file(name, file("id,title\n1,First\n"))
    vote(client, name, "ana", "1", INCLUDE)
    path = file("id,title,label\n1,First,0\n")
    assert "already voted on" in client.import_file(name, path, reviewer="ana").warnings[-1]
    assert states(client, name) == {"1": "included"}
    client.import_file(name, path, reviewer="ben")
    assert states(client, name) == {"1": "conflict"}


def test_two_files_that_both_count_from_one_lose_nothing(client, file):
    name = new_session(client)
    client.import_file(name, file("id,title\n1,From one database\n"))
    second = file("id,title\n1,From another\n")
    assert "'1'" in client.import_file(name, second).warnings[-1]
    assert client.import_file(name, second).added_count == 0
    assert [status.record.title for status in client.list_records(name)] == ["From one database", "From another"]


def test_one_id_and_title_on_two_papers_loses_neither(client, file):
    name, header = new_session(client), "id,title,year,doi,label\n"
    client.import_file(name, file(header + "1,Falls in older people,2001,10.5555/a,\n"))
    client.import_file(name, file(header + "1,Falls in older people,2019,10.5555/b,0\n"))
    assert [*states(client, name).values()] == ["unseen", "excluded"]


def test_a_corrected_or_respaced_record_does_not_come_back_as_a_twin(client, file):
    name, path = new_session(client, [Record(record_id="1", title="Two\nlines")]), file("title\nWithout an id\n")
    client.import_file(name, path)
    client.update_records(name, [Record(record_id=[*states(client, name)][1], title="Corrected", abstract="Found")])
    assert client.import_file(name, path).added_count == 0
    assert client.import_file(name, file("id,title\n1,Two lines\n")).added_count == 0


def test_decisions_can_be_imported_again_once_withdrawn(client, file):
    name = new_session(client)
    client.import_file(name, file("id,title,label\n1,First,0\n"))
    client.withdraw_votes(name, "import")
    client.import_file(name, file("id,title,label\n1,First,1\n"))
    assert states(client, name) == {"1": "included"}


def test_our_own_files_say_what_an_import_would_lose(client, session, tmp_path):
    client.withdraw_records(session, "r0")
    client.export_records(session, tmp_path / "out.csv", FileFormat.FILE_FORMAT_CSV)
    assert "ImportSession" in client.import_file(new_session(client), tmp_path / "out.csv").warnings[-1]
    client.export_session(session, tmp_path / "archive")
    with refused("INVALID_ARGUMENT", "content", "ImportSession"):
        client.import_file(session, tmp_path / "archive")


def test_a_long_file_is_stored_whole_and_answered_once(client, file):
    name, path = new_session(client), file("id,title\n" + "".join(f"{n},Title {n}\n" for n in range(2100)))
    answers = [client.import_file(name, path, request_id=name) for _ in range(2)]
    assert answers[0] == answers[1]
    assert answers[0].added_count == client.get_session(name).record_count == 2100


def test_a_file_without_titles_names_its_columns(client, session, file):
    with refused("INVALID_ARGUMENT", "content", "colour"):
        client.import_file(session, file("colour,size\nred,1\nblue,2\n"))


def test_every_real_export_comes_in_whole(client, real_data):
    name, exports = new_session(client), json.loads((real_data / "exports/index.json").read_text())
    for about in exports:
        client.import_file(name, real_data / "exports" / about["file"])
    found = {each.file_name: each.record_count for each in client.list_imports(name)}
    assert found == {about["file"]: about["records"] for about in exports}


def test_duplicates_are_screened_once_and_can_be_split(gateway, client):
    name = new_session(client, [Record(record_id="bare", **PAPER), *made_up(1)], deduplicate=True)
    gateway.restart()
    assert client.add_records(name, [Record(record_id="full", abstract="A trial.", **PAPER)]).duplicate_count == 1
    assert [(pair.record.record_id, pair.original.record_id) for pair in client.list_duplicates(name)] == [
        ("bare", "full")
    ]
    assert sorted(screen(client, name, "ana", bool)) == ["full", "r0"]
    client.add_records(name, [Record(record_id="late", abstract="A trial.", **PAPER)])
    assert next_ids(client, name, "ana") == []
    assert client.get_report(name).prisma.duplicates_removed == 2
    client.set_duplicate(name, "bare", "")
    assert next_ids(client, name, "ana", 5) == ["bare"]
    client.withdraw_records(name, "full")
    assert states(client, name)["late"] == "unseen"


def test_grouping_never_hides_an_include(client, session):
    vote(client, session, "ana", "r0", EXCLUDE, reasons=["duplicate"])
    vote(client, session, "ana", "r1", INCLUDE)
    client.set_duplicate(session, "r1", "r0")
    assert (states(client, session)["r0"], states(client, session)["r1"]) == ("duplicate", "included")
    with refused("INVALID_ARGUMENT", "duplicate_of"):
        client.set_duplicate(session, "r1", "r1")


def test_an_excluded_duplicate_does_not_close_a_record_that_one_reviewer_included(client, dual):
    vote(client, dual, "ana", "r0", INCLUDE)
    vote(client, dual, "import", "r1", EXCLUDE, adjudicating=True)
    client.set_duplicate(dual, "r1", "r0")
    assert "r0" in next_ids(client, dual, "ben", 12)


def test_a_duplicate_corrected_into_another_paper_comes_out_as_doubtful(client):
    name = new_session(client, [Record(record_id=each, **PAPER) for each in "ab"], deduplicate=True)
    client.update_records(name, [Record(record_id="b", title="Another paper altogether")])
    assert set(states(client, name).values()) == {"unseen"}
    assert [pair.record.record_id for pair in client.list_duplicates(name, doubtful=True)] == ["b"]
    client.dismiss_doubtful_pair(name, "a", "b")
    assert [*client.list_duplicates(name, doubtful=True)] == []


@pytest.mark.parametrize("suffix", ["csv", "ris", "xlsx", "jsonl"])
def test_an_export_has_every_record_with_its_rank_label_and_notes(client, session, tmp_path, suffix):
    vote(client, session, "ana", "r0", INCLUDE, note="clear")
    vote(client, session, "ana", "r1", EXCLUDE, reasons=["drug"])
    client.withdraw_records(session, "r2")
    path = tmp_path / f"out.{suffix}"
    client.export_records(session, path, FileFormat.Value(f"FILE_FORMAT_{suffix.upper()}"))
    entries = {entry.record.record_id: entry for entry in read_file(path).entries}
    assert [entry.rank for entry in entries.values()] == [*range(1, 13)]
    assert (entries["r0"].decision, entries["r0"].note) == ("include", "ana: clear")
    assert (entries["r1"].decision, entries["r2"].note) == ("exclude", "Withdrawn.")


def test_the_audit_trail_names_the_model_and_keeps_formulas_as_text(client, session, tmp_path):
    [served] = next_ids(client, session, "=cmd()")
    vote(client, session, "=cmd()", served, MAYBE, note="+1")
    client.export_votes(session, tmp_path / "audit.csv")
    [row] = csv.DictReader((tmp_path / "audit.csv").read_text("utf-8-sig").splitlines())
    assert (row["reviewer"], row["note"], row["decision"], row["standing"]) == ("'=cmd()", "'+1", "maybe", "1")
    assert "tfidf" in row["model"]


def lived_in_session(client):
    finished = new_session(client, made_up(40))
    screen(client, finished, "ana", on_topic, batch=40)
    prior = client.create_prior(sessions=[finished], display_name="Ours")
    records = [*made_up(30), *(Record(record_id=f"r{n}", **PAPER) for n in (101, 102, 103))]
    name = new_session(client, records, deduplicate=True, overrides={"prior": prior.name}, seed=3, criteria="Trials")
    client.update_records(name, [Record(record_id="r103", title="Something else")])
    order = screen(client, name, "ana", on_topic, until=lambda order: len(order) >= 20)
    vote(client, name, "ben", order[0], EXCLUDE, note="no 🙂", reasons=["design"])
    vote(client, name, "ana", order[1], RETRACT)
    client.withdraw_records(name, order[2])
    next_ids(client, name, "dee", 3)
    client.withdraw_votes(name, "dee")
    return name, prior


def test_an_archive_holds_the_tenants_prior_only_when_asked(client, tmp_path):
    name, _ = lived_in_session(client)
    client.export_session(name, tmp_path / "archive")
    assert b'"prior"' not in gzip.decompress((tmp_path / "archive").read_bytes())
    assert client.import_session(tmp_path / "archive").overrides.prior == ""


def test_an_archive_comes_back_unchanged(client, tmp_path):
    name, prior = lived_in_session(client)
    client.export_session(name, tmp_path / "first", with_prior=True)
    copy = client.import_session(tmp_path / "first", request_id=name)
    assert client.import_session(tmp_path / "first", request_id=name) == copy == client.get_session(copy.name)
    client.export_session(copy.name, tmp_path / "second", with_prior=True)
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()
    assert copy.overrides.prior not in ("", prior.name)
    for listing in (client.list_records, client.list_votes, client.list_conflicts, client.list_duplicates):
        assert [*listing(copy.name)] == [*listing(name)] != []
    for part in ("version", "counts", "strict", "calibrated"):
        assert getattr(client.get_progress(copy.name), part) == getattr(client.get_progress(name), part)
    assert next_ids(client, copy.name, "cy", 5) == next_ids(client, name, "cy", 5)
    with refused("FAILED_PRECONDITION", "name", name):
        client.delete_prior(prior.name)
    client.update_session(Session(name=name), fields=["overrides"])
    client.delete_prior(prior.name)
    assert prior.name not in [each.name for each in client.list_priors()]


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        (lambda text: gzip.compress(text)[:-20], "cut short"),
        (lambda text: text, "not gzipped"),
        (lambda text: b"", "it is empty"),
        (lambda text: gzip.compress(b"title,abstract\n"), "first line"),
        (lambda text: gzip.compress(text.splitlines(True)[0]), "no end line"),
        (lambda text: gzip.compress(text[: text.rindex(b'{"type":"end"')]), "no end line"),
        (lambda text: gzip.compress(text.replace(b'"version": 4}', b'"version": 99}')), "newer evisift"),
        (lambda text: gzip.compress(text.replace(b'"r1"', b'"r0"')), "line 4: its record_id repeats"),
        (lambda text: gzip.compress(text.replace(b'"position":0', b'"position":99')), "names no record"),
        (lambda text: gzip.compress(text.replace(b'"seed":0', b'"seed":-1')), "line 2"),
        (lambda text: gzip.compress(text.replace(b'"vote_count":1', b'"vote_count":2')), "lines are missing"),
    ],
)
def test_a_damaged_archive_creates_nothing(client, session, tmp_path, damage, says):
    vote(client, session, "ana", "r0", INCLUDE)
    path, before = tmp_path / "archive", [*client.list_sessions()]
    client.export_session(session, path)
    path.write_bytes(damage(gzip.decompress(path.read_bytes())))
    with refused("INVALID_ARGUMENT", "data", says):
        client.import_session(path)
    assert [*client.list_sessions()] == before
