"""The journal, volume, issue, pages and year in Ovid's "Source", which each of its databases words differently."""

import re

from evisift.internal.references.entries import Field

_LONGEST = 600
_JOURNAL = r"(?P<journal>.+?)(?:\. Conference: .*?)?"
_VOLUME = r"(?P<volume>\d[\w/-]*)(?: ?\((?!pp |no pagination)(?P<issue>(?:[^()]|\([^()]*\))+)\))?"
_PAGES = r"(?P<pages>[A-Za-z]{0,6}\d[\w.]*?(?:-\w+)?)(?=[,;:)]|\.?(?: |$))"
_MONTHS = r"(?:(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|Spring|Summer|Fall|Winter)[a-z]*[ /-]){0,2}"
_YEAR = re.compile(r"(?<![\d-])(?:1[89]|20)\d\d(?![\d-])")
_WORDINGS = [
    re.compile(wording)
    for wording in (
        # PsycInfo: Rest. Vol.12(3), Sep 2021, pp. 101-109.
        rf"{_JOURNAL}[.,] [Vv]ol\. ?{_VOLUME}(?:.*?(?:pp\.|ArtID) {_PAGES})?",
        # Embase: Rest. 12(3) (pp 101-109), 2021.
        rf"{_JOURNAL}\. (?:{_VOLUME} )?\((?:pp {_PAGES}|no pagination)",
        # ERIC: Rest. v12 n3 p101-109 2021
        rf"{_JOURNAL}[.,;]? v(?P<volume>\d\S*)(?: n(?P<issue>\d\S*))?(?: p{_PAGES})?",
        # Journals@Ovid: Rest August 2021;12(3):101-109
        rf"{_JOURNAL}\.? {_MONTHS}(?:\d\d?, )?\d{{4}}; ?{_VOLUME}(?:: ?{_PAGES})?",
        # MEDLINE and BIOSIS: Rest. 12(3):101-109, 2021 Sep. CAB puts the year first: Rest; 2021. 12(3):101-109.
        rf"{_JOURNAL}(?:; \d{{4}})?\. (?!\d{{4}}[,.]){_VOLUME}(?:: ?{_PAGES}|[,.])",
        # Ahead of print: Rest. 2021 Sep 01.
        rf"{_JOURNAL}(?:\. [:,(\d]|\.?$)",
    )
]


def parts_of_source(source: str) -> list[Field]:
    """Fields that are named after their roles."""
    source = " ".join(source[:_LONGEST].split())
    found = next((found for wording in _WORDINGS if (found := wording.match(source))), None)
    if not found:
        return []
    parts = [(role, value) for role, value in found.groupdict().items() if value]
    # A volume or a page can look like a year.
    rest = source[found.end("journal") :]
    for role, value in parts[1:]:
        rest = rest.replace(value, " ", 1) if role != "issue" else rest
    return parts + [("year", year) for year in _YEAR.findall(rest)[-1:]]
