"""JSON Lines: one object a record, with the keys that a table has as headings."""

import json
import math
import re
from collections.abc import Iterator

from evisift.internal.references.entries import Field, Finding, Skipped
from evisift.internal.references.readers.assembly import assemble
from evisift.internal.references.readers.decoding import unreadable
from evisift.internal.references.readers.tables import no_title_column, split_lists
from evisift.internal.references.vocabulary import vocabulary_of


def read_json_lines(text: str) -> Iterator[Finding]:
    """Also reads one array of objects."""
    keys: dict[str, None] = {}
    has_text = False
    for line, document in _array(text) if re.match(r"\s*\[", text) else _lines(text):
        if isinstance(document, Skipped):
            yield document
        elif isinstance(document, dict):
            if document.get("format") == "evisift-session":
                raise unreadable("is a session archive. Read as references it would lose its votes: use ImportSession")
            vocabulary = vocabulary_of(list(document))
            if not has_text:
                keys |= dict.fromkeys(document)
                has_text = any(vocabulary.role(key) in ("title", "abstract") for key in document)
            fields: list[Field] = []
            for key, value in document.items():
                if isinstance(value, list) and vocabulary.role(key) != "extra_fields":
                    fields += [(key, _text(item)) for item in value]
                elif value != []:
                    fields += split_lists([(key, _text(value))], vocabulary)
            yield from assemble(line, fields, vocabulary)
        else:
            yield Skipped(line, "It is not a JSON object.")
    if keys and not has_text:
        raise no_title_column([list(keys)])


def _lines(text: str) -> Iterator[tuple[int, object]]:
    for number, line in enumerate(text.split("\n"), 1):
        if line := line.lstrip("\ufeff").strip().removesuffix(","):
            if line.endswith((",}", ", }")):
                line = line[: line.rindex(",")] + "}"
            try:
                yield number, json.loads(line, strict=False)
            except (ValueError, RecursionError):
                yield number, Skipped(number, f"It is not one whole JSON object ({line[:80]!r}).")


def _array(text: str) -> Iterator[tuple[int, object]]:
    decoder, gap = json.JSONDecoder(strict=False), re.compile(r"[\s,]*")
    at, counted, line = text.index("[") + 1, 0, 1
    while True:
        at = found.end() if (found := gap.match(text, at)) else at
        line, counted = line + text.count("\n", counted, at), at
        if text.startswith("]", at) and not text[at + 1 :].strip():
            return
        try:
            document, at = decoder.raw_decode(text, at)
        except (ValueError, RecursionError):
            raise unreadable(f"is a JSON array that is broken or cut short at line {line}. Export it again") from None
        yield line, document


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
