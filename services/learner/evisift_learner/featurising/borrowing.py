"""Words for texts in other languages, borrowed from the records in the session's main language that mean most the same.

Such a text shares no word with the rest, so a model of words would put it last whatever it says.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from evisift.internal.text.languages import language_of
from evisift_learner import tuning
from evisift_learner.featurising.rows import Rows

# These bound the search, and its memory.
_MOST_LENDERS, _BLOCK = 20_000, 500


class Borrowing:
    def __init__(self, records: Rows, texts: Iterable[str]) -> None:
        """`records` has the words and the centred vectors of `texts`."""
        languages = [language_of(text) for text in texts]
        self._main = next((language for language, _ in Counter(filter(None, languages)).most_common(1)), "")
        lenders = np.flatnonzero([language == self._main for language in languages])
        self._lenders = lenders[:: -(-len(lenders) // _MOST_LENDERS)]
        self._own = records
        self.records = self._with_borrowed(records, languages)

    def applied_to(self, rows: Rows, texts: Sequence[str]) -> Rows:
        return self._with_borrowed(rows, [language_of(text) for text in texts])

    def _with_borrowed(self, rows: Rows, languages: Sequence[str]) -> Rows:
        foreign = np.flatnonzero([language not in ("", self._main) for language in languages])
        if not len(foreign):
            return rows
        count, vectors = min(tuning.LENDERS_PER_TEXT, len(self._lenders)), self._own.dense[self._lenders]
        blocks = np.array_split(foreign, -(-len(foreign) // _BLOCK))
        nearest = np.concatenate(
            [np.argpartition(rows.dense[block] @ vectors.T, -count)[:, -count:] for block in blocks]
        )
        cells = np.repeat(foreign, count).astype(np.int32), self._lenders[nearest.ravel()].astype(np.int32)
        shares = np.full(nearest.size, tuning.BORROWED_WEIGHT / count, np.float32)
        loans = sparse.csr_array((shares, cells), (len(rows), len(self._own)))
        own_weights = np.ones(len(rows), np.float32)
        own_weights[foreign] = tuning.OWN_WEIGHT
        return Rows(
            sparse.csr_array(sparse.diags_array(own_weights) @ rows.terms + loans @ self._own.terms), rows.dense
        )
