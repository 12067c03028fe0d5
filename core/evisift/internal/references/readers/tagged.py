"""Formats with one tag a line, other than RIS: PubMed's MEDLINE, EndNote's and Web of Science's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from evisift.internal.references.entries import Field, Finding, Notice
from evisift.internal.references.readers.assembly import assemble
from evisift.internal.references.readers.lines import numbered_lines
from evisift.internal.references.readers.tables import split_lists
from evisift.internal.references.readers.values import pmid_of_source
from evisift.internal.references.vocabulary import WEB_OF_SCIENCE, Vocabulary, named_as_in_ris


@dataclass(frozen=True)
class Dialect:
    # Matches the start of a line that starts a field. Its group is the tag.
    tag: re.Pattern[str]
    vocabulary: Vocabulary
    # Tags that a record has once, so that a second one starts the next record.
    once: frozenset[str]
    # Tags whose untagged lines are further values, where others' are the same value wrapped.
    one_value_a_line: frozenset[str] = frozenset()
    end: str = ""
    # Tags of the file, not of a record.
    framing: frozenset[str] = frozenset()


MEDLINE = Dialect(
    re.compile(r"(?=.{4}[-–](?:\s|$))([A-Z][A-Z0-9]{1,3})\s*[-–]"),
    Vocabulary(
        {
            "title": "TI BTI TT",
            "abstract": "AB OAB",
            "keywords": "MH OT",
            "authors": "FAU AU CN",
            "year": "DP YR",
            "journal": "JT TA",
            "volume": "VI",
            "issue": "IP",
            "pages": "PG",
            "doi": "AID LID DO",
            "pmid": "PMID",
        },
        extra_name=named_as_in_ris("MEDLINE", {"AD": "AD", "IS": "SN", "LA": "LA", "PL": "CY", "PT": "M3", "TA": "J2"}),
    ),
    once=frozenset({"PMID", "UI", "TI", "DP"}),
)
ENDNOTE = Dialect(
    re.compile(r"%([A-Z0-9!#$&()*+<=>?@\[\]^~/])(?:\s|$)"),
    Vocabulary(
        {
            "title": "T Q !",
            "abstract": "X",
            "keywords": "K",
            "authors": "A",
            "year": "D 8",
            "journal": "J B",
            "volume": "V",
            "issue": "N",
            "pages": "P",
            "doi": "R",
            "pmid": "pmid",
            "remarks": "Z <",
        },
        extra_name=named_as_in_ris(
            "EndNote", {"+": "AD", "@": "SN", "G": "LA", "C": "CY", "I": "PB", "U": "UR", "Z": "N1", "M": "AN"}
        ),
    ),
    once=frozenset("0TD"),
    one_value_a_line=frozenset("AKU"),
)
WOS = Dialect(
    # An unindented "US adults were…" is text: no such tag exists.
    re.compile(
        r"(A[BEFRU]|B[ADEFNPS]|C[13AELPRTY]|D[2AEILT]|E[ACDFIMPRY]|F[NPTUX]|G[AP]|H[COP]|I[DS]|J[9I]|LA|M[AEHI]|NR|O[AI]"
        r"|P[ADGIMNTUY]|R[IP]|S[1CEINOPU]|T[CI]|U[12T]|V[LR]|W[CE]|X[1-5]|Y[1-5]|Z[1-9ABRS])(?:\s|$)"
    ),
    WEB_OF_SCIENCE,
    once=frozenset({"TI", "UT"}),
    one_value_a_line=frozenset({"AU", "AF", "BA", "BF", "BE", "CA", "C1", "CR"}),
    end="ER",
    framing=frozenset({"FN", "VR", "EF"}),
)
_COUNTER = re.compile(r"<\d+\.? ?>$|\d+[.:]$")


def read_tagged(text: str, dialect: Dialect) -> Iterator[Finding]:
    for start, fields, ended in _records(text, dialect):
        if dialect.end and not ended:
            yield Notice(start, f"A record has no {dialect.end} line. Check that the file is not cut short")
        if dialect is ENDNOTE:
            by_tag = dict(fields)
            fields.append(("pmid", pmid_of_source(by_tag.get("M", ""), by_tag.get("~", ""), by_tag.get("W", ""))))
        yield from assemble(start, split_lists(fields, dialect.vocabulary, ("keywords",)), dialect.vocabulary)


def _records(text: str, dialect: Dialect) -> Iterator[tuple[int, list[Field], bool]]:
    """Blank lines part records, but turn up inside them too. A block goes on with a record unless it repeats a tag."""
    start, record, seen = 0, list[Field](), set[str]()
    for line, block, ended in _blocks(text, dialect):
        once = dialect.once.intersection(tag for tag, _ in block)
        if once & seen:
            yield start, record, False
            record, seen = [], set()
        if not record:
            start = line
        record += block
        seen |= once
        if ended and record:
            yield start, record, True
            record, seen = [], set()
    if record:
        yield start, record, False


def _blocks(text: str, dialect: Dialect) -> Iterator[tuple[int, list[Field], bool]]:
    fields: list[tuple[str, list[str]]] = []
    start, seen, after_blank = 0, set[str](), False
    for number, line in numbered_lines(text):
        found = dialect.tag.match(line)
        tag, value = (found[1], line[found.end() :].strip()) if found else ("", line.strip())
        if tag and tag == dialect.end and value:
            tag, value = "", line
        if tag and (tag == dialect.end or tag in seen or after_blank):
            yield start, [(name, " ".join(parts).strip()) for name, parts in fields], tag == dialect.end
            fields, seen = [], set()
        if tag and tag != dialect.end and tag not in dialect.framing:
            start = start if fields else number
            fields.append((tag, [value]))
            seen |= dialect.once & {tag}
        elif fields and not tag and value and not (after_blank and _COUNTER.match(value)):
            if fields[-1][0] in dialect.one_value_a_line:
                fields.append((fields[-1][0], [value]))
            else:
                fields[-1][1].append(value)
        after_blank = not line or (after_blank and bool(_COUNTER.match(value)))
    yield start, [(name, " ".join(parts).strip()) for name, parts in fields], False
