"""A list of terms, such as MeSH, and how much of a text they cover."""

import html
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from evisift.internal.references.readers.decoding import decode, gunzipped
from evisift.internal.runtime.errors import InvalidInputError
from evisift.internal.text.terms import words

# In MeSH's ASCII files: a heading, or an entry term up to its codes.
_MESH_TERM = re.compile(r"^(?:MH|(?:PRINT )?ENTRY) = ([^|\n]+)", re.MULTILINE)
# In its XML files.
_MESH_XML_TERM = re.compile(r"<TermUI>[^<]*</TermUI>\s*<String>([^<]*)")


class TermList:
    """Terms match whole words in order, whatever their case, accents and punctuation."""

    def __init__(self, terms: Iterable[str]) -> None:
        self._terms = {tuple(term_words) for term in terms if (term_words := words(term))}
        self._starts = {term[:length] for term in self._terms for length in range(1, len(term) + 1)}

    def __len__(self) -> int:
        return len(self._terms)

    def share_of(self, text: Sequence[str]) -> float:
        """The share of these words that are part of a term."""
        covered: set[int] = set()
        for start in range(len(text)):
            end = start + 1
            while end <= len(text) and (phrase := tuple(text[start:end])) in self._starts:
                if phrase in self._terms:
                    covered.update(range(start, end))
                end += 1
        return len(covered) / len(text) if text else 0.0


def read_term_list(path: Path) -> TermList:
    """One term a line, or MeSH's descriptor file in ASCII or XML."""
    try:
        text, _ = decode(gunzipped(path.read_bytes()))
    except InvalidInputError as error:
        raise InvalidInputError(f"{path} {error}") from None
    if "<DescriptorRecordSet" in text[:1000]:
        terms = TermList(map(html.unescape, _MESH_XML_TERM.findall(text)))
    else:
        terms = TermList(_MESH_TERM.findall(text) if text.lstrip().startswith("*NEWRECORD") else text.splitlines())
    if not len(terms):
        raise InvalidInputError(f"{path} holds no terms. Give one term a line, or MeSH's descriptor file.")
    return terms
