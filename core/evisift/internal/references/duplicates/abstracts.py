"""A small sketch of an abstract, and how alike two are. The index cannot afford to keep the text."""

import re
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple
from zlib import crc32

from evisift.internal.references.duplicates.text import ENGLISH, is_english, words
from evisift.internal.references.markup import without_markup

_PLACEHOLDER = re.compile(r"no abstract|abstract (?:is )?(?:not |un)available|not have an abstract", re.IGNORECASE)
_OPENING_NOTICE = re.compile(r"(?:©|Copyright|\([cC]\)) ?(?:© ?)?\d{4}[^.]{0,150}\.")
_CLOSING_NOTICE = re.compile(
    r"©|Copyright|COPYRIGHT|\([cC]\) ?\d{4}|\(Psyc|\(ABSTRACT TRUNC|\[ABSTRACT FROM|This article is protected"
)
_HEADINGS = b"abstract background introduction objective objectives aim aims purpose methods results conclusions"
_STOP_WORDS = ENGLISH | {b"a", b"an", b"as", b"or", *_HEADINGS.split()}
_ONLY_DIGITS = bytes(code if chr(code) in "0123456789" else 32 for code in range(256))
_SEPARATORS = bytes(code for code in range(128) if not chr(code).isalnum())
_ONLY_LETTERS = bytes(code if code < 128 and chr(code).isalnum() else 32 for code in range(256))
_NOTICE_CHARS = 500
_SKETCHED_CHARS = 800
_WORD_BITS = 1024
_FIGURE_BITS = 256
# In bytes. It takes less text to tell two abstracts apart than to be sure that they are one.
_ENOUGH_TO_DIFFER = 60
_ENOUGH_TO_AGREE = 100


class Text(IntEnum):
    DIFFERENT = 0
    # Much is shared, but not the figures or not all the sentences: another version, or a sister study.
    REVISED = 1
    # One is missing, too short or in another language.
    UNKNOWN = 2
    # The same, as far as the shorter one goes.
    ALIKE = 3
    IDENTICAL = 4


class Sketch(NamedTuple):
    # Hashes of its first letters and of all of them.
    opening: int
    whole: int
    # Sets, with one bit for each member.
    words: int
    figures: int
    english: bool
    is_long_enough: bool


def sketch_of(abstract: str) -> Sketch | None:
    if len(abstract) < 200 and _PLACEHOLDER.search(abstract):
        return None
    text = _without_notices(without_markup(abstract))
    encoded = text.encode(errors="replace").lower()
    letters = encoded.translate(None, _SEPARATORS)
    if len(letters) < _ENOUGH_TO_DIFFER:
        return None
    # `words` is slow past ASCII, and a few symbols or accents do not change the outcome.
    nearly_ascii = len(encoded) < 1.02 * len(text)
    start = (
        encoded[:_SKETCHED_CHARS].translate(_ONLY_LETTERS)
        if nearly_ascii
        else words(text[:_SKETCHED_CHARS]).encode(errors="replace")
    )
    vocabulary = set(start.split())
    # An abstract that was cut short may end in half a number.
    figures = encoded.rstrip(b". 0123456789").translate(_ONLY_DIGITS, b",").split()
    return Sketch(
        hash(letters[:_ENOUGH_TO_DIFFER]),
        hash(letters),
        _as_bits(vocabulary - _STOP_WORDS, _WORD_BITS),
        _as_bits(figures, _FIGURE_BITS),
        is_english(vocabulary),
        len(letters) >= _ENOUGH_TO_AGREE,
    )


def compare_abstracts(a: Sketch | None, b: Sketch | None) -> Text:
    if not (a and b and a.words and b.words):
        return Text.UNKNOWN
    shared = _share_in_common(a.words, b.words)
    if shared < 0.75 and a.english != b.english:
        return Text.UNKNOWN
    if shared < 0.45:
        return Text.DIFFERENT
    if shared < 0.75 or (a.figures & ~b.figures and b.figures & ~a.figures):
        return Text.REVISED
    if not (a.is_long_enough and b.is_long_enough):
        return Text.UNKNOWN
    return Text.IDENTICAL if a.whole == b.whole else Text.ALIKE


def _without_notices(text: str) -> str:
    if found := _OPENING_NOTICE.match(text):
        text = text[found.end() :]
    found = _CLOSING_NOTICE.search(text, max(_ENOUGH_TO_DIFFER, len(text) - _NOTICE_CHARS))
    return text[: found.start()] if found else text


def _as_bits(members: Iterable[bytes], size: int) -> int:
    # Not `hash`, which would make the verdict differ from run to run.
    bits = 0
    for code in map(crc32, members):
        bits |= 1 << code % size
    return bits


def _share_in_common(a: int, b: int) -> float:
    """How much of the smaller set is in the larger, beyond what chance would put there."""
    few, many = sorted((a.bit_count(), b.bit_count()))
    chance = many / _WORD_BITS
    return ((a & b).bit_count() / few - chance) / (1 - chance)
