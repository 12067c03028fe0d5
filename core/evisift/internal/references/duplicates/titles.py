"""How alike two titles are, and whether their differences change the meaning."""

import re
from collections import Counter
from enum import IntEnum

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel, LCSseq

from evisift.internal.references.duplicates.spelling import (
    are_opposites,
    differ_in_one_letter,
    is_misspelling,
    usual_spelling,
)


class Likeness(IntEnum):
    DIFFERENT = 0
    # Much is shared, but one word stands in place of another.
    REWORDED = 1
    # Much is shared, but words are missing, or a letter differs that may or may not be a slip.
    SIMILAR = 2
    # One title is the other with a subtitle, a translation or other words added.
    EXTENDED = 3
    # The same but for spelling.
    SAME = 4


# Words that make a title that of another publication about the same study.
_NOTICES = frozenset(
    "erratum errata corrigendum correction retraction retracted withdrawn reply replies respond response comment "  # noqa: SIM905
    "comments commentary re editorial discussion addendum protocol update updated".split()
)
_NUMERALS = {
    word: str(number)
    for series in ("i ii iii iv v vi vii viii ix x xi xii xiii", "one two three four five six seven eight nine ten")
    for number, word in enumerate(series.split(), 1)
}
_SYNONYMS = _NUMERALS | {"vs": "versus", "positive": "plus", "negative": "minus"}
_FILLERS = frozenset({"the", "an", "of", "and", "in", "on", "for", "to"})
_GREEK = "alpha|beta|gamma|delta|epsilon|kappa|lambda|omega"
_MARK = re.compile(rf"\d+|\b[b-z]\b|(?<=\w )a\b|{_GREEK}|\b[lg]t\b")
# A sign with the two letters before it, since ER+/PR- is not ER-/PR+.
_SIGNED = re.compile(r".?.?(?:plus|minus)")
_LONE_MARK = re.compile(rf"(?:part |study |trial )?(?:[\d.]+[a-z]?|[b-z]|{_GREEK})")
_QUALIFIERS = frozenset({"plus", "minus", "lt", "gt", "eq", "no", "non", "not", "without", "anti", "pre", "post"})
_DISTINCTIVE_BYTES = 25


def compare_titles(a: str, b: str) -> Likeness:
    if a.replace(" ", "") == b.replace(" ", ""):
        return Likeness.SAME
    short, long = sorted((a, b), key=len)
    if Indel.normalized_similarity(a, b) < 0.7 and not _is_part(short, long):
        return Likeness.DIFFERENT
    changes = _changes(short, long)
    if not changes:
        return Likeness.SAME
    # A title may be cut off in a word, or run into what follows it.
    replaced = [(x, y) for x, y in changes if not y.replace(" ", "").startswith(x.replace(" ", ""))]
    if not replaced and is_distinctive(short) and (all(not x for x, _ in changes) or _is_part(short, long)):
        return Likeness.EXTENDED
    swapped = any(x and y and x.count(" ") == y.count(" ") and not differ_in_one_letter(x, y) for x, y in replaced)
    return Likeness.REWORDED if swapped else Likeness.SIMILAR


def are_close(a: str, b: str) -> bool:
    return Indel.normalized_similarity(a, b) >= 0.9


def differ_in_spelling(a: str, b: str) -> bool:
    """For titles that are the same but for slips: whether one may be a word, as in morality and mortality."""
    return usual_spelling(" ".join(_plain_words(a))) != usual_spelling(" ".join(_plain_words(b)))


def is_distinctive(title: str) -> bool:
    """Whether a title is too long to recur by chance. Counted in bytes, since a Chinese character says more."""
    return len(title.encode(errors="replace")) >= _DISTINCTIVE_BYTES


def notices_differ(a: str, b: str) -> bool:
    return _NOTICES.intersection(a.split()) != _NOTICES.intersection(b.split())


def numbers_differ(a: str, b: str) -> bool:
    """For titles that may be in two languages, where a lone letter can be a word."""
    return _neither_contains_the_other(*(re.findall(r"\d+", title) for title in (a, b)))


def meanings_differ(a: str, b: str) -> bool:
    """Parts 1 and 2, hepatitis B and C, under and over 65, microvascular and macrovascular."""
    if _neither_contains_the_other(_marks(a), _marks(b)):
        return True
    changes = _changes(*sorted((a, b), key=len))
    return any(are_opposites(word, other) for x, y in changes for word in x.split()[:3] for other in y.split()[:3])


def one_is_qualified(a: str, b: str) -> bool:
    """Whether only one has a sign, a negation or a lone number: CD4+, non-small cell, part 2."""
    changes = _changes(*sorted((a, b), key=len))
    return any(
        _QUALIFIERS.intersection(x.split()) != _QUALIFIERS.intersection(y.split())
        or (y.startswith(x) and _LONE_MARK.fullmatch(y.removeprefix(x).strip()))
        for x, y in changes
    )


def _marks(title: str) -> list[str]:
    words = _plain_words(title)
    # Some databases print a Greek letter as its initial.
    marks = [mark[0] if mark in _GREEK.split("|") else mark for mark in _MARK.findall(" ".join(words))]
    return marks + _SIGNED.findall("".join(words))


def _neither_contains_the_other(a: list[str], b: list[str]) -> bool:
    x, y = Counter(a), Counter(b)
    return bool(x - y and y - x)


def _is_part(short: str, long: str) -> bool:
    # The first test is far quicker, and few titles pass it.
    if LCSseq.similarity(short, long) < 0.9 * len(short):
        return False
    return is_distinctive(short) and fuzz.partial_ratio(short, long, score_cutoff=95) > 0


def _plain_words(title: str) -> list[str]:
    return [_SYNONYMS.get(word, word) for word in title.removeprefix("a ").split() if word not in _FILLERS]


def _changes(short: str, long: str) -> list[tuple[str, str]]:
    """The stretches in which two titles differ by more than spelling."""
    a, b = _plain_words(short), _plain_words(long)
    changes: list[tuple[str, str]] = []
    start_a = start_b = 0
    for block in Indel.opcodes(a, b).as_matching_blocks():
        x, y = a[start_a : block.a], b[start_b : block.b]
        if x or y:
            whole = " ".join(x), " ".join(y)
            if not is_misspelling(*whole):
                changes += zip(x, y, strict=True) if len(x) == len(y) else [whole]
        start_a, start_b = block.a + block.size, block.b + block.size
    return [change for change in changes if not is_misspelling(*change)]
