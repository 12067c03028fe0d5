import gzip

import pytest

from evisift.internal.references import read_bytes
from evisift.internal.references.markup import without_markup
from evisift.internal.references.readers import assembly
from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import InvalidInputError


def ris(*lines):
    return read_bytes("\n".join(["TY  - JOUR", "TI  - Naps", *lines, "ER  - \n"]).encode()).entries[0].record


def records(text):
    return [entry.record for entry in read_bytes(text.encode()).entries]


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("<h4>Aim</h4>To rest.<br/>CO<inf>2</inf> fell by 10<sup>3</sup>", "Aim To rest. CO2 fell by 10^3"),
        ("&lt;i&gt;E. coli&lt;/i&gt; at p &amp;lt; 0.05", "E. coli at p < 0.05"),
        ('<p class="a">Aged <40, a<b and c>d, R&D &copy 2</p>', "Aged <40, a<b and c>d, R&D &copy 2"),
        ("<title>Aim <i>one</i></title>&#946;&nbsp;&#x3b2;<!-- x --><style>p {}</style>", "Aim one β β"),
        ("<mml:math><mml:mi>x</mml:mi><mml:annotation>\\x</mml:annotation></mml:math> <made>up</made>", "x up"),
        ("<![CDATA[Naps]]>", "Naps"),
        ("A <script> tag and all after it", "A tag and all after it"),
    ],
)  # fmt: skip
def test_markup_is_removed(text, plain):
    assert without_markup(text) == plain


@pytest.mark.parametrize(
    "text", ["a<b and c>d", "BMI <or= 25 or >30", "List<T>  &  AT&T; x", "<LOD> <![x", "p<0.05;\nn>3", "<https://a.org/b>"]
)  # fmt: skip
def test_what_only_looks_like_markup_stays(text):
    assert without_markup(text) == text


def test_a_databases_table_loses_its_markup():
    (record,) = records("id,title,authors,journal\n1,<i>Naps</i>,Li B; Rest &amp; Co,Sleep &amp; Work\n")

    assert (record.title, record.authors, record.journal) == ("Naps", ("Li B", "Rest & Co"), "Sleep & Work")


@pytest.mark.parametrize(
    ("lines", "doi", "pmid"),
    [
        (['DO  - <a href="https://doi.org/10.5555/a.1">10.5555/a.1</a>'], "10.5555/a.1", ""),
        (["DO  - <b>10.5555/a(1)</b>"], "10.5555/a(1)", ""),
        (["DO  - (doi:10.5555/(SICI)1<2::A>3;2-X)."], "10.5555/(SICI)1<2::A>3;2-X", ""),
        (["UR  - https://a.org/doi/full/10.5555/a.1?x=1", "L1  - https://doi.org/10.5555%2Fa.1"], "10.5555/a.1", ""),
        (["L2  - https://example.org/?sid=x&id=pmid:99000001&id=doi:10.5555%2Fa.1&issn=1"], "10.5555/a.1", "99000001"),
        (["UR  - https://pubmed.ncbi.nlm.nih.gov/99000001/"], "", "99000001"),
        (["N1  - PMID: 99000001", "N1  - doi: 10.5555/a.1"], "10.5555/a.1", "99000001"),
        (["N1  - Erratum in https://doi.org/10.5555/b.2 of May"], "", ""),
        (["UR  - https://doi.org/10.5555/a.1", "UR  - https://doi.org/10.5555/b.2"], "", ""),
        (["DO  - 10.5555/a.1", "UR  - https://doi.org/10.5555/b.2"], "10.5555/a.1", ""),
    ],
)  # fmt: skip
def test_identifiers_are_found_wherever_they_are_the_papers_own(lines, doi, pmid):
    record = ris(*lines)

    assert (record.doi, record.pmid) == (doi, pmid)


@pytest.mark.parametrize(
    "names",
    [
        ("; ", "Yang, Zoe", "Li, Bo"),
        (" and ", "Yang, Zoe B.", "van der Li, Bo"),
        (", ", "Yang ZB", "Li B", "Xu A"),
        (", ", "Yang, Z.B.", "Li, B."),
        ("", "Office for Harbour Health, Safety and Welfare"),
        ("", "Yang, Zoe, Jr."),
        ("", "Centers for Rest and Motion"),
    ],
)
def test_authors_on_one_line_are_parted(names):
    assert ris(f"AU  - {names[0].join(names[1:])}").authors == names[1:]


