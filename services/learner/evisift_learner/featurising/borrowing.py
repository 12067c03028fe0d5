"""Words for texts in other languages, borrowed from the records in the session's main language that mean most the same.

Such a text shares no word with the rest, so a model of words would put it last whatever it says.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from evisift.internal.text.languages import language_of
from evisift_learner import tuning
from evisift_learner.featurising.rows import Positions, Rows
from evisift_learner.featurising.stack import Stack

# These bound the search, and its memory.
_MOST_LENDERS, _BLOCK = 20_000, 500


class Borrowing:
    def __init__(self, records: Stack, texts: Iterable[str]) -> None:
        """`records` has the words and the centred vectors of `texts`."""
        languages = [language_of(text) for text in texts]
        self._main = next((language for language, _ in Counter(filter(None, languages)).most_common(1)), "")
        lenders = np.flatnonzero([language == self._main for language in languages])
        self._lenders = records[lenders[:: -(-len(lenders) // _MOST_LENDERS)]]
        foreign = self._foreign(languages)
        self.records = records.patched(foreign, self._with_borrowed(records[foreign]))
        self.nbytes = self._lenders.nbytes + (self.records.nbytes if len(foreign) else 0)

    def applied_to(self, rows: Rows, texts: Sequence[str]) -> Rows:
        foreign = self._foreign([language_of(text) for text in texts])
        return Stack.of(rows).patched(foreign, self._with_borrowed(rows[foreign]))[:]

    def _foreign(self, languages: Sequence[str]) -> Positions:
        return np.flatnonzero([bool(self._main) and language not in ("", self._main) for language in languages])

    def _with_borrowed(self, rows: Rows) -> Rows:
        if not len(rows):
            return rows
        count, blocks = (
            min(tuning.LENDERS_PER_TEXT, len(self._lenders)),
            np.array_split(rows.dense, -(-len(rows) // _BLOCK)),
        )
        nearest = np.concatenate(
            [np.argpartition(block @ self._lenders.dense.T, -count)[:, -count:] for block in blocks]
        )
        shares = np.full(nearest.size, tuning.BORROWED_WEIGHT / count, np.float32)
        starts = np.arange(0, nearest.size + 1, count, dtype=np.int32)
        loans = sparse.csr_array((shares, nearest.ravel().astype(np.int32), starts), (len(rows), len(self._lenders)))
        return Rows(np.float32(tuning.OWN_WEIGHT) * rows.terms + loans @ self._lenders.terms, rows.dense)
