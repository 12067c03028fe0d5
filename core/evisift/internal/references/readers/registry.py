"""Tells a file's format by its content, and starts its reader. A new format is one file, and a line here."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from evisift.internal.references.entries import Finding
from evisift.internal.references.readers import tagged
from evisift.internal.references.readers.bibtex import ENTRY_START, read_bibtex
from evisift.internal.references.readers.decoding import decode, unreadable
from evisift.internal.references.readers.delimited import Layout, read_delimited
from evisift.internal.references.readers.endnote_xml import read_endnote_xml
from evisift.internal.references.readers.json_lines import read_json_lines
from evisift.internal.references.readers.pubmed_xml import read_pubmed_xml
from evisift.internal.references.readers.ris import read_ris
from evisift.internal.references.readers.xlsx import read_xlsx

Reader = Callable[[str], Iterator[Finding]]
_HEAD_CHARS = 2**18
_XML = re.compile(r"\s*<(?:[?!]|[A-Za-z][\w:.-]*[\s>/])")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["}]')

# A line that only this format has. The format whose line comes first is the file's, since the others' can be quoted.
_SIGNS: list[tuple[str, re.Pattern[str], Reader]] = [
    ("ris", re.compile(r"^[ \t]{0,8}(?i:TY[ \t\xa0]{0,4}[-–]|ER  -[ \t]*$)", re.M), read_ris),
    ("medline", re.compile(r"^(?:PMID|UI  )[-–]\s", re.M), partial(tagged.read_tagged, dialect=tagged.MEDLINE)),
    ("endnote_tagged", re.compile(r"^%[0TA][ \xa0]\S", re.M), partial(tagged.read_tagged, dialect=tagged.ENDNOTE)),
    ("wos_tagged", re.compile(r"^(?:VR 1\.0|PT [A-Z]) *$", re.M), partial(tagged.read_tagged, dialect=tagged.WOS)),
    ("bibtex", ENTRY_START, read_bibtex),
    ("jsonl", re.compile(r'^\{ ?"[^"\n]{1,100}" ?:', re.M), read_json_lines),
]
_XML_SIGNS: list[tuple[str, re.Pattern[str], Reader]] = [
    ("pubmed_xml", re.compile("<Pubmed"), read_pubmed_xml),
    ("endnote_xml", re.compile(r"(?s)\A(?=.*?<records)(?=.*?<(?:xml|titles))"), read_endnote_xml),
]


def open_content(content: bytes) -> tuple[str, Iterator[Finding], list[str]]:
    """The format's name, what its reader finds, and warnings about the encoding."""
    if content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return "xlsx", read_xlsx(content), []
    text, warnings = decode(content)
    format, reader = _reader_of(text)
    return format, reader(text), warnings


def _reader_of(text: str) -> tuple[str, Reader]:
    head = text[:_HEAD_CHARS]
    if not text or text.isspace():
        raise unreadable("is empty")
    if _JSON.match(head):
        return "jsonl", read_json_lines
    if _XML.match(head):
        for format, sign, reader in _XML_SIGNS:
            if sign.search(head):
                return format, reader
    layout = Layout(text)
    signs = [(found.start(), format, reader) for format, sign, reader in _SIGNS if (found := sign.search(head))]
    if signs:
        start, format, reader = min(signs)
        if layout.strength < 2 or head.count("\n", 0, start) < layout.header_line:
            return format, reader
    if _XML.match(head) and not layout.strength:
        raise unreadable("is HTML, or XML that is neither PubMed's nor EndNote's. Export the references as RIS or CSV")
    return "tsv" if layout.delimiter == "\t" else "csv", partial(read_delimited, layout=layout)
