"""The dialects of "a tag, then a value", and the guards against losing a record. Every text here is made up."""

import tracemalloc
from dataclasses import replace

import pytest

from evisift.internal.references import read_bytes
from evisift.internal.references.readers.dialects.ovid_source import parts_of_source
from evisift.internal.references.readers.registry import open_content
from evisift.internal.runtime.errors import InvalidInputError
from evisift.internal.session.records import Record

RULE = "_" * 60
NAPS = Record(
    "",
    "Naps: a trial",
    "They help.",
    ("sleep", "rest"),
    ("Li, Bo", "Okafor, Ben"),
    *("2021", "Made-up Rest", "12", "3", "101-109", "10.5555/rest.1"),
)
SEARCH = "Database: Embase <1974 to 2024>\nSearch Strategy:\n1  nap.mp. [mp=title, abstract, original title] (2)\n\n"
# The format, the top of the file, a record, and a line with a tag that the reader does not know.
LAYOUTS = {
    "eric": (
        "medline",
        "\n",
        "OWN - ERIC\nTI  - {title}\nAU  - Li, Bo\nAU  - Okafor, Ben\nOT  - sleep\nOT  - rest\nJT  - Made-up Rest\n"
        "AID - http://dx.doi.org/10.5555/rest.1\nVI  - 12\nIP  - 3\nPG  - 101-109\nDP  - Sep 2021\nAB  - They help.\n",
        "EISSN - {}",
    ),
    "zoological record": (
        "wos_tagged",
        "",
        "AU Li, Bo\n   Okafor, Ben\nTI {title}\nSO Made-up Rest\nDE sleep; rest\nAB They help.\nPY 2021\nVL 12\nIS 3\n"
        "PS 101-109\nDI 10.5555/rest.1\nER\n",
        "QX {}",
    ),
    "refworks": (
        "refworks_tagged",
        "Refworks Export Tagged Format\n\nTag legend\n*****\nRT=Reference Type\nT1=Primary Title\n*****\n\n",
        "RT Journal Article\nA1 Li, Bo\nA1 Okafor, Ben\nT1 {title}\nJF Made-up Rest\nYR 2021\nVO 12\nIS 3\nSP 101\n"
        "OP 109\nK1 sleep\nK1 rest\nAB They help.\nDO 10.5555/rest.1\n",
        "QX {}",
    ),
    "refworks from cnki": (
        "refworks_tagged",
        "",
        "RT Journal Article\nSR 1\nA1 Li, Bo;Okafor, Ben;\nT1 {title}\nJF Made-up Rest\nYR 2021\nIS 3\nvo 12\n"
        "OP 101-109\nK1 sleep;rest\nAB They help.\nDO 10.5555/rest.1\n",
        "CLC {}",
    ),
    "cnki": (
        "cnki_text",
        "",
        "SrcDatabase-来源库:  期刊\nTitle-题名:  {title}\nAuthor-作者:  Li, Bo;Okafor, Ben;\n"
        "Source-文献来源:  Made-up Rest\nKeyword-关键词:  sleep;;rest\nSummary-摘要:  They help.\n"
        "PubTime-发表时间:  2021-09-01\nVolume-卷:  12\n"
        "Period-期:  3\nPageCount-页码:  101-109\nDOI-DOI:  10.5555/rest.1\n",
        "Fund-基金: {}",
    ),
    "noteexpress": (
        "noteexpress",
        "",
        "{Reference Type}: Journal Article\n{Title}: {title}\n{Author}: Li, Bo;Okafor, Ben;\n{Journal}: Made-up Rest\n"
        "{Year}: 2021\n{Volume}: 12\n{Issue}: 3\n{Pages}: 101-109\n{Keywords}: sleep;rest\n{Abstract}: They help.\n"
        "{DOI}: 10.5555/rest.1\n",
        "{Fund}: {}",
    ),
    "ovid tagged": (
        "ovid_tagged",
        SEARCH,
        "<{n}. >\nVN  - Ovid Technologies\nDB  - Embase\nUI  - 62000000{n}\nTI  - {title}\n"
        "AU  - Li, Bo [Author, Reprint Author; E-mail: li@example.org]\nAU  - Okafor, Ben 1,2\n"
        "SO  - Made-up Rest. 12(3) (pp 101-109), 2021. Date of Publication: 2021.\nMH  - sleep\nMH  - rest\n"
        "AB  - They help.\nDO  - http://dx.doi.org/10.5555/rest.1\n",
        "QX  - {}",
    ),
    "ovid labelled": (
        "ovid_text",
        SEARCH,
        "<{n}>\nTitle\n  {title}\nAuthors\n  Li, Bo; Okafor, Ben.\nSource\n  Made-up Rest. 12(3):101-109, 2021 Sep.\n"
        "MeSH Subject Headings\n    sleep\n    rest\nAbstract\n  They help.\nDigital Object Identifier\n"
        "  https://dx.doi.org/10.5555/rest.1\nLink to the Ovid Full Text or citation:\nhttps://example.org/1\n",
        "Grant Information\n  {}",
    ),
    "cochrane": (
        "cochrane_text",
        "",
        "Record #{n} of 2\nID: CN-0000000{n}\nAU: Li, Bo\nAU: Okafor, Ben\nTI: {title}\nSO: Made-up Rest\nYR: 2021\n"
        "VL: 12\nNO: 3\nPG: 101-109\nKY: sleep; rest\nDOI: 10.5555/rest.1\nAB: They help.\nUS: https://example.org/1\n",
        "QX: {}",
    ),
    "proquest": (
        "proquest_text",
        f"{RULE}\n\nReport Information from ProQuest\n\n{RULE}\n\nTable of contents\n\n1. Naps: a trial\n\n{RULE}\n\n",
        "Document {n} of 2\n\n{title}\n\nAuthor: Li, Bo 1 ; Okafor, Ben 2\n\nhttps://example.org/1\n\n"
        "Abstract: They help.\n\nSubject: sleep; rest\n\nPublication title: Made-up Rest; Harbour Town\n\n"
        "Volume: 12\n\nIssue: 3\n\nPages: 101-109\n\nPublication year: 2021\n\nDOI: 10.5555/rest.1\n\n"
        f"ProQuest document ID: 1\n\n{RULE}\n",
        "Grant sponsor: {}",
    ),
    "ris": (
        "ris",
        "",
        "Record #{n} of 2\nTY  - JOUR\nT1  - {title}\nA1  - Li, Bo\nA1  - Okafor, Ben\nJF  - Made-up Rest\n"
        "Y1  - 2021//\nVL  - 12\nIS  - 3\nSP  - 101\nEP  - 109\nKW  - sleep\nKW  - rest\nN2  - They help.\n"
        "DOI - 10.5555/rest.1\nER  - \n",
        "QX  - {}",
    ),
}
PAPERS = [NAPS, replace(NAPS, title="Stairs")]
SAVED_AS = {
    "utf-8": str.encode,
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "no blank lines": lambda text: text.replace("\n\n", "\n").encode(),
    "double spaced": lambda text: text.replace("\n", "\n\n").encode(),
}


