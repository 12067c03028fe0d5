"""TF-IDF of words and word pairs, with logarithmic counts, smoothed IDF and pivoted lengths."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import islice
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from evisift.internal.session.ports.sessions import RecordText
from evisift_learner import tuning
from evisift_learner.featurising import stack
from evisift_learner.featurising.cores import on_cores
from evisift_learner.featurising.corpus import Corpus, without_stop_words
from evisift_learner.featurising.heap import release_freed_memory
from evisift_learner.featurising.rows import Rows, inverse_lengths, row_squares
from evisift_learner.featurising.stack import Stack
from evisift_learner.featurising.term_counts import PAIRS_FROM, Keys, TermCounts, count_terms, tally
from evisift_learner.text.basis import first_with_text
from evisift_learner.text.counting import Numberer, SparseRows, Vocabulary

Item = TypeVar("Item")

# It has the number 0.
_UNKNOWN = ""
_BATCHES_PER_RELEASE = 8
_BYTES_PER_WORD = 130


class TfIdf:
    """Its terms and weights come from the corpus's basis. The other records are read in those terms."""

    def __init__(self, corpus: Corpus) -> None:
        self._normalize = corpus.normalize
        self._vocabulary = Vocabulary({_UNKNOWN: 0})
        records, batches, number = corpus.records(), [], Numberer(self._vocabulary.__getitem__)
        digests: list[int] = []
        for batch in _batched(first_with_text(records, corpus.basis)):
            batches.append(self._counted([_fields(record) for record in batch], number))
            digests += map(_digest, batch)
        self._digests, self._words = np.array(digests, np.int64), list(self._vocabulary)
        # A removed record is blank, and counts in no statistic.
        self.counted = np.concatenate(
            [np.bincount(counts.indices, minlength=counts.shape[0]) > 0 for _, counts in batches]
        )
        self._keys, holders = _worth_keeping(*tally(batches))
        # The commonest terms get the first columns, which keeps their weights together in the CPU's cache.
        self._term_of = np.argsort(-holders, kind="stable")
        self._column_of = np.argsort(self._term_of).astype(np.int32)
        idf = (1 + np.log((1 + self.counted.sum()) / (1 + holders))) ** tuning.IDF_POWER
        self._weight_of = np.where(self._keys < PAIRS_FROM, idf, tuning.PAIR_WEIGHT * idf).astype(np.float32)
        blocks = []
        # A few at a time, so as never to hold all the counts and all the weights.
        while some := batches[:_BATCHES_PER_RELEASE]:
            del batches[:_BATCHES_PER_RELEASE]
            blocks += on_cores(self._weighed, some)
            if batches:
                release_freed_memory()
        self._measure(blocks)
        self.records = Stack.of_blocks(on_cores(self._pivoted, blocks))
        for batch in _batched(records):
            self._read(batch)

    @property
    def nbytes(self) -> int:
        tables = self._keys, self._term_of, self._column_of, self._weight_of, self._common, self._digests
        return self.records.nbytes + sum(table.nbytes for table in tables) + _BYTES_PER_WORD * len(self._words)

    def updated(self, changed: Sequence[RecordText]) -> "TfIdf | None":
        """A copy with these records added or replaced. None if the text of one in the basis has changed."""
        basis = len(self._digests)
        if any(_digest(record) != self._digests[record.position] for record in changed if record.position < basis):
            return None
        later = copy(self)
        for batch in _batched(record for record in changed if record.position >= basis):
            later._read(batch)
        return later

    def project(self, texts: Sequence[str]) -> Rows:
        """Other texts in the records' terms."""
        rows = (self._rows([[text] for text in batch]) for batch in _batched(texts))
        return self.records.empty.above(*rows)

    def term(self, column: int) -> str:
        second, first = divmod(int(self._keys[self._term_of[column]]), PAIRS_FROM)
        return f"{self._words[first]} {self._words[second]}".rstrip()

    def _read(self, records: Sequence[RecordText]) -> None:
        rows = self._rows([_fields(record) for record in records])
        self.records = self.records.patched(np.array([record.position for record in records]), rows)

    def _rows(self, texts: Sequence[Sequence[str]]) -> Rows:
        known = Numberer(lambda word: self._vocabulary.get(word, 0))
        return self._pivoted(self._weighed(self._counted(texts, known)))

    def _counted(self, texts: Sequence[Sequence[str]], number: Numberer) -> TermCounts:
        """Each text is its fields."""
        fields = [without_stop_words(field) if self._normalize else field for text in texts for field in text]
        return count_terms(*number(fields), [len(text) for text in texts])

    def _weighed(self, batch: TermCounts) -> SparseRows:
        terms = np.searchsorted(self._keys, batch.keys)
        kept = np.flatnonzero(terms < len(self._keys))
        kept = kept[self._keys[terms[kept]] == batch.keys[kept]]
        # Turned into rows in the order of the columns, each row comes out sorted.
        kept = kept[np.argsort(self._column_of[terms[kept]])]
        counts, terms = batch.counts[:, kept].tocsr(), terms[kept]
        values = (1 + np.log(counts.data, dtype=np.float32)) * self._weight_of[terms][counts.indices]
        columns = self._column_of[terms][counts.indices]
        return sparse.csr_array((values, columns, counts.indptr), (counts.shape[0], len(self._keys)))

    def _measure(self, blocks: Sequence[SparseRows]) -> None:
        squares = on_cores(row_squares, blocks)
        lengths = np.sqrt(np.concatenate([each[each > 0] for each in squares]))
        self._usual_length = float(np.median(lengths)) if len(lengths) else 1.0
        unit_sum = sum(block.T @ inverse_lengths(each) for block, each in zip(blocks, squares, strict=True))
        # The product of a row of length 1 with this is its mean cosine to the records, over the usual one.
        self._common = np.asarray(unit_sum * (len(lengths) / (float(np.dot(unit_sum, unit_sum)) or 1)), np.float32)

    def _pivoted(self, matrix: SparseRows) -> Rows:
        """Scales the rows in place, so that one of the usual length and commonness has length 1."""
        power, inverses = tuning.LENGTH_POWER, inverse_lengths(row_squares(matrix))
        commonness = np.maximum(matrix @ self._common * inverses, tuning.LEAST_COMMONNESS)
        scales = inverses**power / self._usual_length ** (1 - power) * commonness**-tuning.COMMONNESS_POWER
        matrix.data *= np.repeat(scales, np.diff(matrix.indptr))
        return Rows(matrix, np.zeros((len(scales), 0), np.float32))


def _batched(items: Iterable[Item]) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, stack.BLOCK_ROWS)):
        yield batch


def _fields(record: RecordText) -> list[str]:
    return [*[record.title] * tuning.TITLE_REPEATS, record.abstract, *[*record.keywords] * tuning.KEYWORD_REPEATS]


def _digest(record: RecordText) -> int:
    """Good within this process, which is all that it is kept for."""
    return hash((record.title, record.abstract, *record.keywords))


def _worth_keeping(keys: Keys, holders: NDArray[np.int32]) -> tuple[Keys, NDArray[np.int32]]:
    is_pair = keys >= PAIRS_FROM
    pair_holders = np.sort(holders[is_pair])
    too_rare = pair_holders[-tuning.MOST_PAIRS - 1] if len(pair_holders) > tuning.MOST_PAIRS else 0
    kept = np.where(is_pair, holders >= max(tuning.PAIR_MIN_RECORDS, too_rare + 1), holders >= tuning.WORD_MIN_RECORDS)
    return keys[kept], holders[kept]
