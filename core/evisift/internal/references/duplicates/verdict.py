"""Whether two citations are one publication. A false merge loses a study, so doubt keeps them apart."""

from enum import IntEnum

from rapidfuzz.distance import Indel

from evisift.internal.references.duplicates.citation import Citation
from evisift.internal.references.duplicates.likeness import (
    Likeness,
    compare_titles,
    is_telling,
    notices_differ,
    numbers_differ,
    same_authors,
    same_venue,
)

_TELLING_ABSTRACT = 100
_PAPER_PAGES = range(3, 61)
# Letters on one paper share its title and, in some databases, one range of up to this many pages.
_LETTERS_PAGES = 4


class Verdict(IntEnum):
    UNRELATED = 0
    DOUBTFUL = 1
    SAME_CITATION = 2
    SAME_IDENTIFIER = 3


def compare(a: Citation, b: Citation) -> Verdict:
    identified = _agree(a.doi, b.doi) or _agree(a.pmid, b.pmid)
    linked = identified or _agree(a.first_page, b.first_page)
    if not linked and _are_strangers(a, b):
        return Verdict.UNRELATED
    title = compare_titles(a.title, b.title) if a.title and b.title else None
    if not linked and title in (Likeness.DIFFERENT, Likeness.SIMILAR):
        same_text = title is Likeness.SIMILAR and _same_abstract(a.abstract, b.abstract)
        return Verdict.DOUBTFUL if same_text else Verdict.UNRELATED
    evidence = _Evidence(a, b, title)
    if not evidence.contradicts():
        if identified and evidence.bears_out_identifier():
            return Verdict.SAME_IDENTIFIER
        if evidence.suffices():
            return Verdict.SAME_CITATION
    return Verdict.DOUBTFUL if evidence.raises_doubt() else Verdict.UNRELATED


def contradict(a: Citation, b: Citation) -> bool:
    """Whether two citations cannot share a group, whatever a third one has in common with both."""
    title = compare_titles(a.title, b.title) if a.title and b.title else None
    return _Evidence(a, b, title).contradicts()


def _are_strangers(a: Citation, b: Citation) -> bool:
    """A quick test that settles most pairs, whose titles only start or end alike."""
    if a.title == b.title or not (a.authors and b.authors) or a.authors[0][:3] == b.authors[0][:3]:
        return False
    return set(" ".join(a.authors).split()).isdisjoint(" ".join(b.authors).split())


def _agree(a: str, b: str) -> bool | None:
    return a == b if a and b else None


