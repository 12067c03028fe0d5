"""Text to words and word counts, the same for the learner and the ranker, in any script."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import Any

import numpy as np
from icu4py.breakers import WordBreaker
from numpy.typing import NDArray
from scipy import sparse

# A scipy.sparse.csr_array. SciPy has no types.
SparseRows = Any

_BATCH_TEXTS = 1000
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
    if not text.isascii():
        text = _NON_ASCII.sub(_fold_run, text)
    return text.encode().translate(_FOLD_ASCII).decode()


@cache
def stop_words() -> frozenset[str]:
    """Common English words."""
    # Imported here because scikit-learn takes a second to load.
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return frozenset(ENGLISH_STOP_WORDS)


class Vocabulary(dict[str, int]):
    """Numbers words in the order in which they are first looked up with []. `get` and `in` add nothing."""

    def __missing__(self, word: str) -> int:
        self[word] = number = len(self)
        return number

    def number(self, text: Sequence[str]) -> NDArray[np.int32]:
        return np.fromiter(map(self.__getitem__, text), np.int32, len(text))


def count_columns(rows: NDArray[np.integer], columns: NDArray[np.integer], shape: tuple[int, int]) -> SparseRows:
    """How often each (row, column) occurs, as float32. Several times faster than SciPy's own conversion."""
    cells, counts = np.unique(rows.astype(np.int64) << 32 | columns, return_counts=True)
    starts = np.searchsorted(cells, np.arange(shape[0] + 1, dtype=np.int64) << 32).astype(np.int32)
    return sparse.csr_array((counts.astype(np.float32), (cells & 0xFFFFFFFF).astype(np.int32), starts), shape)


def count_words(texts: Iterable[str], vocabulary: Vocabulary) -> SparseRows:
    """One row of counts a text, and one column for each word of the vocabulary, which grows to hold them all."""
    blocks, remaining = [], iter(texts)
    while batch := [vocabulary.number(words(text)) for text in islice(remaining, _BATCH_TEXTS)]:
        rows = np.repeat(np.arange(len(batch)), [len(numbers) for numbers in batch])
        blocks.append(count_columns(rows, np.concatenate(batch), (len(batch), len(vocabulary))))
    for block in blocks:
        block.resize((block.shape[0], len(vocabulary)))
    return sparse.vstack(blocks, format="csr") if blocks else sparse.csr_array((0, len(vocabulary)), dtype=np.float32)
