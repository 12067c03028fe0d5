"""Arrays that go by position."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Scalar = TypeVar("Scalar", bound=np.generic)


def resized(values: NDArray[Scalar], count: int) -> NDArray[Scalar]:
    """For `count` records. Those that came after the values were made get zero."""
    if len(values) >= count:
        return values[:count]
    return np.concatenate([values, np.zeros(count - len(values), values.dtype)])
