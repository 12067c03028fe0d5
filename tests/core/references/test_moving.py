"""Files of other screening tools and of scholarly APIs. moving/expected.json says what each once did wrong."""

import csv
import gzip
import io
import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from evisift.internal.references import Entry, Vote, read_bytes, read_file, write_records
from evisift.internal.runtime.errors import InvalidInputError
from evisift.internal.session.records import Record

MOVING = Path(__file__).with_name("moving")
EXPECTED = json.loads((MOVING / "expected.json").read_text(encoding="utf-8"))
TEAM = (Vote("ana", "include"), Vote("ben", "exclude", ("wrong design",), "Mice; see: p. 2"))


def read(content):
    return read_bytes(content.encode() if isinstance(content, str) else content, "search")


def ris(*lines):
    return "\n".join(["TY  - JOUR", "TI  - Naps", *lines, "ER  - \n"])


def written(format, *entries):
    write_records(format, entries, out := io.BytesIO())
    return out.getvalue()


def zipped(members):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def edited(table, **cells):
    rows = [row | cells for row in csv.DictReader(io.StringIO(table.decode()))]
    writer = csv.DictWriter(out := io.StringIO(), rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def assert_right(name, result):
    expected = EXPECTED[name]
    assert (len(result.entries), result.skipped) == (expected["records"], [])
    for entry, wanted in zip(result.entries, expected["expect"], strict=True):
        assert json.loads(json.dumps({key: getattr(entry.record, key) for key in wanted})) == wanted
    votes = [{vote.reviewer: vote.decision for vote in entry.all_votes} for entry in result.entries]
    assert votes == expected.get("decisions", [{}] * expected["records"])


@pytest.mark.parametrize("name", EXPECTED)
def test_each_file_is_read_rightly_and_survives_every_export(name):
    result = read_file(MOVING / name)
    assert_right(name, result)
    assert_right(name, read(zipped({f"export/{name}": (MOVING / name).read_bytes()})))
    for format in ("csv", "xlsx", "jsonl", "ris"):
        again = read(written(format, *result.entries))
        assert_right(name, again)
        assert [entry.all_votes for entry in again.entries] == [entry.all_votes for entry in result.entries]
        assert again.warnings == []


ANSWERS = {
    "openalex_works.jsonl": lambda works: {"meta": {"count": 3}, "results": works, "group_by": []},
    "europepmc_core.jsonl": lambda works: {"hitCount": 3, "resultList": {"result": works}},
    "semantic_scholar.json": lambda works: {"total": 3, "offset": 0, "data": works},
    "ctgov_studies.json": lambda works: {"studies": works, "nextPageToken": "a"},
    "crossref_answer.json": lambda works: {"status": "ok", "message": {"items": works}},
}


@pytest.mark.parametrize("name", ANSWERS)
def test_json_is_read_as_lines_an_array_an_answer_or_its_pages(name):
    text = (MOVING / name).read_text(encoding="utf-8")
    works = [*map(json.loads, text.splitlines())] if name.endswith("l") else json.loads(text)
    works, answer = works["message"]["items"] if isinstance(works, dict) else works, ANSWERS[name]
    for values in (works, [works], [answer(works)], [answer(works[:2]), answer(works[2:])]):
        for indent in (None, 0, 2):
            result = read("\n".join(json.dumps(value, indent=indent) for value in values))
            assert_right(name, result)
            assert result.warnings == []


def test_numbers_that_a_program_has_rewritten():
    [work] = read('{"title": "Naps", "abstract_inverted_index": {"help": ["10"], "They": [9.0]}}').entries
    [paper] = read('{"title": "Naps", "cites": "1", "ecc": "1", "volume": "0"}').entries
    assert (work.record.abstract, paper.record.volume) == ("They help", "")
    assert read("title,abstract,included,asreview_ranking\nA,,1.0E+00,1").entries[0].decision == "include"
    for text in ("title,abstract,asreview_label\nA,,2", "(INTERNAL) ID,ana,title,abstract,CONSENSUS\n1,(1),A,,o"):
        assert "was not taken" in read(text).warnings[0]


def test_one_page_of_a_longer_answer_is_told():
    assert "1 of the 250 records" in read('{"total": 250, "data": [{"paperId": "a", "title": "Naps"}]}').warnings[0]


@pytest.mark.parametrize("indent", [None, 2])
def test_unknown_or_broken_json_gets_one_line(indent):
    with pytest.raises(InvalidInputError, match=r"no title column\. Columns found: 'rows'"):
        read(json.dumps({"rows": [{"a": n} for n in range(500)]}, indent=indent))
    with pytest.raises(InvalidInputError, match="is JSON that is broken or cut short"):
        read(json.dumps({"results": [{"title": "Naps"}] * 9}, indent=indent)[:-20])


RAYYAN = (
    'Cited by 3 | RAYYAN-INCLUSION: {"ana"=>"Included", "ben"=>"Excluded"} | RAYYAN-LABELS: rats | '
    'RAYYAN-EXCLUSION-REASONS: wrong design | USER-NOTES: {"ben"=>["Mice; see: p. 2"]}'
)


@pytest.mark.parametrize(
    "text",
    [
        ris(f"N1  - {RAYYAN}"),
        ris(f"N1  - <p>{RAYYAN.replace('>', '&gt;')}</p>"),
        ris(f'N1  - ASReview_irrelevant | RAYYAN-INCLUSION: {{"old"=>true}} | {RAYYAN}'),
        f"@article{{a,\n title={{Naps}},\n note={{{RAYYAN}}}\n}}",
        f"%0 Journal Article\n%T Naps\n%Z {RAYYAN}\n",
        json.dumps({"title": "Naps", "notes": RAYYAN}),
    ],
)
def test_rayyans_votes_have_their_reasons_and_notes(text):
    [entry] = read(text).entries
    assert (entry.decision, entry.votes) == ("maybe", TEAM)
    assert entry.record.extra_fields[-1][1].endswith("Cited by 3 | RAYYAN-LABELS: rats")


def test_abstrackrs_consensus_and_notes():
    header = "(internal) id,title,abstract,consensus,labeled_at,ab,labeled_at,ben,labeled_at,general notes (ben)\n"
    rows = [
        "1,A,,1,,1,,-1,,Mice",
        "2,B,,-1,,-1,,-1,,",
        "3,C,,x,,0,,1,,",
        "citations that are not yet labeled by anyone",
    ]
    result = read(header + "\n".join([*rows, "4,D,Unread."]))
    assert [entry.decision for entry in result.entries] == ["include", "exclude", "maybe", None]
    settled = Vote("consensus", "include", adjudicating=True)
    assert result.entries[0].votes == (Vote("ab", "include"), Vote("ben", "exclude", note="Mice"), settled)
    assert (len(result.entries[1].votes), result.entries[1].record.abstract, result.skipped) == (2, "", [])


def test_colrevs_later_states_passed_the_prescreen_and_a_stop_excludes_nothing():
    states = ["rev_excluded}", "rev_prescreen_excluded}, prescreen_exclusion={retracted}"]
    states += [
        "rev_prescreen_excluded}, prescreen_exclusion={unread after evisift stop}",
        "md_needs_manual_preparation}",
    ]
    result = read("".join(f"@article{{k, title={{T{n}}}, colrev_status={{{each}}}\n" for n, each in enumerate(states)))
    votes = [(Vote("", "include"),), (Vote("", "exclude", ("retracted",)),), (), ()]
    assert ([entry.all_votes for entry in result.entries], result.warnings) == (votes, [])


def test_eppis_codes_for_titles_and_abstracts_are_the_decisions():
    def code_set(name, *codes):
        listed = [{"AttributeId": n, "AttributeType": kind, "AttributeName": text} for n, kind, text in codes]
        return {"SetName": name, "Attributes": {"AttributesList": listed}}

    def export(first_name):
        first = code_set(first_name, (1, "Include", "INCLUDE"), (2, "Exclude", "EXCLUDE on design"))
        references = [
            {"ItemId": at, "Title": "Naps", "Codes": [{"AttributeId": n, "AdditionalText": "Mice"} for n in codes]}
            for at, codes in enumerate([(1, 3), (2,), ()], 1)
        ]
        return json.dumps({"CodeSets": [first, code_set("Full text", (3, "Exclude", "No"))], "References": references})

    assert [entry.all_votes for entry in read(export("Screen on Title & Abstract")).entries] == [
        (Vote("", "include", note="Mice"),),
        (Vote("", "exclude", ("EXCLUDE on design",), "Mice"),),
        (),
    ]
    with pytest.raises(InvalidInputError, match="'Round 1' has 'INCLUDE' and 'Full text' has 'No'"):
        read(export("Round 1"))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("title,label,included\nA,1,1\nB,1,0", "line 3: 'label' is '1' and 'included' is '0'"),
        (
            'title,label,notes\nA,1,"RAYYAN-INCLUSION: {""ana""=>false}"',
            "'label' is '1' and the votes are 'ana: exclude'",
        ),
    ],
)
def test_two_labels_of_unknown_order_are_refused(text, names):
    with pytest.raises(InvalidInputError, match=names):
        read(text)


