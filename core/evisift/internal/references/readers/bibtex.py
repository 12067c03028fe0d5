"""BibTeX and BibLaTeX. A brace left open harms only its own entry.

bibtexparser 2.1 would not do: it drops entries that have no key, a repeated key or field, or such a brace.
"""

import re
from collections.abc import Iterator

from evisift.internal.references.entries import Field, Finding, Notice, Skipped
from evisift.internal.references.readers import latex
from evisift.internal.references.readers.assembly import assemble
from evisift.internal.references.readers.lines import numbered_spans
from evisift.internal.references.readers.notes import may_hold_screening
from evisift.internal.references.vocabulary import Vocabulary, named_as_in_ris
from evisift.internal.runtime import limits

VOCABULARY = Vocabulary(
    {
        "record_id": "record_id",
        "title": "title booktitle",
        "abstract": "abstract abstractnote",
        "keywords": "keywords keyword author_keywords keywords-plus",
        "authors": "author",
        "year": "year date",
        "journal": "journal journaltitle container",
        "volume": "volume",
        "issue": "number issue",
        "pages": "pages",
        "doi": "doi",
        "pmid": "pmid pubmed_id pubmed-id",
        "label": "colrev_status",
        "reasons": "prescreen_exclusion",
        "links": "url howpublished",
        "remarks": "note annote",
    },
    extra_name=named_as_in_ris(
        "BibTeX",
        {"TY": "TY", "url": "UR", "issn": "SN", "isbn": "SN", "publisher": "PB", "language": "LA", "note": "N1"},
    ),
)
ENTRY_START = re.compile(r"(?:^|(?<=[})]))[ \t\ufeff]{0,40}@ ?([A-Za-z]{2,30})\s{0,4}[{(]", re.MULTILINE)
_RIS_TYPES = {"book": "BOOK", "incollection": "CHAP", "inproceedings": "CPAPER", "phdthesis": "THES"}
_KEY = re.compile(r"([^,={}]*),")
_NAME = re.compile(r"(?:[\s,]|%[^\n]*+)*+([^\s=,{}\"][^=,{}\"\n]{0,60}?)\s*+=\s*+")
_END = re.compile(r"(?:[\s,]|%[^\n]*+)*+[})]")
_BARE = re.compile(r"[^,#{})\"\n]*")
_JOIN = re.compile(r"\s*+#\s*")
_DELIMITER = re.compile(r'\\[^\n]|[{}"]')
_FIELD_LINE = re.compile(r"^[ \t]*+([\w-]{1,60})[ \t]*+=[ \t]*+(?=[{\"\d])", re.MULTILINE)
_AND = re.compile(r"[{}]|(?<=\s)(?:and|AND)(?=\s)")
_NOT_NAMES = ("others", "et al.", "et al")
_VERBATIM = frozenset({"url", "doi", "file", "eprint", "key", "record_id", "colrev_status"})


class _BrokenEntryError(Exception):
    pass


def read_bibtex(text: str) -> Iterator[Finding]:
    macros: dict[str, str] = {}
    for line, start, end in numbered_spans(text, ENTRY_START):
        kind, body = start[1].lower(), text[start.end() : end]
        if kind in ("comment", "preamble"):
            continue
        key = _KEY.match(body)
        try:
            fields = _fields(body, key.end() if key else 0, macros)
        except _BrokenEntryError:
            fields = _fields_by_line(body)
            if not any(name in ("title", "abstract") for name, _ in fields):
                yield Skipped(
                    line, f"It has a brace or a quote that is not closed, or a comma missing ({body[:80]!r})."
                )
                continue
            yield Notice(line, "An entry's braces or commas do not add up, so it was read line by line. Check it")
        if kind == "string":
            macros |= {name: value for name, value in fields if len(value) <= limits.TITLE_CHARS}
        else:
            about = [("TY", _RIS_TYPES.get(kind, "")), ("key", key[1] if key else "")]
            yield from assemble(line, list(_interpreted(about + fields)), VOCABULARY)


def _fields(body: str, at: int, macros: dict[str, str]) -> list[Field]:
    fields: list[Field] = []
    budget = len(body) + limits.ABSTRACT_CHARS
    while not (end := _END.match(body, at)):
        if not (name := _NAME.match(body, at)):
            raise _BrokenEntryError
        parts: list[str] = []
        gap: re.Match[str] | None = name
        while gap:
            part, at = _value(body, gap.end(), macros)
            parts.append(part)
            # Macros that repeat each other could otherwise fill the memory.
            if (budget := budget - len(part)) < 0:
                raise _BrokenEntryError
            gap = _JOIN.match(body, at)
        fields.append((name[1].lower(), "".join(parts)))
    # One closing brace too many ends the entry early, and the fields after it would be lost.
    if _FIELD_LINE.search(body, end.end()):
        raise _BrokenEntryError
    return fields


def _value(body: str, at: int, macros: dict[str, str]) -> tuple[str, int]:
    opener = body[at : at + 1]
    if opener not in ("{", '"'):
        word = bare[0] if (bare := _BARE.match(body, at)) else ""
        return macros.get(word.strip().lower(), word.strip()), at + len(word)
    depth = 0
    for found in _DELIMITER.finditer(body, at + 1):
        if depth == 0 and found[0] == ("}" if opener == "{" else '"'):
            return body[at + 1 : found.start()], found.end()
        depth += (found[0] == "{") - (found[0] == "}")
    raise _BrokenEntryError


def _fields_by_line(body: str) -> list[Field]:
    parts = _FIELD_LINE.split(body)[1:]
    return [(name.lower(), value.strip(' \t\n,{}"')) for name, value in zip(parts[::2], parts[1::2], strict=True)]


def _interpreted(fields: list[Field]) -> Iterator[Field]:
    has_title = any(name == "title" for name, _ in fields)
    for name, value in fields:
        role = VOCABULARY.role(name)
        if role == "authors":
            authors = (latex.plain(author) for author in _authors(value))
            yield from ((name, author) for author in authors if author.strip().lower() not in _NOT_NAMES)
        elif role == "keywords":
            text = latex.plain(value)
            yield from ((name, keyword.strip()) for keyword in text.split(";" if ";" in text else ","))
        elif role == "pages":
            yield name, re.sub(r" ?[-–—]+ ?", "-", latex.plain(value))
        elif name == "booktitle" and has_title:
            yield "container", latex.plain(value)
        else:
            is_verbatim = name in _VERBATIM or (role == "remarks" and may_hold_screening(value))
            yield name, latex.verbatim(value) if is_verbatim else latex.plain(value)


def _authors(value: str) -> Iterator[str]:
    """An "and" inside braces belongs to a name: {Food and Drug Administration}."""
    depth = start = 0
    for found in _AND.finditer(value):
        depth += (found[0] == "{") - (found[0] == "}")
        # Braces around a whole list of "Family, Given" names are an exporter's, and protect nothing.
        if len(found[0]) > 1 and (depth <= 0 or (depth == 1 and value[0] == "{" and value.count(",", 0, 500) > 1)):
            yield value[start : found.start()]
            start = found.end()
    yield value[start:]
