"""A review that comes from another tool, or leaves for one."""

import csv
from pathlib import Path

import pytest

from evisift import FileFormat, Record, RecordState
from evisift.internal.references import read_file
from tests.support.screening import EXCLUDE, INCLUDE, MAYBE, SKIP, new_session, refused, states, vote

RAYYAN = Path(__file__).parents[1] / "core/references/moving/rayyan_team.csv"


@pytest.fixture
def sheet(tmp_path):
    (tmp_path / "sheet.csv").write_text("id,title,abstract,included\na,First,,1\nb,Second,,0\nc,Third,,0\n")
    return tmp_path / "sheet.csv"


def standing(client, session):
    return sorted(
        (each.record_id, each.reviewer, each.decision, list(each.reasons), each.note, each.adjudicating, each.machine)
        for each in client.list_votes(session, standing_only=True)
    )


def test_rayyans_votes_settle_as_if_they_had_been_cast_here(client):
    session = new_session(client, votes_per_record=2)
    assert [client.import_file(session, RAYYAN).decision_count for _ in range(2)] == [8, 0]
    assert [*states(client, session).values()] == ["included", "conflict", "pending", "conflict", "unseen"]
    first = next(client.list_conflicts(session))
    assert [(each.reviewer, list(each.reasons)) for each in first.votes] == [
        ("Ottilie", []),
        ("Fen", ["wrong population"]),
    ]
    pair = client.get_report(session).agreements[0]
    assert (pair.first_reviewer, pair.second_reviewer, pair.record_count, pair.agreed_count) == ("Fen", "Ottilie", 3, 2)
    assert pair.kappa == pytest.approx(0.4)


def test_one_readers_file_does_not_settle_a_dual_session_and_can_be_disputed(client, sheet):
    session = new_session(client, votes_per_record=2)
    client.import_file(session, sheet)
    assert set(states(client, session).values()) == {"pending"}
    assert not any(each.adjudicating for each in client.list_votes(session))
    for reviewer in ("ana", "ben"):
        vote(client, session, reviewer, "b", INCLUDE)
    vote(client, session, "ana", "c", EXCLUDE)
    assert states(client, session) == {"a": "pending", "b": "conflict", "c": "excluded"}


def test_a_lone_adjudication_in_a_file_is_one_vote(client, session, tmp_path):
    vote(client, session, "lead", "r0", EXCLUDE, adjudicating=True)
    client.export_records(session, tmp_path / "out.csv", FileFormat.FILE_FORMAT_CSV)
    dual = new_session(client, votes_per_record=2)
    client.import_file(dual, tmp_path / "out.csv")
    assert states(client, dual)["r0"] == "pending"


@pytest.mark.parametrize("suffix", ["csv", "ris", "xlsx", "jsonl"])
def test_our_export_brings_every_vote_back(client, dual, tmp_path, suffix):
    for record_id, decisions in {
        "r0": (INCLUDE, INCLUDE),
        "r1": (INCLUDE, EXCLUDE),
        "r2": (MAYBE, EXCLUDE),
        "r3": (EXCLUDE,),
    }.items():
        for reviewer, decision in zip(("ana", "ben: the; other"), decisions, strict=False):
            vote(
                client,
                dual,
                reviewer,
                record_id,
                decision,
                reasons=["a; b", "c"] * (decision == EXCLUDE),
                note="One\ntwo",
            )
    vote(client, dual, "ana", "r1", EXCLUDE, adjudicating=True)
    vote(client, dual, "model", "r4", INCLUDE, machine=True)
    client.export_records(dual, path := tmp_path / f"out.{suffix}", FileFormat.Value(f"FILE_FORMAT_{suffix.upper()}"))
    assert client.import_file(dual, path).decision_count == 0
    copy = new_session(client, votes_per_record=2)
    assert client.import_file(copy, path).warnings == []
    assert (states(client, copy), standing(client, copy)) == (states(client, dual), standing(client, dual))


def test_a_files_adjudication_does_not_overrule_the_team(client, dual, tmp_path):
    for reviewer, decision in (("ana", INCLUDE), ("ben", EXCLUDE)):
        vote(client, dual, reviewer, "r0", decision)
    vote(client, dual, "lead", "r0", EXCLUDE, adjudicating=True)
    client.export_records(dual, tmp_path / "out.csv", FileFormat.FILE_FORMAT_CSV)
    other = new_session(client, [each.record for each in client.list_records(dual)])
    vote(client, other, "cy", "r0", INCLUDE)
    client.import_file(other, tmp_path / "out.csv")
    assert states(client, other)["r0"] == "conflict"


def test_an_older_export_does_not_double_the_vote_that_it_came_from(client, tmp_path):
    session = new_session(client, [Record(record_id="a", title="Naps")])
    vote(client, session, "ana", "a", EXCLUDE)
    (tmp_path / "old.csv").write_text("record_id,rank,score,label,notes,duplicate_of,title\na,1,0.5,exclude,,,Naps\n")
    assert client.import_file(session, tmp_path / "old.csv").decision_count == 0


def test_a_whole_file_gets_one_decision(client, sheet):
    session = new_session(client)
    answer = client.import_file(session, sheet, decision=EXCLUDE, reviewer="ana")
    assert "differs from 'exclude' (1)" in answer.warnings[-1]
    assert [(each.reviewer, each.decision) for each in client.list_votes(session)] == [("ana", EXCLUDE)] * 3
    with refused("INVALID_ARGUMENT", "decision"):
        client.import_file(session, sheet, decision=SKIP)


def test_the_includes_alone_are_exported(client, session, tmp_path):
    for record_id, decision in {"r3": INCLUDE, "r4": EXCLUDE, "r7": INCLUDE}.items():
        vote(client, session, "ana", record_id, decision)
    path, ris = tmp_path / "out.ris", FileFormat.FILE_FORMAT_RIS
    client.export_records(session, path, ris, states=[RecordState.RECORD_STATE_INCLUDED])
    assert sorted(entry.record.record_id for entry in read_file(path).entries) == ["r3", "r7"]
    with refused("INVALID_ARGUMENT", "states"):
        client.export_records(session, path, ris, states=[RecordState.RECORD_STATE_UNSPECIFIED])


def test_a_formula_behind_a_byte_order_mark_stays_text(client, tmp_path):
    session = new_session(client, [Record(record_id="a", title="\ufeff=1+1")])
    vote(client, session, "ana", "a", INCLUDE, note="\ufeff=2+2")
    client.export_records(session, tmp_path / "records.csv", FileFormat.FILE_FORMAT_CSV)
    client.export_votes(session, tmp_path / "votes.csv")
    [record], [logged] = (
        csv.DictReader((tmp_path / name).read_text("utf-8-sig").splitlines()) for name in ("records.csv", "votes.csv")
    )
    assert (record["title"], logged["note"]) == ("'\ufeff=1+1", "'\ufeff=2+2")
    assert read_file(tmp_path / "records.csv").entries[0].record.title == "\ufeff=1+1"
