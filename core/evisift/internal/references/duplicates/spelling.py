"""Whether two words that look alike are one word."""

import re

from rapidfuzz.distance import OSA, Prefix

_PLURAL = re.compile(r"(?<=\w{3})s\b")
# What is left of markup that lost its brackets.
_TAG_NAME = re.compile(r"\b(?:sub|sup|inf)\b")
_VARIANTS = (
    ("ph", "f"),
    ("leuc", "leuk"),
    ("mme", "m"),
    ("bre", "ber"),
    ("tre", "ter"),
    ("ence", "ense"),
    ("ey", "ay"),
)
# Parts of words that make another word when one takes the place of another.
_OPPOSITES = [
    parts.split("/")
    for parts in "micro/macro hyper/hypo inter/intra/infra/extra pre/post/peri/pro ante/anti endo/exo uni/bi "  # noqa: SIM905
    "homo/hetero abduct/adduct affer/effer male/female blast/clast phag/phas/plas trop/troph ileu/iliu ilea/ilia "
    "perine/perone ureter/urethr myo/myxo/myco/myelo miot/mitot/meiot stomy/tomy ate/ite/ide ase/ose ane/ene "
    "alpha/beta/gamma/delta/kappa/lambda iceland/ireland "
    "simul/stimul moral/mortal cystin/cystein causal/casual marital/martial fasting/feasting".split()
]
_VOWELS = frozenset("aeiouy")


def is_misspelling(a: str, b: str) -> bool:
    """Another spelling, or a slip that seldom makes another word: a letter dropped, doubled or out of order."""
    if {a, b} == {"a", ""} or a.replace(" ", "") == b.replace(" ", ""):
        return True
    x, y = usual_spelling(a), usual_spelling(b)
    if x == y:
        return True
    if not differ_in_one_letter(a, b) or are_opposites(a, b):
        return False
    if len(x) != len(y) or sorted(x) == sorted(y):
        return True
    # One letter for another may well make a word, unless it is an unstressed vowel deep in a long one.
    at = Prefix.similarity(x, y)
    return 5 <= at < len(x) - 3 and {x[at], y[at]} <= _VOWELS


def differ_in_one_letter(a: str, b: str) -> bool:
    """In a long word. Two would make "hypertension" of "hypotension"."""
    a, b = (_PLURAL.sub("", text).replace(" ", "") for text in (a, b))
    # A first letter can turn the meaning: atypical, afferent. So can one character where each is a word.
    is_long_word = min(len(a), len(b)) >= 6 and (a + b).isalpha() and a[0] == b[0] and max(a + b) < "\u3000"
    return is_long_word and OSA.distance(a, b, score_cutoff=1) <= 1


def are_opposites(a: str, b: str) -> bool:
    a, b = (_PLURAL.sub("", text).replace(" ", "") for text in (a, b))
    return a != b and any(
        a.replace(part, other, 1) == b for parts in _OPPOSITES for part in parts if part in a for other in parts
    )


def usual_spelling(text: str) -> str:
    text = _PLURAL.sub("", _TAG_NAME.sub("", text)).replace(" ", "")
    for spelling, other in _VARIANTS:
        text = text.replace(spelling, other)
    return text