@pytest.mark.parametrize(
    ("text", "vote"),
    [
        ("title,label,included,asreview_ranking\nA,0,1,1", Vote("", "include")),
        ("title,label,asreview_label\nA,0,", Vote("", "exclude")),
        (
            "title,label,included,asreview_label,asreview_user_name,asreview_note\nA,0,1,1,Ana,Ok",
            Vote("Ana", "include", (), "Ok"),
        ),
        (
            ris("N1  - ASReview_irrelevant", 'N1  - asreview_user_name: "Ana"', 'N1  - asreview_note: "No"'),
            Vote("Ana", "exclude", (), "No"),
        ),
        (ris("N1  - ASReview_relevant", 'N1  - RAYYAN-INCLUSION: {"ana"=>"Excluded"}'), Vote("", "include")),
        (
            ris(
                "N1  - ASReview_relevant",
                'N1  - evisift record_id: "a"',
                "N1  - evisift label: include",
                'N1  - RAYYAN-INCLUSION: {"ana"=>"Excluded"}',
            ),
            Vote("ana", "exclude"),
        ),
        ("title,label_included,label_abstract_screening\nA,0,1", Vote("", "exclude")),
    ],
)
def test_the_later_label_wins(text, vote):
    [entry] = read(text).entries
    assert (entry.decision, entry.all_votes) == (vote.decision, (vote,))


