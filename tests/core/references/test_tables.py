import bz2
import csv
import gzip
import io
import zipfile

import pytest
from openpyxl import Workbook

from evisift.internal.references import read_bytes, read_file, read_files
from evisift.internal.references.identity import distinct_id
from evisift.internal.references.readers import decoding
from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import InvalidInputError

CLEAN = 'id,title,abstract\n1,"Naps, at work",They help.\n2,Stairs,\n'
EXPECTED = [("1", "Naps, at work", "They help."), ("2", "Stairs", "")]


def read(content, **options):
    return read_bytes(content.encode() if isinstance(content, str) else content, "search", **options)


def rows_of(result):
    return [(entry.record.record_id, entry.record.title, entry.record.abstract) for entry in result.entries]


def workbook(**sheets):
    book, out = Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def zipped(name, content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=9) as archive:
        archive.writestr(name, content)
    return out.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        f'Search of "naps\nTitle,naps\n-----\n\n{CLEAN}',
        f"Title:,Naps,Date:,2024\n{CLEAN}",
        "sep=;\nid;title;abstract\n1;Naps, at work;They help.\n2;Stairs;\n",
        "id\ttitle\tabstract\n1\tNaps, at work\tThey help.\n2\tStairs\n",
        "pid|title|abstract\n1|Naps, at work|They help.\n2|Stairs|\n",
        'id, title, abstract\n1, "Naps, at work", They help.\n2, Stairs, \n',
        CLEAN.replace("id,title,abstract", "Record ID,ARTICLE TITLE,Abstract Note"),
        CLEAN.replace("id,title,abstract", "ID,Title (English),Résumé"),
        CLEAN.replace("\n2", "\nnot yet screened\n,,\n---,---,---\nid,title,abstract\n2") + "Total,,2\n",
        CLEAN.replace("2,Stairs,", "abstract,id,title\n,2,Stairs"),
        CLEAN.replace("Stairs,", "Stairs,[No abstract available]"),
        'id,title,abstract\n="1",="Naps, at work","=""They help."""\n="2",Stairs,\n',
        workbook(
            notes=[["About"]], hits=[["Naps"], ["ID", "Title", "Abstract"], [1, *EXPECTED[0][1:]], [2, '="Stairs"']]
        ),
    ],
    ids=range(13),
)
def test_an_untidy_table_reads_as_a_clean_one(text):
    assert rows_of(read(text)) == EXPECTED


def test_a_clean_title_and_abstract_come_exactly_as_they_are():
    title, abstract = " 'Naps'  &amp; <i>rest</i>\xa0", "One.\r\nTwo.\u2028 "

    assert rows_of(read(f'id,title,abstract\n1,"{title}","{abstract}"\n')) == [("1", title, abstract)]


def test_a_real_review_comes_exactly_as_it_is(real_data):
    path = real_data / "reviews/nagtegaal-2019.csv.gz"
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        expected = [(row["record_id"], row["title"], row["abstract"]) for row in csv.DictReader(file)]

    assert rows_of(read_file(path)) == expected


def test_a_table_without_quoting_may_start_a_title_with_a_quote():
    record = read('PT\tTI\tID\tUT\nJ\t"Power" naps\tSLEEP; WORK\tWOS:1\n').entries[0].record

    assert (record.title, record.keywords) == ('"Power" naps', ("SLEEP", "WORK"))


@pytest.mark.parametrize(
    "cell", ["Yang Z.; Li B.", "Yang Z., Li B.", "Yang Z. and Li B.", "Yang Z.\n and Li B.", "['Yang Z.', 'Li B.']"]
)
def test_lists_of_authors(cell):
    assert read(f'title,authors\nNaps,"{cell}"').entries[0].record.authors == ("Yang Z.", "Li B.")


@pytest.mark.parametrize("cell", ["9000001.0", "9,000,001", "9.000001E+06", "９０００００１", "PUBMED 9000001"])
def test_a_pubmed_id_survives_a_spreadsheet(cell):
    assert read(f'title,pmid\nNaps,"{cell}"').entries[0].record.pmid == "9000001"


def test_labels_become_decisions_and_unknown_ones_are_told():
    result = read("title,abstract,included,notes\nA,,1,good\nB,,No,\nC,,Maybe,\nD,,,later\nE,,-1,")

    assert [entry.decision for entry in result.entries] == ["include", "exclude", "maybe", None, None]
    assert result.entries[0].note == "good"
    assert [entry.record.extra_fields for entry in result.entries[3:]] == [(("notes", "later"),), (("included", "-1"),)]
    assert "not taken as a decision (line 6)" in result.warnings[0]


