"""Writes RIS that other programs read, and that evisift reads back whole."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from evisift.internal.references.cells import INSTITUTION
from evisift.internal.references.entries import Entry, Field
from evisift.internal.references.readers import votes
from evisift.internal.references.readers.draft import packed_fields
from evisift.internal.references.readers.notes import ASREVIEW_NOTES, ASREVIEW_UNSEEN, may_hold_screening
from evisift.internal.references.readers.ris import TAGS, VOCABULARY
from evisift.internal.references.readers.ris_vendors import pmid_fields
from evisift.internal.references.readers.values import is_placeholder
from evisift.internal.references.vocabulary import NOTE_PREFIX

_LINE_BREAK = re.compile("[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_PAGE_RANGE = re.compile(r"(\w+)-(\w+)")
_WITH_INITIALS = re.compile(
    r"(?P<family>(?:[^\s,\d]{2,} ){0,3}?[^\s,\d]{2,}) (?P<initials>[^\W\d_a-z]\.?(?:[ -]?[^\W\d_a-z]\.?){0,3})"
    r"(?: (?P<suffix>Jr\.?|Sr\.?|2nd|3rd|4th))?"
)
_REFERENCE_TYPE = re.compile(r"(?!JOUR$)[A-Z]{3,8}")


def write_ris(rows: Iterable[Entry], out: BinaryIO) -> None:
    for row in rows:
        lines = [f"{tag}  - {line}\r\n" for tag, value in _fields(row) if (line := _one_line(value))]
        out.write(f"{''.join(lines)}ER  - \r\n\r\n".encode())


def _one_line(value: str) -> str:
    """RIS has no way to write a line break, and the text after one could pass for a tag."""
    return " ".join(filter(None, map(str.strip, value.splitlines())))


def _family_name_first(author: str) -> str:
    """ "Smith JA" becomes "Smith, J. A.", since Zotero takes a name without a comma for an institution."""
    found = _WITH_INITIALS.fullmatch(author)
    if not found or not found["initials"].isupper() or INSTITUTION.search(author):
        return author
    initials = re.sub(r"\w", r"\g<0>. ", re.sub(r"[. ]", "", found["initials"])).replace(" -", "-").rstrip()
    return ", ".join(filter(None, (found["family"], initials, found["suffix"])))


def _fields(row: Entry) -> Iterator[Field]:
    record = row.record
    extras = list(record.extra_fields)
    kind = next((field for field in extras if field[0] == "TY" and _REFERENCE_TYPE.fullmatch(field[1])), None)
    if kind:
        extras.remove(kind)
    pages = _PAGE_RANGE.fullmatch(record.pages)
    first_page, last_page = pages.groups() if pages and pages[1] != pages[2] else (record.pages, "")
    authors = [*map(_family_name_first, record.authors)]
    main = [
        kind or ("TY", "JOUR"),
        ("ID", record.record_id),
        ("TI", record.title),
        *(("AU", author) for author in authors),
        ("PY", record.year),
        ("T2", record.journal),
        ("VL", record.volume),
        ("IS", record.issue),
        ("SP", first_page),
        ("EP", last_page),
        ("DO", record.doi),
        ("AB", record.abstract),
        *(("KW", keyword) for keyword in record.keywords),
    ]
    yield from main
    written = {tag for tag, _ in main} | {"A1", "ER"}
    filled = {VOCABULARY.role(tag) for tag, value in main if value.strip()} | {"", "remarks", "links"}
    of_pmid = pmid_fields(record.pmid) if record.pmid.isdecimal() else []
    tagged, untagged = list[Field](), list[Field]()
    for name, value in extras:
        has_tag = name in TAGS and name not in written and VOCABULARY.role(name) in filled and _reads_back(value)
        gives_way = of_pmid and (name in ("AN", "M2") or (name, value) in of_pmid)
        (tagged if has_tag and not gives_way else untagged).append((name, value))
    noted = {
        # It also marks the record as ours, so that it is read back as it stands.
        "record_id": json.dumps(record.record_id),
        "authors": "" if [*map(_one_line, authors)] == [*record.authors] else json.dumps(record.authors),
        "pmid": record.pmid,
        "rank": row.rank,
        "score": None if row.score is None else float(row.score),
        "label": row.decision,
        "notes": row.note.strip(),
        "duplicate_of": row.duplicate_of,
        "votes": votes.summary(row.votes),
        "vote_details": _json_line(votes.details(row.votes)),
        "extra_fields": _json_line(packed_fields(untagged)),
    }
    notes = [f"{NOTE_PREFIX}{name}: {value}" for name, value in noted.items() if value not in (None, "")]
    # ASReview takes the first of its labels that any note mentions, so today's must come before an old one.
    unseen = ASREVIEW_UNSEEN if any("ASReview_" in note for note in notes) else ""
    yield "N1", ASREVIEW_NOTES.get(row.decision or "", unseen)
    yield from tagged
    yield from (field for field in of_pmid if field[0] not in dict(tagged))
    yield from (("N1", note) for note in notes)


def _json_line(text: str) -> str:
    return _LINE_BREAK.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _reads_back(value: str) -> bool:
    return not (may_hold_screening(value) or is_placeholder(value))