@pytest.mark.parametrize(
    ("second", "is_text"),
    [
        ("© 2020 The Authors. Published by Nobody Ltd. on behalf of the Rest Society.", False),
        ("Copyright Nobody Press", False),
        ("Published 2019. This article is protected by copyright. All rights reserved.", False),
        ("Copyright law shapes what libraries lend.", True),
        ("Copyright © 2020 Nobody. Naps help.", True),
        ("Most naps were short. © 2020 Nobody.", True),
    ],
)
def test_a_second_abstract_is_dropped_only_if_it_is_a_notice_alone(second, is_text):
    assert ris("AB  - First.", f"AB  - {second}").abstract == (f"First. {second}" if is_text else "First.")


def test_colandrs_table_gives_its_citations_and_decisions():
    result = read_bytes(
        b"study_id,citation_screening_status,data_source_url,citation_title,citation_abstract,citation_authors,"
        b"citation_journal_name,citation_journal_volume,citation_pub_year,citation_keywords\n"
        b'1,included,,Naps,They help.,"Li, Bo; Xu, Al",Rest,3,2020,sleep; work\n2,not_screened,,Stairs,,,,,,\n'
    )
    first = result.entries[0].record

    assert ([entry.decision for entry in result.entries], result.warnings) == (["include", None], [])
    assert (first.title, first.abstract, first.authors) == ("Naps", "They help.", ("Li, Bo", "Xu, Al"))
    assert (first.journal, first.volume, first.year, first.keywords) == ("Rest", "3", "2020", ("sleep", "work"))


def test_refworks_table_is_read_though_it_quotes_nothing():
    first, second = records(
        "Type\tAuthors, Primary\tTitle Primary\tPeriodical Full\tPub Year\tStart Page\tOther Pages\tAbstract\n"
        'Book\tLi,Bo;Xu,Al\t"Naps\tRest\t2020\t1\t9\tThey help.\n'
        'Journal Article\tXu,Al\tStairs"\tMotion\t2021\t\t\tThey tire.\n'
    )

    assert (first.title, first.authors, first.journal, first.pages) == ('"Naps', ("Li,Bo", "Xu,Al"), "Rest", "1-9")
    assert (second.title, second.abstract) == ('Stairs"', "They tire.")


@pytest.mark.parametrize(
    "row", ['J\tLi, B\t"Naps"\tWOS:1', 'J\t"Li, B"\t"""Naps"""\tWOS:1', 'J\tLi, B\t"""Naps"""\tWOS:1']
)
def test_a_title_in_quotes_keeps_them_in_web_of_sciences_table_and_in_a_spreadsheets_copy(row):
    assert [(each.title, each.authors) for each in records(f"PT\tAU\tTI\tUT\n{row}\n")] == [('"Naps"', ("Li, B",))]


def test_rows_that_a_stray_quote_may_have_joined_are_told():
    result = read_bytes(b'id,title,abstract,year,journal\n1,"Naps,A.,2020,Rest\n2,Stairs",B.,2021,Motion\n')

    assert "stray quote" in result.warnings[0]


@pytest.mark.parametrize(
    ("head", "entry"),
    [
        ("title\n", "Naps\n"),
        ("", "TY  - JOUR\nTI  - Naps\nER  - \n"),
        ("", '{"title": "Naps"}\n'),
        ("", "PMID- 1\nTI  - Naps\n\n"),
        ("", "@article{a, title={Naps}}\n"),
        ("<PubmedArticleSet>", "<PubmedArticle></PubmedArticle>"),
    ],
)
def test_too_many_entries_are_refused_before_any_is_read(monkeypatch, head, entry):
    monkeypatch.setattr(limits, "RECORDS_PER_SESSION", 5)
    read_bytes((head + entry * 5).encode())
    monkeypatch.setattr(assembly, "Draft", None)

    with pytest.raises(InvalidInputError, match="6 entries or more, past the limit of 5"):
        read_bytes(gzip.compress((head + entry * 6).encode()))


def test_a_ris_file_joined_on_in_another_encoding_is_refused():
    text = "TY  - JOUR\nTI  - Naps in adults at work\nER  - \n\n"

    with pytest.raises(InvalidInputError, match="mixes two"):
        read_bytes(text.encode("utf-16") + text.encode() * 2)
