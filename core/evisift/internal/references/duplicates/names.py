"""Whether two citations name the same authors, and the same journal."""

from rapidfuzz.distance import Indel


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
