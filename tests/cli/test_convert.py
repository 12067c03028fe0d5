import json
from pathlib import Path

import pytest

from tests.support.processes import evisift

SAMPLES = Path(__file__).parents[1] / "core/references/samples"


def rows_of(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def test_files_are_merged_and_their_duplicates_marked_but_kept(tmp_path, run_main):
    (tmp_path / "broken.csv").write_text("id,title,abstract\n7,,\n")
    files = SAMPLES / "papers.ris", SAMPLES / "pubmed.xml", tmp_path / "broken.csv"
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = evisift("convert", *files, "--out", tmp_path / "all.xlsx", "--mark-duplicates", "--json", env=ascii_locale)
    run_main("convert", tmp_path / "all.xlsx", "--out", tmp_path / "all.jsonl")
    report, rows = json.loads(done.stdout), rows_of(tmp_path / "all.jsonl")

    assert [row["duplicate_of"] for row in rows] == [None, None, rows[0]["record_id"], rows[1]["record_id"]]
    assert rows[2]["title"] == "Café hours, naps and β waves: a trial"
    assert (report["record_count"], report["duplicate_count"], report["skipped"][0]["line"]) == (4, 2, 2)
    assert "broken.csv: It has neither a title nor an abstract" in done.stderr


def test_a_failure_names_its_cause_and_leaves_the_old_result(tmp_path, run_main):
    (tmp_path / "search.csv").write_text("name,text\na,b\n")
    (tmp_path / "out.ris").write_text("old")
    done = run_main("convert", tmp_path / "search.csv", "--out", tmp_path / "out.ris", status=1)

    assert "search.csv has no title column. Columns found: 'name', 'text'" in done.stderr
    assert (tmp_path / "out.ris").read_text() == "old"


@pytest.mark.parametrize(("search", "least"), [("stroke", 0.99), ("haematology", 0.89)])
def test_real_duplicates_are_found_without_a_false_merge(real_data, tmp_path, run_main, search, least):
    folder = real_data / "duplicates" / search
    run_main("convert", folder / "records_pre_merged.csv", "--out", tmp_path / "out.jsonl", "--mark-duplicates")
    groups = [line.strip('"').split(";") for line in (folder / "merged_record_ids.csv").read_text().split()[1:]]
    truth = {record_id: group[0] for group in groups for record_id in group}
    merges = [(row["record_id"], row["duplicate_of"]) for row in rows_of(tmp_path / "out.jsonl") if row["duplicate_of"]]
    false_merges = [(a, b) for a, b in merges if truth.get(a, a) != truth.get(b, b)]
    duplicate_count = sum(len(group) - 1 for group in groups)
    print(f"{search}: {len(merges) - len(false_merges)} of {duplicate_count} found, {len(false_merges)} false merges")

    assert false_merges == []
    assert len(merges) / duplicate_count >= least
