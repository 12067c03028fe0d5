"""Records with awkward text, written as each format's makers write them, all come back."""

import csv
import io
import json
import re
import textwrap
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from evisift.internal.references import read_bytes

AWKWARD = ['"', '""', "'", ",", ";", "|", ":", "-", "<", ">", "&", "%", "#", "@", "$", "_", "{", "}", "[", "]", "/"]
AWKWARD += ["p<0.05", "a<b", "R&D", "ER  -", "TY  - JOUR", "PMID- 1", "%T x", "PT J", "<2>", "Record #2 of 9", "Title:"]
AWKWARD += ["@article{a,", "]]>", "NA", "Copyright", "total", "1,5", "é", "β", "睡眠", "😴", "naps", "US"]
phrases = st.lists(st.sampled_from(AWKWARD), max_size=6).map(lambda parts: " ".join(" ".join(parts).split()))
# In a table, an apostrophe at the start is the guard against formulas.
texts = st.tuples(phrases, phrases).map(lambda ends: f"{ends[0]} rest {ends[1]}".lstrip("' ").strip())


def wrapped(text, indent):
    return f"\n{indent}".join(textwrap.wrap(text, 20, break_long_words=False, break_on_hyphens=False))


def latex(text):
    return re.sub(r"[&%#$_{}]", r"\\\g<0>", text)


def each(entry, head="", foot=""):
    return lambda rows: head + "".join(entry(*row, at, len(rows)) for at, row in enumerate(rows, 1)) + foot


def table(delimiter):
    def write(rows):
        csv.writer(out := io.StringIO(), delimiter=delimiter).writerows([("Title", "Abstract"), *rows])
        return out.getvalue()

    return write


def workbook(rows):
    book, out = Workbook(), io.BytesIO()
    for row in [("Title", "Abstract"), *rows]:
        book.active.append(row)
    book.save(out)
    return out.getvalue()


WRITERS = {
    "ris": each(lambda t, a, n, total: f"TY  - JOUR\nTI  - {t}\nAB  - {a}\nER  - \n\n"),
    "medline": each(lambda t, a, n, total: f"PMID- {n}\nTI  - {wrapped(t, ' ' * 6)}\nAB  - {wrapped(a, ' ' * 6)}\n\n"),
    "endnote_tagged": each(lambda t, a, n, total: f"%0 Journal Article\n%T {t}\n%X {a}\n\n"),
    "wos_tagged": each(lambda t, a, n, total: f"PT J\nTI {wrapped(t, '   ')}\nAB {wrapped(a, '   ')}\nER\n\n"),
    "refworks_tagged": each(lambda t, a, n, total: f"RT Journal Article\nT1 {t}\nAB {a}\n\n"),
    "ovid_tagged": each(lambda t, a, n, total: f"<{n}>\nVN  - Ovid Technologies\nTI  - {t}\nAB  - {a}\n\n"),
    "ovid_text": each(lambda t, a, n, total: f"<{n}>\nTitle\n  {t}\nAbstract\n  {a}\n\n"),
    "cochrane_text": each(lambda t, a, n, total: f"Record #{n} of {total}\nID: CN-0000000{n}\nTI: {t}\nAB: {a}\n\n"),
    "proquest_text": each(
        lambda t, a, n, total: f"{'_' * 60}\nDocument {n} of {total}\n\nTitle: {t}\n\nAbstract: {a}\n\n"
    ),
    "cnki_text": each(lambda t, a, n, total: f"SrcDatabase-来源库: 期刊\nTitle-题名: {t}\nSummary-摘要: {a}\n\n"),
    "noteexpress": each(lambda t, a, n, total: f"{{Reference Type}}: Book\n{{Title}}: {t}\n{{Abstract}}: {a}\n\n"),
    "bibtex": each(
        lambda t, a, n, total: f"@article{{k{n},\n title = {{{latex(t)}}},\n abstract = {{{latex(a)}}}\n}}\n"
    ),
    "pubmed_xml": each(
        lambda t, a, n, total: (
            f"<PubmedArticle><MedlineCitation><Article><ArticleTitle>{escape(t)}</ArticleTitle><Abstract>"
            f"<AbstractText>{escape(a)}</AbstractText></Abstract></Article></MedlineCitation></PubmedArticle>\n"
        ),
        "<PubmedArticleSet>",
        "</PubmedArticleSet>",
    ),
    "endnote_xml": each(
        lambda t, a, n, total: (
            f"<record><titles><title>{escape(t)}</title></titles><abstract>{escape(a)}</abstract></record>"
        ),
        "<xml><records>",
        "</records></xml>",
    ),
    "ictrp_xml": each(
        lambda t, a, n, total: (
            f"<Trial><Public_title>{escape(t)}</Public_title><Condition>{escape(a)} x</Condition></Trial>"
        ),
        "<Trials_downloaded_from_ICTRP>",
        "</Trials_downloaded_from_ICTRP>",
    ),
    "jsonl": each(lambda t, a, n, total: json.dumps({"title": t, "abstract": a}) + "\n"),
    "csv": table(","),
    "csv with semicolons": table(";"),
    "tsv": table("\t"),
    "tsv of Web of Science": each(lambda t, a, n, total: f"J\t{t}\t{a}\tWOS:{n}\t\n", "PT\tTI\tAB\tUT\n"),
    "xlsx": workbook,
}


@pytest.mark.parametrize("layout", WRITERS)
@settings(max_examples=15)
@given(rows=st.lists(st.tuples(texts, texts), min_size=2, max_size=4))
def test_every_record_comes_back(layout, rows):
    content = WRITERS[layout](rows)
    result = read_bytes(content if isinstance(content, bytes) else content.encode())
    expected = [(title, f"Condition: {text} x." if layout == "ictrp_xml" else text) for title, text in rows]

    assert (result.format, result.skipped) == (layout.split()[0], [])
    assert [(entry.record.title, entry.record.abstract) for entry in result.entries] == expected
