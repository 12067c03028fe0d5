"""A small cache."""

import threading
from collections import OrderedDict
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Recent(Generic[Value]):
    """The values last used, each under a session's name and perhaps a second key."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: OrderedDict[tuple[str, str], Value] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, session: str, key: str = "") -> Value | None:
        with self._lock:
            if (session, key) in self._values:
                self._values.move_to_end((session, key))
            return self._values.get((session, key))

    def put(self, session: str, value: Value, key: str = "") -> None:
        with self._lock:
            self._values[session, key] = value
            self._values.move_to_end((session, key))
            if len(self._values) > self._size:
                self._values.popitem(last=False)

    def forget(self, session: str) -> None:
        with self._lock:
            for key in [key for key in self._values if key[0] == session]:
                del self._values[key]
