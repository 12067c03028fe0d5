import csv
import gzip

import openpyxl
import pytest

from evisift.internal.references.readers.scores import read_scores
from evisift.internal.runtime.errors import InvalidInputError

EXPECTED = {"é1": 0.5, "=2": -3.0, "007": 0.0}


@pytest.mark.parametrize(
    "content",
    [
        "record_id,score\né1,0.5\n'=2,-3\n007,0\nx,\n".encode(),
        '\ufeffScore;Record ID;reasons\r\n0,5;é1;"a;\nb"\r\n-3;\'=2\r\n\r\n0;007;\r\nNA;x;\r\n'.encode(),
        "From a model\nrecord_id\tscore\né1\t5e-1\n=2\t-3\n007\t0\n007\t0\n".encode("utf-16"),
        gzip.compress('record_id, score\né1, .5\n=2, -3\nrecord_id, score\n="007", 0\n'.encode("cp1252")),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, content):
    (tmp_path / "scores").write_bytes(content)
    assert read_scores(tmp_path / "scores") == EXPECTED


def test_a_workbook_reads_too(tmp_path):
    book = openpyxl.Workbook()
    for row in (("record_id", "score"), ("a", 0.5), (7, 4)):
        book.active.append(row)
    book.save(tmp_path / "scores.xlsx")
    assert read_scores(tmp_path / "scores.xlsx") == {"a": 0.5, "7": 4}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "headed 'score'"),
        ("id,value\na,1", "headed 'score'"),
        ("record_id,score,score\na,1,2", "one headed 'score'"),
        ("record_id,score\na,high", "'high' on line 2"),
        ("record_id,score\na,inf", "'inf' on line 2"),
        ('record_id,score\na,980\nb,"1,250"', "line 3, whose comma"),
        ("record_id,score\na,0,5", "more cells on line 2"),
        ("record_id,score\na,1\na,2", "second score on line 3"),
        ('record_id,score,reasons\na,1,"open\nb,2,x\n', "quote"),
    ],
)
def test_a_table_that_could_mislead_is_refused(tmp_path, content, cause):
    (tmp_path / "scores.csv").write_text(content)
    with pytest.raises(InvalidInputError, match=f"scores.csv .*{cause}"):
        read_scores(tmp_path / "scores.csv")


def test_rank_follows_the_scores_and_tells_of_unknown_ids(tmp_path, run_main):
    (tmp_path / "in.csv").write_text("record_id,title\na,One trial\nb,One trial\nc,One trial\n")
    (tmp_path / "s.csv").write_text("record_id,score\nc,9\na,1\nz,3\n")
    (tmp_path / "other.csv").write_text("record_id,score\nz,3\n")
    command = "rank", tmp_path / "in.csv", "--preset", "words", "--out", tmp_path / "out.csv", "--scores"
    assert "1 of its 3 scores" in run_main(*command, tmp_path / "s.csv").stderr
    assert [row["record_id"] for row in csv.DictReader((tmp_path / "out.csv").read_text().splitlines())] == [*"cba"]
    assert "scores none of the records" in run_main(*command, tmp_path / "other.csv", status=1).stderr
    (tmp_path / "more.csv").write_text("record_id,title\na,Another trial\n")
    refused = run_main(*command, tmp_path / "s.csv", tmp_path / "more.csv", status=1)
    assert "two records had the id 'a'" in refused.stderr
