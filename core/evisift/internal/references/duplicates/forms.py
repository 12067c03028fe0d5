"""Whether a record is a meeting's abstract, or a paper that has no issue yet."""

import re
from enum import IntEnum
from functools import lru_cache

from evisift.internal.session.records import Record

_TYPE_FIELD = re.compile(r"type|status|\b(?:m3|ty|pt|dt|pst|endnote 0)$", re.IGNORECASE)
_ABSTRACT_TYPE = re.compile(r"(?:conference|meeting|congress)[ -]?abstract|poster|\babst(?:ract)?$", re.MULTILINE)
# A thesis and a preprint, too, may share their title and abstract with a later paper.
_PROCEEDINGS_TYPE = re.compile(
    r"\bconf|proceeding|cpaper|congress|\b(?:phd|masters)?thes(?:is)?\b|dissertation|preprint"
)
_TYPE_IN_NOTE = re.compile(r"(?:conference|meeting) abstract\.?", re.IGNORECASE)
_MEETING = re.compile("conference|congress|meeting|symposium")
_IN_PRESS = re.compile(r"in press|ahead[ -]?of[ -]?print|online[ -]?first|early (?:access|view)")
_ABSTRACT_TITLE = re.compile(r"[\[(](?:conference |meeting )?(?:abstract|poster)\b[^\])]{0,20}[\])]")
_SUPPLEMENT = re.compile(r"sup|abstr|\bs ?\d|\d ?s\b")
_SUPPLEMENT_DOI = re.compile(r"suppl|\.v\d+[.i]s\d|issue-s\d", re.IGNORECASE)
_SUPPLEMENT_PAGE = re.compile(r"(?:s|a|p|i{1,3}|iv)\d|\d+[sa]\b")


class Form(IntEnum):
    # Most databases call anything in a journal an article, so that word says nothing.
    UNKNOWN = 0
    IN_PRESS = 1
    # A supplement or a conference's volume. All that it holds may have one DOI and one range of pages.
    PROCEEDINGS = 2
    ABSTRACT = 3


def form_of(record: Record, page_count: int) -> Form:
    types = "\n".join(
        value[:200]
        for name, value in record.extra_fields
        if _is_type_field(name[:50]) or _TYPE_IN_NOTE.fullmatch(value)
    ).lower()
    title, pages = record.title[-60:].lower(), record.pages[:50].lower()
    numbering = f"{record.volume[:50]}|{record.issue[:50]}|{pages}".lower()
    if _ABSTRACT_TYPE.search(types) or _ABSTRACT_TITLE.search(title):
        return Form.ABSTRACT
    if _SUPPLEMENT.search(numbering) or _SUPPLEMENT_PAGE.match(pages) or _SUPPLEMENT_DOI.search(record.doi):
        return Form.ABSTRACT if page_count in (1, 2) else Form.PROCEEDINGS
    if _PROCEEDINGS_TYPE.search(types) or _MEETING.search(record.journal[:300].lower()):
        return Form.PROCEEDINGS
    return Form.IN_PRESS if _IN_PRESS.search(f"{types} {numbering}") else Form.UNKNOWN


@lru_cache(maxsize=1024)
def _is_type_field(name: str) -> bool:
    return bool(_TYPE_FIELD.search(name))
