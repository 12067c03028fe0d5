"""Ending a test early, so that its sessions are still deleted."""

import math
import signal
import time

# A second Ctrl-C within this time would only break into the cleaning up.
_CLEANING_SECONDS = 10


def end_cleanly_on_signals() -> None:
    """SIGTERM and SIGHUP act as Ctrl-C does. A signal that is ignored, as under `nohup`, stays so."""
    first = math.inf

    def interrupt(*_: object) -> None:
        nonlocal first
        now = time.monotonic()
        if not 0 <= now - first < _CLEANING_SECONDS:
            first = min(first, now)
            raise KeyboardInterrupt

    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, interrupt)
