"""A record reduced to what databases agree on, in any script."""

import html
import re
import unicodedata
from sys import intern
from typing import NamedTuple
from urllib.parse import unquote

from evisift.internal.session.records import Record

_MARKUP = re.compile(r"</?[a-zA-Z][\w:]{0,20} ?/?>")
# Accents of Latin, Greek and Cyrillic. In other scripts a mark is a vowel, and stays.
_ACCENT = re.compile("[\u0300-\u036f'’`´]")
_GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau"
_SPELLED = {ord("α") + at: name for at, name in enumerate(_GREEK.split())} | str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "ð": "d", "þ": "th"}
)
_PUNCTUATION = {code: " " for code in range(0x10000) if unicodedata.category(chr(code))[0] in "PSZC"}
_ASCII_PUNCTUATION = bytes(code if chr(code).isalnum() else 32 for code in range(128)).ljust(256)
_ASCII_SEPARATORS = bytes(code for code in range(128) if not chr(code).isalnum())
# What databases add after a title: "[Chinese]", "[Review] [32 refs]", "[Erratum appears in …]".
_ANNOTATION = re.compile(
    r"[\s.]*(?:\[(?:(?:article )?in \w+|\w+(?:ese|ish|an|ch|ic|ew|ek)(?:, \w+)*|review|\d+ refs|abstract|letter"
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
_BRITISH = re.compile(r"[ao](?=e\w\w)|(?<=\w\wo)u(?=r)")
_CONFERENCE = re.compile(r"\. ?Conference:", re.IGNORECASE)
_PAGES = re.compile(r"([a-z]{0,4}) ?0*(\d{1,9})[a-z]?(?:\s*[-–—‐‑−]+\s*[a-z]{0,4}(\d{1,9}))?")
_SPREADSHEET_DATE = re.compile(r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|\d/\d+/\d")
_NUMBER = re.compile(r"0*(\d{1,9})")
_NOBODY = frozenset(
    {"anonymous", "anon", "et al", "others", "unknown", "no authors listed", "no author name available"}
)
_PARTICLES = frozenset({"van", "von", "der", "den", "de", "del", "da", "di", "la", "le", "al", "el", "jr", "dos"})
_SMALL_WORDS = frozenset({"the", "of", "and", "for", "in", "on", "de", "des", "du", "la", "et", "fur", "und", "der"})
_MOST_AUTHORS = 8
_TITLE_CHARS = 600
_ABSTRACT_CHARS = 400


class Citation(NamedTuple):
    title: str
    # The title is a database's own translation, so two of them may share few words.
    translated: bool
    # The start of the abstract, without spaces.
    abstract: str
    # A hash of all of it. The update of a review starts as its last version did.
    whole_abstract: int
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


def citation_of(record: Record) -> Citation:
    title, annotated = _without_annotations(record.title[:_TITLE_CHARS].strip())
    if (corrected := _CORRECTED.sub("", _CORRECTION.sub("", title))) != title:
        title = f"erratum {corrected}"
    volume, issue = _number(record.volume), _number(record.issue)
    first_page, last_page = _page_range(record.pages[:50].lower())
    year = re.search(r"\d{4}", record.year)
    doi = re.search(r"10\.\d{4,9}/\S+", unquote(record.doi).lower())
    return Citation(
        _BRITISH.sub("", words(title)).replace("z", "s"),
        annotated or (title.startswith("[") and title.rstrip(". ").endswith("]")),
        words(record.abstract[:_ABSTRACT_CHARS]).replace(" ", "")[: _ABSTRACT_CHARS // 2],
        hash(record.abstract.encode(errors="replace").lower().translate(None, _ASCII_SEPARATORS)),
        tuple(name for author in record.authors[:_MOST_AUTHORS] if (name := _name(author[:100]))),
        int(year[0]) if year else 0,
        tuple(name for part in _CONFERENCE.split(record.journal[:300], maxsplit=1) if (name := _venue(part))),
        volume,
        issue,
        first_page,
        last_page,
        doi[0].rstrip(".,;") if doi else "",
        record.pmid.strip().lstrip("0") if record.pmid.strip().isdecimal() else "",
    )


def words(text: str) -> str:
    """Lower case, without accents, markup or punctuation."""
    if "&" in text:
        text = html.unescape(text).replace("&", " and ")
    # HER2+ is not HER2-.
    text = text.replace("+", " plus ")
    if "<" in text:
        text = _MARKUP.sub("", text)
    if text.isascii():
        return " ".join(text.lower().encode().translate(_ASCII_PUNCTUATION, b"'`").decode().split())
    text = unicodedata.normalize("NFKD", text.replace("™", "").replace("´", "")).casefold()
    return " ".join(_ACCENT.sub("", text).translate(_SPELLED).translate(_PUNCTUATION).split())


def _without_annotations(title: str) -> tuple[str, bool]:
    """The title, and whether an annotation named another language."""
    foreign = False
    while title.rstrip(". ").endswith(("]", ")")) and (found := _ANNOTATION.search(title)) and found.start():
        foreign |= not re.search("review|refs|abstract|letter|comment|appears| in ", found[0], re.IGNORECASE)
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
    telling = [word for word in name.split() if len(word) > 1 and word not in _PARTICLES]
    return intern(" ".join(telling) or name)


def _venue(journal: str) -> str:
    name = _JOURNAL_SUBTITLE.split(journal, maxsplit=1)[0]
    return intern(" ".join(word for word in words(name).split() if word not in _SMALL_WORDS))


def _number(text: str) -> str:
    return intern(found[1]) if (found := _NUMBER.search(text)) else ""


def _page_range(pages: str) -> tuple[str, str]:
    """ "123-9" gives 123 and 129. A range that a spreadsheet turned into a date gives nothing."""
    found = _PAGES.search(pages)
    if not found or _SPREADSHEET_DATE.search(pages):
        return "", ""
    first, last = found[2], found[3] or ""
    last = first[: max(0, len(first) - len(last))] + last
    return intern(first), intern(last if last != first else "")
