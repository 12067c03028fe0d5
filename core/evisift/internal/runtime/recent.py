"""A small cache that threads can share."""

import threading
from collections.abc import Hashable
from typing import Generic, TypeVar

from cachetools import LRUCache

Value = TypeVar("Value")


class Recent(Generic[Value]):
    """The values last used, each under an owner, such as a session's name, and perhaps a second key."""

    def __init__(self, size: int) -> None:
        self._values: LRUCache[tuple[Hashable, str], Value] = LRUCache(size)
        self._lock = threading.Lock()

    def get(self, owner: Hashable, key: str = "") -> Value | None:
        with self._lock:
            return self._values.get((owner, key))

    def put(self, owner: Hashable, value: Value, key: str = "") -> None:
        with self._lock:
            self._values[owner, key] = value

    def forget(self, owner: Hashable) -> None:
        with self._lock:
            for key in [key for key in self._values if key[0] == owner]:
                del self._values[key]