def test_a_list_of_titles_may_hold_one_that_looks_like_a_heading():
    assert [title for _, title, _ in rows_of(read("title\nSummary\nNaps\nSummary"))] == ["Summary", "Naps", "Summary"]


def test_ovids_id_column_holds_keywords():
    record = read("VN,DB,TI,AB,ID\nOvid Technologies,APA PsycInfo,Naps,They help.,sleep").entries[0].record

    assert (record.record_id, record.keywords) == ("rfd259725421dc003", ("sleep",))


def test_csl_json_gives_its_authors_year_and_pages():
    authors = '[{"family": "Berg", "given": "A.", "non-dropping-particle": "van den"}, {"literal": "Nap Group"}]'
    text = f'[{{"title": "Naps", "author": {authors}, "page": "3-9", "issued": {{"date-parts": [[2020, 4]]}}}}]'
    record = read(text).entries[0].record

    assert (record.authors, record.year, record.pages) == (("van den Berg, A.", "Nap Group"), "2020", "3-9")


def test_an_empty_name_in_json_is_no_author():
    record = read('{"title": "Naps", "authors": [{"name": ""}, {"name": "Li"}]}').entries[0].record

    assert record.authors == ("Li",)


def test_an_id_does_not_depend_on_order_format_or_keywords():
    first = read("title,abstract\nNaps,They help.\nStairs,").entries[0].record
    second = read("TY  - JOUR\nTI  - Other\nER  -\nTY  - JOUR\nTI  - Naps\nAB  - They help.\nKW  - x\nER  -").entries[1]

    assert first.record_id == second.record.record_id == "rfd259725421dc003"


def test_repeated_entries_and_ids_are_handled_and_told():
    result = read("id,title,abstract,label\n1,Naps,,\n1,Naps,,1\n1,Stairs,,\n,Rest,,\n,Rest,,")
    naps, stairs, rest, rest_again = result.entries

    assert (naps.record.record_id, naps.decision) == ("1", "include")
    assert stairs.record.record_id == distinct_id(read("id,title\n1,Stairs").entries[0].record) != "1"
    assert rest_again.record.record_id == f"{rest.record.record_id}-2"
    assert [skipped.line for skipped in result.skipped] == [3]
    assert [warning[-9:] for warning in result.warnings] == ["(line 4).", "(line 6)."]


def test_an_id_may_recur_under_another_question():
    result = read("Question,id,title\nsleep,1,Naps\nwork,1,Naps", ids_per="question")

    assert [(entry.record.record_id, entry.record.extra_fields) for entry in result.entries] == [
        ("1", (("Question", "sleep"),)),
        ("1", (("Question", "work"),)),
    ]


def test_files_that_both_number_from_one_keep_all_their_records(tmp_path):
    (tmp_path / "a").write_text("id,title\n1,Naps")
    (tmp_path / "b").write_text("id,title\n1,Stairs\n2,")
    result = read_files([tmp_path / "a", tmp_path / "b"])

    assert len({entry.record.record_id for entry in result.entries}) == 2
    assert result.skipped[0].reason.startswith(f"{tmp_path / 'b'}: It has neither a title nor an abstract")


def test_entries_past_a_limit_are_reported():
    result = read(f"id,title\n{'1' * 300},Naps\n2,{'x' * (limits.TITLE_CHARS + 1)}")

    assert [len(entry.record.record_id) for entry in result.entries] == [limits.ID_CHARS]
    assert "past the limit of 10,000" in result.skipped[0].reason


def test_every_sheet_with_titles_is_read():
    result = read(workbook(one=[["title"], ["Naps"]], two=[["year", "title"], [2020, "=Stairs"]], other=[["x"]]))

    assert [entry.record.title for entry in result.entries] == ["Naps", "=Stairs"]
    assert any("'other' has no title column" in warning for warning in result.warnings)


