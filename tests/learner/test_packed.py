import numpy as np
from scipy import sparse

from evisift_learner.featurising import stack
from evisift_learner.featurising.packed import Packed
from evisift_learner.featurising.rows import Rows, Weights
from evisift_learner.featurising.stack import Stack

WIDTH = 300_000
GENERATOR = np.random.default_rng(0)
WEIGHTS = Weights(*(GENERATOR.normal(size=size).astype(np.float32) for size in (WIDTH, 16)))


def random_rows(count):
    """Some have no term, and the first is blank."""
    terms = sparse.random_array((count, WIDTH), density=2 / WIDTH, format="csr", dtype=np.float32, rng=count)
    dense = GENERATOR.normal(size=(count, 16)).astype(np.float32)
    terms.data[: terms.indptr[1]] = dense[0] = 0
    return Rows(terms, dense)


def test_products_are_those_of_the_rows():
    rows, factors = random_rows(200), GENERATOR.normal(size=200)
    packed, total = Packed.of(rows), Weights(*map(np.zeros_like, WEIGHTS))
    packed.add_weighted(total, factors)
    np.testing.assert_allclose(packed @ WEIGHTS, rows @ WEIGHTS, atol=0.1)
    np.testing.assert_allclose(total.terms, rows.weighted_sum(factors).terms, atol=5e-4)
    np.testing.assert_allclose(total.dense, rows.weighted_sum(factors).dense, atol=0.3)


def test_rows_are_rounded_alike_in_whatever_batches_they_came(monkeypatch):
    monkeypatch.setattr(stack, "_MOST_UNPACKED", 20)
    monkeypatch.setattr(stack, "BLOCK_ROWS", 16)
    rows = random_rows(70)
    grown = Stack.of(random_rows(10))
    for positions in (range(25), range(25, 26), range(26, 70), [3, 40]):
        grown = grown.patched(np.array(positions), random_rows(len(positions)))
        grown = grown.patched(np.array(positions), rows[np.array(positions)])
    assert grown.packed
    np.testing.assert_array_equal(grown.roughly_times(WEIGHTS), Stack.of(rows).roughly_times(WEIGHTS))
