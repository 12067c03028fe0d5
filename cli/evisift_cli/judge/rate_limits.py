"""Waiting for a busy server. The library's own retries would pause one call while the others went on."""

import asyncio
import math
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime

from evisift.internal.runtime.errors import ExhaustedError
from evisift_cli.terminal import say

_MAX_WAIT_SECONDS = 900
_WORTH_SAYING_SECONDS = 5


def backoff(attempt: int) -> float:
    return min(0.5 * 2.0 ** min(attempt, 10), 60)


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The seconds that the server asks for, in any of the three ways that are in use."""
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            if 0 < (seconds := float(headers[name]) * unit) < math.inf:
                return seconds
    with suppress(KeyError, ValueError, OverflowError):
        if (seconds := parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time()) > 0:
            return seconds
    return None


class Pause:
    """A wait that all calls share. It ends the run if the server has given no answer for too long."""

    def __init__(self) -> None:
        self._until = 0.0
        self._limited_since: float | None = None

    def extend(self, seconds: float, why: str) -> None:
        now = time.monotonic()
        self._limited_since = self._limited_since or now
        if now + seconds - self._limited_since > _MAX_WAIT_SECONDS:
            raise ExhaustedError(f"The server asks for a wait of over {_MAX_WAIT_SECONDS // 60} minutes. {why}")
        if now + seconds - max(self._until, now) >= _WORTH_SAYING_SECONDS:
            say(f"The server is limiting calls. Waiting {seconds:.0f} seconds.")
        self._until = max(self._until, now + seconds)

    def note_answer(self) -> None:
        self._limited_since = None

    async def wait(self) -> None:
        while (left := self._until - time.monotonic()) > 0:
            await asyncio.sleep(left)