def test_a_label_changed_in_our_table_settles_its_votes_and_keeps_them():
    table = written("csv", Entry(Record("a", "Naps"), decision="maybe", votes=TEAM))
    for cells in ({"label": "include"}, {"asreview_label": "1.0"}):
        [entry] = read(edited(table, **cells)).entries
        assert (entry.decision, entry.votes) == ("include", (*TEAM, Vote("", "include", adjudicating=True)))
    result = read(edited(written("csv", Entry(Record("a", "Naps"), decision="include")), label="exclude"))
    assert (result.entries[0].decision, "'label' was taken" in result.warnings[0]) == ("exclude", True)


def test_the_second_releases_export_gives_its_votes():
    header = "record_id,rank,score,label,notes,duplicate_of,title,abstract,votes\n"
    [entry] = read(header + "a,1,,,ben: design,,Naps,,ben: exclude; cy: skip; llm: include (machine)").entries
    assert (entry.decision, entry.votes) == (
        None,
        (Vote("ben", "exclude", note="design"), Vote("llm", "include", machine=True)),
    )


@pytest.mark.parametrize("program", ["zotero", "endnote", "zotero's table"])
def test_our_notes_survive_a_reference_manager(program):
    ours = Entry(Record("a b", "Naps", pmid="99000001"), 1, "maybe", rank=3, votes=TEAM)
    lines = written("ris", ours).decode().splitlines()
    assert {"AN  - 99000001", "DB  - PubMed", "M2  - PMID: 99000001"} <= set(lines)
    notes = [line[6:] for line in lines if line.startswith("N1")]
    wrapped = [f"<p>{note.replace(chr(34), '&quot;')}</p>" for note in notes]
    text = {
        "zotero": ris(*(f"N1  - {note}" for note in reversed(wrapped))),
        "endnote": ris("ID  - 7", "N1  - " + "\n".join(notes)),
        "zotero's table": f'Title,Abstract Note,Notes\nNaps,,"{"; ".join(wrapped)}"',
    }[program]
    [entry] = read(text).entries
    assert (entry.record, entry.decision, entry.rank, entry.votes) == (ours.record, "maybe", 3, TEAM)


