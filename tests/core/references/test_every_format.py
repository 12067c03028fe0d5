import gzip
import json
from dataclasses import replace
from pathlib import Path

import pytest

from evisift.internal.references import read_bytes, read_file
from evisift.internal.session.records import Record

SAMPLES = Path(__file__).with_name("samples")
FORMATS = {
    "papers.ris": "ris",
    "papers.nbib": "medline",
    "papers.enw": "endnote_tagged",
    "papers.ciw": "wos_tagged",
    "papers.bib": "bibtex",
    "papers.csv": "csv",
    "papers.jsonl": "jsonl",
    "pubmed.xml": "pubmed_xml",
    "endnote.xml": "endnote_xml",
}
PAPERS = [
    Record(
        "",
        "Café hours, naps and β waves: a trial",
        "AIM: To time naps in adults. RESULTS: Naps fell by 5% (p < 0.05).",
        ("Sleep", "Aged, 80 and over"),
        ("Müller, Anna", "Okafor, Ben"),
        *("2021", "Journal of Made-up Rest", "12", "3", "101-109", "10.5555/rest.2021.12"),
    ),
    Record("", 'Stairs & "step" counts', "", (), ("Peña, Carla",), "2019", "Invented Motion", "4", "", "7"),
]
SAVED_AS = {
    "utf-8": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "no last line break": lambda text: text.rstrip().encode(),
    "blank lines first": lambda text: f"\n\n{text}".encode(),
}


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def papers_of(result):
    return [replace(entry.record, record_id="", pmid="", extra_fields=()) for entry in result.entries]


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_records_however_it_is_saved(name, saved_as):
    result = read_bytes(SAVED_AS[saved_as](sample(name)), "misleading.xlsx")

    assert (result.format, papers_of(result), result.skipped, result.warnings) == (FORMATS[name], PAPERS, [], [])


@pytest.mark.parametrize("name", FORMATS)
def test_windows_1252_is_read_and_told(name):
    text = sample(name).replace("β", "’").replace("$\\beta$", "’")
    result = read_bytes(text.encode("cp1252"))

    assert papers_of(result) == [replace(PAPERS[0], title="Café hours, naps and ’ waves: a trial"), PAPERS[1]]
    assert "1252" in result.warnings[0]


@pytest.mark.parametrize("name", FORMATS)
def test_two_files_joined_end_to_end_give_all_their_records(name):
    result = read_bytes(sample(name).encode("utf-8-sig") * 2)

    assert papers_of(result) == PAPERS * 2
    assert len({entry.record.record_id for entry in result.entries}) == 4


@pytest.mark.parametrize("name", ["papers.ris", "papers.nbib", "papers.ciw"])
def test_blank_lines_inside_tagged_records_do_not_part_them(name):
    assert papers_of(read_bytes(sample(name).replace("\n", "\n\n").encode())) == PAPERS


@pytest.mark.parametrize(("old", "new"), [("  - ", "\xa0\xa0-\xa0"), ("  - ", "  – ")])
@pytest.mark.parametrize("name", ["papers.ris", "papers.nbib"])
def test_tags_survive_a_word_processor(name, old, new):
    assert papers_of(read_bytes(sample(name).replace(old, new).encode())) == PAPERS


def test_real_exports_give_their_counts_and_first_titles(real_data):
    index = json.loads((real_data / "exports/index.json").read_text(encoding="utf-8"))
    found, expected = {}, {}
    for export in index:
        result = read_file(real_data / "exports" / export["file"])
        records = [entry.record for entry in result.entries]
        found[export["file"]] = result.format, len(records), sum(bool(r.abstract) for r in records), records[0].title
        expected[export["file"]] = tuple(
            export[k] for k in ("format", "records", "records_with_abstract", "first_title")
        )

    assert len(expected) >= 30
    assert found == expected
