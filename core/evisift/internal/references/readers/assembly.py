"""Builds a record from the named fields of one entry, in any format."""

import math
from collections.abc import Iterator
from dataclasses import replace

from evisift.internal.references.entries import Entry, Field, Finding
from evisift.internal.references.readers import values
from evisift.internal.references.readers.decisions import SCREENING_ROLES, screened
from evisift.internal.references.readers.draft import Draft
from evisift.internal.references.readers.notes import unfolded
from evisift.internal.references.vocabulary import Vocabulary
from evisift.internal.session.records import Record

_NO_RECORD = Record("", "")


def assemble(line: int, fields: list[Field], vocabulary: Vocabulary) -> Iterator[Finding]:
    """The entry, whose record has an empty id unless the fields give one."""
    draft = Draft(unfolded(fields, vocabulary), vocabulary)
    rank, score = draft.take_parsed("rank", _rank), draft.take_parsed("score", _score)
    entry = Entry(_NO_RECORD, line, rank=rank, score=score, duplicate_of=draft.take("duplicate_of"))
    if any(map(draft.has, SCREENING_ROLES)):
        entry = yield from screened(entry, draft)
    record = Record(
        record_id=draft.take("record_id"),
        title=draft.take_parsed("title", str) or "",
        abstract=draft.take_abstract(),
        keywords=draft.take_all("keywords", from_every_name=True),
        authors=draft.take_authors(),
        year=draft.take("year", values.year),
        journal=draft.take("journal"),
        volume=draft.take("volume", values.number),
        issue=draft.take("issue", values.number),
        pages=draft.take("pages") or draft.take_page_range(),
        doi=draft.take("doi", values.doi) or values.linked_doi(draft.links()),
        pmid=draft.take("pmid", values.pmid) or values.linked_pmid(draft.links()),
        extra_fields=draft.rest(),
    )
    yield replace(entry, record=record)


def _rank(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 19 else None


def _score(text: str) -> float | None:
    try:
        return score if math.isfinite(score := float(text)) else None
    except ValueError:
        return None
