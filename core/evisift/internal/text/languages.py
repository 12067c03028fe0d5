"""The codes of the languages that CLD2 can tell."""

import pycld2

# CLD2 keeps two codes that ISO 639 has replaced, and calls Bokmål Norwegian.
_RENAMED = {"iw": "he", "jw": "jv", "nb": "no"}


def language_code(tag: str) -> str:
    """The ISO 639 code in a tag such as `pt-BR`."""
    code = tag.strip().lower().replace("_", "-").partition("-")[0]
    return _RENAMED.get(code, code)


LANGUAGES = frozenset(
    language_code(code)
    for name, code in pycld2.LANGUAGES
    if name in pycld2.DETECTED_LANGUAGES and not code.startswith("xx")
)
