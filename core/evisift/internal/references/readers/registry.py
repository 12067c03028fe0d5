"""Detects a file's format from its content, and starts its reader. A new format is one file, and a line here."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from evisift.internal.references.entries import Finding, Notice
from evisift.internal.references.readers import asreview_project
from evisift.internal.references.readers.archives import ZIP_SIGNS, Archive
from evisift.internal.references.readers.bibtex import ENTRY_START, read_bibtex
from evisift.internal.references.readers.decoding import check_count, decode, unreadable
from evisift.internal.references.readers.delimited import Layout, read_delimited
from evisift.internal.references.readers.dialects.cnki import CNKI, NOTEEXPRESS
from evisift.internal.references.readers.dialects.cochrane import COCHRANE
from evisift.internal.references.readers.dialects.endnote import ENDNOTE
from evisift.internal.references.readers.dialects.medline import MEDLINE
from evisift.internal.references.readers.dialects.ovid import OVID_LABELLED, OVID_TAGGED
from evisift.internal.references.readers.dialects.proquest import PROQUEST
from evisift.internal.references.readers.dialects.refworks import REFWORKS
from evisift.internal.references.readers.dialects.web_of_science import WOS
from evisift.internal.references.readers.endnote_xml import read_endnote_xml
from evisift.internal.references.readers.ictrp_xml import read_ictrp_xml
from evisift.internal.references.readers.json_records import read_json
from evisift.internal.references.readers.pubmed_xml import read_pubmed_xml
from evisift.internal.references.readers.ris import read_ris
from evisift.internal.references.readers.tagged import read_tagged
from evisift.internal.references.readers.workbooks import OLE_SIGN, calamine_sheets, read_sheets, xlsx_sheets
from evisift.internal.runtime.errors import InvalidInputError

Reader = Callable[[str], Iterator[Finding]]
_HEAD_CHARS = 2**18
# A caption above a table may be in bold or italics.
_XML = re.compile(r"\s*<(?:[?!]|(?!(?:[biu]|em|strong)>)[A-Za-z][\w:.-]*[\s>/])")
_HTML = re.compile(r"<(?:!DOCTYPE html|html|head|body|table|div|p|pre)[\s>]", re.IGNORECASE)
_ROOT = re.compile(r"<([A-Za-z][\w:.-]{0,60})")
_JSON = re.compile(r'\s*(?:\[\s*(?:null\s*,\s*)*)?\{\s*["}]')

_DIALECTS = {
    "medline": MEDLINE,
    "endnote_tagged": ENDNOTE,
    "wos_tagged": WOS,
    "refworks_tagged": REFWORKS,
    "ovid_tagged": OVID_TAGGED,
    "ovid_text": OVID_LABELLED,
    "cochrane_text": COCHRANE,
    "proquest_text": PROQUEST,
    "cnki_text": CNKI,
    "noteexpress": NOTEEXPRESS,
}
# Each pattern finds a line that only its format has. The earliest match wins, since a record may quote another format.
_SIGNS: list[tuple[str, re.Pattern[str], Reader]] = [
    ("ris", re.compile(r"^[ \t]{0,8}(?i:TY[ \t\xa0]{0,4}[-–]|ER  -[ \t]*$)", re.M), read_ris),
    *((format, dialect.sign, partial(read_tagged, dialect=dialect)) for format, dialect in _DIALECTS.items()),
    ("bibtex", ENTRY_START, read_bibtex),
    ("jsonl", re.compile(r'^\{ ?"[^"\n]{1,100}" ?:', re.M), read_json),
]
_XML_SIGNS: list[tuple[str, re.Pattern[str], Reader]] = [
    ("pubmed_xml", re.compile("<Pubmed(?:Book)?Article"), read_pubmed_xml),
    ("ictrp_xml", re.compile(r"<Trials_downloaded_from_ICTRP|<TrialID>"), read_ictrp_xml),
    ("endnote_xml", re.compile(r"(?s)\A(?=.*?<records)(?=.*?<(?:xml|titles))"), read_endnote_xml),
]
# Each occurs at most once in an entry, so counting them gives a quick lower bound on the number of entries.
_ONCE_AN_ENTRY: tuple[str, ...] = (
    "\nTY  - ",
    "\nTI ",
    "\nTI: ",
    "\nT1 ",
    "\n%T ",
    "\nTitle:",
    "\nTitle\n",
    "\nTitle-",
    '\n{"',
    "\n@",
)
_ONCE_AN_ENTRY += ("</PubmedArticle>", "</record>", "</Trial>")


def open_content(content: bytes) -> tuple[str, Iterator[Finding], list[str]]:
    """The format's name, what its reader finds, and warnings about the encoding."""
    if content.startswith(OLE_SIGN):
        return "xls", read_sheets(calamine_sheets(content)), []
    if content.startswith(ZIP_SIGNS):
        return _open_archive(content)
    text, warnings = decode(content)
    format, reader = _reader_of(text)
    if format not in ("csv", "tsv"):
        check_count(max(text.count(mark) + text.startswith(mark.lstrip()) for mark in _ONCE_AN_ENTRY))
    return format, chain(reader(text), _other_formats(text, format)), warnings


