"""The screening codes in EPPI-Reviewer's JSON. It does not say who gave them."""

import re
from typing import NamedTuple

from evisift.internal.references.entries import Decision, Vote
from evisift.internal.references.readers.decisions import two_labels
from evisift.internal.references.readers.dialects.json_sources import Document, first_at
from evisift.internal.references.readers.votes import label_of

_DECISIONS: dict[str, Decision] = {"include": "include", "exclude": "exclude"}
_FIRST_STAGE = re.compile(r"abstract|title|\bT ?[&/] ?A\b", re.IGNORECASE)


class Code(NamedTuple):
    code_set: str
    name: str
    decision: Decision


def screening_codes(export: Document) -> dict[str, Code]:
    """By id. Where some sets are named for titles and abstracts, the others are for the full text, and left out."""
    codes: dict[str, Code] = {}
    for code_set in _documents(export, "CodeSets"):
        waiting = [code_set]
        while waiting:
            waiting += _documents(code := waiting.pop(), "Attributes.AttributesList")
            if decision := _DECISIONS.get(str(code.get("AttributeType")).lower()):
                names = str(code_set.get("SetName")), str(code.get("AttributeName"))
                codes[str(code.get("AttributeId"))] = Code(*names, decision)
    return {key: code for key, code in codes.items() if _FIRST_STAGE.search(code.code_set)} or codes


def coded_votes(line: int, reference: Document, codes: dict[str, Code]) -> list[Vote]:
    given = [
        (codes[key], str(each.get("AdditionalText") or ""))
        for each in _documents(reference, "Codes")
        if (key := str(each.get("AttributeId"))) in codes
    ]
    if not given:
        # Every item starts with the flag I, so only E says anything.
        return [Vote("", "exclude")] if reference.get("ItemStatus") == "E" else []
    first = given[0][0]
    for code, _ in given:
        if code.code_set != first.code_set and code.decision != first.decision:
            raise two_labels(line, *(f"{each.code_set!r} has {each.name!r}" for each in (first, code)))
    decision = label_of([Vote("", code.decision) for code, _ in given]) or "maybe"
    reasons = tuple(code.name for code, _ in given if code.decision == "exclude")
    return [Vote("", decision, reasons, "\n".join(note for _, note in given if note))]


def _documents(document: Document, path: str) -> list[Document]:
    found = first_at(document, path)
    return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []
