"""TF-IDF of words and word pairs: logarithmic counts, smoothed IDF and rows of unit length.

A term is a 64-bit key made of its words' numbers, so pairs are counted by sorting arrays and never exist as strings.
That is several times faster and smaller than a dictionary of pairs, and mostly runs outside the GIL.
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from evisift.internal.ports.sessions import RecordText
from evisift.internal.terms import SparseRows, Vocabulary, count_columns
from evisift_learner import tuning
from evisift_learner.corpus import Corpus
from evisift_learner.rows import Floats, Rows, inverse_lengths, row_squares

Keys = NDArray[np.int64]

# A word's key is its number. A pair's has the second word's number in the upper half.
_PAIRS_FROM = 1 << 32
# Word 0 ends a field, so that no pair spans two.
_BREAK = ""
_BATCH_RECORDS = 1000
_BYTES_PER_WORD = 130


class _Batch(NamedTuple):
    """Some texts' counts, with a column for each of `keys`."""

    keys: Keys
    counts: SparseRows


def _count(texts: Sequence[NDArray[np.int32]]) -> _Batch:
    words = np.concatenate(texts).astype(np.int64)
    rows = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
    single = np.flatnonzero(words)
    paired = single[words[single + 1] > 0]
    found = np.concatenate([words[single], words[paired + 1] << 32 | words[paired]])
    keys, columns = np.unique(found, return_inverse=True)
    return _Batch(keys, count_columns(np.concatenate([rows[single], rows[paired]]), columns, (len(texts), len(keys))))


def _document_frequencies(batches: Sequence[_Batch]) -> tuple[Keys, NDArray[np.int32]]:
    """The terms that get a column, and how many records have each. Most pairs are in one record, and get none."""
    repeated = [batch.keys[np.bincount(batch.counts.indices) > 1] for batch in batches]
    seen = np.concatenate([batch.keys for batch in batches] + repeated)
    seen.sort()
    again = np.append(seen[1:] == seen[:-1], False)[: len(seen)]
    kept = seen[again | (seen < _PAIRS_FROM)]
    keys = kept[np.diff(kept, prepend=0) > 0]
    frequencies = np.zeros(len(keys), np.int32)
    for batch in batches:
        columns, known = _find(keys, batch.keys)
        frequencies[columns[known]] += np.bincount(batch.counts.indices)[known]
    return keys, frequencies


def _find(keys: Keys, wanted: Keys) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    columns = np.searchsorted(keys, wanted)
    known = columns < len(keys)
    known[known] = keys[columns[known]] == wanted[known]
    return columns, known


class TfIdf:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._vocabulary = Vocabulary({_BREAK: 0})
        batches, records = [], corpus.records()
        while texts := [self._number(record) for record in islice(records, _BATCH_RECORDS)]:
            batches.append(_count(texts))
        self._words = list(self._vocabulary)
        self._keys, frequencies = _document_frequencies(batches)
        self._idf = (1 + np.log((1 + corpus.size) / (1 + frequencies))).astype(np.float32)
        self.records = self._weigh(batches, corpus.size, int(frequencies.sum()), 1 + np.log((1 + corpus.size) / 2))

    @property
    def nbytes(self) -> int:
        return self.records.nbytes + self._keys.nbytes + self._idf.nbytes + _BYTES_PER_WORD * len(self._words)

    def project(self, texts: Sequence[str]) -> Rows:
        """Other texts in the records' terms. What no record has is left out."""
        numbered = [[self._vocabulary.get(word, 0) for word in self._corpus.words(text)] for text in texts]
        batches = [_count([np.array([*numbers, 0], np.int32)]) for numbers in numbered]
        return self._weigh(batches, len(texts), sum(batch.counts.nnz for batch in batches), 0)

    def term(self, column: int) -> str:
        second, first = divmod(int(self._keys[column]), _PAIRS_FROM)
        return f"{self._words[first]} {self._words[second]}".rstrip()

    def _number(self, record: RecordText) -> NDArray[np.int32]:
        text = self._fields([record.title]) * tuning.TITLE_REPEATS
        text += self._fields([record.abstract])
        text += self._fields(record.keywords) * tuning.KEYWORD_REPEATS
        return self._vocabulary.number(text)

    def _fields(self, fields: Iterable[str]) -> list[str]:
        text = []
        for field in fields:
            text += self._corpus.words(field)
            text.append(_BREAK)
        return text

    def _weigh(self, batches: list[_Batch], row_count: int, most_cells: int, columnless_idf: float) -> Rows:
        """Empties `batches` as it goes, so that the counts and the weights are never both held whole."""
        values, columns = np.empty(most_cells, np.float32), np.empty(most_cells, np.int32)
        starts = np.zeros(row_count + 1, np.int32 if most_cells < 2**31 else np.int64)
        unshared: Floats = np.empty(row_count, np.float32)
        first = 0
        while batches:
            keys, weights = batches.pop(0)
            column_of, known = _find(self._keys, keys)
            idf = np.full(len(keys), columnless_idf, np.float32)
            idf[known] = self._idf[column_of[known]]
            weights.data = (1 + np.log(weights.data)) * idf[weights.indices]
            weights.data *= np.repeat(inverse_lengths(row_squares(weights)), np.diff(weights.indptr))
            whole = row_squares(weights)
            weights.data *= known[weights.indices]
            weights.eliminate_zeros()

            last = first + weights.shape[0]
            unshared[first:last] = whole - row_squares(weights)
            starts[first : last + 1] = starts[first] + weights.indptr
            cells = slice(starts[first], starts[last])
            values[cells], columns[cells] = weights.data, column_of[weights.indices]
            first = last
        matrix = sparse.csr_array((values[: starts[-1]], columns[: starts[-1]], starts), (row_count, len(self._keys)))
        return Rows(matrix, np.zeros((row_count, 0), np.float32), unshared)
