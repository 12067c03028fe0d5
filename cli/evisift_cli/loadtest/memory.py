"""The most memory that a process's descendants held at once."""

import threading
from contextlib import suppress
from itertools import count
from typing import Self

import psutil

_SAMPLE_SECONDS = 0.1
# Finding the processes costs far more than reading their memory.
_SAMPLES_PER_SEARCH = 30


class MemoryWatch:
    """Samples the sum of their resident sets, in which a library that they share counts once for each."""

    def __init__(self, parent: int) -> None:
        self._parent = psutil.Process(parent)
        self._processes = self._parent.children(recursive=True)
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="memory", daemon=True)
        self.first_bytes = self.peak_bytes = self._resident_bytes()

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stopped.set()
        self._thread.join()

    def _watch(self) -> None:
        samples = count(1)
        while not self._stopped.wait(_SAMPLE_SECONDS):
            if next(samples) % _SAMPLES_PER_SEARCH == 0:
                self._processes = self._parent.children(recursive=True)
            self.peak_bytes = max(self.peak_bytes, self._resident_bytes())

    def _resident_bytes(self) -> int:
        total = 0
        for process in self._processes:
            with suppress(psutil.Error):
                total += process.memory_info().rss
        return total
