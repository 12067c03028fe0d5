"""A record reduced to what databases agree on, in any script."""

import re
from sys import intern
from typing import NamedTuple
from urllib.parse import unquote

from evisift.internal.references.duplicates.abstracts import Sketch, sketch_of
from evisift.internal.references.duplicates.forms import Form, form_of
from evisift.internal.references.duplicates.text import is_english, words
from evisift.internal.references.duplicates.trials import trials_of
from evisift.internal.references.markup import without_markup
from evisift.internal.session.records import Record

# What databases add after a title: "[Chinese]", "[Review] [32 refs]", "[Erratum appears in …]".
_ANNOTATION = re.compile(
    r"[\s.]*(?:\[(?:(?:article )?in \w+|\w+(?:ese|ish|an|ch|ic|ew|ek)(?:, \w+)*|review|\d+(?: refs)?|abstract|letter"
    r"|see comments?|(?:published )?(?:erratum|correction|comment|retraction) (?:appears )?in\b.*)\]"
    r"|\[(?:published )?(?:erratum|retraction) (?:appears )?in\b.*"
    r"|\((?:review|authors? transl|author's transl|structured abstract|provisional abstract)\)\]?)[\s.]*$",
    re.IGNORECASE,
)
# A correction, as Web of Science and Embase title it: "… (vol 142, pg 310, 2003)", "… (Lancet (2009) 360 (542-544))".
_CORRECTED = re.compile(r"\((?:vol\.? \d+, p|[^()]{3,120}\((?:\w+ )?\d{4}\) ?\d).*", re.IGNORECASE)
_CORRECTION = re.compile(r"^(?:(?:erratum|corrigendum|(?:author |publisher )?correction)(?: to| for)?: )+", re.I)
# "Chest : official journal of …", "Lancet (London, England)".
_JOURNAL_SUBTITLE = re.compile(r" [:;=] |: (?:the |an )?official | [(\[]", re.IGNORECASE)
# The letters that British spelling adds: haemolytic, oedema, tumour.
_BRITISH = re.compile(r"a(?=e\w\w)|o(?=e\w\w)|u(?=r)(?<=\w\wou)")
_INNER_Z = re.compile(r"z(?<=\w\wz)(?=\w)")
_TWO_TITLES = re.compile(r"([^\[\]]{15,}) \[([^\[\]]{15,})\]\.?|\[([^\[\]]{15,})\]\.? ([^\[\]]{15,})")
# HER2+ is not HER2-, nor is >65 <65 or ≥65. A hyphen is a minus only before a number, in Rh(-) and in p53-/-.
_SIGN = re.compile(
    r"[-−–+±⁺⁻<≤⩽>≥⩾→♂♀#](?:(?<![-−–#])(?: ?(?:or ?|/)?=)?|(?<![^ (].)(?<![–#])(?=\d)|(?<=\b[CF]#)"
    r"|(?<=\([-−–])(?=\))|(?<!#)(?=/[-−–+](?!\w))|(?<=[-−–+]/[-−–]))"
)
_SIGN_NAMES = dict.fromkeys("+±⁺", " plus ") | dict.fromkeys("<≤⩽", " lt ") | dict.fromkeys(">≥⩾→", " gt ")
_SIGN_NAMES |= {"♂": " male ", "♀": " female ", "#": " sharp "}
_BETWEEN_DIGITS = re.compile(r"[0-9] (?=(\d+))")
_CONFERENCE = re.compile(r"\. ?Conference:", re.IGNORECASE)
_PAGES = re.compile(r"([a-z]{0,4}) ?0*(\d{1,9})[a-z]?(?:\s*[-–—‐‑−]+\s*[a-z]{0,4}(\d{1,9}))?")
_SPREADSHEET_DATE = re.compile(r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|\d/\d+/\d")
_NUMBER = re.compile(r"[1-9]\d{0,8}")
_NOBODY = frozenset(
    {"anonymous", "anon", "et al", "others", "unknown", "no authors listed", "no author name available"}
)
_PARTICLES = frozenset({"van", "von", "der", "den", "de", "del", "da", "di", "la", "le", "al", "el", "jr", "dos"})
_SMALL_WORDS = frozenset({"the", "of", "and", "for", "in", "on", "de", "des", "du", "la", "et", "fur", "und", "der"})
_MOST_AUTHORS = 8
_TITLE_CHARS = 600


class Citation(NamedTuple):
    title: str
    # The title is a database's own translation, so two of them may share few words.
    translated: bool
    # The title in another language, where the record gives both.
    second_title: str
    abstract: Sketch | None
    # For each of the first authors, the words of the name that are not initials.
    authors: tuple[str, ...]
    year: int
    # The journal, and the conference if its abstracts are printed there.
    venues: tuple[str, ...]
    volume: str
    issue: str
    first_page: str
    last_page: str
    doi: str
    pmid: str
    trials: tuple[str, ...]
    form: Form

    @property
    def page_count(self) -> int:
        return _page_count(self.first_page, self.last_page)


def citation_of(record: Record) -> Citation:
    title, annotated = _without_annotations(without_markup(record.title[:_TITLE_CHARS]).strip())
    if (corrected := _CORRECTED.sub("", _CORRECTION.sub("", title))) != title:
        title = f"erratum {corrected}"
    title, second_title = _in_each_language(title)
    volume, issue = _number(record.volume), _number(record.issue)
    first_page, last_page = _page_range(record.pages[:50].lower())
    year = re.search(r"\d{4}", record.year)
    doi = re.search(r"10\.\d{4,9}/\S+", unquote(record.doi).lower())
    return Citation(
        _title_words(title),
        annotated or bool(second_title) or (title.startswith("[") and title.rstrip(". ").endswith("]")),
        second_title and _title_words(second_title),
        sketch_of(record.abstract) if record.abstract else None,
        tuple(name for author in record.authors[:_MOST_AUTHORS] if (name := _name(author[:100]))),
        int(year[0]) if year else 0,
        tuple(name for part in _CONFERENCE.split(record.journal[:300], maxsplit=1) if (name := _venue(part))),
        volume,
        issue,
        first_page,
        last_page,
        doi[0].rstrip(".,;") if doi else "",
        record.pmid.strip().lstrip("0") if record.pmid.strip().isdecimal() else "",
        trials_of(record),
        form_of(record, _page_count(first_page, last_page)),
    )


def _title_words(title: str) -> str:
    title = _SIGN.sub(lambda sign: _sign_name(sign[0]), title)
    title = _INNER_Z.sub("s", _BRITISH.sub("", words(title)))
    # Titles are compared without their spaces, and 1.5 is not 15. But 1,500 is 1500.
    return _BETWEEN_DIGITS.sub(lambda gap: gap[0][0] + ("" if len(gap[1]) == 3 else "."), title)


def _sign_name(sign: str) -> str:
    return _SIGN_NAMES.get(sign[0], " minus ") + "eq " * (sign[0] in "≤⩽≥⩾" or sign.endswith("="))


def _in_each_language(title: str) -> tuple[str, str]:
    """Splits "Title [Titel]" and "[Title] Titel". What is in brackets may also be a remark, which stays."""
    if "[" in title and (found := _TWO_TITLES.fullmatch(title)):
        first, second = filter(None, found.groups())
        short, long = sorted(len(part.encode(errors="replace")) for part in (first, second))
        if long < 2 * short and not all(
            is_english({*words(part).encode(errors="replace").split()}) for part in (first, second)
        ):
            return first, second
    return title, ""


def _without_annotations(title: str) -> tuple[str, bool]:
    """The title, and whether an annotation named another language."""
    foreign = False
    while title.rstrip(". ").endswith(("]", ")")) and (found := _ANNOTATION.search(title)) and found.start():
        foreign |= not re.search(r"review|\d|abstract|letter|comment|appears| in ", found[0], re.IGNORECASE)
        title = title[: found.start()]
    return title, foreign


def _name(author: str) -> str:
    family, comma, _ = author.partition(",")
    parts = family.replace(".", ". ").split()
    if not comma and not family.isupper():
        parts = [part for part in parts if not (part.isupper() and len(part) < 5)]
    name = words(" ".join(parts))
    if name in _NOBODY:
        return ""
    full_words = [word for word in name.split() if len(word) > 1 and word not in _PARTICLES]
    return intern(" ".join(full_words) or name)


def _venue(journal: str) -> str:
    name = _JOURNAL_SUBTITLE.split(journal, maxsplit=1)[0]
    return intern(" ".join(word for word in words(name).split() if word not in _SMALL_WORDS))


def _number(text: str) -> str:
    return intern(found[0]) if (found := _NUMBER.search(text)) else ""


def _page_range(pages: str) -> tuple[str, str]:
    """ "123-9" gives 123 and 129. A range that a spreadsheet turned into a date gives nothing."""
    found = _PAGES.search(pages)
    if not found or _SPREADSHEET_DATE.search(pages):
        return "", ""
    first, last = found[2], found[3] or ""
    last = first[: max(0, len(first) - len(last))] + last
    return intern(first), intern(last if last != first else "")


def _page_count(first: str, last: str) -> int:
    return int(last or first) - int(first) + 1 if first else 0
