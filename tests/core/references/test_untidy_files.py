"""Made-up files in layouts next to those of the real exports."""

import pytest

from evisift.internal.references import read_bytes
from evisift.internal.references.markup import without_markup

RULE = "_" * 60


def records(text):
    result = read_bytes(text.encode())
    assert (result.skipped, result.warnings) == ([], [])
    return [entry.record for entry in result.entries]


def ris(*lines):
    return records("\n".join(["TY  - JOUR", "TI  - Naps", *lines, "ER  - \n"]))[0]


def test_a_quote_swallows_no_rows_that_lack_their_last_tabs():
    text = 'AU\tTI\tSO\tAB\tPY\nLi, B\t"Open\tRest\tOne.\t2020\nNg, C\tMid\tRest\nTan, W\tShut"\tRest\tThree.\t2020\n'

    assert [record.title for record in records(text)] == ['"Open', "Mid", 'Shut"']


def test_a_spreadsheet_may_put_a_line_break_in_a_cell_of_web_of_science():
    (record,) = records('PT\tTI\tAB\tUT\nJ\t"Naps\nat work"\tOne.\tWOS:1\n')

    assert (record.title, record.abstract) == ("Naps\nat work", "One.")


@pytest.mark.parametrize("line", ["RT was given daily.", "IS levels fell in all of the nurses who took a nap."])
def test_a_line_of_a_refworks_abstract_may_start_like_a_tag(line):
    (record,) = records(f"RT Journal Article\nVO 2\nT1 Naps\nAB We asked.\n{line}\nYR 2020\n")

    assert (record.abstract, record.volume, record.year) == (f"We asked. {line}", "2", "2020")


def test_proquest_keeps_a_bare_headline_and_one_that_starts_like_a_label():
    documents = ["People: who naps?\n\nAuthor: Li, Bo", "Rest\n\nProQuest document ID: 2", "Contact ProQuest"]

    found = records("".join(f"{RULE}\n\n{document}\n\n" for document in documents))

    assert [record.title for record in found] == ["People: who naps?", "Rest"]


@pytest.mark.parametrize(
    ("line", "doi", "pmid"),
    [
        ("UR  - https://doi-org.proxy.example.edu/10.1000/a", "10.1000/a", ""),
        ("UR  - http://dx.doi.org.proxy.example.edu:2048/10.1000/a", "10.1000/a", ""),
        ("UR  - https://example.org/articles/10.1000/a/full", "10.1000/a", ""),
        ("UR  - https://example.org/article?id=10.1000/a", "10.1000/a", ""),
        ("M1  - 10.1000/a", "10.1000/a", ""),
        ("AN  - PMID:31234567", "", "31234567"),
        ("AN  - 31234567", "", ""),
        ("N1  - PubMed PMID: 31234567; DOI: 10.1000/a", "10.1000/a", "31234567"),
        ("N1  - Erratum: PMID: 31234567 DOI: 10.1000/a", "", ""),
    ],
)
def test_identifiers_in_odd_places(line, doi, pmid):
    record = ris(line)

    assert (record.doi, record.pmid) == (doi, pmid)


@pytest.mark.parametrize(
    ("line", "authors"),
    [("Li B, Ng C, et al.", ("Li B", "Ng C")), ("李波,王芳", ("李波", "王芳")), ("李, 小波", ("李, 小波",))],
)
def test_authors_on_one_line(line, authors):
    assert ris(f"AU  - {line}").authors == authors


@pytest.mark.parametrize(
    ("second", "is_text"),
    [
        ("Copyright 2020 reforms changed how libraries lend books.", True),
        ("Copyright Clearance Center fees limit lending in poor countries.", True),
        ("Copyright 2020 by the authors.", False),
    ],
)
def test_a_sentence_about_copyright_is_no_notice(second, is_text):
    assert ris("AB  - One.", f"AB  - {second}").abstract == (f"One. {second}" if is_text else "One.")


def test_an_end_tag_may_hold_a_space():
    assert without_markup("<p>One</p >Two") == "One Two"
