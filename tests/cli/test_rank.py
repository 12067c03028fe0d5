import pytest

from evisift.internal.references import read_file
from evisift.internal.runtime.errors import InvalidInputError
from evisift_cli.commands import convert
from evisift_cli.commands.rank import command
from tests.support.labelled_files import QUESTION, invoke, made_up_rows, read_rows, write_rows

ROWS = made_up_rows(40, 8)
RELEVANT = {row["record_id"] for row in ROWS if row["label"]}
UNLABELLED = [row | {"label": ""} for row in ROWS]


@pytest.mark.parametrize("prior", ["none", "builtin"])
def test_the_question_alone_puts_its_records_first(tmp_path, prior):
    rows = [row | {"title": f"Zinc and {row['title']}"} if row["record_id"] in RELEVANT else row for row in UNLABELLED]
    files = write_rows(tmp_path / "a.csv", rows[:25]), write_rows(tmp_path / "b.csv", rows[25:])
    invoke(command, *files, "--question", QUESTION, "--preset=words", "--prior", prior, "--out", tmp_path / "out.csv")
    ranked = read_rows(tmp_path / "out.csv")
    assert {row["record_id"] for row in ranked[:8]} == RELEVANT
    assert [int(row["rank"]) for row in ranked] == list(range(1, 41))
    scores = [float(row["score"]) for row in ranked]
    assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize("suffix", ["csv", "ris"])
def test_it_learns_from_labels_and_writes_them_back(tmp_path, suffix):
    rows = [*ROWS[:20], UNLABELLED[20] | {"label": "maybe"}, *UNLABELLED[21:]]
    source, out = write_rows(tmp_path / "in.csv", rows), tmp_path / f"out.{suffix}"
    invoke(command, source, "--preset=words", "--sampler=random", "--out", out)
    ranked = read_file(out).entries
    assert {entry.record.record_id for entry in ranked[:8]} == RELEVANT
    before = {entry.record.record_id: (entry.record.title, entry.decision) for entry in read_file(source).entries}
    assert {entry.record.record_id: (entry.record.title, entry.decision) for entry in ranked} == before


@pytest.mark.parametrize("writer", [(command, "--question=zinc", "--preset=words"), (convert.command,)])
def test_running_again_does_not_wipe_labels_entered_in_the_result(tmp_path, writer):
    out = tmp_path / "out.csv"
    arguments = *writer, write_rows(tmp_path / "in.csv", [ROWS[0], *UNLABELLED[1:]]), "--out", out
    invoke(*arguments)
    invoke(*arguments)
    write_rows(out, [row | {"label": "include"} if row["record_id"] == "r5" else row for row in read_rows(out)])
    labelled = out.read_bytes()
    with pytest.raises(InvalidInputError, match=r"holds decisions that the input lacks \(1\)"):
        invoke(*arguments)
    assert out.read_bytes() == labelled


def test_labels_that_the_classifier_cannot_use_are_told(tmp_path):
    source = write_rows(tmp_path / "in.csv", [row | {"label": row["label"] or ""} for row in ROWS])
    options = "--question=zinc", "--preset=words", "--classifier=lr", "--out", tmp_path / "out.csv"
    assert "labels were not used" in invoke(command, source, *options).stderr


def test_a_record_with_no_text_comes_last_and_is_told(tmp_path):
    rows = [{"record_id": "bare", "title": "", "abstract": "", "label": "", "doi": "10.1000/made.up"}, *UNLABELLED]
    out = tmp_path / "out.csv"
    said = invoke(command, write_rows(tmp_path / "in.csv", rows), "--question=zinc", "--preset=words", "--out", out)
    last = read_rows(out)[-1]
    assert (last["record_id"], last["rank"], last["score"]) == ("bare", "41", "")
    assert "neither a title nor an abstract" in said.stderr


@pytest.mark.parametrize(
    ("out", "question", "message"),
    [
        ("in.csv", QUESTION, "also an input"),
        ("out.pdf", QUESTION, "Cannot tell which format"),
        ("missing/out.csv", QUESTION, "there is no folder"),
        ("out.csv", " ", "nothing to rank by"),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, out, question, message):
    source = write_rows(tmp_path / "in.csv", UNLABELLED)
    before = source.read_bytes()
    with pytest.raises(InvalidInputError, match=message):
        invoke(command, source, "--question", question, "--preset=words", "--out", tmp_path / out)
    assert (list(tmp_path.iterdir()), source.read_bytes()) == ([source], before)
