"""RIS, as databases and reference managers really write it."""

import re
from collections.abc import Iterator

from evisift.internal.references.entries import Field, Finding, Notice
from evisift.internal.references.readers.assembly import assemble
from evisift.internal.references.readers.lines import numbered_lines
from evisift.internal.references.readers.notes import is_ours
from evisift.internal.references.readers.numbering import Numbering
from evisift.internal.references.readers.prose import is_word_of_abstracts
from evisift.internal.references.readers.ris_vendors import as_standard, pmid_fields
from evisift.internal.references.vocabulary import NOTE_PREFIX, Vocabulary

_NAMES = {
    "pmid": "pmid",
    "record_id": "ID",
    "title": "TI T1 CT BT TT ST",
    "abstract": "AB N2",
    "keywords": "KW",
    "authors": "AU A1",
    "year": "PY Y1 YR DA",
    "journal": "T2 JF JO JA J2 J1 NL",
    "volume": "VL VO",
    "issue": "IS",
    "first_page": "SP",
    "last_page": "EP",
    "doi": "DO DI L3 DOI",
    "links": "UR L1 L2 L4 LK M3 M1 M2 AN C2 C7 SN",
    "remarks": "N1 RN",
}
VOCABULARY = Vocabulary(_NAMES)
_OWN_VOCABULARY = Vocabulary(_NAMES, verbatim=True)
# The specification's tags, and those that vendors add.
TAGS = frozenset(
    "A1 A2 A3 A4 A5 A6 AB AD AI AN AU AV BP BT C1 C2 C3 C4 C5 C6 C7 C8 CA CC CL CN CP CR CT CY DA DB DI DO DP DS ED "  # noqa: SIM905
    "EP ER ET FD H1 H2 ID IP IS J1 J2 JA JF JO K1 KW L1 L2 L3 L4 LA LB LK LL M1 M2 M3 N1 N2 NO NS NV OL OP PA PB PD "
    "PG PM PP PT PY RD RI RN RP RT SE SF SL SN SP SR ST SV T1 T2 T3 TA TI TT TY U1 U2 U3 U4 U5 UR VL VO WP WT WV Y1 "
    "Y2 Y3 YR".split()
)
_LINE = re.compile(r"(\s{0,8})([A-Za-z][A-Za-z0-9])(\s{0,4})[-–](?:\s+|$|(?<=  -))")
# RIS has no such tags, but exporters add them: "DOI  - ", "PMID- ".
_LONG_TAG = re.compile(r"([A-Z][A-Z0-9]{2,7})(\s{0,2})[-–](?:\s+|$)")
_PLAIN_STARTS = {f"{tag}  - ": tag for tag in TAGS - {"TY", "ER"}}
_REFERENCE_TYPE = re.compile(r"[A-Za-z][\w /-]{0,30}|")
# The spaces before a tag, and between it and its dash.
Layout = tuple[int, int]
_STANDARD_LAYOUT = (0, 2)
_ABSTRACT_TAGS = ("AB", "N2")
_ONE_VALUE_A_LINE = frozenset({"KW", "AU", "A1", "A2", "A3", "A4", "UR", "L1", "L2"})
_NUMBER = re.compile(r"(?:Record #|<|(?=\d+\.$))(?P<number>\d{1,9})(?: of (?P<total>\d{1,9})|\.? ?>?)")
_BETWEEN_RECORDS = re.compile(r"<?\d+\.? ?>?$|Record #\d+|(?:Provider|Content|Database|Link to the Ovid[^:]*):")


def read_ris(text: str) -> Iterator[Finding]:
    numbering, found = Numbering(), 0
    for start, fields, ended in _records(text, numbering):
        found += 1
        if not ended:
            yield Notice(start, "A record has no ER line. Check that the file is not cut short")
        tags = [tag for tag, _ in fields]
        if tags.count("TI") > 1 or tags.count("T1") > 1:
            yield Notice(start, "A record has a second title. Check that it is not two records run together")
        if any(tag == "N1" and NOTE_PREFIX in value and is_ours(value) for tag, value in fields):
            yield from assemble(start, _plain(_without_copies_of_pmid(fields)), _OWN_VOCABULARY)
        else:
            yield from assemble(start, _plain(as_standard(fields)), VOCABULARY)
    yield from numbering.check(found, all_numbered=False)


