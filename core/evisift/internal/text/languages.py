"""Which language a record is written in, as CLD2 tells it."""

import pycld2

# Enough for a title and the start of an abstract, before any translation that follows it.
_SAMPLE_CHARS = 800
# CLD2 keeps two codes that ISO 639 has replaced, and calls Bokmål Norwegian.
_RENAMED = {"iw": "he", "jw": "jv", "nb": "no"}
_UNKNOWN = "un"


def language_code(tag: str) -> str:
    """The ISO 639 code in a tag such as `pt-BR`."""
    code = tag.strip().lower().replace("_", "-").partition("-")[0]
    return _RENAMED.get(code, code)


LANGUAGES = frozenset(
    language_code(code)
    for name, code in pycld2.LANGUAGES
    if name in pycld2.DETECTED_LANGUAGES and not code.startswith("xx")
)


def language_of(text: str) -> str:
    """The code of the text's main language, or "" if it gives too little to go on."""
    sample = " ".join(text[:_SAMPLE_CHARS].split())
    if not sample.isprintable():
        # CLD2 refuses control characters.
        sample = "".join(filter(str.isprintable, sample))
    # A guess on a few ASCII words takes drug names for rare languages. Other letters are a clue in themselves.
    _, _, ((_, tag, _, _), *_) = pycld2.detect(sample, isPlainText=True, bestEffort=not sample.isascii())
    return "" if tag == _UNKNOWN else language_code(tag)
