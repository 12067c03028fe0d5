"""How alike one part of two citations is."""

import re
from collections import Counter
from enum import IntEnum

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA, Indel, LCSseq


class Likeness(IntEnum):
    DIFFERENT = 0
    # Much is shared, but a word is missing or replaced.
    SIMILAR = 1
    # One title is the other with a subtitle, a translation or other words added.
    EXTENDED = 2
    # The same but for spelling.
    SAME = 3


# Words that make a title that of another publication about the same study.
_NOTICES = frozenset(
    "erratum errata corrigendum correction retraction retracted withdrawn reply replies respond response comment "  # noqa: SIM905
    "comments commentary re editorial discussion addendum protocol update updated".split()
)
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "v": "5", "vi": "6", "vii": "7", "viii": "8", "ix": "9"}
_COUNTED = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
_NUMERALS = _ROMAN | _COUNTED
_FILLERS = frozenset({"the", "an", "of", "and", "in", "on", "for", "to", "sup", "sub", "inf"})
_PLURAL = re.compile(r"(?<=\w{3})s\b")
_TELLING_LETTERS = 25


def compare_titles(a: str, b: str) -> Likeness:
    if a.replace(" ", "") == b.replace(" ", ""):
        return Likeness.SAME
    short, long = sorted((a, b), key=len)
    if Indel.normalized_similarity(a, b) < 0.7 and not _is_part(short, long):
        return Likeness.DIFFERENT
    changes = [(x, y) for x, y in _changes(_plain_words(short), _plain_words(long)) if not _is_misspelling(x, y)]
    if not changes:
        return Likeness.SAME
    only_added = all(not removed for removed, _ in changes) or _is_part(short, long)
    return Likeness.EXTENDED if only_added and is_telling(short) else Likeness.SIMILAR


def is_telling(title: str) -> bool:
    """Whether a title is too long to recur by chance. Counted in bytes, since a Chinese character says more."""
    return len(title.encode(errors="replace")) >= _TELLING_LETTERS


def notices_differ(a: str, b: str) -> bool:
    return _NOTICES.intersection(a.split()) != _NOTICES.intersection(b.split())


def numbers_differ(a: str, b: str) -> bool:
    """Whether each title has a number or a lone letter that the other lacks: parts 1 and 2, hepatitis B and C."""
    x, y = (Counter(re.findall(r"\d+|\b[b-z]\b|(?<=\w )a\b", " ".join(_plain_words(title)))) for title in (a, b))
    return bool(x - y and y - x)


def _is_part(short: str, long: str) -> bool:
    # The first test is far quicker, and few titles pass it.
    if LCSseq.similarity(short, long) < 0.9 * len(short):
        return False
    return is_telling(short) and fuzz.partial_ratio(short, long, score_cutoff=95) > 0


def _plain_words(title: str) -> list[str]:
    return [_NUMERALS.get(word, word) for word in title.removeprefix("a ").split() if word not in _FILLERS]


def _changes(a: list[str], b: list[str]) -> list[tuple[str, str]]:
    """The stretches in which two lists of words differ."""
    changes, start_a, start_b = [], 0, 0
    for block in Indel.opcodes(a, b).as_matching_blocks():
        if (block.a, block.b) != (start_a, start_b):
            changes.append((" ".join(a[start_a : block.a]), " ".join(b[start_b : block.b])))
        start_a, start_b = block.a + block.size, block.b + block.size
    return changes


def _is_misspelling(a: str, b: str) -> bool:
    """One slip in a long word. Two would make "hypertension" of "hypotension", and "female" of "male"."""
    if {a, b} == {"a", ""} or a.replace(" ", "") == b.replace(" ", ""):
        return True
    a, b = (_PLURAL.sub("", text).replace(" ", "") for text in (a, b))
    if a == b:
        return True
    # A first letter can turn the meaning: atypical, afferent. So can one character where each is a word.
    is_long_word = min(len(a), len(b)) >= 6 and (a + b).isalpha() and a[0] == b[0] and max(a + b) < "\u3000"
    return is_long_word and OSA.distance(a, b, score_cutoff=1) <= 1


def same_authors(a: tuple[str, ...], b: tuple[str, ...]) -> bool | None:
    """None where either list is missing, or where they share some names but not enough."""
    if not a or not b or a[0].isascii() != b[0].isascii():
        return None
    short, long = sorted((a, b), key=len)
    shared = sum(any(_same_name(name, other) for other in long) for name in short)
    if _same_name(a[0], b[0]):
        return True if shared * 2 > len(short) else None
    if shared >= max(2, 0.75 * len(short)):
        return True
    return None if shared else False


def _same_name(a: str, b: str) -> bool:
    if a == b or not set(a.split()).isdisjoint(b.split()):
        return True
    return min(len(a), len(b)) > 4 and Indel.normalized_similarity(a, b) >= 0.82


def same_venue(a: tuple[str, ...], b: tuple[str, ...]) -> bool | None:
    """Allows for abbreviations and acronyms. None where one is missing, or only begins as the other does."""
    answers = {_same_journal(x, y) for x in a for y in b}
    return True if True in answers else False if answers == {False} else None


def _same_journal(a: str, b: str) -> bool | None:
    if a.isascii() != b.isascii():
        return None
    short, long = sorted((a.split(), b.split()), key=lambda parts: (len(parts), len("".join(parts))))
    if "".join(short) in ("".join(long), "".join(word[0] for word in long)):
        return True
    if all(map(_abbreviates, short, long)):
        return True if len(short) == len(long) or len(short) > 2 else None
    remaining = iter(long)
    if all(any(_abbreviates(word, other) for other in remaining) for word in short):
        return None
    return None if Indel.normalized_similarity(a, b) > 0.85 else False


def _abbreviates(a: str, b: str) -> bool:
    """As "natl" does "national"."""
    short, long = sorted((a, b), key=len)
    letters = iter(long)
    return short[:2] == long[: len(short[:2])] and all(letter in letters for letter in short)
