"""Text to words, in any script."""

import re
import unicodedata
from functools import lru_cache

from icu4py.breakers import WordBreaker

_NON_ASCII = re.compile(r"[^\x00-\x7f]+")
_ACCENTS = re.compile("[\u0300-\u036f\u00ad]")
# Thai, Lao, Myanmar, Khmer, kana and Han are written without spaces, so ICU's dictionaries find their words.
UNSPACED = re.compile(
    "[\uff66-\uff9f\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff]+"
)
_FOLD_ASCII = bytes(
    byte if byte > 127 else ord(chr(byte).lower() if chr(byte).isalnum() else " ") for byte in range(256)
)


@lru_cache(maxsize=4096)
def _fold_character(character: str) -> str:
    if _ACCENTS.match(character):
        return ""
    if unicodedata.category(character)[0] not in "LMN":
        return " "
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", character).casefold())
    return unicodedata.normalize("NFC", plain)


def _spaced(run: re.Match[str]) -> str:
    return f" {' '.join(WordBreaker(run[0], 'und'))} "


def _fold_run(run: re.Match[str]) -> str:
    return "".join(map(_fold_character, UNSPACED.sub(_spaced, unicodedata.normalize("NFC", run[0]))))


def words(text: str) -> list[str]:
    """The runs of letters and digits, in lower case and without accents."""
    return folded(text).split()


def folded(text: str) -> str:
    """Its words, with spaces for all else."""
    return folded_bytes(text).decode()


def folded_bytes(text: str) -> bytes:
    return (text if text.isascii() else _NON_ASCII.sub(_fold_run, text)).encode().translate(_FOLD_ASCII)
