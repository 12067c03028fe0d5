"""Tests that are slow by nature. `make test-slow` runs them, and so does CI."""

from tests.conftest import postgres, real_data

__all__ = ["postgres", "real_data"]
