"""EndNote's XML, which Zotero and Mendeley write too. Fields take the names of their RIS tags."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from evisift.internal.references.entries import Field, Finding
from evisift.internal.references.readers import ris
from evisift.internal.references.readers.values import pmid_of_source
from evisift.internal.references.readers.xml_records import fields_at, read_xml, text_of

_PATHS = {
    "titles/title": "TI",
    "titles/secondary-title": "T2",
    "titles/tertiary-title": "T3",
    "titles/alt-title": "J2",
    "titles/short-title": "ST",
    "titles/translated-title": "TT",
    "periodical/full-title": "JF",
    "contributors/authors/author": "AU",
    "contributors/secondary-authors/author": "A2",
    "keywords/keyword": "KW",
    "dates/year": "PY",
    "dates/pub-dates/date": "DA",
    "urls/*/url": "UR",
    "abstract": "AB",
    "volume": "VL",
    "number": "IS",
    "issue": "IS",
    "pages": "SP",
    "electronic-resource-num": "DO",
    "accession-num": "AN",
    "auth-address": "AD",
    "isbn": "SN",
    "language": "LA",
    "publisher": "PB",
    "pub-location": "CY",
    "work-type": "M3",
    "label": "LB",
    "notes": "N1",
    "research-notes": "RN",
    "remote-database-name": "DB",
    "remote-database-provider": "DP",
} | {f"custom{number}": f"C{number}" for number in range(1, 9)}
# The last three describe the library, not the paper.
_HANDLED = {path.partition("/")[0] for path in _PATHS} | {"ref-type", "database", "source-app", "foreign-keys"}
_RIS_TYPES = {"Book": "BOOK", "Book Section": "CHAP", "Conference Paper": "CPAPER", "Report": "RPRT", "Thesis": "THES"}


def read_endnote_xml(text: str) -> Iterator[Finding]:
    return read_xml(text, "record", _fields, ris.VOCABULARY)


def _fields(record: Element) -> Iterator[Field]:
    fields = list(fields_at(record, _PATHS))
    yield from fields
    by_tag = dict(fields)
    yield "pmid", pmid_of_source(by_tag.get("AN", ""), by_tag.get("DB", ""), by_tag.get("DP", ""))
    yield from (("TY", _RIS_TYPES.get(kind.get("name", ""), "")) for kind in record.iterfind("ref-type"))
    yield from ((f"EndNote {child.tag}", text_of(child)) for child in record if child.tag not in _HANDLED)
