"""How often each word occurs in each record: all that the ranker keeps of a session's text."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from evisift.internal.session.ports.sessions import RecordText
from evisift.internal.text.terms import SparseRows, Vocabulary, count_words

_TITLE_REPEATS = 3
_BATCH_RECORDS = 1000
_BYTES_PER_WORD = 120


def _no_rows() -> SparseRows:
    return sparse.csr_array((0, 0), dtype=np.float32)


@dataclass(frozen=True, slots=True)
class WordCounts:
    """One row a position, and one column a word of the vocabulary."""

    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    # Of title, abstract and keywords, the title counting several times.
    counts: SparseRows = field(default_factory=_no_rows)
    title_counts: SparseRows = field(default_factory=_no_rows)
    has_abstract: NDArray[np.bool_] = field(default_factory=lambda: np.zeros(0, bool))

    def __len__(self) -> int:
        return len(self.has_abstract)

    @property
    def has_words(self) -> NDArray[np.bool_]:
        """A removed record is blank, and must count in no statistic."""
        return np.asarray(np.diff(self.counts.indptr) > 0)

    @property
    def nbytes(self) -> int:
        cells = sum(int(rows.data.nbytes + rows.indices.nbytes) for rows in (self.counts, self.title_counts))
        return cells + _BYTES_PER_WORD * len(self.vocabulary)

    def updated(self, texts: Iterable[RecordText]) -> "WordCounts":
        """A copy with these records added or replaced. Others may still be reading the original."""
        vocabulary, remaining, positions = Vocabulary(self.vocabulary), iter(texts), []
        counts, titles, has_abstract = [self.counts], [self.title_counts], self.has_abstract.tolist()
        while batch := list(islice(remaining, _BATCH_RECORDS)):
            counts.append(count_words(map(_whole_text, batch), vocabulary))
            titles.append(count_words((text.title for text in batch), vocabulary))
            has_abstract += [bool(text.abstract.strip()) for text in batch]
            positions += [text.position for text in batch]
        if not positions:
            return self
        rows = np.arange(max(len(self), positions[-1] + 1))
        rows[positions] = len(self) + np.arange(len(positions))
        return WordCounts(
            vocabulary,
            _stacked(counts, rows, len(vocabulary)),
            _stacked(titles, rows, len(vocabulary)),
            np.array(has_abstract)[rows],
        )


def _whole_text(text: RecordText) -> str:
    return " ".join([*[text.title] * _TITLE_REPEATS, text.abstract, *text.keywords])


def _stacked(blocks: list[SparseRows], rows: NDArray[np.intp], width: int) -> SparseRows:
    """These rows of the blocks, one below the other."""
    widened = [sparse.csr_array((block.data, block.indices, block.indptr), (block.shape[0], width)) for block in blocks]
    stack = sparse.vstack(widened, format="csr")
    return stack if stack.shape[0] == len(rows) else stack[rows]
