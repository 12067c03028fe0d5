"""What real exports do to the tagged formats, XML and BibTeX. Every text here is made up."""

import pytest

from evisift.internal.references import read_bytes
from evisift.internal.runtime.errors import InvalidInputError


def read(text):
    return read_bytes(text.encode(), "search")


def texts(text):
    return [(entry.record.title, entry.record.abstract) for entry in read(text).entries]


def ris(*lines):
    return "\n".join(["TY  - JOUR", *lines, "ER  - ", ""])


FIRST, SECOND = ris("TI  - Naps", "AB  - They help."), ris("T1  - Stairs", "N2  - They tire.")
NOTICE = "AB  - Copyright of Made-up Rest is the property of nobody."


@pytest.mark.parametrize(
    "text",
    [
        f"Record #1 of 2\nProvider: Nobody\n\n{FIRST}\n2.\nLink to the full text: none\n{SECOND}\nEnd of export",
        FIRST + SECOND.replace("ER  - \n", ""),
        FIRST.replace("ER  - \n", "\nRecord #2 of 2\nProvider: Nobody\n") + SECOND,
        FIRST.rstrip("\n") + SECOND,
        (FIRST + SECOND).replace("They ", "They\n   "),
        (FIRST + SECOND).replace("  - ", " - "),
        (FIRST + SECOND).replace("TY  - JOUR\n", ""),
        FIRST.replace("ER", f"{NOTICE}\nER") + SECOND.replace("N2", f"{NOTICE}\nN2"),
        FIRST.replace("AB  - They ", "N2  - \nAB  - They\nAB  - ") + SECOND,
    ],
)
def test_untidy_ris_reads_as_clean_ris(text):
    assert texts(text) == [("Naps", "They help."), ("Stairs", "They tire.")]


@pytest.mark.parametrize(
    "line", ["AIM - to rest", "AD - a dementia", "CI  - 95% of 3 to 4", "ER  - visits fell", "TY - thanks", "UK-wide"]
)
def test_a_line_of_an_abstract_may_look_like_a_tag(line):
    assert texts(ris("TI  - Naps", "AB  - First.", line, "Last.")) == [("Naps", f"First. {line} Last.")]


def test_an_abstract_may_open_with_its_copyright():
    abstract = "© 2020 Nobody. " + "Naps help. " * 30 + "End."

    assert texts(ris("TI  - Naps", f"AB  - {abstract}", NOTICE)) == [("Naps", abstract)]


def test_a_missing_er_is_told():
    assert read(FIRST + "TY  - JOUR\nTI  - Sta").warnings == [
        "A record has no ER line. Check that the file is not cut short (line 5)."
    ]


@pytest.mark.parametrize(
    ("lines", "pmid"),
    [
        (["AN  - 123", "DP  - NLM"], "123"),
        (["C5  - 123", "DB  - Embase"], "123"),
        (["C2  - 123", "DB  - Scopus"], "123"),
        (["C3  - PUBMED 123,EMBASE 9"], "123"),
        (["AN  - 123", "C2  - 123", "DB  - CINAHL"], ""),
    ],
)
def test_a_number_is_a_pubmed_id_only_where_its_source_says_so(lines, pmid):
    assert read(ris("TI  - Naps", *lines)).entries[0].record.pmid == pmid


@pytest.mark.parametrize(
    ("note", "decision"),
    [
        ('RAYYAN-INCLUSION: {"A"=>"Included"}', "include"),
        ('RAYYAN-INCLUSION: {"A"=>"Excluded", "B"=>"Excluded"} | RAYYAN-EXCLUSION-REASONS: rats', "exclude"),
        ('RAYYAN-INCLUSION: {"A"=>"Included", "B"=>"Excluded"}', "maybe"),
        ("ASReview_relevant", "include"),
        ("<p>ASReview_irrelevant</p>", "exclude"),
        ("ASReview_not_seen", None),
    ],
)
def test_decisions_of_other_tools_are_picked_up(note, decision):
    assert read(ris("TI  - Naps", "N1  - Cited by 3", f"N1  - {note}")).entries[0].decision == decision


