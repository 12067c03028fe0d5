"""Text reduced to the words that databases agree on, in any script."""

import re
import unicodedata

from evisift.internal.references.markup import without_markup

# Accents of Latin, Greek and Cyrillic. In other scripts a mark is a vowel, and stays.
_ACCENT = re.compile("[\u0300-\u036f'’`´]")
_GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau"
_SPELLED = {ord("α") + at: name for at, name in enumerate(_GREEK.split())} | str.maketrans(
    {"ω": "omega", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "ð": "d", "þ": "th"}
)
_PUNCTUATION = {code: " " for code in range(0x10000) if unicodedata.category(chr(code))[0] in "PSZC"}
_ASCII_PUNCTUATION = bytes(code if chr(code).isalnum() else 32 for code in range(128)).ljust(256)
ENGLISH = frozenset(
    b"the and of with for from to by at on in that this these were was are is we our their after than".split()
)
# The commonest words of the languages that share a few of those: "in", "was", "of", "to", "for".
_FOREIGN = frozenset(
    b"der die das und mit von bei den ist wurden eine het een van en met zijn de la le les des et du une el los "
    b"las del con que por para em com uma di il che della og och av af som att na ze sie jest oraz ve bir ile".split()
)


def words(text: str) -> str:
    """Lower case, without accents, markup or punctuation."""
    text = without_markup(text).replace("&", " and ")
    if text.isascii():
        return " ".join(text.lower().encode().translate(_ASCII_PUNCTUATION, b"'`").decode().split())
    text = unicodedata.normalize("NFKD", text.replace("™", "").replace("´", "")).casefold()
    return " ".join(_ACCENT.sub("", text).translate(_SPELLED).translate(_PUNCTUATION).split())


def is_english(vocabulary: set[bytes]) -> bool:
    return len(ENGLISH & vocabulary) > len(_FOREIGN & vocabulary)
