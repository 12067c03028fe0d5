"""Giving freed memory back to the system."""

import ctypes
import sys

_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def release_freed_memory() -> None:
    """glibc otherwise keeps a feature build's scratch memory, which is as large as the features."""
    if _trim:
        _trim(0)