def export(layout, titles=("Naps: a trial", "Stairs")):
    _, top, record, _ = LAYOUTS[layout]
    return top + "\n".join(record.replace("{n}", str(n)).replace("{title}", t) for n, t in enumerate(titles, 1))


def read(text):
    return read_bytes(text.encode(), "search")


def papers_of(result):
    return [replace(entry.record, record_id="", extra_fields=()) for entry in result.entries]


def only(text):
    (entry,) = read(text).entries
    return entry.record


def ris(*lines):
    return "\n".join(["TY  - JOUR", *lines, "ER  - ", ""])


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_records(layout, saved_as):
    result = read_bytes(SAVED_AS[saved_as](export(layout)))

    assert (result.format, papers_of(result), result.skipped, result.warnings) == (LAYOUTS[layout][0], PAPERS, [], [])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_joined_files_give_all_their_records(layout):
    result = read_bytes(export(layout).encode("utf-8-sig") * 2)

    assert papers_of(result) == PAPERS * 2
    assert not any("numbering" in warning for warning in result.warnings)


@pytest.mark.parametrize("above", ["Stairs\n", "They help.\n", "rest.1\n"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_unknown_tag_never_runs_into_the_field_above(layout, above):
    line = LAYOUTS[layout][3].replace("{}", "some other value")
    result = read(export(layout).replace(above, f"{above}{line}\n"))

    assert papers_of(result) == PAPERS
    assert "some other value" in dict(result.entries[1].record.extra_fields).values()


@pytest.mark.parametrize(
    ("layout", "line"),
    [
        ("zoological record", "US adults slept."),
        ("refworks", "MS patients slept for longer than the others did."),
        ("cochrane", "AIMS: To sleep."),
        ("cochrane", "Results: All slept."),
        ("proquest", "Methods: We slept."),
        ("cnki", "COVID-19: none."),
        ("ovid labelled", "RESULTS: All slept."),
    ],
)
def test_a_line_of_an_abstract_may_look_like_a_tag(layout, line):
    result = read(export(layout).replace("They help.\n", f"They help.\n{line}\n"))

    assert [entry.record.abstract for entry in result.entries] == [f"They help. {line}"] * 2


@pytest.mark.parametrize("layout", ["cochrane", "proquest", "ris"])
def test_fewer_records_than_the_file_announces_are_told(layout):
    (warning,) = read(export(layout, ["Naps"])).warnings

    assert "has 2 records, and the reader found 1" in warning


@pytest.mark.parametrize("layout", ["ovid tagged", "ovid labelled"])
def test_a_number_without_a_record_is_told(layout):
    (warning,) = read(export(layout) + "\n<3>\n").warnings

    assert "has 3 records, and the reader found 2" in warning


def test_proquest_documents_that_run_together_are_told():
    assert "second title" in read("Title: Naps\nProQuest document ID: 1\nTitle: Stairs\n").warnings[0]


@pytest.mark.parametrize(("first", "second"), [("ris", "refworks"), ("cochrane", "ris"), ("eric", "cnki")])
def test_a_second_format_in_one_file_is_told(first, second):
    warnings = read(export(first) + export(second)).warnings

    assert any(f"looks like {LAYOUTS[second][0]}" in warning for warning in warnings)


@pytest.mark.parametrize("title", ["RT PCR in naps", "ER", "TI alloys", "Document 1 of the treaty"])
def test_a_list_of_titles_is_not_taken_for_tags(title):
    assert read(f"title\n{title}\nUS adults\n").format == "csv"


@pytest.mark.parametrize(
    ("source", "parts"),
    [
        ("Rest & Sleep. 12(2-3):101-9, November 15, 2021.", "Rest & Sleep|12|2-3|101-9|2021"),
        ("J. Rest Med. 12:e1999, 2021 Sep 01.", "J. Rest Med|12||e1999|2021"),
        ("Rest. 2019(3):CD000001, 2021.", "Rest|2019|3|CD000001|2021"),
        ("Rest. 12(3 Suppl 1):S1-S9, 2021.", "Rest|12|3 Suppl 1|S1-S9|2021"),
        ("Rest. 2021 Sep 01.", "Rest||||2021"),
        (
            "Rest. Conference: 2nd Nap Day. Spain. 12 (Supplement 3) (no pagination), 2021.",
            "Rest|12|Supplement 3||2021",
        ),
        ("Rest. 12 (pp 1990-1999), 2021.", "Rest|12||1990-1999|2021"),
        ("Rest. (no pagination), 2021.", "Rest||||2021"),
        ("Rest. Vol.12(3), Sep 2021, pp. 101-109.", "Rest|12|3|101-109|2021"),
        ("Rest. Vol.12 2021, ArtID 46.", "Rest|12||46|2021"),
        ("Rest January/February 2021;12(3):56", "Rest|12|3|56|2021"),
        ("Rest. v12 n3 p101-109 Sep 2021", "Rest|12|3|101-109|2021"),
        ("Rest; 2021. 12(3):101-109. 30 ref.", "Rest|12|3|101-109|2021"),
    ],
)
def test_ovids_source_is_taken_apart(source, parts):
    found = dict(parts_of_source(source))

    assert "|".join(found.get(role, "") for role in ("journal", "volume", "issue", "pages", "year")) == parts


@pytest.mark.parametrize(
    ("text", "pmid"),
    [
        ("<1>\nDB  - Ovid MEDLINE(R)\nUI  - 123\nTI  - Naps", "123"),
        ("<1>\nDB  - Embase\nUI  - 9\nST  - MEDLINE\nTI  - Naps", ""),
        ("<1>\nDB  - Embase\nUI  - 9\nPM  - 123 [https://example.org/123]\nTI  - Naps", "123"),
        ("<1>\nUnique Identifier\n  123\nRecord Owner\n  NLM\nTitle\n  Naps", "123"),
        ("PT J\nTI Naps\nUT MEDLINE:123\nER", "123"),
        (ris("TI  - Naps", "AN  - 123", "DB  - cmedm", "DP  - EBSCOhost"), "123"),
        (ris("TI  - Naps", "AN  - 9", "N1  - Language: English. PMID: NLM123.", "DP  - EBSCOhost"), "123"),
        (ris("TI  - Naps", "PMID- 123"), "123"),
    ],
)
def test_a_pubmed_id_is_found_where_its_source_puts_it(text, pmid):
    assert (only(text).title, only(text).pmid) == ("Naps", pmid)


@pytest.mark.parametrize(
    ("lines", "journal"),
    [
        (["T1  - Siestas", "T2  - Naps", "JO  - Rest", "DP  - EBSCOhost"], "Rest"),
        (["TI  - Siestas", "T2  - Naps", "JO  - Rest", "JF  - Rest"], "Rest"),
        (["T1  - Naps", "T2  - Comment in: Sleep", "JF  - Rest"], "Rest"),
        (["TI  - Naps", "T2  - Made-up Rest", "JO  - Rest", "DP  - EBSCOhost"], "Made-up Rest"),
        (["T1  - Naps", "T2  - Made-up Rest", "DP  - EBSCOhost"], "Made-up Rest"),
    ],
)
def test_t2_is_the_journal_unless_its_source_means_something_else(lines, journal):
    assert only(ris(*lines)).journal == journal


def test_our_own_notes_override_the_id_and_the_authors():
    notes = ['N1  - evisift record_id: " a\\nb "', 'N1  - evisift authors: ["Li B; Jr", "WHO"]']
    record = only(ris("ID  - a b", "TI  - <i>Naps</i> &amp; rest", "AU  - Li, B.", *notes))

    assert record == Record(" a\nb ", "<i>Naps</i> &amp; rest", authors=("Li B; Jr", "WHO"))


def test_a_broken_note_overrides_nothing():
    record = only(ris("ID  - 7", "TI  - Naps", "N1  - evisift record_id: {"))

    assert (record.record_id, record.extra_fields) == ("7", (("N1", "evisift record_id: {"),))


def test_and_others_is_not_an_author():
    assert only("@misc{key, title={Naps}, author={Li, Bo and others}}").authors == ("Li, Bo",)


TRIAL = (
    "<Trial><TrialID>ISRCTN00000001\n</TrialID><Public_title>Naps\n</Public_title>"
    "<Scientific_title>A trial of naps</Scientific_title><Date_registration3>20210312</Date_registration3>"
    "<Source_Register>ISRCTN</Source_Register><Condition>Fatigue</Condition><Intervention>A nap</Intervention></Trial>"
)


def trials(body):
    return f"<?xml version='1.0'?>\n<Trials_downloaded_from_ICTRP>\n{body}\n</Trials_downloaded_from_ICTRP>"


def test_a_registered_trial_has_its_number_and_text_to_screen():
    record = only(trials(TRIAL))

    assert (record.record_id, record.title, record.year, record.journal) == ("ISRCTN00000001", "Naps", "2021", "ISRCTN")
    assert record.abstract == (
        "Scientific title: A trial of naps. Condition: Fatigue. Intervention: A nap. "
        "Trial registration: ISRCTN00000001."
    )


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (trials(TRIAL + TRIAL.removeprefix("<Trial>")), "no opening tag"),
        (trials(TRIAL.removeprefix("<Trial>") + TRIAL), "no opening tag"),
        (trials(TRIAL).rpartition("\n")[0], "cut short"),
    ],
)
def test_xml_that_has_lost_a_record_is_told(text, warning):
    assert warning in read(text).warnings[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<?xml version='1.0'?>\n<studies>\n<Title>\nNaps\n</Title>\n</studies>", r"is XML \(<studies>\), but not"),
        ("<feed><PubmedId>1</PubmedId>\ntitle,abstract\nNaps,They help.\n</feed>", r"is XML \(<feed>\)"),
        ("<html><body>\ntitle,abstract\nNaps,They help.\n</body></html>", "is HTML"),
        ("<!DOCTYPE html>\n<html><pre>\nTY  - JOUR\nTI  - Naps\nER  - \n</pre></html>", "is HTML"),
    ],
)
def test_other_xml_and_html_are_refused_with_the_cause(text, cause):
    with pytest.raises(InvalidInputError, match=f"^search {cause}"):
        read(text)


@pytest.mark.parametrize(
    "text", [trials("<Trial><TrialID>1</TrialID></Trial>" * 50_000), "@misc{a, title={Naps}}\n" * 50_000], ids=len
)
def test_a_reader_gives_its_first_record_before_it_looks_at_the_rest(text):
    findings = open_content(text.encode())[1]
    tracemalloc.start()
    try:
        next(findings)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()

    assert peak < 2**20
