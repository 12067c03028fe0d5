"""Which language a record is written in, as CLD2 tells it."""

import pycld2

from evisift.internal.text.languages import language_code

# Enough for a title and the start of an abstract, before any translation that follows it.
_SAMPLE_CHARS = 800
_UNKNOWN = "un"


def language_of(text: str) -> str:
    """The code of the text's main language, or "" if it gives too little to go on."""
    sample = " ".join(text[:_SAMPLE_CHARS].split())
    if not sample.isprintable():
        # CLD2 refuses control characters.
        sample = "".join(filter(str.isprintable, sample))
    # A guess on a few ASCII words takes drug names for rare languages. Other letters are a clue in themselves.
    _, _, ((_, tag, _, _), *_) = pycld2.detect(sample, isPlainText=True, bestEffort=not sample.isascii())
    return "" if tag == _UNKNOWN else language_code(tag)
