"""Cuts an XML export into its records and parses each alone.

A broken record then loses no other. Since no parser sees the DOCTYPE, no entity is expanded or fetched.
"""

import html
import re
from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from evisift.internal.references.entries import Field, Finding, Notice, Skipped
from evisift.internal.references.readers.assembly import assemble
from evisift.internal.references.readers.decoding import unreadable
from evisift.internal.references.readers.lines import numbered_spans
from evisift.internal.references.vocabulary import Vocabulary

# Faults that real exports have: control characters, HTML's entities, and a bare & or <.
_FAULT = re.compile(
    r"(<!\[CDATA\[(?:(?!<!\[CDATA\[).)*?\]\]>)|[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&(?:#?\w{1,30};)?|<(?=[\s\d=.])",
    re.DOTALL,
)
# MathML repeats a formula in these, as TeX.
_ANNOTATIONS = ("annotation", "annotation-xml")
_UNOPENED = "A record has no opening tag, and was not read. Check that the file is not damaged"
_ELEMENT = re.compile(r"<([A-Za-z][\w:.-]*)[^<>]*(?<!/)>")


def read_xml(
    text: str, tags: str, fields_of: Callable[[Element], Iterator[Field]], vocabulary: Vocabulary
) -> Iterator[Finding]:
    """`tags` is a pattern for the names of the elements that are records."""
    opening, closing = re.compile(rf"<({tags})(?:\s[^<>]*)?>"), re.compile(rf"</(?:{tags})\s*>")
    first = opening.search(text)
    prologue = text[: first.start() if first else None]
    if "<!ENTITY" in prologue:
        raise unreadable("declares XML entities, which are never expanded. Export it again from its database")
    if closing.search(prologue):
        yield Notice(1, _UNOPENED)
    line, end = 1, None
    for line, start, limit in numbered_spans(text, opening):
        if not (end := closing.search(text, start.end(), limit)):
            yield Skipped(line, f"Its <{start[1]}> is never closed. Check that the file is not cut short.")
            continue
        try:
            record = _parsed(text[start.start() : end.end()])
        except expat.ExpatError as error:
            yield Skipped(line, f"It is not XML at line {line + error.lineno - 1}: {expat.ErrorString(error.code)}.")
        else:
            yield from assemble(line, list(fields_of(record)), vocabulary)
        if stray := closing.search(text, end.end(), limit):
            yield Notice(line + text.count("\n", start.start(), stray.start()), _UNOPENED)
    if end and (root := _ELEMENT.search(prologue)) and text.find(f"</{root[1]}", end.end()) < 0:
        yield Notice(line, f"Its <{root[1][:40]}> is never closed. Check that the file is not cut short")


def text_of(element: Element | None) -> str:
    """All the text inside an element, without its markup."""
    return "" if element is None else " ".join("".join(element.itertext()).split())


def fields_at(record: Element, paths: dict[str, str]) -> Iterator[Field]:
    """A field for each element at each path, under the name that the path maps to."""
    return ((name, text_of(element)) for path, name in paths.items() for element in record.iterfind(path))


def _parsed(source: str) -> Element:
    try:
        record = _tree(source)
    except expat.ExpatError:
        record = _tree(_FAULT.sub(_mended, source))
    if "math" in source:
        _flatten_formulas(record)
    return record


def _tree(source: str) -> Element:
    # Without namespaces, which are declared outside the record.
    parser, builder = expat.ParserCreate(), TreeBuilder()
    parser.buffer_text = True
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    parser.Parse(source, True)
    return builder.close()


def _mended(fault: re.Match[str]) -> str:
    return fault[1] or html.escape(html.unescape(fault[0]) if fault[0].isprintable() else " ").replace("\f", " ")


def _flatten_formulas(record: Element) -> None:
    """The space that lays out MathML is not part of the text."""
    pending = [(record, False)]
    while pending:
        element, inside = pending.pop()
        name = element.tag.rpartition(":")[2]
        if inside and name in _ANNOTATIONS:
            element.clear()
        if inside:
            element.tail = (element.tail or "").strip()
        if inside := inside or name == "math":
            element.text = (element.text or "").strip()
        pending += [(child, inside) for child in element]
