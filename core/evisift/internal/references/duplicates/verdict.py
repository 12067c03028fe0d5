"""Whether two citations are one publication. A false merge loses a study, so any contradiction keeps them apart."""

from enum import IntEnum

from evisift.internal.references.duplicates.abstracts import Text, compare_abstracts
from evisift.internal.references.duplicates.citation import Citation
from evisift.internal.references.duplicates.evidence import PAPER_PAGES, Evidence, Titles, agree
from evisift.internal.references.duplicates.forms import Form
from evisift.internal.references.duplicates.titles import (
    Likeness,
    are_close,
    differ_in_spelling,
    meanings_differ,
    notices_differ,
    numbers_differ,
    one_is_qualified,
)
from evisift.internal.references.duplicates.trials import may_be_sisters, share_no_trial

# Letters on one paper share its title and, in some databases, one range of up to this many pages.
_LETTERS_PAGES = 4


class Verdict(IntEnum):
    UNRELATED = 0
    # Both are kept apart and listed. DOUBTFUL pairs differ in some way, and POSSIBLE ones only lack evidence.
    DOUBTFUL = 1
    POSSIBLE = 2
    SAME_CITATION = 3
    SAME_IDENTIFIER = 4


def compare(a: Citation, b: Citation) -> Verdict:
    identified = agree(a.doi, b.doi) or agree(a.pmid, b.pmid)
    linked = identified or agree(a.first_page, b.first_page)
    if not linked and _share_no_author(a, b):
        return Verdict.UNRELATED
    titles = Titles(a, b)
    if not linked and titles.likeness is Likeness.DIFFERENT:
        return Verdict.UNRELATED
    if not linked and titles.likeness in (Likeness.REWORDED, Likeness.SIMILAR) and not _is_near_miss(a, b):
        return Verdict.UNRELATED
    pair = Evidence(a, b, titles)
    if _contradicts(pair):
        return Verdict.DOUBTFUL if _raises_doubt(pair) else Verdict.UNRELATED
    if identified and _confirms_identifier(pair):
        return Verdict.SAME_IDENTIFIER
    if _suffices(pair):
        return Verdict.SAME_CITATION
    if not _raises_doubt(pair):
        return Verdict.UNRELATED
    return Verdict.POSSIBLE if pair.title is Likeness.SAME else Verdict.DOUBTFUL


def contradict(a: Citation, b: Citation) -> bool:
    """Whether two citations cannot share a group, whatever a third one has in common with both."""
    return _contradicts(Evidence(a, b, Titles(a, b)))


def _share_no_author(a: Citation, b: Citation) -> bool:
    """A quick test that settles most pairs, whose titles only start or end alike."""
    if a.title == b.title or not (a.authors and b.authors) or a.authors[0][:3] == b.authors[0][:3]:
        return False
    return set(" ".join(a.authors).split()).isdisjoint(" ".join(b.authors).split())


def _is_near_miss(a: Citation, b: Citation) -> bool:
    """A team writes many titles that are alike. Only the closest are worth a reviewer's look."""
    if abs(a.year - b.year) <= 1 and a.authors and a.authors[:1] == b.authors[:1] and are_close(a.title, b.title):
        return True
    return compare_abstracts(a.abstract, b.abstract) >= Text.ALIKE


def _contradicts(pair: Evidence) -> bool:
    if pair.doi is False or pair.pmid is False or _titles_contradict(pair):
        return True
    return not pair.pmid and (_studies_contradict(pair) or _citations_contradict(pair))


def _titles_contradict(pair: Evidence) -> bool:
    if pair.title in (None, Likeness.SAME):
        return False
    if notices_differ(*pair.titles) and not (pair.pmid or pair.same_page_range):
        return True
    if pair.title is Likeness.DIFFERENT:
        return numbers_differ(*pair.titles)
    if meanings_differ(*pair.titles):
        return True
    if pair.has_unique_match or (pair.translated and pair.same_page_range):
        return False
    return one_is_qualified(*pair.titles) or (pair.title is Likeness.REWORDED and not pair.translated)


def _studies_contradict(pair: Evidence) -> bool:
    a, b = pair.a, pair.b
    if share_no_trial(a.trials, b.trials):
        return True
    if (_is_abstract_and_paper(a, b) or _is_abstract_and_paper(b, a)) and not pair.shared_pages:
        return True
    if pair.text is Text.DIFFERENT:
        # Some databases write abstracts of their own.
        return not (pair.has_unique_match and pair.title is Likeness.SAME)
    anchored = pair.same_page_range or ((pair.doi or pair.same_place) and not pair.from_meeting)
    return not anchored and (pair.text is Text.REVISED or may_be_sisters(a.trials, b.trials))


def _is_abstract_and_paper(abstract: Citation, paper: Citation) -> bool:
    return abstract.form is Form.ABSTRACT and paper.form < Form.PROCEEDINGS and paper.page_count in PAPER_PAGES


def _citations_contradict(pair: Evidence) -> bool:
    own_doi = pair.doi and not (pair.from_meeting and pair.page is False)
    if own_doi and pair.distinctive_title and pair.title is Likeness.SAME and pair.authors is not False:
        return False
    # One database credits the study group, and another its members.
    same_paper = (
        pair.same_page_range and pair.shared_pages > _LETTERS_PAGES and pair.volume and pair.title is Likeness.SAME
    )
    if pair.authors is False and not same_paper:
        return True
    if pair.same_place or _is_listed_twice(pair):
        return pair.issue is False and pair.year is False
    if False in (pair.page, pair.volume, pair.issue, pair.journal):
        return True
    return (pair.years_apart or 0) > 1 and not pair.online_first


