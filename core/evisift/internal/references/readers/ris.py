"""RIS, as databases and reference managers really write it."""

import re
from collections.abc import Iterator

from evisift.internal.references.entries import Field, Finding, Notice
from evisift.internal.references.readers import values
from evisift.internal.references.readers.assembly import assemble
from evisift.internal.references.readers.lines import numbered_lines
from evisift.internal.references.vocabulary import Vocabulary

# What RIS has no tag for travels in notes, as "N1  - evisift rank: 3".
NOTE_PREFIX = "evisift "
NOTED = ("pmid", "rank", "score", "label", "notes", "duplicate_of", "extra_fields")
VOCABULARY = Vocabulary(
    {
        "record_id": "ID",
        "title": "TI T1 CT BT TT ST",
        "abstract": "AB N2",
        "keywords": "KW",
        "authors": "AU A1",
        "year": "PY Y1 YR DA",
        "journal": "T2 JF JO JA J2 J1",
        "volume": "VL VO",
        "issue": "IS",
        "first_page": "SP",
        "last_page": "EP",
        "doi": "DO DI L3",
        "remarks": "N1 RN",
    }
    | {name: name for name in NOTED}
)
# The specification's tags, and those that vendors add.
TAGS = frozenset(
    "A1 A2 A3 A4 A5 A6 AB AD AI AN AU AV BP BT C1 C2 C3 C4 C5 C6 C7 C8 CA CC CL CN CP CR CT CY DA DB DI DO DP DS ED "  # noqa: SIM905
    "EP ER ET FD H1 H2 ID IP IS J1 J2 JA JF JO K1 KW L1 L2 L3 L4 LA LB LK LL M1 M2 M3 N1 N2 NO NS NV OL OP PA PB PD "
    "PG PM PP PT PY RD RI RN RP RT SE SF SL SN SP SR ST SV T1 T2 T3 TA TI TT TY U1 U2 U3 U4 U5 UR VL VO WP WT WV Y1 "
    "Y2 Y3 YR".split()
)
_LINE = re.compile(r"(\s{0,8})([A-Za-z][A-Za-z0-9])(\s{0,4})[-–](?:\s+|$|(?<=  -))")
_PLAIN_STARTS = {f"{tag}  - ": tag for tag in TAGS - {"TY", "ER"}}
_NOTED = re.compile(rf"{NOTE_PREFIX}({'|'.join(NOTED)}): (.*)")
_REFERENCE_TYPE = re.compile(r"[A-Za-z][\w /-]{0,30}|")
# The spaces before a tag, and between it and its dash.
Layout = tuple[int, int]
_STANDARD_LAYOUT = (0, 2)
_ABSTRACT_TAGS = ("AB", "N2")
_ONE_VALUE_A_LINE = frozenset({"KW", "AU", "A1", "A2", "A3", "A4", "UR", "L1", "L2"})
_BETWEEN_RECORDS = re.compile(r"<?\d+\.? ?>?$|Record #\d+|(?:Provider|Content|Database|Link to the Ovid[^:]*):")


def read_ris(text: str) -> Iterator[Finding]:
    for start, fields, ended in _records(text):
        if not ended:
            yield Notice(start, "A record has no ER line. Check that the file is not cut short")
        if sum(tag == "TI" for tag, _ in fields) > 1:
            yield Notice(start, "A record has a second title. Check that it is not two records run together")
        yield from assemble(start, _interpreted(fields), VOCABULARY)


def _records(text: str) -> Iterator[tuple[int, list[Field], bool]]:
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
        return is_usual and (previous not in _ABSTRACT_TAGS or " " not in value)
    if is_usual or layout[1] == _STANDARD_LAYOUT[1]:
        return True
    if not previous:
        return tag == "TY"
    return found[2] == tag and layout[1] > 0 and previous not in _ABSTRACT_TAGS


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


def _interpreted(fields: list[Field]) -> list[Field]:
    interpreted = []
    for tag, value in fields:
        if tag == "N1" and (noted := _NOTED.match(value)):
            tag, value = noted.groups()
        elif tag == "A1":
            tag = "AU"
        # The writer assumes a journal article, so only another type needs keeping.
        if tag != "TY" or value != "JOUR":
            interpreted.append((tag, value))
    by_tag = dict(interpreted)
    if "pmid" not in by_tag:
        interpreted.append(("pmid", values.pmid(_vendors_pmid(by_tag))))
    return interpreted


def _vendors_pmid(fields: dict[str, str]) -> str:
    """RIS has no tag for a PubMed id. Any number could pass for one, so the source must be known."""
    database = fields.get("DB", "").lower()
    if fields.get("C3", "").startswith("PUBMED "):
        return fields["C3"].partition(",")[0]
    if database == "scopus":
        return fields.get("C2", "")
    if database in ("embase", "medline") and "C5" in fields:
        return fields["C5"]
    if database.startswith("ovid medline"):
        return fields.get("ID", "")
    return values.pmid_of_source(fields.get("AN", ""), database, fields.get("DP", ""))
