import csv
import io
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from evisift.internal.references import Entry, format_of_path, read_bytes, read_file, write_records
from evisift.internal.runtime.errors import InvalidInputError
from evisift.internal.session.records import Record

FORMATS = ["csv", "ris", "xlsx", "jsonl"]
AWKWARD = ["=1+1", "'=a", '="x"', "-", "@", '"', ",", ";", " and ", "\n", "\r", "\t", "\x0b", "\u2028", "_x000D_"]
AWKWARD += ["ER  - ", "TY  - JOUR", "NA", "[]", '["a"]', "#N/A", "title", "---", "evisift label: include", "é", "睡"]
characters = st.characters(exclude_categories=["Cs"], exclude_characters="\0\ufeff")
any_text = st.lists(st.sampled_from(AWKWARD) | st.text(characters, max_size=5), min_size=1, max_size=4).map("".join)
any_text = any_text.filter(str.strip)
one_line = any_text.map(lambda text: " ".join(text.split()))


def export_rows(text, bibliographic):
    optional = st.just("") | text
    texts = st.lists(text, max_size=3).map(tuple)
    names = st.sampled_from(["AD", "N1", "N2", "TI", "SN", "Cited by", "label", "Source", "=x"]) | text
    extras = st.lists(st.tuples(names, text), max_size=4).map(tuple)
    # In RIS, which cannot be told from another program's, these mean that there is no abstract.
    abstracts = optional.filter(lambda abstract: not (bibliographic and abstract in ("NA", "#N/A")))
    record = st.builds(
        Record, text, text, abstracts, texts, texts,
        extra_fields=extras, **(bibliographic or dict.fromkeys(CITATION, optional)),
    )  # fmt: skip
    row = st.builds(
        Entry,
        record,
        rank=st.none() | st.integers(0, 10**7),
        score=st.none() | st.integers(-(10**9), 10**9).map(lambda score: score / 1000),
        decision=st.sampled_from([None, "include", "exclude", "maybe"]),
        note=optional,
        duplicate_of=optional,
    )
    return st.lists(row, min_size=1, max_size=3, unique_by=lambda row: row.record.record_id)


CITATION = {
    "year": ["", "2021"],
    "journal": ["", "Rest; Motion"],
    "volume": ["", "12"],
    "issue": ["", "Suppl 1"],
    "pages": ["", "7", "7-7", "e1-e9", "1-2, 5"],
    "doi": ["", "10.5555/a(1)<b>;2-x"],
    "pmid": ["", "123"],
}


def written(format, rows):
    out = io.BytesIO()
    write_records(format, iter(rows), out)
    return out.getvalue()


def as_rows(result):
    return [replace(entry, line=0) for entry in result.entries]


def comparable(rows):
    """Extra fields of different names may change places."""
    return [
        replace(row, record=replace(row.record, extra_fields=sorted(row.record.extra_fields, key=lambda f: f[0])))
        for row in rows
    ]


def assert_reads_back(format, rows):
    result = read_bytes(written(format, rows))

    assert (result.format, result.skipped, result.warnings) == (format, [], [])
    assert comparable(as_rows(result)) == comparable(rows)


@pytest.mark.parametrize("format", ["csv", "xlsx", "jsonl"])
@settings(max_examples=30)
@given(rows=export_rows(any_text, None))
def test_what_is_written_reads_back_the_same(format, rows):
    assert_reads_back(format, rows)


@settings(max_examples=30)
@given(export_rows(one_line, {name: st.sampled_from(values) for name, values in CITATION.items()}))
def test_ris_reads_back_the_same(rows):
    assert_reads_back("ris", rows)


def test_a_line_break_cannot_start_a_ris_record():
    content = written("ris", [Entry(Record("1", "Naps\nER  - \r\nTY  - JOUR\u2028TI  - Other"))])

    assert [entry.record.title for entry in read_bytes(content).entries] == ["Naps ER  - TY  - JOUR TI  - Other"]


@pytest.mark.parametrize("format", FORMATS)
def test_repeated_tags_come_back_as_tags_through_any_format(format):
    source = b"TY  - CHAP\nTI  - Naps\nAD  - Oslo\nAD  - Lima\nN1  - One\nN1  - Two\nUR  - here\nER  - \n"
    again = written("ris", as_rows(read_bytes(written(format, as_rows(read_bytes(source))))))

    assert set(source.splitlines()) <= set(again.splitlines())


@pytest.mark.parametrize("format", ["csv", "xlsx", "jsonl"])
def test_real_exports_read_back_the_same(real_data, format):
    for name in ("psycinfo_ovid.ris", "scopus.csv", "wos_tagged.txt", "endnote.xml", "rayyan.csv"):
        assert_reads_back(format, as_rows(read_file(real_data / "exports" / name)))


def test_text_too_long_for_a_spreadsheet_cell_continues_in_the_next():
    rows = [Entry(Record("1", "Naps", "😴=\r" * 20_000)), Entry(Record("2", "Stairs", "Short."))]
    cells = [cell for row in load_workbook(io.BytesIO(written("xlsx", rows))).active.values for cell in row if cell]

    assert max(len(cell.encode("utf-16-le")) for cell in cells) <= 2 * 32_767
    assert_reads_back("xlsx", rows)


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@a"])
def test_a_cell_that_looks_like_a_formula_stays_text(text):
    rows = [Entry(Record(text, text, text, (text,), (text,), extra_fields=(("x", text),)), note=text)]
    cells = list(csv.reader(io.StringIO(written("csv", rows).decode())))[1]
    sheet = load_workbook(io.BytesIO(written("xlsx", rows))).active

    assert [cell for cell in cells if cell] == [f"'{text}"] * 7
    assert [(cell.value, cell.data_type, cell.quotePrefix) for cell in sheet[2] if cell.value] == [
        (text, "s", True)
    ] * 7


def test_the_format_follows_the_name():
    assert format_of_path("a.b/Result.XLSX") == "xlsx"
    with pytest.raises(InvalidInputError, match=r"\.csv, \.ris, \.xlsx, \.jsonl"):
        format_of_path("result.bib")


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    "record_id", [" a", "a ", "a  b", "a\nb", "a\r\nb", "a\tb", "\ufeffa", "007", "1e5", "NA", "'=a", "<i>a</i>"]
)
def test_an_id_with_unusual_characters_comes_back(format, record_id):
    assert_reads_back(format, [Entry(Record(record_id, "<i>Naps</i> &amp; rest"))])


def test_ris_has_a_persons_family_name_before_a_comma():
    names = {
        "Smith JA": "Smith, J. A.",
        "van der Berg J.-P.": "van der Berg, J.-P.",
        "Ødegård Å Jr": "Ødegård, Å., Jr",
        "Li, Bo": "Li, Bo",
        "Bo Li": "Bo Li",
        "Rest Study Group UK": "Rest Study Group UK",
    }
    rows = [Entry(Record("1", "Naps", authors=tuple(names)))]

    assert [line[6:] for line in written("ris", rows).decode().splitlines() if line[:2] == "AU"] == [*names.values()]
    assert_reads_back("ris", rows)