def _is_listed_twice(pair: Evidence) -> bool:
    """A meeting's abstract that one issue prints, or one database lists, under two page numbers."""
    same_issue = pair.journal and pair.year and pair.volume and pair.a.issue == pair.b.issue
    same_title = pair.exact and pair.distinctive_title and pair.authors
    return bool(same_issue and same_title) and {pair.a.page_count, pair.b.page_count} <= {1, 2}


def _confirms_identifier(pair: Evidence) -> bool:
    """A supplement's abstracts and a book's chapters share a DOI, and any number can pass for a PubMed id."""
    if pair.title is Likeness.SAME:
        return True
    if pair.pmid:
        return bool(pair.title is not Likeness.DIFFERENT or pair.authors or pair.doi)
    if (pair.from_meeting or pair.whole_volume) and not (pair.same_page_range or pair.text is Text.IDENTICAL):
        return False
    if pair.title is None:
        return True
    if pair.title is Likeness.EXTENDED:
        return bool(pair.same_text or (pair.authors and (pair.same_page_range or pair.only_ends_differ)))
    if not pair.authors:
        return False
    if pair.title is Likeness.SIMILAR and (pair.same_page_range or pair.same_text):
        return True
    if pair.translated:
        # Two translated titles that differ may be two chapters.
        return pair.same_page_range or pair.same_text or not (pair.a.translated and pair.b.translated)
    return pair.same_page_range and pair.same_text


def _suffices(pair: Evidence) -> bool:
    if pair.title is Likeness.SAME:
        return _suffices_with_same_title(pair)
    if pair.title is None:
        return _abstract_decides(pair)
    if not pair.authors:
        return False
    if pair.translated and pair.same_place and pair.year and (pair.same_page_range or pair.text is Text.IDENTICAL):
        # The journal's name may be translated too.
        return True
    if pair.journal is False or pair.title < Likeness.SIMILAR:
        return False
    if not pair.same_place:
        same_volume = bool(pair.journal and pair.volume and not pair.from_meeting)
        return pair.title is Likeness.SIMILAR and same_volume and pair.text is Text.IDENTICAL
    if pair.same_page_range or pair.text is Text.IDENTICAL:
        return True
    # One team's abstracts stand side by side, and one title may begin as the other does.
    alone_on_page = pair.same_text or not (pair.from_meeting or pair.whole_volume)
    return pair.title is Likeness.EXTENDED and alone_on_page and (pair.shared_pages == 2 or pair.only_ends_differ)


def _suffices_with_same_title(pair: Evidence) -> bool:
    if pair.same_place:
        return bool(pair.distinctive_title or pair.authors or (pair.journal and pair.same_page_range))
    if _may_be_later_paper(pair):
        return False
    if pair.online_first or _is_one_registration(pair):
        return True
    if pair.same_text and not (pair.authors and pair.journal and pair.volume):
        return pair.exact and _abstract_decides(pair)
    if not pair.distinctive_title:
        return bool(pair.authors and pair.journal and pair.year and pair.volume and pair.issue)
    if not pair.authors:
        return bool(pair.exact and pair.journal and pair.year and pair.volume and pair.issue)
    # What passes for a misspelling may be another word, so it needs more.
    if differ_in_spelling(*pair.titles) and not (pair.page or pair.issue or pair.text is Text.IDENTICAL):
        return False
    if pair.journal and pair.volume and (pair.issue or pair.same_text):
        return True
    nowhere = not (pair.a.venues or pair.b.venues)
    return bool(pair.year and (pair.volume or pair.page or (pair.exact and (pair.journal or nowhere))))


def _may_be_later_paper(pair: Evidence) -> bool:
    """Only one is known to come from a meeting, and nothing shows that the other does."""
    if pair.from_meeting != 1 or pair.page:
        return False
    meeting, other = sorted((pair.a, pair.b), key=lambda each: -each.form)
    # Embase names the meeting beside the journal that prints its abstracts.
    return not (len(meeting.venues) > 1 and other.page_count in (1, 2))


def _is_one_registration(pair: Evidence) -> bool:
    """Two copies of a registry's entry. A paper on the trial has its number too."""
    a, b = pair.a, pair.b
    published = any(each.venues or each.volume or each.first_page or each.doi or each.pmid for each in (a, b))
    return bool(a.trials) and a.trials[:1] == b.trials[:1] and pair.exact and not published


def _abstract_decides(pair: Evidence) -> bool:
    if not pair.same_text or pair.year is False:
        return False
    return pair.text is Text.IDENTICAL or bool(pair.authors and (pair.year or pair.journal))


def _raises_doubt(pair: Evidence) -> bool:
    if pair.pmid or (pair.doi and (pair.title is not Likeness.DIFFERENT or pair.authors)):
        return True
    if pair.title in (None, Likeness.DIFFERENT):
        return bool(
            pair.same_place and pair.authors and (pair.title is None or pair.same_page_range or pair.translated)
        )
    if pair.title in (Likeness.REWORDED, Likeness.SIMILAR):
        return bool(pair.authors and pair.same_place) or _is_near_miss(pair.a, pair.b)
    if not pair.distinctive_title:
        return bool(pair.authors and pair.year)
    return bool(pair.authors or pair.same_text or (pair.authors is None and pair.title is Likeness.SAME))
