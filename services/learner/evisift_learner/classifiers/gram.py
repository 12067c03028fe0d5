"""The products of the relevant examples with each other, kept from one fit to the next."""

from collections.abc import Callable

import numpy as np

from evisift_learner.featurising.rows import Floats, Positions, Rows

# Up to this many new examples, a pass over the others for each is quicker than one sparse product for all.
_FEW = 4


class Gram:
    def __init__(self, like: Rows) -> None:
        self.slots: Positions = np.zeros(0, np.intp)
        self.rows = like
        self.products: Floats = np.zeros((0, 0), np.float32)

    @property
    def nbytes(self) -> int:
        return self.products.nbytes + self.rows.nbytes

    def hold(self, wanted: Positions, rows_of: Callable[[Positions], Rows]) -> None:
        """Those that it had keep their order, and the new ones follow."""
        kept, new = np.isin(self.slots, wanted), np.setdiff1d(wanted, self.slots)
        if kept.all() and not len(new):
            return
        old = self.products if kept.all() else self.products[np.ix_(kept, kept)]
        self.slots = np.concatenate([self.slots[kept], new])
        self.rows = (self.rows if kept.all() else self.rows[np.flatnonzero(kept)]).above(rows_of(new))
        self.products = np.empty((len(self.slots),) * 2, np.float32)
        self.products[: len(old), : len(old)] = old
        if len(new) > _FEW:
            self.products[:, len(old) :] = self.rows.products(self.rows[len(old) :])
        else:
            for index in range(len(old), len(self.slots)):
                self.products[:, index] = self.rows @ self.rows.row(index)
        self.products[len(old) :, : len(old)] = self.products[: len(old), len(old) :].T
