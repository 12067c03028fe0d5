"""The one reader of formats with "a tag, then a value", other than RIS. dialects/ describes each."""

import re
from collections.abc import Iterator

from evisift.internal.references.entries import Field, Finding, Notice
from evisift.internal.references.readers.assembly import assemble
from evisift.internal.references.readers.dialects.dialect import Dialect
from evisift.internal.references.readers.lines import numbered_lines
from evisift.internal.references.readers.numbering import Numbering
from evisift.internal.references.readers.prose import is_running_text
from evisift.internal.references.readers.tables import split_lists

# The first line, the fields, and whether an end tag or a divider followed.
Block = tuple[int, list[Field], bool]
# A tag, and the lines of its value.
OpenField = tuple[str, list[str]]
_COUNTER = re.compile(r"<\d+\.? ?>$|\d+[.:]$")


def read_tagged(text: str, dialect: Dialect) -> Iterator[Finding]:
    vocabulary, numbering, found = dialect.vocabulary, Numbering(), 0
    for start, fields, ended in _records(_blocks(text, dialect, numbering), dialect):
        # A cover page and a table of contents have a headline too.
        if dialect.headline and not any(vocabulary.role(tag) for tag, _ in fields if tag != dialect.headline):
            continue
        found += 1
        if dialect.end and not ended:
            yield Notice(start, f"A record has no {dialect.end} line. Check that the file is not cut short")
        if len({field for field in fields if vocabulary.meaning(field[0]) == ("title", 0)}) > 1:
            yield Notice(start, "A record has a second title. Check that it is not two records run together")
        yield from assemble(start, split_lists(dialect.interpret(fields), vocabulary, ("keywords",)), vocabulary)
    yield from numbering.check(found, all_numbered=True)


def _records(blocks: Iterator[Block], dialect: Dialect) -> Iterator[Block]:
    """Blank lines also occur inside records, so a block continues the record unless it repeats a once-only tag."""
    start, record, seen = 0, list[Field](), set[str]()
    for line, block, ended in blocks:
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


def _blocks(text: str, dialect: Dialect, numbering: Numbering) -> Iterator[Block]:
    fields: list[OpenField] = []
    start, seen, after_blank = 0, set[str](), False
    for number, line in numbered_lines(text):
        if divider := dialect.divider.fullmatch(line):
            numbering.note(number, divider)
            yield start, _joined(fields), True
            fields, seen = [], set()
            continue
        tag, value = _tag_and_value(line, dialect, fields)
        if tag in dialect.framing:
            continue
        if tag and (tag == dialect.end or tag in seen or after_blank):
            yield start, _joined(fields), tag == dialect.end
            fields, seen = [], set()
        if tag and tag != dialect.end:
            start = start if fields else number
            fields.append((tag, [value]))
            seen |= dialect.once & {tag}
        elif fields and not tag and value and not (after_blank and _COUNTER.match(value)):
            if fields[-1][0] in dialect.one_value_a_line:
                fields.append((fields[-1][0], [value]))
            else:
                fields[-1][1].append(value)
        after_blank = not line or (after_blank and not tag and bool(_COUNTER.match(value)))
    yield start, _joined(fields), False


def _tag_and_value(line: str, dialect: Dialect, above: list[OpenField]) -> Field:
    """The tag is empty where the line goes on with the field above."""
    known = dialect.tag.match(line)
    if dialect.headline and line and not (known or above):
        return dialect.headline, line.strip()
    if not (found := known or dialect.unknown_tag.match(line)):
        return "", line.strip()
    tag, value = found[found.lastindex or 0], line[found.end() :].strip()
    in_abstract = not known and above and dialect.vocabulary.role(above[-1][0]) == "abstract"
    if (tag == dialect.end and value) or (in_abstract and is_running_text(tag, value)):
        return "", line.strip()
    return dialect.renamed.get(tag, tag), value


def _joined(fields: list[OpenField]) -> list[Field]:
    return [(tag, " ".join(lines).strip()) for tag, lines in fields]