def _open_archive(content: bytes) -> tuple[str, Iterator[Finding], list[str]]:
    archive = Archive(content)
    if archive.kind == "xlsx":
        return "xlsx", read_sheets(xlsx_sheets(content)), []
    if archive.kind == "ods":
        archive.check_size()
        return "ods", read_sheets(calamine_sheets(content)), []
    if archive.kind == "asreview":
        data = asreview_project.data_set(archive)
        if not data.startswith(ZIP_SIGNS) or Archive(data).kind == "xlsx":
            _, findings, warnings = open_content(data)
            return "asreview", asreview_project.with_decisions(archive, findings), warnings
    raise unreadable("is an archive within an archive. Unpack it")


def _reader_of(text: str) -> tuple[str, Reader]:
    head = text[:_HEAD_CHARS]
    if not text or text.isspace():
        raise unreadable("is empty")
    if _JSON.match(head):
        return "jsonl", read_json
    if _XML.match(head):
        for format, sign, reader in _XML_SIGNS:
            if sign.search(head):
                return format, reader
        raise _unknown_markup(head)
    layout = Layout(text)
    signs = [(found.start(), format, reader) for format, sign, reader in _SIGNS if (found := sign.search(head))]
    if signs:
        start, format, reader = min(signs)
        if layout.strength < 2 or head.count("\n", 0, start) < layout.header_line:
            return format, reader
    return "tsv" if layout.delimiter == "\t" else "csv", partial(read_delimited, layout=layout)


def _unknown_markup(head: str) -> InvalidInputError:
    root = _ROOT.search(head)
    if root and _HTML.match(head, root.start()):
        return unreadable("is HTML: a web page, not an export. Export the references as RIS or CSV")
    kind = f" (<{root[1]}>)" if root else ""
    return unreadable(f"is XML{kind}, but not PubMed's, EndNote's or WHO ICTRP's. Export the references as RIS or CSV")


def _other_formats(text: str, format: str) -> Iterator[Notice]:
    """Where files of two formats were joined, the end of the text shows the second."""
    # A table's cells may quote anything, and its reader reports the rows that it cannot read.
    if format in ("csv", "tsv"):
        return
    for other, sign, _ in _SIGNS:
        # Ovid's tags have MEDLINE's layout.
        if other != format and (format, other) != ("ovid_tagged", "medline"):
            for found in sign.finditer(text, max(0, len(text) - _HEAD_CHARS)):
                if text[found.start() - 1] == "\n":
                    yield Notice(
                        text.count("\n", 0, found.start()) + 1,
                        f"It was read as {format}, but part of it looks like {other}, and records there may be lost. "
                        "Give files of different formats one by one",
                    )
                    break
