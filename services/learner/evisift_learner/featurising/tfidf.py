"""TF-IDF of words and word pairs, with logarithmic counts, smoothed IDF and pivoted lengths."""

from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from evisift.internal.session.ports.sessions import RecordText
from evisift.internal.text.terms import SparseRows, Vocabulary
from evisift_learner import tuning
from evisift_learner.featurising.corpus import Corpus
from evisift_learner.featurising.heap import release_freed_memory
from evisift_learner.featurising.rows import Floats, Rows, inverse_lengths, row_squares
from evisift_learner.featurising.term_counts import PAIRS_FROM, Keys, TermCounts, count_terms, tally

_BREAK = ""
_BATCH_RECORDS = 1000
_BATCHES_PER_RELEASE = 8
_BYTES_PER_WORD = 130


class TfIdf:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._vocabulary = Vocabulary({_BREAK: 0})
        batches, records = [], corpus.records()
        while texts := [self._number(record) for record in islice(records, _BATCH_RECORDS)]:
            batches.append(count_terms(texts))
        self._words = list(self._vocabulary)
        # A removed record is blank, and counts in no statistic.
        self.has_words = np.concatenate([np.diff(batch.counts.indptr) > 0 for batch in batches])
        self._keys, holders = _worth_keeping(*tally(batches))
        # The commonest terms get the first columns, which keeps their weights together in the CPU's cache.
        self._term_of = np.argsort(-holders, kind="stable")
        self._column_of = np.argsort(self._term_of)
        idf = (1 + np.log((1 + self.has_words.sum()) / (1 + holders))) ** tuning.IDF_POWER
        self._weight_of = np.where(self._keys < PAIRS_FROM, idf, tuning.PAIR_WEIGHT * idf).astype(np.float32)

        matrix, squared_lengths = self._weigh(batches, int(holders.sum()))
        lengths = np.sqrt(squared_lengths[squared_lengths > 0])
        self._usual_length = float(np.median(lengths)) if len(lengths) else 1.0
        # The product of a row of length 1 with this is its mean cosine to the records, over the usual one.
        unit_sum = matrix.T @ inverse_lengths(squared_lengths)
        self._common = unit_sum * np.float32(len(lengths) / (float(unit_sum @ unit_sum) or 1))
        self.records = self._pivoted(matrix, squared_lengths)

    @property
    def nbytes(self) -> int:
        tables = sum(
            table.nbytes for table in (self._keys, self._term_of, self._column_of, self._weight_of, self._common)
        )
        return self.records.nbytes + tables + _BYTES_PER_WORD * len(self._words)

    def project(self, texts: Sequence[str]) -> Rows:
        """Other texts in the records' terms."""
        if not texts:
            return self.records[:0]
        numbered = [[self._vocabulary.get(word, 0) for word in self._fields([text])] for text in texts]
        batch = count_terms([np.array(numbers, np.int32) for numbers in numbered])
        return self._pivoted(*self._weigh([batch], batch.counts.nnz))

    def term(self, column: int) -> str:
        second, first = divmod(int(self._keys[self._term_of[column]]), PAIRS_FROM)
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

    def _weigh(self, batches: list[TermCounts], most_cells: int) -> tuple[SparseRows, Floats]:
        """The weights and each row's squared length. It empties `batches`, so as never to hold both whole."""
        values, columns = np.empty(most_cells, np.float32), np.empty(most_cells, np.int32)
        starts, squared_lengths, filled = [np.zeros(1, np.int64)], [], 0
        while batches:
            block = self._weigh_batch(batches.pop(0))
            cells = slice(filled, filled + block.nnz)
            values[cells], columns[cells] = block.data, block.indices
            starts.append(block.indptr[1:].astype(np.int64) + filled)
            squared_lengths.append(row_squares(block))
            filled += block.nnz
            if batches and len(batches) % _BATCHES_PER_RELEASE == 0:
                release_freed_memory()
        row_starts = np.concatenate(starts, dtype=np.int32 if filled < 2**31 else np.int64)
        shape = len(row_starts) - 1, len(self._keys)
        return sparse.csr_array((values[:filled], columns[:filled], row_starts), shape), np.concatenate(squared_lengths)

    def _weigh_batch(self, batch: TermCounts) -> SparseRows:
        terms = np.searchsorted(self._keys, batch.keys)
        kept = np.flatnonzero(terms < len(self._keys))
        kept = kept[self._keys[terms[kept]] == batch.keys[kept]]
        counts = batch.counts[:, kept]
        cell_terms = terms[kept][counts.indices]
        values = (1 + np.log(counts.data, dtype=np.float32)) * self._weight_of[cell_terms]
        block = sparse.csr_array(
            (values, self._column_of[cell_terms], counts.indptr), (counts.shape[0], len(self._keys))
        )
        block.sort_indices()
        return block

    def _pivoted(self, matrix: SparseRows, squared_lengths: Floats) -> Rows:
        """Scales the rows in place, so that one of the usual length and commonness has length 1."""
        power = tuning.LENGTH_POWER
        scales = inverse_lengths(squared_lengths) ** power / self._usual_length ** (1 - power)
        commonness = matrix @ self._common * inverse_lengths(squared_lengths)
        scales *= np.maximum(commonness, tuning.LEAST_COMMONNESS) ** -tuning.COMMONNESS_POWER
        for first in range(0, len(scales), _BATCH_RECORDS):
            starts = matrix.indptr[first : first + _BATCH_RECORDS + 1]
            matrix.data[starts[0] : starts[-1]] *= np.repeat(scales[first : first + _BATCH_RECORDS], np.diff(starts))
        return Rows(matrix, np.zeros((len(scales), 0), np.float32))


def _worth_keeping(keys: Keys, holders: NDArray[np.int32]) -> tuple[Keys, NDArray[np.int32]]:
    is_pair = keys >= PAIRS_FROM
    pair_holders = np.sort(holders[is_pair])
    too_rare = pair_holders[-tuning.MOST_PAIRS - 1] if len(pair_holders) > tuning.MOST_PAIRS else 0
    kept = np.where(is_pair, holders >= max(tuning.PAIR_MIN_RECORDS, too_rare + 1), holders >= tuning.WORD_MIN_RECORDS)
    return keys[kept], holders[kept]
