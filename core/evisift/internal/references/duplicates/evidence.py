"""What each part of two citations says about their being one publication."""

from evisift.internal.references.duplicates.abstracts import Text, compare_abstracts
from evisift.internal.references.duplicates.citation import Citation
from evisift.internal.references.duplicates.forms import Form
from evisift.internal.references.duplicates.names import same_authors, same_venue
from evisift.internal.references.duplicates.titles import Likeness, compare_titles, is_distinctive

PAPER_PAGES = range(3, 61)
# A longer page range in a supplement, or from page 1, covers a whole meeting session and not one paper.
_MOST_PAGES_IN_SUPPLEMENT = 12
_MOST_PAGES_FROM_FIRST = 25
_ARTICLE_NUMBER_DIGITS = 5


def agree(a: str, b: str) -> bool | None:
    return a == b if a and b else None


class Titles:
    """The titles to compare. A record that has its title in two languages offers the one that fits."""

    def __init__(self, a: Citation, b: Citation) -> None:
        self.a, self.b = a.title, b.title
        self.likeness = compare_titles(a.title, b.title) if a.title and b.title else None
        if self.likeness is Likeness.DIFFERENT:
            for x, y in ((a.second_title, b.title), (a.title, b.second_title)):
                if x and y and (likeness := compare_titles(x, y)) > self.likeness:
                    self.a, self.b, self.likeness = x, y, likeness


class Evidence:
    """Each part agrees (True), disagrees (False), or says nothing (None)."""

    def __init__(self, a: Citation, b: Citation, titles: Titles) -> None:
        self.a, self.b, self.titles, self.title = a, b, (titles.a, titles.b), titles.likeness
        short, long = sorted((title.replace(" ", "") for title in self.titles), key=len)
        self.exact, self.only_ends_differ = short == long, long.startswith(short)
        self.distinctive_title = all(map(is_distinctive, self.titles))
        self.translated = a.translated or b.translated or _is_latin(a.title) != _is_latin(b.title)
        self.text = compare_abstracts(a.abstract, b.abstract)
        self.same_text = self.text >= Text.ALIKE
        self.doi, self.pmid = agree(a.doi, b.doi), agree(a.pmid, b.pmid)
        self.authors = same_authors(a.authors, b.authors)
        self.journal = same_venue(a.venues, b.venues)
        self.years_apart = abs(a.year - b.year) if a.year and b.year else None
        self.year = None if self.years_apart is None else self.years_apart == 0
        # How many of the two are known to come from a meeting or a supplement.
        self.from_meeting = (a.form >= Form.PROCEEDINGS) + (b.form >= Form.PROCEEDINGS)
        self.volume, self.issue = agree(a.volume, b.volume), agree(a.issue, b.issue)
        self.page = agree(a.first_page, b.first_page)
        self.shared_pages = max(a.page_count, b.page_count) if agree(a.last_page, b.last_page) else 0
        if self.shared_pages and (self.title or 0) >= Likeness.EXTENDED and self.issue and self.authors:
            # The last pages agree, so a different first page is a slip.
            self.page = True
        # Several conference abstracts share a page, or a supplement's range, but not the range of one paper.
        self.same_page_range = bool(self.page) and self._spans_one_paper()
        self.whole_volume = self.shared_pages > PAPER_PAGES[-1] and not self.same_text
        if _is_shifted(a, b) or _is_shifted(b, a):
            self.volume, self.issue, self.page = True, True, None
        self.online_first = self._is_online_first(a, b) or self._is_online_first(b, a)
        if self.page is False and (
            self.online_first or self._has_article_number(a, b) or self._has_article_number(b, a)
        ):
            self.page = None
        self.same_place = bool(self.page and (self.volume or (self.volume is None and self.year and self.journal)))
        # Two different papers never share these.
        self.has_unique_match = bool(self.pmid or (self.doi and self.same_page_range))

    def _spans_one_paper(self) -> bool:
        from_first = self.a.first_page == "1"
        if self.shared_pages not in PAPER_PAGES or Form.ABSTRACT in (self.a.form, self.b.form):
            return False
        if self.from_meeting:
            return not from_first and self.shared_pages <= _MOST_PAGES_IN_SUPPLEMENT
        return not from_first or self.shared_pages <= _MOST_PAGES_FROM_FIRST

    def _is_one_work(self) -> bool:
        same_title = self.title is Likeness.SAME and self.distinctive_title
        return bool(same_title and self.authors and self.journal and not self.from_meeting)

    def _is_online_first(self, early: Citation, late: Citation) -> bool:
        """Before it has a volume, a paper has no pages or counts them from 1, and bears the year it went online."""
        unplaced = not early.volume and not early.issue and early.first_page in ("", "1")
        if not (unplaced and late.volume and 0 <= late.year - early.year <= 2 and self._is_one_work()):
            return False
        return self.same_text or (early.form is Form.IN_PRESS and self.exact)

    def _has_article_number(self, numbered: Citation, paged: Citation) -> bool:
        """One database gives the article's number where another counts its pages, mostly from 1."""
        if not (numbered.page_count == 1 and paged.page_count in PAPER_PAGES and self.volume and self._is_one_work()):
            return False
        no_page = len(numbered.first_page) >= _ARTICLE_NUMBER_DIGITS or bool(self.issue)
        return paged.first_page == "1" or (no_page and self.same_text)


def _is_latin(title: str) -> bool:
    """A symbol or two, as in "χ2", make no other language."""
    return title.isascii() or len(title.encode("ascii", "ignore")) > 0.9 * len(title)


def _is_shifted(a: Citation, b: Citation) -> bool:
    """Some import filters put the volume where the issue belongs, and the issue where the pages do."""
    return not a.volume and bool(b.volume and b.issue) and (a.issue, a.first_page) == (b.volume, b.issue)