def database(script):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(script)
        return connection.serialize()


DATA = {"project.json": "{}", "data/a.csv": "title,label\nNaps,0\nStairs,\nRest,1\n"}
RECORDS = """CREATE TABLE record (record_id, dataset_row, title, abstract);
    INSERT INTO record VALUES (0, 0, 'Naps', NULL), (1, 1, 'Stairs', NULL), (2, 2, 'Rest', NULL);"""
RESULTS = """CREATE TABLE results (record_id, label, note, user_id);
    INSERT INTO results VALUES (0, 1, 'Ok', NULL), (1, NULL, NULL, 2);"""
FIRST_VERSION = """CREATE TABLE record_table (record_id); INSERT INTO record_table VALUES (7), (3), (5);
    CREATE TABLE results (record_id, label, notes); INSERT INTO results VALUES (7, 1, 'Ok'), (3, NULL, NULL);"""


@pytest.mark.parametrize(
    "scripts",
    [
        {"reviews/a/results.sql": FIRST_VERSION},
        {"reviews/a/results.db": RESULTS, "data_store.db": RECORDS},
        {"results.db": RESULTS + RECORDS},
    ],
)
def test_each_version_of_an_asreview_project(scripts):
    result = read(zipped(DATA | {name: database(script) for name, script in scripts.items()}))
    assert [(entry.decision, entry.note) for entry in result.entries] == [
        ("include", "Ok"),
        (None, ""),
        ("include", ""),
    ]


@pytest.mark.parametrize(
    ("script", "says"),
    [
        (RESULTS + RECORDS + "DELETE FROM record WHERE record_id = 0", "of 2 records, whose data has 3"),
        (
            RECORDS
            + "CREATE VIEW results AS WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n) SELECT max(i) FROM n",
            "damaged",
        ),
    ],
)
def test_an_asreview_project_that_does_not_add_up_is_refused(script, says):
    with pytest.raises(InvalidInputError, match=says):
        read(zipped(DATA | {"results.db": database(script)}))


def test_a_zip_gives_all_its_files_and_tells_of_the_others():
    members = {"a.ris": ris(), "b.csv.gz": gzip.compress(b"title,abstract\nStairs,"), "log.csv": "user,value\na,1"}
    result = read(zipped(members | {"__MACOSX/._a.ris": b"\0\5", "more.zip": zipped(members)}))
    assert ([entry.record.title for entry in result.entries], result.format) == (["Naps", "Stairs"], "ris, csv")
    assert ["'log.csv'" in result.warnings[0], "'more.zip'" in result.warnings[1], len(result.warnings)] == [1, 1, 2]


def test_the_files_in_a_zip_share_its_limit():
    packed = gzip.compress(bytes(2**24))
    with pytest.raises(InvalidInputError, match="unpacks to more than"):
        read(zipped({f"{n}.gz": packed for n in range(3)}))


def test_web_of_sciences_excel_export():
    result = read_file(Path(__file__).with_name("samples") / "wos.xls")
    record = result.entries[0].record
    assert (result.format, len(result.entries), result.warnings) == ("xls", 2, [])
    assert (record.title, record.authors) == ("Café hours and naps", ("Müller, A", "Okafor, B"))
    assert (record.year, record.volume, record.pages, record.pmid) == ("2021", "12", "101-109", "99000001")


def ods(rows):
    space = "urn:oasis:names:tc:opendocument:xmlns"
    names = " ".join(f'xmlns:{name}="{space}:{name}:1.0"' for name in ("office", "table", "text"))
    body = f'<office:body><office:spreadsheet><table:table table:name="one">{rows}</table:table></office:spreadsheet>'
    content = f"<office:document-content {names}>{body}</office:body></office:document-content>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def ods_row(*texts, rows=1, columns=1):
    cell = f'<table:table-cell office:value-type="string" table:number-columns-repeated="{columns}">'
    cells = "".join(f"{cell}<text:p>{text}</text:p></table:table-cell>" for text in texts)
    return f'<table:table-row table:number-rows-repeated="{rows}">{cells}</table:table-row>'


