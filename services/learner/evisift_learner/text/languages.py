"""Which language a record is written in, as CLD2 tells it."""

import pycld2

from evisift.internal.text.languages import language_code

# Enough for a title and the start of an abstract, before any translation that follows it.
_SAMPLE_CHARS = 800
_UNKNOWN = "un"
# On less than this, CLD2 calls Spanish Galician or Guarani, and says that it is reliable.
_SURE_BYTES, _SURE_PERCENT = 120, 90


def language_of(text: str) -> str:
    """The code of the text's main language, or "" if it gives too little to go on."""
    return detect(text)[0]


def detect(text: str) -> tuple[str, bool]:
    """As `language_of`, and whether that is sure."""
    sample = " ".join(text[:_SAMPLE_CHARS].split())
    if not sample.isprintable():
        # CLD2 refuses control characters.
        sample = "".join(filter(str.isprintable, sample))
    # A guess on a few ASCII words takes drug names for rare languages. Other letters are a clue in themselves.
    is_reliable, _, ((_, tag, percent, _), *_) = pycld2.detect(
        sample, isPlainText=True, bestEffort=not sample.isascii()
    )
    is_sure = is_reliable and percent >= _SURE_PERCENT and len(sample.encode()) >= _SURE_BYTES
    return "" if tag == _UNKNOWN else language_code(tag), is_sure