def _records(text: str, numbering: Numbering) -> Iterator[tuple[int, list[Field], bool]]:
    """Each record's first line, its fields, and whether ER ended it."""
    fields: list[tuple[str, list[str]]] = []
    layouts: set[Layout] = set()
    start, typed = 0, False
    for number, line in _lines(text):
        # Nearly every line is this plain, and needs none of the slow checks.
        if fields and (tag := _PLAIN_STARTS.get(line[:6], "")):
            fields.append((tag, [line[6:].lstrip()]))
            continue
        found = _LINE.match(line)
        tag, value = "", line.strip()
        if found and _is_tag(found, fields[-1][0] if fields else "", layouts):
            tag, value = found[2].upper(), line[found.end() :]
        elif fields and (field := _long_tagged(line, fields[-1][0])):
            fields.append(field)
            continue
        elif not fields and (divider := _NUMBER.fullmatch(value)):
            numbering.note(number, divider)
        if fields and (tag == "ER" or (tag == "TY" and typed)):
            yield start, _joined(fields if tag == "ER" else _without_next_heading(fields)), tag == "ER"
            fields, layouts, typed = [], set(), False
        if found and tag and tag != "ER":
            start = start if fields else number
            typed |= tag == "TY"
            layouts.add(_layout(found))
            fields.append((tag, [value]))
        elif fields and value:
            fields[-1][1].append(value)
    if fields:
        yield start, _joined(fields), False


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in numbered_lines(text):
        # Files joined without a line break between them.
        if line.startswith("ER  -") and (joint := line.find("TY  -", 0, 12)) > 0:
            yield number, "ER  -"
            line = line[joint:]
        yield number, line


def _layout(found: re.Match[str]) -> Layout:
    return len(found[1]), len(found[3])


def _is_tag(found: re.Match[str], previous: str, layouts: set[Layout]) -> bool:
    """Whether a line starts a field, or is text that looks like one, such as "CI - 95%" in an abstract."""
    tag, value, layout = found[2].upper(), found.string[found.end() :], _layout(found)
    if tag == "ER":
        return not value or bool(_BETWEEN_RECORDS.match(value))
    if tag == "TY" and not _REFERENCE_TYPE.fullmatch(value):
        return False
    is_usual = found[2] == tag and (layout == _STANDARD_LAYOUT or layout in layouts)
    if tag not in TAGS:
        return is_usual and not (previous in _ABSTRACT_TAGS and is_word_of_abstracts(tag, value))
    if is_usual or layout[1] == _STANDARD_LAYOUT[1]:
        return True
    if not previous:
        return tag == "TY"
    return found[2] == tag and layout[1] > 0 and previous not in _ABSTRACT_TAGS


def _long_tagged(line: str, previous: str) -> tuple[str, list[str]] | None:
    if not (found := _LONG_TAG.match(line)):
        return None
    tag, value = found[1], line[found.end() :]
    is_laid_out = len(found[2]) == _STANDARD_LAYOUT[1] or tag in ("DOI", "PMID", "PMCID", "ISSN", "ISBN", "URL")
    return (
        (tag, [value])
        if is_laid_out and not (previous in _ABSTRACT_TAGS and is_word_of_abstracts(tag, value))
        else None
    )


def _without_next_heading(fields: list[tuple[str, list[str]]]) -> list[tuple[str, list[str]]]:
    """Where ER is missing, the text between two records has been taken for the end of the first."""
    last = fields[-1][1]
    while len(last) > 1 and _BETWEEN_RECORDS.match(last[-1]):
        last.pop()
    return fields


def _joined(fields: list[tuple[str, list[str]]]) -> list[Field]:
    joined: list[Field] = []
    for tag, lines in fields:
        if len(lines) == 1:
            joined.append((tag, lines[0]))
        elif tag in _ONE_VALUE_A_LINE:
            joined += [(tag, line) for line in lines]
        else:
            joined.append((tag, " ".join(lines).strip()))
    return joined


def _plain(fields: list[Field]) -> list[Field]:
    """The writer assumes a journal article, so only another type needs keeping."""
    return [("AU" if tag == "A1" else tag, value) for tag, value in fields if tag != "TY" or value != "JOUR"]


def _without_copies_of_pmid(fields: list[Field]) -> list[Field]:
    """The writer repeats our note of the PubMed id in the tags that other programs read."""
    pmid = next((value for tag, value in fields if tag == "AN"), "")
    is_copy = pmid and any(tag == "N1" and f"{NOTE_PREFIX}pmid: {pmid}" in value for tag, value in fields)
    return [field for field in fields if field not in pmid_fields(pmid)] if is_copy else fields
