"""Spreading one fit's products over the cores that are free. NumPy and SciPy release the GIL for them."""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import joblib

Part = TypeVar("Part")
Result = TypeVar("Result")

# The products are bound by memory, so more would add little. joblib's count heeds a container's limit.
_HELPERS = min(joblib.cpu_count(), 4) - 1
_pool = ThreadPoolExecutor(max(1, _HELPERS), thread_name_prefix="products")


def on_cores(work: Callable[[Part], Result], parts: Sequence[Part]) -> list[Result]:
    """The caller works too, and never waits for a helper that is busy with another session."""
    waiting, results = deque(enumerate(parts)), {}

    def take_turns() -> None:
        while True:
            try:
                index, part = waiting.popleft()
            except IndexError:
                return
            results[index] = work(part)

    helpers = [_pool.submit(take_turns) for _ in range(min(_HELPERS, len(parts) - 1))]
    take_turns()
    for helper in helpers:
        if not helper.cancel():
            helper.result()
    return [results[index] for index in range(len(parts))]
