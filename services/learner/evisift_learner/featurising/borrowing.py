"""Words for texts in other languages, borrowed from the records in the session's main language that mean most the same.

Such a text shares no word with the rest, so a model of words would put it last whatever it says.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse, special

from evisift_learner import tuning
from evisift_learner.featurising.rows import Floats, Positions, Rows
from evisift_learner.featurising.stack import Stack
from evisift_learner.text.languages import language_of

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
        count = min(tuning.LENDERS_PER_TEXT, len(self._lenders))
        blocks = np.array_split(rows.dense, -(-len(rows) // _BLOCK))
        nearest, cosines = (
            np.concatenate(each) for each in zip(*(self._nearest(block, count) for block in blocks), strict=True)
        )
        closeness = np.clip(cosines / tuning.CLOSE_COSINE, 0, 1)
        shares = (
            tuning.BORROWED_WEIGHT * closeness * special.softmax(cosines / tuning.LENDER_COSINE_SCALE, axis=1)
        ).ravel()
        starts = np.arange(0, nearest.size + 1, count, dtype=np.int32)
        loans = sparse.csr_array((shares, nearest.ravel().astype(np.int32), starts), (len(rows), len(self._lenders)))
        return Rows(np.float32(tuning.OWN_WEIGHT) * rows.terms + loans @ self._lenders.terms, rows.dense)

    def _nearest(self, vectors: Floats, count: int) -> tuple[Positions, Floats]:
        products = vectors @ self._lenders.dense.T
        nearest = np.argpartition(products, -count)[:, -count:]
        # Centring gives all vectors one length.
        squared_length = np.einsum("ij,ij->i", vectors, vectors).max() or 1
        return nearest, np.take_along_axis(products, nearest, 1) / squared_length
