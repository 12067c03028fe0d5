"""The compiled loops over packed rows. Importing this compiles them, which takes a second or two."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from evisift_learner.featurising.rows import Floats

Starts = NDArray[np.uint32]
Cells = NDArray[np.uint32]
Steps = NDArray[np.int8]

_PACKED = "u4[::1], u4[::1], u4, i1[:, ::1], f4[:, ::1]"


# The sum may be taken in any order, so that it can use the CPU's wide registers.
@njit("f4(i1[::1], f4[::1])", nogil=True, fastmath={"reassoc", "contract"})  # type: ignore[untyped-decorator]
def _dense_product(steps: Steps, dense: Floats) -> np.float32:
    total = np.float32(0)
    for column in range(len(dense)):
        total += np.float32(steps[column]) * dense[column]
    return total


@njit(f"({_PACKED}, f4[::1], f4[::1], f4[::1])", nogil=True, fastmath={"contract"})  # type: ignore[untyped-decorator]
def times(
    starts: Starts, cells: Cells, bits: int, steps: Steps, units: Floats, terms: Floats, dense: Floats, out: Floats
) -> None:
    mask, one = np.uint32((1 << bits) - 1), np.uint64(1)
    for row in range(len(out)):
        # Two sums, so that neither waits for the other. Unsigned places are not checked for counting from the end.
        even = odd = np.float32(0)
        at, end = np.uint64(starts[row]), np.uint64(starts[row + 1])
        while at + one < end:
            even += np.float32(np.int32(cells[at] >> bits)) * terms[cells[at] & mask]
            odd += np.float32(np.int32(cells[at + one] >> bits)) * terms[cells[at + one] & mask]
            at += one + one
        if at < end:
            even += np.float32(np.int32(cells[at] >> bits)) * terms[cells[at] & mask]
        out[row] = (even + odd) * units[row, 0] + _dense_product(steps[row], dense) * units[row, 1]


@njit(f"({_PACKED}, f4[::1], f4[::1], f8[::1])", nogil=True)  # type: ignore[untyped-decorator]
def add_weighted(
    starts: Starts,
    cells: Cells,
    bits: int,
    steps: Steps,
    units: Floats,
    terms: Floats,
    dense: Floats,
    factors: NDArray[np.float64],
) -> None:
    mask = np.uint32((1 << bits) - 1)
    for row in range(len(factors)):
        if factors[row]:
            for_terms, for_dense = np.float32(factors[row] * units[row, 0]), np.float32(factors[row] * units[row, 1])
            for cell in cells[starts[row] : starts[row + 1]]:
                terms[cell & mask] += np.float32(np.int32(cell >> bits)) * for_terms
            for column in range(len(dense)):
                dense[column] += np.float32(steps[row, column]) * for_dense
