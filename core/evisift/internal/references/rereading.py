"""Telling that a stored record is an entry that was read before, by a release that took its fields otherwise.

Readers keep every value of an entry, in a record's own fields or its extra ones. So two readings have the same words.
"""

import re

from evisift.internal.references.markup import without_markup
from evisift.internal.session.records import Record

_WORD = re.compile(r"[^\W\d_]+|\d+")
_DERIVED_ID = re.compile(r"(?:^|~)r[0-9a-f]{16}(?:-\d+)*$")
# What a reader drops once it understands a value, beside the two letters of a tag.
_FRAMING = frozenset(
    {"and", "others", "doi", "http", "https", "www", "org", "pmid", "pubmed", "ncbi", "nlm", "nih", "gov"}
)
_TAG_CHARS = 2
# A word this long is not found inside another by chance, as a year is in its date.
_DISTINCT_CHARS = 4


def squeezed(text: str) -> str:
    return "".join(_words(text))


class Reading:
    def __init__(self, record: Record) -> None:
        citation = record.year, record.journal, record.volume, record.issue, record.pages
        identifiers = _DERIVED_ID.sub("", record.record_id), record.doi, record.pmid
        extras = (value for _, value in record.extra_fields)
        texts = record.title, record.abstract, *record.keywords, *record.authors, *citation, *identifiers, *extras
        words = [word for text in texts for word in _words(text)]
        self._words, self._joined = frozenset(words), "".join(words)

    def repeats(self, earlier: "Reading") -> bool:
        """Whether this says nothing that the earlier one did not, and lacks nothing of it but framing."""
        lost = (word for word in earlier._words - self._words - _FRAMING if len(word) > _TAG_CHARS)
        return all(map(earlier._has_inside, self._words - earlier._words)) and all(map(self._has_inside, lost))

    def _has_inside(self, word: str) -> bool:
        return len(word) >= _DISTINCT_CHARS and word in self._joined


def _words(text: str) -> list[str]:
    return _WORD.findall(without_markup(text).casefold())