def article(title):
    body = f"<MedlineCitation><Article><ArticleTitle>{title}</ArticleTitle></Article></MedlineCitation>"
    return f"<PubmedArticle>{body}</PubmedArticle>\n"


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (FIRST + ris("AU  - Nobody") + SECOND, 5),
        ("PMID- 1\nTI  - Naps\n\nPMID- 2\nDP  - 2020\n\nPMID- 3\nTI  - Stairs\n", 4),
        ("%0 Book\n%T Naps\n\n%0 Book\n%A Nobody\n\n%0 Book\n%T Stairs\n", 4),
        ("PT J\nTI Naps\nER\nPT J\nAU Nobody\nER\nPT J\nTI Stairs\nER\n", 4),
        ("@misc{a, title={Naps}}\n@misc{b, title={Op{en\n@misc{c, title={Stairs}}", 2),
        (f"<PubmedArticleSet>\n{article('Naps')}{article('<i>Open')}{article('Stairs')}", 3),
        (f"<PubmedArticleSet>\n{article('Naps')}<PubmedArticle>\n{article('Stairs')}", 3),
        ('{"title": "Naps"}\n{"title": "Op\n{"title": "Stairs",}', 2),
        ('id,title,year\n1,Naps,2020\n2,"Open, wide,2020\n3,Stairs,2020', 3),
        ("id,title\n1,Naps\n2,One, two\n3,Stairs", 3),
    ],
)
def test_a_broken_entry_is_reported_and_costs_only_itself(text, line):
    result = read(text)

    assert [entry.record.title for entry in result.entries] == ["Naps", "Stairs"]
    assert [skipped.line for skipped in result.skipped] == [line]


def test_pubmed_books_and_chapters():
    book = "<Book><BookTitle>Rest</BookTitle><PubDate><Year>2001</Year></PubDate></Book>"
    abstract = "<Abstract><AbstractText>Lie down.</AbstractText></Abstract>"
    documents = [book + abstract, f"{book}<ArticleTitle>Naps</ArticleTitle>"]
    text = "".join(f"<PubmedBookArticle><BookDocument>{d}</BookDocument></PubmedBookArticle>" for d in documents)

    assert texts(f"<PubmedArticleSet>{text}</PubmedArticleSet>") == [("Rest", "Lie down."), ("Naps", "")]


def test_xml_with_bare_ampersands_and_control_characters_is_mended():
    assert texts(f"<PubmedArticleSet>{article('R&D &eacute; p < 1' + chr(11))}") == [("R&D é p < 1", "")]


def test_xml_entities_are_never_expanded(tmp_path):
    (tmp_path / "other").write_text("Other file")
    for declaration in ('"Expanded"', f'SYSTEM "{(tmp_path / "other").as_uri()}"'):
        with pytest.raises(InvalidInputError, match="search declares XML entities"):
            read(f"<!DOCTYPE x [<!ENTITY e {declaration}>]><PubmedArticleSet>{article('&e;')}</PubmedArticleSet>")


def test_an_external_dtd_is_never_read(tmp_path):
    (tmp_path / "set.dtd").write_text('<!ENTITY e "Expanded">')
    doctype = f'<!DOCTYPE PubmedArticleSet SYSTEM "{(tmp_path / "set.dtd").as_uri()}">'

    assert texts(f"{doctype}<PubmedArticleSet>{article('&e;')}</PubmedArticleSet>") == [("&e;", "")]


@pytest.mark.parametrize(
    ("value", "title"),
    [
        (
            r"{\"O}zg\"ur, Fran\c{c}ois, {\v S}imon, Garc\'{\i}a, {\o}re, Stra\ss e",
            "Özgür, François, Šimon, García, øre, Straße",
        ),
        (r"From $5 to $10, 50% and 5\%", "From $5 to $10, 50% and 5%"),
        (r"CO$_2$ and \textit{E. coli} {$\geq$} 3 \textendash{} TNF-$\alpha$", "CO2 and E. coli ≥ 3 – TNF-α"),
        (
            r"p {\textless} 0.05, 5 \pm 2, {\textbeta} cells in C:\data \today",
            "p < 0.05, 5 ± 2, β cells in C:data today",
        ),
        (r"Write to a@b.example, ~3 times", "Write to a@b.example, ~3 times"),
    ],
)
def test_latex_becomes_plain_text(value, title):
    assert texts(f"@article{{key, title = {{{value}}}}}") == [(title, "")]


@pytest.mark.parametrize("abstract", ["a { b", "a } b"])
def test_a_stray_brace_in_bibtex_loses_no_field(abstract):
    result = read(f"@article{{key,\n abstract = {{{abstract}}},\n title = {{Naps}},\n}}")

    assert (result.entries[0].record.title, result.entries[0].record.abstract) == ("Naps", "a b")
    assert "line by line" in result.warnings[0]


def test_an_and_inside_braces_belongs_to_the_name():
    entry = read("@misc{key, title={Naps}, author={{Rest and Sleep Board} and Okafor, Ben}}").entries[0]

    assert entry.record.authors == ("Rest and Sleep Board", "Okafor, Ben")