def test_an_ods_workbook_is_read_within_a_limit_on_memory():
    result = read(ods(ods_row("title", "abstract", "label") + ods_row("Naps", "They help.", "1")))
    assert (result.format, result.entries[0].record.abstract, result.entries[0].decision) == (
        "ods",
        "They help.",
        "include",
    )
    with pytest.raises(InvalidInputError, match=r"needs over \d+ MiB"):
        read(ods(ods_row("title") + ods_row("Naps" * 100, rows=5000, columns=1000)))


@pytest.mark.parametrize(
    "table",
    ["title,abstract\nNaps in adults,They help a lot.\n", "title,abstract\n午睡对血糖的影响,有效\n上班时的午睡,无效\n"],
)
def test_utf_16_with_another_encoding_joined_on_is_refused(table):
    wide = table.encode("utf-16")
    assert read(wide * 2).entries
    for rest in (table.encode() * 2, table.encode() * 2 + wide, f"\ufeff{table}".encode("utf-16-be")):
        with pytest.raises(InvalidInputError, match="mixes two"):
            read(wide + rest)


def test_colour_codes_hide_no_field():
    assert read(ris("\x1b[1;32mAB  - They help.\x1b[0m")).entries[0].record.abstract == "They help."


def test_cinahls_pubmed_id():
    assert read(ris("U2  - PMID: NLM99000001.", "DB  - ccm")).entries[0].record.pmid == "99000001"


@pytest.mark.parametrize(
    "names",
    [
        ("Yang, Zoe", "van der Berg, Bo J.", "Xu, Al"),
        ("Yang, ZB", "O'Neil, B"),
        ("Zoe Yang", "Bo van der Berg", "Al B. Xu"),
        ("Z. Yang", "B. Jiang"),
        ("García López, María José",),
        ("Yang, Zoe, Jr.",),
        ("Moorland University, Fen Medical School, New Town",),
    ],
)
def test_authors_with_commas_between_them(names):
    assert read(ris(f"AU  - {', '.join(names)}")).entries[0].record.authors == names


def test_biosis_names_have_no_address_or_role():
    authors = "AU Tarnwick, Cora (cora@example.org)\n   Zelmont, S. [Author, Reprint Author; E-mail: s@example.org]"
    text = f"PT J\nUT BCI:BCI209900000001\nTI Warblers\n{authors}\nMC Ecology; Behavior\nER\n"
    record = read(text).entries[0].record
    assert (record.authors, record.keywords) == (("Tarnwick, Cora", "Zelmont, S."), ("Ecology", "Behavior"))


@pytest.mark.parametrize(
    ("text", "names", "is_warned"),
    [
        ("{“ana”=>“Included”, “ben”=>“Excluded”}", ["ana", "ben"], False),
        ('{"ana"=>"Included", "ben"=>nil}', ["ana"], False),
        ("{}", [], False),
        ('{"ana"=>"Included", "ben"=>"Excl', ["ana"], True),
        ('{"ana"=>1, "ben"=>-1}', [], True),
    ],
)
def test_no_vote_of_rayyans_is_lost_in_silence(text, names, is_warned):
    result = read(ris(f"N1  - RAYYAN-INCLUSION: {text}"))
    [entry] = result.entries
    assert [vote.reviewer for vote in entry.votes] == names
    assert any("Rayyan's votes" in warning for warning in result.warnings) == is_warned
    assert not is_warned or any(text in value for _, value in entry.record.extra_fields)


@pytest.mark.parametrize("id_line", [(), ("ID  - 7",)])
def test_each_reviewers_own_export_gives_one_record_with_both_votes(id_line):
    said = {"ana": "Included", "ben": "Excluded"}
    files = {name: ris(*id_line, f'N1  - RAYYAN-INCLUSION: {{"{name}"=>"{word}"}}') for name, word in said.items()}
    [entry] = read(zipped(files)).entries
    assert (entry.decision, entry.votes) == ("maybe", (Vote("ana", "include"), Vote("ben", "exclude")))


def test_a_python_list_with_curled_quotes_is_still_a_list():
    [entry] = read('title,authors,keywords\nNaps,"[‘Li, B.’, “O’Neil, P.”]","[“sleep”, “rest”]"\n').entries
    assert (entry.record.authors, entry.record.keywords) == (("Li, B.", "O’Neil, P."), ("sleep", "rest"))