class _Evidence:
    """Each part agrees (True), disagrees (False), or says nothing (None)."""

    def __init__(self, a: Citation, b: Citation, title: Likeness | None) -> None:
        self._a, self._b, self.title = a, b, title
        self.doi, self.pmid = _agree(a.doi, b.doi), _agree(a.pmid, b.pmid)
        self.authors = same_authors(a.authors, b.authors)
        self.journal = same_venue(a.venues, b.venues)
        self.volume, self.issue = _agree(a.volume, b.volume), _agree(a.issue, b.issue)
        self.page = _agree(a.first_page, b.first_page)
        # Several conference abstracts share a page, or a supplement's range, but not a range the length of a paper.
        self.shared_pages = max(map(_page_count, (a, b))) if _agree(a.last_page, b.last_page) else 0
        if self.shared_pages and (title or 0) >= Likeness.EXTENDED and self.issue and self.authors:
            # The last pages agree, so a different first page is a slip.
            self.page = True
        self.span = bool(self.page) and self.shared_pages in _PAPER_PAGES
        if _is_shifted(a, b) or _is_shifted(b, a):
            self.volume, self.issue, self.page = True, True, None
        self.years_apart = abs(a.year - b.year) if a.year and b.year else None
        self.year = None if self.years_apart is None else self.years_apart == 0
        self.abstract = _same_abstract(a.abstract, b.abstract)
        self.telling = is_telling(a.title) and is_telling(b.title)
        self.exact = a.title.replace(" ", "") == b.title.replace(" ", "")
        self.same_place = bool(self.page and (self.volume or (self.volume is None and self.year and self.journal)))

    def _is_listed_twice(self) -> bool:
        """A meeting's abstract that one issue prints, or one database lists, under two page numbers."""
        a, b = self._a, self._b
        same_issue = self.journal and self.year and self.volume and a.issue == b.issue
        same_text = self.exact and self.telling and self.authors and self.abstract is not False
        return bool(same_issue and same_text) and {_page_count(a), _page_count(b)} <= {1, 2}

    def contradicts(self) -> bool:
        if self.doi is False or self.pmid is False:
            return True
        if self.title not in (None, Likeness.SAME):
            a, b = self._a.title, self._b.title
            if numbers_differ(a, b) or (notices_differ(a, b) and not (self.pmid or self.span)):
                return True
        if self.pmid or (self.doi and self.telling and self.title is Likeness.SAME and self.authors is not False):
            return False
        # One database credits the study group, and another its members.
        same_paper = self.span and self.shared_pages > _LETTERS_PAGES and self.volume and self.title is Likeness.SAME
        if self.authors is False and not same_paper:
            return True
        if self.same_place or self._is_listed_twice():
            return self.issue is False and self.year is False
        if self.page is False or self.volume is False or self.issue is False or self.journal is False:
            return True
        return (self.years_apart or 0) > 1

    def bears_out_identifier(self) -> bool:
        """A supplement's abstracts and a book's chapters share a DOI, and any number can pass for a PubMed id."""
        if self.title is None:
            return True
        if self.title is Likeness.SAME:
            return bool(self.telling or self.pmid or self.abstract is not False)
        if self.pmid:
            return bool(self.title > Likeness.DIFFERENT or self.authors or self.doi)
        translated = self._a.translated or self._b.translated or self._a.title.isascii() != self._b.title.isascii()
        if self.title is Likeness.EXTENDED:
            return bool(self.abstract or (self.authors and (self.span or self._only_ends_differ())))
        return bool(self.authors and (self.span or translated))

    def suffices(self) -> bool:
        if self.title is Likeness.SAME:
            return self._suffices_with_same_title()
        if self.title is None:
            return self._abstract_decides()
        if not (self.same_place and self.authors and self.journal is not False):
            return False
        if self.title is Likeness.EXTENDED:
            return self.span or (self.abstract is not False and (self.shared_pages == 2 or self._only_ends_differ()))
        if self.title is Likeness.DIFFERENT:
            return self.span and bool(self.year) and (self._a.translated or self._b.translated)
        return self.span and self.abstract is not False

    def _abstract_decides(self) -> bool:
        if not self.abstract or self.year is False:
            return False
        return self._a.whole_abstract == self._b.whole_abstract or bool(self.authors and (self.year or self.journal))

    def _only_ends_differ(self) -> bool:
        short, long = sorted((self._a.title.replace(" ", ""), self._b.title.replace(" ", "")), key=len)
        return long.startswith(short)

    def _suffices_with_same_title(self) -> bool:
        if self.same_place:
            return bool(self.telling or self.authors or (self.journal and self.span))
        if self.abstract is not None and not (self.authors and self.journal and self.volume):
            return self.exact and self._abstract_decides()
        if not self.telling:
            return bool(self.authors and self.journal and self.year and self.volume and self.issue)
        if self.authors:
            nowhere = not (self._a.venues or self._b.venues)
            if self.journal and self.volume and self.issue:
                return True
            # One letter also parts microvascular from macrovascular, so a misspelling needs more.
            return bool(self.year and (self.volume or self.page or (self.exact and (self.journal or nowhere))))
        return bool(self.exact and self.journal and self.year and self.volume and self.issue)

    def raises_doubt(self) -> bool:
        if self.pmid or (self.doi and (self.title is not Likeness.DIFFERENT or self.authors)):
            return True
        if self.title in (None, Likeness.DIFFERENT):
            return bool(self.same_place and self.authors and (self.title is None or self.span))
        if self.title is Likeness.SIMILAR:
            return bool(self.abstract or (self.authors and self.same_place))
        if not self.telling:
            return bool(self.authors and self.year)
        return bool(self.authors or self.abstract or (self.authors is None and self.title is Likeness.SAME))


def _is_shifted(a: Citation, b: Citation) -> bool:
    """Some import filters put the volume where the issue belongs, and the issue where the pages do."""
    return not a.volume and bool(b.volume and b.issue) and (a.issue, a.first_page) == (b.volume, b.issue)


def _page_count(citation: Citation) -> int:
    if not citation.first_page:
        return 0
    return int(citation.last_page or citation.first_page) - int(citation.first_page) + 1


def _same_abstract(a: str, b: str) -> bool | None:
    length = min(len(a), len(b))
    if length < _TELLING_ABSTRACT:
        return None
    # Not stricter, because one database prints "Background:" and another does not.
    return Indel.normalized_similarity(a[:length], b[:length]) >= 0.88
