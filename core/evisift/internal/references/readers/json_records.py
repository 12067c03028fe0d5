"""JSON: lines, an array or an API's whole answer. A record has the keys of a known source, or a table's headings."""

import json
import math
import re
from collections.abc import Iterator

from evisift.internal.references.entries import Field, Finding, Notice, Skipped
from evisift.internal.references.readers import eppi
from evisift.internal.references.readers.assembly import assemble
from evisift.internal.references.readers.decoding import unreadable
from evisift.internal.references.readers.dialects.json_sources import (
    EPPI_REVIEWER,
    JSON_SOURCES,
    RECORD_PATHS,
    TOTAL_PATHS,
    Document,
    JsonSource,
    first_at,
)
from evisift.internal.references.readers.tables import no_title_column, split_lists
from evisift.internal.references.readers.votes import packed_votes
from evisift.internal.references.vocabulary import HEADINGS, vocabulary_of

_GAP = re.compile(r"[\s,\ufeff]*")
_LAID_OUT = re.compile(r"\s*+(?:\[|\{\s*\n|\{.*[\[{][ \t]*\n)")
_OBJECT_LINE = re.compile(r'\A\s*+\{.*\},?\s*\n\s*+\S|\n\ufeff?\{ ?".*\},?[ \t]*$', re.MULTILINE)
_ANSWER_KEYS = frozenset(path.partition(".")[0] for path in RECORD_PATHS.split())


def read_json(text: str) -> Iterator[Finding]:
    keys: dict[str, None] = {}
    has_text, found, total = False, 0, 0
    for line, value in _lines(text) if _is_one_a_line(text) else _values(text):
        if not isinstance(value, dict):
            yield value if isinstance(value, Skipped) else Skipped(line, "It is not a JSON object.")
            continue
        if value.get("format") == "evisift-session":
            raise unreadable("is a session archive. Read as references it would lose its votes: use ImportSession")
        records, codes = _records_in(value), eppi.screening_codes(value)
        if records is not None and isinstance(stated := first_at(value, TOTAL_PATHS), int):
            total = max(total, stated)
        for document in [value] if records is None else records:
            found += 1
            if not has_text:
                keys |= dict.fromkeys(document)
                has_text = _is_record(document)
            yield from _read(line, document, codes)
    if keys and not has_text:
        raise no_title_column([list(keys)])
    if total > found:
        yield Notice(1, f"It has {found:,} of the {total:,} records that its search found. Fetch the other pages too")


def _source_of(document: Document) -> JsonSource | None:
    return next((source for source in JSON_SOURCES if source.has(document)), None)


def _is_record(document: Document) -> bool:
    return bool(_source_of(document)) or any(HEADINGS.role(key) in ("title", "abstract") for key in document)


def _records_in(answer: Document) -> list[Document] | None:
    """None if it is no answer, but a record."""
    if _ANSWER_KEYS.isdisjoint(answer) or _source_of(answer):
        return None
    for path in RECORD_PATHS.split():
        held = first_at(answer, path)
        # A record may have a part that is named as these are, but it will not be a list of other records.
        listed = held if isinstance(held, list) else [] if _is_record(answer) else [held]
        if any(map(_is_record, documents := [each for each in listed if isinstance(each, dict)])):
            return documents
    # The last page of an answer may be empty.
    return [] if not _is_record(answer) and isinstance(first_at(answer, TOTAL_PATHS), int) else None


def _read(line: int, document: Document, codes: dict[str, eppi.Code]) -> Iterator[Finding]:
    vocabulary = vocabulary_of(list(document))
    fields: list[Field] = []
    if not vocabulary.verbatim and (source := _source_of(document)):
        if source is EPPI_REVIEWER:
            fields.append(("votes", packed_votes(eppi.coded_votes(line, document, codes))))
        document, vocabulary = source.flattened(document), HEADINGS
    for key, value in document.items():
        if isinstance(value, list) and vocabulary.role(key) not in ("extra_fields", "votes"):
            fields += [(key, _text(item)) for item in value]
        elif value != []:
            fields += split_lists([(key, _text(value))], vocabulary)
    yield from assemble(line, fields, vocabulary)


def _is_one_a_line(text: str) -> bool:
    """If so, a broken line costs only itself."""
    return not _LAID_OUT.match(text) and bool(_OBJECT_LINE.search(text))


def _lines(text: str) -> Iterator[tuple[int, object]]:
    for number, line in enumerate(text.split("\n"), 1):
        if line := line.lstrip("\ufeff").strip().removesuffix(","):
            if line.endswith((",}", ", }")):
                line = line[: line.rindex(",")] + "}"
            try:
                yield number, json.loads(line, strict=False)
            except (ValueError, RecursionError):
                yield number, Skipped(number, f"It is not one whole JSON object ({line[:80]!r}).")


def _values(text: str) -> Iterator[tuple[int, object]]:
    """The values that follow one another in the text, and the items of those that are arrays."""
    decoder = json.JSONDecoder(strict=False)
    at, counted, line, in_array = 0, 0, 1, False
    while True:
        at = found.end() if (found := _GAP.match(text, at)) else at
        line, counted = line + text.count("\n", counted, at), at
        if text.startswith("]" if in_array else "[", at):
            at, in_array = at + 1, not in_array
        elif at == len(text) and not in_array:
            return
        else:
            try:
                value, at = decoder.raw_decode(text, at)
            except (ValueError, RecursionError) as error:
                line = getattr(error, "lineno", line)
                raise unreadable(f"is JSON that is broken or cut short at line {line}. Export it again") from None
            yield line, value


def _text(value: object) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, dict) and (name := _name(value)) is not None:
        return name
    if isinstance(value, float) and not math.isfinite(value):
        return ""
    try:
        return json.dumps(value, ensure_ascii=False)
    except RecursionError:
        return ""


def _name(named: dict[str, object]) -> str | None:
    """Whole, or in the parts of CSL JSON, which Zotero writes."""
    parts = {key: part for key, part in named.items() if isinstance(part, str)}
    family = " ".join(filter(None, map(parts.get, ("non-dropping-particle", "family"))))
    name = parts.get("name") or parts.get("literal") or ", ".join(filter(None, (family, parts.get("given"))))
    return name or parts.get("name")
