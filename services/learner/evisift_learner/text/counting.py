"""Numbering and counting the words of many texts at once."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from evisift.internal.text.terms import folded_bytes

# A scipy.sparse.csr_array. SciPy has no types.
SparseRows = Any

_BATCH_TEXTS = 1000
_TABLE_BITS = 17
_MASKS = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
# Any large odd number spreads the words over the table.
_MIXER = np.uint64(0x9E3779B97F4A7C15)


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


class Numberer:
    """Numbers the words of many texts at once, several times faster than one dictionary look-up for each.

    A word of up to 16 bytes is two integers, which a table in NumPy remembers. Only the rest are asked of `number_of`.
    """

    def __init__(self, number_of: Callable[[str], int]) -> None:
        self._number_of = number_of
        self._halves = np.zeros((2, 1 << _TABLE_BITS), np.uint64)
        self._numbers = np.zeros(1 << _TABLE_BITS, np.int32)

    def __call__(self, texts: Sequence[str]) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
        """The numbers of the texts' `words`, end to end, and how many each text has."""
        parts = [folded_bytes(text) for text in texts]
        content = b" ".join([b"", *parts, b" " * 16])
        is_letter = np.frombuffer(content, np.uint8) != ord(" ")
        starts, ends = np.flatnonzero(is_letter[1:] != is_letter[:-1]).reshape(-1, 2).T + 1
        lengths, eights = ends - starts, np.ndarray(len(content) - 7, "<u8", content, strides=1)
        first = eights[starts] & _MASKS[np.minimum(lengths, 8)]
        second = eights[starts + 8] & _MASKS[np.clip(lengths - 8, 0, 8)]
        slots = ((first + second * _MIXER) * _MIXER >> np.uint64(64 - _TABLE_BITS)).astype(np.intp)

        def ask(wanted: NDArray[np.intp]) -> list[int]:
            spans = zip(starts[wanted].tolist(), ends[wanted].tolist(), strict=True)
            return [self._number_of(content[start:end].decode()) for start, end in spans]

        def unknown(among: Any) -> NDArray[np.bool_]:
            held = self._halves[0][slots[among]], self._halves[1][slots[among]]
            return np.asarray((held[0] != first[among]) | (held[1] != second[among]) | (lengths[among] > 16))

        numbers, missed = self._numbers[slots], np.flatnonzero(unknown(slice(None)))
        short = missed[lengths[missed] <= 16]
        new = np.sort(short[np.unique(slots[short], return_index=True)[1]])
        self._halves[:, slots[new]], self._numbers[slots[new]] = (first[new], second[new]), ask(new)
        numbers[missed] = self._numbers[slots[missed]]
        rest = missed[unknown(missed)]
        numbers[rest] = ask(rest)
        return numbers, np.diff(np.searchsorted(starts, np.cumsum([1, *(len(part) + 1 for part in parts)])))


def count_columns(rows: NDArray[np.integer], columns: NDArray[np.integer], shape: tuple[int, int]) -> SparseRows:
    """How often each (row, column) occurs, as float32. Several times faster than SciPy's own conversion."""
    cells, counts = np.unique(rows.astype(np.int64) << 32 | columns, return_counts=True)
    starts = np.searchsorted(cells, np.arange(shape[0] + 1, dtype=np.int64) << 32).astype(np.int32)
    return sparse.csr_array((counts.astype(np.float32), (cells & 0xFFFFFFFF).astype(np.int32), starts), shape)


def count_words(texts: Iterable[str], vocabulary: Vocabulary, number: Numberer | None = None) -> SparseRows:
    """One row of counts a text, and one column for each word of the vocabulary, which grows to hold them all."""
    blocks, remaining, number = [], iter(texts), number or Numberer(vocabulary.__getitem__)
    while batch := list(islice(remaining, _BATCH_TEXTS)):
        numbers, lengths = number(batch)
        blocks.append(count_columns(np.repeat(np.arange(len(batch)), lengths), numbers, (len(batch), len(vocabulary))))
    for block in blocks:
        block.resize((block.shape[0], len(vocabulary)))
    return sparse.vstack(blocks, format="csr") if blocks else sparse.csr_array((0, len(vocabulary)), dtype=np.float32)