REFUSED = {
    "has no title column. Columns found: 'id', 'name', 'abstract'": lambda: "My search\nid;name;abstract\n1;a;b",
    "has no title column. Columns found: 'name'": lambda: '{"name": "Naps"}',
    "has more than one 'Title' column": lambda: "Title,title\na,b",
    "has its fields in rows": lambda: "TITLE,Naps\nAUTHOR NAMES,Li\nSOURCE,Rest\nABSTRACT,They help.",
    "has its fields in rows, with": lambda: "Title\n  Naps\nSource\n  Rest\nAbstract\n  They help.\n",
    "has its fields in rows, .* as RIS": lambda: "Title\n  Naps\nAbstract\n  They help.\n\n" * 2,
    "is empty": lambda: " \n",
    "is not text but application/pdf": lambda: b"%PDF-1.7",
    "is not text but image/png": lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
    "is not text but application/x-bzip2": lambda: bz2.compress(CLEAN.encode()),
    "is an RTF document": lambda: "{\\rtf1 title}",
    "is HTML": lambda: "<!DOCTYPE html>\n<html><body>Sign in</body></html>",
    "is not text, .* or is cut short inside a character": lambda: "title\nMüller, café".encode()[:-1],
    "is not text, is in an unknown encoding": lambda: bytes(range(256)) * 4,
    "is a gzip file that is damaged": lambda: gzip.compress(CLEAN.encode())[:-9],
    "is a zip archive with no file of references. It holds 'a.pdf'": lambda: zipped("a.pdf", "%PDF-1.7"),
    "is an Office file that is no workbook": lambda: b"\xd0\xcf\x11\xe0" + bytes(600),
    "is a workbook or archive that is damaged": lambda: workbook(one=[["title"]])[:-50],
    "unpacks to more than": lambda: gzip.compress(bytes(2**20)) * 2000,
    "unpacks to more than 33": lambda: zipped("xl/workbook.xml", bytes(2**25 + 1)),
    "has too many quotes": lambda: "title,abstract\n" + 'a","b\n' * 500,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(cause):
    with pytest.raises(InvalidInputError, match=f"^search {cause}"):
        read(REFUSED[cause]())


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    with (tmp_path / "sparse").open("wb") as file:
        file.truncate(decoding.FILE_BYTES + 1)

    with pytest.raises(InvalidInputError, match="sparse has 1,073,741,825 bytes, past the limit"):
        read_file(tmp_path / "sparse")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "title",
    ["Falls: 12·5% (9·1–15·3) vs 7·2% (5·0–9·9), p=0·003", "±½ § ©® µg", "Müller’s “naps”", "=1+1TY  - JOUR¡\x1b0"],
)
def test_text_that_is_dense_with_signs_keeps_its_encoding(title, encoding):
    assert read(f"title;year\n{title};2020\n".encode(encoding)).entries[0].record.title == title


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("gbk", "午睡对成年人血糖的影响"),
        ("big5", "午睡對成年人血糖的影響"),
        ("cp932", "昼寝が成人の記憶に及ぼす影響について"),
        ("cp949", "낮잠이 성인의 기억에 미치는 영향"),
        ("cp1251", "Влияние дневного сна на память взрослых"),
    ],
)
def test_other_code_pages_are_read_with_a_warning(encoding, title):
    result = read(f"title,abstract\n{title},\n".encode(encoding))

    assert result.entries[0].record.title == title
    assert "It is not UTF-8" in result.warnings[0]


def test_a_formula_gives_its_saved_result_or_else_its_text():
    source = workbook(one=[["title", "year"], ["Naps", 2019], ["=Stairs", "=2000+20"], [], ["=A2", 2021]])
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(source)) as before, zipfile.ZipFile(out, "w") as after:
        for name in before.namelist():
            content = before.read(name).replace(b"2000+20</f><v />", b"2000+20</f><v>2020</v>")
            after.writestr(name, content.replace(b"><f>A2</f><v />", b' t="str"><f>A2</f><v>Naps</v>'))

    found = [(entry.record.title, entry.record.year) for entry in read(out.getvalue()).entries]
    assert found == [("Naps", "2019"), ("=Stairs", "2020"), ("Naps", "2021")]


def test_every_real_record_is_read_rightly_from_utf_8(real_data):
    records = [entry.record for entry in read_file(real_data / "reviews/nagtegaal-2019.csv.gz").entries]
    texts = [text for each in records if not (text := f"{each.title}\n{each.abstract}").isascii()]
    assert len(texts) > 100
    assert [text for text in texts if decoding.decode(text.encode()) != (text, [])] == []
