"""Ovid's two text exports: with tags ("TI  - …"), and with each field's name on a line above its value."""

import re
from collections.abc import Iterator
from dataclasses import replace

from evisift.internal.references.entries import Field
from evisift.internal.references.readers.dialects.dialect import Dialect
from evisift.internal.references.readers.dialects.ovid_source import parts_of_source
from evisift.internal.references.vocabulary import Vocabulary, named_as_in_ris

_VOCABULARY = Vocabulary(
    {
        "title": "TI OT",
        "abstract": "AB",
        "keywords": "MH SH DE KW KF ID",
        "authors": "AU FA CA",
        "year": "YR DP year",
        "journal": "JN JT journal",
        "volume": "VO VI volume",
        "issue": "IP issue",
        "pages": "PG pages",
        "doi": "DO DI",
        "pmid": "PM pmid",
        "links": "UR XL",
    },
    extra_name=named_as_in_ris("Ovid", {"AN": "AN", "DB": "DB", "IN": "AD", "IS": "SN", "LG": "LA", "PT": "M3"}),
)
_TAGS_OF_LABELS = {
    "Abstract": "AB",
    "Accession Number": "AN",
    "Author": "AU",
    "Authors": "AU",
    "Authors Full Name": "FA",
    "Corporate Author": "CA",
    "DOI": "DO",
    "Database": "DB",
    "Date of Publication": "DP",
    "Digital Object Identifier": "DO",
    "Institution": "IN",
    "Issue/Part": "IP",
    "Journal Name": "JN",
    "Key Concepts": "ID",
    "Keyword": "KW",
    "Keyword Heading": "KF",
    "Keywords": "KW",
    "Language": "LG",
    "MeSH Subject Headings": "MH",
    "Original Title": "OT",
    "PMID": "PM",
    "Publication Type": "PT",
    "Publication Year": "YR",
    "Record Owner": "RO",
    "Source": "SO",
    "Subject Headings": "SH",
    "Title": "TI",
    "URL": "UR",
    "Unique Identifier": "UI",
    "Volume": "VO",
    "Year of Publication": "YR",
}
# BIOSIS gives each author's role in brackets, and Journals@Ovid the numbers of their institutions.
_AFTER_NAME = re.compile(r"\s\[[^\[\]]{0,300}\]|(?<=[^\W\d]|\.)\s[\d*+][\d,*+]{0,20}$")
_BETWEEN_NAMES = re.compile(r";|(?<=\.)\s\s")
_FROM_NLM = re.compile(r"MEDLINE|\bNLM\b")


def _names(value: str) -> list[str]:
    names = [name.strip() for name in _BETWEEN_NAMES.split(_AFTER_NAME.sub("", value))]
    # A full stop ends the list, unless it is an initial's.
    if not names[0].endswith(".") or names[-1][-4:-1].islower():
        names[-1] = names[-1].removesuffix(".")
    return names


def _interpreted(fields: list[Field]) -> Iterator[Field]:
    for tag, value in fields:
        if tag in ("AU", "FA"):
            yield from ((tag, name) for name in _names(value))
        else:
            # Embase puts a link after a PubMed id.
            yield tag, value.partition(" [")[0] if tag == "PM" else value
    by_tag = dict(fields)
    taken = {_VOCABULARY.role(tag) for tag, value in fields if value}
    yield from (part for part in parts_of_source(by_tag.get("SO", "")) if part[0] not in taken)
    # In other databases UI is a number of their own.
    if _FROM_NLM.search(by_tag.get("DB") or by_tag.get("RO", "")) and "Embase" not in by_tag.get("DB", ""):
        yield "pmid", by_tag.get("UI", "")


_NUMBER = r"^ ?<\d+\.?\s?>\s*?\n"
# The search may stand above the records, and its "[mp=title, abstract, …]" must not pass for a table's header.
_SEARCH = r"(?:\A\s*+(?:Database(?:\(s\))?|Search Strategy):(?s:.*?))?"
OVID_TAGGED = Dialect(
    sign=re.compile(rf"{_SEARCH}(?:{_NUMBER} ?(?!TY)[A-Z]{{2}}\s\s?[-–]\s|^ ?VN\s\s?[-–]\sOvid)", re.M),
    tag=re.compile(r" ?(?=.{4}[-–](?:\s|$))([A-Z][A-Z0-9]{1,3})\s*[-–]"),
    unknown_tag=re.compile(r"([A-Z][A-Z0-9]{1,5}(?=\s{1,3}[-–])|Link to [\w ]{1,60}(?=:))\s*[-–:](?:\s|$)"),
    vocabulary=_VOCABULARY,
    once=frozenset({"VN", "UI", "TI"}),
    one_value_a_line=frozenset({"MH", "SH", "DE"}),
    divider=re.compile(r" ?<(?P<number>\d{1,9})\.?\s?>|(?:Database(?:\(s\))?|Search Strategy):.*"),
    interpret=_interpreted,
)
OVID_LABELLED = replace(
    OVID_TAGGED,
    sign=re.compile(rf"{_SEARCH}{_NUMBER}[A-Z][\w ()/-]{{1,40}}\n+[ \t\xa0]+\S", re.M),
    tag=re.compile(rf"({'|'.join(_TAGS_OF_LABELS)}):?$"),
    unknown_tag=re.compile(r"(Link to [\w ]{1,60}):|([A-Z][\w ()/&,'-]{1,60}):?$"),
    renamed=_TAGS_OF_LABELS,
    once=frozenset({"UI", "TI"}),
)
